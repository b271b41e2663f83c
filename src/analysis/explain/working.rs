//! Words a traced formula twice, as written and with its values, keeping only what counted.

use super::reasons::Explainer;
use super::{Basis, Working};
use crate::eval::{Event, Step, StepId};
use crate::rulebook::{Expr, Fold, Items, Op};
use crate::syntax::one_line;
use crate::value::{Arithmetic, Value};

/// A loop with more terms than this shows only the first ones.
const TERMS_FILLED: usize = 12;

#[derive(Default)]
pub struct Worded {
    pub working: Working,
    /// Whether it needs brackets to stand inside another formula.
    is_compound: bool,
}

impl<'a> Explainer<'_, 'a> {
    /// Also links all that the step read.
    pub fn word(&mut self, step: StepId) -> Worded {
        let Step { event, value, .. } = self.steps[step];
        match event {
            Event::Expr(expr) => return self.expression(expr, step),
            Event::Slot(instance, slot) => self.slot(instance, slot, value),
            Event::Cell(cell) => self.cell(cell, step),
            Event::Inherited(instance, slot, depth) => self.inherited(instance, slot, depth, step),
            Event::Summary => {
                for inner in self.inside(step) {
                    if self.expr(inner).is_none_or(|expr| matches!(expr.op, Op::Ruling(_))) {
                        self.word(inner);
                    }
                }
            }
            Event::Turn(_) | Event::Check(..) | Event::Loop => {
                return self.inside(step).fold(Worded::default(), |_, inner| self.word(inner));
            }
        }
        Worded::default()
    }

    fn expression(&mut self, expr: &'a Expr, step: StepId) -> Worded {
        let inside: Vec<StepId> = self.inside(step).collect();
        let steps = self.steps;
        let shares_text =
            |inner: StepId| matches!(steps[inner].event, Event::Expr(it) if it.place.span == expr.place.span);
        let worded = match (&expr.op, &inside[..]) {
            (Op::Mean { .. }, _) => return self.over_throws(expr, step),
            (_, &[.., last]) if matches!(steps[last].event, Event::Summary) => {
                return self.atom(expr, step, &inside);
            }
            (Op::Inherited(_), _) => {
                let filled = self.atom(expr, step, &inside).working.filled;
                return Worded {
                    working: Working { written: "inherited".to_owned(), filled },
                    is_compound: false,
                };
            }
            (Op::Constant(_), _) => return self.spliced(expr, &[]),
            (Op::Ruling(ruling), _) => {
                self.ruling(*ruling);
                return self.atom(expr, step, &[]);
            }
            (Op::If(_), &[condition, branch]) => {
                // The missing branch of `when` has no words of its own.
                let worded = if shares_text(branch) { self.atom(expr, step, &[]) } else { self.word(branch) };
                self.condition(condition);
                worded
            }
            (Op::Otherwise(_) | Op::UnlessLeftOut(_), &[value]) => self.word(value),
            (Op::Otherwise(_), &[value, fallback]) if !self.steps[fallback].value.is_failed() => {
                self.word(value);
                self.word(fallback)
            }
            (Op::Otherwise(_), &[value, fallback]) => {
                let worded = self.word(value);
                self.word(fallback);
                worded
            }
            (Op::Sum(terms), _) => self.sum(terms, &inside),
            (Op::Fold(fold, Items::Each(..)), _) => return self.looped(expr, fold, step, &inside),
            (Op::Call { function, arguments, .. }, [instance, given @ .., _])
                if given.len() == arguments.len() =>
            {
                let first = self.links.len();
                self.word(*instance);
                let worded = self.spliced(expr, given);
                self.call(*function, &inside, first);
                return worded;
            }
            (Op::Not(_) | Op::IsGiven(_), &[operand]) if shares_text(operand) => {
                return self.atom(expr, step, &inside);
            }
            (Op::Builtin(..) | Op::RoundedPower(..) | Op::Chance(..) | Op::MeanOfRoll(_), _) => {
                return self.spliced(expr, &inside);
            }
            (Op::Arithmetic(..) | Op::Compare(..) | Op::Not(_) | Op::IsGiven(_) | Op::Fold(..), _) => {
                let is_call = matches!(&expr.op, Op::Fold(fold, _) if !matches!(fold, Fold::Any | Fold::All));
                let is_compound = !is_call && !self.is_bracketed(expr, &inside);
                return Worded { is_compound, ..self.spliced(expr, &inside) };
            }
            _ => return self.atom(expr, step, &inside),
        };
        if !worded.is_compound || !self.is_bracketed(expr, &inside) {
            return worded;
        }
        let Working { written, filled } = worded.working;
        Worded {
            working: Working { written: format!("({written})"), filled: format!("({filled})") },
            is_compound: false,
        }
    }

    /// A chance or a mean, with each roll filled in, and all else that is the same for every throw.
    fn over_throws(&mut self, expr: &Expr, step: StepId) -> Worded {
        let (mut fixed, mut next) = (Vec::new(), step + 1);
        while next < self.steps[step].end {
            // What needs a throw has failed, in the first run.
            let needs_throw = self.steps[next].value.is_failed() && self.expr(next).is_some();
            if !needs_throw {
                fixed.push(next);
            }
            next = if needs_throw { next + 1 } else { self.steps[next].end };
        }
        fixed.sort_by_key(|&step| self.expr(step).map_or(u32::MAX, |it| it.place.span.start));
        self.spliced(expr, &fixed)
    }

    /// Something that is filled in whole, such as `size.health`.
    fn atom(&mut self, expr: &Expr, step: StepId, inside: &[StepId]) -> Worded {
        // What is looked up comes before what it is looked up by.
        let (found, keys): (Vec<StepId>, Vec<StepId>) =
            inside.iter().partition(|&&inner| self.expr(inner).is_none());
        for inner in found.into_iter().chain(keys) {
            self.word(inner);
        }
        let working = Working { written: one_line(expr.place.text()), filled: self.shown(step) };
        Worded { working, is_compound: false }
    }

    /// The formula as written, with each operand that ran replaced by its own wording.
    fn spliced(&mut self, expr: &Expr, operands: &[StepId]) -> Worded {
        let (text, whole) = (expr.place.source.text(), expr.place.span.range());
        let (mut working, mut done) = (Working::default(), whole.start);
        for &operand in operands {
            let (worded, span) = (self.word(operand), self.expr(operand).map(|it| it.place.span.range()));
            let Some(span) = span.filter(|span| done <= span.start && span.end <= whole.end) else {
                continue;
            };
            let signs: &[char] = match expr.op {
                Op::Arithmetic(Arithmetic::Multiply, _) => &['+', '-'],
                Op::Arithmetic(..) => &['+', '-', '/'],
                _ => &[],
            };
            working.push(&text[done..span.start], &self.guarded(worded, operand, signs));
            done = span.end;
        }
        working.push(&text[done..whole.end], &Working::default());
        let working = Working { written: one_line(&working.written), filled: one_line(&working.filled) };
        Worded { working, is_compound: false }
    }

    fn sum(&mut self, terms: &[(bool, Expr)], steps: &[StepId]) -> Worded {
        let is_zero = |step: StepId| self.steps[step].value == Value::ZERO;
        let folds: Vec<bool> = steps.iter().map(|&step| is_zero(step)).collect();
        let (all_zero, mut kept) = (!folds.contains(&false), Vec::new());
        for (((subtracted, _), &step), is_zero) in terms.iter().zip(steps).zip(folds) {
            if is_zero && !all_zero {
                self.fold_away(step);
            } else {
                kept.push((*subtracted, step, self.word(step)));
            }
        }
        if let [(false, _, only)] = &mut kept[..] {
            return std::mem::take(only);
        }
        let mut working = Working::default();
        for (position, (subtracted, step, term)) in kept.into_iter().enumerate() {
            let sign = [["", "-"], [" + ", " - "]][position.min(1)][usize::from(subtracted)];
            working.push(sign, &self.guarded(term, step, if sign.is_empty() { &[] } else { &['+', '-'] }));
        }
        Worded { working, is_compound: true }
    }

    /// Keeps the turns that made the answer.
    fn looped(&mut self, expr: &'a Expr, fold: &Fold, step: StepId, inside: &[StepId]) -> Worded {
        let Op::Fold(_, Items::Each(_, body)) = &expr.op else { return Worded::default() };
        let (answer, mut terms) = (self.steps[step].value, Vec::new());
        let mut inside: Vec<StepId> = inside.iter().rev().copied().collect();
        while let Some(inner) = inside.pop() {
            let Event::Turn(_) = self.steps[inner].event else {
                self.word(inner);
                continue;
            };
            // The turn of an outer loop stands for those of the loop inside it.
            if self.inside(inner).any(|turn| matches!(self.steps[turn].event, Event::Turn(_))) {
                inside.extend(Vec::from_iter(self.inside(inner)).into_iter().rev());
                continue;
            }
            let ran = self
                .inside(inner)
                .last()
                .filter(|&last| self.expr(last).is_some_and(|it| std::ptr::eq(it, &**body)));
            let counted = ran.filter(|&body| match (fold, self.steps[body].value) {
                (Fold::Sum, value) => value != Value::ZERO,
                (Fold::Count, value) => !value.is_absent() && value != Value::NO,
                (Fold::Product, value) => value != Value::ONE,
                (Fold::Any | Fold::All | Fold::First, value) => value == answer,
                (_, value) => !value.is_absent() || value == answer,
            });
            match counted {
                Some(body) => {
                    terms.push(self.shown(body));
                    self.word(inner);
                }
                None => self.fold_away(inner),
            }
        }
        let mut worded = self.atom(expr, step, &[]);
        let written = &worded.working.written;
        let name = written.trim_start_matches('(').split('(').next().unwrap_or_default();
        if terms.len() > 1 && matches!(fold, Fold::Sum | Fold::Product | Fold::Min | Fold::Max) {
            let more = if terms.len() > TERMS_FILLED { ", …" } else { "" };
            terms.truncate(TERMS_FILLED);
            worded.working.filled = format!("{name}({}{more})", terms.join(", "));
        }
        worded
    }

    /// Links what chose a branch. A plain flag speaks for itself.
    fn condition(&mut self, step: StepId) {
        match self.expr(step) {
            Some(expr)
                if !matches!(
                    expr.op,
                    Op::Slot(_) | Op::SlotOf(..) | Op::Entry { .. } | Op::Cell { .. } | Op::Ruling(_)
                ) =>
            {
                self.formula(step, Basis::Condition, &expr.place)
            }
            _ => drop(self.word(step)),
        }
    }

    fn fold_away(&mut self, step: StepId) {
        let first = self.links.len();
        self.word(step);
        self.links[first..].iter_mut().for_each(|link| link.is_folded = true);
    }

    /// Puts brackets round a value such as `-1` or `1-3/8`, whose signs would be read as operators.
    fn guarded(&self, worded: Worded, step: StepId, signs: &[char]) -> Working {
        let Working { written, filled } = worded.working;
        let needs_brackets = filled.contains(signs) && filled != written && filled == self.shown(step);
        Working { written, filled: if needs_brackets { format!("({filled})") } else { filled } }
    }

    /// Whether the formula's text starts with a bracket of its own, and not one of its first operand.
    fn is_bracketed(&self, expr: &Expr, inside: &[StepId]) -> bool {
        let whole = expr.place.span;
        let mut operands = inside.iter().filter_map(|&inner| Some(self.expr(inner)?.place.span));
        expr.place.text().starts_with('(') && !operands.any(|span| span.start == whole.start && span != whole)
    }

    fn expr(&self, step: StepId) -> Option<&'a Expr> {
        if let Event::Expr(expr) = self.steps[step].event { Some(expr) } else { None }
    }
}

impl Working {
    fn push(&mut self, between: &str, operand: &Self) {
        self.written.extend([between, &operand.written]);
        self.filled.extend([between, &operand.filled]);
    }
}
