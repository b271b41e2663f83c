//! Makes a reason for each slot, cell, ruling and function that a trace read.

use super::{Basis, Explanation, Link, Reason, Traced, Working};
use crate::diagnostic::Problem;
use crate::eval::{Event, InstanceId, ROOT, Step, StepId, Trigger, Violation};
use crate::rulebook::{CREATURE, CellId, DefinitionId, Op, RulingId, SlotId};
use crate::source::Place;
use crate::value::{Figure, Value};
use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

/// Enough stack to word one formula, nested as deeply as is allowed.
const REASON_STACK: usize = 1 << 20;

pub struct Explainer<'e, 'a> {
    pub evaluator: &'e Traced<'a>,
    pub steps: &'e IndexVec<StepId, Step<'a>>,
    reasons: Vec<Reason>,
    /// A reason that is still being made has no index, so that a loop in a script is none here.
    made: FxHashMap<Subject, Option<usize>>,
    /// What the formula being worded has read.
    pub links: Vec<Link>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Subject {
    Slot(InstanceId, SlotId),
    Inherited(InstanceId, SlotId, u32),
    Cell(CellId),
    Ruling(RulingId),
    Call(DefinitionId, Vec<Value>),
    Step(StepId),
    Problem,
}

impl<'e, 'a> Explainer<'e, 'a> {
    pub fn new(evaluator: &'e Traced<'a>) -> Self {
        let steps = &evaluator.tracer.steps;
        Self { evaluator, steps, reasons: Vec::new(), made: FxHashMap::default(), links: Vec::new() }
    }

    pub fn step(mut self, step: StepId) -> Explanation {
        let Step { event, value, .. } = self.steps[step];
        match event {
            Event::Slot(instance, slot) => self.slot(instance, slot, value),
            Event::Cell(cell) => self.cell(cell, step),
            Event::Expr(expr) if matches!(expr.op, Op::Slot(_)) => return self.step(step + 1),
            Event::Expr(expr) => self.formula(step, Basis::Rule, &expr.place),
            Event::Inherited(instance, slot, depth) => self.inherited(instance, slot, depth, step),
            Event::Turn(_) | Event::Check(..) | Event::Loop | Event::Summary => {
                self.formula(step, Basis::Condition, &self.evaluator.place(ROOT))
            }
        }
        Explanation { reasons: self.reasons }
    }

    pub fn problem(mut self, problem: Problem, violation: &Violation, steps: &[StepId]) -> Explanation {
        let (doc, place) = match violation.trigger {
            Trigger::Check(check, _) => {
                let check = &self.evaluator.game.checks[check];
                (check.doc.clone(), Some(&check.place))
            }
            _ => (String::new(), problem.place()),
        };
        let place = place.cloned().unwrap_or_else(|| self.evaluator.place(violation.instance));
        let reason =
            self.plain(violation.code.to_string(), Value::YES, Basis::Problem(Box::new(problem)), &place);
        self.add(
            Subject::Problem,
            Reason { doc, part: self.part(violation.instance), ..reason },
            |explainer| {
                let workings: Vec<Working> = steps.iter().map(|&step| explainer.word(step).working).collect();
                workings.into_iter().next().filter(|_| matches!(violation.trigger, Trigger::Check(..)))
            },
        );
        Explanation { reasons: self.reasons }
    }

