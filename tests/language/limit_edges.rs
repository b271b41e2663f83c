//! Each limit takes just what `docs/limits.md` states, and refuses one more.

use crate::support::{Run, Sandbox};
use crate::{game, monsters};

const IT: &str = "creature \"It\" {}";
const MEBIBYTE: usize = 1 << 20;

#[track_caller]
fn ends_at(limit: usize, run: impl Fn(usize) -> Run) {
    run(limit).ends_with(0);
    run(limit + 1).ends_with(2).says("too-large");
}

fn check(sandbox: Sandbox) -> Run {
    sandbox.run(&["check"])
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

/// A text that a comment brings to this length.
fn padded(text: &str, bytes: usize) -> String {
    format!("{text} #{}", "x".repeat(bytes - text.len() - 2))
}

#[test]
fn nesting_in_a_formula() {
    let forms = [
        ("(", "1", ")"),
        ("abs(", "n", ")"),
        ("max(1, n - 1 * -", "n", ")"),
        ("(n + ", "1", ")"),
        ("if n > 1 then 1 else ", "0", ""),
        ("t[", "n", "].number"),
        ("\"a{", "n", "}\""),
        ("sum(", "n", " for each i in 1 to 1)"),
    ];
    for (open, inside, close) in forms {
        ends_at(64, |depth| {
            let formula = [&open.repeat(depth), inside, &close.repeat(depth)].concat();
            let rules = format!("table t {{}}\ninput n: integer = 1\npart p {{ stat s = {formula} }}");
            let sandbox = game(&rules, &[("t.yaml", "- 1")], "creature \"It\" { p \"P\" }");
            sandbox.run(&["explain", "--creature", "It", "--stat", "P.s"])
        });
    }
}

#[test]
fn the_length_of_a_formula() {
    let stat = |formula: String| check(game(&format!("input n: integer = 1\nstat s = {formula}"), &[], IT));
    ends_at(256, |operations| stat(format!("n{}", " * n".repeat(operations))));
    ends_at(20_000, |bytes| stat(format!("1{}+1", " ".repeat(bytes - 3))));
}

#[test]
fn nesting_of_blocks_and_yaml() {
    ends_at(64, |depth| {
        let rules = lines(depth, |n| format!("part p{n} {{")) + "stat s = 1" + &"}".repeat(depth);
        check(game(&rules, &[], IT))
    });
    ends_at(64, |depth| {
        check(game(
            &format!("table t {{ {}{}", "a: table { ".repeat(depth - 1), "}".repeat(depth)),
            &[("t.yaml", "A:")],
            IT,
        ))
    });
    let parts = lines(64, |n| format!("part p{n} {{")) + &"}".repeat(64);
    ends_at(64, |depth| {
        let inside = lines(depth - 1, |n| format!("p{n} \"P\" {{"));
        check(game(&parts, &[], &format!("creature \"It\" {{ {inside}{}", "}".repeat(depth))))
    });
    // Each table takes two levels: its rows, and their cells.
    let tables = format!("table t {{ {}{}", "a: table { ".repeat(32), "}".repeat(33));
    ends_at(64, |depth| {
        let rows = format!("{}null{}", "{ a: ".repeat(depth), " }".repeat(depth));
        check(game(&tables, &[("t.yaml", &rows)], IT))
    });
}

#[test]
fn a_line_and_a_name() {
    ends_at(4 * MEBIBYTE, |bytes| check(monsters(&padded("archetype \"A\" {}", bytes))));
    ends_at(1_000, |bytes| check(game("", &[], &format!("creature “{}” {{}}", "a".repeat(bytes)))));
    ends_at(1_000, |bytes| {
        check(game("part p {}", &[], &format!("creature \"It\" {{ p \"{}\" }}", "a".repeat(bytes))))
    });
}

#[test]
fn the_entries_of_a_creature() {
    ends_at(500_000, |entries| {
        let script = format!("{IT} archetype \"A\" {{\n{}}}", "expect {}\n".repeat(entries));
        check(game("", &[], &script))
    });
}

#[test]
fn ancestors_and_house_rules() {
    ends_at(256, |count| {
        let chain = lines(count - 1, |n| format!("archetype \"A{n}\" extends \"A{}\" {{}}", n + 1));
        let last = count - 1;
        check(game(
            "",
            &[],
            &format!("creature \"It\" extends \"A0\" {{}}\n{chain}archetype \"A{last}\" {{}}"),
        ))
    });
    ends_at(64, |count| {
        let sandbox = game("", &[("game.yaml", "extends: g1")], IT);
        for n in 1..count {
            sandbox.write(&format!("rules/g{n}/game.yaml"), format!("extends: g{}", n + 1));
        }
        sandbox.write(&format!("rules/g{count}/game.yaml"), "title: Published");
        sandbox.run(&["check", "test.creature"])
    });
}

#[test]
fn a_rules_file_and_a_chain_of_definitions() {
    ends_at(MEBIBYTE, |bytes| check(game(&padded("stat s = 1", bytes), &[], IT)));
    ends_at(5_000, |count| {
        let chain = lines(count - 1, |n| format!("let s{n:04} = s{:04} + 1", n + 1));
        check(game(&format!("{chain}let s{} = 1", count - 1), &[], IT))
    });
}

#[test]
fn a_chain_of_the_longest_formulas_needs_no_more_stack_than_there_is() {
    let chain = lines(40, |n| format!("let s{n} = s{}{}", n + 1, " * n".repeat(256)));
    let rules =
        format!("table t {{ v: integer }}\ninput n: integer = 1\nstat top = s0\n{chain}let s40 = t[A].v");
    let sandbox = game(&rules, &[("t.yaml", "A: { v: 1 }")], IT);
    sandbox.run(&["explain", "--creature", "It", "--stat", "top"]).ends_with(0).says("top = 1");
    sandbox.run(&["diff", "--set", "t.A.v=2"]).says("1 → 2");
}

#[test]
fn a_yaml_file() {
    ends_at(8 * MEBIBYTE, |bytes| check(game("", &[("game.yaml", &padded("title: G", bytes))], IT)));
    ends_at(32 * MEBIBYTE, |bytes| {
        // Each of the 32 rows has four bytes of names.
        let (long, rest) = ("a".repeat(MEBIBYTE), "b".repeat(bytes - 31 * MEBIBYTE - 32 * 4));
        let copies = lines(30, |n| format!("r{n:02}: {{ x: *a }}"));
        let rows = format!("one: {{ x: &a {long} }}\n{copies}end: {{ x: {rest} }}");
        check(game("table t { x: text }", &[("t.yaml", &rows)], IT))
    });
}

#[test]
fn the_cells_and_values_of_a_game() {
    let rows = lines(1_000, |n| format!("- r{n}"));
    let with_rows = |rules: String, more: &str| {
        check(game(&format!("table t {{}}\n{rules}"), &[("t.yaml", &rows), ("u.yaml", more)], IT))
    };
    ends_at(5_000_000, |cells| {
        let rules = "table u { a: integer for each r in t = 0 }".to_owned();
        with_rows(rules, &lines(cells.div_ceil(1_000), |n| format!("- u{n}")))
    });
    ends_at(1_000_000, |values| {
        let groups = lines(1_000, |n| format!("input i{n}: integer for each r in t = 0"));
        with_rows(format!("table u {{}}\n{groups}{}", "let one = 1".repeat(values - 1_000_000)), "")
    });
}

#[test]
fn the_forms_of_a_price_list() {
    ends_at(100_000, |forms| {
        let first = if forms % 100 == 0 { 100 } else { 11 };
        let [a, b] = [first, forms / first].map(|count| lines(count, |n| format!("- r{n}")));
        let rules = "table a {}\ntable b {}\npart p(x: a, y: b) { stat cost = 1 }\nprice list \"P\" of p showing cost";
        game(rules, &[("a.yaml", &a), ("b.yaml", &b)], "").run(&["book", "g"])
    });
}

fn import(sheet: String) -> Run {
    let sandbox = game("input n: integer = 0", &[("../../sheet.csv", &sheet)], "");
    sandbox.run(&["import", "sheet.csv", "--game", "g"])
}

#[test]
fn a_spreadsheet() {
    let sheet = "name,n\nIt,1\n";
    ends_at(64 * MEBIBYTE, |bytes| import(sheet.to_owned() + &" ".repeat(bytes - sheet.len())));
    ends_at(16_384, |columns| import(format!("name{0}n\nIt{0}1", ",".repeat(columns - 1))));
    let headings_in_row = |row: usize| import("Title\n".repeat(row - 1) + "name,n\nIt,1");
    headings_in_row(50).ends_with(0);
    headings_in_row(51).ends_with(2);
}

#[test]
fn the_problems_that_are_printed() {
    let with_warnings = |count: usize| {
        let rules = "table t {}\nwarning odd for each r in t when yes \"odd\" help \"mend it\"";
        game(rules, &[("t.yaml", &lines(count, |n| format!("- r{n}")))], IT)
    };
    for more in [0, 1] {
        let text = check(with_warnings(50 + more)).text();
        assert_eq!((text.matches("mend it").count(), text.matches("1 more problem").count()), (50, more));
        let json = with_warnings(1_000 + more).run(&["check", "--format", "json"]).json();
        assert_eq!(json["creatures"][0]["problems"].as_array().unwrap().len(), 1_000);
        assert_eq!(json["creatures"][0]["problems_omitted"].as_u64().unwrap_or(0), more as u64);
    }
}

#[test]
fn the_levels_and_lists_of_an_explanation() {
    let explain = |rules: String, rows: &str, flags: &[&str]| {
        let sandbox = game(&format!("table t {{ v: integer }}\n{rules}"), &[("t.yaml", rows)], IT);
        sandbox.run(&[&["explain", "--creature", "It", "--stat", "s0"], flags].concat()).ends_with(0).stdout
    };
    for more in [0, 1] {
        let chain =
            lines(60 + more, |n| format!("let s{n} = s{} + 1", n + 1)) + &format!("let s{} = 1", 60 + more);
        let tree = explain(chain, "", &["--all"]);
        assert!(tree.contains("─ s60 = ") && !tree.contains("─ s61 = "), "{tree}");
        let rows = lines(50 + more, |n| format!("r{n}: {{ v: 1 }}"));
        let list = explain("stat s0 = sum(r.v for each r in t)".to_owned(), &rows, &[]);
        assert_eq!((list.matches(".v = 1").count(), list.matches("1 more").count()), (50, more), "{list}");
    }
}

#[test]
fn the_size_of_a_number() {
    let stat = |formula: &str| check(game(&format!("input n: integer = 1\nstat s = {formula}"), &[], IT));
    stat("9223372036854775806 + n").ends_with(0);
    stat("9223372036854775807 + n").ends_with(2).says("cannot-evaluate");
    stat("n / 9223372036854775807").ends_with(0);
    stat("n / 9223372036854775807 / 2").ends_with(2).says("cannot-evaluate");
}

#[test]
fn the_size_of_a_roll() {
    let stat = |formula: String| check(game(&format!("input n: integer = 0\nstat s = {formula}"), &[], IT));
    let unsigned = u64::from(u32::MAX);
    for (shape, most) in
        [("dice(N + n, 6)", unsigned), ("dice(1, N + n)", unsigned), ("d6 - (N + n)", 1 << 31)]
    {
        stat(shape.replace('N', &most.to_string())).ends_with(0);
        stat(shape.replace('N', &(most + 1).to_string())).ends_with(2).says("cannot-evaluate");
    }
}

/// The stat and its input take a few steps of their own.
#[test]
fn the_steps_of_one_creature() {
    let turns = |count: usize| {
        check(game(&format!("input n: integer = {count}\nstat s = count(i for each i in 1 to n)"), &[], IT))
    };
    turns(4_999_990).ends_with(0);
    turns(5_000_001).ends_with(2).says("too-large");
}

#[test]
fn the_lines_of_a_diff() {
    for more in [0, 1] {
        let script = lines(50 + more, |n| format!("creature \"C{n}\" {{}}"));
        let rules = "table t { v: integer }\nerror high when t[A].v > 1 \"too high\"";
        let text =
            game(rules, &[("t.yaml", "A: { v: 1 }")], &script).run(&["diff", "--set", "t.A.v=2"]).text();
        assert_eq!(
            (text.matches("too high").count(), text.matches("and 1 more").count()),
            (50, more),
            "{text}"
        );
    }
}

#[test]
fn the_steps_of_an_explanation_as_json() {
    // Each level reads the next twice, so with no limit the steps would double at each.
    let steps = |levels: usize| {
        let level = |n| format!("let s{n} = a{n} + b{n}\nlet a{n} = s{} + 1\nlet b{n} = s{0} + 2", n + 1);
        let rules = lines(levels, level) + &format!("input s{levels}: integer = 1");
        let arguments = ["explain", "--creature", "It", "--stat", "s0", "--format", "json"];
        game(&rules, &[], IT).run(&arguments).ends_with(0).stdout.matches("\"value\"").count()
    };
    assert_eq!(steps(10), 4 * (1 << 10) - 3);
    assert!((5_000..5_100).contains(&steps(11)), "{}", steps(11));
}
