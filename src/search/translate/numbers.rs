//! Arithmetic, comparisons and look-ups on numbers that are still open.

use super::term::UNMET;
use super::{Ratio, Term, Translator};
use crate::rulebook::{Builtin, Expr, ListId};
use crate::search::encode::Condition;
use crate::value::{Arithmetic, Comparison, Number, Rounding, Tag, Value};

impl Translator<'_, '_> {
    /// Runs an operation on each pair of cases, with the numbers of each side as one sum if both are open.
    fn pairwise(
        &mut self,
        a: &Term,
        b: &Term,
        mut each: impl FnMut(&mut Self, &Term, &Term) -> Term,
    ) -> Term {
        let (a, b) = if a.is_fixed() || b.is_fixed() {
            (a.clone(), b.clone())
        } else {
            (self.summed(a), self.summed(b))
        };
        if !self.spend(a.cases().count() * b.cases().count()) {
            return Term::Unknown;
        }
        self.map(&a, |it, a| it.map(&b, |it, b| each(it, a, b)))
    }

    /// The sum of terms that are all exact numbers, each with whether it is subtracted.
    pub(super) fn exact_sum(&mut self, terms: &[(bool, Term)]) -> Option<Term> {
        let signed = |(subtracted, term): &(bool, Term)| {
            self.summed(term).ratio().map(|ratio| if *subtracted { ratio.negated() } else { ratio })
        };
        let ratios: Vec<Ratio> = terms.iter().map(signed).collect::<Option<_>>()?;
        Some(self.number(Some(Ratio::total(&ratios)?)))
    }

    pub(super) fn calculate(&mut self, operator: Arithmetic, a: &Term, b: &Term) -> Term {
        let exactly = |operands: &[Term]| match operands {
            _ if let Some(spoiled) = Term::spoiled(operands) => spoiled,
            [Term::Known(a), Term::Known(b)] => a.calculate(operator, *b).unwrap_or(Value::FAILED).into(),
            _ => Term::Unknown,
        };
        self.pairwise(a, b, |it, a, b| {
            let operands = [a.clone(), b.clone()];
            if a.is_fixed() && b.is_fixed() || Term::spoiled(&operands).is_some() {
                return exactly(&operands);
            }
            match a.ratio().zip(b.ratio()).and_then(|(a, b)| it.linear(operator, a, b)) {
                Some(term) => term,
                None => it.pointwise(&operands, &mut |_, operands| exactly(operands)),
            }
        })
    }

    /// Gives nothing where a table of values is the better way, or the only one.
    fn linear(&mut self, operator: Arithmetic, a: Ratio, b: Ratio) -> Option<Term> {
        let ratio = match (operator, b.sum.as_constant()) {
            (Arithmetic::Add, _) => Ratio::total(&[a, b]),
            (Arithmetic::Subtract, _) => Ratio::total(&[a, b.negated()]),
            (Arithmetic::Multiply, _) => {
                let is_open = !a.sum.terms.is_empty() && !b.sum.terms.is_empty();
                if is_open && self.encoder.table(&[&a.sum, &b.sum]).is_some() {
                    return None;
                }
                Some(Ratio {
                    sum: self.encoder.times(&a.sum, &b.sum),
                    denominator: a.denominator * b.denominator,
                })
            }
            (Arithmetic::Divide, Some(0)) => return Some(Value::FAILED.into()),
            (Arithmetic::Divide, Some(top)) => Some(Ratio {
                sum: a.sum.times(b.denominator * top.signum()),
                denominator: a.denominator * top.abs(),
            }),
            (Arithmetic::Raise, Some(power @ 1..=4))
                if b.denominator == 1 && self.encoder.table(&[&a.sum]).is_none() =>
            {
                let base = self.number(Some(a));
                return Some(
                    (1..power).fold(base.clone(), |it, _| self.calculate(Arithmetic::Multiply, &it, &base)),
                );
            }
            _ => return None,
        };
        Some(self.number(ratio))
    }

    pub(super) fn compare(&mut self, expr: &Expr, comparison: Comparison, [a, b]: &[Expr; 2]) -> Term {
        let (a, b) = (self.translate(a), self.translate(b));
        self.pairwise(&a, &b, |it, a, b| it.compare_cases(expr, comparison, a, b))
    }

