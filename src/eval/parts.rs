//! Finds parts: by row or name, and at any depth.

use super::loops::Identity;
use super::{Evaluator, InstanceId, Tracer};
use crate::creature::Written;
use crate::rulebook::{Expr, ScopeId, SlotId};
use crate::source::{normal_name, same_name};
use crate::value::Value;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::rc::Rc;

/// Among more parts than this, one is found through an index.
const PARTS_SEARCHED: usize = 16;

type Index = FxHashMap<Identity, SmallVec<[InstanceId; 1]>>;

/// What is known of the parts of one kind in one instance. Parts never change, so it stays true.
#[derive(Default)]
pub(super) struct PartCache {
    descendants: FxHashMap<(InstanceId, ScopeId), Rc<[InstanceId]>>,
    indexes: FxHashMap<Search, Option<Index>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Search {
    within: InstanceId,
    kind: ScopeId,
    is_deep: bool,
    /// The slot whose row is looked for. With none, it is the name.
    by: Option<SlotId>,
}

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    /// The parts of one kind inside an instance, each before those inside it.
    pub(super) fn descendants(&mut self, within: InstanceId, kind: ScopeId) -> Rc<[InstanceId]> {
        if let Some(known) = self.part_cache.get_or_insert_default().descendants.get(&(within, kind)) {
            return Rc::clone(known);
        }
        let (mut found, mut queue) = (Vec::new(), Vec::from_iter(self.instances[within].parts.iter().rev()));
        while let Some(part) = queue.pop() {
            found.extend((self.instances[part].scope == kind).then_some(part));
            queue.extend(self.instances[part].parts.iter().rev());
        }
        Rc::clone(
            self.part_cache.get_or_insert_default().descendants.entry((within, kind)).or_insert(found.into()),
        )
    }

    /// All the parts of a kind with this name, at any depth.
    pub(super) fn parts_called(
        &mut self,
        within: InstanceId,
        kind: ScopeId,
        name: &str,
    ) -> SmallVec<[InstanceId; 1]> {
        let index = self.index(Search { within, kind, is_deep: true, by: None });
        index
            .and_then(|index| index.get(&Identity::Words(normal_name(name).into_owned())).cloned())
            .unwrap_or_default()
    }

    /// The first part of a kind, or the first with this row or name.
    #[inline(never)]
    pub(super) fn find_part(
        &mut self,
        instance: &'a Expr,
        kind: ScopeId,
        key: Option<&'a Expr>,
        is_deep: bool,
    ) -> Value {
        let value = self.eval(instance);
        let Some(within) = value.as_instance() else { return value };
        let Some(formula) = key else {
            return self.parts(within, kind).iter().next().map_or(Value::BLANK, Value::from);
        };
        let key = self.eval(formula);
        if key.is_absent() {
            return key;
        }
        let by = key.as_row().map(|_| self.game.definitions[self.game.scopes[kind].phrase[0]].slot);
        let search = Search { within, kind, is_deep, by };
        let count =
            if is_deep { self.descendants(within, kind).len() } else { self.parts(within, kind).len() };
        if count > PARTS_SEARCHED {
            let wanted = self.identity(key);
            if let Some(index) = self.index(search) {
                return index.get(&wanted).map_or(Value::BLANK, |parts| parts[0].into());
            } else if !self.spend(count / 8, || formula.place.clone()) {
                return Value::FAILED;
            }
        }
        for part in self.candidates(search) {
            let is_match = match by.map(|slot| self.read(part, slot)) {
                Some(failed) if failed.is_failed() => return failed,
                Some(row) => row == key,
                None => self.text(key).is_some_and(|name| same_name(name, &self.instances[part].block.name)),
            };
            if is_match {
                return part.into();
            }
        }
        Value::BLANK
    }

    fn candidates(
        &mut self,
        Search { within, kind, is_deep, .. }: Search,
    ) -> SmallVec<[InstanceId; PARTS_SEARCHED]> {
        if is_deep {
            self.descendants(within, kind)[..].into()
        } else {
            self.parts(within, kind).iter().collect()
        }
    }

    /// There is none if a part's row comes from a formula, which is worked out only when it is reached.
    fn index(&mut self, search: Search) -> Option<&Index> {
        if !self.part_cache.get_or_insert_default().indexes.contains_key(&search) {
            let index = self.candidates(search).into_iter().try_fold(Index::default(), |mut index, part| {
                let block = self.instances[part].block;
                let key = match search.by.map(|slot| block.get(slot).map(|given| &given.value)) {
                    None => Identity::Words(normal_name(&block.name).into_owned()),
                    Some(Some(Written::Value(row))) => Identity::Value(*row),
                    Some(_) => return None,
                };
                index.entry(key).or_default().push(part);
                Some(index)
            });
            self.part_cache.get_or_insert_default().indexes.insert(search, index);
        }
        self.part_cache.as_ref()?.indexes[&search].as_ref()
    }

    #[inline(never)]
    pub(super) fn owner(&mut self, part: &'a Expr) -> Value {
        let value = self.eval(part);
        value.as_instance().map_or(value, |part| self.instances[part].parent.into())
    }

    #[inline(never)]
    pub(super) fn slot_of_any(&mut self, instance: &'a Expr, slots: &[(ScopeId, SlotId)]) -> Value {
        let value = self.eval(instance);
        let Some(instance) = value.as_instance() else { return value };
        let own = slots.iter().find(|(scope, _)| *scope == self.instances[instance].scope);
        own.map_or(Value::BLANK, |&(_, slot)| self.read(instance, slot))
    }
}
