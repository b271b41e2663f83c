//! One folder of snapshots, and the creatures that are held against it.

use super::file::{self, Stored};
use super::{Change, Comparison, names};
use crate::creature::{Bestiary, Script};
use crate::diagnostic::{Code, Problem};
use crate::eval::{ROOT, Verdict};
use crate::files::{EntryKind, Files, Speller, absolute, folder_of, relative, shown, tidy};
use crate::limits;
use crate::project::Project;
use crate::report::snapshot::{Difference, creature_named_in, snapshot_text};
use crate::source::same_name;
use crate::threads::{Advance, in_order};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::convert::Infallible;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A folder that holds `GAME/CREATURE.snap`. It need not exist yet.
pub struct Baseline<'p> {
    pub files: &'p dyn Files,
    pub project: &'p Project,
    pub folder: PathBuf,
    /// The folder above. A snapshot gives its script's path from there, wherever the command is run.
    pub root: PathBuf,
    /// The scripts whose snapshots it holds, each with its path from the root.
    pub sources: FxHashMap<usize, String>,
    /// The snapshots and pending files in its subfolders when it was opened, as `GAME/FILE`.
    pub names: FxHashSet<String>,
}

/// A creature's results, and the snapshot that they are held against.
struct Pairing {
    member: usize,
    name: String,
    stored: Result<Option<Stored>, Problem>,
    /// An unreadable creature has none.
    text: Option<String>,
}

impl<'p> Baseline<'p> {
    pub fn open(
        files: &'p dyn Files,
        project: &'p Project,
        folder: PathBuf,
        scripts: FxHashSet<usize>,
    ) -> Result<Self, Problem> {
        if files.kind(&folder) == Some(EntryKind::File) {
            return Err(Code::File
                .says(format!("cannot read the snapshots in {}: it is not a folder", shown(&folder))));
        }
        let names = names::listed_in(files, &folder)?.into_iter().collect();
        let (root, mut speller) = (folder_of(&absolute(&folder)).to_owned(), Speller::new(files));
        let source = |script: usize| {
            let way = way_from(files, &root, &absolute(&project.scripts.paths[script]));
            (script, shown(&speller.spell(&root, &way)))
        };
        let sources = scripts.into_iter().map(source).collect();
        Ok(Self { files, project, folder, root, sources, names })
    }

    /// Adds its creatures to a comparison, and gives the names of the snapshots that they claim.
    pub fn compare(&self, bestiary: &Bestiary, into: &mut Comparison, advance: Advance) -> FxHashSet<String> {
        let source_of = |member| self.sources.get(&bestiary.script_of(member));
        let members: Vec<(usize, &String, String)> = (0..bestiary.len())
            .into_par_iter()
            .filter_map(|member| {
                let source = source_of(member)?;
                Some((
                    member,
                    source,
                    self.stem(bestiary.game_name(member), &bestiary.declared(member).name(), source),
                ))
            })
            .collect();
        let mut is_shared = FxHashMap::default();
        for (.., stem) in &members {
            is_shared.entry(stem).and_modify(|shared| *shared = true).or_insert(false);
        }
        let work = |batch: Range<usize>| {
            let pairings = members[batch]
                .iter()
                .map(|it @ (member, source, stem)| (it, self.pair(bestiary, *member, source, stem)));
            let pairings: Vec<_> = pairings.collect();
            advance(pairings.len());
            pairings
        };
        let (mut claimed, mut other_scripts) = (FxHashSet::default(), FxHashMap::default());
        let Ok(()) = in_order(members.len(), work, |pairings| {
            for (&(member, source, ref stem), mut pairing) in pairings {
                let creature = bestiary.declared(member).name();
                let owner = pairing.stored.iter().flatten().find_map(|stored| stored.script.as_ref());
                let has_namesake = match owner {
                    Some(owner) if self.is_same_script(owner, source) => false,
                    _ if is_shared[stem] => true,
                    Some(owner) => {
                        let other = other_scripts.entry(owner.clone()).or_insert_with(|| self.script(owner));
                        other.as_ref().is_some_and(|other| may_hold(other.as_ref().ok(), &creature, stem))
                    }
                    None => false,
                };
                if has_namesake && pairing.name != names::of_namesake(stem, source) {
                    (pairing.name, pairing.stored) = (names::of_namesake(stem, source), Ok(None));
                }
                claimed.insert(pairing.name.clone());
                self.record(into, pairing, &creature, source);
            }
            Ok::<_, Infallible>(())
        });
        claimed
    }

