//! Texts in memory, with no disk under them.

use super::{EntryKind, Files, Listing, Overlay, decode, file_problem, shown};
use crate::diagnostic::Problem;
use crate::source::Source;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// By itself it holds nothing.
pub struct Memory;

impl Memory {
    /// Just these files, and their paths in order. Either slash separates folders.
    pub fn holding(
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
    ) -> Result<(Arc<dyn Files>, Vec<PathBuf>), Problem> {
        let (mut paths, mut texts) = (Vec::new(), Vec::new());
        for (name, bytes) in files {
            let path = PathBuf::from(name.as_ref().replace('\\', "/"));
            texts.push(decode(shown(&path), bytes.as_ref().to_vec())?);
            paths.push(path);
        }
        let nothing: Arc<dyn Files> = Arc::new(Self);
        Ok((Overlay::over(&nothing, paths.iter().map(PathBuf::as_path).zip(texts)), paths))
    }
}

impl Files for Memory {
    fn read(&self, path: &Path, _: usize) -> Result<Arc<Source>, Problem> {
        Err(file_problem("read", path, &ErrorKind::NotFound.into()))
    }

    fn list(&self, _: &Path) -> Result<Listing, Problem> {
        Ok(Listing::default())
    }

    fn kind(&self, _: &Path) -> Option<EntryKind> {
        None
    }
}
