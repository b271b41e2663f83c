//! The games that are built into the binary.

use crate::rulebook::Folder;
use crate::source::{Source, same_name};
use include_dir::{Dir, File, include_dir};

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/rules");

pub fn names() -> impl Iterator<Item = &'static str> {
    GAMES.dirs().filter_map(|game| game.path().to_str())
}

pub fn find(name: &str) -> Option<&'static str> {
    names().find(|known| same_name(known, name))
}

pub fn folder(name: &str) -> Folder {
    let files = GAMES.get_dir(name).into_iter().flat_map(Dir::files).filter_map(|file| {
        let file_name = file.path().file_name()?.to_str().filter(|file_name| Folder::holds(file_name))?;
        Some((
            file_name.to_owned(),
            Source::new(format!("built-in/{name}/{file_name}"), file.contents_utf8()?),
        ))
    });
    Folder { name: name.to_owned(), origin: "built in".to_owned(), files: files.collect() }
}

/// The scripts of a game's own bestiary.
pub fn bestiary(name: &str) -> impl Iterator<Item = &'static File<'static>> {
    GAMES.get_dir(format!("{name}/bestiary")).into_iter().flat_map(Dir::files)
}
