//! What `diff` finds, and the causes that it names.

use crate::support::{Sandbox, assert_holds};
use crate::{GUNS, HULLS, RULES, SHIPS, diff_with_old, fleet};
use serde_json::{Value, json};

fn changes(sandbox: &Sandbox) -> Value {
    diff_with_old(sandbox, &["--format", "json"]).json()
}

#[track_caller]
fn assert_changes(sandbox: &Sandbox, wanted: Value) {
    assert_holds(&wanted, &changes(sandbox), "diff");
}

/// Adds a declaration to the rules on both sides.
fn add_to_both(sandbox: &Sandbox, rule: &str) {
    for file in [RULES, "old/fleet/fleet.rules"] {
        sandbox.write(file, sandbox.read(file) + rule + "\n");
    }
}

#[test]
fn the_report_goes_from_the_rules_to_what_moved_nothing() {
    let sandbox = fleet();
    sandbox.write(HULLS, "Skiff: { plating: 1, berths: 1 }\nSloop: { plating: 3, berths: 5 }\nHulk: { plating: 6, berths: 9 }\n");
    assert_eq!(
        diff_with_old(&sandbox, &[]).ends_with(0).text(),
        "Rule changes
  hulls.Skiff.berths   2 → 1  (rules/fleet/hulls.yaml:1)
  hulls.Sloop.plating  2 → 3  (rules/fleet/hulls.yaml:2)
  hulls.Sloop.berths   4 → 5  (rules/fleet/hulls.yaml:2)
  hulls.Hulk.plating   5 → 6  (rules/fleet/hulls.yaml:3)

Now illegal
  Gull  (ships.creature:3)
    error[crowded]: 1 too many aboard
    because of hulls.Skiff.berths

Now legal
  Auk  (ships.creature:5)
    no longer error[crowded]: 1 too many aboard
    because of hulls.Sloop.berths

Changes by cause
  hulls.Skiff.berths
    room  0 → -1  Gull
  hulls.Sloop.plating
    toughness  +1  Tern, Auk
  hulls.Sloop.berths
    room  +1  Tern, Auk

Changed no stat or problem
  hulls.Hulk.plating

rules for fleet: rules/fleet; old rules: old/fleet
4 rule changes; 3 creatures compared: 3 changed, 1 now illegal, 1 now legal
"
    );
}

#[test]
fn a_what_if_names_each_cause_only_where_it_was_read() {
    let run = fleet().run(&[
        "diff",
        "--set",
        "hulls.Sloop.plating=4",
        "--ruling",
        "rounding=up",
        "--format",
        "json",
    ]);
    let damage =
        |old, new| json!({"stats": {"damage": {"old": old, "new": new, "causes": ["rulings.rounding"]}}});
    let toughness =
        |old, new| json!({"old": old, "new": new, "causes": ["hulls.Sloop.plating", "rulings.rounding"]});
    let wanted = json!({"format": 1, "compared": 3, "changed": [
        {"name": "Tern", "legal": {"old": true, "new": true}, "stats": {"toughness": toughness(3, 6), "room": null},
         "parts": {"gun": [damage("1d6+1", "1d6+2")]}},
        {"name": "Auk", "legal": {"old": false, "new": false}, "stats": {"toughness": toughness(6, 9)},
         "parts": {"gun": [damage("2d6+2", "2d6+3"), damage("2d6+2", "2d6+3")]}},
    ]});
    assert_holds(&wanted, &run.ends_with(0).json(), "diff");
}

