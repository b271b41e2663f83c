//! Lays out a creature and its parts as slots, and finds what a script wrote in them.

use super::{Evaluator, Tracer};
use crate::creature::{Block, Creature, Given, Written};
use crate::rulebook::{CREATURE, IdRange, ScopeId, SlotId, define_ids};
use crate::source::Place;
use crate::value::{Tag, Value};
use std::borrow::Cow;

define_ids! {
    InstanceId in Instance by as_instance;
}

/// The first creature that is added to an evaluator.
pub const ROOT: InstanceId = InstanceId::from_raw_unchecked(0);

/// A creature, a part or a matchup.
#[derive(Clone)]
pub struct Instance<'a> {
    pub scope: ScopeId,
    /// A creature is its own parent.
    pub parent: InstanceId,
    /// Where its slots start among the evaluator's values.
    pub base: usize,
    /// Its parts, kind by kind.
    pub parts: IdRange<InstanceId>,
    pub creature: &'a Creature<'a>,
    pub block: &'a Block<'a>,
    /// An inherited part leaves its notes and expectations behind.
    pub is_inherited: bool,
}

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    /// Makes room for a creature and its parts, which follow it. Nothing is worked out yet.
    pub fn add(&mut self, creature: &'a Creature<'a>) -> InstanceId {
        let root = self.add_creature(creature);
        if self.game.has_links {
            self.add_named(root);
        }
        root
    }

    pub(super) fn add_creature(&mut self, creature: &'a Creature<'a>) -> InstanceId {
        let root = self.instances.next_idx();
        self.instances.raw.reserve_exact(1 + 2 * creature.own.parts.len());
        self.add_instance(
            Instance {
                scope: CREATURE,
                parent: root,
                base: 0,
                parts: IdRange::default(),
                creature,
                block: &creature.own,
                is_inherited: false,
            },
            creature.layers(),
        );
        self.add_parts(root, creature.parts());
        let mut next = root + 1;
        while let Some(&Instance { block, is_inherited, .. }) = self.instances.get(next) {
            self.add_parts(next, block.parts.iter().map(|part| (part, is_inherited)));
            next += 1;
        }
        root
    }

    fn add_parts(&mut self, parent: InstanceId, parts: impl Iterator<Item = (&'a Block<'a>, bool)>) {
        let first = self.instances.next_idx();
        for (block, is_inherited) in parts {
            if !self.spend(self.game.scopes[block.scope].cost + 1, || block.place(block.head)) {
                break;
            }
            self.add_instance(
                Instance {
                    scope: block.scope,
                    parent,
                    block,
                    is_inherited,
                    parts: IdRange::default(),
                    ..self.instances[parent]
                },
                [block].into_iter(),
            );
        }
        self.instances[first..].raw.sort_by_key(|instance| instance.scope);
        self.instances[parent].parts = IdRange { start: first, end: self.instances.next_idx() };
    }

    pub(super) fn add_instance(
        &mut self,
        instance: Instance<'a>,
        layers: impl Iterator<Item = &'a Block<'a>>,
    ) {
        let (scope, base) = (&self.game.scopes[instance.scope], self.values.len());
        match self.optimised {
            Some(optimised) => self.values.extend_from_slice(&optimised.scopes[instance.scope].start),
            None => self.values.resize(base + scope.slots.len(), Value::PENDING),
        }
        for layer in layers {
            self.has_plus |= layer.has_plus;
            for given in &layer.given {
                self.values[base + given.slot.index()] = self.start_value(given);
            }
        }
        self.instances.push(Instance { base, ..instance });
    }

    /// What an entry puts in its slot. A name is looked for once every instance is there.
    #[inline(always)]
    pub(super) fn start_value(&mut self, given: &'a Given<'a>) -> Value {
        match &given.value {
            Written::Value(value) => *value,
            Written::Text(text) => self.keep_text(Cow::Borrowed(text)),
            Written::Rows(rows) => self.keep_list(Cow::Borrowed(rows)),
            Written::Name(_) | Written::Creature(_) => Value::FAILED,
            Written::Formula(formula) => {
                self.script_formulas.push(formula);
                Value::of(Tag::Pending, self.script_formulas.len())
            }
        }
    }

    /// An instance and those that follow it, up to the next creature.
    pub fn up_to_next_creature(&self, first: InstanceId) -> IdRange<InstanceId> {
        let later =
            self.instances.raw.iter().skip(first.index() + 1).take_while(|it| it.scope != CREATURE).count();
        IdRange::new(first, (1 + later).min(self.instances.len() - first.index()))
    }

    /// An instance's parts of one kind, in the order of the script.
    pub fn parts(&self, instance: InstanceId, scope: ScopeId) -> IdRange<InstanceId> {
        let all = self.instances[instance].parts;
        if all.is_empty() {
            return all;
        }
        let before = |limit: ScopeId| {
            all.start + self.instances[all.range()].raw.partition_point(|part| part.scope < limit)
        };
        IdRange { start: before(scope), end: before(scope + 1) }
    }

    /// The nearest instance of a scope that an instance is, or stands in.
    pub(super) fn enclosing(&self, mut instance: InstanceId, scope: ScopeId) -> InstanceId {
        while self.instances[instance].scope != scope && self.instances[instance].parent != instance {
            instance = self.instances[instance].parent;
        }
        instance
    }

    /// The creature that an instance belongs to.
    pub fn root(&self, mut instance: InstanceId) -> InstanceId {
        while self.instances[instance].parent != instance {
            instance = self.instances[instance].parent;
        }
        instance
    }

    /// The script entry that gives a slot its value, and the block that it is in.
    pub fn given(&self, instance: InstanceId, slot: SlotId) -> Option<(&'a Block<'a>, &'a Given<'a>)> {
        self.layers(instance).rev().find_map(|layer| Some((layer, layer.get(slot)?)))
    }

    /// The blocks that give an instance its inputs, in the order in which they apply.
    pub fn layers(
        &self,
        instance: InstanceId,
    ) -> impl DoubleEndedIterator<Item = &'a Block<'a>> + use<'a, T> {
        let Instance { scope, creature, block, .. } = self.instances[instance];
        let is_creature = scope == CREATURE;
        is_creature.then(|| creature.layers()).into_iter().flatten().chain((!is_creature).then_some(block))
    }

    /// Where an instance's name or head is written.
    pub fn place(&self, instance: InstanceId) -> Place {
        let block = self.instances[instance].block;
        block.place(block.head)
    }
}
