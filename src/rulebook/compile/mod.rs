//! Formulas to [`Expr`]s: every name is resolved and every type is checked.

mod checks;
mod functions;
mod links;
mod lookups;
mod names;
mod operators;
mod price_list;
mod probe;

pub use functions::NAMES as FUNCTIONS;
pub(super) use links::link;
pub use probe::Probe;

use super::{DefinitionId, Expr, Game, Named, Op, ScopeId, Type};
use crate::diagnostic::{Code, Problem};
use crate::source::{Place, Source, Span};
use crate::syntax::formula::Formula;
use crate::value::Value;
use links::Progress;
use std::sync::Arc;

/// A formula that waits until every name is declared.
#[derive(Debug)]
pub struct Pending {
    pub formula: Formula,
    pub source: Arc<Source>,
    /// Its parameters, or the row that it is made for.
    pub locals: Vec<(String, Type)>,
}

impl Game {
    /// Compiles a formula from a script or a command, over a creature or a part.
    pub(crate) fn compile(
        &self,
        scope: ScopeId,
        place: &Place,
        wanted: Option<Type>,
    ) -> Result<(Expr, Type), Vec<Problem>> {
        let formula = Formula::parse(place).map_err(|problem| vec![problem])?;
        let mut problems = Vec::new();
        let mut compiler = Compiler::new(self, None, &mut problems, scope, &place.source);
        let compiled = match wanted {
            Some(wanted) => (compiler.checked(&formula, wanted), wanted),
            None => compiler.value(&formula, None),
        };
        if problems.is_empty() { Ok(compiled) } else { Err(problems) }
    }
}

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
    /// What the formulas read directly, so that a layout knows what it has not shown.
    pub named: Vec<Named>,
    pub parts_named: Vec<ScopeId>,
}

pub(super) struct Local {
    pub name: String,
    pub kind: Type,
    /// One that is known already takes no room when the formula runs.
    pub fixed: Option<Value>,
}

type Typed = (Expr, Type);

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
            named: Vec::new(),
            parts_named: Vec::new(),
        }
    }

    /// Compiles a formula that must have this type.
    pub fn checked(&mut self, formula: &Formula, wanted: Type) -> Expr {
        let (expr, kind) = self.value(formula, Some(wanted));
        self.require(kind, wanted, formula.span);
        expr
    }

    /// The formulas that follow are in another file.
    pub fn move_to(&mut self, source: &Arc<Source>) {
        self.source = Arc::clone(source);
    }

    pub fn place(&self, span: Span) -> Place {
        Place::new(&self.source, span)
    }

    pub fn expr(&self, op: Op, span: Span) -> Expr {
        Expr { op, place: self.place(span) }
    }

    fn require(&mut self, kind: Type, wanted: Type, span: Span) {
        if !kind.fits(wanted) {
            let problem = Code::WrongType.says(format!(
                "expected {}, and this is {}",
                wanted.in_formulas().describe(self.game),
                kind.describe(self.game)
            ));
            let problem = problem.at(self.place(span));
            self.problems.push(match (kind, wanted.in_formulas()) {
                (Type::Flag, Type::Number) => problem.help("write `if … then 1 else 0` to count it"),
                (Type::Number, Type::Flag) => problem.help("compare it with something, as in `> 0`"),
                (Type::Dice, Type::Number) => problem.help("`average(…)` gives the mean of a roll"),
                (Type::Row(_), Type::Number) => problem.help("read one of its columns, as in `size.cost`"),
                (_, Type::Text) => {
                    problem.help("anything becomes text inside quotes and braces, as in \"{value}\"")
                }
                _ => problem,
            });
        }
    }

    /// Reports a problem, and gives something that fits wherever the mistake stood.
    fn fail(&mut self, problem: Problem, span: Span) -> Typed {
        self.problems.push(problem);
        self.unknown(span)
    }

    fn unknown(&self, span: Span) -> Typed {
        (self.expr(Op::Constant(Value::FAILED), span), Type::Unknown)
    }
}
