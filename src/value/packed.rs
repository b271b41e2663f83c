//! The value that formulas work on. It is two machine words, so that it travels in registers.

use super::{ArithmeticError, Dice, Number};
use std::cmp::Ordering;

/// A positive tag is a number's denominator. A negative one is a [`Tag`], or the sides of dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    bits: i64,
    tag: i64,
}

/// What a value is, when it is neither a number nor dice. Most carry an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    Flag = -1,
    Row = -2,
    /// A table, or the rows that a cell lists.
    Rows = -3,
    /// A creature or one of its parts.
    Instance = -4,
    /// Text from the game's tables.
    GameText = -5,
    /// Text from a script or a formula.
    Text = -6,
    /// A table cell that holds a formula.
    Formula = -7,
    /// Not given, or does not apply.
    Blank = -8,
    /// A calculation met a blank. Unless `otherwise` catches it, that is a mistake. The index says which.
    Unmet = -9,
    /// Cannot be worked out. The index says why, unless it is 0: then the reason has been reported.
    Failed = -10,
    /// Not worked out yet.
    Pending = -11,
    /// Being worked out, so that to read it is to go round a loop.
    Busy = -12,
}

const NO_SIDES: i64 = -16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Raise,
}

/// How two values are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// `<`
    Less = 0b001,
    /// `==`
    Equal = 0b010,
    /// `<=`
    AtMost = 0b011,
    /// `>`
    Greater = 0b100,
    /// `!=`
    Unequal = 0b101,
    /// `>=`
    AtLeast = 0b110,
}

impl Comparison {
    /// Whether it is true of two values in this order.
    pub fn holds(self, order: Ordering) -> bool {
        self as u8 >> (order as i8 + 1) & 1 == 1
    }

    pub(crate) fn is_about_order(self) -> bool {
        !matches!(self, Self::Equal | Self::Unequal)
    }
}

impl Value {
    pub const ZERO: Self = Self::whole(0);
    pub const ONE: Self = Self::whole(1);
    pub const YES: Self = Self::flag(true);
    pub const NO: Self = Self::flag(false);
    pub const BLANK: Self = Self::of(Tag::Blank, 0);

    pub const FAILED: Self = Self::of(Tag::Failed, 0);
    pub const PENDING: Self = Self::of(Tag::Pending, 0);
    pub const BUSY: Self = Self::of(Tag::Busy, 0);

    pub const fn whole(number: i64) -> Self {
        Self { bits: number, tag: 1 }
    }

    pub const fn flag(flag: bool) -> Self {
        Self::of(Tag::Flag, flag as usize)
    }

    pub const fn of(kind: Tag, index: usize) -> Self {
        Self { bits: index as i64, tag: kind as i64 }
    }

    pub fn is(self, kind: Tag) -> bool {
        self.tag == kind as i64
    }

    pub fn index(self, kind: Tag) -> Option<usize> {
        self.is(kind).then_some(self.bits as usize)
    }

    pub fn is_failed(self) -> bool {
        self.is(Tag::Failed)
    }

    /// Blank or unmet: what `otherwise` catches.
    pub fn is_missing(self) -> bool {
        self.is(Tag::Blank) || self.is(Tag::Unmet)
    }

    /// Blank, unmet or failed.
    pub fn is_absent(self) -> bool {
        (Tag::Failed as i64..=Tag::Blank as i64).contains(&self.tag)
    }

    /// A whole number, flag, row or instance, or text: something that any slot of its type may keep as it is.
    pub fn is_final(self) -> bool {
        self.tag == 1 || (Tag::Text as i64..0).contains(&self.tag)
    }

    /// Pending or busy.
    pub fn is_unfinished(self) -> bool {
        (Tag::Busy as i64..=Tag::Pending as i64).contains(&self.tag)
    }

    pub fn as_whole(self) -> Option<i64> {
        (self.tag == 1).then_some(self.bits)
    }

    pub fn as_number(self) -> Option<Number> {
        (self.tag > 0).then_some(Number { numerator: self.bits, denominator: self.tag })
    }

    pub fn as_flag(self) -> Option<bool> {
        self.is(Tag::Flag).then_some(self.bits != 0)
    }

    pub fn as_dice(self) -> Option<Dice> {
        (self.tag < NO_SIDES).then(|| Dice {
            count: (self.bits >> 32) as u32,
            sides: (NO_SIDES - self.tag) as u32,
            bonus: self.bits as i32,
        })
    }

    /// Arithmetic on numbers and dice, in the combinations that the type check lets through.
    pub fn calculate(self, operator: Arithmetic, other: Self) -> Result<Self, ArithmeticError> {
        use Arithmetic::{Add, Divide, Multiply, Raise, Subtract};
        if let (Some(a), Some(b)) = (self.as_number(), other.as_number()) {
            let result = match operator {
                Add => a.plus(b),
                Subtract => a.minus(b),
                Multiply => a.times(b),
                Divide => a.divided_by(b),
                Raise => a.raised_to(b),
            };
            return result.map(Self::from);
        }
        let number = self.as_number().or(other.as_number());
        let result = match (self.as_dice().or(other.as_dice()), operator, number, other.as_dice()) {
            (Some(dice), Add, Some(bonus), _) => dice.with_bonus(bonus),
            (Some(dice), Add, None, Some(more)) => dice.plus(more),
            (Some(dice), Subtract, Some(penalty), None) => dice.with_bonus(Number::from(0).minus(penalty)?),
            (Some(dice), Multiply, Some(times), _) => dice.repeated(times),
            _ => Err(ArithmeticError::ImpossibleDice),
        };
        result.map(Self::from)
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Self { bits: number.numerator, tag: number.denominator }
    }
}

impl From<Dice> for Value {
    fn from(dice: Dice) -> Self {
        let bits = (u64::from(dice.count) << 32 | u64::from(dice.bonus as u32)) as i64;
        Self { bits, tag: NO_SIDES - i64::from(dice.sides) }
    }
}
