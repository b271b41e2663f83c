//! The short way in for other programs: a game, a script, and the sheets.

use super::{Games, Location, RuleOptions};
use crate::creature::{Bestiary, Choices, Script, ScriptSet};
use crate::diagnostic::{Code, Problems, quote};
use crate::eval::Sheet;
use crate::files::{Disk, absolute, built_in};
use crate::rulebook::Game;
use crate::source::Source;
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

    /// A sheet for each creature of a script, which must `use` this game or one that it extends.
    ///
    /// A creature's own problems are on its sheet. Only those that belong to no one creature are an error.
    /// Messages call the script `name`. No file is read, so it cannot `import`.
    pub fn evaluate(&self, name: &str, script: &str) -> Result<Vec<Sheet<'_>>, Problems> {
        let mut script = Script::parse(Source::new(name, script));
        let foreign = script.game.iter().filter(|game| !self.builds_on(&game.text));
        script.problems.extend(foreign.map(|game| {
            Code::WrongType.says(format!("this script is not for {}", self.name())).at(game.place.clone())
        }));
        script.problems.extend(script.imports.iter().map(|import| {
            Code::File.says("a script in memory cannot import files").at(import.place.clone())
        }));
        let (script_set, choices) = (ScriptSet::of(script), Choices::default());
        let bestiary = Bestiary::new(&script_set, &[Some(self)], &[Some(0)], &choices);
        if !bestiary.problems.is_empty() {
            return Err(Problems(bestiary.problems));
        }
        Ok((0..bestiary.len()).map(|member| bestiary.sheet_in(Some(self), member, |_| ()).0).collect())
    }
}
