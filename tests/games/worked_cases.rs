//! Creatures whose right answers were worked out from the books.

use crate::support::{Sandbox, assert_holds, codes, creature};
use serde_json::{Value, json};

fn cases() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in("tests/games/cases");
    sandbox
}

fn answers(sandbox: &Sandbox, name: &str) -> Vec<Value> {
    serde_json::from_str(&sandbox.read(&format!("tests/games/cases/{name}.json"))).unwrap()
}

#[test]
fn every_creature_comes_out_right() {
    let sandbox = cases();
    let run = sandbox.run(&["show", "--format", "json"]).ends_with(0);
    let wanted = [answers(&sandbox, "monster-guide"), answers(&sandbox, "building-creatures")].concat();
    assert_eq!(wanted.len(), 49);
    for wanted in wanted {
        let name = wanted["name"].as_str().unwrap();
        let mut found = creature(&run, name);
        found["errors"] = json!(codes(&found, "error"));
        assert_holds(&wanted, &found, name);
    }
}

#[test]
fn every_matchup_comes_out_right() {
    let sandbox = cases();
    for mut wanted in answers(&sandbox, "versus") {
        let successes = format!("successes={}", wanted.as_object_mut().unwrap().remove("successes").unwrap());
        let [attacker, target] = ["attacker", "target"].map(|key| wanted[key].as_str().unwrap());
        let run = sandbox.run(&[
            "versus",
            "--attacker",
            attacker,
            "--target",
            target,
            "--with",
            &successes,
            "--format",
            "json",
        ]);
        assert_holds(&wanted, &run.ends_with(0).json(), attacker);
    }
}

#[test]
fn a_game_with_no_matchup_says_so() {
    Sandbox::with(&[("rules/calm/game.yaml", "title: Calm"), ("a.creature", "use calm\ncreature \"A\" {}")])
        .run(&["versus", "--attacker", "A", "--target", "A"])
        .ends_with(2)
        .says("calm has no matchup rules");
    cases()
        .run(&["versus", "--attacker", "Knight", "--target", "Refund"])
        .ends_with(2)
        .says("two creatures of one game");
}

#[test]
fn statuses_tell_illegal_from_unreadable() {
    let sandbox = cases();
    sandbox.run(&["check", "--creature", "Storm Duke"]).ends_with(0);
    sandbox.run(&["check", "--creature", "Thrifty Imp"]).ends_with(0);
    sandbox.run(&["check", "--creature", "Thrifty Imp", "--deny-warnings"]).ends_with(1);
    sandbox.run(&["check", "--creature", "Sixth Revenant"]).ends_with(1);
    sandbox.run(&["show", "--creature", "Sixth Revenant"]).ends_with(0);
    sandbox.run(&["check", "--creature", "Storm Duck"]).ends_with(2).says("did you mean `Storm Duke`?");
    sandbox.write("broken.creature", "use monster-guide\ncreature \"Broken\" { rnk: 1 }");
    sandbox.run(&["check"]).ends_with(2);
}

#[test]
fn text_keeps_to_eighty_columns_and_is_plain_in_a_pipe() {
    let sandbox = cases();
    let arguments =
        ["show", "--creature", "Storm Duke", "--creature", "Ghost", "--creature", "Every Printed Attack"];
    let plain = sandbox.run(&arguments).ends_with(0).stdout;
    assert!(plain.lines().all(|line| line.chars().count() <= 80 && !line.contains('\u{1b}')), "{plain}");
    let coloured = crate::support::Run::of(
        sandbox.command(&arguments).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR"),
    )
    .stdout;
    assert!(coloured.contains('\u{1b}'));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
}
