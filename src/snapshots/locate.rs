//! Finds a script's snapshots as its rules are found: going up from the script.

use super::file::Stored;
use super::names;
use crate::files::{Files, absolute, folder_of, tidy};
use crate::project::{Project, project_root};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub const FOLDER: &str = "snapshots";

/// Each folder of snapshots, as a path from the current folder, with the scripts that it is for.
/// A folder may have none, when all of its scripts are gone.
pub fn folders(
    files: &dyn Files,
    project: &Project,
    named: Option<&Path>,
) -> BTreeMap<PathBuf, FxHashSet<usize>> {
    let scripts = project.scripts.asked_for().map(|(path, _)| path).enumerate();
    if let Some(folder) = named {
        return [(folder.to_owned(), scripts.map(|(script, _)| script).collect())].into();
    }
    let searched =
        project.paths.iter().filter(|path| files.is_folder(path)).map(|path| absolute(path)).collect();
    let mut search =
        Search { files, current: absolute(Path::new("")), searched, known: FxHashMap::default() };
    let (mut folders, mut by_script_folder) = (BTreeMap::<_, FxHashSet<_>>::new(), FxHashMap::default());
    for (script, path) in scripts {
        let found =
            by_script_folder.entry(folder_of(path)).or_insert_with_key(|it| search.folder_for(&absolute(it)));
        folders.entry(found.clone()).or_default().insert(script);
    }
    for searched in search.searched.clone() {
        let folder = search.folder_for(&searched);
        if folders.is_empty() || files.is_folder(&folder) {
            folders.entry(folder).or_default();
        }
    }
    folders
}

/// All paths here are absolute.
struct Search<'f> {
    files: &'f dyn Files,
    current: PathBuf,
    searched: Vec<PathBuf>,
    /// The answers of `has_snapshot_under`.
    known: FxHashMap<(PathBuf, PathBuf), bool>,
}

impl Search<'_> {
    fn folder_for(&mut self, scripts: &Path) -> PathBuf {
        let (root, current) = (project_root(self.files, scripts), self.current.clone());
        // Any program may have a folder of this name, so one that is not beside the rules must show that it is ours.
        let found = scripts.ancestors().chain([&*current]).find(|&above| {
            let project = root.unwrap_or(if scripts.starts_with(above) { above } else { scripts });
            self.files.kind(&above.join(FOLDER)).is_some()
                && (root == Some(above) || self.has_snapshot_under(above, project))
        });
        let home = match found {
            Some(found) => found,
            None if root.unwrap_or(scripts).starts_with(&current) => &current,
            None => {
                let searched = self.searched.iter().find(|searched| scripts.starts_with(searched));
                root.or(searched.map(PathBuf::as_path)).unwrap_or(scripts)
            }
        };
        names::path_from(&current, &home.join(FOLDER))
    }

    /// Whether the snapshots in `home` include one of a script under `project`.
    fn has_snapshot_under(&mut self, home: &Path, project: &Path) -> bool {
        let (files, folder) = (self.files, home.join(FOLDER));
        let is_ours = |name: &String| {
            let stored = Stored::read(files, &names::path_from(&self.current, &folder.join(name)));
            stored
                .is_ok_and(|it| it.script.is_some_and(|script| tidy(&home.join(script)).starts_with(project)))
        };
        let entry = self.known.entry((home.to_owned(), project.to_owned()));
        *entry
            .or_insert_with(|| names::listed_in(files, &folder).is_ok_and(|names| names.iter().any(is_ours)))
    }
}
