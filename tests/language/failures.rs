//! A failure counts only where a result depends on it, however the formula is written.

use crate::support::{assert_holds, codes, creature};
use crate::{game, shown};
use serde_json::json;

const RATES: &str = "input points: integer\ninput level: integer\ninput fixed_rate: optional number
let rate = points / level
let scaled(value, times) = if times == 0 then 0 else value * times
stat power = scaled(fixed_rate otherwise rate, level)";

#[test]
fn an_argument_that_is_not_read_spoils_nothing_however_many_creatures_there_are() {
    let script: String = (0..300).map(|n| format!("creature \"C{n}\" {{ points: 5, level: 0 }}\n")).collect();
    let commented = RATES.replace("then 0", &format!("then 0 # {}\n", "remark ".repeat(40)));
    for rules in [RATES, &commented] {
        let sandbox = game(rules, &[], &script);
        sandbox.run(&["check"]).ends_with(0).says("300 legal");
        assert_eq!(shown(&sandbox, "C299")["stats"]["power"], 0);
    }
}

#[test]
fn brackets_keep_their_meaning() {
    let rules = "input brawn: integer\ninput wits: integer\nstat bite = d6 + (brawn / 2 + wits / 2)";
    let sandbox = game(rules, &[], "creature \"It\" { brawn: 1, wits: 3 }");
    assert_eq!(shown(&sandbox, "It")["stats"]["bite"], "1d6+2");
    sandbox.run(&["explain", "--creature", "It", "--stat", "bite"]).ends_with(0).says("bite = 1d6+2");
}

#[test]
fn a_number_that_names_a_row_mixes_with_any_other() {
    let rules = "table costs { price: number }\ninput n: integer\ninput row: costs = 3
stat a = costs[if n > 1 then 3 else n].price
stat b = costs[3 otherwise n].price
stat c = costs[if n > 1 then (if n > 5 then 1 else 3) else n].price
stat d = costs[if n > 1 then 7 else 1].price
stat e = costs[first(3, n)].price
stat f = 3 == row and 1 < row";
    let table = "1: { price: 10 }\n3: { price: 30 }\n6-10: { price: 60 }";
    let it = shown(&game(rules, &[("costs.yaml", table)], "creature \"It\" { n: 2 }"), "It");
    assert_eq!(it["stats"], json!({"a": 30, "b": 30, "c": 30, "d": 60, "e": 30, "f": true}));
}

#[test]
fn naming_a_step_changes_nothing() {
    let rules = "table t { x: number }\ninput bonus: optional number\nlet step = 5 + bonus
stat named = step otherwise 0\nstat inline = (5 + bonus) otherwise 0\nstat cell = t[A].x otherwise 0
stat known = step is given";
    let it = shown(&game(rules, &[("t.yaml", "A: { x: = 5 + bonus }")], "creature \"It\" {}"), "It");
    assert_eq!(it["stats"], json!({"named": 0, "inline": 0, "cell": 0, "known": false}));
    assert_eq!(it["legal"], true);
}

#[test]
fn text_does_not_take_a_failure_for_a_blank() {
    let rules = r#"input rank: optional number
let sure = rank otherwise error no-rank "has no rank"
stat joined = join(sure, "sword")
stat titled = "rank {sure}" otherwise "x"
stat later = "{rank} and {sure}" otherwise "x"
stat other = 1"#;
    let it = shown(&game(rules, &[], "creature \"It\" {}"), "It");
    assert_eq!((&it["stats"], codes(&it, "error")), (&json!({"other": 1}), vec!["no-rank".to_owned()]));
}

#[test]
fn a_formula_in_a_script_is_a_result() {
    let script = "archetype \"Base\" { wits: = 1/0 }
creature \"Heir\" extends \"Base\" { wits: 1 }\ncreature \"It\" { wits: = 1/0 }";
    let run = game("input wits: number", &[], script).run(&["check", "--format", "json"]).ends_with(2);
    assert_eq!(codes(&creature(&run, "It"), "error"), ["cannot-evaluate"]);
    assert_eq!(creature(&run, "Heir")["legal"], true);
}

#[test]
fn a_failed_stat_is_one_problem_with_its_part_and_script_line() {
    let rules = "part gear {\n input weight: number\n stat share = 1 / weight\n}";
    let script = "creature \"It\" {\n  gear \"Rope\" { weight: 0, expect { share: 1 } }\n}";
    let run = game(rules, &[], script).run(&["check", "--format", "json"]).ends_with(2);
    let problem = json!({
        "code": "cannot-evaluate", "file": "rules/g/main.rules", "line": 3,
        "part": "Rope", "script": {"file": "test.creature", "line": 3},
    });
    assert_holds(&json!([problem]), &creature(&run, "It")["problems"], "problems");
}

#[test]
fn two_failures_in_one_formula_are_both_reported() {
    let run = game("input n: number\nstat s = 1 / n + mod(1, n)", &[], "creature \"It\" { n: 0 }");
    run.run(&["check"]).ends_with(2).says("2 errors");
}

#[test]
fn count_takes_one_condition_or_one_value() {
    let rules = "input a: number\ninput b: optional number
stat yes_ = count(a > 1)\nstat no_ = count(a > 2)\nstat given_ = count(a)\nstat blank = count(b)";
    let it = shown(&game(rules, &[], "creature \"It\" { a: 2 }"), "It");
    assert_eq!(it["stats"].as_object().unwrap().values().collect::<Vec<_>>(), [0, 1, 0, 1]);
}

#[test]
fn the_greatest_of_a_blank_says_how_to_skip_it() {
    let sandbox = game("input b: optional number\nstat s = max(5, b)", &[], "creature \"It\" {}");
    sandbox.run(&["check"]).ends_with(2).says("`… otherwise 0`").says("is given`");
}

#[test]
fn only_a_name_that_a_broken_declaration_declares_is_excused() {
    let broken = "stat a = helth + 1\nstat c = lost + 1\nstat lost = 1 + + # helth\n * helth";
    let run = game(broken, &[], "").run(&["check"]).ends_with(2).says("nothing is called `helth`");
    assert!(!run.text().contains("called `lost`"), "{}", run.text());
}

#[test]
fn a_failure_that_only_the_layout_meets_changes_no_verdict() {
    let rules = "input n: number\nlayout { section \"S\" { show 1 / n as \"Share\" } }";
    game(rules, &[], "creature \"It\" { n: 0 }").run(&["show"]).ends_with(0).says("Share ?").says("1 legal");
}

#[test]
fn a_loop_that_is_met_only_for_an_unread_argument_is_none() {
    let rules = "input n: number\nlet pick(value, wanted: flag) = if wanted then value else 1
stat a = pick(b, n > 0)\nstat b = a + 1";
    let it = shown(&game(rules, &[], "creature \"It\" { n: 0 }"), "It");
    assert_eq!(it["stats"], json!({"a": 1, "b": 2}));
}

#[test]
fn a_long_loop_is_explained_with_all_that_it_reads() {
    let rules = "table t { x: number }\ninput n: integer
stat s = sum(t[A].x for each i in 1 to n where i == n)";
    let sandbox = game(rules, &[("t.yaml", "A: { x: 7 }")], "creature \"It\" { n: 300000 }");
    sandbox.run(&["explain", "--creature", "It", "--stat", "s"]).ends_with(0).says("s = 7").says("t.A.x = 7");
}
