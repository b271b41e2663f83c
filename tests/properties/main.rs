//! Seeded property tests.

mod mangling;
mod numbers;
mod order;
mod plain_lines;
#[path = "../support/mod.rs"]
mod support;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}

/// A game's rules and YAML files, as paths from the checkout.
fn files_of(game: &str) -> Vec<String> {
    let entries = std::fs::read_dir(support::checkout().join("rules").join(game))
        .unwrap()
        .flatten()
        .filter(|entry| entry.path().is_file());
    let mut files: Vec<String> =
        entries.map(|entry| format!("rules/{game}/{}", entry.file_name().display())).collect();
    files.sort();
    files
}

/// A copy of a game, with the worked cases for it as `cases.creature`.
fn copy_of(game: &str) -> support::Sandbox {
    let sandbox = support::Sandbox::new();
    files_of(game).iter().for_each(|file| sandbox.copy_in(file));
    sandbox.write(
        "cases.creature",
        std::fs::read(support::checkout().join(format!("tests/games/cases/{game}.creature"))).unwrap(),
    );
    sandbox
}

const GAMES: [&str; 2] = ["monster-guide", "building-creatures"];
