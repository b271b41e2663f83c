//! Input past a limit gets a short message and status 2.

use crate::support::Sandbox;
use crate::{game, monsters, shown};

#[track_caller]
fn refused(sandbox: &Sandbox, words: &str) {
    let text = sandbox.run(&["check"]).ends_with(2).says(words).text();
    assert!(text.len() < 60_000 && text.lines().all(|line| line.chars().count() < 400), "{text}");
}

fn formula(formula: &str) -> [Sandbox; 3] {
    [
        game(&format!("stat s = {formula}"), &[], ""),
        game("input n: number", &[], &format!("creature \"It\" {{ n: = {formula} }}")),
        game("table t { n: number }", &[("t.yaml", &format!("A:\n  n: \"= {formula}\""))], ""),
    ]
}

#[test]
fn formulas_that_are_deep_or_long() {
    let deep = format!("{}1{}", "(".repeat(5_000), ")".repeat(5_000));
    let chains =
        [["1"; 100_000].join("+"), ["1"; 5_000].join("*"), format!("{}1", "if yes then 1 else ".repeat(500))];
    for text in chains.iter().chain([&deep]) {
        formula(text).iter().for_each(|sandbox| refused(sandbox, "too-large"));
    }
}

#[test]
fn what_is_just_inside_the_limits_works() {
    let nested = format!("{}1{}", "max(1, ".repeat(28), ")".repeat(28));
    let chain: String = (1..2_000).map(|n| format!("let s{n} = s{} + 1\n", n - 1)).collect();
    let rules = format!("input s0: number = {nested}\n{chain}stat last = s1999 + {}", ["1"; 5_000].join("+"));
    assert_eq!(shown(&game(&rules, &[], "creature \"It\" { s0: 2 }"), "It")["stats"]["last"], 7_001);
}

#[test]
fn nesting() {
    refused(&monsters(&format!("creature \"It\" {}", "{ a ".repeat(100_000))), "nested more than 64 deep");
    refused(&game(&"part p { ".repeat(20_000), &[], ""), "error[");
    refused(
        &game(&format!("{}{}", "part p { ".repeat(100), "}".repeat(100)), &[], ""),
        "nested more than 64 deep",
    );
    refused(&game("table t {}", &[("t.yaml", &"[".repeat(1_000_000))], ""), "nested more than 64 deep");
    refused(
        &game("table t {}", &[("t.yaml", &format!("{}a", "- ".repeat(1_000)))], ""),
        "nested more than 64 deep",
    );
}

#[test]
fn yaml_aliases() {
    let laughs: String =
        (1..12).map(|n| format!("a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 9].join(","))).collect();
    refused(&game("table t {}", &[("t.yaml", &format!("a0: &a0 [x]\n{laughs}"))], ""), "aliases written out");
    for scalar in ["x".repeat(100_000), format!("0.{}", "1".repeat(100_000))] {
        refused(
            &game(
                "table t {}",
                &[("t.yaml", &format!("a: &a {scalar}\nb: [{}]", ["*a"; 5_000].join(",")))],
                "",
            ),
            "aliases written out",
        );
    }
}

#[test]
fn file_sizes() {
    for (name, mebibytes) in [("test.creature", 256), ("rules/g/main.rules", 1), ("rules/g/game.yaml", 8)] {
        let sandbox = game("", &[], "");
        std::fs::File::create(sandbox.path(name)).unwrap().set_len((mebibytes << 20) + 1).unwrap();
        refused(&sandbox, &format!("larger than {mebibytes} MiB"));
    }
    refused(&monsters(&"x".repeat(5 << 20)), "line is longer than 4 MiB");
}

#[test]
fn inheritance_depth_and_loops() {
    let chain: String =
        (1..2_000).map(|n| format!("archetype \"A{n}\" extends \"A{}\" {{}}\n", n - 1)).collect();
    refused(
        &monsters(&format!("creature \"It\" extends \"A1999\" {{}}\n{chain}archetype \"A0\" {{}}")),
        "more than 256 ancestors",
    );
    refused(
        &monsters(
            "creature \"A\" extends \"B\" {}\narchetype \"B\" extends \"C\" {}\narchetype \"C\" extends \"A\" {}",
        ),
        "B → C → A → B",
    );
}

#[test]
fn the_work_of_one_evaluation() {
    let doubling = |body: &str| {
        (1..60).map(|n| format!("let f{n}{}\n", body.replace('#', &(n - 1).to_string()))).collect::<String>()
    };
    let runaways = [
        "stat s = sum(n for each n in 1 to 1000000000000)".to_owned(),
        format!("let f0(x) = x\n{}stat s = f59(1)", doubling("(x) = f#(x) + f#(x)")),
        format!("let f0 = \"ha\"\n{}stat s = f59", doubling(" = \"{f#}{f#}\"")),
    ];
    for rules in runaways {
        refused(&game(&rules, &[], "creature \"It\" {}"), "more than 5000000 steps");
    }
}

#[test]
fn a_fault_far_along_a_line_or_at_the_very_end() {
    let sandbox = monsters(&format!("creature \"It\" {{ notes: \"{}\", rnak: 1 }}", "é".repeat(200_000)));
    refused(&sandbox, "test.creature:2:200028");
    refused(&game("stat s = 1 +", &[], ""), "main.rules:1:13");
}

#[test]
fn problems_are_bounded_and_the_rest_counted() {
    let creatures: String = (0..400)
        .map(|n| {
            format!(
                "creature \"M{n}\" {{ template: Spirit, rank: 1, spend {{ health: 1, attack: {} }} }}\n",
                u8::from(n < 399)
            )
        })
        .collect();
    for command in ["check", "show"] {
        let text = monsters(&creatures)
            .run(&[command])
            .says("… and 351 more problems")
            .says("1 error, 400 warnings")
            .text();
        assert_eq!(text.matches("help:").count(), 50);
        assert!(
            command == "show" || text.starts_with("error[under-minimum]: M399"),
            "warnings must not crowd out the error"
        );
    }
}

#[test]
fn a_slip_is_still_found_among_many_rows() {
    let rows: String = (0..1_500).map(|row| format!("- Iron Sword {row}\n")).collect();
    let sandbox =
        game("table t {}\ninput pick: t", &[("t.yaml", &rows)], "creature \"It\" { pick: iron_swrod 1234 }");
    sandbox.run(&["check"]).ends_with(2).says("did you mean `Iron Sword 1234`?");
}
