//! Scripts, rules and tables, and what is said when they are wrong.

mod composition;
mod failures;
mod formulas;
mod house_rules;
mod inheritance;
mod known_faults;
mod limit_edges;
mod limits;
mod names;
mod ordinary_files;
mod problem_texts;
mod ranges;
mod spreadsheet_habits;
#[path = "../support/mod.rs"]
mod support;
mod yaml_traps;

use support::Sandbox;

/// A game called `g` with these rules and other files, and a script with these creatures.
fn game(rules: &str, files: &[(&str, &str)], creatures: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[("rules/g/game.yaml", "title: G"), ("rules/g/main.rules", rules)]);
    files.iter().for_each(|(name, text)| sandbox.write(&format!("rules/g/{name}"), text));
    sandbox.write("test.creature", format!("use g\n{creatures}"));
    sandbox
}

/// The creature of this name, from a run that must end with status 0.
#[track_caller]
fn shown(sandbox: &Sandbox, name: &str) -> serde_json::Value {
    support::creature(&sandbox.run(&["show", "--format", "json"]).ends_with(0), name)
}

/// A Monster Guide script.
fn monsters(creatures: &str) -> Sandbox {
    Sandbox::with(&[("test.creature", &format!("use monster-guide\n{creatures}"))])
}
