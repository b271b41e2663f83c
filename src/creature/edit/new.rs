//! The first text of a new creature or part.

use crate::rulebook::{CREATURE, Definition, Game, ScopeId, SlotId, Type};
use crate::syntax::edit::script::spelt;
use crate::syntax::quoted;

/// Each input that has no default, and that `is_inherited` denies, gets a first value.
pub fn new_creature(
    game: &Game,
    name: &str,
    parent: Option<&str>,
    is_inherited: impl Fn(SlotId) -> bool,
) -> String {
    let entries = required_entries(game, CREATURE, is_inherited);
    let lines: String = entries.iter().map(|entry| format!("  {entry}\n")).collect();
    let extends = parent.map(|parent| format!(" extends {}", quoted(parent))).unwrap_or_default();
    format!("creature {}{extends} {{\n{lines}}}", quoted(name))
}

pub(super) fn new_part(game: &Game, kind: ScopeId, name: &str, phrase: Option<&str>) -> String {
    let scope = &game.scopes[kind];
    let required = scope.phrase.iter().take_while(|input| scope.required.contains(input));
    let words: Vec<&str> = required.map(|&input| first_value(game, game.definitions[input].ty)).collect();
    let phrase = phrase.map_or_else(|| words.join(" "), str::to_owned);
    let mut head = scope.name.clone();
    if scope.phrase.len() == 1 {
        head += &format!(": {}", spelt(name));
    } else {
        head.extend((!name.is_empty()).then(|| format!(" {}", quoted(name))));
        head.extend((!phrase.is_empty()).then(|| format!(": {}", spelt(&phrase))));
    }
    let entries = required_entries(game, kind, |_| false);
    if entries.is_empty() { head } else { format!("{head} {{ {} }}", entries.join(", ")) }
}

/// An entry for each input that has no default, and that a part's value does not fill.
fn required_entries(game: &Game, scope: ScopeId, is_given: impl Fn(SlotId) -> bool) -> Vec<String> {
    let scope = &game.scopes[scope];
    let required = scope.required.iter().filter(|input| !scope.phrase.contains(input));
    let entry = |input: &Definition| {
        let line = |key: &str| format!("{}: {}", key.to_lowercase(), spelt(first_value(game, input.ty)));
        let Some(table) = input.keys else {
            return (!is_given(input.slot)).then(|| line(&input.spoken_name()));
        };
        let keys = game.tables.row_names(table).zip(input.slots(&game.tables).iter());
        let lines: Vec<String> =
            keys.filter(|&(_, slot)| !is_given(slot)).map(|(key, _)| line(key)).collect();
        (!lines.is_empty()).then(|| format!("{} {{ {} }}", input.spoken_name(), lines.join(", ")))
    };
    required.filter_map(|&input| entry(&game.definitions[input])).collect()
}

/// A value of this type, to stand until the designer has chosen one.
pub fn first_value(game: &Game, ty: Type) -> &str {
    match ty {
        Type::Row(table) => game.tables.row_names(table).next().unwrap_or_default(),
        Type::Rows(_) => "[]",
        Type::Flag => "no",
        Type::Dice => "1d6",
        Type::Text | Type::Instance(_) => "?",
        _ => "1",
    }
}
