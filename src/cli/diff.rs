//! `statwright diff`

use super::arguments::{Picks, Sources};
use super::output::Output;
use super::watch::Watch;
use super::{Console, Failure, Outcome, Status};
use crate::analysis::diff::{self, Comparison, OwnScripts};
use crate::creature::Choices;
use crate::diagnostic::Problem;
use crate::limits;
use crate::project::{Past, Project, RuleOptions};
use crate::report::diff::{Outline, json, patch_notes, summary};
use crate::report::{Ink, Length};
use crate::rulebook::Game;
use clap::{Args, ValueEnum};
use rustc_hash::FxHashSet;
use std::path::PathBuf;

/// Show what a rule change does to the creatures, and why
///
/// The old rules are those of --since or --old-rules. With neither, they are today's rules without
/// --set and --ruling, or else those of the latest commit. Both sides read today's scripts, unless
/// you add --scripts.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  statwright diff\n  statwright diff bestiary --set sizes.Large.speed=2\n  \
                        statwright diff --since main --format markdown\n  \
                        statwright diff --since v1 --scripts --format html --output notes.html"
)]
pub struct Diff {
    #[command(flatten)]
    sources: Sources,
    /// Take the old rules from this git revision
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    /// Take the old rules from this folder of games
    #[arg(long, value_name = "DIR", conflicts_with = "since")]
    old_rules: Option<PathBuf>,
    /// Take the old scripts from the revision too. Markdown and HTML are then patch notes.
    #[arg(long, conflicts_with = "old_rules")]
    scripts: bool,
    #[command(flatten)]
    picks: Picks,
    /// The form of the output
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// List every change and every creature, however many
    #[arg(long)]
    all: bool,
    /// End with status 1 if a creature changed
    #[arg(long)]
    exit_code: bool,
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
    Html,
}

impl Diff {
    pub fn run(&self, console: &mut Console) -> Outcome {
        console.speaks_json = self.format == Format::Json;
        let options = RuleOptions { backup: self.old_rules.clone(), ..self.sources.rules.options()? };
        let choices = self.picks.choices()?;
        self.watch.run(console, &self.sources.paths, options, |console, project| {
            self.output.save(console, |console| self.compare(console, project, &choices))
        })
    }

    fn compare(&self, console: &mut Console, project: &Project, choices: &Choices) -> Outcome {
        let past = match (&self.since, &self.old_rules) {
            (Some(revision), _) => Past::Revision(revision),
            (_, Some(folder)) => Past::Folder(folder),
            _ if self.scripts || project.options.tweaks.is_empty() => Past::Revision("HEAD"),
            _ => Past::Present,
        };
        let earlier = project.in_past(past)?;
        let (old, new) = (earlier.bestiary(choices), project.bestiary(choices));
        let (own_project, own);
        let (mut comparison, mut problems) =
            (Comparison::new(&old, &new), problems_of(&old.problems, &new.problems));
        if self.watch.keeps_verdicts(choices) {
            comparison = comparison.sparing(project.judgements());
        }
        match past {
            Past::Revision(_) if self.scripts || comparison.may_need_own_scripts() => {
                own_project = earlier.with_own_scripts();
                own = own_project.bestiary(choices);
                comparison.use_own_scripts(
                    &own,
                    if self.scripts { OwnScripts::Always } else { OwnScripts::WhereNeeded },
                );
                if self.scripts {
                    // A mistake in an old script may hide creatures, which would then pass for new ones.
                    let mistakes: Vec<_> =
                        own.problems.iter().filter(|it| it.place().is_some()).cloned().collect();
                    problems = problems_of(&mistakes, &problems);
                }
            }
            Past::Present if comparison.may_need_own_scripts() => {
                comparison.use_own_scripts(&old, OwnScripts::WhereNeeded)
            }
            _ => {}
        }
        if comparison.games().next().is_none() && Status::of_problems(&problems) == Status::Failed {
            return Err(Failure::Problems(problems));
        }
        let mut diff = comparison.start();
        console.in_order(
            new.len(),
            |batch| comparison.batch(batch),
            |_, batch| {
                diff.add(batch);
                Ok(())
            },
        )?;
        console.complain(&problems, None);
        self.print(console, &diff, &comparison, &problems, past)?;
        Ok(Status::of_problems(&problems).max(match diff.changed.is_empty() && diff.fates.is_empty() {
            _ if diff.has_unreadable() => Status::Failed,
            false if self.exit_code => Status::Found,
            _ => Status::Done,
        }))
    }

    fn print(
        &self,
        console: &mut Console,
        diff: &diff::Diff,
        comparison: &Comparison,
        problems: &[Problem],
        past: Past,
    ) -> Result<(), Failure> {
        let (mut out, notes, palette) = (String::new(), name_rules(comparison, past), console.palette);
        let length = match self.format {
            _ if self.all => Length::All,
            Format::Html => Length::Folded,
            _ => Length::Short,
        };
        let document = || {
            if self.scripts {
                let mut titles: Vec<&str> = comparison.games().map(|games| games.new.title()).collect();
                titles.dedup();
                return patch_notes(
                    diff,
                    &titles.join(", "),
                    self.since.as_deref().unwrap_or("the latest commit"),
                );
            }
            let troubles = problems.iter().take(limits::PROBLEMS_PRINTED).map(Problem::to_string);
            Outline::new(diff, length).document(&notes.iter().cloned().chain(troubles).collect::<Vec<_>>())
        };
        match self.format {
            Format::Text => {
                Outline::new(diff, length).write_text(&mut out, palette);
                console.write_omitted(&mut out);
                let has_broken = diff.changed.iter().any(|change| change.verdict.new > change.verdict.old);
                let last = (if has_broken { Ink::Bad } else { Ink::Strong }, summary(diff));
                for (ink, line) in notes.into_iter().map(|note| (Ink::Faint, note)).chain([last]) {
                    palette.write(&mut out, ink, &line);
                    out.push('\n');
                }
                return console.print(&out);
            }
            Format::Json => json::write_diff(&mut out, diff, comparison.games(), problems),
            Format::Markdown => out = document().markdown(),
            Format::Html => out = document().html(),
        }
        console.print(&out)?;
        notes.iter().chain([&summary(diff)]).for_each(|line| console.remark(line));
        Ok(())
    }
}

/// The new side's problems, and those of the old that spoil the comparison.
fn problems_of(old: &[Problem], new: &[Problem]) -> Vec<Problem> {
    let known: FxHashSet<String> = new.iter().map(Problem::to_string).collect();
    let matters = |problem: &&Problem| problem.is_fatal() || problem.place().is_none();
    new.iter()
        .chain(old.iter().filter(matters).filter(|it| !known.contains(&it.to_string())))
        .cloned()
        .collect()
}

/// A line for each game, which says where each side's rules came from.
fn name_rules(comparison: &Comparison, past: Past) -> Vec<String> {
    let line = |games: diff::Sides<&Game>| {
        let (name, old, new) = (games.new.name(), games.old.origin(), games.new.origin());
        match past {
            Past::Revision(revision) if old == new => format!("rules for {name}: {new}, since {revision}"),
            Past::Present => format!("rules for {name}: {new}"),
            Past::Revision(revision) => format!("rules for {name}: {new}; at {revision}: {old}"),
            Past::Folder(_) => format!("rules for {name}: {new}; old rules: {old}"),
        }
    };
    comparison.games().map(line).collect()
}
