//! The chance of each total of a roll, and the questions that it answers.

use super::mean::{Mean, strictly_between};
use super::pool::Pool;
use super::totals::{Plan, Totals};
use super::weights::{LEAST_CHANCE, Sum, Weight};
use super::{Comparison, Number, Real, Roll, RollError};
use std::cmp::Ordering;
use std::convert::Infallible;
use std::ops::Range;

/// How far past the listed totals lies the one that stands for all the rest.
const FAR: i64 = 1_000_000_000_000;
const ORDERS: [Ordering; 3] = [Ordering::Less, Ordering::Equal, Ordering::Greater];

/// The odds of a roll: exact while the count of its throws fits in 63 bits, and otherwise right to twelve
/// decimals. What is possible never has the chance 0, and what can fail never has the chance 1.
///
/// ```
/// use statwright::Distribution;
///
/// let odds = Distribution::of(&"2d20kh1+5".parse()?)?;
/// assert_eq!(odds.at_least(15.into()).in_full(), "319/400");
/// # Ok::<(), statwright::RollError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Distribution {
    /// The possible totals, rising. Those of an exploding roll stop where the rest are negligible.
    totals: Vec<i64>,
    chances: Vec<f64>,
    /// The chance of all totals before each index, to one past the last.
    chance_before: Vec<f64>,
    /// The chance of all totals from each index on. It is kept apart so that a far tail stays precise.
    chance_from: Vec<f64>,
    /// The throws that give the totals before each index, to one past the last, if the odds are exact.
    throws_before: Option<Vec<u64>>,
    /// How far rounding has left the sum of the chances above 1.
    surplus: f64,
    /// Any two totals differ by a multiple of this.
    step: i64,
    /// The total above which possible ones may be unlisted.
    unlisted_above: Option<i64>,
    /// The total below which possible ones may be unlisted.
    unlisted_below: Option<i64>,
}

/// One total of a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The total.
    pub total: i64,
    /// The chance of exactly that total.
    pub chance: Real,
}

impl Distribution {
    /// Works out the odds of a roll. One that is past a limit is refused before any work is done.
    pub fn of(roll: &Roll) -> Result<Self, RollError> {
        let plan = Plan::new(roll)?;
        if !plan.is_exact() {
            return Ok(Self::listing(&plan.totals(Pool::chances), plan.step, |chance| chance));
        }
        let totals = plan.totals(Pool::weights::<u64>);
        let throws_before = running_sums(totals.weights.iter().filter(|&&throws| throws > 0));
        Ok(Self {
            throws_before: Some(throws_before),
            ..Self::listing(&totals, plan.step, |throws| throws as f64)
        })
    }

    fn listing<W: Weight>(all: &Totals<W>, step: i64, to_f64: impl Fn(W) -> f64) -> Self {
        let sum = to_f64(Sum::of(&all.weights).value());
        let possible = (0..).zip(&all.weights).filter(|(_, weight)| **weight != W::ZERO);
        let (totals, chances): (Vec<i64>, Vec<f64>) = possible
            .map(|(index, &weight)| (all.lowest + index * step, (to_f64(weight) / sum).floored()))
            .unzip();
        let mut chance_from = running_sums(chances.iter().rev());
        chance_from.reverse();
        let Sum { rounded, lost } = Sum::of(&chances);
        let highest = all.lowest + (all.weights.len() as i64 - 1) * step;
        Self {
            chance_before: running_sums(chances.iter()),
            chance_from,
            throws_before: None,
            surplus: rounded - 1.0 + lost,
            step,
            unlisted_above: all.open_above.map(|reach| all.lowest + reach),
            unlisted_below: all.open_below.map(|reach| highest - reach),
            totals,
            chances,
        }
    }

    /// The listed totals, from the lowest. Those that an open end leaves out have a chance below 10^-18 in all.
    pub fn outcomes(&self) -> impl DoubleEndedIterator<Item = Outcome> + ExactSizeIterator {
        self.totals.iter().enumerate().map(|(index, &total)| Outcome {
            total,
            chance: self.chance_by_order(index..index + 1, total.into(), Comparison::Equal),
        })
    }

    /// Whether totals go on above the listed ones, as they do when dice explode.
    pub fn is_open_above(&self) -> bool {
        self.unlisted_above.is_some()
    }

    /// Whether totals go on below the listed ones, as they do when exploding dice are taken away.
    pub fn is_open_below(&self) -> bool {
        self.unlisted_below.is_some()
    }

    /// The chance of `target` or more.
    pub fn at_least(&self, target: Number) -> Real {
        self.chance(Comparison::AtLeast, target)
    }

    /// The chance of `target` or less.
    pub fn at_most(&self, target: Number) -> Real {
        self.chance(Comparison::AtMost, target)
    }

    /// The chance of `target` itself. Far into an open end, every total is taken to be possible.
    pub fn exactly(&self, target: Number) -> Real {
        self.chance(Comparison::Equal, target)
    }

    /// The chance that the total compares so with `target`.
    pub fn chance(&self, comparison: Comparison, target: Number) -> Real {
        let start = self.totals.partition_point(|&total| Number::from(total) < target);
        let is_listed = self.totals.get(start).is_some_and(|&total| Number::from(total) == target);
        self.chance_by_order(start..start + usize::from(is_listed), target, comparison)
    }

