//! Loads the game that each script uses, with all that it extends, and each game only once.

use super::Scripts;
use super::locate::{Location, Locator, first_release_of, is_game};
use crate::diagnostic::{Code, Problem, Problems, Severity, quote};
use crate::files::{Files, absolute, file_name, folder_of, is_same_text, relative, shown};
use crate::limits;
use crate::rulebook::{Folder, Game, Tweak, define_ids};
use crate::source::Place;
use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct RuleOptions {
    /// `--rules`: a folder of games, which is searched first.
    pub folder: Option<PathBuf>,
    /// `--set` and `--ruling`.
    pub tweaks: Vec<Tweak>,
    /// `--old-rules`: a folder whose games are not the project's, even if it stands among the scripts.
    pub backup: Option<PathBuf>,
}

define_ids! {
    /// A game among those of one project.
    GameId;
}

#[derive(Default)]
pub struct Games {
    pub loaded: IndexVec<GameId, LoadedGame>,
    /// For each script that was asked for, its game's index if that was found, as a bestiary takes them.
    pub(super) of_script: Vec<Option<usize>>,
    pub problems: Vec<Problem>,
}

pub struct LoadedGame {
    /// Its own location first, then that of each game that it extends.
    pub locations: Vec<Location>,
    /// There is none if it has a fatal problem.
    pub game: Option<Arc<Game>>,
    /// There is none if its files could not be read.
    compiled: Option<Compiled>,
}

/// What came of compiling some folders, which holds for as long as their texts do.
#[derive(Clone)]
struct Compiled {
    /// The published game first.
    folders: Vec<Folder>,
    game: Option<Arc<Game>>,
    problems: Vec<Problem>,
    /// For each tweak, why it names nothing in this game.
    misses: Vec<Option<Problem>>,
}

impl LoadedGame {
    /// Tells it from another game of the same name.
    pub fn key(&self) -> String {
        match &self.locations[0] {
            Location::Folder(path) => shown(&relative(path)),
            Location::BuiltIn(name) => format!("built-in/{name}"),
        }
    }

    /// A built-in game has none.
    pub fn folder(&self) -> Option<&Path> {
        self.locations[0].folder()
    }

    /// Those of its locations that are not built in.
    pub(super) fn folders(&self) -> impl Iterator<Item = &Path> {
        self.locations.iter().filter_map(Location::folder)
    }

    /// The files of each location, the published game first.
    pub fn texts(&self) -> &[Folder] {
        self.compiled.as_ref().map_or(&[], |compiled| &compiled.folders)
    }
}

impl RuleOptions {
    /// With no `--set` or `--ruling`.
    pub fn untweaked(folder: Option<PathBuf>) -> Self {
        Self { folder, ..Self::default() }
    }
}

impl Games {
    /// `earlier` must have been loaded with the same tweaks. Its games are taken where their texts still hold.
    pub(super) fn load(
        files: &dyn Files,
        scripts: &Scripts,
        options: &RuleOptions,
        earlier: Option<&Self>,
    ) -> Self {
        Loader { earlier, ..Loader::new(files, options) }.load_all(scripts, |_| true)
    }

    /// Loads one game: that in the folder `name`, or else the one that a script in `from` would use.
    pub fn load_one(
        files: &dyn Files,
        name: &str,
        from: &Path,
        options: &RuleOptions,
    ) -> Result<Game, Problems> {
        Self::load_at(files, Self::locate(files, name, from, options)?, options)
    }

    /// Where `load_one` would find a game.
    pub fn locate(
        files: &dyn Files,
        name: &str,
        from: &Path,
        options: &RuleOptions,
    ) -> Result<Location, Problem> {
        if name.contains(['/', '\\', '.']) && is_game(files, &from.join(name)) {
            return Ok(Location::Folder(absolute(&from.join(name))));
        }
        Locator::new(files, options.folder.as_deref()).find(name, &absolute(from), None)
    }

