//! `statwright import`

use super::output::Output;
use super::{Console, Outcome, Status};
use crate::creature::import::{Mapping, import};
use crate::diagnostic::Code;
use crate::files::{Disk, Files};
use crate::limits;
use crate::project::{Games, RuleOptions};
use crate::report::counted;
use crate::source::{Place, Source};
use crate::syntax::Key;
use clap::{Args, ValueEnum};
use std::path::{Path, PathBuf};

const WORKBOOKS: [&str; 5] = ["xlsx", "xlsm", "xls", "ods", "numbers"];

/// Print a script made from a spreadsheet, one creature a row
#[derive(Args)]
#[command(
    after_help = "Example:\n  statwright import monsters.csv --game my-game --map Lvl=level --skip Page --output monsters.creature"
)]
pub struct Import {
    /// The spreadsheet, saved as CSV
    #[arg(value_name = "FILE.csv")]
    file: PathBuf,
    /// The game's name, or its folder
    #[arg(long, value_name = "NAME")]
    game: String,
    /// Say what a column holds, as in "Move=expect speed"; a column is a heading or a letter
    #[arg(long = "map", value_name = "COLUMN=INPUT")]
    mapped: Vec<String>,
    /// Leave a column out
    #[arg(long = "skip", value_name = "COLUMN")]
    skipped: Vec<String>,
    /// The sign before decimals, for a sheet whose numbers do not show it
    #[arg(long, value_enum)]
    decimal: Option<Decimal>,
    /// A folder of games, searched before any other
    #[arg(long, value_name = "DIR")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Decimal {
    Point,
    Comma,
}

impl Import {
    pub fn run(&self, console: &mut Console) -> Outcome {
        // What it prints is a script, whatever the file is called.
        self.output.keep_existing("there already")?;
        self.output.save(console, |console| self.print(console))
    }

    fn print(&self, console: &mut Console) -> Outcome {
        let options = RuleOptions::untweaked(self.rules.clone());
        let game = Games::load_one(&Disk, &self.game, Path::new(""), &options)?;
        if self
            .file
            .extension()
            .is_some_and(|ending| WORKBOOKS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
        {
            let problem = Code::File.says(format!("{} is a workbook, not CSV", self.file.display()));
            return Err(problem.help("save the sheet as \"CSV UTF-8\", and import that file").into());
        }
        let mapped = self.mapped.iter().map(|argument| Key::assignment("--map", argument, "Monster=name"));
        let mapping = Mapping {
            mapped: mapped.collect::<Result<_, _>>()?,
            skipped: self
                .skipped
                .iter()
                .map(|column| Key::at(Place::whole(&Source::argument("--skip", column))))
                .collect(),
        };
        let mark = self.decimal.map(|decimal| if decimal == Decimal::Comma { ',' } else { '.' });
        let imported = import(&game, &Disk.read(&self.file, limits::SPREADSHEET_BYTES)?, &mapping, mark)?;
        console.print(&imported.script)?;
        for (place, what) in &imported.left_out {
            console.remark(&format!("line {} is left out, as {what}", place.line()));
        }
        for line in imported.doubtful.iter().map(Place::line) {
            console.remark(&format!(
                "line {line} is taken for a creature, as it does not sum up the rows above"
            ));
        }
        console.name_rules(&game);
        console.remark(&format!("{} imported", counted(imported.creatures, "creature")));
        Ok(Status::Done)
    }
}
