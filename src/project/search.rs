//! Where a game of some name is looked for: in `--rules`, then upwards from a script, then among those built in.

use super::built_in;
use super::games::{Games, LoadedGame, Loader, Location};
use super::paths::{absolute, file_name};
use crate::diagnostic::{Code, Problem, quote};
use crate::rulebook::Folder;
use crate::source::same_name;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// `--old-rules`: a folder of games that take the place of today's.
pub(super) struct Backup<'a> {
    /// An absolute path.
    pub folder: PathBuf,
    pub today: &'a Games,
}

impl Backup<'_> {
    /// Where a game of the backup would stand today. What lies around the backup is none of its rules.
    fn home_of(&self, game: &Path) -> Option<PathBuf> {
        let name = game.starts_with(&self.folder).then(|| file_name(game))?;
        let folders = || self.today.loaded.iter().flat_map(LoadedGame::folders);
        let home = folders().find(|folder| same_name(&file_name(folder), &name)).or_else(|| folders().next());
        Some(home.map_or_else(|| absolute(&Path::new("rules").join(&*name)), Path::to_owned))
    }
}

impl Loader<'_> {
    /// House rules look beside themselves before they look further up.
    pub(super) fn find_parent(
        &self,
        name: &str,
        child: &Path,
        place: impl FnOnce(Problem) -> Problem,
    ) -> Result<Location, Problem> {
        let home = self.backup.as_ref().and_then(|backup| backup.home_of(child));
        let child = home.as_deref().unwrap_or(child);
        let beside = child.parent().unwrap_or(child);
        self.chosen(name)
            .or_else(|| self.within(beside, name))
            .map_or_else(|| self.find(name, beside, place), |folder| Ok(Location::Folder(folder)))
    }

    pub(super) fn find(
        &self,
        name: &str,
        from: &Path,
        place: impl FnOnce(Problem) -> Problem,
    ) -> Result<Location, Problem> {
        let nearest = || {
            from.ancestors()
                .find_map(|folder| self.within(&folder.join("rules"), name).or_else(|| self.at(folder, name)))
        };
        let found = self.chosen(name).or_else(nearest);
        found.map(Location::Folder).or_else(|| built_in::find(name).map(Location::BuiltIn)).ok_or_else(|| {
            place(Code::UnknownName.says(format!("there is no game called {}", quote(name))))
                .suggest(name, self.names_near(from))
        })
    }

    /// The games that a script in this folder could use.
    pub(super) fn names_near(&self, from: &Path) -> BTreeSet<String> {
        let chosen = self.options.folder.as_deref().map(absolute);
        let shelves = chosen.into_iter().chain(from.ancestors().map(|folder| folder.join("rules")));
        let near = shelves.flat_map(|shelf| {
            self.files.list(&shelf).into_iter().filter(move |name| self.files.is_game(&shelf.join(name)))
        });
        near.chain(built_in::names().map(str::to_owned)).collect()
    }

    /// The game's folder in `--old-rules`, or else in `--rules`.
    pub(super) fn chosen(&self, name: &str) -> Option<PathBuf> {
        let old = self.backup.iter().map(|backup| backup.folder.clone());
        old.chain(self.options.folder.as_deref().map(absolute))
            .find_map(|folder| self.within(&folder, name).or_else(|| self.at(&folder, name)))
    }

    /// A game's folder in a folder of games. One that lacks `game.yaml` is found, and then reported.
    fn within(&self, shelf: &Path, name: &str) -> Option<PathBuf> {
        let mut alike = self
            .files
            .list(shelf)
            .into_iter()
            .filter(|entry| same_name(entry, name))
            .map(|entry| shelf.join(entry));
        alike.find(|folder| self.files.list(folder).iter().any(|file| Folder::holds(file)))
    }

    /// The folder itself, if it is this game.
    fn at(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        (same_name(&folder.file_name()?.to_string_lossy(), name) && self.files.is_game(folder))
            .then(|| folder.to_owned())
    }
}
