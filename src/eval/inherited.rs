//! The entries that give one slot its value, one over another, and what each would inherit.

use super::findings::Finding;
use super::{Evaluator, Event, InstanceId, Tracer};
use crate::creature::{Block, Given, Written};
use crate::rulebook::{CREATURE, Expr, SlotId};
use crate::source::same_name;
use crate::value::Value;
use std::sync::Arc;

pub type Entry<'a> = (&'a Block<'a>, &'a Given<'a>);

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    /// An instance's entries of some kind, less those that a later one overrides.
    pub(super) fn entries_in_force(
        &self,
        instance: InstanceId,
        is_wanted: impl Fn(&Given) -> bool,
    ) -> Vec<Entry<'a>> {
        let mut entries = Vec::new();
        for (depth, layer) in self.layers(instance).enumerate() {
            let is_last =
                |given: &Given| !self.layers(instance).skip(depth + 1).any(|later| later.has(given.slot));
            entries.extend(
                layer
                    .given
                    .iter()
                    .filter(|given| is_wanted(given) && is_last(given))
                    .map(|given| (layer, given)),
            );
        }
        entries
    }

    /// Every entry for a slot, earliest first. For a part, those of the parts that it replaced come before its own.
    pub fn entries_for(&self, instance: InstanceId, slot: SlotId) -> Vec<Entry<'a>> {
        self.ancestry(instance).into_iter().filter_map(|block| Some((block, block.get(slot)?))).collect()
    }

    /// The entry that an `inherited` reads, unless it reads the default.
    pub fn entry_before(
        &self,
        instance: InstanceId,
        slot: SlotId,
        inherited: &Expr,
    ) -> Option<&'a Given<'a>> {
        let entries = self.entries_for(instance, slot);
        entries[..depth_of(&entries, inherited)].last().map(|entry| entry.1)
    }

    fn ancestry(&self, id: InstanceId) -> Vec<&'a Block<'a>> {
        let instance = &self.instances[id];
        if instance.scope == CREATURE || instance.parent == id {
            return self.layers(id).collect();
        }
        let (own, kind) = (instance.block, &self.game.scopes[instance.scope]);
        if self.instances[instance.parent].scope == CREATURE {
            let mut chain: Vec<_> =
                std::iter::successors(Some(own), |part| instance.creature.replaced_by(part)).collect();
            chain.reverse();
            return chain;
        }
        let mut owners = self.ancestry(instance.parent);
        owners.pop();
        let is_alike = |part: &&Block| {
            part.scope == own.scope && !kind.stacks && (kind.once || same_name(&part.name, &own.name))
        };
        owners.into_iter().filter_map(|owner| owner.parts.iter().find(is_alike)).chain([own]).collect()
    }

    /// `expr` stands in the formula of one of the slot's entries. This is the value of the entry before, or the default.
    #[inline(never)]
    pub(super) fn inherited(&mut self, expr: &'a Expr, slot: SlotId) -> Value {
        let instance = self.frame.instance;
        let entries = self.entries_for(instance, slot);
        let depth = depth_of(&entries, expr);
        if !self.spend(1 + entries.len() / 8, || expr.place.clone()) {
            return Value::FAILED;
        }
        self.tracer.enter(Event::Inherited(instance, slot, depth as u32));
        let value = self.inherited.get(&(instance, slot, depth)).copied().unwrap_or_else(|| {
            let declared = &self.game.scopes[self.instances[instance].scope].slots[slot];
            let (formula, row) = match entries[..depth].last() {
                Some((_, given)) if given.formula().is_none() => return self.start_value(given),
                Some((_, given)) => (given.formula(), None),
                None => (self.written_body_of(declared.definition), declared.row.map(Value::from)),
            };
            formula.map_or(Value::BLANK, |formula| {
                self.inside(instance, row.as_slice(), |evaluator| evaluator.eval(formula))
            })
        });
        self.tracer.leave(value);
        self.inherited.insert((instance, slot, depth), value);
        value
    }

    /// `+=` in a part reads as if it adjusted the inherited part, though that is replaced whole.
    pub(super) fn find_dropped_entries(&mut self, instance: InstanceId) {
        let own = self.instances[instance].block;
        if own.scope != CREATURE
            && let Some(relative) =
                own.given.iter().find(|given| given.formula().is_some_and(Expr::reads_inherited))
            && let [.., replaced, _] = self.ancestry(instance)[..]
            && !self.dropped(own, replaced).is_empty()
        {
            self.findings.push(Finding::DroppedEntries(instance, replaced, relative.slot));
        }
    }

    /// The names of the inputs and inner parts that only the replaced part has.
    pub(super) fn dropped(&self, own: &Block, replaced: &Block) -> Vec<String> {
        let inputs = replaced.given.iter().filter(|given| !own.has(given.slot));
        let inputs = inputs.map(|given| self.game.slot_name(own.scope, given.slot).replace('_', " "));
        let is_kept = |part: &Block| {
            own.parts.iter().any(|it| it.scope == part.scope && same_name(&it.name, &part.name))
        };
        let parts = replaced.parts.iter().filter(|part| part.granted_by.is_none() && !is_kept(part));
        inputs.chain(parts.map(|part| part.name.to_string())).collect()
    }

    /// `+2` over an inherited value sets it to 2, which may well have been meant to add.
    pub(super) fn find_plus_signs(&mut self, instance: InstanceId) {
        for (block, given) in self.entries_in_force(
            instance,
            |given| matches!(given.value, Written::Value(it) if it.as_number().is_some()),
        ) {
            let is_signed = || {
                block
                    .source
                    .slice(given.span)
                    .rsplit(':')
                    .next()
                    .is_some_and(|value| value.trim_start().starts_with('+'))
            };
            if block.has_plus
                && is_signed()
                && let [.., (_, earlier), _] = self.entries_for(instance, given.slot)[..]
                && !matches!(earlier.value, Written::Value(Value::ZERO))
            {
                self.findings.push(Finding::PlusSign(instance, block, given));
            }
        }
    }
}

/// The place of the entry whose formula holds `expr`.
fn depth_of(entries: &[Entry], expr: &Expr) -> usize {
    let holds = |(block, given): &Entry| {
        Arc::ptr_eq(block.source, &expr.place.source)
            && given.span.range().contains(&expr.place.span.range().start)
    };
    entries.iter().position(holds).unwrap_or(0)
}
