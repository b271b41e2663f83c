//! A hyphen between words is a space, and any other is a sign.

use crate::support::assert_holds;
use crate::{game, shown};
use serde_json::json;

#[test]
fn a_sign_is_part_of_a_rows_name() {
    let rules = "table grades { n: integer }\ninput grade: grades\nstat n = grade.n\nstat {g}_worth for each g in grades = g.n";
    let creature = "creature \"It\" { grade: a− }";
    let sandbox = game(rules, &[("grades.yaml", "A: { n: 3 }\nA-: { n: 2 }\nB+: { n: 1 }")], creature);
    assert_holds(&json!({"n": 2, "a_worth": 3, "a_minus_worth": 2}), &shown(&sandbox, "It")["stats"], "");
    sandbox.run(&["explain", "--creature", "It", "--stat", "a_minus_worth"]).ends_with(0).says("= 2");
    sandbox.run(&["list", "--columns", "a_minus_worth", "--format", "csv"]).says("It,2");
    sandbox.edit("rules/g/grades.yaml", "A-: { n: 2 }\n", "");
    sandbox.run(&["check"]).ends_with(2).says("`a−` is not one of the grades");
}

#[test]
fn an_expected_text_must_have_the_same_signs() {
    let holds = |line: &str, expected: &str| {
        let creature = format!("creature \"It\" {{ expect {{ line: \"{expected}\" }} }}");
        game(&format!("stat line = \"{line}\""), &[], &creature).run(&["check"]).status == 0
    };
    let different = [
        ("Bite -2", "Bite 2"),
        ("Bite (-2)", "Bite (2)"),
        ("+1/-2", "+1/2"),
        ("A-, B", "A, B"),
        ("-.5", ".5"),
        ("-4--1", "-4-1"),
        ("-", ""),
    ];
    for (line, expected) in different {
        assert!(holds(line, line) && !holds(line, expected), "{line}");
    }
    let alike = [
        ("Bite -2", "bite  –2"),
        ("Four-Armed", "four_armed"),
        ("Imp - Greater", "Imp Greater"),
        ("Imp-2", "Imp 2"),
        ("St.-Denis", "St. Denis"),
    ];
    for (line, expected) in alike {
        assert!(holds(line, expected), "{line}");
    }
}

#[test]
fn creatures_that_differ_by_a_sign_have_a_snapshot_each() {
    let sandbox = game("", &[], "creature \"Imp 1\" {}\ncreature \"Imp -1\" {}");
    sandbox.run(&["test", "--accept"]).ends_with(0);
    sandbox.run(&["test"]).ends_with(0).says("2 unchanged");
}

#[test]
fn a_snapshot_whose_file_name_left_out_a_sign_is_still_found() {
    let sandbox = game("", &[], "creature \"Imp -1\" {}\ncreature \"Imp (-2)\" {}");
    for (file, name) in [("imp-1", "Imp -1"), ("imp-2--121a5d767f6dfe4e", "Imp (-2)")] {
        let text = format!("---\nsource: test.creature\n---\ncreature: {name}\nverdict: legal\n");
        sandbox.write(&format!("snapshots/g/{file}.snap"), text);
    }
    sandbox.run(&["test"]).ends_with(0).says("2 snapshots: 2 unchanged");
}
