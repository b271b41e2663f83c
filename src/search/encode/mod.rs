//! Turns products, extremes, roundings, tables and logic into the solver's constraints. Knows nothing of games.

mod condition;
mod repeats;
mod table;

pub use condition::Condition;

use super::solver::{Constraint, Linear, Model, Range, Var};
use num_integer::Integer;
use repeats::Line;
use rustc_hash::FxHashMap;
use table::Family;

#[derive(Default)]
pub struct Encoder {
    pub model: Model,
    /// Whether a quantity may get a variable for each of its values.
    pub makes_tables: bool,
    /// Whether a table was wanted for a quantity with too many values. Narrower ranges may then help.
    pub lacked_bounds: bool,
    /// For a variable that is 0 whenever some binary one is: that one.
    gates: FxHashMap<Var, Var>,
    families: Vec<Family>,
    /// The family that a variable is a member of, or is spelt out by.
    family_of: FxHashMap<Var, usize>,
    lines: Vec<Line>,
    // What has a variable already, so that equal formulas are seen to be equal.
    names: FxHashMap<Linear, Var>,
    signs: FxHashMap<Linear, Var>,
    conjunctions: FxHashMap<Vec<Linear>, Var>,
    products: FxHashMap<[Var; 2], Var>,
    maxima: FxHashMap<[Linear; 2], Var>,
    quotients: FxHashMap<(Linear, i64), Var>,
}

impl Encoder {
    pub fn finish(mut self) -> Model {
        self.keep_lines_apart();
        self.model
    }

    /// A decision that lies in `range` while the gate is 1, and is 0 while it is 0.
    pub fn gated_decision(&mut self, gate: Option<Var>, range: Range, hint: i64) -> Var {
        let Some(gate) = gate else { return self.model.decision(range, hint) };
        let var = self.model.decision(range.hull(Range::only(0)), hint);
        self.gates.insert(var, gate);
        self.model.require(Constraint::when(gate, false, var.into(), Range::only(0)));
        if range.nearest(0) != 0 {
            self.model.require(Constraint::when(gate, true, var.into(), range));
        }
        var
    }

    /// A variable that equals a sum, which is known to lie in `range`.
    fn name(&mut self, sum: &Linear, range: Range) -> Var {
        if let Some(var) = sum.as_var().or_else(|| self.names.get(sum).copied()) {
            return var;
        }
        let range = self.range(sum).meet(range);
        let var = self
            .model
            .define(&[range], |var| vec![Constraint::within(sum.minus(&var.into()), Range::only(0))]);
        self.names.insert(sum.clone(), var);
        var
    }

    /// A product that is a sum already, since one factor is a constant or the gate of the other.
    fn gated_product(&self, gate: &Linear, sum: &Linear) -> Option<Linear> {
        if let Some(factor) = gate.as_constant() {
            return Some(sum.times(factor));
        }
        let is_gated = |var: Var| self.gates.get(&var).is_some_and(|&it| Some(it) == gate.as_var());
        sum.vars().all(is_gated).then(|| sum.clone().offset(-sum.constant).plus(&gate.times(sum.constant)))
    }

    pub fn times(&mut self, a: &Linear, b: &Linear) -> Linear {
        if let Some(product) = self.gated_product(a, b).or_else(|| self.gated_product(b, a)) {
            return product;
        }
        let mut factors = [self.name(a, Range::ANY), self.name(b, Range::ANY)];
        factors.sort();
        let range = self.model.ranges[factors[0]].times(self.model.ranges[factors[1]]);
        let define = || self.model.define(&[range], |product| vec![Constraint::Product { product, factors }]);
        (*self.products.entry(factors).or_insert_with(define)).into()
    }

    /// A count, or 0 unless an indicator is 1. The indicator is often just whether the count is above 0.
    pub fn weighted(&mut self, indicator: &Linear, count: &Linear) -> Linear {
        let is_zero = self.signs.get(count).map(|&var| Linear::from(var));
        if is_zero.is_some_and(|it| it.plus(indicator) == 1.into()) {
            count.clone()
        } else {
            self.times(indicator, count)
        }
    }

    pub fn max(&mut self, a: Linear, b: Linear) -> Linear {
        let a_wins = self.at_most_zero(b.minus(&a));
        if a_wins.fixed() == Some(true) {
            return a;
        } else if self.range(&a.minus(&b)).hi <= 0 {
            return b;
        } else if let Some(rows) = self.known_table(&[&a, &b]) {
            return rows.into_iter().map(|(row, values)| row.times(values[0].max(values[1]))).sum();
        }
        let a_wins = self.indicator(&a_wins);
        let (a_wins, x, y) = (self.name(&a_wins, Range::BINARY), self.range(&a), self.range(&b));
        let define = || {
            self.model.define(&[Range::new(x.lo.max(y.lo), x.hi.max(y.hi))], |var| {
                let sides = [(&a, true), (&b, false)].into_iter().flat_map(|(sum, wins)| {
                    let excess = Linear::from(var).minus(sum);
                    [
                        Constraint::within(excess.clone(), Range::at_least(0)),
                        Constraint::when(a_wins, wins, excess, Range::at_most(0)),
                    ]
                });
                sides.collect()
            })
        };
        (*self.maxima.entry([a.clone(), b.clone()]).or_insert_with(define)).into()
    }

    /// The quotient by a positive number, rounded down.
    pub fn floor(&mut self, sum: &Linear, divisor: i64) -> Linear {
        if divisor == 1 {
            return sum.clone();
        } else if let Some(rows) = self.known_table(&[sum]) {
            return rows.into_iter().map(|(row, values)| row.times(values[0].div_euclid(divisor))).sum();
        }
        let range = self.range(sum);
        let [lo, hi] =
            [range.least(), range.most()].map(|end| Some(Integer::div_floor(&end?, &divisor.into())));
        let define = || {
            self.model.define(&[Range::holding(lo, hi)], |var| {
                vec![Constraint::within(
                    sum.minus(&Linear::from(var).times(divisor)),
                    Range::new(0, divisor - 1),
                )]
            })
        };
        (*self.quotients.entry((sum.clone(), divisor)).or_insert_with(define)).into()
    }
}
