//! A sheet that is about to be written, and its form as CSV.

use crate::report::listing::{spreadsheet_number, spreadsheet_text};
use crate::value::Number;

pub struct Grid {
    pub name: String,
    pub columns: Vec<Heading>,
    /// How many of the first columns say which row this is. They stay in view.
    pub key_columns: usize,
    /// The cells of each row that hold something, after their columns, in order.
    pub rows: Vec<Vec<(usize, Datum)>>,
    pub is_hidden: bool,
}

pub struct Heading {
    pub text: String,
    pub style: Style,
}

/// How a column shows its numbers, which also decides what a spreadsheet makes of a typed `1/8`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Text,
    Plain,
    Fraction,
    Percent,
}

pub enum Datum {
    Number(Number),
    Text(String),
}

impl Grid {
    /// It starts with a byte-order mark, without which Excel does not read UTF-8.
    pub fn csv(&self) -> Vec<u8> {
        // Writing to memory cannot fail.
        let mut writer = csv::Writer::from_writer("\u{FEFF}".as_bytes().to_vec());
        let _ = writer.write_record(self.columns.iter().map(|heading| spreadsheet_text(&heading.text)));
        for row in &self.rows {
            let mut cells = vec![String::new(); self.columns.len()];
            for (column, datum) in row {
                cells[*column] = match datum {
                    Datum::Number(number) => unambiguous(spreadsheet_number(*number)),
                    Datum::Text(text) => spreadsheet_text(text),
                };
            }
            let _ = writer.write_record(cells);
        }
        writer.into_inner().unwrap_or_default()
    }
}

/// `1.125` is a thousand and more in much of the world, and `1.1250` is not.
fn unambiguous(number: String) -> String {
    if number.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3) {
        number + "0"
    } else {
        number
    }
}
