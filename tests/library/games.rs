//! Loading games and scripts from memory.

use crate::{FILES, codes, ships, sloop, stat};
use statwright::{Game, Verdict};

#[test]
fn house_rules_extend_a_game_in_memory_or_one_that_is_built_in() {
    let house =
        [("roomy\\game.yaml", "\u{feff}extends: ships\r\n"), ("roomy/hulls.yaml", "Sloop: { room: 12 }")];
    let (ships, roomy) = (ships(), Game::from_memory("roomy", FILES.into_iter().chain(house)).unwrap());
    assert_eq!(stat(&ships.creature(&sloop()).unwrap().under(&roomy).unwrap(), "spare"), "12");
    assert_eq!(codes(roomy.creature(&sloop()).unwrap().under(&ships)), ["wrong-type"]);

    let mine = Game::from_memory("mine", [("mine/game.yaml", "extends: monster-guide")]).unwrap();
    assert_eq!(mine.odds("sizes[Small].health").unwrap().average().to_string(), "-1");
}

/// Tests run in the checkout, where `rules/monster-guide` is on the disk.
#[test]
fn a_game_in_memory_reads_nothing_from_the_disk() {
    assert_eq!(codes(Game::from_memory("rules/monster-guide", FILES)), ["missing"]);
    let script = "use ships\nimport \"Cargo.creature\"";
    assert_eq!(codes(ships().bestiary([("a.creature", script)])), ["file"]);
}

#[test]
fn a_file_that_would_not_be_read_is_refused_and_a_mistake_has_its_place() {
    let with = |file| Game::from_memory("ships", FILES.into_iter().chain([file]));
    assert_eq!(codes(with(("more.rules", "stat x = 1"))), ["file"]);
    let problems = with(("ships/more.rules", "\nstat x = cargoo")).unwrap_err();
    let place = problems.0[0].place().unwrap();
    assert_eq!((place.file(), place.line(), place.text()), ("ships/more.rules", 2, "cargoo"));
    assert_eq!(serde_json::to_value(&problems).unwrap()[0]["code"], "unknown-name");
}

#[test]
fn scripts_import_one_another_and_a_mistake_spoils_only_its_creature() {
    let game = ships();
    let fleet = r#"
        use ships
        import "../kinds.creature"
        creature "Ox" extends "Trader" { cargo: 9 }
        creature "Lost" { hull: Raft }
    "#;
    let kinds = "use ships\narchetype \"Trader\" { hull: Galleon }";
    let bestiary = game.bestiary([("port/fleet.creature", fleet), ("kinds.creature", kinds)]).unwrap();
    assert_eq!(stat(&bestiary.creature("ox").unwrap(), "spare"), "11");
    assert_eq!(codes(bestiary.creature("Lost")), ["unknown-name"]);
    assert_eq!(codes(bestiary.creature("Trader")), ["unknown-name"]);
    let verdicts: Vec<_> = bestiary.sheets().iter().map(|sheet| sheet.verdict()).collect();
    assert_eq!(verdicts, [Verdict::Legal, Verdict::Unreadable]);
    assert_eq!(codes(game.bestiary([("a.creature", "use monster-guide")])), ["wrong-type"]);
}

#[test]
fn changes_to_a_game_add_up_and_leave_it_as_it_was() {
    let game = ships();
    let changed = game.with_cell("hulls.Sloop.room", 7).unwrap().with_ruling("packing", "tight").unwrap();
    let wren = game.creature(&sloop()).unwrap();
    assert_eq!([stat(&wren, "spare"), stat(&wren.under(&changed).unwrap(), "spare")], ["10", "8"]);
    assert_eq!(codes(game.with_cell("hulls.Raft.room", 7)), ["unknown-name"]);
    assert!(game.with_cell("hulls.Sloop.room", "wide").is_err());
    assert!(game.with_ruling("packing", "neat").is_err());
}
