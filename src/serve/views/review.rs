//! The saved creatures against their snapshots.

use super::{Answer, Workbench, page, problems};
use crate::diagnostic::{Code, Problem, Problems};
use crate::files::shown;
use crate::snapshots::{Change, Snapshots};
use crate::threads::locked;
use serde::Deserialize;
use serde_json::{Value, json};
use similar::{DiffTag, TextDiff};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::Arc;

#[derive(Deserialize)]
pub struct Query {
    #[serde(default)]
    page: usize,
}

/// A seal stands for the very texts that were shown, of one change or of all that are pending.
#[derive(Deserialize)]
#[serde(tag = "decision", rename_all = "snake_case")]
pub enum Decision {
    Accept {
        seal: String,
    },
    Reject {
        seal: String,
    },
    /// Brings back the changes that were rejected.
    Reconsider,
}

/// A rejected change still differs, so it is only kept out of sight.
struct Review {
    folders: Vec<String>,
    pending: Vec<Change>,
    rejected: usize,
    problems: Vec<Problem>,
}

pub fn pending(workbench: &Workbench, query: Query) -> Answer {
    let review = Review::of(workbench)?;
    let change = |change: &Change| {
        let [old, new] =
            [&change.difference.old, &change.difference.new].map(|it| it.as_deref().unwrap_or_default());
        json!({
            "seal": seal([change]), "name": change.difference.creature, "file": change.file(),
            "kind": change.difference.kind().word(), "lines": side_by_side(old, new),
        })
    };
    Ok(json!({
        "folder": review.folders.join(", "), "seal": seal(&review.pending), "rejected": review.rejected,
        "problems": problems(&review.problems), "pending": page(&review.pending, query.page, change),
    }))
}

pub fn decide(workbench: &Workbench, decision: Decision) -> Result<(), Problems> {
    let (Decision::Accept { seal: wanted } | Decision::Reject { seal: wanted }) = &decision else {
        locked(&workbench.rejected).clear();
        return Ok(());
    };
    if !workbench.session().breakage.is_empty() {
        return Err(Code::File
            .says("a file on disk is broken, so these results are stale")
            .help("mend it first")
            .into());
    }
    let mut changes = Review::of(workbench)?.pending;
    if seal(&changes) != *wanted {
        changes.retain(|change| seal([change]) == *wanted);
    }
    if changes.is_empty() {
        let problem = Code::File.says("a creature or its snapshot has changed since this was shown");
        return Err(problem.help("look at it again").into());
    }
    for change in &changes {
        if let Decision::Accept { .. } = decision {
            change.accept()?;
        } else {
            change.reject()?;
            locked(&workbench.rejected).insert(seal([change]));
        }
    }
    Ok(())
}

impl Review {
    fn of(workbench: &Workbench) -> Result<Self, Problem> {
        let session = workbench.session();
        let (project, boundary) = (Arc::clone(&session.saved), Arc::clone(&session.boundary));
        drop(session);
        let files = workbench.files_to_review();
        let snapshots = Snapshots::open(&*files, &project, workbench.snapshots.as_deref())?;
        snapshots.folders().try_for_each(|folder| boundary.admit(folder))?;
        let comparison = snapshots.compare(&project.whole_bestiary(), true, &drop);
        let folders = snapshots.folders().map(shown).collect();
        let mut review = Self { folders, pending: Vec::new(), rejected: 0, problems: comparison.problems };
        let rejected = locked(&workbench.rejected);
        for change in comparison.changes {
            match boundary.admit(Path::new(&change.file())) {
                Err(problem) => review.problems.push(problem),
                Ok(()) if rejected.contains(&seal([&change])) => review.rejected += 1,
                Ok(()) => review.pending.push(change),
            }
        }
        Ok(review)
    }
}

fn seal<'c>(changes: impl IntoIterator<Item = &'c Change>) -> String {
    let mut hasher = DefaultHasher::new();
    changes.into_iter().for_each(|it| (it.file(), &it.difference.old, &it.difference.new).hash(&mut hasher));
    format!("{:016x}", hasher.finish())
}

/// Each line beside the one that took its place.
fn side_by_side(old: &str, new: &str) -> Vec<Value> {
    let [old, new] = [old, new].map(|text| text.lines().collect::<Vec<_>>());
    let diff = TextDiff::from_slices(&old, &new);
    let rows = diff.ops().iter().flat_map(|op| {
        let (tag, old, new) = (op.tag(), &old[op.old_range()], &new[op.new_range()]);
        let row = move |at| json!({"old": old.get(at), "new": new.get(at), "changed": tag != DiffTag::Equal});
        (0..old.len().max(new.len())).map(row)
    });
    rows.collect()
}
