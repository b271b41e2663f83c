//! `statwright check`

use super::arguments::{Picks, Sources, TextOrJson};
use super::output::Output;
use super::sheets::{opening_summary, print_json};
use super::watch::Watch;
use super::{Console, Failure, Outcome, Status};
use crate::analysis::triage::Triage;
use crate::creature::{Bestiary, Choices};
use crate::diagnostic::Severity;

use crate::limits;
use crate::project::Project;
use crate::report::Summary;
use clap::Args;
use std::ops::Range;

/// Print only the problems, in the rules and in the creatures
#[derive(Args)]
#[command(after_help = "Example:\n  statwright check bestiary --ruling \"rounding=up\"")]
pub struct Check {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    picks: Picks,
    /// The form of the output
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
    /// End with status 1 if there is a warning
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    watch: Watch,
}

impl Check {
    pub fn run(&self, console: &mut Console) -> Outcome {
        console.speaks_json = self.format == TextOrJson::Json;
        let choices = self.picks.choices()?;
        self.watch.run(console, &self.sources.paths, self.sources.rules.options()?, |console, project| {
            self.output.save(console, |console| self.print(console, project, &choices))
        })
    }

    fn print(&self, console: &mut Console, project: &Project, choices: &Choices) -> Outcome {
        let bestiary = project.bestiary(choices);
        let summary = match self.format {
            TextOrJson::Text => print_text(console, project, &bestiary, self.watch.keeps_verdicts(choices))?,
            TextOrJson::Json => print_json(console, project, &bestiary, false)?,
        };
        Ok(Status::of(&summary, Status::Found, self.deny_warnings))
    }
}

/// Counts every problem, and then evaluates again only the few creatures whose problems are printed.
fn print_text(
    console: &mut Console,
    project: &Project,
    bestiary: &Bestiary,
    keeps_verdicts: bool,
) -> Result<Summary, Failure> {
    let mut summary = opening_summary(bestiary);
    let mut triage = Triage::new(limits::PROBLEMS_PRINTED);
    let mut count = |(member, (verdict, tally))| {
        summary.count(verdict, tally);
        triage.add(member, verdict, tally);
    };
    if keeps_verdicts {
        project.verdicts().iter().copied().enumerate().for_each(count);
    } else {
        let judge =
            |batch: Range<usize>| batch.map(|member| (member, bestiary.judge(member))).collect::<Vec<_>>();
        console.in_order(bestiary.len(), judge, |_, verdicts| {
            verdicts.into_iter().for_each(&mut count);
            Ok(())
        })?;
    }
    let (mut out, palette, mut worded) = (String::new(), console.palette, bestiary.problems.len());
    console.write_problems(&mut out, &bestiary.problems, None, palette);
    for member in triage.worst_first() {
        if console.has_room_for_problems() {
            let mut sheet = bestiary.sheet(member);
            sheet.problems.retain(|problem| problem.severity != Severity::Waived);
            worded += sheet.problems.len();
            console.write_problems(&mut out, &sheet.problems, Some(&sheet.creature.name), palette);
        }
    }
    console.omit_problems((summary.problems.total() - summary.problems.waived).saturating_sub(worded));
    console.write_omitted(&mut out);
    summary.write(&mut out, project.games.iter(), palette);
    console.print(&out).map(|()| summary)
}
