//! Notes what the names in declarations mean. Those in formulas are noted as they are compiled.

use super::Declarer;
use crate::rulebook::{Reference, Symbol, TableId, Type};
use crate::source::Place;
use crate::syntax::rules::{Declaration, Field, FieldKind};

impl Declarer<'_, '_> {
    pub(super) fn refer(&mut self, symbol: Symbol, place: Place) {
        self.game.references.push(Reference { place, symbol });
    }

    /// The name of a type, if that is a table.
    pub(super) fn refer_to_type(&mut self, ty: Type, place: Place) {
        if let Type::Row(table) | Type::Rows(table) = ty {
            self.refer(Symbol::Table(table), place);
        }
    }

    pub(super) fn refer_to_table(&mut self, declaration: &Declaration, fields: &[Field]) {
        if let Some(table) = self.game.tables.names.get(&declaration.name.text) {
            self.refer(Symbol::Table(table), declaration.name_place());
            self.refer_to_columns(table, fields);
        }
    }

    fn refer_to_columns(&mut self, table: TableId, fields: &[Field]) {
        for (id, field) in self.game.tables.tables[table].columns.indices().zip(fields) {
            let column = &self.game.tables.tables[table].columns[id];
            let (ty, keys) = (column.ty, column.keys);
            self.refer(Symbol::Column(table, id), field.at(field.name.span));
            if let Some((keys, written)) = keys.zip(field.keys.as_ref()) {
                self.refer(Symbol::Table(keys), field.at(written.table.span));
            }
            match (&field.kind, ty) {
                (FieldKind::Named(name) | FieldKind::ListOf(name), _) => {
                    self.refer_to_type(ty, field.at(name.span))
                }
                (FieldKind::Table(fields), Type::Rows(inner)) => self.refer_to_columns(inner, fields),
                (FieldKind::Table(_), _) => {}
            }
            if let (Some(row), Some(default)) = (
                self.game.tables.tables[table].columns[id].default.and_then(|it| it.as_row()),
                &field.default,
            ) {
                self.refer(Symbol::Row(row), field.at(default.span));
            }
        }
    }
}
