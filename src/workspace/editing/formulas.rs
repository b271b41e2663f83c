//! A game's stats, lets and checks as they are written, and edits to them.

use super::cells::OwnFiles;
use crate::diagnostic::{Code, Problem, quote};
use crate::files::{absolute, folder_of, relative};
use crate::limits;
use crate::rulebook::{CREATURE, Game, Role, ScopeId};
use crate::source::Place;
use crate::syntax::edit::Splice;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};

/// Where house rules get the formulas that they replace.
const REPLACEMENTS: &str = "house.rules";

pub struct Formula<'g> {
    /// `stat health`, `power: let lowest_slot`, or `error over-limit #2` for the second of that code.
    pub id: String,
    pub doc: &'g str,
    /// Its whole declaration.
    pub place: &'g Place,
    scope: ScopeId,
    /// Checks that share a code share this, and are replaced together.
    name: &'g str,
    is_check: bool,
}

impl<'g> Formula<'g> {
    /// Those that are in force, in the order of their files.
    pub fn all(game: &'g Game) -> Vec<Self> {
        let formula = |word: &str, scope: ScopeId, name: &'g str, doc, place| {
            let owner =
                if scope == CREATURE { String::new() } else { format!("{}: ", game.scopes[scope].name) };
            Self { id: format!("{owner}{word} {name}"), doc, place, scope, name, is_check: false }
        };
        let definitions = game.definitions.iter().filter_map(|it| {
            let word = match it.role {
                Role::Stat => "stat",
                Role::Let | Role::Function(_) => "let",
                Role::Input { .. } | Role::Party => return None,
            };
            Some(formula(word, it.scope, &it.name, &it.doc, &it.place))
        });
        let checks = game.checks.iter().filter(|it| it.condition.is_some());
        let checks = checks.map(|it| Self {
            is_check: true,
            ..formula(it.severity.word(), it.scope, &it.code, &it.doc, &it.place)
        });
        let mut all: Vec<Self> = definitions.chain(checks).collect();
        all.sort_by_key(|it| (it.place.file(), it.place.span.start));
        let mut counts = FxHashMap::<String, usize>::default();
        for formula in &mut all {
            let count = *counts.entry(formula.id.clone()).and_modify(|count| *count += 1).or_insert(1);
            if count > 1 {
                formula.id += &format!(" #{count}");
            }
        }
        all
    }

    pub(super) fn find(game: &'g Game, id: &str) -> Result<Self, Problem> {
        let found = Self::all(game).into_iter().find(|formula| formula.id == id);
        found.ok_or_else(|| Code::UnknownName.says(format!("the rules have no {}", quote(id))))
    }

    pub fn text(&self) -> &'g str {
        self.place.text()
    }
}

impl OwnFiles<'_> {
    /// A formula that house rules inherit is replaced in a file of their own.
    pub(super) fn set_formula(&self, id: &str, text: &str) -> Result<(PathBuf, String), Problem> {
        let formula = Formula::find(self.game, id)?;
        let file = Path::new(formula.place.file());
        if folder_of(&absolute(file)) == self.folder {
            let edited = Splice::new(formula.place.span.range(), text).apply(formula.place.source.text());
            return Ok((file.to_owned(), edited));
        }
        let mut replaced = Formula::all(self.game);
        replaced
            .retain(|it| (it.scope, it.name, it.is_check) == (formula.scope, formula.name, formula.is_check));
        replaced.retain(|it| folder_of(&absolute(Path::new(it.place.file()))) != self.folder);
        let replacement = |it: &Formula| {
            let text = if it.id == id { text } else { it.text() };
            let doc: String = it.doc.lines().map(|line| format!("## {line}\n")).collect();
            format!("{doc}replace {}", text.strip_prefix("replace ").unwrap_or(text))
        };
        let mut lines = replaced.iter().map(replacement).collect::<Vec<_>>().join("\n\n");
        let owners = std::iter::successors(Some(formula.scope), |&scope| self.game.scopes[scope].parent);
        for scope in owners.take_while(|&scope| scope != CREATURE) {
            let head = match &self.game.matchup {
                Some(matchup) if matchup.scope == scope => "matchup".to_owned(),
                _ => format!("part {}", self.game.scopes[scope].key),
            };
            lines = format!("extend {head} {{\n{}\n}}", textwrap::indent(&lines, "  "));
        }
        let path = relative(&self.folder.join(REPLACEMENTS));
        let old = self.files.kind(&path).map(|_| self.files.read(&path, limits::RULES_BYTES)).transpose()?;
        let old = old.as_ref().map_or("", |old| old.text());
        let gap = if old.is_empty() { "" } else { "\n" };
        Ok((path, Splice::append(old, &format!("{gap}{lines}")).apply(old)))
    }
}
