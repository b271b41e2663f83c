//! Overlays.

use crate::shown;
use crate::support::{Sandbox, assert_holds, codes};
use serde_json::json;

const OGRE: &str = "creature \"Ogre\" { template: Outsider, rank: 2, size: Large, spend { health: 5, attack: 1, vigor: 1 }, power: Flight }";

fn house(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(&[
        ("rules/house/game.yaml", "extends: monster-guide"),
        ("a.creature", &format!("use house\n{OGRE}")),
    ]);
    files.iter().for_each(|(name, text)| sandbox.write(&format!("rules/house/{name}"), text));
    sandbox
}

#[test]
fn one_line_changes_one_cell() {
    let ogre = shown(&house(&[("sizes.yaml", "large: { health: 4 }")]), "Ogre");
    assert_holds(&json!({"game": "house", "stats": {"health": 9, "reach": 1}}), &ogre, "");
}

#[test]
fn rows_inside_rows_merge_and_can_be_added_and_removed() {
    let sandbox = house(&[(
        "templates.yaml",
        "Outsider:\n  ranks:\n    2: { trait points: 30 }\n    3: remove\n    7: { class: King, trait points: 99, core max: 40 }",
    )]);
    assert_holds(&json!({"class": "Soldier", "budget": 30}), &shown(&sandbox, "Ogre")["stats"], "");
    sandbox.run(&["show", "--with", "rank=7"]).says("King");
    sandbox.run(&["check", "--with", "rank=3"]).ends_with(1).says("its ranks are 1, 2, 4, 5, 6, 7");
}

#[test]
fn rulings_are_answered() {
    for answer in ["power rounding: up", "Power_Rounding: { answer: up, reason: Ours }"] {
        assert_eq!(shown(&house(&[("rulings.yaml", answer)]), "Ogre")["parts"]["power"][0]["roll"], "9d10");
    }
    house(&[("rulings.yaml", "power roundng: up")])
        .run(&["check"])
        .ends_with(2)
        .says("did you mean `power rounding`?");
}

#[test]
fn definitions_and_checks_are_added_replaced_and_switched_off() {
    let rules = "
        replace stat reach = 10
        replace stat vigor = bought[Vigor] + 100
        remove stat size_defense
        replace stat physical_defense = dodge
        replace layout {}
        remove warning unspent-points
        remove error slot-too-low
        replace warning empty-slot when no \"never\"
        extend table sizes { noise: integer = 3 }
        stat noise = size.noise
        extend part power { replace let base_roll = 1d10 }
        error too-loud when noise > 2 \"loud\"";
    let sandbox = house(&[("house.rules", rules), ("powers.yaml", "Flight: { rank: 2 }")]);
    sandbox.edit("a.creature", "Flight", "Flight { slot: 1 }");
    let ogre = shown(&sandbox, "Ogre");
    assert_holds(
        &json!({"stats": {"reach": 10, "vigor": 102, "size_defense": null, "noise": 3}, "parts": {"power": [{"roll": "2d10"}]}}),
        &ogre,
        "",
    );
    assert_eq!((codes(&ogre, "error"), codes(&ogre, "warning").len()), (vec!["too-loud".to_owned()], 0));
}

#[test]
fn a_parents_definition_is_replaced_only_by_saying_so() {
    house(&[("a.rules", "stat reach = 2")]).run(&["check"]).ends_with(2).says("start this with `replace`");
    house(&[("a.rules", "stat vigor = 2")]).run(&["check"]).ends_with(2).says("declared twice");
    house(&[("a.rules", "replace stat raech = 2")])
        .run(&["check"])
        .ends_with(2)
        .says("did you mean `reach`?");
    house(&[("a.rules", "remove warning unspent-point")])
        .run(&["check"])
        .ends_with(2)
        .says("did you mean `unspent-points`?");
    house(&[("a.rules", "remove let tier")]).run(&["check"]).ends_with(2).says("nothing is called `tier`");
}

#[test]
fn a_slip_in_a_file_or_row_name_is_noticed() {
    house(&[("size.yaml", "Large: { health: 4 }")]).run(&["check"]).ends_with(2).says("sizes.yaml?");
    house(&[("sizes.yaml", "Lrage: { health: 4 }")])
        .run(&["check"])
        .ends_with(2)
        .says("did you mean `Large`?");
    house(&[("types.yaml", "Deamon: { base speed: 4 }")])
        .run(&["check"])
        .ends_with(0)
        .says("warning[similar-row]");
    house(&[("sizes.yaml", "Lrge: remove")]).run(&["check"]).ends_with(2).says("did you mean `Large`?");
}

#[test]
fn overlays_stack_and_a_loop_among_them_is_named() {
    let sandbox =
        house(&[("sizes.yaml", "Large: { health: 4, reach: 4 }"), ("a.rules", "replace stat vigor = 50")]);
    sandbox.run(&["init", ".", "--game", "house", "--overlay", "table"]).ends_with(0);
    sandbox.write("rules/table/sizes.yaml", "Large: { reach: 7 }");
    sandbox.write("rules/table/a.rules", "replace stat vigor = 60");
    sandbox.edit("a.creature", "use house", "use table");
    assert_holds(&json!({"health": 9, "reach": 7, "vigor": 60}), &shown(&sandbox, "Ogre")["stats"], "");
    sandbox.write("rules/house/game.yaml", "extends: table");
    sandbox.run(&["check", "a.creature"]).ends_with(2).says("table → house → table");
}

#[test]
fn an_imported_parent_follows_the_heirs_rules() {
    let sandbox = house(&[("sizes.yaml", "Large: { health: 4 }")]);
    sandbox.write("book.creature", format!("use monster-guide\n{OGRE}"));
    sandbox.write("a.creature", "use house\nimport \"book.creature\"\ncreature \"Ours\" extends \"Ogre\" {}");
    assert_eq!(["Ogre", "Ours"].map(|name| shown(&sandbox, name)["stats"]["health"].clone()), [6, 9]);
}

#[test]
fn a_waiver_of_a_check_that_is_switched_off_is_only_unused() {
    let sandbox = house(&[("a.rules", "remove error over-limit")]);
    sandbox.edit("a.creature", "rank: 2", "rank: 2, waive: over-limit { reason: \"Boss\" }");
    sandbox.run(&["check"]).ends_with(0).says("unused-waiver");
}

#[test]
fn init_keeps_an_overlays_name_inside_the_project() {
    let sandbox = Sandbox::new();
    for name in ["../out", "a/b", "Monster Guide", ""] {
        sandbox.run(&["init", "demo", "--game", "monster-guide", "--overlay", name]).ends_with(2);
    }
    assert_eq!(std::fs::read_dir(sandbox.root()).unwrap().count(), 0);
}
