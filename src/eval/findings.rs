//! Runs the checks. What they find is counted at once, and put into words only when asked.

use super::at_hand::Registers;
use super::evaluator::Frame;
use super::{Evaluator, Event, InstanceId, Tracer};
use crate::creature::{Block, Creature, EXPECT_FAILED, Expectation, Given, Waiver};
use crate::diagnostic::{Problem, Severity};
use crate::rulebook::{CREATURE, Check, CheckId, Expr, SlotId};
use crate::source::same_name;
use crate::value::{Figure, Real, Value};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use std::ops::AddAssign;
use std::sync::Arc;

#[derive(Clone)]
pub(super) enum Finding<'a> {
    Raised {
        check: CheckId,
        instance: InstanceId,
        locals: SmallVec<[Value; 1]>,
    },
    Unexpected(InstanceId, &'a Expectation, Value),
    UnusedWaiver(InstanceId, &'a Waiver),
    /// A number with a plus sign, over an inherited one.
    PlusSign(InstanceId, &'a Block<'a>, &'a Given<'a>),
    /// A part that builds on the one that it replaces, in this slot, and leaves out other entries of that one.
    DroppedEntries(InstanceId, &'a Block<'a>, SlotId),
    Fault(InstanceId, Box<Problem>),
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
        Self::new(creature.game).finished(creature)
    }

    pub(super) fn finished(mut self, creature: &'a Creature<'a>) -> Self {
        let root = self.add(creature);
        self.finish(root);
        self
    }

    /// Works out every stat and check of the instances from `first` on, up to the next creature.
    pub fn finish(&mut self, first: InstanceId) {
        let mut registers = Registers::new();
        for instance in self.up_to_next_creature(first).iter() {
            self.inside(instance, &[], |evaluator| evaluator.finish_instance(instance, &mut registers));
            if !self.instances[instance].is_inherited {
                self.check_expectations(instance);
            }
        }
        if self.findings.len() > 1 {
            self.drop_repeats();
        }
        if self.instances.get(first).is_some_and(|instance| instance.scope == CREATURE) {
            let waivers = &self.instances[first].creature.waivers;
            if !waivers.is_empty() {
                let used: FxHashSet<&str> =
                    self.findings.iter().filter_map(|it| self.waivable_code(it)).collect();
                let unused = waivers.values().filter(|waiver| !used.contains(&*waiver.code));
                self.findings.extend(unused.map(|waiver| Finding::UnusedWaiver(first, waiver)));
            }
        }
    }

    pub fn tally(&self) -> Tally {
        Tally::of(self.findings.iter().map(|finding| self.severity(finding)))
    }

    fn finish_instance(&mut self, instance: InstanceId, registers: &mut Registers) {
        let (game, scope) = (self.game, self.instances[instance].scope);
        let Frame { base, .. } = self.frame;
        // A trace shows every read.
        let short_way = self.optimised.filter(|_| !T::ON).map(|optimised| &optimised.scopes[scope]);
        if let Some(forms) = short_way {
            self.fill_at_hand(&forms.filling, registers);
        }
        for &slot in &game.scopes[scope].results {
            let value = self.read_at(instance, base, slot);
            if value.is_final() {
                continue;
            } else if game.scopes[scope].slots[slot].is_stat {
                self.report(value);
            } else {
                self.report_raised(value);
            }
        }
        if !self.script_formulas.is_empty() {
            self.report_script_formulas(instance);
            self.find_dropped_entries(instance);
        }
        if self.has_plus {
            self.find_plus_signs(instance);
        }
        let Some(optimised) = self.optimised else {
            return game.scopes[scope].checks.iter().for_each(|&check| self.run_as_written(check));
        };
        if let Some(forms) = short_way {
            self.run_program(&forms.screening, registers);
        }
        for test in &optimised.scopes[scope].checks {
            match &test.condition {
                _ if !T::ON && test.register.is_some_and(|register| registers[register] == Value::NO) => {}
                Some(condition) => self.test_check(test.check, test.item, condition),
                None => self.run_as_written(test.check),
            }
        }
    }

    /// A script's formula that fails is a mistake, even if no rule reads it.
    fn report_script_formulas(&mut self, instance: InstanceId) {
        for (_, given) in self.entries_in_force(instance, |given| given.formula().is_some()) {
            let value = self.read(instance, given.slot);
            self.report(value);
        }
    }

    pub(super) fn run_as_written(&mut self, check: CheckId) {
        let Check { each, condition: Some(condition), .. } = &self.game.checks[check] else { return };
        self.for_each(each.as_ref(), |evaluator, passed| match passed {
            Ok(()) => evaluator.test_check(check, None, condition),
            Err(absent) => drop(evaluator.report(absent)),
        });
    }

    /// A loop's items are the locals, unless it is unrolled: then its item is given here.
    #[inline(always)]
    fn test_check(&mut self, check: CheckId, unrolled: Option<Value>, condition: &'a Expr) {
        let instance = self.frame.instance;
        self.tracer.enter(Event::Check(check, instance, self.locals[self.frame.locals..].last().copied()));
        let result = self.test(condition);
        self.tracer.leave(result.map_or_else(|absent| absent, Value::flag));
        match result {
            Ok(false) => {}
            Ok(true) => {
                let locals = self.locals[self.frame.locals..].iter().copied().chain(unrolled).collect();
                self.findings.push(Finding::Raised { check, instance, locals })
            }
            Err(absent) => drop(self.report(absent)),
        }
    }

    fn check_expectations(&mut self, instance: InstanceId) {
        let block = self.instances[instance].block;
        for expectation in &block.remarks().expectations {
            let value = self.read(instance, self.game.scopes[block.scope].stats[expectation.stat].slot);
            let holds = match (self.figure(value), &expectation.figure) {
                // The failure is reported already.
                _ if value.is_failed() => true,
                (Some(Figure::Text(found)), Figure::Text(expected)) => same_name(&found, expected),
                (Some(Figure::Chance(found) | Figure::Mean(found)), expected)
                    if let Some((expected, _)) = expected.number() =>
                {
                    let (gap, leeway) = (found.minus(expected), Real::from(expectation.leeway));
                    gap.compare(leeway).is_le() && gap.plus(leeway).compare(Real::ZERO).is_ge()
                }
                (found, expected) => found.as_ref() == Some(expected),
            };
            self.findings.extend((!holds).then_some(Finding::Unexpected(instance, expectation, value)));
        }
    }

    /// A function that raises an error or meets a fault does so each time that it is called.
    fn drop_repeats(&mut self) {
        let repeats = |finding: &Finding| match finding {
            Finding::Raised { check, instance, locals } if self.game.checks[*check].condition.is_none() => {
                Some((*instance, Ok((*check, locals.clone()))))
            }
            Finding::Fault(instance, problem) => Some((
                *instance,
                Err((
                    problem.place().map(|place| (Arc::as_ptr(&place.source), place.span)),
                    problem.message.clone(),
                )),
            )),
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
        self.instances[finding.instance()].creature.waivers.get(self.waivable_code(finding)?)
    }

    pub(super) fn severity(&self, finding: &Finding) -> Severity {
        match finding {
            _ if self.waiver(finding).is_some() => Severity::Waived,
            Finding::Raised { check, .. } => self.game.checks[*check].severity,
            Finding::Unexpected(..) => Severity::Error,
            Finding::UnusedWaiver(..) | Finding::PlusSign(..) | Finding::DroppedEntries(..) => {
                Severity::Warning
            }
            Finding::Fault(..) => Severity::Fatal,
        }
    }
}

impl Finding<'_> {
    pub(super) fn is_fault(&self) -> bool {
        matches!(self, Self::Fault(..))
    }

    pub(super) fn instance(&self) -> InstanceId {
        let (Self::Raised { instance, .. }
        | Self::Unexpected(instance, ..)
        | Self::UnusedWaiver(instance, _)
        | Self::PlusSign(instance, ..)
        | Self::DroppedEntries(instance, ..)
        | Self::Fault(instance, _)) = self;
        *instance
    }
}
