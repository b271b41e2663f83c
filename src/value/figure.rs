//! A value as a user sees it.

use super::{Dice, Number};
use serde::{Serialize, Serializer};
use std::fmt;

/// The value of a stat. A table row appears as its name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Figure {
    /// An exact number.
    Number(Number),
    /// A roll.
    Dice(Dice),
    /// Yes or no.
    Flag(bool),
    /// Text, or the name of a row or part.
    Text(String),
}

impl Figure {
    /// What it sorts and sums as: a number, or the mean of a roll.
    pub(crate) fn measure(&self) -> Option<Number> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Dice(dice) => dice.average().ok(),
            Self::Flag(_) | Self::Text(_) => None,
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Dice(dice) => dice.fmt(f),
            Self::Flag(flag) => f.write_str(if *flag { "yes" } else { "no" }),
            Self::Text(text) => f.write_str(text),
        }
    }
}

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => match number.terms() {
                (whole, 1) => to.serialize_i64(whole),
                (top, bottom) => to.collect_str(&format_args!("{top}/{bottom}")),
            },
            Self::Dice(dice) => to.collect_str(dice),
            Self::Flag(flag) => to.serialize_bool(*flag),
            Self::Text(text) => to.serialize_str(text),
        }
    }
}
