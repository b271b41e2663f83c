//! A binary variable for each value of a quantity. Any function of it is then a sum, and as tight as can be.

use super::Encoder;
use crate::search::solver::{Constraint, Linear, Range, Var};
use smallvec::SmallVec;

/// The most values that one quantity is spelt out for.
const VALUES: i64 = 300;

/// Binary variables in a row, of which one is 1. Behind a gate that is 0, none is.
pub(super) struct Family {
    first: Var,
    size: usize,
    gate: Option<Var>,
    /// The variable that they spell out, and its value for the first of them.
    source: Option<(Var, i64)>,
}

/// An indicator, and the values that some sums have when it is 1.
pub type Row = (Linear, SmallVec<[i64; 2]>);

impl Encoder {
    /// Decisions of which one is 1, unless the gate is 0. Gives the first.
    pub fn alternatives(&mut self, gate: Option<Var>, size: usize, hinted: Option<usize>) -> Var {
        let first = self.model.ranges.next_idx();
        for index in 0..size {
            let member = self.model.decision(Range::BINARY, i64::from(hinted == Some(index)));
            self.gates.extend(gate.map(|gate| (member, gate)));
        }
        let total: Linear = (0..size).map(|index| (first + index).into()).sum();
        self.model
            .require(Constraint::within(total.minus(&gate.map_or(1.into(), Linear::from)), Range::only(0)));
        self.add_family(Family { first, size, gate, source: None });
        first
    }

    /// The values that a sum can take. Of a family, only one member counts at a time.
    pub fn range(&self, sum: &Linear) -> Range {
        let plain = sum.range(&self.model.ranges.raw);
        if sum.terms.len() < 2 || self.families.is_empty() {
            return plain;
        }
        let member_of = |var: Var| self.family_of.get(&var).filter(|&&it| self.families[it].first <= var);
        let (mut rest, mut lo, mut hi) = (Linear::from(sum.constant), 0, 0);
        for run in sum.terms.chunk_by(|a, b| member_of(a.0).is_some() && member_of(a.0) == member_of(b.0)) {
            let Some(family) = member_of(run[0].0).map(|&family| &self.families[family]) else {
                rest.terms.push(run[0]);
                continue;
            };
            let none = (run.len() < family.size || family.gate.is_some()).then_some(0);
            let values = run.iter().map(|term| i128::from(term.1)).chain(none);
            (lo, hi) = (lo + values.clone().min().unwrap_or(0), hi + values.max().unwrap_or(0));
        }
        let rest = rest.range(&self.model.ranges.raw);
        plain.meet(Range::holding(rest.least().map(|it| it + lo), rest.most().map(|it| it + hi)))
    }

    /// Every case of sums that all follow from one family or binary variable. It adds no variable.
    pub fn known_table(&self, sums: &[&Linear]) -> Option<Vec<Row>> {
        let mut vars = sums.iter().flat_map(|sum| sum.vars());
        let first = vars.next()?;
        let row = |indicator: Linear, value_of: &dyn Fn(Var) -> i64| {
            let at = |sum: &&Linear| {
                let terms =
                    sum.terms.iter().map(|&(var, coefficient)| value_of(var).saturating_mul(coefficient));
                terms.fold(sum.constant, i64::saturating_add)
            };
            (indicator, sums.iter().map(at).collect())
        };
        let Some(&index) = self.family_of.get(&first) else {
            let is_binary = self.model.ranges[first] == Range::BINARY && vars.all(|var| var == first);
            return is_binary.then(|| {
                vec![row(Linear::from(first).times(-1).offset(1), &|_| 0), row(first.into(), &|_| 1)]
            });
        };
        if !vars.all(|var| self.family_of.get(&var) == Some(&index)) {
            return None;
        }
        let family = &self.families[index];
        let members = (0..family.size).map(|position| {
            row((family.first + position).into(), &|var| match family.source {
                Some((source, start)) if var == source => start + position as i64,
                _ => i64::from(var == family.first + position),
            })
        });
        let none = family.gate.map(|gate| row(Linear::from(gate).times(-1).offset(1), &|_| 0));
        Some(members.chain(none).collect())
    }

    /// The same for one sum, or for several of one variable, which is spelt out if it has few enough values.
    pub fn table(&mut self, sums: &[&Linear]) -> Option<Vec<Row>> {
        if let Some(rows) = self.known_table(sums) {
            return Some(rows);
        }
        let first = sums.iter().flat_map(|sum| sum.vars()).next().filter(|_| self.makes_tables)?;
        if sums.iter().flat_map(|sum| sum.vars()).all(|var| var == first) {
            self.spell_out(first)?;
            return self.known_table(sums);
        }
        let [sum] = sums else { return None };
        let step = sum.step();
        let steps =
            Linear { terms: sum.terms.iter().map(|&(var, it)| (var, it / step)).collect(), constant: 0 };
        let var = self.name(&steps, Range::ANY);
        self.table(&[&Linear::from(var).times(step).offset(sum.constant)])
    }

    fn spell_out(&mut self, source: Var) -> Option<()> {
        let range = self.model.ranges[source];
        if range.width() >= VALUES || range.lo.abs() > 1 << 30 {
            self.lacked_bounds = true;
            return None;
        }
        let size = range.width() as usize + 1;
        let first = self.model.define(&vec![Range::BINARY; size], |first| {
            let members = || (0..size).map(|index| Linear::from(first + index));
            let value: Linear = members().zip(0..).map(|(member, steps)| member.times(steps)).sum();
            vec![
                Constraint::Spelling { source, start: range.lo, first, size },
                Constraint::within(members().sum(), Range::only(1)),
                Constraint::within(Linear::from(source).minus(&value), Range::only(range.lo)),
            ]
        });
        self.add_family(Family { first, size, gate: None, source: Some((source, range.lo)) });
        Some(())
    }

    fn add_family(&mut self, family: Family) {
        let vars = (0..family.size).map(|index| family.first + index).chain(family.source.map(|it| it.0));
        self.family_of.extend(vars.map(|var| (var, self.families.len())));
        self.families.push(family);
    }
}
