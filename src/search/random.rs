//! Varied, legal creatures that a game master would use.
//!
//! Each is made as a person would: a few parts, and then the points one by one, with some favourites. The
//! constraints steer each step, and the evaluator judges the result.

use super::control::{Control, Timer};
use super::distance::{FREE_STEPS, natural_share, usual_room};
use super::finish::unspent;
use super::formulation::{Aim, Formulation, Kept};
use super::plan::{Domain, Entry, Plan, Significance};
use super::solver::{Domains, Linear, Range, Solver, Var};
use super::task::{Task, Warnings};
use crate::creature::{Creature, Revision};
use crate::value::Value;
use fastrand::Rng;
use rustc_hash::FxHashSet;
use std::sync::OnceLock;

/// How often a creature is made step by step before the solver is asked, and before it may repeat another.
const ATTEMPTS: u64 = 12;
const BRANCHES: u32 = 300;
/// The most parts of one kind that a creature takes unless its rules call for more.
const USUAL_PARTS: usize = 2;
/// The chances of a weakness, where an amount may be below 0; and of an input that leaves its default.
const WEAKNESS: f64 = 0.08;
const ODDITY: f64 = 0.04;

/// Up to so many different builds, each in one of the frames.
pub(super) fn random(
    task: &Task,
    frames: &[Revision],
    count: usize,
    seed: u64,
    control: &Control,
) -> Vec<Revision> {
    let goals = Vec::from_iter(unspent(task.creature.game));
    let creatures: Vec<Creature> = frames.iter().map(|frame| task.creature.revised(frame, false)).collect();
    let formulations: Vec<OnceLock<Option<Formulation>>> = frames.iter().map(|_| OnceLock::new()).collect();
    let solvers: Vec<OnceLock<Option<Solver>>> = frames.iter().map(|_| OnceLock::new()).collect();
    let starts: Vec<OnceLock<Option<Domains>>> = frames.iter().map(|_| OnceLock::new()).collect();
    let make = |&(index, round): &(usize, u64)| {
        let mut rng = Rng::with_seed(
            Rng::with_seed(seed).u64(..) ^ Rng::with_seed(index as u64 * ATTEMPTS + round).u64(..),
        );
        let (first, timer) = (rng.usize(..frames.len().max(1)), control.timer(count));
        (0..frames.len()).map(|step| (first + step) % frames.len()).find_map(|frame| {
            let task = Task { creature: &creatures[frame], goals: &goals, ..task.clone() };
            let formulation = formulations[frame].get_or_init(|| feasible(task, &timer.afresh())).as_ref()?;
            let asked = formulation.measures.iter().flat_map(|it| &it.sum).flat_map(Linear::vars);
            let solver =
                solvers[frame].get_or_init(|| Some(Solver::new(&formulation.model, &[], asked))).as_ref()?;
            let start = starts[frame].get_or_init(|| solver.start()).as_ref()?;
            let mut revision = one(formulation, start, &mut rng, &timer)?;
            revision.inputs.splice(0..0, frames[frame].inputs.iter().copied());
            Some(revision)
        })
    };
    let (mut made, mut seen) = (vec![None; count], FxHashSet::default());
    for round in 0..ATTEMPTS {
        let wanted: Vec<(usize, u64)> =
            (0..count).filter(|&it| made[it].is_none()).map(|it| (it, round)).collect();
        let known = seen.len();
        for (&(index, _), revision) in wanted.iter().zip(control.each(&wanted, make)) {
            made[index] = revision.filter(|revision| seen.insert(revision.clone()));
        }
        if seen.len() == known && wanted.len() > ATTEMPTS as usize || seen.is_empty() {
            break;
        }
    }
    made.into_iter().flatten().collect()
}

/// With no warnings, if that can be.
fn feasible<'a>(task: Task<'a>, timer: &Timer) -> Option<Formulation<'a>> {
    [Warnings::Forbidden, Warnings::Ignored].into_iter().find_map(|warnings| {
        let formulation = Formulation::new(Task { warnings, ..task.clone() })?;
        formulation.solve(Aim::Least(&0.into()), &Kept::default(), None, 10 * BRANCHES, timer).0?;
        Some(formulation)
    })
}

