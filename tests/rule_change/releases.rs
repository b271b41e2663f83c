//! The old side is a creature that existed, and `--scripts` compares two releases whole.

use crate::old_rules::{commit, git};
use crate::support::{Sandbox, assert_holds};
use crate::{GUNS, HULLS, RULES, SHIPS, diff_with_old, fleet};
use serde_json::json;

fn released() -> Sandbox {
    let sandbox = fleet();
    sandbox.write(".gitignore", "old\n");
    git(&sandbox, &["init", "-q"]);
    commit(&sandbox);
    git(&sandbox, &["tag", "v1"]);
    sandbox
}

fn rename_swivel(sandbox: &Sandbox) {
    [GUNS, SHIPS].iter().for_each(|file| sandbox.edit(file, "Swivel", "Pivot Gun"));
}

#[test]
fn a_renamed_row_is_a_rename_and_changes_no_creature() {
    let sandbox = released();
    rename_swivel(&sandbox);
    assert_eq!(
        sandbox.run(&["diff"]).ends_with(0).text(),
        "Rule changes\n  guns.Swivel  (rules/fleet/guns.yaml:1)\n    renamed to Pivot Gun\n\n\
         rules for fleet: rules/fleet, since HEAD\n1 rule change; 3 creatures compared: no stat or problem changed\n"
    );
}

#[test]
fn a_cut_beside_a_rename_is_the_cause_of_what_it_breaks() {
    let sandbox = released();
    rename_swivel(&sandbox);
    sandbox.edit(HULLS, "berths: 4", "berths: 2");
    let run = sandbox.run(&["diff"]);
    let run = run.says("Now illegal\n  Tern  (ships.creature:4)\n    error[crowded]: 1 too many aboard\n    because of hulls.Sloop.berths\n");
    assert!(!run.stdout.contains("Changed no stat"), "{}", run.stdout);
}

#[test]
fn with_no_old_script_a_creature_that_the_old_rules_cannot_read_is_new() {
    let sandbox = fleet();
    rename_swivel(&sandbox);
    diff_with_old(&sandbox, &[])
        .says("New creatures\n  Tern  (ships.creature:4)")
        .says("2 creatures compared: no stat or problem changed; 1 new");
}

#[test]
fn a_creature_that_was_unreadable_is_mended_by_the_row_that_it_lacked() {
    let sandbox = released();
    sandbox.edit(SHIPS, "gun: Swivel", "gun: Mortar");
    commit(&sandbox);
    sandbox.write(GUNS, sandbox.read(GUNS) + "Mortar: { shot: 3d6 }\n");
    sandbox.run(&["diff"]).says("Now legal\n  Tern").says("because of guns.Mortar\n");
}

fn second_release() -> Sandbox {
    let sandbox = released();
    rename_swivel(&sandbox);
    sandbox.edit(HULLS, "plating: 2", "plating: 3");
    sandbox.edit(SHIPS, "creature \"Gull\" { hull: Skiff, crew: 2 }", "creature \"Puffin\" { hull: Hulk }");
    sandbox.edit(SHIPS, "patches: 2", "patches: 4");
    sandbox
}

#[test]
fn each_release_is_read_with_its_own_scripts() {
    let found = second_release().run(&["diff", "--since", "v1", "--scripts", "--format", "json"]).json();
    let both = json!({"old": 6, "new": 9, "causes": ["hulls.Sloop.plating", "its script"], "alone": [{"new": 7}, {"new": 8}]});
    let wanted = json!({
        "compared": 2, "new": [{"name": "Puffin"}], "removed": [{"name": "Gull"}], "edited": [{"name": "Auk"}],
        "changed": [
            {"name": "Tern", "stats": {"toughness": {"old": 3, "new": 4, "causes": ["hulls.Sloop.plating"]}}},
            {"name": "Auk", "stats": {"toughness": both}},
        ],
    });
    assert_holds(&wanted, &found, "diff");
}

