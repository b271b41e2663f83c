//! Runs the checks. What they find is counted at once, and put into words only when asked.

use super::{Evaluator, Event, HolderId, Tracer};
use crate::creature::{Creature, EXPECT_FAILED, Expectation, Waiver};
use crate::diagnostic::{Problem, Severity};
use crate::rulebook::{CREATURE, Check, Expr};
use crate::source::same_name;
use crate::value::{Figure, Value};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use std::ops::AddAssign;

#[derive(Clone)]
pub(super) enum Finding<'a> {
    Raised { check: usize, holder: HolderId, locals: SmallVec<[Value; 1]> },
    Unexpected(HolderId, &'a Expectation, Value),
    UnusedWaiver(HolderId, &'a Waiver),
    Fault(HolderId, Box<Problem>),
}

/// How many problems there are of each severity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub waived: usize,
    pub warnings: usize,
    pub errors: usize,
    pub fatal: usize,
}

/// Whether a creature follows the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It breaks no rule, or only rules that it waives.
    Legal,
    /// It breaks a rule.
    Illegal,
    /// It could not be read, or not all of it could be worked out.
    Unreadable,
}

impl Verdict {
    /// `legal`, `illegal` or `unreadable`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Legal => "legal",
            Self::Illegal => "illegal",
            Self::Unreadable => "unreadable",
        }
    }
}

impl Tally {
    pub fn of(severities: impl IntoIterator<Item = Severity>) -> Self {
        let mut tally = Self::default();
        for severity in severities {
            *match severity {
                Severity::Waived => &mut tally.waived,
                Severity::Warning => &mut tally.warnings,
                Severity::Error => &mut tally.errors,
                Severity::Fatal => &mut tally.fatal,
            } += 1;
        }
        tally
    }

    pub fn total(self) -> usize {
        self.waived + self.warnings + self.errors + self.fatal
    }

    pub fn verdict(self) -> Verdict {
        match self {
            Self { fatal: 1.., .. } => Verdict::Unreadable,
            Self { errors: 1.., .. } => Verdict::Illegal,
            _ => Verdict::Legal,
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.waived += other.waived;
        self.warnings += other.warnings;
        self.errors += other.errors;
        self.fatal += other.fatal;
    }
}

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    /// Adds a creature, and works out all of its stats and checks.
    pub fn run(creature: &'a Creature<'a>) -> Self {
        let mut evaluator = Self::new(creature.game);
        let root = evaluator.add(creature);
        evaluator.finish(root);
        evaluator
    }

    /// Works out every stat and check of the holders from `first` on.
    pub fn finish(&mut self, first: HolderId) {
        for holder in first..self.holders.len() {
            self.inside(holder, &[], |evaluator| evaluator.finish_holder(holder));
            if !self.holders[holder].is_inherited {
                self.check_expectations(holder);
            }
        }
        if self.findings.len() > 1 {
            self.drop_repeats();
        }
        if self.holders.get(first).is_some_and(|holder| holder.scope == CREATURE) {
            let unused: Vec<_> = self.holders[first]
                .creature
                .waivers
                .iter()
                .filter(|waiver| !self.findings.iter().any(|it| self.waivable_code(it) == Some(&waiver.code)))
                .collect();
            self.findings.extend(unused.into_iter().map(|waiver| Finding::UnusedWaiver(first, waiver)));
        }
    }

    pub fn tally(&self) -> Tally {
        Tally::of(self.findings.iter().map(|finding| self.severity(finding)))
    }

    fn finish_holder(&mut self, holder: HolderId) {
        let (game, scope) = (self.game, self.holders[holder].scope);
        if T::ON {
            game.scopes[scope].always.iter().for_each(|&slot| {
                self.read(holder, slot);
            });
            return game.scopes[scope].checks.iter().for_each(|&check| self.run_as_written(check));
        }
        let plan =
            game.plan(scope, &self.values[self.frame.base..], |kind| !self.parts(holder, kind).is_empty());
        self.follow(plan);
        for quick in &plan.checks {
            match &quick.condition {
                Some(condition) => self.test_check(quick.check, quick.item, condition),
                None => self.run_as_written(quick.check),
            }
        }
    }

    fn run_as_written(&mut self, check: usize) {
        let Check { each, condition: Some(condition), .. } = &self.game.checks[check] else { return };
        self.for_each(each.as_ref(), condition, |evaluator, item| {
            evaluator.test_check(check, item, condition)
        });
    }

    #[inline(always)]
    fn test_check(&mut self, check: usize, item: Option<Value>, condition: &'a Expr) {
        let holder = self.frame.holder;
        self.tracer.enter(Event::Check(check, holder, item));
        let result = self.test(condition);
        self.tracer.leave(result.map_or_else(|absent| absent, Value::flag));
        match result {
            Ok(false) => {}
            Ok(true) => {
                self.findings.push(Finding::Raised { check, holder, locals: item.into_iter().collect() })
            }
            Err(absent) => drop(self.settle(holder, absent)),
        }
    }

    fn check_expectations(&mut self, holder: HolderId) {
        let block = self.holders[holder].block;
        for expectation in &block.remarks().expectations {
            let value = self.read(holder, self.game.scopes[block.scope].stats[expectation.stat].slot);
            let holds = match (self.figure(value), &expectation.figure) {
                (Some(Figure::Text(found)), Figure::Text(expected)) => same_name(&found, expected),
                (found, expected) => found.as_ref() == Some(expected),
            };
            self.findings.extend((!holds).then_some(Finding::Unexpected(holder, expectation, value)));
        }
    }

    /// A function that raises an error or meets a fault does so each time that it is called.
    fn drop_repeats(&mut self) {
        let repeats = |finding: &Finding| match finding {
            Finding::Raised { check, holder, locals } if self.game.checks[*check].condition.is_none() => {
                Some((*holder, Ok((*check, locals.clone()))))
            }
            Finding::Fault(holder, problem) => {
                Some((*holder, Err((problem.place().map(|place| place.span), problem.message.clone()))))
            }
            _ => None,
        };
        let mut seen = FxHashSet::default();
        self.findings.retain(|finding| repeats(finding).is_none_or(|key| seen.insert(key)));
    }

    fn waivable_code(&self, finding: &Finding) -> Option<&'a str> {
        match finding {
            Finding::Raised { check, .. } => Some(&self.game.checks[*check])
                .filter(|check| check.condition.is_some())
                .map(|check| &*check.code),
            Finding::Unexpected(..) => Some(EXPECT_FAILED),
            _ => None,
        }
    }

    pub(super) fn waiver(&self, finding: &Finding) -> Option<&'a Waiver> {
        self.holders[finding.holder()]
            .creature
            .waivers
            .iter()
            .find(|waiver| self.waivable_code(finding) == Some(&waiver.code))
    }

    pub(super) fn severity(&self, finding: &Finding) -> Severity {
        match finding {
            _ if self.waiver(finding).is_some() => Severity::Waived,
            Finding::Raised { check, .. } => self.game.checks[*check].severity,
            Finding::Unexpected(..) => Severity::Error,
            Finding::UnusedWaiver(..) => Severity::Warning,
            Finding::Fault(..) => Severity::Fatal,
        }
    }
}

impl Finding<'_> {
    pub(super) fn holder(&self) -> HolderId {
        let (Self::Raised { holder, .. }
        | Self::Unexpected(holder, ..)
        | Self::UnusedWaiver(holder, _)
        | Self::Fault(holder, _)) = self;
        *holder
    }
}
