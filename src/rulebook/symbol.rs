//! What a name stands for, and each place where the compiler met one.

use super::{Builtin, CheckId, ColumnId, DefinitionId, Game, Named, RowId, RulingId, ScopeId, TableId};
use crate::source::Place;

#[derive(Clone, Debug)]
pub enum Symbol {
    Definition(Named),
    /// One key of a group.
    Key(DefinitionId, RowId),
    Part(ScopeId),
    Table(TableId),
    Column(TableId, ColumnId),
    Row(RowId),
    Ruling(RulingId),
    Check(CheckId),
    /// A creature or an archetype, by where its name is declared.
    Declared(Place),
    /// A loop's item or a function's parameter, by where it is declared.
    Local(Place),
    /// A script or a game.
    File(Option<Place>),
    Function(Builtin),
    /// Any other word of the language.
    Word,
}

/// A name in a rules file or a formula, with what it means there. A declaration's own name is one too.
#[derive(Clone, Debug)]
pub struct Reference {
    pub place: Place,
    pub symbol: Symbol,
}

impl Reference {
    /// The shortest of these references that holds an offset.
    pub fn at<'r>(references: impl Iterator<Item = &'r Self>, offset: usize) -> Option<&'r Self> {
        let holding =
            references.filter(|it| (it.place.span.start..=it.place.span.end).contains(&(offset as u32)));
        holding.min_by_key(|it| it.place.span.range().len())
    }
}

impl Symbol {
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
            Self::Function(_) | Self::Word => return None,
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
            Self::Function(builtin) => builtin.doc(),
            _ => "",
        }
    }
}
