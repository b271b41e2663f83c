//! `statwright check`

use super::arguments::{Picks, Sources};
use super::output::Output;
use super::sheets::{opening_summary, print_json};
use super::watch::Watch;
use super::{Console, Failure, Outcome, Status};
use crate::analysis::triage::Triage;
use crate::creature::{Bestiary, Choices};
use crate::diagnostic::Severity;
use crate::files::{absolute, shown};
use crate::limits;
use crate::project::Project;
use crate::report::Summary;
use crate::report::github::write_annotation;
use crate::report::json::Extent;
use crate::source::Place;
use clap::{Args, ValueEnum};
use std::ops::Range;
use std::path::Path;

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
    format: Format,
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
    /// Annotations on the lines of a pull request, for a GitHub workflow
    Github,
}

impl Check {
    pub fn run(&self, console: &mut Console) -> Outcome {
        console.speaks_json = self.format == Format::Json;
        let choices = self.picks.choices()?;
        self.watch.run(console, &self.sources.paths, self.sources.rules.options()?, |console, project| {
            self.output.save(console, |console| self.print(console, project, &choices))
        })
    }

    fn print(&self, console: &mut Console, project: &Project, choices: &Choices) -> Outcome {
        let bestiary = project.bestiary(choices);
        let judged = self.watch.keeps_verdicts(choices).then_some(project);
        let summary = if self.format == Format::Json {
            print_json(console, project, &bestiary, Extent::Verdict)?
        } else {
            let (summary, triage) = judge_all(console, &bestiary, judged)?;
            let print = if self.format == Format::Github { print_annotations } else { print_text };
            print(console, project, &bestiary, &summary, triage)?;
            summary
        };
        Ok(Status::of(&summary, Status::Found, self.deny_warnings))
    }
}

/// Counts every problem, and picks the few creatures whose problems are printed. `judged` has their verdicts already.
fn judge_all(
    console: &mut Console,
    bestiary: &Bestiary,
    judged: Option<&Project>,
) -> Result<(Summary, Triage), Failure> {
    let mut summary = opening_summary(bestiary);
    let mut triage = Triage::new(limits::PROBLEMS_PRINTED);
    let mut count = |(member, (verdict, tally))| {
        summary.count(verdict, tally);
        triage.add(member, verdict, tally);
    };
    if let Some(project) = judged {
        project.verdicts().iter().copied().enumerate().for_each(count);
    } else {
        let judge =
            |batch: Range<usize>| batch.map(|member| (member, bestiary.judge(member))).collect::<Vec<_>>();
        console.in_order(bestiary.len(), judge, |_, verdicts| {
            verdicts.into_iter().for_each(&mut count);
            Ok(())
        })?;
    }
    Ok((summary, triage))
}

fn print_text(
    console: &mut Console,
    project: &Project,
    bestiary: &Bestiary,
    summary: &Summary,
    triage: Triage,
) -> Result<(), Failure> {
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
    console.print(&out)
}

/// GitHub shows only the first few, so the worst come first.
fn print_annotations(
    console: &mut Console,
    project: &Project,
    bestiary: &Bestiary,
    summary: &Summary,
    triage: Triage,
) -> Result<(), Failure> {
    let current = absolute(Path::new(""));
    let top = current
        .ancestors()
        .find(|above| project.files.kind(&above.join(".git")).is_some())
        .unwrap_or(&current);
    let file_of = |place: &Place| {
        let path = absolute(Path::new(place.file()));
        project.files.kind(&path)?;
        path.strip_prefix(top).ok().map(shown)
    };
    let mut out = String::new();
    bestiary.problems.iter().for_each(|problem| write_annotation(&mut out, problem, None, file_of));
    for sheet in triage.worst_first().map(|member| bestiary.sheet(member)) {
        sheet
            .problems
            .iter()
            .for_each(|it| write_annotation(&mut out, it, Some(&sheet.creature.name), file_of));
    }
    console.print(&out)?;
    console.sign_off(summary, project);
    Ok(())
}
