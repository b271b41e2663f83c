//! The chapters that say in words what a designer's reference says in formulas.

use crate::report::document::{Document, text};
use crate::rulebook::{CREATURE, Game, Scope, Stat};
use crate::source::title_case;

/// What the rules' comments say of the creature's choices and stats, and of each kind of part.
pub fn add_meanings(book: &mut Document, game: &Game) {
    book.heading(2, "Creatures");
    add_scope(book, game, &game.scopes[CREATURE]);
    for part in game.scopes.iter().filter(|scope| scope.parent.is_some()) {
        book.heading(3, &title_case(&part.name));
        let bare = book.items.len();
        book.say(&part.doc);
        add_scope(book, game, part);
        if book.items.len() == bare {
            book.items.pop();
        }
    }
}

fn add_scope(book: &mut Document, game: &Game, scope: &Scope) {
    let inputs =
        scope.inputs.iter().map(|&input| &game.definitions[input]).filter(|input| !input.doc.is_empty());
    book.table(
        &["Choice", "Meaning"],
        inputs.map(|input| vec![text(title_case(&input.name)), text(&input.doc)]).collect(),
    );
    let made_by = |stat: &Stat| scope.slots[stat.slot].definition;
    let mut rows = Vec::new();
    for stats in scope.stats.raw.chunk_by(|a, b| made_by(a) == made_by(b)) {
        let definition = &game.definitions[made_by(&stats[0])];
        if !definition.is_input() && !definition.doc.is_empty() {
            let labels: Vec<&str> = stats.iter().map(|stat| &*stat.label).collect();
            rows.push(vec![text(labels.join(", ")), text(&definition.doc)]);
        }
    }
    book.table(&["Stat", "Meaning"], rows);
}

/// The checks that have a description, and the rulings with their answers.
pub fn add_rules(book: &mut Document, game: &Game) {
    let checks = game.checks.iter().filter(|check| !check.doc.is_empty());
    let rules: Vec<_> = checks
        .map(|check| vec![text(title_case(&game.scopes[check.scope].name)), text(&check.doc)])
        .collect();
    if !rules.is_empty() {
        book.heading(2, "Rules");
        book.table(&["For", "Rule"], rules);
    }
    if !game.rulings.is_empty() {
        book.heading(2, "Rulings");
        let rows = game.rulings.iter().map(|ruling| {
            vec![
                text(&ruling.question),
                game.tables.figure(ruling.answer).map_or(text(""), text),
                text(&ruling.reason),
            ]
        });
        book.table(&["Question", "Answer", "Reason"], rows.collect());
    }
}