#[test]
fn order_comments_layout_and_spelling_are_no_change() {
    let sandbox = fleet();
    sandbox.write(HULLS, "# Largest first\nHulk:\n  berths: 9\n  plating: 5\nSloop: { Berths: +4, plating: 2 }\nSkiff: { plating: 1, berths: 2 }\n");
    sandbox.edit(RULES, "{ plating: integer, berths: integer }", "{\n berths: integer\n plating: integer\n}");
    sandbox.edit(
        RULES,
        "hull.plating + patches + watch",
        "(Hull.plating) # the ship itself\n  +patches+watch",
    );
    sandbox.edit(RULES, "when room < 0 ", "\n  when (room<0)\n  ");
    sandbox.edit(RULES, "crew / 2", "crew ÷ 2.0");
    sandbox.edit(RULES, "input crew: integer = 1\n", "");
    sandbox.write("rules/fleet/crew.rules", "## The hands aboard.\ninput crew : integer=1\n");
    assert_changes(&sandbox, json!({"compared": 3, "rules": [], "changed": []}));
    diff_with_old(&sandbox, &["--exit-code"])
        .ends_with(0)
        .says("0 rule changes; 3 creatures compared: no stat or problem changed");
}

#[test]
fn the_order_of_rows_is_a_change_where_a_formula_depends_on_it() {
    let sandbox = fleet();
    add_to_both(&sandbox, "stat is_big = hull >= Sloop");
    sandbox.write(HULLS, "Sloop: { plating: 2, berths: 4 }\nSkiff: { plating: 2, berths: 2 }\nHulk: { plating: 5, berths: 9 }\n");
    let stats = json!({"is_big": {"new": true, "causes": ["the order of hulls"]}, "toughness": {"causes": ["hulls.Skiff.plating"]}});
    assert_changes(&sandbox, json!({"changed": [{"name": "Gull", "stats": stats}]}));
}

#[test]
fn a_changed_formula_is_the_cause_of_all_that_rests_on_it() {
    let sandbox = fleet();
    sandbox.edit(RULES, "round_down(crew / 2)", "round_down(crew / 3)");
    sandbox.edit(RULES, "patches: integer = 0", "patches: integer = 2");
    let changed = json!([
        {"stats": {"toughness": {"old": 2, "new": 3, "causes": ["patches", "watch"]}}},
        {"stats": {"toughness": {"old": 3, "new": 5}}, "parts": {"gun": null}},
        // Its script gives the patches, so it never reads their default.
        {"stats": {"toughness": {"old": 6, "new": 5, "causes": ["watch"]}}},
    ]);
    assert_changes(
        &sandbox,
        json!({"rules": [{"name": "patches", "old": "0", "new": "2"}, {"name": "watch"}], "changed": changed}),
    );
}

#[test]
fn stats_and_checks_can_come_and_go() {
    let sandbox = fleet();
    sandbox.edit(RULES, "stat toughness = hull.plating + patches + watch", "stat oars = 2 * crew");
    sandbox.edit(RULES, "error crowded", "warning idle when room > 0 \"has empty berths\"\nerror crowded");
    sandbox.edit(RULES, "when room < 0", "when room < -1");
    let stats = json!({"oars": {"old": null, "new": 4, "causes": ["oars"]}, "toughness": {"old": 2, "new": null, "causes": ["toughness"]}});
    assert_changes(
        &sandbox,
        json!({"changed": [
            {"stats": stats, "problems": []},
            {"legal": {"old": true, "new": true}, "problems": [{"only": "new", "code": "idle", "severity": "warning", "causes": ["idle"]}]},
            {"legal": {"old": false, "new": true}, "problems": [{"only": "old", "code": "crowded", "causes": ["crowded"]}]},
        ]}),
    );
}

#[test]
fn a_removed_row_makes_its_creatures_unreadable_and_hides_no_others() {
    let sandbox = fleet();
    sandbox.edit(GUNS, "Swivel: { shot: 1d6 }\n", "Mortar: { shot: 3d6 }\n");
    sandbox.edit(HULLS, "plating: 1", "plating: 0");
    sandbox.edit(HULLS, "Hulk: { plating: 5, berths: 9 }\n", "");
    diff_with_old(&sandbox, &[])
        .ends_with(2)
        .says("  guns.Mortar  (rules/fleet/guns.yaml:1)\n    row added: shot: 3d6\n")
        .says("Now unreadable\n  Tern  (ships.creature:4)\n    error[unknown-name]: `Swivel` is not one of the guns\n    because of guns.Swivel\n")
        .says("toughness  2 → 1  Gull")
        .says("Changed no stat or problem\n  guns.Mortar\n  hulls.Hulk\n");
}

