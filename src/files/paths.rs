//! Paths as they are compared, and as they are shown.

use super::{Files, Listing};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

/// The path without `.` or a needless `\\?\`, and with each `..` taken back where reading it can tell.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in dunce::simplified(path).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() && !tidy.is_symlink() => drop(tidy.pop()),
            _ => tidy.push(component),
        }
    }
    tidy
}

/// The path from the root.
pub fn absolute(path: &Path) -> PathBuf {
    static CURRENT: LazyLock<PathBuf> = LazyLock::new(|| std::env::current_dir().unwrap_or_default());
    tidy(&CURRENT.join(path))
}

/// The path from the current folder, if it is inside that.
pub fn relative(path: &Path) -> PathBuf {
    let path = dunce::simplified(path);
    path.strip_prefix(absolute(Path::new(""))).unwrap_or(path).to_owned()
}

/// A path as messages write it, the same on every system.
pub fn shown(path: &Path) -> String {
    let shown = tidy(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    if shown.is_empty() { ".".to_owned() } else { shown }
}

/// The path with today's links followed, as far as it exists.
pub fn real(path: &Path) -> PathBuf {
    let path = absolute(path);
    let followed = path.ancestors().find_map(|start| {
        Some(
            start
                .canonicalize()
                .ok()?
                .components()
                .chain(path.strip_prefix(start).ok()?.components())
                .collect(),
        )
    });
    followed.unwrap_or(path)
}

/// The last name in a path, which is empty if there is none.
pub fn file_name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

/// The folder that holds a path. The root holds itself.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Whether a file system that ignores case, as those of Windows and macOS do, takes these for one name.
pub(super) fn is_respelling(a: &str, b: &str) -> bool {
    a.nfd().flat_map(char::to_lowercase).eq(b.nfd().flat_map(char::to_lowercase))
}

/// Spells paths as their folders list them, whatever case they were typed in.
pub struct Speller<'f> {
    files: &'f dyn Files,
    listings: FxHashMap<PathBuf, Listing>,
}

impl<'f> Speller<'f> {
    pub fn new(files: &'f dyn Files) -> Self {
        Self { files, listings: FxHashMap::default() }
    }

    /// The way from a folder to something that exists.
    pub fn spell(&mut self, folder: &Path, way: &Path) -> PathBuf {
        let mut spelt = PathBuf::new();
        for typed in way {
            let listing = self.listings.entry(folder.join(&spelt));
            let entries = listing.or_insert_with_key(|folder| self.files.list(folder).unwrap_or_default());
            let name = typed.to_string_lossy();
            let found = match entries.binary_search_by(|entry| entry.name.as_str().cmp(&name)) {
                Ok(_) => None,
                Err(_) => entries.iter().find(|entry| is_respelling(&entry.name, &name)),
            };
            spelt.push(found.map_or(typed, |entry| entry.name.as_ref()));
        }
        spelt
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{Disk, write};

    /// No command gets this far on a disk that tells case apart.
    #[test]
    fn a_path_is_spelt_as_its_folders_list_it() {
        let root = tempfile::tempdir().unwrap();
        write::create(&root.path().join("Bestiary/Bär.creature"), b"").unwrap();
        let spelt = Speller::new(&Disk).spell(root.path(), Path::new("bestiary/BA\u{308}R.creature"));
        assert_eq!(shown(&spelt).nfc().collect::<String>(), "Bestiary/Bär.creature");
    }
}
