//! What an evaluation read, step by step. Explanations, causes and coverage all come from it.

use super::HolderId;
use crate::rulebook::{CellId, Expr};
use crate::value::Value;
use rustc_hash::FxHashMap;

/// A parameter of the evaluator, so that it costs nothing when it is off.
pub trait Tracer<'a>: Default {
    /// A tracer needs every read, so with one the formulas run as written, not in their quick form.
    const ON: bool;

    fn enter(&mut self, _event: Event<'a>) {}

    fn leave(&mut self, _value: Value) {}

    /// The index that the next step will have.
    fn position(&self) -> usize {
        0
    }
}

#[derive(Default)]
pub struct NoTrace;

impl Tracer<'_> for NoTrace {
    const ON: bool = false;
}

#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// A formula. Inside it are the parts of it that ran. A call's last is the function's body.
    Expr(&'a Expr),
    /// An input, let or stat was read. The first time, its formula is inside it, if it has one.
    Slot(HolderId, usize),
    /// A table cell was read. Its formula is inside it, if it has one.
    Cell(CellId),
    /// One turn of a loop, with this item. Inside it are the filter and, if that passed, the body.
    Turn(Value),
    /// A check's condition was tested for a holder, with its loop's item if it has one.
    Check(usize, HolderId, Option<Value>),
}

#[derive(Debug)]
pub struct Step<'a> {
    pub event: Event<'a>,
    pub value: Value,
    /// The index past the last step inside this one.
    pub end: usize,
}

/// A tree of steps, each followed by those inside it.
#[derive(Debug, Default)]
pub struct Trace<'a> {
    pub steps: Vec<Step<'a>>,
    open: Vec<usize>,
    worked_out: FxHashMap<(HolderId, usize), usize>,
}

impl Trace<'_> {
    /// The steps directly inside a step.
    pub fn inside(&self, step: usize) -> impl Iterator<Item = usize> {
        let end = self.steps[step].end;
        let within = move |next: usize| (next < end).then_some(next);
        std::iter::successors(within(step + 1), move |&previous| within(self.steps[previous].end))
    }

    /// The step of the formula that gave a slot its value. A plain script entry has none.
    pub fn formula_of(&self, holder: HolderId, slot: usize) -> Option<usize> {
        self.worked_out.get(&(holder, slot)).copied()
    }
}

impl<'a> Tracer<'a> for Trace<'a> {
    const ON: bool = true;

    fn enter(&mut self, event: Event<'a>) {
        self.open.push(self.steps.len());
        self.steps.push(Step { event, value: Value::FAILED, end: 0 });
    }

    fn leave(&mut self, value: Value) {
        let (Some(index), end) = (self.open.pop(), self.steps.len()) else { return };
        let step = &mut self.steps[index];
        (step.value, step.end) = (value, end);
        if let (Event::Slot(holder, slot), true) = (step.event, end > index + 1) {
            self.worked_out.insert((holder, slot), index + 1);
        }
    }

    fn position(&self) -> usize {
        self.steps.len()
    }
}
