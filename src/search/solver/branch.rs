//! Branch and bound. It dives from the most promising open branch, and nothing in it is random or timed,
//! so that a search which ends by itself always gives the same answer.

use super::relax::Relaxation;
use super::{Constraint, Domains, Linear, Range, Solver, Var};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A float this near to a whole number is taken for it.
const TOLERANCE: f64 = 1e-6;
/// A relaxation's point is rounded to a whole one at every so many branches.
const ROUNDING_PERIOD: u64 = 16;

pub struct Objective<'o> {
    /// Never more than the score of a point. With none, every point must be tried.
    pub sum: Option<&'o Linear>,
    /// The score of a point at which every decision is fixed, if it is accepted. Less is better.
    pub judge: &'o mut dyn FnMut(&[Range]) -> Option<f64>,
    /// Is asked at every branch whether to go on.
    pub proceed: &'o mut dyn FnMut() -> bool,
}

#[derive(Clone)]
pub struct Found {
    pub point: Vec<Range>,
    pub score: f64,
}

impl Found {
    fn values(&self) -> Vec<f64> {
        self.point.iter().map(|range| range.lo as f64).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// No point is better than the one found. If none was found, there is none.
    Exhausted,
    Stopped,
    /// The constraints leave the objective without a bound.
    Open,
}

#[derive(Clone, Default)]
struct Branch {
    path: Vec<(Var, Range)>,
    /// The least score in the branch above.
    floor: Option<f64>,
}

struct Tree<'s, 'o> {
    solver: &'s Solver<'s>,
    domains: Domains<'s>,
    objective: Objective<'o>,
    best: Option<Found>,
    visited: u64,
    /// For each variable and side: how much branching on it has raised the floor in all, and how often.
    gains: FxHashMap<(Var, bool), (f64, f64)>,
}

enum Visit {
    Closed,
    Open,
    /// The likelier side first.
    Split(Var, [Range; 2], Option<f64>),
}

impl Solver<'_> {
    /// The best point within `domains`. `known` is one to start from.
    pub fn minimize(
        &self,
        domains: Domains,
        known: Option<&Found>,
        objective: Objective,
    ) -> (Option<Found>, Ending) {
        let mut tree =
            Tree { solver: self, domains, objective, best: None, visited: 0, gains: FxHashMap::default() };
        if let Some(known) = known {
            tree.judge_whole(&known.values());
        }
        let ending = tree.search();
        (tree.best, ending)
    }
}

impl Tree<'_, '_> {
    fn search(&mut self) -> Ending {
        let (root, mut climbed) = (self.domains.mark(), f64::INFINITY);
        let mut waiting = BTreeMap::from([((i64::MIN, Reverse(0)), Branch::default())]);
        while let Some((_, mut branch)) = waiting.pop_first() {
            self.domains.undo(root);
            let mut assumed = 0;
            while !self.is_beaten(branch.floor) {
                if !(self.objective.proceed)() {
                    return Ending::Stopped;
                }
                self.visited += 1;
                if self.objective.sum.is_none() && self.best.as_ref().is_some_and(|best| best.score < climbed)
                {
                    self.domains.undo(root);
                    (climbed, assumed) = (self.climb(), 0);
                }
                match self.visit(&branch, assumed) {
                    Visit::Closed => break,
                    Visit::Open => return Ending::Open,
                    Visit::Split(var, [first, second], floor) => {
                        (assumed, branch.floor) = (branch.path.len(), floor.or(branch.floor));
                        let mut other = branch.clone();
                        other.path.push((var, second));
                        branch.path.push((var, first));
                        waiting.insert(
                            (other.floor.map_or(i64::MIN, whole_above), Reverse(self.visited)),
                            other,
                        );
                    }
                }
            }
        }
        Ending::Exhausted
    }

    /// Moves steps from one decision to another while that betters the best point, and gives its score.
    /// With no sum to steer by, branching alone would spend all its time in one corner.
    fn climb(&mut self) -> f64 {
        let decisions = self.solver.model.decisions.iter().copied().map(Some);
        let ends: Vec<Option<Var>> = decisions
            .filter(|it| it.is_some_and(|var| !self.domains.of(var).is_fixed()))
            .chain([None])
            .collect();
        let score = |tree: &Self| tree.best.as_ref().map_or(f64::INFINITY, |best| best.score);
        loop {
            let before = score(self);
            for (&from, &to) in
                ends.iter().flat_map(|from| ends.iter().map(move |to| (from, to))).filter(|it| it.0 != it.1)
            {
                for steps in (0..20).map(|power| 1 << power) {
                    let (Some(best), last) = (&self.best, score(self)) else { break };
                    let moves = [(from, -steps), (to, steps)]
                        .map(|(var, by)| var.map(|var| (var, best.point[var.index()].lo + by)));
                    if moves
                        .iter()
                        .flatten()
                        .any(|&(var, value)| self.domains.of(var).nearest(value) != value)
                    {
                        break;
                    }
                    let mut values = best.values();
                    moves.iter().flatten().for_each(|&(var, value)| values[var.index()] = value as f64);
                    if !(self.objective.proceed)() {
                        return last;
                    } else if !self.judge_whole(&values) || score(self) == last {
                        break;
                    }
                }
            }
            if score(self) == before {
                return before;
            }
        }
    }

