//! Fills in the game's layout. Every output format prints this one model.

use super::{Evaluator, InstanceId, StepId, Tracer};
use crate::rulebook::{CREATURE, Expr, Layout, Line, Op};
use crate::syntax::rules::SectionStyle;

#[derive(Clone, Debug, Default)]
pub struct StatBlock {
    /// The line under the creature's name.
    pub title: Option<String>,
    /// Only those that have facts.
    pub sections: Vec<Section>,
    /// The notes of its parts, each after the part's name.
    pub part_notes: Vec<(String, String)>,
}

#[derive(Clone, Debug)]
pub struct Section {
    pub title: String,
    pub style: SectionStyle,
    pub facts: Vec<Fact>,
}

#[derive(Clone, Debug)]
pub struct Fact {
    pub label: Option<String>,
    /// It may be empty, if there is a label.
    pub value: String,
    /// Whether it is just one of the creature's stats.
    pub is_stat: bool,
    /// In a trace, the step of its value.
    pub step: StepId,
}

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    pub fn stat_block(&mut self, creature: InstanceId) -> StatBlock {
        self.stat_block_in(&self.game.layout, creature)
    }

    /// The same by a layout's name. The caller has made sure that the game has it.
    pub fn named_stat_block(&mut self, layout: &str, creature: InstanceId) -> StatBlock {
        self.game.layout_called(layout).map(|layout| self.stat_block_in(layout, creature)).unwrap_or_default()
    }

    fn stat_block_in(&mut self, layout: &'a Layout, creature: InstanceId) -> StatBlock {
        let fill = |evaluator: &mut Self| {
            let mut block = StatBlock {
                title: layout.title.as_ref().and_then(|title| evaluator.shown(title)),
                ..StatBlock::default()
            };
            for section in &layout.sections {
                let mut facts = Vec::with_capacity(section.lines.len());
                section.lines.iter().for_each(|line| evaluator.add_facts(line, &mut facts));
                block.sections.extend((!facts.is_empty()).then(|| Section {
                    title: section.title.clone(),
                    style: section.style,
                    facts,
                }));
            }
            let own_parts = evaluator.instances[creature + 1..]
                .iter()
                .take_while(|part| part.scope != CREATURE)
                .filter(|part| !part.is_inherited);
            block.part_notes = own_parts
                .filter_map(|part| {
                    Some((part.block.name.to_string(), part.block.remarks().notes.as_deref()?.to_owned()))
                })
                .collect();
            block
        };
        self.aside(|evaluator| evaluator.inside(creature, &[], fill))
    }

    fn add_facts(&mut self, line: &'a Line, facts: &mut Vec<Fact>) {
        self.for_each(line.each.as_ref(), |evaluator, passed| {
            facts.extend(passed.ok().and_then(|()| evaluator.fact(line)))
        });
    }

    fn fact(&mut self, line: &'a Line) -> Option<Fact> {
        if line.condition.as_ref().is_some_and(|condition| self.test(condition) != Ok(true)) {
            return None;
        }
        let step = self.tracer.position();
        let value = self.shown(&line.value)?;
        let creature = &self.game.scopes[CREATURE];
        let is_stat = matches!(line.value.op, Op::Slot(slot) if creature.slots[slot].is_stat);
        Some(Fact { label: line.label.as_ref().and_then(|label| self.shown(label)), value, is_stat, step })
    }

    /// A failure that only the layout meets is no problem of the creature's, but it must not pass for a blank.
    fn shown(&mut self, formula: &'a Expr) -> Option<String> {
        let (value, mut text) = (self.eval(formula), String::new());
        if self.has_failed_unreported(value) {
            return Some("?".to_owned());
        }
        (!value.is_absent() && self.write(&mut text, value, formula)).then_some(text)
    }
}
