//! Why a number is what it is: the steps of a trace, in the designer's words.
//!
//! Start from `Evaluator::<Trace>::run(&creature)`, and ask for a stat, a slot, a step or a violation.

mod lookup;
mod reasons;
mod working;

use crate::diagnostic::Problem;
use crate::eval::{Evaluator, InstanceId, StepId, Trace, Violation};
use crate::rulebook::SlotId;
use crate::source::Place;
use crate::value::Figure;
use reasons::Explainer;

pub type Traced<'a> = Evaluator<'a, Trace<'a>>;

/// A tree of reasons. One that is read twice is held once, so the reasons name each other by index.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The first is what was asked about.
    pub reasons: Vec<Reason>,
}

/// One value, and where it comes from.
#[derive(Clone, Debug)]
pub struct Reason {
    /// `health`, `spend.Health`, `sizes.Large.health`, `rulings.power rounding`, or a problem's code.
    pub name: String,
    /// The part that it belongs to, if not the creature.
    pub part: Option<String>,
    /// There is none if it does not apply, or cannot be worked out.
    pub value: Option<Figure>,
    pub has_failed: bool,
    pub basis: Basis,
    pub place: Place,
    /// The `##` lines above its rule, or a ruling's question.
    pub doc: String,
    pub working: Option<Working>,
    pub from: Vec<Link>,
}

#[derive(Clone, Debug)]
pub enum Basis {
    /// A stat, a let or a function.
    Rule,
    /// What chose the branch that was taken.
    Condition,
    /// A script entry, with the ancestor that holds it if it is inherited.
    Script(Option<String>),
    /// An input that the script leaves out.
    Default,
    Cell,
    Ruling,
    Problem(Box<Problem>),
}

/// A formula on one line, without the branches that were not taken and the terms that are zero.
#[derive(Clone, Debug, Default)]
pub struct Working {
    pub written: String,
    /// With values in place of names.
    pub filled: String,
}

#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// An index into the reasons.
    pub reason: usize,
    /// Whether it was read only for something that added nothing.
    pub is_folded: bool,
}

impl Explanation {
    /// A stat, let or input of the first creature: `health`, `spend.Health`, or `Fireball.roll` in a part.
    pub fn of_name(evaluator: &mut Traced, name: &str) -> Result<Self, Problem> {
        let (instance, slot) = lookup::find(evaluator, name)?;
        Ok(Self::of_slot(evaluator, instance, slot))
    }

    pub fn of_slot(evaluator: &mut Traced, instance: InstanceId, slot: SlotId) -> Self {
        let step = evaluator.trace_slot(instance, slot);
        Self::of_step(evaluator, step)
    }

    /// Any step of the trace, such as that of a fact in a stat block.
    pub fn of_step(evaluator: &Traced, step: StepId) -> Self {
        Explainer::new(evaluator).step(step)
    }

    /// Why a problem was raised. The violation is one of `evaluator.violations()`.
    pub fn of_violation(evaluator: &mut Traced, violation: &Violation) -> Self {
        let (problem, steps) = (evaluator.word(violation), evaluator.steps_behind(violation));
        Explainer::new(evaluator).problem(problem, violation, &steps)
    }

    pub fn root(&self) -> &Reason {
        &self.reasons[0]
    }

    /// The rulings that it rests on.
    pub fn rulings(&self) -> impl Iterator<Item = &Reason> {
        self.reasons.iter().filter(|reason| matches!(reason.basis, Basis::Ruling))
    }
}
