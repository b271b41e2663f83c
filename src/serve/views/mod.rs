//! What the page is sent, as JSON. `page/types.d.ts` describes each shape.

pub mod creature;
pub mod effect;
pub mod form;
pub mod list;
pub mod plot;
pub mod project;
pub mod review;
pub mod rules;

use super::Workbench;
use crate::analysis::diff::Sides;
use crate::diagnostic::{Problem, Problems};
use crate::limits;
use crate::project::Project;
use crate::report::json;
use crate::rulebook::{Tables, Type};
use serde_json::{Value, json};
use std::sync::Arc;

pub type Answer = Result<Value, Problems>;

/// How many rows of a long list are sent at once.
const PAGE: usize = 100;
/// A value with more choices than this is typed, not picked.
const CHOICES_LISTED: usize = 500;

impl Workbench {
    /// The project with the what-if in it.
    fn shown(&self) -> Arc<Project> {
        Arc::clone(&self.session().shown)
    }

    /// The project without the edits to its rules, and with them.
    fn projects(&self) -> Sides<Arc<Project>> {
        let session = self.session();
        Sides { old: Arc::new(session.before_tuning()), new: Arc::clone(&session.shown) }
    }
}

pub fn problems(problems: &[Problem]) -> Value {
    json!(json::Problems(&problems[..problems.len().min(limits::PROBLEMS_PRINTED)]))
}

/// One page of a list. If the list has shrunk, a page past its end is its last.
fn page<T>(items: &[T], number: usize, show: impl FnMut(&T) -> Value) -> Value {
    let number = number.min(items.len().saturating_sub(1) / PAGE);
    let shown: Vec<Value> = items.iter().skip(number * PAGE).take(PAGE).map(show).collect();
    json!({"items": shown, "number": number, "size": PAGE, "total": items.len()})
}

/// How a value of this type is entered.
fn control(tables: &Tables, kind: Type) -> Value {
    let choices: Option<Vec<&str>> = match kind {
        Type::Flag => Some(vec!["no", "yes"]),
        Type::Row(table) if tables.rows_of(table).len() <= CHOICES_LISTED => {
            Some(tables.row_names(table).collect())
        }
        _ => None,
    };
    json!({"numeric": matches!(kind, Type::Integer | Type::Number), "choices": choices})
}
