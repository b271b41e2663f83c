//! Arithmetic on the weights of consecutive totals.
//!
//! No weight is ever taken from another, so a tail is as precise as the middle, and a weight is 0 only
//! where its total is impossible.

use std::ops::{Add, Div, Mul, Sub};

/// The least chance of a possible total. The product of two is still a normal `f64`.
pub(super) const LEAST_CHANCE: f64 = 1e-150;

/// A count of throws (`u64`) or a chance (`f64`).
pub(super) trait Weight:
    Copy + PartialEq + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    const ZERO: Self;
    const ONE: Self;

    fn of(count: usize) -> Self;

    /// What weights with this sum are divided by: chances must add up to 1, and counts stay as they are.
    fn divisor(self) -> Self;

    /// The weight, kept from underflowing.
    fn floored(self) -> Self;

    /// The weight of `part` out of `whole` equally likely faces.
    fn share(part: usize, whole: usize) -> Self {
        Self::of(part) / Self::of(whole).divisor()
    }
}

impl Weight for u64 {
    const ZERO: Self = 0;
    const ONE: Self = 1;

    fn of(count: usize) -> Self {
        count as Self
    }

    fn divisor(self) -> Self {
        1
    }

    fn floored(self) -> Self {
        self
    }
}

impl Weight for f64 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;

    fn of(count: usize) -> Self {
        count as Self
    }

    fn divisor(self) -> Self {
        self
    }

    fn floored(self) -> Self {
        if self > 0.0 && self < LEAST_CHANCE { LEAST_CHANCE } else { self }
    }
}

/// A sum that keeps what each addition rounds away (Knuth's two-sum).
#[derive(Clone, Copy)]
pub(super) struct Sum<W> {
    pub rounded: W,
    pub lost: W,
}

impl<W: Weight> Sum<W> {
    pub const ZERO: Self = Self { rounded: W::ZERO, lost: W::ZERO };

    pub fn of(weights: &[W]) -> Self {
        let mut sum = Self::ZERO;
        for &weight in weights {
            sum.add(weight);
        }
        sum
    }

    pub fn add(&mut self, more: W) {
        let sum = self.rounded + more;
        let added = sum - self.rounded;
        self.lost = self.lost + ((self.rounded - (sum - added)) + (more - added));
        self.rounded = sum;
    }

    pub fn value(self) -> W {
        self.rounded + self.lost
    }
}

/// The weights after one more die, with `sides` faces that each weigh `face`.
pub(super) fn with_die<W: Weight>(weights: &[W], sides: usize, face: W) -> Vec<W> {
    // Rounding only adds up over a long run, and keeping track of it is slower.
    let mut sums = if sides > 256 {
        window_sums(weights, sides, Sum::add)
    } else {
        window_sums(weights, sides, |sum, more| sum.rounded = sum.rounded + more)
    };
    for sum in &mut sums {
        *sum = (*sum * face).floored();
    }
    sums
}

/// The sum of every `width` neighbours. Each is the end of one block and the start of the next.
fn window_sums<W: Weight>(weights: &[W], width: usize, add: impl Fn(&mut Sum<W>, W)) -> Vec<W> {
    let mut sums = vec![W::ZERO; weights.len() + width - 1];
    for (index, block) in weights.chunks(width).enumerate() {
        let (own, next) = sums[index * width..].split_at_mut(width);
        let (mut start, mut end) = (Sum::ZERO, Sum::ZERO);
        for (sum, &weight) in own.iter_mut().zip(block) {
            add(&mut start, weight);
            *sum = *sum + start.value();
        }
        for sum in &mut own[block.len()..] {
            *sum = *sum + start.value();
        }
        for (sum, &weight) in next[..block.len() - 1].iter_mut().zip(&block[1..]).rev() {
            add(&mut end, weight);
            *sum = end.value();
        }
    }
    sums
}

/// Adds `weights` times `factor` to the start of `sums`, as far as both go.
pub(super) fn add_scaled<W: Weight>(sums: &mut [W], weights: &[W], factor: W) {
    for (sum, &weight) in sums.iter_mut().zip(weights) {
        *sum = (*sum + weight * factor).floored();
    }
}

/// The weights of the sum of two results, where the totals of `other` are `stride` apart.
pub(super) fn convolved<W: Weight>(weights: &[W], other: &[W], stride: usize) -> Vec<W> {
    let mut sums = vec![W::ZERO; weights.len() + (other.len() - 1) * stride];
    for (index, &factor) in other.iter().enumerate() {
        add_scaled(&mut sums[index * stride..], weights, factor);
    }
    sums
}

/// The weights of no hits, one hit and so on up to `most`, among `dice` dice.
pub(super) fn binomial<W: Weight>(dice: usize, hit: W, miss: W, most: usize) -> Vec<W> {
    let mut row = vec![W::ZERO; most + 1];
    row[0] = W::ONE;
    for thrown in 1..=dice {
        let mut one_fewer = W::ZERO;
        for weight in &mut row[..=thrown.min(most)] {
            (*weight, one_fewer) = ((*weight * miss + one_fewer * hit).floored(), *weight);
        }
    }
    row
}
