//! A compiled game.

use super::declare::{fill_pattern, stat_key};
use super::{
    Builder, CREATURE, CheckId, Definition, DefinitionId, Expr, Folder, IdRange, Layout, Loop, Named,
    Optimised, Reference, Ruling, RulingId, Scope, ScopeId, SlotId, StatId, Tables, Tweak,
};
use crate::diagnostic::Severity;
use crate::source::{NameMap, Place, Source, same_name};
use crate::syntax::script::Piece;
use index_vec::IndexVec;
use rustc_hash::FxHashSet;
use std::sync::{Arc, OnceLock};

/// A game's rules, checked and ready to evaluate creatures.
#[derive(Debug, Default)]
pub struct Game {
    /// The folders that it is made from, the published game first.
    pub(crate) lineage: Vec<String>,
    pub(crate) origin: String,
    /// What it was compiled from, so that it can be compiled again with one more change.
    pub(crate) folders: Vec<Folder>,
    pub(crate) tweaks: Vec<Tweak>,
    pub(crate) title: String,
    pub(crate) about: String,
    /// The attribution that its licence asks for.
    pub(crate) credit: String,
    pub(crate) rules_files: Vec<Arc<Source>>,
    pub(crate) tables: Tables,
    pub(crate) rulings: IndexVec<RulingId, Ruling>,
    pub(crate) ruling_names: NameMap<RulingId>,
    /// The creature first, then parts and the matchup.
    pub(crate) scopes: IndexVec<ScopeId, Scope>,
    pub(crate) definitions: IndexVec<DefinitionId, Definition>,
    pub(crate) checks: IndexVec<CheckId, Check>,
    /// The codes of checks that house rules switch off. A waiver may still name them.
    pub(crate) retired_codes: Vec<String>,
    /// A check of each code.
    pub(crate) check_codes: NameMap<CheckId>,
    /// The script entries that every creature starts with, the published game's first.
    pub(crate) beginning: Vec<Piece>,
    pub(crate) layout: Layout,
    /// The others, after their names.
    pub(crate) named_layouts: Vec<(String, Layout)>,
    pub(crate) matchup: Option<Matchup>,
    pub(crate) price_lists: Vec<PriceList>,
    pub(crate) builder: Builder,
    /// Whether any input holds a part or a creature, which a script gives by name.
    pub(crate) has_links: bool,
    /// Every name in its rules files and in the formulas of its cells.
    pub(crate) references: Vec<Reference>,
    pub(crate) optimised: Optimised,
    /// For each scope's inputs, once JSON has asked.
    pub(crate) input_keys: OnceLock<IndexVec<ScopeId, Vec<InputKey>>>,
}

/// How JSON spells an input.
#[derive(Debug)]
pub struct InputKey {
    pub key: String,
    /// Those of a group's rows.
    pub rows: Option<Vec<String>>,
    pub slots: IdRange<SlotId>,
}

/// An error or a warning of the game's own.
#[derive(Debug)]
pub struct Check {
    pub code: String,
    pub severity: Severity,
    pub scope: ScopeId,
    pub each: Option<Loop>,
    /// A check that follows `otherwise` has none. It stops a value, so it cannot be waived.
    pub condition: Option<Expr>,
    pub highlights: Vec<Highlight>,
    pub message: Expr,
    pub help: Option<Expr>,
    pub doc: String,
    pub place: Place,
}

/// Script entries to underline.
#[derive(Debug)]
pub struct Highlight {
    pub target: HighlightTarget,
    pub each: Option<Loop>,
}

#[derive(Debug)]
pub enum HighlightTarget {
    /// An input, one key of a group, or a part.
    Value(Expr),
    /// A whole group of this instance.
    Group(Expr, DefinitionId),
}

/// Rules over two creatures. Its first slots hold the attacker, the target and the item.
#[derive(Debug)]
pub struct Matchup {
    pub scope: ScopeId,
    /// With none, it runs once.
    pub each: Option<Loop>,
    /// What its results are listed under.
    pub key: String,
}

