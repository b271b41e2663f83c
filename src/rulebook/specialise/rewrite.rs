//! Rewrites one formula into its quick form.

use super::simplify::{arithmetic, choose, compare, listed, sum};
use super::{kept_constant, settled};
use crate::rulebook::{CREATURE, DefinitionId, Expr, Fold, Game, Items, Loop, Op, Over, Role, ScopeId, Type};
use crate::value::{Kind, Value};
use std::cell::{Cell, OnceCell};

/// A loop, or loops inside one another, with more turns than this stays a loop.
pub const TURNS_WRITTEN_OUT: usize = 32;
/// Writing out stops when a game or a plan has taken this many steps.
const STEPS_WRITTEN_OUT: usize = 200_000;
/// Only a function or a cell's formula this short is copied to where it is used, and only so deep.
const BYTES_COPIED: usize = 160;
const COPIES_DEEP: usize = 2;
/// How far a constant is followed from one slot to the next.
const SLOTS_DEEP: usize = 8;

/// What a plan's creature or part is known to leave out.
pub struct Omissions {
    pub parts: Vec<ScopeId>,
    /// For each slot, whether it is an input that takes its default.
    pub inputs: Vec<bool>,
    /// For each slot, the constant or the other slot that it comes to, if it is no more than that.
    shortcuts: Vec<OnceCell<Option<Op>>>,
}

impl Omissions {
    pub fn new(slots: usize) -> Self {
        Self { parts: Vec::new(), inputs: vec![false; slots], shortcuts: vec![OnceCell::new(); slots] }
    }
}

pub struct Rewriter<'a> {
    game: &'a Game,
    steps: &'a Cell<usize>,
    scope: ScopeId,
    omissions: Option<&'a Omissions>,
    /// What each local of the written formula is in the quick one.
    locals: Vec<Expr>,
    /// How many locals the quick formula has here.
    depth: usize,
    /// How many times over the text being rewritten is written out.
    turns: usize,
    copies_deep: usize,
    slots_deep: usize,
}

impl<'a> Rewriter<'a> {
    pub fn new(game: &'a Game, steps: &'a Cell<usize>, scope: ScopeId) -> Self {
        Self {
            game,
            steps,
            scope,
            omissions: None,
            locals: Vec::new(),
            depth: 0,
            turns: 1,
            copies_deep: 0,
            slots_deep: 0,
        }
    }

    pub fn assuming(self, omissions: &'a Omissions) -> Self {
        Self { omissions: Some(omissions), ..self }
    }

    pub fn has_room(&self) -> bool {
        self.steps.get() < STEPS_WRITTEN_OUT
    }

    /// Adds a local that the quick formula has too.
    pub fn push_local(&mut self, near: &Expr) {
        self.locals.push(near.with(Op::Local(self.depth)));
        self.depth += 1;
    }

    pub fn push_known(&mut self, near: &Expr, value: Value) {
        self.locals.push(near.with(Op::Constant(value)));
    }

    /// A slot's formula under the omissions, if it has one that needs no local.
    pub fn slot(&self, slot: usize) -> Option<Expr> {
        let mut inner = Self {
            omissions: self.omissions,
            slots_deep: self.slots_deep + 1,
            ..Self::new(self.game, self.steps, self.scope)
        };
        self.game.scopes[self.scope].slots[slot].quick.as_ref().map(|quick| inner.rewrite(quick))
    }

    fn shortcut(&self, slot: usize) -> Option<Op> {
        let (omissions, scope) = (self.omissions?, &self.game.scopes[self.scope]);
        let definition = &self.game.definitions[scope.slots[slot].definition];
        if definition.is_input() && !omissions.inputs[slot]
            || definition.body.is_none() && !definition.is_input()
        {
            return None;
        } else if scope.quick_start[slot] != Value::PENDING {
            return Some(Op::Constant(scope.quick_start[slot]));
        } else if omissions.shortcuts[slot].get().is_none() && self.slots_deep < SLOTS_DEEP && self.has_room()
        {
            let formula = stacker::maybe_grow(1 << 20, 1 << 23, || self.slot(slot));
            let shortcut = formula.and_then(|formula| match formula.op {
                Op::Slot(_) if !definition.is_input() => Some(formula.op),
                _ => kept_constant(&formula, definition).map(Op::Constant),
            });
            omissions.shortcuts[slot].get_or_init(|| shortcut);
        }
        omissions.shortcuts[slot].get()?.clone()
    }

    /// Another formula, copied to here with these locals.
    fn copy(&mut self, formula: &Expr, locals: Vec<Expr>) -> Option<Expr> {
        if formula.place.span.range().len() > BYTES_COPIED
            || self.copies_deep >= COPIES_DEEP
            || !self.has_room()
        {
            return None;
        }
        Some(Self { locals, copies_deep: self.copies_deep + 1, ..*self }.rewrite(formula))
    }

