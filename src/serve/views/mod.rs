//! What the page is sent. Its types are generated from these.

pub mod audit;
mod conflicts;
pub mod creature;
pub mod effect;
pub mod form;
pub mod list;
pub mod matchup;
pub mod odds;
pub mod plot;
pub mod problems;
pub mod project;
pub mod review;
pub mod rules;

use super::Workbench;
use crate::analysis::diff::Sides;
use crate::diagnostic::Problems;
use crate::eval::{self, Tally};
use crate::project::Project;
use crate::rulebook::{Tables, Type};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use ts_rs::TS;

pub type Answer<T> = Result<T, Problems>;

/// How many rows of a long list are sent at once.
const PAGE: usize = 100;
/// A value with more choices than this is typed, not picked.
const CHOICES_LISTED: usize = 500;

#[derive(Deserialize, TS)]
pub struct Nothing {}

#[derive(Deserialize, TS)]
pub struct OfGame {
    game: String,
}

#[derive(Serialize, TS)]
pub struct Paged<T> {
    items: Vec<T>,
    number: usize,
    size: usize,
    total: usize,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Legal,
    Illegal,
    Unreadable,
}

#[derive(Serialize, TS)]
pub struct Standing {
    verdict: Verdict,
    warnings: usize,
}

/// How a value is entered.
#[derive(Serialize, TS)]
pub struct Control {
    numeric: bool,
    choices: Option<Vec<String>>,
}

impl Workbench {
    /// The project with the what-if in it.
    pub(super) fn shown(&self) -> Arc<Project> {
        Arc::clone(&self.session().what_if.project)
    }

    /// The project without the edits to its rules, and with them.
    fn projects(&self) -> Sides<Arc<Project>> {
        let session = self.session();
        Sides { old: Arc::new(session.before_tuning()), new: Arc::clone(&session.what_if.project) }
    }
}

impl<T> Paged<T> {
    /// One page of a list. If the list has shrunk, a page past its end is its last.
    fn of<I>(all: &[I], number: Option<usize>, show: impl FnMut(&I) -> T) -> Self {
        let number = number.unwrap_or(0).min(all.len().saturating_sub(1) / PAGE);
        let items = all.iter().skip(number * PAGE).take(PAGE).map(show).collect();
        Self { items, number, size: PAGE, total: all.len() }
    }

    fn whole(items: Vec<T>) -> Self {
        Self { number: 0, size: items.len(), total: items.len(), items }
    }
}

impl From<eval::Verdict> for Verdict {
    fn from(verdict: eval::Verdict) -> Self {
        match verdict {
            eval::Verdict::Legal => Self::Legal,
            eval::Verdict::Illegal => Self::Illegal,
            eval::Verdict::Unreadable => Self::Unreadable,
        }
    }
}

impl From<(eval::Verdict, Tally)> for Standing {
    fn from((verdict, tally): (eval::Verdict, Tally)) -> Self {
        Self { verdict: verdict.into(), warnings: tally.warnings }
    }
}

impl Control {
    fn of(tables: &Tables, kind: Type) -> Self {
        let choices = match kind {
            Type::Flag => Some(owned(["no", "yes"])),
            Type::Row(table) if tables.rows_of(table).len() <= CHOICES_LISTED => {
                Some(owned(tables.row_names(table)))
            }
            _ => None,
        };
        Self { numeric: matches!(kind, Type::Integer | Type::Number), choices }
    }
}

fn owned<T: ToString>(texts: impl IntoIterator<Item = T>) -> Vec<String> {
    texts.into_iter().map(|text| text.to_string()).collect()
}
