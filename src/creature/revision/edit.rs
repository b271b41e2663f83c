//! Makes a revision in the text of a creature's own block. All that it does not concern stays as written.

use super::print::Printer;
use super::{Revision, new_parts, print, revised_part};
use crate::creature::inherit::merge_parts;
use crate::creature::{Block, Creature, Declared};
use crate::diagnostic::Problem;
use crate::rulebook::{CREATURE, Game, ScopeId, SlotId};
use crate::source::{Span, same_name};
use crate::syntax::edit::Splice;
use crate::syntax::edit::script::{add, remove, spelt, with_entry, without};
use crate::syntax::script::{Entry, Form};

impl Creature<'_> {
    /// The new text of its own block, from `creature` to the closing brace. It takes in the overrides too.
    pub fn edited(&self, revision: &Revision) -> String {
        let (game, own, printer) = (self.game, &self.own, Printer { creature: self, worked_out: &|_| None });
        let is_own = |part: &Block| own.parts.iter().any(|it| std::ptr::eq(it, part));
        let parts: Vec<(&Block, Option<&Revision>)> =
            self.parts().enumerate().map(|(at, it)| (it.0, revision.of_part(at))).collect();
        let added = new_parts(
            game,
            &parts.iter().filter(|it| it.1.is_some()).map(|it| it.0).collect::<Vec<_>>(),
            revision,
        );
        let after: Vec<Option<Block>> =
            parts.iter().map(|(part, it)| it.map(|it| revised_part(game, part, it, None))).collect();

        // A part replaces an inherited one of its name. Where that would not give just what is wanted,
        // those of that name are removed, and the ones that stay are written again.
        let (inherited, mut lines, mut cleared) = (self.inherited_parts(), Vec::new(), Vec::<&Block>::new());
        for &part in &inherited {
            let is_alike = |other: &Block| other.scope == part.scope && same_name(&other.name, &part.name);
            let namesakes = parts
                .iter()
                .zip(&after)
                .filter(|(it, after)| is_alike(it.0) || after.as_ref().is_some_and(is_alike));
            let namesakes: Vec<_> = namesakes.collect();
            let stacks = game.scopes[part.scope].stacks;
            let is_gained = !stacks && added.iter().any(is_alike);
            let is_untouched = !is_gained
                && namesakes
                    .iter()
                    .all(|(it, _)| stacks && is_own(it.0) || it.1.is_some_and(Revision::is_empty));
            let is_replaced = !is_gained
                && !stacks
                && matches!(&namesakes[..], [(it, Some(after))] if is_alike(it.0) && is_alike(after));
            if !is_untouched && !is_replaced && !cleared.iter().any(|it| is_alike(it)) {
                lines.push(print::removal(game, part));
                cleared.push(part);
            }
        }
        for &(part, change) in parts.iter().filter(|it| !is_own(it.0)) {
            let is_cleared =
                cleared.iter().any(|it| it.scope == part.scope && same_name(&it.name, &part.name));
            if let Some(change) = change.filter(|change| is_cleared || !change.is_empty()) {
                let is_remark =
                    |entry: Entry| ["notes", "expect"].iter().any(|word| same_name(entry.key(), word));
                lines.push(without(edited_part(game, part, change), is_remark));
            }
        }
        lines.extend(added.iter().map(|part| printer.part(part)));

        let mut text = with_parts(game, own, parts.into_iter().filter(|it| is_own(it.0)).collect());
        for given in self.overrides().flat_map(|block| &block.given) {
            text = set(game, CREATURE, text, given.slot, &printer.value(given));
        }
        for &(slot, value) in &revision.inputs {
            text = set(game, CREATURE, text, slot, &spelt(&print::plain(game, value)));
        }
        lines.iter().fold(text, |text, line| with_entry(text, |entry| Some(add(entry, line))))
    }

    /// The parts that it would have with its own `without`s, and none of its own parts.
    fn inherited_parts(&self) -> Vec<&Block<'_>> {
        let layers: Vec<&Block> =
            self.layers().take_while(|layer| !std::ptr::eq(*layer, &self.own)).collect();
        let parts = merge_parts(self.game, &layers, &mut Vec::new()).into_iter();
        let is_removed = |part: &Block| {
            let mut removals = self.own.remarks().removals.iter();
            removals.any(|it| {
                it.scope == part.scope && it.name.as_ref().is_none_or(|name| same_name(name, &part.name))
            })
        };
        parts
            .map(|(layer, index)| &layers[layer as usize].parts[index as usize])
            .filter(|it| !is_removed(it))
            .collect()
    }
}