    fn stem(&self, game: &str, creature: &str, source: &str) -> String {
        let is_its_own = |name: &String| {
            let stored = self.read(name).ok().flatten();
            stored.is_some_and(|it| creature_named_in(&it.text).is_some_and(|it| same_name(it, creature)))
        };
        names::unsigned_stem(game, creature)
            .filter(|stem| {
                [names::of_creature(stem), names::of_namesake(stem, source)].iter().any(is_its_own)
            })
            .unwrap_or_else(|| names::stem(game, creature))
    }

    fn pair(&self, bestiary: &Bestiary, member: usize, source: &str, stem: &str) -> Pairing {
        let (sheet, block) = bestiary.sheet_with(member, |evaluator| evaluator.stat_block(ROOT));
        let text = match block {
            Some(block) if sheet.verdict != Verdict::Unreadable => Some(snapshot_text(&sheet, &block)),
            _ => None,
        };
        let own_name = names::of_namesake(stem, source);
        let name = if self.names.contains(&own_name) { own_name } else { names::of_creature(stem) };
        Pairing { member, stored: self.read(&name), name, text }
    }

    fn record(&self, into: &mut Comparison, pairing: Pairing, creature: &str, source: &str) {
        let Some(text) = pairing.text else { return into.unreadable.push(pairing.member) };
        let (old, owner) = match pairing.stored {
            Ok(stored) => stored.map(|stored| (stored.text, stored.script)).unzip(),
            Err(problem) => return into.problems.push(problem),
        };
        let is_unchanged = old.as_ref() == Some(&text);
        let has_pending = self.names.contains(&names::pending(&pairing.name));
        let file = self.folder.join(&pairing.name);
        into.files.push((pairing.member, file.clone()));
        if is_unchanged {
            into.unchanged += 1;
            into.stale.extend(has_pending.then(|| file::pending(&file)));
            if owner.flatten().is_some_and(|owner| self.is_same_script(&owner, source)) {
                return;
            }
        }
        let difference = Difference { creature: creature.to_owned(), old, new: Some(text) };
        let list = if is_unchanged { &mut into.moved } else { &mut into.changes };
        list.push(Change { difference, file, script: source.to_owned() });
    }

    pub fn read(&self, name: &str) -> Result<Option<Stored>, Problem> {
        self.names.contains(name).then(|| Stored::read(self.files, &self.folder.join(name))).transpose()
    }

    /// Where the script is that a snapshot names.
    pub fn path_of(&self, source: &str) -> PathBuf {
        tidy(&self.root.join(source))
    }

    fn is_same_script(&self, a: &str, b: &str) -> bool {
        a == b || self.files.id(&self.path_of(a)) == self.files.id(&self.path_of(b))
    }

    /// The script that a snapshot names, unless it is gone. One that is there may still be unreadable.
    fn script(&self, source: &str) -> Option<Result<Script, Problem>> {
        let path = relative(&self.path_of(source));
        self.files.kind(&path).map(|_| self.files.read(&path, limits::SCRIPT_BYTES).map(Script::parse))
    }
}

/// The way from one absolute path to another, which may spell the first differently.
fn way_from(files: &dyn Files, folder: &Path, to: &Path) -> PathBuf {
    if let Ok(way) = to.strip_prefix(folder) {
        return way.to_owned();
    }
    let id = files.id(folder);
    names::path_from(to.ancestors().find(|above| files.id(above) == id).unwrap_or(folder), to)
}

/// Whether a script has the creature of a snapshot, or cannot be read well enough to tell.
pub fn may_hold(script: Option<&Script>, creature: &str, stem: &str) -> bool {
    let Some(script) = script.filter(|script| script.problems.is_empty()) else { return true };
    script.find(creature).any(|index| !script.declared(index).is_archetype)
        && script.game.as_ref().is_some_and(|game| names::is_of_game(stem, &game.text))
}
