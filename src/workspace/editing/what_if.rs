//! A list of edits, made one after another to the saved project.

use super::draft::Draft;
use super::edit::{Context, Edit};
use super::failures::{failures_of_files, new_among};
use crate::diagnostic::{Problem, Problems};
use crate::eval::Verdict;
use crate::project::{Address, Project};
use rustc_hash::FxHashMap;
use std::path::PathBuf;
use std::sync::Arc;

/// In the order made.
pub type Steps = Vec<Arc<Step>>;

#[derive(Clone)]
pub struct Step {
    pub id: usize,
    pub edit: Edit,
    /// What the edit was meant to replace. If the disk comes to hold anything else, they conflict.
    pub found: Option<String>,
}

#[derive(Clone)]
pub struct WhatIf {
    saved: Arc<Project>,
    pub steps: Steps,
    /// The files that each step changed, by its id.
    touched: FxHashMap<usize, Vec<PathBuf>>,
    pub draft: Draft,
    /// The saved project, with the draft laid over it.
    pub project: Arc<Project>,
    /// While there are any, nothing is saved.
    pub conflicts: Vec<Conflict>,
}

#[derive(Clone)]
pub struct Conflict {
    pub step: Arc<Step>,
    pub obstacle: Obstacle,
}

#[derive(Clone)]
pub enum Obstacle {
    /// The edit is made, in place of this value that the disk has gained.
    Theirs(String),
    /// The edit cannot be made any more.
    Misfit(Vec<Problem>),
}

impl WhatIf {
    pub(super) fn over(saved: &Arc<Project>) -> Self {
        let (steps, touched, draft, conflicts) = Default::default();
        Self { saved: Arc::clone(saved), steps, touched, draft, project: Arc::clone(saved), conflicts }
    }

    /// A step that no longer fits is kept aside, and fits again if the disk changes back.
    pub(super) fn replayed(saved: &Arc<Project>, steps: Steps, context: &Context) -> Self {
        let mut what_if = Self::over(saved);
        for step in steps {
            if let Err(Problems(problems)) = what_if.add(Arc::clone(&step), context) {
                what_if.steps.push(Arc::clone(&step));
                what_if.conflicts.push(Conflict { step, obstacle: Obstacle::Misfit(problems) });
            }
        }
        what_if.tidied()
    }

    /// An edit that would leave the rules or its creature unreadable changes nothing.
    pub(super) fn add(&mut self, step: Arc<Step>, context: &Context) -> Result<(), Problems> {
        let (mut draft, mut touched) = (self.draft.clone(), Vec::new());
        for (path, text) in step.edit.texts(&self.project, context)? {
            context.boundary.admit(&path)?;
            touched.push(draft.set(&*self.saved.files, &path, text));
        }
        let after = self.project_with(&draft);
        let mut refusals = failures_of_files(&after);
        if !refusals.is_empty() {
            refusals = new_among(refusals, &failures_of_files(&self.project));
        }
        if let Some(address) = step.edit.creature() {
            refusals.extend(self.spoilt(&after, &address)?);
        }
        if !refusals.is_empty() {
            return Err(Problems(refusals));
        }
        if let Some(theirs) = step.edit.reading(&self.project)
            && step.found.as_ref() != Some(&theirs)
        {
            self.conflicts.push(Conflict { step: Arc::clone(&step), obstacle: Obstacle::Theirs(theirs) });
        }
        self.touched.insert(step.id, touched);
        self.steps.push(step);
        (self.draft, self.project) = (draft, after);
        Ok(())
    }

    /// Without the conflicts in which both sides agree, and without steps that add up to nothing.
    pub(super) fn tidied(mut self) -> Self {
        self.conflicts.retain(|Conflict { step, obstacle }| {
            let Obstacle::Theirs(theirs) = obstacle else { return true };
            let differs = step.edit.reading(&self.project).as_ref() != Some(theirs);
            if !differs && let Some(agreed) = self.steps.iter_mut().find(|other| other.id == step.id) {
                Arc::make_mut(agreed).found = Some(theirs.clone());
            }
            differs
        });
        if self.draft.is_empty() && self.conflicts.is_empty() { Self::over(&self.saved) } else { self }
    }

