//! `statwright show`

use super::arguments::{Contents, Picks, Sources};
use super::output::Output;
use super::sheets::{opening_summary, print_json};
use super::watch::Watch;
use super::{Console, Failure, Outcome, Status, publish};
use crate::analysis::query::narrow;
use crate::creature::{Bestiary, Choices};
use crate::diagnostic::{Problem, Severity};
use crate::eval::ROOT;
use crate::project::Project;
use crate::report::json::Extent;
use crate::report::publish::{Edition, Medium};
use crate::report::{Ink, Summary, text};
use clap::{Args, ValueEnum};

/// Print stat blocks, each with its problems
#[derive(Args)]
#[command(
    after_help = "Examples:\n  statwright show beasts.creature --creature \"Cave Bear\" --with size=Huge\n  statwright show --format html --layout players --sort name --output bestiary.html"
)]
pub struct Show {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    picks: Picks,
    /// The form of the output
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    contents: Contents,
    /// End with status 1 if there is a warning
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    watch: Watch,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
    /// One page that needs no other file, for a screen or for paper
    Html,
    /// Monster blocks for the Homebrewery's V3 renderer
    Homebrewery,
    /// Blocks for Obsidian's Fantasy Statblocks plug-in
    Obsidian,
}

impl Show {
    pub fn run(&self, console: &mut Console) -> Outcome {
        console.speaks_json = self.format == Format::Json;
        let choices = self.picks.choices()?;
        self.watch.run(console, &self.sources.paths, self.sources.rules.options()?, |console, project| {
            self.output.save(console, |console| self.print(console, project, &choices))
        })
    }

    fn print(&self, console: &mut Console, project: &Project, choices: &Choices) -> Outcome {
        let (mut bestiary, edition) =
            (project.bestiary(choices), self.contents.edition(&self.sources.rules, &self.picks));
        narrow(&mut bestiary, &self.contents.filters, &self.contents.sort)?;
        edition.check(bestiary.games_in_use())?;
        let mut publish = |medium| publish::print(console, project, &bestiary, medium, &edition);
        let summary = match self.format {
            Format::Markdown => publish(Medium::Markdown)?,
            Format::Html => publish(Medium::Html)?,
            Format::Homebrewery => publish(Medium::Homebrewery)?,
            Format::Obsidian => publish(Medium::Obsidian)?,
            Format::Text => print_text(console, project, &bestiary, &edition)?,
            Format::Json => print_json(console, project, &bestiary, Extent::Whole)?,
        };
        Ok(Status::of(&summary, Status::Done, self.deny_warnings))
    }
}

fn print_text(
    console: &mut Console,
    project: &Project,
    bestiary: &Bestiary,
    edition: &Edition,
) -> Result<Summary, Failure> {
    let (mut summary, palette) = (opening_summary(bestiary), console.palette);
    console.complain(&bestiary.problems, None);
    if let Some(title) = &edition.title {
        let mut heading = String::new();
        palette.write(&mut heading, Ink::Strong, title);
        console.print(&(heading + "\n\n"))?;
    }
    let draw = |member| {
        let (sheet, block) =
            bestiary.sheet_with(member, |evaluator| evaluator.named_stat_block(&edition.layout, ROOT));
        let mut drawn = String::new();
        // With no rules to read it by, a creature has nothing of its own to show.
        if block.is_some() || !sheet.problems.is_empty() {
            text::write_stat_block(&mut drawn, &sheet, &block.unwrap_or_default(), palette);
            drawn.push('\n');
        }
        (drawn, sheet.verdict, sheet.tally, sheet.problems)
    };
    console.in_order(
        bestiary.len(),
        |batch| batch.map(draw).collect::<Vec<_>>(),
        |console, creatures| {
            let mut out = String::new();
            for (drawn, verdict, tally, problems) in creatures {
                summary.count(verdict, tally);
                out.push_str(&drawn);
                console.omit_problems(tally.total() - problems.len());
                console.write_problems(
                    &mut out,
                    problems.iter().filter(|problem: &&Problem| problem.severity != Severity::Waived),
                    None,
                    palette,
                );
            }
            console.print(&out)
        },
    )?;
    let mut out = String::new();
    console.write_omitted(&mut out);
    summary.write(&mut out, project.games.iter(), palette);
    console.print(&out).map(|()| summary)
}
