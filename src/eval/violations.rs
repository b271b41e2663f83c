//! What the checks found, one by one and not yet in words, and the steps of a trace behind each.

use super::findings::Finding;
use super::wording::{DROPPED_ENTRIES, PLUS_SIGN};
use super::{Evaluator, Event, InstanceId, StepId, Trace, Tracer};
use crate::creature::EXPECT_FAILED;
use crate::diagnostic::{Problem, Severity};
use crate::rulebook::{CheckId, SlotId};
use crate::source::Place;
use crate::value::Value;
use std::borrow::Cow;
use std::sync::Arc;

/// One of a creature's problems.
pub struct Violation<'a> {
    pub code: Cow<'a, str>,
    pub severity: Severity,
    pub instance: InstanceId,
    pub trigger: Trigger<'a>,
    finding: usize,
}

pub enum Trigger<'a> {
    /// A check's condition holds, with its loop's item if it has one.
    Check(CheckId, Option<Value>),
    /// The stat in this slot is not as expected.
    Stat(SlotId),
    /// Nothing has this code, which is waived.
    Waiver(&'a str),
    /// The formula here gave no value.
    Stop(Option<Place>),
}

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    pub fn violations(&self) -> impl Iterator<Item = Violation<'a>> {
        self.findings.iter().enumerate().map(|(index, finding)| {
            let (game, instance) = (self.game, finding.instance());
            let (code, trigger) = match finding {
                Finding::Raised { check, locals, .. } => {
                    let rule = &game.checks[*check];
                    let trigger = match rule.condition {
                        Some(_) => Trigger::Check(*check, locals.last().copied()),
                        None => Trigger::Stop(Some(rule.place.clone())),
                    };
                    (Cow::Borrowed(&*rule.code), trigger)
                }
                Finding::Unexpected(_, expectation, _) => {
                    let stat = &game.scopes[self.instances[instance].scope].stats[expectation.stat];
                    (EXPECT_FAILED.into(), Trigger::Stat(stat.slot))
                }
                Finding::UnusedWaiver(_, waiver) => ("unused-waiver".into(), Trigger::Waiver(&waiver.code)),
                Finding::PlusSign(_, _, given) => (PLUS_SIGN.into(), Trigger::Stat(given.slot)),
                Finding::DroppedEntries(_, _, slot) => (DROPPED_ENTRIES.into(), Trigger::Stat(*slot)),
                Finding::Fault(_, problem) => (problem.code.clone(), Trigger::Stop(problem.place().cloned())),
            };
            Violation { code, severity: self.severity(finding), instance, trigger, finding: index }
        })
    }

    /// Tests a creature and its parts against just the checks of one code, and forgets all earlier findings.
    pub fn test_only(&mut self, creature: InstanceId, code: &str) {
        self.findings.clear();
        let game = self.game;
        for instance in self.up_to_next_creature(creature).iter() {
            let checks = game.scopes[self.instances[instance].scope].checks.iter();
            for &check in checks.filter(|&&check| game.checks[check].code == code) {
                self.inside(instance, &[], |evaluator| evaluator.run_as_written(check));
            }
        }
    }

    pub fn word(&mut self, violation: &Violation) -> Problem {
        let finding = self.findings[violation.finding].clone();
        self.aside(|evaluator| evaluator.describe(&finding))
    }
}

impl<'a> Evaluator<'a, Trace<'a>> {
    /// Reads a slot, and gives the step of that.
    pub fn trace_slot(&mut self, instance: InstanceId, slot: SlotId) -> StepId {
        let step = self.tracer.position();
        self.read(instance, slot);
        step
    }

    /// Each test of a check: its step, or that of the turn around it, and what was tested.
    fn tests(&self) -> impl Iterator<Item = (StepId, CheckId, InstanceId, Option<Value>)> {
        let steps = &self.tracer.steps;
        self.tracer.tests.iter().filter_map(move |&step| {
            let is_turn = matches!(steps.get(step)?.event, Event::Turn(_));
            match steps[if is_turn { self.tracer.inside(step).last()? } else { step }].event {
                Event::Check(check, instance, item) => Some((step, check, instance, item)),
                _ => None,
            }
        })
    }

    /// The steps that led to a violation.
    pub fn steps_behind(&mut self, violation: &Violation) -> Vec<StepId> {
        match &violation.trigger {
            &Trigger::Check(check, item) => {
                let test =
                    self.tests().find(|test| (test.1, test.2, test.3) == (check, violation.instance, item));
                test.map(|test| test.0).into_iter().collect()
            }
            Trigger::Stat(slot) => vec![self.trace_slot(violation.instance, *slot)],
            Trigger::Waiver(code) => self
                .tests()
                .filter(|test| self.game.checks[test.1].code == *code)
                .map(|test| test.0)
                .collect(),
            Trigger::Stop(place) => {
                place.iter().filter_map(|place| self.stopped(violation.instance, place)).collect()
            }
        }
    }

    /// The slot or check that was being worked out when the formula at a place stopped it.
    fn stopped(&self, instance: InstanceId, place: &Place) -> Option<StepId> {
        let (steps, mut owners) = (&self.tracer.steps, Vec::<(StepId, InstanceId)>::new());
        steps.iter_enumerated().find_map(|(index, step)| {
            while owners.pop_if(|(owner, _)| steps[*owner].end <= index).is_some() {}
            match step.event {
                Event::Slot(instance, _) | Event::Check(_, instance, _) => owners.push((index, instance)),
                Event::Expr(expr)
                    if expr.place.span == place.span && Arc::ptr_eq(&expr.place.source, &place.source) =>
                {
                    let is_stopped = |owner: StepId| steps[owner].value.is_absent();
                    let owner = owners.iter().rfind(|&&(owner, own)| own == instance && is_stopped(owner));
                    return owner.map(|&(owner, _)| owner);
                }
                _ => {}
            }
            None
        })
    }
}
