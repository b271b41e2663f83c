//! The short way through the commonest formulas: those whose operands are worked out already.
//!
//! Nothing here changes a value, fails or counts a step, so it may be tried at any time. Wherever it
//! gives up, the formula runs in the usual way. Formulas that run as written never take it.

use super::{Evaluator, InstanceId, Tracer};
use crate::rulebook::{Collection, Expr, Fold, FormulaId, Items, Op, OptimisedScope, ScopeId};
use crate::value::{Arithmetic, Value};

/// What a formula gives if it is not at hand. Any unfinished, unmet or failed value means the same.
const GIVE_UP: Value = Value::PENDING;
/// The most parameters of a function that is called this way.
const PARAMETERS: usize = 4;

/// What a formula is worked out for.
struct Context<'c> {
    instance: InstanceId,
    slots: &'c [Value],
    locals: &'c [Value],
}

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    #[inline(always)]
    fn may_take_short_way(&self) -> bool {
        !T::ON && self.optimised.is_some()
    }

    /// Fills in all the slots of the current instance that are at hand, each after those that it reads.
    pub(super) fn fill_at_hand(&mut self, scope: &'a OptimisedScope) {
        let (instance, base) = (self.frame.instance, self.frame.base);
        if T::ON {
            return;
        }
        for &slot in &scope.order {
            if let (Value::PENDING, Some(formula)) = (self.values[base + slot.index()], &scope.slots[slot]) {
                let value =
                    self.operand(formula, &Context { instance, slots: &self.values[base..], locals: &[] });
                if value.is_final() {
                    self.values[base + slot.index()] = value;
                }
            }
        }
    }

    /// The value of a whole formula with no locals, if it is at hand and any slot may keep it.
    #[inline(always)]
    pub(super) fn at_hand(&self, instance: InstanceId, formula: &Expr) -> Option<Value> {
        if !self.may_take_short_way() {
            return None;
        }
        let context = Context { instance, slots: &self.values[self.instances[instance].base..], locals: &[] };
        Some(self.operand(formula, &context)).filter(|value| value.is_final())
    }

    /// The sum of the first terms, as far as they are whole and need no working out, and the terms that are left.
    #[inline(always)]
    pub(super) fn sum_at_hand(&self, mut terms: &'a [(bool, Expr)]) -> (Value, &'a [(bool, Expr)]) {
        let mut total = 0_i64;
        while let ([(subtracted, term), rest @ ..], true) = (terms, self.may_take_short_way()) {
            let value = match term.op {
                Op::Slot(slot) => self.values[self.frame.base + slot.index()],
                Op::Constant(value) => value,
                _ => break,
            };
            let Some(next) = value.as_whole().and_then(|term| add(total, *subtracted, term)) else { break };
            (total, terms) = (next, rest);
        }
        (Value::whole(total), terms)
    }

    #[inline(always)]
    fn operand(&self, expr: &Expr, context: &Context) -> Value {
        match expr.op {
            Op::Slot(slot) => context.slots.get(slot.index()).copied().unwrap_or(GIVE_UP),
            Op::Constant(value) => value,
            _ => self.operation(expr, context).unwrap_or(GIVE_UP),
        }
    }

    fn operation(&self, expr: &Expr, context: &Context) -> Option<Value> {
        let whole = |expr: &Expr| self.operand(expr, context).as_whole();
        let flag = |expr: &Expr| self.operand(expr, context).as_flag();
        Some(match &expr.op {
            Op::Local(local) => *context.locals.get(*local)?,
            Op::Cell { row, offset, key: None } => {
                self.cell_at_hand(self.operand(row, context), *offset, context)?
            }
            Op::Sum(terms) => Value::whole(
                terms
                    .iter()
                    .try_fold(0, |total, (subtracted, term)| add(total, *subtracted, whole(term)?))?,
            ),
            Op::Arithmetic(Arithmetic::Multiply, both) => {
                Value::whole(whole(&both[0])?.checked_mul(whole(&both[1])?)?)
            }
            Op::Compare(comparison, both) => {
                let (a, b) = (self.operand(&both[0], context), self.operand(&both[1], context));
                Value::flag(comparison.holds(match a.as_whole().zip(b.as_whole()) {
                    Some((a, b)) => a.cmp(&b),
                    None if comparison.is_about_order() => return None,
                    None => a.as_row()?.cmp(&b.as_row()?),
                }))
            }
            Op::Not(inner) => Value::flag(!flag(inner)?),
            Op::IsGiven(inner) => match self.operand(inner, context) {
                Value::BLANK => Value::NO,
                value => value.is_final().then_some(Value::YES)?,
            },
            Op::If(parts) => self.operand(&parts[if flag(&parts[0])? { 1 } else { 2 }], context),
            Op::Otherwise(both) => match self.operand(&both[0], context) {
                Value::BLANK => self.operand(&both[1], context),
                value => value,
            },
            Op::Fold(fold @ (Fold::Any | Fold::All), Items::Listed(items)) => {
                let usual = *fold == Fold::All;
                for item in items {
                    if flag(item)? != usual {
                        return Some(Value::flag(!usual));
                    }
                }
                Value::flag(usual)
            }
            Op::Fold(fold @ (Fold::Min | Fold::Max), Items::Listed(items)) => {
                let better = if *fold == Fold::Max { i64::max } else { i64::min };
                let (first, rest) = items.split_first()?;
                Value::whole(
                    rest.iter().try_fold(whole(first)?, |best, item| Some(better(best, whole(item)?)))?,
                )
            }
            Op::Fold(Fold::Sum | Fold::Count, Items::Each(each, _)) => {
                let Collection::Parts(Expr { op: Op::This, .. }, kind) = each.over else { return None };
                self.has_none(context.instance, kind).then_some(Value::ZERO)?
            }
            _ => return self.rarer_operation(expr, context),
        })
    }

    #[inline(never)]
    fn rarer_operation(&self, expr: &Expr, context: &Context) -> Option<Value> {
        match &expr.op {
            Op::FindRow { rows, key } => {
                let (list, key) = (self.operand(rows, context).as_list()?, self.operand(key, context));
                self.game.tables.lists[list].find_number(key).map(Value::from)
            }
            Op::SlotOf(instance, slot) => {
                let Op::Enclosing(scope) = instance.op else { return None };
                Some(self.values[self.instances[self.enclosing(context.instance, scope)].base + slot.index()])
            }
            Op::Call { function, instance, arguments } if matches!(instance.op, Op::This) => {
                if self.game.definitions[*function].cost > 0 || arguments.len() > PARAMETERS {
                    return None;
                }
                let mut locals = [Value::BLANK; PARAMETERS];
                for (local, argument) in locals.iter_mut().zip(arguments) {
                    // The usual way works an argument out even if it is not read, which may count steps.
                    *local = Some(self.operand(argument, context)).filter(|value| value.is_final())?;
                }
                Some(self.operand(self.body_of(*function)?, &Context { locals: &locals, ..*context }))
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn cell_at_hand(&self, row: Value, offset: usize, context: &Context) -> Option<Value> {
        let tables = &self.game.tables;
        let Some(row) = row.as_row() else { return Some(row) };
        self.rows_read.note(row);
        let cell = *tables.cells.get(tables.rows.get(row)?.first_cell + offset)?;
        cell.as_formula().map_or(Some(cell), |id| self.cell_formula_at_hand(id, context))
    }

    #[inline(never)]
    fn cell_formula_at_hand(&self, id: FormulaId, context: &Context) -> Option<Value> {
        let formula = &self.game.tables.formulas[id];
        if formula.cost > 0 || formula.scope != self.instances[context.instance].scope {
            return None;
        }
        let value = self.operand(self.optimised?.cells[id].as_ref()?, context);
        value.is_final().then_some(value)
    }

    #[inline(always)]
    fn has_none(&self, instance: InstanceId, kind: ScopeId) -> bool {
        self.instances[instance].parts.is_empty() || self.parts(instance, kind).is_empty()
    }
}

#[inline(always)]
fn add(total: i64, subtracted: bool, term: i64) -> Option<i64> {
    if subtracted { total.checked_sub(term) } else { total.checked_add(term) }
}
