//! Reads slots and cells. A slot is worked out once, when it is first read, so no value can lag
//! behind an input, and the order of definitions cannot matter.

use super::failure::Cause;
use super::{Evaluator, Event, InstanceId, Replaceable, StandIn, Tracer};
use crate::rulebook::{CellId, Definition, DefinitionId, Expr, FormulaId, Role, SlotId, Type};
use crate::value::{Tag, Value};

/// Something whose formula is running.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Active {
    Slot(InstanceId, SlotId),
    Cell(InstanceId, FormulaId),
}

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    /// The value of an input, let or stat.
    #[inline(always)]
    pub fn read(&mut self, instance: InstanceId, slot: SlotId) -> Value {
        self.read_at(instance, self.instances[instance].base, slot)
    }

    #[inline(always)]
    pub(super) fn read_at(&mut self, instance: InstanceId, base: usize, slot: SlotId) -> Value {
        self.tracer.enter(Event::Slot(instance, slot));
        let stored = self.values[base + slot.index()];
        let value =
            if stored.is_unfinished() { self.work_out(instance, base + slot.index(), slot) } else { stored };
        self.tracer.leave(value);
        value
    }

    #[inline(never)]
    fn work_out(&mut self, instance: InstanceId, address: usize, slot: SlotId) -> Value {
        let pending = std::mem::replace(&mut self.values[address], Value::BUSY);
        let Some(script_formula) = pending.index(Tag::Pending) else {
            return self.go_round(Active::Slot(instance, slot));
        };
        let scope = self.instances[instance].scope;
        let own_form = match script_formula {
            0 => self.optimised.and_then(|optimised| optimised.scopes[scope].slots[slot].as_ref()),
            _ => Some(self.script_formulas[script_formula - 1]),
        };
        let (formula, row) = match own_form {
            Some(formula) => (Some(formula), None),
            None => {
                let declared = &self.game.scopes[scope].slots[slot];
                (self.body_of(declared.definition), declared.row.map(Value::from))
            }
        };
        let mut value = Value::BLANK;
        if let Some(formula) = formula {
            self.active.push(Active::Slot(instance, slot));
            value = self.inside(instance, row.as_slice(), |evaluator| {
                let value = evaluator.eval(formula);
                if value.is_final() {
                    value
                } else {
                    evaluator.settle_slot(evaluator.game.definition_at(scope, slot), value, formula)
                }
            });
            self.active.pop();
        }
        if let (Some(failed), true) = (&mut self.failed_since_loop, value.is_failed()) {
            failed.push((address, pending));
        }
        self.values[address] = value;
        value
    }

    /// The formula of a definition, which reads its row or its parameters as locals.
    pub(super) fn body_of(&self, definition: DefinitionId) -> Option<&'a Expr> {
        match self.optimised {
            Some(optimised) => optimised.definitions[definition].as_ref(),
            None => self.written_body_of(definition),
        }
    }

    pub(super) fn written_body_of(&self, definition: DefinitionId) -> Option<&'a Expr> {
        match self.tracer.stand_in(Replaceable::Body(definition)) {
            Some(stand_in) => Some(&stand_in.formula),
            None => self.game.definitions[definition].body.as_ref(),
        }
    }

    pub(super) fn run_stand_in(
        &mut self,
        StandIn { scope, ty, formula }: &'a StandIn,
        reader: InstanceId,
    ) -> Value {
        self.inside(self.enclosing(reader, *scope), &[], |evaluator| {
            let value = evaluator.eval(formula);
            evaluator.require_whole(*ty, value, formula)
        })
    }

    /// What a slot keeps of its formula's value. A `let` only names a step, so it keeps all as it is.
    #[cold]
    fn settle_slot(&mut self, definition: &Definition, value: Value, formula: &'a Expr) -> Value {
        let value = match definition.role {
            Role::Let => return value,
            Role::Input { optional: false } => self.lacking(value, formula),
            _ => value,
        };
        let value = self.require_whole(definition.ty, value, formula);
        self.settle(value)
    }

    fn require_whole(&mut self, ty: Type, value: Value, formula: &'a Expr) -> Value {
        match value.to_whole() {
            _ if ty != Type::Integer || value.is_absent() => value,
            Ok(whole) => Value::whole(whole),
            Err(_) => self.fail(formula, Cause::NotWhole(value)),
        }
    }

    #[inline(always)]
    pub(super) fn cell(&mut self, cell: CellId, reader: InstanceId) -> Value {
        self.tracer.enter(Event::Cell(cell));
        let stored = self.game.tables.cells[cell];
        let value = match self.tracer.stand_in(Replaceable::Cell(cell)) {
            Some(stand_in) => self.run_stand_in(stand_in, reader),
            None => stored.as_formula().map_or(stored, |formula| self.cell_formula(formula, reader)),
        };
        self.tracer.leave(value);
        value
    }

    #[inline(never)]
    fn cell_formula(&mut self, id: FormulaId, reader: InstanceId) -> Value {
        let cell = &self.game.tables.formulas[id];
        let Some(formula) = self.optimised.map_or(&cell.body, |optimised| &optimised.cells[id]) else {
            return Value::FAILED;
        };
        let subject = self.enclosing(reader, cell.scope);
        let search = if cell.is_recursive { self.active.len() / 64 } else { 0 };
        if !self.spend(cell.cost + search, || formula.place.clone()) {
            return Value::FAILED;
        } else if cell.is_recursive && self.active.contains(&Active::Cell(subject, id)) {
            return self.go_round(Active::Cell(subject, id));
        }
        self.active.push(Active::Cell(subject, id));
        let value = self.inside(subject, &[], |evaluator| {
            let value = evaluator.eval(formula);
            evaluator.require_whole(cell.ty, value, formula)
        });
        self.active.pop();
        value
    }

    /// The failure of reading something that is still being worked out.
    #[cold]
    fn go_round(&mut self, start: Active) -> Value {
        let path: Box<[Active]> =
            self.active[self.active.iter().rposition(|&it| it == start).unwrap_or(0)..].into();
        let formula = self.formula_of(start);
        self.failed_since_loop.get_or_insert_default();
        if self.spend(path.len(), || formula.place.clone()) {
            self.fail(formula, Cause::Loop(path))
        } else {
            Value::FAILED
        }
    }

    /// The formula, as written, that something runs.
    pub(super) fn formula_of(&self, active: Active) -> &'a Expr {
        let written = match active {
            Active::Cell(_, formula) => self.game.tables.formulas[formula].body.as_ref(),
            Active::Slot(instance, slot) => match self.given(instance, slot) {
                Some((_, given)) => given.formula(),
                None => self.game.definition_at(self.instances[instance].scope, slot).body.as_ref(),
            },
        };
        written.expect("only a formula runs")
    }

    /// Makes pending again the slots that have failed since so many had. They may have met a loop only
    /// on the way to a value that was then not needed.
    #[cold]
    pub(super) fn forget_failures(&mut self, since: usize, call: &Expr) {
        let Some(failed) = &mut self.failed_since_loop else { return };
        let count = failed.len() - since;
        for (address, pending) in failed.drain(since..) {
            self.values[address] = pending;
        }
        self.spend(count, || call.place.clone());
    }
}
