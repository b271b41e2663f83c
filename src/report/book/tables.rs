//! The chapter that holds a game's tables.

use super::Readers;
use crate::report::document::{Document, Words, text};
use crate::rulebook::{CellId, Column, Game, IdRange, RowId, TableId, Tables, Type};
use crate::source::title_case;
use crate::value::Tag;

pub fn add_tables(book: &mut Document, game: &Game, readers: Readers) {
    let tables = &game.tables;
    let mut declared: Vec<TableId> = tables.declared().collect();
    declared.sort_by_key(|&table| &tables.tables[table].name);
    if !declared.is_empty() {
        book.heading(2, "Tables");
    }
    for table in declared {
        book.heading(3, &title_case(&tables.tables[table].name));
        book.say(&tables.tables[table].doc);
        add_rows(book, tables, table, tables.rows_of(table), readers);
    }
}

/// A table, the meanings of its columns, and then each table inside its cells.
fn add_rows(book: &mut Document, tables: &Tables, table: TableId, rows: &[RowId], readers: Readers) {
    let is_nested = |column: &&Column| tables.inner_table(column).is_some();
    let (nested, flat): (Vec<&Column>, Vec<&Column>) =
        tables.tables[table].columns.iter().partition(is_nested);
    let header: Vec<String> = ["Name", "Also called"]
        .into_iter()
        .chain(flat.iter().map(|column| &*column.name))
        .map(title_case)
        .collect();
    let cells = rows.iter().map(|&row| &tables.rows[row]).map(|row| {
        let cells =
            flat.iter().map(|column| column_words(tables, column, row.first_cell + column.offset, readers));
        [text(&row.name), text(row.aliases.join(", "))].into_iter().chain(cells).collect()
    });
    book.table(&header, cells.collect());
    for column in flat.iter().chain(&nested).filter(|column| !column.doc.is_empty()) {
        book.say(&format!("{}: {}", title_case(&column.name), column.doc));
    }
    for (row, column) in
        rows.iter().flat_map(|&row| nested.iter().map(move |column| (&tables.rows[row], column)))
    {
        let list = tables.cells[row.first_cell + column.offset].as_list();
        if let (Type::Rows(inner), Some(list)) = (column.ty, list) {
            book.heading(4, &format!("{}: {}", row.name, column.name));
            add_rows(book, tables, inner, &tables.lists[list].rows, readers);
        }
    }
}

/// A column with a cell for each row of another table shows the cells that are written.
fn column_words(tables: &Tables, column: &Column, first: CellId, readers: Readers) -> Words {
    let Some(keys) = column.keys else {
        let words = cell_words(tables, first, readers);
        return if tables.cells[first].is(Tag::Formula) && readers == Readers::Designers {
            Words::Code(words)
        } else {
            Words::Text(words)
        };
    };
    let written = tables
        .row_names(keys)
        .zip(IdRange::new(first, tables.group_size(Some(keys))).iter())
        .filter(|&(_, cell)| tables.cell_places[cell].is_some());
    text(
        written
            .map(|(key, cell)| format!("{key} {}", cell_words(tables, cell, readers)))
            .collect::<Vec<_>>()
            .join(", "),
    )
}

fn cell_words(tables: &Tables, cell: CellId, readers: Readers) -> String {
    let value = tables.cells[cell];
    match value.as_formula() {
        Some(_) if readers == Readers::Players => "varies".to_owned(),
        Some(formula) => tables.formulas[formula].written(),
        None => tables.figure(value).map(|figure| figure.to_string()).unwrap_or_default(),
    }
}
