//! Odds as a page.

use super::{chart, heading, summary};
use crate::analysis::odds::Odds;
use crate::report::page;
use crate::source::printable;
use maud::html;

/// For the bars of one formula after another. Each shows on light and on dark.
const COLOURS: [&str; 4] = ["#3b82b8", "#d0722f", "#3f9a6b", "#9a6bb8"];

pub fn html(all: &[Odds]) -> String {
    let charted = chart::charted(all);
    let body = html! { main {
        div.table { table { tbody { @for odds in all {
            "\n" tr { th scope="row" { code { (printable(&heading(odds))) } } td { (summary(odds)) } }
        } } } }
        @if !charted.is_empty() { div.table { table {
            thead {
                tr {
                    th.number rowspan="2" { "Total" }
                    @for odds in &charted { th colspan="3" { code { (printable(&heading(odds))) } } }
                }
                tr { @for _ in &charted { th.number { "Chance" } th.number { "At least" } th {} } }
            }
            tbody { @for row in chart::rows(&charted) {
                "\n" tr {
                    th.number scope="row" { (row.label) }
                    @for (bar, colour) in row.bars.iter().zip(COLOURS.iter().cycle()) {
                        @if let Some(bar) = bar {
                            td.number { (bar.chance) }
                            td.number { (bar.at_least) }
                            td style={ "width:" (30 / charted.len()) "rem;min-width:5rem;vertical-align:middle" } {
                                (bar_of(bar.length, colour))
                            }
                        } @else { td colspan="3" {} }
                    }
                }
            } }
        } } }
    } };
    page::opening("Odds", "") + &body.into_string() + "\n" + page::CLOSING
}

/// A border is printed even where backgrounds are not.
fn bar_of(length: f64, colour: &str) -> maud::Markup {
    html! { div style=(format!("width:{:.1}%;min-width:1px;border-top:.9rem solid {colour}", 100.0 * length)) {} }
}
