//! Snapshots: each creature's last accepted results, in a file of its own.

mod change;
mod file;
mod names;
mod orphans;

pub use change::Change;

use super::files::file_problem;
use super::paths::{absolute, shown};
use super::{Advance, Disk, Files, Scripts, in_order};
use crate::creature::{Bestiary, Script};
use crate::diagnostic::Problem;
use crate::eval::Verdict;
use crate::limits;
use crate::report::snapshot::{Difference, snapshot_text};
use crate::source::same_name;
use file::Stored;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::convert::Infallible;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A folder that holds `GAME/CREATURE.snap`. It need not exist yet.
pub struct Snapshots<'f> {
    files: &'f dyn Files,
    folder: PathBuf,
    /// The folder above. A snapshot gives its script's path from there, wherever the command is run.
    root: PathBuf,
    /// The files in its subfolders when it was opened, as `GAME/FILE`.
    names: FxHashSet<String>,
}

/// How the creatures of a run stand against their snapshots.
#[derive(Default)]
pub struct Comparison {
    /// Changed and new creatures in the order of their scripts, then orphans.
    pub changes: Vec<Change>,
    pub unchanged: usize,
    /// Members of the bestiary that could not be worked out. Their snapshots are left alone.
    pub unreadable: Vec<usize>,
    /// Snapshots that could not be read.
    pub problems: Vec<Problem>,
    /// Unchanged creatures whose snapshots name a script that they have left.
    moved: Vec<Change>,
    /// Pending files beside snapshots that match again.
    stale: Vec<PathBuf>,
}

/// A creature's results, and the snapshot that they are held against.
struct Pairing {
    name: String,
    stored: Result<Option<Stored>, Problem>,
    /// An unreadable creature has none.
    text: Option<String>,
}

impl<'f> Snapshots<'f> {
    pub fn open(files: &'f dyn Files, folder: &Path) -> Result<Self, Problem> {
        if let Some(error) =
            std::fs::read_dir(folder).err().filter(|error| error.kind() != ErrorKind::NotFound)
        {
            return Err(file_problem("read the snapshots in", folder, &error));
        }
        let in_subfolder = |game: String| {
            Disk.list(&folder.join(&game)).into_iter().map(move |file| format!("{game}/{file}"))
        };
        let names = Disk.list(folder).into_iter().flat_map(in_subfolder).collect();
        let mut root = absolute(folder);
        root.pop();
        Ok(Self { files, folder: folder.to_owned(), root, names })
    }

    /// Writes nothing. Orphans are looked for among the scripts at or under `searched`, so a run that
    /// takes only some of their creatures must leave it empty.
    pub fn compare(
        &self,
        bestiary: &Bestiary,
        scripts: &Scripts,
        searched: &[PathBuf],
        advance: Advance,
    ) -> Comparison {
        let sources: Vec<String> =
            scripts.paths.iter().map(|path| shown(&names::path_from(&self.root, &absolute(path)))).collect();
        let source_of = |member| &sources[bestiary.script_of(member)];
        let stem_of = |member| names::stem(bestiary.game_name(member), &bestiary.declared(member).name());
        let stems: Vec<String> = (0..bestiary.len()).into_par_iter().map(stem_of).collect();
        let mut is_shared = FxHashMap::default();
        for stem in &stems {
            is_shared.entry(stem).and_modify(|shared| *shared = true).or_insert(false);
        }
        let own_name = |member: usize| names::of_namesake(&stems[member], source_of(member));
        let pair = |member: usize| {
            let (sheet, block) = bestiary.sheet_with(member, |evaluator| evaluator.stat_block(0));
            let block = block.filter(|_| sheet.verdict != Verdict::Unreadable);
            let name = Some(own_name(member))
                .filter(|name| self.names.contains(name))
                .unwrap_or_else(|| names::of_creature(&stems[member]));
            Pairing { stored: self.read(&name), name, text: block.map(|block| snapshot_text(&sheet, &block)) }
        };

        let (mut comparison, mut claimed) = (Comparison::default(), FxHashSet::default());
        let mut other_scripts = FxHashMap::default();
        let work = |batch: Range<usize>| {
            let pairings: Vec<_> = batch.map(|member| (member, pair(member))).collect();
            advance(pairings.len());
            pairings
        };
        let Ok(()) = in_order(bestiary.len(), work, |pairings| {
            for (member, mut pairing) in pairings {
                let (creature, source) = (bestiary.declared(member).name(), source_of(member));
                let owner = pairing.stored.iter().flatten().find_map(|stored| stored.script.as_ref());
                let has_namesake = owner != Some(source)
                    && (is_shared[&stems[member]]
                        || owner.is_some_and(|owner| {
                            let other =
                                other_scripts.entry(owner.clone()).or_insert_with(|| self.script(owner));
                            other
                                .as_ref()
                                .is_some_and(|it| may_hold(it, bestiary.game_name(member), &creature))
                        }));
                if has_namesake && pairing.name != own_name(member) {
                    (pairing.name, pairing.stored) = (own_name(member), Ok(None));
                }
                self.record(&mut comparison, &mut pairing, member, &creature, source);
                claimed.insert(pairing.name);
            }
            Ok::<_, Infallible>(())
        });

        // What cannot be read may hide any creature, so then none is taken to be gone.
        let has_failures = bestiary.problems.iter().any(Problem::is_fatal);
        if !has_failures && comparison.unreadable.is_empty() && !searched.is_empty() {
            self.add_orphans(&mut comparison, &claimed, scripts, searched);
        }
        comparison
    }