    pub fn load_at(files: &dyn Files, location: Location, options: &RuleOptions) -> Result<Game, Problems> {
        let mut loader = Loader::new(files, options);
        loader.load(location);
        let Self { mut loaded, problems, .. } = loader.finish();
        let game = loaded.pop().and_then(|loaded| loaded.game);
        game.and_then(Arc::into_inner).ok_or(Problems(problems))
    }

    /// The game that a script uses, if that was found. A script that is only imported has none.
    pub fn of_script(&self, script: usize) -> Option<GameId> {
        self.of_script.get(script)?.map(GameId::from_usize)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Game> {
        self.loaded.iter().filter_map(|loaded| loaded.game.as_deref())
    }
}

pub(super) struct Loader<'a> {
    files: &'a dyn Files,
    options: &'a RuleOptions,
    locator: Locator<'a>,
    earlier: Option<&'a Games>,
    games: Games,
}

impl<'a> Loader<'a> {
    pub fn new(files: &'a dyn Files, options: &'a RuleOptions) -> Self {
        let locator = Locator::new(files, options.folder.as_deref());
        Self { files, options, locator, earlier: None, games: Games::default() }
    }

    pub fn with_backup(self, folder: &Path, today: &'a Games) -> Self {
        Self { locator: self.locator.with_backup(folder, today), ..self }
    }

    /// The scripts' games, and those of the games found beside them that `is_wanted` takes.
    pub fn load_all(mut self, scripts: &Scripts, is_wanted: impl Fn(&Path) -> bool) -> Games {
        let mut found: FxHashMap<(&Path, &str), Option<GameId>> = FxHashMap::default();
        for (path, script) in scripts.asked_for() {
            let game = script.game.as_ref().and_then(|name| {
                let entry = found.entry((folder_of(path), &name.text));
                *entry.or_insert_with(|| self.load_named(&name.text, folder_of(path), &name.place))
            });
            self.games.of_script.push(game.map(GameId::index));
        }
        let backup = self.options.backup.as_deref().map(absolute);
        for folder in scripts.game_folders.iter().map(|folder| absolute(folder)) {
            if !is_wanted(&folder) || backup.as_ref().is_some_and(|backup| folder.starts_with(backup)) {
                continue;
            }
            // With `--rules`, the copy of a game that stands beside the scripts is not the one in use.
            match self.locator.preferred(&file_name(&folder)) {
                Ok(preferred) => drop(self.load(Location::Folder(preferred.unwrap_or(folder)))),
                Err(problem) => self.games.problems.push(problem),
            }
        }
        self.finish()
    }

