//! A game's tables out to a workbook, one sheet a table, and the workbook's changes back into the YAML.

mod changes;
mod edits;
mod plan;

pub use edits::import_tables;

use super::grid::{Datum, Grid, Heading, Style};
use super::workbook::xlsx;
use crate::diagnostic::{Code, Problem};
use crate::rulebook::Game;
use crate::value::Number;
use crate::workspace::editing::cell_text;
use plan::{Plan, row_names};

/// A hidden sheet of every row and cell as it went out, by which the workbook's own changes are known.
const BASELINE: &str = "as exported";

pub fn export_tables(game: &Game) -> Result<Vec<u8>, Problem> {
    let (tables, mut grids) = (&game.tables, Vec::new());
    let text = |text: &str| Heading { text: text.to_owned(), style: Style::Text };
    let mut baseline =
        vec![vec![(0, Datum::Text("game".to_owned())), (1, Datum::Text(game.name().to_owned()))]];
    for plan in Plan::all(game) {
        let mut columns: Vec<Heading> = plan.key_headings.iter().map(|heading| text(heading)).collect();
        columns.extend(
            plan.fields.iter().map(|field| Heading { text: field.heading.clone(), style: field.style }),
        );
        let mut rows = Vec::new();
        for &row in &plan.rows {
            let mut cells: Vec<_> = row_names(tables, row)
                .into_iter()
                .map(|name| Datum::Text(name.to_owned()))
                .enumerate()
                .collect();
            baseline.push(vec![(0, Datum::Text(tables.row_path(row)))]);
            for (column, field) in (cells.len()..).zip(&plan.fields) {
                let cell = tables.rows[row].first_cell + field.offset;
                let written = cell_text(tables, cell);
                if written.is_empty() {
                    continue;
                }
                baseline
                    .push(vec![(0, Datum::Text(tables.cell_path(cell))), (1, Datum::Text(written.clone()))]);
                cells.push(match written.parse::<Number>() {
                    Ok(number) if field.style != Style::Text => (column, Datum::Number(number)),
                    _ => (column, Datum::Text(written)),
                });
            }
            rows.push(cells);
        }
        grids.push(Grid {
            name: plan.sheet,
            columns,
            key_columns: plan.key_headings.len(),
            rows,
            is_hidden: false,
        });
    }
    if grids.is_empty() {
        return Err(Code::Missing.says(format!("{} has no tables", game.name())));
    }
    let columns = vec![text("cell"), text("value")];
    grids.push(Grid { name: BASELINE.to_owned(), columns, key_columns: 1, rows: baseline, is_hidden: true });
    xlsx(&grids)
}
