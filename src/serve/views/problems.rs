//! Problems, as the page lists them.

use crate::diagnostic::{self, Severity};
use crate::limits;
use indexmap::IndexMap;
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct Problem {
    code: String,
    #[ts(type = r#""error" | "warning" | "waived""#)]
    severity: &'static str,
    message: String,
    /// For a waived problem, why it is waived.
    help: Option<String>,
    file: Option<String>,
    line: Option<usize>,
    /// Whether a script could waive it.
    waivable: bool,
    /// How many more places have the same problem.
    repeats: usize,
}

impl From<&diagnostic::Problem> for Problem {
    fn from(problem: &diagnostic::Problem) -> Self {
        Self {
            code: problem.code.to_string(),
            severity: problem.severity.word(),
            message: problem.message.clone(),
            help: problem.help.clone(),
            file: problem.place().map(|place| place.file().to_owned()),
            line: problem.place().map(|place| place.line()),
            waivable: matches!(problem.severity, Severity::Warning | Severity::Error),
            repeats: 0,
        }
    }
}

pub fn each(problems: &[diagnostic::Problem]) -> Vec<Problem> {
    problems.iter().take(limits::PROBLEMS_PRINTED).map(Problem::from).collect()
}

/// Each message once, at its first place.
pub fn grouped<'p>(problems: impl IntoIterator<Item = &'p diagnostic::Problem>) -> Vec<Problem> {
    let mut groups = IndexMap::<&str, Problem>::new();
    for problem in problems {
        groups
            .entry(&problem.message)
            .and_modify(|first| first.repeats += 1)
            .or_insert_with(|| problem.into());
    }
    groups.into_values().take(limits::PROBLEMS_PRINTED).collect()
}