    /// A what-if that changed nothing would give wrong numbers in silence, so then no game is kept.
    fn finish(mut self) -> Games {
        let mut fatal: Vec<Problem> = (0..self.options.tweaks.len()).filter_map(|it| self.miss(it)).collect();
        if let Some(folder) = &self.options.folder {
            match self.files.list(folder) {
                Ok(entries) if !entries.is_empty() => {}
                Ok(_) => fatal.push(
                    Code::File
                        .says(format!("there are no rules in {}", shown(folder)))
                        .help("name the folder that holds the games' folders"),
                ),
                Err(problem) => fatal.push(problem),
            }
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

    /// Why no game took a tweak. A game that is broken might have.
    fn miss(&self, tweak: usize) -> Option<Problem> {
        let mut best = None;
        for loaded in &self.games.loaded {
            loaded.game.as_ref()?;
            best = Problem::furthest(best, loaded.compiled.as_ref()?.misses.get(tweak)?.clone()?);
        }
        best
    }

    fn load_named(&mut self, name: &str, from: &Path, place: &Place) -> Option<GameId> {
        match self.locator.find(name, &absolute(from), Some(place)) {
            Ok(location) => Some(self.load(location)),
            Err(problem) => {
                self.games.problems.push(problem);
                None
            }
        }
    }

    fn load(&mut self, location: Location) -> GameId {
        if let Some(id) = self.games.loaded.position(|loaded| self.is_same(&loaded.locations[0], &location)) {
            return id;
        }
        let mut loaded = LoadedGame { locations: vec![location], game: None, compiled: None };
        match self.read_lineage(&mut loaded.locations) {
            Ok(folders) => {
                let compiled = self.compile_stored(folders, &loaded.locations);
                self.games.problems.extend(compiled.problems.iter().cloned());
                (loaded.game, loaded.compiled) = (compiled.game.clone(), Some(compiled));
            }
            Err(problems) => self.games.problems.extend(problems),
        }
        self.games.loaded.push(loaded)
    }

    /// Compares folders, not their spellings. A link of another name makes a game of that name.
    fn is_same(&self, a: &Location, b: &Location) -> bool {
        let is_respelt = |(a, b): (&Path, &Path)| {
            a.as_os_str().eq_ignore_ascii_case(b) && self.files.id(a) == self.files.id(b)
        };
        a == b || a.folder().zip(b.folder()).is_some_and(is_respelt)
    }

    /// A built-in game grows from release to release, and may come to clash with house rules that were stored
    /// before. Those go on extending the game that they were written for.
    fn compile_stored(&self, folders: Vec<Folder>, locations: &[Location]) -> Compiled {
        let today = self.compile(folders);
        let clash = today.problems.iter().find(|problem| problem.is_fatal());
        let (Some(clash), [_, .., Location::BuiltIn(name)]) = (clash, locations) else { return today };
        let house_rules = today.folders[1..].iter().cloned();
        let mut first = self.compile([first_release_of(name)].into_iter().chain(house_rules).collect());
        if first.game.is_none() {
            return today;
        }
        let message = format!(
            "these house rules extend {} as it was first released, as they clash with today's",
            quote(name)
        );
        let help = format!("to gain what is new in the game, mend this: {}", clash.message);
        let warning = Problem::new(Severity::Warning, "earlier-edition", message).help(help);
        first.problems.retain(|problem| problem.code != warning.code);
        first.problems.insert(0, Problem { labels: clash.labels.clone(), ..warning });
        first
    }

    fn compile(&self, folders: Vec<Folder>) -> Compiled {
        let mut earlier =
            self.earlier.iter().flat_map(|games| &games.loaded).filter_map(|it| it.compiled.as_ref());
        if let Some(compiled) = earlier.find(|compiled| has_same_texts(&compiled.folders, &folders)) {
            return compiled.clone();
        }
        let loaded = Game::load(&folders, &self.options.tweaks);
        Compiled {
            folders,
            game: loaded.game.map(Arc::new),
            problems: loaded.problems,
            misses: loaded.misses,
        }
    }

    /// The folders of a game and of all that it extends, the published game first.
    fn read_lineage(&self, locations: &mut Vec<Location>) -> Result<Vec<Folder>, Vec<Problem>> {
        let mut folders: Vec<Folder> = Vec::new();
        while let Some(location) = locations.get(folders.len()) {
            let folder = location.read(self.files)?;
            let parent = folder.manifest()?.extends;
            folders.push(folder);
            let Some(parent) = parent else { break };
            let found = match location {
                Location::Folder(path) => self.locator.find_parent(&parent.text, path, &parent.place),
                Location::BuiltIn(_) => self.locator.find(&parent.text, Path::new(""), None),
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
}

fn has_same_texts(old: &[Folder], new: &[Folder]) -> bool {
    let is_same = |(old, new): (&Folder, &Folder)| {
        (&old.name, &old.origin, old.files.len()) == (&new.name, &new.origin, new.files.len())
            && old.files.iter().zip(&new.files).all(|((_, old), (_, new))| is_same_text(old, new))
    };
    old.len() == new.len() && old.iter().zip(new).all(is_same)
}
