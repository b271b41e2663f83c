//! Every place that names something, and the edits that give it another name. Reads no file and writes none.

mod mention;
mod name;
mod rules;
mod script;
mod yaml;

pub use mention::{Finder, Mention};
pub use name::{Kind, Name, Thing};

use crate::diagnostic::{Code, Problem, quote};
use crate::rulebook::{Game, SlotId, fill_pattern, stat_key};
use crate::source::{Place, same_name};
use rustc_hash::FxHashMap;

/// New text for one stretch of a file.
#[derive(Clone, Debug)]
pub struct Edit {
    pub place: Place,
    pub text: String,
}

/// The names that change together: one thing's, and those of the stats that are named after it.
#[derive(Default)]
pub struct NewNames(pub FxHashMap<Name, NewName>);

pub struct NewName {
    pub old: String,
    pub new: String,
}

impl NewNames {
    pub fn of<'g>(thing: &Thing, new: &str, games: impl Iterator<Item = &'g Game>) -> Result<Self, Problem> {
        let refuse =
            |why: &str| Code::BadValue.says(format!("{} cannot be renamed: {why}", quote(&thing.path)));
        if matches!(thing.name.kind, Kind::Ruling | Kind::Check) {
            return Err(refuse("it is no row, column, table, stat, input, part or creature"));
        } else if new.is_empty() || new.contains(char::is_control) {
            return Err(refuse("its new name must be one line of text"));
        } else if thing.spelling.contains('{') != new.contains('{') && thing.name.kind == Kind::Value {
            return Err(refuse("a name in braces must stay in braces, and no other can gain them"));
        }
        let mut names = Self::default();
        names.add(thing.name.clone(), &thing.spelling, new);
        for game in games {
            for definition in &game.definitions {
                let is_stat = |slot: SlotId| game.scopes[definition.scope].slots[slot].is_stat;
                let Some(table) = definition.keys else { continue };
                let (pattern, rows) = (&definition.name, game.tables.rows_of(table));
                if !pattern.contains('{') && !definition.slots(&game.tables).iter().any(is_stat) {
                    continue;
                }
                let is_it = thing.name.kind == Kind::Value
                    && Name::value(game, definition.scope, pattern) == thing.name;
                for &row in rows {
                    let spelt = &game.tables.rows[row].name;
                    let old = fill_pattern(pattern, spelt);
                    let name = Name::value(game, definition.scope, &old);
                    if is_it {
                        names.add(name, &old, &stat_key(&fill_pattern(new, spelt)));
                    } else if thing.name.kind == Kind::Row && Name::row(game, row) == thing.name {
                        names.add(name, &old, &stat_key(&fill_pattern(pattern, new)));
                    } else if name == thing.name && is_stat(definition.slot + game.tables.rows[row].position)
                    {
                        let row = quote(&game.tables.row_path(row));
                        return Err(refuse("it is named after a row").help(format!("rename {row}")));
                    }
                }
            }
        }
        Ok(names)
    }

    fn add(&mut self, name: Name, old: &str, new: &str) {
        self.0.insert(name, NewName { old: old.to_owned(), new: new.to_owned() });
    }

    /// There is none for a mention of something else, or by an alias.
    pub fn edit(&self, mention: &Mention) -> Option<Edit> {
        let NewName { old, new } = self.0.get(&mention.name)?;
        let is_by_name = mention.name.kind != Kind::Row || same_name(&mention.words(), old);
        is_by_name.then(|| Edit { place: mention.place.clone(), text: mention.respelt(old, new) })
    }
}

/// A text after some edits, which are in order and do not overlap.
pub fn edited(text: &str, edits: &[Edit]) -> String {
    let (mut new, mut done) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        new.extend([&text[done..edit.place.span.range().start], &edit.text]);
        done = edit.place.span.range().end;
    }
    new + &text[done..]
}
