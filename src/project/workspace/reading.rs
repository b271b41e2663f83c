//! One reading of the disk, which gives the same texts however the disk changes later.

use super::Boundary;
use crate::diagnostic::Problem;
use crate::project::paths::absolute;
use crate::project::{Files, locked};
use crate::source::Source;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// Keeps each text and listing from the first time that it is asked for.
pub struct Reading {
    disk: Arc<Boundary>,
    texts: Mutex<FxHashMap<PathBuf, Arc<Source>>>,
    listings: Mutex<FxHashMap<PathBuf, Vec<String>>>,
}

impl Reading {
    pub fn new(disk: &Arc<Boundary>) -> Self {
        Self { disk: Arc::clone(disk), texts: Mutex::default(), listings: Mutex::default() }
    }

    /// A new reading, in which the files that these problems point at are as in this one, or else empty.
    pub fn keeping_files_of(&self, problems: &[Problem]) -> Self {
        let labels = problems.iter().flat_map(|problem| &problem.labels);
        let texts = labels.map(|label| label.place.file()).map(|name| {
            (absolute(Path::new(name)), self.known(Path::new(name)).unwrap_or_else(|| Source::new(name, "")))
        });
        Self { texts: Mutex::new(texts.collect()), ..Self::new(&self.disk) }
    }

    pub fn has_texts_of(&self, other: &Self) -> bool {
        let (own, others) = (locked(&self.texts), locked(&other.texts));
        own.len() == others.len()
            && own.iter().all(|(path, source)| others.get(path).is_some_and(|it| it.text() == source.text()))
    }

    /// A text that has been read.
    pub fn known(&self, path: &Path) -> Option<Arc<Source>> {
        locked(&self.texts).get(&absolute(path)).cloned()
    }
}

impl Files for Reading {
    fn read(&self, path: &Path, limit: usize) -> Result<Arc<Source>, Problem> {
        let source = self.known(path).map_or_else(|| self.disk.read(path, limit), Ok)?;
        locked(&self.texts).insert(absolute(path), Arc::clone(&source));
        Ok(source)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        locked(&self.listings).entry(absolute(folder)).or_insert_with(|| self.disk.list(folder)).clone()
    }
}
