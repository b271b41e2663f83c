//! Types the columns, and reads every cell by its column's type.

use super::written::{WrittenCell, WrittenRow, WrittenRows};
use super::{CellFormula, CellId, Column, Row, RowId, RowList, Table, TableId, Tables};
use crate::diagnostic::{Code, Problem, quote};
use crate::limits;
use crate::rulebook::Type;
use crate::rulebook::compile::Pending;
use crate::rulebook::folder::{text_of, texts_of, unknown_key};
use crate::source::{NameMap, Place, Source};
use crate::syntax::formula::{Formula, Name, Shape};
use crate::syntax::rules::{Declaration, Field, FieldKind};
use crate::syntax::yaml::{Content, Key, Node};
use crate::value::{Kind, Value};

/// Builds the declared tables. Also gives the formulas of their cells, which are compiled later.
pub fn build(
    declared: &[(&Declaration, &[Field], WrittenRows)],
    problems: &mut Vec<Problem>,
) -> Result<(Tables, Vec<Pending>), Problem> {
    let mut builder = Builder { tables: Tables::default(), formulas: Vec::new(), problems };
    // Cells name the rows of other tables, so all rows come first.
    for (declaration, _, written) in declared {
        let name = declaration.name.text.replace('_', " ");
        let table =
            builder.tables.add_table(name.clone(), declaration.doc.clone(), declaration.place.clone());
        builder.tables.names.insert(&name, table);
        builder.tables.tables[table].list = Some(builder.add_rows(table, written));
    }
    for (table, (_, fields, _)) in declared.iter().enumerate() {
        builder.add_columns(table, fields);
    }
    for row in 0..builder.tables.rows.len() {
        builder.make_cells(row)?;
    }
    for (table, (_, _, written)) in declared.iter().enumerate() {
        builder.fill_rows(builder.tables.rows_of(table).to_vec(), written)?;
    }
    Ok((builder.tables, builder.formulas))
}

pub fn too_many_cells(place: Place) -> Problem {
    Code::TooLarge.says(format!("the tables have more than {} cells", limits::TABLE_CELLS)).at(place)
}

/// A built-in type, or the rows of a table.
pub fn resolve_type(tables: &Tables, name: &Name, place: Place, problems: &mut Vec<Problem>) -> Type {
    Type::built_in(&name.text).or_else(|| tables.names.get(&name.text).map(Type::Row)).unwrap_or_else(|| {
        let known = Type::BUILT_IN.iter().map(|(name, _)| (*name).to_owned()).chain(tables.formula_names());
        let problem = Code::UnknownName.says(format!("{} is neither a type nor a table", quote(&name.text)));
        problems.push(problem.at(place).suggest(&name.text, known));
        Type::Unknown
    })
}

impl Tables {
    pub(in crate::rulebook) fn resolve(
        &self,
        name: &Name,
        place: Place,
        problems: &mut Vec<Problem>,
    ) -> Option<TableId> {
        let table = self.names.get(&name.text);
        if table.is_none() {
            let problem = Code::UnknownName.says(format!("{} is not a table", quote(&name.text)));
            problems.push(problem.at(place).suggest(&name.text, self.formula_names()));
        }
        table
    }

    pub(in crate::rulebook) fn formula_names(&self) -> impl Iterator<Item = String> {
        self.declared().map(|table| self.tables[table].name.replace(' ', "_"))
    }

    pub(super) fn add_table(&mut self, name: String, doc: String, place: Place) -> TableId {
        self.tables.push(Table {
            name,
            columns: Vec::new(),
            column_names: NameMap::default(),
            width: 0,
            list: None,
            doc,
            place,
        });
        self.tables.len() - 1
    }

    pub(super) fn add_list(&mut self) -> usize {
        self.lists.push(RowList::default());
        self.lists.len() - 1
    }

