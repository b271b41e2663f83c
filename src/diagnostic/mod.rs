//! Problems as data. Knows nothing of how they are printed.

mod problem;
mod suggestion;

pub use problem::{Code, Label, Problem, Problems, Severity};
pub use suggestion::{closest, quote};
