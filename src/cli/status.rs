//! How a command ends: its exit status, or why it stopped early.

use crate::diagnostic::{Problem, Problems};
use crate::report::Summary;
use std::io;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// An illegal creature, or a difference.
    Found = 1,
    /// Something could not be read or evaluated.
    Failed = 2,
}

/// Why a command stopped early.
pub enum Failure {
    Problems(Vec<Problem>),
    Output(io::Error),
}

impl Status {
    /// `illegal` is what an illegal creature gives, which differs by command.
    pub fn of(summary: &Summary, illegal: Self, deny_warnings: bool) -> Self {
        let statuses = [
            (summary.has_failures(), Self::Failed),
            (summary.illegal > 0, illegal),
            (deny_warnings && summary.problems.warnings > 0, Self::Found),
        ];
        statuses
            .into_iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, status)| status)
            .max()
            .unwrap_or(Self::Done)
    }

    pub fn of_problems(problems: &[Problem]) -> Self {
        if problems.iter().any(Problem::is_fatal) { Self::Failed } else { Self::Done }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Problems(vec![problem])
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self::Problems(problems.0)
    }
}
