//! `statwright test`

use super::arguments::{Picks, Sources};
use super::output::Output;
use super::{Console, Failure, Outcome, Status};
use crate::analysis::coverage::Usage;
use crate::creature::Bestiary;
use crate::diagnostic::{Code, Problem};
use crate::eval::ROOT;
use crate::project::{GameId, Project};
use crate::report::coverage::write_coverage;
use crate::report::differences::Differences;
use crate::report::snapshot::Kind;
use crate::report::{Ink, Length, Palette, Summary, counted};
use crate::snapshots::{Comparison, Snapshots};
use clap::{Args, ValueEnum};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

/// Compare each creature with its snapshot
#[derive(Args)]
#[command(after_help = "Example:\n  statwright test bestiary --accept")]
pub struct Test {
    #[command(flatten)]
    subjects: Subjects,
    /// Accept every change, and remove orphaned snapshots
    #[arg(long)]
    accept: bool,
    /// Also list the table rows, rulings and checks that no creature exercises
    #[arg(long)]
    coverage: bool,
    /// The form of the output
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// List every change and every creature, however many
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
}

/// Which creatures, against which snapshots.
#[derive(Args)]
pub struct Subjects {
    #[command(flatten)]
    pub sources: Sources,
    #[command(flatten)]
    pub picks: Picks,
    /// The folder of snapshots [default: the nearest `snapshots` above the scripts]
    #[arg(long, value_name = "DIR")]
    snapshots: Option<PathBuf>,
}

impl Test {
    pub fn run(&self, console: &mut Console) -> Outcome {
        console.speaks_json = self.format == Format::Json;
        self.output.save(console, |console| self.test(console))
    }

    fn test(&self, console: &mut Console) -> Outcome {
        if self.coverage && self.format != Format::Text {
            return Err(Code::BadValue
                .says("coverage is listed only as text")
                .help("leave out `--format`")
                .into());
        } else if self.accept {
            self.subjects.refuse_what_if()?;
        }
        let (project, choices) = (self.subjects.sources.open()?, self.subjects.picks.choices()?);
        let bestiary = project.bestiary(&choices);
        let (comparison, status) = self.subjects.compare(console, &project, &bestiary)?;
        let (mut out, palette) = (String::new(), console.palette);
        let differences = Differences {
            all: comparison.changes.iter().map(|change| (&change.difference, change.file())).collect(),
            length: if self.all { Length::All } else { Length::Short },
        };
        if self.format == Format::Text && !comparison.changes.is_empty() {
            differences.write_text(&mut out, palette);
            console.print(&(std::mem::take(&mut out) + "\n"))?;
        }
        if !self.subjects.is_what_if() {
            console.with_progress(comparison.changes.len(), |_, advance| {
                if self.accept { comparison.accept_all(advance) } else { comparison.propose_all(advance) }
            })?;
        }
        if self.coverage {
            print_coverage(console, &project, &bestiary)?;
        }
        let differs = !self.accept && !comparison.changes.is_empty();
        let status = status.max(if differs { Status::Found } else { Status::Done });
        let ending = match comparison.changes.len() {
            0 => String::new(),
            _ if self.subjects.is_what_if() => String::new(),
            count if self.accept => format!("; {count} accepted"),
            _ => "\n`statwright review` steps through them, and `--accept` takes them all".to_owned(),
        };
        let mut counts = String::new();
        write_counts(
            &mut counts,
            &comparison,
            status,
            if self.format == Format::Text { palette } else { Palette::PLAIN },
        );
        let problems = || {
            let of_creatures =
                comparison.unreadable.iter().flat_map(|&member| bestiary.sheet(member).problems);
            let all = bestiary.problems.iter().chain(&comparison.problems).cloned().chain(of_creatures);
            all.filter(Problem::is_fatal).collect::<Vec<_>>()
        };
        match self.format {
            Format::Text => {
                Summary::write_games(&mut out, project.games.iter(), palette);
                return console.print(&format!("{out}{counts}{ending}\n")).map(|()| status);
            }
            Format::Json => console.print(&differences.json(comparison.unchanged, &problems()))?,
            Format::Markdown => console.print(&differences.markdown(counts.clone(), &problems()))?,
        }
        console.remark(&counts);
        Ok(status)
    }
}