    pub(super) fn add_row(
        &mut self,
        table: TableId,
        list: usize,
        name: &Key,
        aliases: &[Key],
        problems: &mut Vec<Problem>,
    ) {
        let row = self.rows.len();
        self.rows.push(Row {
            name: name.text.clone(),
            aliases: aliases.iter().map(|alias| alias.text.clone()).collect(),
            table,
            position: self.lists[list].rows.len(),
            first_cell: self.cells.len(),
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
    }
}

struct Builder<'a> {
    tables: Tables,
    formulas: Vec<Pending>,
    problems: &'a mut Vec<Problem>,
}

impl Builder<'_> {
    fn add_rows(&mut self, table: TableId, written: &WrittenRows) -> usize {
        let list = self.tables.add_list();
        for row in written.rows() {
            self.tables.add_row(table, list, &row.name, &row.aliases, self.problems);
        }
        list
    }

    fn add_columns(&mut self, table: TableId, fields: &[Field]) {
        for (position, field) in fields.iter().enumerate() {
            let name = field.name.text.replace('_', " ");
            let kind = self.column_type(field, &name);
            let keys = field
                .keys
                .as_ref()
                .and_then(|keys| self.tables.resolve(&keys.table, field.at(keys.table.span), self.problems));
            let shape = &mut self.tables.tables[table];
            if let Some(first) = shape.column_names.insert(&name, position) {
                let problem =
                    Code::Duplicate.says(format!("{} has two columns called {}", shape.name, quote(&name)));
                self.problems.push(
                    problem
                        .at(field.at(field.name.span))
                        .label(shape.columns[first].place.clone(), "first here"),
                );
            }
            let (optional, offset, doc, place) =
                (field.optional, shape.width, field.doc.clone(), field.place.clone());
            shape.columns.push(Column {
                name,
                kind,
                keys,
                offset,
                default: None,
                formulas: Vec::new(),
                doc,
                place,
            });
            self.tables.tables[table].width += keys.map_or(1, |keys| self.tables.rows_of(keys).len());
            let default = match (&field.default, &field.kind) {
                (Some(default), _) => Some(self.default_value(table, position, field, default)),
                (None, FieldKind::ListOf(_) | FieldKind::Table(_)) if !optional => {
                    Some(Value::of(Kind::Rows, self.tables.add_list()))
                }
                (None, _) => optional.then_some(Value::BLANK),
            };
            self.tables.tables[table].columns[position].default = default;
        }
    }

    fn column_type(&mut self, field: &Field, name: &str) -> Type {
        let has_exceptions = field.keys.as_ref().is_some_and(|keys| !keys.except.is_empty());
        if has_exceptions
            || matches!(field.kind, FieldKind::Table(_)) && (field.keys.is_some() || field.default.is_some())
        {
            let problem = Code::Syntax
                .says("a column takes no `except`, and a table inside one takes no `for each` or default");
            self.problems.push(problem.at(field.at(field.name.span)));
        }
        match &field.kind {
            FieldKind::Named(kind) => resolve_type(&self.tables, kind, field.at(kind.span), self.problems),
            FieldKind::ListOf(of) => {
                self.tables.resolve(of, field.at(of.span), self.problems).map_or(Type::Unknown, Type::Rows)
            }
            FieldKind::Table(fields) => {
                let inner = self.tables.add_table(name.to_owned(), field.doc.clone(), field.place.clone());
                self.add_columns(inner, fields);
                Type::Rows(inner)
            }
        }
    }

    fn default_value(&mut self, table: TableId, column: usize, field: &Field, default: &Formula) -> Value {
        let (kind, place) = (self.tables.tables[table].columns[column].kind, field.at(default.span));
        let plain = match (kind, &default.shape, default.as_word()) {
            (Type::Text, Shape::Text(_), Some(words)) => Some(self.add_text(words)),
            (Type::Text | Type::Rows(_), ..) => None,
            (_, _, word) => self.tables.read(kind, word.unwrap_or(place.text()), || place.clone()).ok(),
        };
        plain.unwrap_or_else(|| {
            let name = format!("the default of {}", field.name.text);
            self.add_formula(
                table,
                column,
                name,
                Pending { formula: default.clone(), source: place.source, locals: Vec::new() },
            )
        })
    }

    fn make_cells(&mut self, row: RowId) -> Result<(), Problem> {
        let Tables { tables, rows, cells, cell_places, .. } = &mut self.tables;
        let (row, first) = (&mut rows[row], cells.len());
        let end = first + tables[row.table].width;
        if end > limits::TABLE_CELLS {
            return Err(too_many_cells(row.place.clone()));
        }
        row.first_cell = first;
        cells.resize(end, Value::FAILED);
        cell_places.resize(end, None);
        Ok(())
    }

