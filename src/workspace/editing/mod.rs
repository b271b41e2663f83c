//! Edits that are held as a what-if over a workspace until they are saved.
//!
//! A what-if is the very text that saving writes, read from memory, so the two cannot differ.

mod cells;
mod draft;
mod edit;

pub use cells::{OwnFiles, answer_text, cell_text, row_keys, spellings, typed};
pub use draft::Draft;
pub use edit::Edit;

use super::{Boundary, Roots, Workspace};
use crate::diagnostic::{Code, Problem, Problems};
use crate::eval::Verdict;
use crate::files::Overlay;
use crate::limits;
use crate::project::{Project, RuleOptions};
use crate::source::Source;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct EditSession {
    workspace: Workspace,
    pub boundary: Arc<Boundary>,
    /// The project on disk, with each file that has broken as it last was.
    pub saved: Arc<Project>,
    /// What has broken on disk. While there is anything, `saved` is out of date.
    pub breakage: Vec<Problem>,
    pub draft: Draft,
    /// `saved` with the draft laid over it.
    pub shown: Arc<Project>,
}

impl EditSession {
    pub fn open(boundary: Arc<Boundary>, paths: Vec<PathBuf>, options: RuleOptions) -> Self {
        let workspace = Workspace::open(boundary.clone(), Roots::Paths(paths), options);
        let (saved, shown) = (Arc::clone(workspace.project()), Arc::clone(workspace.project()));
        Self { workspace, boundary, saved, breakage: Vec::new(), draft: Draft::default(), shown }
    }

    /// Catches up with the disk, and says whether anything had changed there.
    pub fn refresh(&mut self) -> bool {
        let has_changed = self.workspace.refresh();
        if has_changed {
            self.follow_workspace(&Arc::clone(&self.saved));
        }
        has_changed
    }

    /// Adds an edit to the draft. One that would leave the rules or its creature unreadable changes nothing.
    pub fn edit(&mut self, edit: Edit) -> Result<(), Problems> {
        // To type the saved value again is to take the edit back, not to write it into house rules.
        if edit.is_true_of(&self.saved) && self.conflicts().is_empty() {
            return self
                .replay(self.draft.edits.iter().filter(|old| !old.has_target_of(&edit)).cloned().collect());
        }
        (self.draft, self.shown) = self.with(self.draft.clone(), &self.shown, edit)?;
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), Problems> {
        self.replay(self.draft.edits.split_last().map_or(Vec::new(), |(_, earlier)| earlier.to_vec()))
    }

    /// Makes the same edits again, to the files as they now are.
    pub fn rebase(&mut self) -> Result<(), Problems> {
        self.refresh();
        self.replay(self.draft.edits.clone())?;
        if self.conflicts().is_empty() {
            return Ok(());
        }
        let problem = Code::File.says("a file on disk cannot be read, so the edits cannot be made to it");
        Err(problem.help("mend it, and try again").into())
    }

    pub fn discard(&mut self) {
        (self.draft, self.shown) = (Draft::default(), Arc::clone(&self.saved));
    }

    /// The scripts as they are shown, under rules without the edits to their tables and rulings.
    pub fn before_tuning(&self) -> Project {
        let files = self.draft.new_games_over(&self.saved.files);
        self.saved.with_scripts(files, self.shown.paths.clone(), Arc::clone(&self.shown.scripts))
    }

    /// The edited files that have changed on disk since.
    pub fn conflicts(&self) -> Vec<Problem> {
        self.draft.conflicts(&self.boundary)
    }

    pub fn save(&mut self) -> Result<(), Problems> {
        self.draft.write(&self.boundary)?;
        self.draft = Draft::default();
        self.workspace.refresh();
        self.follow_workspace(&Arc::clone(&self.shown));
        Ok(())
    }

