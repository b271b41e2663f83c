//! Finds the snapshots whose creatures are nowhere in the project.

use super::baseline::{Baseline, may_hold};
use super::{Change, Comparison, FOLDER, names};
use crate::creature::Script;
use crate::files::{FileId, absolute, relative, walk};
use crate::project::{Scripts, is_script, project_root};
use crate::report::snapshot::{Difference, creature_named_in};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

impl Baseline<'_> {
    /// An orphan is a snapshot that no creature has claimed, whose script was read or is gone from a searched
    /// folder, and whose creature no other script has. A file that names no script is another tool's.
    pub fn add_orphans(&self, comparison: &mut Comparison, claimed: &FxHashSet<String>) {
        let read: FxHashSet<FileId> =
            self.sources.keys().map(|&script| self.files.id(&self.project.scripts.paths[script])).collect();
        let searched: Vec<PathBuf> = self.project.paths.iter().map(|path| absolute(path)).collect();
        let unclaimed = |name: &&String| {
            let stored = self.read(name).ok()??;
            let (script, creature) = (stored.script?, creature_named_in(&stored.text)?.to_owned());
            let path = self.path_of(&script);
            let was_searched = match self.files.kind(&path) {
                Some(_) => read.contains(&self.files.id(&path)),
                None => searched.iter().any(|folder| path.starts_with(folder)),
            };
            let difference = Difference { creature, old: Some(stored.text), new: None };
            was_searched
                .then(|| ((*name).clone(), Change { difference, file: self.folder.join(name), script }))
        };
        let ending_in = |ending: &str| {
            let is_unclaimed = |name: &&String| {
                name.strip_suffix(ending).is_some_and(|stem| !claimed.contains(&names::of_creature(stem)))
            };
            let mut found: Vec<&String> = self.names.iter().filter(is_unclaimed).collect();
            found.sort_unstable();
            found.par_iter().filter_map(unclaimed).collect::<Vec<_>>()
        };
        let others = LazyLock::new(|| self.other_scripts(&read));
        for (name, change) in ending_in(names::ENDING) {
            let is_in = |script: &Arc<Script>| may_hold(Some(script), &change.difference.creature, &name);
            if others.as_ref().is_some_and(|others| !others.iter().any(is_in)) {
                comparison.changes.push(change);
            }
        }
        let pending = ending_in(&names::pending(names::ENDING));
        comparison.stale.extend(pending.into_iter().map(|(_, change)| change.file));
    }

    /// The folders around the paths that a creature may have moved within: that which holds the rules,
    /// that which holds `snapshots`, and the current one.
    fn project_folders(&self) -> BTreeSet<PathBuf> {
        let (current, mut folders) = (absolute(Path::new("")), BTreeSet::new());
        let beside_snapshots = self.folder.ends_with(FOLDER).then_some(&*self.root);
        for path in self.project.paths.iter().map(|path| absolute(path)) {
            let around = [project_root(self.files, &path), beside_snapshots, Some(&current)];
            let outermost = around.into_iter().flatten().filter(|folder| path.starts_with(folder)).min();
            folders.extend(outermost.map(relative));
        }
        folders
    }

    /// The project's scripts that were not compared with this folder, unless some cannot be found or read.
    fn other_scripts(&self, read: &FxHashSet<FileId>) -> Option<Vec<Arc<Script>>> {
        let mut problems = Vec::new();
        let search = |folder: &PathBuf| walk(self.files, folder, &Scripts::is_sought, &mut problems);
        let mut paths: Vec<PathBuf> = self.project_folders().iter().flat_map(search).collect();
        // A link that leads nowhere may have led to a folder of scripts.
        let is_whole = problems.is_empty() && paths.iter().all(|path| path.extension().is_some());
        paths.extend(self.project.scripts.paths.iter().cloned());
        paths.retain(|path| is_script(path) && !read.contains(&self.files.id(path)));
        let others = Scripts::read(self.files, &paths, Some(&self.project.scripts));
        let unread = &others.script_set.scripts[..others.script_set.asked_for];
        (is_whole && others.problems.is_empty()).then(|| unread.to_vec())
    }
}
