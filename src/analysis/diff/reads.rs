//! One side's trace of a creature, searched for the marks of rule changes.

use super::causes::merge;
use super::rules::{Mark, Marks};
use super::{Causes, RuleChanges, RuleKind};
use crate::analysis::explain::Traced;
use crate::creature::{Block, Creature};
use crate::eval::{Event, InstanceId, ROOT, Step, StepId};
use crate::rulebook::{Expr, Fold, Game, Items, Op, SlotId};
use crate::source::{Place, Span};
use crate::value::Value;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::Arc;

/// Enough stack to search one formula, nested as deeply as is allowed.
const SEARCH_STACK: usize = 1 << 17;

pub struct TracedReads<'a> {
    pub evaluator: Traced<'a>,
    marks: &'a Marks,
    rules: &'a RuleChanges,
    /// The causes under each slot's formula, by the formula's step.
    known: FxHashMap<StepId, Causes>,
    is_finished: bool,
}

impl<'a> TracedReads<'a> {
    pub fn new(game: &'a Game, creature: &'a Creature, marks: &'a Marks, rules: &'a RuleChanges) -> Self {
        let mut evaluator = Traced::new(game);
        evaluator.add(creature);
        Self { evaluator, marks, rules, known: FxHashMap::default(), is_finished: false }
    }

    /// Runs all the stats and checks, once.
    pub fn finish(&mut self) {
        if !std::mem::replace(&mut self.is_finished, true) {
            self.evaluator.finish(ROOT);
        }
    }

    /// Adds the changes that a step read, however indirectly.
    pub fn gather(&mut self, first: StepId, causes: &mut Causes) {
        let (mut index, last) = (first, self.evaluator.tracer.steps[first].end);
        while index < last {
            let Step { event, value, end } = self.evaluator.tracer.steps[index];
            index += 1;
            value.as_row().into_iter().for_each(|row| self.marks.gather(Mark::Row(row), causes));
            match event {
                Event::Slot(instance, slot) => {
                    self.gather_slot(instance, slot, causes);
                    index = end;
                }
                Event::Loop | Event::Summary => {}
                Event::Inherited(instance, slot, depth) => {
                    match self.evaluator.entries_for(instance, slot)[..depth as usize].last() {
                        Some((block, given)) => self.marks.gather_start(block, given.span, causes),
                        None => self.marks.gather(
                            Mark::Definition(
                                self.evaluator.game.scopes[self.evaluator.instances[instance].scope].slots
                                    [slot]
                                    .definition,
                            ),
                            causes,
                        ),
                    }
                }
                Event::Cell(cell) => self.marks.gather(Mark::Cell(cell), causes),
                Event::Check(check, ..) => self.marks.gather(Mark::Check(check), causes),
                Event::Turn(item) => {
                    item.as_instance().into_iter().for_each(|part| self.gather_instance(part, causes))
                }
                Event::Expr(expr) => match expr.op {
                    Op::Ruling(ruling) => self.marks.gather(Mark::Ruling(ruling), causes),
                    Op::Call { function, .. } => self.marks.gather(Mark::Definition(function), causes),
                    Op::Fold(ref fold, Items::Each(_, ref body)) => {
                        let inside: SmallVec<[StepId; 16]> =
                            self.evaluator.tracer.inside(index - 1).collect();
                        for inner in inside {
                            if !self.is_idle_new_row(inner, fold, body) {
                                self.gather(inner, causes);
                            }
                        }
                        index = end;
                    }
                    Op::FindPart { .. } | Op::FindDescendant { .. } => {
                        value.as_instance().into_iter().for_each(|part| self.gather_instance(part, causes))
                    }
                    _ => {}
                },
            }
        }
    }

