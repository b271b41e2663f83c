//! The value that formulas work on. It is two machine words, so that it travels in registers.

use super::interned::{intern, interned};
use super::{Dice, Number, Real, Roll};
use std::cmp::Ordering;

/// A positive tag is a number's denominator. A negative one is a [`Tag`], the sides of plain dice, or the
/// denominator of an exact result of odds.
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
    /// A roll that is more than plain dice.
    Roll = -13,
    /// An inexact result of odds, as the bits of a float.
    Mean = -14,
    /// The same, where it is a chance.
    Chance = -15,
    /// A list of rows from a script or a formula.
    List = -16,
}

const NO_SIDES: i64 = -16;
/// The denominators of exact means and of exact chances count down from these.
const EXACT_MEANS: i64 = -(1 << 33);
const EXACT_CHANCES: i64 = -(1 << 62);
const LARGEST_DENOMINATOR: i64 = EXACT_MEANS - EXACT_CHANCES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Raise,
}

/// How two values are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// The comparison that holds with its two sides swapped.
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::Greater => Self::Less,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Equal | Self::Unequal => self,
        }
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
        (EXACT_MEANS..NO_SIDES).contains(&self.tag).then(|| Dice {
            count: (self.bits >> 32) as u32,
            sides: (NO_SIDES - self.tag) as u32,
            bonus: self.bits as i32,
        })
    }

    pub fn is_roll(self) -> bool {
        self.as_dice().is_some() || self.is(Tag::Roll)
    }

    pub fn as_roll(self) -> Option<Roll> {
        self.as_dice().map(Roll::from).or_else(|| self.index(Tag::Roll).map(interned))
    }

    /// A number that comes from odds. It is exact while it can be, and never overflows.
    pub fn from_odds(real: Real, is_chance: bool) -> Self {
        match real.exact().filter(|number| number.denominator <= LARGEST_DENOMINATOR) {
            Some(Number { numerator, denominator }) => Self {
                bits: numerator,
                tag: if is_chance { EXACT_CHANCES } else { EXACT_MEANS } - denominator,
            },
            None => Self {
                bits: real.to_f64().to_bits() as i64,
                tag: if is_chance { Tag::Chance } else { Tag::Mean } as i64,
            },
        }
    }

    pub fn is_chance(self) -> bool {
        self.is(Tag::Chance) || self.tag < EXACT_CHANCES
    }

    /// Any number, whether or not it comes from odds.
    pub fn as_real(self) -> Option<Real> {
        let exact = |denominator| Some(Number { numerator: self.bits, denominator }.into());
        match self.tag {
            1.. => exact(self.tag),
            ..EXACT_CHANCES => exact(EXACT_CHANCES - self.tag),
            EXACT_CHANCES..EXACT_MEANS => exact(EXACT_MEANS - self.tag),
            _ if self.is(Tag::Mean) || self.is(Tag::Chance) => {
                Some(Real::approximate(f64::from_bits(self.bits as u64)))
            }
            _ => None,
        }
    }
}

impl From<Roll> for Value {
    fn from(roll: Roll) -> Self {
        roll.as_dice().map_or_else(|| Self::of(Tag::Roll, intern(roll)), Self::from)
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
