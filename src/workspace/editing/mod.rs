//! Edits that are held as a what-if over a workspace until they are saved.
//!
//! A what-if is the very text that saving writes, read from memory, so the two cannot differ.
//! The edits are made again whenever the disk changes, so they never hide what was written there.

mod cells;
mod creatures;
mod draft;
mod edit;
mod failures;
mod formulas;
mod history;
mod house_rules;
mod renaming;
mod saved;
mod what_if;

pub use cells::{OwnFiles, answer_text, cell_text, row_keys, spellings, typed};
pub use creatures::Rewrite;
pub use edit::Edit;
pub use formulas::Formula;
pub use what_if::{Conflict, Obstacle, WhatIf};

use super::{Boundary, Roots, Workspace};
use crate::diagnostic::{Code, Problems};
use crate::project::{Project, RuleOptions};
use edit::Context;
use history::History;
use saved::Saved;
use std::path::PathBuf;
use std::sync::Arc;
use what_if::{Step, Steps};

pub struct EditSession {
    workspace: Workspace,
    pub context: Context,
    pub saved: Saved,
    /// `saved` with the edits made to it.
    pub what_if: WhatIf,
    pub history: History<Steps>,
    /// How many edits have been made, which numbers the next one.
    made: usize,
}

impl EditSession {
    /// `snapshots` is their folder, if that is not to be found from the scripts.
    pub fn open(
        boundary: Arc<Boundary>,
        paths: Vec<PathBuf>,
        options: RuleOptions,
        snapshots: Option<PathBuf>,
    ) -> Self {
        let workspace = Workspace::open(boundary.clone(), Roots::Paths(paths), options);
        let (saved, context) = (Saved::of(workspace.project()), Context { boundary, snapshots });
        let what_if = WhatIf::over(&saved.project);
        Self { workspace, context, saved, what_if, history: History::default(), made: 0 }
    }

    /// The files as they are, broken or not.
    pub fn on_disk(&self) -> Arc<Project> {
        Arc::clone(self.workspace.project())
    }

    /// Catches up with the disk, and says whether anything had changed there.
    pub fn refresh(&mut self) -> bool {
        let has_changed = self.workspace.refresh();
        if has_changed {
            self.saved = Saved::after(&self.saved.project, self.workspace.project());
            self.replay(self.what_if.steps.clone());
        }
        has_changed
    }

    /// Stops holding back the files that have broken the project, so that they can be mended here.
    pub fn show_broken(&mut self) {
        self.saved = Saved::of(self.workspace.project());
        self.replay(self.what_if.steps.clone());
    }

    /// Makes all of the edits, as one step of the history, or none. `seen` is what the designer
    /// took an edit's subject to hold, if that may not be what it holds by now.
    pub fn edit(&mut self, edits: Vec<Edit>, seen: Option<&str>) -> Result<(), Problems> {
        let mut next = self.what_if.clone();
        for edit in edits {
            if let Some(without) = self.taken_back(&next, &edit) {
                next = without;
            } else if !edit.is_true_of(&next.project) {
                self.made += 1;
                let found = seen.map(str::to_owned).or_else(|| edit.reading(&next.project));
                next.add(Arc::new(Step { id: self.made, edit, found }), &self.context)?;
            }
        }
        self.advance(next.tidied());
        Ok(())
    }

    pub fn undo(&mut self) {
        if let Some(steps) = self.history.undo(&self.what_if.steps) {
            self.replay(steps);
        }
    }

    pub fn redo(&mut self) {
        if let Some(steps) = self.history.redo(&self.what_if.steps) {
            self.replay(steps);
        }
    }

    pub fn discard(&mut self) {
        self.advance(WhatIf::over(&self.saved.project));
    }

    /// Settles a conflict for the disk: drops the edit, and any other of the same value.
    pub fn drop_edit(&mut self, id: usize) {
        let mut steps = self.what_if.steps.clone();
        if let Some(dropped) = steps.iter().find(|step| step.id == id).cloned() {
            steps.retain(|step| step.id != id && !step.edit.has_target_of(&dropped.edit));
            self.advance(self.made_again(steps));
        }
    }

    /// Settles a conflict for the edit, as long as the disk holds `theirs`.
    pub fn keep_edit(&mut self, id: usize, theirs: &str) {
        let mut steps = self.what_if.steps.clone();
        if let Some(step) = steps.iter_mut().find(|step| step.id == id) {
            Arc::make_mut(step).found = Some(theirs.to_owned());
            self.advance(self.made_again(steps));
        }
    }

    /// The scripts as they are shown, under rules without the edits to them.
    pub fn before_tuning(&self) -> Project {
        let (saved, shown) = (&self.saved.project, &self.what_if.project);
        let files = self.what_if.draft.new_games_over(&saved.files);
        saved.with_scripts(files, shown.paths.clone(), Arc::clone(&shown.scripts))
    }

    pub fn save(&mut self) -> Result<(), Problems> {
        // An edit may read files that the project does not follow, such as snapshots.
        if !self.refresh() {
            self.replay(self.what_if.steps.clone());
        }
        if !self.what_if.conflicts.is_empty() {
            let problem = Code::File.says("an edit conflicts with a change on disk, so nothing was saved");
            return Err(problem.help("settle each conflict, and save again").into());
        }
        let mut written = Vec::new();
        let outcome = self.what_if.draft.write(&self.context.boundary, &mut written);
        if outcome.is_ok() || !written.is_empty() {
            let unsaved = if outcome.is_ok() { Vec::new() } else { self.what_if.steps_beyond(&written) };
            self.workspace.refresh();
            // What the edits themselves break is no reason to hold a file back.
            self.saved = Saved::after(&self.what_if.project, self.workspace.project());
            self.history = History::default();
            self.replay(unsaved);
        }
        Ok(outcome?)
    }

    /// To type the saved value again is to take its edits back, not to write it into house rules.
    fn taken_back(&self, what_if: &WhatIf, edit: &Edit) -> Option<WhatIf> {
        let mut steps = what_if.steps.clone();
        steps.retain(|step| !step.edit.has_target_of(edit));
        if steps.len() == what_if.steps.len() || !edit.is_true_of(&self.saved.project) {
            return None;
        }
        let without = self.made_again(steps);
        let is_the_same = edit.is_true_of(&without.project);
        (is_the_same && without.conflicts.len() <= what_if.conflicts.len()).then_some(without)
    }

    fn advance(&mut self, next: WhatIf) {
        let earlier = std::mem::replace(&mut self.what_if, next).steps;
        if !earlier.iter().map(Arc::as_ptr).eq(self.what_if.steps.iter().map(Arc::as_ptr)) {
            self.history.push(earlier);
        }
    }

    fn replay(&mut self, steps: Steps) {
        self.what_if = self.made_again(steps);
    }

    fn made_again(&self, steps: Steps) -> WhatIf {
        WhatIf::replayed(&self.saved.project, steps, &self.context)
    }
}
