//! Why no build exists: a few rules that cannot all hold, and of which none can be spared.

use super::control::Timer;
use super::formulation::{Aim, Formulation, Kept};
use super::solver::Ending;
use super::task::{Formulas, Rule, Task};
use crate::creature::EXPECT_FAILED;
use crate::diagnostic::{Problem, Severity};
use crate::eval::{Evaluator, NoTrace, Trigger};
use crate::rulebook::{ScopeId, SlotId, Subject};
use crate::source::Place;

/// A rule stays in the clash unless so many branches show that the others clash without it.
const BRANCHES: u32 = 200;

/// What cannot all hold.
#[derive(Clone, Debug, Default)]
pub struct Clash {
    pub demands: Vec<Demand>,
    /// If nothing that a build could break is to blame: what keeps the creature from being worked out.
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug)]
pub struct Demand {
    pub kind: DemandKind,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub enum DemandKind {
    /// With its code, and what the game's author wrote about it.
    Check(String, String),
    Condition,
    /// A range that the game gives the builder.
    Range,
    Expectation,
    /// A script's formula, which is kept.
    Formula,
    /// The goal must have a value.
    Goal,
}

/// For a task that has no build.
pub(super) fn clash(task: &Task, timer: &Timer) -> Clash {
    let game = task.creature.game;
    let ranges =
        game.builder.choices.iter().enumerate().filter(|(_, it)| it.least.is_some() || it.most.is_some());
    let checks =
        game.checks.iter_enumerated().filter(|&(id, check)| check.condition.is_some() && task.heeds(id));
    let rules = (ranges.map(|it| Rule::Range(it.0)))
        .chain(checks.map(|it| Rule::Check(it.0)).rev())
        .chain([Rule::Expectations])
        .chain((0..task.conditions.len()).map(Rule::Condition));
    let rules: Vec<Rule> = rules.filter(|&rule| task.keeps(rule)).collect();
    let mut needed = Vec::new();
    spare(&mut task.clone(), &rules, timer, &mut needed);
    let mut demands: Vec<Demand> = needed.into_iter().rev().flat_map(|rule| demands(task, rule)).collect();
    if !task.goals.is_empty() && !is_impossible(&Task { goals: &[], ..task.clone() }, timer) {
        demands.push(Demand { kind: DemandKind::Goal, place: task.goals[0].formula.place.clone() });
    }
    if task.formulas != Formulas::Replaced
        && !is_impossible(&Task { formulas: Formulas::Replaced, ..task.clone() }, timer)
    {
        demands
            .extend(kept_formulas(task).into_iter().map(|place| Demand { kind: DemandKind::Formula, place }));
    }
    let mut evaluator = Evaluator::<NoTrace>::run(task.creature);
    let stops = evaluator
        .violations()
        .filter(|it| matches!(it.trigger, Trigger::Stop(_)) && it.severity >= Severity::Error);
    let stops: Vec<_> = stops.filter(|_| demands.is_empty()).collect();
    Clash { problems: stops.iter().map(|stop| evaluator.word(stop)).collect(), demands }
}

/// Those of its own block and of its parts that give something which could be chosen.
fn kept_formulas(task: &Task) -> Vec<Place> {
    let (game, creature) = (task.creature.game, task.creature);
    let is_chosen = |scope: ScopeId, slot: SlotId| {
        let input = game.scopes[scope].slots[slot].definition;
        task.subjects
            .iter()
            .any(|&it| it == Subject::Part(scope) || matches!(it, Subject::Input(it, _) if it == input))
    };
    let mut places = Vec::new();
    for block in [&creature.own].into_iter().chain(creature.parts().map(|it| it.0)) {
        let kept = block.given.iter().filter(|it| it.formula().is_some() && is_chosen(block.scope, it.slot));
        places.extend(kept.map(|given| block.place(given.span)));
    }
    places
}

/// Excuses as many of the rules as it can, half at a time, with the task staying impossible.
fn spare(task: &mut Task, rules: &[Rule], timer: &Timer, needed: &mut Vec<Rule>) {
    task.excused.extend(rules);
    if rules.is_empty() || timer.proceed() && is_impossible(task, timer) {
        return;
    }
    task.excused.truncate(task.excused.len() - rules.len());
    match rules {
        [only] => needed.push(*only),
        _ => rules.chunks(rules.len().div_ceil(2)).for_each(|half| spare(task, half, timer, needed)),
    }
}

pub(super) fn is_impossible(task: &Task, timer: &Timer) -> bool {
    let Some(formulation) = Formulation::new(task.clone()) else { return true };
    let mut kept = Kept::default();
    if !task.goals.is_empty() {
        formulation.keep(Aim::Goal(0), f64::INFINITY, &mut kept);
    }
    matches!(
        formulation.solve(Aim::Least(&0.into()), &kept, None, BRANCHES, timer),
        (None, Ending::Exhausted)
    )
}

fn demands(task: &Task, rule: Rule) -> Vec<Demand> {
    let (creature, game) = (task.creature, task.creature.game);
    let (kind, place) = match rule {
        Rule::Check(id) => {
            let check = &game.checks[id];
            (DemandKind::Check(check.code.clone(), check.doc.clone()), &check.place)
        }
        Rule::Condition(index) => (DemandKind::Condition, &task.conditions[index].place),
        Rule::Range(index) => (DemandKind::Range, &game.builder.choices[index].place),
        Rule::Expectations => {
            let (mut blocks, mut all) = (vec![&creature.own], Vec::new());
            while let Some(block) = blocks.pop() {
                all.extend(block.remarks().expectations.iter().map(|it| block.place(it.span)));
                blocks.extend(&block.parts);
            }
            // Those that fail already are the likely ones.
            let problems = Evaluator::<NoTrace>::run(creature).problems();
            let failed = problems.iter().filter(|it| it.code == EXPECT_FAILED).filter_map(Problem::place);
            let failed: Vec<Place> = failed.cloned().collect();
            let places = if failed.is_empty() { all } else { failed };
            return places.into_iter().map(|place| Demand { kind: DemandKind::Expectation, place }).collect();
        }
    };
    vec![Demand { kind, place: place.clone() }]
}
