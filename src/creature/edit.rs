//! Turns a change to a creature into a change to its script. A parent's text is never touched.

use super::inherit::merge_parts;
use super::{Block, Creature, Declared};
use crate::diagnostic::{Code, Problem, quote};
use crate::rulebook::{CREATURE, Definition, Game, ScopeId, Type};
use crate::source::{Span, same_name};
use crate::syntax::edit::Splice;
use crate::syntax::edit::script::{add, changed, remove, spelt, without};
use crate::syntax::quoted;
use crate::syntax::script::{Entry, Piece};
use serde::Deserialize;

/// A change to a creature, or to one of its parts.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Change {
    /// With no value, the entry goes, and what is inherited or the default applies again.
    Set { input: String, key: Option<String>, value: String },
    /// The name is a label or, if the part is chosen by a value, the first word of that.
    AddPart { kind: String, name: String },
    /// Removes the part itself.
    Remove,
}

/// One of an instance's parts.
#[derive(Clone, Debug, Deserialize)]
pub struct PartStep {
    pub kind: String,
    pub name: String,
    /// Its place among those of the same kind and name.
    pub nth: usize,
}

impl Change {
    /// The whole script after this change to the creature, or to the part at the end of `path`.
    pub fn apply(
        &self,
        creature: &Creature,
        declared: Declared,
        path: &[PartStep],
    ) -> Result<String, Problem> {
        let (game, own, text) = (creature.game, declared.entry, declared.entry.source().text());
        let Some((first, deeper)) = path.split_first() else {
            return Ok(self.splice(game, &creature.own, own)?.apply(text));
        };
        let part = first.find(game, creature.parts().map(|(part, _)| part))?;
        let block = deeper.iter().try_fold(part, |block, step| step.find(game, block.parts.iter()))?;
        let piece = Piece::parse(&part.place(part.whole))?;
        let entry = piece.entries().next().ok_or_else(|| first.missing())?;
        let splice =
            self.splice(game, block, starting_at(entry, block.whole).ok_or_else(|| first.missing())?)?;
        let is_own = creature.own.parts.iter().any(|own| std::ptr::eq(own, part));
        let copy = (!matches!(self, Self::Remove) || !deeper.is_empty()).then(|| changed(entry, &splice));
        let has_its_name =
            |copy: &String| entry.labels().next().is_some() || has_head(copy, part.source.slice(part.head));
        let mut entries = Vec::new();
        if !copy.as_ref().is_some_and(has_its_name) && would_be_inherited(creature, part) {
            entries.push(format!("without {} {}", game.scopes[part.scope].name, quoted(&part.name)));
        } else if is_own {
            return Ok(splice.apply(text));
        }
        // A part replaces the inherited one of its name, so it is copied whole, less what is not inherited.
        let is_remark =
            |entry: Entry| !is_own && ["notes", "expect"].iter().any(|word| same_name(entry.key(), word));
        entries.extend(copy.map(|copy| without(copy, is_remark)));
        let entries = entries.join(", ");
        Ok(if is_own { Splice::new(part.whole.range(), entries) } else { add(own, &entries) }.apply(text))
    }

    fn splice(&self, game: &Game, block: &Block, entry: Entry) -> Result<Splice, Problem> {
        let scope = &game.scopes[block.scope];
        match self {
            Self::Remove if block.scope == CREATURE => {
                Err(Code::Missing.says("this names no part to remove"))
            }
            Self::Remove => Ok(remove(entry)),
            Self::AddPart { kind, name } => {
                let kind = scope.part(kind).ok_or_else(|| unknown(kind, "kind of part"))?;
                Ok(add(entry, &new_part(game, kind, name.trim())))
            }
            Self::Set { input, key, value } => {
                let input = &game.definitions[scope.input(input).ok_or_else(|| unknown(input, "input"))?];
                set(game, block, entry, input, key.as_deref().unwrap_or_default(), value.trim())
            }
        }
    }
}

impl PartStep {
    fn find<'p, 's>(
        &self,
        game: &Game,
        parts: impl Iterator<Item = &'p Block<'s>>,
    ) -> Result<&'p Block<'s>, Problem> {
        let mut alike =
            parts.filter(|part| game.scopes[part.scope].name == self.kind && part.name == self.name);
        alike.nth(self.nth).ok_or_else(|| self.missing())
    }

    fn missing(&self) -> Problem {
        unknown(&self.name, &self.kind)
    }
}

fn has_head(part: &str, head: &str) -> bool {
    part.strip_prefix(head)
        .map(str::trim_start)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(['{', '#']))
}

