//! The bestiary as a list: searched, sorted, and a page at a time.

use super::measure::Measure;
use super::{Answer, Workbench, page};
use crate::creature::Bestiary;
use crate::eval::{Evaluator, NoTrace, Verdict};
use crate::project::{Address, Project};
use crate::source::normal_name;
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};
use std::cmp::Reverse;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Query {
    game: String,
    /// Words that a creature's name, title line or file must all hold.
    search: String,
    troubled: bool,
    /// The measure to show beside each name.
    column: Option<String>,
    sort: Sort,
    descending: bool,
    page: usize,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Sort {
    /// As in the scripts.
    #[default]
    File,
    Name,
    Verdict,
    Column,
}

pub fn creatures(workbench: &Workbench, query: Query) -> Answer {
    let project = workbench.shown();
    let ((index, game), bestiary) = (project.game(&query.game)?, project.whole_bestiary());
    let column = query.column.as_deref().map(|id| Measure::find(game, id)).transpose()?;
    let sample = |member| column.as_ref().and_then(|column| column.read(&bestiary, member));
    let standing = |member: usize| (project.verdicts()[member].0, project.verdicts()[member].1.warnings > 0);
    let search = normal_name(&query.search);
    let is_found = |member| {
        let Address { file, name } = Address::of(&bestiary, member);
        let text = format!("{name} {} {file}", title(&bestiary, member).unwrap_or_default());
        let text = normal_name(&text);
        search.split(' ').all(|word| text.contains(word))
    };
    let is_wanted = |&member: &usize| {
        (!query.troubled || standing(member) != (Verdict::Legal, false))
            && (search.is_empty() || is_found(member))
    };
    let mut members: Vec<usize> =
        project.members_of(&bestiary, index).into_par_iter().filter(is_wanted).collect();
    match query.sort {
        Sort::File => {}
        Sort::Name => {
            members.par_sort_by_cached_key(|&it| normal_name(&bestiary.declared(it).name()).into_owned())
        }
        Sort::Verdict => members.sort_by_key(|&member| Reverse(standing(member))),
        // Those that lack the value come last, whichever way the list runs.
        Sort::Column => members.par_sort_by_cached_key(|&member| {
            let sample = sample(member);
            (sample.is_none() != query.descending, sample)
        }),
    }
    if query.descending {
        members.reverse();
    }
    let mut list = page(&members, query.page, |&member| {
        let mut row = row(&project, &bestiary, member);
        row["value"] = json!(sample(member).map(|sample| sample.text));
        row
    });
    list["legal"] = json!(members.iter().filter(|&&member| standing(member).0 == Verdict::Legal).count());
    Ok(list)
}

pub fn row(project: &Project, bestiary: &Bestiary, member: usize) -> Value {
    let (standing, tally) = project.verdicts()[member];
    json!({
        "creature": Address::of(bestiary, member),
        "title": title(bestiary, member),
        "verdict": standing.word(),
        "warnings": tally.warnings,
    })
}

fn title(bestiary: &Bestiary, member: usize) -> Option<String> {
    let creature = bestiary.creature(member).ok()?;
    let mut evaluator = Evaluator::<NoTrace>::new(creature.game);
    let instance = evaluator.add(&creature);
    evaluator.stat_block(instance).title
}
