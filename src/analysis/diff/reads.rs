//! Follows an evaluation on one side, and keeps only which rule changes each value read.

use super::causes::merge;
use super::rules::{Mark, Marks};
use super::{Causes, RuleChangeId, RuleChanges, RuleKind};
use crate::creature::{Block, Creature, Written};
use crate::eval::{Evaluator, Event, InstanceId, Tracer};
use crate::rulebook::{Expr, Fold, Game, Items, Op, SlotId};
use crate::source::Span;
use crate::value::{Arithmetic, Value};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// How deeply the events of most readings nest.
const USUAL_DEPTH: usize = 24;

pub type Reader<'a> = Evaluator<'a, Reads<'a>>;

#[derive(Default)]
pub struct Reads<'a> {
    marks: Option<(&'a Marks, &'a RuleChanges)>,
    /// The events that have begun and not ended.
    open: Vec<Open<'a>>,
    /// What the open events have read, outermost first.
    log: Vec<RuleChangeId>,
    kept: FxHashMap<Kept, Causes>,
    /// What each test of a check read, which is kept apart from the rest.
    pub tests: Vec<(InstanceId, Option<Value>, Causes)>,
    /// For something that only one side declares, the changed formula through which it was read.
    pub brought_by: FxHashMap<RuleChangeId, RuleChangeId>,
}

/// Something that is worked out once, so that what it read must be remembered.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kept {
    Slot(InstanceId, SlotId),
    Part(InstanceId),
    /// An `earlier_with_same` or an `inherited`, by its address.
    Formula(usize),
}

struct Open<'a> {
    event: Event<'a>,
    /// Where its reads start in the log.
    start: usize,
    /// Whether one of its operands is a zero that read no change.
    has_sure_zero: bool,
    /// In a loop's turn: whether the last thing worked out adds nothing to the loop.
    is_idle: bool,
}

impl<'a> Reads<'a> {
    pub fn start(
        game: &'a Game,
        creature: &'a Creature,
        marks: &'a Marks,
        rules: &'a RuleChanges,
    ) -> Reader<'a> {
        let mut reader = Reader::new(game);
        reader.tracer.marks = Some((marks, rules));
        // Growing these step by step would take much of a short reading.
        reader.tracer.open.reserve(USUAL_DEPTH);
        reader.tracer.log.reserve(USUAL_DEPTH);
        reader.tracer.kept.reserve(USUAL_DEPTH / 2);
        reader.add(creature);
        for instance in reader.instances.indices() {
            reader.tracer.note(Kept::Part(instance), &marks.of_part(reader.instances[instance].block));
            let scope = reader.instances[instance].scope;
            let is_granted = reader.instances[instance].block.granted_by.is_some();
            if is_granted || marks.touches_slots {
                for slot in game.scopes[scope].slots.indices() {
                    let causes = marks.of_slot(&reader, instance, slot);
                    reader.tracer.note(Kept::Slot(instance, slot), &causes);
                }
            }
        }
        reader
    }

    /// Whatever reads this, reads these changes.
    pub fn note(&mut self, kept: Kept, changes: &[RuleChangeId]) {
        if !changes.is_empty() {
            merge(self.kept.entry(kept).or_default(), changes);
        }
    }

    pub fn noted(&self, kept: Kept) -> &[RuleChangeId] {
        self.kept.get(&kept).map_or(&[], |changes| changes)
    }

    /// What was read since this was last asked.
    pub fn take(&mut self) -> Causes {
        self.take_from(0)
    }

    fn take_from(&mut self, start: usize) -> Causes {
        let mut causes = Causes::new();
        merge(&mut causes, &self.log[start..]);
        self.log.truncate(start);
        causes
    }

    /// A changed formula, or the row or part of a turn.
    fn read_mark(&mut self, mark: Mark, start: usize) {
        if let Some(changes) = self.marks.and_then(|(marks, _)| marks.things.get(&mark)) {
            self.claim(changes, start);
            self.log.extend_from_slice(changes);
        }
    }

    /// Notes what a changed formula has brought with it.
    fn claim(&mut self, own: &[RuleChangeId], start: usize) {
        let Some((_, rules)) = self.marks else { return };
        let Some(&formula) = own.iter().find(|&&it| rules[it].is_new_formula()) else { return };
        for &read in self.log[start..].iter().filter(|&&read| rules[read].is_lone_declaration()) {
            self.brought_by.entry(read).or_insert(formula);
        }
    }

    fn remember(&mut self, kept: Kept, start: usize) {
        if self.log.len() > start {
            let own = Causes::from(self.noted(kept));
            self.claim(&own, start);
            let read = self.take_from(start);
            self.note(kept, &read);
        }
        self.recall(kept);
    }

    #[inline]
    fn recall(&mut self, kept: Kept) {
        if let Some(changes) = self.kept.get(&kept) {
            self.log.extend_from_slice(changes);
        }
    }

    fn is_new_row(&self, item: Value) -> bool {
        let (Some((marks, rules)), Some(row)) = (self.marks, item.as_row()) else { return false };
        marks.things.get(&Mark::Row(row)).into_iter().flatten().any(|&it| rules[it].kind == RuleKind::Row)
    }

    /// Whether this is the last that a turn does, and adds nothing to its loop.
    fn adds_nothing(&self, ran: &Expr, value: Value) -> bool {
        let Some(Event::Expr(outer)) = self.open.iter().nth_back(1).map(|open| open.event) else {
            return false;
        };
        let Op::Fold(fold, Items::Each(_, body)) = &outer.op else { return false };
        match fold {
            _ if !std::ptr::eq(ran, &**body) => value == Value::NO,
            Fold::Sum => value == Value::ZERO,
            Fold::Product => value == Value::ONE,
            Fold::Any | Fold::Count => value == Value::NO,
            Fold::All => value == Value::YES,
            Fold::First | Fold::Join(_) | Fold::CountDistinct => value == Value::BLANK,
            Fold::Min | Fold::Max => false,
        }
    }

    fn leave_formula(&mut self, expr: &'a Expr, value: Value, open: &Open) {
        match expr.op {
            Op::Arithmetic(Arithmetic::Multiply, _) if open.has_sure_zero && value == Value::ZERO => {
                self.log.truncate(open.start)
            }
            Op::Ruling(ruling) => self.read_mark(Mark::Ruling(ruling), open.start),
            Op::Call { function, .. } => self.read_mark(Mark::Definition(function), open.start),
            Op::EarlierWithSame(_) | Op::Inherited(_) => {
                self.remember(Kept::Formula(std::ptr::from_ref(expr).addr()), open.start)
            }
            _ => {}
        }
        if let Some(part) = value.as_instance() {
            self.recall(Kept::Part(part));
        }
    }
}

