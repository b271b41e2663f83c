//! Texts, places in them, and how names are compared. Knows nothing else.

mod name;
mod order;
mod place;
mod text;

pub use name::{NameMap, name_hash, normal_name, same_name, title_case, trim_blanks, without_signs};
pub use order::sort_key;
pub use place::{Place, Span};
pub use text::{Source, printable, printable_lines};
