//! Any operation, by going through the values of its operands and asking the evaluator about each.

use super::term::{UNMET, fraction};
use super::{Term, Translator, term_of};
use crate::eval::{Evaluator, NoTrace};
use crate::rulebook::{Expr, Op};
use crate::search::encode::Condition;
use crate::search::solver::Linear;
use crate::value::{Tag, Value};

/// The most combinations of operands that one operation is worked out for.
const COMBINATIONS: usize = 2_000;
/// What one question to the evaluator counts towards the limit on work.
const EVALUATION_STEPS: usize = 20;

type Operation<'o, 's, 'a> = &'o mut dyn FnMut(&mut Translator<'s, 'a>, &[Term]) -> Term;

impl<'s, 'a> Translator<'s, 'a> {
    /// Runs an operation on each combination of the operands' values. None that it is given is open.
    pub(super) fn pointwise(&mut self, operands: &[Term], operation: Operation<'_, 's, 'a>) -> Term {
        if operands.iter().all(Term::is_fixed) {
            return operation(self, operands);
        }
        let ratios: Option<Vec<_>> = operands.iter().map(Term::ratio).collect();
        if let Some(ratios) = ratios
            && let Some(rows) = self.encoder.table(&ratios.iter().map(|it| &it.sum).collect::<Vec<&Linear>>())
        {
            let cases = rows.into_iter().map(|(when, values)| {
                let values: Vec<Term> =
                    values.iter().zip(&ratios).map(|(&top, it)| fraction(top, it.denominator)).collect();
                (Condition::is_one(when), operation(self, &values))
            });
            let cases = cases.collect();
            return self.merge(cases);
        }
        let operands: Vec<Term> = operands.iter().map(|operand| self.spelt_out(operand)).collect();
        let count = operands.iter().fold(1_usize, |count, it| count.saturating_mul(it.cases().count()));
        if count > COMBINATIONS {
            self.encoder.lacked_bounds = true;
            return Term::Unknown;
        }
        let cases = (0..count).map(|mut combination| {
            let picked: Vec<_> = (operands.iter())
                .filter_map(|operand| {
                    let size = operand.cases().count();
                    let case = operand.cases().nth(combination % size);
                    combination /= size;
                    case
                })
                .collect();
            let values: Vec<Term> = picked.iter().map(|case| case.1.clone()).collect();
            (Condition::all(picked.iter().map(|case| case.0.clone())), operation(self, &values))
        });
        let cases = cases.collect();
        self.merge(cases)
    }

    /// The same term with a case for each value, where it has few enough.
    pub(super) fn spelt_out(&mut self, term: &Term) -> Term {
        let mut cases = Vec::new();
        for (outer, term) in term.cases() {
            match term {
                Term::Flag(holds) => cases.extend([
                    (outer.and(holds), Value::YES.into()),
                    (outer.and(&holds.not()), Value::NO.into()),
                ]),
                Term::Number(ratio) => match self.encoder.table(&[&ratio.sum]) {
                    Some(rows) => cases.extend(rows.into_iter().map(|(when, values)| {
                        (outer.and(&Condition::is_one(when)), fraction(values[0], ratio.denominator))
                    })),
                    None => cases.push((outer.clone(), Term::Given)),
                },
                _ => cases.push((outer.clone(), term.clone())),
            }
        }
        if cases.len() == 1 { cases.remove(0).1 } else { Term::Cases(cases.into()) }
    }

    /// An operation that reads nothing but its operands, and needs them all. Where the evaluator finds it
    /// blank or unmet, it is `missing`.
    pub(super) fn apply(&mut self, expr: &Expr, operands: &[Term], missing: Value) -> Term {
        self.pointwise(operands, &mut |it, operands| {
            Term::spoiled(operands).unwrap_or_else(|| {
                let (mut copy, mut operands) = (expr.clone(), operands.iter());
                copy.for_each_child_mut(&mut |child| fill(child, operands.next()));
                it.ask(copy, missing)
            })
        })
    }

