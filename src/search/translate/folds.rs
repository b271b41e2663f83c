//! Loops, and the functions that make one value from many.

use super::formula::instance;
use super::term::{Case, UNMET};
use super::{Ratio, Term, Translator};
use crate::rulebook::{Collection, Expr, Fold, Items, Loop, Op, Type};
use crate::search::encode::Condition;
use crate::search::solver::Linear;
use crate::value::{Arithmetic, Comparison, Tag, Value};

/// The most numbers that a loop is written out for.
const TURNS: i64 = 1_000;

/// How often a turn of a loop runs.
#[derive(Clone)]
pub(super) struct Weight {
    pub when: Condition,
    /// How many times it then runs, if that can be more than once.
    times: Option<Linear>,
}

/// One value of a fold.
pub(super) struct Item {
    pub weight: Weight,
    pub term: Term,
    /// Whether the term is what kept the loop from telling its items.
    pub is_broken: bool,
}

impl Weight {
    pub const ONCE: Self = Self { when: Condition::ALWAYS, times: None };

    fn and(&self, condition: &Condition) -> Self {
        Self { when: self.when.and(condition), times: self.times.clone() }
    }
}

impl Translator<'_, '_> {
    /// The body's value in each turn of a loop.
    pub(super) fn turns(&mut self, each: &Loop, weight: &Weight, body: &Expr, found: &mut Vec<Item>) {
        for item in self.collection(&each.over, weight) {
            if item.is_broken {
                found.push(item);
                continue;
            }
            self.locals.push(item.term);
            let filter = each.filter.as_ref().map_or(Value::YES.into(), |filter| self.translate(filter));
            for (when, passes) in filter.cases() {
                let Some(passes) = passes.condition() else {
                    found.push(Item {
                        weight: item.weight.and(when),
                        term: passes.lacking(),
                        is_broken: true,
                    });
                    continue;
                };
                let weight = item.weight.and(&when.and(&passes));
                match &each.inner {
                    _ if weight.when.fixed() == Some(false) => {}
                    Some(inner) => self.turns(inner, &weight, body, found),
                    None => found.push(Item { weight, term: self.translate(body), is_broken: false }),
                }
            }
            self.locals.pop();
        }
    }

    fn collection(&mut self, over: &Collection, weight: &Weight) -> Vec<Item> {
        let item = |weight: Weight, term: Term| Item { weight, term, is_broken: false };
        let broken = |weight: Weight, term: &Term| Item { weight, term: term.lacking(), is_broken: true };
        let (source, scope) = match over {
            _ if !self.spend(1) => return vec![broken(weight.clone(), &Term::Unknown)],
            Collection::Rows(source) => (self.translate(source), None),
            Collection::Parts(source, scope) | Collection::Descendants(source, scope) => {
                (self.translate(source), Some(*scope))
            }
            Collection::Range(first, last) if let Some(numbers) = self.numbers(first, last) => {
                return numbers.into_iter().map(|(when, number)| item(weight.and(&when), number)).collect();
            }
            _ => (Term::Unknown, None),
        };
        let mut items = Vec::new();
        for (when, source) in source.cases() {
            let (weight, value) = (weight.and(when), source.known().unwrap_or(Value::BLANK));
            let listed = if let Term::Rows(rows) = source { Some(&rows[..]) } else { None };
            let is_deep = matches!(over, Collection::Descendants(..));
            if let Some(rows) = value.as_list().map(|list| &self.game.tables.lists[list].rows[..]).or(listed)
            {
                items.extend(rows.iter().map(|&row| item(weight.clone(), Value::from(row).into())));
            } else if let Some(owner) = value.index(Tag::Instance)
                && let Some(parts) = scope.and_then(|scope| self.parts(owner, scope, is_deep))
            {
                for part in parts {
                    let mut weight = weight.clone();
                    for step in self.way_down(owner, part) {
                        let count = &self.instances[step].count;
                        weight = weight.and(&self.instances[step].is_present);
                        if self.encoder.range(count).hi > 1 {
                            weight.times =
                                Some(weight.times.map_or(count.clone(), |it| self.encoder.times(&it, count)));
                        }
                    }
                    items.push(item(weight, instance(part)));
                }
            } else {
                items.push(broken(weight, source));
            }
        }
        self.spend(items.len());
        items
    }

    /// The whole numbers that can lie from one formula to another, each with when it does.
    fn numbers(&mut self, first: &Expr, last: &Expr) -> Option<Vec<Case>> {
        let [first, last] = [first, last].map(|end| {
            let end = self.translate(end);
            self.summed(&end).ratio().filter(|end| end.denominator == 1)
        });
        let (first, last) = (first?, last?);
        let (lo, hi) = (self.encoder.range(&first.sum).lo, self.encoder.range(&last.sum).hi);
        if hi.saturating_sub(lo) > TURNS {
            self.encoder.lacked_bounds = true;
            return None;
        }
        let case = |number: i64| {
            let after = self.ordered(Comparison::AtLeast, Ratio::whole(number.into()), first.clone())?;
            let before = self.ordered(Comparison::AtMost, Ratio::whole(number.into()), last.clone())?;
            Some((after.and(&before), Value::whole(number).into()))
        };
        (lo..=hi).map(case).collect()
    }

