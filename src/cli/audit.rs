//! `statwright audit`

use super::arguments::{Rules, assignments};
use super::output::Output;
use super::searching::Searching;
use super::{Console, Failure, Outcome, Status};
use crate::creature::Nothing;
use crate::files::Disk;
use crate::project::Games;
use crate::report::audit::{html_of, json_of, summary, text_of};
use crate::search::audit;
use clap::{Args, ValueEnum};
use std::path::Path;

/// Examine what a game's rules allow: the highest stats, endless refunds, and rows that are no use
#[derive(Args)]
#[command(after_help = "Examples:
  statwright audit my-game --format html --output audit.html
  statwright audit my-game --with level=5 --builds")]
pub struct Audit {
    /// The game's name, or its folder
    game: String,
    #[command(flatten)]
    rules: Rules,
    /// Hold an input at one value, as in level=5
    #[arg(long = "with", value_name = "INPUT=VALUE")]
    inputs: Vec<String>,
    #[command(flatten)]
    searching: Searching,
    /// In text, print the build behind each highest value too
    #[arg(long)]
    builds: bool,
    /// The form of the output
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    Html,
}

impl Audit {
    pub fn run(&self, console: &mut Console) -> Outcome {
        console.speaks_json = self.format == Format::Json;
        self.output.save(console, |console| self.print(console))
    }

    fn print(&self, console: &mut Console) -> Outcome {
        let game = Games::load_one(&Disk, &self.game, Path::new(""), &self.rules.options()?)?;
        let inputs = assignments(&self.inputs)?;
        let nothing = Nothing::new(&game, &inputs).map_err(Failure::Problems)?;
        let (found, _) = self
            .searching
            .run(console, |control| audit(&nothing.creature(""), &self.searching.vary, control));
        let found = found.map_err(Failure::Problems)?;
        console.print(&match self.format {
            Format::Text => text_of(&found, self.builds, console.palette),
            Format::Json => json_of(&game, &found),
            Format::Html => html_of(&game, &found),
        })?;
        console.name_rules(&game);
        console.remark(&summary(&found));
        Ok(Status::Done)
    }
}
