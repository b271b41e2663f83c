//! Finds games and scripts in any [`Files`], and gives one immutable [`Project`]. Knows nothing of what changes.

#[cfg(feature = "cli")]
mod formatting;
mod games;
#[cfg(feature = "cli")]
mod init;
mod locate;
mod lookup;
mod past;
#[cfg(feature = "cli")]
mod rename;
mod scripts;
#[cfg(feature = "bench")]
pub mod timing;
mod verdicts;

#[cfg(feature = "cli")]
pub use formatting::{Unformatted, formattable};
pub use games::{GameId, Games, LoadedGame, RuleOptions};
#[cfg(feature = "cli")]
pub use init::{Start, init, overlay_files};
pub use locate::{Location, is_game, project_root};
pub use lookup::Address;
pub use past::Past;
#[cfg(feature = "cli")]
pub use rename::{FileChange, Renaming, Target};
pub use scripts::{Scripts, is_script};

use crate::creature::{Bestiary, Choices};

use crate::files::Files;

use crate::search;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use verdicts::Verdicts;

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
    verdicts: OnceLock<Arc<Verdicts>>,
    /// Those of the project that it was made from, until it has its own.
    earlier_verdicts: Mutex<Option<Arc<Verdicts>>>,
}

impl Project {
    pub fn open(files: Arc<dyn Files>, paths: Vec<PathBuf>, options: RuleOptions) -> Self {
        let scripts = Arc::new(Scripts::read(&*files, &paths, None));
        let games = Games::load(&*files, &scripts, &options, None);
        Self::of(files, paths, options, scripts, games)
    }

    fn of(
        files: Arc<dyn Files>,
        paths: Vec<PathBuf>,
        options: RuleOptions,
        scripts: Arc<Scripts>,
        games: Games,
    ) -> Self {
        let (verdicts, earlier_verdicts) = Default::default();
        Self { files, paths, options, scripts, games, verdicts, earlier_verdicts }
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
        let earlier_verdicts = Mutex::new(self.latest_verdicts());
        Self { earlier_verdicts, ..Self::of(files, paths, self.options.clone(), scripts, games) }
    }

    /// Its problems include those of the files and the games.
    pub fn bestiary<'s>(&'s self, choices: &'s Choices) -> Bestiary<'s> {
        let games: Vec<_> = self.games.loaded.iter().map(|loaded| loaded.game.as_deref()).collect();
        let mut bestiary = Bestiary::new(&self.scripts.script_set, &games, &self.games.of_script, choices);
        bestiary.problems.splice(0..0, self.scripts.problems.iter().chain(&self.games.problems).cloned());
        bestiary
    }

    /// Lends the scripts and their games to a search that edits them.
    pub fn with_search_scripts<R>(&self, search: impl FnOnce(search::Scripts) -> R) -> R {
        let games: Vec<_> = self.games.loaded.iter().map(|loaded| loaded.game.as_deref()).collect();
        search(search::Scripts {
            set: &self.scripts.script_set,
            games: &games,
            game_of_script: &self.games.of_script,
        })
    }

    /// Every creature, as its script has it.
    pub fn whole_bestiary(&self) -> Bestiary<'_> {
        self.bestiary(&EVERY_CREATURE)
    }
}
