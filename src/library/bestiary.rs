//! Scripts in memory, under one game.

use super::{Creature, OwnedSheet};
use crate::creature::{self, Choices, ScriptSet};
use crate::diagnostic::{Code, Problem, Problems};
use crate::files::Memory;
use crate::project::Scripts;
use crate::rulebook::Game;
use std::fmt;
use std::sync::Arc;

/// The creatures of some scripts. A clone shares the scripts.
#[derive(Clone)]
pub struct Bestiary<'g> {
    pub(super) game: &'g Game,
    scripts: Arc<ScriptSet>,
    /// A 0 for each script, as there is one game.
    game_of_script: Arc<[Option<usize>]>,
}

impl Game {
    /// Reads scripts from their paths and contents. They may `import` one another, and nothing else.
    ///
    /// Each must `use` this game or one that it extends. A creature's own mistakes are no error here.
    pub fn bestiary(
        &self,
        scripts: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
    ) -> Result<Bestiary<'_>, Problems> {
        let (files, paths) = Memory::holding(scripts)?;
        let Scripts { script_set, problems, .. } = Scripts::read(&*files, &paths, None);
        let bestiary = Bestiary::of(self, script_set);
        let more = bestiary.bind(&Choices::default(), |_| Ok(())).err().map_or(Vec::new(), |more| more.0);
        let problems = [problems, more].concat();
        if problems.is_empty() { Ok(bestiary) } else { Err(Problems(problems)) }
    }
}

impl<'g> Bestiary<'g> {
    /// The one creature of this name, if it can be read.
    pub fn creature(&self, name: &str) -> Result<Creature<'g>, Problems> {
        Creature::new(self.clone(), Choices { creatures: vec![name.to_owned()], inputs: Vec::new() })
    }

    /// A sheet for each creature, in the order of the scripts. This is quicker than asking each for its own.
    pub fn sheets(&self) -> Vec<OwnedSheet> {
        let choices = Choices::default();
        let bound = self.bound(&choices);
        (0..bound.len()).map(|member| OwnedSheet::of(&bound, member)).collect()
    }

    pub(super) fn of(game: &'g Game, scripts: ScriptSet) -> Self {
        Self { game, game_of_script: vec![Some(0); scripts.asked_for].into(), scripts: Arc::new(scripts) }
    }

    pub(super) fn under<'o>(&self, game: &'o Game) -> Bestiary<'o> {
        Bestiary {
            game,
            scripts: Arc::clone(&self.scripts),
            game_of_script: Arc::clone(&self.game_of_script),
        }
    }

    pub(super) fn bound<'s>(&'s self, choices: &'s Choices) -> creature::Bestiary<'s> {
        creature::Bestiary::new(&self.scripts, &[Some(self.game)], &self.game_of_script, choices)
    }

    /// Asks something of the chosen creatures, unless a problem belongs to none of them.
    pub(super) fn bind<R>(
        &self,
        choices: &Choices,
        question: impl FnOnce(&creature::Bestiary) -> Result<R, Problems>,
    ) -> Result<R, Problems> {
        let mut bound = self.bound(choices);
        bound.problems.extend(self.foreign_scripts());
        if bound.problems.is_empty() { question(&bound) } else { Err(Problems(bound.problems)) }
    }

    fn foreign_scripts(&self) -> impl Iterator<Item = Problem> {
        let used = self.scripts.scripts.iter().filter_map(|script| script.game.as_ref());
        used.filter(|game| !self.game.builds_on(&game.text)).map(|game| {
            Code::WrongType
                .says(format!("this script is not for {}", self.game.name()))
                .at(game.place.clone())
        })
    }
}

impl fmt::Debug for Bestiary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Bestiary").field("game", &self.game.name()).finish_non_exhaustive()
    }
}
