//! Runs a game's formulas on a creature whose choices are variables, and so makes constraints of its checks.
//!
//! Whatever it cannot follow is [`Term::Unknown`], which constrains nothing. The constraints therefore allow
//! every legal build, and perhaps more. Wherever all operands are fixed, the evaluator does the work.

mod checks;
mod folds;
mod formula;
mod numbers;
mod parts;
mod pointwise;
mod swap;
mod term;

pub use term::{Ratio, Term};

use super::encode::{Condition, Encoder};
use super::solver::Linear;
use super::start::Start;
use crate::creature::{Block, Given, Written};
use crate::eval::{Evaluator, InstanceId, NoTrace};
use crate::rulebook::{CREATURE, CellId, Expr, Game, Role, ScopeId, SlotId, Type};
use crate::value::{Tag, Value};
use rustc_hash::FxHashMap;
use std::rc::Rc;
use term::UNMET;

/// Past so much work on one creature, all that is left is unknown.
const STEPS: usize = 4_000_000;
/// A cell's formula can come to read itself. Past this depth it is unknown.
const CELL_DEPTH: usize = 32;

pub struct Translator<'s, 'a> {
    pub encoder: Encoder,
    game: &'a Game,
    start: &'s mut Start<'a>,
    instances: Vec<Instance<'a>>,
    /// The instance whose formula is running, and the locals of that.
    current: usize,
    locals: Vec<Term>,
    view: View,
    /// For each `earlier_with_same`, by its address, and each owner: its answer in each part.
    earlier: FxHashMap<(usize, usize), FxHashMap<usize, Term>>,
    /// Whether a check that cannot be followed counts as broken.
    is_wary: bool,
    cell_depth: usize,
    steps_left: usize,
}

/// How much of the creature is laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    Whole,
    /// At most one of its parts, with nothing known of the others.
    Alone,
    /// The same, for a part that has an exact copy before it.
    Repeated,
}

/// The creature, a part, or any number of parts that are alike.
struct Instance<'a> {
    scope: ScopeId,
    parent: usize,
    /// The same in the creature that the search starts from.
    written: Option<InstanceId>,
    /// What the row says of it, if one that is chosen grants it.
    granted: Option<Rc<Block<'a>>>,
    /// Whether it has parts that are not laid out.
    hides_parts: bool,
    /// How many of it there are, if its parent is there.
    count: Linear,
    is_present: Condition,
    name: Term,
    /// Its open inputs.
    chosen: Vec<(SlotId, Term)>,
    slots: Vec<Option<Term>>,
    parts: Vec<usize>,
}

impl<'s, 'a> Translator<'s, 'a> {
    pub fn new(start: &'s mut Start<'a>, view: View) -> Self {
        let mut encoder = Encoder::default();
        encoder.makes_tables = view == View::Whole;
        Self {
            encoder,
            game: start.creature.game,
            start,
            instances: Vec::new(),
            current: 0,
            locals: Vec::new(),
            view,
            earlier: FxHashMap::default(),
            is_wary: false,
            cell_depth: 0,
            steps_left: STEPS,
        }
    }

    pub fn choose(&mut self, instance: usize, slot: SlotId, term: Term) {
        let instance = &mut self.instances[instance];
        instance.slots[slot.index()] = Some(term.clone());
        instance.chosen.push((slot, term));
    }

    /// The value of an input, let or stat.
    pub fn read(&mut self, instance: usize, slot: SlotId) -> Term {
        if let Some(term) = &self.instances[instance].slots[slot.index()] {
            return term.clone();
        }
        // Whatever reads it meanwhile has gone round a loop.
        self.instances[instance].slots[slot.index()] = Some(Term::Unknown);
        let term = self.settled_already(instance, slot).unwrap_or_else(|| self.unchosen(instance, slot));
        self.instances[instance].slots[slot.index()] = Some(term.clone());
        term
    }

    /// What the evaluator gives, for a value that no choice can change: one of the creature's, or of another.
    fn settled_already(&mut self, instance: usize, slot: SlotId) -> Option<Term> {
        let Instance { scope, written, .. } = self.instances[instance];
        if scope != CREATURE
            || instance == 0 && self.start.can_change(self.game.scopes[scope].slots[slot].definition)
        {
            return None;
        }
        let value = self.start.evaluator.read(written?, slot);
        (!value.is_failed() || instance != 0).then(|| self.term_at_start(value))
    }

    /// A value of the creature that the search starts from.
    fn term_at_start(&mut self, value: Value) -> Term {
        let Some(written) = value.as_instance() else { return term_of(value, Some(&self.start.evaluator)) };
        let (known, found) = (
            self.instances.iter().position(|it| it.written == Some(written)),
            &self.start.evaluator.instances[written],
        );
        if known.is_none() && found.scope == CREATURE {
            let (index, name) = (self.instances.len(), Term::Text(found.block.name.as_ref().into()));
            self.instances.push(Instance {
                written: Some(written),
                hides_parts: true,
                ..Instance::new(self.game, CREATURE, index, name)
            });
            return formula::instance(index);
        }
        known.map_or(Term::Given, formula::instance)
    }

