//! A weighted mean, taken one value at a time.

use super::Real;
use super::real::nearest_round;
use super::weights::Sum;
use num_integer::Integer;

pub(super) struct Mean {
    /// The sum of each value times its count of throws, as a fraction, while all of it is exact and fits.
    exact: Option<(i128, i128)>,
    /// The sum of each value times its chance.
    approximate: Sum<f64>,
    first: Option<Real>,
    varies: bool,
    least: f64,
    greatest: f64,
}

impl Mean {
    pub fn new() -> Self {
        let (least, greatest) = (f64::INFINITY, f64::NEG_INFINITY);
        Self { exact: Some((0, 1)), approximate: Sum::ZERO, first: None, varies: false, least, greatest }
    }

    pub fn add(&mut self, value: Real, chance: f64, throws: Option<u64>) {
        self.exact = self.exact_sum_with(value, throws);
        self.varies |= *self.first.get_or_insert(value) != value;
        let value = value.to_f64();
        self.approximate.add(value * chance);
        self.least = self.least.min(value);
        self.greatest = self.greatest.max(value);
    }

    fn exact_sum_with(&self, value: Real, throws: Option<u64>) -> Option<(i128, i128)> {
        let ((sum, common), (top, bottom)) = (self.exact?, value.exact()?.wide());
        let more = top * i128::from(throws?);
        if bottom == common {
            return Some((sum.checked_add(more)?, common));
        }
        let wider = common.checked_mul(bottom / bottom.gcd(&(common % bottom)))?;
        Some((sum.checked_mul(wider / common)?.checked_add(more.checked_mul(wider / bottom)?)?, wider))
    }

    /// The mean, given the count of all throws, and how far the chances add up to more than 1.
    pub fn finish(self, throws: Option<u64>, surplus: f64) -> Real {
        if let (Some(only), false) = (self.first, self.varies) {
            return only;
        }
        if let (Some((sum, common)), Some(throws)) = (self.exact, throws)
            && let Some(bottom) = common.checked_mul(throws.into())
        {
            return Real::ratio(sum, bottom);
        }
        let Sum { rounded, lost } = self.approximate;
        let mean = if rounded.is_finite() { rounded + (lost - rounded * surplus) } else { rounded };
        // Values of both signs that cancel leave only their rounding errors.
        let cancels = mean.abs() < self.greatest.min(-self.least).min(1.0) * 1e-14;
        if cancels { Real::ZERO } else { strictly_between(mean, self.least, self.greatest) }
    }
}

/// An approximate result that is known to lie between two bounds, and on neither.
pub(super) fn strictly_between(value: f64, least: f64, greatest: f64) -> Real {
    // An even chance or a whole mean must not fall short of itself by the last bits, or it would round down.
    let round = nearest_round(value);
    let value = if (value - round).abs() <= value.abs() * 4.0 * f64::EPSILON { round } else { value };
    Real::approximate(value.max(least.next_up()).min(greatest.next_down()))
}
