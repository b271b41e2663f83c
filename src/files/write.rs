//! Writing to the disk, so that a crash leaves a file's old text or its new one.

use super::paths::{absolute, folder_of, shown};
use super::{built_in, busy, file_problem};
use crate::diagnostic::{Code, Problem};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A file's next contents, which take its place all at once, or not at all if this is dropped.
pub struct Replacement {
    path: PathBuf,
    /// Where `path` leads. A link is written through, not replaced.
    target: PathBuf,
    temporary: NamedTempFile,
}

impl Replacement {
    pub fn start(path: &Path) -> Result<Self, Problem> {
        check_writable(path)?;
        let target = path.canonicalize().unwrap_or_else(|_| absolute(path));
        let temporary = temporary_beside(&target).and_then(|temporary| {
            if let Ok(old) = target.metadata() {
                keep_owner(temporary.as_file(), &old);
                temporary.as_file().set_permissions(old.permissions())?;
            }
            Ok(temporary)
        });
        let temporary = temporary.map_err(|error| file_problem("write", path, &error))?;
        Ok(Self { path: path.to_owned(), target, temporary })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Problem> {
        self.temporary
            .as_file_mut()
            .write_all(bytes)
            .map_err(|error| file_problem("write", &self.path, &error))
    }

    pub fn finish(self) -> Result<(), Problem> {
        let mut temporary = self.temporary.into_temp_path();
        busy::retry_replacing(|| std::fs::rename(&temporary, &self.target))
            .map_err(|error| file_problem("write", &self.path, &error))?;
        temporary.disable_cleanup(true);
        Ok(())
    }
}

/// Refuses what must not be replaced or removed. The system would allow both, as it asks only the folder.
pub fn check_writable(path: &Path) -> Result<(), Problem> {
    let Ok(metadata) = path.metadata() else { return Ok(()) };
    if !metadata.is_file() {
        return Err(Code::File.says(format!("cannot write {}: it is not a plain file", shown(path))));
    } else if metadata.permissions().readonly() {
        return Err(Code::File.says(format!("cannot write {}: it is read-only", shown(path))));
    }
    let opened = busy::retry(|| File::options().append(true).open(path));
    opened.map(drop).map_err(|error| file_problem("write", path, &error))
}

pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let mut replacement = Replacement::start(path)?;
    replacement.write(bytes)?;
    replacement.finish()
}

/// Replaces a file's text, and keeps its encoding.
pub fn rewrite(path: &Path, text: &str) -> Result<(), Problem> {
    let old = busy::retry(|| std::fs::read(path)).map_err(|error| file_problem("write", path, &error))?;
    let (encoding, mark) = Encoding::for_bom(&old).unwrap_or((encoding_rs::UTF_8, 0));
    let mut bytes = old[..mark].to_vec();
    match text.encode_utf16() {
        units if encoding == UTF_16LE => bytes.extend(units.flat_map(u16::to_le_bytes)),
        units if encoding == UTF_16BE => bytes.extend(units.flat_map(u16::to_be_bytes)),
        _ => bytes.extend(text.bytes()),
    }
    replace(path, &bytes)
}

/// Writes a file, unless there is one already.
pub fn create(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let written = temporary_beside(&absolute(path)).and_then(|mut temporary| {
        temporary.write_all(bytes)?;
        temporary.persist_noclobber(path).map_err(|failure| failure.error)
    });
    written.map(drop).map_err(|error| file_problem("write", path, &error))
}

/// Writes copies of the built-in files, where their sources' names lead from a folder.
pub fn unpack_built_in(folder: &Path) -> Result<(), Problem> {
    let first_releases = built_in::names().map(|name| format!("{}/{name}", built_in::FIRST_RELEASE));
    let games: Vec<String> = built_in::names().map(str::to_owned).chain(first_releases).collect();
    games
        .iter()
        .flat_map(|game| built_in::files(game))
        .try_for_each(|(_, source)| create_read_only(&folder.join(source.name()), source.text().as_bytes()))
}

/// Writes a copy that an editor will not let anyone change.
fn create_read_only(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    create(path, bytes)?;
    let protected = path.metadata().and_then(|metadata| {
        let mut permissions = metadata.permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(path, permissions)
    });
    protected.map_err(|error| file_problem("write", path, &error))
}

pub fn rename(path: &Path, new_path: &Path) -> Result<(), Problem> {
    busy::retry(|| std::fs::rename(path, new_path)).map_err(|error| file_problem("rename", path, &error))
}

/// Removes a file, if it is there. Of a link, only the link goes.
pub fn remove(path: &Path) -> Result<(), Problem> {
    if !path.is_symlink() {
        check_writable(path)?;
    }
    match busy::retry(|| std::fs::remove_file(path)) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(file_problem("remove", path, &error)),
        _ => Ok(()),
    }
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    std::fs::create_dir_all(folder_of(path))?;
    // A temporary file would be private; this one is to be as readable as any other.
    tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))
}

#[cfg(unix)]
fn keep_owner(new: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    // Only root may give a file away. Anyone else who may write it can still keep its group.
    let _ = fchown(new, None, Some(old.gid()));
    let _ = fchown(new, Some(old.uid()), None);
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) {}
