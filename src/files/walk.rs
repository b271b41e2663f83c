//! Searches a folder and all that is under it, as git would.

use super::paths::absolute;
use super::{EntryKind, FileId, Files};
use crate::diagnostic::Problem;
use crate::limits;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

/// Each with whether it counts only in a git repository. A later one overrules an earlier.
const IGNORE_FILES: [(&str, bool); 3] =
    [(".git/info/exclude", true), (".gitignore", true), (".ignore", false)];

pub fn is_ignore_file(name: &str) -> bool {
    IGNORE_FILES.iter().any(|(known, _)| *known == name)
}

/// The wanted files and broken links under a folder, in order, but for those that are hidden or ignored.
/// Only the ignore files inside the folder count: one above it may ignore the folder itself.
pub fn walk(
    files: &dyn Files,
    folder: &Path,
    is_wanted: &dyn Fn(&str, EntryKind) -> bool,
    problems: &mut Vec<Problem>,
) -> Vec<PathBuf> {
    let mut walk = Walk {
        files,
        is_wanted,
        problems,
        ignores: Vec::new(),
        seen: FxHashSet::default(),
        found: Vec::new(),
    };
    walk.visit(folder);
    walk.found
}

struct Walk<'a> {
    files: &'a dyn Files,
    is_wanted: &'a dyn Fn(&str, EntryKind) -> bool,
    problems: &'a mut Vec<Problem>,
    /// One for each folder on the way to the current one.
    ignores: Vec<Gitignore>,
    /// Links can lead to a folder twice, or round in a circle.
    seen: FxHashSet<FileId>,
    found: Vec<PathBuf>,
}

impl Walk<'_> {
    fn visit(&mut self, folder: &Path) {
        if !self.seen.insert(self.files.id(folder)) {
            return;
        }
        let entries = match self.files.list(folder) {
            Ok(entries) => entries,
            Err(problem) => return self.problems.push(problem),
        };
        let holds = |name: &str| entries.binary_search_by(|entry| entry.name.as_str().cmp(name)).is_ok();
        self.ignores.push(self.read_ignores(folder, holds));
        for entry in entries.iter() {
            let is_folder = entry.kind == EntryKind::Folder;
            if entry.is_hidden || !is_folder && !(self.is_wanted)(&entry.name, entry.kind) {
                continue;
            }
            let path = folder.join(&entry.name);
            let mut matches = self.ignores.iter().rev().map(|ignores| ignores.matched(&path, is_folder));
            if matches.find(|it| !it.is_none()).is_some_and(|it| it.is_ignore()) {
                continue;
            }
            if is_folder { self.visit(&path) } else { self.found.push(path) }
        }
        self.ignores.pop();
    }

    /// As in git, a file or a line that cannot be read ignores nothing.
    fn read_ignores(&self, folder: &Path, holds: impl Fn(&str) -> bool) -> Gitignore {
        let is_in_repository =
            || absolute(folder).ancestors().any(|above| self.files.kind(&above.join(".git")).is_some());
        let mut builder = GitignoreBuilder::new(folder);
        for (name, needs_repository) in IGNORE_FILES {
            if !holds(name.split('/').next().unwrap_or(name)) || needs_repository && !is_in_repository() {
                continue;
            }
            let Ok(source) = self.files.read(&folder.join(name), limits::RULES_BYTES) else { continue };
            source.text().lines().for_each(|line| drop(builder.add_line(None, line)));
        }
        builder.build().unwrap_or_else(|_| Gitignore::empty())
    }
}
