//! Shorter forms of operators whose operands are partly known.

use crate::rulebook::{Expr, Fold, Items, Op};
use crate::value::{Arithmetic, Comparison, Kind, Value};

pub fn choose(whole: &Expr, [condition, then, otherwise]: [Expr; 3]) -> Expr {
    match condition.constant().and_then(Value::as_flag) {
        Some(true) => then,
        Some(false) => otherwise,
        None => whole.with(Op::If(Box::new([condition, then, otherwise]))),
    }
}

pub fn listed(fold: &Fold, mut items: Vec<Expr>) -> Op {
    let neutral = match fold {
        Fold::Sum => return sum(items.into_iter().map(|item| (false, item)).collect()),
        Fold::Any => Value::NO,
        Fold::All => Value::YES,
        _ => return Op::Fold(fold.clone(), Items::Listed(items)),
    };
    items.retain(|item| item.constant() != Some(neutral));
    match &items[..] {
        [] => Op::Constant(neutral),
        [first, ..] if first.constant().and_then(Value::as_flag).is_some() => first.op.clone(),
        // A comparison is never blank, so it needs no `and` around it to say so.
        [only] if matches!(only.op, Op::Compare(..)) => only.op.clone(),
        _ => Op::Fold(fold.clone(), Items::Listed(items)),
    }
}

pub fn sum(terms: Vec<(bool, Expr)>) -> Op {
    let mut flat = Vec::with_capacity(terms.len());
    for (subtracted, term) in terms {
        match term.op {
            Op::Constant(Value::ZERO) => {}
            Op::Sum(inner) if !subtracted => flat.extend(inner),
            _ => flat.push((subtracted, term)),
        }
    }
    let total = flat.iter().try_fold(Value::ZERO, |total, (subtracted, term)| {
        total
            .calculate(
                if *subtracted { Arithmetic::Subtract } else { Arithmetic::Add },
                term.constant().filter(|value| !value.is_absent())?,
            )
            .ok()
    });
    total.map_or(Op::Sum(flat), Op::Constant)
}

pub fn arithmetic(operator: Arithmetic, [left, right]: [Expr; 2]) -> Op {
    match (left.constant(), right.constant()) {
        (Some(a), Some(b))
            if !a.is_absent()
                && !b.is_absent()
                && let Ok(result) = a.calculate(operator, b) =>
        {
            Op::Constant(result)
        }
        // A sum of one term still reports a blank, and merges into the sum around it.
        (Some(Value::ONE), _) if operator == Arithmetic::Multiply => sum(vec![(false, right)]),
        _ => Op::Arithmetic(operator, Box::new([left, right])),
    }
}

pub fn compare(comparison: Comparison, [left, right]: [Expr; 2]) -> Op {
    let holds =
        left.constant().zip(right.constant()).and_then(|(a, b)| match a.as_number().zip(b.as_number()) {
            Some((a, b)) => Some(comparison.holds(a.cmp(&b))),
            None if comparison.is_about_order() || a.is(Kind::GameText) || b.is(Kind::GameText) => None,
            None => Some((a == b) == (comparison == Comparison::Equal)),
        });
    holds.map_or_else(
        || Op::Compare(comparison, Box::new([left, right])),
        |holds| Op::Constant(Value::flag(holds)),
    )
}
