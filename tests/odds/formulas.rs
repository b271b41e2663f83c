//! Rolls and odds in the rules.

use crate::support::{Sandbox, creature};
use serde_json::{Value, json};

fn game(rules: &str, entries: &str) -> Sandbox {
    Sandbox::with(&[
        ("rules/g/game.yaml", "title: G"),
        ("rules/g/g.rules", rules),
        ("it.creature", &format!("use g\ncreature \"It\" {{ {entries} }}")),
    ])
}

#[track_caller]
fn assert_values(cases: &[(&str, Value)]) {
    let stats = cases.iter().enumerate().map(|(index, (formula, _))| format!("stat s{index} = {formula}\n"));
    let rules = format!("input armor: integer = 3\ninput bite: dice = 2d6\n{}", stats.collect::<String>());
    let it = creature(&game(&rules, "").run(&["show", "--format", "json"]).ends_with(0), "It");
    for (index, (formula, wanted)) in cases.iter().enumerate() {
        assert_eq!(&it["stats"][format!("s{index}")], wanted, "{formula}");
    }
}

#[test]
fn a_formula_holds_dice_as_people_write_them() {
    let same = ["2d6+1d4+3", "1d8-1d4", "4dF", "4d6kh3", "2d20kl1", "3d6!", "3d6!!", "4d6x10", "(1d4+1)x10"];
    let mut cases: Vec<_> = same.iter().map(|roll| (*roll, json!(roll))).collect();
    cases.extend([
        ("d%", json!("1d100")),
        ("4d6×10", json!("4d6x10")),
        ("armor * d8", json!("3d8")),
        ("armor * d10!", json!("3d10!")),
        ("if armor > 1 then 1 else d4", json!("1")),
        ("keep_highest(armor * d6, 2)", json!("3d6kh2")),
        ("keep_lowest(bite, 1)", json!("2d6kl1")),
        ("total_times(bite, armor)", json!("2d6x3")),
        ("d6!=d8", json!(true)),
    ]);
    assert_values(&cases);
}

#[test]
fn scripts_and_cells_hold_them_too() {
    let sandbox =
        game("table t { roll: dice }\nshown input bite: dice\nstat both = bite + t[A].roll", "bite: 1");
    sandbox.write("rules/g/t.yaml", "A: { roll: 2d6 + 1d4 }");
    let it = creature(&sandbox.run(&["show", "--format", "json"]).ends_with(0), "It");
    assert_eq!(it["stats"], json!({"bite": "1", "both": "2d6+1d4+1"}));
}

#[test]
fn chances_and_averages_are_those_worked_out_by_hand() {
    assert_values(&[
        ("chance(2d6+1d4 >= 10)", json!("1/2")),
        ("average(4d6kh3)", json!("15869/1296")),
        ("chance(2d20kh1+5 >= 15)", json!("319/400")),
        ("chance(15 <= 2d20kh1+5)", json!("319/400")),
        ("chance(4d6x10 >= 150)", json!("575/1296")),
        ("chance(d6 > d6)", json!("5/12")),
        ("chance(d6 == 6 and d6 == 6)", json!("1/36")),
        ("chance(n >= 3 and n <= 5 for each n in bite)", json!("1/4")),
        ("chance(a > b for each a in d6 for each b in d6)", json!("5/12")),
        ("average(max(2d6 - armor, 0))", json!("145/36")),
        ("average(d6 * d6)", json!("49/4")),
        ("average(dice(d2, 4))", json!("15/4")),
        ("average(if d2 == 1 then bite else 0)", json!("7/2")),
        ("average(2d6+1d4)", json!("19/2")),
        ("1 - chance(d4 == 1) ^ 2", json!("15/16")),
        ("round(100 * chance(d6 >= 3))", json!(67)),
    ]);
}

