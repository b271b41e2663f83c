//! Finds legal builds.

use super::input::assignments;
use super::{Creature, Input};
use crate::creature::{self, Nothing};
use crate::diagnostic::Problems;
use crate::rulebook::Game;
use crate::search::{self, Answer, Control, Proof, Purpose, Request};
use crate::source::Place;
use crate::value::Figure;
use std::time::Duration;

/// What to look for. It runs on the caller's thread and reads no clock, so it always gives the same answer.
#[derive(Clone, Debug)]
#[must_use]
pub struct Search {
    request: Request,
    effort: Duration,
}

/// How a search ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Found<'g> {
    /// One build, or as many different random ones as could be found.
    Builds(Vec<Build<'g>>),
    /// No build is legal, as the rules and conditions at these places cannot all hold.
    Impossible(Vec<Place>),
    /// The goal has no bound, as these inputs or parts can grow for ever.
    Unbounded(Vec<String>),
    /// The effort ran out, with no build found and none ruled out.
    Nothing,
}

/// A legal creature that a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Build<'g> {
    /// Ready for any other question.
    pub creature: Creature<'g>,
    /// The same, as a script that stands alone.
    pub script: String,
    /// The value of the goal, if there was one.
    pub goal: Option<Figure>,
    /// Whether it is proved that no build is better.
    pub is_best: bool,
}

impl Search {
    /// A legal build, in the creature's own proportions.
    pub fn finish() -> Self {
        Self::with_purpose(Purpose::Finish)
    }

    /// The legal build in which a formula is highest.
    pub fn maximize(formula: impl Into<String>) -> Self {
        Self::with_purpose(Purpose::Maximize(formula.into()))
    }

    /// The legal build in which a formula is lowest.
    pub fn minimize(formula: impl Into<String>) -> Self {
        Self::with_purpose(Purpose::Minimize(formula.into()))
    }

    /// So many varied, legal builds.
    pub fn random(count: usize, seed: u64) -> Self {
        Self::with_purpose(Purpose::Random { count, seed })
    }

    /// Takes only builds for which this condition holds too.
    pub fn require(mut self, condition: impl Into<String>) -> Self {
        self.request.conditions.push(condition.into());
        self
    }

    /// Adds an input or a kind of part that may change. With none, the game's `builder` lines say.
    pub fn vary(mut self, name: impl Into<String>) -> Self {
        self.request.vary.push(name.into());
        self
    }

    /// Allows the work that would take about this long, in place of ten seconds.
    pub fn effort(self, effort: Duration) -> Self {
        Self { effort, ..self }
    }

    fn with_purpose(purpose: Purpose) -> Self {
        Self { request: Request { purpose, ..Request::default() }, effort: Control::default().time_limit }
    }

    fn run<'g>(&self, game: &'g Game, start: &creature::Creature) -> Result<Found<'g>, Problems> {
        let control = Control { time_limit: self.effort, ..Control::default() };
        let (builds, proof) = match search::build(start, &self.request, &control).map_err(Problems)? {
            Answer::Built { builds, proof } => (builds, proof),
            Answer::Impossible(clash) if !clash.problems.is_empty() => return Err(Problems(clash.problems)),
            Answer::Impossible(clash) => {
                return Ok(Found::Impossible(clash.demands.into_iter().map(|demand| demand.place).collect()));
            }
            Answer::Unbounded { growing, .. } => return Ok(Found::Unbounded(growing)),
            Answer::NotFound(_) => return Ok(Found::Nothing),
        };
        let read = |build: search::Build| {
            let script = search::script(start, std::slice::from_ref(&build));
            let creature = Creature::first_of(game, "build", &script)?;
            Ok(Build { creature, script, goal: build.goal, is_best: proof == Proof::Proved })
        };
        builds.into_iter().map(read).collect::<Result<_, _>>().map(Found::Builds)
    }
}

impl Game {
    /// Searches from nothing but a name and these inputs, which stay as they are.
    pub fn build(
        &self,
        name: &str,
        inputs: &[(&str, Input)],
        search: &Search,
    ) -> Result<Found<'_>, Problems> {
        let inputs = assignments(inputs);
        search.run(self, &Nothing::new(self, &inputs).map_err(Problems)?.creature(name))
    }
}

impl<'g> Creature<'g> {
    /// Searches from this creature. An input that was given by [`Creature::with`] stays as it is.
    pub fn build(&self, search: &Search) -> Result<Found<'g>, Problems> {
        self.ask(|creature| search.run(self.game(), creature))
    }
}
