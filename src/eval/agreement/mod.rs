//! A formula has one meaning: generated games give the same sheets as written, optimised and traced,
//! and whatever comments they hold.

mod generator;

use super::evaluator::Forms;
use super::{Evaluator, NoTrace, ROOT, Trace, Tracer};
use crate::creature::{Bestiary, Choices, Creature, Script, ScriptSet};
use crate::diagnostic::Problem;
use crate::rulebook::{Folder, Game};
use crate::source::Source;
use generator::Generated;
use std::collections::BTreeSet;

const GAMES: u64 = 150;

fn load(files: &[(String, String)]) -> Game {
    let source = |(name, text): &(String, String)| (name.clone(), Source::new(name, text));
    let folder = Folder { name: "g".into(), origin: "g".into(), files: files.iter().map(source).collect() };
    let loaded = Game::load(&[folder], &[]);
    let problems: Vec<String> =
        loaded.problems.iter().map(|it| format!("{it}: {}", it.place().map_or("", |at| at.text()))).collect();
    loaded.game.unwrap_or_else(|| panic!("{problems:#?}\n{}", all_text(files)))
}

fn all_text(files: &[(String, String)]) -> String {
    files.iter().map(|(name, text)| format!("== {name}\n{text}\n")).collect()
}

/// All that a user can see of a creature, and how many steps it took.
fn outcome<'a, T: Tracer<'a>>(
    creature: &'a Creature<'a>,
    forms: Forms,
    codes: &mut BTreeSet<String>,
) -> String {
    let mut evaluator = Evaluator::<T>::with_forms(creature.game, forms).finished(creature);
    let (steps, stats) = (evaluator.steps_left, evaluator.part(creature.game, ROOT));
    let facts = evaluator.stat_block(ROOT).sections.into_iter().flat_map(|section| section.facts);
    let facts: Vec<_> = facts.map(|fact| (fact.label, fact.value)).collect();
    let problems = evaluator.problems();
    codes.extend(problems.iter().map(|problem| problem.code.to_string()));
    codes.insert(evaluator.tally().verdict().word().to_owned());
    let shown = |problem: &Problem| {
        let labels: Vec<_> =
            problem.labels.iter().map(|label| (label.place.to_string(), label.place.text())).collect();
        format!("{problem} {:?} {labels:?}", problem.help)
    };
    format!("{stats:#?}\n{facts:?}\n{:#?}\n{steps}", problems.iter().map(shown).collect::<Vec<_>>())
}

/// For each creature, its outcome as written, optimised and traced.
fn outcomes(files: &[(String, String)], script: &str, codes: &mut BTreeSet<String>) -> Vec<[String; 3]> {
    let (game, choices) = (load(files), Choices::default());
    let scripts = ScriptSet::of(Script::parse(Source::new("all.creature", script)));
    let bestiary = Bestiary::new(&scripts, &[Some(&game)], &[Some(0)], &choices);
    let outcomes = (0..bestiary.len()).map(|member| {
        let creature = bestiary.creature(member).unwrap_or_else(|problems| panic!("{problems:#?}\n{script}"));
        [
            outcome::<NoTrace>(&creature, Forms::Written, codes),
            outcome::<NoTrace>(&creature, Forms::Optimised, codes),
            outcome::<Trace>(&creature, Forms::Written, codes),
        ]
    });
    outcomes.collect()
}

#[test]
fn generated_games_mean_the_same_however_they_are_run() {
    let games = std::env::var("GAMES").map_or(GAMES, |games| games.parse().unwrap());
    let mut codes = BTreeSet::new();
    for seed in 0..games {
        let Generated { files, script } = Generated::new(seed);
        let plain = outcomes(&files, &script, &mut codes);
        // A line that ends in a space is inside a declaration. A comment there moves no line.
        let comment = format!(" # {}\n", "a long remark ".repeat(20));
        let commented = files.iter().map(|(name, text)| (name.clone(), text.replace(" \n", &comment)));
        let commented = outcomes(&commented.collect::<Vec<_>>(), &script, &mut codes);
        for ([written, optimised, traced], [_, with_comments, _]) in plain.iter().zip(&commented) {
            for (way, found) in
                [("optimised", optimised), ("traced", traced), ("with comments", with_comments)]
            {
                let diff = similar::TextDiff::from_lines(written, found);
                assert!(
                    written == found,
                    "seed {seed}, {way}:\n{}\n{}\n{script}",
                    diff.unified_diff(),
                    all_text(&files)
                );
            }
        }
    }
    for code in [
        "legal",
        "illegal",
        "unreadable",
        "cannot-evaluate",
        "loop",
        "raised",
        "rule",
        "expect-failed",
        "plus-sign",
    ] {
        assert!(codes.contains(code), "no generated creature was or had {code}");
    }
}

#[test]
fn a_creature_that_reads_no_retuned_row_keeps_its_results() {
    let edits = [
        ("size: 1", "size: 0"),
        ("rare: 3", "rare: 0"),
        ("rare: 1/2, ", ""),
        ("note: pale", "note: dark"),
        ("price: 2", "price: 0"),
        ("price: 5", "price: 1/2"),
        ("[Luck]", "[]"),
        ("{ size: '= ", "{ size: '= 1 + "),
    ];
    let (mut spared, mut moved) = (0, 0);
    for (seed, (from, to)) in (0..GAMES).zip(edits.into_iter().cycle()) {
        let Generated { files, script } = Generated::new(seed);
        let edit = |(name, text): &(String, String)| {
            (name.clone(), if name.ends_with(".yaml") { text.replace(from, to) } else { text.clone() })
        };
        let games = [load(&files), load(&files.iter().map(edit).collect::<Vec<_>>())];
        let Some(retuned) = games[0].rows_retuned_in(&games[1]) else { continue };
        let scripts = ScriptSet::of(Script::parse(Source::new("all.creature", script)));
        let choices = Choices::default();
        let [old, new] =
            games.each_ref().map(|game| Bestiary::new(&scripts, &[Some(game)], &[Some(0)], &choices));
        for member in 0..old.len() {
            let [before, after] = [&old, &new].map(|it| it.sheet(member)).map(|it| (it.creature, it.tally));
            if old.judge_noting_rows(member).1.meets(&retuned) {
                moved += usize::from(before != after);
            } else {
                assert_eq!(before, after, "seed {seed}, creature {member}");
                spared += 1;
            }
        }
    }
    assert!(spared > 50 && moved > 20, "{spared} spared, {moved} moved");
}