    /// An open binary variable on which hangs a constraint that the relaxation cannot state without bounds.
    fn left_out_switch(&self) -> Option<Var> {
        let is_open = |var: &Var| self.domains.of(*var) == Range::BINARY;
        self.solver.constraints.iter().find_map(|constraint| match constraint {
            Constraint::Within { sum, when: Some((var, _)), .. } if is_open(var) => {
                (!sum.range(&self.domains.ranges).is_bounded()).then_some(*var)
            }
            Constraint::Product { product, factors } if !self.domains.of(*product).is_bounded() => {
                factors.iter().copied().find(is_open)
            }
            _ => None,
        })
    }

    /// The most that the sum may be at a better point.
    fn cutoff(&self) -> Option<i64> {
        self.best.as_ref().map(|best| (best.score.ceil() as i64).saturating_sub(1))
    }

    fn is_beaten(&self, floor: Option<f64>) -> bool {
        floor.zip(self.cutoff()).is_some_and(|(floor, cutoff)| whole_above(floor) > cutoff)
    }

    /// So many steps of the branch's path are assumed already.
    fn visit(&mut self, branch: &Branch, assumed: usize) -> Visit {
        let sum = self.objective.sum;
        if !self.domains.assume(branch.path[assumed..].iter().copied())
            || sum
                .zip(self.cutoff())
                .is_some_and(|(sum, most)| !self.domains.assume_sum(sum, Range::at_most(most)))
        {
            return Visit::Closed;
        }
        let (values, least, slopes) = match self.solver.relax(&self.domains.ranges, sum) {
            Relaxation::Infeasible => return Visit::Closed,
            Relaxation::Unbounded => {
                let sides = [Range::at_least(1), Range::at_most(0)];
                return self.left_out_switch().map_or(Visit::Open, |var| Visit::Split(var, sides, None));
            }
            Relaxation::Point { values, least, slopes } => (values, least, slopes),
        };
        if let (Some(&(var, range)), Some(before), Some(now)) = (branch.path.last(), branch.floor, least) {
            let (total, count) = self.gains.entry((var, range.least().is_some())).or_default();
            (*total, *count) = (*total + (now - before).max(0.0), *count + 1.0);
        }
        let floor = least.map(|least| sum.map_or(least, |sum| self.on_step(sum, least)));
        if self.is_beaten(floor) {
            return Visit::Closed;
        }
        let is_whole =
            self.solver.model.decisions.iter().all(|var| fraction(values[var.index()]) < TOLERANCE);
        let was_judged = is_whole && self.judge_whole(&values);
        if !was_judged && self.visited % ROUNDING_PERIOD == 1 {
            self.judge_rounded(&values);
        }
        if self.is_beaten(floor) {
            return Visit::Closed;
        }
        let split = self.split(&values);
        if least.is_some_and(|least| !self.narrow_by_slopes(least, &slopes)) {
            return Visit::Closed;
        }
        split.map_or(Visit::Closed, |(var, sides)| Visit::Split(var, sides, least))
    }

    /// The next value that a sum can take, as its open terms move in steps.
    fn on_step(&self, sum: &Linear, least: f64) -> f64 {
        let (mut fixed, mut step) = (sum.constant as f64, 0);
        for &(var, coefficient) in &sum.terms {
            match self.domains.of(var) {
                range if range.is_fixed() => fixed += range.lo as f64 * coefficient as f64,
                _ => step = num_integer::gcd(step, coefficient),
            }
        }
        if step < 2 { least } else { fixed + whole_above((least - fixed) / step as f64) as f64 * step as f64 }
    }

    /// A variable at one end of its range can move only so far before the score passes the best.
    fn narrow_by_slopes(&mut self, least: f64, slopes: &[(Var, f64)]) -> bool {
        let Some(cutoff) = self.cutoff() else { return true };
        let room = cutoff as f64 - least + slack(least);
        let narrowed = slopes.iter().filter(|(_, slope)| slope.abs() > 1e-3).filter_map(|&(var, slope)| {
            let (range, steps) = (self.domains.of(var), (room / slope.abs() * (1.0 + 1e-4)) as i64 as i128);
            Some(match slope > 0.0 {
                true => (var, Range::holding(None, Some(range.least()? + steps))),
                false => (var, Range::holding(Some(range.most()? - steps), None)),
            })
        });
        let narrowed: Vec<_> = narrowed.collect();
        self.domains.assume(narrowed)
    }

    /// Gives whether the constraints allow the point.
    fn judge_whole(&mut self, values: &[f64]) -> bool {
        let (mark, decisions) = (self.domains.mark(), &self.solver.model.decisions);
        let fixed = decisions.iter().map(|&var| (var, Range::only(values[var.index()].round() as i64)));
        let is_allowed = self.domains.assume(fixed);
        if is_allowed {
            self.judge();
        }
        self.domains.undo(mark);
        is_allowed
    }

