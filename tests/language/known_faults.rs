//! Kinds of fault that users of other character builders have met.

use crate::support::{Sandbox, assert_holds, codes, creature};
use crate::{game, monsters, shown};
use serde_json::json;

#[test]
fn thirds_and_tenths_are_exact() {
    let rules = "table t { cost: number }\ninput n: number\nstat thirds = 3 * t[Third].cost\nstat tenths = t[Tenth].cost + 0.2\nerror over when tenths > n \"over\"";
    let sandbox = game(
        rules,
        &[("t.yaml", "Third: { cost: 1/3 }\nTenth: { cost: 0.10 }")],
        "creature \"It\" { n: 0.3 }",
    );
    assert_holds(
        &json!({"legal": true, "stats": {"thirds": 1, "tenths": "3/10"}}),
        &shown(&sandbox, "It"),
        "",
    );
}

#[test]
fn a_sum_is_rounded_once_and_only_where_a_rule_says_so() {
    let sandbox = monsters(
        "creature \"It\" { template: Outsider, rank: 3, spend { health: 1, attack: 1 }, power: Flight }",
    );
    assert_eq!(shown(&sandbox, "It")["parts"]["power"][0]["roll"], "9d10", "half of 1 + 3 is 2, not 0 + 1");
    sandbox.edit("test.creature", "health: 1", "health: = rank / 2");
    sandbox.run(&["check"]).ends_with(2).says("this gives 1-1/2, where a whole number is needed");
}

#[test]
fn a_discount_covers_a_bonus_that_is_declared_later() {
    let rules = "stat price = total * 50%\nlet total = 10 + sum(b.adds for each b in bonus)\npart bonus { input adds: number }";
    let sandbox = game(
        rules,
        &[],
        "archetype \"A\" { bonus \"Early\" { adds: 1 } }\ncreature \"It\" extends \"A\" { bonus \"Late\" { adds: 3 } }",
    );
    assert_eq!(shown(&sandbox, "It")["stats"]["price"], 7);
}

#[test]
fn a_misspelt_name_never_reads_as_zero() {
    let rules =
        "table t { cost: number = 0 }\ninput g: integer for each r in t = 0\nstat s = t[Axe].cost + g[Axe]";
    let slips = [
        ("rules/g/t.yaml", "cost", "cots"),
        ("rules/g/main.rules", "g[Axe]", "g[Ax]"),
        ("rules/g/main.rules", ".cost", ".cots"),
        ("test.creature", "axe", "ax"),
        ("test.creature", " g {", " gg {"),
    ];
    for (file, right, wrong) in slips {
        let sandbox = game(rules, &[("t.yaml", "Axe: { cost: 1 }")], "creature \"It\" { g { axe: 1 } }");
        sandbox.edit(file, right, wrong);
        let run = sandbox.run(&["show", "--format", "json"]).ends_with(2).says("unknown-name");
        assert_eq!(creature(&run, "It")["stats"], json!({}));
    }
}

#[test]
fn a_loop_is_named_whole_and_leaves_the_rest_of_the_sheet() {
    game("stat a = b + 1\nlet b = c\nstat c = a", &[], "").run(&["check"]).ends_with(2).says("a → b → c → a");
    game("let f(x) = f(x)", &[], "").run(&["check"]).ends_with(2).says("f → f");
    game("table t { x: number }\nstat s = t[A].x", &[("t.yaml", "A: { x: = s }")], "")
        .run(&["check"])
        .ends_with(2)
        .says("s → t.A.x → s");

    let sandbox = monsters(
        "creature \"It\" { template: Spirit, rank: 1, spend { health: = attack, attack: = health, dodge: 2 } }",
    );
    let run = sandbox
        .run(&["show", "--format", "json"])
        .ends_with(2)
        .says("spend.Health → attack → bought.Attack → spend.Attack → health → bought.Health → spend.Health");
    assert_holds(
        &json!({"stats": {"health": null, "dodge": 2, "class": "Small"}, "problems": [{"code": "loop", "line": 2}]}),
        &creature(&run, "It"),
        "",
    );
}

#[test]
fn a_derived_value_follows_its_input_wherever_that_is_set() {
    let script = "archetype \"A\" { spend { attack: = core_max - 1, health: = max(attack, 1) }, template: Outsider, rank: 1 }\n\
        creature \"It\" extends \"A\" { rank: 3, power: Improved Stats { slot: = rank } }";
    let sandbox = monsters(script);
    assert_eq!(shown(&sandbox, "It")["stats"]["health"], 14);
    assert_eq!(
        creature(&sandbox.run(&["show", "--format", "json", "--with", "rank=4"]), "It")["stats"]["health"],
        19
    );
}

#[test]
fn an_ancestor_reached_by_two_paths_applies_once() {
    let script = "archetype \"Top\" { template: Outsider, rank: 2, spend { health: 1, attack: 1 }, power: Improved Stats }\n\
        archetype \"Left\" extends \"Top\" { spend { health: 5 } }\narchetype \"Right\" extends \"Top\" {}\ncreature \"It\" extends \"Left\", \"Right\" {}";
    let it = shown(&monsters(script), "It");
    assert_holds(&json!({"stats": {"budget": 28, "health": 5}, "parts": {"power": [{"slot": 1}]}}), &it, "");
    assert_eq!(codes(&it, "error").len(), 0);
}

#[test]
fn a_parent_beats_a_grandparent_in_any_order() {
    for parents in ["\"Parent\"", "\"Parent\", \"Grandparent\"", "\"Grandparent\", \"Parent\""] {
        let script = format!(
            "creature \"It\" extends {parents} {{}}\narchetype \"Parent\" extends \"Grandparent\" {{ rank: 2 }}\narchetype \"Grandparent\" {{ template: Spirit, rank: 1 }}"
        );
        assert_eq!(shown(&monsters(&script), "It")["stats"]["class"], "Medium", "{parents}");
    }
}

#[test]
fn a_removed_or_renamed_row_never_vanishes_from_a_creature() {
    let script = "use house\ncreature \"It\" { template: Outsider, rank: 1, spend { health: 1, attack: 1 }, power: Flight }";
    let sandbox =
        Sandbox::with(&[("rules/house/game.yaml", "extends: monster-guide"), ("a.creature", script)]);
    sandbox.write("rules/house/powers.yaml", "Flight: remove\nWings: { rank: 1 }");
    sandbox.run(&["check"]).ends_with(2).says("`Flight` is not one of the powers");
    sandbox.write("rules/house/powers.yaml", "Flight: remove\nWings: { rank: 1, aliases: [Flight] }");
    assert_eq!(shown(&sandbox, "It")["parts"]["power"][0]["name"], "Wings");
}
