//! The answer to a question about a bestiary, as text, CSV or JSON.

use super::table::{GAP, write_table};
use super::text::width;
use super::{COLUMNS, Palette, json};
use crate::analysis::query::Listing;
use crate::diagnostic::Problem;
use crate::source::{printable_lines, title_case};
use crate::value::{Figure, Number};
use serde::ser::{Serialize, Serializer};

/// Writes the columns that were asked for, and as many more as fit. Gives how many did not.
pub fn write_text(out: &mut String, listing: &Listing, palette: Palette) -> usize {
    let (mut header, mut rows) = (Vec::new(), vec![Vec::new(); listing.rows.len()]);
    let mut room = COLUMNS + GAP;
    for (column, heading) in listing.headings.iter().enumerate() {
        let is_name = heading.chars().all(|c| c.is_alphanumeric() || c == '_');
        let heading = if is_name { title_case(heading) } else { heading.clone() };
        let cells: Vec<String> = listing
            .rows
            .iter()
            .map(|row| row[column].as_ref().map_or("–".to_owned(), Figure::to_string))
            .collect();
        let needed = cells.iter().chain([&heading]).map(|cell| width(cell)).max().unwrap_or(0) + GAP;
        if needed > room && column >= listing.essential {
            break;
        }
        room = room.saturating_sub(needed);
        header.push(heading);
        rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
    }
    let is_right: Vec<bool> = (0..header.len())
        .map(|column| listing.rows.iter().any(|row| row[column].as_ref().is_some_and(Figure::is_numeric)))
        .collect();
    write_table(out, &header, &rows, |column| is_right[column], palette);
    listing.headings.len() - header.len()
}

pub fn csv(listing: &Listing) -> String {
    let cell = |figure: &Option<Figure>| match figure {
        Some(Figure::Number(number) | Figure::Decimal(number)) => spreadsheet_number(*number),
        Some(Figure::Chance(real) | Figure::Mean(real)) => real.fixed(12),
        Some(Figure::Roll(roll)) => spreadsheet_text(&roll.to_string()),
        Some(Figure::Text(text)) => spreadsheet_text(text),
        Some(figure) => figure.to_string(),
        None => String::new(),
    };
    // Writing to memory cannot fail, and what is written is text.
    let mut writer = csv::Writer::from_writer(Vec::new());
    let _ = writer.write_record(listing.headings.iter().map(|heading| spreadsheet_text(heading)));
    listing.rows.iter().for_each(|row| drop(writer.write_record(row.iter().map(cell))));
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// `problems` say why a creature may be missing from the rows.
pub fn json(listing: &Listing, problems: &[Problem]) -> String {
    let mut out = format!("{{\"format\":{},\"problems\":", json::FORMAT);
    json::write(&mut out, &json::Problems(problems));
    out.push_str(",\"rows\":[");
    for (index, row) in listing.rows.iter().enumerate() {
        out.push_str(if index == 0 { "\n" } else { ",\n" });
        json::write(&mut out, &Object(&listing.headings, row));
    }
    out + json::CLOSING
}

struct Object<'a>(&'a [String], &'a [Option<Figure>]);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().zip(self.1).filter(|(_, figure)| figure.is_some()))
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
