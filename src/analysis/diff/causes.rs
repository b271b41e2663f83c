//! Traces what differs, on both sides, and finds the rule changes among what it read.

use super::comparison::GamePair;
use super::problems::{Identity, identity, subject};
use super::reads::TracedReads;
use super::rules::Mark;
use super::{Causes, RuleChange, RuleChangeId, RuleChanges, RuleKind, Side, Sides};
use crate::creature::Creature;
use crate::diagnostic::{Code, Problem};
use crate::eval::{InstanceId, Step, StepId};
use crate::rulebook::SlotId;
use crate::source::Place;

pub struct CauseFinder<'a> {
    pair: &'a GamePair<'a>,
    rules: &'a RuleChanges,
    creatures: Sides<Option<&'a Creature<'a>>>,
    /// Made when first needed, which for most creatures is never.
    traces: Sides<Option<Box<TracedReads<'a>>>>,
}

pub fn merge(causes: &mut Causes, more: &[RuleChangeId]) {
    for cause in more {
        if let Err(position) = causes.binary_search(cause) {
            causes.insert(position, *cause);
        }
    }
}

impl<'a> CauseFinder<'a> {
    pub fn new(
        pair: &'a GamePair<'a>,
        rules: &'a RuleChanges,
        creatures: Sides<Option<&'a Creature<'a>>>,
    ) -> Self {
        Self { pair, rules, creatures, traces: Sides::default() }
    }

    /// The address is an instance and a slot.
    pub fn of_stat(&mut self, address: Sides<Option<(InstanceId, SlotId)>>) -> Causes {
        let causes = self.search(|side, reads, causes| {
            if let Some((instance, slot)) = address[side] {
                let step = reads.evaluator.trace_slot(instance, slot);
                reads.gather(step, causes);
            }
        });
        self.or_all(causes, RuleChange::reads_scripts)
    }

    /// Why only this side has a part.
    pub fn of_part(&mut self, only: Side, part: InstanceId) -> Causes {
        let causes = self.search(|side, reads, causes| {
            if side == only {
                reads.gather_instance(part, causes);
            }
        });
        // The other side may start with a `without`, or read the same phrase as other rows.
        self.or_all(causes, |rule| rule.reads_scripts() || rule.kind == RuleKind::Row)
    }

    pub fn of_violation(&mut self, only: Side, wanted: Identity) -> Causes {
        self.search(|side, reads, causes| {
            reads.finish();
            let evaluator = &mut reads.evaluator;
            let steps = if side == only {
                let violation =
                    evaluator.violations().find(|violation| identity(evaluator, violation) == wanted);
                violation.map(|violation| evaluator.steps_behind(&violation)).unwrap_or_default()
            } else {
                let alike = evaluator.tests().filter(|&(_, check, instance, item)| {
                    evaluator.game.checks[check].code == wanted.0
                        && subject(evaluator, instance, item) == wanted.2
                });
                alike.map(|(step, ..)| step).collect()
            };
            steps.into_iter().for_each(|step| reads.gather(step, causes));
        })
    }

    /// Every change that the creature reads.
    pub fn of_everything(&mut self) -> Causes {
        self.search(|_, reads, causes| {
            reads.finish();
            let mut step = StepId::default();
            while let Some(&Step { end, .. }) = reads.evaluator.tracer.steps.get(step) {
                reads.gather(step, causes);
                step = end;
            }
        })
    }

    /// Why only this side can read the script: the changes to what is written where the other finds a mistake.
    pub fn of_mistake(&mut self, readable: Side, mistake: &Problem) -> Causes {
        let rules = self.rules;
        let is_lost = |rule: &RuleChange| rule.only() == Some(readable);
        let mut written_at = |place: Option<&Place>| {
            let mut causes = self.search(|_, reads, causes| reads.gather_written(place, causes));
            causes.retain(|&mut cause| is_lost(&rules[cause]) || rules[cause].reads_scripts());
            causes
        };
        let mut causes = written_at(mistake.place());
        if causes.is_empty() && mistake.code == Code::Missing.name() {
            causes = self.of_required_inputs(readable.other());
        } else if causes.is_empty() {
            causes = written_at(None);
        }
        let causes = self.or_all(causes, RuleChange::reads_scripts);
        self.or_all(causes, is_lost)
    }

    /// The changes to the inputs that a side demands.
    fn of_required_inputs(&self, side: Side) -> Causes {
        let mut causes = Causes::new();
        for &input in self.pair.games[side].scopes.iter().flat_map(|scope| &scope.required) {
            self.pair.marks[side].gather(Mark::Definition(input), &mut causes);
        }
        causes
    }

    fn or_all(&self, causes: Causes, is_suspect: impl Fn(&RuleChange) -> bool) -> Causes {
        let suspects = self.pair.changes.iter().filter(|&change| is_suspect(&self.rules[change]));
        if causes.is_empty() { suspects.collect() } else { causes }
    }

    fn search(&mut self, mut look: impl FnMut(Side, &mut TracedReads<'a>, &mut Causes)) -> Causes {
        // Something differs, so if only one rule changed there is nothing to look for.
        if self.pair.changes.len() == 1 {
            return self.pair.changes.iter().collect();
        }
        let mut causes = Causes::new();
        for (side, creature) in self.creatures.present() {
            let start = || {
                Box::new(TracedReads::new(
                    self.pair.games[side],
                    creature,
                    &self.pair.marks[side],
                    self.rules,
                ))
            };
            look(side, self.traces[side].get_or_insert_with(start), &mut causes);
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
