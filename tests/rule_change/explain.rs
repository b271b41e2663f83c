//! `explain`

use crate::support::{Run, Sandbox, assert_holds};
use crate::{RULES, SHIPS, fleet};
use serde_json::{Value, json};

fn explain(sandbox: &Sandbox, creature: &str, arguments: &[&str]) -> Run {
    sandbox.run(&[&["explain", "--creature", creature], arguments].concat())
}

fn tree(sandbox: &Sandbox, creature: &str, stat: &str) -> Value {
    explain(sandbox, creature, &["--stat", stat, "--format", "json"]).json()
}

fn with_rules(rules: &str) -> Sandbox {
    let sandbox = fleet();
    sandbox.write(RULES, sandbox.read(RULES) + rules);
    sandbox
}

fn steps(tree: &Value) -> Vec<&Value> {
    std::iter::once(tree).chain(tree["from"].as_array().unwrap().iter().flat_map(steps)).collect()
}

#[test]
fn a_stat_is_followed_down_to_entries_cells_and_rulings() {
    assert_eq!(
        explain(&fleet(), "Tern", &["--stat", "Toughness"]).ends_with(0).stdout,
        "Tern
toughness = 3  (rules/fleet/fleet.rules:7)
│ What a shot must beat.
│ = hull.plating + watch
│ = 2 + 1
├─ hulls.Sloop.plating = 2  (rules/fleet/hulls.yaml:2)
├─ hull = Sloop  (from Navy, ships.creature:2)
└─ watch = 1  (rules/fleet/fleet.rules:8)
   │ = round_down(crew / 2)
   │ = round_down(3 / 2)
   ├─ crew = 3  (ships.creature:4)
   └─ rounding == up? no  (rules/fleet/fleet.rules:8)
      │ down == up
      └─ rulings.rounding = down  (rules/fleet/rulings.yaml:4)

Rests on a ruling: rounding = down  (rules/fleet/rulings.yaml:4)
  Which way is half a crew rounded?
"
    );
}

#[test]
fn it_goes_deeper_on_request_and_names_a_ruling_at_any_depth() {
    let sandbox = fleet();
    let shallow = explain(&sandbox, "Tern", &["--stat", "toughness", "--depth", "1"]);
    assert!(
        !shallow.says("watch = 1 …").says("Rests on a ruling").says("`--all`").stdout.contains("crew = 3")
    );
    explain(&sandbox, "Tern", &["--stat", "toughness", "--all"])
        .says("patches = 0  (by default, rules/fleet/fleet.rules:5)");
}

#[test]
fn what_ifs_are_named_as_the_source() {
    let arguments = [
        "--stat",
        "toughness",
        "--with",
        "crew=1",
        "--set",
        "hulls.Sloop.plating=7",
        "--ruling",
        "rounding=up",
    ];
    explain(&fleet(), "Tern", &arguments)
        .says("toughness = 8")
        .says("hulls.Sloop.plating = 7  (--set)")
        .says("crew = 1  (--with)")
        .says("= round_up(1 / 2)")
        .says("Rests on a ruling: rounding = up  (--ruling)");
}

#[test]
fn json_holds_the_whole_tree() {
    let leaf = |name, value: Value, kind| json!({"name": name, "value": value, "kind": kind, "from": []});
    let wanted = json!({
        "format": 1, "name": "toughness", "value": 3, "file": "rules/fleet/fleet.rules", "line": 7,
        "formula": "hull.plating + watch", "filled": "2 + 1", "rulings": ["rulings.rounding"],
        "from": [
            leaf("hulls.Sloop.plating", json!(2), "cell"),
            {"name": "hull", "inherited_from": "Navy", "file": "ships.creature", "line": 2},
            {"name": "patches", "kind": "default", "folded": true},
            {"name": "watch", "from": [leaf("crew", json!(3), "script"), {"from": [leaf("rulings.rounding", json!("down"), "ruling")]}]},
        ],
    });
    assert_holds(&wanted, &tree(&fleet(), "Tern", "toughness"), "toughness");
}

#[test]
fn folding_and_filling_in_keep_a_formula_true() {
    let cases = [
        ("2 * (crew + patches)", "2 * crew", "2 * 5"),
        ("crew - (patches + hull.plating + 1)", "crew - (hull.plating + 1)", "5 - (2 + 1)"),
        ("3 * (if crew > 1 then crew + 1 else 0)", "3 * (crew + 1)", "3 * (5 + 1)"),
        ("patches - crew", "-crew", "-5"),
        ("1 - room", "1 - room", "1 - (-1)"),
        ("crew / third", "crew / third", "5 / (1/3)"),
        ("(crew + 1) * 2 + patches", "(crew + 1) * 2", "(5 + 1) * 2"),
        ("max(crew, # at least\n 7)", "max(crew, 7)", "max(5, 7)"),
        ("hulls[\"{crew}\"].plating otherwise crew", "crew", "5"),
        (
            "sum(h.berths for each h in hulls where h != hull)",
            "sum(h.berths for each h in hulls where h != hull)",
            "sum(2, 9)",
        ),
    ];
    let rules =
        cases.iter().enumerate().map(|(number, (formula, ..))| format!("let case{number} = {formula}\n"));
    let sandbox = with_rules(&(rules.collect::<String>() + "let third = 1/3\n"));
    sandbox.edit(SHIPS, "patches: 2", "patches: 0");
    for (number, (formula, written, filled)) in cases.into_iter().enumerate() {
        assert_holds(
            &json!({"formula": written, "filled": filled}),
            &tree(&sandbox, "Auk", &format!("case{number}")),
            formula,
        );
    }
}

