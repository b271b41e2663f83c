//! What a thing is called. Unlike an id, that is the same in a game, in its house rules and after an edit.

use crate::creature::Declared;
use crate::rulebook::{ColumnId, Game, Named, RowId, ScopeId, Symbol, TableId, fill_pattern, row_key};
use crate::source::{Place, normal_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Table,
    Row,
    Column,
    Input,
    /// A stat, a let or a function.
    Value,
    Part,
    Creature,
    Ruling,
    Check,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name {
    pub kind: Kind,
    /// What it is in, outermost first, and then its own name, each in its normal spelling.
    steps: Vec<String>,
}

/// Something that can be asked for by name.
#[derive(Clone, Debug)]
pub struct Thing {
    pub name: Name,
    /// `powers.Web`
    pub path: String,
    /// `Web`
    pub spelling: String,
    pub place: Place,
}

impl Kind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Row => "row",
            Self::Column => "column",
            Self::Input => "input",
            Self::Value => "stat",
            Self::Part => "part",
            Self::Creature => "creature",
            Self::Ruling => "ruling",
            Self::Check => "check",
        }
    }
}

impl Name {
    pub fn top(kind: Kind, name: &str) -> Self {
        Self { kind, steps: vec![step(kind, name)] }
    }

    pub fn inside(&self, kind: Kind, name: &str) -> Self {
        Self { kind, steps: self.steps.iter().cloned().chain([step(kind, name)]).collect() }
    }

    /// The same thing, under another name.
    pub fn respelt(&self, name: &str) -> Self {
        Self { kind: self.kind, steps: self.steps[..self.steps.len() - 1].to_vec() }.inside(self.kind, name)
    }

    pub fn creature(declared: Declared) -> Self {
        let file = Self { kind: Kind::Creature, steps: vec![declared.entry.source().name().to_owned()] };
        file.inside(Kind::Creature, &declared.name())
    }

    /// The creature itself has no steps.
    pub fn part(game: &Game, scope: ScopeId) -> Self {
        let (own, is_creature) = (&game.scopes[scope], scope.index() == 0);
        match own.parent {
            Some(outer) => Self::part(game, outer).inside(Kind::Part, &own.name),
            None if is_creature => Self { kind: Kind::Part, steps: Vec::new() },
            None => Self::top(Kind::Part, "matchup"),
        }
    }

    pub fn value(game: &Game, scope: ScopeId, name: &str) -> Self {
        Self::part(game, scope).inside(Kind::Value, name)
    }

    pub fn definition(game: &Game, Named { definition, position }: Named) -> Self {
        let definition = &game.definitions[definition];
        match definition.keys.zip(position) {
            Some((table, position)) => {
                let row = &game.tables.rows[game.tables.rows_of(table)[position]];
                Self::value(game, definition.scope, &fill_pattern(&definition.name, &row.name))
            }
            None if definition.is_input() => {
                Self::part(game, definition.scope).inside(Kind::Input, &definition.name)
            }
            None => Self::value(game, definition.scope, &definition.name),
        }
    }

    /// A table inside a column goes by that column.
    pub fn table(game: &Game, table: TableId) -> Self {
        match outer_column(game, table) {
            Some((outer, column)) => Self::column(game, outer, column),
            None => Self::top(Kind::Table, &game.tables.tables[table].name),
        }
    }

    pub fn column(game: &Game, table: TableId, column: ColumnId) -> Self {
        Self::table(game, table).inside(Kind::Column, &game.tables.tables[table].columns[column].name)
    }

    pub fn row(game: &Game, row: RowId) -> Self {
        let row = &game.tables.rows[row];
        let outer = match row.within.map(|cell| game.tables.locate(cell)) {
            Some((outer, column, _)) => Self::row(game, outer).inside(Kind::Column, &column.name),
            None => Self::table(game, row.table),
        };
        outer.inside(Kind::Row, &row.name)
    }

