//! The state of an evaluation. A slot is worked out once, by a plan or when it is first read, so no
//! value can lag behind an input, and the order of definitions cannot matter.

use super::findings::Finding;
use super::holder::{Holder, HolderId};
use super::{Event, Tracer};
use crate::diagnostic::{Code, Problem, quote};
use crate::limits;
use crate::rulebook::{CellId, Definition, Expr, Game, Plan, Role, Type};
use crate::source::Place;
use crate::value::{Figure, Kind, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::borrow::Cow;

/// Enough stack for one formula, nested as deeply as is allowed.
const FORMULA_STACK: usize = if cfg!(debug_assertions) { 1 << 20 } else { 1 << 17 };

pub struct Evaluator<'a, T> {
    pub game: &'a Game,
    pub tracer: T,
    pub holders: Vec<Holder<'a>>,
    pub(super) values: Vec<Value>,
    pub(super) locals: SmallVec<[Value; 8]>,
    pub(super) frame: Frame,
    pub(super) texts: Vec<Cow<'a, str>>,
    /// A pending slot's index, counted from 1, picks one of these. With 0, the game's formula applies.
    pub(super) script_formulas: Vec<&'a Expr>,
    pub(super) findings: SmallVec<[Finding<'a>; 2]>,
    /// What the latest unmet value lacked: a blank operand, or a look-up and its key.
    pub(super) lack: Option<(&'a Expr, Option<Value>)>,
    /// For each `earlier_with_same` and each holder of parts, every part's answer.
    pub(super) earlier: FxHashMap<(usize, HolderId), Vec<Value>>,
    open_loop: Option<Box<OpenLoop>>,
    steps_left: isize,
}

/// What the running formula belongs to.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    pub holder: HolderId,
    pub base: usize,
    /// Where its locals start.
    pub locals: usize,
}

/// A loop that was met, whose path is gathered on the way back to the slot that it started at.
struct OpenLoop {
    start: usize,
    path: Vec<(String, Place)>,
}

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    pub fn new(game: &'a Game) -> Self {
        Self {
            game,
            tracer: T::default(),
            holders: Vec::new(),
            values: Vec::new(),
            locals: SmallVec::new(),
            frame: Frame::default(),
            texts: Vec::new(),
            script_formulas: Vec::new(),
            findings: SmallVec::new(),
            lack: None,
            earlier: FxHashMap::default(),
            open_loop: None,
            steps_left: limits::EVALUATION_STEPS as isize,
        }
    }

    /// The value of an input, let or stat.
    #[inline(always)]
    pub fn read(&mut self, holder: HolderId, slot: usize) -> Value {
        self.read_at(holder, self.holders[holder].base, slot)
    }

    /// The value of a formula that was compiled for this holder's scope.
    pub fn evaluate(&mut self, holder: HolderId, formula: &'a Expr) -> Value {
        let value = self.inside(holder, &[], |evaluator| evaluator.eval(formula));
        self.settle(holder, value)
    }

    /// A value as users see it. One that is absent has no figure.
    pub fn figure(&self, value: Value) -> Option<Figure> {
        self.game.tables.figure(value).or_else(|| self.text(value).map(|text| Figure::Text(text.to_owned())))
    }

    /// The words of a text, or the name of a row or holder.
    pub fn text(&self, value: Value) -> Option<&str> {
        let tables = &self.game.tables;
        (value.index(Kind::Text).map(|text| &*self.texts[text]))
            .or_else(|| value.index(Kind::Row).map(|row| &*tables.rows[row].name))
            .or_else(|| value.index(Kind::GameText).map(|text| &*tables.texts[text]))
            .or_else(|| value.index(Kind::Holder).map(|holder| &*self.holders[holder].block.name))
    }

    #[inline(never)]
    pub(super) fn keep_text(&mut self, text: Cow<'a, str>) -> Value {
        self.texts.push(text);
        Value::of(Kind::Text, self.texts.len() - 1)
    }

    #[inline(always)]
    pub(super) fn read_at(&mut self, holder: HolderId, base: usize, slot: usize) -> Value {
        self.tracer.enter(Event::Slot(holder, slot));
        let stored = self.values[base + slot];
        let value = if stored.is_unfinished() { self.work_out(holder, base, slot) } else { stored };
        self.tracer.leave(value);
        value
    }

    #[inline(never)]
    fn work_out(&mut self, holder: HolderId, base: usize, index: usize) -> Value {
        let Some(script_formula) =
            std::mem::replace(&mut self.values[base + index], Value::BUSY).index(Kind::Pending)
        else {
            self.open_loop
                .get_or_insert_with(|| Box::new(OpenLoop { start: base + index, path: Vec::new() }));
            return Value::FAILED;
        };
        let game = self.game;
        let slot = &game.scopes[self.holders[holder].scope].slots[index];
        let definition = &game.definitions[slot.definition];
        let (formula, row) = match &slot.quick {
            _ if script_formula > 0 => (Some(self.script_formulas[script_formula - 1]), None),
            Some(quick) if !T::ON => (Some(quick), None),
            _ => (if T::ON { &definition.body } else { &definition.quick }.as_ref(), slot.row),
        };
        let mut value = Value::BLANK;
        if let Some(formula) = formula {
            let row = row.map(|row| Value::of(Kind::Row, row));
            value = self.inside(holder, row.as_slice(), |evaluator| evaluator.eval(formula));
            if !value.is_final() {
                value = self.settle_slot(definition, holder, value, formula);
            }
            if self.open_loop.is_some() {
                value = self.close_loop(holder, index, formula);
            }
        }
        self.values[base + index] = value;
        value
    }

    /// Runs a formula of another holder, with these locals.
    #[inline(always)]
    pub(super) fn inside<R>(
        &mut self,
        holder: HolderId,
        locals: &[Value],
        run: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let outer = std::mem::replace(
            &mut self.frame,
            Frame { holder, base: self.holders[holder].base, locals: self.locals.len() },
        );
        locals.iter().for_each(|&local| self.locals.push(local));
        let result = stacker::maybe_grow(FORMULA_STACK, 32 * FORMULA_STACK, || run(self));
        if !locals.is_empty() {
            self.locals.truncate(self.frame.locals);
        }
        self.frame = outer;
        result
    }

    #[inline(always)]
    pub(super) fn cell(&mut self, cell: CellId) -> Value {
        self.tracer.enter(Event::Cell(cell));
        let stored = self.game.tables.cells[cell];
        let value = stored.index(Kind::Formula).map_or(stored, |formula| self.cell_formula(formula));
        self.tracer.leave(value);
        value
    }

    #[inline(never)]
    fn cell_formula(&mut self, formula: usize) -> Value {
        let cell = &self.game.tables.formulas[formula];
        let Some(formula) =
            (if T::ON { &cell.body } else { &cell.quick }).as_ref().filter(|formula| self.spend_on(formula))
        else {
            return Value::FAILED;
        };
        self.inside(self.root(self.frame.holder), &[], |evaluator| evaluator.settled(cell.kind, formula))
    }

    /// Runs a formula whose value is kept, and so must be met and of its type.
    #[inline(never)]
    pub(super) fn settled(&mut self, kind: Type, formula: &'a Expr) -> Value {
        let value = self.eval(formula);
        if value.is_final() { value } else { self.settle_as(kind, self.frame.holder, value, formula) }
    }

    /// Works out the slots of the current holder in the order of a plan.
    pub(super) fn follow(&mut self, plan: &'a Plan) {
        let Frame { holder, base, .. } = self.frame;
        for (slot, formula) in &plan.steps {
            let Some(formula) = formula.as_ref().filter(|_| self.values[base + slot] == Value::PENDING)
            else {
                self.read_at(holder, base, *slot);
                continue;
            };
            let mut value = self.whole_at_hand(formula).map_or_else(|| self.eval(formula), Value::whole);
            if !value.is_final() {
                let definition = self.game.scopes[self.holders[holder].scope].slots[*slot].definition;
                value = self.settle_slot(&self.game.definitions[definition], holder, value, formula);
            }
            self.values[base + slot] = value;
        }
    }

    fn settle_slot(
        &mut self,
        definition: &Definition,
        holder: HolderId,
        mut value: Value,
        formula: &'a Expr,
    ) -> Value {
        if definition.role == (Role::Input { optional: false }) && value.is_absent() {
            value = self.lacking(value, formula);
        }
        self.settle_as(definition.kind, holder, value, formula)
    }

    fn settle_as(&mut self, kind: Type, holder: HolderId, value: Value, formula: &Expr) -> Value {
        match value.as_number().filter(|_| kind == Type::Integer) {
            Some(number) => {
                let problem = Code::CannotEvaluate
                    .says(format!("this gives {number}, where a whole number is needed"))
                    .at(formula.place.clone());
                self.fault(
                    holder,
                    problem.help("say which way it goes, with `round_down(…)` or `round_up(…)`"),
                )
            }
            None => self.settle(holder, value),
        }
    }

    /// Reports an unmet value that nothing has caught.
    pub(super) fn settle(&mut self, holder: HolderId, value: Value) -> Value {
        let Some((formula, key)) = self.lack.filter(|_| value == Value::UNMET) else { return value };
        let written = quote(formula.place.text());
        let problem = match key.and_then(|key| self.figure(key)) {
            Some(key) => Code::CannotEvaluate
                .says(format!("{written} finds no row called {key}"))
                .help("add the row, or say what then happens with `otherwise`"),
            None => Code::CannotEvaluate
                .says(format!("{written} is not given, and is not taken as 0"))
                .help("give it a value, or use `otherwise` or `when … is given` in the rule"),
        };
        self.fault(holder, problem.at(formula.place.clone()))
    }

    #[cold]
    pub(super) fn fault(&mut self, holder: HolderId, problem: Problem) -> Value {
        if self.findings.len() < limits::PROBLEMS_KEPT || !self.has_faults() {
            self.findings.push(Finding::Fault(holder, Box::new(problem)));
        }
        Value::FAILED
    }

    fn has_faults(&self) -> bool {
        self.findings.iter().rev().any(|finding| matches!(finding, Finding::Fault(..)))
    }

    #[cold]
    fn close_loop(&mut self, holder: HolderId, slot: usize, formula: &Expr) -> Value {
        let Some(mut open) = self.open_loop.take() else { return Value::FAILED };
        let name = self.game.slot_name(self.holders[holder].scope, slot);
        let is_part = self.root(holder) != holder;
        open.path.push((
            if is_part { format!("{name} of {}", self.holders[holder].block.name) } else { name },
            formula.place.clone(),
        ));
        if open.start != self.holders[holder].base + slot {
            self.open_loop = Some(open);
            return Value::FAILED;
        }
        // A game has no loops of its own, so the path starts best at the script's formula.
        open.path.reverse();
        let script = open
            .path
            .iter()
            .position(|(_, place)| self.script_formulas.iter().any(|it| it.place.span == place.span));
        open.path.rotate_left(script.unwrap_or(0));
        let names: Vec<&str> = open.path.iter().chain(open.path.first()).map(|(name, _)| &**name).collect();
        let problem = Code::Loop.says(format!("`{}` depends on itself: {}", names[0], names.join(" → ")));
        self.fault(
            holder,
            problem.at(open.path[0].1.clone()).help("one of these must be worked out without the others"),
        )
    }

    /// Pays for running a formula once more. A longer one costs more.
    #[inline(always)]
    pub(super) fn spend_on(&mut self, formula: &Expr) -> bool {
        self.spend(1 + formula.place.span.range().len() / 64, || formula.place.clone())
    }

    /// Whether the evaluation may go on after this much more work.
    #[inline(always)]
    pub(super) fn spend(&mut self, steps: usize, place: impl FnOnce() -> Place) -> bool {
        let had_room = self.steps_left >= 0;
        self.steps_left = self.steps_left.saturating_sub_unsigned(steps);
        if self.steps_left < 0 && had_room {
            self.run_out(place());
        }
        self.steps_left >= 0
    }

    #[cold]
    fn run_out(&mut self, place: Place) {
        let problem = Code::TooLarge
            .says(format!("working out one creature takes more than {} steps", limits::EVALUATION_STEPS));
        self.fault(
            self.frame.holder,
            problem.at(place).help("look for loops inside loops, or a loop over a huge range"),
        );
    }
}
