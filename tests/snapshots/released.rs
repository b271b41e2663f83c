//! What users stored with a release opens unchanged.

use crate::support::{Run, Sandbox};

const FORMAT_1: &str = "tests/released/format-1";

#[test]
fn the_first_releases_rules_and_scripts_still_give_its_snapshots() {
    let sandbox = Sandbox::new();
    sandbox.copy_in(FORMAT_1);
    sandbox.copy_in("rules/.format-1");
    std::fs::rename(sandbox.path("rules/.format-1"), sandbox.path(FORMAT_1).join("rules")).unwrap();
    let run = |arguments| Run::of(sandbox.command(arguments).current_dir(sandbox.path(FORMAT_1)));
    run(&["test", "rules"]).ends_with(0).says("52 snapshots: 52 unchanged");
    run(&["check", "rules", "--deny-warnings"]).ends_with(0);
    run(&["fmt", "--check", "rules"]).ends_with(0);
}

#[test]
fn house_rules_keep_their_own_matchup_over_a_game_that_has_one() {
    let sandbox = Sandbox::with(&[
        ("rules/duel/game.yaml", "extends: monster-guide"),
        ("rules/duel/duel.rules", "matchup { stat edge = attacker.attack - target.dodge }"),
        (
            "a.creature",
            "use duel\ncreature \"A\" { template: Outsider, rank: 1, spend { health: 7, attack: 7, dodge: 2, speed: 4 }, power: Flight }",
        ),
    ]);
    let run = sandbox.run(&["versus", "--attacker", "A", "--target", "A", "--format", "csv"]).ends_with(0);
    assert!(run.stdout.ends_with(",5\n"), "{}", run.stdout);
}

#[test]
fn house_rules_that_clash_with_what_a_game_has_gained_keep_the_game_that_they_were_written_for() {
    let sandbox = Sandbox::with(&[
        ("rules/ours/game.yaml", "extends: srd-5e"),
        (
            "rules/ours/ours.rules",
            "stat armor_class = 10 + modifier[Dexterity]\npart attack { input bonus: integer = 0 }",
        ),
        (
            "a.creature",
            "use ours\ncreature \"A\" { challenge: 1, hit dice: 2, abilities { dexterity: 14 }, attack \"Jab\" { bonus: 1 }, expect { armor class: 12 } }",
        ),
    ]);
    let run = sandbox.run(&["check"]).ends_with(0).says("warning[earlier-edition]");
    run.says("over srd-5e: built in, as first released").says("1 legal");

    sandbox.write("rules/ours/ours.rules", "stat armor_class = nonsense");
    let printed = sandbox.run(&["check"]).ends_with(2).text();
    assert!(!printed.contains("earlier-edition"), "{printed}");
}
