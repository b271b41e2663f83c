//! What all requests share.

use super::Settings;
use super::decisions::Decisions;
use crate::diagnostic::Problem;
use crate::files::{Cache, Files, Watcher, file_problem};
use crate::project::RuleOptions;
use crate::threads::locked;
use crate::workspace::Boundary;
use crate::workspace::editing::EditSession;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

pub struct Workbench {
    session: Mutex<EditSession>,
    /// Rises with each change, so that the page knows when to ask again.
    version: AtomicUsize,
    /// Why the disk is no longer followed, if it is not.
    pub watch_failure: Mutex<Option<Problem>>,
    /// The files that the last review was made from.
    reviewed: Mutex<Arc<Cache>>,
    pub decisions: Mutex<Decisions>,
}

impl Workbench {
    pub fn open(
        Settings { paths, rules, snapshots }: Settings,
        watcher: &Arc<Watcher>,
    ) -> Result<Self, Problem> {
        if let Some(missing) = paths.iter().chain(&rules).find(|path| watcher.kind(path).is_none()) {
            return Err(file_problem("read", missing, &ErrorKind::NotFound.into()));
        }
        let named: Vec<&Path> = rules.iter().chain(&snapshots).map(PathBuf::as_path).collect();
        let boundary = Arc::new(Boundary::around(watcher.clone(), &paths, &named));
        Ok(Self {
            reviewed: Mutex::new(Cache::over(boundary.clone())),
            session: Mutex::new(EditSession::open(boundary, paths, RuleOptions::untweaked(rules), snapshots)),
            version: AtomicUsize::new(0),
            watch_failure: Mutex::default(),
            decisions: Mutex::default(),
        })
    }

    pub fn session(&self) -> MutexGuard<'_, EditSession> {
        locked(&self.session)
    }

    /// The disk as it is now. The page is told when anything changes that is read through this.
    pub fn files_to_review(&self) -> Arc<Cache> {
        let mut reviewed = locked(&self.reviewed);
        *reviewed = reviewed.renewed();
        Arc::clone(&reviewed)
    }

    pub fn version(&self) -> usize {
        self.version.load(Ordering::SeqCst)
    }

    pub fn note_change(&self) {
        self.version.fetch_add(1, Ordering::SeqCst);
    }

    /// Follows the disk for as long as it can be watched.
    pub fn follow(&self, watcher: &Watcher) {
        loop {
            if let Err(problem) = watcher.wait() {
                *locked(&self.watch_failure) = Some(problem);
                return self.note_change();
            }
            let has_project_changed = self.session().refresh();
            let reviewed = Arc::clone(&locked(&self.reviewed));
            if has_project_changed || reviewed.is_stale(|_, _| true) {
                self.note_change();
            }
        }
    }
}
