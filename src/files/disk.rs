//! The files of this machine.

use super::paths::{real, relative, shown};
use super::{Entry, EntryKind, FileId, Files, Listing, Stamp, busy, decode, file_problem, too_large};
use crate::diagnostic::{Code, Problem};
use crate::source::Source;
use std::fs::{DirEntry, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

/// Some file systems round times to this, so two saves within it can leave the same time.
const CLOCK_TICK: Duration = Duration::from_secs(2);

pub struct Disk;

impl Disk {
    /// A file that need not be text, of at most `limit` bytes.
    pub fn bytes(&self, path: &Path, limit: usize) -> Result<Vec<u8>, Problem> {
        let cannot = |error| file_problem("read", path, &error);
        let metadata = path.metadata().map_err(cannot)?;
        if !metadata.is_file() {
            return Err(Code::File.says(format!("{} is not a plain file", shown(path))));
        } else if metadata.len() > limit as u64 {
            return Err(too_large(path, limit));
        }
        busy::retry(|| std::fs::read(path)).map_err(cannot)
    }
}

impl Files for Disk {
    fn read(&self, path: &Path, limit: usize) -> Result<Arc<Source>, Problem> {
        decode(shown(path), self.bytes(path, limit)?)
    }

    fn list(&self, folder: &Path) -> Result<Listing, Problem> {
        let listed = nonempty(folder)
            .read_dir()
            .and_then(|entries| entries.map(|found| entry(&found?)).collect::<io::Result<Vec<_>>>());
        match listed {
            Ok(mut entries) => {
                entries.sort();
                Ok(entries.into())
            }
            // Systems differ in the error that they give for listing a file.
            Err(error) if error.kind() == ErrorKind::NotADirectory || folder.is_file() => {
                Ok(Listing::default())
            }
            Err(error) if error.kind() == ErrorKind::NotFound && !folder.is_symlink() => {
                Ok(Listing::default())
            }
            Err(error) => Err(file_problem("read", &relative(folder), &error)),
        }
    }

    fn kind(&self, path: &Path) -> Option<EntryKind> {
        match nonempty(path).metadata() {
            Ok(metadata) if metadata.is_dir() => Some(EntryKind::Folder),
            Ok(_) => Some(EntryKind::File),
            Err(_) => path.is_symlink().then_some(EntryKind::BrokenLink),
        }
    }

    fn id(&self, path: &Path) -> FileId {
        match nonempty(path).metadata() {
            Ok(metadata) => id(path, &metadata),
            Err(_) => FileId::Path(real(path)),
        }
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let metadata = path.metadata().ok()?;
        let changed = last_change(&metadata)?;
        let is_settled = changed.elapsed().is_ok_and(|age| age > CLOCK_TICK);
        is_settled.then(|| Stamp { id: id(path, &metadata), size: metadata.len(), changed })
    }
}

/// The empty path stands for the current folder.
fn nonempty(path: &Path) -> PathBuf {
    Path::new(".").join(path)
}

fn entry(found: &DirEntry) -> io::Result<Entry> {
    let kind = match found.file_type()? {
        kind if kind.is_symlink() => Disk.kind(&found.path()).unwrap_or(EntryKind::BrokenLink),
        kind if kind.is_dir() => EntryKind::Folder,
        _ => EntryKind::File,
    };
    let entry = Entry::new(found.file_name().to_string_lossy().into_owned(), kind);
    #[cfg(windows)]
    let entry = {
        const HIDDEN: u32 = 2;
        let attributes = std::os::windows::fs::MetadataExt::file_attributes(&found.metadata()?);
        Entry { is_hidden: entry.is_hidden || attributes & HIDDEN != 0, ..entry }
    };
    Ok(entry)
}

#[cfg(unix)]
fn id(_: &Path, metadata: &Metadata) -> FileId {
    use std::os::unix::fs::MetadataExt;
    FileId::Inode { device: metadata.dev(), number: metadata.ino() }
}

#[cfg(not(unix))]
fn id(path: &Path, _: &Metadata) -> FileId {
    FileId::Path(real(path))
}

/// The time that no program can set back, and that a change of permissions moves too.
#[cfg(unix)]
fn last_change(metadata: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let since = Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?);
    SystemTime::UNIX_EPOCH.checked_add(since)
}

#[cfg(not(unix))]
fn last_change(metadata: &Metadata) -> Option<SystemTime> {
    metadata.modified().ok()
}
