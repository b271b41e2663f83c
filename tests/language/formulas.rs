//! What each operator and function gives.

use crate::support::{assert_holds, checkout, codes, show};
use crate::{game, shown};
use serde_json::{Value, json};

const RULES: &str = "
table sizes { cost: number, note: optional text, likes: list of sizes }
table levels { xp: integer }
input size: sizes = Small
input three: integer = 3
input absent: optional number
input word: text = \"Ash Wolf\"
part item(kind: sizes) { input weight: number = 1 }
part tag {}
let double(x) = 2 * x
";
const TABLES: [(&str, &str); 2] = [
    ("sizes.yaml", "Small: { cost: 1/2, likes: [Very Large] }\nVery Large: { cost: = three + 1, note: big }"),
    ("levels.yaml", "-1: { xp: 1 }\n1/2: { xp: 5 }\n1: { xp: 10 }"),
];
const CREATURE: &str =
    "creature \"It\" { item: Small, item: Very Large { weight: 5 }, item \"Spare\": Small, tag \"Old One\" }";

#[test]
fn each_formula_gives_its_value() {
    let cases = [
        ("1 + 2 * 3 - 4 / 8", json!("13/2")),
        ("10 - 2 - three", json!(5)),
        ("10 - (2 - three)", json!(11)),
        ("- -three + -2 * 2", json!(-1)),
        ("1 1/4 + ½ + 1⅜ + .5 + 25%", json!("31/8")),
        ("6 × 2 ÷ 4 − 1", json!(2)),
        ("2 ^ three + (1/2) ^ (-2)", json!(12)),
        ("round_down(-1/2)", json!(-1)),
        ("round_up(-1/2)", json!(0)),
        ("round(5/2) - round(-5/2) + round(2.49)", json!(8)),
        ("abs(-7/2)", json!("7/2")),
        ("min(three, 5/2, 4) + max(1, three)", json!("11/2")),
        ("three * (d8 + 1) - 4", json!("3d8-1")),
        ("dice(three, 6) + 2d6", json!("5d6")),
        ("average(3d6 + 1)", json!("23/2")),
        ("three = 3 and three <> 4 and three ≤ 3 and not three > 3", json!(true)),
        ("not not (three < 1 or three >= 3)", json!(true)),
        ("if three > 5 then 1 else if three > 2 then 2 else 3", json!(2)),
        ("IF THREE == 3 THEN yes ELSE no", json!(true)),
        ("three when three > 5", Value::Null),
        ("absent", Value::Null),
        ("absent otherwise 7", json!(7)),
        ("(absent + 1) otherwise 7", json!(7)),
        ("absent is not given and absent != 0", json!(true)),
        ("word == \"ash-wolf\"", json!(true)),
        (
            "\"{word} has {plural(three, \"leaf\", \"leaves\")}, \\{{signed(1 3/8)}\\}\"",
            json!("Ash Wolf has 3 leaves, {+1-3/8}"),
        ),
        ("\"a {absent}\"", Value::Null),
        ("join(three, absent, size with \" & \")", json!("3 & Small")),
        ("first(absent, three, 9)", json!(3)),
        ("size", json!("Small")),
        ("size < Very_Large and Small == size and size != \"very large\"", json!(true)),
        ("sizes[Very_Large].cost + size.cost", json!("9/2")),
        ("size.note", Value::Null),
        ("Very_Large in size.likes and size not in size.likes", json!(true)),
        ("levels[three / 6].xp + levels[2 - three].xp + levels[1].xp", json!(16)),
        ("levels[three].xp otherwise 0", json!(0)),
        ("sum(l.number * l.xp for each l in levels)", json!("23/2")),
        ("sum(n * n for each n in 1 to three)", json!(14)),
        ("sum(sum(a * b for each b in a to three) for each a in 1 to 2)", json!(16)),
        ("sum(sum(i.weight for each i in item where i.kind == s) * s.cost for each s in sizes)", json!(21)),
        (
            "count(item) + count(i.weight > 1 for each i in item) + count(s.note for each s in sizes)",
            json!(5),
        ),
        ("any(i.weight > 5 for each i in item) or not all(i.weight > 0 for each i in item)", json!(false)),
        ("max(i.weight for each i in item where i.weight > 9)", Value::Null),
        ("join(i for each i in item)", json!("Small, Very Large, Spare")),
        ("item[Very_Large].weight + double(double(three))", json!(17)),
        ("\"old one\" in tag and \"Other\" not in tag", json!(true)),
        ("name", json!("It")),
    ];
    let stats: String = cases
        .iter()
        .enumerate()
        .map(|(index, (formula, _))| format!("stat s{index} = {formula}\n"))
        .collect();
    let it = shown(&game(&format!("{RULES}{stats}"), &TABLES, CREATURE), "It");
    for (index, (formula, value)) in cases.iter().enumerate() {
        assert_eq!(&it["stats"][format!("s{index}")], value, "{formula}");
    }
}

