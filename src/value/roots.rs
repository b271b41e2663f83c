//! Fractional powers, exactly rounded.

use super::{ArithmeticError, Number, Rounding};
use num_bigint::BigUint;

/// The most bits in a number that the work holds. Any base takes an exponent of three decimals up to 7.
const MOST_BITS: u128 = 500_000;

impl Number {
    /// The number to any power, rounded to a whole number with no error. A square root is the power 1/2.
    pub fn rounded_power(self, exponent: Self, rounding: Rounding) -> Result<Self, ArithmeticError> {
        let (power, degree) = exponent.terms();
        if self.numerator < 0 && degree % 2 == 0 {
            return Err(ArithmeticError::RootOfNegative);
        }
        let (top, bottom) = (self.numerator.unsigned_abs(), self.denominator.unsigned_abs());
        let (top, bottom) = if power < 0 { (bottom, top) } else { (top, bottom) };
        if bottom == 0 {
            return Err(ArithmeticError::DivisionByZero);
        }
        let (times, degree) = (power.unsigned_abs(), degree.unsigned_abs());
        if u128::from(top.max(bottom).ilog2() + 1) * u128::from(times) + u128::from(degree) > MOST_BITS {
            return Err(ArithmeticError::PowerTooLong);
        }
        let raised = |term: u64| BigUint::from(term).pow(times as u32);
        let (halves, is_exact) = whole_root(&(raised(top) << degree), &raised(bottom), degree as u32)?;

        // Between two halves, every value rounds as the quarter in the middle does.
        let quarters = 2 * halves + i128::from(!is_exact);
        let sign = if self.numerator < 0 && power % 2 != 0 { -1 } else { 1 };
        let rest = Self::fraction(sign * (quarters % 4), 4)?.rounded(rounding);
        Self::fraction(sign * (quarters / 4) + i128::from(rest.numerator), 1)
    }
}

/// The root of `top / bottom`, rounded down, and whether that lost nothing.
fn whole_root(top: &BigUint, bottom: &BigUint, degree: u32) -> Result<(i128, bool), ArithmeticError> {
    let whole = top / bottom;
    let bits = whole.bits().div_ceil(degree.into());
    if bits > 65 {
        return Err(ArithmeticError::Overflow);
    }
    // Bit by bit, since the library's Newton steps crawl at a high degree.
    let mut root = 0_u128;
    for bit in (0..bits).rev() {
        if BigUint::from(root | 1 << bit).pow(degree) <= whole {
            root |= 1 << bit;
        }
    }
    Ok((root as i128, BigUint::from(root).pow(degree) * bottom == *top))
}
