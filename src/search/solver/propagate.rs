//! Narrows each variable's range to what the constraints leave of it. This is exact.

use super::{Constraint, Linear, Range, Solver, Var};
use std::collections::VecDeque;

/// Ranges with no bound can be narrowed for ever, so each constraint gets about so many turns.
const TURNS: usize = 40;

/// The ranges at one point of a search, with the way back.
#[derive(Clone)]
pub struct Domains<'s> {
    solver: &'s Solver<'s>,
    pub ranges: Vec<Range>,
    trail: Vec<(Var, Range)>,
    queue: VecDeque<u32>,
    is_queued: Vec<bool>,
}

/// A sum's least or most: the total of its bounded terms, and how many have no bound.
#[derive(Clone, Copy)]
struct Extreme(i128, u32);

impl Extreme {
    fn add(&mut self, term: Option<i128>) {
        match term {
            Some(term) => self.0 += term,
            None => self.1 += 1,
        }
    }

    fn total(self) -> Option<i128> {
        (self.1 == 0).then_some(self.0)
    }

    fn without(self, term: Option<i128>) -> Option<i128> {
        (self.1 == u32::from(term.is_none())).then(|| self.0 - term.unwrap_or(0))
    }
}

impl<'s> Solver<'s> {
    /// The ranges before anything is chosen, unless the constraints already clash.
    pub fn start(&'s self) -> Option<Domains<'s>> {
        let count = self.constraints.len();
        let mut domains = Domains {
            solver: self,
            ranges: self.model.ranges.raw.clone(),
            trail: Vec::new(),
            queue: (0..count as u32).collect(),
            is_queued: vec![true; count],
        };
        (!self.model.is_impossible && domains.settle()).then_some(domains)
    }
}

impl Domains<'_> {
    pub fn of(&self, var: Var) -> Range {
        self.ranges[var.index()]
    }

    /// What `undo` goes back to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for (var, range) in self.trail.drain(mark..).rev() {
            self.ranges[var.index()] = range;
        }
        for index in self.queue.drain(..) {
            self.is_queued[index as usize] = false;
        }
    }

    /// Narrows these variables and all that follows. If that clashes, nothing changes.
    pub fn assume(&mut self, assumed: impl IntoIterator<Item = (Var, Range)>) -> bool {
        self.attempt(|domains| assumed.into_iter().all(|(var, range)| domains.narrow(var, range)))
    }

    /// The same for a sum. It is not kept in the range when other variables narrow later.
    pub fn assume_sum(&mut self, sum: &Linear, range: Range) -> bool {
        self.attempt(|domains| domains.within(sum, range, None))
    }

    fn attempt(&mut self, narrow: impl FnOnce(&mut Self) -> bool) -> bool {
        let mark = self.mark();
        let holds = narrow(self) && self.settle();
        if !holds {
            self.undo(mark);
        }
        holds
    }

    /// Tries each of some binary variables, of which one is 1, and keeps what holds for them all.
    pub fn probe(&mut self, alternatives: &[Var]) -> bool {
        let mut hull: Option<Vec<Range>> = None;
        for &var in alternatives {
            let mark = self.mark();
            if self.assume([(var, Range::only(1))]) {
                let hull = hull.get_or_insert_with(|| self.ranges.clone());
                hull.iter_mut().zip(&self.ranges).for_each(|(hull, range)| *hull = hull.hull(*range));
                self.undo(mark);
            }
        }
        hull.is_some_and(|hull| self.assume((0..).map(Var::new).zip(hull)))
    }

    fn narrow(&mut self, var: Var, range: Range) -> bool {
        let (old, new) = (self.of(var), self.of(var).meet(range));
        if new != old && !new.is_empty() {
            self.trail.push((var, old));
            self.ranges[var.index()] = new;
            for &reader in &self.solver.readers[var] {
                if !std::mem::replace(&mut self.is_queued[reader as usize], true) {
                    self.queue.push_back(reader);
                }
            }
        }
        !new.is_empty()
    }

    fn settle(&mut self) -> bool {
        for _ in 0..TURNS * (self.is_queued.len() + 10) {
            let Some(index) = self.queue.pop_front() else { break };
            self.is_queued[index as usize] = false;
            let holds = match self.solver.constraints[index as usize] {
                Constraint::Within { sum, range, when } => self.within(sum, *range, *when),
                &Constraint::Spelling { source, start, first, size } => {
                    self.spelling(source, start, first, size)
                }
                Constraint::Product { product, factors } => self.product(*product, *factors),
            };
            if !holds {
                return false;
            }
        }
        true
    }

    fn within(&mut self, sum: &Linear, range: Range, when: Option<(Var, bool)>) -> bool {
        if when.is_some_and(|(var, value)| self.of(var) == Range::only(i64::from(!value))) {
            return true;
        }
        let [mut least, mut most] = [Extreme(sum.constant.into(), 0); 2];
        let mut widest = 0;
        for &(var, coefficient) in &sum.terms {
            let (lo, hi) = self.of(var).scaled(coefficient);
            least.add(lo);
            most.add(hi);
            widest = widest.max(hi.zip(lo).map_or(i128::MAX, |(hi, lo)| hi - lo));
        }
        let room_above = range.most().zip(least.total()).map_or(i128::MAX, |(bound, least)| bound - least);
        let room_below = range.least().zip(most.total()).map_or(i128::MAX, |(bound, most)| most - bound);
        let room = room_above.min(room_below);
        if let Some((var, value)) = when
            && !self.of(var).is_fixed()
        {
            return room >= 0 || self.narrow(var, Range::only(i64::from(!value)));
        } else if room < 0 || room >= widest && widest < i128::MAX {
            return room >= 0;
        }
        sum.terms.iter().all(|&(var, coefficient)| {
            let (lo, hi) = self.of(var).scaled(coefficient);
            if hi.zip(lo).is_some_and(|(hi, lo)| hi - lo <= room) {
                return true;
            }
            let at_least = range.least().zip(most.without(hi)).map(|(bound, others)| bound - others);
            let at_most = range.most().zip(least.without(lo)).map(|(bound, others)| bound - others);
            self.narrow(var, Range::quotients(at_least, at_most, coefficient))
        })
    }

    fn spelling(&mut self, source: Var, start: i64, first: Var, size: usize) -> bool {
        let (range, mut left) = (self.of(source), Range::new(i64::MAX, i64::MIN));
        for (member, value) in (0..size).map(|index| first + index).zip(start..) {
            if range.nearest(value) == value && self.of(member).hi > 0 {
                left = left.hull(Range::only(value));
            } else if !self.narrow(member, Range::only(0)) {
                return false;
            }
        }
        self.narrow(source, left)
    }

    fn product(&mut self, product: Var, [a, b]: [Var; 2]) -> bool {
        let sign = if a == b { Range::at_least(0) } else { Range::ANY };
        self.narrow(product, self.of(a).times(self.of(b)).meet(sign))
            && [(a, b), (b, a)].into_iter().all(|(factor, other)| {
                let (whole, by) = (self.of(product), self.of(other));
                let within = |by: i64| Range::quotients(whole.least(), whole.most(), by);
                let root = |most: i128| most.isqrt() as i64;
                let left = match whole.most() {
                    Some(most) if a == b => Range::new(-root(most), root(most)),
                    _ if by.lo <= 0 && by.hi >= 0 => Range::ANY,
                    _ if by.is_bounded() => within(by.lo).hull(within(by.hi)),
                    _ => within(by.nearest(0)).hull(Range::only(0)),
                };
                self.narrow(factor, left)
            })
    }
}
