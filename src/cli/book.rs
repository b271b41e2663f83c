//! `statwright book`

use super::arguments::Rules;
use super::output::Output;
use super::{Console, Outcome, Status};
use crate::analysis::prices::Prices;
use crate::files::Disk;
use crate::project::Games;
use crate::report::book::{self, Readers};
use clap::{Args, ValueEnum};
use std::path::Path;

/// Print a game's reference: its keys, stats, tables, prices, checks and rulings
#[derive(Args)]
#[command(after_help = "Example:\n  statwright book my-game --format html --output reference.html")]
pub struct Book {
    /// The game's name, or its folder
    game: String,
    #[command(flatten)]
    rules: Rules,
    /// The form of the output
    #[arg(long, value_enum, default_value = "markdown")]
    format: Format,
    /// Leave out the formulas and the script's keys, for those who only play
    #[arg(long)]
    for_players: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Markdown,
    Html,
}

impl Book {
    pub fn run(&self, console: &mut Console) -> Outcome {
        self.output.save(console, |console| self.print(console))
    }

    fn print(&self, console: &mut Console) -> Outcome {
        let game = Games::load_one(&Disk, &self.game, Path::new(""), &self.rules.options()?)?;
        let prices: Result<Vec<_>, _> =
            game.price_lists.iter().map(|list| Prices::work_out(&game, list)).collect();
        let readers = if self.for_players { Readers::Players } else { Readers::Designers };
        let book = book::compile(&game, &prices?, readers, &self.rules.changes());
        console.print(&match self.format {
            Format::Markdown => book.markdown(),
            Format::Html => book.html(),
        })?;
        console.name_rules(&game);
        Ok(Status::Done)
    }
}
