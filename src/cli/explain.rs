//! `statwright explain`

use super::arguments::{Sources, TextOrJson, assignments};
use super::output::Output;
use super::versus::with_pair;
use super::{Console, Failure, Outcome, Status};
use crate::analysis::explain::{Explanation, Traced};
use crate::analysis::versus;
use crate::creature::Choices;
use crate::diagnostic::{Code, Problem, quote};
use crate::eval::{BoundMatchup, Violation};
use crate::limits;
use crate::report::explain::{Detail, to_json, write_text};
use crate::report::{Ink, json};
use crate::source::same_name;
use clap::{ArgGroup, Args};
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// Show where a number comes from, or why a problem was raised
#[derive(Args)]
#[command(
    group = ArgGroup::new("subject").required(true),
    after_help = "Examples:\n  statwright explain --creature \"Cave Bear\" --stat speed\n  \
                  statwright explain --creature \"Cave Bear\" --stat Bite.roll\n  \
                  statwright explain --creature \"Cave Bear\" --problem too-heavy\n  \
                  statwright explain --creature \"Cave Bear\" --target Knight --stat hit_chance"
)]
pub struct Explain {
    #[command(flatten)]
    sources: Sources,
    /// The creature to explain
    #[arg(long, value_name = "NAME")]
    creature: String,
    /// Explain a stat of the matchup against this creature; --with then gives the matchup's inputs
    #[arg(long, value_name = "NAME", conflicts_with = "problem")]
    target: Option<String>,
    /// A stat, let or input, as in speed or skills.Climb; for one of a part, as in Bite.roll
    #[arg(long, value_name = "STAT", group = "subject")]
    stat: Option<String>,
    /// The problems that have this code, or all of them
    #[arg(long, value_name = "CODE", group = "subject")]
    problem: Option<Option<String>>,
    /// Change an input of the creature for this run, as in size=Huge or skills.climb=3
    #[arg(long = "with", value_name = "INPUT=VALUE")]
    inputs: Vec<String>,
    /// How many levels to show [default: 3 as text, all as JSON]
    #[arg(long, value_name = "LEVELS")]
    depth: Option<usize>,
    /// Show every level, and what was read for terms that are zero
    #[arg(long)]
    all: bool,
    /// The form of the output
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    output: Output,
}

impl Explain {
    pub fn run(&self, console: &mut Console) -> Outcome {
        console.speaks_json = self.format == TextOrJson::Json;
        self.output.save(console, |console| self.print(console))
    }

    fn print(&self, console: &mut Console) -> Outcome {
        if let (Some(target), Some(stat)) = (&self.target, &self.stat) {
            return self.print_matchup(target, stat, console);
        }
        let project = self.sources.open()?;
        let choices = Choices { creatures: vec![self.creature.clone()], inputs: assignments(&self.inputs)? };
        let bestiary = project.bestiary(&choices);
        let found = bestiary.only(&self.creature);
        let Some(member) = found.as_ref().ok().copied().filter(|&member| bestiary.game(member).is_some())
        else {
            let is_unexplained = Status::of_problems(&bestiary.problems) == Status::Done;
            let unexplained = found.err().filter(|_| is_unexplained);
            return Err(Failure::Problems(bestiary.problems.into_iter().chain(unexplained).collect()));
        };
        console.complain(&bestiary.problems, None);
        let creature = bestiary.creature(member).map_err(Failure::Problems)?;
        let mut evaluator = Traced::run(&creature);
        let explanations = match &self.stat {
            Some(stat) => vec![Explanation::of_name(&mut evaluator, stat)?],
            None => self.explain_problems(&mut evaluator, &creature.own.name, console)?,
        };

        self.print_explanations(&creature.own.name, &explanations, console)?;
        let has_failed = explanations.iter().any(|explanation| explanation.root().has_failed);
        if has_failed {
            console.complain(&evaluator.problems(), None);
        }
        console.name_rules(creature.game);
        Ok(if has_failed { Status::Failed } else { Status::of_problems(&bestiary.problems) })
    }

    fn print_matchup(&self, target: &str, stat: &str, console: &mut Console) -> Outcome {
        let (names, inputs) = ([&*self.creature, target], assignments(&self.inputs)?);
        with_pair(&self.sources, names, console, |[attacker, target], console| {
            let matchup = BoundMatchup::between(attacker, target, &inputs)?;
            let (explanation, problems) = versus::explain(&matchup, attacker, target, stat)?;
            let has_failed = explanation.root().has_failed;
            let title = format!("{} against {}", attacker.own.name, target.own.name);
            self.print_explanations(&title, &[explanation], console)?;
            if has_failed {
                console.complain(&problems, None);
            }
            Ok(if has_failed { Status::Failed } else { Status::Done })
        })
    }

    fn print_explanations(
        &self,
        title: &str,
        explanations: &[Explanation],
        console: &mut Console,
    ) -> Result<(), Failure> {
        let mut out = String::new();
        match self.format {
            TextOrJson::Text => self.write_text(&mut out, title, explanations, console),
            TextOrJson::Json => self.write_json(&mut out, explanations),
        }
        console.print(&out)
    }

    fn explain_problems(
        &self,
        evaluator: &mut Traced,
        name: &str,
        console: &Console,
    ) -> Result<Vec<Explanation>, Problem> {
        let wanted = self.problem.as_ref().and_then(Option::as_deref);
        let (mut violations, others): (Vec<Violation>, Vec<Violation>) = evaluator
            .violations()
            .partition(|violation| wanted.is_none_or(|code| same_name(code, &violation.code)));
        if let Some(code) = wanted.filter(|_| violations.is_empty()) {
            let problem = Code::UnknownName.says(format!("{name} has no problem called {}", quote(code)));
            return Err(problem
                .suggest(code, others.iter().map(|violation| &violation.code).collect::<BTreeSet<_>>()));
        }
        violations.sort_by_key(|violation| Reverse(violation.severity));
        if violations.len() > limits::PROBLEMS_PRINTED {
            console.remark(&format!(
                "Only the first {} of {} problems are explained.",
                limits::PROBLEMS_PRINTED,
                violations.len()
            ));
        }
        let shown = violations.iter().take(limits::PROBLEMS_PRINTED);
        Ok(shown.map(|violation| Explanation::of_violation(evaluator, violation)).collect())
    }

    fn write_text(&self, out: &mut String, name: &str, explanations: &[Explanation], console: &Console) {
        let depth = self.depth.unwrap_or(if self.all { usize::MAX } else { Detail::SHORT.depth });
        let (detail, palette, mut is_cut) =
            (Detail { depth, shows_folded: self.all }, console.palette, false);
        palette.write(out, Ink::Strong, name);
        out.push_str(if explanations.is_empty() { " has no problems.\n" } else { "" });
        for explanation in explanations {
            out.push('\n');
            is_cut |= write_text(out, explanation, detail, palette);
        }
        if is_cut && !self.all {
            out.push('\n');
            palette.write(out, Ink::Faint, "`--all` shows the steps behind each …");
            out.push('\n');
        }
    }

    fn write_json(&self, out: &mut String, explanations: &[Explanation]) {
        let mut trees: Vec<_> =
            explanations.iter().map(|it| to_json(it, self.depth.unwrap_or(usize::MAX))).collect();
        let whole = match self.stat {
            Some(_) => trees.remove(0),
            None => serde_json::json!({"format": json::FORMAT, "explained": trees}),
        };
        json::write(out, &whole);
        out.push('\n');
    }
}
