//! A roll of like dice, plus a number.

use super::spelling::plain_spelling;
use super::{ArithmeticError, Number};
use std::fmt;

/// A roll such as `6d8+6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    /// How many dice are rolled.
    pub count: u32,
    /// The sides of each.
    pub sides: u32,
    /// What is added to their sum.
    pub bonus: i32,
}

type Roll = Result<Dice, ArithmeticError>;

impl Dice {
    pub(crate) fn new(count: Number, sides: Number) -> Roll {
        let whole = |number: Number| number.whole().ok_or(ArithmeticError::ImpossibleDice);
        Self::checked(whole(count)?.into(), whole(sides)?.into(), 0)
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let plain = plain_spelling(text).to_ascii_lowercase();
        let (count, rest) = plain.split_once('d')?;
        let (sides, bonus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        let count = if count.trim().is_empty() { 1 } else { count.trim().parse().ok()? };
        let bonus = if bonus.is_empty() { 0 } else { bonus.parse::<Number>().ok()?.whole()? };
        Self::checked(count, sides.trim().parse().ok()?, bonus.into()).ok()
    }

    /// The mean of the roll.
    pub fn average(self) -> Result<Number, ArithmeticError> {
        let (count, sides, bonus) = self.wide();
        Number::fraction(count * (sides + 1) + 2 * bonus, 2)
    }

    pub(super) fn plus(self, other: Self) -> Roll {
        if self.sides != other.sides {
            return Err(ArithmeticError::MixedDice);
        }
        let ((count, sides, bonus), (more, _, extra)) = (self.wide(), other.wide());
        Self::checked(count + more, sides, bonus + extra)
    }

    pub(super) fn with_bonus(self, extra: Number) -> Roll {
        let (count, sides, bonus) = self.wide();
        Self::checked(count, sides, bonus + i128::from(extra.whole().ok_or(ArithmeticError::NotWhole)?))
    }

    /// The whole roll, bonus too, made `times` times.
    pub(super) fn repeated(self, times: Number) -> Roll {
        let (count, sides, bonus) = self.wide();
        let times = i128::from(times.whole().ok_or(ArithmeticError::ImpossibleDice)?);
        Self::checked(count * times, sides, bonus * times)
    }

    fn wide(self) -> (i128, i128, i128) {
        (self.count.into(), self.sides.into(), self.bonus.into())
    }

    fn checked(count: i128, sides: i128, bonus: i128) -> Roll {
        if count < 0 || sides < 1 {
            return Err(ArithmeticError::ImpossibleDice);
        }
        match (count.try_into(), sides.try_into(), bonus.try_into()) {
            (Ok(count), Ok(sides), Ok(bonus)) => Ok(Self { count, sides, bonus }),
            _ => Err(ArithmeticError::Overflow),
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)?;
        if self.bonus == 0 { Ok(()) } else { write!(f, "{:+}", self.bonus) }
    }
}
