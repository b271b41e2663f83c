//! A roll of like dice, plus a number.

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

impl Dice {
    pub(crate) fn new(count: Number, sides: Number) -> Result<Self, ArithmeticError> {
        let (Some(count @ 0..), Some(sides @ 1..)) = (count.whole(), sides.whole()) else {
            return Err(ArithmeticError::ImpossibleDice);
        };
        let small = |number: i64| u32::try_from(number).map_err(|_| ArithmeticError::Overflow);
        Ok(Self { count: small(count)?, sides: small(sides)?, bonus: 0 })
    }

    /// The mean of the roll.
    pub fn average(self) -> Result<Number, ArithmeticError> {
        Number::fraction(
            i128::from(self.count) * (i128::from(self.sides) + 1) + 2 * i128::from(self.bonus),
            2,
        )
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)?;
        if self.bonus == 0 { Ok(()) } else { write!(f, "{:+}", self.bonus) }
    }
}
