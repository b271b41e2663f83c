//! Carries a rename into the snapshots. It accepts nothing: one that differed before still differs, in the same way.

use super::Snapshots;
use super::file::{self, Stored};
use crate::analysis::rename::Edit;
use crate::analysis::respelling::Respelling;
use crate::diagnostic::Problem;
use crate::limits;
use crate::project::{FileChange, Project, Renaming};
use crate::report::snapshot::snapshot_of;
use crate::source::Place;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};

/// The changes to a project's snapshots that go with a renaming of it.
pub fn renamed(
    project: &Project,
    renaming: &Renaming,
    folder: Option<&Path>,
) -> Result<Vec<FileChange>, Problem> {
    let (files, bestiaries) = (&*project.files, [project, &renaming.project].map(Project::whole_bestiary));
    let paths_in = |project, bestiary| -> Result<FxHashMap<usize, PathBuf>, Problem> {
        Ok(Snapshots::open(files, project, folder)?
            .compare(bestiary, false, &drop)
            .files
            .into_iter()
            .collect())
    };
    let (old_paths, new_paths) =
        (paths_in(project, &bestiaries[0])?, paths_in(&renaming.project, &bestiaries[1])?);
    let change = |member: usize| -> Option<Result<FileChange, Problem>> {
        let (path, new_path) = (old_paths.get(&member)?, new_paths.get(&member)?);
        files.kind(path)?;
        let [old, new] = bestiaries.each_ref().map(|bestiary| snapshot_of(bestiary, member).ok());
        let (old, new) = old.zip(new).filter(|(old, new)| old != new)?;
        Some(Stored::read(files, path).and_then(|stored| {
            let text = if stored.text == old {
                new
            } else {
                carried(&stored.text, &old, &new, &renaming.respelling)
            };
            let text = file::contents(stored.script.as_deref().unwrap_or_default(), &text);
            let edit =
                Edit { place: Place::whole(&files.read(path, limits::SCRIPT_BYTES)?), text: text.clone() };
            let new_path = (new_path != path).then(|| new_path.clone());
            Ok(FileChange { path: path.clone(), new_path, edits: vec![edit], text })
        }))
    };
    (0..bestiaries[0].len()).into_par_iter().filter_map(change).collect()
}

/// A stored text that is out of date, with the names and the order that `new` has for those of `old`.
fn carried(stored: &str, old: &str, new: &str, respelling: &Respelling) -> String {
    let label = |line: &'_ str| line.split_once(": ").map_or(line.len(), |(label, _)| label.len());
    let (mut lines, mut labels) = (FxHashMap::default(), FxHashMap::default());
    for (position, line) in new.lines().enumerate() {
        lines.entry(respelling.words_of(line)).or_insert((position, line));
        labels.entry(respelling.words_of(&line[..label(line)])).or_insert((position, &line[..label(line)]));
    }
    let is_current = |line: &str| old.lines().any(|current| current == line);
    let paragraph = |stored: &str| {
        let (mut position, mut carried) = (0, Vec::new());
        for line in stored.lines() {
            let (start, rest) = line.split_at(label(line));
            let whole = lines.get(&respelling.words_of(line)).filter(|_| is_current(line));
            let found = whole
                .map(|&(at, line)| (at, line, ""))
                .or_else(|| labels.get(&respelling.words_of(start)).map(|&(at, label)| (at, label, rest)));
            let (at, start, rest) = found.unwrap_or((position, start, rest));
            position = at;
            carried.push((at, format!("{start}{rest}\n")));
        }
        carried.sort_by_key(|(position, _)| *position);
        carried.into_iter().map(|(_, line)| line).collect::<String>()
    };
    stored.split("\n\n").map(paragraph).collect::<Vec<_>>().join("\n")
}
