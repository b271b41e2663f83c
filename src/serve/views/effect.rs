//! What the edits to the rules do to the creatures.

use super::{Answer, Workbench, page};
use crate::analysis::diff::{
    Comparison, CreatureChange, Diff, MovedStat, RuleChangeId, Side, StatChange, Transition,
};
use crate::eval::Verdict;
use crate::project::Address;
use crate::rulebook::{CREATURE, Game};
use crate::source::title_case;
use crate::value::{Figure, Real};
use serde::Deserialize;
use serde_json::{Value, json};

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

pub fn effect(workbench: &Workbench, query: Query) -> Answer {
    let projects = workbench.projects();
    let (id, game) = projects.new.game(&query.game)?;
    let (old, new) = (projects.old.whole_bestiary(), projects.new.whole_bestiary());
    let mut diff = Comparison::new(&old, &new).of_members(&projects.new.members_of(&new, id));
    diff.sort_by_verdict();

    let (stats, label_of) = (diff.moved_stats(), |stat: &MovedStat| label(game, stat.part, stat.key));
    let draw = |stat: &MovedStat| chart(&label_of(stat), stat.transitions());
    let chart = match stats.iter().find(|stat| label_of(stat) == query.stat) {
        Some(chosen) => draw(chosen),
        None => stats.iter().find_map(draw),
    };
    let stat = |stat: &MovedStat| json!({"label": label_of(stat), "count": stat.creatures(), "causes": names(&diff, &stat.causes)});
    Ok(json!({
        "compared": diff.compared,
        "broken": diff.became(Verdict::Illegal).count(),
        "unreadable": diff.became(Verdict::Unreadable).count(),
        "mended": diff.became(Verdict::Legal).count(),
        "stats": stats.iter().map(stat).collect::<Vec<_>>(),
        "chart": chart,
        "creatures": page(&diff.changed, query.page, |change| creature(&diff, game, change)),
    }))
}

/// `owner` is a part's name or kind.
fn label(game: &Game, owner: Option<&str>, key: &str) -> String {
    match owner {
        Some(owner) => format!("{}: {}", title_case(owner), key.replace('_', " ")),
        None => game.scopes[CREATURE].stat(key).map_or_else(|| title_case(key), |stat| stat.label.clone()),
    }
}

fn names<'d>(diff: &'d Diff, causes: impl IntoIterator<Item = &'d RuleChangeId>) -> Vec<&'d str> {
    causes.into_iter().map(|&cause| &*diff.rules[cause].name).collect()
}

fn creature(diff: &Diff, game: &Game, change: &CreatureChange) -> Value {
    let moved = |(part, stat): (Option<&str>, &StatChange)| {
        let text = |side: Side| stat.figure[side].as_ref().map(Figure::to_string);
        json!({
            "label": label(game, part, stat.key),
            "old": text(Side::Old), "new": text(Side::New), "causes": names(diff, &stat.causes),
        })
    };
    let moves: Vec<Value> = change.stats().into_iter().map(moved).collect();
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

/// The first transitions, in the order of their old figures.
fn chart(label: &str, mut transitions: Vec<Transition>) -> Option<Value> {
    let left_out = transitions.len().saturating_sub(SHIFTS_DRAWN);
    transitions.truncate(SHIFTS_DRAWN);
    transitions.sort_by_cached_key(Transition::order);
    let shift = |Transition { figure, first, creatures }: &Transition| {
        let (sizes, text) = (figure.sizes()?.map(|size| Real::from(size).to_f64()), |side: Side| {
            figure[side].as_ref().map(Figure::to_string)
        });
        Some(json!({
            "old": text(Side::Old), "new": text(Side::New), "from": sizes.old, "to": sizes.new,
            "count": creatures, "first": first.creature.name,
        }))
    };
    let shifts: Vec<Value> = transitions.iter().filter_map(shift).collect();
    (!shifts.is_empty()).then(|| json!({"label": label, "shifts": shifts, "leftOut": left_out}))
}
