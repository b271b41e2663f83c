//! Conditions on variables. One gets a variable of its own only when a number has to follow it.

use super::Encoder;
use crate::search::solver::{Constraint, Linear, Range};
use std::cell::OnceCell;
use std::rc::Rc;

/// Past this depth a forbidden condition is not taken apart, since its pieces may be shared many times over.
const DEPTH: usize = 8;

#[derive(Clone)]
pub enum Condition {
    Fixed(bool),
    /// A test, and the outcome that is meant.
    Open(Rc<Node>, bool),
}

pub struct Node {
    test: Test,
    indicator: OnceCell<Linear>,
}

pub(super) enum Test {
    /// A sum that is always 0 or 1 is 1.
    IsOne(Linear),
    AtMostZero(Linear),
    All(Vec<Condition>),
    /// In a line, this member has the same key as an earlier one.
    Repeats(usize, usize),
}

impl Condition {
    pub const ALWAYS: Self = Self::Fixed(true);
    pub const NEVER: Self = Self::Fixed(false);

    pub(super) fn of(test: Test) -> Self {
        Self::Open(Rc::new(Node { test, indicator: OnceCell::new() }), true)
    }

    /// That a sum which is always 0 or 1 is 1.
    pub fn is_one(sum: Linear) -> Self {
        sum.as_constant().map_or_else(|| Self::of(Test::IsOne(sum)), |value| Self::Fixed(value == 1))
    }

    pub fn fixed(&self) -> Option<bool> {
        if let Self::Fixed(holds) = self { Some(*holds) } else { None }
    }

    pub fn not(&self) -> Self {
        match self {
            Self::Fixed(holds) => Self::Fixed(!holds),
            Self::Open(node, outcome) => Self::Open(node.clone(), !outcome),
        }
    }

    pub fn and(&self, other: &Self) -> Self {
        Self::all([self.clone(), other.clone()])
    }

    pub fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        let mut open = Vec::new();
        for condition in conditions {
            match condition {
                Self::Fixed(false) => return Self::NEVER,
                Self::Fixed(true) => {}
                Self::Open(..) => open.push(condition),
            }
        }
        if open.len() > 1 { Self::of(Test::All(open)) } else { open.pop().unwrap_or(Self::ALWAYS) }
    }

    pub fn any(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::all(conditions.into_iter().map(|condition| condition.not())).not()
    }

    /// The same, for conditions that never hold together.
    pub fn either(conditions: Vec<Self>) -> Self {
        match conditions.iter().map(Self::plain).collect::<Option<Vec<_>>>() {
            Some(sums) if conditions.len() > 1 => Self::is_one(sums.into_iter().sum()),
            _ => Self::any(conditions),
        }
    }

    /// Its indicator, if that needs no new variable.
    fn plain(&self) -> Option<Linear> {
        match self {
            Self::Fixed(holds) => Some(i64::from(*holds).into()),
            Self::Open(node, outcome) => match &node.test {
                Test::IsOne(sum) => Some(with_outcome(sum, *outcome)),
                _ => None,
            },
        }
    }

    /// Adds the conditions that all hold when this one does.
    fn conjuncts(&self, depth: usize, found: &mut Vec<Self>) {
        match self {
            Self::Open(node, true) if let (Test::All(all), 0..DEPTH) = (&node.test, depth) => {
                all.iter().for_each(|condition| condition.conjuncts(depth + 1, found))
            }
            _ => found.push(self.clone()),
        }
    }
}

fn with_outcome(indicator: &Linear, outcome: bool) -> Linear {
    if outcome { indicator.clone() } else { indicator.times(-1).offset(1) }
}

impl Encoder {
    pub fn at_most_zero(&mut self, sum: Linear) -> Condition {
        let range = self.range(&sum);
        if range.hi <= 0 || range.lo > 0 {
            return Condition::Fixed(range.hi <= 0);
        }
        match self.known_table(&[&sum]) {
            Some(rows) => {
                Condition::is_one(rows.into_iter().filter(|row| row.1[0] <= 0).map(|row| row.0).sum())
            }
            None => Condition::of(Test::AtMostZero(sum)),
        }
    }

