//! How far a build is from the creature as it is written, as sums for the solver to make least.

use super::formulation::Formulation;
use super::plan::{Entry, Plan, Significance};
use super::solver::{Constraint, Linear, Model, Range};
use crate::value::Value;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The distances from a target at which its curve has a corner. Near the target, the curve is exact.
const CORNERS: [i64; 14] = [0, 1, 2, 3, 4, 6, 8, 12, 18, 28, 48, 100, 300, 1_000];
/// What the curve is multiplied by before it is rounded.
const PRECISION: f64 = 200.0;

/// The room that an amount with no bound is taken to have.
pub const FREE_STEPS: i64 = 5;

pub struct Distances {
    pub removed: Linear,
    pub added: Linear,
    /// The words that change in the phrases of parts that stay.
    pub reworded: Linear,
    /// The sizes of all changes to amounts.
    pub points: Linear,
    /// The other inputs that change, or that a new part does not leave at their defaults.
    pub entries: Linear,
    /// Those of the entries that are rows or flags, which say more of a creature than a position does.
    pub switches: Linear,
    /// Least when the points that move are those of the largest amounts.
    pub from_smallest: Linear,
}

impl Formulation<'_> {
    pub fn distances(&mut self) -> Distances {
        let Self { plan, model, .. } = self;
        let (mut words, mut moves, mut entries) = (Vec::new(), Vec::new(), Vec::new());
        for (plan, entry) in plan.all_entries() {
            let before = entry.before.as_whole().unwrap_or(0);
            match entry.significance {
                Significance::Points if let Some(amount) = entry.amount(&plan.count) => {
                    moves.push((Reverse(before.abs()), size(model, amount.minus(&plan.count.times(before)))))
                }
                _ if plan.written().is_none()
                    && (entry.before == Value::BLANK || entry.significance == Significance::Word) => {}
                Significance::Word => words.push(changes(model, plan, entry)),
                _ => entries.push((entry.before.as_whole().is_none(), changes(model, plan, entry))),
            }
        }
        moves.sort_by_key(|it| it.0);
        let (written, new): (Vec<&Plan>, Vec<&Plan>) =
            plan.parts.iter().partition(|part| part.written().is_some());
        Distances {
            removed: written.iter().map(|part| part.count.times(-1).offset(1)).sum(),
            added: new.iter().map(|part| part.count.clone()).sum(),
            reworded: words.into_iter().sum(),
            from_smallest: moves.iter().zip(1..).map(|(it, place)| it.1.times(place)).sum(),
            points: moves.into_iter().map(|it| it.1).sum(),
            switches: entries.iter().filter(|it| it.0).map(|it| it.1.clone()).sum(),
            entries: entries.into_iter().map(|it| it.1).sum(),
        }
    }

    /// Least when the amounts are nearest to those written, times `scale`. What a limit keeps from one is
    /// then shared among the others by their size. With nothing written, each gets its natural share.
    pub fn disproportion(&mut self, scale: f64) -> Linear {
        let Self { plan, model, .. } = self;
        let amounts = || plan.all_entries().filter(|it| it.1.significance == Significance::Points);
        let is_blank = amounts().all(|it| it.1.before.as_whole().unwrap_or(0) == 0);
        let reach =
            |(plan, entry): (&Plan, &Entry)| Some(entry.amount(&plan.count)?.range(&model.ranges.raw));
        let usual = usual_room(amounts().filter(|it| it.0.written().is_some()).filter_map(reach));
        let amounts = amounts();
        let curves = amounts.filter_map(|(plan, entry)| {
            let (amount, before) = (entry.amount(&plan.count)?, entry.before.as_whole().unwrap_or(0) as f64);
            let target = if plan.written().is_some() { before * scale } else { before };
            let share = natural_share(amount.range(&model.ranges.raw), usual) / usual as f64;
            let weight = if is_blank { 4.0 * share } else { target.abs() } + 0.25;
            let curve = |x: i64| ((x as f64 - target).powi(2) / weight * PRECISION).round() as i64;
            let (reach, centre) = (amount.range(&model.ranges.raw), target.round() as i64);
            let mut corners: Vec<i64> =
                CORNERS.iter().flat_map(|it| [centre - it, centre + it]).map(|x| reach.nearest(x)).collect();
            corners.sort_unstable();
            corners.dedup();
            let var = model.define(&[Range::at_least(0)], |var| {
                let chords = corners.windows(2).map(|pair| {
                    let slope = (curve(pair[1]) - curve(pair[0])) / (pair[1] - pair[0]);
                    let chord = amount.times(slope).plus(&plan.count.times(curve(pair[0]) - slope * pair[0]));
                    Constraint::within(Linear::from(var).minus(&chord), Range::at_least(0))
                });
                chords.collect()
            });
            Some(Linear::from(var))
        });
        curves.sum()
    }

    /// How many new parts have the name of another.
    pub fn namesakes(&mut self) -> Linear {
        let Self { plan, model, task, .. } = self;
        let mut by_name = BTreeMap::<_, Vec<Linear>>::new();
        for part in plan.parts.iter().filter(|part| part.written().is_none()) {
            if let Some(row) = part.naming_row(task.creature.game) {
                by_name.entry((part.scope, row)).or_default().push(part.count.clone());
            }
        }
        let surplus = by_name.into_iter().map(|((scope, row), counts)| {
            let name = &task.creature.game.tables.rows[row].name;
            let is_taken = task.creature.parts().any(|(part, _)| part.scope == scope && part.name == *name);
            excess(model, counts.into_iter().sum::<Linear>().offset(i64::from(is_taken) - 1))
        });
        surplus.sum()
    }
}