    fn fill_rows(&mut self, rows: Vec<RowId>, written: &WrittenRows) -> Result<(), Problem> {
        for (row, written) in rows.into_iter().zip(written.rows()) {
            for column in 0..written.cells.len() {
                self.fill_column(row, column, written)?;
            }
        }
        Ok(())
    }

    fn fill_column(&mut self, row: RowId, position: usize, written: &WrittenRow) -> Result<(), Problem> {
        let table = self.tables.rows[row].table;
        let Column { kind, keys, offset, default, .. } = self.tables.tables[table].columns[position];
        let first = self.tables.rows[row].first_cell + offset;
        let cells = first..first + keys.map_or(1, |keys| self.tables.rows_of(keys).len());
        self.tables.cells[cells.clone()].fill(default.unwrap_or(Value::PENDING));
        match (&written.cells[position], keys, kind) {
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
                self.tables.cells[first] = Value::of(Kind::Rows, list);
                let rows = self.tables.lists[list].rows.clone();
                for &row in &rows {
                    self.tables.rows[row].within = Some(first);
                    self.make_cells(row)?;
                }
                self.fill_rows(rows, inner_rows)?;
            }
            _ => {}
        }
        if let Some(cell) = cells.into_iter().find(|&cell| self.tables.cells[cell] == Value::PENDING) {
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

    fn fill_cell(&mut self, cell: CellId, table: TableId, column: usize, node: &Node) {
        let Column { kind, default, .. } = self.tables.tables[table].columns[column];
        self.tables.cell_places[cell] = Some(node.place.clone());
        self.tables.cells[cell] = match (kind, &node.content) {
            (_, Content::Empty) => default.unwrap_or(Value::PENDING),
            (Type::Rows(listed), _) => self.read_list(listed, node),
            (_, Content::Scalar(text))
                if text.starts_with('=') && !(kind == Type::Text && node.is_quoted()) =>
            {
                self.read_formula(cell, table, column, node, text)
            }
            _ => match text_of(node, self.problems) {
                Some(text) if kind == Type::Text => self.add_text(&text.text),
                Some(text) => self.read(kind, &text),
                None => Value::FAILED,
            },
        };
    }

    fn read(&mut self, kind: Type, text: &Key) -> Value {
        self.tables.read(kind, &text.text, || text.place.clone()).unwrap_or_else(|problem| {
            self.problems.push(*problem);
            Value::FAILED
        })
    }

    fn read_list(&mut self, table: TableId, node: &Node) -> Value {
        let list = self.tables.add_list();
        for name in texts_of(node, self.problems) {
            let Some(row) = self.read(Type::Row(table), &name).index(Kind::Row) else { continue };
            if self.tables.lists[list].name(&self.tables.rows[row].name, row).is_some() {
                self.problems.push(
                    Code::Duplicate.says(format!("{} is listed twice", quote(&name.text))).at(name.place),
                );
            }
            self.tables.lists[list].rows.push(row);
        }
        Value::of(Kind::Rows, list)
    }

    fn read_formula(
        &mut self,
        cell: CellId,
        table: TableId,
        column: usize,
        node: &Node,
        text: &str,
    ) -> Value {
        // With escapes or line breaks, the formula is not in the file as it reads, so it gets a text of its own.
        let place = if node.is_verbatim() {
            node.place.clone()
        } else {
            Place::whole(&Source::new(format!("the formula at {}", node.place), text))
        };
        match Formula::parse(&place) {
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

    fn add_formula(&mut self, table: TableId, column: usize, name: String, formula: Pending) -> Value {
        let index = self.formulas.len();
        let column = &mut self.tables.tables[table].columns[column];
        column.formulas.push(index);
        self.tables.formulas.push(CellFormula { name, kind: column.kind, body: None, quick: None });
        self.formulas.push(formula);
        Value::of(Kind::Formula, index)
    }

    fn add_text(&mut self, text: &str) -> Value {
        self.tables.texts.push(text.to_owned());
        Value::of(Kind::GameText, self.tables.texts.len() - 1)
    }
}
