//! A project over time: files that change, texts that are not saved, and what need not be worked out again.
//! Knows nothing of which front end asks.

mod boundary;
pub mod editing;
#[cfg(test)]
mod tests;

pub use boundary::Boundary;

use crate::files::{Cache, Files, Overlay, absolute, folder_of, relative, shown};
use crate::project::{Location, Project, RuleOptions, is_game, is_script};
use crate::rulebook::Game;
use crate::source::Source;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Workspace {
    roots: Roots,
    /// The files that `project` is made from. Whatever else is read through them is followed too.
    cache: Arc<Cache>,
    /// An editor's unsaved texts, by absolute path.
    buffers: BTreeMap<PathBuf, Arc<Source>>,
    have_buffers_changed: bool,
    project: Arc<Project>,
    /// Each game as it was before it was broken.
    last_sound: FxHashMap<Location, Arc<Game>>,
}

/// What the project is made of.
pub enum Roots {
    /// Scripts, and folders to search for them.
    Paths(Vec<PathBuf>),
    /// The scripts that have a buffer, and the games of the other files that have one.
    Buffers,
}

impl Workspace {
    pub fn open(files: Arc<dyn Files>, roots: Roots, options: RuleOptions) -> Self {
        let cache = Cache::over(files);
        let paths = if let Roots::Paths(paths) = &roots { paths.clone() } else { Vec::new() };
        let project = Arc::new(Project::open(cache.clone(), paths, options));
        let (buffers, last_sound) = Default::default();
        Self { roots, cache, buffers, have_buffers_changed: false, project, last_sound }
    }

    /// As it was at the last refresh.
    pub fn project(&self) -> &Arc<Project> {
        &self.project
    }

    /// Catches up with the files and the buffers, and says whether any had changed.
    /// Only those are read, parsed and compiled again.
    pub fn refresh(&mut self) -> bool {
        if !std::mem::take(&mut self.have_buffers_changed) && !self.cache.is_stale(Project::can_depend_on) {
            return false;
        }
        self.cache = self.cache.renewed();
        let buffers = self.buffers.iter().map(|(path, text)| (path.as_path(), Arc::clone(text)));
        let files = Overlay::over(&(self.cache.clone() as Arc<dyn Files>), buffers);
        let paths = self.paths(&*files);
        let sound = self
            .project
            .games
            .loaded
            .iter()
            .filter_map(|it| Some((it.locations[0].clone(), it.game.clone()?)));
        self.last_sound.extend(sound);
        self.project = Arc::new(self.project.reopen(files, paths));
        true
    }

    /// Hides a file behind a text, from the next refresh on.
    pub fn set_buffer(&mut self, path: &Path, text: &str) {
        // Reading a file drops its byte-order mark too.
        let source = Source::new(shown(&relative(path)), text.strip_prefix('\u{FEFF}').unwrap_or(text));
        self.buffers.insert(absolute(path), source);
        self.have_buffers_changed = true;
    }

    pub fn close_buffer(&mut self, path: &Path) {
        self.have_buffers_changed |= self.buffers.remove(&absolute(path)).is_some();
    }

    /// The game that a file uses or belongs to. While that is broken, it is the game as it was when it was
    /// last sound, so that a half-typed rule still has names to offer.
    pub fn last_sound_game_at(&self, path: &Path) -> Option<&Game> {
        let loaded = self.project.game_at(path)?;
        loaded.game.as_ref().or_else(|| self.last_sound.get(&loaded.locations[0])).map(Arc::as_ref)
    }

    fn paths(&self, files: &dyn Files) -> Vec<PathBuf> {
        // An editor has other programs' files open too.
        let is_ours = |path: &&PathBuf| is_script(path) || is_game(files, folder_of(path));
        match &self.roots {
            Roots::Paths(paths) => paths.clone(),
            Roots::Buffers => self.buffers.keys().filter(is_ours).map(|path| relative(path)).collect(),
        }
    }
}
