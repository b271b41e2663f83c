//! Gives each declared column its type, its place in a row and its default.

use super::build::{Builder, WrittenAs};
use super::{Column, TableId, resolve_type};
use crate::diagnostic::{Code, quote};
use crate::rulebook::{CREATURE, compile::Pending};
use crate::rulebook::{ColumnId, Type};
use crate::syntax::formula::{Formula, Shape};
use crate::syntax::rules::{Field, FieldKind};
use crate::value::Value;

impl Builder<'_> {
    pub(super) fn add_columns(&mut self, table: TableId, fields: &[Field]) {
        for field in fields {
            let position = self.tables.tables[table].columns.next_idx();
            let name = field.name.text.replace('_', " ");
            let ty = self.column_type(field, &name);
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
            let (offset, doc, place) = (shape.width, field.doc.clone(), field.place.clone());
            shape.columns.push(Column {
                name,
                ty,
                keys,
                offset,
                default: None,
                scope: CREATURE,
                parts: None,
                formulas: Vec::new(),
                doc,
                place,
            });
            self.tables.tables[table].width += self.tables.group_size(keys);
            let written_as = match &field.kind {
                FieldKind::ListOf(kind) if ty == Type::Text => Some(WrittenAs::Parts(kind.text.clone())),
                _ => (ty == Type::Text && field.of.is_some()).then_some(WrittenAs::Template),
            };
            self.written_as.extend(written_as.map(|it| ((table, position), it)));
            let default = match (&field.default, &field.kind) {
                (None, FieldKind::ListOf(_)) if ty == Type::Text => Some(Value::BLANK),
                (Some(default), _) => Some(self.default_value(table, position, field, default)),
                (None, FieldKind::ListOf(_) | FieldKind::Table(_)) if !field.optional => {
                    Some(Value::from(self.tables.add_list()))
                }
                (None, _) => field.optional.then_some(Value::BLANK),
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
            FieldKind::Named(ty) => resolve_type(&self.tables, ty, field.at(ty.span), self.problems),
            FieldKind::ListOf(of)
                if self.tables.names.get(&of.text).is_none() && self.kinds.get(&of.text).is_some() =>
            {
                if field.keys.is_some() || field.default.is_some() {
                    self.problems.push(
                        Code::Syntax
                            .says("a list of parts takes no `for each` or default")
                            .at(field.at(field.name.span)),
                    );
                }
                Type::Text
            }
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

    fn default_value(&mut self, table: TableId, column: ColumnId, field: &Field, default: &Formula) -> Value {
        let (ty, place) = (self.tables.tables[table].columns[column].ty, field.at(default.span));
        let plain = match (ty, &default.shape, default.as_word()) {
            (Type::Text, Shape::Text(_), Some(words)) => Some(self.add_text(words)),
            (Type::Text | Type::Rows(_), ..) => None,
            (_, _, word) => self.tables.read(ty, word.unwrap_or(place.text()), || place.clone()).ok(),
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
}
