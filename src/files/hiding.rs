//! Files as they would be once some of them were gone.

use super::paths::absolute;
use super::{EntryKind, FileId, Files, Listing, file_problem};
use crate::diagnostic::Problem;
use crate::source::Source;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Hiding {
    under: Arc<dyn Files>,
    /// Absolute paths.
    hidden: Vec<PathBuf>,
}

impl Hiding {
    pub fn over<'p>(under: &Arc<dyn Files>, hidden: impl Iterator<Item = &'p Path>) -> Arc<dyn Files> {
        Arc::new(Self { under: Arc::clone(under), hidden: hidden.map(absolute).collect() })
    }

    fn hides(&self, path: &Path) -> bool {
        !self.hidden.is_empty() && self.hidden.contains(&absolute(path))
    }
}

impl Files for Hiding {
    fn read(&self, path: &Path, limit: usize) -> Result<Arc<Source>, Problem> {
        if self.hides(path) {
            return Err(file_problem("read", path, &ErrorKind::NotFound.into()));
        }
        self.under.read(path, limit)
    }

    fn list(&self, folder: &Path) -> Result<Listing, Problem> {
        Ok(self
            .under
            .list(folder)?
            .iter()
            .filter(|it| !self.hides(&folder.join(&it.name)))
            .cloned()
            .collect())
    }

    fn kind(&self, path: &Path) -> Option<EntryKind> {
        if self.hides(path) { None } else { self.under.kind(path) }
    }

    fn id(&self, path: &Path) -> FileId {
        self.under.id(path)
    }
}
