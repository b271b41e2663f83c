//! Quicker forms of a game's formulas: short loops are unrolled, and constants are folded.
//!
//! A rewrite may change no value, no problem, no problem's place and no count of steps. So nothing is
//! reordered or regrouped, and whatever would fail is left to fail when it runs.

mod order;
mod program;
mod rewrite;
mod simplify;

use super::{
    CellId, Check, CheckId, Definition, DefinitionId, Expr, FormulaId, Game, Role, ScopeId, SlotId, Type,
};
use crate::value::Value;
use index_vec::IndexVec;
use program::Assembler;
use rewrite::Rewriter;
use rustc_hash::FxHashSet;

pub use program::{Instruction, Program, Register};

/// A definition with a slot for more rows than this has one form for them all.
const ROWS_WRITTEN_OUT: usize = 32;
/// Past so many nodes in a game, loops and rows are no longer written out.
const NODES_WRITTEN_OUT: usize = 200_000;

#[derive(Debug, Default)]
pub struct Optimised {
    pub scopes: IndexVec<ScopeId, OptimisedScope>,
    /// With the same locals as the written formula. There is none where each slot has a form of its own.
    pub definitions: IndexVec<DefinitionId, Option<Expr>>,
    pub cells: IndexVec<FormulaId, Option<Expr>>,
    /// The cells whose values these forms hold as constants.
    pub folded: FxHashSet<CellId>,
}

#[derive(Debug)]
pub struct OptimisedScope {
    /// Each slot's value before a script is applied: a constant, or else pending.
    pub start: Vec<Value>,
    /// Each slot's own form, with its row filled in.
    pub slots: IndexVec<SlotId, Option<Expr>>,
    pub checks: Vec<Test>,
    /// Fills in the slots that its results may read, as far as they are at hand.
    pub filling: Program,
    /// Runs after the results are worked out, and tells which tests need not run.
    pub screening: Program,
}

/// A check, or one turn of its unrolled loop.
#[derive(Debug)]
pub struct Test {
    pub check: CheckId,
    pub item: Option<Value>,
    /// With none, the check runs as written.
    pub condition: Option<Expr>,
    /// Where the screening leaves the condition's value.
    pub register: Option<Register>,
}

impl Optimised {
    pub fn of(game: &Game) -> Self {
        let mut rewriter = Rewriter::new(game, NODES_WRITTEN_OUT);
        let cells = game
            .tables
            .formulas
            .iter()
            .map(|cell| Some(rewriter.formula(cell.body.as_ref()?, &[])))
            .collect();
        let mut optimised = Self { cells, ..Self::default() };
        for scope in &game.scopes {
            let slots = scope.slots.iter().map(|_| None).collect();
            let checks =
                scope.checks.iter().flat_map(|&id| tests(&mut rewriter, id, &game.checks[id])).collect();
            optimised.scopes.push(OptimisedScope {
                start: vec![Value::PENDING; scope.slots.len()],
                slots,
                checks,
                filling: Program::default(),
                screening: Program::default(),
            });
        }
        for definition in &game.definitions {
            let shared = optimised.add_definition(game, &mut rewriter, definition);
            optimised.definitions.push(shared);
        }
        game.scopes.indices().for_each(|scope| optimised.assemble(game, scope));
        Self { folded: rewriter.folded, ..optimised }
    }

    fn assemble(&mut self, game: &Game, id: ScopeId) {
        let forms = &self.scopes[id];
        let [mut filling, mut screening] = [(); 2].map(|()| Assembler::new(game, self, id));
        for slot in order::of(&game.scopes[id], forms) {
            forms.slots[slot].iter().for_each(|formula| filling.fill(slot, formula));
        }
        let registers: Vec<_> =
            forms.checks.iter().map(|test| screening.formula(test.condition.as_ref()?)).collect();
        let (programs, forms) = ((filling.finish(), screening.finish()), &mut self.scopes[id]);
        (forms.filling, forms.screening) = programs;
        forms.checks.iter_mut().zip(registers).for_each(|(test, register)| test.register = register);
    }

    /// Gives each slot its own form if it can, or else gives back the form that they share.
    fn add_definition(
        &mut self,
        game: &Game,
        rewriter: &mut Rewriter,
        definition: &Definition,
    ) -> Option<Expr> {
        let (slots, scope) = (definition.slots(&game.tables), &mut self.scopes[definition.scope]);
        let start = &mut scope.start[slots.start.index()..slots.end.index()];
        let Some(body) = &definition.body else {
            start.fill(Value::BLANK);
            return None;
        };
        if let Role::Function(parameters) = &definition.role {
            return Some(rewriter.formula(body, &vec![None; parameters.len()]));
        }
        if definition.keys.is_some() && (slots.len() > ROWS_WRITTEN_OUT || !rewriter.has_room()) {
            let shared = rewriter.formula(body, &[None]);
            start.fill(kept_constant(&shared, definition).unwrap_or(Value::PENDING));
            return Some(shared);
        }
        for (slot, start) in slots.iter().zip(start) {
            let row = game.scopes[definition.scope].slots[slot].row.map(|row| Some(row.into()));
            let form = rewriter.formula(body, row.as_slice());
            *start = kept_constant(&form, definition).unwrap_or(Value::PENDING);
            scope.slots[slot] = Some(form);
        }
        None
    }
}

/// A formula's constant value, unless a slot of this definition would refuse it.
fn kept_constant(formula: &Expr, definition: &Definition) -> Option<Value> {
    let value = formula.constant()?;
    let is_refused = match value {
        Value::BLANK => definition.role == Role::Input { optional: false },
        _ => definition.ty == Type::Integer && value.as_whole().is_none(),
    };
    (!is_refused).then_some(value)
}

fn tests(rewriter: &mut Rewriter, check: CheckId, written: &Check) -> Vec<Test> {
    let Some(condition) = &written.condition else { return Vec::new() };
    let conditions = match &written.each {
        None => vec![(None, rewriter.formula(condition, &[]))],
        Some(each) => match rewriter.unroll(each, condition, Value::NO) {
            Some(turns) => turns.into_iter().map(|(item, turn)| (Some(item), turn)).collect(),
            None => return vec![Test { check, item: None, condition: None, register: None }],
        },
    };
    let possible = conditions.into_iter().filter(|(_, condition)| condition.constant() != Some(Value::NO));
    possible
        .map(|(item, condition)| Test { check, item, condition: Some(condition), register: None })
        .collect()
}
