//! Finds the snapshots whose creatures are gone.

use super::{Change, Comparison, Snapshots, names};
use crate::project::Scripts;
use crate::project::paths::{absolute, tidy};
use crate::report::snapshot::{Difference, creature_named_in};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::path::PathBuf;

impl Snapshots<'_> {
    /// An orphan is a snapshot that no creature has claimed, whose script was read or is gone from
    /// a searched folder. A file that names no script is another tool's, and is left alone.
    pub(super) fn add_orphans(
        &self,
        comparison: &mut Comparison,
        claimed: &FxHashSet<String>,
        scripts: &Scripts,
        searched: &[PathBuf],
    ) {
        let read: FxHashSet<PathBuf> =
            scripts.paths[..scripts.shelf.asked_for].iter().map(|path| absolute(path)).collect();
        let searched: Vec<PathBuf> = searched.iter().map(|path| absolute(path)).collect();
        let orphan = |name: &&String| {
            let stored = self.read(name).ok()??;
            let (script, creature) = (stored.script?, creature_named_in(&stored.text)?.to_owned());
            let path = tidy(&self.root.join(&script));
            let is_gone = || {
                searched.iter().any(|folder| path.starts_with(folder))
                    && matches!(path.try_exists(), Ok(false))
            };
            let difference = Difference { creature, old: Some(stored.text), new: None };
            (read.contains(&path) || is_gone()).then(|| Change {
                difference,
                file: self.folder.join(name),
                script,
            })
        };
        let pending_ending = names::pending(names::ENDING);
        let is_unclaimed = |name: &str, ending: &str| {
            name.strip_suffix(ending).is_some_and(|stem| !claimed.contains(&names::of_creature(stem)))
        };
        let ending_in = |ending: &str| {
            let mut found: Vec<&String> =
                self.names.iter().filter(|name| is_unclaimed(name, ending)).collect();
            found.sort_unstable();
            found.par_iter().filter_map(orphan).collect::<Vec<Change>>()
        };
        comparison.changes.extend(ending_in(names::ENDING));
        comparison.stale.extend(ending_in(&pending_ending).into_iter().map(|pending| pending.file));
    }
}
