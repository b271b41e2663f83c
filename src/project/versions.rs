//! One set of scripts, with an old and a new version of the rules.

use super::games::LoadedGame;
use super::git::Revision;
use super::paths::{absolute, file_name, relative, shown};
use super::{Files, Games, RuleOptions, Scripts};
use crate::diagnostic::{Code, Problem, Severity, quote};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Where the old rules are.
#[derive(Clone, Copy)]
pub enum Past<'a> {
    Revision(&'a str),
    /// A folder of games.
    Folder(&'a Path),
    /// They are the rules of today, without `--set` and `--ruling`.
    Present,
}

pub struct Versions {
    pub scripts: Scripts,
    /// Its problems also say where the old side is not what was asked for.
    pub old: Games,
    pub new: Games,
}

impl Versions {
    pub fn open(
        files: &dyn Files,
        paths: &[PathBuf],
        options: &RuleOptions,
        past: Past,
    ) -> Result<Self, Problem> {
        let mut scripts = Scripts::read(files, paths);
        if let Past::Folder(old) = past {
            // The old rules may stand among the scripts, but they are no game of the new side.
            scripts.game_folders.retain(|folder| !absolute(folder).starts_with(absolute(old)));
        }
        let new = Games::load(files, &scripts, options);
        let untweaked = RuleOptions::untweaked(options.folder.clone());
        let mut versions = Self { scripts, old: Games::default(), new };
        match past {
            Past::Revision(name) => versions.load_revision(name, &untweaked)?,
            Past::Folder(folder) => {
                versions.old = versions.new.as_in(folder, files, &versions.scripts, &untweaked);
                versions.check_folder(folder, !options.tweaks.is_empty())?;
            }
            Past::Present => versions.old = Games::load(files, &versions.scripts, &untweaked),
        }
        Ok(versions)
    }

    fn load_revision(&mut self, name: &str, options: &RuleOptions) -> Result<(), Problem> {
        let mut folders: Vec<&Path> = self.new.loaded.iter().flat_map(LoadedGame::folders).collect();
        let scripts = self.scripts.paths.first().and_then(|script| script.parent());
        let revision = Revision::open(folders.first().copied().or(scripts).unwrap_or(Path::new("")), name)?;
        self.scripts.game_folders.retain(|folder| !revision.list(folder).is_empty());
        self.old = Games::load(&revision, &self.scripts, options);
        folders.sort();
        folders.dedup();
        for folder in folders {
            let game = file_name(folder);
            let stand_in =
                self.old.iter().find(|old| old.builds_on(&game)).map(|old| old.origin().to_owned());
            let folder_name = shown(&relative(folder));
            self.old.problems.push(match stand_in {
                _ if !revision.covers(folder) => warning(format!(
                    "{folder_name} is outside the repository, so both sides read it as it is now"
                )),
                _ if !revision.list(folder).is_empty() => continue,
                Some(origin) => {
                    warning(format!("{folder_name} is not in {name}, so the old rules are: {origin}"))
                        .help("commit it before you edit it, to compare with your own copy")
                }
                None => warning(format!("{folder_name} is not in {name}, so its creatures are not compared")),
            });
        }
        self.excuse_new_games(name)
    }

    /// Refuses a folder that gives nothing to compare, and says which games it lacks.
    fn check_folder(&mut self, folder: &Path, has_tweaks: bool) -> Result<(), Problem> {
        let is_inside = |loaded: &&LoadedGame| loaded.folders().any(|own| own.starts_with(absolute(folder)));
        let (inside, elsewhere): (Vec<_>, Vec<_>) = self.old.loaded.iter().partition(is_inside);
        if let Some(game) = self.new.iter().next().filter(|_| inside.is_empty()) {
            let problem = Code::UnknownName.says(format!(
                "{} holds no game called {}",
                shown(folder),
                quote(game.name())
            ));
            return Err(problem.help(format!("the old rules belong in {}", shown(&folder.join(game.name())))));
        }
        let is_compared = |old: &LoadedGame| self.new.loaded.iter().all(|new| new.locations != old.locations);
        if !inside.is_empty() && !inside.iter().copied().any(is_compared) && !has_tweaks {
            let problem =
                Code::Duplicate.says(format!("both sides would read their rules from {}", shown(folder)));
            return Err(problem.help("`--old-rules` names a copy of the rules as they were"));
        }
        let parents =
            inside.iter().flat_map(|loaded| loaded.folders()).filter(|it| !it.starts_with(absolute(folder)));
        let games = elsewhere.iter().filter_map(|loaded| loaded.game.as_ref());
        let lacking: BTreeMap<String, String> = parents
            .map(|parent| (file_name(parent).into_owned(), shown(&relative(parent))))
            .chain(games.map(|game| (game.name().to_owned(), game.origin().to_owned())))
            .collect();
        let notes = lacking.into_iter().map(|(game, origin)| {
            warning(format!("{} holds no {game}, so its old rules are: {origin}", shown(folder)))
        });
        self.old.problems.extend(notes);
        Ok(())
    }

    /// A game that is new is no mistake, as long as there is another to compare.
    fn excuse_new_games(&mut self, revision: &str) -> Result<(), Problem> {
        if let Some(game) = self.new.iter().next().filter(|_| self.old.loaded.is_empty()) {
            let problem = Code::Missing.says(format!("{revision} has no rules for {}", quote(game.name())));
            return Err(problem.help("commit them before you edit them, or compare with `--old-rules DIR`"));
        }
        let is_about_script =
            |problem: &Problem| problem.place().is_some_and(|it| Scripts::is_script(it.file().as_ref()));
        self.old.problems.retain(|problem| !is_about_script(problem));
        Ok(())
    }
}

fn warning(message: String) -> Problem {
    Problem::new(Severity::Warning, "old-rules", message)
}