    fn call(&mut self, function: DefinitionId, holder: &Expr, arguments: &[Expr]) -> Op {
        let (holder, arguments) = (self.boxed(holder), self.all(arguments));
        let is_cheap = |argument: &Expr| {
            let read = if let Op::Cell { row, key: None, .. } = &argument.op { row } else { argument };
            matches!(read.op, Op::Constant(_) | Op::Slot(_) | Op::Local(_))
        };
        let body = self.game.definitions[function]
            .body
            .as_ref()
            .filter(|_| matches!(holder.op, Op::Holder(0)) && arguments.iter().all(is_cheap));
        body.and_then(|body| self.copy(body, arguments.clone()))
            .map_or(Op::Call { function, holder, arguments }, |copy| copy.op)
    }

    fn cell_formula(&mut self, formula: usize) -> Option<Op> {
        let cell = &self.game.tables.formulas[formula];
        let copy = self.copy(cell.body.as_ref().filter(|_| self.scope == CREATURE)?, Vec::new())?;
        Some(settle(cell.kind, copy))
    }

    pub fn rewrite(&mut self, expr: &Expr) -> Expr {
        self.steps.set(self.steps.get() + 1);
        let op = match &expr.op {
            Op::Constant(_) | Op::Holder(_) | Op::Words(_) => expr.op.clone(),
            Op::Slot(slot) => self.own_slot(*slot),
            Op::Settled(kind, formula) => settle(*kind, self.rewrite(formula)),
            Op::Local(local) => self.locals[*local].op.clone(),
            Op::Ruling(ruling) => Op::Constant(self.game.rulings[*ruling].answer),
            Op::SlotOf(holder, slot) => slot_of(self.boxed(holder), *slot),
            Op::Entry { holder, first, key } => self.entry(holder, *first, key),
            Op::Cell { row, offset, key } => self.cell(row, *offset, key.as_deref()),
            Op::FindRow { rows, key } => Op::FindRow { rows: self.boxed(rows), key: self.boxed(key) },
            Op::FindPart { holder, scope, key: None } if self.has_no_parts(holder, *scope) => {
                Op::Constant(Value::BLANK)
            }
            Op::FindPart { holder, scope, key } => Op::FindPart {
                holder: self.boxed(holder),
                scope: *scope,
                key: key.as_deref().map(|key| self.boxed(key)),
            },
            Op::EarlierWithSame(compared) => {
                Op::EarlierWithSame(Self::new(self.game, self.steps, self.scope).boxed(compared))
            }
            Op::Text(pieces) => Op::Text(self.all(pieces)),
            Op::Sum(terms) => {
                sum(terms.iter().map(|(subtracted, term)| (*subtracted, self.rewrite(term))).collect())
            }
            Op::Arithmetic(operator, operands) => arithmetic(*operator, self.each_of(operands)),
            Op::Compare(comparison, operands) => compare(*comparison, self.each_of(operands)),
            Op::Not(flag) => {
                let flag = self.boxed(flag);
                flag.constant()
                    .and_then(Value::as_flag)
                    .map_or(Op::Not(flag), |flag| Op::Constant(Value::flag(!flag)))
            }
            Op::IsGiven(value) => {
                let value = self.boxed(value);
                value
                    .constant()
                    .map_or(Op::IsGiven(value), |value| Op::Constant(Value::flag(!value.is_absent())))
            }
            Op::If(parts) => return choose(expr, self.each_of(parts)),
            Op::Otherwise(both) => {
                let [value, fallback] = self.each_of(both);
                match value.constant() {
                    Some(Value::BLANK) => return fallback,
                    Some(_) => return value,
                    None => Op::Otherwise(Box::new([value, fallback])),
                }
            }
            Op::Raise(check, locals) => Op::Raise(*check, self.all(locals)),
            Op::Fold(fold, Items::Listed(items)) => listed(fold, self.all(items)),
            Op::Fold(fold, Items::Each(each, body)) => self.looped(fold, each, body),
            Op::Builtin(builtin, arguments) => Op::Builtin(*builtin, self.all(arguments)),
            Op::Call { function, holder, arguments } => self.call(*function, holder, arguments),
        };
        match op {
            // A sum of one term is there only to report a blank, and a whole input needs no settling.
            Op::Sum(terms) if matches!(&terms[..], [(false, only)] if self.is_whole_input(only)) => {
                expr.with(terms[0].1.op.clone())
            }
            Op::Settled(_, formula) if self.is_whole_input(&formula) => expr.with(formula.op),
            op => expr.with(op),
        }
    }

    fn is_whole_input(&self, formula: &Expr) -> bool {
        let Op::Slot(slot) = formula.op else { return false };
        let definition = &self.game.definitions[self.game.scopes[self.scope].slots[slot].definition];
        definition.kind == Type::Integer && definition.role == Role::Input { optional: false }
    }

    fn own_slot(&self, slot: usize) -> Op {
        self.shortcut(slot).unwrap_or(Op::Slot(slot))
    }

