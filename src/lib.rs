//! A rules interpreter for tabletop game designers.
//!
//! A [`Game`] is a folder of YAML tables and rules. It turns a script into a [`Sheet`] for each creature.
//!
//! ```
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
#[cfg(feature = "bench")]
pub use project::timing::time_evaluation;
pub use rulebook::Game;
pub use source::Place;
pub use value::{
    ArithmeticError, Comparison, Dice, Distribution, Explosion, Figure, Keep, Number, NumberError, Outcome,
    Real, Roll, RollError, Rounding,
};
