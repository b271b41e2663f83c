//! Texts that are being edited, laid over the files that are saved.

use super::Files;
use super::files::too_large;
use super::paths::{absolute, shown};
use crate::diagnostic::Problem;
use crate::source::Source;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Texts from memory, which hide the files of the same paths. A text needs no file under it.
pub struct Buffers<'f> {
    under: &'f dyn Files,
    /// By absolute path.
    texts: BTreeMap<PathBuf, String>,
}

impl<'f> Buffers<'f> {
    pub fn over(under: &'f dyn Files) -> Self {
        Self { under, texts: BTreeMap::new() }
    }

    pub fn set(&mut self, path: &Path, text: String) {
        self.texts.insert(absolute(path), text);
    }

    /// Uncovers the file again.
    pub fn remove(&mut self, path: &Path) {
        self.texts.remove(&absolute(path));
    }
}

impl Files for Buffers<'_> {
    fn read(&self, path: &Path, limit: usize) -> Result<Arc<Source>, Problem> {
        match self.texts.get(&absolute(path)) {
            None => self.under.read(path, limit),
            Some(text) if text.len() > limit => Err(too_large(path, limit)),
            // Reading a file drops its byte-order mark too.
            Some(text) => Ok(Source::new(shown(path), text.strip_prefix('\u{FEFF}').unwrap_or(text))),
        }
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let (mut names, folder) = (self.under.list(folder), absolute(folder));
        let inside = self.texts.keys().filter_map(|path| path.strip_prefix(&folder).ok()?.iter().next());
        names.extend(inside.map(|name| name.to_string_lossy().into_owned()));
        names.sort();
        names.dedup();
        names
    }
}