    fn record(
        &self,
        into: &mut Comparison,
        pairing: &mut Pairing,
        member: usize,
        creature: &str,
        source: &str,
    ) {
        let Some(text) = pairing.text.take() else { return into.unreadable.push(member) };
        let (old, owner) = match std::mem::replace(&mut pairing.stored, Ok(None)) {
            Ok(stored) => stored.map(|stored| (stored.text, stored.script)).unzip(),
            Err(problem) => return into.problems.push(problem),
        };
        let is_unchanged = old.as_ref() == Some(&text);
        let has_pending = self.names.contains(&names::pending(&pairing.name));
        let file = self.folder.join(&pairing.name);
        if is_unchanged {
            into.unchanged += 1;
            into.stale.extend(has_pending.then(|| file::pending(&file)));
            if owner.flatten().as_deref() == Some(source) {
                return;
            }
        }
        let difference = Difference { creature: creature.to_owned(), old, new: Some(text) };
        let list = if is_unchanged { &mut into.moved } else { &mut into.changes };
        list.push(Change { difference, file, script: source.to_owned() });
    }

    fn read(&self, name: &str) -> Result<Option<Stored>, Problem> {
        self.names.contains(name).then(|| Stored::read(self.files, &self.folder.join(name))).transpose()
    }

    /// The script that a snapshot names, unless it is gone. One that is there may still be unreadable.
    fn script(&self, source: &str) -> Option<Result<Script, Problem>> {
        let path = self.root.join(source);
        path.exists().then(|| self.files.read(&path, limits::SCRIPT_BYTES).map(Script::parse))
    }
}

impl Comparison {
    /// Removes the pending files that no longer stand for a difference.
    pub fn drop_stale(&self) -> Result<(), Problem> {
        self.stale.iter().try_for_each(|pending| file::remove(pending))
    }

    /// Accepts every change, and notes the new script of each creature that has moved.
    pub fn accept_all(&self, advance: Advance) -> Result<(), Problem> {
        each_of(&self.changes, Change::accept, advance)
            .and_then(|()| each_of(&self.moved, Change::accept, &drop))
    }

    /// Leaves a pending file for every changed or new creature.
    pub fn propose_all(&self, advance: Advance) -> Result<(), Problem> {
        each_of(&self.changes, Change::propose, advance)
    }
}

fn each_of(
    changes: &[Change],
    act: fn(&Change) -> Result<(), Problem>,
    advance: Advance,
) -> Result<(), Problem> {
    changes.par_iter().find_map_first(|change| act(change).inspect(|()| advance(1)).err()).map_or(Ok(()), Err)
}

/// Whether a script has this creature, or has a mistake that could hide it.
fn may_hold(script: &Result<Script, Problem>, game: &str, creature: &str) -> bool {
    script.as_ref().ok().filter(|script| script.problems.is_empty()).is_none_or(|script| {
        script.game.as_ref().is_some_and(|used| same_name(&used.text, game))
            && script.find(creature).any(|index| !script.declared(index).is_archetype)
    })
}