    /// Whatever was wrong with `known` already is no reason to keep an old text.
    fn follow_workspace(&mut self, known: &Project) {
        let (fresh, known_failures) = (Arc::clone(self.workspace.project()), failures(known));
        let has_good_view = known.games.iter().next().is_some();
        self.breakage = if has_good_view { new_among(failures(&fresh), &known_failures) } else { Vec::new() };
        if self.breakage.is_empty() {
            self.saved = fresh;
        } else {
            let mended = self.without_breakage(&fresh);
            if new_among(failures(&mended), &known_failures).is_empty() {
                self.saved = Arc::new(mended);
            }
        }
        self.shown = self.project_with(&self.draft, &self.shown);
    }

    /// A project in which the files that the breakage points at are as they were, or else empty.
    fn without_breakage(&self, fresh: &Project) -> Project {
        let labels = self.breakage.iter().flat_map(|problem| &problem.labels);
        let names: FxHashSet<&str> = labels.map(|label| label.place.file()).collect();
        let last_good =
            names.into_iter().filter(|name| fresh.files.kind(Path::new(name)).is_some()).map(|name| {
                let text = self.saved.text_at(Path::new(name)).cloned();
                (Path::new(name), text.unwrap_or_else(|| Source::new(name, "")))
            });
        self.saved.reopen(Overlay::over(&fresh.files, last_good), fresh.paths.clone())
    }

    fn replay(&mut self, edits: Vec<Edit>) -> Result<(), Problems> {
        let start = (Draft::default(), Arc::clone(&self.saved));
        (self.draft, self.shown) =
            edits.into_iter().try_fold(start, |(draft, before), edit| self.with(draft, &before, edit))?;
        Ok(())
    }

    fn with(
        &self,
        mut draft: Draft,
        before: &Project,
        edit: Edit,
    ) -> Result<(Draft, Arc<Project>), Problems> {
        for (path, text) in edit.texts(before, &self.boundary)? {
            self.boundary.admit(&path)?;
            draft.set(&self.saved, &path, text);
        }
        let after = self.project_with(&draft, before);
        let mut refusals = new_among(failures_of_files(&after), &failures_of_files(before));
        if let Some(address) = edit.creature() {
            let (bestiary, member) = after.creature(address)?;
            refusals.extend(bestiary.creature(member).err().unwrap_or_default());
        }
        if !refusals.is_empty() {
            return Err(Problems(refusals));
        }
        draft.edits.push(edit);
        Ok((if draft.is_empty() { Draft::default() } else { draft }, after))
    }

    /// `saved` with a draft laid over it. What `like` has already is not parsed or compiled again.
    fn project_with(&self, draft: &Draft, like: &Project) -> Arc<Project> {
        if draft.is_empty() {
            return Arc::clone(&self.saved);
        }
        let (files, paths) = (draft.over(&self.saved.files), self.saved.paths.clone());
        Arc::new(if draft.has_scripts() {
            like.reopen(files, paths.into_iter().chain(draft.new_scripts()).collect())
        } else {
            like.with_scripts(files, paths, Arc::clone(&self.saved.scripts))
        })
    }
}

/// What cannot be read, apart from single creatures.
fn failures_of_files(project: &Project) -> Vec<Problem> {
    project.whole_bestiary().problems.into_iter().filter(Problem::is_fatal).collect()
}

/// All that cannot be read or worked out.
fn failures(project: &Project) -> Vec<Problem> {
    let (bestiary, verdicts) = (project.whole_bestiary(), project.verdicts());
    let unreadable = (0..verdicts.len()).filter(|&member| verdicts[member].0 == Verdict::Unreadable);
    let own = unreadable.take(limits::PROBLEMS_KEPT).flat_map(|member| bestiary.sheet(member).problems);
    bestiary.problems.iter().cloned().chain(own).filter(Problem::is_fatal).collect()
}

/// The problems that are not among the known ones, wherever in their files those stood.
fn new_among(problems: Vec<Problem>, known: &[Problem]) -> Vec<Problem> {
    fn identity(problem: &Problem) -> (Option<&str>, &str) {
        (problem.place().map(|place| place.file()), &problem.message)
    }
    let known: FxHashSet<_> = known.iter().map(identity).collect();
    problems.into_iter().filter(|problem| !known.contains(&identity(problem))).collect()
}
