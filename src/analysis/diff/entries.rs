//! What differs between two scripts of one creature, with all that it inherits and names.

use super::games::GamePair;
use super::reads::Kept;
use super::{Side, Sides};
use crate::analysis::respelling::Respelling;
use crate::creature::{Block, Creature, Given, Written};
use crate::eval::{Evaluator, NoTrace};
use crate::rulebook::{CREATURE, Game};
use crate::syntax::one_line;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::BuildHasher;

pub struct Edits {
    /// The inputs and parts that a side's script has otherwise than the other's.
    pub edited: Sides<Vec<Kept>>,
    /// Whether its waivers or pinned figures differ.
    pub has_other_remarks: bool,
}

/// Each thing is known by a hash of its path, which holds on both sides.
#[derive(Default)]
struct Entries {
    /// Each with a hash of what is written. There is none where only the rules speak.
    things: FxHashMap<u64, (Kept, Option<u64>)>,
    remarks: FxHashSet<u64>,
}

impl Edits {
    pub fn between(pair: &GamePair, creatures: Sides<&Creature>) -> Self {
        let all = Sides::each(|side| Entries::of(pair.games[side], creatures[side], &pair.respelling));
        let edited = |side: Side| {
            let written = |path| all[side.other()].things.get(path).and_then(|&(_, written)| written);
            let differing = all[side].things.iter().filter(|&(path, &(_, own))| own != written(path));
            differing.map(|(_, &(kept, _))| kept).collect()
        };
        Self { edited: Sides::each(edited), has_other_remarks: all.old.remarks != all.new.remarks }
    }

    pub fn is_empty(&self) -> bool {
        self.edited.old.is_empty() && self.edited.new.is_empty() && !self.has_other_remarks
    }
}

impl Entries {
    fn of(game: &Game, creature: &Creature, names: &Respelling) -> Self {
        let (mut evaluator, mut entries) = (Evaluator::<NoTrace>::new(game), Self::default());
        let root = evaluator.add(creature);
        let is_script = |block: &Block| !block.is_starting && block.granted_by.is_none();
        let (mut paths, mut namesakes) = (Vec::new(), FxHashMap::default());
        for (id, instance) in evaluator.instances.iter_enumerated() {
            let (scope, block) = (&game.scopes[instance.scope], instance.block);
            let outer = (instance.scope != CREATURE).then(|| paths[instance.parent.index()]);
            let name =
                hash((outer, names.normal(&scope.key), (id != root).then(|| names.normal(&block.name))));
            let path = hash((name, *namesakes.entry(name).and_modify(|count| *count += 1).or_insert(0)));
            paths.push(path);
            entries.things.insert(path, (Kept::Part(id), is_script(block).then_some(0)));
            for slot in scope.inputs.iter().flat_map(|&it| game.definitions[it].slots(&game.tables).iter()) {
                let mut written = None;
                for (block, given) in evaluator.entries_for(id, slot).into_iter().filter(|it| is_script(it.0))
                {
                    // Only a formula can read what it overrides.
                    written = Some(hash((given.formula().and(written), says(game, block, given, names))));
                }
                let name = hash((path, names.normal(&game.slot_name(instance.scope, slot))));
                entries.things.insert(name, (Kept::Slot(id, slot), written));
            }
            let pinned = block.remarks().expectations.iter().filter(|_| !instance.is_inherited);
            entries.remarks.extend(pinned.map(|it| hash((path, names.normal(block.source.slice(it.span))))));
        }
        entries.remarks.extend(creature.waivers.keys().map(hash));
        entries
    }
}

fn says(game: &Game, block: &Block, given: &Given, names: &Respelling) -> u64 {
    let of_words = |words: &str| hash(names.normal(words));
    match &given.value {
        Written::Value(value) => {
            value.as_row().map_or(hash(value), |row| of_words(&game.tables.rows[row].name))
        }
        Written::Rows(rows) => of_words(&game.tables.names_of(rows)),
        Written::Text(text) => hash(text),
        Written::Name(name) => of_words(name),
        Written::Formula(_) | Written::Creature(_) => of_words(&one_line(block.source.slice(given.span))),
    }
}

fn hash(value: impl std::hash::Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}
