//! One creature, to ask questions of.

use super::{Bestiary, Input, OwnedSheet};
use crate::creature::{self, Choices, Script, ScriptSet};
use crate::diagnostic::Problems;
use crate::rulebook::Game;
use crate::source::Source;

/// A creature that its game can read, legal or not. It never changes: a what-if gives another.
#[derive(Clone, Debug)]
pub struct Creature<'g> {
    bestiary: Bestiary<'g>,
    /// Its name, and the inputs that what-ifs have changed.
    choices: Choices,
}

impl<'g> Creature<'g> {
    /// Its stats, parts and problems.
    pub fn sheet(&self) -> OwnedSheet {
        OwnedSheet::of(&self.bestiary.bound(&self.choices), 0)
    }

    /// This creature with one input changed, such as `size` or `spend.health`.
    pub fn with(&self, input: &str, value: impl Into<Input>) -> Result<Self, Problems> {
        let mut choices = self.choices.clone();
        choices.inputs.push(value.into().assigned_to(input));
        Self::new(self.bestiary.clone(), choices)
    }

    /// This creature under house rules, or under a game from [`Game::with_cell`] or [`Game::with_ruling`].
    pub fn under<'o>(&self, game: &'o Game) -> Result<Creature<'o>, Problems> {
        Creature::new(self.bestiary.under(game), self.choices.clone())
    }

    pub(super) fn new(bestiary: Bestiary<'g>, choices: Choices) -> Result<Self, Problems> {
        let creature = Self { bestiary, choices };
        creature.ask(|_| Ok(()))?;
        Ok(creature)
    }

    /// The first creature of a script that stands alone.
    pub(super) fn first_of(game: &'g Game, file: &str, script: &str) -> Result<Self, Problems> {
        let script = Script::parse(Source::new(file, script));
        if !script.problems.is_empty() {
            return Err(Problems(script.problems));
        }
        let mistakes = script.mistakes(0);
        if !mistakes.is_empty() {
            return Err(Problems(mistakes));
        }
        let name = script.declared(0).name().into_owned();
        Bestiary::of(game, ScriptSet::of(script)).creature(&name)
    }

    pub(super) fn game(&self) -> &'g Game {
        self.bestiary.game
    }

    /// A bound creature borrows from its scripts, so it is bound again for each question.
    pub(super) fn ask<R>(
        &self,
        question: impl FnOnce(&creature::Creature) -> Result<R, Problems>,
    ) -> Result<R, Problems> {
        self.bestiary.bind(&self.choices, |bound| {
            question(&bound.creature(bound.only(&self.choices.creatures[0])?).map_err(Problems)?)
        })
    }
}
