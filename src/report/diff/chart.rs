//! A chart of how far each cause moved each stat: a bar for each distance, to either side of no change.

use super::outline::Outline;
use super::words::{distance_words, subject_words};
use crate::analysis::diff::Subject;
use crate::report::counted;
use crate::report::fair;
use crate::source::printable;
use crate::value::{Number, Real};
use maud::{Markup, html};
use std::cmp::Reverse;
use std::collections::BTreeMap;

impl Outline<'_> {
    /// There is none if no number or roll moved.
    pub(super) fn chart(&self) -> Option<Markup> {
        let mut counts = BTreeMap::<_, usize>::new();
        for group in &self.groups {
            for change in &group.moves {
                if let Some(distance) = change.shift.distance() {
                    let bar = (group.causes, change.subject, distance, distance_words(change.shift));
                    *counts.entry(bar).or_default() += change.cases.len();
                }
            }
        }
        let (all, mut bars) = (counts.len(), Vec::from_iter(counts));
        bars.sort_by_key(|(_, count)| Reverse(*count));
        let mut is_shown = fair::shown(bars.iter().map(|((causes, ..), _)| *causes)).into_iter();
        bars.retain(|_| is_shown.next() == Some(true));
        bars.sort();
        let longest = bars.iter().map(|((_, _, distance, _), _)| length(*distance)).reduce(f64::max)?;
        let width = |distance| format!("{:.1}", 70.0 * length(distance) / longest.max(f64::MIN_POSITIVE));
        Some(html! { figure.chart {
            figcaption {
                "How far each change moved each stat. A roll is measured by its mean."
                @if all > bars.len() { " The " (counted(all - bars.len(), "rarest move")) " cannot be shown." }
            }
            @for (index, ((causes, subject, distance, words), count)) in bars.iter().enumerate() {
                @let before = index.checked_sub(1).map(|before| &bars[before].0).filter(|bar| bar.0 == *causes);
                @let is_first = before.is_none_or(|bar| bar.1 != *subject);
                @if before.is_none() { "\n" code.cause { (printable(&self.causes(causes))) } }
                "\n" div.first[is_first] {
                    span { @if is_first { (printable(&subject_words(*subject))) } }
                    span class=(if *distance < Number::from(0) { "down" } else { "up" }) {
                        i style={ "width: " (width(*distance)) "%" } {}
                        b { (words) }
                    }
                    span.count { (counted(*count, if matches!(subject, Subject::Stat(None, _)) { "creature" } else { "part" })) }
                }
            }
        } })
    }
}

/// Only a bar's length is ever a float.
fn length(distance: Number) -> f64 {
    Real::from(distance).to_f64().abs()
}
