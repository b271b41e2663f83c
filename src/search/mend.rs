//! The smallest change that makes one creature legal.

use super::Outcome;
use super::control::Timer;
use super::formulation::{Aim, Formulation};
use super::task::Task;
use crate::creature::Creature;
use crate::rulebook::Subject;

/// What a mend keeps to: the script's formulas stay.
pub(super) fn task<'a>(creature: &'a Creature<'a>, subjects: &'a [Subject]) -> Task<'a> {
    Task { replaces_formulas: false, ..Task::new(creature, subjects) }
}

/// The parts are what a creature is, so they change only if no other mend exists.
pub(super) fn mend(task: &Task, timer: &Timer) -> Outcome {
    let attempt = |changes_parts| {
        let Some(mut formulation) = Formulation::new(Task { changes_parts, ..task.clone() }) else {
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
    match attempt(false) {
        Outcome::Impossible => attempt(true),
        outcome => outcome,
    }
}
