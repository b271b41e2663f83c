//! Where a game of some name is looked for: in `--rules`, then upwards from a script, then among those built in.

use super::{Games, LoadedGame};
use crate::diagnostic::{Code, Problem, quote};
use crate::files::{EntryKind, Files, absolute, built_in, file_name, folder_of, relative, shown};
use crate::limits;
use crate::rulebook::Folder;
use crate::source::{Place, same_name};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What a folder of games is called.
const RULES: &str = "rules";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// An absolute path.
    Folder(PathBuf),
    BuiltIn(&'static str),
}

/// A folder that cannot be read may hold the game, so a search stops there with that problem.
pub(super) struct Locator<'a> {
    files: &'a dyn Files,
    /// `--rules`, as an absolute path.
    preferred: Option<PathBuf>,
    backup: Option<Backup<'a>>,
}

/// `--old-rules`: a folder of games that take the place of today's.
struct Backup<'a> {
    /// An absolute path.
    folder: PathBuf,
    today: &'a Games,
}

/// Whether a folder has a `game.yaml`.
pub fn is_game(files: &dyn Files, folder: &Path) -> bool {
    holds(files, folder, Folder::is_manifest).unwrap_or(false)
}

/// The nearest folder, at or above this one, whose `rules` holds a game.
pub fn project_root<'p>(files: &dyn Files, folder: &'p Path) -> Option<&'p Path> {
    folder.ancestors().find(|above| !games_in(files, &above.join(RULES)).is_empty())
}

fn games_in(files: &dyn Files, folder: &Path) -> Vec<String> {
    let entries = files.list(folder).unwrap_or_default();
    entries.iter().map(|entry| entry.name.clone()).filter(|name| is_game(files, &folder.join(name))).collect()
}

fn holds(files: &dyn Files, folder: &Path, is_wanted: fn(&str) -> bool) -> Result<bool, Problem> {
    Ok(files.list(folder)?.iter().any(|entry| is_wanted(&entry.name)))
}

impl<'a> Locator<'a> {
    pub fn new(files: &'a dyn Files, preferred: Option<&Path>) -> Self {
        Self { files, preferred: preferred.map(absolute), backup: None }
    }

    /// Takes the games that `folder` holds, and for all others the copies that `today` was loaded from.
    pub fn with_backup(self, folder: &Path, today: &'a Games) -> Self {
        Self { backup: Some(Backup { folder: absolute(folder), today }), ..self }
    }

    /// The game that a script in the folder `from` would use. `place` is where the name is written.
    pub fn find(&self, name: &str, from: &Path, place: Option<&Place>) -> Result<Location, Problem> {
        let placed = |problem: Problem| place.cloned().into_iter().fold(problem, Problem::at);
        if let Some(folder) = self.find_folder(name, from).map_err(placed)? {
            return Ok(Location::Folder(folder));
        }
        built_in::find(name).map(Location::BuiltIn).ok_or_else(|| {
            placed(Code::UnknownName.says(format!("there is no game called {}", quote(name))))
                .suggest(name, self.names_near(from))
        })
    }

    /// House rules look beside themselves before they look further up.
    pub fn find_parent(&self, name: &str, child: &Path, place: &Place) -> Result<Location, Problem> {
        let home = self.backup.as_ref().and_then(|backup| backup.home_of(child));
        let beside = folder_of(home.as_deref().unwrap_or(child));
        let near = match self.preferred(name)? {
            None => self.within(beside, name)?,
            preferred => preferred,
        };
        near.map_or_else(|| self.find(name, beside, Some(place)), |folder| Ok(Location::Folder(folder)))
    }

    /// The games that a script in this folder could use.
    pub fn names_near(&self, from: &Path) -> BTreeSet<String> {
        let folders =
            self.preferred.clone().into_iter().chain(from.ancestors().map(|above| above.join(RULES)));
        let near = folders.flat_map(|folder| games_in(self.files, &folder));
        near.chain(built_in::names().map(str::to_owned)).collect()
    }

    /// The game's folder in `--old-rules`, or else in `--rules`.
    pub fn preferred(&self, name: &str) -> Result<Option<PathBuf>, Problem> {
        let folders = self.backup.iter().map(|backup| &backup.folder).chain(&self.preferred);
        self.first_in(folders.map(|folder| (folder.clone(), folder.as_path())), name)
    }

    fn find_folder(&self, name: &str, from: &Path) -> Result<Option<PathBuf>, Problem> {
        match self.preferred(name)? {
            None => self.first_in(from.ancestors().map(|above| (above.join(RULES), above)), name),
            preferred => Ok(preferred),
        }
    }

