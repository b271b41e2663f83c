//! The chapters on what a script may say, and on what is worked out from it.

use super::written;
use crate::report::document::{Document, Item, Words, text};
use crate::rulebook::{CREATURE, Definition, Game, Role, Scope, ScopeId, Stat, Type};
use crate::source::title_case;
use crate::syntax::one_line;

/// A table with more rows is only named.
const ROWS_LISTED: usize = 12;

pub fn add_script_keys(book: &mut Document, game: &Game) {
    book.heading(2, "What a script may say");
    book.items.push(Item::Paragraph(Words::Code(format!("use {}", game.name()))));
    book.say("A script starts with that line. As in every game, a creature may have notes, pin figures with expect, waive a check, and extend other creatures.");
    add_inputs(book, game, &game.scopes[CREATURE]);
    for entry in game.beginning.iter().flat_map(|piece| piece.entries()) {
        book.say("Every creature starts with:");
        book.items.push(Item::Paragraph(Words::Code(one_line(entry.source().slice(entry.span())))));
    }
    add_grants(book, game, &game.scopes[CREATURE]);
    add_parts(book, game);
}

pub fn add_stats(book: &mut Document, game: &Game) {
    book.heading(2, "Stats");
    book.say("Stats are worked out from the inputs, by way of the named steps. A formula in a script or a list may use both.");
    add_formulas(book, game, CREATURE);
    if let Some(matchup) = &game.matchup {
        let scope = &game.scopes[matchup.scope];
        book.heading(2, "Matchup");
        book.say(&scope.doc);
        add_inputs(book, game, scope);
        add_formulas(book, game, matchup.scope);
    }
}

/// The stats, and then the named steps that lead to them. Those that only word the stat block are left out.
fn add_formulas(book: &mut Document, game: &Game, scope: ScopeId) {
    book.table(&["Stat", "Meaning", "Formula"], stat_rows(game, &game.scopes[scope]));
    let is_step = |it: &&Definition| {
        it.scope == scope && matches!(it.role, Role::Let | Role::Function(_)) && it.ty != Type::Text
    };
    let steps = game.definitions.iter().filter(is_step).filter_map(|step| {
        // The name as declared, with its parameters or its `for each`.
        let head = step.place.source.text()[step.place.span.start as usize..].split('=').next()?;
        Some(vec![Words::Code(one_line(head)), text(&step.doc), Words::Code(written(step.body.as_ref()?))])
    });
    book.table(&["Step", "Meaning", "Formula"], steps.collect());
}

fn add_grants(book: &mut Document, game: &Game, scope: &Scope) {
    for grant in &scope.grants {
        let column = &game.tables.tables[grant.table].columns[grant.column].name;
        book.say(&format!(
            "It also has the parts in the {column} column of its {}.",
            game.definitions[grant.input].spoken_name()
        ));
    }
}

fn add_parts(book: &mut Document, game: &Game) {
    for (id, part) in game.scopes.iter_enumerated().filter(|(_, scope)| scope.parent.is_some()) {
        let owners: Vec<&str> = part.owners.iter().map(|&owner| &*game.scopes[owner].name).collect();
        let inside = if part.owners == [CREATURE] {
            String::new()
        } else {
            format!(", inside {}", owners.join(" or "))
        };
        book.heading(3, &format!("{}{inside}", title_case(&part.name)));
        book.say(&part.doc);
        book.items.push(Item::Paragraph(Words::Code(shape(game, part))));
        book.say(if part.once { "It may be written only once." } else { "" });
        book.say(if part.stacks { "It adds to inherited ones of the same name." } else { "" });
        add_inputs(book, game, part);
        add_grants(book, game, part);
        add_formulas(book, game, id);
    }
}

/// `attack: MODE DELIVERY [SOURCE] { … }`
fn shape(game: &Game, part: &Scope) -> String {
    let words = part.phrase.iter().map(|input| {
        let word = game.definitions[*input].name.to_uppercase();
        if part.required.contains(input) { format!(" {word}") } else { format!(" [{word}]") }
    });
    let head = match &part.phrase[..] {
        [] if part.once => String::new(),
        [] => " \"Name\"".to_owned(),
        _ => format!(":{}", words.collect::<String>()),
    };
    let has_block = part.inputs.len() + part.parts.len() > part.phrase.len();
    format!("{}{head}{}", part.name, if has_block { " {…}" } else { "" })
}

fn add_inputs(book: &mut Document, game: &Game, scope: &Scope) {
    let mut inputs = scope.inputs.clone();
    inputs.sort_by_key(|input| !scope.required.contains(input));
    let rows = inputs.iter().map(|id| {
        let input = &game.definitions[*id];
        let key = match input.keys {
            _ if scope.phrase.contains(id) => input.name.to_uppercase(),
            Some(_) => format!("{} {{…}}", input.spoken_name()),
            None => input.spoken_name(),
        };
        let default = match &input.body {
            Some(default) if default.place.text().is_empty() => text("none"),
            Some(default) => Words::Code(written(default)),
            None => text(if scope.required.contains(id) { "must be given" } else { "none" }),
        };
        vec![Words::Code(key), text(takes(game, input)), default, text(&input.doc)]
    });
    book.table(&["Key", "Takes", "Default", "Meaning"], rows.collect());
}

fn takes(game: &Game, input: &Definition) -> String {
    let rows = |table| {
        let names: Vec<&str> = game.tables.row_names(table).take(ROWS_LISTED + 1).collect();
        if names.len() > ROWS_LISTED { String::new() } else { format!(": {}", names.join(", ")) }
    };
    let kind = input.ty.describe(game);
    match (input.keys, input.ty) {
        (Some(keys), _) => format!("{kind} for each of the {}{}", game.tables.tables[keys].name, rows(keys)),
        (None, Type::Row(table) | Type::Rows(table)) => kind + &rows(table),
        _ => kind,
    }
}

/// Stats that one rule makes for each row of a table share a line.
fn stat_rows(game: &Game, scope: &Scope) -> Vec<Vec<Words>> {
    let made_by = |stat: &Stat| scope.slots[stat.slot].definition;
    let rows = scope.stats.raw.chunk_by(|a, b| made_by(a) == made_by(b)).map(|stats| {
        let definition = &game.definitions[made_by(&stats[0])];
        let formula = match &definition.body {
            Some(body) if definition.role == Role::Stat => Words::Code(written(body)),
            _ => text("as given"),
        };
        let keys: Vec<&str> = stats.iter().map(|stat| &*stat.key).collect();
        vec![Words::Code(keys.join(", ")), text(&definition.doc), formula]
    });
    rows.collect()
}
