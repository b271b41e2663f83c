//! One creature against another.

use super::input::assignments;
use super::{Creature, Input, OwnedPart};
use crate::diagnostic::{Code, Problem, Problems};
use crate::eval::BoundMatchup;
use crate::report::versus;
use serde::{Serialize, Serializer};

/// What a game's `matchup` rules make of two creatures. It serialises as `versus --format json`.
#[derive(Clone, Debug)]
pub struct Matchup {
    results: Vec<OwnedPart>,
    problems: Vec<Problem>,
    json: serde_json::Value,
}

impl Creature<'_> {
    /// Runs the matchup with this creature as the attacker, and with these inputs of the matchup's own.
    pub fn versus(&self, target: &Creature, inputs: &[(&str, Input)]) -> Result<Matchup, Problems> {
        if !std::ptr::eq(self.game(), target.game()) {
            let problem = Code::WrongType.says("a matchup needs two creatures of one `Game`");
            return Err(problem.help("move one of them with `under`").into());
        }
        let inputs = assignments(inputs);
        let matchup = BoundMatchup::new(self.game(), &inputs)?;
        let result = self.ask(|attacker| target.ask(|target| matchup.run(attacker, target)))?;
        Ok(Matchup {
            json: serde_json::json!(versus::Json(&result)),
            results: result.results.into_iter().map(OwnedPart::from).collect(),
            problems: result.problems,
        })
    }
}

impl Matchup {
    /// The stats for each item that the rules run over, such as each attack. If they run once, there is one.
    pub fn results(&self) -> &[OwnedPart] {
        &self.results
    }

    /// What the matchup's own checks found.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

impl Serialize for Matchup {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(to)
    }
}
