//! Odds as text: a line for each formula, and then their bar charts.

use super::{chart, heading, summary};
use crate::analysis::odds::Odds;
use crate::report::table::GAP;
use crate::report::text::{padded, width};
use crate::report::{COLUMNS, Ink, Palette};

/// More than this many charts go on under the first.
const SIDE_BY_SIDE: usize = 3;
const FIGURES: &str = "Chance  At least ";
const LONGEST_BAR: usize = 40;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

pub fn write_text(out: &mut String, all: &[Odds], palette: Palette) {
    let room = all.iter().map(|odds| width(&heading(odds))).max().unwrap_or(0).min(COLUMNS / 2);
    for odds in all {
        palette.write(out, Ink::Strong, &padded(&heading(odds), room));
        palette.write(out, Ink::Plain, &format!("  {}", summary(odds)));
        out.push('\n');
    }
    let charted = chart::charted(all);
    for some in charted.chunks(if charted.len() == 4 { 2 } else { SIDE_BY_SIDE }) {
        out.push('\n');
        write_charts(out, some, all.len() > 1, palette);
    }
}

fn write_charts(out: &mut String, all: &[&Odds], has_names: bool, palette: Palette) {
    let rows = chart::rows(all);
    let margin = rows.iter().map(|row| width(&row.label)).fold("Total".len(), usize::max);
    let column = (COLUMNS.saturating_sub(margin) / all.len()).saturating_sub(GAP).max(FIGURES.len() + 1);
    let longest = (column - FIGURES.len()).min(LONGEST_BAR);
    let mut line = |ink, label: &str, cells: Vec<String>| {
        let cells: String = cells.iter().map(|cell| format!("  {}", padded(cell, column))).collect();
        palette.write(out, ink, format!("{label:>margin$}{cells}").trim_end());
        out.push('\n');
    };
    if has_names {
        let names: Vec<String> = all.iter().map(|odds| heading(odds)).collect();
        let wrapped: Vec<_> = names.iter().map(|name| textwrap::wrap(name, column)).collect();
        for level in 0..wrapped.iter().map(Vec::len).max().unwrap_or(0) {
            let pieces =
                wrapped.iter().map(|name| name.get(level).map_or(String::new(), ToString::to_string));
            line(Ink::Strong, "", pieces.collect());
        }
    }
    line(Ink::Heading, "Total", vec![FIGURES.to_owned(); all.len()]);
    for row in &rows {
        let cell = |bar: &Option<chart::Bar>| {
            let Some(chart::Bar { chance, at_least, length }) = bar else { return String::new() };
            let eighths = (length * (8 * longest) as f64).round() as usize;
            format!("{chance:>6}  {at_least:>8} {}{}", "█".repeat(eighths / 8), EIGHTHS[eighths % 8])
        };
        line(Ink::Plain, &row.label, row.bars.iter().map(cell).collect());
    }
}
