//! A game with rising costs and percentages, and what someone who knows spreadsheets types in it.

use crate::support::Sandbox;
use crate::{game, shown};
use serde_json::{Value, json};

const RULES: &str = "
table levels { cost: integer }
table runes { cost: integer }
table modifiers { change: number }
input might: integer = 7
input favourite: runes = Spark
part rune(kind: runes) {
  part modifier(kind: modifiers) {}
  stat cost = round_up(kind.cost * product(1 + m.kind.change for each m in modifier))
}
";

fn golems(rule: &str, entries: &str) -> Sandbox {
    let tables = [
        (
            "levels.yaml",
            "-3 to 0: { cost: 0 }\n1-5: { cost: 1 }\n3: { cost: 2 }\n20+: { cost: 9 }\n10+: { cost: 5 }\n6–8: { cost: 3 }",
        ),
        ("runes.yaml", "Spark: { cost: 10 }\nWard: { cost: 3 }"),
        ("modifiers.yaml", "Ranged: { change: +50% }\nSlow: { change: -15% }"),
    ];
    game(&format!("{RULES}{rule}"), &tables, &format!("creature \"It\" {{ {entries} }}"))
}

fn value_of(formula: &str) -> Value {
    shown(&golems(&format!("stat it = {formula}"), ""), "It")["stats"]["it"].take()
}

#[test]
fn percentages_compound_and_the_stat_block_names_them() {
    // 10 × 1.5 × 0.85 is 12.75.
    let sandbox = golems("", "rune: Spark { modifier: Ranged, modifier: Slow }, rune: Ward");
    sandbox.run(&["show"]).says("Spark  cost 13, Ranged, Slow\n").says("Ward   cost 3\n");
    sandbox.run(&["explain", "--creature", "It", "--stat", "Spark.cost"]).says("product(1-1/2, 17/20)");
    sandbox.run(&["diff", "--set", "modifiers.Slow.change=-0.4"]).says("-15% → -0.4").says("13 → 9");
}

#[test]
fn mod_product_and_percent_give_what_a_spreadsheet_does() {
    for (formula, value) in [
        ("MOD(might, 3)", json!(1)),
        ("mod(-1, 3)", json!(2)),
        ("mod(might, -3)", json!(-2)),
        ("mod(7/2, 1)", json!("1/2")),
        ("PRODUCT(2, might, 1/4)", json!("7/2")),
        ("product(n for each n in 1 to might)", json!(5040)),
        ("join(percent(0.85), percent(-1/8))", json!("85%, -12-1/2%")),
        ("min(might,100) + max(0,100,2)", json!(107)),
    ] {
        assert_eq!(value_of(formula), value, "{formula}");
    }
    golems("stat it = mod(1, might - 7)", "").run(&["check"]).ends_with(2).says("divides by zero");
    golems("stat it = product(n for each n in 1 to 30)", "").run(&["check"]).ends_with(2).says("too large");
}

#[test]
fn a_product_of_nothing_is_one_for_any_number_of_creatures() {
    let sandbox = golems("stat it = product(r.cost for each r in rune)", "");
    let creatures: String =
        (0..2000).map(|number| format!("creature \"{number}\" {{ expect {{ it: 1 }} }}\n")).collect();
    sandbox.write("test.creature", format!("use g\n{creatures}"));
    sandbox.run(&["check"]).ends_with(0);
}

#[test]
fn a_number_finds_the_row_whose_range_holds_it() {
    let costs = value_of("join(levels[n].cost otherwise -1 for each n in -4 to 10 with \" \")");
    assert_eq!(costs, "-1 0 0 0 0 1 1 2 1 1 3 3 3 -1 5");
    assert_eq!(value_of("join(levels[19], levels[20], levels[1000], levels[9/2])"), "10+, 20+, 20+, 1-5");
}

#[test]
fn a_habit_is_answered_with_what_to_write() {
    for (formula, advice) in [
        ("IF(max(1, might) > 1, 2, 3)", "write `if condition then a else b`"),
        ("AND(might > 1, might < 9)", "stand between conditions"),
        ("MAX(might; 1)", "put commas between values"),
        ("round_up(might * 1.15, 0)", "it rounds to a whole number"),
        ("POWER(might, 2)", "`x ^ 2`"),
        ("might ** 2", "`x ^ 2`"),
        ("IFERROR(1, 0)", "`value otherwise fallback`"),
        ("LOG(might)", "the functions are sum, product"),
        ("might % 2", "`mod(x, 2)`"),
        ("10% of might", "write `*` for `of`"),
        ("2 x might", "to multiply, write `*`"),
        ("\"a\" & \"b\"", "join texts"),
        ("'a'", "double quotes"),
        ("1,000", "never holds a comma"),
        ("min(might, 1,500)", "could stand between thousands"),
        ("max(1,000)", "could stand between thousands"),
        ("1 < might < 3", "two things at a time"),
        ("might => 1", "write `>=` or `<=`"),
        ("1 // one", "a comment starts with `#`"),
        ("favourite is Ward", "compare with `==`"),
        ("favourite in (Spark, Ward)", "write `x == A or x == B`"),
        ("favourite = Spark or Ward", "that is a row"),
    ] {
        golems(&format!("stat it = {formula}"), "").run(&["check"]).ends_with(2).says(advice);
    }
    golems("", "rune: Spark, Ward").run(&["check"]).ends_with(2).says("as in `rune: Ward`");
}
