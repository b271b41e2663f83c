//! Scripts, rules, YAML and CSV as trees with places. The only user of pest and serde_yaml.
//! Knows nothing of what names mean.

mod builder_reader;
pub mod cursor;
pub mod edit;
mod expectation;
pub mod format;
pub mod formula;
mod formula_reader;
mod gist;
mod grammar;
mod habits;
mod key;
mod pieces;
mod plain_line;
pub mod rules;
mod rules_reader;
pub mod script;
mod script_reader;
pub mod spreadsheet;
mod words;
pub mod yaml;

pub use formula_reader::unreadable_roll;
pub use gist::{gist, one_line};
pub use key::Key;
pub use words::{quoted, split_outside_brackets, unquote};

use crate::diagnostic::{Code, Problem};
use crate::limits;
use crate::source::Place;

fn too_deep(place: Place) -> Problem {
    Code::TooLarge.says(format!("this is nested more than {} deep", limits::NESTING)).at(place)
}
