//! The chances of a roll, a formula of rolls or a condition.

use super::Creature;
use crate::analysis::odds;
use crate::diagnostic::Problems;
use crate::report;
use crate::rulebook::Game;
use crate::source::{Place, Source};
use crate::value::{Figure, Number, Real};
use serde::{Serialize, Serializer};

/// How likely each value of a formula is. A condition is 1 where it holds, and otherwise 0.
///
/// It serialises as `odds --format json`.
#[derive(Clone, Debug)]
pub struct Odds(odds::Odds);

impl Game {
    /// The odds of a formula that may read this game's tables and rulings.
    pub fn odds(&self, formula: &str) -> Result<Odds, Problems> {
        odds::Odds::in_game(&place(formula), self, &[]).map(Odds)
    }
}

impl Creature<'_> {
    /// The odds of a formula that may read this creature, such as `d20 + attack >= 15`.
    pub fn odds(&self, formula: &str) -> Result<Odds, Problems> {
        self.ask(|creature| odds::Odds::of_creature(&place(formula), creature).map(Odds))
    }
}

impl Odds {
    /// The odds of a formula that names nothing, such as `4d6kh3`.
    pub fn of(formula: &str) -> Result<Self, Problems> {
        odds::Odds::alone(&place(formula)).map(Self)
    }

    /// The mean, or for a condition the chance that it holds.
    pub fn average(&self) -> &Figure {
        &self.0.average
    }

    /// The chance of just this value.
    pub fn chance_of(&self, value: impl Into<Number>) -> Real {
        self.0.spread.at(value.into()).chance
    }

    /// The chance of this value or more.
    pub fn at_least(&self, value: impl Into<Number>) -> Real {
        self.0.spread.at(value.into()).at_least
    }

    /// Each value and its chance, from the lowest. Where dice explode, values go on past those listed.
    pub fn outcomes(&self) -> impl Iterator<Item = (Number, Real)> {
        self.0.spread.values.iter().map(|it| (it.value, it.chance))
    }
}

impl Serialize for Odds {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        report::odds::serialised(std::slice::from_ref(&self.0)).serialize(to)
    }
}

fn place(formula: &str) -> Place {
    Place::whole(&Source::argument("odds", formula.trim()))
}