#[test]
fn a_new_row_is_a_cause_only_where_it_adds_something() {
    let sandbox = fleet();
    add_to_both(&sandbox, "stat rivals = sum(h.plating for each h in hulls where h.berths >= crew)");
    sandbox.edit(HULLS, "Hulk: { plating: 5", "Raft: { plating: 7, berths: 2 }\nHulk: { plating: 6");
    let rivals = |causes: &[&str]| json!({"stats": {"rivals": {"causes": causes}}});
    let hulk = rivals(&["hulls.Hulk.plating"]);
    assert_changes(&sandbox, json!({"changed": [rivals(&["hulls.Raft", "hulls.Hulk.plating"]), hulk, hulk]}));
}

#[test]
fn parts_are_matched_by_name_when_one_is_added() {
    let sandbox = fleet();
    sandbox.write(RULES, sandbox.read(RULES) + "every creature { gun \"Chaser\": Swivel }\n");
    sandbox.edit(GUNS, "2d6", "2d8");
    let chaser = json!({"name": "Chaser", "only": "new", "causes": ["every creature.gun.Chaser"]});
    let nine = json!({"name": "Long Nine", "stats": {"damage": {"old": "2d6+2", "new": "2d8+2", "causes": ["guns.Long Nine.shot"]}}});
    let guns = |guns| json!({"parts": {"gun": guns}});
    assert_changes(
        &sandbox,
        json!({"changed": [guns(json!([chaser])), guns(json!([chaser])), guns(json!([chaser, nine, nine]))]}),
    );
}

#[test]
fn a_script_that_uses_a_new_part_is_new_and_one_that_lacks_a_new_input_names_it() {
    let sandbox = fleet();
    sandbox.write(RULES, sandbox.read(RULES) + "part flag { stat pride = 1 }\ninput mast: integer\n");
    sandbox.edit(SHIPS, "crew: 2", "crew: 2, mast: 1, flag \"Red\"");
    let lacking = json!({"unreadable": {"old": false, "new": true}, "problems": [{"code": "missing", "causes": ["mast"]}]});
    assert_changes(
        &sandbox,
        json!({"new": [{"name": "Gull", "legal": true}], "changed": [lacking, lacking]}),
    );
}

#[test]
fn a_value_that_can_no_longer_be_worked_out_has_its_cause() {
    let sandbox = fleet();
    add_to_both(&sandbox, "stat share = 10 / hull.plating");
    sandbox.edit(HULLS, "plating: 1, berths: 2", "plating: 0, berths: 3");
    let problems = json!([{"only": "new", "code": "cannot-evaluate", "causes": ["hulls.Skiff.plating"]}]);
    assert_changes(
        &sandbox,
        json!({"changed": [{"stats": {"share": {"old": 10, "new": null}}, "problems": problems}]}),
    );
    diff_with_old(&sandbox, &[]).ends_with(2);
}

#[test]
fn house_rules_that_remove_one_stat_of_many_are_its_cause() {
    let manifest = "title: House\nextends: monster-guide\n";
    let sandbox = Sandbox::with(&[
        ("old/house/game.yaml", manifest),
        ("rules/house/game.yaml", manifest),
        ("rules/house/sizes.yaml", "Huge: { health: 3 }"),
        (
            "rules/house/house.rules",
            "remove stat initiative\nreplace layout { section \"All\" { show other stats } }",
        ),
        (
            "a.creature",
            "use house\ncreature \"A\" { template: Revenant, rank: 1, spend { health: 4, attack: 4, initiative: 1 } }",
        ),
    ]);
    assert_changes(
        &sandbox,
        json!({"changed": [{"stats": {"initiative": {"old": 1, "new": null, "causes": ["initiative"]}}}]}),
    );
}

