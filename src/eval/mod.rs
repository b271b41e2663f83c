//! The one evaluator: a game and a creature give a sheet, problems and, if asked, a trace.
//! Knows nothing of files or output formats.

mod at_hand;
mod breaches;
mod builtins;
mod evaluator;
mod findings;
mod formula;
mod holder;
mod loops;
mod matchup;
mod sheet;
mod stat_block;
mod trace;
mod wording;

pub use breaches::{Breach, Ground};
pub use evaluator::Evaluator;
pub use findings::{Tally, Verdict};
pub use holder::HolderId;
pub use matchup::MatchupResult;
pub use sheet::{Part, Parts, Sheet, Stat};
pub use stat_block::{Fact, Section, StatBlock};
pub use trace::{Event, NoTrace, Step, Trace, Tracer};
