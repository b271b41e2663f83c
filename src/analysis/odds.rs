//! The odds of any formula: each value that it can have, and how likely that is.

use crate::creature::{Block, Creature};
use crate::diagnostic::{Code, Problems, quote};
use crate::eval::{Evaluator, NoTrace};
use crate::rulebook::{CREATURE, Game};
use crate::source::Place;
use crate::value::{Figure, Histogram, Roll, Spread};

#[derive(Clone, Debug)]
pub struct Odds {
    /// As it was written.
    pub formula: String,
    /// The creature that the formula read.
    pub creature: Option<String>,
    /// What is thrown, if that is a single roll.
    pub roll: Option<Roll>,
    /// The mean, or for a condition the chance that it holds.
    pub average: Figure,
    /// A condition is 1 where it holds, and otherwise 0.
    pub spread: Spread,
}

impl Odds {
    /// A roll, a formula of rolls or a condition, which may read the creature.
    pub fn of_creature(formula: &Place, creature: &Creature) -> Result<Self, Problems> {
        let compiled = creature.game.compile_odds(formula).map_err(Problems)?;
        let mut evaluator = Evaluator::<NoTrace>::new(creature.game);
        let root = evaluator.add(creature);
        let value = evaluator.evaluate(root, &compiled.expr);
        let found = value.as_real().and_then(|real| {
            let (average, (roll, spread)) = if value.is_chance() {
                (Figure::Chance(real), (None, Spread::of_condition(real)))
            } else if compiled.is_fixed {
                (evaluator.figure(value)?, (None, Histogram::certain(real.to_number().ok()?).finish()))
            } else {
                (Figure::Mean(real), evaluator.spread(root, &compiled.expr)?)
            };
            let (formula, creature) = (formula.text().to_owned(), Some(creature.own.name.to_string()));
            Some(Self { formula, creature, roll, average, spread })
        });
        found.ok_or_else(|| {
            let mut problems = evaluator.problems();
            if problems.is_empty() {
                let problem = Code::CannotEvaluate.says(format!("{} has no value", quote(formula.text())));
                problems.push(problem.at(formula.clone()));
            }
            Problems(problems)
        })
    }

    /// The same, for a formula that reads a game's tables and rulings. Inputs are these, or their defaults.
    pub fn in_game(formula: &Place, game: &Game, inputs: &[Block]) -> Result<Self, Problems> {
        let nobody = Block::new(CREATURE, "".into(), &formula.source, formula.span);
        let nobody = Creature::new(game, Vec::new(), nobody, inputs, &mut Vec::new());
        Ok(Self { creature: None, ..Self::of_creature(formula, &nobody)? })
    }

    /// The same, for a formula that names nothing.
    pub fn alone(formula: &Place) -> Result<Self, Problems> {
        let loaded = Game::load(&[], &[]);
        Self::in_game(formula, &loaded.game.ok_or(Problems(loaded.problems))?, &[])
    }

    pub fn is_condition(&self) -> bool {
        matches!(self.average, Figure::Chance(_))
    }
}
