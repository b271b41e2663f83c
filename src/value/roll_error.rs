//! What can be wrong with a roll.

use super::roll::MOST_POOLS;
use super::roll_reader::DEEPEST_BRACKETS;
use super::totals::{MOST_DICE, MOST_TOTALS};
use std::fmt;

/// Why a text is not a roll, a roll cannot be made, or its odds cannot be worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RollError {
    /// It has none of the shapes of a roll.
    NotARoll,
    /// A number in it has a fraction or a comma.
    NotWhole,
    /// `2-8` could be a range or a subtraction.
    Range,
    /// `4d6*10` or `10x4d6` could multiply the total or the dice.
    UnclearProduct,
    /// In `1d4+1x10`, the multiplier could take the whole sum or its end.
    UnclearMultiplier,
    /// `7d10>8` could count dice, compare the total or say when dice explode.
    UnclearTarget,
    /// In `4d6kh3!`, every die could explode or only those kept.
    ExplodesAfterKeeping,
    /// The dice explode already.
    ExplodesTwice,
    /// The die has one side, or is a Fudge die.
    CannotExplode,
    /// The pool already keeps some dice or counts successes.
    AlreadyRead,
    /// Dice were to be kept from more than one pool.
    KeepsUnlikeDice,
    /// Successes were to be counted in a roll with a bonus, a multiplier or dice taken away.
    NotOnlyDice,
    /// A flat number was used as a pool.
    NoDice,
    /// A die has no sides.
    NoSides,
    /// A count of dice or of repeats is below 0.
    NegativeCount,
    /// A count, a die, a bonus or a multiplier does not fit in 32 bits.
    NumberTooLarge,
    /// The roll is past the limit on pools.
    TooManyPools,
    /// The text is past the limit on brackets.
    TooDeep,
    /// A pool is past the limit on dice for odds.
    TooManyDice,
    /// The roll is past the limit on totals for odds.
    TooManyTotals,
    /// The odds are past the limit on work.
    TooMuchWork,
}

impl RollError {
    /// Whether the roll makes sense, and is only past a stated limit.
    pub fn is_past_limit(self) -> bool {
        matches!(
            self,
            Self::TooManyPools | Self::TooDeep | Self::TooManyDice | Self::TooManyTotals | Self::TooMuchWork
        )
    }
}

impl fmt::Display for RollError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NotARoll => "write a roll as in `d8`, `2d6+1d4+3`, `4d6kh3`, `3d6!` or `4d6x10`",
            Self::NotWhole => "a roll takes whole numbers, with no comma, as in `2d6+1` or `2d6x1000`",
            Self::Range => {
                "this could be a range or a subtraction: write dice, as `2d4` for 2-8, or one number"
            }
            Self::UnclearProduct => {
                "this could multiply the total or the dice: write `4d6x10` for the total times ten, \
                 or `40d6` for ten times the dice"
            }
            Self::UnclearMultiplier => {
                "the `x` could multiply the whole sum or only its end: use brackets, \
                 as in `(2d6+1d4)x10` or `2d6+(1d4x10)`"
            }
            Self::UnclearTarget => {
                "a comparison in a roll has several meanings: to count the dice that show 8 or more, \
                 write `successes(7d10, 8)`"
            }
            Self::ExplodesAfterKeeping => {
                "this could explode every die or only those kept: explode first, as in `4d6!kh3`"
            }
            Self::ExplodesTwice => "these dice explode already",
            Self::CannotExplode => "only a numbered die with two sides or more can explode",
            Self::AlreadyRead => {
                "this needs a whole pool, and the roll already keeps dice or counts successes"
            }
            Self::KeepsUnlikeDice => "dice are kept from one pool of like dice, such as `4d6`",
            Self::NotOnlyDice => {
                "successes are counted among dice alone, such as `7d10`, with no bonus, \
                 multiplier or dice taken away"
            }
            Self::NoDice => "this needs dice, and has a flat number",
            Self::NoSides => "a die needs at least one side; a hundred sides are `d100` or `d%`",
            Self::NegativeCount => "a count of dice cannot be below 0",
            Self::NumberTooLarge => "a number in this roll is too large; nine digits always fit",
            Self::TooManyPools => return write!(f, "a roll can add up at most {MOST_POOLS} different pools"),
            Self::TooDeep => return write!(f, "a roll's brackets can nest at most {DEEPEST_BRACKETS} deep"),
            Self::TooManyDice => {
                return write!(f, "odds are worked out for at most {MOST_DICE} dice in a pool");
            }
            Self::TooManyTotals => {
                return write!(f, "odds are worked out for a range of at most {MOST_TOTALS} totals");
            }
            Self::TooMuchWork => "the odds of this roll would take too long: use fewer or smaller dice",
        })
    }
}

impl std::error::Error for RollError {}
