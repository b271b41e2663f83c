//! Why only one side's rules can read a script: the changes to what is written where the other finds a mistake.

use super::causes::{CauseFinder, merge};
use super::reads::{Kept, Reader};
use super::rules::{Mark, Marks};
use super::{Causes, RuleChange, Side};
use crate::creature::Block;
use crate::diagnostic::{Code, Problem};
use crate::rulebook::Game;
use crate::source::{Place, Span};
use rustc_hash::FxHashMap;
use std::sync::Arc;

impl CauseFinder<'_> {
    /// The causes of each mistake.
    pub fn of_mistakes(&mut self, readable: Side, mistakes: &[Problem]) -> Vec<Causes> {
        let (rules, pair, mut missing_at) = (self.rules, self.pair, FxHashMap::default());
        let is_lost = |rule: &RuleChange| rule.only() == Some(readable);
        let causes_of = |mistake: &Problem| {
            let mut causes = Causes::new();
            if let Some(place) = mistake.place().filter(|_| mistake.code == Code::Missing.name()) {
                // The inputs that one block lacks are reported in the order in which they are declared.
                let nth = *missing_at.entry(place.span).and_modify(|count| *count += 1).or_insert(0);
                let (game, marks) = (pair.games[readable.other()], &pair.marks[readable.other()]);
                causes =
                    self.search(|_, reader| lacking(reader, game, marks, place, nth).unwrap_or_default());
            }
            for place in [mistake.place(), None] {
                if causes.is_empty() {
                    causes = self.search(|_, reader| written(reader, &pair.marks[readable], place));
                    causes.retain(|&mut cause| is_lost(&rules[cause]) || rules[cause].reads_scripts());
                }
            }
            if causes.iter().any(|&cause| is_lost(&rules[cause])) {
                causes.retain(|&mut cause| !rules[cause].kind.is_last_resort());
            }
            self.or_all(self.or_all(causes, RuleChange::reads_scripts), is_lost)
        };
        mistakes.iter().map(causes_of).collect()
    }
}

/// The change to one of the inputs that a game demands, and the block at a place does not give.
fn lacking(reader: &Reader, game: &Game, marks: &Marks, place: &Place, nth: usize) -> Option<Causes> {
    let id = reader.instances.position(|it| it.block.head == place.span && is_in(it.block, place))?;
    let own = &reader.game.scopes[reader.instances[id].scope];
    let is_given = |name: &str| {
        let slots = own.input(name).map(|input| reader.game.definitions[input].slots(&reader.game.tables));
        slots.is_some_and(|slots| slots.iter().all(|slot| reader.given(id, slot).is_some()))
    };
    let required = &game.scopes.iter().find(|scope| scope.key == own.key)?.required;
    let input = required.iter().filter(|&&input| !is_given(&game.definitions[input].name)).nth(nth)?;
    marks.things.get(&Mark::Definition(*input)).cloned()
}

/// What a script writes at a place, or with none anywhere: its parts, groups and inputs, with the rows that
/// they name and the formulas that they hold.
fn written(reader: &mut Reader, marks: &Marks, place: Option<&Place>) -> Causes {
    let is_there = |block: &Block, span: Span| {
        place.is_none_or(|it| is_in(block, it) && it.span.start < span.end && span.start < it.span.end)
    };
    let mut causes = Causes::new();
    for instance in reader.instances.indices() {
        let block = reader.instances[instance].block;
        if is_there(block, Span { start: block.whole.start, end: block.head.end }) {
            merge(&mut causes, reader.tracer.noted(Kept::Part(instance)));
        }
        for (index, slot) in reader.game.scopes[block.scope].slots.iter_enumerated() {
            let Some((block, given)) = reader.given(instance, index) else { continue };
            let is_its_group = |&(group, key): &(_, Span)| group == slot.definition && is_there(block, key);
            if is_there(block, given.span) || block.groups.iter().any(is_its_group) {
                marks.gather(Mark::Definition(slot.definition), &mut causes);
                let value = reader.read(instance, index);
                for &row in reader.rows_of(value).unwrap_or_default() {
                    marks.gather(Mark::Row(row), &mut causes);
                }
                merge(&mut causes, &reader.tracer.take());
            }
        }
    }
    causes
}

fn is_in(block: &Block, place: &Place) -> bool {
    Arc::ptr_eq(&place.source, block.source)
}
