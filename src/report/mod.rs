//! Results as text, JSON and other formats. Knows nothing of files.

#[cfg(feature = "cli")]
pub mod audit;
#[cfg(feature = "cli")]
pub mod book;
#[cfg(feature = "cli")]
pub mod build;
pub mod coverage;
#[cfg(feature = "cli")]
pub mod diff;
#[cfg(feature = "cli")]
pub mod differences;
#[cfg(feature = "cli")]
mod document;
pub mod explain;
#[cfg(feature = "cli")]
mod fair;
#[cfg(feature = "cli")]
pub mod fix;
pub mod github;
pub mod json;
pub mod listing;
pub mod markdown;
#[cfg(feature = "cli")]
mod names;
pub mod odds;
#[cfg(feature = "cli")]
mod page;
mod palette;
#[cfg(feature = "cli")]
mod problem;
#[cfg(feature = "cli")]
pub mod publish;
#[cfg(feature = "cli")]
pub mod snapshot;
mod summary;
mod table;
pub mod text;
pub mod tournament;
pub mod versus;

#[cfg(feature = "cli")]
pub use names::Length;
pub use palette::{COLUMNS, Ink, Palette};
#[cfg(feature = "cli")]
pub use problem::write_problem;
pub use summary::{Summary, counted};
use text::place_words;
