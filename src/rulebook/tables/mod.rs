//! A game's tables: their columns, rows and cells.

mod build;
mod cells;
mod columns;
mod ranges;
mod reading;
mod written;

pub(super) use build::build;
pub(super) use reading::resolve_type;
pub(super) use written::WrittenRows;

use super::{
    CellId, ColumnId, Expr, FormulaId, IdRange, ListId, Node, RowId, ScopeId, TableId, TextId, Type,
};
use crate::diagnostic::Problem;
use crate::source::{NameMap, Place, normal_name};
use crate::syntax::one_line;
use crate::syntax::script::Piece;
use crate::value::{Figure, Notation, Number, Value};
use index_vec::IndexVec;
use ranges::Ranges;
use rustc_hash::FxHashMap;
use std::borrow::Cow;

#[derive(Debug, Default)]
pub struct Tables {
    /// Declared tables, the tables inside their columns, and the options of rulings.
    pub tables: IndexVec<TableId, Table>,
    /// The declared tables only.
    pub names: NameMap<TableId>,
    pub lists: IndexVec<ListId, RowList>,
    pub rows: IndexVec<RowId, Row>,
    pub cells: IndexVec<CellId, Value>,
    /// Where each cell is written. One that takes its column's default has no place.
    pub cell_places: IndexVec<CellId, Option<Place>>,
    pub texts: IndexVec<TextId, String>,
    pub formulas: IndexVec<FormulaId, CellFormula>,
    /// For each cell that lists parts, their script entries.
    pub entries: FxHashMap<CellId, Piece>,
    /// How the game writes its exact numbers.
    pub notation: Notation,
}

#[derive(Debug)]
pub struct Table {
    pub name: String,
    pub columns: IndexVec<ColumnId, Column>,
    pub column_names: NameMap<ColumnId>,
    /// The cells of one row.
    pub width: usize,
    /// Its rows. A table inside a column has a list for each outer row instead.
    pub list: Option<ListId>,
    /// Faults in its rows' ranges. They count only if a formula looks a number up in it.
    pub range_problems: Vec<Problem>,
    pub doc: String,
    pub place: Place,
}

#[derive(Debug)]
pub struct Column {
    /// With spaces for underscores.
    pub name: String,
    pub ty: Type,
    /// The table whose rows each have a cell in this column.
    pub keys: Option<TableId>,
    /// Its first cell within a row.
    pub offset: usize,
    pub default: Option<Value>,
    /// The creature, or the kind of part, that its formulas are over.
    pub scope: ScopeId,
    /// The kind of part that its cells list, as text.
    pub parts: Option<ScopeId>,
    /// Those of its cells that are formulas.
    pub formulas: Vec<FormulaId>,
    pub doc: String,
    pub place: Place,
}

/// The rows of a table, or those that a cell lists.
#[derive(Debug, Default)]
pub struct RowList {
    pub rows: Vec<RowId>,
    names: NameMap<RowId>,
    numbers: FxHashMap<Value, RowId>,
    ranges: Ranges,
    /// The most words in any name.
    most_words: usize,
}

#[derive(Debug)]
pub struct Row {
    pub name: String,
    pub aliases: Vec<String>,
    pub table: TableId,
    /// Its place among its table's rows.
    pub position: usize,
    pub first_cell: CellId,
    /// The cell whose table it is in, if it is not in a declared table.
    pub within: Option<CellId>,
    pub place: Place,
}

/// A cell that is a formula, over the creature or a part.
#[derive(Debug)]
pub struct CellFormula {
    /// How a loop through it is reported.
    pub name: String,
    pub ty: Type,
    pub scope: ScopeId,
    pub body: Option<Expr>,
    /// What its formula reads directly, each once.
    pub dependencies: Vec<Node>,
    /// The steps that one reading counts towards the limit. A short formula counts none.
    pub cost: usize,
    /// Whether it could come to read itself, so that the evaluator must watch for that.
    pub is_recursive: bool,
    /// Whether it is a text with values in braces, and so has no `=` and no comments.
    pub is_template: bool,
}

impl CellFormula {
    /// As its cell has it, on one line.
    pub fn written(&self) -> String {
        let text = self.body.as_ref().map_or("", |body| body.place.text());
        match self.is_template {
            true => text.split_whitespace().collect::<Vec<_>>().join(" "),
            false => format!("= {}", one_line(text)),
        }
    }
}

/// Rows that are named by numbers are the same if their numbers are.
pub fn row_key(name: &str) -> Cow<'_, str> {
    let numeric = name.starts_with(|c: char| !c.is_alphabetic());
    match numeric.then(|| name.parse::<Number>().ok()).flatten().map(Number::terms) {
        Some((top, bottom)) => Cow::Owned(format!("{}#{}/{bottom}", top < 0, top.unsigned_abs())),
        None => normal_name(name),
    }
}

impl RowList {
    #[inline]
    pub fn find(&self, name: &str) -> Option<RowId> {
        let by_number = || self.find_number(name.parse::<Number>().ok()?.into());
        self.names.get(name).or_else(by_number)
    }

    pub fn find_number(&self, number: Value) -> Option<RowId> {
        self.numbers.get(&number).copied()
    }