#[test]
fn a_mistake_in_a_formula_is_found_with_no_creature() {
    let cases = [
        ("1-1/4", "write `1 1/4` for the mixed number, or `1 - 1/4` to subtract"),
        ("three + absent otherwise 0", "add brackets"),
        ("absent otherwise 1 + 2", "add brackets"),
        ("-2^2", "add brackets"),
        ("three + (three > 1)", "expected a number, and this is yes or no"),
        ("if three then 1 else 2", "expected yes or no"),
        ("if yes then 1 else \"a\"", "expected a number, and this is text"),
        ("d6 / 2", "expected a number, and this is dice"),
        ("size == Smal", "did you mean `Small`?"),
        ("size == \"Smal\"", "did you mean `Small`?"),
        ("\"Smal\" in item", "did you mean `Small`?"),
        ("size.cots", "did you mean `cost`?"),
        ("item.weight", "may be several parts"),
        ("double(1, 2)", "takes 1 value, and is given 2"),
        ("floor(1/2)", "write `round_down`"),
        ("sum(x for each x in three)", "no items to go through"),
        ("earlier_with_same(three)", "inside a `part`"),
        ("double", "is a function"),
    ];
    for (formula, said) in cases {
        game(&format!("{RULES}stat it = {formula}"), &TABLES, "").run(&["check"]).ends_with(2).says(said);
    }
}

#[test]
fn what_cannot_be_worked_out_is_a_located_problem_and_spoils_no_other_stat() {
    let cases = [
        ("1 / (three - 3)", "divides by zero"),
        ("9223372036854775807 + three", "too large"),
        ("(1 / 4000000000) * (1 / 4000000000) * three / 7", "too large"),
        ("three ^ 1000", "too large"),
        ("absent + 1", "`absent` is not given, and is not taken as 0"),
        ("levels[three].xp", "finds no row called 3"),
        ("sum(i.weight when i.weight > 1 for each i in item)", "is not given"),
        ("(0 - three) * d6", "cannot be below 0"),
    ];
    for (formula, said) in cases {
        let run = game(&format!("stat it = {formula}\nstat other = three{RULES}"), &TABLES, CREATURE)
            .run(&["show", "--format", "json"])
            .ends_with(2)
            .says(said);
        let wanted = json!({"stats": {"it": null, "other": 3}, "problems": [{"code": "cannot-evaluate", "file": "rules/g/main.rules", "line": 1}]});
        assert_holds(&wanted, &run.json()["creatures"][0], formula);
    }
}

#[test]
fn every_independent_mistake_is_reported_once() {
    let rules = "stat a = 1 +\nstat b = a + 1\nstat c = (2\ninput d: nubmer\nstat e = d + nothing\ntable t { x: integer }\nstat f = t[One].x";
    let run = game(rules, &[("t.yaml", "One: { x: one }\nTwo: { y: 2, x: 1 }")], "")
        .run(&["check", "--format", "json"])
        .ends_with(2);
    let lines: Vec<String> = run.json()["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{}:{}", it["file"].as_str().unwrap(), it["line"]))
        .collect();
    assert_eq!(
        lines,
        ["main.rules:1", "main.rules:3", "main.rules:4", "main.rules:5", "t.yaml:1", "t.yaml:2"]
            .map(|place| format!("rules/g/{place}"))
    );
}

