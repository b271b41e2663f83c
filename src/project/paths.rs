//! Paths as they are compared, and as they are shown.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

/// The path without `.`, and with each `..` taken back where that can be done by reading it.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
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
