//! `statwright build`

use super::arguments::{Sources, assignments};
use super::output::Output;
use super::searching::{Searching, present, with_heirs};
use super::{Console, Failure, Outcome, Status};
use crate::creature::{Choices, Creature, Nothing};
use crate::files::Disk;
use crate::project::{Address, Games};
use crate::report::{build as words, counted};
use crate::search::{self, Answer, Control, Fix, Purpose, Request};
use clap::{ArgGroup, Args};
use std::path::Path;

/// Finish a creature, find its best build, or make random ones, and print the script
#[derive(Args)]
#[command(group(ArgGroup::new("start").required(true)), after_help = "Examples:
  statwright build --creature Imp --with level=4
  statwright build --game my-game --with level=3 --maximize \"grit + speed\" --where \"wits >= 2\"
  statwright build --game my-game --random 20 --seed 7 --output crowd.creature")]
pub struct Build {
    #[command(flatten)]
    sources: Sources,
    /// Start from this creature
    #[arg(long, value_name = "NAME", group = "start")]
    creature: Option<String>,
    /// Start from nothing, in this game
    #[arg(long, value_name = "NAME", group = "start")]
    game: Option<String>,
    /// Set an input, which the builder then leaves alone, as in level=4 or skills.climb=3
    #[arg(long = "with", value_name = "INPUT=VALUE")]
    inputs: Vec<String>,
    /// Find the legal build in which this is highest
    #[arg(long, value_name = "FORMULA", group = "purpose", allow_hyphen_values = true)]
    maximize: Option<String>,
    /// Find the legal build in which this is lowest
    #[arg(long, value_name = "FORMULA", group = "purpose", allow_hyphen_values = true)]
    minimize: Option<String>,
    /// Make so many varied, legal creatures
    #[arg(long, value_name = "N", group = "purpose", conflicts_with = "write")]
    random: Option<usize>,
    /// Make the same random creatures as the last time with this seed
    #[arg(long, value_name = "S", requires = "random")]
    seed: Option<u64>,
    /// Take only builds for which this holds
    #[arg(long = "where", value_name = "FORMULA", allow_hyphen_values = true)]
    conditions: Vec<String>,
    #[command(flatten)]
    searching: Searching,
    /// Put the result into the creature's own block, and print the diff
    #[arg(long, conflicts_with_all = ["game", "output"])]
    write: bool,
    #[command(flatten)]
    output: Output,
}

impl Build {
    pub fn run(&self, console: &mut Console) -> Outcome {
        // What it prints is a script, whatever the file is called.
        self.output.keep_existing("there already")?;
        let inputs = assignments(&self.inputs)?;
        let Some(name) = &self.creature else {
            let options = self.sources.rules.options()?;
            let game =
                Games::load_one(&Disk, self.game.as_deref().unwrap_or_default(), Path::new(""), &options)?;
            let nothing = Nothing::new(&game, &inputs).map_err(Failure::Problems)?;
            return self
                .print(console, &nothing.creature(if self.random.is_some() { "Random" } else { "Build" }));
        };
        let (project, choices) = (self.sources.open()?, Choices { creatures: vec![name.clone()], inputs });
        let bestiary = project.bestiary(&choices);
        let with_causes = |problems: Vec<_>| {
            Failure::Problems(if bestiary.problems.is_empty() { problems } else { bestiary.problems.clone() })
        };
        let member = bestiary.only(name).map_err(|problem| with_causes(vec![problem]))?;
        let creature = bestiary
            .creature(member)
            .map_err(|problems| Failure::Problems([&bestiary.problems[..], &problems].concat()))?;
        if !self.write {
            return self.print(console, &creature);
        }
        let Some(builds) = self.search(console, &creature)? else { return Ok(Status::Found) };
        let (block, project) = (creature.edited(&builds[0].revision), with_heirs(&self.sources, &project));
        let (_, member) = project.creature(&Address::of(&bestiary, member))?;
        let rewrite = |control: &Control| {
            project.with_search_scripts(|scripts| {
                search::rewrite(scripts, member, block, &self.searching.vary, control)
            })
        };
        let (fixes, _) = self.searching.run(console, rewrite);
        present(console, &project, &fixes, true)?;
        Ok(if fixes.creatures.values().all(Fix::is_done) { Status::Done } else { Status::Found })
    }

    /// With no build, the output file is left as it was.
    fn print(&self, console: &mut Console, creature: &Creature) -> Outcome {
        let Some(builds) = self.search(console, creature)? else { return Ok(Status::Found) };
        self.output
            .save(console, |console| console.print(&search::script(creature, &builds)).map(|()| Status::Done))
    }

    /// Says on standard error how the search ended, and gives its builds if it has any.
    fn search(
        &self,
        console: &mut Console,
        creature: &Creature,
    ) -> Result<Option<Vec<search::Build>>, Failure> {
        let seed = self.seed.unwrap_or_else(|| getrandom::u32().unwrap_or_default().into());
        let purpose = match (&self.maximize, &self.minimize, self.random) {
            (Some(goal), ..) => Purpose::Maximize(goal.clone()),
            (_, Some(goal), _) => Purpose::Minimize(goal.clone()),
            (.., Some(count)) => Purpose::Random { count, seed },
            _ => Purpose::Finish,
        };
        let (vary, conditions) = (self.searching.vary.clone(), self.conditions.clone());
        let request = Request { purpose, vary, conditions, keeps_expectations: self.write };
        let (answer, elapsed) =
            self.searching.run(console, |control| search::build(creature, &request, control));
        let answer = answer.map_err(Failure::Problems)?;
        console.name_rules(creature.game);
        let goal = self.maximize.as_ref().or(self.minimize.as_ref()).map_or("", |goal| goal.trim());
        let (line, builds) = match (answer, self.random) {
            (Answer::Built { builds, .. }, Some(count)) if builds.len() < count => {
                (words::shortfall(builds.len(), count), Some(builds))
            }
            (Answer::Built { builds, .. }, Some(count)) => {
                (format!("{}, from --seed {seed}", counted(count, "creature")), Some(builds))
            }
            (Answer::Built { builds, proof }, None) => {
                let value =
                    builds[0].goal.as_ref().map_or(String::new(), |value| format!(": {goal} = {value}"));
                (words::proof(&proof, elapsed) + &value, Some(builds))
            }
            (Answer::Impossible(clash), _) => {
                console.print_error(&format!(
                    "no legal build exists{}",
                    words::clash(&clash, console.error_palette)
                ));
                return Ok(None);
            }
            (Answer::Unbounded { growing, example }, _) => {
                console.print_error(&example.block);
                (format!("{goal} has no bound: {}", words::growth(&growing)), None)
            }
            (Answer::NotFound(proof), _) => (words::not_found(&proof, elapsed), None),
        };
        console.remark(&line);
        Ok(builds)
    }
}