/// How much room an amount usually has, among these.
pub fn usual_room(ranges: impl Iterator<Item = Range>) -> i64 {
    let mut widths: Vec<i64> = ranges.map(Range::width).filter(|&width| width > 0).collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().filter(|&width| width < i64::MAX).unwrap_or(FREE_STEPS)
}

/// An amount matters more if the rules give it more room, and more again if they insist on it.
pub fn natural_share(range: Range, usual: i64) -> f64 {
    let room = if range.is_bounded() { range.width() } else { FREE_STEPS };
    room.min(2 * usual) as f64 * if range.lo > 0 { 2.0 } else { 1.0 }
}

/// A sum, or 0 if it is below that.
pub fn excess(model: &mut Model, sum: Linear) -> Linear {
    match sum.range(&model.ranges.raw) {
        range if range.hi <= 0 => 0.into(),
        range if range.lo >= 0 => sum,
        range => {
            let meaning = |var| vec![Constraint::within(Linear::from(var).minus(&sum), Range::at_least(0))];
            model.define(&[Range::new(0, range.hi)], meaning).into()
        }
    }
}

fn size(model: &mut Model, sum: Linear) -> Linear {
    match sum.range(&model.ranges.raw) {
        range if range.hi <= 0 => sum.times(-1),
        range if range.lo >= 0 => sum,
        _ => {
            let above =
                |var, sum: &Linear| Constraint::within(Linear::from(var).minus(sum), Range::at_least(0));
            model
                .define(&[Range::at_least(0)], |var| vec![above(var, &sum), above(var, &sum.times(-1))])
                .into()
        }
    }
}

/// How many copies of a plan have an entry that is not as before.
fn changes(model: &mut Model, plan: &Plan, entry: &Entry) -> Linear {
    if let Some(unchanged) = entry.holders(&plan.count, entry.before) {
        return plan.count.minus(&unchanged);
    }
    let Some(before) = entry.before.as_whole() else { return plan.count.clone() };
    let change = Linear::from(entry.first).minus(&plan.count.times(before));
    model.define(&[Range::BINARY], |var| vec![Constraint::when(var, false, change, Range::only(0))]).into()
}
