//! Reads every cell by its column's type.

use super::build::{Builder, WrittenAs, too_many_cells};
use super::written::{WrittenCell, WrittenRow, WrittenRows};
use super::{CellId, Column, RowId, TableId, Tables};
use crate::diagnostic::{Code, Problem, quote};
use crate::limits;
use crate::rulebook::compile::Pending;
use crate::rulebook::entries::{text_of, texts_of, unknown_key};
use crate::rulebook::{ColumnId, IdRange, Type};
use crate::source::{Place, Source};
use crate::syntax::formula::Formula;
use crate::syntax::script::Piece;
use crate::syntax::yaml::{Content, Node};
use crate::syntax::{Key, split_outside_brackets};
use crate::value::Value;

impl Builder<'_> {
    pub(super) fn make_cells(&mut self, row: RowId) -> Result<(), Problem> {
        let Tables { tables, rows, cells, cell_places, .. } = &mut self.tables;
        let (row, first) = (&mut rows[row], cells.len());
        let end = first + tables[row.table].width;
        if end > limits::TABLE_CELLS {
            return Err(too_many_cells(row.place.clone()));
        }
        row.first_cell = first.into();
        cells.resize(end, Value::FAILED);
        cell_places.resize(end, None);
        Ok(())
    }

    pub(super) fn fill_rows(&mut self, rows: Vec<RowId>, written: &WrittenRows) -> Result<(), Problem> {
        for (row, written) in rows.into_iter().zip(written.rows()) {
            for column in 0..written.cells.len() {
                self.fill_column(row, column.into(), written)?;
            }
        }
        Ok(())
    }

    fn fill_column(&mut self, row: RowId, position: ColumnId, written: &WrittenRow) -> Result<(), Problem> {
        let table = self.tables.rows[row].table;
        let Column { ty, keys, offset, default, .. } = self.tables.tables[table].columns[position];
        let first = self.tables.rows[row].first_cell + offset;
        let cells = IdRange::new(first, self.tables.group_size(keys));
        self.tables.cells[cells.range()].raw.fill(default.unwrap_or(Value::PENDING));
        match (&written.cells[position.index()], keys, ty) {
            (WrittenCell::One(node), None, _) => self.fill_cell(first, table, position, node),
            (WrittenCell::Keyed(entries), Some(keys), _) => {
                for (key, node) in entries {
                    let is_not = format!("is not one of the {}", self.tables.tables[keys].name);
                    match self.tables.find(keys, &key.text) {
                        Some(key) => {
                            self.fill_cell(first + self.tables.rows[key].position, table, position, node)
                        }
                        None => {
                            self.problems.push(unknown_key(key, node, &is_not, self.tables.row_names(keys)))
                        }
                    }
                }
            }
            (WrittenCell::Table(inner_rows), None, Type::Rows(inner)) => {
                let list = self.add_rows(inner, inner_rows);
                self.tables.cells[first] = Value::from(list);
                let rows = self.tables.lists[list].rows.clone();
                for &row in &rows {
                    self.tables.rows[row].within = Some(first);
                    self.make_cells(row)?;
                }
                self.fill_rows(rows, inner_rows)?;
            }
            _ => {}
        }
        if let Some(cell) = cells.iter().find(|&cell| self.tables.cells[cell] == Value::PENDING) {
            let (_, column, key) = self.tables.locate(cell);
            let what = key
                .map_or(column.name.clone(), |key| format!("{}.{}", column.name, self.tables.rows[key].name));
            let problem =
                Code::Missing.says(format!("{} has no {}", quote(&written.name.text), quote(&what)));
            self.problems.push(
                problem
                    .at(written.name.place.clone())
                    .help(format!("every row needs one, as the column has no default ({})", column.place)),
            );
        }
        Ok(())
    }

    fn fill_cell(&mut self, cell: CellId, table: TableId, column: ColumnId, node: &Node) {
        let Column { ty, default, .. } = self.tables.tables[table].columns[column];
        self.tables.cell_places[cell] = Some(node.place.clone());
        let written_as = self.written_as.get(&(table, column)).cloned();
        self.tables.cells[cell] = match (ty, &node.content) {
            (_, Content::Empty) => default.unwrap_or(Value::PENDING),
            _ if let Some(WrittenAs::Parts(kind)) = &written_as => self.read_parts(cell, kind, node),
            (Type::Rows(listed), _) => self.read_list(listed, node),
            (_, Content::Scalar(text))
                if text.starts_with('=') && !(ty == Type::Text && node.is_quoted()) =>
            {
                self.read_formula(cell, table, column, node, text, Formula::parse)
            }
            (_, Content::Scalar(text)) if written_as.is_some() && text.contains('{') => {
                let value = self.read_formula(cell, table, column, node, text, Formula::parse_template);
                value.as_formula().into_iter().for_each(|id| self.tables.formulas[id].is_template = true);
                value
            }
            _ => match text_of(node, self.problems) {
                Some(text) if ty == Type::Text => self.add_text(&text.text),
                Some(text) => self.read(ty, &text),
                None => Value::FAILED,
            },
        };
    }

    fn read(&mut self, ty: Type, text: &Key) -> Value {
        self.tables.read(ty, &text.text, || text.place.clone()).unwrap_or_else(|problem| {
            self.problems.push(*problem);
            Value::FAILED
        })
    }

    fn read_list(&mut self, table: TableId, node: &Node) -> Value {
        let list = self.tables.add_list();
        for name in texts_of(node, self.problems) {
            let Some(row) = self.read(Type::Row(table), &name).as_row() else { continue };
            if self.tables.lists[list].name(&self.tables.rows[row].name, row).is_some() {
                self.problems.push(
                    Code::Duplicate.says(format!("{} is listed twice", quote(&name.text))).at(name.place),
                );
            }
            self.tables.lists[list].rows.push(row);
        }
        Value::from(list)
    }

    /// Each item is what follows the kind's name in a script.
    fn read_parts(&mut self, cell: CellId, kind: &str, node: &Node) -> Value {
        let texts = texts_of(node, self.problems);
        let items: Vec<&str> =
            texts.iter().flat_map(|it| split_outside_brackets(&it.text, ",")).map(str::trim).collect();
        let entry = |item: &&str| {
            format!("{kind}{} {item}\n", if item.starts_with('"') && item.contains("\":") { "" } else { ":" })
        };
        let source =
            Source::new(format!("the cell at {}", node.place), items.iter().map(entry).collect::<String>());
        match Piece::parse(&Place::whole(&source)) {
            Ok(piece) => {
                self.problems.extend(piece.problems().cloned());
                self.tables.entries.insert(cell, piece);
            }
            Err(problem) => self.problems.push(problem),
        }
        if items.is_empty() { Value::BLANK } else { self.add_text(&items.join(", ")) }
    }

    fn read_formula(
        &mut self,
        cell: CellId,
        table: TableId,
        column: ColumnId,
        node: &Node,
        text: &str,
        parse: fn(&Place) -> Result<Formula, Problem>,
    ) -> Value {
        // With escapes or line breaks, the formula is not in the file as it reads, so it gets a text of its own.
        let place = if node.is_verbatim() {
            node.place.clone()
        } else {
            Place::whole(&Source::new(format!("the formula at {}", node.place), text))
        };
        match parse(&place) {
            Ok(formula) => self.add_formula(
                table,
                column,
                self.tables.cell_path(cell),
                Pending { formula, source: place.source, locals: Vec::new() },
            ),
            Err(problem) => {
                let was_cut = node.place.source.text()[node.place.span.end as usize..].starts_with(',')
                    && text.contains('(');
                self.problems.push(if was_cut {
                    problem.help("a comma ends a value here: quote this formula whole")
                } else {
                    problem
                });
                Value::FAILED
            }
        }
    }
}
