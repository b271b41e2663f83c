//! The inputs of a creature and its parts, as the rules read them: inherited, worked out, or by default.

use super::{Evaluator, InstanceId, Tracer};
use crate::rulebook::ScopeId;
use crate::value::Figure;

pub struct Inputs {
    pub scope: ScopeId,
    /// One for each slot of each of the scope's inputs, in the order of their keys.
    pub values: Vec<InputValue>,
    /// Kind by kind, as a sheet has them.
    pub parts: Vec<Self>,
}

#[derive(serde::Serialize)]
#[serde(untagged)]
pub enum InputValue {
    Absent,
    /// A row, a part or a creature is its name.
    One(Figure),
    List(Vec<String>),
}

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    /// An input that no rule reads may fail, and that is no problem of the creature's.
    pub fn inputs(&mut self, instance: InstanceId) -> Inputs {
        self.aside(|evaluator| evaluator.read_inputs(instance))
    }

    fn read_inputs(&mut self, instance: InstanceId) -> Inputs {
        let (game, scope) = (self.game, self.instances[instance].scope);
        let slots = game.input_keys(scope).iter().map(|input| input.slots);
        let mut values = Vec::with_capacity(slots.clone().map(|slots| slots.len()).sum());
        for slot in slots.flat_map(|slots| slots.iter()) {
            let value = self.read(instance, slot);
            values.push(match self.rows_of(value) {
                Some(rows) => {
                    InputValue::List(rows.iter().map(|&row| game.tables.rows[row].name.clone()).collect())
                }
                None => self.figure(value).map_or(InputValue::Absent, InputValue::One),
            });
        }
        let mut parts = Vec::new();
        for &kind in &game.scopes[scope].parts {
            parts.extend(self.parts(instance, kind).iter().map(|part| self.read_inputs(part)));
        }
        Inputs { scope, values, parts }
    }
}
