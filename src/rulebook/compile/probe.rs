//! Asks the compiler about one piece of a formula that is still being typed.

use super::names::{Resolved, Use};
use super::{Compiler, Local};
use crate::rulebook::{Expr, Game, ScopeId, TableId, Type};
use crate::source::Place;
use crate::syntax::formula::Formula;

/// Where the formula stands. A piece that cannot be read has an unknown type.
pub struct Probe<'g> {
    pub game: &'g Game,
    pub scope: ScopeId,
    /// The nearest last.
    pub locals: Vec<(Place, Type)>,
}

impl Probe<'_> {
    pub fn type_of(&self, place: &Place) -> Type {
        self.ask(place, |compiler, formula| compiler.value(formula, None).ty).unwrap_or(Type::Unknown)
    }

    /// The type of each item of a collection.
    pub fn item_of(&self, place: &Place) -> Type {
        self.ask(place, |compiler, formula| compiler.collection(formula).1).unwrap_or(Type::Unknown)
    }

    /// The table whose rows may follow in square brackets.
    pub fn keys_of(&self, place: &Place) -> Option<TableId> {
        let game = self.game;
        match self.ask(place, |compiler, formula| compiler.find(formula, Use::Indexed, None))? {
            Resolved::Group(_, group) => game.definitions[group].keys,
            Resolved::KeyedCells(_, table, column) => game.tables.tables[table].columns[column].keys,
            Resolved::Value(Expr { ty: Type::Rows(table), .. }) => Some(table),
            Resolved::Parts(_, part) => match game.definitions[*game.scopes[part].phrase.first()?].ty {
                Type::Row(table) => Some(table),
                _ => None,
            },
            _ => None,
        }
    }

    fn ask<T>(&self, place: &Place, question: impl FnOnce(&mut Compiler, &Formula) -> T) -> Option<T> {
        let (formula, mut problems) = (Formula::parse(place).ok()?, Vec::new());
        let mut compiler = Compiler::new(self.game, None, &mut problems, self.scope, &place.source);
        let local = |(name, ty): &(Place, Type)| Local::new(name.clone(), *ty);
        compiler.locals.extend(self.locals.iter().map(local));
        Some(question(&mut compiler, &formula))
    }
}
