//! Why a value is absent. A failure is a value like any other, and becomes a problem only if it
//! reaches a result: a stat, a check, a script's formula, or an error that a `let` raises.

use super::findings::Finding;
use super::slots::Active;
use super::{Evaluator, InstanceId, ROOT, Tracer};
use crate::diagnostic::{Code, Problem, quote};
use crate::limits;
use crate::rulebook::{CheckId, Expr, Op};
use crate::value::{ArithmeticError, Tag, Value};
use smallvec::SmallVec;

/// Past so many of one kind, the newest takes the place of the one before, so that memory stays bounded.
const KEPT: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Failures<'a> {
    /// What an unmet value's index picks.
    lacks: SmallVec<[Lack<'a>; 4]>,
    /// What a failed value's index picks, counted from 1.
    failures: Vec<Failure<'a>>,
}

#[derive(Clone, Copy)]
struct Lack<'a> {
    instance: InstanceId,
    /// The operand that is blank, or the look-up that finds nothing.
    expr: &'a Expr,
    /// What was looked up, or else a blank.
    key: Value,
}

struct Failure<'a> {
    instance: InstanceId,
    expr: &'a Expr,
    cause: Cause,
    is_reported: bool,
}

#[derive(Clone)]
pub(super) enum Cause {
    /// Nothing dealt with a blank, or with a look-up of this key that found no row.
    Unmet(Value),
    Arithmetic(ArithmeticError),
    NotWhole(Value),
    /// Each of these reads the next, and the last reads the first.
    Loop(Box<[Active]>),
    /// `otherwise error`, with the locals that its message may read.
    Raised(CheckId, SmallVec<[Value; 1]>),
    /// Two operands failed.
    Both(Value, Value),
}

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    /// What an operation gives when one of its operands is absent.
    #[inline]
    pub(super) fn lacking(&mut self, value: Value, operand: &'a Expr) -> Value {
        if value == Value::BLANK { self.unmet(operand, Value::BLANK) } else { value }
    }

    #[inline(never)]
    pub(super) fn unmet(&mut self, expr: &'a Expr, key: Value) -> Value {
        let lacks = &mut self.failures.lacks;
        lacks.truncate(KEPT);
        lacks.push(Lack { instance: self.frame.instance, expr, key });
        Value::of(Tag::Unmet, lacks.len() - 1)
    }

    /// What an operation on two values gives, if either is absent. A failure outranks a blank.
    pub(super) fn either_absent(
        &mut self,
        left: (Value, &'a Expr),
        right: (Value, &'a Expr),
    ) -> Option<Value> {
        if left.0.is_failed()
            && right.0.is_failed()
            && left.0 != right.0
            && self.failures.failures.len() < KEPT
        {
            return Some(self.fail(left.1, Cause::Both(left.0, right.0)));
        }
        let (value, operand) = if left.0.is_absent() && !right.0.is_failed() { left } else { right };
        value.is_absent().then(|| self.lacking(value, operand))
    }

    #[cold]
    pub(super) fn fail(&mut self, expr: &'a Expr, cause: Cause) -> Value {
        self.fail_in(self.frame.instance, expr, cause)
    }

    fn fail_in(&mut self, instance: InstanceId, expr: &'a Expr, cause: Cause) -> Value {
        let failures = &mut self.failures.failures;
        failures.truncate(KEPT);
        failures.push(Failure { instance, expr, cause, is_reported: false });
        Value::of(Tag::Failed, failures.len())
    }

    #[cold]
    pub(super) fn impossible(&mut self, error: ArithmeticError, expr: &'a Expr) -> Value {
        self.fail(expr, Cause::Arithmetic(error))
    }

    /// An unmet value that nothing can catch any more is a failure.
    pub(super) fn settle(&mut self, value: Value) -> Value {
        let Some(lack) = value.index(Tag::Unmet) else { return value };
        let Lack { instance, expr, key } = self.failures.lacks[lack];
        self.fail_in(instance, expr, Cause::Unmet(key))
    }

    /// Takes a value as a result, so that each failure behind it is a problem. Gives it back, settled.
    #[inline(always)]
    pub(super) fn report(&mut self, value: Value) -> Value {
        if value.is_final() || value == Value::BLANK {
            return value;
        }
        let value = self.settle(value);
        self.report_where(value, |_| true);
        value
    }

    /// The same, for the errors that the game raises only.
    pub(super) fn report_raised(&mut self, value: Value) {
        self.report_where(value, |cause| matches!(cause, Cause::Raised(..)));
    }

    /// Whether a value has failed, for a reason that is not among the problems.
    pub(super) fn has_failed_unreported(&self, value: Value) -> bool {
        let failure = value.index(Tag::Failed).map(|index| self.failures.failures.get(index.wrapping_sub(1)));
        match failure {
            None => false,
            Some(Some(failure)) => !failure.is_reported,
            Some(None) => self.steps_left < 0,
        }
    }

    #[inline(never)]
    fn report_where(&mut self, value: Value, is_wanted: impl Fn(&Cause) -> bool) {
        let (mut queue, mut seen) =
            (SmallVec::<[Value; 4]>::from_elem(value, 1), rustc_hash::FxHashSet::default());
        while let Some(value) = queue.pop() {
            let Some(index @ 1..) = value.index(Tag::Failed) else { continue };
            let failure = &mut self.failures.failures[index - 1];
            if let Cause::Both(left, right) = failure.cause {
                if !failure.is_reported && seen.insert(index) {
                    failure.is_reported = is_wanted(&failure.cause);
                    queue.extend([right, left]);
                }
            } else if !failure.is_reported && is_wanted(&failure.cause) {
                failure.is_reported = true;
                let (instance, expr, cause) = (failure.instance, failure.expr, failure.cause.clone());
                self.add_finding(instance, expr, cause);
            }
        }
    }

    fn add_finding(&mut self, instance: InstanceId, expr: &Expr, cause: Cause) {
        if let Cause::Raised(check, locals) = cause {
            self.findings.push(Finding::Raised { check, instance, locals });
        } else if self.findings.len() < limits::PROBLEMS_KEPT
            || !self.findings.iter().rev().any(Finding::is_fault)
        {
            self.findings.push(Finding::Fault(instance, Box::new(self.describe_failure(expr, &cause))));
        }
    }

    fn describe_failure(&self, expr: &Expr, cause: &Cause) -> Problem {
        let cannot = |message: String| Code::CannotEvaluate.says(message).at(expr.place.clone());
        let written = quote(expr.place.text());
        match cause {
            Cause::Unmet(key) if let Some(key) = self.figure(*key) => {
                cannot(format!("{written} finds no row called {key}")).help("add the row, or say what then happens with `otherwise`")
            }
            Cause::Unmet(_) if matches!(expr.op, Op::Inherited(_)) => cannot("nothing is inherited here, and the input has no default".to_owned()).help("give it a plain value, here or in an ancestor"),
Cause::Unmet(_) => cannot(format!("{written} is not given, and is not taken as 0"))
                .help("give it a value, or skip it in the rule: `… otherwise 0`, `when … is given`, or in a loop `where … is given`"),
            Cause::Arithmetic(ArithmeticError::Roll(error)) if error.is_past_limit() => Code::TooLarge.says(error.to_string()).at(expr.place.clone()),
Cause::Arithmetic(error) => cannot(error.to_string()),
            Cause::NotWhole(number) => cannot(format!("this gives {}, where a whole number is needed", self.figure(*number).map(|it| it.to_string()).unwrap_or_default()))
                .help("say which way it goes, with `round_down(…)` or `round_up(…)`"),
            Cause::Loop(path) => self.describe_loop(path),
            Cause::Raised(..) | Cause::Both(..) => unreachable!("these are not worded here"),
        }
    }

    fn describe_loop(&self, path: &[Active]) -> Problem {
        // A loop through a script's formula is most often that formula's doing, so the path starts there.
        let is_in_script = |active: &Active| matches!(*active, Active::Slot(instance, slot) if self.given(instance, slot).is_some());
        let (before, after) = path.split_at(path.iter().position(is_in_script).unwrap_or(0));
        let name = |&active: &Active| match active {
            Active::Cell(_, formula) => self.game.tables.formulas[formula].name.clone(),
            Active::Slot(instance, slot) => {
                let instance = &self.instances[instance];
                let name = self.game.slot_name(instance.scope, slot);
                if std::ptr::eq(instance, &self.instances[ROOT]) {
                    name
                } else {
                    format!("{name} of {}", instance.block.name)
                }
            }
        };
        let names: Vec<String> = after.iter().chain(before).chain(&after[..1]).map(name).collect();
        let problem = Code::Loop.says(format!("`{}` depends on itself: {}", names[0], names.join(" → ")));
        problem
            .at(self.formula_of(after[0]).place.clone())
            .help("one of these must be worked out without the others")
    }
}