    pub fn is_zero(&mut self, sum: Linear) -> Condition {
        if let ([_], 1..=32) = (&sum.terms[..], self.range(&sum).width())
            && self.range(&sum).nearest(0) == 0
            && let Some(rows) = self.table(&[&sum])
        {
            return Condition::is_one(rows.into_iter().filter(|row| row.1[0] == 0).map(|row| row.0).sum());
        }
        let at_least = self.at_most_zero(sum.times(-1));
        self.at_most_zero(sum).and(&at_least)
    }

    /// A sum that is 1 if the condition holds, and 0 if not.
    pub fn indicator(&mut self, condition: &Condition) -> Linear {
        let (node, outcome) = match condition {
            Condition::Fixed(holds) => return i64::from(*holds).into(),
            Condition::Open(node, outcome) => (node, *outcome),
        };
        let indicator = node.indicator.get_or_init(|| {
            stacker::maybe_grow(1 << 16, 1 << 20, || match &node.test {
                Test::IsOne(sum) => sum.clone(),
                Test::AtMostZero(sum) => self.sign_of(sum),
                Test::All(all) => self.conjunction(all),
                Test::Repeats(line, member) => {
                    let repeats = self.spell_out_repeat(*line, *member);
                    self.indicator(&repeats)
                }
            })
        });
        with_outcome(indicator, outcome)
    }

    fn sign_of(&mut self, sum: &Linear) -> Linear {
        if let Some(&var) = self.signs.get(&sum.times(-1).offset(1)) {
            return with_outcome(&var.into(), false);
        }
        let define = || {
            self.model.define(&[Range::BINARY], |var| {
                vec![
                    Constraint::when(var, true, sum.clone(), Range::at_most(0)),
                    Constraint::when(var, false, sum.clone(), Range::at_least(1)),
                ]
            })
        };
        (*self.signs.entry(sum.clone()).or_insert_with(define)).into()
    }

    fn conjunction(&mut self, all: &[Condition]) -> Linear {
        let sums: Vec<Linear> = all.iter().map(|condition| self.indicator(condition)).collect();
        if let [a, b] = &sums[..]
            && let Some(both) = self.gated_product(a, b).or_else(|| self.gated_product(b, a))
        {
            return both;
        }
        let define = || {
            self.model.define(&[Range::BINARY], |var| {
                let (var, total) = (Linear::from(var), sums.iter().cloned().sum::<Linear>());
                let each = sums.iter().map(|sum| Constraint::within(var.minus(sum), Range::at_most(0)));
                each.chain([Constraint::within(total.minus(&var), Range::at_most(sums.len() as i64 - 1))])
                    .collect()
            })
        };
        (*self.conjunctions.entry(sums.clone()).or_insert_with(define)).into()
    }

    /// Rules out every point at which the condition holds.
    pub fn forbid(&mut self, condition: &Condition) {
        self.forbid_together(Vec::new(), condition, 0);
    }

    fn forbid_together(&mut self, mut all: Vec<Condition>, condition: &Condition, depth: usize) {
        if condition.fixed() == Some(false) {
            return;
        }
        condition.conjuncts(depth, &mut all);
        let last_test = all.iter().rposition(|condition| condition.plain().is_none());
        if let Some(index) = last_test.filter(|_| depth < DEPTH)
            && let Condition::Open(node, outcome) = all.remove(index)
        {
            match &node.test {
                Test::All(items) if !outcome => {
                    return items
                        .iter()
                        .for_each(|item| self.forbid_together(all.clone(), &item.not(), depth + 1));
                }
                Test::AtMostZero(sum) => {
                    let guard = self.indicator(&Condition::all(all));
                    return self
                        .bound_when(&guard, if outcome { sum.times(-1).offset(1) } else { sum.clone() });
                }
                Test::Repeats(line, member) if outcome && self.forbid_repeat(*line, *member, &all) => return,
                _ => all.push(Condition::Open(node.clone(), outcome)),
            }
        }
        let total: Linear = all.iter().map(|condition| self.indicator(condition)).sum();
        self.model.require(Constraint::within(total, Range::at_most(all.len() as i64 - 1)));
    }

    /// Keeps a sum at 0 or less wherever an indicator is 1.
    fn bound_when(&mut self, guard: &Linear, sum: Linear) {
        let constraint = match self.gated_product(guard, &sum) {
            Some(product) => Constraint::within(product, Range::at_most(0)),
            None => Constraint::when(self.name(guard, Range::BINARY), true, sum, Range::at_most(0)),
        };
        self.model.require(constraint);
    }
}