    /// The steps that are not wholly in these files.
    pub(super) fn steps_beyond(&self, written: &[PathBuf]) -> Steps {
        let is_unsaved =
            |step: &&Arc<Step>| self.touched[&step.id].iter().any(|path| !written.contains(path));
        self.steps.iter().filter(is_unsaved).cloned().collect()
    }

    /// The members of the whole bestiary whose verdicts are worse than those of their saved selves.
    /// A new creature may well be illegal so far, but was readable when it was made.
    pub fn harmed(&self) -> Vec<(usize, Verdict)> {
        if self.draft.is_empty() {
            return Vec::new();
        }
        let (bestiary, before) = (self.project.whole_bestiary(), self.saved_verdicts());
        let is_worse = |&(member, verdict): &(usize, Verdict)| {
            verdict != Verdict::Legal
                && verdict > *before.get(&Address::of(&bestiary, member)).unwrap_or(&Verdict::Illegal)
        };
        self.project.verdicts().iter().map(|&(verdict, _)| verdict).enumerate().filter(is_worse).collect()
    }

    /// The verdict of each saved creature, by the address that it has in the what-if.
    pub fn saved_verdicts(&self) -> FxHashMap<Address, Verdict> {
        let (bestiary, verdicts) = (self.saved.whole_bestiary(), self.saved.verdicts().iter().enumerate());
        let mut all: FxHashMap<Address, Verdict> =
            verdicts.map(|(member, &(verdict, _))| (Address::of(&bestiary, member), verdict)).collect();
        for edit in self.edits_made() {
            if let Edit::Rename { creature, name } = edit
                && let Some(verdict) = all.remove(creature)
            {
                all.insert(Address { file: creature.file.clone(), name: name.trim().to_owned() }, verdict);
            }
        }
        all
    }

    /// The path that a row or cell has in the saved rules, before any row was renamed.
    pub fn saved_path(&self, path: &str) -> String {
        self.edits_made().rev().fold(path.to_owned(), |path, edit| {
            let Edit::RenameRow { path: old, name, .. } = edit else { return path };
            let new = format!("{}.{}", old.rsplit_once('.').map_or("", |it| it.0), name.trim());
            let inside = path.strip_prefix(&new).filter(|rest| rest.is_empty() || rest.starts_with('.'));
            inside.map_or_else(|| path.clone(), |rest| format!("{old}{rest}"))
        })
    }

    fn edits_made(&self) -> impl DoubleEndedIterator<Item = &Edit> {
        self.steps.iter().filter(|step| self.touched.contains_key(&step.id)).map(|step| &step.edit)
    }

    /// Why a creature cannot be read after an edit. One that could not be read before is being mended,
    /// and each mended mistake may bring another to light.
    fn spoilt(&self, after: &Project, address: &Address) -> Result<Vec<Problem>, Problem> {
        let (bestiary, member) = after.creature(address)?;
        let Err(problems) = bestiary.creature(member) else { return Ok(Vec::new()) };
        let was_unreadable =
            self.project.creature(address).is_ok_and(|(old, member)| old.creature(member).is_err());
        let is_declared_twice = bestiary.declared(member).is_repeated;
        Ok(if was_unreadable && !is_declared_twice { Vec::new() } else { problems })
    }

    /// What the present project has already is not parsed or compiled again.
    fn project_with(&self, draft: &Draft) -> Arc<Project> {
        if draft.is_empty() {
            return Arc::clone(&self.saved);
        }
        let (files, paths) = (draft.over(&self.saved.files), self.saved.paths.clone());
        Arc::new(if draft.has_scripts() {
            self.project.reopen(files, paths.into_iter().chain(draft.new_scripts()).collect())
        } else {
            self.project.with_scripts(files, paths, Arc::clone(&self.saved.scripts))
        })
    }
}
