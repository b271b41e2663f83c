//! Makes the quick form of each formula: loops over small tables are written out, and whatever
//! is the same for every creature is worked out once. The one evaluator runs both forms.

use super::scope::QuickCheck;
use super::{Check, Expr, Fold, Game, Items, Loop, Op, Over, Role, ScopeId};
use crate::value::{Arithmetic, Comparison, Kind, Value};
use std::cell::Cell;

/// Loops over more rows than this stay loops.
const ROWS_WRITTEN_OUT: usize = 32;
/// Nested loops multiply, so writing out stops when a game has made this many steps.
const STEPS_WRITTEN_OUT: usize = 200_000;

pub fn specialise(game: &mut Game) {
    let steps = Cell::new(0);
    for formula in 0..game.tables.formulas.len() {
        game.tables.formulas[formula].quick =
            game.tables.formulas[formula].body.as_ref().map(|body| Specialiser::new(game, &steps).fold(body));
    }
    for id in 0..game.definitions.len() {
        let definition = &game.definitions[id];
        let mut specialiser = Specialiser::new(game, &steps);
        let locals = if let Role::Function(parameters) = &definition.role {
            parameters.len()
        } else {
            definition.keys.iter().len()
        };
        specialiser.locals.extend((0..locals).map(Binding::Local));
        game.definitions[id].quick = definition.body.as_ref().map(|body| specialiser.fold(body));
    }
    for scope in 0..game.scopes.len() {
        for slot in 0..game.scopes[scope].slots.len() {
            let quick = quick_slot(game, &steps, scope, slot);
            let definition = &game.definitions[game.scopes[scope].slots[slot].definition];
            let constant =
                quick.as_ref().or(definition.quick.as_ref()).map_or(Some(Value::BLANK), Expr::constant);
            // A fraction for a whole-number input is a problem to report, so it is left for the evaluator.
            let start = constant.filter(|value| {
                definition.kind != super::Type::Integer
                    || value.as_whole().is_some()
                    || *value == Value::BLANK
            });
            game.scopes[scope].slots[slot].quick = quick;
            game.scopes[scope].quick_start.push(start.unwrap_or(Value::PENDING));
        }
        let checks = game.scopes[scope].checks.iter().flat_map(|&check| quick_checks(game, &steps, check));
        game.scopes[scope].quick_checks = checks.collect();
    }
}

fn quick_slot(game: &Game, steps: &Cell<usize>, scope: ScopeId, slot: usize) -> Option<Expr> {
    let slot = &game.scopes[scope].slots[slot];
    let definition = &game.definitions[slot.definition];
    let mut specialiser = Specialiser::new(game, steps);
    match slot.row {
        None => definition.quick.clone(),
        Some(row) => {
            specialiser.locals.push(Binding::Known(Value::of(Kind::Row, row)));
            let is_small =
                definition.keys.is_some_and(|keys| game.tables.rows_of(keys).len() <= ROWS_WRITTEN_OUT);
            definition
                .body
                .as_ref()
                .filter(|_| is_small && specialiser.has_room())
                .map(|body| specialiser.fold(body))
        }
    }
}

fn quick_checks(game: &Game, steps: &Cell<usize>, check: usize) -> Vec<QuickCheck> {
    let Check { each, condition: Some(condition), .. } = &game.checks[check] else { return Vec::new() };
    let mut specialiser = Specialiser::new(game, steps);
    let conditions = match each {
        None => Some(vec![(None, specialiser.fold(condition))]),
        Some(each) => specialiser.write_out(each, condition).map(|turns| {
            turns
                .into_iter()
                .map(|(item, filter, condition)| (Some(item), specialiser.both(filter, condition)))
                .collect()
        }),
    };
    let Some(conditions) = conditions else { return vec![QuickCheck { check, item: None, condition: None }] };
    let possible = conditions.into_iter().filter(|(_, condition)| condition.constant() != Some(Value::NO));
    possible.map(|(item, condition)| QuickCheck { check, item, condition: Some(condition) }).collect()
}

/// What a local of the written formula is in the quick one.
#[derive(Clone, Copy)]
enum Binding {
    Known(Value),
    Local(usize),
}

struct Specialiser<'a> {
    game: &'a Game,
    steps: &'a Cell<usize>,
    locals: Vec<Binding>,
}

impl<'a> Specialiser<'a> {
    fn new(game: &'a Game, steps: &'a Cell<usize>) -> Self {
        Self { game, steps, locals: Vec::new() }
    }

    fn has_room(&self) -> bool {
        self.steps.get() < STEPS_WRITTEN_OUT
    }

