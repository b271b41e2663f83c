//! The odds of formulas, side by side.

mod chart;
mod data;
#[cfg(feature = "cli")]
mod html;
mod text;

pub use data::{csv, json, serialised};
#[cfg(feature = "cli")]
pub use html::html;
pub use text::write_text;

use crate::analysis::odds::Odds;
use crate::value::{Number, Real};

/// A fraction helps to check a result by hand only while it is short.
const LONGEST_DENOMINATOR: i64 = 1_000_000;

/// The formula, and whose it is.
fn heading(odds: &Odds) -> String {
    match &odds.creature {
        Some(creature) => format!("{} of {creature}", odds.formula),
        None => odds.formula.clone(),
    }
}

/// The chance of a condition, or the average of anything else, with the roll that a name stands for.
fn summary(odds: &Odds) -> String {
    let mut figure = odds.average.to_string();
    if let Some(precise) = odds.average.number().and_then(|(real, _)| precisely(real)) {
        figure += &format!(" ({precise})");
    }
    match &odds.roll {
        _ if odds.is_condition() || !odds.spread.varies() => figure,
        Some(roll) if odds.formula.parse().as_ref() != Ok(roll) => format!("{roll}, average {figure}"),
        _ => format!("average {figure}"),
    }
}

/// A short fraction, or else twelve decimals. A whole number or a half needs neither.
fn precisely(real: Real) -> Option<String> {
    match real.exact().map(Number::terms) {
        Some((_, 1 | 2)) => None,
        Some((_, ..=LONGEST_DENOMINATOR)) => Some(real.in_full()),
        // Twelve zeros would make a certainty of what is merely close.
        _ => Some(real.fixed(12)).filter(|decimals| !decimals.ends_with(".000000000000")),
    }
}
