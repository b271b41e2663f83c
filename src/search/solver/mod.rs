//! Finds the least of a sum over whole numbers, under constraints. Knows nothing of games.
//!
//! The constraints may allow too much, so a judge has the last word on every point.

mod branch;
mod linear;
mod propagate;
mod relax;

pub use branch::{Ending, Found, Objective};
pub use linear::{Linear, Range, Var};
pub use propagate::Domains;

use index_vec::IndexVec;

#[derive(Clone, Debug)]
pub enum Constraint {
    /// Of so many binary variables, only that for the source's value can be 1. The first is for `start`.
    /// It helps propagation alone, so sums must say the same.
    Spelling {
        source: Var,
        start: i64,
        first: Var,
        size: usize,
    },
    /// The sum lies in the range: always, or while a binary variable has this value.
    Within {
        sum: Linear,
        range: Range,
        when: Option<(Var, bool)>,
    },
    Product {
        product: Var,
        factors: [Var; 2],
    },
}

#[derive(Clone, Default)]
pub struct Model {
    pub ranges: IndexVec<Var, Range>,
    /// The value that a variable takes where nothing speaks against it.
    pub hints: IndexVec<Var, i64>,
    /// The variables that make up an answer. All others follow from them.
    pub decisions: Vec<Var>,
    /// Whether something is required that never holds.
    pub is_impossible: bool,
    required: Vec<Constraint>,
    /// Constraints that only say what some variables mean. They are left out if nothing reads those.
    definitions: Vec<Vec<Constraint>>,
    definition_of: IndexVec<Var, Option<usize>>,
}

/// The constraints of a model that matter to one question.
pub struct Solver<'m> {
    pub model: &'m Model,
    constraints: Vec<&'m Constraint>,
    /// The constraints that each variable is in.
    readers: IndexVec<Var, Vec<u32>>,
}

impl Constraint {
    pub fn within(sum: Linear, range: Range) -> Self {
        Self::Within { sum, range, when: None }
    }

    pub fn when(var: Var, value: bool, sum: Linear, range: Range) -> Self {
        Self::Within { sum, range, when: Some((var, value)) }
    }

    fn for_each_var(&self, mut visit: impl FnMut(Var)) {
        match self {
            &Self::Spelling { source, first, size, .. } => {
                (0..size).map(|it| first + it).chain([source]).for_each(visit)
            }
            Self::Within { sum, when, .. } => sum.vars().chain(when.map(|(var, _)| var)).for_each(visit),
            Self::Product { product, factors } => factors.iter().chain([product]).for_each(|&var| visit(var)),
        }
    }
}

impl Model {
    pub fn decision(&mut self, range: Range, hint: i64) -> Var {
        let var = self.variable(range, None);
        self.hints[var] = hint;
        self.decisions.push(var);
        var
    }

    /// New variables, and what they mean. That must leave all older variables free.
    pub fn define(&mut self, ranges: &[Range], meaning: impl FnOnce(Var) -> Vec<Constraint>) -> Var {
        let first = self.ranges.next_idx();
        for &range in ranges {
            self.variable(range, Some(self.definitions.len()));
        }
        self.definitions.push(meaning(first));
        first
    }

    pub fn require(&mut self, constraint: Constraint) {
        match &constraint {
            Constraint::Within { sum, range, when: None } => match sum.terms[..] {
                [] => self.is_impossible |= range.nearest(sum.constant) != sum.constant,
                [(var, coefficient)] if self.definition_of[var].is_none() => {
                    let [lo, hi] =
                        [range.least(), range.most()].map(|it| Some(it? - i128::from(sum.constant)));
                    let narrowed = self.ranges[var].meet(Range::quotients(lo, hi, coefficient));
                    if narrowed.is_empty() {
                        self.is_impossible = true;
                    } else {
                        self.ranges[var] = narrowed;
                    }
                }
                _ => self.required.push(constraint),
            },
            _ => self.required.push(constraint),
        }
    }

    fn variable(&mut self, range: Range, definition: Option<usize>) -> Var {
        self.hints.push(0);
        self.definition_of.push(definition);
        self.ranges.push(range)
    }
}

impl<'m> Solver<'m> {
    /// For the model with `more` constraints, and a question that reads `asked`.
    pub fn new(model: &'m Model, more: &'m [Constraint], asked: impl IntoIterator<Item = Var>) -> Self {
        let mut constraints: Vec<&Constraint> = model.required.iter().chain(more).collect();
        let mut readers = index_vec::index_vec![Vec::new(); model.ranges.len()];
        let mut is_used = vec![false; model.definitions.len()];
        let mut read = |var: Var, constraints: &mut Vec<&'m Constraint>| {
            if let Some(definition) = model.definition_of[var]
                && !std::mem::replace(&mut is_used[definition], true)
            {
                constraints.extend(&model.definitions[definition]);
            }
        };
        asked.into_iter().for_each(|var| read(var, &mut constraints));
        let mut next = 0;
        while let Some(&constraint) = constraints.get(next) {
            constraint.for_each_var(|var| {
                readers[var].push(next as u32);
                read(var, &mut constraints);
            });
            next += 1;
        }
        Self { model, constraints, readers }
    }
}