    /// Of the rows whose ranges hold a number, the one that starts highest, or else ends lowest.
    pub fn find_in_range(&self, number: Number) -> Option<RowId> {
        self.ranges.find(number)
    }

    /// Every number at which a look-up by number can begin or cease to find a row.
    pub fn edges(&self) -> impl Iterator<Item = Number> {
        self.numbers.keys().filter_map(|number| number.as_number()).chain(self.ranges.edges())
    }

    /// Lets `name` find a row. If it finds one already, gives that one.
    fn name(&mut self, name: &str, row: RowId) -> Option<RowId> {
        self.most_words = self.most_words.max(normal_name(name).split(' ').count());
        match name.parse::<Number>() {
            Ok(number) => self.numbers.insert(number.into(), row),
            Err(_) => self.names.insert(name, row),
        }
    }
}

impl Tables {
    /// The rows of a declared table, or a ruling's options.
    pub fn rows_of(&self, table: TableId) -> &[RowId] {
        self.tables[table].list.map_or(&[], |list| &self.lists[list].rows)
    }

    #[inline]
    pub fn find(&self, table: TableId, name: &str) -> Option<RowId> {
        self.lists[self.tables[table].list?].find(name)
    }

    pub fn most_words(&self, table: TableId) -> usize {
        self.tables[table].list.map_or(0, |list| self.lists[list].most_words)
    }

    /// A value as users see it, unless it is absent or only an evaluation knows it.
    pub fn figure(&self, value: Value) -> Option<Figure> {
        let name = |&row: &RowId| &*self.rows[row].name;
        let notation = match value.as_number() {
            Some(_) => self.notation,
            None if value.is_chance() => Notation::Chance,
            None => Notation::Mean,
        };
        (value.as_whole().map(|whole| Figure::Number(whole.into())))
            .or_else(|| value.as_real().map(|real| notation.figure(real)))
            .or_else(|| value.as_flag().map(Figure::Flag))
            .or_else(|| value.as_dice().map(Figure::Dice))
            .or_else(|| value.as_roll().map(Figure::Roll))
            .or_else(|| value.as_row().map(|row| Figure::Text(name(&row).to_owned())))
            .or_else(|| value.as_game_text().map(|text| Figure::Text(self.texts[text].clone())))
            .or_else(|| value.as_list().map(|list| Figure::Text(self.names_of(&self.lists[list].rows))))
    }

    pub fn names_of(&self, rows: &[RowId]) -> String {
        rows.iter().map(|&row| &*self.rows[row].name).collect::<Vec<_>>().join(", ")
    }

    pub fn row_names(&self, table: TableId) -> impl Iterator<Item = &str> {
        self.rows_of(table).iter().map(|&row| &*self.rows[row].name)
    }

    /// The tables that the rules declare, by name.
    pub fn declared(&self) -> impl Iterator<Item = TableId> {
        self.tables.indices().filter(|&table| self.names.get(&self.tables[table].name) == Some(table))
    }

    /// The row, the column and, in a column with keys, the key of a cell.
    pub fn locate(&self, cell: CellId) -> (RowId, &Column, Option<RowId>) {
        let row = RowId::new(self.rows.raw.partition_point(|row| row.first_cell <= cell) - 1);
        let offset = (cell - self.rows[row].first_cell).index();
        let columns = &self.tables[self.rows[row].table].columns.raw;
        let column = &columns[columns.partition_point(|column| column.offset <= offset) - 1];
        (row, column, column.keys.map(|keys| self.rows_of(keys)[offset - column.offset]))
    }

    /// `templates.Spirit.ranks.2`
    pub fn row_path(&self, row: RowId) -> String {
        let Row { name, table, within, .. } = &self.rows[row];
        format!(
            "{}.{name}",
            within.map_or_else(|| self.tables[*table].name.clone(), |cell| self.cell_path(cell))
        )
    }

    /// `sizes.Large.size defense`, as `--set` spells it.
    pub fn cell_path(&self, cell: CellId) -> String {
        let (row, column, key) = self.locate(cell);
        let path = format!("{}.{}", self.row_path(row), column.name);
        key.map_or(path.clone(), |key| format!("{path}.{}", self.rows[key].name))
    }

    /// Where a cell is written, or else its column is declared.
    pub fn cell_place(&self, cell: CellId) -> &Place {
        self.cell_places[cell].as_ref().unwrap_or_else(|| &self.locate(cell).1.place)
    }

    /// How many cells or slots something has: one for each row of its keys, or else just one.
    pub fn group_size(&self, keys: Option<TableId>) -> usize {
        keys.map_or(1, |keys| self.rows_of(keys).len())
    }

    pub fn cells_of(&self, row: RowId) -> IdRange<CellId> {
        let Row { first_cell, table, .. } = self.rows[row];
        IdRange::new(first_cell, self.tables[table].width)
    }

    /// The table that each of a column's cells holds, if they hold tables.
    pub fn inner_table(&self, column: &Column) -> Option<TableId> {
        match column.ty {
            Type::Rows(inner) if self.tables[inner].list.is_none() => Some(inner),
            _ => None,
        }
    }
}
