//! Files as they were when they were first read, and the one way of telling whether they have changed since.

use super::paths::absolute;
use super::{Entry, EntryKind, FileId, Files, Listing, Stamp, is_same_text};
use crate::diagnostic::Problem;
use crate::source::Source;
use crate::threads::locked;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// Gives the same answer to each question however the files under it change. All paths here are absolute.
pub struct Cache {
    under: Arc<dyn Files>,
    texts: Mutex<FxHashMap<PathBuf, Text>>,
    listings: Mutex<FxHashMap<PathBuf, Result<Listing, Problem>>>,
    kinds: Mutex<FxHashMap<PathBuf, Option<EntryKind>>>,
    /// The texts of the cache that this one follows, which are not read again while their stamps hold.
    earlier: Mutex<FxHashMap<PathBuf, Text>>,
}

#[derive(Clone)]
struct Text {
    /// As it was asked for, which is what messages call it.
    path: PathBuf,
    limit: usize,
    stamp: Option<Stamp>,
    read: Result<Arc<Source>, Problem>,
}

impl Cache {
    pub fn over(under: Arc<dyn Files>) -> Arc<Self> {
        Self::with_earlier(under, FxHashMap::default())
    }

    /// A cache of the files as they are now. A text that has not changed is the very same [`Source`].
    pub fn renewed(&self) -> Arc<Self> {
        Self::with_earlier(Arc::clone(&self.under), locked(&self.texts).clone())
    }

    /// Whether any question would now get another answer. Of a folder, only the entries that matter count.
    pub fn is_stale(&self, matters: impl Fn(&str, EntryKind) -> bool) -> bool {
        let is_same_listing = |old: &Listing, new: &Listing| {
            let counts = |entry: &&Entry| matters(&entry.name, entry.kind);
            old.iter().filter(counts).eq(new.iter().filter(counts))
        };
        let has_moved = |text: &mut Text| {
            let now = self.fetch(&text.path, text.limit, Some(text));
            let is_same = is_same_answer(&text.read, &now.read, Arc::ptr_eq);
            if is_same {
                text.stamp = now.stamp;
            }
            !is_same
        };
        locked(&self.texts).values_mut().any(has_moved)
            || locked(&self.kinds).iter().any(|(path, old)| self.under.kind(path) != *old)
            || locked(&self.listings)
                .iter()
                .any(|(folder, old)| !is_same_answer(old, &self.under.list(folder), is_same_listing))
    }

    fn with_earlier(under: Arc<dyn Files>, earlier: FxHashMap<PathBuf, Text>) -> Arc<Self> {
        let (texts, listings, kinds) = Default::default();
        Arc::new(Self { under, texts, listings, kinds, earlier: Mutex::new(earlier) })
    }

    fn fetch(&self, path: &Path, limit: usize, earlier: Option<&Text>) -> Text {
        // The stamp comes first, so that a save during the reading spoils it.
        let stamp = self.under.stamp(path);
        let known = earlier.and_then(|earlier| Some((&earlier.stamp, earlier.read.as_ref().ok()?)));
        let read = match known {
            Some((old_stamp, old)) if stamp.is_some() && stamp == *old_stamp => Ok(Arc::clone(old)),
            _ => self.under.read(path, limit).map(|new| match known {
                Some((_, old)) if is_same_text(old, &new) => Arc::clone(old),
                _ => new,
            }),
        };
        Text { path: path.to_owned(), limit, stamp, read }
    }
}

impl Files for Cache {
    fn read(&self, path: &Path, limit: usize) -> Result<Arc<Source>, Problem> {
        let key = absolute(path);
        if let Some(text) = locked(&self.texts).get(&key) {
            return text.read.clone();
        }
        // No lock is held meanwhile, so that threads can read side by side.
        let earlier = locked(&self.earlier).remove(&key);
        let text = self.fetch(path, limit, earlier.as_ref());
        locked(&self.texts).entry(key).or_insert(text).read.clone()
    }

    fn list(&self, folder: &Path) -> Result<Listing, Problem> {
        locked(&self.listings).entry(absolute(folder)).or_insert_with_key(|it| self.under.list(it)).clone()
    }

    fn kind(&self, path: &Path) -> Option<EntryKind> {
        *locked(&self.kinds).entry(absolute(path)).or_insert_with_key(|it| self.under.kind(it))
    }

    fn id(&self, path: &Path) -> FileId {
        self.under.id(path)
    }
}

fn is_same_answer<T>(
    old: &Result<T, Problem>,
    new: &Result<T, Problem>,
    is_same: impl Fn(&T, &T) -> bool,
) -> bool {
    match (old, new) {
        (Ok(old), Ok(new)) => is_same(old, new),
        (Err(old), Err(new)) => old.to_string() == new.to_string(),
        _ => false,
    }
}
