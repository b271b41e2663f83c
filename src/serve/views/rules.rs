//! A game's tables as grids, its rulings and its formulas, each beside the saved one if that differs.

use super::{Answer, Control, OfGame, PAGE, Paged, Workbench, owned};
use crate::diagnostic::{Code, quote};
use crate::rulebook::{self, CellId, Game, IdRange, RowId, TableId, Tables};
use crate::source::{Place, title_case};
use crate::workspace::editing::{self, answer_text, cell_text};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct TableQuery {
    game: String,
    table: String,
    page: Option<usize>,
    /// With no page, the path of a cell whose page is wanted.
    cell: Option<String>,
}

#[derive(Serialize, TS)]
pub struct Grid {
    /// The table's name, or the path of the cell that holds it.
    path: String,
    label: String,
    doc: String,
    columns: Vec<Column>,
    rows: Paged<GridRow>,
}

#[derive(Serialize, TS)]
struct Column {
    label: String,
    doc: String,
    keys: Option<Vec<String>>,
    control: Control,
}

#[derive(Serialize, TS)]
struct GridRow {
    name: String,
    path: String,
    cells: Vec<Vec<Cell>>,
    grids: Vec<Grid>,
}

#[derive(Serialize, TS)]
struct Cell {
    path: String,
    text: String,
    was: Option<String>,
    origin: &'static str,
    place: String,
}

#[derive(Serialize, TS)]
pub struct Ruling {
    name: String,
    question: String,
    reason: String,
    control: Control,
    answer: String,
    was: Option<String>,
    inherited: bool,
}

#[derive(Serialize, TS)]
pub struct Formula {
    id: String,
    doc: String,
    text: String,
    was: Option<String>,
    file: String,
    inherited: bool,
}

struct Maker<'a> {
    what_if: &'a editing::WhatIf,
    id: &'a str,
    tables: &'a Tables,
    /// The saved tables, with their rows by path.
    saved: Option<(&'a Tables, FxHashMap<String, RowId>)>,
}

/// Shows a game beside its saved self.
fn compared<T>(
    workbench: &Workbench,
    key: &str,
    show: impl FnOnce(Option<&Game>, &Game) -> Answer<T>,
) -> Answer<T> {
    let projects = workbench.projects();
    show(projects.old.game(key).ok().map(|it| it.1), projects.new.game(key)?.1)
}

pub fn table(workbench: &Workbench, query: TableQuery) -> Answer<Grid> {
    let what_if = workbench.session().what_if.clone();
    compared(workbench, &query.game, |saved, Game { tables, .. }| {
        let unknown = || Code::UnknownName.says(format!("{} is not a table", quote(&query.table)));
        let table = tables.names.get(&query.table).ok_or_else(unknown)?;
        let saved = saved.map(|Game { tables, .. }| {
            (tables, tables.rows.indices().map(|row| (tables.row_path(row), row)).collect())
        });
        let (maker, rows) =
            (Maker { id: &query.game, tables, saved, what_if: &what_if }, tables.rows_of(table));
        let page_of = |cell: &String| {
            Some(rows.iter().position(|&row| cell.starts_with(&format!("{}.", tables.row_path(row))))? / PAGE)
        };
        let page = query.page.or_else(|| page_of(query.cell.as_ref()?));
        Ok(maker.grid(table, query.table.clone(), Paged::of(rows, page, |&row| maker.row(row))))
    })
}

pub fn rulings(workbench: &Workbench, query: OfGame) -> Answer<Vec<Ruling>> {
    compared(workbench, &query.game, |saved, game| {
        let rulings = game.rulings.iter().map(|ruling| {
            let answer = answer_text(game, ruling);
            let was = saved.and_then(|saved| {
                Some(answer_text(saved, &saved.rulings[saved.ruling_names.get(&ruling.name)?]))
            });
            let mut control = Control::of(&game.tables, ruling.ty);
            if !ruling.options.is_empty() {
                control.choices = Some(ruling.options.clone());
            }
            Ruling {
                name: ruling.name.clone(),
                question: ruling.question.clone(),
                reason: ruling.reason.clone(),
                control,
                was: was.filter(|was| *was != answer),
                answer,
                inherited: !is_own(&query.game, &ruling.place),
            }
        });
        Ok(rulings.collect())
    })
}

