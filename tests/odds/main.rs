//! Rolls, their odds, and the numbers that hold them, through the library and the commands.

mod command;
mod decimals;
mod every_throw;
mod formulas;
mod matchups;
mod questions;
mod reals;
mod spellings;
#[path = "../support/mod.rs"]
mod support;

use proptest::test_runner::{Config, RngSeed};
use statwright::{Distribution, Number, Real, Roll};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}

fn roll(text: &str) -> Roll {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn odds(text: &str) -> Distribution {
    Distribution::of(&roll(text)).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn number(text: &str) -> Number {
    text.parse().unwrap()
}

fn real(text: &str) -> Real {
    number(text).into()
}

fn is_uncertain(chance: Real) -> bool {
    chance.compare(Real::ZERO).is_gt() && chance.compare(Real::ONE).is_lt()
}
