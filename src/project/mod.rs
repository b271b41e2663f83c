//! Finds games and scripts in any [`Files`], and gives one immutable [`Project`]. Knows nothing of what changes.

mod formatting;
mod games;
mod init;
mod library;
mod locate;
mod lookup;
mod past;
mod scripts;
#[cfg(feature = "bench")]
pub mod timing;

pub use formatting::{Unformatted, formattable};
pub use games::{GameId, Games, LoadedGame, RuleOptions};
pub use init::{Start, init, overlay_files};
pub use locate::{Location, is_game, project_root};
pub use lookup::Address;
pub use past::Past;
pub use scripts::{Scripts, is_script};

use crate::creature::{Bestiary, Choices};
use crate::eval::{Tally, Verdict};
use crate::files::Files;
use rayon::prelude::*;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

static EVERY_CREATURE: Choices = Choices { creatures: Vec::new(), inputs: Vec::new() };

/// Scripts, and the games that they use. Loading never fails: each problem is kept with what it spoils.
pub struct Project {
    /// Where it was read from.
    pub files: Arc<dyn Files>,
    /// The scripts that were named, and the folders that were searched.
    pub paths: Vec<PathBuf>,
    pub options: RuleOptions,
    pub scripts: Arc<Scripts>,
    pub games: Games,
    verdicts: OnceLock<Vec<(Verdict, Tally)>>,
}

impl Project {
    pub fn open(files: Arc<dyn Files>, paths: Vec<PathBuf>, options: RuleOptions) -> Self {
        let scripts = Arc::new(Scripts::read(&*files, &paths, None));
        let games = Games::load(&*files, &scripts, &options, None);
        Self { files, paths, options, scripts, games, verdicts: OnceLock::new() }
    }

    /// What `open` would give with the same options. Scripts and games whose texts are as here are shared,
    /// not parsed and compiled again.
    pub fn reopen(&self, files: Arc<dyn Files>, paths: Vec<PathBuf>) -> Self {
        let scripts = Arc::new(Scripts::read(&*files, &paths, Some(&self.scripts)));
        self.with_scripts(files, paths, scripts)
    }

    /// The same, with scripts that are read already.
    pub fn with_scripts(&self, files: Arc<dyn Files>, paths: Vec<PathBuf>, scripts: Arc<Scripts>) -> Self {
        let games = Games::load(&*files, &scripts, &self.options, Some(&self.games));
        Self { files, paths, options: self.options.clone(), scripts, games, verdicts: OnceLock::new() }
    }

    /// Its problems include those of the files and the games.
    pub fn bestiary<'s>(&'s self, choices: &'s Choices) -> Bestiary<'s> {
        let games: Vec<_> = self.games.loaded.iter().map(|loaded| loaded.game.as_deref()).collect();
        let mut bestiary = Bestiary::new(&self.scripts.script_set, &games, &self.games.of_script, choices);
        bestiary.problems.splice(0..0, self.scripts.problems.iter().chain(&self.games.problems).cloned());
        bestiary
    }

    /// Every creature, as its script has it.
    pub fn whole_bestiary(&self) -> Bestiary<'_> {
        self.bestiary(&EVERY_CREATURE)
    }

    /// One for each member of the whole bestiary.
    pub fn verdicts(&self) -> &[(Verdict, Tally)] {
        self.verdicts.get_or_init(|| {
            let bestiary = self.whole_bestiary();
            (0..bestiary.len()).into_par_iter().map(|member| bestiary.judge(member)).collect()
        })
    }
}
