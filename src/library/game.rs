//! The ways to get a game, and to try a change to it.

use super::Bestiary;
use crate::creature::{Choices, Script, ScriptSet};
use crate::diagnostic::{Code, Problem, Problems, quote};
use crate::eval::Sheet;
use crate::files::{Disk, Memory, absolute, built_in, file_name};
use crate::project::{Games, Location, RuleOptions};
use crate::rulebook::{Folder, Game, Tweak};
use crate::source::Source;
use std::fmt::Display;
use std::path::Path;

impl Game {
    /// One of the games that ship with statwright, such as `monster-guide`.
    pub fn built_in(name: &str) -> Result<Self, Problems> {
        let unknown = || {
            Code::UnknownName
                .says(format!("no game called {} is built in", quote(name)))
                .suggest(name, built_in::names())
        };
        Games::load_at(
            &Disk,
            Location::BuiltIn(built_in::find(name).ok_or_else(unknown)?),
            &RuleOptions::default(),
        )
    }

    /// The game in a folder, with any that it extends.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Problems> {
        Games::load_at(&Disk, Location::Folder(absolute(folder.as_ref())), &RuleOptions::default())
    }

    /// The game called `name`, from paths and contents as a `rules` folder holds them: `skirmish/game.yaml`.
    ///
    /// A game that it extends is among the files, or built in. Nothing is read from the disk.
    pub fn from_memory(
        name: &str,
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
    ) -> Result<Self, Problems> {
        let (files, paths) = Memory::holding(files)?;
        if let Some(loose) =
            paths.iter().find(|path| path.iter().count() == 1 && Folder::holds(&file_name(path)))
        {
            let problem = Code::File.says(format!("{} is in no game's folder", loose.display()));
            return Err(problem.help(format!("call it {name}/{}", loose.display())).into());
        }
        Games::load_at(&*files, Location::Folder(absolute(Path::new(name))), &RuleOptions::default())
    }

    /// This game with one cell changed, such as `sizes.Small.health`. The value is written as in its table.
    pub fn with_cell(&self, cell: &str, value: impl Display) -> Result<Self, Problems> {
        self.with_tweak(Tweak::cell(&format!("{cell}={value}"))?)
    }

    /// This game with another answer to one of its rulings.
    pub fn with_ruling(&self, ruling: &str, answer: &str) -> Result<Self, Problems> {
        self.with_tweak(Tweak::ruling(&format!("{ruling}={answer}"))?)
    }

    /// A sheet for each creature of a script, which must `use` this game or one that it extends.
    ///
    /// A creature's own problems are on its sheet. Only those that belong to no one creature are an error.
    /// Messages call the script `name`. No file is read, so it cannot `import`.
    pub fn evaluate(&self, name: &str, script: &str) -> Result<Vec<Sheet<'_>>, Problems> {
        let mut script = Script::parse(Source::new(name, script));
        script.problems.extend(script.imports.iter().map(|import| {
            Code::File.says("a script in memory cannot import files").at(import.place.clone())
        }));
        Bestiary::of(self, ScriptSet::of(script)).bind(&Choices::default(), |bound| {
            Ok((0..bound.len()).map(|member| bound.sheet_in(Some(self), member, |_| ()).0).collect())
        })
    }

    fn with_tweak(&self, tweak: Tweak) -> Result<Self, Problems> {
        let loaded = Self::load(&self.folders, &[&self.tweaks[..], &[tweak]].concat());
        let misses: Vec<Problem> = loaded.misses.into_iter().flatten().collect();
        if !misses.is_empty() {
            return Err(Problems(misses));
        }
        loaded.game.ok_or(Problems(loaded.problems))
    }
}
