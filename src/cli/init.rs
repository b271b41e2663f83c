//! `statwright init`

use super::{Console, Outcome, Status};
use crate::project::{RuleOptions, Start, init};
use crate::report::counted;
use crate::source::printable;
use clap::Args;
use std::path::PathBuf;

/// Start a project, with rules to edit and a first script
#[derive(Args)]
#[command(
    after_help = "Examples:\n  statwright init my-game\n  statwright init demo --game monster-guide\n  statwright init demo --game monster-guide --overlay our-table"
)]
pub struct Init {
    /// The project's folder; no file in it is ever overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The game to copy; without it, a game of your own is started
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    /// Start house rules of this name for the game, instead of copying it
    #[arg(long, value_name = "NEW", requires = "game")]
    overlay: Option<String>,
    /// A folder of games, searched before the built-in ones
    #[arg(long, value_name = "DIR")]
    rules: Option<PathBuf>,
}

impl Init {
    pub fn run(&self, console: &mut Console) -> Outcome {
        let start = match (&self.game, &self.overlay) {
            (Some(game), Some(name)) => Start::Overlay { game, name },
            (Some(game), None) => Start::Copy { game },
            (None, _) => Start::Blank,
        };
        let written = init(&self.folder, &start, &RuleOptions::untweaked(self.rules.clone()))?;
        let [rules, script] =
            [written.rules, written.script].map(|path| printable(&path.to_string_lossy()).into_owned());
        let files = counted(written.count, "file");
        console.print(&format!("Wrote {files}.\n  rules:     {rules}\n  creatures: {script}\nSee them with `statwright show` in that project's folder.\n"))?;
        Ok(Status::Done)
    }
}
