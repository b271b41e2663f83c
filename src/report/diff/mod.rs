//! A diff as text, Markdown, HTML or JSON. All but JSON and patch notes print one outline.

mod chart;
mod document;
pub mod json;
mod notes;
mod outline;
mod text;
mod words;

pub use notes::patch_notes;
pub use outline::{Outline, summary};
