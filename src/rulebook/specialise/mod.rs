//! Makes the quick form of each formula: loops over small tables are written out, and whatever
//! is the same for every creature is worked out once. The one evaluator runs both forms.

mod plan;
mod rewrite;
mod simplify;

pub use plan::{Plan, Plans};

use super::{CREATURE, Definition, Expr, Game, Role, ScopeId, Type};
use crate::value::{Kind, Value};
use rewrite::{Rewriter, TURNS_WRITTEN_OUT};
use std::cell::Cell;

pub fn specialise(game: &mut Game) {
    let steps = Cell::new(0);
    for formula in 0..game.tables.formulas.len() {
        let body = game.tables.formulas[formula].body.as_ref();
        game.tables.formulas[formula].quick =
            body.map(|body| Rewriter::new(game, &steps, CREATURE).rewrite(body));
    }
    for id in 0..game.definitions.len() {
        let definition = &game.definitions[id];
        let mut rewriter = Rewriter::new(game, &steps, definition.scope);
        let locals = if let Role::Function(parameters) = &definition.role {
            parameters.len()
        } else {
            definition.keys.iter().len()
        };
        game.definitions[id].quick = definition.body.as_ref().map(|body| {
            (0..locals).for_each(|_| rewriter.push_local(body));
            rewriter.rewrite(body)
        });
    }
    for scope in 0..game.scopes.len() {
        for slot in 0..game.scopes[scope].slots.len() {
            let quick = quick_slot(game, &steps, scope, slot);
            let definition = &game.definitions[game.scopes[scope].slots[slot].definition];
            let constant = quick
                .as_ref()
                .or(definition.quick.as_ref())
                .map_or(Some(Value::BLANK), |quick| kept_constant(quick, definition));
            game.scopes[scope].slots[slot].quick = quick;
            game.scopes[scope].quick_start.push(constant.unwrap_or(Value::PENDING));
        }
        game.scopes[scope].plans = Plans::new(game, scope);
    }
}

/// A formula's constant value. A fraction where a whole number is needed is left for the evaluator to report.
fn settled(formula: &Expr, kind: Type) -> Option<Value> {
    formula
        .constant()
        .filter(|value| kind != Type::Integer || value.as_whole().is_some() || *value == Value::BLANK)
}

/// The same for a definition. An input that must have a value has none in a blank.
fn kept_constant(formula: &Expr, definition: &Definition) -> Option<Value> {
    settled(formula, definition.kind)
        .filter(|value| *value != Value::BLANK || definition.role != Role::Input { optional: false })
}

fn quick_slot(game: &Game, steps: &Cell<usize>, scope: ScopeId, slot: usize) -> Option<Expr> {
    let slot = &game.scopes[scope].slots[slot];
    let definition = &game.definitions[slot.definition];
    let Some(row) = slot.row else { return definition.quick.clone() };
    let mut rewriter = Rewriter::new(game, steps, scope);
    let is_small = definition.keys.is_some_and(|keys| game.tables.rows_of(keys).len() <= TURNS_WRITTEN_OUT);
    let body = definition.body.as_ref().filter(|_| is_small && rewriter.has_room())?;
    rewriter.push_known(body, Value::of(Kind::Row, row));
    Some(rewriter.rewrite(body))
}
