//! Edits the entries that belong to the script language: `notes`, `expect`, `waive` and `without`.

use super::{starting_at, unchanged, unknown};
use crate::creature::Block;
use crate::diagnostic::Problem;
use crate::rulebook::Game;
use crate::source::same_name;
use crate::syntax::edit::Splice;
use crate::syntax::edit::script::{add, remove, replace, spelt};
use crate::syntax::quoted;
use crate::syntax::script::Entry;

pub(super) fn set_notes(block: Entry, text: &str) -> Splice {
    let line = (!text.is_empty()).then(|| format!("notes: {}", quoted(text)));
    put(block, keyed(block, "notes").next(), line)
}

pub(super) fn set_waiver(block: Entry, code: &str, reason: &str) -> Splice {
    let line =
        (!reason.is_empty()).then(|| format!("waive: {} {{ reason: {} }}", spelt(code), quoted(reason)));
    put(block, keyed(block, "waive").find(|waiver| same_name(&waiver.value(), code)), line)
}

pub(super) fn set_expectation(block: Entry, stat: &str, value: &str) -> Splice {
    let line = (!value.is_empty()).then(|| format!("{}: {}", stat.replace('_', " "), spelt(value)));
    let written = keyed(block, "expect").find_map(|group| Some((group, keyed(group, stat).next()?)));
    match (written, keyed(block, "expect").next(), line) {
        (Some((group, _)), _, None) if group.size() == 1 => remove(group),
        (Some((group, entry)), _, line) => put(group, Some(entry), line),
        (None, Some(group), line) => put(group, None, line),
        (None, None, line) => put(block, None, line.map(|line| format!("expect {{ {line} }}"))),
    }
}

/// Removes a `without`.
pub(super) fn restore(
    game: &Game,
    block: &Block,
    entry: Entry,
    kind: &str,
    name: Option<&str>,
) -> Result<Splice, Problem> {
    let mut removals = block.remarks().removals.iter();
    let found = removals.find(|it| game.scopes[it.scope].name == kind && it.name.as_deref() == name);
    found
        .and_then(|it| starting_at(entry, it.span))
        .map(remove)
        .ok_or_else(|| unknown(name.unwrap_or(kind), "`without`"))
}

fn keyed<'s>(block: Entry<'s>, key: &str) -> impl Iterator<Item = Entry<'s>> {
    block.entries().filter(move |entry| same_name(entry.key(), key))
}

fn put(block: Entry, written: Option<Entry>, line: Option<String>) -> Splice {
    match (written, line) {
        (Some(written), Some(line)) => replace(written, &line),
        (Some(written), None) => remove(written),
        (None, Some(line)) => add(block, &line),
        (None, None) => unchanged(block),
    }
}
