//! Waits for scripts and rules to change.
//!
//! It watches folders, not files, because an editor saves by putting a new file in place of the old.
//! Reading through it watches each folder before the reading, so that no change can slip between the two.

use super::paths::{absolute, file_name};
use super::scripts::entries;
use super::{Disk, Files, Scripts, locked};
use crate::diagnostic::{Code, Problem};
use crate::rulebook::Folder;
use crate::source::Source;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// One save is several events, so a change is over when there has been none for this long.
const QUIET: Duration = Duration::from_millis(60);

/// The disk, with a watch on every folder that is read. One thread may wait while others read.
pub struct Watcher {
    paths: Vec<PathBuf>,
    folders: Mutex<Folders>,
    events: Mutex<Receiver<notify::Result<Event>>>,
}

struct Folders {
    watcher: RecommendedWatcher,
    watched: FxHashSet<PathBuf>,
    refusal: Option<notify::Error>,
}

impl Watcher {
    /// Starts with the folders in which these paths would be searched for scripts.
    pub fn new(paths: &[PathBuf]) -> Result<Self, Problem> {
        let (sender, events) = channel();
        let watcher = notify::recommended_watcher(sender).map_err(refused)?;
        let folders = Mutex::new(Folders { watcher, watched: FxHashSet::default(), refusal: None });
        let watcher = Self { paths: paths.to_vec(), folders, events: Mutex::new(events) };
        watcher.watch_paths();
        Ok(watcher)
    }

    /// Blocks until a script, a game's file or a folder has changed. Then read everything again.
    pub fn wait(&self) -> Result<(), Problem> {
        if let Some(error) = locked(&self.folders).refusal.take() {
            return Err(refused(error));
        }
        let events = locked(&self.events);
        while !self.matters(events.recv().map_err(refused)?) {}
        let mut latest = Instant::now();
        while let Ok(event) = events.recv_timeout(QUIET.saturating_sub(latest.elapsed())) {
            if self.matters(event) {
                latest = Instant::now();
            }
        }
        self.watch_paths();
        Ok(())
    }

    fn matters(&self, event: notify::Result<Event>) -> bool {
        // After an error, or a full queue, anything may have changed.
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else { return true };
        if event.kind.is_access() {
            return false;
        }
        let (watched, mut matters) = (&mut locked(&self.folders).watched, false);
        for path in &event.paths {
            let name = file_name(path);
            let is_read = Scripts::is_script(path) || Folder::holds(&name) || path.is_dir();
            // A folder that was replaced has lost its watch, as have those inside it.
            if watched.contains(path) {
                watched.retain(|folder| !folder.starts_with(path));
                matters = true;
            }
            matters |= is_read && !name.starts_with('.');
        }
        matters
    }

    fn watch_paths(&self) {
        for path in &self.paths {
            if !path.is_dir() {
                self.watch_around(path);
                continue;
            }
            for entry in entries(path).flatten().filter(|entry| entry.path().is_dir()) {
                self.watch(entry.path());
            }
        }
    }

    /// Watches the nearest folder that there is above a path, so that one that is missing is seen when it comes.
    fn watch_around(&self, path: &Path) {
        absolute(path)
            .ancestors()
            .skip(1)
            .find(|folder| folder.is_dir())
            .inspect(|folder| self.watch(folder));
    }

    fn watch(&self, folder: &Path) {
        let (folder, mut folders) = (absolute(folder), locked(&self.folders));
        if folders.watched.contains(&folder) || !folder.is_dir() {
            return;
        }
        match folders.watcher.watch(&folder, RecursiveMode::NonRecursive) {
            Ok(()) => drop(folders.watched.insert(folder)),
            Err(error) if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) => {
                folders.refusal = Some(error)
            }
            // A folder that is gone, or closed to us, is reported by whatever reads it.
            Err(_) => {}
        }
    }
}

impl Files for Watcher {
    fn read(&self, path: &Path, limit: usize) -> Result<Arc<Source>, Problem> {
        self.watch_around(path);
        if path.is_symlink() {
            path.canonicalize().iter().for_each(|target| self.watch_around(target));
        }
        Disk.read(path, limit)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.watch(folder);
        Disk.list(folder)
    }
}

fn refused(error: impl std::fmt::Display) -> Problem {
    Code::File
        .says(format!("cannot watch for changes: {error}"))
        .help("name fewer folders, or close other programs that watch files")
}
