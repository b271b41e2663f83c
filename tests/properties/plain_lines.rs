//! The grammar's quick way through a line with no quotes reads it as the other rules would.

use crate::seeded;
use proptest::prelude::*;
use statwright::Game;

const SCRAPS: [&str; 22] = [
    "size: Large",
    "size :Small",
    "spend {",
    "health: 3",
    "attack:\t4 ",
    "power: Flight",
    "base speed",
    "notes: é à: b",
    "{",
    "}",
    "}",
    ":",
    ",",
    ", ",
    ", ",
    " ",
    "\t",
    "\u{A0}",
    "\u{FEFF}",
    "-2",
    "é",
    "creature",
];

/// Each creature's stats and problems, or else the script's problems.
fn reading(game: &Game, script: &str) -> String {
    let words = |problems: &[statwright::Problem]| Vec::from_iter(problems.iter().map(ToString::to_string));
    match game.evaluate("a.creature", script) {
        Ok(sheets) => {
            sheets.iter().map(|it| format!("{:?} {:?}", it.creature, words(&it.problems))).collect()
        }
        Err(problems) => format!("{:?}", words(&problems.0)),
    }
}

#[test]
fn a_comment_with_a_quote_in_it_changes_nothing() {
    let game = Game::built_in("monster-guide").unwrap();
    let line = prop::collection::vec(prop::sample::select(&SCRAPS[..]), 0..5).prop_map(|it| it.concat());
    let lines = (prop::collection::vec(line, 1..4), prop::sample::select(&["\n", "\r\n"][..]));
    proptest!(seeded(3_000), |((lines, end) in lines)| {
        let script = |comment: &str| {
            let body: String = lines.iter().map(|line| format!(" {line}{comment}{end}")).collect();
            format!("use monster-guide\ncreature \"A\" {{ template: Outsider, rank: 1, {body}}}")
        };
        prop_assert_eq!(reading(&game, &script("")), reading(&game, &script("#\"")));
    });
}
