//! The arguments that several commands share.

use crate::creature::Choices;
use crate::diagnostic::Problem;
use crate::files::Disk;
use crate::project::{Project, RuleOptions};
use crate::rulebook::Tweak;
use crate::syntax::Key;
use clap::{Args, ValueEnum};
use std::path::PathBuf;
use std::sync::Arc;

/// Which scripts, under which rules.
#[derive(Args)]
pub struct Sources {
    /// Scripts, or folders to search for them
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub rules: Rules,
}

#[derive(Args)]
pub struct Rules {
    /// A folder of games, searched before any other
    #[arg(long = "rules", value_name = "DIR")]
    pub folder: Option<PathBuf>,
    /// Change a table cell for this run, as in sizes.Large.speed=2
    #[arg(long = "set", value_name = "CELL=VALUE")]
    pub cells: Vec<String>,
    /// Change a ruling for this run, as in "rounding=up"
    #[arg(long = "ruling", value_name = "RULING=ANSWER")]
    pub rulings: Vec<String>,
}

/// Which creatures, with which changes.
#[derive(Args)]
pub struct Picks {
    /// Take only this creature
    #[arg(long = "creature", value_name = "NAME")]
    pub creatures: Vec<String>,
    /// Change an input of the creatures for this run, as in size=Huge or skills.climb=3
    #[arg(long = "with", value_name = "INPUT=VALUE")]
    pub inputs: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}

impl Sources {
    pub fn open(&self) -> Result<Project, Problem> {
        Ok(Project::open(Arc::new(Disk), self.paths.clone(), self.rules.options()?))
    }
}

impl Rules {
    pub fn options(&self) -> Result<RuleOptions, Problem> {
        let tweaks = self
            .cells
            .iter()
            .map(|cell| Tweak::cell(cell))
            .chain(self.rulings.iter().map(|ruling| Tweak::ruling(ruling)));
        Ok(RuleOptions {
            tweaks: tweaks.collect::<Result<_, _>>()?,
            ..RuleOptions::untweaked(self.folder.clone())
        })
    }
}

impl Picks {
    pub fn choices(&self) -> Result<Choices, Problem> {
        Ok(Choices { creatures: self.creatures.clone(), inputs: assignments(&self.inputs)? })
    }
}

pub fn assignments(arguments: &[String]) -> Result<Vec<(Key, Key)>, Problem> {
    arguments.iter().map(|argument| Key::assignment("--with", argument, "size=Huge")).collect()
}
