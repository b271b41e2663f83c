//! Gives inputs the parts and the creatures that their entries name.

use super::findings::Finding;
use super::{Evaluator, InstanceId, Tracer};
use crate::creature::{Block, Given, Written};
use crate::diagnostic::{Code, Problem, quote};
use crate::limits;
use crate::rulebook::{CREATURE, IdRange, ScopeId, Type};

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    /// Adds the creatures that one names, and then fills in every name.
    pub(super) fn add_named(&mut self, root: InstanceId) {
        let named = &self.instances[root].creature.named;
        let roots: Vec<InstanceId> = named.iter().map(|(_, other)| self.add_creature(other)).collect();
        for instance in (IdRange { start: root, end: self.instances.next_idx() }).iter() {
            for (block, given) in self.entries_in_force(instance, |given| {
                matches!(given.value, Written::Name(_) | Written::Creature(_))
            }) {
                let found = match (&given.value, self.game.definition_at(block.scope, given.slot).ty) {
                    (Written::Creature(address), _)
                        if let Ok(at) = named.binary_search_by_key(address, |it| it.0) =>
                    {
                        Ok(roots[at])
                    }
                    (Written::Name(name), Type::Instance(kind)) if kind != CREATURE => {
                        self.labelled(instance, kind, name, block, given)
                    }
                    _ => Err(Code::BadValue
                        .says("only a creature's script can name another")
                        .at(block.place(given.span))),
                };
                match found {
                    Ok(found) => {
                        self.values[self.instances[instance].base + given.slot.index()] = found.into()
                    }
                    Err(problem) if self.findings.len() < limits::PROBLEMS_KEPT => {
                        self.findings.push(Finding::Fault(instance, Box::new(problem)))
                    }
                    Err(_) => return,
                }
            }
        }
    }

    /// The one part of a kind with this name, anywhere in an instance's creature.
    fn labelled(
        &mut self,
        from: InstanceId,
        kind: ScopeId,
        name: &str,
        block: &Block,
        given: &Given,
    ) -> Result<InstanceId, Problem> {
        let (root, word) = (self.root(from), &self.game.scopes[kind].name);
        let place = block.place(given.span);
        match self.parts_called(root, kind, name)[..] {
            [only] => Ok(only),
            [] => {
                let problem =
                    Code::UnknownName.says(format!("there is no {word} called {}", quote(name))).at(place);
                let others = self.descendants(root, kind);
                Err(problem.suggest(name, others.iter().map(|&part| &self.instances[part].block.name)))
            }
            [first, second, ..] => {
                let problem =
                    Code::Duplicate.says(format!("more than one {word} is called {}", quote(name))).at(place);
                let problem =
                    problem.label(self.place(first), "this one").label(self.place(second), "and this one");
                Err(problem.help(format!("give them labels, as in `{word} \"First\": …`")))
            }
        }
    }
}
