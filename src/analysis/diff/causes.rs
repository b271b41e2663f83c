//! Traces what differs, on both sides, and finds the rule changes among what it read.

use super::comparison::GamePair;
use super::problems::{Identity, identity, subject};
use super::rules::{Mark, Marks};
use super::{Causes, RuleChange, RuleKind, Side, Sides};
use crate::analysis::explain::Traced;
use crate::creature::{Block, Creature};
use crate::eval::{Event, HolderId, Step};
use crate::rulebook::Op;
use crate::source::Span;
use crate::value::Kind;
use rustc_hash::FxHashMap;
use std::sync::Arc;

const TRAIL_STACK: usize = 1 << 16;

pub struct Detective<'a> {
    pair: &'a GamePair<'a>,
    rules: &'a [RuleChange],
    creatures: Sides<Option<&'a Creature<'a>>>,
    /// Made when first needed, which for most creatures is never.
    trails: Sides<Option<Box<Trail<'a>>>>,
}

/// One side's trace.
struct Trail<'a> {
    evaluator: Traced<'a>,
    marks: &'a Marks,
    /// The causes under each slot's formula, by the formula's step.
    known: FxHashMap<usize, Causes>,
    is_finished: bool,
}

pub fn merge(causes: &mut Causes, more: &[usize]) {
    for cause in more {
        if let Err(position) = causes.binary_search(cause) {
            causes.insert(position, *cause);
        }
    }
}

impl<'a> Detective<'a> {
    pub fn new(
        pair: &'a GamePair<'a>,
        rules: &'a [RuleChange],
        creatures: Sides<Option<&'a Creature<'a>>>,
    ) -> Self {
        Self { pair, rules, creatures, trails: Sides::default() }
    }

    /// The address is a holder and a slot.
    pub fn of_stat(&mut self, address: Sides<Option<(HolderId, usize)>>) -> Causes {
        let causes = self.search(|side, trail, causes| {
            if let Some((holder, slot)) = address[side] {
                let step = trail.evaluator.trace_slot(holder, slot);
                trail.gather(step, causes);
            }
        });
        self.or_all(causes, RuleChange::reads_scripts)
    }

    /// Why only this side has a part.
    pub fn of_part(&mut self, only: Side, part: HolderId) -> Causes {
        let causes = self.search(|side, trail, causes| {
            if side == only {
                trail.gather_holder(part, causes);
            }
        });
        // The other side may start with a `without`, or read the same phrase as other rows.
        self.or_all(causes, |rule| rule.reads_scripts() || rule.kind == RuleKind::Row)
    }

    pub fn of_breach(&mut self, only: Side, wanted: Identity) -> Causes {
        self.search(|side, trail, causes| {
            trail.finish();
            let evaluator = &mut trail.evaluator;
            let steps = if side == only {
                let breach = evaluator.breaches().find(|breach| identity(evaluator, breach) == wanted);
                breach.map(|breach| evaluator.steps_behind(&breach)).unwrap_or_default()
            } else {
                let alike = evaluator.tests().filter(|&(_, check, holder, item)| {
                    evaluator.game.checks[check].code == wanted.0
                        && subject(evaluator, holder, item) == wanted.2
                });
                alike.map(|(step, ..)| step).collect()
            };
            steps.into_iter().for_each(|step| trail.gather(step, causes));
        })
    }

    /// Every change that the creature reads.
    pub fn of_everything(&mut self) -> Causes {
        self.search(|_, trail, causes| {
            trail.finish();
            let mut step = 0;
            while let Some(&Step { end, .. }) = trail.evaluator.tracer.steps.get(step) {
                trail.gather(step, causes);
                step = end;
            }
        })
    }

    /// Why only this side can read the script: the changes to what the script names.
    pub fn of_script(&mut self, readable: Side) -> Causes {
        let causes = self.search(|_, trail, causes| {
            for holder in 0..trail.evaluator.holders.len() {
                trail.gather_holder(holder, causes);
                trail.gather_entries(holder, causes);
            }
        });
        let rules = self.rules;
        let is_lost = |rule: &RuleChange| rule.says[readable.other()].is_none();
        let named =
            causes.into_iter().filter(|&cause| is_lost(&rules[cause]) || rules[cause].reads_scripts());
        let causes = self.or_all(named.collect(), RuleChange::reads_scripts);
        self.or_all(causes, is_lost)
    }

    fn or_all(&self, causes: Causes, is_suspect: impl Fn(&RuleChange) -> bool) -> Causes {
        let suspects = self.pair.changes.clone().filter(|&change| is_suspect(&self.rules[change]));
        if causes.is_empty() { suspects.collect() } else { causes }
    }

