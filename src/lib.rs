//! A rules interpreter for tabletop game designers, to run inside your own program.
//!
//! A [`Game`] is a folder of YAML tables and rules, and a [`Creature`] of it answers what the commands answer.
//!
//! ```toml
//! [dependencies]
//! statwright = { path = "../statwright", default-features = false }
//! ```
//!
//! The default feature, `cli`, is the command with its workbench, language server and workbooks. Without it the crate also builds for `wasm32-unknown-unknown`, where the solver behind builds reads the clock through `wasm-bindgen`; nothing else calls an import. `cargo run --example duel` runs a short program.
//!
//! # A creature from typed values
//!
//! ```rust
//! use statwright::{Draft, Game, Verdict};
//!
//! let game = Game::built_in("monster-guide")?;
//! let draft = Draft::named("Imp")
//!     .set("template", "Outsider")
//!     .set("rank", 1)
//!     .set("size", "Small")
//!     .set("spend.health", 6)
//!     .set("spend.attack", 7)
//!     .part("power", Draft::of("Flight"));
//! let imp = game.creature(&draft)?;
//!
//! let sheet = imp.sheet();
//! assert_eq!(sheet.verdict(), Verdict::Legal);
//! assert_eq!(sheet.stat("health").unwrap().to_string(), "5");
//! assert_eq!(serde_json::to_value(&sheet)?["stats"]["health"], 5);
//!
//! // What if Small cost one more?
//! let harsher = game.with_cell("sizes.Small.health", -2)?;
//! assert_eq!(imp.under(&harsher)?.sheet().stat("health").unwrap().to_string(), "4");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Call | As the command |
//! | --- | --- | --- |
//! | Load a game | [`Game::built_in`], [`Game::open`], [`Game::from_memory`] | |
//! | Get a creature | [`Game::creature`] from a [`Draft`]; [`Game::bestiary`] from scripts | |
//! | Read its results | [`Creature::sheet`], [`Bestiary::sheets`] | `show` |
//! | Ask why | [`Creature::explain`], [`Creature::explain_problems`] | `explain` |
//! | Change an input | [`Creature::with`] | `--with` |
//! | Change a rule | [`Game::with_cell`] or [`Game::with_ruling`], then [`Creature::under`] | `--set`, `--ruling` |
//! | Run a matchup | [`Creature::versus`] | `versus` |
//! | Get chances | [`Odds::of`], [`Game::odds`], [`Creature::odds`] | `odds` |
//! | Find a build | [`Game::build`] or [`Creature::build`], with a [`Search`] | `build` |
//!
//! Sheets, explanations, matchups, odds and [`Problems`] borrow nothing, and serialise with serde in the shapes of the commands' JSON. Threads can share a game and its creatures.
//!
//! An `Err` means that something could not be read or worked out. A creature that breaks a rule is no error: its sheet has the verdict and the problems.
//!
//! # Many creatures
//!
//! [`Game::evaluate`] is the quickest way through a script. Its [`Sheet`]s borrow their names from the game.
//!
//! ```rust
//! use statwright::{Game, Verdict};
//!
//! let game = Game::built_in("monster-guide")?;
//! let script = r#"
//!     use monster-guide
//!     creature "Imp" { template: Outsider, rank: 1, size: Small, spend { health: 5, attack: 7 } }
//! "#;
//! let imp = &game.evaluate("imp.creature", script)?[0];
//!
//! assert_eq!(imp.verdict, Verdict::Legal);
//! assert_eq!(imp.creature.stat("health").unwrap().to_string(), "4");
//! # Ok::<(), statwright::Problems>(())
//! ```

#![warn(missing_docs)]
// Much of the core serves only the front ends. The default build finds what nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
#[cfg(feature = "cli")]
pub mod cli;
mod creature;
mod diagnostic;
mod eval;
#[cfg(feature = "cli")]
mod exchange;
mod files;
mod library;
mod limits;
#[cfg(feature = "cli")]
mod lsp;
mod project;
mod report;
mod rulebook;
mod search;
#[cfg(feature = "cli")]
mod serve;
#[cfg(feature = "cli")]
mod snapshots;
mod source;
mod syntax;
mod threads;
mod value;
#[cfg(feature = "cli")]
mod workspace;

pub use diagnostic::{Label, Problem, Problems, Severity};
pub use eval::{Part, Parts, Sheet, Stat, Verdict};
pub use library::{
    Bestiary, Build, Creature, Draft, Explanation, Found, Input, Matchup, Odds, OwnedPart, OwnedSheet,
    Reason, Search,
};
#[cfg(feature = "bench")]
pub use project::timing::time_evaluation;
pub use rulebook::Game;
pub use source::Place;
pub use value::{
    ArithmeticError, Comparison, Dice, Distribution, Explosion, Figure, Keep, Number, NumberError, Outcome,
    Real, Roll, RollError, Rounding,
};
