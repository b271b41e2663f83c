//! A project that is read again at every keystroke, and loads its games only when they have changed.

use super::games::{Loader, Location};
use super::paths::{absolute, relative};
use super::{Files, Games, Project, RuleOptions, Scripts, built_in, locked};
use crate::diagnostic::Problem;
use crate::rulebook::{Folder, Game};
use crate::source::{Place, Source, Span};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// The files that an editor has open, and their games.
pub struct Editing {
    pub project: Project,
    /// What the games were loaded from.
    sightings: Vec<Sighting>,
    /// Each game as it was before it was broken, so that a half-typed rule still has names to offer.
    last_sound: FxHashMap<Location, Game>,
}

/// A question that was put to the files, and its answer.
enum Sighting {
    Text(PathBuf, usize, Option<Arc<Source>>),
    Names(PathBuf, Vec<String>),
}

struct Watched<'f>(&'f dyn Files, Mutex<Vec<Sighting>>);

impl Editing {
    pub fn new() -> Self {
        let project = Project { scripts: Scripts::default(), games: Games::default() };
        Self { project, sightings: Vec::new(), last_sound: FxHashMap::default() }
    }

    /// Reads the scripts among these absolute paths, and the games of the other files.
    pub fn refresh<'p>(&mut self, files: &dyn Files, paths: impl Iterator<Item = &'p Path>) {
        let (script_paths, others): (Vec<_>, Vec<_>) =
            paths.map(relative).partition(|path| Scripts::is_script(path));
        let mut scripts = Scripts::read(files, &script_paths);
        // An editor has other programs' files open too.
        let is_game = |folder: &&Path| files.is_game(folder);
        scripts.game_folders =
            others.iter().filter_map(|path| path.parent().filter(is_game)).map(Path::to_owned).collect();
        let is_current = wishes(&scripts) == wishes(&self.project.scripts)
            // The problem of a game that is not found has its place in the script.
            && self.project.games.of_script.iter().all(Option::is_some)
            && self.sightings.iter().all(|sighting| sighting.holds(files));
        if !is_current {
            let watched = Watched(files, Mutex::default());
            let games = Games::load(&watched, &scripts, &RuleOptions::default());
            self.sightings = watched.1.into_inner().unwrap_or_default();
            let old = std::mem::replace(&mut self.project.games, games).loaded.into_iter();
            self.last_sound.extend(old.filter_map(|old| Some((old.locations[0].clone(), old.game?))));
        }
        self.project.scripts = scripts;
    }

    /// An open script's place on the shelf.
    pub fn script_at(&self, path: &Path) -> Option<usize> {
        let scripts = &self.project.scripts;
        scripts.paths[..scripts.shelf.asked_for].iter().position(|known| absolute(known) == path)
    }

    /// The game that a file uses or belongs to, if its rules are sound.
    fn game_of(&self, path: &Path) -> Option<&Game> {
        self.project.games.loaded[self.loaded_for(path)?].game.as_ref()
    }

    /// The same, or else that game as it was when it was last sound.
    pub fn known_game_of(&self, path: &Path) -> Option<&Game> {
        self.game_of(path).or_else(|| self.last_sound.get(self.locations_of(path).first()?))
    }

    /// Whether a problem lies in the rules that a file uses or belongs to.
    pub fn is_about_game_of(&self, path: &Path, problem: &Problem) -> bool {
        let locations = self.locations_of(path);
        match problem.place().map(|place| absolute(Path::new(place.file()))) {
            None => !locations.is_empty() && self.game_of(path).is_none(),
            Some(file) => {
                !Scripts::is_script(&file)
                    && file
                        .parent()
                        .is_some_and(|folder| locations.contains(&Location::Folder(folder.into())))
            }
        }
    }

    /// The games that a script could use. The one that it does use has the place of its `game.yaml`.
    pub fn games_for(&self, files: &dyn Files, path: &Path) -> Vec<(String, Option<Place>)> {
        let options = RuleOptions::default();
        let loader = Loader::new(files, &options);
        let used = self.locations_of(path).first().and_then(|location| loader.read(location).ok());
        let with_place = |name: String| {
            let files = used.iter().filter(|used| used.name == name).flat_map(|used| &used.files);
            let manifest = files.into_iter().find(|(file, _)| Folder::is_manifest(file));
            let place = manifest.map(|(_, source)| Place::new(source, Span::default()));
            (name, place)
        };
        loader.names_near(path.parent().unwrap_or(path)).into_iter().map(with_place).collect()
    }

    fn locations_of(&self, path: &Path) -> &[Location] {
        self.loaded_for(path).map_or(&[], |index| &self.project.games.loaded[index].locations)
    }

    fn loaded_for(&self, path: &Path) -> Option<usize> {
        let games = &self.project.games;
        if Scripts::is_script(path) {
            return games.of_script[self.script_at(path)?];
        }
        let own = Location::Folder(path.parent()?.to_owned());
        games.loaded.iter().position(|loaded| loaded.locations[0] == own)
    }
}

/// Writes read-only copies of the built-in games, where their sources' names lead from a folder.
pub fn unpack_built_in(folder: &Path) -> std::io::Result<()> {
    for (_, source) in built_in::names().flat_map(|name| built_in::folder(name).files) {
        let path = folder.join(source.name());
        std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
        std::fs::write(&path, source.text())?;
        let mut permissions = path.metadata()?.permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(path, permissions)?;
    }
    Ok(())
}

/// All that decides which games are loaded, besides the files of games.
fn wishes(scripts: &Scripts) -> (Vec<(&PathBuf, Option<&String>)>, &[PathBuf]) {
    let games = scripts.shelf.scripts.iter().map(|script| script.game.as_ref().map(|game| &game.text));
    (scripts.paths.iter().zip(games).take(scripts.shelf.asked_for).collect(), &scripts.game_folders)
}

impl Sighting {
    fn holds(&self, files: &dyn Files) -> bool {
        match self {
            Self::Names(folder, names) => files.list(folder) == *names,
            Self::Text(path, limit, old) => files
                .read(path, *limit)
                .is_ok_and(|new| old.as_ref().is_some_and(|old| old.text() == new.text())),
        }
    }
}

impl Watched<'_> {
    fn note(&self, sighting: Sighting) {
        locked(&self.1).push(sighting);
    }
}

impl Files for Watched<'_> {
    fn read(&self, path: &Path, limit: usize) -> Result<Arc<Source>, Problem> {
        let read = self.0.read(path, limit);
        self.note(Sighting::Text(path.to_owned(), limit, read.as_ref().ok().cloned()));
        read
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let names = self.0.list(folder);
        self.note(Sighting::Names(folder.to_owned(), names.clone()));
        names
    }
}