fn one(formulation: &Formulation, start: &Domains, rng: &mut Rng, timer: &Timer) -> Option<Revision> {
    for attempt in 0..ATTEMPTS {
        let mut maker = Maker { formulation, domains: start.clone(), rng };
        if maker.make(attempt < ATTEMPTS / 2).is_some() {
            let revision = formulation.plan.revision(&maker.domains.ranges);
            if formulation.task.assess(&revision, None).is_some() {
                return Some(revision);
            }
        }
    }
    let bounded = formulation.model.decisions.iter().filter(|&&var| start.of(var).is_bounded());
    let whim: Linear = bounded.map(|&var| Linear::from(var).times(rng.i64(-9..=9))).sum();
    let (found, _) = formulation.solve(Aim::Least(&whim), &Kept::default(), None, BRANCHES, timer);
    Some(formulation.plan.revision(&found?.point))
}

struct Maker<'m, 'd> {
    formulation: &'m Formulation<'m>,
    domains: Domains<'d>,
    rng: &'m mut Rng,
}

impl<'m> Maker<'m, '_> {
    /// Fixes every decision, unless it runs into a clash.
    fn make(&mut self, avoids_namesakes: bool) -> Option<()> {
        let root = &self.formulation.plan;
        self.settle_entries(root)?;
        let budget = self.room();
        let mut kinds: Vec<&[Plan]> = root.parts.chunk_by(|a, b| a.scope == b.scope).collect();
        self.rng.shuffle(&mut kinds);
        kinds.into_iter().try_for_each(|parts| self.take_parts(parts, budget))?;
        let present: Vec<&Plan> =
            root.parts.iter().filter(|it| it.count.range(&self.domains.ranges).lo > 0).collect();
        let mut names = FxHashSet::default();
        for part in &present {
            let name = part.naming_row(self.formulation.task.creature.game).filter(|_| avoids_namesakes);
            name.is_none_or(|name| names.insert((part.scope, name))).then_some(())?;
            part.all().into_iter().try_for_each(|plan| self.settle_entries(plan))?;
        }
        let entries =
            root.entries.iter().chain(present.iter().flat_map(|part| part.all_entries().map(|it| it.1)));
        self.spend(entries.filter(|it| is_amount(it)).map(|entry| entry.first).collect(), budget.is_some());
        let is_whole = self.formulation.model.decisions.iter().all(|&var| {
            let range = self.domains.of(var);
            range.is_fixed()
                || [range.nearest(0), range.hi.min(1 << 20)].into_iter().any(|it| self.fix(var, it))
        });
        is_whole.then_some(())
    }

    fn fix(&mut self, var: Var, value: i64) -> bool {
        self.domains.assume([(var, Range::only(value))])
    }

    /// The most that could be left of the budget, if there is one.
    fn room(&self) -> Option<i128> {
        let unspent = self.formulation.measures.first()?.sum.as_ref().filter(|sum| !sum.terms.is_empty())?;
        unspent.range(&self.domains.ranges).most()
    }

    /// Picks each row, flag and position, and gives each amount its floor.
    fn settle_entries(&mut self, plan: &Plan) -> Option<()> {
        for entry in plan.entries.iter().filter(|entry| entry.domain.only().is_none()) {
            let range = self.domains.of(entry.first);
            let mut options: Vec<(Var, i64, bool)> = match &entry.domain {
                Domain::OneOf(values) => values
                    .iter()
                    .enumerate()
                    .map(|(index, &it)| (entry.first + index, 1, it == entry.before))
                    .collect(),
                Domain::Whole { .. } if is_amount(entry) => {
                    let is_weak =
                        plan.written().is_some() && self.rng.f64() < WEAKNESS && self.fix(entry.first, -1);
                    let floor =
                        if plan.written().is_some() { 0 } else { entry.before.as_whole().unwrap_or(0) };
                    let _ = is_weak
                        || self.domains.assume([(entry.first, Range::at_least(range.nearest(floor)))]);
                    continue;
                }
                Domain::Whole { .. } => {
                    let near = range.nearest(0);
                    let values = range.lo.max(near - 32)..=range.hi.min(near + 32);
                    values.map(|it| (entry.first, it, Value::whole(it) == entry.before)).collect()
                }
            };
            self.rng.shuffle(&mut options);
            if plan.written().is_none()
                && entry.significance == Significance::Other
                && self.rng.f64() > 4.0 * ODDITY
            {
                options.sort_by_key(|&(_, _, is_default)| !is_default);
            }
            options.into_iter().any(|(var, value, _)| self.fix(var, value)).then_some(())?;
        }
        Some(())
    }

    /// Takes a few of the parts of one kind, and then as few more as the rules allow.
    fn take_parts(&mut self, parts: &'m [Plan], budget: Option<i128>) -> Option<()> {
        let mut offers: Vec<(bool, &Plan, Var)> = Vec::new();
        for part in parts {
            let is_odd = part.entries.iter().any(|it| {
                it.significance == Significance::Other
                    && it.domain.only().is_some_and(|only| only != it.before)
            });
            offers.extend(part.count.as_var().map(|count| (is_odd && self.rng.f64() > ODDITY, part, count)));
        }
        self.rng.shuffle(&mut offers);
        offers.sort_by_key(|&(is_odd, part, _)| (is_odd, part.follows));
        let mut wanted = self.rng.usize(..=USUAL_PARTS);
        for &(_, part, count) in offers.iter().take(4 * USUAL_PARTS) {
            let mark = self.domains.mark();
            if wanted > 0 && self.fix(count, 1) {
                // The parts leave most of the budget for the points.
                let fits = self.settle_entries(part).is_some()
                    && budget.zip(self.room()).is_none_or(|(all, left)| 2 * left >= all);
                if fits { wanted -= 1 } else { self.domains.undo(mark) }
            }
        }
        let is_settled = offers.iter().rev().all(|&(_, _, count)| {
            let range = self.domains.of(count);
            range.is_fixed() || self.fix(count, range.lo) || self.fix(count, range.lo + 1)
        });
        is_settled.then_some(())
    }

    /// Raises the amounts a step at a time. Each is drawn by its natural share, and a liking for it.
    fn spend(&mut self, amounts: Vec<Var>, has_budget: bool) {
        let usual = usual_room(amounts.iter().map(|&var| self.domains.of(var)));
        let mut draws: Vec<(Var, f64, i64)> = Vec::new();
        for var in amounts {
            let (range, liking) = (self.domains.of(var), self.rng.f64());
            let room = if range.is_bounded() { range.width() } else { FREE_STEPS };
            let weight = natural_share(range, usual)
                * if range.lo > 0 { 0.6 + 0.6 * liking } else { 2.0 * liking * liking };
            let share = if has_budget && range.is_bounded() { room } else { self.rng.i64(0..=room) };
            draws.push((var, weight + 0.01, range.nearest(0).saturating_add(share)));
        }
        let stride = (usual / 16).max(1);
        while !draws.is_empty() {
            let mut ticket = self.rng.f64() * draws.iter().map(|draw| draw.1).sum::<f64>();
            let drawn = draws.iter().position(|draw| {
                ticket -= draw.1;
                ticket <= 0.0
            });
            let (index, (var, _, most)) = (drawn.unwrap_or(0), draws[drawn.unwrap_or(0)]);
            let range = self.domains.of(var);
            let next = range.nearest(0).saturating_add(stride).min(range.hi).min(most);
            if next <= range.nearest(0) || !self.domains.assume([(var, Range::at_least(next))]) {
                draws.swap_remove(index);
            }
        }
    }
}

fn is_amount(entry: &Entry) -> bool {
    entry.significance == Significance::Points && entry.domain.only().is_none()
}
