//! `statwright versus --all`

use super::arguments::Sources;
use super::sheets::opening_summary;
use super::versus::Format;
use super::{Console, Failure, Outcome, Status};
use crate::analysis::query::{Query, Question, Row};
use crate::analysis::versus::{Contest, Tournament};
use crate::creature::{Bestiary, Choices};
use crate::diagnostic::Problem;
use crate::eval::{BoundMatchup, Verdict};
use crate::limits;
use crate::report::tournament;
use crate::rulebook::Game;
use crate::syntax::Key;
use clap::Args;
use rayon::prelude::*;

/// The creatures that meet, and what decides between them.
#[derive(Args)]
pub struct Field {
    /// Hold every creature against every other, and put the one that beats most first
    #[arg(long)]
    all: bool,
    /// With --all: the stat to compare, where more is better [default: the matchup's first]
    #[arg(long, value_name = "STAT", requires = "all")]
    stat: Option<String>,
    /// With --all: take the creatures for which this holds
    #[arg(long = "where", value_name = "FORMULA", requires = "all", allow_hyphen_values = true)]
    filters: Vec<String>,
    /// With --all: let only those meet that have the same value of these
    #[arg(long, value_name = "FORMULAS", requires = "all")]
    group_by: Vec<String>,
}

/// Creatures that meet one another.
struct Group<'g> {
    game: &'g Game,
    title: String,
    members: Vec<usize>,
}

impl Field {
    pub fn print(
        &self,
        sources: &Sources,
        inputs: &[(Key, Key)],
        format: Format,
        console: &mut Console,
    ) -> Outcome {
        let (project, choices) = (sources.open()?, Choices::default());
        let bestiary = project.bestiary(&choices);
        let question = Question {
            filters: &self.filters,
            columns: &["name".to_owned()],
            sort: &self.group_by,
            group_by: &[],
            reverse: false,
        };
        let query = Query::new(&question, project.games.iter().collect())
            .map_err(|problems| Failure::Problems([&bestiary.problems[..], &problems].concat()))?;
        let (mut summary, mut problems, mut rows) =
            (opening_summary(&bestiary), bestiary.problems.clone(), Vec::new());
        console.complain(&problems, None);
        let answers: Vec<_> =
            (0..bestiary.len()).into_par_iter().map(|member| query.ask(&bestiary, member)).collect();
        for (member, answer) in answers.into_iter().enumerate() {
            summary.count(answer.verdict, answer.tally);
            if answer.verdict != Verdict::Unreadable {
                rows.extend(answer.row);
            }
            console.complain(&answer.failures, Some(&bestiary.declared(member).name()));
            problems.extend(answer.failures);
            problems.truncate(limits::PROBLEMS_KEPT);
        }

        let mut groups = self.groups(&bestiary, rows);
        // Where no game has a matchup, that is the error.
        if groups.iter().any(|group| group.game.matchup.is_some()) {
            for game in bestiary.games().filter(|game| game.matchup.is_none()) {
                console.remark(&format!("{} has no matchup, so its creatures are left out", game.name()));
            }
            groups.retain(|group| group.game.matchup.is_some());
        }
        let tournaments = self.run(&bestiary, groups, inputs, console)?;
        print_tournaments(&tournaments, &problems, format, console)?;
        console.sign_off(&summary, &project);
        Ok(Status::of(&summary, Status::Done, false))
    }

    /// Game by game, in the order of their keys.
    fn groups<'g>(&self, bestiary: &Bestiary<'g>, mut rows: Vec<Row>) -> Vec<Group<'g>> {
        let order = |row: &Row| row.keys.iter().map(|key| key.order.clone()).collect::<Vec<_>>();
        rows.sort_by_cached_key(order);
        let mut groups = Vec::new();
        for game in bestiary.games() {
            let is_own = |row: &&Row| bestiary.game(row.member).is_some_and(|own| std::ptr::eq(own, game));
            let own: Vec<&Row> = rows.iter().filter(is_own).collect();
            for alike in own.chunk_by(|one, next| order(one) == order(next)) {
                let values = alike[0]
                    .keys
                    .iter()
                    .map(|key| key.figure.as_ref().map_or("–".to_owned(), ToString::to_string));
                let title = format!("{} {}", self.group_by.join(", "), values.collect::<Vec<_>>().join(", "));
                let members = alike.iter().map(|row| row.member).collect();
                groups.push(Group { game, title: title.trim().to_owned(), members });
            }
        }
        groups
    }

    fn run(
        &self,
        bestiary: &Bestiary,
        groups: Vec<Group>,
        inputs: &[(Key, Key)],
        console: &mut Console,
    ) -> Result<Vec<Tournament>, Failure> {
        let sizes = || groups.iter().map(|group| group.members.len());
        Contest::check_size(sizes())?;
        console.with_progress(sizes().sum(), |_, advance| {
            let run = |Group { game, title, members }| {
                let matchup = BoundMatchup::new(game, inputs)?;
                let contest = Contest::new(&matchup, self.stat.as_deref())?;
                let creatures: Result<Vec<_>, _> =
                    members.iter().map(|&member| bestiary.creature(member)).collect();
                Ok(contest.run(&creatures.map_err(Failure::Problems)?, title, advance)?)
            };
            groups.into_iter().map(run).collect()
        })
    }
}

fn print_tournaments(
    tournaments: &[Tournament],
    problems: &[Problem],
    format: Format,
    console: &mut Console,
) -> Result<(), Failure> {
    match format {
        Format::Csv => console.print(&tournament::csv(tournaments)),
        Format::Json => console.print(&tournament::json(tournaments, problems)),
        Format::Text => {
            let (mut out, mut all_fit) = (String::new(), true);
            for one in tournaments {
                out.push_str(if out.is_empty() { "" } else { "\n" });
                all_fit &= tournament::write_text(&mut out, one, console.palette);
            }
            console.print(&out)?;
            if !all_fit {
                console.remark("each pair's figure would not fit; `--format csv` gives them all");
            }
            Ok(())
        }
    }
}
