//! Loads the game that each script uses, with all that it extends, and each game only once.

use super::paths::{absolute, file_name, relative, shown};
use super::search::Backup;
use super::{Files, Scripts, built_in};
use crate::diagnostic::{Code, Problem, Problems, quote};
use crate::limits;
use crate::rulebook::{Folder, Game, Tweak};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};

/// `--rules`, `--set` and `--ruling`.
#[derive(Clone, Debug, Default)]
pub struct RuleOptions {
    /// A folder of games, which is searched first.
    pub folder: Option<PathBuf>,
    pub tweaks: Vec<Tweak>,
}

#[derive(Default)]
pub struct Games {
    pub loaded: Vec<LoadedGame>,
    /// For each script, an index into `loaded`.
    pub of_script: Vec<Option<usize>>,
    pub problems: Vec<Problem>,
}

pub struct LoadedGame {
    /// Its own location first, then that of each game that it extends.
    pub locations: Vec<Location>,
    /// There is none if it has a fatal problem.
    pub game: Option<Game>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// An absolute path.
    Folder(PathBuf),
    BuiltIn(&'static str),
}

impl LoadedGame {
    /// Those of its locations that are not built in.
    pub(super) fn folders(&self) -> impl Iterator<Item = &Path> {
        self.locations.iter().filter_map(|location| match location {
            Location::Folder(folder) => Some(folder.as_path()),
            Location::BuiltIn(_) => None,
        })
    }
}

impl RuleOptions {
    /// With no `--set` or `--ruling`.
    pub fn untweaked(folder: Option<PathBuf>) -> Self {
        Self { folder, tweaks: Vec::new() }
    }
}

impl Games {
    pub fn load(files: &dyn Files, scripts: &Scripts, options: &RuleOptions) -> Self {
        Self::load_with(Loader::new(files, options), scripts)
    }

    /// The games that `folder` holds, and for all others the copies that `self` was loaded from.
    pub(super) fn as_in(
        &self,
        folder: &Path,
        files: &dyn Files,
        scripts: &Scripts,
        options: &RuleOptions,
    ) -> Self {
        let backup = Some(Backup { folder: absolute(folder), today: self });
        Self::load_with(Loader { backup, ..Loader::new(files, options) }, scripts)
    }

    fn load_with(mut loader: Loader, scripts: &Scripts) -> Self {
        let mut found: FxHashMap<(&Path, &str), Option<usize>> = FxHashMap::default();
        for (script, path) in scripts.shelf.scripts.iter().zip(&scripts.paths).take(scripts.shelf.asked_for) {
            let folder = path.parent().unwrap_or(path);
            let index = script.game.as_ref().and_then(|name| {
                *found.entry((folder, &name.text)).or_insert_with(|| {
                    loader.load_named(&name.text, folder, |problem| problem.at(name.place.clone()))
                })
            });
            loader.games.of_script.push(index);
        }
        for folder in &scripts.game_folders {
            // With `--rules`, the copy of a game that stands beside the scripts is not the one in use.
            let chosen = loader.chosen(&file_name(&absolute(folder)));
            loader.load(Location::Folder(chosen.unwrap_or_else(|| absolute(folder))));
        }
        loader.finish()
    }

    /// Loads one game: that in the folder `name`, or else the one that a script in `from` would use.
    pub fn load_one(
        files: &dyn Files,
        name: &str,
        from: &Path,
        options: &RuleOptions,
    ) -> Result<Game, Problems> {
        let mut loader = Loader::new(files, options);
        if name.contains(['/', '\\', '.']) && files.is_game(&from.join(name)) {
            loader.load(Location::Folder(absolute(&from.join(name))));
        } else {
            loader.load_named(name, from, |problem| problem);
        }
        loader.finish().into_only()
    }

    pub(super) fn load_at(
        files: &dyn Files,
        location: Location,
        options: &RuleOptions,
    ) -> Result<Game, Problems> {
        let mut loader = Loader::new(files, options);
        loader.load(location);
        loader.finish().into_only()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Game> {
        self.loaded.iter().filter_map(|loaded| loaded.game.as_ref())
    }

    fn into_only(mut self) -> Result<Game, Problems> {
        self.loaded.pop().and_then(|loaded| loaded.game).ok_or(Problems(self.problems))
    }
}

pub(super) struct Loader<'a> {
    pub files: &'a dyn Files,
    pub options: &'a RuleOptions,
    pub backup: Option<Backup<'a>>,
    games: Games,
    /// For each tweak, whether a game took it, and else why not.
    tweaks: Vec<(bool, Option<Problem>)>,
}

impl<'a> Loader<'a> {
    pub(super) fn new(files: &'a dyn Files, options: &'a RuleOptions) -> Self {
        Self {
            files,
            options,
            backup: None,
            games: Games::default(),
            tweaks: vec![(false, None); options.tweaks.len()],
        }
    }

