//! One thing that can be written, and what it means.

use crate::rulebook::{DefinitionId, Game, Named, RowId, ScopeId, TableId};
use crate::source::Place;
use crate::syntax::quoted;

pub struct Term {
    /// As it is to be written.
    pub name: String,
    /// What always follows it, such as a key's colon.
    pub sequel: &'static str,
    pub meaning: Meaning,
    /// Whether it may be what is written, and yet would only clutter a list of choices.
    pub is_unlikely: bool,
}

pub enum Meaning {
    Definition(Named),
    /// One key of a group.
    Key(DefinitionId, RowId),
    Part(ScopeId),
    Table(TableId),
    Column(TableId, usize),
    Row(RowId),
    Ruling(usize),
    Check(usize),
    /// A creature or an archetype, by its name.
    Declared(Place),
    /// A loop's item or a function's parameter.
    Local(Place),
    /// A script or a game.
    File(Option<Place>),
    /// A function of the language.
    Function,
    /// Any other word of the language.
    Word,
}

impl Term {
    pub(super) fn new(name: impl Into<String>, meaning: Meaning) -> Self {
        Self { name: name.into(), sequel: "", meaning, is_unlikely: false }
    }

    pub(super) fn words(words: &'static [&str]) -> impl Iterator<Item = Self> {
        words.iter().map(|&word| Self::new(word, Meaning::Word))
    }

    pub(super) fn then(self, sequel: &'static str) -> Self {
        Self { sequel, ..self }
    }

    pub(super) fn unlikely(self) -> Self {
        Self { is_unlikely: true, ..self }
    }

    pub(super) fn quoted(self) -> Self {
        Self { name: quoted(&self.name), ..self }
    }
}

impl Meaning {
    /// Where it is declared.
    pub fn place<'a>(&'a self, game: Option<&'a Game>) -> Option<&'a Place> {
        Some(match *self {
            Self::Definition(named) => &game?.definitions[named.definition].place,
            Self::Part(part) => game?.scopes[part].place.as_ref()?,
            Self::Table(table) => &game?.tables.tables[table].place,
            Self::Column(table, column) => &game?.tables.tables[table].columns[column].place,
            Self::Row(row) | Self::Key(_, row) => &game?.tables.rows[row].place,
            Self::Ruling(ruling) => &game?.rulings[ruling].place,
            Self::Check(check) => &game?.checks[check].place,
            Self::Declared(ref place) | Self::Local(ref place) => place,
            Self::File(ref place) => place.as_ref()?,
            Self::Function | Self::Word => return None,
        })
    }

    /// What the game's author wrote about it, which may be nothing.
    pub fn doc<'g>(&self, game: &'g Game) -> &'g str {
        match *self {
            Self::Definition(Named { definition, .. }) | Self::Key(definition, _) => {
                &game.definitions[definition].doc
            }
            Self::Part(part) => &game.scopes[part].doc,
            Self::Table(table) => &game.tables.tables[table].doc,
            Self::Column(table, column) => &game.tables.tables[table].columns[column].doc,
            Self::Row(row) => &game.tables.tables[game.tables.rows[row].table].doc,
            Self::Ruling(ruling) => &game.rulings[ruling].question,
            Self::Check(check) => &game.checks[check].doc,
            _ => "",
        }
    }
}
