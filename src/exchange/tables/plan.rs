//! Which sheets and columns a game's tables make. A table inside another has a sheet of its own.

use crate::creature::import::takes_numbers;
use crate::exchange::grid::Style;
use crate::exchange::workbook::sheet_names;
use crate::rulebook::{Column, Game, RowId, TableId, Tables, Type};
use crate::source::Place;

pub struct Plan<'g> {
    pub sheet: String,
    /// The declared table, whose file holds the rows.
    pub table: TableId,
    /// The columns that lead from there to these rows.
    pub way: Vec<&'g Column>,
    /// The headings of the outer rows' names, then of the row's own.
    pub key_headings: Vec<String>,
    pub fields: Vec<Field<'g>>,
    pub rows: Vec<RowId>,
}

/// One column of a sheet.
pub struct Field<'g> {
    pub heading: String,
    pub column: &'g Column,
    /// Which of its cells, if the column has one for each row of another table.
    pub key: Option<RowId>,
    /// Its cell within a row.
    pub offset: usize,
    pub style: Style,
}

impl<'g> Plan<'g> {
    /// By name, each before those inside it.
    pub fn all(game: &'g Game) -> Vec<Self> {
        let (tables, mut plans) = (&game.tables, Vec::new());
        let mut declared: Vec<TableId> = tables.declared().collect();
        declared.sort_by_key(|&table| &tables.tables[table].name);
        for table in declared {
            let (sheet, rows) = (tables.tables[table].name.clone(), tables.rows_of(table).to_vec());
            let plan =
                Self { sheet, table, way: Vec::new(), key_headings: Vec::new(), fields: Vec::new(), rows };
            plan.finish(game, table, &mut plans);
        }
        let names = sheet_names(plans.iter().map(|plan| &*plan.sheet));
        plans.iter_mut().zip(names).for_each(|(plan, name)| plan.sheet = name);
        plans
    }

    fn finish(mut self, game: &'g Game, table: TableId, plans: &mut Vec<Self>) {
        let (tables, mut inner_plans) = (&game.tables, Vec::new());
        let name = &tables.tables[table].name;
        let is_taken = tables.tables[table].column_names.get(name).is_some();
        self.key_headings.push(if is_taken { format!("row of {name}") } else { name.clone() });
        for column in &tables.tables[table].columns {
            let Some(inner) = tables.inner_table(column) else {
                self.add_fields(game, column);
                continue;
            };
            let lists = self
                .rows
                .iter()
                .filter_map(|&row| tables.cells[tables.rows[row].first_cell + column.offset].as_list());
            let plan = Self {
                sheet: format!("{}.{}", self.sheet, column.name),
                table: self.table,
                way: [&self.way[..], &[column]].concat(),
                key_headings: self.key_headings.clone(),
                fields: Vec::new(),
                rows: lists.flat_map(|list| tables.lists[list].rows.iter().copied()).collect(),
            };
            plan.finish(game, inner, &mut inner_plans);
        }
        plans.push(self);
        plans.extend(inner_plans);
    }

    fn add_fields(&mut self, game: &Game, column: &'g Column) {
        let tables = &game.tables;
        let keys =
            column.keys.map_or(vec![None], |keys| tables.rows_of(keys).iter().copied().map(Some).collect());
        for (offset, key) in (column.offset..).zip(keys) {
            let places =
                self.rows.iter().flat_map(|&row| &tables.cell_places[tables.rows[row].first_cell + offset]);
            let has = |sign: char| {
                places.clone().map(Place::text).any(|it| !it.starts_with('=') && it.contains(sign))
            };
            let style = match column.ty {
                ty if !takes_numbers(game, ty) => Style::Text,
                Type::Integer => Style::Plain,
                _ if has('%') => Style::Percent,
                _ if has('.') => Style::Plain,
                _ => Style::Fraction,
            };
            let heading =
                key.map_or(column.name.clone(), |key| format!("{}.{}", column.name, tables.rows[key].name));
            self.fields.push(Field { heading, column, key, offset, style });
        }
    }
}

/// A row's name, after those of the rows that it is in.
pub fn row_names(tables: &Tables, row: RowId) -> Vec<&str> {
    let mut names =
        tables.rows[row].within.map_or_else(Vec::new, |cell| row_names(tables, tables.locate(cell).0));
    names.push(&tables.rows[row].name);
    names
}
