//! `statwright export`

use super::arguments::{Picks, Sources};
use super::output::Output;
use super::{Console, Outcome, Status};
use crate::diagnostic::Code;
use crate::exchange::tables::export_tables;
use crate::exchange::{SheetFormat, export_creatures};
use crate::files::Disk;
use crate::project::Games;
use crate::report::counted;
use clap::Args;
use std::path::Path;

/// Write creatures, or a game's tables, as a spreadsheet that `import` reads back
#[derive(Args)]
#[command(after_help = "Examples:
  statwright export bestiary --output monsters.xlsx
  statwright export --tables my-game --output tables.xlsx")]
pub struct Export {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    picks: Picks,
    /// Write this game's tables instead, one sheet a table
    #[arg(long, value_name = "GAME", conflicts_with_all = ["paths", "creatures", "inputs", "cells", "rulings"])]
    tables: Option<String>,
    #[command(flatten)]
    output: Output,
}

impl Export {
    pub fn run(&self, console: &mut Console) -> Outcome {
        let ending = self.output.file().and_then(Path::extension).map(|ending| ending.to_ascii_lowercase());
        let format = match (ending.as_ref().and_then(|ending| ending.to_str()), &self.tables) {
            (Some("xlsx"), _) => SheetFormat::Xlsx,
            (Some("csv"), None) => SheetFormat::Csv,
            (_, tables) => {
                let kinds = if tables.is_some() { ".xlsx" } else { ".xlsx or .csv" };
                let problem =
                    Code::File.says(format!("this needs a file to write, whose name ends in {kinds}"));
                return Err(problem.help("name it as in `--output game.xlsx`").into());
            }
        };
        // It may hold a designer's work that was never brought back.
        self.output.keep_existing("there already")?;
        self.output.save(console, |console| self.write(console, format))
    }

    fn write(&self, console: &mut Console, format: SheetFormat) -> Outcome {
        if let Some(name) = &self.tables {
            let game = Games::load_one(&Disk, name, Path::new(""), &self.sources.rules.options()?)?;
            console.write_document(&export_tables(&game)?)?;
            console.name_rules(&game);
            console.remark(&format!("{} exported", counted(game.tables.declared().count(), "table")));
        } else {
            let (project, choices) = (self.sources.open()?, self.picks.choices()?);
            let bestiary = project.bestiary(&choices);
            console.write_document(&export_creatures(&bestiary, format)?)?;
            project.games.iter().for_each(|game| console.name_rules(game));
            console.remark(&format!("{} exported", counted(bestiary.len(), "creature")));
        }
        Ok(Status::Done)
    }
}
