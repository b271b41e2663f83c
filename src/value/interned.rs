//! The rolls that are too rich for a [`Value`]'s two words, each kept once, and the odds of rolls.

use super::{Distribution, Roll, RollError, Value};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError, RwLock};

/// When the odds that are kept have more totals than this in all, they are forgotten.
const TOTALS_KEPT: usize = 4_000_000;

static ROLLS: LazyLock<RwLock<IndexSet<Roll, FxBuildHasher>>> = LazyLock::new(RwLock::default);
static ODDS: LazyLock<Mutex<KnownOdds>> = LazyLock::new(Mutex::default);

type Odds = Result<Arc<Distribution>, RollError>;

#[derive(Default)]
struct KnownOdds {
    /// Each is filled outside the lock, so that only those who need the same odds wait for them.
    of_roll: FxHashMap<Value, Arc<OnceLock<Odds>>>,
    totals: usize,
}

pub(super) fn intern(roll: Roll) -> usize {
    let known = ROLLS.read().unwrap_or_else(PoisonError::into_inner).get_index_of(&roll);
    known.unwrap_or_else(|| ROLLS.write().unwrap_or_else(PoisonError::into_inner).insert_full(roll).0)
}

pub(super) fn interned(index: usize) -> Roll {
    ROLLS.read().unwrap_or_else(PoisonError::into_inner)[index].clone()
}

/// The odds of a roll, which are worked out once for all creatures and threads.
pub fn odds_of(roll: Value) -> Odds {
    let known = || ODDS.lock().unwrap_or_else(PoisonError::into_inner);
    let odds = Arc::clone(known().of_roll.entry(roll).or_default());
    let work_out = || {
        let distribution = Distribution::of(&roll.as_roll().ok_or(RollError::NotARoll)?)?;
        let mut known = known();
        known.totals += distribution.outcomes().len();
        if known.totals > TOTALS_KEPT {
            *known = KnownOdds::default();
        }
        Ok(Arc::new(distribution))
    };
    odds.get_or_init(work_out).clone()
}
