//! Compares one creature's stats and parts. Nothing is traced, or put into words, until something differs.

use super::causes::CauseFinder;
use super::comparison::GamePair;
use super::rules::{ScopePair, ScopePairs};
use super::{PartChange, ProblemChange, RuleChanges, Side, Sides, StatChange};
use crate::creature::Creature;
use crate::eval::{Evaluator, InstanceId, NoTrace, ROOT, Verdict};
use crate::rulebook::{CREATURE, IdRange};
use crate::source::normal_name;
use crate::value::Value;
use rustc_hash::FxHashMap;

pub struct CreaturePair<'a> {
    pub evaluators: Sides<Evaluator<'a, NoTrace>>,
    pub cause_finder: CauseFinder<'a>,
}

impl<'a> CreaturePair<'a> {
    pub fn compare<'s: 'a>(
        pair: &'a GamePair<'s>,
        rules: &'a RuleChanges,
        creatures: Sides<Option<&'a Creature<'a>>>,
    ) -> (Sides<Verdict>, PartChange<'s>, Vec<ProblemChange>) {
        let evaluators = pair.games.map(Evaluator::new);
        let mut both = Self { evaluators, cause_finder: CauseFinder::new(pair, rules, creatures) };
        for (side, creature) in creatures.present() {
            let root = both.evaluators[side].add(creature);
            both.evaluators[side].finish(root);
        }
        let change = both.compare_instance(
            &pair.scopes,
            &pair.scopes[&Sides::each(|_| Some(CREATURE))],
            Sides::each(|_| Some(ROOT)),
        );
        let problems = both.compare_problems(&change);
        (Sides::each(|side| both.evaluators[side].tally().verdict()), change, problems)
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
                let causes = change
                    .only
                    .as_ref()
                    .map_or_else(|| self.cause_finder.of_stat(address), |it| it.1.clone());
                change.stats.push(StatChange { key, figure, causes });
            }
        }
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
                let pairs =
                    Sides::pair_up(|side| parts[side].iter(), |side, part| normal_name(name(side, part)));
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
        let namesakes = Sides::each(|side| {
            let mut indices: FxHashMap<_, Vec<usize>> = FxHashMap::default();
            for (index, part) in self.evaluators[side].instances[all[side].range()].iter().enumerate() {
                indices.entry(normal_name(&part.block.name)).or_default().push(index);
            }
            indices
        });
        for change in changes {
            let indices = Sides::each(|side| {
                namesakes[side].get(&*normal_name(&change.name)).map_or(&[][..], Vec::as_slice)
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
        match Sides::each(|side| self.evaluators[side].text(values[side])).both() {
            Some(words) => !words.differ(),
            None => !Sides::each(|side| self.evaluators[side].figure(values[side])).differ(),
        }
    }
}
