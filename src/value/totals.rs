//! Adds up the pools of a roll, once it is known to be within the limits.

use super::pool::Pool;
use super::pool_odds::{STEPS_TO_ADD_DIE, with_dice};
use super::roll::Term;
use super::weights::{Weight, convolved};
use super::{Roll, RollError};
use num_integer::Integer;

pub(super) const MOST_DICE: u32 = 10_000;
/// Totals are counted from the lowest to the highest, in the largest step that reaches them all.
pub(super) const MOST_TOTALS: u32 = 2_000_000;
/// A step is about one multiplication and one addition.
const MOST_STEPS: f64 = 2e9;

/// The order in which a roll's pools are added.
pub(super) struct Plan {
    terms: Vec<Term>,
    bonus: i64,
    /// Any two totals differ by a multiple of this.
    pub step: i64,
    /// About how many operations it takes, with the room for each total counted as a thousand.
    pub work: usize,
}

pub(super) struct Totals<W> {
    /// The total that the first weight belongs to. Each later one is a step higher.
    pub lowest: i64,
    pub weights: Vec<W>,
    /// If a pool that is added has no highest result: how far above the lowest total none is left out.
    pub open_above: Option<i64>,
    /// If such a pool is taken away: how far below the highest total none is left out.
    pub open_below: Option<i64>,
}

impl Plan {
    pub fn new(roll: &Roll) -> Result<Self, RollError> {
        let mut terms: Vec<Term> = roll.terms.iter().copied().filter(|term| term.pool.count > 0).collect();
        let step = terms.iter().fold(0, |step: i64, term| step.gcd(&term.multiplier)).max(1);
        terms.sort_by_key(|term| (term.is_added_die_by_die(step), term.multiplier.abs(), term.pool.die));
        let (mut totals, mut steps) = (1.0, 0.0);
        for term in &terms {
            if term.pool.count > MOST_DICE {
                return Err(RollError::TooManyDice);
            }
            let own = term.pool.estimate();
            let dice = f64::from(term.pool.count);
            let passes = if term.is_added_die_by_die(step) { dice * STEPS_TO_ADD_DIE } else { own.totals };
            steps += own.steps + passes * totals;
            totals += (own.totals - 1.0) * (term.multiplier.abs() / step) as f64;
        }
        if totals > MOST_TOTALS.into() {
            return Err(RollError::TooManyTotals);
        }
        if steps > MOST_STEPS {
            return Err(RollError::TooMuchWork);
        }
        Ok(Self { terms, bonus: roll.bonus, step, work: (steps + 1000.0 * totals) as usize })
    }

    /// Whether the count of throws fits in the denominator of a number.
    pub fn is_exact(&self) -> bool {
        let throws =
            self.terms.iter().try_fold(1_u64, |throws, term| throws.checked_mul(term.pool.throws()?));
        throws.is_some_and(|throws| i64::try_from(throws).is_ok())
    }

    pub fn totals<W: Weight>(&self, weights_of: impl Fn(Pool) -> Vec<W>) -> Totals<W> {
        let mut sum =
            Totals { lowest: self.bonus, weights: vec![W::ONE], open_above: None, open_below: None };
        for &term @ Term { pool, multiplier } in &self.terms {
            let totals_before = sum.weights.len();
            if term.is_added_die_by_die(self.step) {
                sum.weights = with_dice(sum.weights, pool.count as usize, pool.die.sides() as usize);
            } else {
                let mut own = weights_of(pool);
                if pool.is_open() {
                    let reach = pool.listed_in_full(own.len()) as i64 * multiplier.abs();
                    let side = if multiplier > 0 { &mut sum.open_above } else { &mut sum.open_below };
                    *side = Some(side.map_or(reach, |other| other.min(reach)));
                }
                if multiplier < 0 {
                    own.reverse();
                }
                sum.weights = convolved(&sum.weights, &own, (multiplier.abs() / self.step) as usize);
            }
            sum.lowest += pool.lowest() * multiplier;
            if multiplier < 0 {
                sum.lowest -= (sum.weights.len() - totals_before) as i64 * self.step;
            }
        }
        sum
    }
}

impl Term {
    /// Plain dice take a pass each over the totals so far, where other pools take one for each result.
    fn is_added_die_by_die(self, step: i64) -> bool {
        self.pool.is_plain() && self.multiplier.abs() == step
    }
}
