//! Finds a project's creatures, games and texts by what a front end knows them as.

use super::locate::{Locator, is_misnamed_rules};
use super::{GameId, LoadedGame, Location, Project, Scripts, is_script};
use crate::creature::Bestiary;
use crate::diagnostic::{Code, Problem, quote};
use crate::files::{EntryKind, absolute, folder_of, is_ignore_file};
use crate::rulebook::{Folder, Game};
use crate::source::{Place, Source, Span};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::sync::Arc;

/// What finds a creature again after its script has changed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[cfg_attr(feature = "cli", derive(ts_rs::TS))]
pub struct Address {
    pub file: String,
    pub name: String,
}

impl Address {
    pub fn of(bestiary: &Bestiary, member: usize) -> Self {
        let declared = bestiary.declared(member);
        Self { file: declared.entry.source().name().to_owned(), name: declared.name().into_owned() }
    }

    /// The members at these addresses, in one pass over the bestiary.
    pub fn find_all<'a>(
        bestiary: &Bestiary,
        addresses: impl IntoIterator<Item = &'a Self>,
    ) -> Result<Vec<usize>, Problem> {
        let members: FxHashMap<Self, usize> =
            (0..bestiary.len()).rev().map(|member| (Self::of(bestiary, member), member)).collect();
        addresses.into_iter().map(|it| members.get(it).copied().ok_or_else(|| it.unknown())).collect()
    }

    fn unknown(&self) -> Problem {
        Code::UnknownName.says(format!("{} has no creature called {}", self.file, quote(&self.name)))
    }
}

impl Project {
    /// Whether an entry of a folder can make a difference to a project.
    pub fn can_depend_on(name: &str, kind: EntryKind) -> bool {
        let is_read = kind == EntryKind::Folder
            || Scripts::is_sought(name, kind)
            || Folder::holds(name)
            || is_misnamed_rules(name);
        is_read && !name.starts_with('.') || is_ignore_file(name)
    }

    /// The whole bestiary, and a creature's place in it.
    pub fn creature(&self, address: &Address) -> Result<(Bestiary<'_>, usize), Problem> {
        let bestiary = self.whole_bestiary();
        let is_it = |&member: &usize| {
            let declared = bestiary.declared(member);
            declared.name() == address.name && declared.entry.source().name() == address.file
        };
        let member = (0..bestiary.len()).find(is_it).ok_or_else(|| address.unknown())?;
        Ok((bestiary, member))
    }

    /// The game with this [`LoadedGame::key`].
    pub fn game(&self, key: &str) -> Result<(GameId, &Game), Problem> {
        let id = self.games.loaded.position(|loaded| loaded.key() == key);
        let found = id.and_then(|id| Some((id, self.games.loaded[id].game.as_deref()?)));
        found.ok_or_else(|| Code::UnknownName.says(format!("the project has no game at {}", quote(key))))
    }

    /// The members of a bestiary that use a game.
    pub fn members_of(&self, bestiary: &Bestiary, game: GameId) -> Vec<usize> {
        (0..bestiary.len())
            .filter(|&member| self.games.of_script(bestiary.script_of(member)) == Some(game))
            .collect()
    }

    /// The scripts that use a game.
    pub fn scripts_of(&self, game: GameId) -> impl Iterator<Item = usize> {
        (0..self.games.of_script.len()).filter(move |&script| self.games.of_script(script) == Some(game))
    }

    /// The script that was asked for at an absolute path.
    pub fn script_at(&self, path: &Path) -> Option<usize> {
        self.scripts.asked_for().position(|(known, _)| absolute(known) == path)
    }

    /// The game that the file at an absolute path uses, or belongs to.
    pub fn game_at(&self, path: &Path) -> Option<&LoadedGame> {
        if is_script(path) {
            return Some(&self.games.loaded[self.games.of_script(self.script_at(path)?)?]);
        }
        self.games.loaded.iter().find(|loaded| loaded.folder() == Some(folder_of(path)))
    }

    /// The texts that were read from files: the games', and then the scripts'.
    pub fn texts(&self) -> impl Iterator<Item = &Arc<Source>> {
        let folders =
            self.games.loaded.iter().flat_map(|it| it.texts().iter().zip(it.locations.iter().rev()));
        let own = folders.filter(|(_, location)| location.folder().is_some());
        let of_games = own.flat_map(|(folder, _)| &folder.files).map(|(_, source)| source);
        of_games.chain(self.scripts.script_set.scripts.iter().map(|script| &script.source))
    }

    /// The text that was read from a path, if it is a script's or a game's.
    pub fn text_at(&self, path: &Path) -> Option<&Arc<Source>> {
        let path = absolute(path);
        self.texts().find(|source| absolute(Path::new(source.name())) == path)
    }

    /// Whether a problem lies in the rules that the file at an absolute path uses, or belongs to.
    pub fn is_about_game_at(&self, path: &Path, problem: &Problem) -> bool {
        let Some(loaded) = self.game_at(path) else { return false };
        let Some(place) = problem.place() else { return loaded.game.is_none() };
        let file = absolute(Path::new(place.file()));
        !is_script(&file) && loaded.locations.contains(&Location::Folder(folder_of(&file).to_owned()))
    }

    /// The games that a script could use. The one that it does use has the place of its `game.yaml`.
    pub fn games_for(&self, script: &Path) -> Vec<(String, Option<Place>)> {
        let used = self.game_at(script).and_then(|loaded| loaded.texts().last());
        let with_place = |name: String| {
            let mut files = used.iter().filter(|used| used.name == name).flat_map(|used| &used.files);
            let manifest = files.find(|(file, _)| Folder::is_manifest(file));
            let place = manifest.map(|(_, source)| Place::new(source, Span::default()));
            (name, place)
        };
        let locator = Locator::new(&*self.files, self.options.folder.as_deref());
        locator.names_near(folder_of(script)).into_iter().map(with_place).collect()
    }
}
