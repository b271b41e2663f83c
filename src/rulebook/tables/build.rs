//! Makes the tables: first all their rows, then their columns, then their cells.

use super::ranges::{Range, seems_numeric};
use super::written::WrittenRows;
use super::{CellFormula, Row, RowId, RowList, Table, TableId, Tables};
use crate::diagnostic::{Code, Problem, quote};
use crate::limits;
use crate::rulebook::{CREATURE, compile::Pending};
use crate::rulebook::{ColumnId, FormulaId, ListId};
use crate::source::{NameMap, Place};
use crate::syntax::Key;
use crate::syntax::rules::{Declaration, Field};
use crate::value::{Number, Value};
use index_vec::IndexVec;
use rustc_hash::FxHashMap;

/// Builds the declared tables. Also gives the formulas of their cells, which are compiled later.
pub fn build(
    declared: &[(&Declaration, &[Field], WrittenRows)],
    kinds: &NameMap<()>,
    problems: &mut Vec<Problem>,
) -> Result<(Tables, IndexVec<FormulaId, Pending>), Problem> {
    let mut builder = Builder {
        tables: Tables::default(),
        formulas: IndexVec::new(),
        kinds,
        written_as: FxHashMap::default(),
        problems,
    };
    // Cells name the rows of other tables, so all rows come first.
    for (declaration, _, written) in declared {
        let name = declaration.name.text.replace('_', " ");
        let table =
            builder.tables.add_table(name.clone(), declaration.doc.clone(), declaration.place.clone());
        builder.tables.names.insert(&name, table);
        builder.tables.tables[table].list = Some(builder.add_rows(table, written));
    }
    for (table, (_, fields, _)) in declared.iter().enumerate() {
        builder.add_columns(table.into(), fields);
    }
    for row in builder.tables.rows.indices() {
        builder.make_cells(row)?;
    }
    for (table, (_, _, written)) in declared.iter().enumerate() {
        builder.fill_rows(builder.tables.rows_of(table.into()).to_vec(), written)?;
    }
    Ok((builder.tables, builder.formulas))
}

pub fn too_many_cells(place: Place) -> Problem {
    Code::TooLarge.says(format!("the tables have more than {} cells", limits::TABLE_CELLS)).at(place)
}

impl Tables {
    /// Adds a table with no columns, whose rows are the options of a ruling.
    pub(in crate::rulebook) fn add_options(
        &mut self,
        name: String,
        options: &[Key],
        place: Place,
        problems: &mut Vec<Problem>,
    ) -> TableId {
        let table = self.add_table(name, String::new(), place);
        let list = self.add_list();
        self.tables[table].list = Some(list);
        for option in options {
            self.add_row(table, list, option, &[], problems);
        }
        table
    }

    pub(super) fn add_table(&mut self, name: String, doc: String, place: Place) -> TableId {
        self.tables.push(Table {
            name,
            columns: IndexVec::new(),
            column_names: NameMap::default(),
            width: 0,
            list: None,
            range_problems: Vec::new(),
            doc,
            place,
        })
    }

    pub(super) fn add_list(&mut self) -> ListId {
        self.lists.push(RowList::default())
    }

    fn add_row(
        &mut self,
        table: TableId,
        list: ListId,
        name: &Key,
        aliases: &[Key],
        problems: &mut Vec<Problem>,
    ) {
        let row = self.rows.push(Row {
            name: name.text.clone(),
            aliases: aliases.iter().map(|alias| alias.text.clone()).collect(),
            table,
            position: self.lists[list].rows.len(),
            first_cell: self.cells.next_idx(),
            within: None,
            place: name.place.clone(),
        });
        self.lists[list].rows.push(row);
        for name in std::iter::once(name).chain(aliases) {
            if let Some(other) = self.lists[list].name(&name.text, row).filter(|&other| other != row) {
                let problem = Code::Duplicate.says(format!("{} names two rows", quote(&name.text)));
                problems.push(
                    problem.at(name.place.clone()).label(self.rows[other].place.clone(), "and this one"),
                );
            }
        }
        let problem = self.add_ranges(list, row, name, aliases);
        if self.tables[table].range_problems.len() < limits::PROBLEMS_PRINTED {
            self.tables[table].range_problems.extend(problem);
        }
    }

    /// Lets the numbers that a row's names stand for find it, and says if they cannot.
    fn add_ranges(&mut self, list: ListId, row: RowId, name: &Key, aliases: &[Key]) -> Option<Problem> {
        let mut has_numbers = false;
        for name in std::iter::once(name).chain(aliases) {
            let range = Range::of(&name.text, self.rows[row].position == 0);
            has_numbers |= range.is_some() || name.text.parse::<Number>().is_ok();
            let Some(range) = range else { continue };
            if let Some(other) = self.lists[list].ranges.insert(range, row) {
                let (other, edge) =
                    (&self.rows[other], if let Range::UpTo(_) = range { "end" } else { "start" });
                let message =
                    format!("{} and {} {edge} at the same number", quote(&name.text), quote(&other.name));
                let problem = Code::Duplicate.says(message).at(name.place.clone());
                return Some(
                    problem
                        .label(other.place.clone(), "and this one")
                        .help("make them cover different numbers"),
                );
            }
        }
        if has_numbers || !seems_numeric(&name.text) {
            return None;
        }
        let message = format!("{} is neither a number nor a range, so no number finds it", quote(&name.text));
        let help = "write it as in `6`, `6-10`, `11+` or `up to 5`, with any more numbers under `aliases`";
        Some(Code::BadValue.says(message).at(name.place.clone()).help(help))
    }
}

#[derive(Clone)]
pub(super) enum WrittenAs {
    /// Parts of the kind with this name.
    Parts(String),
    /// Text that may hold values in braces.
    Template,
}

pub(super) struct Builder<'a> {
    pub tables: Tables,
    formulas: IndexVec<FormulaId, Pending>,
    /// The names of the kinds of part.
    pub kinds: &'a NameMap<()>,
    /// The columns whose cells are not read by their type alone.
    pub written_as: FxHashMap<(TableId, ColumnId), WrittenAs>,
    pub problems: &'a mut Vec<Problem>,
}

impl Builder<'_> {
    pub(super) fn add_rows(&mut self, table: TableId, written: &WrittenRows) -> ListId {
        let list = self.tables.add_list();
        for row in written.rows() {
            self.tables.add_row(table, list, &row.name, &row.aliases, self.problems);
        }
        list
    }

    pub(super) fn add_formula(
        &mut self,
        table: TableId,
        column: ColumnId,
        name: String,
        formula: Pending,
    ) -> Value {
        let index = self.formulas.next_idx();
        let column = &mut self.tables.tables[table].columns[column];
        column.formulas.push(index);
        self.tables.formulas.push(CellFormula {
            name,
            ty: column.ty,
            scope: CREATURE,
            body: None,
            is_template: false,
            dependencies: Vec::new(),
            cost: 0,
            is_recursive: false,
        });
        self.formulas.push(formula);
        Value::from(index)
    }

    pub(super) fn add_text(&mut self, text: &str) -> Value {
        self.tables.texts.push(text.to_owned()).into()
    }
}
