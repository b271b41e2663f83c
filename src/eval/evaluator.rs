//! The state of an evaluation, and the limit on its work.

use super::Tracer;
use super::failure::Failures;
use super::findings::Finding;
use super::instance::{Instance, InstanceId};
use super::loops::Earlier;
use super::odds::Odds;
use super::parts::PartCache;
use super::slots::Active;
use crate::diagnostic::Code;
use crate::limits;
use crate::rulebook::{Expr, Game, Optimised, RowId, RowLog, SlotId};
use crate::source::Place;
use crate::value::{Figure, Tag, Value};
use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::borrow::Cow;

/// Enough stack for one formula, nested as deeply as is allowed.
const FORMULA_STACK: usize = if cfg!(debug_assertions) { 1 << 20 } else { 1 << 19 };

/// Which forms of the formulas run. Both give the same values and problems.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Forms {
    Written,
    Optimised,
}

pub struct Evaluator<'a, T> {
    pub game: &'a Game,
    pub tracer: T,
    pub instances: IndexVec<InstanceId, Instance<'a>>,
    /// There is none when the formulas run as written.
    pub(super) optimised: Option<&'a Optimised>,
    /// The slots of every instance, one instance after another.
    pub(super) values: Vec<Value>,
    pub(super) locals: SmallVec<[Value; 8]>,
    pub(super) frame: Frame,
    pub(super) texts: Vec<Cow<'a, str>>,
    /// A pending slot's index, counted from 1, picks one of these. With 0, the game's formula applies.
    pub(super) script_formulas: Vec<&'a Expr>,
    pub(super) failures: Failures<'a>,
    pub(super) findings: SmallVec<[Finding<'a>; 2]>,
    /// For each `earlier_with_same`, by its address, and each owner of parts: the answers so far.
    pub(super) earlier: FxHashMap<(usize, InstanceId), Earlier>,
    /// What is being worked out, outermost first.
    pub(super) active: SmallVec<[Active; 8]>,
    /// Since a loop was first met: where each slot that failed is among the values, and what it held before.
    pub(super) failed_since_loop: Option<Vec<(usize, Value)>>,
    /// There is none until a formula asks for odds.
    pub(super) odds: Option<Box<Odds<'a>>>,
    /// The lists of rows from scripts and formulas.
    pub(super) lists: Vec<Cow<'a, [RowId]>>,
    pub(super) part_cache: Option<Box<PartCache>>,
    /// What a slot would hold by its entries before the one at each depth.
    pub(super) inherited: FxHashMap<(InstanceId, SlotId, usize), Value>,
    /// Whether any of its scripts writes a number with a plus sign.
    pub(super) has_plus: bool,
    pub(super) steps_left: isize,
    /// The rows whose cells it has read.
    pub(super) rows_read: RowLog,
}

/// What the running formula belongs to.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    pub instance: InstanceId,
    /// Where its instance's slots start among the values.
    pub base: usize,
    /// Where its locals start.
    pub locals: usize,
}

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    /// A trace shows every read, so with one the formulas run as written.
    pub fn new(game: &'a Game) -> Self {
        Self::with_forms(game, if T::ON { Forms::Written } else { Forms::Optimised })
    }

    pub fn with_forms(game: &'a Game, forms: Forms) -> Self {
        Self {
            game,
            tracer: T::default(),
            instances: IndexVec::new(),
            optimised: (forms == Forms::Optimised).then_some(&game.optimised),
            values: Vec::new(),
            locals: SmallVec::new(),
            frame: Frame::default(),
            texts: Vec::new(),
            script_formulas: Vec::new(),
            failures: Failures::default(),
            findings: SmallVec::new(),
            earlier: FxHashMap::default(),
            active: SmallVec::new(),
            failed_since_loop: None,
            odds: None,
            has_plus: false,
            lists: Vec::new(),
            part_cache: None,
            inherited: FxHashMap::default(),
            steps_left: limits::EVALUATION_STEPS as isize,
            rows_read: RowLog::default(),
        }
    }

    /// The value of a formula that was compiled for this instance's scope. A failure counts as a problem.
    pub fn evaluate(&mut self, instance: InstanceId, formula: &'a Expr) -> Value {
        let value = self.inside(instance, &[], |evaluator| evaluator.eval(formula));
        self.report(value)
    }

    /// A value as users see it. One that is absent has no figure.
    pub fn figure(&self, value: Value) -> Option<Figure> {
        self.game
            .tables
            .figure(value)
            .or_else(|| self.text(value).map(|text| Figure::Text(text.to_owned())))
            .or_else(|| Some(Figure::Text(self.game.tables.names_of(self.rows_of(value)?))))
    }

    /// The words of a text, or the name of a row or instance.
    pub fn text(&self, value: Value) -> Option<&str> {
        let tables = &self.game.tables;
        (value.index(Tag::Text).map(|text| &*self.texts[text]))
            .or_else(|| value.as_row().map(|row| &*tables.rows[row].name))
            .or_else(|| value.as_game_text().map(|text| &*tables.texts[text]))
            .or_else(|| value.as_instance().map(|instance| &*self.instances[instance].block.name))
    }

    #[inline(never)]
    pub(super) fn keep_text(&mut self, text: Cow<'a, str>) -> Value {
        self.texts.push(text);
        Value::of(Tag::Text, self.texts.len() - 1)
    }

    /// Runs a formula of another instance, with these locals.
    #[inline(always)]
    pub(super) fn inside<R>(
        &mut self,
        instance: InstanceId,
        locals: &[Value],
        run: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let outer = std::mem::replace(
            &mut self.frame,
            Frame { instance, base: self.instances[instance].base, locals: self.locals.len() },
        );
        locals.iter().for_each(|&local| self.locals.push(local));
        let result = stacker::maybe_grow(FORMULA_STACK, 32 * FORMULA_STACK, || run(self));
        if !locals.is_empty() {
            self.locals.truncate(self.frame.locals);
        }
        self.frame = outer;
        result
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
        let problem = problem.at(place).help("look for loops inside loops, or a loop over a huge range");
        self.findings.push(Finding::Fault(self.frame.instance, Box::new(problem)));
    }

    /// Runs formulas that only put results into words. They have steps of their own, and change no verdict.
    pub(super) fn aside<R>(&mut self, run: impl FnOnce(&mut Self) -> R) -> R {
        let (found, steps_left) = (self.findings.len(), self.steps_left);
        if steps_left >= 0 {
            self.steps_left = limits::EVALUATION_STEPS as isize;
        }
        let result = run(self);
        self.findings.truncate(found);
        self.steps_left = steps_left;
        result
    }
}
