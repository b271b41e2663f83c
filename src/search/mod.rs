//! Build, fix and audit, for any game. Knows nothing of files or output formats.
//!
//! A task's checks are translated into constraints on whole numbers, which allow every legal build and perhaps
//! more. Branch and bound finds points that keep to them, and the evaluator judges each one.

#[cfg(test)]
mod agreement;
mod audit;
mod build;
mod clash;
mod control;
mod distance;
mod encode;
mod finish;
mod fix;
mod formulation;
mod frames;
mod mend;
mod optimum;
mod plan;
mod random;
mod request;
mod script;
mod solver;
mod space;
mod start;
mod survey;
mod task;
mod translate;

pub use audit::{Audit, Extreme, Finding, FindingKind, Setting, audit};
pub use build::{Answer, Build, Proof, Purpose, Request, build};
pub use clash::{Clash, Demand, DemandKind};
pub use control::{Control, Progress};
pub use fix::{Fix, Fixes, Scripts, fix, rewrite};
pub use script::script;

use crate::creature::Revision;

/// How the search for one build ended.
enum Outcome {
    Found(Revision, Proof),
    Impossible,
    NotFound(Proof),
}
