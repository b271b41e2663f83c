//! Runs a compiled formula. Whole numbers take the short way; all else is in cold functions.

use super::findings::Finding;
use super::{Evaluator, Event, HolderId, Tracer};
use crate::diagnostic::Code;
use crate::rulebook::{Expr, Op, ScopeId};
use crate::source::same_name;
use crate::value::{Arithmetic, ArithmeticError, Comparison, Kind, Value};
use smallvec::SmallVec;
use std::borrow::Cow;

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    #[inline(always)]
    pub(super) fn eval(&mut self, expr: &'a Expr) -> Value {
        self.tracer.enter(Event::Expr(expr));
        let value = match expr.op {
            Op::Slot(slot) => self.read_at(self.frame.holder, self.frame.base, slot),
            Op::Constant(value) => value,
            _ => self.operate(expr),
        };
        self.tracer.leave(value);
        value
    }

    /// Only chooses the function, so that it needs no stack frame of its own.
    #[inline(never)]
    fn operate(&mut self, expr: &'a Expr) -> Value {
        match &expr.op {
            Op::Constant(value) => *value,
            Op::Slot(slot) => self.own_slot(*slot),
            Op::Local(local) => self.locals[self.frame.locals + local],
            Op::Ruling(ruling) => self.game.rulings[*ruling].answer,
            Op::Holder(hops) => Value::of(
                Kind::Holder,
                (0..*hops).fold(self.frame.holder, |holder, _| self.holders[holder].parent),
            ),
            Op::SlotOf(holder, slot) => self.slot_of(holder, *slot, None),
            Op::Entry { holder, first, key } => self.slot_of(holder, *first, Some(key)),
            Op::Cell { row, offset, key } => self.cell_of(row, *offset, key.as_deref()),
            Op::Settled(kind, formula) => self.settled(*kind, formula),
            Op::FindRow { rows, key } => self.find_row(expr, rows, key),
            Op::FindPart { holder, scope, key } => self.find_part(expr, holder, *scope, key.as_deref()),
            Op::EarlierWithSame(compared) => self.earlier_with_same(compared),
            Op::Words(words) => self.keep_text(Cow::Borrowed(words)),
            Op::Text(pieces) => self.compose(expr, pieces),
            Op::Sum(terms) => self.sum(expr, terms),
            Op::Arithmetic(operator, operands) => self.arithmetic(expr, *operator, operands),
            Op::Compare(comparison, operands) => self.compare(*comparison, operands),
            Op::Not(flag) => self.not(flag),
            Op::IsGiven(value) => self.is_given(value),
            Op::If(parts) => self.choose(parts),
            Op::Otherwise(both) => self.otherwise(both),
            Op::Raise(check, locals) => self.raise(*check, locals),
            Op::Fold(fold, items) => self.fold(expr, fold, items),
            Op::Builtin(builtin, arguments) => self.builtin(expr, *builtin, arguments),
            Op::Call { function, holder, arguments } => self.call(*function, holder, arguments),
        }
    }

    #[inline(never)]
    fn own_slot(&mut self, slot: usize) -> Value {
        self.read(self.frame.holder, slot)
    }

    /// What an operation gives when one of its operands is absent.
    #[cold]
    pub(super) fn lacking(&mut self, value: Value, operand: &'a Expr) -> Value {
        if value == Value::BLANK {
            self.lack = Some((operand, None));
            return Value::UNMET;
        }
        value
    }

    #[cold]
    pub(super) fn impossible(&mut self, error: ArithmeticError, expr: &Expr) -> Value {
        self.fault(self.frame.holder, Code::CannotEvaluate.says(error.to_string()).at(expr.place.clone()))
    }

    /// Where a formula such as `p.slot` or `spend[trait]` points. A blank on the way is passed on.
    #[inline(always)]
    pub(super) fn address(
        &mut self,
        holder: &'a Expr,
        first: usize,
        key: Option<&'a Expr>,
    ) -> Result<(HolderId, usize), Value> {
        let holder = self.eval(holder);
        Ok((holder.index(Kind::Holder).ok_or(holder)?, first + self.position(key)?))
    }

    #[inline(always)]
    fn position(&mut self, key: Option<&'a Expr>) -> Result<usize, Value> {
        let Some(key) = key else { return Ok(0) };
        let key = self.eval(key);
        Ok(self.game.tables.rows[key.index(Kind::Row).ok_or(key)?].position)
    }

    #[inline(never)]
    fn slot_of(&mut self, holder: &'a Expr, first: usize, key: Option<&'a Expr>) -> Value {
        self.address(holder, first, key)
            .map_or_else(|absent| absent, |(holder, slot)| self.read(holder, slot))
    }

    #[inline(never)]
    fn cell_of(&mut self, row: &'a Expr, offset: usize, key: Option<&'a Expr>) -> Value {
        let value = self.eval(row);
        let Some(row) = value.index(Kind::Row) else { return value };
        self.position(key).map_or_else(
            |absent| absent,
            |position| self.cell(self.game.tables.rows[row].first_cell + offset + position),
        )
    }

    #[inline(never)]
    fn find_row(&mut self, expr: &'a Expr, rows: &'a Expr, key: &'a Expr) -> Value {
        let (rows, key) = (self.eval(rows), self.eval(key));
        let Some(list) = rows.index(Kind::Rows).map(|list| &self.game.tables.lists[list]) else {
            return rows;
        };
        let found = match self.text(key) {
            _ if key.is_absent() => return key,
            Some(name) => list.find(name),
            None => list.find_number(key).or_else(|| list.find_in_range(key.as_number()?)),
        };
        found.map(|row| Value::of(Kind::Row, row)).unwrap_or_else(|| {
            self.lack = Some((expr, Some(key)));
            Value::UNMET
        })
    }

    #[inline(never)]
    fn find_part(
        &mut self,
        expr: &'a Expr,
        holder: &'a Expr,
        scope: ScopeId,
        key: Option<&'a Expr>,
    ) -> Value {
        let value = self.eval(holder);
        let Some(holder) = value.index(Kind::Holder) else { return value };
        let (key, mut parts) = (key.map(|key| self.eval(key)), self.parts(holder, scope));
        if !self.spend(parts.len() / 8, || expr.place.clone()) {
            return Value::FAILED;
        }
        let found = match key {
            None => parts.next(),
            Some(key) if key.is_absent() => return key,
            Some(key) if key.is(Kind::Row) => {
                let slot = self.game.definitions[self.game.scopes[scope].phrase[0]].slot;
                parts.find(|&part| self.read(part, slot) == key)
            }
            Some(key) => parts.find(|&part| {
                self.text(key).is_some_and(|name| same_name(name, &self.holders[part].block.name))
            }),
        };
        found.map_or(Value::BLANK, |part| Value::of(Kind::Holder, part))
    }

    #[inline(never)]
    fn sum(&mut self, expr: &'a Expr, terms: &'a [(bool, Expr)]) -> Value {
        match self.sum_at_hand(terms) {
            (total, []) => total,
            (total, rest) => self.sum_on(expr, total, rest),
        }
    }

    #[inline(never)]
    fn sum_on(&mut self, expr: &'a Expr, mut total: Value, terms: &'a [(bool, Expr)]) -> Value {
        for (subtracted, term) in terms {
            let value = self.eval(term);
            total = self.add_term(total, *subtracted, value, term, expr);
        }
        total
    }

    #[inline(always)]
    pub(super) fn add_term(
        &mut self,
        total: Value,
        subtracted: bool,
        value: Value,
        term: &'a Expr,
        expr: &'a Expr,
    ) -> Value {
        let whole = total
            .as_whole()
            .zip(value.as_whole())
            .and_then(|(a, b)| if subtracted { a.checked_sub(b) } else { a.checked_add(b) });
        whole.map_or_else(
            || {
                self.calculate(
                    expr,
                    if subtracted { Arithmetic::Subtract } else { Arithmetic::Add },
                    (total, expr),
                    (value, term),
                )
            },
            Value::whole,
        )
    }

    #[inline(never)]
    fn arithmetic(&mut self, expr: &'a Expr, operator: Arithmetic, [left, right]: &'a [Expr; 2]) -> Value {
        let (a, b) = (self.eval(left), self.eval(right));
        let whole = a
            .as_whole()
            .zip(b.as_whole())
            .filter(|_| operator == Arithmetic::Multiply)
            .and_then(|(a, b)| a.checked_mul(b));
        whole.map_or_else(|| self.calculate(expr, operator, (a, left), (b, right)), Value::whole)
    }

    #[inline(never)]
    pub(super) fn calculate(
        &mut self,
        expr: &Expr,
        operator: Arithmetic,
        left: (Value, &'a Expr),
        right: (Value, &'a Expr),
    ) -> Value {
        self.either_absent(left, right).unwrap_or_else(|| {
            left.0.calculate(operator, right.0).unwrap_or_else(|error| self.impossible(error, expr))
        })
    }

    /// A failure has been reported, so it outranks a blank, which has not.
    pub(super) fn either_absent(
        &mut self,
        left: (Value, &'a Expr),
        right: (Value, &'a Expr),
    ) -> Option<Value> {
        let (value, operand) = if left.0.is_absent() && right.0 != Value::FAILED { left } else { right };
        value.is_absent().then(|| self.lacking(value, operand))
    }

    #[inline(never)]
    fn compare(&mut self, comparison: Comparison, [left, right]: &'a [Expr; 2]) -> Value {
        let (a, b) = (self.eval(left), self.eval(right));
        match a.as_whole().zip(b.as_whole()) {
            Some((a, b)) => Value::flag(comparison.holds(a.cmp(&b))),
            None => self.compare_others(comparison, (a, left), (b, right)),
        }
    }

    #[inline(never)]
    fn compare_others(
        &mut self,
        comparison: Comparison,
        left: (Value, &'a Expr),
        right: (Value, &'a Expr),
    ) -> Value {
        let (a, b) = (left.0, right.0);
        // A blank is simply not equal to anything that is given.
        let blanks_compare = !comparison.is_about_order()
            && [a, b].iter().all(|value| *value == Value::BLANK || !value.is_absent());
        if !blanks_compare && let Some(absent) = self.either_absent(left, right) {
            return absent;
        }
        if comparison.is_about_order() {
            let order = |value: Value| {
                value
                    .as_number()
                    .or_else(|| Some((self.game.tables.rows[value.index(Kind::Row)?].position as i64).into()))
            };
            return Value::flag(comparison.holds(order(a).cmp(&order(b))));
        }
        let is_text = a.is(Kind::Text) || a.is(Kind::GameText);
        let equal = a == b || is_text && self.text(a).zip(self.text(b)).is_some_and(|(a, b)| same_name(a, b));
        Value::flag(equal == (comparison == Comparison::Equal))
    }

    /// Yes or no, or else the absent value to pass on.
    #[inline(always)]
    pub(super) fn test(&mut self, condition: &'a Expr) -> Result<bool, Value> {
        if let Some(flag) = self.flag_at_hand(condition) {
            return Ok(flag);
        }
        let value = self.eval(condition);
        value.as_flag().ok_or_else(|| self.lacking(value, condition))
    }

    #[inline(never)]
    fn not(&mut self, flag: &'a Expr) -> Value {
        self.test(flag).map_or_else(|absent| absent, |flag| Value::flag(!flag))
    }

    #[inline(never)]
    fn is_given(&mut self, value: &'a Expr) -> Value {
        match self.eval(value) {
            Value::FAILED => Value::FAILED,
            value => Value::flag(!value.is_absent()),
        }
    }

    #[inline(never)]
    fn choose(&mut self, [condition, then, otherwise]: &'a [Expr; 3]) -> Value {
        self.test(condition)
            .map_or_else(|absent| absent, |holds| self.eval(if holds { then } else { otherwise }))
    }

    #[inline(never)]
    fn otherwise(&mut self, [value, fallback]: &'a [Expr; 2]) -> Value {
        match self.eval(value) {
            Value::BLANK | Value::UNMET => self.eval(fallback),
            value => value,
        }
    }

    #[cold]
    fn raise(&mut self, check: usize, locals: &'a [Expr]) -> Value {
        let locals = locals.iter().map(|local| self.eval(local)).collect();
        self.findings.push(Finding::Raised { check, holder: self.frame.holder, locals });
        Value::FAILED
    }

    #[inline(never)]
    fn call(&mut self, function: usize, holder: &'a Expr, arguments: &'a [Expr]) -> Value {
        let value = self.eval(holder);
        let Some(holder) = value.index(Kind::Holder) else { return value };
        let function = &self.game.definitions[function];
        let Some(body) = (if T::ON { &function.body } else { &function.quick })
            .as_ref()
            .filter(|body| self.spend_on(body))
        else {
            return Value::FAILED;
        };
        let mut values = SmallVec::<[Value; 6]>::new();
        for argument in arguments {
            values.push(self.eval(argument));
        }
        self.inside(holder, &values, |evaluator| evaluator.eval(body))
    }
}