    fn has_no_parts(&self, holder: &Expr, kind: ScopeId) -> bool {
        matches!(holder.op, Op::Holder(0))
            && self.omissions.is_some_and(|omissions| omissions.parts.contains(&kind))
    }

    fn boxed(&mut self, expr: &Expr) -> Box<Expr> {
        Box::new(self.rewrite(expr))
    }

    fn all(&mut self, exprs: &[Expr]) -> Vec<Expr> {
        exprs.iter().map(|expr| self.rewrite(expr)).collect()
    }

    fn each_of<const N: usize>(&mut self, exprs: &[Expr; N]) -> [Expr; N] {
        exprs.each_ref().map(|expr| self.rewrite(expr))
    }

    fn position(&self, key: &Expr) -> Option<usize> {
        Some(self.game.tables.rows[key.constant()?.index(Kind::Row)?].position)
    }

    fn entry(&mut self, holder: &Expr, first: usize, key: &Expr) -> Op {
        let (holder, key) = (self.boxed(holder), self.boxed(key));
        match self.position(&key) {
            Some(position) if matches!(holder.op, Op::Holder(0)) => self.own_slot(first + position),
            Some(position) => slot_of(holder, first + position),
            None => Op::Entry { holder, first, key },
        }
    }

    fn cell(&mut self, row: &Expr, offset: usize, key: Option<&Expr>) -> Op {
        let (row, key) = (self.boxed(row), key.map(|key| self.boxed(key)));
        if row.constant() == Some(Value::BLANK) {
            return row.op;
        }
        let Some(offset) = key.as_deref().map_or(Some(offset), |key| Some(offset + self.position(key)?))
        else {
            return Op::Cell { row, offset, key };
        };
        let tables = &self.game.tables;
        match row
            .constant()
            .and_then(|row| row.index(Kind::Row))
            .map(|row| tables.cells[tables.rows[row].first_cell + offset])
        {
            Some(cell) => cell
                .index(Kind::Formula)
                .map_or(Some(Op::Constant(cell)), |formula| self.cell_formula(formula)),
            None => None,
        }
        .unwrap_or(Op::Cell { row, offset, key: None })
    }

    /// Each turn of a loop over a small table: its row, its filter and its body.
    pub fn write_out(&mut self, each: &Loop, body: &Expr) -> Option<Vec<(Value, Expr, Expr)>> {
        let Over::Rows(rows) = &each.over else { return None };
        let rows = &self.game.tables.lists[self.rewrite(rows).constant()?.index(Kind::Rows)?].rows;
        if rows.len() * self.turns > TURNS_WRITTEN_OUT || !self.has_room() {
            return None;
        }
        let outer = self.turns;
        self.turns *= rows.len();
        let turn = |&row: &usize| {
            let row = Value::of(Kind::Row, row);
            self.push_known(body, row);
            let filter = each
                .filter
                .as_ref()
                .map_or_else(|| body.with(Op::Constant(Value::YES)), |filter| self.rewrite(filter));
            let turn = (filter.constant() != Some(Value::NO)).then(|| (row, filter, self.rewrite(body)));
            self.locals.pop();
            turn
        };
        let turns = rows.iter().filter_map(turn).collect();
        self.turns = outer;
        Some(turns)
    }

    fn looped(&mut self, fold: &Fold, each: &Loop, body: &Expr) -> Op {
        let neutral = match fold {
            Fold::Sum => Some(Value::ZERO),
            Fold::Product => Some(Value::ONE),
            Fold::Any => Some(Value::NO),
            Fold::All => Some(Value::YES),
            _ => None,
        };
        if matches!(&each.over, Over::Parts(holder, kind) if self.has_no_parts(holder, *kind)) {
            return Op::Constant(neutral.unwrap_or(Value::BLANK));
        }
        if let Some(neutral) = neutral
            && let Some(turns) = self.write_out(each, body)
        {
            let turn = |(_, filter, item)| choose(body, [filter, item, body.with(Op::Constant(neutral))]);
            return listed(fold, turns.into_iter().map(turn).collect());
        }
        let over = match &each.over {
            Over::Rows(rows) => Over::Rows(self.rewrite(rows)),
            Over::Parts(holder, scope) => Over::Parts(self.rewrite(holder), *scope),
            Over::Range(first, last) => Over::Range(self.rewrite(first), self.rewrite(last)),
        };
        self.push_local(body);
        let items = Items::Each(
            Box::new(Loop { over, filter: each.filter.as_ref().map(|filter| self.rewrite(filter)) }),
            self.boxed(body),
        );
        self.locals.pop();
        self.depth -= 1;
        Op::Fold(fold.clone(), items)
    }
}

fn slot_of(holder: Box<Expr>, slot: usize) -> Op {
    if holder.constant() == Some(Value::BLANK) { holder.op } else { Op::SlotOf(holder, slot) }
}

fn settle(kind: Type, formula: Expr) -> Op {
    settled(&formula, kind).map_or(Op::Settled(kind, Box::new(formula)), Op::Constant)
}
