//! Questions about a game's matchup: why a figure is what it is, and who beats whom.

mod explain;
mod tournament;

pub use explain::explain;
pub use tournament::{Contest, Entrant, Tournament, size};

use crate::diagnostic::{Code, Problem, quote};
use crate::eval::BoundMatchup;

fn unknown_stat(matchup: &BoundMatchup, name: &str) -> Problem {
    Code::UnknownName
        .says(format!("the matchup of {} has no stat called {}", matchup.game.name(), quote(name)))
        .suggest(name, matchup.stats().into_iter().map(|stat| &stat.key))
}
