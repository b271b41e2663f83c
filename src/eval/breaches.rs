//! What the checks found, one by one and not yet in words, and the steps of a trace behind each.

use super::findings::Finding;
use super::{Evaluator, Event, HolderId, Trace, Tracer};
use crate::creature::EXPECT_FAILED;
use crate::diagnostic::{Problem, Severity};
use crate::source::Place;
use crate::value::Value;
use std::borrow::Cow;
use std::sync::Arc;

/// One of a creature's problems.
pub struct Breach<'a> {
    pub code: Cow<'a, str>,
    pub severity: Severity,
    pub holder: HolderId,
    pub ground: Ground<'a>,
    finding: usize,
}

pub enum Ground<'a> {
    /// A check's condition holds, with its loop's item if it has one.
    Check(usize, Option<Value>),
    /// The stat in this slot is not as expected.
    Stat(usize),
    /// Nothing has this code, which is waived.
    Waiver(&'a str),
    /// The formula here gave no value.
    Stop(Option<Place>),
}

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    pub fn breaches(&self) -> impl Iterator<Item = Breach<'a>> {
        self.findings.iter().enumerate().map(|(index, finding)| {
            let (game, holder) = (self.game, finding.holder());
            let (code, ground) = match finding {
                Finding::Raised { check, locals, .. } => {
                    let rule = &game.checks[*check];
                    let ground = match rule.condition {
                        Some(_) => Ground::Check(*check, locals.first().copied()),
                        None => Ground::Stop(Some(rule.place.clone())),
                    };
                    (Cow::Borrowed(&*rule.code), ground)
                }
                Finding::Unexpected(_, expectation, _) => {
                    let stat = &game.scopes[self.holders[holder].scope].stats[expectation.stat];
                    (EXPECT_FAILED.into(), Ground::Stat(stat.slot))
                }
                Finding::UnusedWaiver(_, waiver) => ("unused-waiver".into(), Ground::Waiver(&waiver.code)),
                Finding::Fault(_, problem) => (problem.code.clone(), Ground::Stop(problem.place().cloned())),
            };
            Breach { code, severity: self.severity(finding), holder, ground, finding: index }
        })
    }

    pub fn word(&mut self, breach: &Breach) -> Problem {
        let (finding, found) = (self.findings[breach.finding].clone(), self.findings.len());
        let problem = self.describe(&finding);
        // A fault in a message is not the creature's.
        self.findings.truncate(found);
        problem
    }
}

impl<'a> Evaluator<'a, Trace<'a>> {
    /// Reads a slot, and gives the step of that.
    pub fn trace_slot(&mut self, holder: HolderId, slot: usize) -> usize {
        let step = self.tracer.position();
        self.read(holder, slot);
        step
    }

    /// Each test of a check: its step, or that of the turn around it, and what was tested.
    pub fn tests(&self) -> impl Iterator<Item = (usize, usize, HolderId, Option<Value>)> {
        let steps = &self.tracer.steps;
        let outermost = std::iter::successors(Some(0), |&step| Some(steps.get(step)?.end));
        outermost.filter_map(|step| {
            let is_turn = matches!(steps.get(step)?.event, Event::Turn(_));
            match steps[if is_turn { self.tracer.inside(step).last()? } else { step }].event {
                Event::Check(check, holder, item) => Some((step, check, holder, item)),
                _ => None,
            }
        })
    }

    /// The steps that led to a breach.
    pub fn steps_behind(&mut self, breach: &Breach) -> Vec<usize> {
        match &breach.ground {
            &Ground::Check(check, item) => {
                let test = self.tests().find(|test| (test.1, test.2, test.3) == (check, breach.holder, item));
                test.map(|test| test.0).into_iter().collect()
            }
            Ground::Stat(slot) => vec![self.trace_slot(breach.holder, *slot)],
            Ground::Waiver(code) => self
                .tests()
                .filter(|test| self.game.checks[test.1].code == *code)
                .map(|test| test.0)
                .collect(),
            Ground::Stop(place) => {
                place.iter().filter_map(|place| self.stopped(breach.holder, place)).collect()
            }
        }
    }

    /// The slot or check that was being worked out when the formula at a place stopped it.
    fn stopped(&self, holder: HolderId, place: &Place) -> Option<usize> {
        let (steps, mut owners) = (&self.tracer.steps, Vec::<(usize, HolderId)>::new());
        steps.iter().enumerate().find_map(|(index, step)| {
            while owners.pop_if(|(owner, _)| steps[*owner].end <= index).is_some() {}
            match step.event {
                Event::Slot(holder, _) | Event::Check(_, holder, _) => owners.push((index, holder)),
                Event::Expr(expr)
                    if expr.place.span == place.span && Arc::ptr_eq(&expr.place.source, &place.source) =>
                {
                    let is_stopped = |owner: usize| steps[owner].value.is_absent();
                    let owner = owners.iter().rfind(|&&(owner, own)| own == holder && is_stopped(owner));
                    return owner.map(|&(owner, _)| owner);
                }
                _ => {}
            }
            None
        })
    }
}
