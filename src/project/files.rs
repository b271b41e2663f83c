//! Reading and writing files.

use super::paths::shown;
use crate::diagnostic::{Code, Problem};
use crate::rulebook::Folder;
use crate::source::{Place, Source, Span};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

/// Where texts come from: the disk, an editor's buffers, or an old revision.
pub trait Files: Sync {
    /// A text of at most `limit` bytes.
    fn read(&self, path: &Path, limit: usize) -> Result<Arc<Source>, Problem>;

    /// The names of the files and folders in a folder, sorted. There are none if it does not exist.
    fn list(&self, folder: &Path) -> Vec<String>;

    /// Whether a folder has a `game.yaml`.
    fn is_game(&self, folder: &Path) -> bool {
        self.list(folder).iter().any(|name| Folder::is_manifest(name))
    }
}

pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, limit: usize) -> Result<Arc<Source>, Problem> {
        let metadata = std::fs::metadata(path).map_err(|error| file_problem("read", path, &error))?;
        if !metadata.is_file() {
            return Err(Code::File.says(format!("{} is not a plain file", shown(path))));
        } else if metadata.len() > limit as u64 {
            return Err(too_large(path, limit));
        }
        decode(shown(path), std::fs::read(path).map_err(|error| file_problem("read", path, &error))?)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let entries = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        let mut names: Vec<String> =
            entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        names.sort();
        names
    }
}

/// Reads bytes as UTF-8, or as what their byte-order mark says.
pub fn decode(name: String, bytes: Vec<u8>) -> Result<Arc<Source>, Problem> {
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

/// Replaces a file all at once, so that a crash leaves the old text or the new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    // A link is written through, not replaced.
    let target = std::fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let written = draft(&target, bytes).and_then(|draft| {
        if let Ok(old) = std::fs::metadata(&target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.persist(&target).map_err(|error| error.error)
    });
    written.map(drop).map_err(|error| file_problem("write", path, &error))
}

/// Replaces a file's text, and keeps its encoding.
pub fn rewrite(path: &Path, text: &str) -> Result<(), Problem> {
    // Opening it to write respects a read-only file, which replacing it would not.
    let old = std::fs::File::options().append(true).open(path).and_then(|_| std::fs::read(path));
    let old = old.map_err(|error| file_problem("write", path, &error))?;
    let (encoding, mark) = Encoding::for_bom(&old).unwrap_or((encoding_rs::UTF_8, 0));
    let mut bytes = old[..mark].to_vec();
    match text.encode_utf16() {
        units if encoding == UTF_16LE => bytes.extend(units.flat_map(u16::to_le_bytes)),
        units if encoding == UTF_16BE => bytes.extend(units.flat_map(u16::to_be_bytes)),
        _ => bytes.extend(text.bytes()),
    }
    write_atomically(path, &bytes)
}

/// Writes a file all at once, unless there is one already.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let written =
        draft(path, bytes).and_then(|draft| draft.persist_noclobber(path).map_err(|error| error.error));
    written.map(drop).map_err(|error| file_problem("write", path, &error))
}

fn draft(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    std::fs::create_dir_all(&folder)?;
    // A temporary file would be private; this one is to be as readable as any other.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    draft.write_all(bytes)?;
    Ok(draft)
}

pub fn too_large(path: &Path, limit: usize) -> Problem {
    Code::TooLarge
        .says(format!("{} is larger than {} MiB", shown(path), limit >> 20))
        .help("split it into several files")
}

pub fn file_problem(verb: &str, path: &Path, error: &io::Error) -> Problem {
    let said = error.to_string();
    let reason = if error.kind() == io::ErrorKind::NotFound {
        "there is no such file or folder"
    } else {
        said.split(" (os error").next().unwrap_or_default()
    };
    Code::File.says(format!("cannot {verb} {}: {reason}", shown(path)))
}
