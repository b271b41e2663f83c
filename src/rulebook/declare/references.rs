//! Notes what the names in declarations mean, and ties columns to kinds of part. Names in formulas are noted as they are compiled.

use super::Declarer;
use crate::diagnostic::{Code, quote};
use crate::rulebook::{CREATURE, ColumnId, Reference, ScopeId, Symbol, TableId, Type};
use crate::source::Place;
use crate::syntax::formula::Name;
use crate::syntax::rules::{Declaration, Field, FieldKind};

impl Declarer<'_, '_> {
    pub(super) fn refer(&mut self, symbol: Symbol, place: Place) {
        self.game.references.push(Reference { place, symbol });
    }

    /// The name of a type, if that is a table or a kind of part.
    pub(super) fn refer_to_type(&mut self, ty: Type, place: Place) {
        match ty {
            Type::Row(table) | Type::Rows(table) => self.refer(Symbol::Table(table), place),
            Type::Instance(kind) if kind != CREATURE => self.refer(Symbol::Part(kind), place),
            _ => {}
        }
    }

    pub(super) fn refer_to_table(&mut self, declaration: &Declaration, fields: &[Field]) {
        if let Some(table) = self.game.tables.names.get(&declaration.name.text) {
            self.refer(Symbol::Table(table), declaration.name_place());
            self.refer_to_columns(table, fields);
        }
    }

    /// Ties a column to the kind of part that it lists, or that its formulas read.
    fn place_column(&mut self, table: TableId, column: ColumnId, kind: ScopeId, name: &Name, field: &Field) {
        self.refer_to_type(Type::Instance(kind), field.at(name.span));
        let column = &mut self.game.tables.tables[table].columns[column];
        if field.of.as_ref().is_some_and(|of| of.span == name.span) {
            column.scope = kind;
            column.formulas.iter().for_each(|&formula| self.game.tables.formulas[formula].scope = kind);
        } else {
            column.parts = Some(kind);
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
            let listed =
                if let (FieldKind::ListOf(name), Type::Text) = (&field.kind, ty) { Some(name) } else { None };
            for name in listed.into_iter().chain(&field.of) {
                match self.game.kind_named(&name.text, CREATURE) {
                    Some(kind) => self.place_column(table, id, kind, name, field),
                    None => {
                        let problem = Code::UnknownName
                            .says(format!("{} is no kind of part", quote(&name.text)))
                            .at(field.at(name.span));
                        self.problems
                            .push(problem.suggest(&name.text, self.game.scopes.iter().map(|it| &it.key)));
                    }
                }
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