#[test]
fn inputs_stats_tables_and_rows_have_separate_names() {
    let rules = "
        table sizes { speed: integer }
        input sizes: integer for each s in sizes = 1
        input speed: integer = 2
        stat speed = speed + table.sizes[Speed].speed + sizes[Speed]
        stat twice = 2 * speed
        stat bought = input.speed";
    let it = shown(
        &game(
            rules,
            &[("sizes.yaml", "Speed: { speed: 10 }")],
            "creature \"It\" { speed: 5, sizes { speed: 100 } }",
        ),
        "It",
    );
    assert_eq!(it["stats"], json!({"speed": 115, "twice": 230, "bought": 5}));
}

#[test]
fn parts_nest_and_read_their_owners() {
    let rules = "
        input level: integer = 1
        part spell {
          input level: integer = 10
          stat total = sum(r.power for each r in rune) + (focus.bonus otherwise 0)
          part rune(level: integer) { stat power = level + spell.level + creature.level }
          part focus at most once { shown input bonus: integer = 1000 }
        }";
    let sandbox =
        game(rules, &[], "creature \"It\" { spell \"A\" { rune: 100, rune: 200, focus }, spell: B }");
    let wanted = json!([{"name": "A", "total": 1322, "parts": {"rune": [{"power": 111}, {"power": 211}]}}, {"name": "B", "total": 0}]);
    assert_holds(&wanted, &shown(&sandbox, "It")["parts"]["spell"], "");
    sandbox.edit("test.creature", "focus", "focus, focus");
    sandbox.run(&["check"]).ends_with(2).says("`focus` is written twice");
}

#[test]
fn a_phrase_takes_the_longest_row_first() {
    let rules = "table kinds {}\npart blow(first: kinds, second: kinds, weight: number = 9) { stat said = \"{first}/{second}/{weight}\" }";
    let sandbox = game(
        rules,
        &[("kinds.yaml", "[Fire, Fire Storm, Storm]")],
        "creature \"It\" { blow: fire storm (Fire) 1 1/2, blow: Storm [fire-storm] }",
    );
    assert_holds(
        &json!([{"said": "Fire Storm/Fire/1-1/2"}, {"said": "Storm/Fire Storm/9"}]),
        &shown(&sandbox, "It")["parts"]["blow"],
        "",
    );
}

#[test]
fn a_cell_may_read_another_cell_of_its_column() {
    let sandbox = game(
        "table t { x: integer }\nstat b = t[B].x",
        &[("t.yaml", "A: { x: = 1 + 1 }\nB:\n  x: = t[A].x * 3")],
        "creature \"It\" {}",
    );
    assert_eq!(shown(&sandbox, "It")["stats"]["b"], 6);
}

#[test]
fn a_table_too_large_to_write_out_gives_the_same_results() {
    let rules = "table t { x: integer }\ninput pick: integer for each r in t = r.x\nstat total = sum(pick[r] for each r in t)\nerror big for each r in t when pick[r] > 99 at pick[r] \"{r}\"";
    let rows: String = (1..=50).map(|row| format!("R{row}: {{ x: {row} }}\n")).collect();
    let it = shown(&game(rules, &[("t.yaml", &rows)], "creature \"It\" { pick { r50: 150 } }"), "It");
    assert_eq!(
        (&it["stats"]["total"], &it["problems"][0]["message"], codes(&it, "error").len()),
        (&json!(1375), &json!("R50"), 1)
    );
}

