//! A designer edits her copy of the rules, and runs the same binary again.

use crate::support::{Sandbox, assert_holds, codes, creature};
use serde_json::{Value, json};

const RULES: &str = "rules/monster-guide";

fn project(entries: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&["init", ".", "--game", "monster-guide"]).ends_with(0);
    let script =
        format!("use monster-guide\ncreature \"Ghoul\" {{ template: Revenant, rank: 3, {entries} }}");
    sandbox.write("deep/down/ghoul.creature", script);
    sandbox
}

fn ghoul(sandbox: &Sandbox) -> Value {
    creature(&sandbox.run(&["show", "deep", "--format", "json"]).ends_with(0), "Ghoul")
}

#[test]
fn a_changed_cell() {
    let sandbox = project("spend { health: 1, attack: 1, vigor: 2 }");
    assert_eq!(ghoul(&sandbox)["stats"]["vigor"], 4);
    sandbox.edit(&format!("{RULES}/traits.yaml"), "per point: 2", "per point: 5");
    assert_eq!(ghoul(&sandbox)["stats"]["vigor"], 10);
}

#[test]
fn a_changed_formula() {
    let sandbox = project("size: Large, spend { health: 1, attack: 1 }");
    sandbox.edit(
        &format!("{RULES}/stats.rules"),
        "damage_modifier = size.damage",
        "damage_modifier = size.damage + rank",
    );
    assert_eq!(ghoul(&sandbox)["stats"]["damage_modifier"], 4);
}

#[test]
fn a_new_size() {
    let sandbox = project("size: Planetary, spend { health: 1, attack: 1 }");
    let sizes = format!("{RULES}/sizes.yaml");
    sandbox.write(
        &sizes,
        sandbox.read(&sizes)
            + "Planetary: { movement: 20, health: 30, dodge: -9, size defense: 0, reach: 40, damage: 50 }",
    );
    assert_holds(
        &json!({"speed": 20, "health": 31, "dodge": 0, "reach": 40, "damage_modifier": 50}),
        &ghoul(&sandbox)["stats"],
        "",
    );
}

#[test]
fn a_new_trait_can_be_bought_is_limited_and_is_shown() {
    let sandbox = project("spend { health: 1, attack: 1, luck: 3 }");
    let traits = format!("{RULES}/traits.yaml");
    sandbox.write(&traits, sandbox.read(&traits) + "Luck: { per point: 3, limit: = rank }");
    assert_holds(&json!({"legal": true, "stats": {"luck": 9, "spent": 5}}), &ghoul(&sandbox), "");
    sandbox.run(&["show", "deep"]).says("Luck 9").says("Luck 3/3");
    sandbox.edit("deep/down/ghoul.creature", "luck: 3", "luck: 4");
    assert_eq!(codes(&ghoul(&sandbox), "error"), ["over-limit"]);
}

#[test]
fn the_rules_flag_beats_the_nearest_folder_which_beats_the_built_in_game() {
    let sandbox = project("spend { health: 1, attack: 1 }");
    sandbox.run(&["check", "deep"]).says("rules for monster-guide: rules/monster-guide\n");
    sandbox.run(&["init", "deep", "--game", "monster-guide"]).ends_with(0);
    sandbox.run(&["check", "deep/down"]).says("rules for monster-guide: deep/rules/monster-guide\n");
    sandbox
        .run(&["check", "deep/down", "--rules", "rules"])
        .says("rules for monster-guide: rules/monster-guide\n");
    sandbox
        .run(&["check", "deep/down", "--rules", "nowhere"])
        .ends_with(2)
        .says("there are no rules in nowhere");
    Sandbox::with(&[("a.creature", "use Monster_Guide")])
        .run(&["check"])
        .says("rules for monster-guide: built in\n");
}

#[test]
fn init_gives_a_working_project_and_never_overwrites() {
    for game in ["monster-guide", "building-creatures", "srd-5e"] {
        let sandbox = Sandbox::new();
        sandbox.run(&["init", "demo", "--game", game]).ends_with(0);
        let shown = sandbox.run(&["show", "demo", "--format", "json", "--deny-warnings"]).ends_with(0).json();
        assert_eq!(
            (&shown["games"][0]["rules"], &shown["creatures"][0]["legal"]),
            (&json!(format!("demo/rules/{game}")), &json!(true))
        );

        let manifest = format!("demo/rules/{game}/game.yaml");
        sandbox.write(&manifest, "title: Mine");
        sandbox.run(&["init", "demo", "--game", game]).ends_with(2).says("exists already");
        assert_eq!(sandbox.read(&manifest), "title: Mine");
    }
}

#[test]
fn init_with_an_unknown_game_says_how_to_start_one() {
    Sandbox::new().run(&["init", "golems", "--game", "golems"]).ends_with(2).says("leave out");
}

#[test]
fn a_what_if_goes_to_the_game_that_has_the_name() {
    let sandbox = project("spend { health: 1, attack: 1 }");
    sandbox.write("deep/rat.creature", "use building-creatures\ncreature \"Rat\" {}");
    let arguments = [
        "--with",
        "size=Large",
        "--with",
        "spend.health=3",
        "--with",
        "skills.dodge=2",
        "--set",
        "SIZES.large.Health=2",
        "--ruling",
        "skill_cost=1",
    ];
    let run = sandbox.run(&[&["show", "deep", "--format", "json"], &arguments[..]].concat()).ends_with(0);
    assert_eq!(
        (&creature(&run, "Ghoul")["stats"]["health"], &creature(&run, "Rat")["stats"]["dice_total"]),
        (&json!(5), &json!(2))
    );
}

#[test]
fn a_what_if_that_names_nothing_shows_no_numbers() {
    let sandbox = project("spend { health: 1, attack: 1 }");
    let slips = [
        ("--set", "sizes.Lrge.health=2", "did you mean `Large`?"),
        ("--set", "sizes.Large.helth=2", "did you mean `health`?"),
        ("--set", "size.Large.health=2", "did you mean `sizes`?"),
        ("--set", "sizes.Large=2", "does not name one cell"),
        ("--set", "sizes.Large.health=two", "is not a number"),
        ("--set", "sizes.Large.health", "has no `=`"),
        ("--ruling", "power round=up", "did you mean `power rounding`?"),
        ("--ruling", "power rounding=sideways", "choose from: down, up"),
        ("--with", "sise=Huge", "did you mean `size`?"),
        ("--with", "spend.helth=1", "did you mean `Health`?"),
        ("--with", "rank=1/2", "not a whole number"),
    ];
    for (flag, argument, help) in slips {
        let run = sandbox.run(&["show", "deep", flag, argument]).ends_with(2).says(help);
        assert!(!run.stdout.contains("Health"), "{argument}");
    }
}