    pub fn slot(&mut self, instance: InstanceId, slot: SlotId, value: Value) {
        let subject = Subject::Slot(instance, slot);
        if self.link_again(&subject) {
            return;
        }
        let (evaluator, game) = (self.evaluator, self.evaluator.game);
        let owner = &evaluator.instances[instance];
        let definition = &game.definitions[game.scopes[owner.scope].slots[slot].definition];
        let (basis, place) = match evaluator.given(instance, slot) {
            Some((block, given)) => {
                let is_ancestor = owner.scope == CREATURE && block.name != owner.block.name;
                let ancestor = (is_ancestor && !block.name.is_empty()).then(|| block.name.to_string());
                (Basis::Script(ancestor), block.place(given.span))
            }
            None if definition.is_input() => (Basis::Default, definition.place.clone()),
            None => (Basis::Rule, definition.place.clone()),
        };
        let mut reason = self.plain(game.slot_name(owner.scope, slot), value, basis, &place);
        // A row such as `4` means little without the table that it is in.
        let inner_row = value.as_row().filter(|&row| game.tables.rows[row].within.is_some());
        if let Some(row) = inner_row.filter(|_| !game.scopes[owner.scope].slots[slot].is_stat) {
            reason.value = Some(Figure::Text(game.tables.row_path(row)));
        }
        let reason = Reason { part: self.part(instance), doc: definition.doc.clone(), ..reason };
        self.add(subject, reason, |explainer| {
            explainer.working(evaluator.tracer.formula_of(instance, slot)?)
        });
    }

    /// What a slot would hold by its first `depth` entries.
    pub fn inherited(&mut self, instance: InstanceId, slot: SlotId, depth: u32, step: StepId) {
        let (game, scope) = (self.evaluator.game, self.evaluator.instances[instance].scope);
        let (basis, place) = match self.evaluator.entries_for(instance, slot)[..depth as usize].last() {
            Some((block, given)) => (
                Basis::Script(
                    (scope == CREATURE && block.name != self.evaluator.instances[instance].block.name)
                        .then(|| block.name.to_string()),
                ),
                block.place(given.span),
            ),
            None => (Basis::Default, game.definition_at(scope, slot).place.clone()),
        };
        let reason = self.plain(
            format!("inherited {}", game.slot_name(scope, slot)),
            self.steps[step].value,
            basis,
            &place,
        );
        let reason = Reason { part: self.part(instance), ..reason };
        self.add(Subject::Inherited(instance, slot, depth), reason, |explainer| {
            explainer.working(explainer.inside(step).next()?)
        });
    }

    pub fn cell(&mut self, cell: CellId, step: StepId) {
        let (tables, value) = (&self.evaluator.game.tables, self.steps[step].value);
        let holds_table = value
            .as_list()
            .and_then(|list| tables.lists[list].rows.first())
            .is_some_and(|&row| tables.rows[row].within == Some(cell));
        // The cells that are read inside it say where they are.
        if holds_table && !self.reasons.is_empty() || self.link_again(&Subject::Cell(cell)) {
            return;
        }
        let reason = self.plain(tables.cell_path(cell), value, Basis::Cell, tables.cell_place(cell));
        let reason = Reason { doc: tables.locate(cell).1.doc.clone(), ..reason };
        self.add(Subject::Cell(cell), reason, |explainer| explainer.working(explainer.inside(step).next()?));
    }

    pub fn ruling(&mut self, index: RulingId) {
        let ruling = &self.evaluator.game.rulings[index];
        let reason =
            self.plain(format!("rulings.{}", ruling.name), ruling.answer, Basis::Ruling, &ruling.place);
        self.add(Subject::Ruling(index), Reason { doc: ruling.question.clone(), ..reason }, |_| None);
    }

    /// `steps` are those of the instance, the arguments and the body. The arguments' links start at `first`.
    pub fn call(&mut self, function: DefinitionId, steps: &[StepId], first: usize) {
        let [instance, arguments @ .., body] = steps else { return };
        let definition = &self.evaluator.game.definitions[function];
        let values: Vec<Value> = steps.iter().map(|&step| self.steps[step].value).collect();
        let arguments: Vec<String> = arguments.iter().map(|&step| self.shown(step)).collect();
        let name = format!("{}({})", definition.name, arguments.join(", "));
        let reason = Reason {
            part: self.steps[*instance].value.as_instance().and_then(|instance| self.part(instance)),
            doc: definition.doc.clone(),
            ..self.plain(name, self.steps[*body].value, Basis::Rule, &definition.place)
        };
        let given = self.links.split_off(first);
        self.add(Subject::Call(function, values), reason, |explainer| {
            // The caller shows them, but the call rests on them too.
            explainer.links.extend(given.iter().map(|link| Link { is_folded: true, ..*link }));
            explainer.working(*body)
        });
        self.links.extend(given);
    }

