//! Runs a compiled formula. Whole numbers take the short way; all else is in cold functions.

use super::failure::Cause;
use super::{Evaluator, Event, InstanceId, Replaceable, Tracer};
use crate::rulebook::{CheckId, DefinitionId, Expr, Op, SlotId};
use crate::source::same_name;
use crate::value::{Arithmetic, Comparison, Tag, Value};
use smallvec::SmallVec;
use std::borrow::Cow;

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    #[inline(always)]
    pub(super) fn eval(&mut self, expr: &'a Expr) -> Value {
        self.tracer.enter(Event::Expr(expr));
        let value = match expr.op {
            Op::Slot(slot) => self.read_at(self.frame.instance, self.frame.base, slot),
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
            Op::Ruling(ruling) => match self.tracer.stand_in(Replaceable::Ruling(*ruling)) {
                Some(stand_in) => self.run_stand_in(stand_in, self.frame.instance),
                None => self.game.rulings[*ruling].answer,
            },
            Op::This => self.frame.instance.into(),
            Op::Enclosing(scope) => self.enclosing(self.frame.instance, *scope).into(),
            Op::Property(property, owner) => self.property(*property, owner),
            Op::SlotOf(instance, slot) => self.slot_of(instance, *slot, None),
            Op::Entry { instance, first, key } => self.slot_of(instance, *first, Some(key)),
            Op::Cell { row, offset, key } => self.cell_of(row, *offset, key.as_deref(), self.frame.instance),

            Op::FindRow { rows, key } => self.find_row(expr, rows, key),
            Op::FindPart { instance, scope, key } => self.find_part(instance, *scope, key.as_deref(), false),
            Op::FindDescendant { instance, scope, key } => self.find_part(instance, *scope, Some(key), true),
            Op::Owner(part) => self.owner(part),
            Op::SlotOfAny(instance, slots) => self.slot_of_any(instance, slots),
            Op::CellFor(both) => self.cell_for(both),
            Op::List(terms) => self.list(expr, terms),
            Op::Inherited(slot) => self.inherited(expr, *slot),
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
            Op::UnlessLeftOut(value) => self.unless_left_out(value),
            Op::Raise(check, locals) => self.raise(expr, *check, locals),
            Op::RoundedPower(rounding, operands) => self.rounded_power(expr, *rounding, operands),
            Op::Throw(roll) => self.throw(expr, roll),
            Op::Mean { body, cost } => self.mean(body, *cost),
            Op::Chance(comparison, sides) => self.chance(expr, *comparison, sides),
            Op::MeanOfRoll(roll) => self.mean_of_roll(expr, roll),
            Op::Fold(fold, items) => self.fold(expr, fold, items),
            Op::Builtin(builtin, arguments) => self.builtin(expr, *builtin, arguments),
            Op::Call { function, instance, arguments } => self.call(expr, *function, instance, arguments),
        }
    }

    #[inline(never)]
    fn own_slot(&mut self, slot: SlotId) -> Value {
        self.read(self.frame.instance, slot)
    }

    /// Where a formula such as `p.slot` or `spend[trait]` points. A blank on the way is passed on.
    #[inline(always)]
    pub(super) fn address(
        &mut self,
        instance: &'a Expr,
        first: SlotId,
        key: Option<&'a Expr>,
    ) -> Result<(InstanceId, SlotId), Value> {
        let instance = self.eval(instance);
        Ok((instance.as_instance().ok_or(instance)?, first + self.position(key)?))
    }

    #[inline(always)]
    fn position(&mut self, key: Option<&'a Expr>) -> Result<usize, Value> {
        let Some(key) = key else { return Ok(0) };
        let key = self.eval(key);
        Ok(self.game.tables.rows[key.as_row().ok_or(key)?].position)
    }

    #[inline(never)]
    fn slot_of(&mut self, instance: &'a Expr, first: SlotId, key: Option<&'a Expr>) -> Value {
        self.address(instance, first, key)
            .map_or_else(|absent| absent, |(instance, slot)| self.read(instance, slot))
    }

    #[inline(never)]
    fn cell_of(&mut self, row: &'a Expr, offset: usize, key: Option<&'a Expr>, reader: InstanceId) -> Value {
        let value = self.eval(row);
        let Some(row) = value.as_row() else { return value };
        self.rows_read.note(row);
        self.position(key).map_or_else(
            |absent| absent,
            |position| self.cell(self.game.tables.rows[row].first_cell + offset + position, reader),
        )
    }

    #[inline(never)]
    fn cell_for(&mut self, [subject, cell]: &'a [Expr; 2]) -> Value {
        let value = self.eval(subject);
        match (value.as_instance(), &cell.op) {
            (None, _) => value,
            (Some(reader), Op::Cell { row, offset, key }) => {
                self.cell_of(row, *offset, key.as_deref(), reader)
            }
            _ => self.eval(cell),
        }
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
        expr: &'a Expr,
        operator: Arithmetic,
        left: (Value, &'a Expr),
        right: (Value, &'a Expr),
    ) -> Value {
        self.either_absent(left, right).unwrap_or_else(|| {
            left.0.calculate(operator, right.0).unwrap_or_else(|error| self.impossible(error, expr))
        })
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
        if let Some((a, b)) = a.as_real().zip(b.as_real()) {
            return Value::flag(comparison.holds(a.compare(b)));
        } else if comparison.is_about_order() {
            let position = |value: Value| value.as_row().map(|row| self.game.tables.rows[row].position);
            return Value::flag(comparison.holds(position(a).cmp(&position(b))));
        }
        let is_text = a.is(Tag::Text) || a.is(Tag::GameText);
        let equal = a == b
            || if is_text {
                self.text(a).zip(self.text(b)).is_some_and(|(a, b)| same_name(a, b))
            } else {
                self.rows_of(a).is_some() && self.identity(a) == self.identity(b)
            };
        Value::flag(equal == (comparison == Comparison::Equal))
    }

    /// Yes or no, or else the absent value to pass on.
    #[inline(always)]
    pub(super) fn test(&mut self, condition: &'a Expr) -> Result<bool, Value> {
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
            failed if failed.is_failed() => failed,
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
            missing if missing.is_missing() => self.eval(fallback),
            value => value,
        }
    }

    #[inline(never)]
    fn unless_left_out(&mut self, value: &'a Expr) -> Value {
        let value = self.eval(value);
        if value.is_failed() && !self.has_failed_unreported(value) { Value::BLANK } else { value }
    }

    #[cold]
    fn raise(&mut self, expr: &'a Expr, check: CheckId, locals: &'a [Expr]) -> Value {
        let locals = locals.iter().map(|local| self.eval(local)).collect();
        self.fail(expr, Cause::Raised(check, locals))
    }

    /// An argument that is absent is passed as it is, and so matters only if the function reads it.
    #[inline(never)]
    fn call(
        &mut self,
        expr: &'a Expr,
        function: DefinitionId,
        instance: &'a Expr,
        arguments: &'a [Expr],
    ) -> Value {
        let value = self.eval(instance);
        let Some(instance) = value.as_instance() else { return value };
        let Some(body) = self.body_of(function) else { return Value::FAILED };
        if !self.spend(self.game.definitions[function].cost, || expr.place.clone()) {
            return Value::FAILED;
        }
        let failed_before = self.failed_since_loop.as_ref().map_or(0, Vec::len);
        let mut values = SmallVec::<[Value; 6]>::new();
        for argument in arguments {
            values.push(self.eval(argument));
        }
        let value = self.inside(instance, &values, |evaluator| evaluator.eval(body));
        if self.failed_since_loop.is_some() && !value.is_failed() {
            self.forget_failures(failed_before, expr);
        }
        value
    }
}
