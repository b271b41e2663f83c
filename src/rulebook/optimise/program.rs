//! A scope's commonest formulas as one straight run of instructions, in which equal steps are taken once.
//!
//! An instruction gives up unless its operands are whole numbers, flags or rows that are at hand. None can
//! fail or count a step, so both branches of a choice are worked out, and one is then picked.

use super::Optimised;
use crate::rulebook::{Collection, Expr, Fold, Game, Items, Op, ScopeId, SlotId};
use crate::value::{Arithmetic, Comparison, Value};
use rustc_hash::FxHashMap;

index_vec::define_index_type! {
    /// The first registers are the scope's slots, in their order.
    pub struct Register = u32;
}

#[derive(Debug, Default)]
pub struct Program {
    /// What the registers after the slots start with.
    pub start: Vec<Value>,
    /// Each with the register that takes its result.
    pub instructions: Vec<(Instruction, Register)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Instruction {
    Add(Register, Register),
    Subtract(Register, Register),
    Multiply(Register, Register),
    Min(Register, Register),
    Max(Register, Register),
    Compare(Comparison, Register, Register),
    IsGiven(Register),
    If(Register, Register, Register),
    Otherwise(Register, Register),
    /// The second, if the first is at hand.
    After(Register, Register),
    /// A row's cell, so many cells along.
    Cell(Register, u32),
    FindRow(Register, Register),
    /// Zero, if the instance has no part of this kind.
    NoParts(ScopeId),
    /// A slot of the nearest instance of this scope.
    Enclosing(ScopeId, SlotId),
    /// A slot takes the value of its formula, unless a script has given it another.
    Fill(SlotId, Register),
}

impl Program {
    /// What an instruction gives if it gives up. Any unfinished, unmet or failed value means the same.
    pub const GIVE_UP: Value = Value::PENDING;
}

pub struct Assembler<'g> {
    game: &'g Game,
    forms: &'g Optimised,
    scope: ScopeId,
    start: Vec<Value>,
    constants: FxHashMap<Value, Register>,
    instructions: Vec<(Instruction, Register)>,
    /// The instructions whose results may be used again.
    shared: FxHashMap<Instruction, Register>,
}

impl<'g> Assembler<'g> {
    pub fn new(game: &'g Game, forms: &'g Optimised, scope: ScopeId) -> Self {
        let (start, constants, instructions, shared) = Default::default();
        Self { game, forms, scope, start, constants, instructions, shared }
    }

    /// The register that will hold a formula's value. There is none if it could only give up.
    pub fn formula(&mut self, formula: &Expr) -> Option<Register> {
        self.attempt(formula, &[])
    }

    pub fn fill(&mut self, slot: SlotId, formula: &Expr) {
        let (known, own) = (self.instructions.len(), Register::new(slot.index()));
        let Some(value) = self.formula(formula) else { return };
        // No script gives a let or a stat, so a whole number can go straight into its slot.
        let is_direct = self.instructions.len() > known
            && self.is_latest_whole(value)
            && !self.game.definition_at(self.scope, slot).is_input();
        match self.instructions.last_mut() {
            Some((instruction, result)) if is_direct => {
                self.shared.remove(instruction);
                *result = own;
            }
            _ => self.instructions.push((Instruction::Fill(slot, value), own)),
        }
    }

    pub fn finish(self) -> Program {
        Program { start: self.start, instructions: self.instructions }
    }

    /// Whether the latest instruction sets this register, and to nothing but a whole number.
    fn is_latest_whole(&self, register: Register) -> bool {
        use Instruction::{Add, Max, Min, Multiply, Subtract};
        self.instructions.last().is_some_and(|&(instruction, result)| {
            let is_temporary = result.index() >= self.game.scopes[self.scope].slots.len();
            result == register
                && is_temporary
                && matches!(instruction, Add(..) | Subtract(..) | Multiply(..) | Min(..) | Max(..))
        })
    }

    /// Takes back the instructions of a formula that turns out not to fit.
    fn attempt(&mut self, expr: &Expr, locals: &[Register]) -> Option<Register> {
        let length = self.instructions.len();
        let register = self.assemble(expr, locals);
        if register.is_none() {
            self.instructions
                .drain(length..)
                .for_each(|(instruction, _)| _ = self.shared.remove(&instruction));
        }
        register
    }

    /// For a formula that is not always needed, and so need not fit.
    fn branch(&mut self, expr: &Expr, locals: &[Register]) -> Register {
        self.attempt(expr, locals).unwrap_or_else(|| self.constant(Program::GIVE_UP))
    }

