//! A creature's results, as plain data.

use super::{Evaluator, InstanceId, NoTrace, ROOT, Tally, Tracer, Verdict};
use crate::creature::Bestiary;
use crate::diagnostic::Problem;
use crate::rulebook::{Game, ScopeId};
use crate::source::{Place, same_name};
use crate::value::Figure;

/// A creature's stats, parts and problems.
#[derive(Clone, Debug)]
pub struct Sheet<'g> {
    /// The creature itself. One that cannot be read has a name and nothing else.
    pub creature: Part<'g>,
    /// The name of its game.
    pub game: String,
    /// Where its name is written.
    pub place: Place,
    /// Whether it follows the rules.
    pub verdict: Verdict,
    /// The worst first. Past a thousand, the rest are left out.
    pub problems: Vec<Problem>,
    pub(crate) tally: Tally,
}

/// A creature, or one of its parts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Part<'g> {
    /// Its label, or else its row.
    pub name: String,
    /// Its own `notes`.
    pub notes: Option<String>,
    /// The stats that apply to it.
    pub stats: Vec<Stat<'g>>,
    /// Every kind of part that it could have, by name.
    pub parts: Vec<Parts<'g>>,
}

/// One stat and its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stat<'g> {
    /// Its name, in `snake_case`.
    pub key: &'g str,
    /// Its value.
    pub figure: Figure,
}

/// The parts of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parts<'g> {
    /// The kind's name, in `snake_case`.
    pub kind: &'g str,
    /// In the order of the script, inherited ones first.
    pub parts: Vec<Part<'g>>,
}

impl Part<'_> {
    /// A stat's value, by any spelling of its name, if it applies.
    pub fn stat(&self, name: &str) -> Option<&Figure> {
        self.stats.iter().find(|stat| same_name(stat.key, name)).map(|stat| &stat.figure)
    }

    /// The parts of one kind.
    pub fn parts(&self, kind: &str) -> &[Self] {
        self.parts.iter().find(|parts| same_name(parts.kind, kind)).map_or(&[], |parts| &parts.parts)
    }
}

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    /// An instance's stats and parts. `game` is the evaluator's own, lent for longer than the creature lives.
    pub fn part<'g>(&mut self, game: &'g Game, instance: InstanceId) -> Part<'g> {
        let (block, scope) = (self.instances[instance].block, &game.scopes[self.instances[instance].scope]);
        let mut stats = Vec::with_capacity(scope.stats.len());
        for stat in &scope.stats {
            let value = self.read(instance, stat.slot);
            stats.extend(self.figure(value).map(|figure| Stat { key: &stat.key, figure }));
        }
        let of_kind = |&kind: &ScopeId| Parts {
            kind: &game.scopes[kind].key,
            parts: self.parts(instance, kind).iter().map(|part| self.part(game, part)).collect(),
        };
        let parts = scope.parts.iter().map(of_kind).collect();
        let notes = block
            .remarks()
            .notes
            .as_deref()
            .filter(|_| !self.instances[instance].is_inherited)
            .map(str::to_owned);
        Part { name: block.name.to_string(), notes, stats, parts }
    }
}

impl<'s> Bestiary<'s> {
    pub fn sheet(&self, member: usize) -> Sheet<'s> {
        self.sheet_with(member, |_| ()).0
    }

    /// A creature's sheet and, if it can be read, whatever else is wanted from its evaluation.
    pub fn sheet_with<R>(
        &self,
        member: usize,
        also: impl FnOnce(&mut Evaluator<NoTrace>) -> R,
    ) -> (Sheet<'s>, Option<R>) {
        self.sheet_in(self.game(member), member, also)
    }

    /// The same, for a caller that has the creature's game for longer than the scripts.
    pub fn sheet_in<'g, R>(
        &self,
        rules: Option<&'g Game>,
        member: usize,
        also: impl FnOnce(&mut Evaluator<NoTrace>) -> R,
    ) -> (Sheet<'g>, Option<R>) {
        let declared = self.declared(member);
        let (game, place) = (self.game_name(member).to_owned(), declared.place());
        match (self.creature(member), rules) {
            (Ok(creature), Some(rules)) => {
                let mut evaluator = Evaluator::run(&creature);
                let extra = also(&mut evaluator);
                let (creature, tally) = (evaluator.part(rules, ROOT), evaluator.tally());
                (
                    Sheet {
                        creature,
                        game,
                        place,
                        verdict: tally.verdict(),
                        problems: evaluator.problems(),
                        tally,
                    },
                    Some(extra),
                )
            }
            (result, _) => {
                let problems = result.err().unwrap_or_default();
                let tally = Tally::of(problems.iter().map(|problem| problem.severity));
                let creature = Part { name: declared.name().into_owned(), ..Part::default() };
                (Sheet { creature, game, place, verdict: Verdict::Unreadable, problems, tally }, None)
            }
        }
    }
}
