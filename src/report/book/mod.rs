//! A game's reference. All of it comes from the compiled game, so it cannot drift from the rules.

mod keys;
mod players;
mod tables;

use super::document::{Document, Words, text};
use super::publish::what_if;
use crate::analysis::prices::Prices;
use crate::rulebook::{CREATURE, Expr, Game};
use crate::source::title_case;
use crate::syntax::one_line;
use std::cmp::Reverse;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Readers {
    Designers,
    /// They get no formula, and nothing about scripts.
    Players,
}

/// `changes` are those that were made to the game for this run.
pub fn compile(game: &Game, prices: &[Prices], readers: Readers, changes: &[String]) -> Document {
    let mut book = Document { title: game.title.clone(), about: game.about.clone(), items: Vec::new() };
    book.say(&what_if(changes).unwrap_or_default());
    if let [.., parent, _] = &game.lineage[..] {
        book.say(&format!("These are house rules for {parent}. This reference has their changes in it."));
    }
    if readers == Readers::Designers {
        keys::add_script_keys(&mut book, game);
        keys::add_stats(&mut book, game);
    } else {
        players::add_meanings(&mut book, game);
    }
    tables::add_tables(&mut book, game, readers);
    add_prices(&mut book, game, prices);
    if readers == Readers::Designers {
        add_checks(&mut book, game);
        add_builder(&mut book, game);
        add_rulings(&mut book, game);
    } else {
        players::add_rules(&mut book, game);
    }
    if !game.credit.is_empty() {
        book.heading(2, "Credit");
        book.say(&game.credit);
    }
    book
}

/// A formula as the rules write it, on one line.
fn written(formula: &Expr) -> String {
    one_line(formula.place.text())
}

fn add_prices(book: &mut Document, game: &Game, lists: &[Prices]) {
    if !lists.is_empty() {
        book.heading(2, "Price lists");
        book.say("Each list has every form that breaks no rule, with its other inputs at their defaults.");
    }
    for Prices { list, inputs, forms } in lists {
        book.heading(3, &list.title);
        book.say(&list.doc);
        let stats = list.stats.iter().map(|&stat| game.scopes[list.part].stats[stat].label.clone());
        let header: Vec<String> = inputs.iter().map(|input| title_case(&input.name)).chain(stats).collect();
        let rows = forms.iter().map(|form| {
            let figures = form.figures.iter().map(|figure| figure.as_ref().map_or(text(""), text));
            form.rows.iter().map(|&row| text(&game.tables.rows[row].name)).chain(figures).collect()
        });
        book.table(&header, rows.collect());
    }
}

fn add_builder(book: &mut Document, game: &Game) {
    if game.builder.lines.is_empty() {
        return;
    }
    book.heading(2, "Building");
    book.say("What the commands build, fix and audit may choose, and what they aim for.");
    let rows =
        game.builder.lines.iter().map(|(line, doc)| vec![Words::Code(one_line(line.text())), text(doc)]);
    book.table(&["Rule", "About"], rows.collect());
}

fn add_checks(book: &mut Document, game: &Game) {
    if game.checks.is_empty() {
        return;
    }
    book.heading(2, "Checks");
    book.say("An error makes a creature illegal, unless its script waives it. A warning does not.");
    let mut checks: Vec<_> = game.checks.iter().collect();
    checks.sort_by_key(|check| (check.scope, Reverse(check.severity), &check.code));
    let rows = checks.into_iter().map(|check| {
        let rule = match &check.condition {
            None => format!("{} It stops the stats that need it, and cannot be waived.", check.doc),
            Some(_) => check.doc.clone(),
        };
        vec![
            Words::Code(check.code.clone()),
            text(check.severity.word()),
            text(if check.scope == CREATURE { "" } else { &game.scopes[check.scope].name }),
            text(rule.trim()),
            Words::Code(check.condition.as_ref().map(written).unwrap_or_default()),
        ]
    });
    book.table(&["Code", "Kind", "Part", "Rule", "Raised when"], rows.collect());
}

fn add_rulings(book: &mut Document, game: &Game) {
    if game.rulings.is_empty() {
        return;
    }
    book.heading(2, "Rulings");
    book.say(
        "A ruling answers a question that the rule text leaves open. House rules can change any answer.",
    );
    let rows = game.rulings.iter().map(|ruling| {
        vec![
            Words::Code(ruling.name.clone()),
            text(&ruling.question),
            game.tables.figure(ruling.answer).map_or(text(""), text),
            text(ruling.options.join(", ")),
            text(&ruling.reason),
        ]
    });
    book.table(&["Ruling", "Question", "Answer", "Options", "Reason"], rows.collect());
}