/// Whether the creature would have a part of this name, if its own script did not give this one.
fn would_be_inherited(creature: &Creature, part: &Block) -> bool {
    let game = creature.game;
    let layers: Vec<&Block> =
        creature.layers().filter(|layer| !std::ptr::eq(*layer, &creature.own)).collect();
    let is_alike = |other: &Block| other.scope == part.scope && same_name(&other.name, &part.name);
    let is_without = creature.own.remarks().removals.iter().any(|removal| {
        removal.scope == part.scope && removal.name.as_ref().is_none_or(|name| same_name(name, &part.name))
    });
    let inherited = merge_parts(game, &layers, &mut Vec::new());
    !is_without
        && inherited.iter().any(|&(layer, index)| is_alike(&layers[layer as usize].parts[index as usize]))
}

/// A creature that can be read at once: with no parent, each input that has no default gets a first value.
pub fn new_creature(game: &Game, name: &str, parent: Option<&str>) -> String {
    let entries = if parent.is_some() { Vec::new() } else { required_entries(game, CREATURE) };
    let lines: String = entries.iter().map(|entry| format!("  {entry}\n")).collect();
    let extends = parent.map(|parent| format!(" extends {}", quoted(parent))).unwrap_or_default();
    format!("creature {}{extends} {{\n{lines}}}", quoted(name))
}

fn set(
    game: &Game,
    block: &Block,
    entry: Entry,
    input: &Definition,
    key: &str,
    value: &str,
) -> Result<Splice, Problem> {
    let row = input
        .keys
        .map(|table| game.tables.find(table, key).ok_or_else(|| unknown(key, "key")))
        .transpose()?;
    let row = row.map(|row| &game.tables.rows[row]);
    let given = block.get(input.slot + row.map_or(0, |row| row.position));
    let group = entry.entries().find(|inner| row.is_some() && same_name(inner.key(), &input.name));
    let line = |key: &str| format!("{}: {}", key.to_lowercase(), spelt(value));
    Ok(match (given, given.and_then(|given| starting_at(entry, given.span))) {
        (_, Some(written)) if value.is_empty() => {
            remove(group.filter(|group| group.size() == 1).unwrap_or(written))
        }
        (_, Some(written)) => Splice::new(written.value_span().range(), spelt(value)),
        (Some(words), None) => {
            let is_whole = words.span == entry.value_span();
            if value.is_empty() || !is_whole && spelt(value) != value {
                return Err(
                    Code::BadValue.says(format!("{} needs a plain value here", quote(&input.spoken_name())))
                );
            }
            Splice::new(words.span.range(), spelt(value))
        }
        (None, _) if value.is_empty() => Splice::new(entry.span().range(), entry.place(entry.span()).text()),
        (None, _) => match (row, group) {
            (None, _) => add(entry, &line(&input.spoken_name())),
            (Some(row), Some(group)) => add(group, &line(&row.name)),
            (Some(row), None) => add(entry, &format!("{} {{ {} }}", input.spoken_name(), line(&row.name))),
        },
    })
}

fn new_part(game: &Game, kind: ScopeId, name: &str) -> String {
    let scope = &game.scopes[kind];
    let required = scope.phrase.iter().take_while(|input| scope.required.contains(input));
    let words: Vec<String> = required.map(|&input| first_value(game, &game.definitions[input])).collect();
    let mut head = scope.name.clone();
    if scope.phrase.len() == 1 {
        head += &format!(": {}", spelt(name));
    } else {
        head.extend((!name.is_empty()).then(|| format!(" {}", quoted(name))));
        head.extend((!words.is_empty()).then(|| format!(": {}", spelt(&words.join(" ")))));
    }
    let entries = required_entries(game, kind);
    if entries.is_empty() { head } else { format!("{head} {{ {} }}", entries.join(", ")) }
}

/// An entry for each input that has no default, and that a part's value does not fill.
fn required_entries(game: &Game, scope: ScopeId) -> Vec<String> {
    let scope = &game.scopes[scope];
    let required = scope.required.iter().filter(|input| !scope.phrase.contains(input));
    let entry = |input: &Definition| {
        let line = |key: &str| format!("{}: {}", key.to_lowercase(), spelt(&first_value(game, input)));
        input.keys.map_or_else(
            || line(&input.spoken_name()),
            |table| {
                let lines: Vec<String> = game.tables.row_names(table).map(line).collect();
                format!("{} {{ {} }}", input.spoken_name(), lines.join(", "))
            },
        )
    };
    required.map(|&input| entry(&game.definitions[input])).collect()
}

fn first_value(game: &Game, input: &Definition) -> String {
    let value = match input.ty {
        Type::Row(table) => game.tables.row_names(table).next().unwrap_or_default(),
        Type::Flag => "no",
        Type::Dice => "1d6",
        Type::Text => "?",
        _ => "1",
    };
    value.to_owned()
}

/// The entry, or the one inside it, that starts where the span does.
fn starting_at(entry: Entry, span: Span) -> Option<Entry> {
    if entry.span().start == span.start {
        return Some(entry);
    }
    entry.entries().find_map(|inner| starting_at(inner, span))
}

fn unknown(name: &str, what: &str) -> Problem {
    Code::UnknownName.says(format!("there is no {what} called {}", quote(name)))
}
