//! What may be written at a place in a file. Completion offers all of it; hover and
//! go-to-definition take the one term that is written there.

mod formula;
mod script;
mod term;
mod yaml;

pub use term::{Meaning, Term};

use crate::creature::Script;
use crate::rulebook::{Game, RowId, TableId, Type};
use crate::source::{Place, Source, Span, same_name};
use crate::syntax::format::Language;
use crate::syntax::unquote;
use std::sync::Arc;

/// A file, and what it can refer to.
pub struct Surroundings<'a> {
    pub source: &'a Arc<Source>,
    pub game: Option<&'a Game>,
    /// A script itself, then those that it imports.
    pub scripts: Vec<&'a Script>,
    /// What `use` can name, each with its `game.yaml` if it is the one in use.
    pub games: Vec<(String, Option<Place>)>,
    /// The other scripts in its folder.
    pub neighbours: Vec<String>,
}

pub struct Vocabulary {
    /// What is written at the cursor. It is empty where nothing is typed yet.
    pub word: Place,
    /// Where a name has several meanings, the likeliest is first.
    pub terms: Vec<Term>,
}

impl Surroundings<'_> {
    /// A file with no language of its own is YAML.
    pub fn vocabulary(&self, language: Option<Language>, offset: usize) -> Option<Vocabulary> {
        let (word, terms) = match language {
            Some(Language::Script) => self.in_script(None, offset),
            Some(Language::Rules) => self.in_rules(offset),
            None => self.in_yaml(offset),
        }?;
        Some(Vocabulary { word: self.place(word), terms })
    }

    fn place(&self, span: Span) -> Place {
        Place::new(self.source, span)
    }
}

impl Vocabulary {
    /// The term that is written at the cursor.
    pub fn written(&self, game: Option<&Game>) -> Option<&Term> {
        let bare =
            |text| if str::starts_with(text, ['"', '“', '„']) { unquote(text) } else { text.into() };
        let word = bare(self.word.text());
        let is_row = |row: RowId| {
            game.is_some_and(|game| game.tables.find(game.tables.rows[row].table, &word) == Some(row))
        };
        self.terms.iter().find(|term| {
            same_name(&bare(&term.name), &word)
                || matches!(term.meaning, Meaning::Row(row) | Meaning::Key(_, row) if is_row(row))
        })
    }
}

/// The stretch that a term would replace, and the terms.
type Found = Option<(Span, Vec<Term>)>;

/// The values of a type that can be listed.
fn values(game: &Game, kind: Type) -> Vec<Term> {
    match kind {
        Type::Flag => Term::words(&["yes", "no"]).collect(),
        Type::Row(table) | Type::Rows(table) => rows(game, table).collect(),
        _ => Vec::new(),
    }
}

fn rows(game: &Game, table: TableId) -> impl Iterator<Item = Term> {
    game.tables.rows_of(table).iter().map(|&row| Term::new(&game.tables.rows[row].name, Meaning::Row(row)))
}

fn columns(game: &Game, table: TableId) -> impl Iterator<Item = Term> {
    let columns = game.tables.tables[table].columns.iter().enumerate();
    columns.map(move |(index, column)| Term::new(&column.name, Meaning::Column(table, index)))
}

fn rulings(game: &Game) -> impl Iterator<Item = Term> {
    game.rulings.iter().enumerate().map(|(index, ruling)| Term::new(&ruling.name, Meaning::Ruling(index)))
}
