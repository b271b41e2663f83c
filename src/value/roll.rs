//! Any roll: pools of dice and a number, added together.

use super::pool::{Die, Explosion, Keep, Pool, Reading};
use super::totals::Plan;
use super::{Dice, Distribution, Real, RollError};
use std::cmp::Reverse;
use std::fmt;

/// The most pools in one roll, once like dice are merged.
pub(super) const MOST_POOLS: usize = 100;
/// The size of the largest bonus, multiplier or face to succeed on. It keeps every total within 64 bits.
const LARGEST_NUMBER: u64 = 1 << 31;

/// A roll such as `2d6+1d4+3`, `4d6kh3`, `3d6!` or `4d6x10`.
///
/// It has one form however it was written: like dice are merged, and larger dice come first.
///
/// ```
/// use statwright::Roll;
///
/// let roll: Roll = "d4 + 1D6 + 3 + d6".parse()?;
/// assert_eq!(roll.to_string(), "2d6+1d4+3");
/// # Ok::<(), statwright::RollError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Roll {
    pub(super) terms: Vec<Term>,
    pub(super) bonus: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Term {
    pub pool: Pool,
    /// What the pool's result is multiplied by: negative if it is taken away, and never 0.
    pub multiplier: i64,
}

type Made = Result<Roll, RollError>;

impl Roll {
    /// The roll that always gives `total`.
    pub fn flat(total: i64) -> Made {
        Self::normalised(Vec::new(), total)
    }

    pub(super) fn of_pool(pool: Pool) -> Self {
        Self { terms: vec![Term { pool, multiplier: 1 }], bonus: 0 }
    }

