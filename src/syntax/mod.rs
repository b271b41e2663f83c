//! Scripts, rules and YAML as trees with places. The only user of pest and serde_yaml.
//! Knows nothing of what names mean.

pub mod cursor;
pub mod edit;
mod expectation;
pub mod format;
pub mod formula;
mod formula_reader;
mod gist;
mod grammar;
mod habits;
mod pieces;
pub mod rules;
mod rules_reader;
pub mod script;
mod script_reader;
pub mod spreadsheet;
mod words;
pub mod yaml;
mod yaml_text;

pub use gist::{gist, one_line};
pub use words::{quoted, split_outside_brackets, unquote};