#[test]
fn the_short_way_to_a_chance_agrees_with_trying_each_pair() {
    let rolls = ["d6", "2d4-1", "3d4kh2", "4dF", "1d8-1d4"];
    let mut cases = Vec::new();
    for (a, b) in rolls.iter().flat_map(|a| rolls.iter().map(move |b| (a, b))) {
        for sign in ["<", "<=", "==", "!=", ">", ">="] {
            cases.push(format!(
                "chance({a} {sign} {b}) == chance(x {sign} y for each x in {a} for each y in {b})"
            ));
            cases.push(format!("chance(2 {sign} {b}) == chance(2 {sign} y for each y in {b})"));
        }
    }
    assert_values(&cases.iter().map(|formula| (&**formula, json!(true))).collect::<Vec<_>>());
}

#[test]
fn a_chance_is_shown_in_hundredths_and_never_as_certain_if_it_is_not() {
    let rules =
        "stat even = chance(d2 == 1)\nstat some = chance(100d10 >= 560)\nstat rare = chance(3d6! >= 1000)
stat likely = 1 - chance(20d6 == 120) ^ 9\nstat never = chance(d6 > 6)\nstat mean = average(4d6kh3)";
    let sandbox = game(rules, "expect { some: 37.1%, mean: 12.24, even: 1/2 }");
    let shown = sandbox.run(&["show"]).ends_with(0).says("1 legal");
    for fact in ["Even 50%", "Some 37.1%", "Rare <0.1%", "Likely >99.9%", "Never 0%", "Mean 12.24"] {
        assert!(shown.stdout.contains(fact), "{fact}: {}", shown.stdout);
    }
    sandbox.run(&["test", "--accept"]).ends_with(0);
    sandbox.edit("rules/g/g.rules", "chance(100d10 >= 560)", "chance(100d10 >= 560) * chance(d100000 > 1)");
    sandbox.run(&["test"]).ends_with(1).says("37.1% (0.370595");
    sandbox.edit("it.creature", "37.1%", "37.2%");
    sandbox.run(&["check"]).ends_with(1).says("expect-failed");
}

#[test]
fn explain_and_diff_reach_what_a_chance_reads() {
    let rules = "table t { armor: integer }\ninput bite: dice = 2d6
stat hit = chance(bite >= t[A].armor)\nstat harm = average(max(bite - t[A].armor, 0))";
    let sandbox = game(rules, "");
    sandbox.write("rules/g/t.yaml", "A: { armor: 7 }");
    let explain = |stat| sandbox.run(&["explain", "--creature", "It", "--stat", stat]).ends_with(0);
    explain("hit").says("hit = 58.3%").says("chance(2d6 >= 7)").says("t.A.armor = 7");
    explain("harm").says("harm = 0.97").says("average(max(2d6 - 7, 0))").says("t.A.armor = 7");
    sandbox.run(&["diff", "--set", "t.A.armor=8"]).says("58.3% → 41.7%").says("0.97 → 0.56");
}

#[test]
fn what_has_two_readings_is_refused_with_both_spellings() {
    let refused = |formula: &str| {
        game(&format!("input bite: dice = d6\nstat s = {formula}"), "").run(&["check"]).ends_with(2)
    };
    refused("4d6 * 10").says("`4d6x10`").says("`10 * 4d6`");
    refused("bite * 2").says("`total_times(bite, 2)`").says("`2 * bite`");
    refused("chance(bite >= 3 and bite <= 5)").says("loop over it");
    refused("chance(bite + 1 > bite)").says("stands here twice");
    refused("chance(2d6 >= 3 and 2d6 <= 5)").says("loop over it");
    refused("sum(n for each n in d6)").says("only inside `chance` or `average`");
    refused("chance(100000d6 > 1)").says("too-large");
}

#[test]
fn a_pinned_chance_that_fails_is_shown_as_it_is_written() {
    let sandbox = game("stat hit = chance(d6 >= 5)", "expect { hit: 50% }");
    sandbox.run(&["check"]).ends_with(1).says("hit is 33.3%, where 50% is expected");
}
