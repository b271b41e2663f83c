//! A project that stays open: it follows the disk, and holds edits as a what-if until they are saved.
//!
//! A what-if is the very text that saving writes, read from memory, so the two cannot differ.

mod boundary;
mod cells;
mod draft;
mod edit;
mod edition;
mod reading;

pub use boundary::Boundary;
pub use cells::{answer_text, cell_text};
pub use draft::Draft;
pub use edit::Edit;
pub use edition::{Address, Edition};

use super::{RuleOptions, Scripts};
use crate::diagnostic::{Code, Problem, Problems};
use reading::Reading;
use rustc_hash::FxHashSet;
use std::path::PathBuf;
use std::sync::Arc;

pub struct Workspace {
    paths: Vec<PathBuf>,
    options: RuleOptions,
    pub boundary: Arc<Boundary>,
    /// The texts that `saved` is made from.
    reading: Reading,
    /// The project on disk, with each file that has broken as it last was.
    pub saved: Arc<Edition>,
    /// What has broken on disk. While there is anything, `saved` is out of date.
    pub breakage: Vec<Problem>,
    pub draft: Draft,
    /// `saved` with the draft laid over it.
    pub shown: Arc<Edition>,
}

impl Workspace {
    pub fn open(paths: Vec<PathBuf>, options: RuleOptions, boundary: Boundary) -> Self {
        let boundary = Arc::new(boundary);
        let reading = Reading::new(&boundary);
        let saved = Edition::read(&reading, &paths, &options);
        let (breakage, draft, shown) = (Vec::new(), Draft::default(), Arc::clone(&saved));
        Self { paths, options, boundary, reading, saved, breakage, draft, shown }
    }

    /// Reads the disk again, and says whether that may have changed anything.
    pub fn follow_disk(&mut self) -> bool {
        self.reload(&Arc::clone(&self.saved))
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
        self.follow_disk();
        self.replay(self.draft.edits.clone())?;
        let still_broken =
            Code::File.says("a file on disk cannot be read, so the edits cannot be made to it");
        if self.conflicts().is_empty() {
            Ok(())
        } else {
            Err(still_broken.help("mend it, and try again").into())
        }
    }

    pub fn discard(&mut self) {
        (self.draft, self.shown) = (Draft::default(), Arc::clone(&self.saved));
    }

    /// The scripts as they are shown, under rules without the edits to their tables and rulings.
    pub fn before_tuning(&self) -> Arc<Edition> {
        Edition::of(Arc::clone(&self.shown.scripts), &self.draft.new_games_over(&self.reading), &self.options)
    }

    /// The edited files that have changed on disk since.
    pub fn conflicts(&self) -> Vec<Problem> {
        self.draft.conflicts(&self.boundary)
    }

    pub fn save(&mut self) -> Result<(), Problems> {
        self.draft.write(&self.boundary)?;
        self.draft = Draft::default();
        self.reload(&Arc::clone(&self.shown));
        Ok(())
    }

    /// Whatever was wrong with `known` already is no reason to keep an old text.
    fn reload(&mut self, known: &Edition) -> bool {
        let reading = Reading::new(&self.boundary);
        let fresh = Edition::read(&reading, &self.paths, &self.options);
        let is_whole = self.breakage.is_empty() && fresh.faults_of_files().is_empty();
        if is_whole && fresh.scripts.paths == self.saved.scripts.paths && reading.has_texts_of(&self.reading)
        {
            self.reading = reading;
            return false;
        }
        let has_good_view = known.games.iter().next().is_some();
        self.breakage = if has_good_view { unknown(fresh.faults(), known.faults()) } else { Vec::new() };
        if self.breakage.is_empty() {
            (self.reading, self.saved) = (reading, fresh);
        } else {
            let reading = self.reading.keeping_files_of(&self.breakage);
            let mended = Edition::read(&reading, &self.paths, &self.options);
            if unknown(mended.faults(), known.faults()).is_empty() {
                (self.reading, self.saved) = (reading, mended);
            }
        }
        self.shown = self.evaluate(
            &self.draft,
            &self.saved,
            self.draft.changes().any(|(path, _)| Scripts::is_script(path)),
        );
        true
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
        before: &Edition,
        edit: Edit,
    ) -> Result<(Draft, Arc<Edition>), Problems> {
        let texts = edit.texts(before, &draft.over(&self.reading), &self.boundary)?;
        let changes_scripts = texts.iter().any(|(path, _)| Scripts::is_script(path));
        for (path, text) in texts {
            self.boundary.admit(&path)?;
            draft.set(&self.reading, &path, text);
        }
        let after = self.evaluate(&draft, before, changes_scripts);
        let mut refusals = unknown(&after.faults_of_files(), &before.faults_of_files());
        if let Some(address) = edit.creature() {
            let (bestiary, member) = after.find(address)?;
            refusals.extend(bestiary.creature(member).err().unwrap_or_default());
        }
        if !refusals.is_empty() {
            return Err(Problems(refusals));
        }
        draft.edits.push(edit);
        Ok(if draft.changes().next().is_some() {
            (draft, after)
        } else {
            (Draft::default(), Arc::clone(&self.saved))
        })
    }

    /// Unless the scripts have changed, those of `like` are not parsed again.
    fn evaluate(&self, draft: &Draft, like: &Edition, changes_scripts: bool) -> Arc<Edition> {
        let files = draft.over(&self.reading);
        if draft.changes().next().is_none() {
            Arc::clone(&self.saved)
        } else if changes_scripts {
            let paths: Vec<PathBuf> = self.paths.iter().cloned().chain(draft.new_scripts()).collect();
            Edition::read(&files, &paths, &self.options)
        } else {
            Edition::of(Arc::clone(&like.scripts), &files, &self.options)
        }
    }
}

/// The problems that are not among the known ones, wherever in their files those stood.
fn unknown(problems: &[Problem], known: &[Problem]) -> Vec<Problem> {
    fn identity(problem: &Problem) -> (Option<&str>, &str) {
        (problem.place().map(|place| place.file()), &problem.message)
    }
    let known: FxHashSet<_> = known.iter().map(identity).collect();
    problems.iter().filter(|problem| !known.contains(&identity(problem))).cloned().collect()
}
