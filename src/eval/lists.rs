//! Lists of rows, whether a table, a cell, a script or a formula holds them.

use super::{Evaluator, Tracer};
use crate::rulebook::{Expr, RowId, Type};
use crate::value::{Tag, Value};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::borrow::Cow;

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    #[inline]
    pub fn rows_of(&self, list: Value) -> Option<&[RowId]> {
        match list.as_list() {
            Some(list) => Some(&self.game.tables.lists[list].rows),
            None => list.index(Tag::List).map(|list| &*self.lists[list]),
        }
    }

    pub(super) fn keep_list(&mut self, rows: Cow<'a, [RowId]>) -> Value {
        self.lists.push(rows);
        Value::of(Tag::List, self.lists.len() - 1)
    }

    /// A row is in a list once, where it first came. A blank adds nothing.
    #[inline(never)]
    pub(super) fn list(&mut self, expr: &'a Expr, terms: &'a [(bool, Expr)]) -> Value {
        let mut rows = IndexSet::<RowId, FxBuildHasher>::default();
        for (is_taken_out, term) in terms {
            let value = self.eval(term);
            if value.is_absent() && value != Value::BLANK {
                return value;
            }
            let more: Vec<RowId> =
                self.rows_of(value).map_or_else(|| Vec::from_iter(value.as_row()), Vec::from);
            if !self.spend(1 + (rows.len() + more.len()) / 4, || expr.place.clone()) {
                return Value::FAILED;
            } else if *is_taken_out {
                let gone: FxHashSet<RowId> = more.into_iter().collect();
                rows.retain(|row| !gone.contains(row));
            } else {
                rows.extend(more);
            }
        }
        self.keep_list(rows.into_iter().collect())
    }

    #[inline(never)]
    pub(super) fn find_row(&mut self, expr: &'a Expr, rows: &'a Expr, key: &'a Expr) -> Value {
        let (list, key, tables) = (self.eval(rows), self.eval(key), &self.game.tables);
        if list.is_absent() || key.is_absent() {
            return if key.is_failed() || !list.is_absent() { key } else { list };
        }
        // A list that the game does not hold is looked through by way of its table.
        let Type::Rows(table) = rows.ty else { return Value::FAILED };
        let known = list.as_list().or(tables.tables[table].list).map(|list| &tables.lists[list]);
        let mut found = known.and_then(|known| match (self.text(key), key.as_real()) {
            (Some(name), _) => known.find(name),
            (_, number) => {
                let number = number?.to_number().ok()?;
                known.find_number(number.into()).or_else(|| known.find_in_range(number))
            }
        });
        if let Some(listed) = list.index(Tag::List).map(|list| &self.lists[list]) {
            found = found.filter(|row| listed.contains(row));
            if !self.spend(listed.len() / 64, || expr.place.clone()) {
                return Value::FAILED;
            }
        }
        found.map_or_else(|| self.unmet(expr, key), Value::from)
    }
}
