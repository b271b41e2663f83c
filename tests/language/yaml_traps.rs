//! What serde_yaml would misread in silence is read rightly, or refused with advice.

use crate::support::{Sandbox, assert_holds};
use crate::{game, shown};
use serde_json::json;

fn table(rows: &str) -> Sandbox {
    let rules = "table t { cost: number = 0, said: text = \"\", also: list of t }\ninput pick: t = A\nstat cost = pick.cost\nstat said = pick.said\nstat also = pick.also";
    game(rules, &[("t.yaml", rows)], "creature \"It\" {}")
}

#[test]
fn a_scalar_is_its_own_text() {
    for text in ["no", "0.10", "1e3", "0x10", "010", "2001-01-01", ".inf"] {
        assert_eq!(shown(&table(&format!("A: {{ said: {text} }}")), "It")["stats"]["said"], text);
    }
    assert_eq!(
        shown(&table("A: { said: \"=1+1\", cost: \"= max(1, 2)\" }"), "It")["stats"],
        json!({"said": "=1+1", "cost": 2, "also": ""})
    );
}

#[test]
fn merge_keys_merge_and_written_cells_win() {
    let sandbox = table("B: &base { cost: 1, said: plain }\nA: { COST: 2, <<: *base }");
    assert_holds(&json!({"cost": 2, "said": "plain"}), &shown(&sandbox, "It")["stats"], "");
}

#[test]
fn a_formula_may_run_over_several_lines() {
    assert_eq!(shown(&table("A:\n  cost: >-\n    = 1 +\n    2"), "It")["stats"]["cost"], 3);
}

#[test]
fn each_trap_is_refused_with_advice() {
    let traps = [
        ("A: { cost: 1 }\nA: { cost: 2 }", "`A` is written twice"),
        ("A: { cost: 1, Cost: 2 }", "`Cost` is written twice"),
        ("A:\n1: {}\n1.0: {}", "written twice"),
        ("A: { cost: = max(1, 2) }", "quote this"),
        ("A: { cost: 1,000 }", "quote this"),
        ("A: { said: old, rusty }", "quote this"),
        ("A: { said: old, cost }", "quote the value"),
        ("A: { cost:1 }", "put a space after the colon"),
        ("A:\n  cost:1", "a space after each colon"),
        ("A:\n  also:\n    - Word of Command: Stun", "quote this"),
        ("- A\n- Word of Command: Stun", "quote this"),
        ("A:\n  said: Word of Command: Stun", "quote this"),
        ("A: { cost: = t[A].cost }", "quote this"),
        ("A: { said: !loud x }", "quote this"),
        ("A: { said: *star }", "quote text"),
        ("A:\n\tcost: 1\n  said: x", "tabs"),
        ("A: {}\n---\nB: {}", "several documents"),
        ("A: { aliases: [B] }\nB: {}", "names two rows"),
    ];
    for (rows, advice) in traps {
        let said = table(rows).run(&["check", "--format", "json"]).ends_with(2).stdout;
        assert!(said.contains(advice), "{rows}\n{said}");
    }
}

#[test]
fn a_problem_points_at_its_cell_after_pasted_text() {
    let run =
        table("B: { said: “é, ü” }\nA:\u{A0}{ said: “x”, cost: lots }").run(&["check", "--format", "json"]);
    assert_holds(&json!([{"file": "rules/g/t.yaml", "line": 2, "column": 23}]), &run.json()["problems"], "");
}

#[test]
fn null_is_an_empty_row_or_cell_unless_it_is_quoted() {
    assert_eq!(
        shown(&table("A: { cost: ~, said: \"null\", also: null }\nNull: null"), "It")["stats"],
        json!({"cost": 0, "said": "null", "also": ""})
    );
}

#[test]
fn quotes_and_brackets_inside_a_text_are_read_as_written() {
    let open = format!("a{}", " [".repeat(70));
    let texts =
        ["He cries, “Run!”", "“Run” is its cry", "“Run”, or “hide”", "A cry - ‘Run’", "‘Tis 6' tall", &open];
    for text in texts {
        let forms = [
            format!("A:\n  said: {text}\n  cost: “1”"),
            format!("---\nA: &a\n  said:\n    {text} # “so”\n  cost: “1”"),
            format!("A:\n  said: >-\n    {text}\n\n  cost: “1”"),
            format!("A: {{ said: \"{text}\", cost: “1” }}"),
            format!("A: {{ said: '{}', cost: ‘1’ }}", text.replace('\'', "''")),
        ];
        for rows in forms {
            assert_holds(&json!({"said": text, "cost": 1}), &shown(&table(&rows), "It")["stats"], &rows);
        }
    }
    for rows in [
        "A:\n  said: It cries\n    “Run!”",
        "A:\n  said: >-\n    It cries\n    “Run!”",
        "A:\n  said: \"It cries\n    “Run!”\"",
        "A: { said: It cries\n    “Run!” }",
    ] {
        assert_eq!(shown(&table(rows), "It")["stats"]["said"], "It cries “Run!”", "{rows}");
    }
}

#[test]
fn curly_quotes_around_a_whole_value_are_quotes() {
    for rows in ["“A”: { said: “it’s: 1, 2” }", "A:\n  said: „it’s: 1, 2“ # so", "A: { said: ‘it’s: 1, 2’}"]
    {
        assert_eq!(shown(&table(rows), "It")["stats"]["said"], "it’s: 1, 2", "{rows}");
    }
}
