//! The linear relaxation of what is still open, solved by microlp. Only this file works in floats.

use super::{Constraint, Linear, Range, Solver, Var};
use microlp::{ComparisonOp, Error, OptimizationDirection, Problem, SolveOptions, Variable};
use num_integer::Integer;

/// microlp cannot be trusted with larger coefficients, so a row that has one is left out.
const LARGEST: u64 = 1_000_000;

pub enum Relaxation {
    Infeasible,
    Unbounded,
    /// With the objective's least value, unless that could not be found, and each variable's reduced cost.
    Point {
        values: Vec<f64>,
        least: Option<f64>,
        slopes: Vec<(Var, f64)>,
    },
}

struct Program<'r> {
    problem: Problem,
    ranges: &'r [Range],
    columns: Vec<Option<Variable>>,
    is_infeasible: bool,
}

impl Solver<'_> {
    pub(super) fn relax(&self, ranges: &[Range], objective: Option<&Linear>) -> Relaxation {
        let problem = Problem::new(OptimizationDirection::Minimize);
        let mut program =
            Program { problem, ranges, columns: vec![None; ranges.len()], is_infeasible: false };
        let objective = objective.map(|sum| program.open_part(sum));
        let objective = objective.filter(|sum| sum.terms.iter().all(|term| term.1.unsigned_abs() <= LARGEST));
        for &(var, coefficient) in objective.iter().flat_map(|sum| &sum.terms) {
            program.column(var, coefficient as f64);
        }
        for constraint in &self.constraints {
            match constraint {
                Constraint::Within { sum, range, when } => program.within(sum, *range, *when),
                Constraint::Spelling { .. } => {}
                Constraint::Product { product, factors } => program.product(*product, *factors),
            }
        }
        if program.is_infeasible {
            return Relaxation::Infeasible;
        }
        let hinted = ranges.iter().zip(&self.model.hints).map(|(range, &hint)| range.nearest(hint) as f64);
        let (mut values, mut slopes): (Vec<f64>, _) = (hinted.collect(), Vec::new());
        let constant = objective.map(|sum| sum.constant as f64);
        if program.columns.iter().all(Option::is_none) {
            return Relaxation::Point { values, least: constant, slopes };
        }
        let mut options = SolveOptions::default();
        options.presolve = false;
        let solution = match program.problem.solve_with(options).map(|outcome| outcome.into_solution()) {
            Ok(Ok(solution)) => solution,
            Err(Error::Infeasible) => return Relaxation::Infeasible,
            Err(Error::Unbounded) => return Relaxation::Unbounded,
            _ => return Relaxation::Point { values, least: None, slopes },
        };
        for (index, column) in program.columns.iter().enumerate() {
            let Some(column) = *column else { continue };
            values[index] = solution.var_value(column);
            slopes.extend(solution.reduced_cost(column).map(|slope| (Var::new(index), slope)));
        }
        Relaxation::Point { values, least: constant.map(|constant| constant + solution.objective()), slopes }
    }
}

impl Program<'_> {
    /// The sum, with its fixed variables taken into the constant.
    fn open_part(&self, sum: &Linear) -> Linear {
        let mut open = Linear::from(sum.constant);
        for &(var, coefficient) in &sum.terms {
            match self.ranges[var.index()] {
                range if range.is_fixed() => open = open.offset(range.lo.saturating_mul(coefficient)),
                _ => open.terms.push((var, coefficient)),
            }
        }
        open
    }

    fn column(&mut self, var: Var, cost: f64) -> Variable {
        let range = self.ranges[var.index()];
        let lo = range.least().map_or(f64::NEG_INFINITY, |lo| lo as f64);
        let hi = range.most().map_or(f64::INFINITY, |hi| hi as f64);
        *self.columns[var.index()].get_or_insert_with(|| self.problem.add_var(cost, (lo, hi)))
    }

    fn within(&mut self, sum: &Linear, range: Range, when: Option<(Var, bool)>) {
        match when {
            Some((var, value)) if self.ranges[var.index()] == Range::only(i64::from(!value)) => {}
            Some((var, value)) if !self.ranges[var.index()].is_fixed() => {
                // While the condition fails, the bound gives way by as much as the sum could need.
                let fails = if value { Linear::from(var).times(-1).offset(1) } else { Linear::from(var) };
                let reach = sum.range(self.ranges);
                if reach.most().is_some() && reach.hi > range.hi {
                    self.row(&sum.minus(&fails.times(reach.hi - range.hi)), Range::at_most(range.hi));
                }
                if reach.least().is_some() && reach.lo < range.lo {
                    self.row(&sum.plus(&fails.times(range.lo - reach.lo)), Range::at_least(range.lo));
                }
            }
            _ => self.row(sum, range),
        }
    }

    /// McCormick's planes, which are exact once a factor is at either end of its range.
    fn product(&mut self, product: Var, [a, b]: [Var; 2]) {
        let ends = |var: Var| {
            let range = self.ranges[var.index()];
            let ends = [(range.lo, true), (range.hi, false)].into_iter();
            ends.filter(|(end, _)| end.unsigned_abs() <= LARGEST)
        };
        let plane = |x: i64, y: i64| {
            Linear::from(product)
                .minus(&Linear::from(b).times(x))
                .minus(&Linear::from(a).times(y))
                .offset(x * y)
        };
        let (ends_of_a, ends_of_b) = (ends(a), ends(b));
        match [a, b].map(|var| self.ranges[var.index()]) {
            [x, _] if x.is_fixed() => self.row(&plane(x.lo, 0), Range::only(0)),
            [_, y] if y.is_fixed() => self.row(&plane(0, y.lo), Range::only(0)),
            _ => {
                for (x, x_is_low) in ends_of_a {
                    for (y, y_is_low) in ends_of_b.clone() {
                        let side = if x_is_low == y_is_low { Range::at_least(0) } else { Range::at_most(0) };
                        self.row(&plane(x, y), side);
                    }
                }
            }
        }
    }

    fn row(&mut self, sum: &Linear, range: Range) {
        let reach = sum.range(self.ranges);
        if reach.meet(range) == reach {
            return;
        }
        let open = self.open_part(sum);
        let step = open.step();
        let is_tame = open.terms.iter().all(|term| term.1.unsigned_abs() <= LARGEST);
        if step == 0 || !is_tame || open.constant.unsigned_abs() > LARGEST * LARGEST {
            return;
        }
        // The terms add up to a multiple of their step, so the bounds move in to the nearest ones.
        let lo = (reach.lo < range.lo).then(|| Integer::div_ceil(&(range.lo - open.constant), &step));
        let hi = (reach.hi > range.hi).then(|| Integer::div_floor(&(range.hi - open.constant), &step));
        self.is_infeasible |= lo.zip(hi).is_some_and(|(lo, hi)| lo > hi);
        let terms: Vec<_> =
            open.terms.iter().map(|&(var, it)| (self.column(var, 0.0), (it / step) as f64)).collect();
        let sides = if lo == hi {
            [(ComparisonOp::Eq, lo), (ComparisonOp::Eq, None)]
        } else {
            [(ComparisonOp::Ge, lo), (ComparisonOp::Le, hi)]
        };
        for (comparison, bound) in sides {
            if let Some(bound) = bound {
                self.problem.add_constraint(&terms[..], comparison, bound as f64);
            }
        }
    }
}
