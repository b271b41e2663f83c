//! Texts from the disk, memory, git or the binary; listing, watching and safe writing. Knows no games.

pub mod built_in;
mod busy;
mod cache;
mod disk;
mod git;
mod hiding;
mod memory;
mod overlay;
mod paths;
mod walk;
#[cfg(feature = "cli")]
mod watch;
#[cfg(feature = "cli")]
pub mod write;

pub use cache::Cache;
pub use disk::Disk;
pub use git::Revision;
pub use hiding::Hiding;
pub use memory::Memory;
pub use overlay::Overlay;
pub use paths::{Speller, absolute, file_name, folder_of, real, relative, shown, tidy};
pub use walk::{is_ignore_file, walk};
#[cfg(feature = "cli")]
pub use watch::Watcher;

use crate::diagnostic::{Code, Problem};
use crate::source::{Place, Source, Span};
use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

/// The one way in which the outside world is read: the disk, an editor's buffers, or an old revision.
pub trait Files: Send + Sync {
    /// A text of at most `limit` bytes.
    fn read(&self, path: &Path, limit: usize) -> Result<Arc<Source>, Problem>;

    /// What a folder holds, sorted by name. Where there is no folder that is nothing, and no problem.
    fn list(&self, folder: &Path) -> Result<Listing, Problem>;

    /// What is at a path, if anything, with links followed.
    fn kind(&self, path: &Path) -> Option<EntryKind>;

    fn id(&self, path: &Path) -> FileId {
        FileId::Path(absolute(path))
    }

    /// There is none if only reading the file can tell whether it has changed.
    fn stamp(&self, _: &Path) -> Option<Stamp> {
        None
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.kind(path) == Some(EntryKind::Folder)
    }
}

pub type Listing = Arc<[Entry]>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub name: String,
    pub kind: EntryKind,
    pub is_hidden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntryKind {
    File,
    Folder,
    BrokenLink,
}

/// The same for every path that leads to one file, however it is spelt.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FileId {
    #[cfg(unix)]
    Inode {
        device: u64,
        number: u64,
    },
    Path(PathBuf),
}

/// Stays the same for as long as a file's text does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    id: FileId,
    size: u64,
    changed: SystemTime,
}

#[cfg(test)]
impl Stamp {
    pub fn numbered(number: usize) -> Self {
        Self { id: FileId::Path(PathBuf::new()), size: number as u64, changed: SystemTime::UNIX_EPOCH }
    }
}

impl Entry {
    fn new(name: String, kind: EntryKind) -> Self {
        Self { is_hidden: name.starts_with('.'), name, kind }
    }
}

/// Whether one can stand for the other, in messages too.
pub fn is_same_text(a: &Arc<Source>, b: &Arc<Source>) -> bool {
    Arc::ptr_eq(a, b) || a.name() == b.name() && a.text() == b.text()
}

pub fn file_problem(verb: &str, path: &Path, error: &io::Error) -> Problem {
    let said = error.to_string();
    let reason = match error.kind() {
        io::ErrorKind::NotFound if path.is_symlink() => "it is a link to something that is not there",
        io::ErrorKind::NotFound => "there is no such file or folder",
        io::ErrorKind::ResourceBusy => "another program has it open",
        _ => said.split(" (os error").next().unwrap_or_default(),
    };
    let problem = Code::File.says(format!("cannot {verb} {}: {reason}", shown(path)));
    // No name there can hold a quote, and `"My Beasts\"` arrives as `My Beasts"`.
    if cfg!(windows) && shown(path).contains('"') {
        return problem.help("leave out the `\\` at the end of a path that is in quotes");
    }
    problem
}

fn too_large(path: &Path, limit: usize) -> Problem {
    Code::TooLarge
        .says(format!("{} is larger than {} MiB", shown(path), limit >> 20))
        .help("split it into several files")
}

/// How the file starts that Git LFS stores in place of a file's contents.
const LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/";

/// Reads bytes as UTF-8, or as what their byte-order mark says.
pub fn decode(name: String, bytes: Vec<u8>) -> Result<Arc<Source>, Problem> {
    if bytes.starts_with(LFS_POINTER) {
        let problem = Code::File.says(format!("{name} is only a pointer to a file in Git LFS"));
        return Err(problem.help("install Git LFS, and fetch the file with `git lfs pull`"));
    }
    let (decoded, _, had_errors) = encoding_rs::UTF_8.decode(&bytes);
    let fault = if had_errors {
        decoded.find(char::REPLACEMENT_CHARACTER)
    } else {
        memchr::memchr(0, decoded.as_bytes())
    };
    let text = match decoded {
        // A large script would otherwise be in memory twice.
        Cow::Borrowed(text) if text.len() == bytes.len() => String::from_utf8(bytes).unwrap_or_default(),
        text => text.into_owned(),
    };
    let source = Source::new(name, text);
    let Some(at) = fault else { return Ok(source) };
    let place = Place::new(&source, Span::new(at, source.text().ceil_char_boundary(at + 1)));
    Err(Code::File
        .says("this is not UTF-8 text")
        .at(place)
        .help("save the file again, choosing UTF-8 as its encoding"))
}
