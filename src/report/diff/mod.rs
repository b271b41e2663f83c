//! A diff as text, Markdown, HTML or JSON. All but JSON print one outline.

mod chart;
mod document;
pub mod json;
mod outline;
mod text;
mod words;

pub use outline::{Outline, summary};
