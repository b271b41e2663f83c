//! The short way through the commonest formulas: it runs their [`Program`].
//!
//! Nothing here changes a value, fails or counts a step. Wherever it gives up, the formula runs in the usual
//! way. Formulas that run as written never take it.

use super::{Evaluator, Tracer};
use crate::rulebook::{Expr, Instruction, Op, Program, Register};
use crate::value::Value;
use index_vec::{IndexSlice, IndexVec};

pub(super) type Registers = IndexVec<Register, Value>;

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    /// Fills in all the slots of the current instance that are at hand.
    pub(super) fn fill_at_hand(&mut self, program: &Program, registers: &mut Registers) {
        let slots = self.run_program(program, registers);
        self.values[self.frame.base..][..slots].copy_from_slice(&registers.raw[..slots]);
    }

    /// Runs it on a copy of the current instance's slots, and gives how many those are.
    #[inline(never)]
    pub(super) fn run_program(&self, program: &Program, registers: &mut Registers) -> usize {
        let slots = self.game.scopes[self.instances[self.frame.instance].scope].slots.len();
        registers.clear();
        registers.reserve(slots + program.start.len());
        registers.raw.extend_from_slice(&self.values[self.frame.base..][..slots]);
        registers.raw.extend_from_slice(&program.start);
        let registers = registers.as_mut_slice();
        for &(instruction, result) in &program.instructions {
            if let Some(value) = self.execute(instruction, registers) {
                registers[result] = value;
            }
        }
        slots
    }

    /// Gives nothing if it gives up.
    #[inline(always)]
    fn execute(&self, instruction: Instruction, registers: &IndexSlice<Register, [Value]>) -> Option<Value> {
        let (whole, tables) = (|register: Register| registers[register].as_whole(), &self.game.tables);
        let at_hand = |register: Register| Some(registers[register]).filter(|value| value.is_final());
        Some(match instruction {
            Instruction::Add(a, b) => Value::whole(whole(a)?.checked_add(whole(b)?)?),
            Instruction::Subtract(a, b) => Value::whole(whole(a)?.checked_sub(whole(b)?)?),
            Instruction::Multiply(a, b) => Value::whole(whole(a)?.checked_mul(whole(b)?)?),
            Instruction::Min(a, b) => Value::whole(whole(a)?.min(whole(b)?)),
            Instruction::Max(a, b) => Value::whole(whole(a)?.max(whole(b)?)),
            Instruction::Compare(comparison, a, b) => {
                Value::flag(comparison.holds(match whole(a).zip(whole(b)) {
                    Some((a, b)) => a.cmp(&b),
                    None if comparison.is_about_order() => return None,
                    None => registers[a].as_row()?.cmp(&registers[b].as_row()?),
                }))
            }
            Instruction::IsGiven(value) if registers[value] == Value::BLANK => Value::NO,
            Instruction::IsGiven(value) => at_hand(value).map(|_| Value::YES)?,
            Instruction::If(condition, then, otherwise) => {
                registers[if registers[condition].as_flag()? { then } else { otherwise }]
            }
            Instruction::Otherwise(value, fallback) => {
                registers[if registers[value] == Value::BLANK { fallback } else { value }]
            }
            Instruction::After(first, second) => at_hand(first).map(|_| registers[second])?,
            Instruction::Cell(row, offset) => {
                let Some(row) = registers[row].as_row() else { return Some(registers[row]) };
                self.rows_read.note(row);
                let cell = *tables.cells.get(tables.rows.get(row)?.first_cell + offset as usize)?;
                cell.as_formula().is_none().then_some(cell)?
            }
            Instruction::FindRow(rows, key) => {
                tables.lists[registers[rows].as_list()?].find_number(registers[key])?.into()
            }
            Instruction::NoParts(kind) => {
                self.parts(self.frame.instance, kind).is_empty().then_some(Value::ZERO)?
            }
            Instruction::Enclosing(scope, slot) => {
                self.values[self.instances[self.enclosing(self.frame.instance, scope)].base + slot.index()]
            }
            Instruction::Fill(slot, value) => {
                at_hand(value).filter(|_| registers.raw[slot.index()] == Value::PENDING)?
            }
        })
    }

    /// The sum of the first terms, as far as they are whole and need no working out, and the terms that are left.
    #[inline(always)]
    pub(super) fn sum_at_hand(&self, mut terms: &'a [(bool, Expr)]) -> (Value, &'a [(bool, Expr)]) {
        let mut total = 0_i64;
        while let ([(subtracted, term), rest @ ..], true) = (terms, !T::ON && self.optimised.is_some()) {
            let value = match term.op {
                Op::Slot(slot) => self.values[self.frame.base + slot.index()],
                Op::Constant(value) => value,
                _ => break,
            };
            let add = if *subtracted { i64::checked_sub } else { i64::checked_add };
            let Some(next) = value.as_whole().and_then(|term| add(total, term)) else { break };
            (total, terms) = (next, rest);
        }
        (Value::whole(total), terms)
    }
}