    /// Each candidate is a folder of games, and then a folder that may itself be the game.
    fn first_in<'p>(
        &self,
        candidates: impl Iterator<Item = (PathBuf, &'p Path)>,
        name: &str,
    ) -> Result<Option<PathBuf>, Problem> {
        for (games, folder) in candidates {
            if let Some(found) = self.within(&games, name)? {
                return Ok(Some(found));
            } else if same_name(&file_name(folder), name) && holds(self.files, folder, Folder::is_manifest)? {
                return Ok(Some(folder.to_owned()));
            }
        }
        Ok(None)
    }

    /// A game's folder in a folder of games. One that lacks `game.yaml` is found, and then reported.
    fn within(&self, games: &Path, name: &str) -> Result<Option<PathBuf>, Problem> {
        for entry in self.files.list(games)?.iter().filter(|entry| same_name(&entry.name, name)) {
            let folder = games.join(&entry.name);
            if holds(self.files, &folder, Folder::holds)? {
                return Ok(Some(folder));
            }
        }
        Ok(None)
    }
}

impl Backup<'_> {
    /// Where a game of the backup would stand today. What lies around the backup is none of its rules.
    fn home_of(&self, game: &Path) -> Option<PathBuf> {
        let name = game.starts_with(&self.folder).then(|| file_name(game))?;
        let folders = || self.today.loaded.iter().flat_map(LoadedGame::folders);
        let home = folders().find(|folder| same_name(&file_name(folder), &name)).or_else(|| folders().next());
        Some(home.map_or_else(|| absolute(&Path::new(RULES).join(&*name)), Path::to_owned))
    }
}

impl Location {
    pub fn folder(&self) -> Option<&Path> {
        if let Self::Folder(path) = self { Some(path) } else { None }
    }

    /// The game's own files.
    pub(super) fn read(&self, files: &dyn Files) -> Result<Folder, Vec<Problem>> {
        let path = match self {
            Self::Folder(path) => path,
            Self::BuiltIn(name) => return Ok(built_in_folder(name, name, "built in")),
        };
        let (mut texts, mut problems) = (Vec::new(), Vec::new());
        for entry in files.list(path).map_err(|problem| vec![problem])?.iter() {
            let file = relative(&path.join(&entry.name));
            if !Folder::holds(&entry.name) {
                problems.extend(overlooked(files, &file, entry.kind));
                continue;
            }
            let is_rules = entry.name.to_ascii_lowercase().ends_with(".rules");
            match files.read(&file, if is_rules { limits::RULES_BYTES } else { limits::YAML_BYTES }) {
                Ok(source) => texts.push((entry.name.clone(), source)),
                Err(problem) => problems.push(problem),
            }
        }
        if !problems.is_empty() {
            return Err(problems);
        }
        Ok(Folder { name: file_name(path).into_owned(), origin: shown(&relative(path)), files: texts })
    }
}

pub(super) fn is_misnamed_rules(name: &str) -> bool {
    let name = name.to_lowercase();
    name.strip_suffix(".txt").is_some_and(Folder::holds) || name.ends_with(".rule")
}

/// Rules that are in a game's folder but would not be read, which would give wrong numbers in silence.
fn overlooked(files: &dyn Files, path: &Path, kind: EntryKind) -> Option<Problem> {
    let name = file_name(path);
    let (unread, help) = if name.starts_with(['.', '~']) {
        return None;
    } else if is_misnamed_rules(&name) {
        (path.to_owned(), "rename it so that it ends in .yaml or .rules, or move it out of the game's folder")
    } else if kind == EntryKind::Folder && !is_game(files, path) {
        let entries = files.list(path).ok()?;
        let inner = entries.iter().find(|inner| Folder::holds(&inner.name))?;
        (path.join(&inner.name), "move it up beside game.yaml, or out of the game's folder")
    } else {
        return None;
    };
    Some(Code::File.says(format!("{} looks like rules, but would not be read", shown(&unread))).help(help))
}

/// A built-in game as the first release had it.
pub(super) fn first_release_of(name: &str) -> Folder {
    built_in_folder(&format!("{}/{name}", built_in::FIRST_RELEASE), name, "built in, as first released")
}

fn built_in_folder(path: &str, name: &str, origin: &str) -> Folder {
    let files = built_in::files(path).filter(|(file, _)| Folder::holds(file)).collect();
    Folder { name: name.to_owned(), origin: origin.to_owned(), files }
}
