//! A table as text.

use super::text::width;
use super::{COLUMNS, Ink, Palette};

pub const GAP: usize = 2;

/// Headings take two lines if one would not fit. `is_right` says which columns are set right.
pub fn write_table(
    out: &mut String,
    header: &[String],
    rows: &[Vec<String>],
    is_right: impl Fn(usize) -> bool,
    palette: Palette,
) {
    let widths_under = |headings: &[Vec<String>]| -> Vec<usize> {
        (0..header.len())
            .map(|column| headings.iter().chain(rows).map(|row| width(&row[column])).max().unwrap_or(0))
            .collect()
    };
    let mut headings = vec![header.to_vec()];
    let is_too_wide = widths_under(&headings).iter().map(|width| width + GAP).sum::<usize>() > COLUMNS + GAP;
    let halves = header.iter().zip(widths_under(&[])).map(|(heading, cells)| {
        let is_words = heading.chars().all(|c| c.is_alphanumeric() || c == ' ');
        heading.rsplit_once(' ').filter(|_| is_words && width(heading) > cells).unwrap_or(("", heading))
    });
    if is_too_wide && halves.clone().any(|(upper, _)| !upper.is_empty()) {
        let (upper, lower) = halves.map(|(upper, lower)| (upper.to_owned(), lower.to_owned())).unzip();
        headings = vec![upper, lower];
    }
    let widths = widths_under(&headings);
    for (ink, row) in
        headings.iter().map(|row| (Ink::Heading, row)).chain(rows.iter().map(|row| (Ink::Plain, row)))
    {
        let mut line = String::new();
        for (column, (cell, room)) in row.iter().zip(&widths).enumerate() {
            // One very long cell pushes its own line along, and not all the others.
            let padding = (*room).min(COLUMNS).saturating_sub(width(cell));
            let before = if is_right(column) { padding } else { 0 };
            line.extend([&" ".repeat(before), cell.as_str(), &" ".repeat(padding - before + GAP)]);
        }
        palette.write(out, ink, line.trim_end());
        out.push('\n');
    }
}
