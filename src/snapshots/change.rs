//! One snapshot that differs, and what can be done about it.

use super::file;
use crate::diagnostic::Problem;
use crate::files::{shown, write};
use crate::report::snapshot::Difference;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Change {
    /// The creature's name, with the old text and the new.
    pub difference: Difference,
    pub(super) file: PathBuf,
    pub(super) script: String,
}

impl Change {
    /// The snapshot's path, which no other change of the run has.
    pub fn file(&self) -> String {
        shown(&self.file)
    }

    /// Makes the new text the snapshot. An orphan's snapshot is removed.
    pub fn accept(&self) -> Result<(), Problem> {
        match &self.difference.new {
            Some(text) => write::replace(&self.file, file::contents(&self.script, text).as_bytes())?,
            None => write::remove(&self.file)?,
        }
        self.reject()
    }

    /// Keeps the snapshot as it is, and removes the pending file.
    pub fn reject(&self) -> Result<(), Problem> {
        write::remove(&file::pending(&self.file))
    }

    /// Writes the new text beside the snapshot, in a pending file.
    pub fn propose(&self) -> Result<(), Problem> {
        // The old one goes first. If it were a link, writing through it would replace a file unasked.
        self.reject()?;
        let Some(text) = &self.difference.new else { return Ok(()) };
        write::replace(&file::pending(&self.file), file::contents(&self.script, text).as_bytes())
    }
}