    fn assemble(&mut self, expr: &Expr, locals: &[Register]) -> Option<Register> {
        let instruction = match &expr.op {
            Op::Constant(value) => return Some(self.constant(*value)),
            Op::Slot(slot) => return Some(Register::new(slot.index())),
            Op::Local(local) => return locals.get(*local).copied(),
            Op::Sum(terms) => return self.sum(terms, locals),
            Op::Fold(fold, Items::Listed(items)) => return self.fold(fold, items, locals),
            Op::Cell { row, offset, key: None } => return self.cell(row, *offset, locals),
            Op::Call { function, instance, arguments } if matches!(instance.op, Op::This) => {
                let body = self.forms.definitions[*function].as_ref();
                let body = body.filter(|_| self.game.definitions[*function].cost == 0)?;
                return self.call(body, arguments, locals);
            }
            Op::Arithmetic(Arithmetic::Multiply, both) => {
                let (a, b) = (self.assemble(&both[0], locals)?, self.assemble(&both[1], locals)?);
                if both[0].constant() == Some(Value::ONE) && self.is_latest_whole(b) {
                    return Some(b);
                }
                Instruction::Multiply(a, b)
            }
            Op::Compare(comparison, both) => {
                let (a, b) = (self.assemble(&both[0], locals)?, self.assemble(&both[1], locals)?);
                Instruction::Compare(*comparison, a, b)
            }
            Op::Not(flag) => Instruction::If(
                self.assemble(flag, locals)?,
                self.constant(Value::NO),
                self.constant(Value::YES),
            ),
            Op::IsGiven(value) => Instruction::IsGiven(self.assemble(value, locals)?),
            Op::If(parts) => {
                let condition = self.assemble(&parts[0], locals)?;
                Instruction::If(condition, self.branch(&parts[1], locals), self.branch(&parts[2], locals))
            }
            Op::Otherwise(both) => {
                Instruction::Otherwise(self.assemble(&both[0], locals)?, self.branch(&both[1], locals))
            }
            Op::FindRow { rows, key } => {
                Instruction::FindRow(self.assemble(rows, locals)?, self.assemble(key, locals)?)
            }
            Op::Fold(Fold::Sum | Fold::Count, Items::Each(each, _)) => {
                let Collection::Parts(Expr { op: Op::This, .. }, kind) = each.over else { return None };
                Instruction::NoParts(kind)
            }
            Op::SlotOf(instance, slot) if let Op::Enclosing(scope) = instance.op => {
                Instruction::Enclosing(scope, *slot)
            }
            _ => return None,
        };
        Some(self.emit(instruction))
    }

    fn sum(&mut self, terms: &[(bool, Expr)], locals: &[Register]) -> Option<Register> {
        // A lone term is still added to zero, which tests that it is whole.
        let (first, rest) = match terms {
            [(false, first), rest @ ..] if !rest.is_empty() => (self.assemble(first, locals)?, rest),
            _ => (self.constant(Value::ZERO), terms),
        };
        rest.iter().try_fold(first, |total, (subtracted, term)| {
            let instruction = if *subtracted { Instruction::Subtract } else { Instruction::Add };
            let term = self.assemble(term, locals)?;
            Some(self.emit(instruction(total, term)))
        })
    }

    fn fold(&mut self, fold: &Fold, items: &[Expr], locals: &[Register]) -> Option<Register> {
        match fold {
            Fold::Min | Fold::Max if items.len() > 1 => {
                let better = if *fold == Fold::Max { Instruction::Max } else { Instruction::Min };
                let first = self.assemble(&items[0], locals)?;
                items[1..].iter().try_fold(first, |best, item| {
                    let item = self.assemble(item, locals)?;
                    Some(self.emit(better(best, item)))
                })
            }
            Fold::Any | Fold::All => {
                let (yes, no) = (self.constant(Value::YES), self.constant(Value::NO));
                let is_all = *fold == Fold::All;
                Some(items.iter().rev().fold(if is_all { yes } else { no }, |rest, item| {
                    let (then, otherwise) = if is_all { (rest, no) } else { (yes, rest) };
                    let item = self.branch(item, locals);
                    self.emit(Instruction::If(item, then, otherwise))
                }))
            }
            _ => None,
        }
    }

    /// A cell's formula fits only if the row is known beforehand.
    fn cell(&mut self, row: &Expr, offset: usize, locals: &[Register]) -> Option<Register> {
        let tables = &self.game.tables;
        let known = row.constant().and_then(Value::as_row).map(|row| tables.rows[row].first_cell + offset);
        if let Some(id) = known.and_then(|cell| tables.cells[cell].as_formula()) {
            let formula = &tables.formulas[id];
            let fits = formula.cost == 0 && !formula.is_recursive && formula.scope == self.scope;
            let value = self.assemble(self.forms.cells[id].as_ref().filter(|_| fits)?, &[])?;
            return Some(self.emit(Instruction::After(value, value)));
        }
        let row = self.assemble(row, locals)?;
        Some(self.emit(Instruction::Cell(row, offset.try_into().ok()?)))
    }

    fn call(&mut self, body: &Expr, arguments: &[Expr], locals: &[Register]) -> Option<Register> {
        let arguments: Vec<_> =
            arguments.iter().map(|it| self.assemble(it, locals)).collect::<Option<_>>()?;
        let value = self.assemble(body, &arguments)?;
        // The usual way works an argument out even if it is not read, which may count steps.
        Some(
            arguments
                .into_iter()
                .fold(value, |value, argument| self.emit(Instruction::After(argument, value))),
        )
    }

    fn emit(&mut self, instruction: Instruction) -> Register {
        if let Some(&register) = self.shared.get(&instruction) {
            return register;
        }
        let register = self.allocate(Program::GIVE_UP);
        self.instructions.push((instruction, register));
        self.shared.insert(instruction, register);
        register
    }

    fn constant(&mut self, value: Value) -> Register {
        if let Some(&register) = self.constants.get(&value) {
            return register;
        }
        let register = self.allocate(value);
        self.constants.insert(value, register);
        register
    }

    fn allocate(&mut self, start: Value) -> Register {
        self.start.push(start);
        Register::new(self.game.scopes[self.scope].slots.len() + self.start.len() - 1)
    }
}
