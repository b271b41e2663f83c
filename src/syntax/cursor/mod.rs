//! What stands around an editor's cursor, in a file that may be half typed.

mod formula;
mod script;
mod unread;
mod yaml;

pub use formula::{FormulaCursor, Heading, Local};
pub use script::{On, ScriptCursor};
pub use unread::{declared_names, yaml_keys};
pub use yaml::YamlCursor;

use crate::source::{Span, trim_blanks};

/// A stretch of a text without the blanks at its ends, unless they reach to the cursor.
fn around(offset: usize, stretch: &str, text: &str) -> Span {
    match Span::of(trim_blanks(stretch), text).range() {
        solid if solid.is_empty() => Span::new(offset, offset),
        solid => Span::new(solid.start.min(offset), solid.end.max(offset)),
    }
}