    /// Whether a loop's turn is for a row that the other side lacks, and adds nothing to the loop.
    fn is_idle_new_row(&self, turn: StepId, fold: &Fold, body: &Expr) -> bool {
        let trace = &self.evaluator.tracer;
        let Event::Turn(item) = trace.steps[turn].event else { return false };
        let changes = item.as_row().and_then(|row| self.marks.things.get(&Mark::Row(row)));
        let is_new =
            changes.is_some_and(|it| it.iter().any(|&change| self.rules[change].kind == RuleKind::Row));
        is_new
            && trace.inside(turn).last().is_some_and(|last| {
                let Step { event, value, .. } = trace.steps[last];
                let nothing = match fold {
                    _ if !matches!(event, Event::Expr(ran) if std::ptr::eq(ran, body)) => Value::NO,
                    Fold::Sum => Value::ZERO,
                    Fold::Product => Value::ONE,
                    Fold::Any | Fold::Count => Value::NO,
                    Fold::All => Value::YES,
                    Fold::First | Fold::Join(_) | Fold::CountDistinct => Value::BLANK,
                    Fold::Min | Fold::Max => return false,
                };
                value == nothing
            })
    }

    fn gather_slot(&mut self, instance: InstanceId, index: SlotId, causes: &mut Causes) {
        let scope = self.evaluator.instances[instance].scope;
        let slot = &self.evaluator.game.scopes[scope].slots[index];
        let given = self.evaluator.given(instance, index);
        self.marks.gather(Mark::Slot(scope, index), causes);
        slot.row.into_iter().for_each(|row| self.marks.gather(Mark::Row(row), causes));
        match given {
            Some((block, given)) => self.marks.gather_start(block, given.span, causes),
            // An input's default is not read where the script gives it.
            None => self.marks.gather(Mark::Definition(slot.definition), causes),
        }
        let Some(formula) = self.evaluator.tracer.formula_of(instance, index) else { return };
        if !self.known.contains_key(&formula) {
            // A loop in a script finds this, and ends.
            self.known.insert(formula, Causes::new());
            let mut under = Causes::new();
            stacker::maybe_grow(SEARCH_STACK, 32 * SEARCH_STACK, || self.gather(formula, &mut under));
            self.known.insert(formula, under);
        }
        merge(causes, &self.known[&formula]);
    }

    pub fn gather_instance(&self, instance: InstanceId, causes: &mut Causes) {
        let instance = &self.evaluator.instances[instance];
        self.marks.gather(Mark::Part(instance.scope), causes);
        instance.block.granted_by.into_iter().for_each(|cell| self.marks.gather(Mark::Cell(cell), causes));
        self.marks.gather_start(instance.block, instance.block.head, causes);
    }

    /// What a script writes at a place, or with none anywhere: its parts, groups and inputs, with the rows that
    /// they name and the formulas that they hold.
    pub fn gather_written(&mut self, place: Option<&Place>, causes: &mut Causes) {
        let is_there = |block: &Block, span: Span| {
            place.is_none_or(|it| {
                Arc::ptr_eq(&it.source, block.source) && it.span.start < span.end && span.start < it.span.end
            })
        };
        for instance in self.evaluator.instances.indices() {
            let block = self.evaluator.instances[instance].block;
            if is_there(block, Span { start: block.whole.start, end: block.head.end }) {
                self.gather_instance(instance, causes);
            }
            for (index, slot) in self.evaluator.game.scopes[block.scope].slots.iter_enumerated() {
                let Some((block, given)) = self.evaluator.given(instance, index) else { continue };
                let is_its_group =
                    |&(group, key): &(_, Span)| group == slot.definition && is_there(block, key);
                if is_there(block, given.span) || block.groups.iter().any(is_its_group) {
                    self.marks.gather(Mark::Definition(slot.definition), causes);
                    slot.row.into_iter().for_each(|row| self.marks.gather(Mark::Row(row), causes));
                    let step = self.evaluator.trace_slot(instance, index);
                    self.gather(step, causes);
                }
            }
        }
    }
}

impl Marks {
    pub fn gather(&self, mark: Mark, causes: &mut Causes) {
        self.things.get(&mark).into_iter().for_each(|changes| merge(causes, changes));
    }

    fn gather_start(&self, block: &Block, span: Span, causes: &mut Causes) {
        for (place, change) in &self.starts {
            if Arc::ptr_eq(&place.source, block.source) && place.span.range().contains(&span.range().start) {
                merge(causes, &[*change]);
            }
        }
    }
}
