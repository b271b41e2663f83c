//! The rows of a bar chart of odds, for text and HTML alike.

use crate::analysis::odds::Odds;
use crate::value::{Number, Real, Spread};

/// A chart with more rows than this, or with no end, gathers each unlikely end into one row.
const ROWS_IN_FULL: usize = 100;
/// An end that is less likely than this would print as `<0.1%`.
const UNLIKELY: f64 = 0.0005;

pub struct Row {
    pub label: String,
    /// One for each formula. There is none where it cannot give this value.
    pub bars: Vec<Option<Bar>>,
}

pub struct Bar {
    pub chance: String,
    pub at_least: String,
    /// From 0 to 1, which is the likeliest value of the whole chart.
    pub length: f64,
}

/// Those that have more to show than one figure.
pub fn charted(all: &[Odds]) -> Vec<&Odds> {
    all.iter().filter(|odds| !odds.is_condition() && odds.spread.varies()).collect()
}

/// Every value that any of them lists, from the lowest.
pub fn values<'s>(spreads: impl Iterator<Item = &'s Spread>) -> Vec<Number> {
    let mut values: Vec<Number> = spreads.flat_map(|spread| &spread.values).map(|it| it.value).collect();
    values.sort();
    values.dedup();
    values
}

pub fn rows(all: &[&Odds]) -> Vec<Row> {
    let spreads = || all.iter().map(|odds| &odds.spread);
    let values = values(spreads());
    let (mut first, mut last) = (0, values.len() - 1);
    let (is_open_below, is_open_above) =
        (spreads().any(|it| it.is_open_below), spreads().any(|it| it.is_open_above));
    let from = |spread: &Spread, value| spread.at(value).at_least;
    let up_to = |spread: &Spread, value| match spread.at(value) {
        lowest if lowest.at_least == Real::ONE => lowest.chance,
        other => {
            let below = spread.values.iter().take_while(|it| it.value <= other.value);
            below.fold(Real::ZERO, |sum, it| sum.plus(it.chance))
        }
    };
    if is_open_above || values.len() > ROWS_IN_FULL {
        let is_likely = |&value: &Number| spreads().any(|it| from(it, value).to_f64() >= UNLIKELY);
        last = values.partition_point(is_likely).min(last);
    }
    if is_open_below || values.len() > ROWS_IN_FULL {
        let is_unlikely = |&value: &Number| spreads().all(|it| up_to(it, value).to_f64() < UNLIKELY);
        first = values.partition_point(is_unlikely).saturating_sub(1).min(last);
    }
    let likeliest = spreads().flat_map(|it| &it.values).map(|it| it.chance.to_f64()).fold(0.0, f64::max);
    let row = |index: usize| {
        let value = values[index];
        let gathers_below = index == first && (is_open_below || first > 0);
        let gathers_above = index == last && (is_open_above || last + 1 < values.len());
        let bar = |spread: &Spread| {
            let at_least = from(spread, value);
            let chance = match (gathers_below, gathers_above) {
                (true, false) => up_to(spread, value),
                (false, true) => at_least,
                _ => spread.at(value).chance,
            };
            (chance != Real::ZERO).then(|| Bar {
                chance: chance.fixed_percent(1),
                at_least: at_least.fixed_percent(1),
                length: (chance.to_f64() / likeliest).min(1.0),
            })
        };
        let label = match (gathers_below, gathers_above) {
            (true, false) => format!("≤{}", value.decimal()),
            (false, true) => format!("≥{}", value.decimal()),
            _ => value.decimal(),
        };
        Row { label, bars: spreads().map(bar).collect() }
    };
    (first..=last).map(row).collect()
}