    /// The total, if the roll names no dice.
    pub fn as_flat(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.bonus)
    }

    /// The roll as like dice plus a number, if it is no more than that.
    pub fn as_dice(&self) -> Option<Dice> {
        match self.terms[..] {
            [Term { pool: pool @ Pool { die: Die::Sided(sides), count, .. }, multiplier: 1 }]
                if pool.is_plain() =>
            {
                Some(Dice { count, sides, bonus: self.bonus.try_into().ok()? })
            }
            _ => None,
        }
    }

    /// Both rolls, added.
    pub fn plus(&self, other: &Self) -> Made {
        Self::normalised([&self.terms[..], &other.terms].concat(), self.bonus + other.bonus)
    }

    /// This roll less the other, which is a throw of its own: `1d6-1d6` is not 0.
    pub fn minus(&self, other: &Self) -> Made {
        self.plus(&other.scaled(-1)?)
    }

    /// The roll with a number added.
    pub fn plus_whole(&self, number: i64) -> Made {
        Self::normalised(self.terms.clone(), self.bonus.saturating_add(number))
    }

    /// The roll with a number taken away.
    pub fn minus_whole(&self, number: i64) -> Made {
        self.plus_whole(number.saturating_neg())
    }

    /// The whole roll, bonus too, made `times` times and added up: `1d8+1` three times is `3d8+3`.
    pub fn repeated(&self, times: i64) -> Made {
        let times = dice_count(times)?;
        let mut terms = Vec::new();
        for &term in &self.terms {
            if term.pool.keeps_some() {
                terms.extend(std::iter::repeat_n(term, (times as usize).min(MOST_POOLS + 1)));
            } else {
                let count = term.pool.count.checked_mul(times).ok_or(RollError::NumberTooLarge)?;
                terms.push(Term { pool: Pool { count, ..term.pool }, ..term });
            }
        }
        Self::normalised(terms, self.bonus.saturating_mul(times.into()))
    }

    /// The total times `factor`, as in `4d6x10`.
    pub fn scaled(&self, factor: i64) -> Made {
        let scale = |term: &Term| Term { multiplier: term.multiplier.saturating_mul(factor), ..*term };
        let terms = if factor == 0 { Vec::new() } else { self.terms.iter().map(scale).collect() };
        Self::normalised(terms, self.bonus.saturating_mul(factor))
    }

    /// The roll with only the highest or lowest `count` of its dice, or all of them if it has no more.
    /// With none kept, any roll is its flat amount.
    pub fn keeping(&self, end: Keep, count: i64) -> Made {
        if count == 0 && !matches!(self.terms[..], [Term { pool, .. }] if pool.reading == Reading::Sum) {
            return Self::flat(self.bonus);
        }
        if self.terms.len() > 1 {
            return Err(RollError::KeepsUnlikeDice);
        }
        let kept = Reading::Kept(end, dice_count(count)?);
        self.with_each_pool(|pool| pool.read_as(kept))
    }

    /// The roll with every die exploding.
    pub fn exploding(&self, explosion: Explosion) -> Made {
        self.with_each_pool(|pool| pool.exploding(explosion))
    }

    /// The count of the roll's dice that show `at_least` or more.
    pub fn successes(&self, at_least: i64) -> Made {
        if self.bonus != 0 || self.terms.iter().any(|term| term.multiplier != 1) {
            return Err(RollError::NotOnlyDice);
        }
        let successes = Reading::Successes(bounded(at_least)?);
        self.with_each_pool(|pool| pool.read_as(successes))
    }

    /// The mean. Only a pool that keeps some of its dice needs its odds, and so can be past the limit.
    pub fn mean(&self) -> Result<Real, RollError> {
        let mut sum = Real::from(self.bonus);
        for like_terms in self.terms.chunk_by(|one, next| one == next) {
            let Term { pool, multiplier } = like_terms[0];
            let mean = match pool.mean() {
                Some(mean) => mean,
                None => Distribution::of(&Self::of_pool(pool))?.mean(),
            };
            sum = sum.plus(mean.times((multiplier * like_terms.len() as i64).into()));
        }
        Ok(sum)
    }

    pub(crate) fn keeps_some_dice(&self) -> bool {
        self.terms.iter().any(|term| term.pool.keeps_some())
    }

    pub(crate) fn work_for_odds(&self) -> Result<usize, RollError> {
        Ok(Plan::new(self)?.work)
    }

    fn with_each_pool(&self, change: impl Fn(Pool) -> Result<Pool, RollError>) -> Made {
        if self.terms.is_empty() {
            return Err(RollError::NoDice);
        }
        let terms = self.terms.iter().map(|term| Ok(Term { pool: change(term.pool)?, ..*term }));
        Self::normalised(terms.collect::<Result<_, _>>()?, self.bonus)
    }

    fn normalised(mut terms: Vec<Term>, bonus: i64) -> Made {
        terms.sort_by_key(|Term { pool, multiplier }| {
            let size = Reverse((multiplier.unsigned_abs(), pool.die));
            (*multiplier < 0, size, pool.explosion, pool.reading, pool.count)
        });
        let mut merged: Vec<Term> = Vec::with_capacity(terms.len());
        for &term in terms.iter().filter(|term| term.pool.count > 0) {
            bounded(term.multiplier)?;
            match merged.last_mut() {
                Some(last) if last.merges_with(term) => {
                    let count = last.pool.count.checked_add(term.pool.count);
                    last.pool.count = count.ok_or(RollError::NumberTooLarge)?;
                }
                _ => merged.push(term),
            }
        }
        // `0d6` stays a pool, since a computed pool may be empty.
        if let (None, Some(empty)) = (merged.first(), terms.first()) {
            merged.push(Term { multiplier: 1, ..*empty });
        }
        if merged.len() > MOST_POOLS {
            return Err(RollError::TooManyPools);
        }
        Ok(Self { terms: merged, bonus: bounded(bonus)? })
    }

    /// The multiplier that can stand after brackets round the whole roll, as in `(1d4+1)x10`.
    fn shared_multiplier(&self) -> Option<i64> {
        let factor = self.terms.first()?.multiplier.abs();
        let is_sum = self.terms.len() > 1 || self.bonus != 0;
        let is_shared = self.terms.iter().all(|term| term.multiplier.abs() == factor);
        (factor > 1 && is_sum && is_shared && self.bonus % factor == 0).then_some(factor)
    }

    /// Writes the roll divided by `factor`.
    fn write_sum(&self, f: &mut fmt::Formatter, factor: i64) -> fmt::Result {
        let bonus = self.bonus / factor;
        let bonus_leads = self.terms.first().is_none_or(|term| term.multiplier < 0 && bonus > 0);
        if bonus_leads {
            write!(f, "{bonus}")?;
        }
        // After anything that is not multiplied, a bare `x10` could mean the whole sum.
        let mut needs_brackets = bonus_leads;
        for (index, Term { pool, multiplier }) in self.terms.iter().enumerate() {
            if *multiplier < 0 {
                f.write_str("-")?;
            } else if index > 0 {
                f.write_str("+")?;
            }
            match multiplier.abs() / factor {
                1 => {
                    needs_brackets = true;
                    write!(f, "{pool}")?;
                }
                times if needs_brackets => write!(f, "({pool}x{times})")?,
                times => write!(f, "{pool}x{times}")?,
            }
        }
        if bonus_leads || bonus == 0 { Ok(()) } else { write!(f, "{bonus:+}") }
    }
}

impl Term {
    fn merges_with(self, other: Self) -> bool {
        !self.pool.keeps_some()
            && self == Self { pool: Pool { count: self.pool.count, ..other.pool }, ..other }
    }
}

pub(super) fn dice_count(count: i64) -> Result<u32, RollError> {
    if count < 0 {
        return Err(RollError::NegativeCount);
    }
    count.try_into().map_err(|_| RollError::NumberTooLarge)
}

fn bounded(number: i64) -> Result<i64, RollError> {
    if number.unsigned_abs() > LARGEST_NUMBER { Err(RollError::NumberTooLarge) } else { Ok(number) }
}

impl From<Dice> for Roll {
    /// A die with no sides, which no text or formula gives, counts as having one.
    fn from(dice: Dice) -> Self {
        let pool = Pool::plain(dice.count, Die::Sided(dice.sides.max(1)));
        Self { bonus: dice.bonus.into(), ..Self::of_pool(pool) }
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(factor) = self.shared_multiplier() else {
            return self.write_sum(f, 1);
        };
        f.write_str("(")?;
        self.write_sum(f, factor)?;
        write!(f, ")x{factor}")
    }
}
