//! `inputs`, in the JSON of `show`.

use crate::support::{Sandbox, assert_holds, creature, show};
use serde_json::json;

#[test]
fn inputs_are_given_as_the_rules_read_them() {
    let script = "use monster-guide
        archetype \"A\" { template: outsider, spend { health: 4 } }
        creature \"Imp\" extends \"A\" { rank: 3, spend { health: += 1, attack: = rank * 2 }, power: Web { improved: yes } }";
    let wanted = json!({
        "inputs": {
            "template": "Outsider", "rank": 3, "size": "Medium", "type": null,
            "spend": {"health": 5, "attack": 6, "magical_dr": 0},
        },
        "parts": {"power": [{"name": "Web", "inputs": {"kind": "Web", "improved": true, "slot": 3}}]},
    });
    assert_holds(&wanted, &creature(&show(script, &[]), "Imp"), "Imp");
}

#[test]
fn lists_names_rolls_and_inner_parts_are_given() {
    let rules = "table tags {}
        input tags: list of tags  input friend: optional creature  input bite: dice = 4d6kh3
        input unread: number = 1 / 0
        part item in creature, item { input weight: number = 0  input tied_to: optional item }
        part note { input size: integer = 1  stat inputs = 7 }";
    let script = "use g
        creature \"Dog\" {}
        creature \"Ann\" {
          tags: [B, A], friend: dog, note \"N\"
          item \"Bag\" { item \"Coin\" { weight: 1/8, tied to: Rope } }, item \"Rope\" { weight: 2 }
        }";
    let files = [
        ("rules/g/game.yaml", ""),
        ("rules/g/a.rules", rules),
        ("rules/g/tags.yaml", "[A, B]"),
        ("a.creature", script),
    ];
    let run = Sandbox::with(&files).run(&["show", "--format", "json"]).ends_with(0);
    let coin = json!({"name": "Coin", "inputs": {"weight": "1/8", "tied_to": "Rope"}});
    let wanted = json!({
        "inputs": {"tags": ["B", "A"], "friend": "Dog", "bite": "4d6kh3", "unread": null},
        "parts": {"item": [{"parts": {"item": [coin]}}, {"inputs": {"weight": 2}}], "note": [{"inputs": 7}]},
    });
    assert_holds(&wanted, &creature(&run, "Ann"), "Ann");
}