/// A creature's block without the `without`s that these problems are about, if any is.
pub fn without_stale_removals(declared: Declared, problems: &[Problem]) -> Option<String> {
    let whole = declared.entry.place(declared.entry.span());
    let is_stale = |entry: &Entry| {
        let mut places = problems.iter().filter_map(Problem::place).filter(|it| it.file() == whole.file());
        let is_removal = entry.key().split_whitespace().next().is_some_and(|word| same_name(word, "without"));
        is_removal && places.any(|place| entry.span().range().contains(&(place.span.start as usize)))
    };
    let stale: Vec<Span> = declared.entry.entries().filter(is_stale).map(Entry::span).collect();
    let text = stale
        .iter()
        .rev()
        .fold(whole.text().to_owned(), |text, span| removed(text, span.start - whole.span.start));
    (!stale.is_empty()).then_some(text)
}

fn edited_part(game: &Game, part: &Block, revision: &Revision) -> String {
    let mut text = with_parts(
        game,
        part,
        part.parts.iter().enumerate().map(|(at, it)| (it, revision.of_part(at))).collect(),
    );
    let phrase = &game.scopes[part.scope].phrase;
    let in_head = |slot: SlotId| part.get(slot).is_some_and(|given| given.span.end <= part.head.end);
    let place_in_phrase = |slot: SlotId| phrase.iter().position(|&word| game.definitions[word].slot == slot);
    let mut words = print::words(game, &revised_part(game, part, revision, None));
    // A word that is written in the block stays there, and so do those after it.
    let in_block = phrase
        .iter()
        .map(|&word| game.definitions[word].slot)
        .position(|slot| part.has(slot) && !in_head(slot));
    words.truncate(in_block.unwrap_or(usize::MAX));
    let is_one_word = revision.inputs.iter().filter(|it| place_in_phrase(it.0).is_some()).count() == 1;
    for &(slot, value) in &revision.inputs {
        text = match (place_in_phrase(slot), part.get(slot)) {
            // One word is changed in place, which keeps the brackets around the others.
            (Some(place), Some(given)) if place < words.len() && is_one_word && phrase.len() > 1 => {
                let start = (given.span.start - part.whole.start) as usize;
                Splice::new(start..start + given.span.range().len(), &*words[place]).apply(&text)
            }
            (Some(place), _) if place < words.len() => with_entry(text, |entry| {
                let (end, value) = (entry.head().range().end, spelt(&words.join(" ")));
                Some(match entry.form() {
                    Form::Absent => Splice::new(end..end, format!(": {value}")),
                    _ => Splice::new(entry.value_span().range(), value),
                })
            }),
            _ => set(game, part.scope, text, slot, &spelt(&print::plain(game, value))),
        };
    }
    text
}

/// A block's text, with each of these parts of it changed or removed.
fn with_parts(game: &Game, block: &Block, mut parts: Vec<(&Block, Option<&Revision>)>) -> String {
    // A part that a row grants never changes, and is not in this text.
    parts.retain(|it| !it.1.is_some_and(Revision::is_empty));
    parts.sort_by_key(|it| std::cmp::Reverse(it.0.whole.start));
    parts.into_iter().fold(block.source.slice(block.whole).to_owned(), |text, (part, revision)| {
        let start = part.whole.start - block.whole.start;
        let range = start as usize..start as usize + part.whole.range().len();
        match revision {
            Some(revision) => Splice::new(range, edited_part(game, part, revision)).apply(&text),
            None => removed(text, start),
        }
    })
}

/// An entry's text without the one inside it that starts at an offset.
fn removed(text: String, start: u32) -> String {
    with_entry(text, |entry| entry.entries().find(|inner| inner.span().start == start).map(remove))
}

/// An entry's text, with one of the inputs in its block given this value.
fn set(game: &Game, scope: ScopeId, text: String, slot: SlotId, value: &str) -> String {
    let input = game.definition_at(scope, slot);
    let replace = |entry: Entry| match entry.form() {
        Form::Bare => Splice::new(entry.value_span().range(), value),
        _ => Splice::new(entry.key_span().range().end..entry.span().range().end, format!(": {value}")),
    };
    with_entry(text, |block| {
        let written = block.entries().find(|entry| same_name(entry.key(), &input.name));
        Some(match (game.scopes[scope].slots[slot].row.zip(input.keys), written) {
            (None, Some(entry)) => replace(entry),
            (None, None) => add(block, &format!("{}: {value}", input.spoken_name())),
            (Some((row, table)), group) => {
                let line = format!("{}: {value}", print::key(&game.tables.rows[row].name));
                let Some(group) = group else {
                    return Some(add(block, &format!("{} {{ {line} }}", input.spoken_name())));
                };
                let written = group.entries().find(|entry| game.tables.find(table, entry.key()) == Some(row));
                written.map_or_else(|| add(group, &line), replace)
            }
        })
    })
}
