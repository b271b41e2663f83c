//! Turns a change to a creature into a change to its script. A parent's text is never touched.

mod new;
mod parts;
mod remarks;

pub use new::{first_value, new_creature};

use super::{Block, Creature, Declared};
use crate::diagnostic::{Code, Problem, quote};
use crate::rulebook::{CREATURE, Definition, Game};
use crate::source::{Span, same_name};
use crate::syntax::edit::Splice;
use crate::syntax::edit::script::{add, remove, spelt};
use crate::syntax::script::Entry;
use serde::Deserialize;

/// A change to a creature, or to one of its parts. An empty value, text or reason removes its entry.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Change {
    /// With no value, what is inherited or the default applies again.
    Set {
        input: String,
        key: Option<String>,
        value: String,
    },
    /// The name is a label or, if the part is chosen by one value, that value. `phrase` chooses it by several.
    AddPart {
        kind: String,
        name: String,
        phrase: Option<String>,
    },
    /// Removes the part itself.
    Remove,
    /// Removes the creature's own version of an inherited part.
    Revert,
    /// Removes a `without`.
    Restore {
        kind: String,
        name: Option<String>,
    },
    Notes {
        text: String,
    },
    Expect {
        stat: String,
        value: String,
    },
    Waive {
        code: String,
        reason: String,
    },
}

/// One of an instance's parts.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(ts_rs::TS))]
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
        let (game, own) = (creature.game, declared.entry);
        let splice = match (path.split_first(), self) {
            (Some((first, deeper)), _) => parts::change_part(self, creature, own, first, deeper)?,
            (None, Self::AddPart { kind, name, phrase }) => {
                let kind = game.scopes[CREATURE].part(kind).ok_or_else(|| unknown(kind, "kind of part"))?;
                add(
                    own,
                    &parts::set_apart(
                        creature,
                        kind,
                        new::new_part(game, kind, name.trim(), phrase.as_deref()),
                    ),
                )
            }
            (None, _) => self.splice(game, &creature.own, own)?,
        };
        Ok(splice.apply(own.source().text()))
    }

    /// What the change would replace or remove, which is empty if nothing is written there.
    pub fn reading(&self, creature: &Creature, path: &[PartStep]) -> Option<String> {
        let (game, mut block) = (creature.game, &creature.own);
        if let Some((first, deeper)) = path.split_first() {
            let part = first.find(game, creature.parts().map(|(part, _)| part)).ok()?;
            block = deeper.iter().try_fold(part, |block, step| step.find(game, block.parts.iter())).ok()?;
        }
        let (scope, remarks) = (&game.scopes[block.scope], block.remarks());
        let written = match self {
            Self::AddPart { .. } | Self::Restore { .. } => return None,
            Self::Remove | Self::Revert => Some(block.source.slice(block.whole)),
            Self::Set { input, key, .. } => {
                let input = &game.definitions[scope.input(input)?];
                let row = input.keys.and_then(|table| game.tables.find(table, key.as_deref()?));
                let slot = input.slot + row.map_or(0, |row| game.tables.rows[row].position);
                block.get(slot).map(|given| block.written_at(given.span))
            }
            Self::Notes { .. } => remarks.notes.as_deref(),
            Self::Expect { stat, .. } => {
                let stat = scope.stat_names.get(stat)?;
                remarks.expectations.iter().find(|it| it.stat == stat).map(|it| block.written_at(it.span))
            }
            Self::Waive { code, .. } => {
                remarks.waivers.iter().find(|it| it.code == *code).map(|it| &*it.reason)
            }
        };
        Some(written.unwrap_or_default().to_owned())
    }

    /// Whether both set the same entry of a block.
    pub fn has_target_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Set { input, key, .. }, Self::Set { input: other, key: other_key, .. }) => {
                (input, key) == (other, other_key)
            }
            (Self::Expect { stat: name, .. }, Self::Expect { stat: other, .. })
            | (Self::Waive { code: name, .. }, Self::Waive { code: other, .. }) => name == other,
            (Self::Notes { .. }, Self::Notes { .. }) => true,
            _ => false,
        }
    }

    fn splice(&self, game: &Game, block: &Block, entry: Entry) -> Result<Splice, Problem> {
        let scope = &game.scopes[block.scope];
        match self {
            Self::Remove | Self::Revert if block.scope == CREATURE => {
                Err(Code::Missing.says("this names no part to remove"))
            }
            Self::Remove | Self::Revert => Ok(remove(entry)),
            Self::AddPart { kind, name, phrase } => {
                let kind = scope.part(kind).ok_or_else(|| unknown(kind, "kind of part"))?;
                Ok(add(entry, &new::new_part(game, kind, name.trim(), phrase.as_deref())))
            }
            Self::Set { input, key, value } => {
                let input = &game.definitions[scope.input(input).ok_or_else(|| unknown(input, "input"))?];
                set(game, block, entry, input, key.as_deref().unwrap_or_default(), value.trim())
            }
            Self::Restore { kind, name } => remarks::restore(game, block, entry, kind, name.as_deref()),
            Self::Notes { text } => Ok(remarks::set_notes(entry, text.trim())),
            Self::Expect { stat, value } => Ok(remarks::set_expectation(entry, stat, value.trim())),
            Self::Waive { code, reason } => Ok(remarks::set_waiver(entry, code, reason.trim())),
        }
    }
}

impl<'s> Block<'s> {
    /// The value of the entry at a span, as it is typed. A word of a phrase is all value.
    pub fn written_at(&self, span: Span) -> &'s str {
        let text = self.source.slice(span);
        let is_in_head = self.scope != CREATURE && span.end <= self.head.end;
        if is_in_head { text } else { text.split_once(':').map_or(text, |(_, value)| value.trim()) }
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
        (None, _) if value.is_empty() => unchanged(entry),
        (None, _) => match (row, group) {
            (None, _) => add(entry, &line(&input.spoken_name())),
            (Some(row), Some(group)) => add(group, &line(&row.name)),
            (Some(row), None) => add(entry, &format!("{} {{ {} }}", input.spoken_name(), line(&row.name))),
        },
    })
}

fn unchanged(entry: Entry) -> Splice {
    Splice::new(entry.span().start as usize..entry.span().start as usize, "")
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
