//! A value as a user sees it.

use super::{Dice, Number, Real, Roll};
use serde::{Serialize, Serializer};
use std::fmt;

/// The value of a stat. A table row appears as its name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Figure {
    /// An exact number.
    Number(Number),
    /// An exact number that is not whole, in a game that writes decimals.
    Decimal(Number),
    /// A chance, from 0 to 1.
    Chance(Real),
    /// Any other number that comes from odds, such as an average.
    Mean(Real),
    /// A roll of like dice, plus a number.
    Dice(Dice),
    /// Any other roll.
    Roll(Roll),
    /// Yes or no.
    Flag(bool),
    /// Text, or the name of a row or part.
    Text(String),
}

/// How a number is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Notation {
    #[default]
    Fraction,
    Decimal,
    Mean,
    Chance,
}

impl Notation {
    pub fn figure(self, real: Real) -> Figure {
        match (self, real.exact()) {
            (Self::Chance, _) => Figure::Chance(real),
            (Self::Mean, _) | (_, None) => Figure::Mean(real),
            (Self::Decimal, Some(number)) if number.whole().is_none() => Figure::Decimal(number),
            (_, Some(number)) => Figure::Number(number),
        }
    }
}

impl Figure {
    /// Its size and how that is written, if it is a number.
    pub(crate) fn number(&self) -> Option<(Real, Notation)> {
        Some(match *self {
            Self::Number(number) => (number.into(), Notation::Fraction),
            Self::Decimal(number) => (number.into(), Notation::Decimal),
            Self::Chance(real) => (real, Notation::Chance),
            Self::Mean(real) => (real, Notation::Mean),
            _ => return None,
        })
    }

    /// What it sorts and sums as: a number, or the mean of a roll.
    pub(crate) fn measure(&self) -> Option<Number> {
        match self {
            Self::Dice(dice) => dice.average().ok(),
            Self::Roll(roll) => roll.mean().ok()?.to_number().ok(),
            _ => self.number()?.0.to_number().ok(),
        }
    }

    pub(crate) fn is_numeric(&self) -> bool {
        !matches!(self, Self::Flag(_) | Self::Text(_))
    }
}

/// `{:#}` gives twelve decimals where text would round, so that a snapshot sees every change.
impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let in_full = |real: &Real, short: String| match real.exact() {
            Some(number) if number.whole().is_some() => short,
            Some(_) => format!("{short} ({})", real.in_full()),
            None => format!("{short} ({})", real.fixed(12)),
        };
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Decimal(number) if f.alternate() && !number.ends_in_decimals() => {
                write!(f, "{} ({number})", number.decimal())
            }
            Self::Decimal(number) => f.write_str(&number.decimal()),
            Self::Chance(real) if f.alternate() => f.write_str(&in_full(real, real.percent())),
            Self::Chance(real) => f.write_str(&real.percent()),
            Self::Mean(real) if f.alternate() => f.write_str(&in_full(real, real.short_decimal())),
            Self::Mean(real) => f.write_str(&real.short_decimal()),
            Self::Roll(roll) => roll.fmt(f),
            Self::Dice(dice) => dice.fmt(f),
            Self::Flag(flag) => f.write_str(if *flag { "yes" } else { "no" }),
            Self::Text(text) => f.write_str(text),
        }
    }
}

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Chance(real) | Self::Mean(real) => real.serialize(to),
            Self::Roll(roll) => to.collect_str(roll),
            Self::Number(number) | Self::Decimal(number) => match number.terms() {
                (whole, 1) => to.serialize_i64(whole),
                (top, bottom) => to.collect_str(&format_args!("{top}/{bottom}")),
            },
            Self::Dice(dice) => to.collect_str(dice),
            Self::Flag(flag) => to.serialize_bool(*flag),
            Self::Text(text) => to.serialize_str(text),
        }
    }
}