impl<'a> Tracer<'a> for Reads<'a> {
    const ON: bool = true;

    #[inline]
    fn enter(&mut self, event: Event<'a>) {
        self.open.push(Open { event, start: self.log.len(), has_sure_zero: false, is_idle: false });
    }

    fn leave(&mut self, value: Value) {
        let Some(open) = self.open.pop() else { return };
        let touches_rows = self.marks.is_some_and(|(marks, _)| marks.touches_rows);
        if touches_rows && let Some(row) = value.as_row() {
            self.read_mark(Mark::Row(row), open.start);
        }
        match open.event {
            Event::Expr(expr) => {
                self.leave_formula(expr, value, &open);
                let is_idle = touches_rows && self.adds_nothing(expr, value);
                if let Some(outer) = self.open.last_mut() {
                    outer.has_sure_zero |= value == Value::ZERO && self.log.len() == open.start;
                    outer.is_idle = is_idle;
                }
            }
            Event::Slot(instance, slot) => self.remember(Kept::Slot(instance, slot), open.start),
            Event::Cell(cell) => self.read_mark(Mark::Cell(cell), open.start),
            Event::Turn(item) if open.is_idle && self.is_new_row(item) => self.log.truncate(open.start),
            Event::Turn(item) => {
                item.as_instance().into_iter().for_each(|part| self.recall(Kept::Part(part)));
                // A long loop reads the same few changes over and over.
                let outer = self.open.last().map_or(0, |outer| outer.start);
                if self.log.len().checked_ilog2() > open.start.checked_ilog2() {
                    let read = self.take_from(outer);
                    self.log.extend(read);
                }
            }
            Event::Check(check, instance, item) => {
                self.read_mark(Mark::Check(check), open.start);
                self.recall(Kept::Part(instance));
                let read = self.take_from(open.start);
                self.tests.extend((!read.is_empty()).then_some((instance, item, read)));
            }
            Event::Inherited(..) | Event::Loop | Event::Summary => {}
        }
    }
}

impl Marks {
    pub fn gather(&self, mark: Mark, causes: &mut Causes) {
        self.things.get(&mark).into_iter().for_each(|changes| merge(causes, changes));
    }

    /// The changes that may be why a part is there.
    fn of_part(&self, part: &Block) -> Causes {
        let mut causes = Causes::new();
        self.gather(Mark::Part(part.scope), &mut causes);
        self.gather_entry(part, part.head, &mut causes);
        causes
    }

    fn of_slot(&self, reader: &Reader, instance: InstanceId, index: SlotId) -> Causes {
        let (scope, mut causes) = (reader.instances[instance].scope, Causes::new());
        let slot = &reader.game.scopes[scope].slots[index];
        self.gather(Mark::Slot(scope, index), &mut causes);
        slot.row.into_iter().for_each(|row| self.gather(Mark::Row(row), &mut causes));
        if reader.game.definitions[slot.definition].is_input() {
            // Only a formula can read what it overrides, which in the end is the default.
            for (block, given) in reader.entries_for(instance, index).into_iter().rev() {
                self.gather_entry(block, given.span, &mut causes);
                if !matches!(given.value, Written::Formula(_)) {
                    return causes;
                }
            }
        }
        self.gather(Mark::Definition(slot.definition), &mut causes);
        causes
    }

    /// An entry is a rule if a cell grants it, or every creature starts with it.
    fn gather_entry(&self, block: &Block, span: Span, causes: &mut Causes) {
        block.granted_by.into_iter().for_each(|cell| self.gather(Mark::Cell(cell), causes));
        for (place, change) in &self.starts {
            if Arc::ptr_eq(&place.source, block.source) && place.span.range().contains(&span.range().start) {
                merge(causes, &[*change]);
            }
        }
    }
}
