//! A table as text.

use super::text::width;
use super::{COLUMNS, Ink, Palette};
use std::iter::repeat_n;

pub const GAP: usize = 2;

/// How a table's columns are set.
pub struct Columns {
    /// They take two lines if one would not fit.
    headings: Vec<Vec<String>>,
    widths: Vec<usize>,
    is_right: Vec<bool>,
}

/// `is_right` says which columns are set right.
pub fn write_table(
    out: &mut String,
    header: &[String],
    rows: &[Vec<String>],
    is_right: impl Fn(usize) -> bool,
    palette: Palette,
) {
    let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0);
    let each = 0..header.len();
    let columns =
        Columns::new(header, &Vec::from_iter(each.clone().map(widest)), each.map(is_right).collect());
    columns.write_headings(out, palette);
    rows.iter().for_each(|row| columns.write_row(out, row, Ink::Plain, palette));
}

impl Columns {
    /// `cells` is the width of each column's widest cell.
    pub fn new(header: &[String], cells: &[usize], is_right: Vec<bool>) -> Self {
        let widths_under = |headings: &[Vec<String>]| -> Vec<usize> {
            let widest = |(column, &cells): (usize, &usize)| {
                headings.iter().map(|row| width(&row[column])).fold(cells, usize::max)
            };
            cells.iter().enumerate().map(widest).collect()
        };
        let mut headings = vec![header.to_vec()];
        let is_too_wide =
            widths_under(&headings).iter().map(|width| width + GAP).sum::<usize>() > COLUMNS + GAP;
        let halves = header.iter().zip(cells).map(|(heading, &cells)| {
            let is_words = heading.chars().all(|c| c.is_alphanumeric() || c == ' ');
            heading.rsplit_once(' ').filter(|_| is_words && width(heading) > cells).unwrap_or(("", heading))
        });
        if is_too_wide && halves.clone().any(|(upper, _)| !upper.is_empty()) {
            let (upper, lower) = halves.map(|(upper, lower)| (upper.to_owned(), lower.to_owned())).unzip();
            headings = vec![upper, lower];
        }
        Self { widths: widths_under(&headings), headings, is_right }
    }

    pub fn write_headings(&self, out: &mut String, palette: Palette) {
        self.headings.iter().for_each(|row| self.write_row(out, row, Ink::Heading, palette));
    }

    pub fn write_row(
        &self,
        out: &mut String,
        row: impl IntoIterator<Item = impl AsRef<str>>,
        ink: Ink,
        palette: Palette,
    ) {
        let mut line = String::with_capacity(COLUMNS);
        for (cell, (room, &is_right)) in row.into_iter().zip(self.widths.iter().zip(&self.is_right)) {
            // One very long cell pushes its own line along, and not all the others.
            let padding = (*room).min(COLUMNS).saturating_sub(width(cell.as_ref()));
            let before = if is_right { padding } else { 0 };
            line.extend(repeat_n(' ', before));
            line.push_str(cell.as_ref());
            line.extend(repeat_n(' ', padding - before + GAP));
        }
        palette.write(out, ink, line.trim_end());
        out.push('\n');
    }
}
