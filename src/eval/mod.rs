//! The one evaluator: a game and a creature give a sheet, problems and, if asked, a trace.
//! Knows nothing of files or output formats.

#[cfg(test)]
mod agreement;
mod at_hand;
mod builtins;
mod evaluator;
mod failure;
mod findings;
mod formula;
mod inherited;
mod inputs;
mod instance;
mod judging;
mod links;
mod lists;
mod loops;
mod margins;
mod matchup;
mod odds;
mod parts;
mod sheet;
mod slots;
mod stat_block;
mod trace;
mod violations;
mod wording;

pub use evaluator::Evaluator;
pub use findings::{Tally, Verdict};
pub use inputs::{InputValue, Inputs};
pub use instance::{InstanceId, ROOT};
pub use judging::Judgements;
pub use margins::{Limited, Margin};
pub use matchup::{BoundMatchup, MatchupResult, Pairing};
pub use sheet::{Part, Parts, Sheet, Stat};
pub use stat_block::{Fact, Section, StatBlock};
pub use trace::{Event, NoTrace, Replaceable, StandIn, Step, StepId, Trace, Tracer};
pub use violations::{Trigger, Violation};
