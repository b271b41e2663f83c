//! `statwright check`

use super::arguments::{Picks, Sources, TextOrJson};
use super::sheets::{opening_summary, print_json};
use super::watch::Watch;
use super::{Console, Failure, Outcome, Status};
use crate::creature::Bestiary;
use crate::diagnostic::Severity;
use crate::eval::{Tally, Verdict};
use crate::limits;
use crate::project::{Files, Project};
use crate::report::Summary;
use clap::Args;
use std::ops::Range;

/// Print only the problems, in the rules and in the creatures
#[derive(Args)]
#[command(after_help = "Example:\n  statwright check bestiary --ruling \"power rounding=up\"")]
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
    watch: Watch,
}

impl Check {
    pub fn run(&self, console: &mut Console) -> Outcome {
        self.watch.run(console, &self.sources.paths, |console, files| self.run_once(console, files))
    }

    fn run_once(&self, console: &mut Console, files: &dyn Files) -> Outcome {
        console.speaks_json = self.format == TextOrJson::Json;
        let (project, choices) = (self.sources.open_in(files)?, self.picks.choices()?);
        let bestiary = project.bestiary(&choices);
        let summary = match self.format {
            TextOrJson::Text => print_text(console, &project, &bestiary)?,
            TextOrJson::Json => print_json(console, &project, &bestiary, false)?,
        };
        Ok(Status::of(&summary, Status::Found, self.deny_warnings))
    }
}

/// Counts every problem, and then evaluates again only the few creatures whose problems are printed.
fn print_text(console: &mut Console, project: &Project, bestiary: &Bestiary) -> Result<Summary, Failure> {
    let mut summary = opening_summary(bestiary);
    // The first creatures of each verdict, so that warnings never crowd an error out.
    let mut troubled: [Vec<usize>; 3] = Default::default();
    let judge =
        |batch: Range<usize>| batch.map(|member| (member, bestiary.judge(member))).collect::<Vec<_>>();
    console.in_order(bestiary.len(), judge, |_, verdicts: Vec<(usize, (Verdict, Tally))>| {
        for (member, (verdict, tally)) in verdicts {
            summary.count(verdict, tally);
            if tally.total() > tally.waived && troubled[verdict as usize].len() < limits::PROBLEMS_PRINTED {
                troubled[verdict as usize].push(member);
            }
        }
        Ok(())
    })?;
    let (mut out, palette, mut worded) = (String::new(), console.palette, bestiary.problems.len());
    console.write_problems(&mut out, &bestiary.problems, None, palette);
    for &member in troubled.iter().rev().flatten() {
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
