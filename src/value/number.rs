//! Exact fractions.

use super::RollError;
use num_integer::Integer;
use std::cmp::Ordering;
use std::fmt;

/// An exact number: a fraction in lowest terms. It prints as the books do, as in `1-3/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Number {
    pub(super) numerator: i64,
    pub(super) denominator: i64,
}

/// Why a calculation has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArithmeticError {
    /// The numerator or the denominator does not fit in 64 bits.
    Overflow,
    /// Something was divided by zero.
    DivisionByZero,
    /// A power or a bonus to dice was not whole.
    NotWhole,
    /// Dice had a negative or fractional count, or no sides.
    ImpossibleDice,
    /// A count of decimals was below 0, or more than 18.
    ImpossiblePlaces,
    /// A roll could not be made, or its odds could not be worked out.
    Roll(RollError),
    /// An even root was taken of a number below zero.
    RootOfNegative,
    /// A power is past the limit on the work of rounding it exactly.
    PowerTooLong,
}

/// Which whole number stands for a fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// The one at or below it.
    Down,
    /// The one at or above it.
    Up,
    /// The nearest, with a half going away from zero.
    Nearest,
}

type Exact = Result<Number, ArithmeticError>;

impl Number {
    /// The fraction `numerator / denominator`.
    pub fn fraction(numerator: i128, denominator: i128) -> Exact {
        if denominator == 0 {
            return Err(ArithmeticError::DivisionByZero);
        }
        let (top, bottom) = (numerator.unsigned_abs(), denominator.unsigned_abs());
        // 128-bit division is slow, and nearly every fraction is small.
        let (top, bottom) = match (u64::try_from(top), u64::try_from(bottom)) {
            (Ok(top), Ok(bottom)) => lowest_terms(top, bottom),
            _ => lowest_terms(top, bottom),
        };
        let sign = numerator.signum() * denominator.signum();
        let numerator = i128::try_from(top).ok().and_then(|top| i64::try_from(top * sign).ok());
        match (numerator, i64::try_from(bottom)) {
            (Some(numerator), Ok(denominator)) => Ok(Self { numerator, denominator }),
            _ => Err(ArithmeticError::Overflow),
        }
    }

    /// The numerator and the denominator, which is positive.
    pub fn terms(self) -> (i64, i64) {
        (self.numerator, self.denominator)
    }

    /// The number, if it is whole.
    pub fn whole(self) -> Option<i64> {
        (self.denominator == 1).then_some(self.numerator)
    }

    /// The exact sum.
    pub fn plus(self, other: Self) -> Exact {
        let ((a, b), (c, d)) = (self.wide(), other.wide());
        Self::fraction(a * d + c * b, b * d)
    }

    /// The exact difference.
    pub fn minus(self, other: Self) -> Exact {
        let ((a, b), (c, d)) = (self.wide(), other.wide());
        Self::fraction(a * d - c * b, b * d)
    }

    /// The exact product.
    pub fn times(self, other: Self) -> Exact {
        let ((a, b), (c, d)) = (self.wide(), other.wide());
        Self::fraction(a * c, b * d)
    }

    /// The exact quotient.
    pub fn divided_by(self, other: Self) -> Exact {
        let ((a, b), (c, d)) = (self.wide(), other.wide());
        Self::fraction(a * d, b * c)
    }

    /// The number to a whole power.
    pub fn raised_to(self, exponent: Self) -> Exact {
        let exponent = exponent.whole().ok_or(ArithmeticError::NotWhole)?;
        let times = u32::try_from(exponent.unsigned_abs()).map_err(|_| ArithmeticError::Overflow)?;
        let raise = |term: i128| term.checked_pow(times).ok_or(ArithmeticError::Overflow);
        let (top, bottom) = (raise(self.wide().0)?, raise(self.wide().1)?);
        if exponent < 0 { Self::fraction(bottom, top) } else { Self::fraction(top, bottom) }
    }

    /// The whole number at or below it, so -1/2 gives -1.
    pub fn round_down(self) -> Self {
        self.numerator.div_euclid(self.denominator).into()
    }

    /// The whole number at or above it.
    pub fn round_up(self) -> Self {
        (self.round_down().numerator + i64::from(self.denominator != 1)).into()
    }

    /// The nearest whole number. A half goes away from zero, as in a spreadsheet.
    pub fn round(self) -> Self {
        let below = self.numerator.rem_euclid(self.denominator);
        match below.cmp(&(self.denominator - below)) {
            Ordering::Less => self.round_down(),
            Ordering::Equal if self.numerator < 0 => self.round_down(),
            _ => self.round_up(),
        }
    }

    /// The whole number that `rounding` chooses.
    pub fn rounded(self, rounding: Rounding) -> Self {
        match rounding {
            Rounding::Down => self.round_down(),
            Rounding::Up => self.round_up(),
            Rounding::Nearest => self.round(),
        }
    }

    pub(super) fn wide(self) -> (i128, i128) {
        (self.numerator.into(), self.denominator.into())
    }
}

fn lowest_terms<T: Integer + Copy + Into<u128>>(top: T, bottom: T) -> (u128, u128) {
    let common = top.gcd(&bottom);
    ((top / common).into(), (bottom / common).into())
}

impl From<i64> for Number {
    fn from(whole: i64) -> Self {
        Self { numerator: whole, denominator: 1 }
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.denominator == other.denominator {
            return self.numerator.cmp(&other.numerator);
        }
        let ((a, b), (c, d)) = (self.wide(), other.wide());
        (a * d).cmp(&(c * b))
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (top, bottom) = self.terms();
        match top / bottom {
            whole if bottom == 1 => f.write_str(itoa::Buffer::new().format(whole)),
            0 => write!(f, "{top}/{bottom}"),
            whole => write!(f, "{whole}-{}/{bottom}", (top % bottom).abs()),
        }
    }
}

impl fmt::Display for ArithmeticError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Overflow => "the result is too large to keep exactly",
            Self::DivisionByZero => "this divides by zero",
            Self::NotWhole => "this needs a whole number, and has a fraction",
            Self::ImpossibleDice => "dice need a whole count of 0 or more, and at least one side",
            Self::ImpossiblePlaces => "this takes from 0 to 18 decimals",
            Self::Roll(error) => return error.fmt(f),
            Self::RootOfNegative => "a number below zero has no square root, or any other even root",
            Self::PowerTooLong => "this power has too many digits to work out exactly; write 1/3 for 0.33333",
        })
    }
}

impl ArithmeticError {
    pub(crate) const MOST_PLACES: u8 = 18;
}

impl From<RollError> for ArithmeticError {
    fn from(error: RollError) -> Self {
        Self::Roll(error)
    }
}

impl std::error::Error for ArithmeticError {}
