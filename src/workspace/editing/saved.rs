//! The project on disk, with each file that has broken it held back as it last was.

use super::failures::{failures, new_among};
use crate::diagnostic::Problem;
use crate::files::Overlay;
use crate::limits;
use crate::project::{Project, is_script};
use crate::source::Source;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// Each file that is tried on its own costs a run of the whole project, so only this many are.
const FILES_TRIED: usize = 16;

pub struct Saved {
    pub project: Arc<Project>,
    /// What has broken on disk.
    pub breakage: Vec<Problem>,
    /// The files that are not as the disk has them.
    pub held: Vec<Held>,
}

#[derive(Clone)]
pub struct Held {
    /// Its last good text, which is empty if the file is new.
    pub text: Arc<Source>,
    pub is_removed: bool,
}

impl Saved {
    pub(super) fn of(project: &Arc<Project>) -> Self {
        Self { project: Arc::clone(project), breakage: Vec::new(), held: Vec::new() }
    }

    /// Whatever was wrong with `good` already is no reason to hold a file back.
    pub(super) fn after(good: &Arc<Project>, fresh: &Arc<Project>) -> Self {
        let known = failures(good);
        let breakage = new_among(failures(fresh), &known);
        if breakage.is_empty() || good.games.iter().next().is_none() {
            return Self::of(fresh);
        }
        let holding = |held: &[Held]| {
            let texts = held.iter().map(|it| (Path::new(it.text.name()), Arc::clone(&it.text)));
            let project = good.reopen(Overlay::over(&fresh.files, texts), fresh.paths.clone());
            new_among(failures(&project), &known).is_empty().then(|| Arc::new(project))
        };
        let labels = breakage.iter().flat_map(|problem| &problem.labels);
        let blamed: FxHashSet<&str> = labels.map(|label| label.place.file()).collect();
        let changed = changed_files(good, fresh, &blamed);
        let mut held = changed.clone();
        held.retain(|it| blamed.contains(it.text.name()));
        if let Some(project) = holding(&held) {
            return Self { project, breakage, held };
        }
        // A problem need not lie in the file that caused it: a renamed row breaks the scripts that use it.
        held = changed;
        let mut project = holding(&held).unwrap_or_else(|| Arc::clone(good));
        for at in (0..held.len().min(FILES_TRIED)).rev() {
            let fewer = [&held[..at], &held[at + 1..]].concat();
            if let Some(fresher) = holding(&fewer) {
                (project, held) = (fresher, fewer);
            }
        }
        Self { project, breakage, held }
    }
}

/// Rules come first. A game that cannot be read has no texts, so its new files are known only by blame.
fn changed_files(good: &Project, fresh: &Project, blamed: &FxHashSet<&str>) -> Vec<Held> {
    let is_there = |name: &str| fresh.files.kind(Path::new(name)).is_some();
    let names = fresh.texts().map(|text| text.name()).chain(blamed.iter().copied());
    let mut old: BTreeMap<&str, Arc<Source>> =
        names.filter(|name| is_there(name)).map(|name| (name, Source::new(name, ""))).collect();
    old.extend(good.texts().map(|text| (text.name(), Arc::clone(text))));
    old.retain(|name, old| {
        !fresh.files.read(Path::new(name), limits::SCRIPT_BYTES).is_ok_and(|now| now.text() == old.text())
    });
    let mut changed: Vec<Held> =
        old.into_iter().map(|(name, text)| Held { text, is_removed: !is_there(name) }).collect();
    changed.sort_by_key(|it| is_script(it.text.name()));
    changed
}
