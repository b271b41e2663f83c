//! Snapshots: each creature's last accepted results, in a file of its own. Knows no terminal.

mod baseline;
mod change;
mod file;
mod locate;
mod moving;
mod names;
mod orphans;
mod renaming;

pub use change::Change;
pub use locate::FOLDER;
pub use names::is_snapshot;
pub use renaming::renamed;

use crate::creature::Bestiary;
use crate::diagnostic::Problem;
use crate::files::{Files, write};
use crate::project::Project;
use crate::threads::Advance;
use baseline::Baseline;
use rayon::prelude::*;
use std::path::{Path, PathBuf};

/// The snapshots of a project's scripts.
pub struct Snapshots<'p> {
    /// One for each folder of snapshots. Scripts that are no part of one project may each have their own.
    baselines: Vec<Baseline<'p>>,
}

/// How the creatures of a run stand against their snapshots.
#[derive(Default)]
pub struct Comparison {
    /// Changed and new creatures in the order of their scripts, then orphans.
    pub changes: Vec<Change>,
    pub unchanged: usize,
    /// Members of the bestiary that could not be worked out. Their snapshots are left alone.
    pub unreadable: Vec<usize>,
    /// Snapshots that could not be read.
    pub problems: Vec<Problem>,
    /// Unchanged creatures whose snapshots name a script that they have left.
    moved: Vec<Change>,
    /// Where each member's snapshot is, or would be.
    files: Vec<(usize, PathBuf)>,
    /// Pending files beside snapshots that match again.
    stale: Vec<PathBuf>,
}

impl<'p> Snapshots<'p> {
    /// Those in the `named` folder, or else in the folders that are found above the scripts.
    pub fn open(files: &'p dyn Files, project: &'p Project, named: Option<&Path>) -> Result<Self, Problem> {
        let folders = locate::folders(files, project, named).into_iter();
        let baselines = folders.map(|(folder, scripts)| Baseline::open(files, project, folder, scripts));
        Ok(Self { baselines: baselines.collect::<Result<_, _>>()? })
    }

    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.baselines.iter().map(|baseline| baseline.folder.as_path())
    }

    /// Writes nothing. Only a bestiary that has all of the scripts' creatures can tell which are orphans.
    pub fn compare(&self, bestiary: &Bestiary, has_every_creature: bool, advance: Advance) -> Comparison {
        let mut comparison = Comparison::default();
        let claims: Vec<_> =
            self.baselines.iter().map(|it| it.compare(bestiary, &mut comparison, advance)).collect();
        // What cannot be read may hide any creature, so then none is taken to be gone.
        let has_failures =
            bestiary.problems.iter().any(Problem::is_fatal) || !comparison.unreadable.is_empty();
        if has_every_creature && !has_failures {
            for (baseline, claimed) in self.baselines.iter().zip(&claims) {
                baseline.add_orphans(&mut comparison, claimed);
            }
        }
        comparison
    }
}

impl Comparison {
    /// Removes the pending files that no longer stand for a difference.
    pub fn drop_stale(&self) -> Result<(), Problem> {
        self.stale.iter().try_for_each(|pending| write::remove(pending))
    }

    /// Accepts every change, and notes the new script of each creature that has moved.
    /// If a changed snapshot is read-only, it accepts none.
    pub fn accept_all(&self, advance: Advance) -> Result<(), Problem> {
        let is_writable = |change: &Change| write::check_writable(&change.file);
        each_of(&self.changes, is_writable, &drop).map_err(|problem| problem.help("nothing was accepted"))?;
        each_of(&self.changes, Change::accept, advance)?;
        self.moved.iter().filter(|moved| is_writable(moved).is_ok()).try_for_each(Change::accept)
    }

    /// Leaves a pending file for every changed or new creature.
    pub fn propose_all(&self, advance: Advance) -> Result<(), Problem> {
        each_of(&self.changes, Change::propose, advance)
    }
}

fn each_of(
    changes: &[Change],
    act: fn(&Change) -> Result<(), Problem>,
    advance: Advance,
) -> Result<(), Problem> {
    changes.par_iter().find_map_first(|change| act(change).inspect(|()| advance(1)).err()).map_or(Ok(()), Err)
}
