//! The arguments that several commands share.

use crate::creature::Choices;
use crate::diagnostic::Problem;
use crate::files::Disk;
use crate::project::{Project, RuleOptions};
use crate::report::publish::Edition;
use crate::rulebook::Tweak;
use crate::syntax::Key;
use crate::syntax::rules::MAIN_LAYOUT;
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

/// What a document of stat blocks holds, and how it shows them.
#[derive(Args)]
pub struct Contents {
    /// Keep the creatures for which this holds
    #[arg(long = "where", value_name = "FORMULA", allow_hyphen_values = true)]
    pub filters: Vec<String>,
    /// Sort by these, least first; a `-` before one puts its most first
    #[arg(long, value_name = "FORMULAS", allow_hyphen_values = true)]
    pub sort: Vec<String>,
    /// Use this one of the game's layouts, such as players
    #[arg(long, value_name = "NAME", default_value = MAIN_LAYOUT)]
    layout: String,
    /// The document's title
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Keep problems out of published stat blocks; standard error still has them
    #[arg(long)]
    hide_problems: bool,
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

impl Contents {
    pub fn edition(&self, rules: &Rules, picks: &Picks) -> Edition {
        let changes = [rules.changes(), picks.inputs.clone()].concat();
        Edition {
            layout: self.layout.clone(),
            title: self.title.clone(),
            with_problems: !self.hide_problems,
            changes,
        }
    }
}

impl Rules {
    pub fn changes(&self) -> Vec<String> {
        [&self.cells[..], &self.rulings].concat()
    }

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
