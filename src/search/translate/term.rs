//! What a formula gives while the choices are still open.

use super::Translator;
use crate::rulebook::RowId;
use crate::search::encode::Condition;
use crate::search::solver::Linear;
use crate::value::{Number, Tag, Value};
use num_integer::Integer;
use std::rc::Rc;

/// Two numbers up to this size can be multiplied, and the products added.
const LARGEST: u64 = 1 << 30;

pub const UNMET: Value = Value::of(Tag::Unmet, 0);
/// The failure of `otherwise error`, which makes a creature illegal even where no stat reads it.
pub const RAISED: Value = Value::of(Tag::Failed, 1);

#[derive(Clone)]
pub enum Term {
    /// An instance is one of the translator's, not an evaluator's.
    Known(Value),
    Text(Rc<str>),
    /// A list that is not one of the game's own.
    Rows(Rc<[RowId]>),
    Number(Rc<Ratio>),
    Flag(Condition),
    /// Exactly one holds, and none has cases of its own.
    Cases(Rc<[Case]>),
    /// Not absent, and that is all that is known.
    Given,
    /// Anything at all. Only the evaluator can tell.
    Unknown,
}

pub type Case = (Condition, Term);

/// A sum over a positive denominator.
#[derive(Clone)]
pub struct Ratio {
    pub sum: Linear,
    pub denominator: i64,
}

impl Ratio {
    pub fn whole(sum: Linear) -> Self {
        Self { sum, denominator: 1 }
    }

    pub fn negated(&self) -> Self {
        Self { sum: self.sum.times(-1), ..*self }
    }

    /// The sums over one denominator, and that.
    pub fn aligned(ratios: &[Self]) -> Option<(Vec<Linear>, i64)> {
        let is_small = |size: u64| size <= LARGEST;
        let widen =
            |common: i64, it: &Self| Some(common.lcm(&it.denominator)).filter(|&it| is_small(it as u64));
        let common = ratios.iter().try_fold(1, widen)?;
        let sums = ratios
            .iter()
            .map(|it| Some(it.sum.times(common / it.denominator)).filter(|it| is_small(it.magnitude())));
        Some((sums.collect::<Option<_>>()?, common))
    }

    pub fn total(ratios: &[Self]) -> Option<Self> {
        let (sums, denominator) = Self::aligned(ratios)?;
        Some(Self { sum: sums.into_iter().sum(), denominator })
    }
}

impl From<Value> for Term {
    fn from(value: Value) -> Self {
        Self::Known(value)
    }
}

impl From<Condition> for Term {
    fn from(condition: Condition) -> Self {
        condition.fixed().map_or(Self::Flag(condition), |holds| Value::flag(holds).into())
    }
}

impl Term {
    pub fn known(&self) -> Option<Value> {
        if let Self::Known(value) = self { Some(*value) } else { None }
    }

    pub fn absent(&self) -> Option<Value> {
        self.known().filter(|value| value.is_absent())
    }

    pub fn is_fixed(&self) -> bool {
        matches!(self, Self::Known(_) | Self::Text(_) | Self::Rows(_))
    }

    pub fn condition(&self) -> Option<Condition> {
        match self {
            Self::Known(value) => value.as_flag().map(Condition::Fixed),
            Self::Flag(condition) => Some(condition.clone()),
            _ => None,
        }
    }

    pub fn ratio(&self) -> Option<Ratio> {
        match self {
            Self::Known(value) => {
                let (top, denominator) = value.as_number()?.terms();
                (top.unsigned_abs().max(denominator as u64) <= LARGEST)
                    .then(|| Ratio { sum: top.into(), denominator })
            }
            Self::Number(ratio) => Some(Ratio::clone(ratio)),
            _ => None,
        }
    }

    pub fn cases(&self) -> impl Iterator<Item = (&Condition, &Self)> {
        let (cases, only) =
            if let Self::Cases(cases) = self { (&cases[..], None) } else { (&[][..], Some(self)) };
        cases.iter().map(|(when, term)| (when, term)).chain(only.map(|only| (&Condition::ALWAYS, only)))
    }

    /// When it is a case that `picks` picks.
    pub fn when(&self, picks: impl Fn(&Self) -> bool) -> Condition {
        match self {
            Self::Cases(cases) => {
                Condition::either(cases.iter().filter(|it| picks(&it.1)).map(|it| it.0.clone()).collect())
            }
            _ => Condition::Fixed(picks(self)),
        }
    }

    /// When it is sure to be this flag.
    pub fn when_flag(&self, flag: bool) -> Condition {
        let is_it = |(when, term): (&Condition, &Self)| {
            term.condition().map(|holds| when.and(&if flag { holds } else { holds.not() }))
        };
        Condition::any(self.cases().filter_map(is_it))
    }

    /// What an operation gives, when this is not the operand that it needs.
    pub fn lacking(&self) -> Self {
        self.absent().map_or(Self::Unknown, |value| if value == Value::BLANK { UNMET } else { value }.into())
    }

    /// What an operation on all of these gives, if that follows from one of them alone.
    pub fn spoiled<'t>(operands: impl IntoIterator<Item = &'t Self>) -> Option<Self> {
        operands.into_iter().max_by_key(|it| it.gravity()).filter(|it| it.gravity() > 0).map(Self::lacking)
    }

    /// Of several operands that are not values, the gravest decides the result.
    pub(super) fn gravity(&self) -> u8 {
        match self {
            Self::Known(RAISED) => 4,
            Self::Unknown | Self::Given => 3,
            Self::Known(value) if value.is_failed() => 2,
            Self::Known(value) if value.is_absent() => 1,
            _ => 0,
        }
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Known(a), Self::Known(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Rows(a), Self::Rows(b)) => a == b,
            (Self::Given, Self::Given) | (Self::Unknown, Self::Unknown) => true,
            _ => false,
        }
    }
}

