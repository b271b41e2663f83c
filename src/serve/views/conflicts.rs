//! The edits that the disk has got in the way of.

use super::problems::{Problem, grouped};
use crate::creature::Change;
use crate::project::Project;
use crate::workspace::editing::{self, Edit, Obstacle};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub struct Conflict {
    edit: usize,
    /// What was edited.
    subject: String,
    /// The value that the edit gives it. An edit that removes it, or is no matter of a value, has none.
    mine: Option<String>,
    /// What the disk has in its place. With none, the edit cannot be made, and the problems say why.
    theirs: Option<String>,
    problems: Vec<Problem>,
}

impl Conflict {
    pub fn of(editing::Conflict { step, obstacle }: &editing::Conflict, shown: &Project) -> Self {
        let (edit, subject) = (step.id, subject(&step.edit));
        match obstacle {
            Obstacle::Theirs(theirs) => {
                let (mine, theirs) = (step.edit.reading(shown), Some(theirs.clone()));
                Self { edit, subject, mine, theirs, problems: Vec::new() }
            }
            Obstacle::Misfit(problems) => Self {
                edit,
                subject,
                mine: value(&step.edit).cloned(),
                theirs: None,
                problems: grouped(problems),
            },
        }
    }
}

fn subject(edit: &Edit) -> String {
    match edit {
        Edit::Cell { path, .. }
        | Edit::RemoveRow { path, .. }
        | Edit::RenameRow { path, .. }
        | Edit::Formula { id: path, .. } => path.clone(),
        Edit::Row { table, name, .. } => format!("{table}.{name}"),
        Edit::Ruling { name, .. } => format!("rulings.{name}"),
        Edit::Overlay { name, .. } | Edit::NewScript { name, .. } | Edit::Duplicate { name, .. } => {
            name.clone()
        }
        Edit::NewCreature { creature, .. }
        | Edit::Append { creature, .. }
        | Edit::Rename { creature, .. }
        | Edit::Delete { creature } => creature.name.clone(),
        Edit::Rewrite { creatures } => {
            creatures.iter().map(|it| &*it.creature.name).collect::<Vec<_>>().join(", ")
        }
        Edit::Creature { creature, part, change } => {
            let entry = match change {
                Change::Set { input, key, .. } => vec![&**input].into_iter().chain(key.as_deref()).collect(),
                Change::AddPart { kind, .. } | Change::Restore { kind, .. } => vec![&**kind],
                Change::Remove | Change::Revert => Vec::new(),
                Change::Notes { .. } => vec!["notes"],
                Change::Expect { stat, .. } => vec!["expect", stat],
                Change::Waive { code, .. } => vec!["waive", code],
            };
            let way = [&*creature.name].into_iter().chain(part.iter().map(|step| &*step.name));
            way.chain(entry).collect::<Vec<_>>().join(".")
        }
    }
}

/// What was typed, which is shown so that it is not lost with the edit.
fn value(edit: &Edit) -> Option<&String> {
    match edit {
        Edit::Cell { value, .. }
        | Edit::Ruling { value, .. }
        | Edit::Formula { text: value, .. }
        | Edit::RenameRow { name: value, .. }
        | Edit::Rename { name: value, .. } => Some(value),
        Edit::Rewrite { creatures } if let [only] = &creatures[..] => Some(&only.text),
        Edit::Creature {
            change:
                Change::Set { value, .. }
                | Change::AddPart { name: value, .. }
                | Change::Notes { text: value }
                | Change::Expect { value, .. }
                | Change::Waive { reason: value, .. },
            ..
        } => Some(value),
        _ => None,
    }
}
