//! Arithmetic, comparisons, choices and text.

use super::names::{Found, Use};
use super::{Compiler, Typed};
use crate::diagnostic::Code;
use crate::rulebook::{Expr, Fold, Items, Op, Type};
use crate::source::Span;
use crate::syntax::formula::{Formula, Shape, TextPiece};
use crate::value::{Arithmetic, Comparison, Value};

impl Compiler<'_> {
    /// Compiles any formula. What is `wanted` only decides which table a row's name is in.
    pub fn value(&mut self, formula: &Formula, wanted: Option<Type>) -> Typed {
        let span = formula.span;
        let (op, kind) = match &formula.shape {
            Shape::Name(_) | Shape::Member(..) => {
                let found = self.find(formula, Use::Value, wanted);
                return self.as_value(found, span);
            }
            Shape::Index(owner, key) => return self.index(owner, key, span),
            Shape::Call(call) => return self.call(call, span, wanted),
            Shape::Raise(code, wording) => return self.raise(code, wording, span),
            Shape::Text(pieces) => return self.text(formula, pieces, wanted),
            Shape::Literal(value) => match self.row(self.place(span).text(), span, wanted) {
                Some(row) => return row,
                None => {
                    (Op::Constant(*value), if value.as_dice().is_some() { Type::Dice } else { Type::Number })
                }
            },
            Shape::Sum(terms) => self.sum(terms),
            Shape::Arithmetic(operator, left, right) => self.arithmetic(*operator, left, right),
            Shape::Compare(comparison, left, right) => {
                (Op::Compare(*comparison, Box::new(self.compared(*comparison, left, right))), Type::Flag)
            }
            Shape::In(item, collection) => (self.membership(item, collection, span), Type::Flag),
            Shape::IsGiven(value) => (Op::IsGiven(Box::new(self.value(value, None).0)), Type::Flag),
            Shape::Not(flag) => (Op::Not(Box::new(self.checked(flag, Type::Flag))), Type::Flag),
            Shape::And(flags) => {
                (Op::Fold(Fold::All, Items::Listed(self.all_checked(flags, Type::Flag))), Type::Flag)
            }
            Shape::Or(flags) => {
                (Op::Fold(Fold::Any, Items::Listed(self.all_checked(flags, Type::Flag))), Type::Flag)
            }
            Shape::If(parts) => {
                let condition = self.checked(&parts[0], Type::Flag);
                let ([then, otherwise], kind) = self.alike(&parts[1], &parts[2], wanted);
                (Op::If(Box::new([condition, then, otherwise])), kind)
            }
            Shape::When(value, condition) => {
                let (value, kind) = self.value(value, wanted);
                let blank = self.expr(Op::Constant(Value::BLANK), span);
                (Op::If(Box::new([self.checked(condition, Type::Flag), value, blank])), kind)
            }
            Shape::Otherwise(value, fallback) => {
                let (both, kind) = self.alike(value, fallback, wanted);
                (Op::Otherwise(Box::new(both)), kind)
            }
        };
        (self.expr(op, span), kind)
    }

    pub(super) fn all_checked(&mut self, formulas: &[Formula], wanted: Type) -> Vec<Expr> {
        formulas.iter().map(|formula| self.checked(formula, wanted)).collect()
    }

    /// Two formulas of one type. If the first is only a word, the second says which table it is in.
    fn alike(&mut self, first: &Formula, second: &Formula, wanted: Option<Type>) -> ([Expr; 2], Type) {
        let is_loose = |formula: &Formula| {
            formula
                .as_word()
                .is_some_and(|word| matches!(formula.shape, Shape::Text(_)) || self.meanings(word).is_empty())
        };
        let swapped = wanted.is_none()
            && is_loose(first)
            && !is_loose(second)
            && !matches!(second.shape, Shape::Raise(..));
        let (lead, other) = if swapped { (second, first) } else { (first, second) };
        let (lead, kind) = self.value(lead, wanted);
        let other = self.checked(other, kind);
        (if swapped { [other, lead] } else { [lead, other] }, kind)
    }

    fn compared(&mut self, comparison: Comparison, left: &Formula, right: &Formula) -> [Expr; 2] {
        if comparison.is_about_order() {
            let (left_expr, kind) = self.value(left, None);
            // Rows are in the order of their table, so `size >= Large` has a meaning.
            let kind = if matches!(kind, Type::Row(_) | Type::Unknown) {
                kind
            } else {
                self.require(kind, Type::Number, left.span);
                Type::Number
            };
            return [left_expr, self.checked(right, kind)];
        }
        self.alike(left, right, None).0
    }

    fn membership(&mut self, item: &Formula, collection: &Formula, span: Span) -> Op {
        let found = self.find(collection, Use::Collection, None);
        if matches!(found, Found::Group(..) | Found::KeyedCells(..)) {
            let problem = Code::WrongType
                .says("this has a value for every row, so everything is in it")
                .at(self.place(collection.span));
            self.problems.push(problem.help("compare the value instead, as in `group[Name] > 0`"));
        }
        Op::IsGiven(Box::new(self.index_found(found, collection.span, item, span).0))
    }

    fn sum(&mut self, terms: &[(bool, Formula)]) -> (Op, Type) {
        let mut result = Type::Number;
        let mut term = |(subtracted, formula): &(bool, Formula)| {
            let (expr, kind) = self.value(formula, None);
            if kind == Type::Dice && !subtracted || kind == Type::Unknown {
                result = kind;
            } else {
                self.require(kind, Type::Number, formula.span);
            }
            (*subtracted, expr)
        };
        let terms = terms.iter().map(&mut term).collect();
        (Op::Sum(terms), result)
    }

    fn arithmetic(&mut self, operator: Arithmetic, left: &Formula, right: &Formula) -> (Op, Type) {
        let mut result = Type::Number;
        let operands = [left, right].map(|formula| {
            let (expr, kind) = self.value(formula, None);
            if kind == Type::Dice && operator == Arithmetic::Multiply && result != Type::Dice
                || kind == Type::Unknown
            {
                result = kind;
            } else {
                self.require(kind, Type::Number, formula.span);
            }
            expr
        });
        (Op::Arithmetic(operator, Box::new(operands)), result)
    }

    fn text(&mut self, formula: &Formula, pieces: &[TextPiece], wanted: Option<Type>) -> Typed {
        let span = formula.span;
        if let (Some(words), Some(Type::Row(table))) = (formula.as_word(), wanted) {
            return self.row(words, span, wanted).unwrap_or_else(|| {
                self.fail(self.game.tables.unknown_row(table, words, self.place(span)), span)
            });
        }
        let piece = |piece: &TextPiece| match piece {
            TextPiece::Words(words) => self.words(words, span),
            TextPiece::Insert(formula) => self.value(formula, None).0,
        };
        let pieces = pieces.iter().map(piece).collect();
        (self.expr(Op::Text(pieces), span), Type::Text)
    }

    pub fn words(&self, words: &str, span: Span) -> Expr {
        self.expr(Op::Words(words.into()), span)
    }
}
