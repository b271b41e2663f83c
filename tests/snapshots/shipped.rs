//! The shipped bestiaries against `snapshots/`.

use crate::files_in;
use crate::support::{Sandbox, checkout};
use rayon::prelude::*;
use std::ops::Range;

#[test]
fn insta_asserts_the_files_that_the_binary_keeps() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("rules");
    sandbox.run(&["test", "rules", "--accept"]).ends_with(0);
    let games = files_in(checkout().join("rules")).into_iter().filter(|name| !name.starts_with('.'));
    assert_eq!(files_in(sandbox.path("snapshots")), Vec::from_iter(games));
    for game in files_in(sandbox.path("snapshots")) {
        let (kept, fresh) =
            (checkout().join("snapshots").join(&game), files_in(sandbox.path("snapshots").join(&game)));
        for file in &fresh {
            let contents = sandbox.read(&format!("snapshots/{game}/{file}"));
            let (script, text) =
                contents.strip_prefix("---\nsource: ").unwrap().split_once("\n---\n").unwrap();
            insta::with_settings!({
                snapshot_path => &kept,
                prepend_module_to_snapshot => false,
                omit_expression => true,
                input_file => checkout().join(script),
            }, { insta::assert_snapshot!(file.trim_end_matches(".snap"), text) });
        }
        let orphans: Vec<String> = files_in(kept)
            .into_iter()
            .filter(|file| file.ends_with(".snap") && !fresh.contains(file))
            .collect();
        assert_eq!(orphans, [""; 0]);
    }
}

#[test]
fn the_checkout_passes_with_no_warning() {
    let sandbox = Sandbox::new();
    ["rules", "snapshots"].into_iter().for_each(|folder| sandbox.copy_in(folder));
    sandbox.run(&["test", "rules"]).ends_with(0);
    sandbox.run(&["check", "rules", "--deny-warnings"]).ends_with(0);
}

#[test]
fn both_bestiaries_use_every_row_and_ruling() {
    for game in ["monster-guide", "building-creatures"] {
        let report = copy_of(game).run(&["test", "--coverage"]).ends_with(0).says("coverage of").stdout;
        // Only the matchup reads this ruling, and no snapshot holds a matchup.
        let gaps = report.lines().skip(1).take_while(|line| !line.starts_with("Checks that"));
        assert!(gaps.skip(1).all(|gap| gap.starts_with("  size damage ")), "{report}");
    }
}

#[test]
fn raising_or_lowering_any_number_of_the_monster_guide_fails() {
    assert!(change_each_number("monster-guide") > 200);
}

#[test]
fn raising_or_lowering_any_number_of_building_creatures_fails() {
    assert!(change_each_number("building-creatures") > 80);
}

fn copy_of(game: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    ["rules", "snapshots"].into_iter().for_each(|folder| sandbox.copy_in(&format!("{folder}/{game}")));
    sandbox
}

/// Raises and lowers the numbers of a game's tables and rulings one at a time, and gives how many there are.
fn change_each_number(game: &str) -> usize {
    let tables = files_in(checkout().join("rules").join(game));
    let change_in = |table: &String| {
        let (sandbox, path) = (copy_of(game), format!("rules/{game}/{table}"));
        let text = sandbox.read(&path);
        let numbers = numbers_in(&text, |line| match &**table {
            "rulings.yaml" => line.starts_with("answer:"),
            _ => !line.starts_with('#'),
        });
        for (number, step) in numbers.iter().flat_map(|number| [(number, 1), (number, -1)]) {
            let changed = text[number.clone()].parse::<i64>().unwrap() + step;
            sandbox.write(&path, format!("{}{changed}{}", &text[..number.start], &text[number.end..]));
            // Changing a rank's own number gives two rows one name, so the game cannot be loaded.
            let names_a_row = text[number.end..].starts_with(':');
            let status = sandbox.run(&["test"]).status;
            let line = text[..number.end].lines().count();
            assert!(status == 1 || status == 2 && names_a_row, "{path}:{line} with {changed} gives {status}");
        }
        numbers.len()
    };
    tables.par_iter().filter(|file| file.ends_with(".yaml") && *file != "game.yaml").map(change_in).sum()
}

/// Each run of digits in the lines that count, with its minus sign.
fn numbers_in(text: &str, counts: impl Fn(&str) -> bool) -> Vec<Range<usize>> {
    let lines = text.lines().filter(|line| counts(line.trim_start()));
    let runs = lines.flat_map(|line| line.split(|c: char| !c.is_ascii_digit())).filter(|run| !run.is_empty());
    runs.map(|run| {
        let start = run.as_ptr().addr() - text.as_ptr().addr();
        start - usize::from(text[..start].ends_with(" -"))..start + run.len()
    })
    .collect()
}
