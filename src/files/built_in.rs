//! The folders of `rules/`, which are built into the binary.

use crate::source::{Source, same_name};
use include_dir::{Dir, include_dir};
use std::sync::Arc;

static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/rules");

/// Holds the games as the first release had them, for the house rules that were written over those.
pub const FIRST_RELEASE: &str = ".format-1";

pub fn names() -> impl Iterator<Item = &'static str> {
    FOLDERS.dirs().filter_map(|folder| folder.path().to_str()).filter(|&name| name != FIRST_RELEASE)
}

pub fn find(name: &str) -> Option<&'static str> {
    names().find(|known| same_name(known, name))
}

/// The files directly in a folder, each after its own name.
pub fn files(folder: &str) -> impl Iterator<Item = (String, Arc<Source>)> {
    FOLDERS.get_dir(folder).into_iter().flat_map(Dir::files).filter_map(move |file| {
        let name = file.path().file_name()?.to_str()?;
        Some((name.to_owned(), Source::new(format!("built-in/{folder}/{name}"), file.contents_utf8()?)))
    })
}

pub fn text(path: &str) -> Option<&'static str> {
    FOLDERS.get_file(path)?.contents_utf8()
}
