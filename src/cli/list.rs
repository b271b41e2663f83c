//! `statwright list`

use super::arguments::{Picks, Sources};
use super::output::Output;
use super::sheets::opening_summary;
use super::{Console, Failure, Outcome, Status};
use crate::analysis::query::{Answer, Query, Question};
use crate::limits;
use crate::report::{counted, listing};
use clap::{Args, ValueEnum};
use std::ops::Range;

/// Print one row for each creature, to answer a question about them all
#[derive(Args)]
#[command(after_help = "Examples:
  statwright list --where \"Flight in trait\"
  statwright list --where \"level = 3\" --sort speed
  statwright list --group-by level --columns speed,weight")]
pub struct List {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    picks: Picks,
    /// Keep the creatures for which this holds
    #[arg(long = "where", value_name = "FORMULA", allow_hyphen_values = true)]
    filters: Vec<String>,
    /// Show these after the name; `FORMULA as HEADING` names a column
    #[arg(long, value_name = "FORMULAS", allow_hyphen_values = true)]
    columns: Vec<String>,
    /// Sort by these, least first; a `-` before one puts its most first
    #[arg(long, value_name = "FORMULAS", allow_hyphen_values = true)]
    sort: Vec<String>,
    /// Put the most first
    #[arg(long)]
    reverse: bool,
    /// Give each column's count, least, median and most, for each value of these
    #[arg(long, value_name = "FORMULAS", conflicts_with = "sort")]
    group_by: Vec<String>,
    /// The form of the output
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
}

impl List {
    pub fn run(&self, console: &mut Console) -> Outcome {
        console.speaks_json = self.format == Format::Json;
        self.output.save(console, |console| self.print(console))
    }

    fn print(&self, console: &mut Console) -> Outcome {
        let (project, choices) = (self.sources.open()?, self.picks.choices()?);
        let bestiary = project.bestiary(&choices);
        let Self { filters, columns, sort, group_by, reverse, .. } = self;
        let question = Question { filters, columns, sort, group_by, reverse: *reverse };
        let query = Query::new(&question, project.games.iter().collect())
            .map_err(|problems| Failure::Problems([&bestiary.problems[..], &problems].concat()))?;

        let (mut summary, mut rows, mut problems) =
            (opening_summary(&bestiary), query.gather(), bestiary.problems.clone());
        console.complain(&problems, None);
        let ask = |batch: Range<usize>| batch.map(|member| (member, query.ask(&bestiary, member))).collect();
        console.in_order(bestiary.len(), ask, |console, answers: Vec<(usize, Answer)>| {
            for (member, Answer { verdict, tally, failures, row }) in answers {
                summary.count(verdict, tally);
                row.into_iter().for_each(|row| rows.add(row));
                if !failures.is_empty() {
                    console.complain(&failures, Some(&bestiary.declared(member).name()));
                    problems.extend(failures);
                    problems.truncate(limits::PROBLEMS_KEPT);
                }
            }
            Ok(())
        })?;

        let mut remarks: Vec<String> = query
            .games_left_out()
            .map(|game| format!("--where does not suit {}, so its creatures are left out", game.name()))
            .collect();
        remarks.extend(
            (!filters.is_empty())
                .then(|| format!("{} of {} kept", rows.len(), counted(bestiary.len(), "creature"))),
        );
        let table = query.arrange(rows);
        match self.format {
            Format::Csv => console.print_all(listing::csv_lines(&table))?,
            Format::Json => console.print_all(listing::json(&table, &problems))?,
            Format::Text => {
                let (lines, hidden) = listing::text(&table, console.palette);
                console.print_all(lines)?;
                let remark =
                    || format!("{} would not fit; choose with --columns", counted(hidden, "more column"));
                remarks.extend((hidden > 0).then(remark));
            }
        }
        remarks.iter().for_each(|remark| console.remark(remark));
        console.sign_off(&summary, &project);
        Ok(Status::of(&summary, Status::Done, false))
    }
}
