//! The terms of a game's YAML files: rows, columns and rulings.

use super::{Found, Surroundings, Term, columns, rows, rulings, values};
use crate::rulebook::{CREATURE, Game, Symbol, TableId};
use crate::source::same_name;
use crate::syntax::cursor::YamlCursor;
use std::path::Path;

impl Surroundings<'_> {
    pub(super) fn in_yaml(&self, offset: usize) -> Found {
        let (keys, word) = match YamlCursor::at(self.source, offset)? {
            YamlCursor::Formula(formula) => return self.in_formula(CREATURE, formula, None, offset),
            YamlCursor::Word { keys, word } => (keys, word),
        };
        let (game, name) = (self.game?, Path::new(self.source.name()).file_stem()?.to_str()?);
        let terms = match same_name(name, "rulings") {
            true => in_rulings(game, &keys)?,
            false => in_table(game, game.tables.names.get(name)?, &keys)?,
        };
        Some((word, terms))
    }
}

fn in_table(game: &Game, table: TableId, keys: &[String]) -> Option<Vec<Term>> {
    let (column, inside) = match keys {
        [] => return Some(rows(game, table).map(as_key).collect()),
        [_] => {
            return Some(
                columns(game, table).chain([Term::new("aliases", Symbol::Word)]).map(as_key).collect(),
            );
        }
        [_, column, inside @ ..] => {
            let table = &game.tables.tables[table];
            (&table.columns[table.column_names.get(column)?], inside)
        }
    };
    match (column.keys, column.ty) {
        (Some(keys), _) if inside.is_empty() => Some(rows(game, keys).map(as_key).collect()),
        _ if let Some(inner) = game.tables.inner_table(column) => in_table(game, inner, inside),
        (_, ty) => Some(values(game, ty)),
    }
}

fn in_rulings(game: &Game, keys: &[String]) -> Option<Vec<Term>> {
    let Some((name, inside)) = keys.split_first() else { return Some(rulings(game).map(as_key).collect()) };
    let answers = game.ruling_names.get(name).map(|ruling| values(game, game.rulings[ruling].ty));
    match inside {
        [] => {
            let fields = Term::words(&["question", "options", "answer", "reason"]).map(as_key);
            Some(answers.into_iter().flatten().chain(fields).collect())
        }
        [field] if same_name(field, "answer") => answers,
        _ => None,
    }
}

fn as_key(term: Term) -> Term {
    term.then(": ")
}
