//! Whether two versions of a game read a script alike, so that it need be bound only once.

use super::Sides;
use crate::rulebook::Game;
use index_vec::{Idx, IndexVec};
use rustc_hash::FxHashMap;

/// Whether every name that a script can use has the same index and type in both. Values and formulas may differ.
pub fn is_alike(games: Sides<&Game>) -> bool {
    let Sides { old, new } = games;
    let tables = alike(&old.tables.tables, &new.tables.tables, |a, b| {
        (&a.name, a.list) == (&b.name, b.list)
            && alike(&a.columns, &b.columns, |a, b| {
                (&a.name, a.ty, a.keys, a.scope) == (&b.name, b.ty, b.keys, b.scope)
            })
    });
    let rows = alike(&old.tables.rows, &new.tables.rows, |a, b| {
        (&a.name, &a.aliases, a.table) == (&b.name, &b.aliases, b.table)
    });
    let definitions = alike(&old.definitions, &new.definitions, |a, b| {
        (&a.name, a.scope, &a.role, a.ty, a.keys) == (&b.name, b.scope, &b.role, b.ty, b.keys)
    });
    let scopes = alike(&old.scopes, &new.scopes, |a, b| {
        (&a.name, a.parent, a.once, &a.phrase, &a.required)
            == (&b.name, b.parent, b.once, &b.phrase, &b.required)
            && (&a.owners, a.stacks, &a.grants) == (&b.owners, b.stacks, &b.grants)
            && alike(&a.stats, &b.stats, |a, b| (&a.key, a.slot) == (&b.key, b.slot))
    });
    let starts = games.map(|game| {
        let entries = game.beginning.iter().flat_map(|piece| piece.entries());
        entries.map(|entry| entry.source().slice(entry.span())).collect::<Vec<_>>()
    });
    let granted = games.map(|game| {
        let cells =
            game.tables.entries.keys().map(|&cell| (cell, game.tables.figure(game.tables.cells[cell])));
        cells.collect::<FxHashMap<_, _>>()
    });
    // A default chooses the row that grants parts, where a script does not.
    let defaults = games.map(|game| {
        let inputs =
            game.scopes.iter().flat_map(|scope| &scope.grants).map(|grant| &game.definitions[grant.input]);
        inputs.map(|input| input.place.text()).collect::<Vec<_>>()
    });
    tables
        && !granted.differ()
        && !defaults.differ()
        && rows
        && definitions
        && scopes
        && !starts.differ()
        && (&old.lineage, &old.retired_codes) == (&new.lineage, &new.retired_codes)
        && alike(&old.rulings, &new.rulings, |a, b| (&a.name, a.ty) == (&b.name, b.ty))
        && alike(&old.checks, &new.checks, |a, b| {
            (&a.code, a.condition.is_some()) == (&b.code, b.condition.is_some())
        })
}

fn alike<I: Idx, T>(old: &IndexVec<I, T>, new: &IndexVec<I, T>, same: impl Fn(&T, &T) -> bool) -> bool {
    old.len() == new.len() && old.iter().zip(new).all(|(old, new)| same(old, new))
}
