//! The files of a git revision, with each submodule at the commit that the revision records for it.

mod repository;

use super::paths::{is_respelling, real, relative, shown};
use super::{Entry, EntryKind, FileId, Files, LFS_POINTER, Listing, decode, too_large};
use crate::diagnostic::{Code, Problem, quote};
use crate::source::Source;
use crate::threads::locked;
use repository::{Object, ObjectKind, Refusal, Repository};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

const OTHER_WAYS: &str = "or compare with `--old-rules DIR`, `--set` or `--ruling`";

/// Paths inside the repository are read as they were at the revision, and all others as they are today.
pub struct Revision {
    /// As the user wrote it.
    name: String,
    root: Node,
    today: Arc<dyn Files>,
    /// What each folder holds, by its path in git's spelling.
    folders: Mutex<FxHashMap<PathBuf, Arc<Children>>>,
}

type Children = BTreeMap<String, Node>;

#[derive(Clone)]
struct Node {
    /// The one that stores it. A submodule's folder is stored in the submodule.
    repository: Arc<Repository>,
    /// Absolute, in git's spelling.
    path: PathBuf,
    object: Object,
}

impl Revision {
    /// A revision of the repository that holds `folder`. If that is a submodule, and some of `others`
    /// lie outside it, the revision is its superproject's, unless only the submodule knows the name.
    pub fn open(today: Arc<dyn Files>, folder: &Path, others: &[&Path], name: &str) -> Result<Self, Problem> {
        let cannot =
            |why: String| Code::File.says(format!("cannot read the rules at {}: {why}", quote(name)));
        let innermost = Repository::holding(folder).map_err(|why| match why {
            Refusal::NoGit => {
                cannot("git is not installed".to_owned()).help(format!("install it, {OTHER_WAYS}"))
            }
            Refusal::Said(said) if said.contains("not a git repository") => {
                cannot(format!("{} is not in a git repository", shown(&relative(folder))))
                    .help(format!("commit the rules before you edit them, {OTHER_WAYS}"))
            }
            Refusal::Said(said) => cannot(said),
        })?;
        let outer = |inner: &Arc<Repository>| {
            let holds_all = others.iter().all(|other| real(other).starts_with(&inner.root));
            if holds_all { None } else { inner.superproject().map(Arc::new) }
        };
        let repositories: Vec<_> = std::iter::successors(Some(Arc::new(innermost)), outer).collect();
        let found = repositories.iter().rev().find_map(|it| Some((Arc::clone(it), it.commit(name)?)));
        let Some((repository, id)) = found else {
            let help = match repositories[0].commit("HEAD") {
                Some(_) => "name a branch, a tag or a commit, such as `main` or `HEAD~1`".to_owned(),
                None => {
                    format!("nothing is committed yet: commit the rules before you edit them, {OTHER_WAYS}")
                }
            };
            return Err(cannot("git knows no such revision".to_owned()).help(help));
        };
        let root =
            Node { path: repository.root.clone(), repository, object: Object { id, kind: ObjectKind::Tree } };
        Ok(Self { name: name.to_owned(), root, today, folders: Mutex::default() })
    }

    /// Whether a path is in the repository, so that it has a past.
    pub fn covers(&self, path: &Path) -> bool {
        real(path).starts_with(&self.root.path)
    }

    fn find(&self, path: &Path) -> Result<Option<Node>, Problem> {
        let (path, mut node) = (real(path), self.root.clone());
        for name in path.strip_prefix(&self.root.path).unwrap_or(&path) {
            let (children, name) = (self.children(&node)?, name.to_string_lossy());
            // Where the disk ignores case, git keeps the spelling that it first saw.
            let respelt = || children.iter().find(|(known, _)| is_respelling(known, &name)).map(|(_, it)| it);
            let Some(child) = children.get(&*name).or_else(respelt) else { return Ok(None) };
            node = child.clone();
        }
        Ok(Some(node))
    }

    fn children(&self, folder: &Node) -> Result<Arc<Children>, Problem> {
        if folder.kind() != EntryKind::Folder {
            return Ok(Arc::default());
        }
        let mut folders = locked(&self.folders);
        if let Some(children) = folders.get(&folder.path) {
            return Ok(Arc::clone(children));
        }
        let Some(entries) = folder.repository.tree(&folder.object.id) else {
            let problem = self.cannot_read(&relative(&folder.path), "git cannot find its contents");
            return Err(problem.help("if it is a submodule, check it out and fetch its history"));
        };
        let child = |(name, object): (String, Object)| {
            let path = folder.path.join(&name);
            let repository = match object.kind {
                ObjectKind::Submodule => Arc::new(Repository::at(path.clone())),
                _ => Arc::clone(&folder.repository),
            };
            (name, Node { repository, path, object })
        };
        let children = Arc::new(entries.into_iter().map(child).collect());
        folders.insert(folder.path.clone(), Arc::clone(&children));
        Ok(children)
    }

    fn name_of(&self, path: &Path) -> String {
        format!("{}:{}", self.name, shown(path))
    }

    fn cannot_read(&self, path: &Path, why: &str) -> Problem {
        Code::File.says(format!("cannot read {}: {why}", self.name_of(path)))
    }
}

impl Node {
    fn kind(&self) -> EntryKind {
        match self.object.kind {
            ObjectKind::Blob { .. } | ObjectKind::Link => EntryKind::File,
            ObjectKind::Tree | ObjectKind::Submodule => EntryKind::Folder,
        }
    }

    fn contents(&self, size: usize) -> Option<Vec<u8>> {
        let stored = self.repository.blob(&self.object.id, size)?;
        if !stored.starts_with(LFS_POINTER) {
            return Some(stored);
        }
        let path = shown(self.path.strip_prefix(&self.repository.root).ok()?);
        Some(self.repository.filtered_blob(&self.object.id, &path).unwrap_or(stored))
    }
}

impl Files for Revision {
    fn read(&self, path: &Path, limit: usize) -> Result<Arc<Source>, Problem> {
        if !self.covers(path) {
            return self.today.read(path, limit);
        }
        let Some(node @ Node { object: Object { kind: ObjectKind::Blob { size }, .. }, .. }) =
            self.find(path)?
        else {
            return Err(self.cannot_read(path, "it is not a plain file in that revision"));
        };
        let name = self.name_of(path);
        if size <= limit {
            let bytes =
                node.contents(size).ok_or_else(|| self.cannot_read(path, "git cannot find its contents"))?;
            // A pointer is smaller than the file that it stands for.
            if bytes.len() <= limit {
                return decode(name, bytes);
            }
        }
        Err(too_large(Path::new(&name), limit))
    }

    fn list(&self, folder: &Path) -> Result<Listing, Problem> {
        if !self.covers(folder) {
            return self.today.list(folder);
        }
        let Some(node) = self.find(folder)? else { return Ok(Listing::default()) };
        Ok(self.children(&node)?.iter().map(|(name, child)| Entry::new(name.clone(), child.kind())).collect())
    }

    fn kind(&self, path: &Path) -> Option<EntryKind> {
        if self.covers(path) { Some(self.find(path).ok()??.kind()) } else { self.today.kind(path) }
    }

    fn id(&self, path: &Path) -> FileId {
        FileId::Path(real(path))
    }
}
