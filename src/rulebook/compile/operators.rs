//! Arithmetic, comparisons, choices and text.

use super::Compiler;
use super::names::{Resolved, Use};
use crate::diagnostic::Code;
use crate::rulebook::{Builtin, Expr, Fold, Items, Op, Type};
use crate::source::Span;
use crate::syntax::formula::{Formula, Shape, TextPiece};
use crate::value::{Arithmetic, Comparison, Number, Value};

impl Compiler<'_> {
    /// Compiles any formula. What is `wanted` only decides which table a row's name is in.
    pub fn value(&mut self, formula: &Formula, wanted: Option<Type>) -> Expr {
        let span = formula.span;
        let (op, ty) = match &formula.shape {
            Shape::List(items) => return self.list(items, wanted, span),
            Shape::Inherited => match self.assigned {
                Some(slot) => (Op::Inherited(slot), self.game.definition_at(self.scope, slot).ty),
                None => {
                    return self.fail(
                        Code::Syntax
                            .says("only an input in a script inherits a value to change")
                            .at(self.place(span)),
                        span,
                    );
                }
            },
            Shape::Name(_) | Shape::Member(..) | Shape::AtAnyDepth(_) => {
                let found = self.find(formula, Use::Value, wanted);
                return self.as_value(found, span);
            }
            Shape::Index(owner, key) => return self.index(owner, key, span),
            Shape::Call(call) => return self.call(call, span, wanted),
            Shape::Raise(code, wording) => return self.raise(code, wording, span),
            Shape::Text(pieces) => return self.text(formula, pieces, wanted),
            Shape::Literal(value) => match self.row(self.place(span).text(), span, wanted) {
                Some(row) => return row,
                None => (Op::Constant(*value), if value.is_roll() { Type::Dice } else { Type::Number }),
            },
            Shape::Sum(terms) => self.sum(terms),
            Shape::Arithmetic(operator, left, right) => self.arithmetic(*operator, left, right, span),
            Shape::Scaled(roll, factor) => {
                let roll = self.value(roll, None);
                self.require(&roll, Type::Dice);
                (Op::Builtin(Builtin::TotalTimes, vec![roll, self.checked(factor, Type::Number)]), Type::Dice)
            }
            Shape::Compare(comparison, left, right) => {
                (Op::Compare(*comparison, self.compared(*comparison, left, right)), Type::Flag)
            }
            Shape::In(item, collection) => (self.membership(item, collection, span), Type::Flag),
            Shape::IsGiven(value) => (Op::IsGiven(Box::new(self.value(value, None))), Type::Flag),
            Shape::Not(flag) => (Op::Not(Box::new(self.checked(flag, Type::Flag))), Type::Flag),
            Shape::And(flags) => {
                (Op::Fold(Fold::All, Items::Listed(self.all_checked(flags, Type::Flag))), Type::Flag)
            }
            Shape::Or(flags) => {
                (Op::Fold(Fold::Any, Items::Listed(self.all_checked(flags, Type::Flag))), Type::Flag)
            }
            Shape::If(parts) => {
                let condition = self.checked(&parts[0], Type::Flag);
                let [then, otherwise] = self.both_alike(&parts[1], &parts[2], wanted);
                let ty = Type::shared_by([&then, &otherwise]);
                (Op::If(Box::new([condition, then, otherwise])), ty)
            }
            Shape::When(value, condition) => {
                let value = self.value(value, wanted);
                let (ty, blank) = (value.ty, self.expr(Op::Constant(Value::BLANK), value.ty, span));
                (Op::If(Box::new([self.checked(condition, Type::Flag), value, blank])), ty)
            }
            Shape::Otherwise(value, fallback) => {
                let both = self.both_alike(value, fallback, wanted);
                let ty = Type::shared_by(&both);
                (Op::Otherwise(Box::new(both)), ty)
            }
        };
        self.expr(op, ty, span)
    }

    pub(super) fn all_checked(&mut self, formulas: &[Formula], wanted: Type) -> Vec<Expr> {
        formulas.iter().map(|formula| self.checked(formula, wanted)).collect()
    }

    /// Formulas of one type. A bare word or number could be a row of any table, so one of the others leads.
    pub(super) fn alike(&mut self, formulas: &[&Formula], wanted: Option<Type>) -> Vec<Expr> {
        let is_loose = |formula: &Formula| match &formula.shape {
            Shape::Literal(_) | Shape::Raise(..) | Shape::List(_) => true,
            Shape::Name(name) => self.bindings(name).is_empty(),
            _ => formula.as_word().is_some(),
        };
        let lead = formulas.iter().position(|formula| !is_loose(formula)).unwrap_or(0);
        let Some(first) = formulas.get(lead) else { return Vec::new() };
        let first = self.value(first, wanted);
        let others = formulas.iter().enumerate().filter(|&(position, _)| position != lead);
        let mut exprs: Vec<Expr> = others.map(|(_, formula)| self.value(formula, Some(first.ty))).collect();
        exprs.insert(lead, first);
        if let Some(plain) = exprs.iter().map(|it| it.ty).find(|ty| matches!(ty, Type::Number | Type::Text)) {
            exprs
                .iter_mut()
                .for_each(|expr| *expr = self.as_written(expr, plain).unwrap_or_else(|| expr.clone()));
        }
        if [Type::Dice, Type::Number].iter().all(|&ty| exprs.iter().any(|expr| expr.ty == ty)) {
            let both = if self.may_throw && wanted != Some(Type::Dice) { Type::Number } else { Type::Dice };
            exprs = exprs.into_iter().map(|expr| self.converted(expr, both)).collect();
        }
        let ty = Type::shared_by(exprs.iter().skip(lead).chain(&exprs));
        exprs.iter().for_each(|expr| self.require(expr, ty));
        exprs
    }

    fn both_alike(&mut self, first: &Formula, second: &Formula, wanted: Option<Type>) -> [Expr; 2] {
        self.alike(&[first, second], wanted).try_into().expect("two formulas give two")
    }

    /// A choice among rows that are all written as numbers or all as text, as a choice among those.
    /// It lets `costs[if n > 1 then 3 else n]` mix the number that names a row with any other.
    fn as_written(&self, expr: &Expr, ty: Type) -> Option<Expr> {
        let Type::Row(_) = expr.ty else { return None };
        let again = |inner: &Expr| self.as_written(inner, ty);
        let op = match &expr.op {
            Op::Constant(Value::BLANK) => expr.op.clone(),
            Op::Constant(_) if ty == Type::Number => {
                Op::Constant(expr.place.text().trim_matches(['(', ')', ' ']).parse::<Number>().ok()?.into())
            }
            Op::Constant(row) => Op::Words(self.game.tables.rows[row.as_row()?].name.as_str().into()),
            Op::If(parts) => Op::If(Box::new([parts[0].clone(), again(&parts[1])?, again(&parts[2])?])),
            Op::Otherwise(both) => Op::Otherwise(Box::new([again(&both[0])?, again(&both[1])?])),
            _ => return None,
        };
        Some(Expr { op, ty, place: expr.place.clone() })
    }

    fn compared(&mut self, comparison: Comparison, left: &Formula, right: &Formula) -> Box<[Expr; 2]> {
        let known = self.problems.len();
        let both = self.both_alike(left, right, None).map(|side| self.converted(side, Type::Number));
        // Rows are in the order of their table, so `size >= Large` has a meaning.
        if comparison.is_about_order() && !matches!(both[0].ty, Type::Row(_)) && self.problems.len() == known
        {
            self.require(&both[0], Type::Number);
        }
        Box::new(both)
    }

    fn membership(&mut self, item: &Formula, collection: &Formula, span: Span) -> Op {
        if let Shape::List(items) = &collection.shape {
            let key = self.value(item, None);
            let rows = self.list(items, Some(key.ty), collection.span);
            return Op::IsGiven(Box::new(self.expr(
                Op::FindRow { rows: Box::new(rows), key: Box::new(key.clone()) },
                key.ty,
                span,
            )));
        }
        let found = self.find(collection, Use::Collection, None);
        if matches!(found, Resolved::Group(..) | Resolved::KeyedCells(..)) {
            let problem = Code::WrongType
                .says("this has a value for every row, so everything is in it")
                .at(self.place(collection.span));
            self.problems.push(problem.help("compare the value instead, as in `group[Name] > 0`"));
        }
        Op::IsGiven(Box::new(self.index_resolved(found, collection.span, item, span)))
    }

    fn sum(&mut self, terms: &[(bool, Formula)]) -> (Op, Type) {
        let mut first = Some(self.value(&terms[0].1, None));
        if let Some(list @ Expr { ty: Type::Rows(table), .. }) =
            first.take_if(|it| matches!(it.ty, Type::Rows(_)) && !terms[0].0)
        {
            return self.list_sum(list, table, &terms[1..]);
        }
        let mut result = Type::Number;
        let mut term = |(subtracted, formula): &(bool, Formula)| {
            let expr = first.take().unwrap_or_else(|| self.value(formula, None));
            let ty = expr.ty;
            if ty == Type::Dice || ty == Type::Unknown {
                result = ty;
            } else {
                self.require(&expr, Type::Number);
            }
            (*subtracted, expr)
        };
        let terms = terms.iter().map(&mut term).collect();
        (Op::Sum(terms), result)
    }

    /// A number times a roll is that many of the roll. In any other product or quotient, a roll must be thrown.
    fn arithmetic(
        &mut self,
        operator: Arithmetic,
        left: &Formula,
        right: &Formula,
        span: Span,
    ) -> (Op, Type) {
        let mut operands = [left, right].map(|formula| self.value(formula, None));
        let ty = match (operands[0].ty, operator, operands[1].ty) {
            (Type::Unknown, ..) | (.., Type::Unknown) => Type::Unknown,
            (Type::Number, Arithmetic::Multiply, Type::Dice) => Type::Dice,
            (Type::Dice, Arithmetic::Multiply, Type::Number) => {
                self.problems.push(self.unclear_product(&operands[0], &operands[1], span));
                Type::Unknown
            }
            _ => {
                operands = operands.map(|operand| self.converted(operand, Type::Number));
                operands.iter().for_each(|operand| self.require(operand, Type::Number));
                Type::Number
            }
        };
        (Op::Arithmetic(operator, Box::new(operands)), ty)
    }

    fn text(&mut self, formula: &Formula, pieces: &[TextPiece], wanted: Option<Type>) -> Expr {
        let span = formula.span;
        if let (Some(words), Some(Type::Row(table))) = (formula.as_word(), wanted) {
            return self.row(words, span, wanted).unwrap_or_else(|| {
                self.fail(self.game.tables.unknown_row(table, words, self.place(span)), span)
            });
        }
        let piece = |piece: &TextPiece| match piece {
            TextPiece::Words(words) => self.words(words, span),
            TextPiece::Insert(formula) => self.value(formula, None),
        };
        let pieces = pieces.iter().map(piece).collect();
        self.expr(Op::Text(pieces), Type::Text, span)
    }

    pub fn words(&self, words: &str, span: Span) -> Expr {
        self.expr(Op::Words(words.into()), Type::Text, span)
    }
}
