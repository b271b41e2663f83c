//! `for each`, and what its turns count towards the limit on steps.

use super::names::{Resolved, Use};
use super::{Compiler, Local};
use crate::diagnostic::Code;
use crate::rulebook::{Collection, Expr, Loop, Symbol, Type};
use crate::source::Span;
use crate::syntax::formula::{Each, Formula};

/// A loop over a table is short if its turns together have no more nodes than this.
const SHORT_LOOP_NODES: usize = 512;

impl Compiler<'_> {
    /// Compiles a loop, and `inside` with the loop's items as locals.
    pub fn within<T>(&mut self, each: &Each, inside: impl FnOnce(&mut Self) -> T) -> (Loop, T) {
        let (over, ty) = match &each.last {
            Some(last) => {
                let (first, last) =
                    (self.checked(&each.collection, Type::Number), self.checked(last, Type::Number));
                (Collection::Range(first, last), Type::Number)
            }
            None => self.collection(&each.collection),
        };
        let (item, size_before) = (self.place(each.item.span), self.size.replace(0));
        self.refer(Symbol::Local(item.clone()), each.item.span);
        self.locals.push(Local::new(item, ty));
        let filter = each.filter.as_ref().map(|filter| self.checked(filter, Type::Flag));
        let (inner, result) = self.maybe_within(each.inner.as_deref(), inside);
        self.locals.pop();
        let short_size = self
            .turns_of(&over)
            .map(|turns| turns * self.size.get())
            .filter(|&size| size <= SHORT_LOOP_NODES);
        let cost = if short_size.is_some() { 0 } else { self.cost() };
        self.size.set(size_before + short_size.unwrap_or(0));
        (Loop { over, filter, inner: inner.map(Box::new), cost }, result)
    }

    pub fn maybe_within<T>(
        &mut self,
        each: Option<&Each>,
        inside: impl FnOnce(&mut Self) -> T,
    ) -> (Option<Loop>, T) {
        match each {
            Some(each) => {
                let (each, result) = self.within(each, inside);
                (Some(each), result)
            }
            None => (None, inside(self)),
        }
    }

    /// How many turns a loop takes, if that is the same for every creature.
    fn turns_of(&self, over: &Collection) -> Option<usize> {
        let Collection::Rows(rows) = over else { return None };
        Some(self.game.tables.lists[rows.constant()?.as_list()?].rows.len())
    }

    /// What a loop goes over, and the type of its items.
    pub(super) fn collection(&mut self, formula: &Formula) -> (Collection, Type) {
        let resolved = self.find(formula, Use::Collection, None);
        self.as_collection(resolved, formula.span)
    }

    pub(super) fn as_collection(&mut self, resolved: Resolved, span: Span) -> (Collection, Type) {
        let table_of_group = match resolved {
            Resolved::Parts(instance, scope) => {
                return (Collection::Parts(instance, scope), Type::Instance(scope));
            }
            Resolved::Descendants(instance, scope) => {
                return (Collection::Descendants(instance, scope), Type::Instance(scope));
            }
            Resolved::Value(rows @ Expr { ty: Type::Rows(table), .. }) => {
                return (Collection::Rows(rows), Type::Row(table));
            }
            Resolved::Value(roll @ Expr { ty: Type::Dice, .. }) if self.may_throw => {
                return (Collection::One(self.converted(roll, Type::Number)), Type::Number);
            }
            Resolved::Value(Expr { ty: Type::Dice, .. }) => {
                let problem = Code::WrongType
                    .says("a loop goes over a roll only inside `chance` or `average`")
                    .at(self.place(span));
                return (Collection::Rows(self.fail(problem, span)), Type::Unknown);
            }
            Resolved::Value(unknown @ Expr { ty: Type::Unknown, .. }) => {
                return (Collection::Rows(unknown), Type::Unknown);
            }
            Resolved::Group(_, group) => self.game.definitions[group].keys,
            _ => None,
        };
        let help = table_of_group.map_or(
            "a loop goes over a table, a list, a kind of part, or numbers as in `1 to 5`".to_owned(),
            |table| format!("loop over its table, `{}`", self.game.tables.tables[table].name),
        );
        let problem = Code::WrongType.says("this has no items to go through").at(self.place(span)).help(help);
        (Collection::Rows(self.fail(problem, span)), Type::Unknown)
    }
}