    pub(super) fn fold(&mut self, expr: &Expr, fold: &Fold, items: &Items) -> Term {
        let (mut found, mut is_of_flags) = (Vec::new(), false);
        match items {
            Items::Each(each, body) => {
                is_of_flags = body.ty == Type::Flag;
                self.turns(each, &Weight::ONCE, body, &mut found)
            }
            Items::Listed(listed) => {
                for item in listed {
                    let term = self.translate(item);
                    is_of_flags |= item.ty == Type::Flag;
                    let is_last = matches!(
                        (fold, term.known()),
                        (Fold::Any, Some(Value::YES)) | (Fold::All, Some(Value::NO))
                    );
                    found.push(Item { weight: Weight::ONCE, term, is_broken: false });
                    if is_last {
                        break;
                    }
                }
            }
        }
        match fold {
            Fold::Any => self.search(&found, false),
            Fold::All => self.search(&found, true),
            Fold::First => {
                let is_given = |item: &Item, term: &Term| {
                    item.is_broken || !term.absent().is_some_and(Value::is_missing)
                };
                let given = picked(&found, |item, term| is_given(item, term).then(|| term.clone()));
                self.first_of(given, Value::BLANK.into())
            }
            Fold::Sum if expr.ty == Type::Number => self.total(found),
            Fold::Count => self.count(found, is_of_flags),
            Fold::Min | Fold::Max => self.extreme_of(expr, fold, &found),
            Fold::Product => self.product(&found),
            Fold::CountDistinct => self.count_distinct(&found),
            _ => self.by_evaluator(expr, fold, &found),
        }
    }

    /// The first answer that is not the usual one.
    fn search(&mut self, items: &[Item], usual: bool) -> Term {
        let mut unusual = Vec::new();
        for item in items {
            unusual.extend(item.term.cases().map(|(when, term)| match term.condition() {
                Some(holds) => {
                    let is_unusual = if usual { holds.not() } else { holds };
                    (
                        Condition::all([item.weight.when.clone(), when.clone(), is_unusual]),
                        Value::flag(!usual).into(),
                    )
                }
                None => (item.weight.when.and(when), term.lacking()),
            }));
        }
        self.first_of(unusual, Value::flag(usual).into())
    }

    fn total(&mut self, items: Vec<Item>) -> Term {
        let mut spoilers = picked(&items, |_, term| (term.gravity() > 0).then(|| term.lacking()));
        spoilers.sort_by_key(|case| std::cmp::Reverse(case.1.gravity()));
        let mut terms = Vec::new();
        for Item { weight, term, .. } in items {
            let term =
                self.map(&term, |_, term| if term.gravity() > 0 { Value::ZERO.into() } else { term.clone() });
            if term.known() == Some(Value::ZERO) {
                continue;
            }
            let mut count = self.encoder.indicator(&weight.when);
            if let Some(times) = &weight.times {
                count = self.encoder.weighted(&count, times);
            }
            terms.push((
                false,
                self.calculate(Arithmetic::Multiply, &self.number(Some(Ratio::whole(count))), &term),
            ));
        }
        let total = self.exact_sum(&terms).unwrap_or_else(|| {
            terms
                .iter()
                .fold(Value::ZERO.into(), |total, (_, term)| self.calculate(Arithmetic::Add, &total, term))
        });
        self.first_of(spoilers, total)
    }

    fn count(&mut self, mut items: Vec<Item>, is_of_flags: bool) -> Term {
        let stops = picked(&items, |item, term| {
            let stops = match term {
                Term::Known(value) => value.is_failed() || is_of_flags && *value == UNMET,
                _ => matches!(term, Term::Unknown) || is_of_flags && matches!(term, Term::Given),
            };
            (stops || item.is_broken).then(|| term.lacking())
        });
        for item in &mut items {
            let is_given = item.term.when(|term| term.absent().is_none() && term.condition().is_none());
            item.weight = item.weight.and(&Condition::any([is_given, item.term.when_flag(true)]));
            item.term = Value::ONE.into();
        }
        let count = self.total(items);
        self.first_of(stops, count)
    }

