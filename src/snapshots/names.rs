//! File names that are safe on every system, and differ whenever the creatures' names do.

use crate::diagnostic::Problem;
use crate::files::Files;
use crate::source::{normal_name, same_name, without_signs};
use std::path::{Component, Path, PathBuf};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub const ENDING: &str = ".snap";
/// The further extension of a snapshot that has not been accepted.
pub const PENDING: &str = "new";
const LONGEST: usize = 60;

/// `monster-guide/cinder-imp`
pub fn stem(game: &str, creature: &str) -> String {
    format!("{}/{}", slug(&without_signs(game)), slug(creature))
}

/// Version 0.1 left a name's signs out of its file's name, and such a file keeps that name.
pub fn unsigned_stem(game: &str, creature: &str) -> Option<String> {
    let unsigned = without_signs(creature);
    (!same_name(&unsigned, creature)).then(|| stem(game, &unsigned))
}

pub fn of_creature(stem: &str) -> String {
    format!("{stem}{ENDING}")
}

/// For a creature whose name is also used in another script.
pub fn of_namesake(stem: &str, script: &str) -> String {
    format!("{stem}--in-{:016x}{ENDING}", fingerprint(script))
}

pub fn pending(name: &str) -> String {
    format!("{name}.{PENDING}")
}

/// Whether a stem, or a snapshot's name, is that of a creature of this game.
pub fn is_of_game(name: &str, game: &str) -> bool {
    name.split('/').next() == Some(&slug(&without_signs(game)))
}

/// The name that a snapshot has under another game.
pub fn in_game(name: &str, game: &str) -> String {
    format!("{}/{}", slug(&without_signs(game)), name.split_once('/').map_or(name, |(_, file)| file))
}

/// The snapshots and pending files in a folder's subfolders, as `GAME/FILE`.
pub fn listed_in(files: &dyn Files, folder: &Path) -> Result<Vec<String>, Problem> {
    let mut names = Vec::new();
    for game in files.list(folder)?.iter().filter(|game| !game.is_hidden) {
        let entries = files.list(&folder.join(&game.name))?;
        let ours = entries.iter().filter(|entry| is_snapshot(&entry.name));
        names.extend(ours.map(|entry| format!("{}/{}", game.name, entry.name)));
    }
    Ok(names)
}

/// Accepted or pending.
pub fn is_snapshot(name: &str) -> bool {
    name.rsplit_once(ENDING)
        .is_some_and(|(_, rest)| rest.is_empty() || rest.strip_prefix('.') == Some(PENDING))
}

/// The way from one absolute path to another.
pub fn path_from(folder: &Path, to: &Path) -> PathBuf {
    let shared = folder.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(to.components().skip(shared)).collect()
}

/// Small letters, digits and hyphens. A name that loses anything in that gains a fingerprint.
fn slug(name: &str) -> String {
    let name = normal_name(name);
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    if (1..=LONGEST).contains(&name.len())
        && name.chars().all(|c| is_plain(c) || c == ' ')
        && !is_device(&name)
    {
        return name.replace(' ', "-");
    }
    let unaccented: String = name.nfd().filter(|&c| !is_combining_mark(c) && c != '\'').collect();
    let words: Vec<&str> = unaccented.split(|c| !is_plain(c)).filter(|word| !word.is_empty()).collect();
    let readable = if words.is_empty() { "name".to_owned() } else { words.join("-") };
    format!("{readable:.LONGEST$}--{:016x}", fingerprint(&name))
}

/// Windows keeps these names for itself, with any extension.
fn is_device(name: &str) -> bool {
    matches!(name.as_bytes(), b"con" | b"prn" | b"aux" | b"nul")
        || matches!(name.as_bytes(), [b'c', b'o', b'm', digit] | [b'l', b'p', b't', digit] if digit.is_ascii_digit())
}

/// FNV-1a. A library's hasher may change between versions and systems, which would rename files.
fn fingerprint(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
