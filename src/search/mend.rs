//! The smallest change that makes one creature legal.

use super::Outcome;
use super::control::Timer;
use super::formulation::{Aim, Formulation};
use super::task::{Formulas, Task};
use crate::creature::Creature;
use crate::rulebook::Subject;

/// What a mend keeps to: the formulas of the creature's own block stay.
pub(super) fn task<'a>(creature: &'a Creature<'a>, subjects: &'a [Subject]) -> Task<'a> {
    Task { formulas: Formulas::OwnKept, ..Task::new(creature, subjects) }
}

/// An ancestor's formulas are overridden only if no other mend exists. Parts, which are what a creature is, change last.
pub(super) fn mend(task: &Task, timer: &Timer) -> Outcome {
    let attempt = |(changes_parts, formulas)| {
        let Some(mut formulation) = Formulation::new(Task { changes_parts, formulas, ..task.clone() }) else {
            return Outcome::Impossible;
        };
        let it = formulation.distances();
        let parts = it.removed.plus(&it.added);
        let aims =
            [&parts, &it.reworded, &it.points, &it.entries, &it.removed, &it.switches, &it.from_smallest]
                .map(Aim::Least);
        let aims: Vec<Aim> = aims.into_iter().skip(if changes_parts { 0 } else { 2 }).collect();
        formulation.solve_in_order(&aims, timer)
    };
    let ways = [(false, Formulas::Kept), (false, Formulas::OwnKept), (true, Formulas::OwnKept)];
    let mut outcomes = ways.into_iter().map(attempt);
    outcomes.find(|outcome| !matches!(outcome, Outcome::Impossible)).unwrap_or(Outcome::Impossible)
}