    fn compare_cases(&mut self, expr: &Expr, comparison: Comparison, a: &Term, b: &Term) -> Term {
        let is_equal =
            |equal: Condition| if comparison == Comparison::Equal { equal } else { equal.not() }.into();
        let is_plain = |term: &Term| term.gravity() == 0 || term.known() == Some(Value::BLANK);
        match (a.known(), b.known()) {
            (Some(x), Some(y)) if let Some((x, y)) = x.as_number().zip(y.as_number()) => {
                Value::flag(comparison.holds(x.cmp(&y))).into()
            }
            // One instance can stand for several parts, which are not equal.
            (Some(x), Some(y)) if x == y && x.index(Tag::Instance).is_some_and(|it| self.is_several(it)) => {
                Term::Unknown
            }
            (x, y)
                if !comparison.is_about_order()
                    && is_plain(a)
                    && is_plain(b)
                    && [x, y]
                        .iter()
                        .flatten()
                        .any(|it| *it == Value::BLANK || it.is(Tag::Row) || it.is(Tag::Instance))
                    && ![a, b].iter().any(|it| matches!(it, Term::Text(_))) =>
            {
                is_equal(Condition::Fixed(x == y))
            }
            (x, y)
                if !comparison.is_about_order()
                    && is_plain(a)
                    && is_plain(b)
                    && [x, y].contains(&Some(Value::BLANK)) =>
            {
                is_equal(Condition::NEVER)
            }
            _ if let Some((x, y)) = a.condition().zip(b.condition()) => {
                is_equal(Condition::any([x.and(&y), x.not().and(&y.not())]))
            }
            _ => match a.ratio().zip(b.ratio()).and_then(|(a, b)| self.ordered(comparison, a, b)) {
                Some(holds) => holds.into(),
                None => self.apply(expr, &[a.clone(), b.clone()], UNMET),
            },
        }
    }

    pub fn ordered(&mut self, comparison: Comparison, a: Ratio, b: Ratio) -> Option<Condition> {
        let excess = Ratio::total(&[a, b.negated()])?.sum;
        Some(match comparison {
            Comparison::AtMost => self.encoder.at_most_zero(excess),
            Comparison::Greater => self.encoder.at_most_zero(excess).not(),
            Comparison::AtLeast => self.encoder.at_most_zero(excess.times(-1)),
            Comparison::Less => self.encoder.at_most_zero(excess.times(-1)).not(),
            Comparison::Equal => self.encoder.is_zero(excess),
            Comparison::Unequal => self.encoder.is_zero(excess).not(),
        })
    }

    /// The greatest of some numbers, or the least.
    pub(super) fn extreme(&mut self, ratios: &[Ratio], is_greatest: bool) -> Option<Ratio> {
        let ((sums, denominator), sign) = (Ratio::aligned(ratios)?, if is_greatest { 1 } else { -1 });
        let greatest = sums.into_iter().map(|sum| sum.times(sign)).reduce(|a, b| self.encoder.max(a, b))?;
        Some(Ratio { sum: greatest.times(sign), denominator })
    }

    pub(super) fn builtin(&mut self, expr: &Expr, builtin: Builtin, arguments: &[Expr]) -> Term {
        let arguments: Vec<Term> = arguments.iter().map(|argument| self.translate(argument)).collect();
        let Some((first, rest)) = arguments.split_first().filter(|(_, rest)| rest.iter().all(Term::is_fixed))
        else {
            return self.in_order(expr, &arguments);
        };
        self.map(first, |it, first| match (first, builtin, rest) {
            (Term::Number(x), _, []) if let Some(rounding) = builtin.rounding() => it.round(x, rounding),
            (Term::Number(x), Builtin::Abs, []) => {
                let size = it.extreme(&[Ratio::clone(x), x.negated()], true);
                it.number(size)
            }
            (Term::Number(_), Builtin::Mod, [divisor]) if divisor.ratio().is_some() => {
                let quotient = it.calculate(Arithmetic::Divide, first, divisor);
                let Some(quotient) = quotient.ratio() else { return quotient };
                let times = it.round(&quotient, Rounding::Down);
                let taken = it.calculate(Arithmetic::Multiply, &times, divisor);
                it.calculate(Arithmetic::Subtract, first, &taken)
            }
            _ => it.in_order(expr, &[std::slice::from_ref(first), rest].concat()),
        })
    }

