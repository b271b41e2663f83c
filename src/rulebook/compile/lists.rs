//! Lists of rows: `[Melee, Sharp]`, and one list with another added or taken away.

use super::Compiler;
use crate::diagnostic::Code;
use crate::rulebook::{Expr, Op, TableId, Type};
use crate::source::Span;
use crate::syntax::formula::{Formula, Shape};

impl Compiler<'_> {
    pub(super) fn list(&mut self, items: &[Formula], wanted: Option<Type>, span: Span) -> Expr {
        let hint = match wanted {
            Some(Type::Row(table) | Type::Rows(table)) => Some(Type::Row(table)),
            Some(Type::Unknown) => return self.unknown(span),
            _ => None,
        };
        let rows = self.alike(&Vec::from_iter(items), hint);
        match if rows.is_empty() { hint.unwrap_or(Type::Flag) } else { Type::shared_by(&rows) } {
            Type::Row(table) => self.expr(
                Op::List(rows.into_iter().map(|row| (false, row)).collect()),
                Type::Rows(table),
                span,
            ),
            Type::Unknown => self.unknown(span),
            _ => self.fail(Code::WrongType.says("a list holds rows of one table").at(self.place(span)), span),
        }
    }

    /// `tags + Sharp - [Melee]`, whose first term is compiled already.
    pub(super) fn list_sum(&mut self, first: Expr, table: TableId, rest: &[(bool, Formula)]) -> (Op, Type) {
        let mut terms = vec![(false, first)];
        for (is_taken_out, formula) in rest {
            let is_list = matches!(formula.shape, Shape::List(_));
            let term = self.value(formula, Some(if is_list { Type::Rows(table) } else { Type::Row(table) }));
            if term.ty != Type::Row(table) {
                self.require(&term, Type::Rows(table));
            }
            terms.push((*is_taken_out, term));
        }
        (Op::List(terms), Type::Rows(table))
    }
}
