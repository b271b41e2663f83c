//! Which files belong to a project. No import or link leads out of it.

use crate::diagnostic::{Code, Problem};
use crate::files::{EntryKind, FileId, Files, Listing, Stamp, absolute, folder_of, real, shown};
use crate::project::is_game;
use crate::snapshots;
use crate::source::Source;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// The disk, as far as it is the project's.
pub struct Boundary {
    disk: Arc<dyn Files>,
    /// The folder of each path that was named, as an absolute path.
    homes: Vec<PathBuf>,
    /// With every link resolved.
    folders: Vec<PathBuf>,
}

impl Boundary {
    /// The folders of these paths, the rules and snapshots that are found above them, and any `named` by an option.
    /// A path that leads down from the current folder brings that folder, so that scripts can import each other.
    pub fn around(disk: Arc<dyn Files>, paths: &[PathBuf], named: &[&Path]) -> Self {
        let folder = |path: PathBuf| if disk.is_folder(&path) { path } else { folder_of(&path).to_owned() };
        let homes: Vec<PathBuf> = paths.iter().map(|path| folder(absolute(path))).collect();
        let leads_down = |path: &PathBuf| {
            path.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir))
        };
        let current = paths.iter().any(leads_down).then_some(Path::new(""));
        let mut folders: Vec<PathBuf> = named.iter().chain(&current).map(|folder| real(folder)).collect();
        for home in &homes {
            folders.push(real(home));
            for above in home.ancestors() {
                folders.extend(["rules", snapshots::FOLDER].map(|name| real(above).join(name)));
                // House rules look for their game beside themselves.
                if is_game(&*disk, above) {
                    let games = real(folder_of(above));
                    let entries = disk.list(&games).unwrap_or_default();
                    let beside = entries.iter().map(|entry| games.join(&entry.name));
                    folders.extend(beside.filter(|folder| is_game(&*disk, folder)));
                }
            }
        }
        Self { disk, homes, folders }
    }

    /// Where new files go: the first named folder that holds `near`, or else just the first.
    pub fn home(&self, near: Option<&Path>) -> &Path {
        let holds = |home: &&PathBuf| near.is_some_and(|near| absolute(near).starts_with(home));
        self.homes.iter().find(holds).or(self.homes.first()).map_or(Path::new(""), PathBuf::as_path)
    }

    pub fn admit(&self, path: &Path) -> Result<(), Problem> {
        let real = real(path);
        if self.folders.iter().any(|folder| real.starts_with(folder)) {
            return Ok(());
        }
        Err(Code::File
            .says(format!("{} is outside the project, or is a link that leads out of it", shown(path)))
            .help("name its real folder too, as a path or with --rules"))
    }
}

impl Files for Boundary {
    fn read(&self, path: &Path, limit: usize) -> Result<Arc<Source>, Problem> {
        self.admit(path)?;
        self.disk.read(path, limit)
    }

    /// The search for a game sees every name, so that it ends where it does for any other command.
    fn list(&self, folder: &Path) -> Result<Listing, Problem> {
        self.disk.list(folder)
    }

    fn kind(&self, path: &Path) -> Option<EntryKind> {
        self.disk.kind(path)
    }

    fn id(&self, path: &Path) -> FileId {
        self.disk.id(path)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        self.disk.stamp(path)
    }
}
