//! What the edits to the rules do to the creatures.

use super::measure::Sample;
use super::{Answer, Workbench, page};
use crate::analysis::diff::{Comparison, CreatureChange, Diff, PartChange, Side, Sides, StatChange};
use crate::eval::Verdict;
use crate::project::Address;
use crate::rulebook::{CREATURE, Game};
use crate::source::title_case;
use crate::threads::in_order;
use crate::value::Figure;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::ops::Range;

/// The most pairs of an old and a new value that the chart draws.
const SHIFTS_DRAWN: usize = 12;

#[derive(Deserialize)]
pub struct Query {
    game: String,
    /// The label of the stat to chart.
    #[serde(default)]
    stat: String,
    #[serde(default)]
    page: usize,
}

/// One stat, of creatures or of a kind of part, wherever it moved.
#[derive(Default)]
struct Moved<'d> {
    causes: BTreeSet<usize>,
    /// Each move, after the creature's place among those that changed.
    cases: Vec<(usize, &'d Sides<Option<Figure>>)>,
}

pub fn effect(workbench: &Workbench, query: Query) -> Answer {
    let projects = workbench.projects();
    let (index, game) = projects.new.game(&query.game)?;
    let (old, new) = (projects.old.whole_bestiary(), projects.new.whole_bestiary());
    let (comparison, members) = (Comparison::new(&old, &new), projects.new.members_of(&new, index));
    let mut diff = comparison.start();
    let compare = |batch: Range<usize>| {
        members[batch].iter().map(|&it| comparison.batch(it..it + 1)).collect::<Vec<_>>()
    };
    let Ok(()) = in_order(members.len(), compare, |batch| {
        batch.into_iter().for_each(|one| diff.add(one));
        Ok::<_, Infallible>(())
    });
    diff.changed.sort_by_key(|change| {
        (!change.verdict.differ(), Reverse(change.verdict.differ().then_some(change.verdict.new)))
    });

    let stats = moved_stats(&diff, game);
    let has_numbers =
        |(_, moved): &&(String, Moved)| moved.cases.iter().any(|(_, figure)| samples(figure).is_some());
    let charted =
        stats.iter().find(|(label, _)| *label == query.stat).or_else(|| stats.iter().find(has_numbers));
    let stat = |(label, moved): &(String, Moved)| json!({"label": label, "count": moved.creatures(), "causes": names(&diff, &moved.causes)});
    let became = |legal: Side| {
        diff.changed.iter().filter(|it| it.verdict.differ() && it.verdict[legal] == Verdict::Legal).count()
    };
    Ok(json!({
        "compared": diff.compared,
        "broken": became(Side::Old),
        "mended": became(Side::New),
        "stats": stats.iter().map(stat).collect::<Vec<_>>(),
        "chart": charted.and_then(|(label, moved)| chart(&diff, label, moved)),
        "creatures": page(&diff.changed, query.page, |change| creature(&diff, game, change)),
    }))
}

/// By label, with those that moved for the most creatures first.
fn moved_stats<'d>(diff: &'d Diff, game: &Game) -> Vec<(String, Moved<'d>)> {
    let mut by_key: FxHashMap<(Option<&str>, &str), Moved> = FxHashMap::default();
    for (index, change) in diff.changed.iter().enumerate() {
        each_stat(&change.creature, None, &mut |part, stat| {
            let moved = by_key.entry((part.map(|part| part.kind), stat.key)).or_default();
            moved.causes.extend(&stat.causes);
            moved.cases.push((index, &stat.figure));
        });
    }
    let mut stats: Vec<_> =
        by_key.into_iter().map(|((kind, key), moved)| (label(game, kind, key), moved)).collect();
    stats.sort_by_cached_key(|(label, moved)| (Reverse(moved.creatures()), label.clone()));
    stats
}

fn each_stat<'d>(
    instance: &'d PartChange,
    part: Option<&'d PartChange>,
    take: &mut impl FnMut(Option<&'d PartChange>, &'d StatChange),
) {
    instance.stats.iter().for_each(|stat| take(part, stat));
    instance.parts.iter().for_each(|inner| each_stat(inner, Some(inner), take));
}

/// `owner` is a part's name or kind.
fn label(game: &Game, owner: Option<&str>, key: &str) -> String {
    match owner {
        Some(owner) => format!("{}: {}", title_case(owner), key.replace('_', " ")),
        None => game.scopes[CREATURE].stat(key).map_or_else(|| title_case(key), |stat| stat.label.clone()),
    }
}

fn names<'d>(diff: &'d Diff, causes: impl IntoIterator<Item = &'d usize>) -> Vec<&'d str> {
    causes.into_iter().map(|&cause| &*diff.rules[cause].name).collect()
}

fn creature(diff: &Diff, game: &Game, change: &CreatureChange) -> Value {
    let mut moves = Vec::new();
    each_stat(&change.creature, None, &mut |part, stat| {
        let text = |side: Side| stat.figure[side].as_ref().map(Figure::to_string);
        moves.push(json!({
            "label": label(game, part.map(|part| &*part.label), stat.key),
            "old": text(Side::Old), "new": text(Side::New), "causes": names(diff, &stat.causes),
        }));
    });
    let problems = change.problems.iter().map(|it| {
        json!({
            "message": it.problem.message, "severity": it.problem.severity.word(),
            "gone": it.only == Side::Old, "causes": names(diff, &it.causes),
        })
    });
    json!({
        "creature": Address { file: change.place.file().to_owned(), name: change.creature.name.clone() },
        "old": change.verdict.old.word(), "new": change.verdict.new.word(),
        "problems": problems.collect::<Vec<_>>(), "moves": moves,
    })
}

/// Both sides, if both can be placed on an axis.
fn samples(figure: &Sides<Option<Figure>>) -> Option<(Sample, Sample)> {
    let sample = |side: Side| figure[side].as_ref().map(Sample::of).filter(|sample| sample.size.is_some());
    sample(Side::Old).zip(sample(Side::New))
}

/// The commonest pairs of an old and a new value, in the order of the old.
fn chart(diff: &Diff, label: &str, moved: &Moved) -> Option<Value> {
    let mut alike: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    moved.cases.iter().for_each(|&(creature, figure)| alike.entry(figure).or_default().push(creature));
    alike.values_mut().for_each(Vec::dedup);
    let mut shifts: Vec<_> =
        alike.iter().filter_map(|(figure, creatures)| Some((samples(figure)?, creatures))).collect();
    shifts.sort_by(|a, b| (b.1.len(), &a.0).cmp(&(a.1.len(), &b.0)));
    let left_out = shifts.len().saturating_sub(SHIFTS_DRAWN);
    let drawn: BTreeMap<_, _> = shifts.into_iter().take(SHIFTS_DRAWN).collect();
    let shifts = drawn.iter().map(|((old, new), creatures)| {
        json!({
            "old": old.text, "new": new.text, "from": old.position(), "to": new.position(),
            "count": creatures.len(), "first": diff.changed[creatures[0]].creature.name,
        })
    });
    (!drawn.is_empty())
        .then(|| json!({"label": label, "shifts": shifts.collect::<Vec<_>>(), "leftOut": left_out}))
}

impl Moved<'_> {
    fn creatures(&self) -> usize {
        self.cases.chunk_by(|a, b| a.0 == b.0).count()
    }
}