    fn search(&mut self, mut look: impl FnMut(Side, &mut Trail<'a>, &mut Causes)) -> Causes {
        // Something differs, so if only one rule changed there is nothing to look for.
        if self.pair.changes.len() == 1 {
            return self.pair.changes.clone().collect();
        }
        let mut causes = Causes::new();
        for (side, creature) in self.creatures.present() {
            let trail = self.trails[side].get_or_insert_with(|| {
                let mut evaluator = Traced::new(self.pair.games[side]);
                evaluator.add(creature);
                Box::new(Trail {
                    evaluator,
                    marks: &self.pair.marks[side],
                    known: FxHashMap::default(),
                    is_finished: false,
                })
            });
            look(side, trail, &mut causes);
        }
        if causes.iter().any(|&cause| !self.rules[cause].kind.is_last_resort()) {
            causes.retain(|cause| !self.rules[*cause].kind.is_last_resort());
        }
        causes
    }
}

impl RuleChange {
    /// Whether it can change what a script means. That happens before any trace, so it may leave no step.
    fn reads_scripts(&self) -> bool {
        matches!(self.kind, RuleKind::Input | RuleKind::Part | RuleKind::Start | RuleKind::Wording)
    }
}

impl Trail<'_> {
    fn finish(&mut self) {
        if !std::mem::replace(&mut self.is_finished, true) {
            self.evaluator.finish(0);
        }
    }

    /// Adds the changes that a step read, however indirectly.
    fn gather(&mut self, first: usize, causes: &mut Causes) {
        let (mut index, last) = (first, self.evaluator.tracer.steps[first].end);
        while index < last {
            let Step { event, value, end } = self.evaluator.tracer.steps[index];
            index += 1;
            value.index(Kind::Row).into_iter().for_each(|row| self.marks.gather(Mark::Row(row), causes));
            match event {
                Event::Slot(holder, slot) => {
                    self.gather_slot(holder, slot, causes);
                    index = end;
                }
                Event::Cell(cell) => self.marks.gather(Mark::Cell(cell), causes),
                Event::Check(check, ..) => self.marks.gather(Mark::Check(check), causes),
                Event::Turn(item) => {
                    item.index(Kind::Holder).into_iter().for_each(|part| self.gather_holder(part, causes))
                }
                Event::Expr(expr) => match expr.op {
                    Op::Ruling(ruling) => self.marks.gather(Mark::Ruling(ruling), causes),
                    Op::Call { function, .. } => self.marks.gather(Mark::Definition(function), causes),
                    Op::FindPart { .. } => value
                        .index(Kind::Holder)
                        .into_iter()
                        .for_each(|part| self.gather_holder(part, causes)),
                    _ => {}
                },
            }
        }
    }

    fn gather_slot(&mut self, holder: HolderId, index: usize, causes: &mut Causes) {
        let scope = self.evaluator.holders[holder].scope;
        let slot = &self.evaluator.game.scopes[scope].slots[index];
        let given = self.evaluator.given(holder, index);
        self.marks.gather(Mark::Slot(scope, index), causes);
        slot.row.into_iter().for_each(|row| self.marks.gather(Mark::Row(row), causes));
        match given {
            Some((block, given)) => self.marks.gather_start(block, given.span, causes),
            // An input's default is not read where the script gives it.
            None => self.marks.gather(Mark::Definition(slot.definition), causes),
        }
        let Some(formula) = self.evaluator.tracer.formula_of(holder, index) else { return };
        if !self.known.contains_key(&formula) {
            // A loop in a script finds this, and ends.
            self.known.insert(formula, Causes::new());
            let mut under = Causes::new();
            stacker::maybe_grow(TRAIL_STACK, 32 * TRAIL_STACK, || self.gather(formula, &mut under));
            self.known.insert(formula, under);
        }
        merge(causes, &self.known[&formula]);
    }

    fn gather_holder(&self, holder: HolderId, causes: &mut Causes) {
        let holder = &self.evaluator.holders[holder];
        self.marks.gather(Mark::Part(holder.scope), causes);
        self.marks.gather_start(holder.block, holder.block.head, causes);
    }

    /// The inputs that a script gives, with the rows that they name and the formulas that they hold.
    fn gather_entries(&mut self, holder: HolderId, causes: &mut Causes) {
        let slots = &self.evaluator.game.scopes[self.evaluator.holders[holder].scope].slots;
        for (index, slot) in slots.iter().enumerate() {
            if self.evaluator.given(holder, index).is_some() {
                self.marks.gather(Mark::Definition(slot.definition), causes);
                let step = self.evaluator.trace_slot(holder, index);
                self.gather(step, causes);
            }
        }
    }
}

impl Marks {
    fn gather(&self, mark: Mark, causes: &mut Causes) {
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