    fn count_distinct(&mut self, items: &[Item]) -> Term {
        let mut groups: Vec<(Term, Vec<Condition>)> = Vec::new();
        for item in items {
            for (when, term) in self.spelt_out(&item.term).cases() {
                let key = match self.identity(term) {
                    _ if item.is_broken => return Term::Unknown,
                    _ if term.absent().is_some_and(Value::is_missing) => continue,
                    Some(key) => key,
                    None => return Term::Unknown,
                };
                match groups.iter_mut().find(|group| group.0.is_like(&key)) {
                    Some(group) => group.1.push(item.weight.when.and(when)),
                    None => groups.push((key, vec![item.weight.when.and(when)])),
                }
            }
        }
        let count = groups.into_iter().map(|group| self.encoder.indicator(&Condition::any(group.1))).sum();
        self.number(Some(Ratio::whole(count)))
    }

    fn product(&mut self, items: &[Item]) -> Term {
        items.iter().fold(Value::ONE.into(), |product, Item { weight, term, .. }| {
            let factor = match &weight.times {
                Some(times) => {
                    self.calculate(Arithmetic::Raise, term, &self.number(Some(Ratio::whole(times.clone()))))
                }
                None => term.clone(),
            };
            let factor = self.first_of(vec![(weight.when.clone(), factor)], Value::ONE.into());
            self.calculate(Arithmetic::Multiply, &product, &factor)
        })
    }

    fn extreme_of(&mut self, expr: &Expr, fold: &Fold, items: &[Item]) -> Term {
        let is_greatest = *fold == Fold::Max;
        let mut stops = picked(items, |_, term| (term.gravity() > 0).then(|| term.lacking()));
        let is_optional = items.iter().any(|item| item.weight.when.fixed().is_none());
        let mut numbers = picked(items, |_, term| (term.gravity() == 0).then(|| term.clone()));
        let exact = |term: &Term| term.known().and_then(Value::as_number);
        if (is_optional || items.iter().all(|it| it.term.is_fixed()))
            && numbers.iter().all(|it| exact(&it.1).is_some())
        {
            numbers.sort_by(|a, b| {
                if is_greatest { exact(&b.1).cmp(&exact(&a.1)) } else { exact(&a.1).cmp(&exact(&b.1)) }
            });
            stops.extend(numbers);
            return self.first_of(stops, Value::BLANK.into());
        }
        let Some(ratios) = self.with_stand_ins(items, is_greatest) else {
            return self.by_evaluator(expr, fold, items);
        };
        stops.push((
            Condition::any(items.iter().map(|item| item.weight.when.clone())).not(),
            Value::BLANK.into(),
        ));
        let extreme = self.extreme(&ratios, is_greatest);
        self.first_of(stops, self.number(extreme))
    }

    /// The items as numbers. One that is not there gets a value that none of the others loses to.
    fn with_stand_ins(&mut self, items: &[Item], is_greatest: bool) -> Option<Vec<Ratio>> {
        let mut ratios = Vec::new();
        for item in items {
            let number =
                self.map(
                    &item.term,
                    |_, term| if term.gravity() > 0 { Value::ZERO.into() } else { term.clone() },
                );
            ratios.push(self.summed(&number).ratio()?);
        }
        if items.iter().all(|item| item.weight.when.fixed().is_some()) {
            return Some(ratios);
        }
        let (sums, denominator) = Ratio::aligned(&ratios)?;
        let reach = sums.iter().map(|sum| self.encoder.range(sum)).reduce(|a, b| a.hull(b))?;
        self.encoder.lacked_bounds |= !reach.is_bounded();
        let stand_in = if is_greatest { reach.least() } else { reach.most() }? as i64;
        let each = items.iter().zip(sums).map(|(item, sum)| {
            let is_there = self.encoder.indicator(&item.weight.when);
            Ratio { sum: self.encoder.times(&is_there, &sum.offset(-stand_in)).offset(stand_in), denominator }
        });
        Some(each.collect())
    }

    /// Any fold of items that are all sure to be there, once.
    fn by_evaluator(&mut self, expr: &Expr, fold: &Fold, items: &[Item]) -> Term {
        let is_sure = |item: &Item| item.weight.when.fixed() == Some(true) && item.weight.times.is_none();
        if !items.iter().all(|item| is_sure(item) && item.term.cases().all(|case| case.1.gravity() == 0)) {
            return Term::Unknown;
        }
        let places = vec![expr.with(Op::Constant(Value::BLANK)); items.len()];
        let terms: Vec<Term> = items.iter().map(|item| item.term.clone()).collect();
        self.apply(&expr.with(Op::Fold(fold.clone(), Items::Listed(places))), &terms, Value::BLANK)
    }
}

/// In order, the cases of the items for which `pick` gives a term.
fn picked(items: &[Item], pick: impl Fn(&Item, &Term) -> Option<Term>) -> Vec<Case> {
    let cases = items.iter().flat_map(|item| item.term.cases().map(move |case| (item, case)));
    cases
        .filter_map(|(item, (when, term))| pick(item, term).map(|term| (item.weight.when.and(when), term)))
        .collect()
}
