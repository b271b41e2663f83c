//! The terms of rules and formulas.

use super::script::parts;
use super::{Found, Surroundings, Term, columns, rulings, values};
use crate::rulebook::{Builtin, CREATURE, Game, Named, Probe, Reference, Role, ScopeId, Symbol, Type};
use crate::source::{Place, Span};
use crate::syntax::cursor::{FormulaCursor, Heading, Local};
use crate::value::Number;

#[rustfmt::skip]
const LINE_WORDS: &[&str] = &[
    "input", "shown input", "stat", "let", "error", "warning", "part", "table", "matchup", "layout", "show",
    "every creature", "price list", "grant", "extend", "replace", "remove", "at", "help",
    "builder chooses", "builder pays", "builder prefers high", "builder prefers low", "builder ignores", "builder tries",
];
const FORMULA_WORDS: &[&str] = &[
    "if",
    "then",
    "else",
    "and",
    "or",
    "not",
    "when",
    "otherwise",
    "is given",
    "for each",
    "in",
    "where",
    "at any depth",
    "owner",
    "granted",
    "inherited",
    "yes",
    "no",
];

impl Surroundings<'_> {
    pub(super) fn in_rules(&self, offset: usize) -> Found {
        let cursor = FormulaCursor::at(self.source, Place::whole(self.source).span, offset)?;
        let game = self.game?;
        let mut scope = CREATURE;
        for heading in cursor.headings() {
            scope = match heading {
                Heading::Beginning(start) => return self.in_script(Some(start), offset),
                Heading::Table(name) if cursor.after() == ":" => {
                    let columns = columns(game, game.tables.names.get(name)?);
                    return Some((
                        cursor.word,
                        columns.map(|term| spelt(term).unlikely().guessed()).collect(),
                    ));
                }
                Heading::Table(_) => scope,
                Heading::Part(name) => game.kind_named(name, scope).unwrap_or(scope),
                Heading::Matchup => game.matchup.as_ref().map_or(scope, |matchup| matchup.scope),
            };
        }
        let mut terms = self.terms_at(game, scope, &cursor);
        terms.extend(Term::words(LINE_WORDS).filter(|_| cursor.starts_line()));
        Some((cursor.word, terms.into_iter().map(Term::guessed).collect()))
    }

    /// A formula in a script or a cell, which must be of type `wanted` if that is known.
    pub(super) fn in_formula(
        &self,
        scope: ScopeId,
        formula: Span,
        wanted: Option<Type>,
        offset: usize,
    ) -> Found {
        let game = self.game?;
        let references = game.references_in(scope, &self.place(formula), wanted);
        let compiled = Reference::at(references.iter(), offset);
        let cursor = FormulaCursor::at(self.source, formula, offset);
        let word = cursor.as_ref().map(|cursor| cursor.word).or(compiled.map(|it| it.place.span))?;
        let written = compiled.map(|it| Term::new(self.source.slice(word), it.symbol.clone()).unlikely());
        let guesses = cursor.iter().flat_map(|cursor| self.terms_at(game, scope, cursor)).map(Term::guessed);
        Some((word, written.into_iter().chain(guesses).collect()))
    }

    fn terms_at(&self, game: &Game, scope: ScopeId, cursor: &FormulaCursor) -> Vec<Term> {
        let locals = cursor.locals();
        let probe = self.probe(game, scope, &locals);
        let lookup = |distance| cursor.lookup_before(distance).map(|span| self.place(span));
        let type_of = |distance| lookup(distance).map_or(Type::Unknown, |place| probe.type_of(&place));
        let word_before = |distance| cursor.before(distance).to_ascii_lowercase();
        let wanted = match (&*word_before(2), &*word_before(1)) {
            ("table", ".") => return tables(game).collect(),
            ("input", ".") => {
                let is_input =
                    |term: &Term| role(game, term).is_some_and(|it| matches!(it, Role::Input { .. }));
                return visible(game, scope).filter(is_input).collect();
            }
            (_, ".") => {
                return match type_of(2) {
                    Type::Instance(instance) => by_use(game, cursor, names_in(game, instance).collect()),
                    Type::Row(table) => columns(game, table).map(spelt).collect(),
                    _ => Vec::new(),
                };
            }
            (_, ":" | "optional") | ("list", "of") => {
                let built_in = Type::BUILT_IN.map(|(name, _)| Term::new(name, Symbol::Word));
                return tables(game).chain(built_in).chain(Term::words(&["optional", "list of"])).collect();
            }
            (_, "[") => lookup(2).and_then(|place| probe.keys_of(&place)).map_or(Type::Unknown, Type::Row),
            ("=" | "!" | "<" | ">", "=" | ">") => type_of(3),
            ("input" | "stat" | "let", _) => Type::Unknown,
            (_, "=" | "<" | ">" | "≠" | "≤" | "≥") => type_of(2),
            _ => Type::Unknown,
        };
        let local =
            |local: &Local| Term::new(self.source.slice(local.name), Symbol::Local(self.place(local.name)));
        let mut terms: Vec<Term> = locals.iter().rev().map(local).collect();
        terms.extend(values(game, wanted).into_iter().map(spelt));
        terms.extend(by_use(game, cursor, visible(game, scope).chain(tables(game)).collect()));
        terms.extend(rulings(game).map(spelt));
        terms
            .extend(Builtin::ALL.iter().map(|&builtin| Term::new(builtin.name(), Symbol::Function(builtin))));
        terms.extend(Term::words(FORMULA_WORDS));
        terms
    }

    fn probe<'g>(&self, game: &'g Game, scope: ScopeId, locals: &[Local]) -> Probe<'g> {
        let unknown = locals.iter().map(|local| (self.place(local.name), Type::Unknown));
        let mut probe = Probe { game, scope, locals: unknown.collect() };
        // One loop may go over the item of another, which is written before it or after it.
        for index in (0..locals.len()).chain(0..locals.len()) {
            let among = locals[index].among.map(|span| self.place(span));
            probe.locals[index].1 = among.map_or(Type::Number, |place| probe.item_of(&place));
        }
        probe
    }
}

