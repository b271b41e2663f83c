//! Edits that are not saved yet, and saving them.

use super::reading::Reading;
use super::{Boundary, Edit};
use crate::diagnostic::{Code, Problem, Problems};
use crate::limits;
use crate::project::files::{rewrite, write_new};
use crate::project::paths::{absolute, file_name, relative, shown};
use crate::project::{Buffers, Files, Scripts};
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
    pub new: Arc<str>,
}

impl Draft {
    /// The files that saving would write.
    pub fn changes(&self) -> impl Iterator<Item = (&Path, &EditedFile)> {
        self.files.iter().map(|(path, file)| (path.as_path(), file))
    }

    pub(super) fn new_scripts(&self) -> impl Iterator<Item = PathBuf> {
        let new = self.changes().filter(|(path, file)| file.old.is_none() && Scripts::is_script(path));
        new.map(|(path, _)| path.to_owned())
    }

    pub(super) fn over<'f>(&self, files: &'f dyn Files) -> Buffers<'f> {
        self.some_over(files, |_| true)
    }

    /// The house rules that the draft starts, with nothing in them yet.
    pub(super) fn new_games_over<'f>(&self, files: &'f dyn Files) -> Buffers<'f> {
        self.some_over(files, Folder::is_manifest)
    }

    fn some_over<'f>(&self, files: &'f dyn Files, takes_name: fn(&str) -> bool) -> Buffers<'f> {
        let mut buffers = Buffers::over(files);
        let taken = self.changes().filter(|(path, _)| takes_name(&file_name(path)));
        taken.for_each(|(path, file)| buffers.set(path, file.new.to_string()));
        buffers
    }

    pub(super) fn set(&mut self, saved: &Reading, path: &Path, text: String) {
        let path = relative(&absolute(path));
        let old = self.files.remove(&path).map_or_else(|| saved.known(&path), |file| file.old);
        if old.as_ref().is_none_or(|old| old.text() != text) {
            self.files.insert(path, EditedFile { old, new: text.into() });
        }
    }

    pub(super) fn conflicts(&self, disk: &Boundary) -> Vec<Problem> {
        self.changes().filter_map(|(path, file)| file.needs_writing(disk, path).err()).collect()
    }

    /// Writes no file unless every one is still as it was.
    pub(super) fn write(&self, disk: &Boundary) -> Result<(), Problems> {
        let mut unwritten = Vec::new();
        for (path, file) in self.changes() {
            if path.metadata().is_ok_and(|it| it.permissions().readonly()) {
                return Err(Code::File
                    .says(format!("{} is read-only, so nothing was saved", shown(path)))
                    .into());
            }
            unwritten.extend(file.needs_writing(disk, path)?.then_some((path, file)));
        }
        // New house rules must be there before a script uses them.
        unwritten.sort_by_key(|(_, file)| file.old.is_some());
        for (path, file) in unwritten {
            match file.old {
                Some(_) => rewrite(path, &file.new)?,
                None => write_new(path, file.new.as_bytes())?,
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
            (Ok(now), _) if now.text() == &*self.new => return Ok(false),
            (Ok(now), Some(old)) if now.text() == old.text() => return Ok(true),
            (Err(_), None) if !path.exists() => return Ok(true),
            (Err(_), Some(_)) if !path.exists() => "was removed from the disk",
            _ => "has changed on disk",
        };
        let message =
            format!("{} {happened} since you edited it here, so it cannot be saved over", shown(path));
        Err(Code::File.says(message).help("apply your edits to the files as they are now, or discard them"))
    }
}
