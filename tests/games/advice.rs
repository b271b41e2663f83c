//! What the games warn of, and that their advice can be followed.

use crate::support::{codes, creature, show};
use serde_json::Value;

fn one(game: &str, entries: &str, arguments: &[&str]) -> Value {
    creature(&show(&format!("use {game}\ncreature \"It\" {{\n{entries}\n}}"), arguments), "It")
}

fn monster(entries: &str) -> Value {
    one("monster-guide", &format!("spend {{ health: 1, attack: 1 }}\n{entries}"), &[])
}

/// The message and help of the problem with this code, if there is one.
fn said(creature: &Value, code: &str) -> Option<String> {
    let problem = creature["problems"].as_array()?.iter().find(|problem| problem["code"] == code)?;
    Some(format!("{}; {}", problem["message"].as_str()?, problem["help"].as_str()?))
}

#[test]
fn a_type_belongs_to_its_template() {
    for kind in ["Angel", "Abomination", "Arcadian", "Demon", "Mechanica", "Stygian", "Wilding"] {
        let errors =
            |template| codes(&monster(&format!("template: {template}, rank: 1, type: {kind}")), "error");
        assert_eq!(errors("Revenant"), ["wrong-template"]);
        assert_eq!(errors("Outsider"), [""; 0]);
    }
    let entries = "template: Spirit, rank: 1, type: Angel, spend { health: 1, attack: 1 }";
    assert_eq!(one("monster-guide", entries, &["--set", "types.Angel.template=Spirit"])["legal"], true);
}

#[test]
fn a_wasted_bonus_or_improvement_is_a_warning() {
    let knight = |power: &str| monster(&format!("template: Outsider, rank: 3, power: {power}"));
    assert_eq!(
        said(&knight("Natural Armor { bonus { armor: 3 } }"), "unspent-bonus").unwrap(),
        "Natural Armor leaves 1 bonus point of 4 unspent; its points go to Armor or Physical DR"
    );
    assert_eq!(said(&knight("Magic Armor { bonus { magical dr: 4 } }"), "unspent-bonus"), None);
    for power in ["Natural Armor", "Magic Armor", "Improved Stats", "Web"] {
        let it = knight(&format!("{power} {{ improved: yes }}"));
        assert_eq!(it["legal"], true);
        assert_eq!(said(&it, "nothing-to-improve").is_some(), power != "Web", "{power}");
    }
}

#[test]
fn advice_names_only_a_slot_that_is_free_and_high_enough() {
    let (neither, none) =
        ("no free slot can hold either, so remove one", "no free slot can hold it, so remove it");
    let cases = [
        ("rank: 2, power: Web, power: Weapon", "slot-taken", neither),
        ("rank: 2, power: Flight, power: Light, power: Web", "slot-taken", neither),
        (
            "rank: 3, power: Flight, power: Light, power: Web",
            "slot-taken",
            "move Light to a free slot, with `slot: 3`",
        ),
        (
            "rank: 2, power: Flight { slot: 2 }, power: Web",
            "slot-taken",
            "move Flight to a free slot, with `slot: 1`",
        ),
        ("rank: 2, power: Fireball { slot: 2 }", "slot-too-low", none),
        ("rank: 4, power: Ward, power: Fireball { slot: 2 }", "slot-too-low", "with `slot: 4`"),
        ("rank: 2, power: Fireball", "no-such-slot", none),
        ("rank: 2, power: Web { slot: 5 }", "no-such-slot", "with `slot: 2`"),
        (
            "rank: 1, power: Flight { bonus { armor: 1 } }",
            "wrong-bonus",
            "it has no bonus points, so remove `bonus`",
        ),
    ];
    for (entries, code, advice) in cases {
        let said = said(&monster(&format!("template: Outsider, {entries}")), code).unwrap();
        assert!(said.ends_with(advice), "{entries}: {said}");
    }
}

#[test]
fn the_highest_rank_is_not_told_to_rise() {
    for (rank, advice) in [(4, "; take back 16 points, or raise the rank"), (5, "; take back 10 points")] {
        let it =
            one("monster-guide", &format!("template: Revenant, rank: {rank}, spend {{ speed: 40 }}"), &[]);
        assert!(said(&it, "over-budget").unwrap().ends_with(advice), "{it}");
    }
}

#[test]
fn armor_is_worn_once_and_not_held() {
    let warnings = |entries| codes(&one("building-creatures", entries, &[]), "warning");
    assert_eq!(
        warnings("equipment: Light Armor, equipment: Tiny Weapon, equipment: Heavy Armor"),
        ["second-suit"]
    );
    assert_eq!(warnings("equipment: Light Armor { two handed: yes }"), ["not-held"]);
    assert_eq!(warnings("equipment: Small Shield, equipment: Tiny Weapon, equipment: Light Armor"), [""; 0]);
}