    /// A what-if that changed nothing would give wrong numbers in silence, so then no game is kept.
    fn finish(mut self) -> Games {
        let all_loaded = self.games.loaded.iter().all(|loaded| loaded.game.is_some());
        let mut fatal: Vec<Problem> = self
            .tweaks
            .into_iter()
            .filter(|(taken, _)| !taken && all_loaded)
            .filter_map(|(_, miss)| miss)
            .collect();
        if let Some(folder) = self.options.folder.as_ref().filter(|folder| self.files.list(folder).is_empty())
        {
            fatal.push(
                Code::File
                    .says(format!("there are no rules in {}", shown(folder)))
                    .help("name the folder that holds the games' folders"),
            );
        }
        if !fatal.is_empty() {
            self.games.loaded.iter_mut().for_each(|loaded| loaded.game = None);
        }
        // House rules meet their parent's problems again.
        let mut seen = FxHashSet::default();
        self.games.problems.extend(fatal);
        self.games
            .problems
            .retain(|problem| seen.insert((problem.to_string(), problem.place().map(|place| place.span))));
        self.games
    }

    fn load_named(
        &mut self,
        name: &str,
        from: &Path,
        place: impl FnOnce(Problem) -> Problem,
    ) -> Option<usize> {
        match self.find(name, &absolute(from), place) {
            Ok(location) => Some(self.load(location)),
            Err(problem) => {
                self.games.problems.push(problem);
                None
            }
        }
    }

    fn load(&mut self, location: Location) -> usize {
        if let Some(index) = self.games.loaded.iter().position(|loaded| loaded.locations[0] == location) {
            return index;
        }
        let mut locations = vec![location];
        let game = self
            .read_lineage(&mut locations)
            .map_err(|problems| self.games.problems.extend(problems))
            .ok()
            .and_then(|folders| {
                let loaded = Game::load(&folders, &self.options.tweaks);
                for ((taken, best), miss) in self.tweaks.iter_mut().zip(loaded.misses) {
                    match miss {
                        Some(miss) => *best = Problem::furthest(best.take(), miss),
                        None => *taken = true,
                    }
                }
                self.games.problems.extend(loaded.problems);
                loaded.game
            });
        self.games.loaded.push(LoadedGame { locations, game });
        self.games.loaded.len() - 1
    }

    /// The folders of a game and of all that it extends, the published game first.
    fn read_lineage(&self, locations: &mut Vec<Location>) -> Result<Vec<Folder>, Vec<Problem>> {
        let mut folders: Vec<Folder> = Vec::new();
        while let Some(location) = locations.get(folders.len()) {
            let folder = self.read(location)?;
            let parent = folder.manifest()?.extends;
            folders.push(folder);
            let Some(parent) = parent else { break };
            let found = match location {
                Location::Folder(path) => {
                    self.find_parent(&parent.text, path, |problem| problem.at(parent.place.clone()))
                }
                Location::BuiltIn(_) => self.find(&parent.text, Path::new(""), |problem| problem),
            };
            let found = found.map_err(|problem| vec![problem])?;
            if let Some(start) = locations.iter().position(|earlier| *earlier == found) {
                let names: Vec<&str> =
                    folders[start..].iter().chain([&folders[start]]).map(|folder| &*folder.name).collect();
                let problem =
                    Code::Loop.says(format!("{} extends itself: {}", quote(names[0]), names.join(" → ")));
                return Err(vec![
                    problem.at(parent.place).help(
                        "house rules need a folder name of their own, and must end at a published game",
                    ),
                ]);
            } else if locations.len() > limits::OVERLAYS {
                return Err(vec![
                    Code::TooLarge
                        .says(format!("more than {} sets of house rules are stacked", limits::OVERLAYS))
                        .at(parent.place),
                ]);
            }
            locations.push(found);
        }
        folders.reverse();
        Ok(folders)
    }

    /// Rules that are in a game's folder but would not be read, which would give wrong numbers in silence.
    fn overlooked(&self, path: &Path) -> Option<Problem> {
        let name = file_name(path).to_lowercase();
        let (unread, help) = if name.starts_with(['.', '~']) {
            return None;
        } else if name.strip_suffix(".txt").is_some_and(Folder::holds) || name.ends_with(".rule") {
            (
                path.to_owned(),
                "rename it so that it ends in .yaml or .rules, or move it out of the game's folder",
            )
        } else {
            let inner = self
                .files
                .list(path)
                .into_iter()
                .find(|inner| Folder::holds(inner))
                .filter(|_| !self.files.is_game(path))?;
            (path.join(inner), "move it up beside game.yaml, or out of the game's folder")
        };
        Some(
            Code::File.says(format!("{} looks like rules, but would not be read", shown(&unread))).help(help),
        )
    }

    pub(super) fn read(&self, location: &Location) -> Result<Folder, Vec<Problem>> {
        let path = match location {
            Location::BuiltIn(name) => return Ok(built_in::folder(name)),
            Location::Folder(path) => path,
        };
        let name = file_name(path).into_owned();
        let (mut folder, mut problems) =
            (Folder { name, origin: shown(&relative(path)), files: Vec::new() }, Vec::new());
        for file_name in self.files.list(path) {
            if !Folder::holds(&file_name) {
                problems.extend(self.overlooked(&relative(&path.join(&file_name))));
                continue;
            }
            let limit = if file_name.to_ascii_lowercase().ends_with(".rules") {
                limits::RULES_BYTES
            } else {
                limits::YAML_BYTES
            };
            match self.files.read(&relative(&path.join(&file_name)), limit) {
                Ok(source) => folder.files.push((file_name, source)),
                Err(problem) => problems.push(problem),
            }
        }
        if problems.is_empty() { Ok(folder) } else { Err(problems) }
    }
}
