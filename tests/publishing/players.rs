//! Named layouts, and the other choices that make a document for players.

use crate::support::{Run, Sandbox, creature, show};

const IMP: &str = "creature \"Imp\" {
  template: Outsider, rank: 1, spend { health: 6, attack: 7, dodge: 2, speed: 5 }, base speed: 2, power: Flight
}";

fn under_house_rules(rules: &str, flags: &[&str]) -> Run {
    let script = format!("use home\n{IMP}");
    let files = [
        ("rules/home/game.yaml", "extends: monster-guide"),
        ("rules/home/a.rules", rules),
        ("a.creature", &script),
    ];
    Sandbox::with(&files).run(&[&["show"], flags].concat())
}

#[test]
fn players_see_one_speed_and_no_prices() {
    let block = under_house_rules("", &["--layout", "Players"]).ends_with(0).says("Flight  8d10\n").stdout;
    assert_eq!((block.matches("Speed").count(), block.contains("Spent")), (1, false), "{block}");
    let script =
        "use building-creatures\ncreature \"A\" { equipment: Small Shield, trait \"Keen\" { price: 1 } }";
    let run = Sandbox::with(&[("a.creature", script)])
        .run(&["show", "--layout", "players"])
        .says("+1 Duck")
        .says("Keen");
    assert!(!run.stdout.contains("cost") && !run.stdout.to_lowercase().contains("dice"), "{}", run.stdout);
    under_house_rules("", &["--layout", "player"]).ends_with(2).says("did you mean `players`");
}

#[test]
fn house_rules_drop_and_replace_sections_in_every_layout_that_follows() {
    let rules = "stat luck = 13
        extend layout { remove section \"Points\"  replace list \"Offense\" { show attack as \"Bite\" } }
        extend layout \"players\" { remove section \"Resists\" }";
    let [main, players] =
        ["main", "players"].map(|it| under_house_rules(rules, &["--layout", it]).ends_with(0).stdout);
    for block in [&main, &players] {
        assert!(block.contains("Luck 13") && !block.contains("Spent") && !block.contains("Reach"), "{block}");
        assert!(block.find("Bite").unwrap() < block.find("Defense").unwrap());
    }
    assert!(main.contains("Resists") && !players.contains("Resists"));
    under_house_rules("extend layout { remove section \"Pints\" }", &[])
        .ends_with(2)
        .says("did you mean `Points`");
    let circle = "layout \"a\" like \"b\" {}  layout \"b\" like \"a\" {}";
    under_house_rules(circle, &[]).ends_with(2).says("no layout `b` for this one to start from");
}

#[test]
fn house_rules_need_not_mend_a_layout_that_they_do_not_use() {
    for rules in ["replace layout { section \"All\" { show health } }", "remove layout"] {
        under_house_rules(rules, &[]).ends_with(0).says("Health 6");
        under_house_rules(rules, &["--layout", "players"]).ends_with(2).says("write `replace layout");
    }
}

#[test]
fn creatures_are_chosen_and_sorted_as_people_would() {
    let names = ["Zombie 10", "Fly", "Zombie 2", "Élan", "Ox", "eel", "Ørn", "Elk"];
    let script: String =
        names.iter().map(|name| format!("creature \"{name}\" {{ hands: {} }}\n", name.len())).collect();
    let sandbox = Sandbox::with(&[("a.creature", &format!("use building-creatures\n{script}"))]);
    let sorted = ["eel", "Élan", "Elk", "Fly", "Ørn", "Ox", "Zombie 2", "Zombie 10"];
    let page = sandbox.run(&["show", "--format", "html"]).stdout;
    assert!(sorted.map(|name| page.find(&format!(">{name}</a>")).unwrap()).is_sorted());
    let run = sandbox.run(&[
        "show",
        "--format",
        "markdown",
        "--where",
        "hands > 3",
        "--sort",
        "name",
        "--title",
        "A *B*",
    ]);
    let headings: Vec<&str> = run.stdout.lines().filter(|line| line.starts_with('#')).collect();
    assert_eq!(headings, ["# A \\*B\\*", "## Élan", "## Ørn", "## Zombie 2", "## Zombie 10"]);
}

#[test]
fn a_page_with_changed_numbers_says_so() {
    for format in ["markdown", "html", "homebrewery", "obsidian"] {
        assert!(!under_house_rules("", &["--format", format]).stdout.contains("is a what-if"));
        let run =
            under_house_rules("", &["--format", format, "--set", "sizes.Small.health=3", "--with", "rank=2"]);
        assert!(run.stdout.contains("This is a what-if, with sizes.Small.health"), "{format}");
    }
    Sandbox::new()
        .run(&["book", "monster-guide", "--ruling", "power rounding=up"])
        .says("what-if, with power rounding=up");
}

#[test]
fn notes_run_over_several_lines() {
    let script = "use building-creatures\n\ncreature \"A\" {\n  notes: \"One, {two}\"\n    \"#three.\"\n\n    \"Four.\"\n  hands: 3\n}\n";
    for line_end in ["\n", "\r\n"] {
        let script = script.replace('\n', line_end);
        assert_eq!(creature(&show(&script, &[]), "A")["notes"], "One, {two} #three.\nFour.");
        Sandbox::with(&[("a.creature", &script)]).run(&["fmt", "--check"]).ends_with(0);
    }
    show("use building-creatures\ncreature \"A\" {\n hands: 3\n \"more\"\n}", &[])
        .ends_with(2)
        .says("belongs to no key");
}

#[test]
fn the_book_for_players_has_the_tables_and_no_formula() {
    for game in ["monster-guide", "building-creatures", "srd-5e"] {
        let book = Sandbox::new().run(&["book", game, "--for-players"]).ends_with(0).says("## Tables").stdout;
        assert!(!book.contains("| `") && !book.contains("Formula") && !book.contains("| = "), "{book}");
    }
}
