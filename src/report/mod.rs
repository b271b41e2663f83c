//! Results as text, JSON and other formats. Knows nothing of files.

pub mod book;
pub mod coverage;
pub mod diff;
mod document;
pub mod explain;
pub mod json;
pub mod listing;
mod markdown;
pub mod odds;
mod page;
mod palette;
mod problem;
pub mod publish;
pub mod snapshot;
mod summary;
mod table;
pub mod text;
pub mod tournament;
pub mod versus;

pub use palette::{COLUMNS, Ink, Palette};
use problem::place_words;
pub use problem::write_problem;
pub use summary::{Summary, counted};