    /// A local and a word of the language have none.
    pub fn of(game: &Game, symbol: &Symbol) -> Option<Self> {
        Some(match *symbol {
            Symbol::Definition(named) => Self::definition(game, named),
            Symbol::Row(row) | Symbol::Key(_, row) => Self::row(game, row),
            Symbol::Part(scope) => Self::part(game, scope),
            Symbol::Table(table) => Self::table(game, table),
            Symbol::Column(table, column) => Self::column(game, table, column),
            Symbol::Ruling(ruling) => Self::top(Kind::Ruling, &game.rulings[ruling].name),
            Symbol::Check(check) => Self::top(Kind::Check, &game.checks[check].code),
            _ => return None,
        })
    }
}

impl Thing {
    pub fn creature(declared: Declared) -> Self {
        let spelling = declared.name().into_owned();
        Self { name: Name::creature(declared), path: spelling.clone(), spelling, place: declared.place() }
    }

    /// All that a game declares.
    pub fn all_in(game: &Game) -> Vec<Self> {
        let (tables, mut all) = (&game.tables, Vec::new());
        let mut add = |name: Name, outer: &str, spelling: &str, place: &Place| {
            let path = if outer.is_empty() { spelling.to_owned() } else { format!("{outer}.{spelling}") };
            all.push(Self { name, path, spelling: spelling.to_owned(), place: place.clone() });
        };
        for id in tables.declared() {
            add(Name::table(game, id), "", &tables.tables[id].name, &tables.tables[id].place);
        }
        for (id, table) in tables.tables.iter_enumerated() {
            for (column, it) in table.columns.iter_enumerated() {
                add(
                    Name::column(game, id, column),
                    &Name::table(game, id).steps.join("."),
                    &it.name,
                    &it.place,
                );
            }
        }
        for (id, row) in tables.rows.iter_enumerated() {
            let outer =
                row.within.map_or_else(|| tables.tables[row.table].name.clone(), |it| tables.cell_path(it));
            add(Name::row(game, id), &outer, &row.name, &row.place);
        }
        let path_of = |scope| Name::part(game, scope).steps.join(".");
        for (id, scope) in game.scopes.iter_enumerated() {
            if let Some((outer, place)) = scope.parent.zip(scope.place.as_ref()) {
                add(Name::part(game, id), &path_of(outer), &scope.key, place);
            }
            for stat in scope.stats.iter().filter(|stat| scope.slots[stat.slot].row.is_some()) {
                add(
                    Name::value(game, id, &stat.key),
                    &path_of(id),
                    &stat.key,
                    &game.definition_at(id, stat.slot).place,
                );
            }
        }
        for (definition, it) in game.definitions.iter_enumerated() {
            add(
                Name::definition(game, Named { definition, position: None }),
                &path_of(it.scope),
                &it.name,
                &it.place,
            );
        }
        game.rulings
            .iter()
            .for_each(|it| add(Name::top(Kind::Ruling, &it.name), "rulings", &it.name, &it.place));
        game.checks.iter().for_each(|it| add(Name::top(Kind::Check, &it.code), "", &it.code, &it.place));
        all
    }

    /// Whether a user means it by `powers.Web` or, where that is not enough, by `row.powers.Web`.
    pub fn is_called(&self, written: &str) -> bool {
        let is_path = |path: &str| path.split('.').map(normal_name).eq(self.path.split('.').map(normal_name));
        let prefixed = written.split_once('.').filter(|(word, _)| normal_name(word) == self.name.kind.word());
        is_path(written) || prefixed.is_some_and(|(_, path)| is_path(path))
    }
}

/// The name in a pattern's braces is only a local's.
fn step(kind: Kind, name: &str) -> String {
    match kind {
        Kind::Row => row_key(name).into_owned(),
        Kind::Value if name.contains('{') => normal_name(&fill_pattern(name, "{}")).into_owned(),
        _ => normal_name(name).into_owned(),
    }
}

fn outer_column(game: &Game, inner: TableId) -> Option<(TableId, ColumnId)> {
    if game.tables.tables[inner].list.is_some() {
        return None;
    }
    game.tables.tables.iter_enumerated().find_map(|(id, table)| {
        Some((id, table.columns.position(|column| game.tables.inner_table(column) == Some(inner))?))
    })
}
