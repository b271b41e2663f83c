//! The terms of scripts: keys, rows, phrases, and the names of creatures.

use super::formula::stats;
use super::{Found, Surroundings, Term, values};
use crate::creature::{EXPECT_FAILED, Written, read_head};
use crate::rulebook::{CREATURE, DefinitionId, Game, Named, ScopeId, ScriptKey, Symbol, Type};
use crate::source::{Place, Span, normal_name, same_name};
use crate::syntax::cursor::{On, ScriptCursor};
use crate::syntax::script::Piece;
use crate::value::Value;

/// What a block holds.
#[derive(Clone, Copy)]
enum Inside {
    Instance,
    Group(DefinitionId),
    Expect,
    Waiver,
}

impl Surroundings<'_> {
    /// `beginning` is where the entries of `every creature` start.
    pub(super) fn in_script(&self, beginning: Option<usize>, offset: usize) -> Found {
        let cursor = ScriptCursor::at(self.source.text(), beginning.unwrap_or(0), offset)?;
        let blocks = match beginning {
            None if cursor.blocks.is_empty() => return self.outside_creatures(&cursor, offset),
            None => &cursor.blocks[1..],
            Some(_) => &cursor.blocks,
        };
        let game = self.game?;
        let (scope, inside) =
            blocks.iter().try_fold((CREATURE, Inside::Instance), |(scope, inside), key| {
                Some(match (inside, game.scopes[scope].script_keys.get(key)) {
                    (Inside::Instance, Some(ScriptKey::Part(part))) => (part, Inside::Instance),
                    (Inside::Instance, Some(ScriptKey::Input(group))) => (scope, Inside::Group(group)),
                    (Inside::Instance, None) if same_name(key, "expect") => (scope, Inside::Expect),
                    (Inside::Instance, None) if same_name(key, "waive") => (scope, Inside::Waiver),
                    _ => return None,
                })
            })?;
        let instance = &game.scopes[scope];
        let ty = |definition: DefinitionId| game.definitions[definition].ty;
        let terms = match (cursor.on, inside) {
            (On::Formula, _) => {
                let input =
                    if let Inside::Group(group) = inside { Some(group) } else { instance.input(cursor.key) };
                return self.in_formula(scope, cursor.word, input.map(ty), offset);
            }
            (On::Key, Inside::Instance) => match self.argument_of("without", cursor.word, offset) {
                Some(word) => return Some((word, parts(game, scope).collect())),
                None => keys(game, scope),
            },
            (On::Key, Inside::Group(group)) => {
                let rows = game.tables.rows_of(game.definitions[group].keys?).iter();
                rows.map(|&row| Term::new(&game.tables.rows[row].name, Symbol::Key(group, row)).then(": "))
                    .collect()
            }
            (On::Key, Inside::Expect) => stats(game, scope)
                .map(|term| Term { name: term.name.replace('_', " "), ..term }.then(": "))
                .collect(),
            (On::Key, Inside::Waiver) => vec![Term::new("reason", Symbol::Word).then(": ")],
            (On::Value, Inside::Group(group)) => script_values(game, ty(group)),
            (On::Value, Inside::Expect) => {
                script_values(game, ty(instance.slots[instance.stat(cursor.key)?.slot].definition))
            }
            (On::Value, Inside::Instance) if same_name(cursor.key, "waive") => codes(game),
            (On::Value | On::Label, Inside::Instance) => {
                let key = normal_name(cursor.key);
                match instance.script_keys.get(key.strip_prefix("without ").unwrap_or(&key))? {
                    ScriptKey::Part(part) if cursor.on == On::Label => {
                        vec![Term::new(self.source.slice(cursor.word), Symbol::Part(part)).unlikely()]
                    }
                    ScriptKey::Part(part) => return self.in_phrase(game, part, &cursor, offset),
                    ScriptKey::Input(input) => return Some(self.in_value(game, ty(input), &cursor, offset)),
                }
            }
            _ => return None,
        };
        Some((cursor.word, terms))
    }

    fn outside_creatures(&self, cursor: &ScriptCursor, offset: usize) -> Found {
        if let Some(word) = self.argument_of("use", cursor.word, offset) {
            let games = self.games.iter().map(|(name, place)| Term::new(name, Symbol::File(place.clone())));
            return Some((word, games.collect()));
        }
        let names = self.creature_names();
        let terms = match (cursor.on, &*normal_name(cursor.key)) {
            (On::Key, _) => Term::words(&["creature", "archetype", "extends", "use", "import"])
                .map(|it| it.then(" "))
                .collect(),
            (On::Label, "import") => self.imports().map(Term::quoted).collect(),
            (On::Label, "extends") => names.collect(),
            (On::Label, _) => names.map(Term::unlikely).collect(),
            _ => return None,
        };
        Some((cursor.word, terms))
    }

    fn creature_names(&self) -> impl Iterator<Item = Term> {
        let declared = self.scripts.iter().flat_map(|script| (0..script.len()).map(|at| script.declared(at)));
        declared.map(|it| Term::new(it.name(), Symbol::Declared(it.place())).quoted())
    }

    /// What an input can hold. In a list, the word is the one item at the cursor.
    fn in_value(&self, game: &Game, ty: Type, cursor: &ScriptCursor, offset: usize) -> (Span, Vec<Term>) {
        let text = self.source.text();
        match ty {
            Type::Instance(CREATURE) => (cursor.word, self.creature_names().collect()),
            Type::Rows(_) => {
                let mut items = text[cursor.word.range()]
                    .split(['[', ',', ']'])
                    .map(|item| Span::of(item.trim_start(), text));
                let item = items
                    .find(|item| offset <= item.end as usize)
                    .filter(|item| item.start as usize <= offset);
                (item.unwrap_or(Span::new(offset, offset)), script_values(game, ty))
            }
            _ => (cursor.word, script_values(game, ty)),
        }
    }

    fn imports(&self) -> impl Iterator<Item = Term> {
        let written = self.scripts.iter().take(1).flat_map(|script| &script.imports);
        let imported = written.filter_map(|import| {
            let tail = import.text.trim_start_matches(['.', '/']);
            let script = self.scripts[1..].iter().find(|script| script.source.name().ends_with(tail))?;
            Some(Term::new(&import.text, Symbol::File(Some(Place::new(&script.source, Span::default())))))
        });
        imported.chain(self.neighbours.iter().map(|name| Term::new(name, Symbol::File(None))))
    }

    /// What follows a keyword in a key, as the game's name does in `use my-game`.
    fn argument_of(&self, keyword: &str, key: Span, offset: usize) -> Option<Span> {
        let (word, rest) = self.source.slice(key).split_once(char::is_whitespace)?;
        let argument = Span::of(rest.trim_start(), self.source.text());
        (same_name(word, keyword) && argument.start as usize <= offset).then_some(argument)
    }

    /// The values of the input that the phrase has reached at the cursor.
    fn in_phrase(&self, game: &Game, part: ScopeId, cursor: &ScriptCursor, offset: usize) -> Found {
        let mut inputs = game.scopes[part].phrase.iter().map(|&input| game.definitions[input].ty);
        if inputs.len() == 1 {
            return Some(self.in_value(game, inputs.next()?, cursor, offset));
        }
        let piece =
            Piece::parse(&self.place(Span::of(cursor.key, self.source.text()).to(cursor.word))).ok()?;
        let head = read_head(game, part, piece.entries().next()?);
        let reached = head.given.iter().position(|given| {
            given.span.end as usize >= offset || matches!(given.value, Written::Value(Value::FAILED))
        });
        let word = reached.map_or(offset..offset, |index| head.given[index].span.range());
        let terms = values(game, inputs.nth(reached.unwrap_or(head.given.len()))?);
        Some((Span::new(word.start.min(offset), word.end.max(offset)), terms))
    }
}

