//! Results as text, JSON and other formats. Knows nothing of files.

pub mod explain;
pub mod json;
mod palette;
mod problem;
mod summary;
pub mod text;
pub mod versus;

pub use palette::{COLUMNS, Ink, Palette};
pub use problem::write_problem;
pub use summary::{Summary, counted};
