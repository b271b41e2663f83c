//! Questions about games and creatures, such as why a number is what it is, or what a rule change does.
//! The answers are plain data. Knows nothing of how they look.

pub mod coverage;
pub mod diff;
pub mod explain;
pub mod odds;
pub mod prices;
pub mod query;
pub mod rename;
pub mod respelling;
pub mod triage;
pub mod versus;
pub mod vocabulary;
