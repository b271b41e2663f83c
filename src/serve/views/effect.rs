//! What the edits to the rules do to the creatures.

use super::{Answer, Paged, Verdict, Workbench};
use crate::analysis::diff::{
    self, Comparison, CreatureChange, Diff, OwnScripts, RuleChangeId, Side, StatChange, Transition,
};
use crate::eval;
use crate::project::Address;
use crate::rulebook::{CREATURE, Game};
use crate::source::title_case;
use crate::value::{Figure, Real};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::sync::Arc;
use ts_rs::TS;

/// The most pairs of an old and a new value that the chart draws.
const SHIFTS_DRAWN: usize = 12;

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct EffectQuery {
    /// The game whose labels the stats go by. The creatures of every game are counted.
    game: String,
    /// The label of the stat to chart.
    stat: Option<String>,
    page: Option<usize>,
}

#[derive(Serialize, TS)]
pub struct Effect {
    compared: usize,
    broken: usize,
    unreadable: usize,
    mended: usize,
    stats: Vec<MovedStat>,
    chart: Option<Chart>,
    creatures: Paged<Affected>,
}

#[derive(Serialize, TS)]
struct MovedStat {
    label: String,
    count: usize,
    causes: Vec<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Chart {
    label: String,
    shifts: Vec<Shift>,
    left_out: usize,
}

#[derive(Serialize, TS)]
struct Shift {
    old: String,
    new: String,
    from: f64,
    to: f64,
    count: usize,
    first: String,
}

#[derive(Serialize, TS)]
struct Affected {
    creature: Address,
    old: Verdict,
    new: Verdict,
    problems: Vec<Breach>,
    moves: Vec<Move>,
}

#[derive(Serialize, TS)]
struct Breach {
    message: String,
    severity: &'static str,
    gone: bool,
    causes: Vec<String>,
}

#[derive(Serialize, TS)]
struct Move {
    label: String,
    old: Option<String>,
    new: Option<String>,
    causes: Vec<String>,
}

pub fn effect(workbench: &Workbench, query: EffectQuery) -> Answer<Effect> {
    let session = workbench.session();
    let (saved, untuned) = (Arc::clone(&session.saved.project), session.before_tuning());
    let what_if = session.what_if.clone();
    drop(session);
    let shown = &what_if.project;
    let game = shown.game(&query.game)?.1;
    let (own, old, new) = (OnceCell::new(), untuned.whole_bestiary(), shown.whole_bestiary());
    let mut comparison = Comparison::new(&old, &new).sparing(shown.judgements());
    if comparison.may_need_own_scripts() {
        comparison.use_own_scripts(own.get_or_init(|| saved.whole_bestiary()), OwnScripts::WhereNeeded);
    }
    let mut diff = comparison.of_members(&Vec::from_iter(0..new.len()));
    if what_if.draft.has_scripts() {
        start_from_saved_verdicts(&mut diff, &what_if.saved_verdicts());
    }
    diff.sort_by_verdict();

    let (stats, label_of) = (diff.moved_stats(), |stat: &diff::MovedStat| label(game, stat.part, stat.key));
    let draw = |stat: &diff::MovedStat| chart(label_of(stat), stat.transitions());
    let chart = match stats.iter().find(|stat| Some(label_of(stat)) == query.stat) {
        Some(chosen) => draw(chosen),
        None => stats.iter().find_map(draw),
    };
    let stat = |stat| MovedStat {
        label: label_of(stat),
        count: stat.creatures(),
        causes: names(&diff, &stat.causes),
    };
    Ok(Effect {
        compared: diff.compared,
        broken: diff.became(eval::Verdict::Illegal).count(),
        unreadable: diff.became(eval::Verdict::Unreadable).count(),
        mended: diff.became(eval::Verdict::Legal).count(),
        stats: stats.iter().map(stat).collect(),
        chart,
        creatures: Paged::of(&diff.changed, query.page, |change| creature(&diff, game, change)),
    })
}

/// An edited script never stood under the saved rules, so its verdict there is no true "before".
fn start_from_saved_verdicts(diff: &mut Diff, saved: &FxHashMap<Address, eval::Verdict>) {
    for change in &mut diff.changed {
        let address = Address { file: change.place.file().to_owned(), name: change.creature.name.clone() };
        if let Some(&verdict) = saved.get(&address).filter(|&&verdict| verdict != change.verdict.old) {
            change.verdict.old = verdict;
            change.problems.retain(|problem| problem.only == Side::New);
        }
    }
    diff.changed.retain(|it| it.verdict.differ() || !it.creature.is_empty() || !it.problems.is_empty());
}

/// `owner` is a part's name or kind.
fn label(game: &Game, owner: Option<&str>, key: &str) -> String {
    match owner {
        Some(owner) => format!("{}: {}", title_case(owner), key.replace('_', " ")),
        None => game.scopes[CREATURE].stat(key).map_or_else(|| title_case(key), |stat| stat.label.clone()),
    }
}

fn names<'d>(diff: &'d Diff, causes: impl IntoIterator<Item = &'d RuleChangeId>) -> Vec<String> {
    causes.into_iter().map(|&cause| diff.rules[cause].name.clone()).collect()
}

fn creature(diff: &Diff, game: &Game, change: &CreatureChange) -> Affected {
    let moved = |(part, stat): (Option<&str>, &StatChange)| {
        let [old, new] = Side::BOTH.map(|side| stat.figure[side].as_ref().map(Figure::to_string));
        Move { label: label(game, part, stat.key), old, new, causes: names(diff, &stat.causes) }
    };
    let problems = change.problems.iter().map(|it| Breach {
        message: it.problem.message.clone(),
        severity: it.problem.severity.word(),
        gone: it.only == Side::Old,
        causes: names(diff, &it.causes),
    });
    Affected {
        creature: Address { file: change.place.file().to_owned(), name: change.creature.name.clone() },
        old: change.verdict.old.into(),
        new: change.verdict.new.into(),
        problems: problems.collect(),
        moves: change.stats().into_iter().map(moved).collect(),
    }
}

/// The first transitions, in the order of their old figures.
fn chart(label: String, mut transitions: Vec<Transition>) -> Option<Chart> {
    let left_out = transitions.len().saturating_sub(SHIFTS_DRAWN);
    transitions.truncate(SHIFTS_DRAWN);
    transitions.sort_by_cached_key(Transition::order);
    let shift = |Transition { figure, first, creatures }: &Transition| {
        let sizes = figure.sizes()?.map(|size| Real::from(size).to_f64());
        let (old, new) = (figure.old.as_ref()?.to_string(), figure.new.as_ref()?.to_string());
        Some(Shift {
            old,
            new,
            from: sizes.old,
            to: sizes.new,
            count: *creatures,
            first: first.creature.name.clone(),
        })
    };
    let shifts: Vec<Shift> = transitions.iter().filter_map(shift).collect();
    (!shifts.is_empty()).then_some(Chart { label, shifts, left_out })
}
