//! Formulas to [`Expr`]s: every name is resolved and every type is checked.

mod builder;
mod checks;
mod functions;
mod grants;
mod link;
mod lists;
mod lookups;
mod loops;
mod names;
mod odds;
mod operators;
mod owners;
mod price_list;
mod probe;

pub(super) use link::link;
pub use probe::Probe;

use super::{DefinitionId, Expr, Game, Node, Op, Reference, ScopeId, SlotId, Symbol, Type};
use crate::diagnostic::{Code, Problem};
use crate::source::{Place, Source, Span};
use crate::syntax::formula::Formula;
use crate::value::Value;
use link::Progress;
use std::cell::Cell;
use std::sync::Arc;

/// A formula that waits until every name is declared.
#[derive(Clone, Debug)]
pub struct Pending {
    pub formula: Formula,
    pub source: Arc<Source>,
    /// Its parameters, or the row that it is made for.
    pub locals: Vec<Local>,
}

impl Game {
    /// Compiles a formula from a command, over a creature or a part.
    pub(crate) fn compile(
        &self,
        scope: ScopeId,
        place: &Place,
        wanted: Option<Type>,
    ) -> Result<Expr, Vec<Problem>> {
        let mut problems = Vec::new();
        let formula = Formula::parse(place).map_err(|problem| vec![problem])?;
        let expr =
            Compiler::new(self, None, &mut problems, scope, &place.source).maybe_checked(&formula, wanted);
        if problems.is_empty() { Ok(expr) } else { Err(problems) }
    }

    /// Compiles the formula that a script gives an input, which may read what it would otherwise inherit.
    pub(crate) fn compile_entry(
        &self,
        scope: ScopeId,
        slot: SlotId,
        place: &Place,
    ) -> Result<Expr, Vec<Problem>> {
        let mut problems = Vec::new();
        let formula = Formula::parse(place).map_err(|problem| vec![problem])?;
        let mut compiler = Compiler {
            assigned: Some(slot),
            ..Compiler::new(self, None, &mut problems, scope, &place.source)
        };
        let expr = compiler.checked(&formula, self.definition_at(scope, slot).ty);
        if problems.is_empty() { Ok(expr) } else { Err(problems) }
    }

    /// What the names in a script's formula for a slot mean.
    pub(crate) fn references_in_entry(&self, scope: ScopeId, slot: SlotId, place: &Place) -> Vec<Reference> {
        let mut problems = Vec::new();
        let mut compiler = Compiler {
            assigned: Some(slot),
            ..Compiler::new(self, None, &mut problems, scope, &place.source)
        };
        if let (Ok(formula), true) = (Formula::parse(place), slot < self.scopes[scope].slots.next_idx()) {
            compiler.checked(&formula, self.definition_at(scope, slot).ty);
        }
        compiler.references
    }

    /// What the names in such a formula mean, as far as it can be compiled.
    pub(crate) fn references_in(
        &self,
        scope: ScopeId,
        place: &Place,
        wanted: Option<Type>,
    ) -> Vec<Reference> {
        let mut problems = Vec::new();
        let mut compiler = Compiler::new(self, None, &mut problems, scope, &place.source);
        if let Ok(formula) = Formula::parse(place) {
            compiler.maybe_checked(&formula, wanted);
        }
        compiler.references
    }
}

/// So many nodes of a formula count as one step of an evaluation.
const NODES_PER_STEP: usize = 16;

pub(super) struct Compiler<'a> {
    pub game: &'a Game,
    /// While a game loads, definitions are compiled as they are first read.
    progress: Option<&'a mut Progress>,
    pub problems: &'a mut Vec<Problem>,
    scope: ScopeId,
    source: Arc<Source>,
    pub locals: Vec<Local>,
    /// The definition being compiled. In it, its own name means the input of that name.
    own: Option<DefinitionId>,
    /// Every name that has been resolved so far.
    pub references: Vec<Reference>,
    /// The nodes made so far, with those of a short loop counted once for each turn.
    size: Cell<usize>,
    /// Whether the formula stands inside `chance` or `average`, where a roll may stand for its total.
    may_throw: bool,
    /// In a script's formula, the slot that it gives a value.
    assigned: Option<SlotId>,
}

