//! Builds as scripts that stand alone, and say no more than they must.

use super::Build;
use crate::creature::{Creature, Given, Revision};
use crate::eval::{Evaluator, NoTrace};
use crate::syntax::edit::script::spelt;
use crate::value::Figure;
use std::cell::RefCell;

/// A whole script of builds that were made from a creature, with the creatures that it names.
pub fn script(creature: &Creature, builds: &[Build]) -> String {
    let named = creature.named.iter().map(|(_, other)| {
        let mut other = other.revised(&Revision::default(), false);
        other.named = creature
            .named
            .iter()
            .map(|(address, it)| (*address, it.revised(&Revision::default(), false)))
            .collect();
        block(&other, &other.own.name)
    });
    let blocks = builds.iter().map(|build| build.block.clone()).chain(named);
    blocks.fold(format!("use {}\n", creature.game.name()), |script, block| script + "\n" + &block)
}

pub(super) fn block(creature: &Creature, name: &str) -> String {
    let evaluator = RefCell::new(Evaluator::<NoTrace>::new(creature.game));
    evaluator.borrow_mut().add(creature);
    creature.block(name, &|given: &Given| {
        let mut evaluator = evaluator.borrow_mut();
        let holds = |&instance: &_| {
            evaluator.layers(instance).flat_map(|it| &it.given).any(|it| std::ptr::addr_eq(it, given))
        };
        let instance = evaluator.instances.indices().find(holds)?;
        let value = evaluator.read(instance, given.slot);
        Some(match (evaluator.rows_of(value), value.as_number().map(Figure::Number)) {
            (Some(rows), _) => format!("[{}]", creature.game.tables.names_of(rows)),
            (_, exact) => spelt(&exact.or_else(|| evaluator.figure(value))?.to_string()),
        })
    })
}

/// Drops each input that would have the same value anyway, from a formula in the script or a default.
pub(super) fn without_idle_entries(creature: &Creature, mut revision: Revision) -> Revision {
    let values = |revision: &Revision| {
        let revised = creature.revised(revision, false);
        let mut evaluator = Evaluator::<NoTrace>::new(creature.game);
        evaluator.add(&revised);
        let mut values = Vec::new();
        for instance in evaluator.instances.indices() {
            let inputs = &creature.game.scopes[evaluator.instances[instance].scope].inputs;
            for slot in inputs
                .iter()
                .flat_map(|&it| creature.game.definitions[it].slots(&creature.game.tables).iter())
            {
                let value = evaluator.read(instance, slot);
                values.push(evaluator.figure(value));
            }
        }
        values
    };
    let suspects = revision.over_formulas(creature);
    let wanted = (!suspects.is_empty()).then(|| values(&revision));
    for (path, slot) in suspects {
        let shorter = revision.without(&path, slot);
        if Some(values(&shorter)) == wanted {
            revision = shorter;
        }
    }
    revision
}
