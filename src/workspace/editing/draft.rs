//! The texts that are not saved yet, and saving them.

use crate::diagnostic::{Code, Problem};
use crate::files::{Files, Overlay, absolute, file_name, relative, shown, write};
use crate::limits;
use crate::project::is_script;
use crate::rulebook::Folder;
use crate::source::Source;
use crate::workspace::Boundary;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Draft {
    files: BTreeMap<PathBuf, EditedFile>,
}

#[derive(Clone)]
pub struct EditedFile {
    /// The text that the edits were made to. A new file has none.
    pub old: Option<Arc<Source>>,
    /// A snapshot that moves away has none.
    pub new: Option<Arc<Source>>,
}

impl Draft {
    /// The files that saving would write.
    pub fn changes(&self) -> impl Iterator<Item = (&Path, &EditedFile)> {
        self.files.iter().map(|(path, file)| (path.as_path(), file))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn has_scripts(&self) -> bool {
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
        self.changes().filter_map(|(path, file)| Some((path, file.new.clone()?)))
    }

    /// Gives the path by which the draft knows the file.
    pub(super) fn set(&mut self, saved: &dyn Files, path: &Path, text: Option<String>) -> PathBuf {
        let path = relative(&absolute(path));
        let known = self.files.remove(&path);
        let old = known.map_or_else(|| saved.read(&path, limits::SCRIPT_BYTES).ok(), |file| file.old);
        if old.as_ref().map(|old| old.text()) != text.as_deref() {
            let new = text.map(|text| Source::new(shown(&path), text));
            self.files.insert(path.clone(), EditedFile { old, new });
        }
        path
    }

    /// Writes no file unless every one is still as it was. If the disk fails, `written` says how far it got.
    pub(super) fn write(&self, disk: &Boundary, written: &mut Vec<PathBuf>) -> Result<(), Problem> {
        let mut changes: Vec<_> = self.changes().collect();
        for (path, file) in &changes {
            write::check_writable(path).map_err(|problem| problem.help("nothing was saved"))?;
            file.check_unchanged(disk, path)?;
        }
        // New house rules must be there before a script uses them, and a file that moves is never nowhere.
        changes.sort_by_key(|(_, file)| (file.new.is_none(), file.old.is_some()));
        for (path, file) in changes {
            match (&file.old, &file.new) {
                (_, None) => write::remove(path)?,
                (Some(_), Some(new)) => write::rewrite(path, new.text())?,
                (None, Some(new)) => write::create(path, new.text().as_bytes())?,
            }
            written.push(path.to_owned());
        }
        Ok(())
    }
}

impl EditedFile {
    fn check_unchanged(&self, disk: &Boundary, path: &Path) -> Result<(), Problem> {
        disk.admit(path)?;
        let happened = match (disk.read(path, limits::SCRIPT_BYTES), &self.old) {
            (Ok(now), Some(old)) if now.text() == old.text() => return Ok(()),
            (Err(_), None) if disk.kind(path).is_none() => return Ok(()),
            (Err(_), Some(_)) if disk.kind(path).is_none() => "was removed from the disk",
            _ => "has changed on disk",
        };
        let message =
            format!("{} {happened} in a way that breaks the project, so nothing was saved", shown(path));
        Err(Code::File.says(message).help("mend it, and your edits are made to it as it then is"))
    }
}