impl Translator<'_, '_> {
    pub fn number(&self, ratio: Option<Ratio>) -> Term {
        let Some(Ratio { mut sum, mut denominator }) = ratio else { return Term::Unknown };
        if denominator > 1 {
            let common = sum.step().gcd(&sum.constant).gcd(&denominator);
            sum.terms.iter_mut().for_each(|term| term.1 /= common);
            (sum.constant, denominator) = (sum.constant / common, denominator / common);
        }
        if sum.magnitude().max(denominator as u64) > LARGEST {
            return Term::Unknown;
        }
        match self.encoder.range(&sum) {
            range if range.is_fixed() => fraction(range.lo, denominator),
            _ => Term::Number(Rc::new(Ratio { sum, denominator })),
        }
    }

    pub(super) fn map(&mut self, term: &Term, mut each: impl FnMut(&mut Self, &Term) -> Term) -> Term {
        let Term::Cases(cases) = term else { return each(self, term) };
        let cases = cases.iter().map(|(when, case)| (when.clone(), each(self, case))).collect();
        self.merge(cases)
    }

    /// One term for cases of which exactly one holds.
    pub(super) fn merge(&mut self, cases: Vec<Case>) -> Term {
        if !self.spend(cases.len() * (1 + cases.len() / 64)) {
            return Term::Unknown;
        }
        let (mut groups, mut flags) = (Vec::<(Vec<Condition>, Term)>::new(), (Vec::new(), Vec::new()));
        for (outer, term) in &cases {
            for (inner, term) in term.cases() {
                let when = outer.and(inner);
                if when.fixed() == Some(false) {
                    continue;
                } else if let Some(holds) = term.condition() {
                    flags.1.extend(Some(when.and(&holds)).filter(|it| it.fixed() != Some(false)));
                    flags.0.push(when);
                } else if let Some(group) = groups.iter_mut().find(|group| group.1.is_like(term)) {
                    group.0.push(when);
                } else {
                    groups.push((vec![when], term.clone()));
                }
            }
        }
        if !flags.0.is_empty() {
            let is_always = flags.0.len() == flags.1.len()
                && cases.iter().all(|it| it.1.cases().all(|it| !matches!(it.1, Term::Flag(_))));
            groups.push((
                flags.0,
                if is_always { Value::YES.into() } else { Condition::either(flags.1).into() },
            ));
        }
        if groups.len() < 2 {
            return groups.pop().map_or(Term::Unknown, |group| group.1);
        }
        let has_open_number = groups.iter().any(|group| matches!(group.1, Term::Number(_)));
        let term =
            Term::Cases(groups.into_iter().map(|(when, term)| (Condition::either(when), term)).collect());
        if has_open_number { self.summed(&term) } else { term }
    }

    /// The same term, with all of its cases that are exact numbers made into one sum.
    pub(super) fn summed(&mut self, term: &Term) -> Term {
        let Term::Cases(cases) = term else { return term.clone() };
        let (numbers, others): (Vec<&Case>, Vec<&Case>) =
            cases.iter().partition(|case| case.1.ratio().is_some());
        let ratios: Vec<Ratio> = numbers.iter().filter_map(|case| case.1.ratio()).collect();
        let Some((sums, denominator)) = Ratio::aligned(&ratios).filter(|_| numbers.len() > 1) else {
            return term.clone();
        };
        let base = sums.iter().find(|sum| sum.as_constant() == Some(0)).unwrap_or(&sums[sums.len() - 1]);
        let differences = numbers.iter().zip(&sums).filter(|(_, sum)| *sum != base).map(|(case, sum)| {
            let when = self.encoder.indicator(&case.0);
            self.encoder.times(&when, &sum.minus(base))
        });
        let sum = differences.sum::<Linear>().plus(base);
        let number = self.number(Some(Ratio { sum, denominator }));
        if others.is_empty() {
            return number;
        }
        let is_number = Condition::either(others.iter().map(|case| case.0.clone()).collect()).not();
        Term::Cases(others.into_iter().cloned().chain([(is_number, number)]).collect())
    }

    /// The first of some cases that holds, or else the last term.
    pub(super) fn first_of(&mut self, mut cases: Vec<Case>, otherwise: Term) -> Term {
        cases.retain(|case| case.0.fixed() != Some(false));
        let (mut exclusive, mut none_yet) = (Vec::new(), Condition::ALWAYS);
        for alike in cases.chunk_by(|a, b| a.1.is_like(&b.1)) {
            let when = Condition::any(alike.iter().map(|case| case.0.clone()));
            exclusive.push((none_yet.and(&when), alike[0].1.clone()));
            none_yet = none_yet.and(&when.not());
        }
        if exclusive.is_empty() {
            return otherwise;
        }
        exclusive.push((none_yet, otherwise));
        self.merge(exclusive)
    }
}

pub(super) fn fraction(top: i64, bottom: i64) -> Term {
    Number::fraction(top.into(), bottom.into()).map_or(Term::Unknown, |number| Value::from(number).into())
}
