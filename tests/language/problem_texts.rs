//! The whole text of every kind of problem, pinned in `snapshots/problems`.

use crate::support::{Sandbox, checkout};
use crate::{game, monsters};

#[track_caller]
fn pin(name: &str, sandbox: &Sandbox, codes: &[&str]) {
    let text = sandbox.run(&["check"]).text();
    for code in codes {
        assert!(text.contains(&format!("[{code}]")), "no {code} in:\n{text}");
    }
    insta::with_settings!({snapshot_path => checkout().join("snapshots/problems"), prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, text);
    });
}

#[test]
fn monster_guide() {
    let script = r#"
archetype "Full" { template: Outsider, rank: 1, spend { health: 7, attack: 7, speed: 6 } }
creature "Glutton" extends "Full" {
  power: Light
  spend { health: 8, attack: 0, vigor: -1, dodge: 2, armor: 1, speed: 11 }
}
creature "Lich" { template: Revenant, rank: 6, spend { health: 1, attack: 1 } }
creature "Wisp" { template: Spirit, rank: 1, spend { health: 6, attack: 6 }, power: Light }
creature "Idler" extends "Full" {}
creature "Crammer" extends "Full" {
  power: Flight
  power: Light { improved: yes, slot: 1 }
  power: Natural Armor { bonus { armor: 5, attack: 1 } }
}
creature "Duke" {
  template: Outsider, rank: 6, spend { health: 30, attack: 30, speed: 41 }
  power: Improved Stats
}"#;
    let codes = [
        "no-such-rank",
        "over-budget",
        "over-limit",
        "under-minimum",
        "negative-points",
        "no-power-slots",
        "no-such-slot",
        "slot-taken",
        "slot-too-low",
        "ascendant-improved-stats",
        "over-bonus",
        "wrong-bonus",
        "unspent-points",
        "empty-slot",
    ];
    pin("monster-guide", &monsters(script), &codes);
}

#[test]
fn building_creatures() {
    let script = r#"use building-creatures
creature "Muddle" {
  budget: 1
  attack "Spit": Direct Shoot Physical Virulence (Soul)
  attack "Glare": Direct Spell Mental Damage (Might) { level: 2 }
  attack "Gore": Direct Strike Physical Damage (Might) {
    always on: yes
    combined: Mental Damage (Aura)
  }
  sense "Sight"
  equipment: Large Weapon { two handed: yes }
  equipment: Small Shield
}"#;
    let codes = [
        "wrong-mode",
        "wrong-characteristic",
        "wrong-combination",
        "always-on-combined",
        "level-without-power",
        "over-budget",
        "repeated-sense",
        "too-many-hands",
    ];
    pin("building-creatures", &Sandbox::with(&[("test.creature", script)]), &codes);
}

#[test]
fn scripts() {
    let script = r#"import "lost.creature"
rank: 3
archetype "Base" { template: Spirit, rank: 1, spend { health: 6, attack: 6, speed: 4 } }
creature "Slips" extends "Base" {
  sise: Large
  health: 3
  rank: two
  rank: 2
  power: Fireblal
  notes: tall
  waive: over-limit
}
creature "Unclosed" { spend { health: 1 }
creature "Unquoted" { notes: "never ends
}
creature Nameless {}
creature "Bare" { rank: 1 }
creature "Orphan" extends "Bass" {}
creature "Circular" extends "Base" { spend { health: = health } }
creature "Pinned" extends "Base" { expect { speed: 7 }, waive: over-budget { reason: "Once" } }
creature "Zero" extends "Base" { base speed: = 1 / (rank - 1) }"#;
    let codes = [
        "file",
        "syntax",
        "unknown-name",
        "duplicate",
        "missing",
        "bad-value",
        "loop",
        "cannot-evaluate",
        "expect-failed",
        "unused-waiver",
    ];
    pin("scripts", &monsters(script), &codes);
}

#[test]
fn rules_files() {
    let rules = r#"input level integer
stat a = if level > 1 then 2
stat b = (1 + 2
stat c = 1 2
stst d = 1
stat e = "open
error too-big level > 3 "big"
input size: number
stat f = 1-1/4
stat g = size + yes
stat h = sise * 2
stat i = j
let j = i + 1
stat i = 2
part p { stat q = 1"#;
    pin(
        "rules-files",
        &game(rules, &[], ""),
        &["syntax", "bad-value", "wrong-type", "unknown-name", "loop", "duplicate"],
    );
}

#[test]
fn tables() {
    let rules = "table gear { cost: number, hands: integer = 1 }\ntable notes {}\ntable deep {}";
    let files = [
        (
            "gear.yaml",
            "Axe: { cost: 1,000 }\nBow: { cots: 2 }\nCap: { cost: 1, hands: 1/2 }\nAxe: { cost: = 1 + }",
        ),
        ("notes.yaml", "One: {\nTwo: {}\nThree: {}"),
        ("deep.yaml", &"[".repeat(70)),
        ("gaer.yaml", ""),
        ("rulings.yaml", "ties:\n  question: Who wins?\n  options: [first, last]\n  answer: frist"),
    ];
    pin(
        "tables",
        &game(rules, &files, ""),
        &["unknown-name", "missing", "bad-value", "duplicate", "syntax", "too-large"],
    );
}

#[test]
fn house_rules() {
    let files = [
        ("rules/ours/game.yaml", "extends: monster-guide"),
        ("rules/ours/types.yaml", "Deamon: { base speed: 2 }"),
        ("rules/ours/a.rules", "stat reach = 2"),
    ];
    pin("house-rules", &Sandbox::with(&files), &["similar-row", "duplicate"]);
}