/// Puts first the names that can be used as the word is: called, looped over, indexed or read.
fn by_use(game: &Game, cursor: &FormulaCursor, mut terms: Vec<Term>) -> Vec<Term> {
    let (before, after) = (cursor.before(1).to_ascii_lowercase(), cursor.after());
    let is_collection = matches!(&*before, "in" | "table" | "part") && after != ".";
    terms.sort_by_key(|term| {
        let suits = match term.symbol {
            _ if matches!(role(game, term), Some(Role::Function(_))) => after == "(",
            Symbol::Definition(Named { definition, position }) => {
                let definition = &game.definitions[definition];
                let is_group = definition.keys.is_some() && position.is_none();
                match &*before {
                    "input" => definition.is_input(),
                    _ => !is_collection && is_group == (after == "["),
                }
            }
            Symbol::Part(part) => is_collection || after == "[" || game.scopes[part].once,
            _ => is_collection || after == "[",
        };
        !suits
    });
    terms
}

fn role<'g>(game: &'g Game, term: &Term) -> Option<&'g Role> {
    let Symbol::Definition(named) = term.symbol else { return None };
    Some(&game.definitions[named.definition].role)
}

/// The names of a scope, then those of each that it is inside.
fn visible(game: &Game, scope: ScopeId) -> impl Iterator<Item = Term> {
    std::iter::successors(Some(scope), |&scope| game.scopes[scope].parent)
        .flat_map(|scope| names_in(game, scope))
}

fn names_in(game: &Game, scope: ScopeId) -> impl Iterator<Item = Term> {
    let definitions = game.definitions.iter_enumerated();
    let others = definitions.filter(move |(_, it)| it.scope == scope && it.role != Role::Stat).map(
        |(definition, it)| Term::new(&it.name, Symbol::Definition(Named { definition, position: None })),
    );
    stats(game, scope).chain(others).chain(parts(game, scope).map(spelt))
}

pub(super) fn stats(game: &Game, scope: ScopeId) -> impl Iterator<Item = Term> {
    game.scopes[scope]
        .stats
        .iter()
        .map(move |stat| Term::new(&stat.key, Symbol::Definition(game.named_at(scope, stat.slot))))
}

fn tables(game: &Game) -> impl Iterator<Item = Term> {
    game.tables.declared().map(|table| Term::new(&game.tables.tables[table].name, Symbol::Table(table)))
}

/// As a formula writes it: with underscores, or else in quotes.
fn spelt(term: Term) -> Term {
    let is_name = term.name.starts_with(char::is_alphabetic)
        && term.name.chars().all(|c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'));
    match term.then("") {
        term if is_name => Term { name: term.name.replace([' ', '-'], "_"), ..term },
        term if term.name.parse::<Number>().is_ok() => term,
        term => term.quoted(),
    }
}
