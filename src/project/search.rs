//! Where a game of some name is looked for: in `--rules`, then upwards from a script, then among those built in.

use super::built_in;
use super::games::{Loader, Location};
use super::paths::absolute;
use crate::diagnostic::{Code, Problem, quote};
use crate::rulebook::Folder;
use crate::source::same_name;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

impl Loader<'_> {
    /// House rules look beside themselves before they look further up.
    pub(super) fn find_parent(
        &self,
        name: &str,
        child: &Path,
        place: impl FnOnce(Problem) -> Problem,
    ) -> Result<Location, Problem> {
        let beside = child.parent().unwrap_or(child);
        let chosen = self.options.folder.as_ref().and_then(|folder| self.in_or_at(&absolute(folder), name));
        chosen
            .or_else(|| self.within(beside, name))
            .map_or_else(|| self.find(name, beside, place), |folder| Ok(Location::Folder(folder)))
    }

    pub(super) fn find(
        &self,
        name: &str,
        from: &Path,
        place: impl FnOnce(Problem) -> Problem,
    ) -> Result<Location, Problem> {
        let chosen = self.options.folder.as_deref().map(absolute);
        let nearest = || {
            from.ancestors()
                .find_map(|folder| self.within(&folder.join("rules"), name).or_else(|| self.at(folder, name)))
        };
        let found = chosen.as_ref().and_then(|folder| self.in_or_at(folder, name)).or_else(nearest);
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

    pub(super) fn in_or_at(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        self.within(folder, name).or_else(|| self.at(folder, name))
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