pub fn formulas(workbench: &Workbench, query: OfGame) -> Answer<Vec<Formula>> {
    compared(workbench, &query.game, |saved, game| {
        let saved = saved.into_iter().flat_map(editing::Formula::all);
        let saved: FxHashMap<String, &str> = saved.map(|it| (it.id.clone(), it.text())).collect();
        let formula = |it: editing::Formula| Formula {
            doc: it.doc.to_owned(),
            text: it.text().to_owned(),
            was: saved.get(&it.id).filter(|was| **was != it.text()).map(ToString::to_string),
            file: it.place.file().to_owned(),
            inherited: !is_own(&query.game, it.place),
            id: it.id,
        };
        Ok(editing::Formula::all(game).into_iter().map(formula).collect())
    })
}

fn is_own(game: &str, place: &Place) -> bool {
    place.file().rsplit_once('/').map_or(".", |(folder, _)| folder) == game
}

impl Maker<'_> {
    fn grid(&self, table: TableId, path: String, rows: Paged<GridRow>) -> Grid {
        let (tables, shape) = (self.tables, &self.tables.tables[table]);
        let columns = self.plain_columns(table).map(|column| Column {
            label: title_case(&column.name),
            doc: column.doc.clone(),
            keys: column.keys.map(|keys| owned(tables.row_names(keys))),
            control: Control::of(tables, column.ty),
        });
        Grid {
            path,
            label: title_case(&shape.name),
            doc: shape.doc.clone(),
            columns: columns.collect(),
            rows,
        }
    }

    /// A table inside a column is sent whole, with the row that holds it.
    fn row(&self, id: RowId) -> GridRow {
        let (tables, row, path) = (self.tables, &self.tables.rows[id], self.tables.row_path(id));
        let saved = self.saved_cells(&self.what_if.saved_path(&path));
        let cells = self.plain_columns(row.table).map(|column| {
            let cells = IdRange::new(row.first_cell + column.offset, tables.group_size(column.keys));
            cells.iter().map(|cell| self.cell(cell, &saved)).collect()
        });
        let grids = tables.tables[row.table].columns.iter().filter_map(|column| {
            let (inner, cell) = (tables.inner_table(column)?, row.first_cell + column.offset);
            let rows = tables.cells[cell].as_list().map_or(&[][..], |list| &tables.lists[list].rows);
            Some(self.grid(
                inner,
                tables.cell_path(cell),
                Paged::whole(rows.iter().map(|&it| self.row(it)).collect()),
            ))
        });
        GridRow { name: row.name.clone(), cells: cells.collect(), grids: grids.collect(), path }
    }

    fn plain_columns(&self, table: TableId) -> impl Iterator<Item = &rulebook::Column> {
        self.tables.tables[table].columns.iter().filter(|column| self.tables.inner_table(column).is_none())
    }

    /// The texts of a row's saved cells, by path.
    fn saved_cells(&self, row: &str) -> FxHashMap<String, String> {
        let saved = self.saved.iter().filter_map(|(tables, rows)| Some((*tables, *rows.get(row)?)));
        let texts = saved.flat_map(|(tables, row)| {
            tables.cells_of(row).iter().map(move |cell| (tables.cell_path(cell), cell_text(tables, cell)))
        });
        texts.collect()
    }

    fn cell(&self, cell: CellId, saved: &FxHashMap<String, String>) -> Cell {
        let (path, text, place) =
            (self.tables.cell_path(cell), cell_text(self.tables, cell), &self.tables.cell_places[cell]);
        let origin = match place {
            None => "default",
            Some(place) if is_own(self.id, place) => "own",
            Some(_) => "inherited",
        };
        // A new row has no saved cells.
        let was =
            saved.get(&self.what_if.saved_path(&path)).map(String::as_str).or(place.as_ref().map(|_| ""));
        let was = was.filter(|was| *was != text).map(str::to_owned);
        Cell { was, path, text, origin, place: self.tables.cell_place(cell).to_string() }
    }
}