#[test]
fn a_part_is_named_before_its_stat() {
    let sandbox = fleet();
    for name in ["Swivel.damage", "gun.swivel.damage", "gun.damage"] {
        assert_holds(
            &json!({"name": "damage", "part": "Swivel", "value": "1d6+1"}),
            &tree(&sandbox, "Tern", name),
            name,
        );
    }
    explain(&sandbox, "Tern", &["--stat", "damage"]).ends_with(2).says("as in `Swivel.damage`");
    explain(&sandbox, "Auk", &["--stat", "Long Nine.damage"]).ends_with(2).says("`gun.Long Nine#2.damage`");
    assert_eq!(tree(&sandbox, "Auk", "gun.Long Nine#2.damage")["value"], "2d6+2");
}

#[test]
fn a_wrong_name_gets_the_nearest() {
    let sandbox = fleet();
    explain(&sandbox, "Tern", &["--stat", "tuoghness"]).ends_with(2).says("did you mean `toughness`?");
    explain(&sandbox, "Turn", &["--stat", "room"]).ends_with(2).says("did you mean `Tern`?");
    explain(&sandbox, "Auk", &["--problem", "crowd"]).ends_with(2).says("crowded");
    explain(&sandbox, "Auk", &[]).ends_with(2).says("--stat");
}

#[test]
fn a_problem_is_explained_by_its_condition() {
    let sandbox = fleet();
    let run = explain(&sandbox, "Auk", &["--problem", "crowded"]).ends_with(0);
    run.says(
        "error[crowded]: 1 too many aboard  (rules/fleet/fleet.rules:10)\n│ room < 0\n│ -1 < 0\n└─ room = -1",
    );
    explain(&sandbox, "Gull", &["--problem"]).ends_with(0).says("Gull has no problems.");
    sandbox.edit(SHIPS, "crew: 2", "crew: 2, expect { room: 1 }");
    let wanted = json!({"format": 1, "explained": [{"name": "expect-failed", "from": [{"name": "room", "value": 0}]}]});
    assert_holds(&wanted, &explain(&sandbox, "Gull", &["--problem", "--format", "json"]).json(), "Gull");
}

#[test]
fn a_value_that_is_missing_says_why() {
    let sandbox = with_rules("stat share = 6 / room\nstat cargo = 1 when hull == Hulk\n");
    explain(&sandbox, "Gull", &["--stat", "cargo"])
        .ends_with(0)
        .says("cargo does not apply")
        .says("hull == Hulk? no");
    explain(&sandbox, "Gull", &["--stat", "share"])
        .ends_with(2)
        .says("share cannot be worked out")
        .says("= 6 / 0");
    explain(&sandbox, "Gull", &["--problem", "cannot-evaluate"]).says("= 6 / 0");
    sandbox.edit(SHIPS, "crew: 2", "crew: = toughness");
    explain(&sandbox, "Gull", &["--stat", "toughness", "--all"]).ends_with(2).says("depends on itself");
}

#[test]
fn a_long_chain_that_doubles_at_each_step_stays_small() {
    let chain: String = (1..2_000)
        .map(|n| format!("let a{n} = max(a{0}, b{0})\nlet b{n} = min(a{0}, b{0})\n", n - 1))
        .collect();
    let sandbox = with_rules(&format!("let a0 = crew\nlet b0 = 1\n{chain}"));
    let run = explain(&sandbox, "Gull", &["--stat", "a1999", "--all"]).says("a1999 = 2").says(", as above");
    assert!(run.stdout.lines().count() < 1_000);
    assert!(steps(&tree(&sandbox, "Gull", "a1999")).len() < 6_000);
}

#[test]
fn every_stat_of_the_shipped_games_is_explained_with_its_own_value() {
    let sandbox = Sandbox::new();
    for game in ["monster-guide", "building-creatures", "srd-5e"] {
        let script = format!("rules/{game}/bestiary/starter.creature");
        sandbox.copy_in(&script);
        let shown = sandbox.run(&["show", &script, "--format", "json"]).json();
        let creature = shown["creatures"].as_array().unwrap().last().unwrap();
        for (stat, value) in creature["stats"].as_object().unwrap() {
            let arguments = [&script, "--stat", stat, "--format", "json"];
            let tree = explain(&sandbox, creature["name"].as_str().unwrap(), &arguments).json();
            assert_eq!(&tree["value"], value, "{game}: {stat}");
            assert!(
                steps(&tree).iter().all(|step| step["line"].as_u64() > Some(0) && step["cut"].is_null()),
                "{stat}"
            );
        }
    }
}
