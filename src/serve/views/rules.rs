//! A game's tables as grids, and its rulings, each value beside the saved one if that differs.

use super::{Answer, Workbench, control, page};
use crate::diagnostic::{Code, quote};
use crate::rulebook::{CellId, Column, Game, IdRange, RowId, TableId, Tables, Type};
use crate::source::{Place, title_case};
use crate::workspace::editing::{answer_text, cell_text};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
pub struct Query {
    game: String,
    #[serde(default)]
    table: String,
    #[serde(default)]
    page: usize,
}

struct Grid<'a> {
    id: &'a str,
    tables: &'a Tables,
    /// The saved tables, with their rows by path.
    saved: Option<(&'a Tables, FxHashMap<String, RowId>)>,
}

pub fn table(workbench: &Workbench, query: Query) -> Answer {
    let projects = workbench.projects();
    let (saved, game) =
        (projects.old.game(&query.game).ok().map(|it| it.1), projects.new.game(&query.game)?.1);
    let tables = &game.tables;
    let unknown = || Code::UnknownName.says(format!("{} is not a table", quote(&query.table)));
    let table = tables.names.get(&query.table).ok_or_else(unknown)?;
    let saved = saved.map(|Game { tables, .. }| {
        (tables, tables.rows.indices().map(|row| (tables.row_path(row), row)).collect())
    });
    Ok(Grid { id: &query.game, tables, saved }.of(table, tables.rows_of(table), Some(query.page)))
}

pub fn rulings(workbench: &Workbench, query: Query) -> Answer {
    let projects = workbench.projects();
    let (saved, game) =
        (projects.old.game(&query.game).ok().map(|it| it.1), projects.new.game(&query.game)?.1);
    let rulings = game.rulings.iter().map(|ruling| {
        let answer = answer_text(game, ruling);
        let was = saved.and_then(|saved| {
            Some(answer_text(saved, &saved.rulings[saved.ruling_names.get(&ruling.name)?]))
        });
        let mut control = control(&game.tables, ruling.ty);
        if !ruling.options.is_empty() {
            control["choices"] = json!(ruling.options);
        }
        json!({
            "name": ruling.name, "question": ruling.question, "reason": ruling.reason, "control": control,
            "was": was.filter(|was| *was != answer), "answer": answer,
            "inherited": !is_own(&query.game, &ruling.place),
        })
    });
    Ok(rulings.collect())
}

fn is_own(game: &str, place: &Place) -> bool {
    place.file().rsplit_once('/').map_or(".", |(folder, _)| folder) == game
}

impl Grid<'_> {
    /// A table inside a column is sent whole, with the row that holds it.
    fn of(&self, table: TableId, rows: &[RowId], number: Option<usize>) -> Value {
        let (tables, shape) = (self.tables, &self.tables.tables[table]);
        let (inner, plain): (Vec<&Column>, Vec<&Column>) =
            shape.columns.iter().partition(|it| self.inner(it).is_some());
        let keys = |column: &Column| column.keys.map(|keys| tables.row_names(keys).collect::<Vec<_>>());
        let columns = plain.iter().map(|column| {
            json!({"label": title_case(&column.name), "doc": column.doc, "keys": keys(column), "control": control(tables, column.ty)})
        });
        let row = |&row: &RowId| {
            let (path, first) = (tables.row_path(row), tables.rows[row].first_cell);
            let saved = self.saved_cells(&path);
            let cells = plain.iter().map(|column| {
                let cells = IdRange::new(first + column.offset, tables.group_size(column.keys));
                cells.iter().map(|cell| self.cell(cell, &saved)).collect::<Vec<_>>()
            });
            let grids = inner.iter().filter_map(|column| {
                let list = tables.cells[first + column.offset].as_list()?;
                Some(self.of(self.inner(column)?, &tables.lists[list].rows, None))
            });
            json!({
                "name": tables.rows[row].name, "path": path,
                "cells": cells.collect::<Vec<_>>(), "grids": grids.collect::<Vec<_>>(),
            })
        };
        let whole = || json!({"items": rows.iter().map(row).collect::<Vec<_>>(), "number": 0, "size": rows.len(), "total": rows.len()});
        json!({
            "label": title_case(&shape.name), "doc": shape.doc, "columns": columns.collect::<Vec<_>>(),
            "rows": number.map_or_else(whole, |number| page(rows, number, row)),
        })
    }

    fn inner(&self, column: &Column) -> Option<TableId> {
        if let Type::Rows(table) = column.ty {
            self.tables.tables[table].list.is_none().then_some(table)
        } else {
            None
        }
    }

    /// The texts of a row's saved cells, by path.
    fn saved_cells(&self, row: &str) -> FxHashMap<String, String> {
        let saved = self.saved.iter().filter_map(|(tables, rows)| Some((*tables, *rows.get(row)?)));
        let texts = saved.flat_map(|(tables, row)| {
            tables.cells_of(row).iter().map(move |cell| (tables.cell_path(cell), cell_text(tables, cell)))
        });
        texts.collect()
    }

    fn cell(&self, cell: CellId, saved: &FxHashMap<String, String>) -> Value {
        let (path, text, place) =
            (self.tables.cell_path(cell), cell_text(self.tables, cell), &self.tables.cell_places[cell]);
        let origin = match place {
            None => "default",
            Some(place) if is_own(self.id, place) => "own",
            Some(_) => "inherited",
        };
        // A new row has no saved cells.
        let was = saved.get(&path).map(String::as_str).or(place.as_ref().map(|_| ""));
        json!({
            "was": was.filter(|was| *was != text), "path": path, "text": text,
            "origin": origin, "place": self.tables.cell_place(cell).to_string(),
        })
    }
}
