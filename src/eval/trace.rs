//! What an evaluation read, step by step. Explanations and coverage come from it.

use super::InstanceId;
use crate::rulebook::{CellId, CheckId, DefinitionId, Expr, Op, RulingId, ScopeId, SlotId, Type, define_ids};
use crate::value::Value;
use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

/// Past so many steps, the rest of each formula is only summarised, so that memory stays bounded.
const STEPS_IN_FULL: usize = 1 << 20;

define_ids! {
    StepId;
}

/// A parameter of the evaluator, so that it costs nothing when it is off.
pub trait Tracer<'a>: Default {
    const ON: bool;

    fn enter(&mut self, _event: Event<'a>) {}

    fn leave(&mut self, _value: Value) {}

    /// Of the rest of the current event, keeps only what it reads.
    fn summarise(&mut self) {}

    /// The index that the next step will have.
    fn position(&self) -> StepId {
        StepId::default()
    }

    /// What to run in place of one of the game's rules, to see what difference that makes.
    #[inline(always)]
    fn stand_in(&self, _rule: Replaceable) -> Option<&'a StandIn> {
        None
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Replaceable {
    Cell(CellId),
    Ruling(RulingId),
    /// A definition's formula, or an input's default.
    Body(DefinitionId),
}

/// A formula over the creature or a kind of part, and the type that its value must have.
pub struct StandIn {
    pub scope: ScopeId,
    pub ty: Type,
    pub formula: Expr,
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
    Slot(InstanceId, SlotId),
    /// A table cell was read. Its formula is inside it, if it has one.
    Cell(CellId),
    /// One turn of a loop, with this item. Inside it are the filter and, if that passed, the body.
    Turn(Value),
    /// A check's condition was tested for an instance, with its innermost loop's item if it has one.
    Check(CheckId, InstanceId, Option<Value>),
    /// What a slot would hold by so many of its entries. The first time, the formula of that is inside it.
    Inherited(InstanceId, SlotId, u32),
    /// The loop of a check or of a layout's line. Inside it are its turns.
    Loop,
    /// The last step inside another, in place of all the rest. Inside it is each thing that they read, once.
    Summary,
}

#[derive(Debug)]
pub struct Step<'a> {
    pub event: Event<'a>,
    pub value: Value,
    /// The index past the last step inside this one.
    pub end: StepId,
}

/// A tree of steps, each followed by those inside it.
#[derive(Debug, Default)]
pub struct Trace<'a> {
    pub steps: IndexVec<StepId, Step<'a>>,
    /// Each test of a check: its step, or that of the turn around it.
    pub tests: Vec<StepId>,
    open: Vec<Open<'a>>,
    /// For each summary that is open, what it holds already.
    summarised: Vec<FxHashSet<(Read, Value)>>,
    worked_out: FxHashMap<(InstanceId, SlotId), StepId>,
}

/// An event that has begun and not ended.
#[derive(Debug)]
enum Open<'a> {
    Step(StepId),
    /// The summary inside the step before it.
    Summary(StepId),
    /// One inside a summary, which gets a step only if it reads something new.
    Unrecorded(Event<'a>),
}

/// What tells one event of a summary from another.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Read {
    Slot(InstanceId, SlotId),
    Cell(CellId),
    Check(CheckId),
    Turn,
    /// A formula, by its address.
    Expr(usize),
}

impl<'a> Trace<'a> {
    /// The steps directly inside a step.
    pub fn inside(&self, step: StepId) -> impl Iterator<Item = StepId> {
        let end = self.steps[step].end;
        let within = move |next: StepId| (next < end).then_some(next);
        std::iter::successors(within(step + 1), move |&previous| within(self.steps[previous].end))
    }

    /// The step of the formula that gave a slot its value. A plain script entry has none.
    pub fn formula_of(&self, instance: InstanceId, slot: SlotId) -> Option<StepId> {
        self.worked_out.get(&(instance, slot)).copied()
    }

    fn push(&mut self, event: Event<'a>, value: Value) -> StepId {
        self.steps.push(Step { event, value, end: self.steps.next_idx() + 1 })
    }

    fn close(&mut self, step: StepId, value: Value) {
        let end = self.steps.next_idx();
        (self.steps[step].value, self.steps[step].end) = (value, end);
        match (self.steps[step].event, self.open.last()) {
            (Event::Slot(instance, slot), _) if end > step + 1 => {
                self.worked_out.insert((instance, slot), step + 1);
            }
            (Event::Check(..), Some(&Open::Step(turn)))
                if matches!(self.steps[turn].event, Event::Turn(_)) =>
            {
                self.tests.push(turn)
            }
            (Event::Check(..), _) => self.tests.push(step),
            _ => {}
        }
    }

    fn add_to_summary(&mut self, event: Event<'a>, value: Value) {
        let named =
            if value.as_row().is_some() || value.as_instance().is_some() { value } else { Value::BLANK };
        let read = match event {
            Event::Slot(instance, slot) => (Read::Slot(instance, slot), Value::BLANK),
            Event::Cell(cell) => (Read::Cell(cell), Value::BLANK),
            Event::Check(check, ..) => (Read::Check(check), Value::flag(value == Value::YES)),
            Event::Turn(_) if named == value => (Read::Turn, named),
            Event::Expr(expr)
                if named == value || matches!(expr.op, Op::Ruling(_) | Op::Call { .. } | Op::Raise(..)) =>
            {
                (Read::Expr(std::ptr::from_ref(expr).addr()), named)
            }
            _ => return,
        };
        if self.summarised.last_mut().is_some_and(|held| held.insert(read)) {
            let step = self.push(event, value);
            self.close(step, value);
        }
    }
}

impl<'a> Tracer<'a> for Trace<'a> {
    const ON: bool = true;

    fn enter(&mut self, event: Event<'a>) {
        match self.open.last() {
            // A slot's formula runs once, and keeps a step of its own wherever that is.
            Some(&Open::Unrecorded(read @ Event::Slot(..))) => {
                let slot = self.push(read, Value::FAILED);
                self.open.pop();
                self.open.push(Open::Step(slot));
            }
            Some(&Open::Step(outer))
                if self.steps.len() >= STEPS_IN_FULL
                    && !matches!(self.steps[outer].event, Event::Slot(..)) =>
            {
                self.summarise();
                return self.open.push(Open::Unrecorded(event));
            }
            Some(Open::Unrecorded(_) | Open::Summary(_)) => return self.open.push(Open::Unrecorded(event)),
            _ => {}
        }
        let step = self.push(event, Value::FAILED);
        self.open.push(Open::Step(step));
    }

    fn leave(&mut self, value: Value) {
        match self.open.pop() {
            Some(Open::Step(step)) => self.close(step, value),
            Some(Open::Unrecorded(event)) => self.add_to_summary(event, value),
            Some(Open::Summary(summary)) => {
                self.summarised.pop();
                self.close(summary, value);
                self.leave(value);
            }
            None => {}
        }
    }

    fn summarise(&mut self) {
        if let Some(Open::Step(_)) = self.open.last() {
            let summary = self.push(Event::Summary, Value::BLANK);
            self.open.push(Open::Summary(summary));
            self.summarised.push(FxHashSet::default());
        }
    }

    fn position(&self) -> StepId {
        self.steps.next_idx()
    }
}
