//! Each value that a roll or a formula of rolls can have, with its chance.

use super::mean::strictly_between;
use super::{Distribution, Number, Real};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spread {
    /// From the lowest.
    pub values: Vec<Possibility>,
    /// Whether values go on past the listed ones, as they do when dice explode.
    pub is_open_below: bool,
    pub is_open_above: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Possibility {
    pub value: Number,
    pub chance: Real,
    /// The chance of this value or more.
    pub at_least: Real,
}

/// The chances of the values that have been met so far.
#[derive(Default)]
pub struct Histogram {
    /// A value that only a far total of an open end gives has the chance 0.
    chances: BTreeMap<Number, Real>,
}

impl Spread {
    pub fn of_roll(odds: &Distribution) -> Self {
        let values = odds.outcomes().map(|outcome| {
            let value = outcome.total.into();
            Possibility { value, chance: outcome.chance, at_least: odds.at_least(value) }
        });
        Self {
            values: values.collect(),
            is_open_below: odds.is_open_below(),
            is_open_above: odds.is_open_above(),
        }
    }

    /// 1 with this chance, and otherwise 0.
    pub fn of_condition(chance: Real) -> Self {
        let fails = Possibility { value: 0.into(), chance: Real::ONE.minus(chance), at_least: Real::ONE };
        let holds = Possibility { value: 1.into(), chance, at_least: chance };
        Self { values: vec![fails, holds], is_open_below: false, is_open_above: false }
    }

    /// The chance of a value, and of it or more, whether or not it is listed.
    pub fn at(&self, value: Number) -> Possibility {
        match self.values.get(self.values.partition_point(|listed| listed.value < value)) {
            Some(&listed) if listed.value == value => listed,
            next => {
                Possibility { value, chance: Real::ZERO, at_least: next.map_or(Real::ZERO, |it| it.at_least) }
            }
        }
    }

    pub fn varies(&self) -> bool {
        self.values.len() > 1 || self.is_open_below || self.is_open_above
    }
}

impl Histogram {
    pub fn certain(value: Number) -> Self {
        Self { chances: BTreeMap::from([(value, Real::ONE)]) }
    }

    /// Adds the values of one way that a throw can fall, which has this chance.
    pub fn add(&mut self, other: Self, weight: Real) {
        for (value, chance) in other.chances {
            let sum = self.chances.entry(value).or_insert(Real::ZERO);
            *sum = sum.plus(chance.times(weight));
        }
    }

    pub fn finish(self) -> Spread {
        let is_far = |chance: Option<&Real>| chance == Some(&Real::ZERO);
        let (is_open_below, is_open_above) =
            (is_far(self.chances.values().next()), is_far(self.chances.values().next_back()));
        // Rounding must not make a certainty of what is not one.
        let share = |chance: Real, is_certain: bool| match chance.exact() {
            _ if is_certain => Real::ONE,
            Some(_) if chance != Real::ONE => chance,
            _ => strictly_between(chance.to_f64(), 0.0, 1.0),
        };
        let (mut values, mut sum, count) = (Vec::new(), Real::ZERO, self.chances.len());
        for (index, (value, chance)) in self.chances.into_iter().enumerate().rev() {
            if chance != Real::ZERO {
                sum = sum.plus(chance);
                values.push(Possibility {
                    value,
                    chance: share(chance, count == 1),
                    at_least: share(sum, index == 0),
                });
            }
        }
        values.reverse();
        Spread { values, is_open_below, is_open_above }
    }
}