    /// Fixes one decision after another as near to its value as the constraints allow, the surest first.
    fn judge_rounded(&mut self, values: &[f64]) {
        let (mark, mut decisions) = (self.domains.mark(), self.solver.model.decisions.clone());
        decisions.sort_by_key(|&var| {
            (self.domains.of(var) != Range::BINARY, Reverse((values[var.index()].min(1.0) * 1000.0) as i64))
        });
        let is_allowed = decisions.into_iter().all(|var| {
            let (value, range) = (values[var.index()], self.domains.of(var));
            let near = range.nearest(value.round() as i64);
            range.is_fixed()
                || [near, near - 1, near + 1]
                    .into_iter()
                    .any(|it| self.domains.assume([(var, Range::only(it))]))
        });
        if is_allowed {
            self.judge();
        }
        self.domains.undo(mark);
    }

    fn judge(&mut self) {
        let Some(score) = (self.objective.judge)(&self.domains.ranges) else { return };
        if self.best.as_ref().is_none_or(|best| score < best.score) {
            self.best = Some(Found { point: self.domains.ranges.clone(), score });
        }
    }

    /// Two ranges for one variable, which cut off what is wrong with a point or else come closer to it.
    /// There are none once every decision is fixed.
    fn split(&self, values: &[f64]) -> Option<(Var, [Range; 2])> {
        let is_open = |var: &Var| !self.domains.of(*var).is_fixed();
        let width = |var: &Var| self.domains.of(*var).width();
        let narrowest = self.solver.model.decisions.iter().copied().filter(is_open).min_by_key(width)?;
        let var = (self.worst_product(values))
            .or_else(|| self.likeliest_fraction(values))
            .or_else(|| self.broken_condition(values))
            .unwrap_or(narrowest);
        let (range, value) = (self.domains.of(var), values[var.index()]);
        let below = ((value + TOLERANCE).floor() as i64).clamp(range.lo, range.hi - 1);
        let (low, high) = (Range::at_most(below), Range::at_least(below + 1));
        Some((var, if value - below as f64 >= 0.5 { [high, low] } else { [low, high] }))
    }

    /// The narrower factor of the product that is furthest out.
    fn worst_product(&self, values: &[f64]) -> Option<Var> {
        let errors = self.solver.constraints.iter().filter_map(|constraint| {
            let Constraint::Product { product, factors } = constraint else { return None };
            let error =
                (values[product.index()] - values[factors[0].index()] * values[factors[1].index()]).abs();
            let factor = *factors.iter().min_by_key(|&&var| self.domains.of(var).width())?;
            (error > 0.5 && self.domains.of(factor).width() > 1).then_some((error, factor))
        });
        errors.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, factor)| factor)
    }

    /// Of the variables that are not whole, the one whose branches have raised the floor most.
    fn likeliest_fraction(&self, values: &[f64]) -> Option<Var> {
        let (total, count) =
            self.gains.values().fold((1.0, 1.0), |sum, gain| (sum.0 + gain.0, sum.1 + gain.1));
        let promise = |var: Var| {
            let gain =
                |side| self.gains.get(&(var, side)).map_or(total / count, |(total, count)| total / count);
            let weight = if self.domains.of(var) == Range::BINARY { 2.0 } else { 1.0 };
            (gain(false) + 0.01) * (gain(true) + 0.01) * (weight + fraction(values[var.index()]))
        };
        let broken = (0..values.len()).map(Var::new);
        let broken = broken
            .filter(|&var| fraction(values[var.index()]) >= TOLERANCE && !self.domains.of(var).is_fixed());
        broken.rev().max_by(|&a, &b| promise(a).total_cmp(&promise(b)))
    }

    /// The open variable of a constraint that the relaxation had to leave out, and that the point breaks.
    fn broken_condition(&self, values: &[f64]) -> Option<Var> {
        let at = |var: &Var| values[var.index()];
        self.solver.constraints.iter().find_map(|constraint| {
            let var = match constraint {
                Constraint::Within { sum, range, when: Some((var, value)) } if (at(var) > 0.5) == *value => {
                    let total: f64 = sum.terms.iter().map(|(var, it)| at(var) * *it as f64).sum();
                    let total = (total.round() as i64).saturating_add(sum.constant);
                    (range.nearest(total) != total).then_some(*var)?
                }
                Constraint::Product { product, factors }
                    if (at(product) - at(&factors[0]) * at(&factors[1])).abs() > 0.5 =>
                {
                    *factors.iter().min_by_key(|&&var| self.domains.of(var).width())?
                }
                _ => return None,
            };
            (!self.domains.of(var).is_fixed()).then_some(var)
        })
    }
}

fn fraction(value: f64) -> f64 {
    (value - value.round()).abs()
}

/// How far off a float from the relaxation may be.
fn slack(value: f64) -> f64 {
    1e-4 + value.abs() * 1e-8
}

fn whole_above(floor: f64) -> i64 {
    (floor - slack(floor)).ceil() as i64
}
