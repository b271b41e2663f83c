//! Compares one creature's stats and parts. Nothing is traced, or put into words, until something differs.

use super::causes::CauseFinder;
use super::rules::{ScopePair, ScopePairs};
use super::{PartChange, ProblemChange, Side, Sides, StatChange};
use crate::eval::{Evaluator, InstanceId, NoTrace, ROOT, Verdict};
use crate::rulebook::{CREATURE, IdRange};
use crate::value::{Figure, Value};
use rustc_hash::FxHashMap;

pub struct CreaturePair<'a> {
    pub evaluators: Sides<Evaluator<'a, NoTrace>>,
    pub cause_finder: CauseFinder<'a>,
}

impl<'a> CreaturePair<'a> {
    pub fn new(cause_finder: CauseFinder<'a>) -> Self {
        let mut evaluators = cause_finder.pair.games.map(Evaluator::new);
        for (side, creature) in cause_finder.creatures.present() {
            let root = evaluators[side].add(creature);
            evaluators[side].finish(root);
        }
        Self { evaluators, cause_finder }
    }

    pub fn compare<'s>(
        &mut self,
        scopes: &ScopePairs<'s>,
    ) -> (Sides<Verdict>, PartChange<'s>, Vec<ProblemChange>) {
        let change = self.compare_instance(
            scopes,
            &scopes[&Sides::each(|_| Some(CREATURE))],
            Sides::each(|_| Some(ROOT)),
        );
        let problems = self.compare_problems(&change);
        (Sides::each(|side| self.evaluators[side].tally().verdict()), change, problems)
    }

    fn compare_instance<'s>(
        &mut self,
        scopes: &ScopePairs<'s>,
        scope: &ScopePair<'s>,
        instance: Sides<Option<InstanceId>>,
    ) -> PartChange<'s> {
        let only = instance.only().map(|(side, part)| (side, self.cause_finder.of_part(side, part)));
        let mut change = PartChange { kind: scope.key, only, ..PartChange::default() };
        for &(key, slot) in &scope.stats {
            let address = Sides::each(|side| instance[side].zip(slot[side]));
            let values = Sides::each(|side| {
                address[side]
                    .map_or(Value::BLANK, |(instance, slot)| self.evaluators[side].read(instance, slot))
            });
            if !self.are_equal(values) {
                let figure = Sides::each(|side| self.evaluators[side].figure(values[side]));
                let (causes, shares) = match &change.only {
                    Some((_, causes)) => (causes.clone(), Vec::new()),
                    None => self.cause_finder.of_stat(address, &figure),
                };
                change.stats.push(StatChange { key, figure, causes, shares });
            }
        }
        // A large diff holds these for every creature.
        change.stats.shrink_to_fit();
        for kind in scope.parts.iter().map(|kind| &scopes[kind]) {
            let parts = Sides::each(|side| {
                instance[side].zip(kind.scope[side]).map_or(IdRange::default(), |(instance, kind)| {
                    self.evaluators[side].parts(instance, kind)
                })
            });
            let name = |side: Side, part: InstanceId| &*self.evaluators[side].instances[part].block.name;
            let first = change.parts.len();
            let in_step = parts.old.iter().zip(parts.new.iter());
            if parts.old.len() == parts.new.len()
                && in_step.clone().all(|(old, new)| name(Side::Old, old) == name(Side::New, new))
            {
                in_step.for_each(|(old, new)| {
                    self.add_part(&mut change, scopes, kind, &parts, Sides { old, new }.map(Some))
                });
            } else {
                let names = &self.cause_finder.pair.respelling;
                let pairs =
                    Sides::pair_up(|side| parts[side].iter(), |side, part| names.normal(name(side, part)));
                pairs.into_iter().for_each(|part| self.add_part(&mut change, scopes, kind, &parts, part));
            }
            if change.parts.len() > first {
                self.tell_apart(&mut change.parts[first..], &parts);
            }
        }
        change
    }

    fn add_part<'s>(
        &mut self,
        owner: &mut PartChange<'s>,
        scopes: &ScopePairs<'s>,
        kind: &ScopePair<'s>,
        all: &Sides<IdRange<InstanceId>>,
        part: Sides<Option<InstanceId>>,
    ) {
        let change = self.compare_instance(scopes, kind, part);
        if let Some((side, part)) = part.present().last().filter(|_| !change.is_empty()) {
            let name = self.evaluators[side].instances[part].block.name.to_string();
            let index = Some((part - all[side].start).index());
            owner.parts.push(PartChange { label: name.clone(), name, index, ..change });
        }
    }

    /// Numbers those of the changed parts whose name, on either side, is not theirs alone.
    fn tell_apart(&self, changes: &mut [PartChange], all: &Sides<IdRange<InstanceId>>) {
        let names = &self.cause_finder.pair.respelling;
        let namesakes = Sides::each(|side| {
            let mut indices: FxHashMap<_, Vec<usize>> = FxHashMap::default();
            for (index, part) in self.evaluators[side].instances[all[side].range()].iter().enumerate() {
                indices.entry(names.normal(&part.block.name)).or_default().push(index);
            }
            indices
        });
        for change in changes {
            let indices = Sides::each(|side| {
                namesakes[side].get(&*names.normal(&change.name)).map_or(&[][..], Vec::as_slice)
            });
            if indices.old.len().max(indices.new.len()) > 1 {
                let side = change.only.as_ref().map_or(Side::New, |(side, _)| *side);
                change.number(indices[side].partition_point(|&index| Some(index) <= change.index));
            }
        }
    }

    /// Rows and texts are indices into each side's own lists, so they are compared by their words.
    #[inline]
    fn are_equal(&self, values: Sides<Value>) -> bool {
        if values.old.as_number().is_some() {
            return !values.differ();
        }
        let names = &self.cause_finder.pair.respelling;
        if let Some(words) = Sides::each(|side| self.evaluators[side].text(values[side])).both() {
            return names.is_same(words.old, words.new);
        }
        match Sides::each(|side| self.evaluators[side].figure(values[side])) {
            Sides { old: Some(Figure::Text(old)), new: Some(Figure::Text(new)) } => names.is_same(&old, &new),
            figures => !figures.differ(),
        }
    }
}
