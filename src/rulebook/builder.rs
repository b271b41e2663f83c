//! What a game says to a builder: what it may choose, what it pays, and which way is better.

use super::{CREATURE, DefinitionId, Expr, Game, Named, ScopeId, SlotId, Symbol, Type};
use crate::diagnostic::{Code, Problem, quote};
use crate::source::{Place, Span};
pub use crate::syntax::rules::Preference;

#[derive(Debug, Default)]
pub struct Builder {
    pub choices: Vec<Choice>,
    pub cost: Option<Expr>,
    pub budget: Option<Expr>,
    /// Of the stats that are not listed, more is better.
    pub preferences: Vec<(ScopeId, SlotId, Preference)>,
    pub trials: Vec<Trial>,
    /// Each line as written, with its `##` comment.
    pub lines: Vec<(Place, String)>,
}

#[derive(Debug)]
pub struct Choice {
    pub subject: Subject,
    /// The ends of a number's range, or of how many such parts there are. They are formulas over the creature.
    pub least: Option<Expr>,
    pub most: Option<Expr>,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// With the position of one key, if only that key of a group is meant.
    Input(DefinitionId, Option<usize>),
    /// Which parts of this kind there are, and their inputs.
    Part(ScopeId),
}

/// The values to try for an input that a request leaves open.
#[derive(Debug)]
pub struct Trial {
    pub input: DefinitionId,
    pub values: Vec<Expr>,
}

/// Each name of a path, with what it means.
pub(super) type Meanings = Vec<(Place, Symbol)>;

impl Subject {
    /// Reads `skills`, `skills.climb`, `gear` or `gear.level`.
    pub fn named(game: &Game, path: &Place) -> Result<Self, Problem> {
        Self::read(game, path, &mut Vec::new())
    }

    pub(super) fn read(game: &Game, path: &Place, meanings: &mut Meanings) -> Result<Self, Problem> {
        let (id, rest) = through_parts(game, path, meanings);
        let (scope, [name, keys @ ..]) = (&game.scopes[id], &rest[..]) else { return Ok(Self::Part(id)) };
        let Some(id) = scope.input(name.text()) else {
            let inputs = scope.inputs.iter().map(|&input| &game.definitions[input].name);
            let problem = Code::UnknownName.says(format!("{} is not an input or a part", quote(name.text())));
            let parts = scope.parts.iter().map(|&part| &game.scopes[part].key);
            return Err(problem.at(name.clone()).suggest(name.text(), inputs.chain(parts)));
        };
        let input = &game.definitions[id];
        meanings.push((name.clone(), Symbol::Definition(Named { definition: id, position: None })));
        if !matches!(input.ty, Type::Integer | Type::Number | Type::Flag | Type::Row(_)) {
            let problem = Code::WrongType.says(format!(
                "{} is {}, which cannot be chosen",
                quote(name.text()),
                input.ty.describe(game)
            ));
            return Err(problem.at(name.clone()).help("a builder chooses numbers, flags, rows and parts"));
        }
        match (keys, input.keys) {
            ([], _) => Ok(Self::Input(id, None)),
            ([key], Some(table)) => {
                let row = game
                    .tables
                    .find(table, key.text())
                    .ok_or_else(|| game.tables.unknown_row(table, key.text(), key.clone()))?;
                meanings.push((key.clone(), Symbol::Key(id, row)));
                Ok(Self::Input(id, Some(game.tables.rows[row].position)))
            }
            ([.., last], _) => Err(Code::UnknownName
                .says(format!("{} has no such key", quote(name.text())))
                .at(last.clone())),
        }
    }

    /// As `--vary` spells it.
    pub fn name(self, game: &Game) -> String {
        match self {
            Self::Part(part) => {
                path_in(game, game.scopes[part].parent.unwrap_or(CREATURE), &game.scopes[part].key)
            }
            Self::Input(input, key) => {
                let input = &game.definitions[input];
                let name =
                    key.map_or(input.name.clone(), |key| game.slot_name(input.scope, input.slot + key));
                path_in(game, input.scope, &name.to_lowercase())
            }
        }
    }
}

fn path_in(game: &Game, scope: ScopeId, name: &str) -> String {
    if scope == CREATURE { name.to_owned() } else { format!("{}.{name}", Subject::Part(scope).name(game)) }
}

/// Follows the first names of a path while they are kinds of part. Gives the last of those, and the other names.
pub(super) fn through_parts(game: &Game, path: &Place, meanings: &mut Meanings) -> (ScopeId, Vec<Place>) {
    let names = path
        .text()
        .split('.')
        .map(|name| Place::new(&path.source, Span::of(name.trim(), path.source.text())));
    let (mut names, mut scope) = (names.peekable(), CREATURE);
    while let Some(part) = names.peek().and_then(|name| game.scopes[scope].part(name.text())) {
        meanings.extend(names.next().map(|name| (name, Symbol::Part(part))));
        scope = part;
    }
    (scope, names.collect())
}