    /// The chance that the total compares so with that of another throw.
    pub fn chance_against(&self, comparison: Comparison, other: &Self) -> Real {
        let mut start = 0;
        let places = other.totals.iter().enumerate().map(|(index, &target)| {
            start += self.totals[start..].iter().take_while(|&&total| total < target).count();
            (index, target, start..start + usize::from(self.totals.get(start) == Some(&target)))
        });
        if let (Some(own), Some(others)) = (&self.throws_before, &other.throws_before) {
            let mut throws = [0; 3];
            for (index, _, equal) in places {
                for (sum, own) in throws.iter_mut().zip(throws_by_order(own, equal)) {
                    *sum += own * i128::from(others[index + 1] - others[index]);
                }
            }
            return exact_chance(throws, comparison);
        }
        let mut sums = [Sum::ZERO; 3];
        for (index, target, equal) in places {
            for (sum, own) in sums.iter_mut().zip(self.chances_by_order(equal, target.into())) {
                sum.add(own * other.chances[index]);
            }
        }
        let can_meet_unlisted = self.totals.iter().any(|&total| other.may_be_unlisted(total.into()));
        let unlisted = [other.is_open_above(), can_meet_unlisted, other.is_open_below()];
        approximate_chance(with_unlisted(sums.map(Sum::value), unlisted), comparison)
    }

    /// The mean total. [`Roll::mean`] is quicker, and exact more often.
    pub fn mean(&self) -> Real {
        let Ok(mean) = self.mean_of(|total| Ok::<_, Infallible>(total.into()));
        mean
    }

    /// The mean of a function of the total. It is the function's value if that never varies, and otherwise
    /// strictly between the least and the greatest, so the mean of 0s and 1s is a chance.
    ///
    /// An open end is tried at one far total. That has no weight, and only keeps the mean from being a value
    /// that every listed total gives; an error there is passed over.
    pub fn mean_of<E>(&self, mut value_at: impl FnMut(i64) -> Result<Real, E>) -> Result<Real, E> {
        let mut mean = Mean::new();
        let before = self.throws_before.as_deref();
        for (index, (&total, &chance)) in self.totals.iter().zip(&self.chances).enumerate() {
            mean.add(value_at(total)?, chance, before.map(|before| before[index + 1] - before[index]));
        }
        for total in self.far_totals() {
            if let Ok(value) = value_at(total) {
                mean.add(value, 0.0, None);
            }
        }
        Ok(mean.finish(before.and_then(|before| before.last().copied()), self.surplus))
    }

    /// For each open end, the unlisted total at which [`Distribution::mean_of`] tries it.
    pub fn far_totals(&self) -> impl Iterator<Item = i64> {
        // For one exploding die this is a whole number of throws, so the far total is a possible one.
        let (lowest, highest) = (self.totals[0], self.totals[self.totals.len() - 1]);
        let period = highest - lowest + 2 * self.step;
        let distance = (FAR / period + 1) * period;
        let below = self.is_open_below().then_some(lowest - distance);
        below.into_iter().chain(self.is_open_above().then_some(highest + distance))
    }

    /// `equal` holds the index of `target`, or is empty where it would stand.
    fn chance_by_order(&self, equal: Range<usize>, target: Number, comparison: Comparison) -> Real {
        match &self.throws_before {
            Some(before) => exact_chance(throws_by_order(before, equal), comparison),
            None => approximate_chance(self.chances_by_order(equal, target), comparison),
        }
    }

    /// The chances of less than `target`, of it, and of more.
    fn chances_by_order(&self, equal: Range<usize>, target: Number) -> [f64; 3] {
        let on_target = if equal.is_empty() { 0.0 } else { self.chances[equal.start] };
        let listed = [self.chance_before[equal.start], on_target, self.chance_from[equal.end]];
        with_unlisted(listed, [self.is_open_below(), self.may_be_unlisted(target), self.is_open_above()])
    }

    fn may_be_unlisted(&self, total: Number) -> bool {
        let Some(total) = total.whole() else { return false };
        let is_far = self.unlisted_above.is_some_and(|edge| total > edge)
            || self.unlisted_below.is_some_and(|edge| total < edge);
        is_far && total.rem_euclid(self.step) == self.totals[0].rem_euclid(self.step)
    }
}

/// 0, and then the sum after each weight.
fn running_sums<'a, W: Weight + 'a>(weights: impl Iterator<Item = &'a W>) -> Vec<W> {
    let mut sum = Sum::ZERO;
    let after_each = weights.map(|&weight| {
        sum.add(weight);
        sum.value()
    });
    std::iter::once(W::ZERO).chain(after_each).collect()
}

fn throws_by_order(before: &[u64], equal: Range<usize>) -> [i128; 3] {
    let (less, at_most, all) = (before[equal.start], before[equal.end], before[before.len() - 1]);
    [less, at_most - less, all - at_most].map(i128::from)
}

fn with_unlisted(chances: [f64; 3], is_possible: [bool; 3]) -> [f64; 3] {
    std::array::from_fn(
        |order| if is_possible[order] { chances[order].max(LEAST_CHANCE) } else { chances[order] },
    )
}

/// Of the weights of less, equal and greater, the sums of those for which a comparison holds and fails.
fn split<W: Copy + Default + std::ops::AddAssign>(by_order: [W; 3], comparison: Comparison) -> (W, W) {
    let (mut holds, mut fails) = (W::default(), W::default());
    for (order, weight) in ORDERS.into_iter().zip(by_order) {
        if comparison.holds(order) { holds += weight } else { fails += weight }
    }
    (holds, fails)
}

fn exact_chance(throws: [i128; 3], comparison: Comparison) -> Real {
    let (holds, fails) = split(throws, comparison);
    Real::ratio(holds, holds + fails)
}

fn approximate_chance(chances: [f64; 3], comparison: Comparison) -> Real {
    match split(chances, comparison) {
        (0.0, _) => Real::ZERO,
        (_, 0.0) => Real::ONE,
        (holds, fails) => strictly_between(holds / (holds + fails), 0.0, 1.0),
    }
}
