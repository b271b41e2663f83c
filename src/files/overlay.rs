//! Texts in memory, laid over other files.

use super::paths::{absolute, shown};
use super::{Entry, EntryKind, FileId, Files, Listing, too_large};
use crate::diagnostic::Problem;
use crate::source::Source;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Each text hides the file of its path, and needs none under it.
pub struct Overlay {
    under: Arc<dyn Files>,
    /// By absolute path.
    texts: BTreeMap<PathBuf, Arc<Source>>,
}

impl Overlay {
    pub fn over<'p>(
        under: &Arc<dyn Files>,
        texts: impl IntoIterator<Item = (&'p Path, Arc<Source>)>,
    ) -> Arc<dyn Files> {
        let texts = texts.into_iter().map(|(path, text)| (absolute(path), text)).collect();
        Arc::new(Self { under: Arc::clone(under), texts })
    }

    /// The way from a path to each text at or under it.
    fn texts_under(&self, path: &Path) -> impl Iterator<Item = &Path> {
        let path = absolute(path);
        self.texts.range(path.clone()..).map_while(move |(text, _)| text.strip_prefix(&path).ok())
    }
}

impl Files for Overlay {
    fn read(&self, path: &Path, limit: usize) -> Result<Arc<Source>, Problem> {
        match self.texts.get(&absolute(path)) {
            None => self.under.read(path, limit),
            Some(source) if source.text().len() > limit => Err(too_large(path, limit)),
            Some(source) if source.name() == shown(path) => Ok(Arc::clone(source)),
            Some(source) => Ok(Source::new(shown(path), source.text())),
        }
    }

    fn list(&self, folder: &Path) -> Result<Listing, Problem> {
        let (under, mut entries) = (self.under.list(folder)?, Vec::new());
        for way in self.texts_under(folder) {
            let mut names = way.iter();
            let Some(name) = names.next() else { continue };
            let kind = if names.next().is_some() { EntryKind::Folder } else { EntryKind::File };
            entries.push(Entry::new(name.to_string_lossy().into_owned(), kind));
        }
        if entries.is_empty() {
            return Ok(under);
        }
        entries.extend(under.iter().cloned());
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        entries.dedup_by(|a, b| a.name == b.name);
        Ok(entries.into())
    }

    fn kind(&self, path: &Path) -> Option<EntryKind> {
        match self.texts_under(path).next() {
            None => self.under.kind(path),
            Some(way) if way.as_os_str().is_empty() => Some(EntryKind::File),
            Some(_) => Some(EntryKind::Folder),
        }
    }

    fn id(&self, path: &Path) -> FileId {
        self.under.id(path)
    }
}
