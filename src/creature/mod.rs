//! Scripts bound to games: typed inputs and inheritance. Knows nothing of evaluation.

mod ancestry;
mod bestiary;
mod bind;
mod block;
mod edit;
mod grants;
pub mod import;
mod inherit;
mod named;
mod phrase;
mod remarks;
mod revision;
mod script;
mod script_set;

pub use bestiary::{Bestiary, Choices};
pub use bind::bind_inputs;
pub use block::{Block, Expectation, Given, Waiver, Written};
pub use edit::{Change, PartStep, first_value, new_creature};
pub use inherit::Creature;
pub use phrase::read_head;
pub use revision::{Nothing, Revision, granted_parts, without_stale_removals};
pub use script::{Declared, Script};
pub use script_set::ScriptSet;

/// The code of a pinned figure that does not hold.
pub const EXPECT_FAILED: &str = "expect-failed";
