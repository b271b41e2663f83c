//! Creatures from typed values, and their sheets.

use crate::{codes, ships, sloop, stat};
use statwright::{Draft, Input, Number, Roll, Verdict};

#[test]
fn each_type_of_value_means_the_same_in_a_draft_and_a_what_if() {
    let game = ships();
    let cases: [(&str, Input, &str, &str); 8] = [
        ("cargo", Number::fraction(-11, 4).unwrap().into(), "spare", "12-3/4"),
        ("hull", "galleon".into(), "spare", "20"),
        ("sailors.day", 2.into(), "power", "6"),
        ("painted", true.into(), "shine", "1"),
        ("salute", "4d6kh3+1".parse::<Roll>().unwrap().into(), "noise", "4d6kh3+1"),
        ("spares", Input::List(vec!["Swivel".into(), "Long Nine".into()]), "load", "4"),
        ("cargo", Input::Formula("min(hull.room, 30) - 1".into()), "spare", "1"),
        ("cargo", Input::Formula("+= 2".into()), "load", "2"),
    ];
    for (input, value, name, expected) in cases {
        assert_eq!(stat(&game.creature(&sloop().set(input, value.clone())).unwrap(), name), expected);
        assert_eq!(stat(&game.creature(&sloop()).unwrap().with(input, value).unwrap(), name), expected);
    }
}

#[test]
fn text_stays_text() {
    let game = ships();
    let wren = game.creature(&sloop()).unwrap();
    for text in ["= 1 + 1", "+= {cargo}", "a\", cargo: 5 } # b", "“Ærø” \\n \\", "one\ntwo", "[a]"] {
        let sheet = game.creature(&sloop().label(text).set("motto", text)).unwrap().sheet();
        assert_eq!([&sheet.creature().name, &sheet.stat("banner").unwrap().to_string()], [text, text]);
        assert_eq!(stat(&wren.with("motto", text).unwrap(), "banner"), text);
    }
    assert!(wren.with("cargo", "= 1 + 1").is_err());
    assert!(game.creature(&sloop().set("cargo", "= 1 + 1")).is_err());
    assert_eq!(codes(game.creature(&sloop().set("cargo: 1, motto", "x"))), ["syntax"]);
    assert_eq!(
        codes(game.creature(&sloop().set("cargo", Input::Formula("1, painted: yes".into())))),
        ["syntax"]
    );
}

#[test]
fn what_cannot_be_read_is_an_error_and_a_broken_rule_is_not() {
    let game = ships();
    assert_eq!(codes(game.creature(&sloop().set("kargo", 1).set("sailors.dusk", 1))), ["unknown-name"; 2]);
    assert_eq!(codes(game.creature(&Draft::named("Wren"))), ["missing"]);
    assert_eq!(codes(game.creature(&Draft::default())), ["syntax"]);
    assert_eq!(codes(game.creature(&sloop()).unwrap().with("kargo", 1)), ["unknown-name"]);

    let heavy = sloop().set("cargo", 1).set("Cargo", 13);
    let sheet = game.creature(&heavy).unwrap().sheet();
    assert_eq!((sheet.verdict(), &*sheet.problems()[0].message), (Verdict::Illegal, "carries 3 too much"));
    let waived = heavy.part("waive", Draft::of("overloaded").set("reason", "Smuggler"));
    assert_eq!(game.creature(&waived).unwrap().sheet().verdict(), Verdict::Legal);
}

#[test]
fn a_sheet_outlives_its_game_and_crosses_threads() {
    let draft = sloop()
        .part("gun", Draft::of("Long Nine").label("Bow").set("count", 2))
        .part("gun", Draft::of("Swivel"));
    let sheet = {
        let game = ships();
        let wren = game.creature(&draft).unwrap();
        std::thread::scope(|scope| scope.spawn(|| wren.sheet()).join().unwrap())
    };
    let guns =
        sheet.creature().parts("gun").iter().map(|gun| format!("{} {}", gun.name, gun.stat("load").unwrap()));
    assert_eq!(guns.collect::<Vec<_>>(), ["Bow 6", "Swivel 1"]);
    let json = serde_json::to_value(&sheet).unwrap();
    assert_eq!((&json["stats"]["spare"], &json["parts"]["gun"][0]["volley"]), (&3.into(), &"2d6".into()));
}
