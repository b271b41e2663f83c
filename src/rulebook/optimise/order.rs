//! An order of a scope's slots in which each seldom waits for another.

use super::OptimisedScope;
use crate::rulebook::{Expr, Op, Scope, SlotId, Type};
use crate::value::Value;

pub fn of(scope: &Scope, forms: &OptimisedScope) -> Vec<SlotId> {
    // Each slot is visited twice: to queue what it reads, and then to take its own turn.
    let mut queue: Vec<(SlotId, bool)> = Vec::new();
    forms.checks.iter().filter_map(|test| test.condition.as_ref()).for_each(|it| queue_reads(it, &mut queue));
    queue.extend(scope.results.iter().map(|&slot| (slot, false)));
    let (mut seen, mut order) = (vec![false; scope.slots.len()], Vec::new());
    while let Some((slot, is_ready)) = queue.pop() {
        let Some(formula) = &forms.slots[slot] else { continue };
        if is_ready {
            order.push(slot);
        } else if !std::mem::replace(&mut seen[slot.index()], true)
            && forms.start[slot.index()] == Value::PENDING
        {
            queue.extend((formula.ty != Type::Dice).then_some((slot, true)));
            queue_reads(formula, &mut queue);
        }
    }
    order
}

fn queue_reads(formula: &Expr, queue: &mut Vec<(SlotId, bool)>) {
    formula.walk(&mut |expr| {
        if let Op::Slot(slot) = expr.op {
            queue.push((slot, false));
        }
    });
}