#[derive(Clone, Debug)]
pub struct Local {
    /// Where it is declared, and so how it is spelt.
    pub name: Place,
    pub ty: Type,
    /// One that is known already takes no room when the formula runs.
    pub fixed: Option<Value>,
}

impl Local {
    pub fn new(name: Place, ty: Type) -> Self {
        Self { name, ty, fixed: None }
    }
}

impl<'a> Compiler<'a> {
    fn new(
        game: &'a Game,
        progress: Option<&'a mut Progress>,
        problems: &'a mut Vec<Problem>,
        scope: ScopeId,
        source: &Arc<Source>,
    ) -> Self {
        Self {
            game,
            progress,
            problems,
            scope,
            source: Arc::clone(source),
            locals: Vec::new(),
            own: None,
            references: Vec::new(),
            size: Cell::new(0),
            may_throw: false,
            assigned: None,
        }
    }

    /// Compiles a formula that must have this type.
    pub fn checked(&mut self, formula: &Formula, wanted: Type) -> Expr {
        let expr = self.value(formula, Some(wanted));
        let expr = self.converted(expr, wanted);
        self.require(&expr, wanted);
        expr
    }

    fn maybe_checked(&mut self, formula: &Formula, wanted: Option<Type>) -> Expr {
        match wanted {
            Some(wanted) => self.checked(formula, wanted),
            None => self.value(formula, None),
        }
    }

    /// What the formulas compiled so far read, each once.
    fn dependencies(&self) -> Vec<Node> {
        let mut nodes: Vec<Node> = self.references.iter().filter_map(|it| Node::of(&it.symbol)).collect();
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }

    /// The steps that running the formulas compiled so far counts towards the limit.
    fn cost(&self) -> usize {
        1 + self.size.get() / NODES_PER_STEP
    }

    pub fn refer(&mut self, symbol: Symbol, span: Span) {
        self.references.push(Reference { place: self.place(span), symbol });
    }

    /// The formulas that follow are in another file.
    pub fn move_to(&mut self, source: &Arc<Source>) {
        self.source = Arc::clone(source);
    }

    pub fn place(&self, span: Span) -> Place {
        Place::new(&self.source, span)
    }

    pub fn expr(&self, op: Op, ty: Type, span: Span) -> Expr {
        self.size.set(self.size.get() + 1);
        Expr { op, ty: ty.in_formulas(), place: self.place(span) }
    }

    fn require(&mut self, expr: &Expr, wanted: Type) {
        let ty = expr.ty;
        if !ty.fits(wanted) {
            let problem = Code::WrongType.says(format!(
                "expected {}, and this is {}",
                wanted.in_formulas().describe(self.game),
                ty.describe(self.game)
            ));
            let problem = problem.at(expr.place.clone());
            self.problems.push(match (ty, wanted.in_formulas()) {
                (Type::Flag, Type::Number) => problem.help("write `if … then 1 else 0` to count it"),
                (Type::Number, Type::Flag) => problem.help("compare it with something, as in `> 0`"),
                (Type::Dice, Type::Number) => problem.help("`average(…)` gives the mean of a roll, and `chance(… >= …)` how often it reaches a number"),
                (Type::Row(_), Type::Number) => problem.help("read one of its columns, as in `size.cost`"),
                (_, Type::Text) => {
                    problem.help("anything becomes text inside quotes and braces, as in \"{value}\"")
                }
                _ => problem,
            });
        }
    }

    /// Reports a problem, and gives something that fits wherever the mistake stood.
    fn fail(&mut self, problem: Problem, span: Span) -> Expr {
        self.problems.push(problem);
        self.unknown(span)
    }

    fn unknown(&self, span: Span) -> Expr {
        self.expr(Op::Constant(Value::FAILED), Type::Unknown, span)
    }
}