impl Subjects {
    /// Whether the results are not those of the files, so that no file may be made from them.
    fn is_what_if(&self) -> bool {
        let rules = &self.sources.rules;
        [&self.picks.inputs, &rules.cells, &rules.rulings].iter().any(|changes| !changes.is_empty())
    }

    pub fn refuse_what_if(&self) -> Result<(), Problem> {
        if !self.is_what_if() {
            return Ok(());
        }
        let problem = Code::BadValue.says("a what-if cannot be accepted, as no later test would match it");
        Err(problem.help("make the change in its file, and leave out `--with`, `--set` and `--ruling`"))
    }

    /// Compares, and reports whatever could not be read.
    pub fn compare(
        &self,
        console: &mut Console,
        project: &Project,
        bestiary: &Bestiary,
    ) -> Result<(Comparison, Status), Failure> {
        let snapshots = Snapshots::open(&*project.files, project, self.snapshots.as_deref())?;
        let comparison = console.with_progress(bestiary.len(), |_, advance| {
            snapshots.compare(bestiary, self.picks.creatures.is_empty(), advance)
        });
        console.complain(bestiary.problems.iter().chain(&comparison.problems), None);
        for &member in &comparison.unreadable {
            let sheet = bestiary.sheet_with(member, |evaluator| evaluator.stat_block(ROOT)).0;
            let fatal = sheet.problems.iter().filter(|problem| problem.is_fatal());
            console.complain(fatal, Some(&sheet.creature.name));
        }
        console.print_omitted();
        if !self.is_what_if() {
            comparison.drop_stale()?;
        }
        let is_whole = comparison.unreadable.is_empty() && comparison.problems.is_empty();
        Ok((comparison, if is_whole { Status::of_problems(&bestiary.problems) } else { Status::Failed }))
    }
}

/// `12 snapshots: 10 unchanged, 2 changed`, with no line end.
pub fn write_counts(out: &mut String, comparison: &Comparison, status: Status, palette: Palette) {
    let of_kind = |kind: Kind| {
        (comparison.changes.iter().filter(|change| change.difference.kind() == kind).count(), kind.word())
    };
    let counts: Vec<(usize, &str)> = [(comparison.unchanged, "unchanged")]
        .into_iter()
        .chain(Kind::ALL.map(of_kind))
        .chain([(comparison.unreadable.len() + comparison.problems.len(), "unreadable")])
        .filter(|(count, _)| *count > 0)
        .collect();
    let total = counted(counts.iter().map(|(count, _)| count).sum(), "snapshot");
    let counts: Vec<String> = counts.iter().map(|(count, word)| format!("{count} {word}")).collect();
    let line = if counts.is_empty() { total } else { format!("{total}: {}", counts.join(", ")) };
    palette.write(out, if status == Status::Done { Ink::Good } else { Ink::Bad }, &line);
}

/// Covers each game that has a creature in this run.
fn print_coverage(console: &mut Console, project: &Project, bestiary: &Bestiary) -> Result<(), Failure> {
    let trace = |batch: Range<usize>| {
        let mut usages = BTreeMap::<GameId, Usage>::new();
        for member in batch {
            let game = project.games.of_script(bestiary.script_of(member));
            if let (Some(game), Ok(creature)) = (game, bestiary.creature(member)) {
                usages.entry(game).or_default().add(&creature);
            }
        }
        usages
    };
    let mut usages = BTreeMap::<GameId, Usage>::new();
    console.in_order(bestiary.len(), trace, |_, batch| {
        batch.into_iter().for_each(|(game, usage)| usages.entry(game).or_default().merge(usage));
        Ok(())
    })?;
    let mut out = String::new();
    for (game, usage) in usages {
        if let Some(game) = &project.games.loaded[game].game {
            write_coverage(&mut out, game.name(), &usage.coverage(game), console.palette);
        }
    }
    console.print(&out)
}
