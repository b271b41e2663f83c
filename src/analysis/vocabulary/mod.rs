//! What may be written at a place in a file, for completion, and what is written there, for hover and
//! go-to-definition. In a formula the first is a guess from the words around, and the second is the compiler's.

mod formula;
mod script;
mod term;
mod yaml;

pub use term::Term;

use crate::creature::Script;
use crate::rulebook::{Game, Reference, RowId, Symbol, TableId, Type};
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
        let found = match language {
            Some(Language::Script) => self.in_script(None, offset),
            Some(Language::Rules) => self.in_rules(offset),
            None => self.in_yaml(offset),
        };
        let compiled = self.game.and_then(|game| self.compiled_at(game, offset));
        let (word, mut terms) = found.or_else(|| Some((compiled.as_ref()?.0, Vec::new())))?;
        terms.splice(0..0, compiled.map(|(_, symbol)| Term::new(self.source.slice(word), symbol).unlikely()));
        Some(Vocabulary { word: self.place(word), terms })
    }

    /// The name that the compiler resolved here. While a file is broken, its game is of an earlier text.
    fn compiled_at(&self, game: &Game, offset: usize) -> Option<(Span, Symbol)> {
        let mut in_file =
            game.references.iter().filter(|it| it.place.file() == self.source.name()).peekable();
        let compiled = &in_file.peek()?.place.source;
        let earlier = compiled.carried_over(self.source, offset)?;
        let Reference { place, symbol } = Reference::at(in_file, earlier)?;
        let start = (place.span.range().start + offset).checked_sub(earlier)?;
        let span = Span::new(start, start + place.text().len());
        (self.source.text().get(span.range()) == Some(place.text())).then(|| (span, symbol.clone()))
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
        self.terms.iter().filter(|term| !term.is_guess).find(|term| {
            same_name(&bare(&term.name), &word)
                || matches!(term.symbol, Symbol::Row(row) | Symbol::Key(_, row) if is_row(row))
        })
    }
}

/// The stretch that a term would replace, and the terms.
type Found = Option<(Span, Vec<Term>)>;

/// The values of a type that can be listed.
fn values(game: &Game, ty: Type) -> Vec<Term> {
    match ty {
        Type::Flag => Term::words(&["yes", "no"]).collect(),
        Type::Row(table) | Type::Rows(table) => rows(game, table).collect(),
        _ => Vec::new(),
    }
}

fn rows(game: &Game, table: TableId) -> impl Iterator<Item = Term> {
    game.tables.rows_of(table).iter().map(|&row| Term::new(&game.tables.rows[row].name, Symbol::Row(row)))
}

fn columns(game: &Game, table: TableId) -> impl Iterator<Item = Term> {
    let columns = game.tables.tables[table].columns.iter_enumerated();
    columns.map(move |(index, column)| Term::new(&column.name, Symbol::Column(table, index)))
}

fn rulings(game: &Game) -> impl Iterator<Item = Term> {
    game.rulings.iter_enumerated().map(|(index, ruling)| Term::new(&ruling.name, Symbol::Ruling(index)))
}
