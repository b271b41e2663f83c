//! The outside world: finding, reading and writing files; git, snapshots and threads. Knows no terminal.

mod buffers;
mod built_in;
mod editing;
mod files;
mod formatting;
mod games;
mod git;
mod init;
mod library;
mod paths;
mod scripts;
mod search;
pub mod snapshots;
mod threads;
#[cfg(feature = "bench")]
pub mod timing;
mod versions;
mod watch;
pub mod workspace;

pub use buffers::Buffers;
pub use editing::{Editing, unpack_built_in};
pub use files::{Disk, Files, file_problem};
pub use formatting::{Unformatted, formattable};
pub use games::{Games, RuleOptions};
pub use init::{Start, init};
pub use paths::{absolute, file_name, shown};
pub use scripts::Scripts;
pub use threads::{Advance, THREAD_STACK, in_order, locked, use_threads};
pub use versions::{Past, Versions};
pub use watch::Watcher;

use crate::creature::{Bestiary, Choices};
use crate::diagnostic::Problem;
use std::path::PathBuf;

/// Scripts, and the games that they use.
pub struct Project {
    pub scripts: Scripts,
    pub games: Games,
}

impl Project {
    /// Reads the scripts at these paths, or under them. Nothing fails: problems are kept with what they spoil.
    pub fn open(files: &dyn Files, paths: &[PathBuf], options: &RuleOptions) -> Self {
        let scripts = Scripts::read(files, paths);
        Self { games: Games::load(files, &scripts, options), scripts }
    }

    pub fn bestiary<'s>(&'s self, choices: &'s Choices) -> Bestiary<'s> {
        self.games.bestiary(&self.scripts, choices)
    }
}

impl Games {
    /// The creatures under these rules. Its problems include those of the files and the games.
    pub fn bestiary<'s>(&'s self, scripts: &'s Scripts, choices: &'s Choices) -> Bestiary<'s> {
        let games: Vec<_> = self.loaded.iter().map(|loaded| loaded.game.as_ref()).collect();
        let mut bestiary = Bestiary::new(&scripts.shelf, &games, &self.of_script, choices);
        let earlier: Vec<Problem> = scripts.problems.iter().chain(&self.problems).cloned().collect();
        bestiary.problems.splice(0..0, earlier);
        bestiary
    }
}