fn keys(game: &Game, scope: ScopeId) -> Vec<Term> {
    let inputs = game.scopes[scope].inputs.iter().map(|&definition| {
        let input = &game.definitions[definition];
        let term = Term::new(input.spoken_name(), Symbol::Definition(Named { definition, position: None }));
        Term { is_unlikely: game.scopes[scope].phrase.contains(&definition), ..term }
            .then(if input.keys.is_some() { " " } else { ": " })
    });
    let words = [("notes", ": "), ("expect", " "), ("waive", ": "), ("without", " ")];
    let words = words.into_iter().take(if scope == CREATURE { 4 } else { 2 });
    let words = words.map(|(word, sequel)| Term::new(word, Symbol::Word).then(sequel));
    inputs.chain(parts(game, scope)).chain(words).collect()
}

pub(super) fn parts(game: &Game, scope: ScopeId) -> impl Iterator<Item = Term> {
    game.scopes[scope].parts.iter().map(|&part| {
        let sequel = if game.scopes[part].phrase.is_empty() { " " } else { ": " };
        Term::new(&game.scopes[part].name, Symbol::Part(part)).then(sequel)
    })
}

fn codes(game: &Game) -> Vec<Term> {
    let checks = game.checks.iter_enumerated().filter(|(_, check)| check.condition.is_some());
    let codes = checks.map(|(index, check)| Term::new(&check.code, Symbol::Check(index)));
    codes.chain([Term::new(EXPECT_FAILED, Symbol::Word)]).collect()
}

/// In quotes, where a sign in the name would end the value.
fn script_values(game: &Game, ty: Type) -> Vec<Term> {
    let spelt = |term: Term| if term.name.contains([',', '{', '}', '#']) { term.quoted() } else { term };
    values(game, ty).into_iter().map(spelt).collect()
}
