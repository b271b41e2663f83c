//! What other programs call. Each question goes to the code that answers it for the command line.

mod bestiary;
mod build;
mod creature;
mod draft;
mod explanation;
mod game;
mod input;
mod matchup;
mod odds;
mod sheet;

pub use bestiary::Bestiary;
pub use build::{Build, Found, Search};
pub use creature::Creature;
pub use draft::Draft;
pub use explanation::{Explanation, Reason};
pub use input::Input;
pub use matchup::Matchup;
pub use odds::Odds;
pub use sheet::{OwnedPart, OwnedSheet};