#[test]
fn a_creature_has_the_same_sheet_however_many_like_it_came_before() {
    for name in ["monster-guide", "building-creatures"] {
        let cases =
            std::fs::read_to_string(checkout().join(format!("tests/games/cases/{name}.creature"))).unwrap();
        let (heading, creatures) = cases.split_once("creature \"").unwrap();
        let copies: String = (0..140)
            .map(|copy| {
                format!("creature \"{creatures}").replace("creature \"", &format!("creature \"{copy} "))
            })
            .collect();
        let shown = show(&format!("{heading}{copies}"), &[]).ends_with(0).json();
        let results =
            |it: &Value| (it["stats"].clone(), it["parts"].clone(), codes(it, "error"), codes(it, "warning"));
        let all = shown["creatures"].as_array().unwrap();
        let (first, last) = (&all[..all.len() / 140], &all[all.len() - all.len() / 140..]);
        assert!(first.iter().map(results).eq(last.iter().map(results)));
    }
}

#[test]
fn an_item_that_cannot_be_checked_spoils_no_other() {
    let rules = "table t { most: optional integer }\ninput absent: optional integer\nlet lost = absent otherwise error lost \"lost\"\n\
        error over for each r in t where r.most is given when r.most < 0 \"{r}\"";
    // With few rows the loop is written out, and with many it runs as a loop.
    for rows in [2, 50] {
        let others: String = (0..rows).map(|row| format!("R{row}: {{ most: -1 }}\n")).collect();
        let sandbox =
            game(rules, &[("t.yaml", &format!("First: {{ most: = lost }}\n{others}"))], "creature \"It\" {}");
        assert_eq!(shown(&sandbox, "It")["problems"].as_array().unwrap().len(), 1 + rows);
    }
}

#[test]
fn a_short_phrase_is_one_mistake_and_each_other_missing_input_is_its_own() {
    let rules = "part blow(first: number, second: number) { input reach: number input weight: number }";
    let run =
        game(rules, &[], "creature \"It\" { blow \"Jab\" }").run(&["check", "--format", "json"]).ends_with(2);
    let missing = ["first", "reach", "weight"]
        .map(|name| json!({"message": format!("`{name}` is not given, and has no default")}));
    assert_holds(&json!(missing), &run.json()["creatures"][0]["problems"], "");
}

#[test]
fn roots_and_fractional_powers_are_rounded_exactly() {
    let rules = "input n: integer = 999999999999999999
stat down = round_down(sqrt(n))\nstat up = round_up(sqrt(n))\nstat near = round(sqrt(6.25))\nstat cube = round_down(1000 ^ (1/3))";
    let it = shown(&game(rules, &[], "creature \"It\" {}"), "It");
    assert_eq!(it["stats"], json!({"down": 999_999_999, "up": 1_000_000_000, "near": 3, "cube": 10}));
    game("stat s = 2 * sqrt(4)", &[], "").run(&["check"]).ends_with(2).says("directly inside `round`");
}

#[test]
fn texts_are_searched_and_told_apart_as_names_are() {
    let rules = r#"input none: optional text
stat has = contains("Great Sword", "sword")
stat lacks = contains("Axe", "sword")
stat kinds = count_distinct("Fire", "fire", "Ice", none)
stat numbers = count_distinct(mod(n, 3) for each n in 1 to 10)"#;
    let it = shown(&game(rules, &[], "creature \"It\" {}"), "It");
    assert_eq!(it["stats"], json!({"has": true, "lacks": false, "kinds": 2, "numbers": 3}));
}

#[test]
fn a_game_can_write_its_numbers_in_decimals() {
    let rules = "table t { price: number }\nstat price = t[A].price\nstat third = 1 / 3
stat fixed = decimal(price, 1)\nstat share = percent(0.049617, 1)\nstat whole_share = percent(0.049617)";
    let files = [("t.yaml", "A: { price: 19.99 }"), ("game.yaml", "numbers: decimals")];
    let sandbox = game(rules, &files, "creature \"It\" { expect { price: 19.99 } }");
    let run = sandbox.run(&["show"]).ends_with(0).says("1 legal").says("Price 19.99").says("Third 0.3333…");
    run.says("Fixed 20.0").says("Share 5.0%").says("Whole Share 4.9617%");
    sandbox.run(&["diff", "--set", "t.A.price=20.5"]).says("19.99 → 20.5");
    assert_eq!(shown(&sandbox, "It")["stats"]["price"], "1999/100");
}
