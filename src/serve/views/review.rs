//! The creatures on disk against their snapshots, as `test` finds them.

use super::problems::{Problem, grouped};
use super::{Answer, Paged, Workbench};
use crate::diagnostic::{self, Code};
use crate::eval::ROOT;
use crate::files::shown;
use crate::limits;
use crate::snapshots::{Change, Snapshots};
use crate::threads::locked;
use serde::{Deserialize, Serialize};
use similar::{DiffTag, TextDiff};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::Arc;
use ts_rs::TS;

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct ReviewQuery {
    page: Option<usize>,
}

/// A seal stands for the very texts that were shown, of one change or of all that are pending.
#[derive(Deserialize, TS)]
#[serde(tag = "decision", rename_all = "snake_case")]
pub enum Decision {
    Accept {
        seal: String,
    },
    Reject {
        seal: String,
    },
    /// Brings back the changes that were rejected.
    Reconsider,
    /// Takes back the latest acceptance.
    Undo,
}

#[derive(Serialize, TS)]
pub struct Review {
    folder: String,
    seal: String,
    rejected: usize,
    /// The creatures of the latest acceptance.
    accepted: Vec<String>,
    problems: Vec<Problem>,
    pending: Paged<Pending>,
}

#[derive(Serialize, TS)]
struct Pending {
    seal: String,
    name: String,
    file: String,
    kind: &'static str,
    lines: Vec<LinePair>,
}

#[derive(Serialize, TS)]
struct LinePair {
    old: Option<String>,
    new: Option<String>,
    changed: bool,
}

/// A rejected change still differs, so it is only kept out of sight.
struct Findings {
    folders: Vec<String>,
    pending: Vec<Change>,
    rejected: usize,
    problems: Vec<diagnostic::Problem>,
}

pub fn pending(workbench: &Workbench, query: ReviewQuery) -> Answer<Review> {
    let findings = Findings::of(workbench)?;
    let card = |change: &Change| {
        let [old, new] =
            [&change.difference.old, &change.difference.new].map(|it| it.as_deref().unwrap_or_default());
        let (name, kind) = (change.difference.creature.clone(), change.difference.kind().word());
        Pending { seal: seal([change]), name, file: change.file(), kind, lines: side_by_side(old, new) }
    };
    Ok(Review {
        folder: findings.folders.join(", "),
        seal: seal(&findings.pending),
        rejected: findings.rejected,
        accepted: locked(&workbench.decisions)
            .accepted
            .last()
            .map(|it| it.creatures.clone())
            .unwrap_or_default(),
        problems: grouped(&findings.problems),
        pending: Paged::of(&findings.pending, query.page, card),
    })
}

pub fn decide(workbench: &Workbench, decision: Decision) -> Answer<()> {
    let disk = Arc::clone(&workbench.session().context.boundary);
    match decision {
        Decision::Accept { seal } => {
            let changes = sealed(workbench, &seal)?;
            locked(&workbench.decisions).accept(&*disk, &changes)?;
        }
        Decision::Reject { seal: wanted } => {
            for change in sealed(workbench, &wanted)? {
                change.reject()?;
                locked(&workbench.decisions).rejected.insert(seal([&change]));
            }
        }
        Decision::Reconsider => locked(&workbench.decisions).rejected.clear(),
        Decision::Undo => locked(&workbench.decisions).undo(&*disk)?,
    }
    Ok(())
}

/// The pending changes that a seal stands for.
fn sealed(workbench: &Workbench, wanted: &str) -> Result<Vec<Change>, diagnostic::Problem> {
    let mut changes = Findings::of(workbench)?.pending;
    if seal(&changes) != wanted {
        changes.retain(|change| seal([change]) == wanted);
    }
    if changes.is_empty() {
        let problem = Code::File.says("a creature or its snapshot has changed since this was shown");
        return Err(problem.help("look at it again"));
    }
    Ok(changes)
}

impl Findings {
    fn of(workbench: &Workbench) -> Result<Self, diagnostic::Problem> {
        let session = workbench.session();
        let (project, context) = (session.on_disk(), session.context.clone());
        drop(session);
        let (files, bestiary) = (workbench.files_to_review(), project.whole_bestiary());
        let snapshots = Snapshots::open(&*files, &project, context.snapshots.as_deref())?;
        snapshots.folders().try_for_each(|folder| context.boundary.admit(folder))?;
        let comparison = snapshots.compare(&bestiary, true, &drop);
        let unreadable = comparison.unreadable.iter().take(limits::PROBLEMS_KEPT);
        let own = unreadable
            .flat_map(|&it| bestiary.sheet_with(it, |evaluator| evaluator.stat_block(ROOT)).0.problems);
        let fatal = bestiary.problems.iter().cloned().chain(own).filter(diagnostic::Problem::is_fatal);
        let (folders, problems) =
            (snapshots.folders().map(shown).collect(), fatal.chain(comparison.problems).collect());
        let mut findings = Self { folders, pending: Vec::new(), rejected: 0, problems };
        let decisions = locked(&workbench.decisions);
        for change in comparison.changes {
            match context.boundary.admit(Path::new(&change.file())) {
                Err(problem) => findings.problems.push(problem),
                Ok(()) if decisions.rejected.contains(&seal([&change])) => findings.rejected += 1,
                Ok(()) => findings.pending.push(change),
            }
        }
        Ok(findings)
    }
}

fn seal<'c>(changes: impl IntoIterator<Item = &'c Change>) -> String {
    let mut hasher = DefaultHasher::new();
    changes.into_iter().for_each(|it| (it.file(), &it.difference.old, &it.difference.new).hash(&mut hasher));
    format!("{:016x}", hasher.finish())
}

/// Each line beside the one that took its place.
fn side_by_side(old: &str, new: &str) -> Vec<LinePair> {
    let [old, new] = [old, new].map(|text| text.lines().collect::<Vec<_>>());
    let diff = TextDiff::from_slices(&old, &new);
    let rows = diff.ops().iter().flat_map(|op| {
        let (tag, old, new) = (op.tag(), &old[op.old_range()], &new[op.new_range()]);
        let line = |lines: &[&str], at: usize| lines.get(at).map(ToString::to_string);
        let row =
            move |at| LinePair { old: line(old, at), new: line(new, at), changed: tag != DiffTag::Equal };
        (0..old.len().max(new.len())).map(row)
    });
    rows.collect()
}
