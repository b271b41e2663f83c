//! Like dice that are thrown together, and how they are read.

use super::{Real, RollError};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Die {
    /// Shows -1, 0 or 1.
    Fudge,
    Sided(u32),
}

/// What a die's top face does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Explosion {
    /// It adds another die to the pool, as in `3d6!`.
    AddsDie,
    /// The die is thrown again and the throws count as one die, as in `3d6!!`.
    Compounds,
}

/// Which end of a pool is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Keep {
    /// As in `4d6kh3`.
    Highest,
    /// As in `2d20kl1`.
    Lowest,
}

/// How the dice of a pool become one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Reading {
    Sum,
    /// The sum of this many dice.
    Kept(Keep, u32),
    /// The count of dice that show this or more.
    Successes(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Pool {
    pub die: Die,
    pub count: u32,
    pub explosion: Option<Explosion>,
    pub reading: Reading,
}

impl Die {
    pub fn sides(self) -> u32 {
        match self {
            Self::Fudge => 3,
            Self::Sided(sides) => sides,
        }
    }

    pub fn lowest_face(self) -> i64 {
        if self == Self::Fudge { -1 } else { 1 }
    }

    pub fn faces_from(self, at_least: i64) -> u32 {
        let sides = i64::from(self.sides());
        (self.lowest_face() + sides - at_least).clamp(0, sides) as u32
    }
}

impl Pool {
    pub fn plain(count: u32, die: Die) -> Self {
        Self { die, count, explosion: None, reading: Reading::Sum }
    }

    pub fn is_plain(self) -> bool {
        self == Self::plain(self.count, self.die)
    }

    pub fn keeps_some(self) -> bool {
        matches!(self.reading, Reading::Kept(..))
    }

    pub fn exploding(self, explosion: Explosion) -> Result<Self, RollError> {
        match self.reading {
            Reading::Kept(..) => Err(RollError::ExplodesAfterKeeping),
            Reading::Successes(_) => Err(RollError::AlreadyRead),
            Reading::Sum if self.explosion.is_some() => Err(RollError::ExplodesTwice),
            Reading::Sum if matches!(self.die, Die::Fudge | Die::Sided(1)) => Err(RollError::CannotExplode),
            Reading::Sum => Ok(Self { explosion: Some(explosion), ..self }),
        }
    }

    pub fn read_as(self, reading: Reading) -> Result<Self, RollError> {
        if self.reading != Reading::Sum {
            return Err(RollError::AlreadyRead);
        }
        let can_grow = self.count > 0 && self.explosion == Some(Explosion::AddsDie);
        Ok(match reading {
            Reading::Kept(_, 0) => Self { count: 0, ..self },
            Reading::Kept(_, kept) if kept >= self.count && !can_grow => self,
            _ => Self { reading, ..self },
        })
    }

    /// The chance that one die shows `at_least` or more, with all that it compounds.
    pub fn chance_of_success(self, at_least: i64) -> Real {
        let sides = i64::from(self.die.sides());
        let explosions = match self.explosion {
            Some(Explosion::Compounds) => (at_least - 1).max(0) / sides,
            _ => 0,
        };
        let last_throw = Real::ratio(self.die.faces_from(at_least - explosions * sides).into(), sides.into());
        Real::ratio(1, sides.into()).multiplied_out(explosions.unsigned_abs()).times(last_throw)
    }

    /// The mean, unless it takes the whole distribution to find it.
    pub fn mean(self) -> Option<Real> {
        let sides = i128::from(self.die.sides());
        let of_one_throw = match self.reading {
            Reading::Kept(..) => return None,
            Reading::Sum => Real::ratio(2 * i128::from(self.die.lowest_face()) + sides - 1, 2),
            Reading::Successes(at_least) => self.chance_of_success(at_least),
        };
        let throws = match (self.explosion, self.reading) {
            (None, _) | (Some(Explosion::Compounds), Reading::Successes(_)) => Real::ONE,
            _ => Real::ratio(sides, sides - 1),
        };
        Some(of_one_throw.times(throws).times(i64::from(self.count).into()))
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Reading::Successes(at_least) = self.reading {
            return write!(f, "successes({}, {at_least})", Self { reading: Reading::Sum, ..*self });
        }
        match self.die {
            Die::Fudge => write!(f, "{}dF", self.count)?,
            Die::Sided(sides) => write!(f, "{}d{sides}", self.count)?,
        }
        match self.explosion {
            Some(Explosion::AddsDie) => f.write_str("!")?,
            Some(Explosion::Compounds) => f.write_str("!!")?,
            None => {}
        }
        match self.reading {
            Reading::Kept(Keep::Highest, kept) => write!(f, "kh{kept}"),
            Reading::Kept(Keep::Lowest, kept) => write!(f, "kl{kept}"),
            _ => Ok(()),
        }
    }
}
