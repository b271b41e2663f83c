//! Makes the plan of a task from what the builder may choose, within the game's ranges.

use super::plan::{Domain, Entry, Origin, Plan, Significance};
use super::solver::{Range, Var};
use super::start::Start;
use super::task::{Formulas, Rule, Task};
use crate::eval::{InstanceId, ROOT};
use crate::rulebook::{CREATURE, DefinitionId, Expr, Game, Role, ScopeId, SlotId, Subject, Type};
use crate::value::{Number, Value};

pub struct Space<'t, 'a> {
    pub task: &'t Task<'a>,
    game: &'a Game,
    /// The range of each of the game's choices.
    ranges: Vec<(Subject, Range)>,
}

impl<'t, 'a> Space<'t, 'a> {
    pub fn new(task: &'t Task<'a>, start: &mut Start<'a>) -> Self {
        let game = task.creature.game;
        let mut end = |formula: &'a Option<Expr>, rounded: fn(Number) -> Number| {
            let value = start.evaluator.evaluate(ROOT, formula.as_ref()?);
            Some(i128::from(rounded(value.as_real()?.to_number().ok()?).whole()?))
        };
        let kept = game.builder.choices.iter().enumerate().filter(|it| task.keeps(Rule::Range(it.0)));
        let ranges = kept.map(|(_, it)| {
            (it.subject, Range::holding(end(&it.least, Number::round_up), end(&it.most, Number::round_down)))
        });
        Self { task, game, ranges: ranges.collect() }
    }

    /// The kinds of part that may come and go.
    pub fn kinds(&self) -> Vec<ScopeId> {
        let is_chosen =
            |scope: &ScopeId| self.task.changes_parts && self.task.subjects.contains(&Subject::Part(*scope));
        self.game.scopes[CREATURE].parts.iter().copied().filter(is_chosen).collect()
    }

    /// How many parts of a kind there may be, besides those that every creature starts with.
    pub fn count(&self, scope: ScopeId, written: usize) -> Range {
        let most = if self.game.scopes[scope].once { 1 } else { i64::MAX };
        let declared = self.declared(|subject| subject == Subject::Part(scope));
        Range::new(declared.lo.max(0), declared.hi.max(written as i64).min(most))
    }

    /// The creature or a part as it is written, with all of its parts.
    pub fn written(&self, start: &mut Start<'a>, instance: InstanceId, position: usize) -> Plan {
        let found = start.evaluator.instances[instance].clone();
        let is_fixed = instance != ROOT && (found.block.is_starting || found.block.granted_by.is_some());
        let entries = if is_fixed { Vec::new() } else { self.entries(start, found.scope, Some(instance)) };
        let mut plan = Plan::new(found.scope, Origin::Written { instance, position }, entries);
        plan.regrants = plan.chooses_grant(self.game);
        if found.parent == ROOT && !is_fixed && self.kinds().contains(&found.scope) {
            plan.copies = Range::BINARY;
        }
        let blocks: Vec<_> = match instance {
            ROOT => start.creature.parts().map(|(block, _)| block).collect(),
            _ => found.block.parts.iter().collect(),
        };
        for part in found.parts.iter() {
            let block = start.evaluator.instances[part].block;
            if plan.regrants && block.granted_by.is_some() {
                continue;
            }
            let position = blocks.iter().position(|&it| std::ptr::eq(it, block));
            plan.parts.extend(position.map(|position| self.written(start, part, position)));
        }
        plan
    }

    /// A part that is not there yet, unless it needs an input that cannot be chosen.
    pub fn new_part(&self, start: &mut Start<'a>, scope: ScopeId) -> Option<Plan> {
        let entries = self.entries(start, scope, None);
        let mut required = self.game.scopes[scope]
            .required
            .iter()
            .flat_map(|&it| self.game.definitions[it].slots(&self.game.tables).iter());
        required
            .all(|slot| entries.iter().any(|entry| entry.slot == slot))
            .then(|| Plan::new(scope, Origin::New, entries))
    }

    fn declared(&self, is_it: impl Fn(Subject) -> bool) -> Range {
        self.ranges.iter().filter(|it| is_it(it.0)).fold(Range::ANY, |range, it| range.meet(it.1))
    }

    fn entries(&self, start: &mut Start<'a>, scope: ScopeId, written: Option<InstanceId>) -> Vec<Entry> {
        let declared = &self.game.scopes[scope];
        let inputs =
            declared.phrase.iter().chain(declared.inputs.iter().filter(|it| !declared.phrase.contains(it)));
        let slots = inputs.flat_map(|&input| {
            self.game.definitions[input].slots(&self.game.tables).iter().map(move |slot| (input, slot))
        });
        slots.filter_map(|(input, slot)| self.entry(start, input, slot, written)).collect()
    }

    fn entry(
        &self,
        start: &mut Start<'a>,
        id: DefinitionId,
        slot: SlotId,
        written: Option<InstanceId>,
    ) -> Option<Entry> {
        let (input, task) = (&self.game.definitions[id], self.task);
        let names_it = |subject| matches!(subject, Subject::Input(named, key) if named == id && key.is_none_or(|key| input.slot + key == slot));
        let phrase = &self.game.scopes[input.scope].phrase;
        let is_word = phrase.contains(&id);
        // A fraction has no next value, so such an input is chosen only where it is named, and then is whole.
        let is_chosen = task
            .subjects
            .iter()
            .any(|&it| names_it(it) || it == Subject::Part(input.scope) && input.ty != Type::Number);
        let given = written.and_then(|instance| start.evaluator.given(instance, slot));
        let is_formula = given.is_some_and(|(_, given)| given.formula().is_some());
        let keeps_formula = match task.formulas {
            Formulas::Kept => true,
            Formulas::OwnKept => written != Some(ROOT) || task.creature.own.has(slot),
            Formulas::Replaced => false,
        };
        // A part with another row for its only word is another part.
        let keeps_word = written.is_some()
            && is_word
            && matches!(input.ty, Type::Row(_))
            && (phrase.len() == 1 || !task.changes_parts);
        if !is_chosen
            || keeps_word
            || is_formula && keeps_formula
            || input.scope == CREATURE && task.pinned.contains(&slot)
        {
            return None;
        }
        let default = input.body.as_ref().map_or(Some(Value::BLANK), Expr::constant);
        let before = written.map(|instance| start.evaluator.read(instance, slot)).or(default);
        let before = before.filter(|value| !value.is_absent()).unwrap_or(Value::BLANK);
        let may_be_blank =
            input.role == Role::Input { optional: true } && given.is_none() && input.body.is_none();
        let blank = may_be_blank.then_some(Value::BLANK);
        let domain = match input.ty {
            Type::Integer | Type::Number
                if before == Value::BLANK || before.as_whole().is_some_and(|it| it.abs() < 1 << 30) =>
            {
                let range = self.declared(names_it);
                let range = before
                    .as_whole()
                    .filter(|_| given.is_some())
                    .map_or(range, |it| range.hull(Range::only(it)));
                if range.is_empty() {
                    Domain::OneOf(Vec::from_iter(blank))
                } else {
                    Domain::Whole { range, may_be_blank }
                }
            }
            Type::Flag => Domain::OneOf(blank.into_iter().chain([Value::NO, Value::YES]).collect()),
            Type::Row(table) => Domain::OneOf(
                blank
                    .into_iter()
                    .chain(self.game.tables.rows_of(table).iter().map(|&it| it.into()))
                    .collect(),
            ),
            _ => return None,
        };
        let significance = match domain {
            Domain::Whole { .. } if !start.repeats[input.scope].inputs.contains(&id) => Significance::Points,
            _ if is_word => Significance::Word,
            _ => Significance::Other,
        };
        let unwritten = if given.is_some() { (!is_formula).then_some(before) } else { default };
        Some(Entry { slot, significance, domain, before, unwritten, first: Var::new(0) })
    }
}