    /// A function stops at its first argument that is absent.
    pub(super) fn in_order(&mut self, expr: &Expr, arguments: &[Term]) -> Term {
        self.pointwise(arguments, &mut |it, arguments| match arguments.iter().find(|it| it.gravity() > 0) {
            Some(first) => first.lacking(),
            None => it.apply(expr, arguments, UNMET),
        })
    }

    fn round(&mut self, x: &Ratio, rounding: Rounding) -> Term {
        let mut floor = |sum, divisor| self.encoder.floor(&sum, divisor);
        let Ratio { sum, denominator } = x.clone();
        let whole = match rounding {
            Rounding::Down => floor(sum, denominator),
            Rounding::Up => floor(sum.offset(denominator - 1), denominator),
            Rounding::Nearest => {
                // A half goes down where the number is below 0, and up elsewhere.
                let is_negative = self.encoder.at_most_zero(sum.clone().offset(1));
                let nudged = sum.times(2).offset(denominator).minus(&self.encoder.indicator(&is_negative));
                self.encoder.floor(&nudged, 2 * denominator)
            }
        };
        self.number(Some(Ratio::whole(whole)))
    }

    pub(super) fn find_row(&mut self, expr: &Expr, rows: &Expr, key: &Expr) -> Term {
        let (rows, key) = (self.translate(rows), self.translate(key));
        self.map(&key, |it, key| {
            it.map(&rows, |it, rows| match (rows.known().and_then(Value::as_list), key) {
                (_, Term::Unknown | Term::Given) => Term::Unknown,
                (_, Term::Known(failed)) if failed.is_failed() => key.clone(),
                (None, _) => rows.absent().map_or(Term::Unknown, Term::from),
                (_, Term::Known(absent)) if absent.is_absent() => key.clone(),
                (Some(list), Term::Number(ratio)) if it.encoder.table(&[&ratio.sum]).is_none() => {
                    it.find_between_edges(expr, list, ratio)
                }
                _ => it.apply(expr, &[rows.clone(), key.clone()], UNMET),
            })
        })
    }

    /// A look-up gives one answer at each number that a row's name mentions, and one between each two.
    fn find_between_edges(&mut self, expr: &Expr, list: ListId, key: &Ratio) -> Term {
        let mut edges = Vec::new();
        for edge in self.game.tables.lists[list].edges() {
            let Ok(scaled) = edge.times(key.denominator.into()) else { return Term::Unknown };
            edges.extend(
                scaled.round_down().whole().into_iter().flat_map(|edge| [edge.saturating_sub(1), edge]),
            );
        }
        edges.sort_unstable();
        edges.dedup();
        // Each stretch of the key's numerator ends at an edge, but for the last.
        let (mut cases, mut is_past) = (Vec::new(), Condition::ALWAYS);
        let beyond = edges.last().map_or(0, |last| last.saturating_add(1));
        let mut stretches: Vec<(i64, Term)> = Vec::new();
        for end in edges.into_iter().chain([beyond]) {
            let Ok(sample) = Number::fraction(end.into(), key.denominator.into()) else {
                return Term::Unknown;
            };
            let found = self.apply(expr, &[Value::from(list).into(), Value::from(sample).into()], UNMET);
            stretches.pop_if(|last| last.1.is_like(&found));
            stretches.push((end, found));
        }
        for (end, found) in stretches {
            let Some(excess) = Ratio::total(&[Ratio::whole(key.sum.clone()), Ratio::whole((-end).into())])
            else {
                return Term::Unknown;
            };
            let is_within =
                if end == beyond { Condition::ALWAYS } else { self.encoder.at_most_zero(excess.sum) };
            cases.push((is_past.and(&is_within), found));
            is_past = is_within.not();
        }
        self.merge(cases)
    }
}
