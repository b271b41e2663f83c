//! Lays out a creature and its parts as slots, and finds what a script wrote in them.

use super::{Evaluator, Tracer};
use crate::creature::{Block, Creature, Given, Written};
use crate::rulebook::{CREATURE, ScopeId};
use crate::source::Place;
use crate::value::{Kind, Value};
use std::borrow::Cow;
use std::ops::Range;

pub type HolderId = usize;

/// A creature, a part or a matchup.
#[derive(Clone)]
pub struct Holder<'a> {
    pub scope: ScopeId,
    /// A creature is its own parent.
    pub parent: HolderId,
    /// Where its slots start among the evaluator's values.
    pub base: usize,
    /// Its parts, kind by kind.
    pub parts: Range<HolderId>,
    pub creature: &'a Creature<'a>,
    pub block: &'a Block<'a>,
    /// An inherited part leaves its notes and expectations behind.
    pub is_inherited: bool,
}

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    /// Makes room for a creature and its parts, which follow it. Nothing is worked out yet.
    pub fn add(&mut self, creature: &'a Creature<'a>) -> HolderId {
        let root = self.holders.len();
        self.holders.reserve_exact(1 + 2 * creature.own.parts.len());
        self.add_holder(
            Holder {
                scope: CREATURE,
                parent: root,
                base: 0,
                parts: 0..0,
                creature,
                block: &creature.own,
                is_inherited: false,
            },
            creature.layers(),
        );
        self.add_parts(root, creature.parts());
        let mut next = root + 1;
        while let Some(&Holder { block, is_inherited, .. }) = self.holders.get(next) {
            self.add_parts(next, block.parts.iter().map(|part| (part, is_inherited)));
            next += 1;
        }
        root
    }

    fn add_parts(&mut self, parent: HolderId, parts: impl Iterator<Item = (&'a Block<'a>, bool)>) {
        let first = self.holders.len();
        for (block, is_inherited) in parts {
            if !self.spend(self.game.scopes[block.scope].slots.len() + 1, || block.place(block.head)) {
                break;
            }
            self.add_holder(
                Holder {
                    scope: block.scope,
                    parent,
                    block,
                    is_inherited,
                    parts: 0..0,
                    ..self.holders[parent]
                },
                [block].into_iter(),
            );
        }
        self.holders[first..].sort_by_key(|holder| holder.scope);
        self.holders[parent].parts = first..self.holders.len();
    }

    pub(super) fn add_holder(&mut self, holder: Holder<'a>, layers: impl Iterator<Item = &'a Block<'a>>) {
        let (scope, base) = (&self.game.scopes[holder.scope], self.values.len());
        if T::ON {
            self.values.resize(base + scope.slots.len(), Value::PENDING);
        } else {
            self.values.extend_from_slice(&scope.quick_start);
        }
        for layer in layers {
            for given in &layer.given {
                self.values[base + given.slot] = match &given.value {
                    Written::Value(value) => *value,
                    Written::Text(text) => self.keep_text(Cow::Borrowed(text)),
                    Written::Formula(formula) => {
                        self.script_formulas.push(formula);
                        Value::of(Kind::Pending, self.script_formulas.len())
                    }
                };
            }
        }
        self.holders.push(Holder { base, ..holder });
    }

    /// A holder's parts of one kind, in the order of the script.
    pub fn parts(&self, holder: HolderId, scope: ScopeId) -> Range<HolderId> {
        let all = self.holders[holder].parts.clone();
        if all.is_empty() {
            return all;
        }
        let before =
            |limit: ScopeId| all.start + self.holders[all.clone()].partition_point(|part| part.scope < limit);
        before(scope)..before(scope + 1)
    }

    /// The creature that a holder belongs to.
    pub fn root(&self, mut holder: HolderId) -> HolderId {
        while self.holders[holder].parent != holder {
            holder = self.holders[holder].parent;
        }
        holder
    }

    /// The script entry that gives a slot its value, and the block that it is in.
    pub fn given(&self, holder: HolderId, slot: usize) -> Option<(&'a Block<'a>, &'a Given<'a>)> {
        let Holder { scope, creature, block, .. } = self.holders[holder];
        if scope == CREATURE { creature.given(slot) } else { Some((block, block.get(slot)?)) }
    }

    /// Where a holder's name or head is written.
    pub fn place(&self, holder: HolderId) -> Place {
        let block = self.holders[holder].block;
        block.place(block.head)
    }
}
