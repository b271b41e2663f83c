//! Chances and means. A formula with throws runs once for each way that they can fall.

use super::{Evaluator, InstanceId, Tracer};
use crate::limits;
use crate::rulebook::{Expr, Op, Type};
use crate::value::{
    ArithmeticError, Comparison, Distribution, Histogram, Real, Roll, Spread, Value, odds_of,
};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// So much work on a roll's odds counts as one step of an evaluation.
const WORK_PER_STEP: usize = 1_000;
/// Enough stack for one more throw.
const THROW_STACK: usize = 1 << 18;

#[derive(Default)]
pub(super) struct Odds<'a> {
    /// The odds that this evaluation has paid for.
    known: FxHashMap<Value, Arc<Distribution>>,
    run: Run<'a>,
}

/// One run of a formula. It starts with the totals of its first throws, and fails if it needs one more.
#[derive(Default)]
struct Run<'a> {
    totals: Vec<(&'a Expr, i64)>,
    used: usize,
    /// The throw that it needed, and its roll.
    needed: Option<(&'a Expr, Value)>,
}

/// What one run comes to.
enum Attempt<'a> {
    Gives(Real),
    /// It reached this throw, whose total is not fixed yet.
    Needs(&'a Expr, Arc<Distribution>),
}

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    #[inline(never)]
    pub(super) fn mean(&mut self, body: &'a Expr, cost: usize) -> Value {
        let outer = std::mem::take(&mut self.odds_mut().run);
        let mean = self.mean_from_here(body, cost);
        self.odds_mut().run = outer;
        match mean {
            Ok(mean) => Value::from_odds(mean, body.ty == Type::Flag),
            Err(absent) => absent,
        }
    }

    /// The mean over all the throws that come after those whose totals are fixed.
    fn mean_from_here(&mut self, body: &'a Expr, cost: usize) -> Result<Real, Value> {
        let (throw, distribution) = match self.attempt(body, cost)? {
            Attempt::Gives(number) => return Ok(number),
            Attempt::Needs(throw, distribution) => (throw, distribution),
        };
        let far: Vec<i64> = distribution.far_totals().collect();
        stacker::maybe_grow(THROW_STACK, 32 * THROW_STACK, || {
            distribution.mean_of(|total| {
                self.with_total((throw, total), far.contains(&total), |it| it.mean_from_here(body, cost))
            })
        })
    }

    /// The values behind what `Game::compile_odds` made of a number, with the roll if it is just one.
    /// There are none if it fails, which counts as a problem.
    pub fn spread(&mut self, instance: InstanceId, mean: &'a Expr) -> Option<(Option<Roll>, Spread)> {
        let spread = |evaluator: &mut Self| match &mean.op {
            Op::MeanOfRoll(formula) => {
                let roll = evaluator.eval(formula);
                Ok((roll.as_roll(), Spread::of_roll(&*evaluator.distribution(roll, formula)?)))
            }
            Op::Mean { body, cost } => Ok((None, evaluator.histogram_from_here(body, *cost)?.finish())),
            _ => Err(Value::BLANK),
        };
        // Its mean has been paid for already, and this is the same walk.
        self.steps_left = limits::EVALUATION_STEPS as isize;
        self.inside(instance, &[], spread).map_err(|absent| self.report(absent)).ok()
    }

    fn histogram_from_here(&mut self, body: &'a Expr, cost: usize) -> Result<Histogram, Value> {
        let (throw, distribution) = match self.attempt(body, cost)? {
            Attempt::Gives(number) => {
                return number
                    .to_number()
                    .map(Histogram::certain)
                    .map_err(|error| self.impossible(error, body));
            }
            Attempt::Needs(throw, distribution) => (throw, distribution),
        };
        let mut histogram = Histogram::default();
        let mut after = |total, is_far| {
            stacker::maybe_grow(THROW_STACK, 32 * THROW_STACK, || {
                self.with_total((throw, total), is_far, |it| it.histogram_from_here(body, cost))
            })
        };
        for outcome in distribution.outcomes() {
            histogram.add(after(outcome.total, false)?, outcome.chance);
        }
        for far in distribution.far_totals().flat_map(|total| after(total, true)) {
            histogram.add(far, Real::ZERO);
        }
        Ok(histogram)
    }

    /// Runs a formula with the totals that are fixed so far.
    #[inline(always)]
    fn attempt(&mut self, body: &'a Expr, cost: usize) -> Result<Attempt<'a>, Value> {
        if !self.spend(cost, || body.place.clone()) {
            return Err(Value::FAILED);
        }
        self.odds_mut().run.used = 0;
        let value = self.eval(body);
        let Some((throw, roll)) = self.odds_mut().run.needed.take() else {
            let number = value.as_flag().map(|holds| Real::from(i64::from(holds))).or(value.as_real());
            return number.map(Attempt::Gives).ok_or_else(|| self.lacking(value, body));
        };
        self.tracer.summarise();
        Ok(Attempt::Needs(throw, self.distribution(roll, throw)?))
    }

    /// Goes on with one more total fixed. A far total only probes an open end, so it raises no problem.
    fn with_total<R>(&mut self, fixed: (&'a Expr, i64), is_far: bool, run: impl FnOnce(&mut Self) -> R) -> R {
        self.odds_mut().run.totals.push(fixed);
        let result = if is_far { self.aside(run) } else { run(self) };
        self.odds_mut().run.totals.pop();
        result
    }

    #[inline(never)]
    pub(super) fn throw(&mut self, throw: &'a Expr, roll: &'a Expr) -> Value {
        if let Some(total) = self.odds_mut().run.take_total(throw) {
            return total;
        }
        let value = self.eval(roll);
        if value.is_absent() {
            return self.lacking(value, roll);
        }
        // A throw inside the roll's own formula comes before it.
        let run = &mut self.odds_mut().run;
        run.take_total(throw).unwrap_or_else(|| {
            run.needed.get_or_insert((throw, value));
            Value::FAILED
        })
    }

    #[inline(never)]
    pub(super) fn chance(
        &mut self,
        expr: &'a Expr,
        comparison: Comparison,
        [left, right]: &'a [Expr; 2],
    ) -> Value {
        let (a, b) = (self.eval(left), self.eval(right));
        if let Some(absent) = self.either_absent((a, left), (b, right)) {
            return absent;
        }
        let chance = match (a.as_real(), b.as_real()) {
            (Some(a), Some(b)) => Ok(i64::from(comparison.holds(a.compare(b))).into()),
            (None, Some(target)) => self.chance_against_number((a, left), comparison, target),
            (Some(target), None) => self.chance_against_number((b, right), comparison.mirrored(), target),
            (None, None) => self.distribution(a, left).and_then(|a| {
                let b = self.distribution(b, right)?;
                let is_paid =
                    self.spend((a.outcomes().len() + b.outcomes().len()) / 16, || expr.place.clone());
                if is_paid { Ok(a.chance_against(comparison, &b)) } else { Err(Value::FAILED) }
            }),
        };
        chance.map_or_else(|failed| failed, |chance| Value::from_odds(chance, true))
    }

    fn chance_against_number(
        &mut self,
        (roll, expr): (Value, &'a Expr),
        comparison: Comparison,
        target: Real,
    ) -> Result<Real, Value> {
        let target = target.to_number().map_err(|error| self.impossible(error, expr))?;
        Ok(self.distribution(roll, expr)?.chance(comparison, target))
    }

    /// Plain dice average a whole number or a half, which is as exact as any other number of a game.
    #[inline(never)]
    pub(super) fn mean_of_roll(&mut self, expr: &'a Expr, formula: &'a Expr) -> Value {
        let value = self.eval(formula);
        if let Some(dice) = value.as_dice() {
            return dice.average().map_or_else(|error| self.impossible(error, expr), Value::from);
        }
        let mean = match value.as_roll() {
            None => Err(self.lacking(value, formula)),
            Some(roll) if roll.keeps_some_dice() => self.distribution(value, formula).map(|odds| odds.mean()),
            Some(roll) => roll.mean().map_err(|error| self.impossible(error.into(), expr)),
        };
        match mean {
            Ok(mean) if let Some(number) = mean.exact().filter(|number| number.terms().1 <= 2) => {
                number.into()
            }
            Ok(mean) => Value::from_odds(mean, false),
            Err(absent) => absent,
        }
    }

    /// Each roll is paid for once in an evaluation, whether or not another has worked its odds out already.
    fn distribution(&mut self, roll: Value, expr: &'a Expr) -> Result<Arc<Distribution>, Value> {
        if let Some(known) = self.odds_mut().known.get(&roll) {
            return Ok(Arc::clone(known));
        }
        let work = roll.as_roll().as_ref().map_or(Ok(0), Roll::work_for_odds);
        let work = work.map_err(|error| self.impossible(ArithmeticError::Roll(error), expr))?;
        if !self.spend(1 + work / WORK_PER_STEP, || expr.place.clone()) {
            return Err(Value::FAILED);
        }
        let distribution = odds_of(roll).map_err(|error| self.impossible(error.into(), expr))?;
        self.odds_mut().known.insert(roll, Arc::clone(&distribution));
        Ok(distribution)
    }

    fn odds_mut(&mut self) -> &mut Odds<'a> {
        self.odds.get_or_insert_default()
    }
}

impl Run<'_> {
    fn take_total(&mut self, throw: &Expr) -> Option<Value> {
        let &(_, total) = self.totals.get(self.used).filter(|(fixed, _)| std::ptr::eq(*fixed, throw))?;
        self.used += 1;
        Some(Value::whole(total))
    }
}