impl Matchup {
    pub const ITEM: SlotId = SlotId::from_raw_unchecked(2);
}

/// Asks the game's reference to price every legal form of a part.
#[derive(Debug)]
pub struct PriceList {
    pub title: String,
    pub part: ScopeId,
    pub stats: Vec<StatId>,
    pub doc: String,
}

impl Game {
    /// The name that follows `use`.
    pub fn name(&self) -> &str {
        self.lineage.last().map_or("", String::as_str)
    }

    /// The title from `game.yaml`.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Where its files came from: a folder, or `built in`.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// Whether it is this game, or house rules for it.
    pub(crate) fn builds_on(&self, name: &str) -> bool {
        self.lineage.iter().any(|ancestor| same_name(ancestor, name))
    }

    /// The kind of part, or the creature, that a name in a scope means. The nearest declaration wins.
    pub(crate) fn kind_named(&self, name: &str, from: ScopeId) -> Option<ScopeId> {
        let named = || {
            self.scopes
                .iter_enumerated()
                .filter(|&(id, it)| (id == CREATURE || it.parent.is_some()) && same_name(&it.name, name))
        };
        let mut enclosing = std::iter::successors(Some(from), |&scope| self.scopes[scope].parent);
        enclosing
            .find_map(|outer| named().find(|(_, it)| it.parent == Some(outer)))
            .or_else(|| named().next())
            .map(|(id, _)| id)
    }

    /// Whether a kind of part can stand inside a scope, at any depth.
    pub(crate) fn can_hold(&self, outer: ScopeId, kind: ScopeId) -> bool {
        let (mut seen, mut queue) = (FxHashSet::default(), vec![kind]);
        while let Some(inner) = queue.pop() {
            queue.extend(self.scopes[inner].owners.iter().filter(|&&owner| seen.insert(owner)));
        }
        seen.contains(&outer)
    }

    /// By name, so that the order of the rules does not show.
    pub(crate) fn input_keys(&self, scope: ScopeId) -> &[InputKey] {
        let key = |&input: &DefinitionId| {
            let input = &self.definitions[input];
            let rows = input.keys.map(|table| self.tables.row_names(table).map(stat_key).collect());
            InputKey { key: stat_key(&input.name), rows, slots: input.slots(&self.tables) }
        };
        let keys = |scope: &Scope| {
            let mut keys: Vec<InputKey> = scope.inputs.iter().map(key).collect();
            keys.sort_by(|a, b| a.key.cmp(&b.key));
            keys
        };
        &self.input_keys.get_or_init(|| self.scopes.iter().map(keys).collect())[scope]
    }

    /// The input, let or stat that a slot belongs to.
    pub(crate) fn definition_at(&self, scope: ScopeId, slot: SlotId) -> &Definition {
        &self.definitions[self.scopes[scope].slots[slot].definition]
    }

    /// What the name of a slot means.
    pub(crate) fn named_at(&self, scope: ScopeId, slot: SlotId) -> Named {
        let definition = self.scopes[scope].slots[slot].definition;
        let Definition { keys, slot: first, .. } = self.definitions[definition];
        Named { definition, position: keys.map(|_| (slot - first).index()) }
    }

    /// A slot's name in messages: `health`, `spend.Health`.
    pub(crate) fn slot_name(&self, scope: ScopeId, slot: SlotId) -> String {
        let scope = &self.scopes[scope];
        let definition = &self.definitions[scope.slots[slot].definition];
        match scope.slots[slot].row.map(|row| &self.tables.rows[row].name) {
            None => definition.name.clone(),
            Some(row) if definition.name.contains('{') => stat_key(&fill_pattern(&definition.name, row)),
            Some(row) => format!("{}.{row}", definition.name),
        }
    }
}