    /// A blank adds nothing to a list.
    pub(super) fn list(&mut self, expr: &Expr, terms: &[(bool, Expr)]) -> Term {
        let terms: Vec<Term> = terms.iter().map(|(_, term)| self.translate(term)).collect();
        let empty = Term::Rows(Vec::new().into());
        let terms = terms.iter().map(|term| {
            self.map(term, |_, it| if it.known() == Some(Value::BLANK) { &empty } else { it }.clone())
        });
        let terms: Vec<Term> = terms.collect();
        self.in_order(expr, &terms)
    }

    /// A mean over throws. Its operands are the largest pieces of it that no throw has a say in.
    pub(super) fn mean(&mut self, expr: &Expr) -> Term {
        let (depth, mut operands) = (self.locals.len(), Vec::new());
        if !for_each_operand(&mut expr.clone(), depth, &mut |operand| operands.push(self.translate(operand)))
        {
            return Term::Unknown;
        }
        self.pointwise(&operands, &mut |it, operands| {
            if Term::spoiled(operands).is_some() {
                return Term::Unknown;
            }
            let (mut copy, mut operands) = (expr.clone(), operands.iter());
            for_each_operand(&mut copy, depth, &mut |operand| fill(operand, operands.next()));
            it.ask(copy, UNMET)
        })
    }

    /// What the evaluator gives for a formula of constants.
    fn ask(&mut self, formula: Expr, missing: Value) -> Term {
        let mut has_instance = false;
        formula.walk(&mut |it| has_instance |= it.constant().is_some_and(|it| it.is(Tag::Instance)));
        if has_instance || !self.spend(EVALUATION_STEPS) {
            return Term::Unknown;
        }
        let (blank, formula) = (formula.with(Op::Constant(Value::BLANK)), formula);
        let formula = blank.clone().with(Op::Otherwise(Box::new([formula, blank])));
        let mut evaluator = Evaluator::<NoTrace>::new(self.game);
        let root = evaluator.add(self.start.creature);
        match evaluator.evaluate(root, &formula) {
            Value::BLANK => missing.into(),
            value => term_of(value, Some(&evaluator)),
        }
    }
}

fn fill(operand: &mut Expr, term: Option<&Term>) {
    operand.op = match term {
        Some(Term::Text(words)) => Op::Words(words.as_ref().into()),
        Some(Term::Rows(rows)) => {
            Op::List(rows.iter().map(|&row| (false, operand.with(Op::Constant(row.into())))).collect())
        }
        _ => Op::Constant(term.and_then(Term::known).unwrap_or(Value::BLANK)),
    };
}

/// Visits the pieces of a formula that read neither a throw nor a local past `depth`, and counts the locals
/// of the rest from there. Gives whether the rest reads nothing else.
fn for_each_operand(expr: &mut Expr, depth: usize, visit: &mut dyn FnMut(&mut Expr)) -> bool {
    let mut is_inner = false;
    expr.walk(&mut |it| {
        is_inner |= matches!(it.op, Op::Throw(_)) || matches!(it.op, Op::Local(local) if local >= depth)
    });
    match &mut expr.op {
        Op::Mean { .. } => {}
        _ if !is_inner => {
            visit(expr);
            return true;
        }
        Op::Local(local) => *local -= depth,
        Op::Throw(_) | Op::Sum(_) | Op::Arithmetic(..) | Op::Compare(..) | Op::Not(_) | Op::If(_) => {}
        Op::Fold(..) | Op::Builtin(..) | Op::RoundedPower(..) | Op::Chance(..) | Op::MeanOfRoll(_) => {}
        _ => return false,
    }
    let mut is_closed = true;
    expr.for_each_child_mut(&mut |child| is_closed &= for_each_operand(child, depth, visit));
    is_closed
}