#[test]
fn an_edit_to_a_parent_a_move_and_a_new_name_are_followed() {
    let sandbox = released();
    sandbox.edit(SHIPS, "\"Navy\" { hull: Sloop }", "\"Navy\" { hull: Hulk }");
    sandbox.edit(SHIPS, "\"Tern\"", "\"Arctic Tern\"");
    sandbox.edit(SHIPS, "creature \"Gull\" { hull: Skiff, crew: 2 }\n", "");
    sandbox.write("boats.creature", "use fleet\ncreature \"Gull\" { crew: 2, hull: skiff } # moved\n");
    sandbox
        .run(&["diff", "--scripts"])
        .says("Renamed creatures\n  Tern → Arctic Tern")
        .says("no longer error[crowded]: 1 too many aboard\n    because of its script\n")
        .says("0 rule changes; 3 creatures compared: 2 changed, 1 now legal; 1 renamed; 2 edited");
}

#[test]
fn patch_notes_speak_as_the_stat_blocks_do() {
    assert_eq!(
        second_release().run(&["diff", "--since", "v1", "--scripts", "--format", "markdown"]).stdout,
        "# Fleet: patch notes

Changes since v1.

## Rules

### Guns

- Swivel is now called Pivot Gun

### Hulls

- Sloop: Plating 2 → 3

## New creatures

- Puffin

## Removed creatures

- Gull

## Changed creatures

### Tern

- Stats: Toughness 3 → 4

Because of: Sloop: Plating.

### Auk

- Stats: Toughness 6 → 9

Because of: Sloop: Plating; its script.
"
    );
}

#[test]
fn whatever_rename_can_rename_is_a_rename_and_changes_no_creature() {
    let renames = [
        ("toughness", "armor"),
        ("crew", "hands"),
        ("watch", "lookouts"),
        ("gun.damage", "harm"),
        ("gun", "cannon"),
        ("hulls.berths", "bunks"),
        ("hulls", "frames"),
    ];
    let all = released();
    for (old, new) in renames {
        let sandbox = released();
        sandbox.run(&["rename", old, new]).ends_with(0);
        for arguments in [&["diff"][..], &["diff", "--scripts"]] {
            let run = sandbox.run(arguments).ends_with(0).says(&format!("renamed to {new}\n"));
            run.says("1 rule change; 3 creatures compared: no stat or problem changed\n");
        }
    }
    for (old, new) in renames {
        all.run(&["rename", old, new]).ends_with(0);
    }
    all.edit("rules/fleet/frames.yaml", "plating: 2", "plating: 3");
    let notes =
        all.run(&["diff", "--scripts", "--format", "markdown"]).says("- Toughness is now called Armor\n");
    let notes = notes.says("- Stats: Armor 3 → 4\n\nBecause of: Sloop: Plating.\n").stdout;
    assert!(!notes.contains("gains") && !notes.contains("Removed"), "{notes}");
}

#[test]
fn a_creature_that_is_renamed_and_slightly_edited_is_followed() {
    let sandbox = released();
    let ship = |name: &str, patches: u8| {
        format!("use fleet\ncreature \"{name}\" {{ hull: Hulk, crew: 4, gun: Swivel, patches: {patches} }}")
    };
    sandbox.write("more.creature", ship("Skua", 1));
    commit(&sandbox);
    sandbox.write("more.creature", ship("Great Skua", 2));
    sandbox.run(&["diff", "--scripts"]).says("Renamed creatures\n  Skua → Great Skua").says("8 → 9");
}

#[test]
fn a_text_with_values_in_it_is_compared_and_shown_whole() {
    let sandbox = fleet();
    sandbox.edit(RULES, "shot: dice }", "shot: dice, about: optional text of gun }");
    sandbox.edit(GUNS, "1d6 }", "1d6, about: \"See #2 for {damage}\\nand more\" }");
    git(&sandbox, &["init", "-q"]);
    sandbox.write(".gitignore", "old\n");
    commit(&sandbox);
    sandbox.edit(GUNS, "#2", "#3");
    sandbox.run(&["diff"]).says("See #2 for {damage} and more").says("See #3 for {damage} and more");
}
