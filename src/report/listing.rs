//! The answer to a question about a bestiary, as text, CSV or JSON. Each comes line by line, as it may be long.

use super::table::{Columns, GAP};
use super::text::width;
use super::{COLUMNS, Ink, Palette, json};
use crate::analysis::query::Listing;
use crate::diagnostic::Problem;
use crate::source::{printable_lines, title_case};
use crate::value::{Figure, Number};
use serde::ser::{Serialize, Serializer};
use std::iter::once;

/// The columns that were asked for, and as many more as fit. Also gives how many did not.
pub fn text(listing: &Listing, palette: Palette) -> (impl Iterator<Item = String>, usize) {
    let cell = |figure: Option<&Figure>| figure.map_or("–".to_owned(), Figure::to_string);
    let (mut header, mut widths, mut is_right, mut room) =
        (Vec::new(), Vec::new(), Vec::new(), COLUMNS + GAP);
    for (column, heading) in listing.headings.iter().enumerate() {
        let is_name = heading.chars().all(|c| c.is_alphanumeric() || c == '_');
        let heading = if is_name { title_case(heading) } else { heading.clone() };
        let widest = listing.distinct(column).map(|figure| width(&cell(figure))).max().unwrap_or(0);
        let needed = widest.max(width(&heading)) + GAP;
        if needed > room && column >= listing.essential {
            break;
        }
        room = room.saturating_sub(needed);
        header.push(heading);
        widths.push(widest);
        is_right.push(listing.distinct(column).flatten().any(Figure::is_numeric));
    }
    let (columns, mut headings, shown) =
        (Columns::new(&header, &widths, is_right), String::new(), header.len());
    columns.write_headings(&mut headings, palette);
    let lines = listing.rows().map(move |row| {
        let mut line = String::new();
        columns.write_row(&mut line, row.take(shown).map(cell), Ink::Plain, palette);
        line
    });
    (once(headings).chain(lines), listing.headings.len() - shown)
}

pub fn csv(listing: &Listing) -> String {
    csv_lines(listing).collect()
}

pub fn csv_lines(listing: &Listing) -> impl Iterator<Item = String> {
    let cell = |figure: Option<&Figure>| match figure {
        Some(Figure::Number(number) | Figure::Decimal(number)) => spreadsheet_number(*number),
        Some(Figure::Chance(real) | Figure::Mean(real)) => real.fixed(12),
        Some(Figure::Roll(roll)) => spreadsheet_text(&roll.to_string()),
        Some(Figure::Text(text)) => spreadsheet_text(text),
        Some(figure) => figure.to_string(),
        None => String::new(),
    };
    let headings = csv_line(listing.headings.iter().map(|heading| spreadsheet_text(heading)));
    once(headings).chain(listing.rows().map(move |row| csv_line(row.map(cell))))
}

fn csv_line(cells: impl Iterator<Item = String>) -> String {
    // Writing to memory cannot fail, and what is written is text.
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    let _ = writer.write_record(cells);
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// `problems` say why a creature may be missing from the rows.
pub fn json(listing: &Listing, problems: &[Problem]) -> impl Iterator<Item = String> {
    let mut opening = format!("{{\"format\":{},\"problems\":", json::FORMAT);
    json::write(&mut opening, &json::Problems(problems));
    let rows = listing.rows().enumerate().map(|(index, row)| {
        let mut line = if index == 0 { "\n" } else { ",\n" }.to_owned();
        json::write(&mut line, &Object(&listing.headings, row.collect()));
        line
    });
    once(opening + ",\"rows\":[").chain(rows).chain([json::CLOSING.to_owned()])
}

struct Object<'a>(&'a [String], Vec<Option<&'a Figure>>);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().zip(&self.1).filter(|(_, figure)| figure.is_some()))
    }
}

/// A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe comes first.
pub fn spreadsheet_text(text: &str) -> String {
    let text = printable_lines(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

/// A spreadsheet takes `1/4` for a date. It reads `0.25`, and `0 1/3` where no decimal is exact.
pub fn spreadsheet_number(number: Number) -> String {
    let (top, bottom) = number.terms();
    let (sign, whole, rest) =
        (if top < 0 { "-" } else { "" }, (top / bottom).unsigned_abs(), (top % bottom).abs());
    match (0..=15).find(|&places| 10_i64.pow(places) % bottom == 0) {
        Some(0) => top.to_string(),
        Some(places) => {
            format!("{sign}{whole}.{:01$}", rest * (10_i64.pow(places) / bottom), places as usize)
        }
        None => format!("{sign}{whole} {rest}/{bottom}"),
    }
}
