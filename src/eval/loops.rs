//! Loops, and the functions that make one value from many.

use super::{Evaluator, Event, InstanceId, Tracer};
use crate::limits;
use crate::rulebook::{Collection, Expr, Fold, Items, Loop, RowId, Type};
use crate::source::normal_name;
use crate::value::{Arithmetic, ArithmeticError, Tag, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::ControlFlow::{self, Break, Continue};
use std::rc::Rc;

/// A loop ends early with its answer, or with an absent value.
type Flow = ControlFlow<Value>;

enum Source {
    Rows(Value),
    /// The first of some that follow one another.
    Parts(InstanceId),
    Listed(Rc<[InstanceId]>),
    /// The first.
    Numbers(i64),
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Identity {
    Words(String),
    /// In order.
    Rows(Vec<RowId>),
    Value(Value),
}

/// What `earlier_with_same` has found among the first parts of one owner.
#[derive(Default)]
pub(super) struct Earlier {
    /// The first part that has each value.
    firsts: FxHashMap<Identity, InstanceId>,
    answers: Vec<Value>,
    /// The first failure, which may have hidden a match from all later parts.
    failure: Option<Value>,
}

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    /// Runs `turn` once, or for each item of a loop, with an absent value for an item that cannot be told.
    pub(super) fn for_each(
        &mut self,
        each: Option<&'a Loop>,
        mut turn: impl FnMut(&mut Self, Result<(), Value>),
    ) {
        let Some(each) = each else { return turn(self, Ok(())) };
        self.tracer.enter(Event::Loop);
        let flow = self.turns(each, &mut |evaluator, item| {
            turn(evaluator, item);
            Continue(())
        });
        self.tracer.leave(Value::BLANK);
        if let Break(absent) = flow {
            turn(self, Err(absent));
        }
    }

    /// Runs `turn` for each item that passes the filter, with that as the newest local, or else gives it the
    /// filter's absent value.
    fn turns(&mut self, each: &'a Loop, turn: &mut impl FnMut(&mut Self, Result<(), Value>) -> Flow) -> Flow {
        let (source, count) = self.items(each)?;
        let place = || each.source().place.clone();
        // A range that could never be finished is refused at once.
        if count > limits::EVALUATION_STEPS && !self.spend(count, place) {
            return Break(Value::FAILED);
        }
        for index in 0..count {
            if each.cost > 0 && !self.spend(each.cost, place) {
                return Break(Value::FAILED);
            }
            let item = match &source {
                Source::Rows(list) => self.rows_of(*list).map_or(Value::FAILED, |rows| rows[index].into()),
                Source::Parts(first) => (*first + index).into(),
                Source::Listed(parts) => parts[index].into(),
                Source::Numbers(first) => Value::whole(first + index as i64),
            };
            self.tracer.enter(Event::Turn(item));
            self.locals.push(item);
            let flow = match (each.filter.as_ref().map_or(Ok(true), |filter| self.test(filter)), &each.inner)
            {
                (Ok(true), None) => turn(self, Ok(())),
                (Ok(true), Some(inner)) => self.turns(inner, turn),
                (Ok(false), _) => Continue(()),
                (Err(absent), _) => turn(self, Err(absent)),
            };
            self.locals.pop();
            self.tracer.leave(item);
            flow?;
        }
        Continue(())
    }

    /// Where a loop's items come from, and how many there are.
    fn items(&mut self, each: &'a Loop) -> ControlFlow<Value, (Source, usize)> {
        let (over, source) = (&each.over, each.source());
        let value = self.eval(source);
        match (over, self.rows_of(value), value.as_instance()) {
            (_, Some(rows), _) => Continue((Source::Rows(value), rows.len())),
            (Collection::Parts(_, scope), _, Some(instance)) => {
                let parts = self.parts(instance, *scope);
                Continue((Source::Parts(parts.start), parts.len()))
            }
            (Collection::Descendants(_, scope), _, Some(instance)) => {
                let parts = self.descendants(instance, *scope);
                Continue((Source::Listed(Rc::clone(&parts)), parts.len()))
            }
            (Collection::One(_), ..) if let Some(total) = value.as_whole() => {
                Continue((Source::Numbers(total), 1))
            }
            (Collection::Range(_, end), ..) => {
                let last = self.eval(end);
                match value.to_whole().ok().zip(last.to_whole().ok()) {
                    Some((first, last)) => Continue((
                        Source::Numbers(first),
                        last.saturating_sub(first).saturating_add(1).max(0) as usize,
                    )),
                    None => Break(
                        self.either_absent((value, source), (last, end))
                            .unwrap_or_else(|| self.impossible(ArithmeticError::NotWhole, end)),
                    ),
                }
            }
            _ => Break(self.lacking(value, source)),
        }
    }

    /// Gives `take` each item's value and formula. An item whose filter is absent ends all but a total.
    #[inline(always)]
    fn gather(
        &mut self,
        items: &'a Items,
        is_total: bool,
        mut take: impl FnMut(&mut Self, Value, &'a Expr) -> Flow,
    ) -> Flow {
        match items {
            Items::Listed(items) => items.iter().try_for_each(|item| {
                let value = self.eval(item);
                take(self, value, item)
            }),
            Items::Each(each, body) => self.turns(each, &mut |evaluator, passed| {
                let value = match passed {
                    Ok(()) => evaluator.eval(body),
                    Err(absent) if is_total => absent,
                    Err(absent) => return Break(absent),
                };
                take(evaluator, value, body)
            }),
        }
    }

    #[inline(always)]
    pub(super) fn fold(&mut self, expr: &'a Expr, fold: &'a Fold, items: &'a Items) -> Value {
        match fold {
            Fold::Sum => self.total(expr, items),
            Fold::Count => self.count(items),
            Fold::CountDistinct => self.count_distinct(items),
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
        let flow = self.gather(items, true, |evaluator, value, term| {
            total = evaluator.add_term(total, false, value, term, expr);
            Continue(())
        });
        flow.break_value().unwrap_or(total)
    }

    #[inline(never)]
    fn count(&mut self, items: &'a Items) -> Value {
        let mut count = 0;
        let flow = self.gather(items, false, |_, value, item| {
            // A condition that met a blank is neither yes nor no.
            if value.is_failed() || item.ty == Type::Flag && value.is(Tag::Unmet) {
                return Break(value);
            }
            count += i64::from(!value.is_absent() && value != Value::NO);
            Continue(())
        });
        flow.break_value().unwrap_or(Value::whole(count))
    }

    #[inline(never)]
    fn count_distinct(&mut self, items: &'a Items) -> Value {
        let mut seen = FxHashSet::default();
        let flow = self.gather(items, false, |evaluator, value, _| {
            if value.is_failed() {
                return Break(value);
            }
            seen.extend((!value.is_missing()).then(|| evaluator.identity(value)));
            Continue(())
        });
        flow.break_value().unwrap_or(Value::whole(seen.len() as i64))
    }

    /// What is the same for all values that are equal.
    pub(super) fn identity(&self, value: Value) -> Identity {
        match self.text(value) {
            Some(text) if value.is(Tag::Text) || value.is(Tag::GameText) => {
                Identity::Words(normal_name(text).into_owned())
            }
            None if let Some(rows) = self.rows_of(value) => {
                let mut rows = rows.to_vec();
                rows.sort_unstable();
                Identity::Rows(rows)
            }
            _ => Identity::Value(value.exact().map_or(value, Value::from)),
        }
    }

    #[inline(never)]
    fn product(&mut self, expr: &'a Expr, items: &'a Items) -> Value {
        let mut product = Value::ONE;
        let flow = self.gather(items, true, |evaluator, value, factor| {
            product = evaluator.calculate(expr, Arithmetic::Multiply, (product, expr), (value, factor));
            Continue(())
        });
        flow.break_value().unwrap_or(product)
    }

    /// The first answer that is not the usual one.
    #[inline(never)]
    fn search(&mut self, items: &'a Items, usual: Value) -> Value {
        let flow = self.gather(items, false, |evaluator, value, item| match value.as_flag() {
            _ if value == usual => Continue(()),
            Some(_) => Break(value),
            None => Break(evaluator.lacking(value, item)),
        });
        flow.break_value().unwrap_or(usual)
    }

    #[inline(never)]
    fn extreme(&mut self, items: &'a Items, greatest: bool) -> Value {
        let mut best = Value::BLANK;
        let flow = self.gather(items, false, |evaluator, value, item| {
            if let Some((number, so_far)) = value.as_whole().zip(best.as_whole()) {
                if (number > so_far) == greatest {
                    best = value;
                }
                return Continue(());
            }
            let Some(number) = value.as_real() else { return Break(evaluator.lacking(value, item)) };
            if best.as_real().is_none_or(|best| number.compare(best).is_gt() == greatest) {
                best = value;
            }
            Continue(())
        });
        flow.break_value().unwrap_or(best)
    }

    #[inline(never)]
    fn first(&mut self, items: &'a Items) -> Value {
        let flow = self.gather(
            items,
            false,
            |_, value, _| {
                if value.is_missing() { Continue(()) } else { Break(value) }
            },
        );
        flow.break_value().unwrap_or(Value::BLANK)
    }

    #[inline(never)]
    fn join(&mut self, expr: &'a Expr, items: &'a Items, separator: &str) -> Value {
        let mut joined: Option<String> = None;
        let flow = self.gather(items, false, |evaluator, value, _| {
            if value.is_missing() {
                return Continue(());
            } else if value.is_failed() {
                return Break(value);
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

    /// Keeps each part's answer, so that a thousand parts take a thousand steps, not a million.
    #[inline(never)]
    pub(super) fn earlier_with_same(&mut self, compared: &'a Expr) -> Value {
        let (part, owner) = (self.frame.instance, self.instances[self.frame.instance].parent);
        let first = self.parts(owner, self.instances[part].scope).start;
        if part == first {
            return Value::BLANK;
        }
        let (key, position) = ((std::ptr::from_ref(compared).addr(), owner), (part - first).index());
        let answered = |evaluator: &mut Self| evaluator.earlier.entry(key).or_default().answers.len();
        while let next = answered(self)
            && next <= position
        {
            let value = self.inside(first + next, &[], |evaluator| evaluator.eval(compared));
            let identity = self.identity(value);
            if answered(self) == next {
                self.earlier.entry(key).or_default().add(first + next, value, identity);
            }
        }
        let answer = self.earlier[&key].answers[position];
        if T::ON {
            for compared_part in [Some(part), answer.as_instance()].into_iter().flatten() {
                let steps_left = self.steps_left;
                self.inside(compared_part, &[], |evaluator| evaluator.eval(compared));
                self.steps_left = steps_left;
            }
        }
        answer
    }
}

impl Earlier {
    fn add(&mut self, part: InstanceId, value: Value, identity: Identity) {
        if value.is_failed() {
            self.failure.get_or_insert(value);
        }
        let answer = match *self.firsts.entry(identity).or_insert(part) {
            _ if value.is_failed() => value,
            _ if value.is_missing() => Value::BLANK,
            first if first != part => first.into(),
            _ => self.failure.unwrap_or(Value::BLANK),
        };
        self.answers.push(answer);
    }
}
