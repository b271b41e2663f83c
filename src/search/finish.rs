//! Finishes a creature in its own style: legal, with no warning that it can avoid, and in its proportions.

use super::Outcome;
use super::control::Timer;
use super::distance::excess;
use super::formulation::{Aim, Formulation};
use super::task::{Formulas, Goal, Task, Warnings};
use crate::eval::{Evaluator, NoTrace, ROOT};
use crate::rulebook::{Expr, Game, Op};

pub(super) fn finish(task: &Task, timer: &Timer) -> Outcome {
    let (game, mut evaluator) = (task.creature.game, Evaluator::<NoTrace>::new(task.creature.game));
    evaluator.add(task.creature);
    let mut size = |formula| Some(evaluator.evaluate(ROOT, Option::as_ref(formula)?).as_real()?.to_f64());
    let (cost, budget) = (size(&game.builder.cost), size(&game.builder.budget));
    // A creature that waives its budget is meant to cost what it does.
    let is_meant = |cost, budget| cost > budget && task.assess(&Default::default(), None).is_some();
    let scale = match cost.zip(budget) {
        Some((cost, budget)) if cost > 0.0 && budget > 0.0 && !is_meant(cost, budget) => budget / cost,
        _ => 1.0,
    };
    let goals = Vec::from_iter(unspent(game).filter(|_| budget.is_some()));
    let attempt = |warnings, changes_parts, formulas| {
        let task = Task { goals: &goals, warnings, changes_parts, formulas, ..task.clone() };
        Formulation::new(task).map_or(Outcome::Impossible, |formulation| in_style(formulation, scale, timer))
    };
    let mut outcome = Outcome::Impossible;
    for (warnings, changes_parts, formulas) in [
        (Warnings::Forbidden, false, Formulas::Kept),
        (Warnings::Forbidden, true, Formulas::Kept),
        (Warnings::Counted, true, Formulas::Kept),
        (Warnings::Forbidden, false, Formulas::OwnKept),
        (Warnings::Counted, true, Formulas::OwnKept),
    ] {
        outcome = attempt(warnings, changes_parts, formulas);
        if matches!(outcome, Outcome::Found(..)) {
            break;
        }
    }
    outcome
}

/// What is left of the budget, if the game says what that is.
pub(super) fn unspent(game: &Game) -> Option<Goal> {
    let (cost, budget) = game.builder.cost.clone().zip(game.builder.budget.clone())?;
    let formula: Expr = cost.with(Op::Sum(vec![(false, budget), (true, cost.clone())]));
    Some(Goal::new(formula, false))
}

fn in_style(mut formulation: Formulation, scale: f64, timer: &Timer) -> Outcome {
    let distances = formulation.distances();
    let unspent = formulation.measures.first().and_then(|measure| measure.sum.clone());
    let unspent = excess(&mut formulation.model, unspent.unwrap_or_default());
    let oddities = formulation.namesakes().plus(&distances.entries).times(2).plus(&distances.switches);
    let disproportion = formulation.disproportion(scale);
    let sums =
        [&distances.removed, &distances.reworded, &distances.added, &oddities, &unspent, &disproportion];
    let counted = (formulation.task.warnings == Warnings::Counted).then_some(Aim::FewestWarnings);
    let mut aims = sums.map(Aim::Least).to_vec();
    aims.splice(0..0, counted);
    formulation.solve_in_order(&aims, timer)
}
