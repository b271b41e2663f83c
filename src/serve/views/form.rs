//! A creature as a form, made from the inputs and parts that its game declares.

use super::{Answer, Workbench, control};
use crate::creature::{Block, Written};
use crate::diagnostic::{Problem, Problems, Severity};
use crate::eval::{Evaluator, InstanceId, NoTrace, ROOT};
use crate::project::Address;
use crate::rulebook::{DefinitionId, ScopeId, SlotId};
use crate::source::{Span, title_case};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use std::sync::Arc;

struct Form<'a> {
    evaluator: Evaluator<'a, NoTrace>,
    problems: Vec<Problem>,
}

pub fn form(workbench: &Workbench, address: Address) -> Answer {
    let project = workbench.shown();
    let (bestiary, member) = project.creature(&address)?;
    let creature = bestiary.creature(member).map_err(Problems)?;
    let mut evaluator = Evaluator::run(&creature);
    Ok(Form { problems: evaluator.problems(), evaluator }.instance(ROOT, None))
}

impl<'a> Form<'a> {
    /// `ancestor` names the one that a part is inherited from.
    fn instance(&mut self, instance: InstanceId, ancestor: Option<&'a str>) -> Value {
        let scope = &self.evaluator.game.scopes[self.evaluator.instances[instance].scope];
        json!({
            "inputs": scope.inputs.iter().map(|&input| self.input(instance, input, ancestor)).collect::<Vec<_>>(),
            "kinds": scope.parts.iter().map(|&kind| self.kind(instance, kind, ancestor)).collect::<Vec<_>>(),
        })
    }

    fn input(&mut self, instance: InstanceId, id: DefinitionId, ancestor: Option<&str>) -> Value {
        let game = self.evaluator.game;
        let input = &game.definitions[id];
        let keys: Vec<Option<&str>> =
            input.keys.map_or(vec![None], |keys| game.tables.row_names(keys).map(Some).collect());
        let fields = keys
            .into_iter()
            .zip(input.slots(&game.tables).iter())
            .map(|(key, slot)| self.field(instance, slot, key, ancestor));
        let scope = &game.scopes[input.scope];
        json!({
            "name": input.name, "label": title_case(&input.name), "doc": input.doc,
            "control": control(&game.tables, input.ty),
            "fixed": scope.required.contains(&id) || scope.phrase.contains(&id),
            "fields": fields.collect::<Vec<_>>(),
        })
    }

    fn field(
        &mut self,
        instance: InstanceId,
        slot: SlotId,
        key: Option<&str>,
        ancestor: Option<&str>,
    ) -> Value {
        let value = self.evaluator.read(instance, slot);
        let given = self.evaluator.given(instance, slot);
        let is_elsewhere =
            |block: &&Block| instance == ROOT && !std::ptr::eq(*block, self.evaluator.instances[ROOT].block);
        let ancestor =
            given.and_then(|(block, _)| Some(block).filter(is_elsewhere).map(|it| &*it.name).or(ancestor));
        let formula = given.filter(|(_, given)| matches!(given.value, Written::Formula(_)));
        let formula = formula.and_then(|(block, given)| block.source.slice(given.span).split_once(':'));
        json!({
            "key": key,
            "value": self.evaluator.figure(value).map(|figure| figure.to_string()).unwrap_or_default(),
            "formula": formula.map(|(_, formula)| formula.trim()),
            "written": given.is_some(),
            "ancestor": ancestor,
            "blamed": given.is_some_and(|(block, given)| self.is_blamed(block, given.span)),
        })
    }

    fn kind(&mut self, instance: InstanceId, kind: ScopeId, ancestor: Option<&'a str>) -> Value {
        let game = self.evaluator.game;
        let scope = &game.scopes[kind];
        let mut seen: FxHashMap<&str, usize> = FxHashMap::default();
        let parts = self.evaluator.parts(instance, kind).iter().map(|id| {
            let (block, creature) =
                (self.evaluator.instances[id].block, self.evaluator.instances[id].creature);
            let layer =
                creature.layers().find(|layer| layer.parts.iter().any(|part| std::ptr::eq(part, block)));
            let ancestor =
                layer.filter(|_| self.evaluator.instances[id].is_inherited).map(|it| &*it.name).or(ancestor);
            json!({
                "name": block.name,
                "nth": *seen.entry(&block.name).and_modify(|nth| *nth += 1).or_default(),
                "ancestor": ancestor,
                "blamed": self.is_blamed(block, block.head),
                "form": self.instance(id, ancestor),
            })
        });
        // A new part is asked for by its one value or, failing that, by a name.
        let chosen_by = if let [only] = scope.phrase[..] { Some(&game.definitions[only]) } else { None };
        json!({
            "name": scope.name, "label": title_case(&scope.name), "doc": scope.doc, "once": scope.once,
            "control": chosen_by.map(|input| control(&game.tables, input.ty)),
            "parts": parts.collect::<Vec<_>>(),
        })
    }

    /// Whether an error underlines this entry.
    fn is_blamed(&self, block: &Block, span: Span) -> bool {
        let errors = self.problems.iter().filter(|problem| problem.severity >= Severity::Error);
        let mut places = errors.flat_map(|problem| &problem.labels).map(|label| &label.place);
        places.any(|place| place.span == span && Arc::ptr_eq(&place.source, block.source))
    }
}
