//! What was decided about snapshots in this run.

use crate::diagnostic::{Code, Problem};
use crate::files::{Files, shown, write};
use crate::limits;
use crate::snapshots::Change;
use crate::source::Source;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default)]
pub struct Decisions {
    /// The seals of the changes that were rejected.
    pub rejected: FxHashSet<String>,
    /// The latest comes last.
    pub accepted: Vec<Acceptance>,
}

/// One press of Accept.
pub struct Acceptance {
    pub creatures: Vec<String>,
    files: Vec<Replaced>,
}

/// A snapshot's text before and after. A new one has none before, and an orphan none after.
struct Replaced {
    path: PathBuf,
    old: Option<Arc<Source>>,
    new: Option<Arc<Source>>,
}

impl Decisions {
    /// If the disk fails, those that were accepted until then can still be undone.
    pub fn accept(&mut self, disk: &dyn Files, changes: &[Change]) -> Result<(), Problem> {
        let mut acceptance = Acceptance { creatures: Vec::new(), files: Vec::new() };
        let outcome = changes.iter().try_for_each(|change| {
            let path = PathBuf::from(change.file());
            let old = read(disk, &path);
            change.accept()?;
            acceptance.creatures.push(change.difference.creature.clone());
            acceptance.files.push(Replaced { old, new: read(disk, &path), path });
            Ok(())
        });
        if !acceptance.files.is_empty() {
            self.accepted.push(acceptance);
        }
        outcome
    }

    /// Puts back what the latest acceptance replaced. A snapshot that has changed since then stays.
    pub fn undo(&mut self, disk: &dyn Files) -> Result<(), Problem> {
        let mut outcome = Ok(());
        for Replaced { path, old, new } in self.accepted.pop().into_iter().flat_map(|it| it.files) {
            let is_as_written =
                read(disk, &path).as_ref().map(|it| it.text()) == new.as_ref().map(|it| it.text());
            outcome = outcome.and(match old {
                _ if !is_as_written => Err(Code::File
                    .says(format!("{} has changed since it was accepted, so it stays", shown(&path)))),
                Some(old) => write::replace(&path, old.text().as_bytes()),
                None => write::remove(&path),
            });
        }
        outcome
    }
}

fn read(disk: &dyn Files, path: &Path) -> Option<Arc<Source>> {
    disk.read(path, limits::SCRIPT_BYTES).ok()
}
