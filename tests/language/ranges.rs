//! Rows that are named by ranges of numbers.

use crate::support::Sandbox;
use crate::{game, shown};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

fn table(rows: &[impl AsRef<str>], rules: &str) -> Sandbox {
    let rows: String = rows.iter().map(|row| format!("\"{}\":\n", row.as_ref())).collect();
    game(&format!("table t {{}}\n{rules}"), &[("t.yaml", &rows)], "creature \"It\" {}")
}

/// The row that each number finds, with `|` between.
fn found(rows: &[impl AsRef<str>], numbers: &str) -> String {
    let look_ups: Vec<String> =
        numbers.split(' ').map(|n| format!("\"{{t[{n}]}}\" otherwise \"none\"")).collect();
    let rules = format!("stat s = join({} with \"|\")", look_ups.join(", "));
    shown(&table(rows, &rules), "It")["stats"]["s"].as_str().unwrap().to_owned()
}

#[test]
fn a_range_may_be_written_as_books_print_it() {
    // Each with a number just before it, its least, its greatest, and one just after; `x` where it is open.
    let ranges = [
        ("6-10|6–10|6 - 10|6 to 10|06-10|+6 to +10|6..10|6 through 10", "5.9 6 10 10.1"),
        ("96-00|96–100", "95 96 100 101"),
        ("991-000", "990 991 1000 1001"),
        ("00-09", "-1 0 9 10"),
        ("1,000-1,999|1 000–1 999", "999 1000 1999 2000"),
        ("1,000", "999 1000 1000 1001"),
        ("-4--1|−4 to −1|-4 – -1", "-5 -4 -1 0"),
        ("1/8-1/2", "0 1/8 1/2 1"),
        ("1-50%|1%-50%", "0 1% 50% 51%"),
        ("1,000+", "999 1000 9999 x"),
        ("4 or more|4+|4 and up|4 Or Higher|at least 4|>=4|≥ 4", "3.9 4 9999 x"),
        (">4|over 4|more than 4", "4 4.1 9999 x"),
        ("-4 or less|up to -4|≤-4|<= -4|-4 or lower", "x -9999 -4 -3.9"),
        ("6-|6 or fewer|Up to 6", "x -9999 6 7"),
        ("<5|under 5|less than 5", "x -9999 4.9 5"),
    ];
    for (spellings, numbers) in ranges {
        let asked = numbers.split(' ').enumerate().filter(|(_, number)| *number != "x");
        for row in spellings.split('|') {
            let (numbers, rows): (Vec<&str>, Vec<&str>) =
                asked.clone().map(|(at, number)| (number, if at % 3 == 0 { "none" } else { row })).unzip();
            assert_eq!(found(&[row], &numbers.join(" ")), rows.join("|"));
        }
    }
    assert_eq!(found(&["01-99", "00"], "99 100"), "01-99|00");
    assert_eq!(found(&["00", "01-99"], "0 100"), "00|none");
    assert_eq!(found(&["up to 6", "up to 3", "<3", "5", ">6"], "2 3 4 5 7"), "<3|up to 3|up to 6|5|>6");
}

#[test]
fn a_tie_or_an_unreadable_range_is_refused_where_a_number_is_looked_up() {
    let cases = [
        (["1-5", "1-10"], "`1-10` and `1-5` start at the same number"),
        (["4+", "4 or more"], "start at the same number"),
        (["up to 3", "3 or less"], "end at the same number"),
        (["1-5", "10-6"], "`10-6` is neither a number nor a range"),
        (["1-5", "6, 7"], "neither a number nor a range"),
        (["1-5", "6 or so"], "neither a number nor a range"),
        (["1", "1,5-2,5"], "neither a number nor a range"),
    ];
    for (rows, message) in cases {
        table(&rows, "stat s = t[1] otherwise t[2]").run(&["check"]).ends_with(2).says(message);
        table(&rows, "stat s = count(t)").run(&["check"]).ends_with(0);
    }
    assert_eq!(found(&["1-5", "2d6", "Level 3"], "2"), "1-5");
}

#[test]
fn of_the_ranges_that_hold_a_number_the_one_that_starts_highest_is_found() {
    let config = Config { cases: 20, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::default()));
    let lengths = prop::collection::btree_map(1..30_u32, 0..12_u32, 1..12);
    let numbers = (0..45).map(|number| number.to_string()).collect::<Vec<_>>().join(" ");
    let agrees = |lengths: std::collections::BTreeMap<u32, u32>| {
        let name = |(first, length): (&u32, &u32)| format!("{first}-{}", first + length);
        let holder =
            |number| lengths.iter().rfind(|&(&first, length)| (first..=first + length).contains(&number));
        let wanted: Vec<String> =
            (0..45).map(|number| holder(number).map_or("none".to_owned(), name)).collect();
        prop_assert_eq!(
            found(&lengths.iter().rev().map(name).collect::<Vec<_>>(), &numbers),
            wanted.join("|")
        );
        Ok(())
    };
    runner.run(&lengths, agrees).unwrap();
}
