//! A number that is exact for as long as it can be.
//!
//! Only operations that IEEE 754 rounds correctly are used, so every system gives the same bits.

use super::{ArithmeticError, Number, Rounding};
use std::cmp::Ordering;

/// How far past 1 the errors of two chances can carry their sum.
const SLACK: f64 = 1e-14;

/// An exact [`Number`] while that fits, and otherwise an `f64`. Its arithmetic never overflows.
///
/// What is merely close to 0 or 1 stays on its own side of them. `==` tells an exact value from an
/// approximate one; [`Real::compare`] goes by size alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Real(Form);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Form {
    Exact(Number),
    /// The bits of a normal `f64`: never 0, infinite or NaN.
    Approximate(u64),
}

impl Real {
    /// Exactly 0.
    pub const ZERO: Self = Self(Form::Exact(Number { numerator: 0, denominator: 1 }));
    /// Exactly 1.
    pub const ONE: Self = Self(Form::Exact(Number { numerator: 1, denominator: 1 }));

    /// An approximate value. Past the range of an `f64` it stops at the largest or smallest, so it is never 0.
    pub fn approximate(value: f64) -> Self {
        let size = if value.is_nan() { f64::MAX } else { value.abs().clamp(f64::MIN_POSITIVE, f64::MAX) };
        Self(Form::Approximate(if value.is_sign_negative() { -size } else { size }.to_bits()))
    }

    /// `top / bottom`, where `bottom` is not 0.
    pub(super) fn ratio(top: i128, bottom: i128) -> Self {
        Number::fraction(top, bottom).map_or_else(|_| Self::approximate(quotient(top, bottom)), Self::from)
    }

    /// The number, if it is exact.
    pub fn exact(self) -> Option<Number> {
        match self.0 {
            Form::Exact(number) => Some(number),
            Form::Approximate(_) => None,
        }
    }

    /// The value as an `f64`. [`Real::approximate`] gives an approximate value back unchanged.
    pub fn to_f64(self) -> f64 {
        match self.0 {
            Form::Exact(Number { numerator, denominator: 1 }) => numerator as f64,
            Form::Exact(number) => quotient(number.numerator.into(), number.denominator.into()),
            Form::Approximate(bits) => f64::from_bits(bits),
        }
    }

    /// The value as a fraction, within 1/2^62 of it and never 0 unless it is 0.
    pub fn to_number(self) -> Result<Number, ArithmeticError> {
        if let Some(number) = self.exact() {
            return Ok(number);
        }
        let (value, scale) = (self.to_f64(), 1_i128 << 62);
        if value.abs() > i64::MAX as f64 {
            return Err(ArithmeticError::Overflow);
        }
        Number::fraction((value.abs() * scale as f64).ceil().copysign(value) as i128, scale)
    }

    /// The sum.
    pub fn plus(self, other: Self) -> Self {
        if let (Some(one), Some(other)) = (self.exact(), other.exact()) {
            let ((a, b), (c, d)) = (one.wide(), other.wide());
            return Self::ratio(a * d + c * b, b * d);
        }
        if self == Self::ZERO || other == Self::ZERO {
            return if self == Self::ZERO { other } else { self };
        }
        let (a, b) = (self.to_f64(), other.to_f64());
        let (sum, larger, smaller) = (a + b, a.max(b), a.min(b));
        if sum == 0.0 {
            return Self::ZERO;
        }
        // Rounding must not make a certainty of `1 - p`, `p + q` or `p + q - p * q`.
        let is_sum_of_chances = larger < 1.0 || larger <= 2.0 && smaller < 0.0;
        let are_round = a == nearest_round(a) && b == nearest_round(b);
        if is_sum_of_chances && !are_round && (1.0..1.0 + SLACK).contains(&sum) {
            return Self::approximate(1.0_f64.next_down());
        }
        Self::approximate(sum)
    }

    /// The difference.
    pub fn minus(self, other: Self) -> Self {
        match self.exact().zip(other.exact()).map(|(one, other)| one.minus(other)) {
            Some(Ok(difference)) => difference.into(),
            _ => self.plus(other.times((-1).into())),
        }
    }

    /// The product.
    pub fn times(self, other: Self) -> Self {
        if let (Some(one), Some(other)) = (self.exact(), other.exact()) {
            let ((a, b), (c, d)) = (one.wide(), other.wide());
            return Self::ratio(a * c, b * d);
        }
        if self == Self::ZERO || other == Self::ZERO {
            return Self::ZERO;
        }
        Self::approximate(self.to_f64() * other.to_f64())
    }

    /// The quotient. Only dividing by 0 fails.
    pub fn divided_by(self, other: Self) -> Result<Self, ArithmeticError> {
        if other == Self::ZERO {
            return Err(ArithmeticError::DivisionByZero);
        }
        if let (Some(one), Some(other)) = (self.exact(), other.exact()) {
            let ((a, b), (c, d)) = (one.wide(), other.wide());
            return Ok(Self::ratio(a * d, b * c));
        }
        Ok(if self == Self::ZERO { self } else { Self::approximate(self.to_f64() / other.to_f64()) })
    }

    /// The value to a whole power. Only a negative power of 0 fails.
    pub fn raised_to(self, exponent: i64) -> Result<Self, ArithmeticError> {
        let base = if exponent < 0 { Self::ONE.divided_by(self)? } else { self };
        Ok(base.multiplied_out(exponent.unsigned_abs()))
    }

    pub(super) fn multiplied_out(self, times: u64) -> Self {
        if times == 0 {
            return Self::ONE;
        }
        let half = self.multiplied_out(times / 2);
        if times.is_multiple_of(2) { half.times(half) } else { half.times(half).times(self) }
    }

    /// Which is larger.
    pub fn compare(self, other: Self) -> Ordering {
        match (self.exact(), other.exact()) {
            (Some(one), Some(other)) => one.cmp(&other),
            _ => self.to_f64().total_cmp(&other.to_f64()),
        }
    }

    /// A whole number, which is exact if it fits in one.
    pub fn rounded(self, rounding: Rounding) -> Self {
        match self.to_number() {
            Ok(number) => number.rounded(rounding).into(),
            Err(_) => self,
        }
    }
}

/// The nearest sixteenth. A result that is one, such as an even chance or a whole mean, is no accident.
pub(super) fn nearest_round(value: f64) -> f64 {
    (value * 16.0).round() / 16.0
}

/// `top / bottom`, which is 1 only if they are equal.
fn quotient(top: i128, bottom: i128) -> f64 {
    let quotient = top as f64 / bottom as f64;
    let size = match top.unsigned_abs().cmp(&bottom.unsigned_abs()) {
        Ordering::Less => quotient.abs().min(1.0_f64.next_down()),
        Ordering::Equal => 1.0,
        Ordering::Greater => quotient.abs().max(1.0_f64.next_up()),
    };
    size.copysign(quotient)
}

impl From<Number> for Real {
    fn from(number: Number) -> Self {
        Self(Form::Exact(number))
    }
}

impl From<i64> for Real {
    fn from(whole: i64) -> Self {
        Number::from(whole).into()
    }
}
