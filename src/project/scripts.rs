//! Finds scripts, and those that they import.

use super::Files;
use super::paths::{absolute, file_name, shown, tidy};
use crate::creature::{Script, Shelf};
use crate::diagnostic::{Code, Problem};
use crate::limits;
use crate::rulebook::Folder;
use crate::syntax::format::Language;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};

/// Parsed scripts. They can be bound to any version of the rules.
#[derive(Default)]
pub struct Scripts {
    pub shelf: Shelf,
    /// One for each script on the shelf.
    pub paths: Vec<PathBuf>,
    /// The games that were found among the paths, which are checked even if no script uses them.
    pub game_folders: Vec<PathBuf>,
    pub problems: Vec<Problem>,
}

impl Scripts {
    pub fn read(files: &dyn Files, paths: &[PathBuf]) -> Self {
        let mut scripts = Self::default();
        let mut found = Vec::new();
        for path in paths {
            scripts.search(path, &mut found);
        }
        let mut seen = FxHashSet::default();
        found.retain(|path| seen.insert(absolute(path)));
        let read = |path: &PathBuf| files.read(path, limits::SCRIPT_BYTES).map(Script::parse);
        let parsed: Vec<_> = if found.len() < 8 {
            found.iter().map(read).collect()
        } else {
            found.par_iter().map(read).collect()
        };
        for (path, script) in found.into_iter().zip(parsed) {
            match script {
                Ok(script) => scripts.add(path, script),
                Err(problem) => scripts.problems.push(problem),
            }
        }
        scripts.shelf.asked_for = scripts.paths.len();
        scripts.read_imports(files);
        scripts
    }

    pub fn is_script(path: &Path) -> bool {
        Language::of(path) == Some(Language::Script)
    }

    fn add(&mut self, path: PathBuf, script: Script) {
        self.paths.push(path);
        self.shelf.scripts.push(script);
    }

    fn search(&mut self, path: &Path, found: &mut Vec<PathBuf>) {
        let folder = |path: &Path| path.parent().unwrap_or(path).to_owned();
        if !path.is_dir() {
            return if Folder::holds(&file_name(path)) && path.exists() {
                self.game_folders.push(folder(path))
            } else {
                found.push(path.to_owned())
            };
        }
        let (scripts, games) = (found.len(), self.game_folders.len());
        for file in walk(path, &mut self.problems).collect::<Vec<_>>() {
            if Self::is_script(&file) {
                found.push(file);
            } else if Folder::is_manifest(&file_name(&file)) {
                self.game_folders.push(folder(&file));
            } else if file_name(&file).to_lowercase().ends_with(".creature.txt") {
                let problem =
                    Code::File.says(format!("{} looks like a script, but would not be read", shown(&file)));
                self.problems.push(problem.help("rename it so that it ends in .creature"));
            }
        }
        found[scripts..].sort();
        self.game_folders[games..].sort();
        if (scripts, games) == (found.len(), self.game_folders.len()) {
            let problem = Code::File.says(format!(
                "there are no .creature files in {}",
                if shown(path) == "." { "this folder".to_owned() } else { shown(path) }
            ));
            self.problems
                .push(problem.help("name a script or its folder, or start a project with `statwright init`"));
        }
    }

    fn read_imports(&mut self, files: &dyn Files) {
        let needs_index = self.shelf.scripts.iter().any(|script| !script.imports.is_empty());
        let mut indices: FxHashMap<PathBuf, usize> =
            self.paths.iter().filter(|_| needs_index).map(|path| absolute(path)).zip(0..).collect();
        while let Some(script) = self.shelf.scripts.get(self.shelf.imports.len()) {
            let folder = self.paths[self.shelf.imports.len()].parent().unwrap_or(Path::new("")).to_owned();
            let mut imported = Vec::new();
            for import in script.imports.clone() {
                // Scripts travel between systems, so either slash separates folders.
                let path = tidy(&folder.join(import.text.replace('\\', "/")));
                let index =
                    indices.get(&absolute(&path)).copied().map_or_else(|| self.import(files, &path), Ok);
                match index {
                    Ok(index) => {
                        indices.insert(absolute(&path), index);
                        imported.push(index);
                    }
                    Err(problem) => self.problems.push(problem.label(import.place, "imported here")),
                }
            }
            imported.sort_unstable();
            imported.dedup();
            self.shelf.imports.push(imported);
        }
    }

    fn import(&mut self, files: &dyn Files, path: &Path) -> Result<usize, Problem> {
        // A problem quotes its line, so a shared script could otherwise print any file on the machine.
        if !Self::is_script(path) {
            return Err(Code::File
                .says(format!("{} is not a script", shown(path)))
                .help("an imported file's name ends in .creature"));
        }
        self.add(path.to_owned(), Script::parse(files.read(path, limits::SCRIPT_BYTES)?));
        Ok(self.paths.len() - 1)
    }
}

/// The files under a folder, but for those that are hidden or ignored.
pub(super) fn walk(folder: &Path, problems: &mut Vec<Problem>) -> impl Iterator<Item = PathBuf> {
    entries(folder).filter_map(|entry| match entry {
        Ok(entry) => entry.file_type().is_none_or(|kind| !kind.is_dir()).then(|| entry.into_path()),
        // A dangling link, such as an editor's lock, or a link that loops, hides no script.
        Err(error) if error.io_error().is_none_or(|error| error.kind() == std::io::ErrorKind::NotFound) => {
            None
        }
        Err(error) => {
            problems.push(Code::File.says(format!("cannot search {error}")));
            None
        }
    })
}

pub(super) fn entries(folder: &Path) -> ignore::Walk {
    // Only the ignore files inside the folder count: one above it may ignore the folder itself.
    ignore::WalkBuilder::new(folder).parents(false).git_global(false).follow_links(true).build()
}
