//! A project as it was: the old side of a diff.

use super::games::Loader;
use super::{Games, LoadedGame, Project, RuleOptions, is_script};
use crate::diagnostic::{Code, Problem, Severity, quote};
use crate::files::{Files, Revision, absolute, file_name, folder_of, relative, shown};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where the old rules are.
#[derive(Clone, Copy)]
pub enum Past<'a> {
    Revision(&'a str),
    /// A folder of games.
    Folder(&'a Path),
    /// They are the rules of today, without `--set` and `--ruling`.
    Present,
}

impl Project {
    /// Today's scripts under the old rules. Its problems also say where those are not what was asked for.
    pub fn in_past(&self, past: Past) -> Result<Self, Problem> {
        let options = RuleOptions { tweaks: Vec::new(), ..self.options.clone() };
        let mut files = Arc::clone(&self.files);
        let games = match past {
            Past::Present => Games::load(&*files, &self.scripts, &options, None),
            Past::Folder(folder) => self.games_in_backup(folder, &options)?,
            Past::Revision(name) => {
                let revision = Arc::new(self.revision(name)?);
                files = revision.clone();
                self.games_in_revision(&revision, name, &options)?
            }
        };
        let (paths, scripts) = (self.paths.clone(), Arc::clone(&self.scripts));
        Ok(Self::of(files, paths, options, scripts, games))
    }

    /// The same rules, with the scripts as its own files have them. A path that they lack is left out.
    pub fn with_own_scripts(&self) -> Self {
        let paths = self.paths.iter().filter(|path| self.files.kind(path).is_some());
        self.reopen(Arc::clone(&self.files), paths.cloned().collect())
    }

    fn game_folders(&self) -> impl Iterator<Item = &Path> {
        self.games.loaded.iter().flat_map(LoadedGame::folders)
    }

    /// Of the repository that holds the rules.
    fn revision(&self, name: &str) -> Result<Revision, Problem> {
        let first_script = self.scripts.paths.first().map(|script| folder_of(script));
        let folder = self.game_folders().next().or(first_script).unwrap_or(Path::new(""));
        let others: Vec<&Path> = self.game_folders().chain(self.paths.iter().map(PathBuf::as_path)).collect();
        Revision::open(Arc::clone(&self.files), folder, &others, name)
    }

    fn games_in_revision(
        &self,
        revision: &Revision,
        name: &str,
        options: &RuleOptions,
    ) -> Result<Games, Problem> {
        let is_new = |folder: &Path| revision.list(folder).is_ok_and(|entries| entries.is_empty());
        let mut old = Loader::new(revision, options).load_all(&self.scripts, |folder| !is_new(folder));
        // A game that is new is no mistake, as long as there is another to compare.
        old.problems.retain(|problem| {
            let is_at_use = problem.place().is_some_and(|place| is_script(place.file()));
            !is_at_use || problem.code != Code::UnknownName.name()
        });
        if let Some(game) = self.games.iter().next()
            && old.loaded.is_empty()
            && old.problems.is_empty()
        {
            let problem = Code::Missing.says(format!("{name} has no rules for {}", quote(game.name())));
            return Err(problem.help("commit them before you edit them, or compare with `--old-rules DIR`"));
        }
        for folder in self.game_folders().collect::<BTreeSet<_>>() {
            let folder_name = shown(&relative(folder));
            let stand_in = old.iter().find(|old| old.builds_on(&file_name(folder)));
            let note = match stand_in {
                _ if !revision.covers(folder) => warning(format!(
                    "{folder_name} is outside the repository, so both sides read it as it is now"
                )),
                _ if !is_new(folder) => continue,
                Some(game) => warning(format!(
                    "{folder_name} is not in {name}, so the old rules are: {}",
                    game.origin()
                ))
                .help("commit it before you edit it, to compare with your own copy"),
                None => warning(format!("{folder_name} is not in {name}, so its creatures are not compared")),
            };
            old.problems.push(note);
        }
        Ok(old)
    }

    /// Refuses a folder that gives nothing to compare, and says which games it lacks.
    fn games_in_backup(&self, folder: &Path, options: &RuleOptions) -> Result<Games, Problem> {
        self.files.list(folder)?;
        let loader = Loader::new(&*self.files, options).with_backup(folder, &self.games);
        let mut old = loader.load_all(&self.scripts, |_| true);
        let is_inside = |own: &Path| own.starts_with(absolute(folder));
        let (inside, elsewhere): (Vec<_>, Vec<_>) =
            old.loaded.iter().partition(|it| it.folders().any(is_inside));
        if let Some(game) = self.games.iter().next()
            && inside.is_empty()
        {
            let message = format!("{} holds no game called {}", shown(folder), quote(game.name()));
            let help = format!("the old rules belong in {}", shown(&folder.join(game.name())));
            return Err(Code::UnknownName.says(message).help(help));
        }
        let is_compared =
            |old: &&LoadedGame| self.games.loaded.iter().all(|new| new.locations != old.locations);
        if !inside.is_empty() && !inside.iter().any(is_compared) && self.options.tweaks.is_empty() {
            let problem =
                Code::Duplicate.says(format!("both sides would read their rules from {}", shown(folder)));
            return Err(problem.help("`--old-rules` names a copy of the rules as they were"));
        }
        let parents = inside.iter().flat_map(|loaded| loaded.folders()).filter(|parent| !is_inside(parent));
        let games = elsewhere.iter().filter_map(|loaded| loaded.game.as_ref());
        let lacking: BTreeMap<String, String> = parents
            .map(|parent| (file_name(parent).into_owned(), shown(&relative(parent))))
            .chain(games.map(|game| (game.name().to_owned(), game.origin().to_owned())))
            .collect();
        old.problems.extend(lacking.into_iter().map(|(game, origin)| {
            warning(format!("{} holds no {game}, so its old rules are: {origin}", shown(folder)))
        }));
        Ok(old)
    }
}

fn warning(message: String) -> Problem {
    Problem::new(Severity::Warning, "old-rules", message)
}
