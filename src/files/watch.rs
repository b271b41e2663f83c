//! Waits for files to be saved.
//!
//! It watches folders, not files, because an editor saves by putting a new file in place of the old.
//! Reading through it watches each folder before the reading, so that no change can slip between the two.

use super::paths::{absolute, file_name};
use super::{Disk, EntryKind, FileId, Files, Listing, Stamp};
use crate::diagnostic::{Code, Problem};
use crate::source::Source;
use crate::threads::locked;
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
    /// Whether an entry of a folder is worth waking for.
    is_wanted: fn(&str, EntryKind) -> bool,
    folders: Mutex<Folders>,
    events: Mutex<Receiver<notify::Result<Event>>>,
}

struct Folders {
    watcher: RecommendedWatcher,
    watched: FxHashSet<PathBuf>,
    refusal: Option<notify::Error>,
}

impl Watcher {
    pub fn new(is_wanted: fn(&str, EntryKind) -> bool) -> Result<Self, Problem> {
        let (sender, events) = channel();
        let watcher = notify::recommended_watcher(sender).map_err(refused)?;
        let folders = Mutex::new(Folders { watcher, watched: FxHashSet::default(), refusal: None });
        Ok(Self { is_wanted, folders, events: Mutex::new(events) })
    }

    /// Blocks until something may have changed. [`super::Cache::is_stale`] says whether it has.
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
            // A folder that was replaced has lost its watch, as have those inside it.
            if watched.contains(path) {
                watched.retain(|folder| !folder.starts_with(path));
                matters = true;
            }
            matters |= (self.is_wanted)(&file_name(path), Disk.kind(path).unwrap_or(EntryKind::File));
        }
        matters
    }

    fn watch_file(&self, path: &Path) {
        self.watch_around(path);
        if path.is_symlink() {
            path.canonicalize().iter().for_each(|target| self.watch_around(target));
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
        self.watch_file(path);
        Disk.read(path, limit)
    }

    fn list(&self, folder: &Path) -> Result<Listing, Problem> {
        self.watch(folder);
        Disk.list(folder)
    }

    fn kind(&self, path: &Path) -> Option<EntryKind> {
        Disk.kind(path)
    }

    fn id(&self, path: &Path) -> FileId {
        Disk.id(path)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        self.watch_file(path);
        Disk.stamp(path)
    }
}

fn refused(error: impl std::fmt::Display) -> Problem {
    Code::File
        .says(format!("cannot watch for changes: {error}"))
        .help("name fewer folders, or close other programs that watch files")
}