    /// What an entry of a script gives a slot. With none, the slot's own formula does.
    fn by_entry(&mut self, instance: usize, slot: SlotId, given: Option<&Given>) -> Term {
        let Instance { scope, written, .. } = self.instances[instance];
        let (formula, row) =
            match (given.map(|given| &given.value), &self.game.definition_at(scope, slot).body) {
                (Some(Written::Value(value)), _) => return term_of(*value, None),
                (Some(Written::Text(text)), _) => return Term::Text(text.as_ref().into()),
                (Some(Written::Rows(rows)), _) => return Term::Rows(rows[..].into()),
                (Some(Written::Formula(formula)), _) => (&**formula, None),
                (Some(_), _) => {
                    let named = written.map(|written| self.start.evaluator.read(written, slot));
                    return named.map_or(Term::Unknown, |named| self.term_at_start(named));
                }
                (None, Some(body)) => (body, self.game.scopes[scope].slots[slot].row),
                (None, None) => return Value::BLANK.into(),
            };
        self.inside(instance, Vec::from_iter(row.map(|row| Value::from(row).into())), |it| {
            it.translate(formula)
        })
    }

    /// What the entry before the one that holds `expr` gives.
    fn inherited(&mut self, expr: &Expr, slot: SlotId) -> Term {
        let Some(written) = self.instances[self.current].written else { return Term::Unknown };
        let earlier = self.start.evaluator.entry_before(written, slot, expr);
        self.by_entry(self.current, slot, earlier)
    }

    /// What a slot holds if nothing is chosen for it: what the script says, or else its formula.
    pub fn unchosen(&mut self, instance: usize, slot: SlotId) -> Term {
        let (Instance { scope, written, .. }, granted) =
            (&self.instances[instance], self.instances[instance].granted.clone());
        let definition = self.game.definition_at(*scope, slot);
        let given = written.and_then(|written| Some(self.start.evaluator.given(written, slot)?.1));
        let term = self.by_entry(instance, slot, given.or_else(|| granted.as_ref()?.get(slot)));
        if definition.role == Role::Let {
            return term;
        }
        self.map(&term, |it, term| match term.known() {
            Some(Value::BLANK) if definition.role == (Role::Input { optional: false }) => {
                Value::FAILED.into()
            }
            Some(UNMET) => Value::FAILED.into(),
            _ => it.whole_if(definition.ty, term),
        })
    }

    fn cell(&mut self, cell: CellId, reader: usize) -> Term {
        let (tables, stored) = (&self.game.tables, self.game.tables.cells[cell]);
        let Some(formula) = stored.as_formula().map(|formula| &tables.formulas[formula]) else {
            return term_of(stored, Some(&self.start.evaluator));
        };
        let Some(body) = formula.body.as_ref().filter(|_| self.cell_depth < CELL_DEPTH) else {
            return Term::Unknown;
        };
        self.cell_depth += 1;
        let term = self.inside(self.enclosing(reader, formula.scope), Vec::new(), |it| it.translate(body));
        self.cell_depth -= 1;
        self.map(&term, |it, term| it.whole_if(formula.ty, term))
    }

    /// A fraction fails where the type is `integer`.
    fn whole_if(&mut self, ty: Type, term: &Term) -> Term {
        match term {
            _ if ty != Type::Integer || term.gravity() > 0 => term.clone(),
            Term::Known(value) => value.to_whole().map_or(Value::FAILED, Value::whole).into(),
            Term::Number(ratio) if ratio.denominator > 1 => {
                let whole = self.encoder.floor(&ratio.sum, ratio.denominator);
                let is_whole = self.encoder.at_most_zero(ratio.sum.minus(&whole.times(ratio.denominator)));
                self.first_of(
                    vec![(is_whole.not(), Value::FAILED.into())],
                    self.number(Some(Ratio::whole(whole))),
                )
            }
            _ => term.clone(),
        }
    }

    fn inside<R>(&mut self, instance: usize, locals: Vec<Term>, run: impl FnOnce(&mut Self) -> R) -> R {
        let outer =
            (std::mem::replace(&mut self.current, instance), std::mem::replace(&mut self.locals, locals));
        let result = run(self);
        (self.current, self.locals) = outer;
        result
    }

    fn enclosing(&self, mut instance: usize, scope: ScopeId) -> usize {
        while ![scope, CREATURE].contains(&self.instances[instance].scope) {
            instance = self.instances[instance].parent;
        }
        instance
    }

    /// Whether the translation may go on after this much more work.
    fn spend(&mut self, steps: usize) -> bool {
        self.steps_left = self.steps_left.saturating_sub(steps);
        self.steps_left > 0
    }
}

impl Instance<'_> {
    /// One that is sure to be there, once.
    fn new(game: &Game, scope: ScopeId, parent: usize, name: Term) -> Self {
        Self {
            scope,
            parent,
            written: None,
            granted: None,
            hides_parts: false,
            count: 1.into(),
            is_present: Condition::ALWAYS,
            name,
            chosen: Vec::new(),
            slots: vec![None; game.scopes[scope].slots.len()],
            parts: Vec::new(),
        }
    }
}

/// A value that may come from an evaluator. One that means nothing outside that evaluator is opaque.
fn term_of(value: Value, evaluator: Option<&Evaluator<NoTrace>>) -> Term {
    match evaluator {
        Some(it) if value.is(Tag::Text) || value.is(Tag::GameText) => {
            it.text(value).map_or(Term::Given, |it| Term::Text(it.into()))
        }
        Some(it) if value.is(Tag::List) => {
            it.rows_of(value).map_or(Term::Given, |rows| Term::Rows(rows.into()))
        }
        _ if value.is(Tag::Unmet) => UNMET.into(),
        _ if value.is_failed() => Value::FAILED.into(),
        _ if value == Value::BLANK || value.as_real().is_some() || value.is_roll() => value.into(),
        _ if [Tag::Flag, Tag::Row, Tag::Rows].into_iter().any(|tag| value.is(tag)) => value.into(),
        _ => Term::Given,
    }
}
