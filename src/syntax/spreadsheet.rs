//! A spreadsheet's CSV or a workbook's sheet, as rows of cells with places.

use crate::diagnostic::{Code, Problem, Problems};
use crate::limits;
use crate::source::{Place, Source, Span, printable, trim_blanks};
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use std::sync::Arc;

/// What spreadsheets put between cells.
pub const SEPARATORS: [u8; 3] = *b",;\t";

/// A cell that holds something.
pub struct Cell {
    /// Counted from 0.
    pub column: usize,
    /// Without its quotes, or the blanks at its ends.
    pub text: Box<str>,
    pub span: Span,
    pub kind: CellKind,
}

/// What a workbook says that a cell holds. In CSV, all is text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CellKind {
    Text,
    Number,
    Date,
    /// A formula that has no result.
    Error,
}

/// A sheet of a workbook.
pub struct Worksheet {
    pub name: String,
    pub is_hidden: bool,
    /// The sheet as text, for messages to quote. Each row is on the line of its number.
    pub source: Arc<Source>,
    /// Those that hold something.
    pub rows: Vec<Vec<Cell>>,
    pub addresses: Addresses,
}

/// Where each cell starts in a worksheet's text, and its column.
pub struct Addresses(Vec<(u32, u32)>);

impl Worksheet {
    /// The cells come after their rows and columns, in order.
    pub fn new(
        file: &str,
        name: &str,
        is_hidden: bool,
        cells: impl IntoIterator<Item = ((usize, usize), (String, CellKind))>,
    ) -> Self {
        let (mut text, mut rows, mut addresses, mut line) =
            (String::new(), Vec::<Vec<Cell>>::new(), Vec::new(), 0);
        for ((row, column), (words, kind)) in cells {
            if row > line || rows.is_empty() {
                text.extend(std::iter::repeat_n('\n', row - line));
                rows.push(Vec::new());
                line = row;
            } else {
                text.push_str(" | ");
            }
            let start = text.len();
            text.push_str(&printable(&words));
            addresses.push((start as u32, column as u32));
            let last = rows.len() - 1;
            rows[last].push(Cell { column, text: words.into(), span: Span::new(start, text.len()), kind });
        }
        let source = Source::new(format!("{file}, sheet {name}"), text);
        Self { name: name.to_owned(), is_hidden, source, rows, addresses: Addresses(addresses) }
    }
}

impl Addresses {
    /// Names the cell under each place in the worksheet whose text is `source`.
    pub fn label(&self, source: &Arc<Source>, mut problems: Problems) -> Problems {
        for label in problems.0.iter_mut().flat_map(|problem| &mut problem.labels) {
            let found = self.0.binary_search_by_key(&label.place.span.start, |&(start, _)| start);
            if let Ok(index) = found
                && Arc::ptr_eq(&label.place.source, source)
            {
                let address = format!("{}{}", column_letters(self.0[index].1 as usize), label.place.line());
                label.text = if label.text.is_empty() {
                    format!("cell {address}")
                } else {
                    format!("{}, in {address}", label.text)
                };
            }
        }
        problems
    }
}

/// The rows that hold something. It ends after a problem.
pub struct Rows<'s> {
    source: &'s Arc<Source>,
    reader: Reader,
    position: usize,
    cells_left: usize,
    has_ended: bool,
}

impl<'s> Rows<'s> {
    pub fn new(source: &'s Arc<Source>, separator: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(separator).build();
        Self { source, reader, position: 0, cells_left: limits::SPREADSHEET_CELLS, has_ended: false }
    }

    /// Gives the cell's text, its span, and whether it ends its row.
    fn read_cell(&mut self) -> (String, Span, bool) {
        let text = self.source.text();
        // A quote opens a cell only as its first character, and people type a space after each comma.
        self.position += text[self.position..].len() - text[self.position..].trim_start_matches(' ').len();
        let (start, mut bytes, mut buffer) = (self.position, Vec::new(), [0; 256]);
        loop {
            let (result, read, written) =
                self.reader.read_field(&text.as_bytes()[self.position..], &mut buffer);
            bytes.extend_from_slice(&buffer[..written]);
            self.position += read;
            let ends_row = match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => continue,
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::End => true,
            };
            self.has_ended = result == ReadFieldResult::End;
            let written = trim_blanks(&text[start..self.position - usize::from(!ends_row)]);
            return (String::from_utf8(bytes).unwrap_or_default(), Span::of(written, text), ends_row);
        }
    }

    fn read_row(&mut self) -> Result<Vec<Cell>, Problem> {
        let mut row = Vec::new();
        for column in 0.. {
            let (text, span, ends_row) = self.read_cell();
            let (written, place) = (self.source.slice(span), || Place::new(self.source, span).first_line());
            // The reader forgives a stray quote, and would take the rows after it into this cell.
            let is_open = !written.ends_with('"') || written.matches('"').count() % 2 == 1;
            if written.starts_with('"') && is_open {
                let problem = Code::Syntax.says("this cell opens with a quote, and does not end with one");
                return Err(problem
                    .at(place())
                    .help("put the whole cell in quotes, and double each quote inside it"));
            }
            let text = trim_blanks(&text);
            if !text.is_empty() {
                if self.cells_left == 0 || column >= limits::SPREADSHEET_COLUMNS {
                    let (cells, columns) = (limits::SPREADSHEET_CELLS, limits::SPREADSHEET_COLUMNS);
                    let message = format!("this sheet has more than {cells} cells or {columns} columns");
                    return Err(Code::TooLarge.says(message).at(place()).help("split it into several files"));
                }
                self.cells_left -= 1;
                row.push(Cell { column, text: text.into(), span, kind: CellKind::Text });
            }
            if ends_row {
                break;
            }
        }
        Ok(row)
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Vec<Cell>, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.has_ended {
            let row = self.read_row();
            self.has_ended |= row.is_err();
            if !row.as_ref().is_ok_and(Vec::is_empty) {
                return Some(row);
            }
        }
        None
    }
}

/// A column as a spreadsheet names it: `A` to `Z`, then `AA`.
pub fn column_letters(column: usize) -> String {
    let letter = char::from(b'A' + (column % 26) as u8);
    if column < 26 { letter.into() } else { format!("{}{letter}", column_letters(column / 26 - 1)) }
}
