//! Shorter forms of one operation whose operands are partly known.

use crate::rulebook::{CellId, Expr, Fold, Game, Items, Op, Type};
use crate::value::{Arithmetic, Comparison, Value};
use rustc_hash::FxHashSet;

/// A cell that becomes a constant is added to `folded`.
pub fn simplify(game: &Game, expr: &mut Expr, folded: &mut FxHashSet<CellId>) {
    let position = |key: &Expr| Some(game.tables.rows[key.constant()?.as_row()?].position);
    let simpler = match &mut expr.op {
        Op::Ruling(ruling) => Some(Op::Constant(game.rulings[*ruling].answer)),
        Op::Entry { instance, first, key } => position(key).map(|position| match instance.op {
            Op::This => Op::Slot(*first + position),
            _ => Op::SlotOf(instance.clone(), *first + position),
        }),
        Op::Cell { row, offset, key } => {
            if let Some(position) = key.as_deref().and_then(position) {
                (*offset, *key) = (*offset + position, None);
            }
            let row = row.constant().and_then(Value::as_row);
            let cell = row.filter(|_| key.is_none()).map(|row| game.tables.rows[row].first_cell + *offset);
            let cell = cell.filter(|&cell| game.tables.cells[cell].as_formula().is_none());
            folded.extend(cell);
            cell.map(|cell| Op::Constant(game.tables.cells[cell]))
        }
        Op::Fold(Fold::Sum, Items::Listed(items)) => {
            expr.op = Op::Sum(items.drain(..).map(|item| (false, item)).collect());
            return simplify(game, expr, folded);
        }
        Op::Fold(fold @ (Fold::Any | Fold::All), Items::Listed(items)) => {
            let usual = Value::flag(*fold == Fold::All);
            items.retain(|item| item.constant() != Some(usual));
            match items.first() {
                None => Some(Op::Constant(usual)),
                Some(first) => first.constant().filter(|value| value.as_flag().is_some()).map(Op::Constant),
            }
        }
        Op::Sum(terms) => {
            terms.retain(|(_, term)| term.constant() != Some(Value::ZERO));
            if let [(false, only)] = &terms[..]
                && !may_be_blank(only)
            {
                *expr = only.clone();
                return;
            }
            total(terms).map(Op::Constant)
        }
        Op::Arithmetic(operator, operands) => match (given(&operands[0]), given(&operands[1])) {
            (Some(a), Some(b)) => a.calculate(*operator, b).ok().map(Op::Constant),
            _ => None,
        },
        Op::Compare(comparison, operands) => {
            compare(*comparison, operands).map(|holds| Op::Constant(Value::flag(holds)))
        }
        Op::Not(flag) => {
            flag.constant().and_then(Value::as_flag).map(|flag| Op::Constant(Value::flag(!flag)))
        }
        Op::IsGiven(value) => value.constant().map(|value| Op::Constant(Value::flag(value != Value::BLANK))),
        Op::If(parts) => match parts[0].constant().and_then(Value::as_flag) {
            Some(holds) => return become_branch(parts[if holds { 1 } else { 2 }].clone(), expr),
            None => None,
        },
        Op::Otherwise(both) => match both[0].constant() {
            Some(value) => return become_branch(both[usize::from(value == Value::BLANK)].clone(), expr),
            None => None,
        },
        _ => None,
    };
    if let Some(op) = simpler {
        expr.op = op;
    }
}

/// A blank is reported at the whole choice, and a failure at the branch. One node has one place, so the
/// choice goes only if its branch cannot give both.
fn become_branch(branch: Expr, choice: &mut Expr) {
    if matches!(branch.op, Op::Constant(_) | Op::Slot(_) | Op::Local(_) | Op::SlotOf(..) | Op::Cell { .. }) {
        choice.op = branch.op;
    } else if !may_be_blank(&branch) {
        *choice = branch;
    }
}

fn may_be_blank(expr: &Expr) -> bool {
    !matches!(
        expr.op,
        Op::Sum(_)
            | Op::Arithmetic(..)
            | Op::Compare(..)
            | Op::Not(_)
            | Op::IsGiven(_)
            | Op::Fold(Fold::Sum | Fold::Any | Fold::All, _)
    )
}

fn given(expr: &Expr) -> Option<Value> {
    expr.constant().filter(|value| !value.is_absent())
}

fn total(terms: &[(bool, Expr)]) -> Option<Value> {
    terms.iter().try_fold(Value::ZERO, |total, (subtracted, term)| {
        total.calculate(if *subtracted { Arithmetic::Subtract } else { Arithmetic::Add }, given(term)?).ok()
    })
}

fn compare(comparison: Comparison, [left, right]: &[Expr; 2]) -> Option<bool> {
    let (a, b) = (left.constant()?, right.constant()?);
    match (a.as_number().zip(b.as_number()), left.ty) {
        (Some((a, b)), _) => Some(comparison.holds(a.cmp(&b))),
        (None, Type::Row(_) | Type::Flag) if !comparison.is_about_order() => {
            Some((a == b) == (comparison == Comparison::Equal))
        }
        _ => None,
    }
}