    /// A formula that has no name, so that it is called by what is written.
    pub fn formula(&mut self, step: StepId, basis: Basis, place: &Place) {
        let reason = self.plain(String::new(), self.steps[step].value, basis, place);
        let index = self.reasons.len();
        self.add(Subject::Step(step), reason, |explainer| {
            let working = explainer.word(step).working;
            explainer.reasons[index].name.clone_from(&working.written);
            Some(working)
        });
    }

    pub fn inside(&self, step: StepId) -> impl Iterator<Item = StepId> + use<'e, 'a> {
        self.evaluator.tracer.inside(step)
    }

    /// A step's value as it is filled into a formula.
    pub fn shown(&self, step: StepId) -> String {
        self.evaluator
            .figure(self.steps[step].value)
            .map_or("nothing".to_owned(), |figure| figure.to_string())
    }

    /// A formula that is only a value has no working.
    fn working(&mut self, step: StepId) -> Option<Working> {
        let is_value = matches!(self.steps[step].event, Event::Expr(expr) if expr.constant().is_some());
        (!is_value).then(|| self.word(step).working)
    }

    fn part(&self, id: InstanceId) -> Option<String> {
        let (instances, matchup) = (&self.evaluator.instances, &self.evaluator.game.matchup);
        let is_matchup = |scope| matchup.as_ref().is_some_and(|matchup| matchup.scope == scope);
        let name = &instances[id].block.name;
        match self.evaluator.root(id) {
            _ if is_matchup(instances[id].scope) => None,
            // A matchup has two creatures, so even the first is named.
            ROOT if instances.last().is_some_and(|last| is_matchup(last.scope)) => Some(name.to_string()),
            ROOT => (id != ROOT).then(|| name.to_string()),
            root if root == id => Some(name.to_string()),
            root => Some(format!("{name} of {}", instances[root].block.name)),
        }
    }

    fn plain(&self, name: String, value: Value, basis: Basis, place: &Place) -> Reason {
        Reason {
            name,
            part: None,
            value: self.evaluator.figure(value),
            has_failed: value.is_failed(),
            basis,
            place: place.clone(),
            doc: String::new(),
            working: None,
            from: Vec::new(),
        }
    }

    /// Whether the subject has been met before.
    fn link_again(&mut self, subject: &Subject) -> bool {
        let Some(made) = self.made.get(subject) else { return false };
        self.links.extend(made.map(|reason| Link { reason, is_folded: false }));
        true
    }

    /// Links a reason to the formula being worded. What `work` reads is what the reason comes from.
    fn add(&mut self, subject: Subject, reason: Reason, work: impl FnOnce(&mut Self) -> Option<Working>) {
        if self.link_again(&subject) {
            return;
        }
        let (index, outer) = (self.reasons.len(), std::mem::take(&mut self.links));
        self.made.insert(subject.clone(), None);
        self.reasons.push(reason);
        self.reasons[index].working = stacker::maybe_grow(REASON_STACK, 16 * REASON_STACK, || work(self));
        self.reasons[index].from = without_repeats(std::mem::replace(&mut self.links, outer));
        self.made.insert(subject, Some(index));
        self.links.push(Link { reason: index, is_folded: false });
    }
}

/// What is read twice is folded only if neither reading counted.
fn without_repeats(mut links: Vec<Link>) -> Vec<Link> {
    let counted: FxHashSet<usize> =
        links.iter().filter(|link| !link.is_folded).map(|link| link.reason).collect();
    let mut seen = FxHashSet::default();
    links.retain(|link| link.is_folded != counted.contains(&link.reason) && seen.insert(link.reason));
    links
}
