//! Loops, and the functions that make one value from many.

use super::{Evaluator, Event, Tracer};
use crate::limits;
use crate::rulebook::{Expr, Fold, Items, Loop, Over};
use crate::source::normal_name;
use crate::value::{Arithmetic, ArithmeticError, Kind, Value};
use rustc_hash::FxHashMap;
use std::ops::ControlFlow::{self, Break, Continue};

/// A loop ends early with its answer, or with an absent value.
type Flow = ControlFlow<Value>;

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    /// Runs `turn` once, or for each item of a loop. An item whose filter cannot be worked out spoils no other.
    pub(super) fn for_each(
        &mut self,
        each: Option<&'a Loop>,
        body: &'a Expr,
        mut turn: impl FnMut(&mut Self, Option<Value>),
    ) {
        let Some(each) = each else { return turn(self, None) };
        let flow = self.turns(each, body, |evaluator, item| {
            match item {
                Ok(item) => turn(evaluator, Some(item)),
                Err(absent) => drop(evaluator.settle(evaluator.frame.holder, absent)),
            }
            Continue(())
        });
        if let Break(absent) = flow {
            self.settle(self.frame.holder, absent);
        }
    }

    /// Gives `turn` each item that passes the filter, as the newest local, or else the filter's absent value.
    /// `body` is what a turn costs.
    #[inline(always)]
    fn turns(
        &mut self,
        each: &'a Loop,
        body: &'a Expr,
        mut turn: impl FnMut(&mut Self, Result<Value, Value>) -> Flow,
    ) -> Flow {
        let (first, count, rows) = self.items(each)?;
        // A range that could never be finished is refused at once.
        if count > limits::EVALUATION_STEPS && !self.spend(count, || each.source().place.clone()) {
            return Break(Value::FAILED);
        }
        let cost = 1
            + (body.place.span.range().len()
                + each.filter.as_ref().map_or(0, |filter| filter.place.span.range().len()))
                / 64;
        #[expect(clippy::needless_range_loop, reason = "a loop over parts or numbers has no rows")]
        for index in 0..count {
            if !self.spend(cost, || body.place.clone()) {
                return Break(Value::FAILED);
            }
            let item = match each.over {
                Over::Rows(_) => Value::of(Kind::Row, rows[index]),
                Over::Parts(..) => Value::of(Kind::Holder, first as usize + index),
                Over::Range(..) => Value::whole(first + index as i64),
            };
            self.tracer.enter(Event::Turn(item));
            self.locals.push(item);
            let flow = match each.filter.as_ref().map_or(Ok(true), |filter| self.test(filter)) {
                Ok(true) => turn(self, Ok(item)),
                Ok(false) => Continue(()),
                Err(absent) => turn(self, Err(absent)),
            };
            self.locals.pop();
            self.tracer.leave(item);
            flow?;
        }
        Continue(())
    }

    /// The first part or number, how many items there are, and the rows.
    fn items(&mut self, each: &'a Loop) -> ControlFlow<Value, (i64, usize, &'a [usize])> {
        let (over, source) = (&each.over, each.source());
        let value = self.eval(source);
        match (over, value.index(Kind::Rows), value.index(Kind::Holder)) {
            (_, Some(list), _) => {
                let rows = &self.game.tables.lists[list].rows;
                Continue((0, rows.len(), rows))
            }
            (Over::Parts(_, scope), _, Some(holder)) => {
                let parts = self.parts(holder, *scope);
                Continue((parts.start as i64, parts.len(), &[]))
            }
            (Over::Range(_, end), ..) => {
                let last = self.eval(end);
                match value.as_whole().zip(last.as_whole()) {
                    Some((first, last)) => {
                        Continue((first, last.saturating_sub(first).saturating_add(1).max(0) as usize, &[]))
                    }
                    None => Break(
                        self.either_absent((value, source), (last, end))
                            .unwrap_or_else(|| self.impossible(ArithmeticError::NotWhole, end)),
                    ),
                }
            }
            _ => Break(self.lacking(value, source)),
        }
    }

    /// Gives `take` each item's value and formula.
    #[inline(always)]
    fn gather(&mut self, items: &'a Items, mut take: impl FnMut(&mut Self, Value, &'a Expr) -> Flow) -> Flow {
        let mut one = |evaluator: &mut Self, item: &'a Expr| {
            let value = evaluator.eval(item);
            take(evaluator, value, item)
        };
        match items {
            Items::Listed(items) => items.iter().try_for_each(|item| one(self, item)),
            Items::Each(each, body) => {
                self.turns(each, body, |evaluator, item| item.map_or_else(Break, |_| one(evaluator, body)))
            }
        }
    }

    #[inline(always)]
    pub(super) fn fold(&mut self, expr: &'a Expr, fold: &'a Fold, items: &'a Items) -> Value {
        match fold {
            Fold::Sum => self.total(expr, items),
            Fold::Product => self.product(expr, items),
            Fold::Any => self.search(items, Value::NO),
            Fold::All => self.search(items, Value::YES),
            Fold::Min | Fold::Max => self.extreme(items, *fold == Fold::Max),
            Fold::First => self.first(items),
            Fold::Join(separator) => self.join(expr, items, separator),
        }
    }

    #[inline(never)]
    fn total(&mut self, expr: &'a Expr, items: &'a Items) -> Value {
        let mut total = Value::ZERO;
        let flow = self.gather(items, |evaluator, value, term| {
            total = evaluator.add_term(total, false, value, term, expr);
            Continue(())
        });
        flow.break_value().unwrap_or(total)
    }

    #[inline(never)]
    fn product(&mut self, expr: &'a Expr, items: &'a Items) -> Value {
        let mut product = Value::ONE;
        let flow = self.gather(items, |evaluator, value, factor| {
            product = evaluator.calculate(expr, Arithmetic::Multiply, (product, expr), (value, factor));
            Continue(())
        });
        flow.break_value().unwrap_or(product)
    }

    /// The first answer that is not the usual one.
    #[inline(never)]
    fn search(&mut self, items: &'a Items, usual: Value) -> Value {
        let flow = self.gather(items, |evaluator, value, item| match value.as_flag() {
            _ if value == usual => Continue(()),
            Some(_) => Break(value),
            None => Break(evaluator.lacking(value, item)),
        });
        flow.break_value().unwrap_or(usual)
    }

    #[inline(never)]
    fn extreme(&mut self, items: &'a Items, greatest: bool) -> Value {
        let mut best = Value::BLANK;
        let flow = self.gather(items, |evaluator, value, item| {
            let Some(number) = value.as_number() else { return Break(evaluator.lacking(value, item)) };
            if best.as_number().is_none_or(|best| (number > best) == greatest) {
                best = value;
            }
            Continue(())
        });
        flow.break_value().unwrap_or(best)
    }

    #[inline(never)]
    fn first(&mut self, items: &'a Items) -> Value {
        let flow = self.gather(items, |_, value, _| {
            if matches!(value, Value::BLANK | Value::UNMET) { Continue(()) } else { Break(value) }
        });
        flow.break_value().unwrap_or(Value::BLANK)
    }

    #[inline(never)]
    fn join(&mut self, expr: &'a Expr, items: &'a Items, separator: &str) -> Value {
        let mut joined: Option<String> = None;
        let flow = self.gather(items, |evaluator, value, _| {
            if value.is_absent() {
                return Continue(());
            }
            let text = joined.take().map_or_else(String::new, |text| text + separator);
            if evaluator.write(joined.insert(text), value, expr) {
                Continue(())
            } else {
                Break(Value::FAILED)
            }
        });
        flow.break_value().unwrap_or_else(|| joined.map_or(Value::BLANK, |text| self.keep_text(text.into())))
    }

    /// Answers for all the parts at once, so that a thousand parts take a thousand steps, not a million.
    #[inline(never)]
    pub(super) fn earlier_with_same(&mut self, compared: &'a Expr) -> Value {
        let (part, parent) = (self.frame.holder, self.holders[self.frame.holder].parent);
        let parts = self.parts(parent, self.holders[part].scope);
        if part == parts.start {
            return Value::BLANK;
        }
        let key = (std::ptr::from_ref(compared).addr(), parent);
        if !self.earlier.contains_key(&key) {
            let mut firsts = FxHashMap::default();
            let mut answer = |other| {
                let value = self.inside(other, &[], |evaluator| evaluator.eval(compared));
                let is_text = value.is(Kind::Text) || value.is(Kind::GameText);
                let words = self.text(value).filter(|_| is_text).map(|text| normal_name(text).into_owned());
                let first = *firsts.entry(words.ok_or(value)).or_insert(other);
                if first == other || value.is_absent() {
                    Value::BLANK
                } else {
                    Value::of(Kind::Holder, first)
                }
            };
            let answers = parts.clone().map(&mut answer).collect();
            self.earlier.insert(key, answers);
        }
        let answer = self.earlier[&key][part - parts.start];
        for compared_part in [Some(part), answer.index(Kind::Holder)].into_iter().flatten().filter(|_| T::ON)
        {
            self.inside(compared_part, &[], |evaluator| evaluator.eval(compared));
        }
        answer
    }
}
