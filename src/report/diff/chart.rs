//! A chart of how far each stat moved: a bar for each stat and distance, to either side of no change.

use super::words::{distance_words, subject_words};
use crate::analysis::diff::{Group, Subject};
use crate::limits;
use crate::report::counted;
use crate::source::printable;
use crate::value::{Number, Real};
use maud::{Markup, html};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// There is none if no number or roll moved.
pub fn chart(groups: &[Group]) -> Option<Markup> {
    let mut counts: BTreeMap<(Subject, Number, String), usize> = BTreeMap::new();
    for change in groups.iter().flat_map(|group| &group.moves) {
        if let Some(distance) = change.shift.distance() {
            *counts.entry((change.subject, distance, distance_words(change.shift))).or_default() +=
                change.cases.len();
        }
    }
    let mut bars: Vec<_> = counts.into_iter().collect();
    let omitted = bars.len().saturating_sub(limits::LINES_LISTED);
    bars.sort_by_key(|(_, count)| Reverse(*count));
    bars.truncate(limits::LINES_LISTED);
    bars.sort();
    let longest =
        bars.iter().map(|((_, distance, _), _)| length(*distance)).reduce(f64::max)?.max(f64::MIN_POSITIVE);
    Some(html! { figure.chart {
        figcaption {
            "How far each stat moved. A roll is measured by its mean."
            @if omitted > 0 { " The " (counted(omitted, "rarest move")) " cannot be shown." }
        }
        @for (index, ((subject, distance, words), count)) in bars.iter().enumerate() {
            @let is_first = index == 0 || bars[index - 1].0.0 != *subject;
            "\n" div.first[is_first] {
                span { @if is_first { (printable(&subject_words(*subject))) } }
                span class=(if *distance < Number::from(0) { "down" } else { "up" }) {
                    i style={ "width: " (format!("{:.1}", 70.0 * length(*distance) / longest)) "%" } {}
                    b { (words) }
                }
                span.count { (counted(*count, if matches!(subject, Subject::Stat(None, _)) { "creature" } else { "part" })) }
            }
        }
    } })
}

/// Only a bar's length is ever a float.
fn length(distance: Number) -> f64 {
    Real::from(distance).to_f64().abs()
}
