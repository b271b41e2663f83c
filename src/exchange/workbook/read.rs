//! Reads a workbook's sheets as rows of cells with places.

use super::floats::spell;
use super::survey::{Merge, Refusal, Survey, survey};
use crate::diagnostic::{Code, Problem, quote};
use crate::limits;
use crate::source::{same_name, trim_blanks};
use crate::syntax::spreadsheet::{CellKind, Worksheet};
use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use std::collections::BTreeMap;
use std::io::Cursor;

/// How `.xls` starts, and any workbook that has a password.
const OLD_FORMAT: &[u8] = &[0xD0, 0xCF, 0x11, 0xE0];

pub struct Workbook {
    pub name: String,
    pub sheets: Vec<Worksheet>,
}

/// The filled cells of the sheet that is being read, by row and column, and what is left of the limits.
struct Cells {
    filled: BTreeMap<(usize, usize), (String, CellKind)>,
    cells_left: usize,
    bytes_left: usize,
}

impl Workbook {
    /// Whether a file is a workbook of some kind, whatever it is called.
    pub fn is_one(bytes: &[u8]) -> bool {
        bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(OLD_FORMAT)
    }

    /// `name` is what messages call the file.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let cells = Cells {
            filled: BTreeMap::new(),
            cells_left: limits::SPREADSHEET_CELLS,
            bytes_left: limits::SPREADSHEET_BYTES,
        };
        let sheets = match survey(bytes) {
            _ if bytes.starts_with(OLD_FORMAT) => {
                Err(Refusal::Unreadable("it is in Excel's old format, or has a password".to_owned()))
            }
            Ok(Survey::Xlsx) => read_xlsx(name, bytes, cells),
            Ok(Survey::Ods(merges)) => read_ods(name, bytes, &merges, cells),
            Err(refusal) => Err(refusal),
        };
        let too_large = |what: String| {
            let help = "delete stray cells and pictures, or split it into several files";
            Code::TooLarge.says(format!("{name} {what}")).help(help)
        };
        sheets.map(|sheets| Self { name: name.to_owned(), sheets }).map_err(|refusal| match refusal {
            Refusal::Unreadable(why) => Code::File
                .says(format!("{name} cannot be read as a workbook: {why}"))
                .help("save it as .xlsx or .ods, with no password"),
            Refusal::TooManyBytes => too_large(format!(
                "unpacks to more than {} MiB, or {} MiB of text",
                limits::WORKBOOK_BYTES >> 20,
                limits::SPREADSHEET_BYTES >> 20
            )),
            Refusal::TooManyCells => too_large(format!("has more than {} cells", limits::SPREADSHEET_CELLS)),
        })
    }

    pub fn position(&self, sheet: &str) -> Result<usize, Problem> {
        let exact = self.sheets.iter().position(|it| it.name == sheet);
        exact.or_else(|| self.sheets.iter().position(|it| same_name(&it.name, sheet))).ok_or_else(|| {
            let problem =
                Code::UnknownName.says(format!("{} has no sheet called {}", self.name, quote(sheet)));
            problem.suggest(sheet, self.sheets.iter().map(|it| &it.name))
        })
    }
}

fn read_xlsx(file: &str, bytes: &[u8], mut cells: Cells) -> Result<Vec<Worksheet>, Refusal> {
    let (mut workbook, mut sheets) = (Xlsx::new(Cursor::new(bytes))?, Vec::new());
    for sheet in workbook.sheets_metadata().to_vec().iter().filter(|it| it.typ == SheetType::WorkSheet) {
        let mut reader = workbook.worksheet_cells_reader(&sheet.name)?;
        while let Some(cell) = reader.next_cell_with_formula_metadata()? {
            let read = match cell.value.into() {
                Data::Empty if cell.formula.is_some() => Some(("=".to_owned(), CellKind::Error)),
                data => text_of(&data),
            };
            cells.add((cell.pos.0 as usize, cell.pos.1 as usize), read)?;
        }
        drop(reader);
        for merged in workbook.merge_cells_by_sheet_name(&sheet.name)? {
            let [row, column, last_row] =
                [merged.start.0, merged.start.1, merged.end.0].map(|it| it as usize);
            cells.fill_down(&Merge { row, column, last_row })?;
        }
        sheets.push(cells.finish(file, sheet)?);
    }
    Ok(sheets)
}

fn read_ods(
    file: &str,
    bytes: &[u8],
    merges: &[Vec<Merge>],
    mut cells: Cells,
) -> Result<Vec<Worksheet>, Refusal> {
    let (mut workbook, mut sheets) = (Ods::new(Cursor::new(bytes))?, Vec::new());
    for (sheet, merges) in workbook.sheets_metadata().to_vec().iter().zip(merges) {
        let range = workbook.worksheet_range(&sheet.name)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            cells.add((top as usize + row, left as usize + column), text_of(data))?;
        }
        merges.iter().try_for_each(|merge| cells.fill_down(merge))?;
        sheets.push(cells.finish(file, sheet)?);
    }
    Ok(sheets)
}

fn text_of(data: &Data) -> Option<(String, CellKind)> {
    Some(match data {
        Data::Empty => return None,
        Data::String(text) if trim_blanks(text).is_empty() => return None,
        Data::String(text) => (trim_blanks(text).to_owned(), CellKind::Text),
        Data::Int(whole) => (whole.to_string(), CellKind::Number),
        Data::Float(float) => (spell(*float), CellKind::Number),
        Data::Bool(flag) => (if *flag { "yes" } else { "no" }.to_owned(), CellKind::Text),
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            (format!("{year}-{month:02}-{day:02}"), CellKind::Date)
        }
        Data::DateTimeIso(date) | Data::DurationIso(date) => (date.clone(), CellKind::Date),
        Data::Error(error) => (error.to_string(), CellKind::Error),
    })
}

impl Cells {
    fn add(&mut self, at: (usize, usize), cell: Option<(String, CellKind)>) -> Result<(), Refusal> {
        let Some(cell) = cell else { return Ok(()) };
        self.cells_left = self.cells_left.checked_sub(1).ok_or(Refusal::TooManyCells)?;
        self.bytes_left = self.bytes_left.checked_sub(cell.0.len()).ok_or(Refusal::TooManyBytes)?;
        self.filled.insert(at, cell);
        Ok(())
    }

    /// A cell that is merged over several rows speaks for each of them that holds anything else.
    fn fill_down(&mut self, merge: &Merge) -> Result<(), Refusal> {
        let Some(cell) = self.filled.get(&(merge.row, merge.column)).cloned() else { return Ok(()) };
        let mut next = merge.row + 1;
        while let Some((&(row, _), _)) = self.filled.range((next, 0)..).next()
            && row <= merge.last_row
        {
            self.add((row, merge.column), Some(cell.clone()))?;
            next = row + 1;
        }
        Ok(())
    }

    fn finish(&mut self, file: &str, sheet: &calamine::Sheet) -> Result<Worksheet, Refusal> {
        // Each row down to the last takes a line, whether or not it is filled.
        let rows = self.filled.last_key_value().map_or(0, |(&(row, _), _)| row);
        self.bytes_left = self.bytes_left.checked_sub(rows).ok_or(Refusal::TooManyCells)?;
        let is_hidden = sheet.visible != SheetVisible::Visible;
        Ok(Worksheet::new(file, &sheet.name, is_hidden, std::mem::take(&mut self.filled)))
    }
}
