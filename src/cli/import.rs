//! `statwright import`

use super::output::Output;
use super::{Console, Outcome, Status};
use crate::analysis::diff::{Comparison, RuleKind};
use crate::creature::import::{Mapping, import_csv};
use crate::diagnostic::{Code, Problem};
use crate::eval::Verdict;
use crate::exchange::tables::import_tables;
use crate::exchange::{Workbook, decode_csv, import_workbook};
use crate::files::{Disk, relative, shown};
use crate::limits;
use crate::project::{Games, Project, RuleOptions};
use crate::report::Length;
use crate::report::counted;
use crate::report::diff::{Outline, summary};
use crate::source::{Place, Source};
use crate::syntax::Key;
use crate::workspace::editing::OwnFiles;
use clap::{Args, ValueEnum};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Make a script from a spreadsheet, one creature a row, or bring a game's tables back
#[derive(Args)]
#[command(after_help = "Examples:
  statwright import monsters.xlsx --game my-game --map Lvl=level --skip Page --output monsters.creature
  statwright import tables.xlsx --game my-game --tables")]
pub struct Import {
    /// A workbook (.xlsx or .ods), or a CSV file
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The game's name, or its folder
    #[arg(long, value_name = "NAME")]
    game: String,
    /// The workbook's sheet, if several hold creatures
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The encoding of a CSV file that is not UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// Show what the workbook of `export --tables` would change in the game
    #[arg(long, conflicts_with_all = ["sheet", "encoding", "mapped", "skipped", "output"])]
    tables: bool,
    /// Make those changes to the game's files
    #[arg(long, requires = "tables")]
    write: bool,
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
        if self.tables {
            return self.bring_tables_back(console);
        }
        // What it prints is a script, whatever the file is called.
        self.output.keep_existing("there already")?;
        self.output.save(console, |console| self.print(console))
    }

    fn print(&self, console: &mut Console) -> Outcome {
        let options = RuleOptions::untweaked(self.rules.clone());
        let game = Games::load_one(&Disk, &self.game, Path::new(""), &options)?;
        let mapped = self.mapped.iter().map(|argument| Key::assignment("--map", argument, "Monster=name"));
        let mapping = Mapping {
            mapped: mapped.collect::<Result<_, _>>()?,
            skipped: self
                .skipped
                .iter()
                .map(|column| Key::at(Place::whole(&Source::argument("--skip", column))))
                .collect(),
        };
        let (name, bytes) = (shown(&self.file), Disk.bytes(&self.file, limits::SPREADSHEET_BYTES)?);
        let imported = if Workbook::is_one(&bytes) || self.sheet.is_some() {
            let workbook = Workbook::read(&name, &bytes)?;
            let has_others = workbook.sheets.len() > 1;
            let (imported, sheet) =
                import_workbook(&game, workbook, self.sheet.as_deref(), &mapping, self.mark())?;
            if has_others {
                console.remark(&format!("only the sheet {sheet} is read; --sheet chooses another"));
            }
            imported
        } else {
            import_csv(&game, &decode_csv(name, bytes, self.encoding.as_deref())?, &mapping, self.mark())?
        };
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

    fn bring_tables_back(&self, console: &mut Console) -> Outcome {
        let (here, options) = (Path::new(""), RuleOptions::untweaked(self.rules.clone()));
        let location = Games::locate(&Disk, &self.game, here, &options)?;
        let folder = location.folder().ok_or_else(|| {
            Code::File.says(format!("{} is built in, so it has no files to change", self.game)).help(format!(
                "copy it with `statwright init . --game {}`, or start house rules with `--overlay NAME` too",
                self.game
            ))
        })?;
        let game = Games::load_one(&Disk, &self.game, here, &options)?;
        let workbook =
            Workbook::read(&shown(&self.file), &Disk.bytes(&self.file, limits::SPREADSHEET_BYTES)?)?;
        let edits = import_tables(&OwnFiles { game: &game, folder, files: &Disk }, &workbook, self.mark())?;
        edits.remarks.iter().for_each(|remark| console.remark(remark));
        if edits.files.is_empty() {
            console.remark("the workbook changes nothing");
            return Ok(Status::Done);
        }
        Games::load_one(&*edits.over(&(Arc::new(Disk) as _)), &self.game, here, &options).inspect_err(
            |_| {
                console.remark(
                    "no file was changed, since with the workbook's changes they would read as follows",
                );
            },
        )?;
        let before = Project::open(Arc::new(Disk), vec![PathBuf::from("."), relative(folder)], options);
        let status =
            print_diff(console, &before, &before.reopen(edits.over(&before.files), before.paths.clone()))?;
        let files = edits.files.iter().map(|(path, _)| shown(path)).collect::<Vec<_>>().join(", ");
        if self.write {
            edits.save(&Disk)?;
            console.remark(&format!("changed {files}"));
        } else {
            console.remark(&format!("nothing is changed yet; --write changes {files}"));
        }
        Ok(status)
    }

    fn mark(&self) -> Option<char> {
        self.decimal.map(|decimal| if decimal == Decimal::Comma { ',' } else { '.' })
    }
}

fn print_diff(console: &mut Console, before: &Project, after: &Project) -> Outcome {
    let (old, new) = (before.whole_bestiary(), after.whole_bestiary());
    console.complain(new.problems.iter().filter(|problem: &&Problem| problem.place().is_some()), None);
    let comparison = Comparison::new(&old, &new);
    let (mut diff, mut out) = (comparison.start(), String::new());
    let add = |_: &mut Console, batch| {
        diff.add(batch);
        Ok(())
    };
    console.in_order(new.len(), |batch| comparison.batch(batch), add)?;
    Outline::new(&diff, Length::Short).write_text(&mut out, console.palette);
    console.print(&(out + &summary(&diff) + "\n"))?;
    if diff.became(Verdict::Unreadable).next().is_none() {
        return Ok(Status::Done);
    }
    if diff.rules.iter().any(|rule| matches!(rule.kind, RuleKind::Rename | RuleKind::Row)) {
        console.remark("to give a row another name in the scripts too, use `statwright rename`");
    }
    Ok(Status::Failed)
}
