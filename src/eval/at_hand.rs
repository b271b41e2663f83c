//! The short way through the commonest formulas: whole numbers that are worked out already.
//!
//! Nothing here changes any state or calls anything, so it needs no stack frame. Wherever it
//! gives no answer, the formula runs in the usual way. Formulas that run as written never take it.

use super::{Evaluator, InstanceId, Tracer};
use crate::rulebook::{Expr, Op, SlotId};
use crate::value::Value;

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    #[inline(always)]
    pub(super) fn whole_at_hand(&self, expr: &Expr) -> Option<i64> {
        self.value_at_hand(self.frame.base, expr)?.as_whole()
    }

    /// The same, for a whole formula of any instance.
    #[inline(always)]
    pub(super) fn whole_at_hand_in(&self, instance: InstanceId, expr: &Expr) -> Option<i64> {
        self.value_at_hand(self.instances[instance].base, expr)?.as_whole()
    }

    /// What a constant, a slot or a cell holds now. It may be pending, or a cell's formula.
    #[inline(always)]
    fn value_at_hand(&self, base: usize, expr: &Expr) -> Option<Value> {
        let slot = |slot: SlotId| self.values.get(base + slot.index()).copied();
        match &expr.op {
            _ if T::ON || self.optimised.is_none() => None,
            Op::Slot(index) => slot(*index),
            Op::Constant(value) => Some(*value),
            Op::Cell { row, offset, key: None } => {
                let (Op::Slot(index), tables) = (&row.op, &self.game.tables) else { return None };
                tables.cells.get(tables.rows.get(slot(*index)?.as_row()?)?.first_cell + *offset).copied()
            }
            _ => None,
        }
    }

    /// The sum of the first terms, and the terms that are left.
    #[inline(always)]
    pub(super) fn sum_at_hand(&self, mut terms: &'a [(bool, Expr)]) -> (Value, &'a [(bool, Expr)]) {
        let mut total = 0_i64;
        while let [(subtracted, term), rest @ ..] = terms
            && let Some(term) = self.whole_at_hand(term)
            && let Some(next) = if *subtracted { total.checked_sub(term) } else { total.checked_add(term) }
        {
            (total, terms) = (next, rest);
        }
        (Value::whole(total), terms)
    }

    #[inline(always)]
    pub(super) fn flag_at_hand(&self, condition: &Expr) -> Option<bool> {
        let Op::Compare(comparison, operands) = &condition.op else { return None };
        Some(comparison.holds(self.whole_at_hand(&operands[0])?.cmp(&self.whole_at_hand(&operands[1])?)))
    }
}
