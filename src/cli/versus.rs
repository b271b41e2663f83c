//! `statwright versus`

use super::arguments::{Sources, TextOrJson, assignments};
use super::output::Output;
use super::{Console, Failure, Outcome, Status};
use crate::creature::Choices;
use crate::eval::{MatchupResult, Verdict};
use crate::report::{Ink, Summary, json, versus};
use clap::Args;
use std::collections::BTreeSet;

/// Run the game's matchup rules for two creatures
#[derive(Args)]
#[command(
    after_help = "Example:\n  statwright versus bestiary --attacker Ghost --target Knight --with successes=3"
)]
pub struct Versus {
    #[command(flatten)]
    sources: Sources,
    /// The creature that acts
    #[arg(long, value_name = "NAME")]
    attacker: String,
    /// The creature that it acts on
    #[arg(long, value_name = "NAME")]
    target: String,
    /// Give an input of the matchup, as in successes=3
    #[arg(long = "with", value_name = "INPUT=VALUE")]
    inputs: Vec<String>,
    /// The form of the output
    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    output: Output,
}

impl Versus {
    pub fn run(&self, console: &mut Console) -> Outcome {
        console.speaks_json = self.format == TextOrJson::Json;
        self.output.save(console, |console| self.print(console))
    }

    fn print(&self, console: &mut Console) -> Outcome {
        let (project, inputs) = (self.sources.open()?, assignments(&self.inputs)?);
        let choices =
            Choices { creatures: vec![self.attacker.clone(), self.target.clone()], inputs: Vec::new() };
        let bestiary = project.bestiary(&choices);
        if Status::of_problems(&bestiary.problems) == Status::Failed {
            return Err(Failure::Problems(bestiary.problems));
        }
        let (attacker, target) = (bestiary.only(&self.attacker)?, bestiary.only(&self.target)?);
        let creature = |member| bestiary.creature(member).map_err(Failure::Problems);
        let (first, second) = (creature(attacker)?, creature(target)?);
        let matchup = MatchupResult::run(&first, &second, &inputs)?;

        let (mut out, mut remarks, palette) = (String::new(), String::new(), console.palette);
        match self.format {
            TextOrJson::Text => {
                versus::write_text(&mut out, &matchup, palette);
                console.write_problems(&mut out, &matchup.problems, None, palette);
            }
            TextOrJson::Json => {
                json::write(&mut out, &versus::Json(&matchup));
                out.push('\n');
            }
        }
        for member in BTreeSet::from([attacker, target])
            .into_iter()
            .filter(|&member| bestiary.judge(member).0 != Verdict::Legal)
        {
            console.error_palette.write(
                &mut remarks,
                Ink::Warning,
                &format!("{} is not legal; `statwright check` says why", bestiary.declared(member).name()),
            );
            remarks.push('\n');
        }
        Summary::write_games(&mut remarks, std::iter::once(first.game), console.error_palette);
        console.print(&out)?;
        console.print_error(&remarks);
        Ok(Status::Done)
    }
}
