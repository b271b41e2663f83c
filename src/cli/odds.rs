//! `statwright odds`

use super::arguments::{Picks, Rules, assignments};
use super::output::Output;
use super::{Console, Failure, Outcome, Status};
use crate::analysis::odds;
use crate::creature::bind_inputs;
use crate::diagnostic::{Code, Problem, Problems};
use crate::files::Disk;
use crate::project::{Games, Project};
use crate::report;
use crate::rulebook::CREATURE;
use crate::source::{Place, Source};
use clap::{ArgGroup, Args, ValueEnum};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Show the chance of each total of a roll, or that a condition holds
#[derive(Args)]
#[command(
    group = ArgGroup::new("subject").args(["creatures", "game"]),
    group = ArgGroup::new("changes").args(["folder", "cells", "rulings", "inputs"]).multiple(true).requires("subject"),
    mut_arg("creatures", |arg| arg.help("Let the formulas read this creature")),
    after_help = "Examples:
  statwright odds 3d6 4d6kh3
  statwright odds \"2d20kh1 + 5 >= 15\"
  statwright odds \"max(bite - 3, 0)\" --creature \"Cave Bear\""
)]
pub struct Odds {
    /// Rolls, formulas of rolls, or conditions
    #[arg(value_name = "ROLL", required = true)]
    formulas: Vec<String>,
    #[command(flatten)]
    picks: Picks,
    /// Look for the creature in this script or folder
    #[arg(long = "in", value_name = "PATH", default_value = ".", requires = "creatures")]
    paths: Vec<PathBuf>,
    /// Let the formulas read this game's tables and rulings, with no creature
    #[arg(long, value_name = "GAME")]
    game: Option<String>,
    #[command(flatten)]
    rules: Rules,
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
    Html,
    Json,
}

impl Odds {
    pub fn run(&self, console: &mut Console) -> Outcome {
        console.speaks_json = self.format == Format::Json;
        self.output.save(console, |console| self.print(console))
    }

    fn print(&self, console: &mut Console) -> Outcome {
        if !self.picks.creatures.is_empty() {
            return self.print_for_creatures(console);
        }
        let Some(name) = &self.game else { return self.print_all(&self.ask(without_game)?, console) };
        let game = Games::load_one(&Disk, name, Path::new(""), &self.rules.options()?)?;
        let inputs = assignments(&self.picks.inputs)?;
        let inputs = inputs.iter().map(|input| bind_inputs(&game, CREATURE, input)?.map_err(Problems));
        let inputs: Vec<_> = inputs.collect::<Result<_, _>>()?;
        let advise = |problem: Problem| match problem.help {
            None => {
                problem.help("to read a creature's stats, add `--creature NAME`, or give its inputs `--with`")
            }
            Some(_) => problem,
        };
        let in_game = |formula: &Place| {
            odds::Odds::in_game(formula, &game, &inputs)
                .map_err(|it| Problems(it.0.into_iter().map(advise).collect()))
        };
        let status = self.print_all(&self.ask(in_game)?, console)?;
        console.name_rules(&game);
        Ok(status)
    }

    fn print_for_creatures(&self, console: &mut Console) -> Outcome {
        let project = Project::open(Arc::new(Disk), self.paths.clone(), self.rules.options()?);
        let choices = self.picks.choices()?;
        let bestiary = project.bestiary(&choices);
        if Status::of_problems(&bestiary.problems) == Status::Failed {
            return Err(Failure::Problems(bestiary.problems));
        }
        let mut all = Vec::new();
        for name in &choices.creatures {
            let creature = bestiary.creature(bestiary.only(name)?).map_err(Failure::Problems)?;
            all.extend(self.ask(|formula| odds::Odds::of_creature(formula, &creature))?);
        }
        let status = self.print_all(&all, console)?;
        bestiary.games().for_each(|game| console.name_rules(game));
        Ok(status)
    }

    /// The odds of every formula, or the mistakes of all of them.
    fn ask(
        &self,
        odds_of: impl Fn(&Place) -> Result<odds::Odds, Problems>,
    ) -> Result<Vec<odds::Odds>, Failure> {
        let (mut all, mut problems) = (Vec::new(), Vec::new());
        for formula in &self.formulas {
            match odds_of(&Place::whole(&Source::argument("odds", formula.trim()))) {
                Ok(odds) => all.push(odds),
                Err(more) => problems.extend(more.0),
            }
        }
        if problems.is_empty() { Ok(all) } else { Err(Failure::Problems(problems)) }
    }

    fn print_all(&self, all: &[odds::Odds], console: &mut Console) -> Outcome {
        let mut out = String::new();
        match self.format {
            Format::Text => report::odds::write_text(&mut out, all, console.palette),
            Format::Csv => out = report::odds::csv(all),
            Format::Html => out = report::odds::html(all),
            Format::Json => out = report::odds::json(all),
        }
        console.print(&out)?;
        Ok(Status::Done)
    }
}

fn without_game(formula: &Place) -> Result<odds::Odds, Problems> {
    let advise = |problem: Problem| {
        if problem.code == Code::UnknownName.name() && problem.replacement.is_none() {
            return problem
                .help("to read a creature, add `--creature NAME`; for a game's tables, `--game GAME`");
        }
        problem
    };
    odds::Odds::alone(formula).map_err(|problems| Problems(problems.0.into_iter().map(advise).collect()))
}
