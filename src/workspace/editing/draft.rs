//! Edits that are not saved yet, and saving them.

use super::{Boundary, Edit};
use crate::diagnostic::{Code, Problem, Problems};
use crate::files::{Files, Overlay, absolute, file_name, relative, shown, write};
use crate::limits;
use crate::project::{Project, is_script};
use crate::rulebook::Folder;
use crate::source::Source;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Draft {
    /// In the order made.
    pub edits: Vec<Edit>,
    files: BTreeMap<PathBuf, EditedFile>,
}

#[derive(Clone)]
pub struct EditedFile {
    /// The text that the edits were made to. A new file has none.
    pub old: Option<Arc<Source>>,
    pub new: Arc<Source>,
}

impl Draft {
    /// The files that saving would write.
    pub fn changes(&self) -> impl Iterator<Item = (&Path, &EditedFile)> {
        self.files.iter().map(|(path, file)| (path.as_path(), file))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub(super) fn has_scripts(&self) -> bool {
        self.files.keys().any(is_script)
    }

    pub(super) fn new_scripts(&self) -> impl Iterator<Item = PathBuf> {
        let new = self.changes().filter(|(path, file)| file.old.is_none() && is_script(path));
        new.map(|(path, _)| path.to_owned())
    }

    pub(super) fn over(&self, files: &Arc<dyn Files>) -> Arc<dyn Files> {
        Overlay::over(files, self.texts())
    }

    /// The house rules that the draft starts, with nothing in them yet.
    pub(super) fn new_games_over(&self, files: &Arc<dyn Files>) -> Arc<dyn Files> {
        Overlay::over(files, self.texts().filter(|(path, _)| Folder::is_manifest(&file_name(path))))
    }

    fn texts(&self) -> impl Iterator<Item = (&Path, Arc<Source>)> {
        self.changes().map(|(path, file)| (path, Arc::clone(&file.new)))
    }

    pub(super) fn set(&mut self, saved: &Project, path: &Path, text: String) {
        let path = relative(&absolute(path));
        let old = self.files.remove(&path).map_or_else(|| saved.text_at(&path).cloned(), |file| file.old);
        if old.as_ref().is_none_or(|old| old.text() != text) {
            let new = Source::new(shown(&path), text);
            self.files.insert(path, EditedFile { old, new });
        }
    }

    pub(super) fn conflicts(&self, disk: &Boundary) -> Vec<Problem> {
        self.changes().filter_map(|(path, file)| file.needs_writing(disk, path).err()).collect()
    }

    /// Writes no file unless every one is still as it was.
    pub(super) fn write(&self, disk: &Boundary) -> Result<(), Problems> {
        let mut unwritten = Vec::new();
        for (path, file) in self.changes() {
            write::check_writable(path).map_err(|problem| problem.help("nothing was saved"))?;
            unwritten.extend(file.needs_writing(disk, path)?.then_some((path, file)));
        }
        // New house rules must be there before a script uses them.
        unwritten.sort_by_key(|(_, file)| file.old.is_some());
        for (path, file) in unwritten {
            match file.old {
                Some(_) => write::rewrite(path, file.new.text())?,
                None => write::create(path, file.new.text().as_bytes())?,
            }
        }
        Ok(())
    }
}

impl EditedFile {
    /// The disk may have the new text already, from a save that failed at a later file.
    fn needs_writing(&self, disk: &Boundary, path: &Path) -> Result<bool, Problem> {
        disk.admit(path)?;
        let happened = match (disk.read(path, limits::SCRIPT_BYTES), &self.old) {
            (Ok(now), _) if now.text() == self.new.text() => return Ok(false),
            (Ok(now), Some(old)) if now.text() == old.text() => return Ok(true),
            (Err(_), None) if disk.kind(path).is_none() => return Ok(true),
            (Err(_), Some(_)) if disk.kind(path).is_none() => "was removed from the disk",
            _ => "has changed on disk",
        };
        let message =
            format!("{} {happened} since you edited it here, so it cannot be saved over", shown(path));
        Err(Code::File.says(message).help("apply your edits to the files as they are now, or discard them"))
    }
}
