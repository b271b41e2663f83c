//! Writes grids as an `.xlsx` workbook. Text is always written as text, so none of it is ever run.

use super::floats::to_float;
use crate::diagnostic::{Code, Problem, quote};
use crate::exchange::grid::{Datum, Grid, Style};
use crate::limits;
use crate::source::printable_lines;
use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError};
use rustc_hash::FxHashSet;

/// Excel's limit.
const NAME_CHARACTERS: usize = 31;
/// In characters.
const WIDEST_COLUMN: usize = 60;
const HEADING_COLOUR: u32 = 0xF3EBDB;

pub fn xlsx(grids: &[Grid]) -> Result<Vec<u8>, Problem> {
    if grids.iter().flat_map(|grid| &grid.rows).map(Vec::len).sum::<usize>() > limits::SPREADSHEET_CELLS {
        let message = format!("this workbook would have more than {} cells", limits::SPREADSHEET_CELLS);
        return Err(Code::TooLarge.says(message).help("export a part at a time"));
    }
    let mut workbook = Workbook::new();
    for (grid, name) in grids.iter().zip(sheet_names(grids.iter().map(|grid| &*grid.name))) {
        let written = workbook.add_worksheet().set_name(name).and_then(|sheet| fill(sheet, grid));
        written.map_err(|error| {
            Code::TooLarge.says(format!("{} does not fit in a workbook: {error}", quote(&grid.name)))
        })?;
    }
    workbook.save_to_buffer().map_err(|error| Code::File.says(format!("cannot make the workbook: {error}")))
}

/// The names as a spreadsheet allows them: short, distinct, and without some signs.
pub fn sheet_names<'n>(names: impl Iterator<Item = &'n str>) -> Vec<String> {
    // Excel keeps this name for itself.
    let mut taken = FxHashSet::from_iter([String::new(), "history".to_owned()]);
    let allowed = |name: &str| {
        let name = name.replace(['[', ']', ':', '*', '?', '/', '\\', '\''], " ");
        let numbered = |number: usize| {
            let ending = if number == 1 { String::new() } else { format!(" {number}") };
            name.chars().take(NAME_CHARACTERS - ending.len()).collect::<String>() + &ending
        };
        (1..usize::MAX).map(numbered).find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
    };
    names.map(allowed).collect()
}

fn fill(sheet: &mut Worksheet, grid: &Grid) -> Result<(), XlsxError> {
    if grid.columns.len() > limits::SPREADSHEET_COLUMNS {
        return Err(XlsxError::RowColumnLimitError);
    }
    let mut widths: Vec<usize> = grid.columns.iter().map(|heading| heading.text.chars().count()).collect();
    let mut denominators = vec![1; grid.columns.len()];
    for (column, datum) in grid.rows.iter().flatten() {
        match datum {
            Datum::Text(text) => widths[*column] = widths[*column].max(text.chars().count()),
            Datum::Number(number) => denominators[*column] = denominators[*column].max(number.terms().1),
        }
    }
    let heading = Format::new().set_bold().set_background_color(HEADING_COLOUR);
    let heading = heading.set_border_bottom(FormatBorder::Thin);
    let text = format_of(Style::Text, 1);
    for ((index, column), (width, denominator)) in
        (0..).zip(&grid.columns).zip(widths.into_iter().zip(denominators))
    {
        let format = format_of(column.style, denominator);
        let align = if column.style == Style::Text { FormatAlign::Left } else { FormatAlign::Right };
        sheet.write_string_with_format(0, index, &column.text, &heading.clone().set_align(align))?;
        sheet.set_column_width(index, (width.clamp(8, WIDEST_COLUMN) + 2) as f64)?;
        sheet.set_column_format(index, &format)?;
    }
    for (line, row) in (1..).zip(&grid.rows) {
        for (column, datum) in row {
            let (index, is_text) = (*column as u16, grid.columns[*column].style == Style::Text);
            // A cell with no format of its own takes its column's.
            match datum {
                Datum::Text(words) if is_text => sheet.write_string(line, index, printable_lines(words)),
                Datum::Text(words) => {
                    sheet.write_string_with_format(line, index, printable_lines(words), &text)
                }
                Datum::Number(number) => match to_float(*number) {
                    Some(float) => sheet.write_number(line, index, float),
                    None => sheet.write_string_with_format(line, index, number.to_string(), &text),
                },
            }?;
        }
    }
    sheet.set_freeze_panes(1, grid.key_columns as u16)?.set_hidden(grid.is_hidden);
    Ok(())
}

fn format_of(style: Style, largest_denominator: i64) -> Format {
    let places = "?".repeat(largest_denominator.to_string().len().clamp(2, 5));
    match style {
        Style::Text => Format::new().set_num_format("@"),
        Style::Plain => Format::new(),
        Style::Fraction => Format::new().set_num_format(format!("# {places}/{places}")),
        Style::Percent => Format::new().set_num_format("0.0#%"),
    }
}