    fn fold(&mut self, expr: &Expr) -> Expr {
        self.steps.set(self.steps.get() + 1);
        let op = match &expr.op {
            Op::Constant(_) | Op::Slot(_) | Op::Holder(_) | Op::Words(_) => expr.op.clone(),
            Op::Local(local) => match self.locals[*local] {
                Binding::Known(value) => Op::Constant(value),
                Binding::Local(local) => Op::Local(local),
            },
            Op::Ruling(ruling) => Op::Constant(self.game.rulings[*ruling].answer),
            Op::SlotOf(holder, slot) => Op::SlotOf(self.boxed(holder), *slot),
            Op::Entry { holder, first, key } => self.entry(holder, *first, key),
            Op::Cell { row, offset, key } => self.cell(row, *offset, key.as_deref()),
            Op::FindRow { rows, key } => Op::FindRow { rows: self.boxed(rows), key: self.boxed(key) },
            Op::FindPart { holder, scope, key } => Op::FindPart {
                holder: self.boxed(holder),
                scope: *scope,
                key: key.as_deref().map(|key| self.boxed(key)),
            },
            Op::EarlierWithSame(compared) => {
                Op::EarlierWithSame(Specialiser::new(self.game, self.steps).boxed(compared))
            }
            Op::Text(pieces) => Op::Text(self.all(pieces)),
            Op::Sum(terms) => {
                sum(terms.iter().map(|(subtracted, term)| (*subtracted, self.fold(term))).collect())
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
            Op::Call { function, holder, arguments } => {
                Op::Call { function: *function, holder: self.boxed(holder), arguments: self.all(arguments) }
            }
        };
        expr.with(op)
    }

    fn boxed(&mut self, expr: &Expr) -> Box<Expr> {
        Box::new(self.fold(expr))
    }

    fn all(&mut self, exprs: &[Expr]) -> Vec<Expr> {
        exprs.iter().map(|expr| self.fold(expr)).collect()
    }

    fn each_of<const N: usize>(&mut self, exprs: &[Expr; N]) -> [Expr; N] {
        exprs.each_ref().map(|expr| self.fold(expr))
    }

    fn position(&self, key: &Expr) -> Option<usize> {
        Some(self.game.tables.rows[key.constant()?.index(Kind::Row)?].position)
    }

    fn entry(&mut self, holder: &Expr, first: usize, key: &Expr) -> Op {
        let (holder, key) = (self.boxed(holder), self.boxed(key));
        match self.position(&key) {
            Some(position) if matches!(holder.op, Op::Holder(0)) => Op::Slot(first + position),
            Some(position) => Op::SlotOf(holder, first + position),
            None => Op::Entry { holder, first, key },
        }
    }

    fn cell(&mut self, row: &Expr, offset: usize, key: Option<&Expr>) -> Op {
        let (row, key) = (self.boxed(row), key.map(|key| self.boxed(key)));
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
            Some(cell) if !cell.is(Kind::Formula) => Op::Constant(cell),
            _ => Op::Cell { row, offset, key: None },
        }
    }

    /// Each turn of a loop over a small table: its row, its filter and its body.
    fn write_out(&mut self, each: &Loop, body: &Expr) -> Option<Vec<(Value, Expr, Expr)>> {
        let Over::Rows(rows) = &each.over else { return None };
        let rows = &self.game.tables.lists[self.fold(rows).constant()?.index(Kind::Rows)?].rows;
        if rows.len() > ROWS_WRITTEN_OUT || !self.has_room() {
            return None;
        }
        let turn = |&row: &usize| {
            let row = Value::of(Kind::Row, row);
            self.locals.push(Binding::Known(row));
            let filter = each
                .filter
                .as_ref()
                .map_or_else(|| body.with(Op::Constant(Value::YES)), |filter| self.fold(filter));
            let turn = (filter.constant() != Some(Value::NO)).then(|| (row, filter, self.fold(body)));
            self.locals.pop();
            turn
        };
        Some(rows.iter().filter_map(turn).collect())
    }

    fn both(&self, first: Expr, second: Expr) -> Expr {
        let place = second.place.clone();
        Expr { op: listed(&Fold::All, vec![first, second]), place }
    }

    fn looped(&mut self, fold: &Fold, each: &Loop, body: &Expr) -> Op {
        let neutral = match fold {
            Fold::Sum => Some(Value::ZERO),
            Fold::Any => Some(Value::NO),
            Fold::All => Some(Value::YES),
            _ => None,
        };
        if let Some(neutral) = neutral
            && let Some(turns) = self.write_out(each, body)
        {
            let turn = |(_, filter, item)| choose(body, [filter, item, body.with(Op::Constant(neutral))]);
            return listed(fold, turns.into_iter().map(turn).collect());
        }
        let over = match &each.over {
            Over::Rows(rows) => Over::Rows(self.fold(rows)),
            Over::Parts(holder, scope) => Over::Parts(self.fold(holder), *scope),
            Over::Range(first, last) => Over::Range(self.fold(first), self.fold(last)),
        };
        let next = self.locals.iter().filter(|binding| matches!(binding, Binding::Local(_))).count();
        self.locals.push(Binding::Local(next));
        let items = Items::Each(
            Box::new(Loop { over, filter: each.filter.as_ref().map(|filter| self.fold(filter)) }),
            self.boxed(body),
        );
        self.locals.pop();
        Op::Fold(fold.clone(), items)
    }
}

fn choose(whole: &Expr, [condition, then, otherwise]: [Expr; 3]) -> Expr {
    match condition.constant().and_then(Value::as_flag) {
        Some(true) => then,
        Some(false) => otherwise,
        None => whole.with(Op::If(Box::new([condition, then, otherwise]))),
    }
}

fn listed(fold: &Fold, mut items: Vec<Expr>) -> Op {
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

fn sum(terms: Vec<(bool, Expr)>) -> Op {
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

fn arithmetic(operator: Arithmetic, [left, right]: [Expr; 2]) -> Op {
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

fn compare(comparison: Comparison, [left, right]: [Expr; 2]) -> Op {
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