#[test]
fn a_creature_that_neither_side_can_read_is_not_passed_over() {
    let sandbox = fleet();
    sandbox.edit(SHIPS, "crew: 2", "crow: 2");
    diff_with_old(&sandbox, &[]).ends_with(2).says("Unreadable on both sides\n  Gull  (ships.creature:3)");
}

#[test]
fn the_status_says_that_a_creature_changed_only_on_request() {
    let status = |arguments: &[&str]| fleet().run(&[&["diff"], arguments].concat()).status;
    assert_eq!(status(&["--set", "hulls.Skiff.berths=1"]), 0);
    assert_eq!(status(&["--set", "hulls.Skiff.berths=1", "--exit-code"]), 1);
    assert_eq!(status(&["--set", "hulls.Hulk.berths=1", "--exit-code"]), 0);
    assert_eq!(status(&["--set", "hulls.Hulk.berths=1", "--exit-code", "--with", "hull=Hulk"]), 1);
    assert_eq!(status(&["--set", "hulls.Skiff.berths=1", "--exit-code", "--creature", "Auk"]), 0);
    assert_eq!(status(&["--set", "hulls.Barge.berths=1", "--exit-code"]), 2);
    assert_eq!(status(&["--set", "hulls.Skiff.berths=1", "--creature", "Dodo"]), 2);
}

#[test]
fn parts_of_one_name_are_told_apart_as_explain_names_them() {
    let sandbox = fleet();
    add_to_both(&sandbox, "part mast { input feet: integer\n stat sail = feet * watch }");
    let masts = "mast \"Fore\" { feet: 1 }, mast \"Main\" { feet: 0 }, mast \"Main\" { feet: 5 }";
    sandbox.write(SHIPS, format!("use fleet\ncreature \"Gull\" {{ hull: Sloop, crew: 3, {masts} }}"));
    let arguments = ["diff", "--ruling", "rounding=up"];
    sandbox.run(&arguments).says("1 → 2   Gull (Fore)\n").says("5 → 10  Gull (Main#2)\n");
    sandbox.run(&["explain", "--creature", "Gull", "--stat", "Main#2.sail"]).says("sail of Main = 5");
    let masts = json!([{"name": "Fore", "index": 0}, {"name": "Main", "index": 2}]);
    let found = sandbox.run(&[&arguments[..], &["--format", "json"]].concat()).json();
    assert_holds(&json!({"changed": [{"index": null, "parts": {"mast": masts}}]}), &found, "diff");
}

#[test]
fn a_change_that_only_a_stat_block_shows_is_not_said_to_change_no_creature() {
    let script = "use monster-guide\ncreature \"Ox\" { template: Revenant, rank: 1, size: Large }";
    Sandbox::with(&[(SHIPS, script)])
        .run(&["diff", "--set", "sizes.Large.squares=9x9"])
        .says("Changed no stat or problem\n  sizes.Large.squares\n")
        .says("1 creature compared: no stat or problem changed");
}

#[test]
fn an_alias_that_moves_to_another_row_is_the_cause() {
    let sandbox = fleet();
    sandbox.write(SHIPS, "use fleet\ncreature \"Gull\" { hull: Boat }");
    sandbox.edit("old/fleet/hulls.yaml", "berths: 2", "berths: 2, aliases: [Boat]");
    sandbox.edit(HULLS, "berths: 4", "berths: 4, aliases: [Boat]");
    let toughness = json!({"old": 1, "new": 2, "causes": ["hulls.Skiff", "hulls.Sloop"]});
    assert_changes(&sandbox, json!({"changed": [{"stats": {"toughness": toughness}}]}));
}
