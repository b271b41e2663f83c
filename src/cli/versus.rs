//! `statwright versus`

use super::arguments::{Sources, assignments};
use super::output::Output;
use super::tournament::Field;
use super::{Console, Failure, Outcome, Status};
use crate::creature::{Choices, Creature};
use crate::eval::{BoundMatchup, Verdict};
use crate::report::{Ink, json, versus};
use clap::{Args, ValueEnum};
use std::collections::BTreeSet;

/// Run the game's matchup rules for two creatures, or for every pair
#[derive(Args)]
#[command(after_help = "Examples:
  statwright versus bestiary --attacker Ghost --target Knight --with successes=3
  statwright versus bestiary --all --group-by level")]
pub struct Versus {
    #[command(flatten)]
    sources: Sources,
    /// The creature that acts
    #[arg(long, value_name = "NAME", required_unless_present = "all", conflicts_with = "Field")]
    attacker: Option<String>,
    /// The creature that it acts on
    #[arg(long, value_name = "NAME", required_unless_present = "all", conflicts_with = "Field")]
    target: Option<String>,
    #[command(flatten)]
    field: Field,
    /// Give an input of the matchup, as in successes=3
    #[arg(long = "with", value_name = "INPUT=VALUE")]
    inputs: Vec<String>,
    /// The form of the output
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
}

impl Versus {
    pub fn run(&self, console: &mut Console) -> Outcome {
        console.speaks_json = self.format == Format::Json;
        self.output.save(console, |console| self.print(console))
    }

    fn print(&self, console: &mut Console) -> Outcome {
        let inputs = assignments(&self.inputs)?;
        let (Some(attacker), Some(target)) = (&self.attacker, &self.target) else {
            return self.field.print(&self.sources, &inputs, self.format, console);
        };
        with_pair(&self.sources, [attacker, target], console, |[attacker, target], console| {
            let matchup = BoundMatchup::between(attacker, target, &inputs)?.run(attacker, target)?;
            let (mut out, palette) = (String::new(), console.palette);
            match self.format {
                Format::Text => {
                    versus::write_text(&mut out, &matchup, palette);
                    console.write_problems(&mut out, &matchup.problems, None, palette);
                }
                Format::Csv => {
                    out = versus::csv(&matchup);
                    console.complain(&matchup.problems, None);
                }
                Format::Json => {
                    json::write(&mut out, &versus::Json(&matchup));
                    out.push('\n');
                }
            }
            console.print(&out)?;
            Ok(Status::Done)
        })
    }
}

/// Runs a command on an attacker and a target, and then says if either is not legal.
pub fn with_pair(
    sources: &Sources,
    names: [&str; 2],
    console: &mut Console,
    command: impl for<'c> FnOnce([&Creature<'c>; 2], &mut Console) -> Outcome,
) -> Outcome {
    let project = sources.open()?;
    let choices = Choices { creatures: names.map(str::to_owned).into(), inputs: Vec::new() };
    let bestiary = project.bestiary(&choices);
    if Status::of_problems(&bestiary.problems) == Status::Failed {
        return Err(Failure::Problems(bestiary.problems));
    }
    let members = [bestiary.only(names[0])?, bestiary.only(names[1])?];
    let creature = |member| bestiary.creature(member).map_err(Failure::Problems);
    let (attacker, target) = (creature(members[0])?, creature(members[1])?);
    let status = command([&attacker, &target], console)?;
    for member in BTreeSet::from(members) {
        if bestiary.judge(member).0 != Verdict::Legal {
            let (name, mut remark) = (bestiary.declared(member).name(), String::new());
            let words = format!("{name} is not legal; `statwright check` says why");
            console.error_palette.write(&mut remark, Ink::Warning, &words);
            console.print_error(&(remark + "\n"));
        }
    }
    console.name_rules(attacker.game);
    Ok(status)
}
