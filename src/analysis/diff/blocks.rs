//! Compares a creature's stat blocks, which is all that a player sees of it.

use super::causes::CauseFinder;
use super::creature::CreaturePair;
use super::{BlockChange, FactChange, Sides};
use crate::eval::{ROOT, StatBlock};
use crate::value::Figure;

/// A section's title, a label if there is one, and the value.
type Fact = (String, Option<String>, String);

impl CreaturePair<'_> {
    /// A difference that no rule change or edit made is one of layout, which is not compared.
    pub(super) fn compare_blocks(&mut self) -> Option<BlockChange> {
        let names = &self.cause_finder.pair.respelling;
        let blocks = Sides::each(|side| facts(self.evaluators[side].stat_block(ROOT)));
        let pairs = Sides::pair_up(
            |side| &blocks[side],
            |_, (section, label, _)| (names.normal(section), label.as_ref().map(|label| names.normal(label))),
        );
        let change = |pair: Sides<Option<&Fact>>| {
            let (_, (section, label, _)) = pair.present().next()?;
            if pair.both().is_some_and(|both| names.is_same(&both.old.2, &both.new.2)) {
                return None;
            }
            let figure = pair.map_present(|_, (.., value)| Figure::Text(value.clone()));
            Some(FactChange { section: section.clone(), label: label.clone(), figure })
        };
        let changes: Vec<FactChange> = pairs.into_iter().filter_map(change).collect();
        if changes.is_empty() {
            return None;
        }
        let read = self.cause_finder.read(|_, reader| {
            reader.stat_block(ROOT);
            reader.tracer.take()
        });
        let normal = |facts: Vec<Fact>| {
            let line =
                |(_, label, value): Fact| names.normal(&(label.unwrap_or_default() + " " + &value)).into();
            facts.into_iter().map(line).collect::<Vec<String>>()
        };
        let observe = |finder: &mut CauseFinder, side, swapped| {
            normal(facts(finder.mixture(side, swapped).stat_block(ROOT)))
        };
        let causes = self.cause_finder.narrow(read, blocks.map(normal), observe, |_, _| {});
        (!causes.is_empty()).then_some(BlockChange { facts: changes, causes })
    }
}

/// The title is a fact with no section.
fn facts(block: StatBlock) -> Vec<Fact> {
    let mut facts = Vec::from_iter(block.title.map(|title| (String::new(), None, title)));
    for section in block.sections {
        facts.extend(section.facts.into_iter().map(|fact| (section.title.clone(), fact.label, fact.value)));
    }
    facts
}
