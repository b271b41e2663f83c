//! Compiles a whole game. A definition is compiled when it is first read, which infers its type.

use super::builder::add_builder_line;
use super::grants::add_grant;
use super::price_list::price_list;
use super::{Compiler, Pending};
use crate::diagnostic::{Code, Problem, quote};
use crate::limits;
use crate::rulebook::game::Matchup;
use crate::rulebook::{
    CREATURE, Check, CheckId, Collection, DefinitionId, Expr, FormulaId, Game, Node, Reference, Role,
    ScopeId, SlotId, Symbol, Type, dependencies, layout,
};
use crate::source::{Place, Source};
use crate::syntax::rules::{Content, Declaration};
use crate::syntax::script::Piece;
use index_vec::IndexVec;
use rustc_hash::FxHashMap;

/// Enough stack for one definition, nested as deeply as is allowed.
const DEFINITION_STACK: usize = if cfg!(debug_assertions) { 1 << 22 } else { 1 << 20 };
const SHORT_FORMULA_NODES: usize = 16;
/// How often the definitions are compiled again, at most, for the types of those that read themselves.
const INFERENCE_PASSES: usize = 8;

/// What is compiled of a game so far.
#[derive(Default)]
pub struct Progress {
    states: IndexVec<DefinitionId, State>,
    types: IndexVec<DefinitionId, Type>,
    /// The type taken for each definition that is read while it is being compiled, as in another part of its kind.
    assumed: FxHashMap<DefinitionId, Type>,
    /// How many definitions are being compiled, one inside another.
    depth: usize,
    /// For each definition, the longest chain of definitions that ends in it.
    heights: FxHashMap<DefinitionId, usize>,
    references: Vec<Reference>,
    pub checks: IndexVec<CheckId, Check>,
    /// The definitions that hold an `otherwise error`.
    pub raising: Vec<DefinitionId>,
}

enum State {
    Waiting(Pending),
    Active,
    Done(Option<Compiled>),
}

struct Compiled {
    body: Expr,
    dependencies: Vec<Node>,
    cost: usize,
}

type Later<'d> = [(ScopeId, &'d Declaration)];

pub fn link(
    game: &mut Game,
    formulas: IndexVec<DefinitionId, Option<Pending>>,
    cell_formulas: IndexVec<FormulaId, Pending>,
    later: &Later,
    problems: &mut Vec<Problem>,
) {
    let mut progress = infer(game, &formulas, later, problems);
    for (id, pending) in cell_formulas.iter_enumerated() {
        let (scope, ty) = (game.tables.formulas[id].scope, game.tables.formulas[id].ty);
        let Compiled { body, dependencies, cost } =
            progress.compile(game, problems, (scope, None), pending, ty);
        let formula = &mut game.tables.formulas[id];
        (formula.body, formula.dependencies, formula.cost) = (Some(body), dependencies, cost);
    }
    let mut layouts = Vec::new();
    for &(scope, declaration) in later {
        match &declaration.content {
            Some(Content::Check(check)) => {
                let mut compiler =
                    Compiler::new(game, Some(&mut progress), problems, scope, &declaration.place.source);
                let (check, cost) = (compiler.check(declaration, check), compiler.cost());
                let references = compiler.references;
                let id = progress.checks.push(check);
                progress.references.extend(references);
                progress
                    .references
                    .push(Reference { place: declaration.name_place(), symbol: Symbol::Check(id) });
                game.scopes[scope].checks.push(id);
                game.scopes[scope].cost += cost;
            }
            Some(Content::Beginning(entries)) => match Piece::parse(&declaration.at(*entries)) {
                Ok(piece) => {
                    problems.extend(piece.problems().cloned());
                    game.beginning.push(piece);
                }
                Err(problem) => problems.push(problem),
            },
            Some(Content::PriceList { part, stats }) => match price_list(game, declaration, part, stats) {
                Ok(list) => game.price_lists.push(list),
                Err(problem) => problems.push(problem),
            },
            Some(Content::Layout { .. }) => layouts.push(declaration),
            _ => {}
        }
    }
    progress.store(game);
    for &(scope, declaration) in later {
        if let Some(Content::Grant { input, column }) = &declaration.content {
            problems.extend(add_grant(game, scope, declaration, input, column).err());
        } else if let Some(Content::Builder(line)) = &declaration.content {
            add_builder_line(game, declaration, line, problems);
        }
    }
    dependencies::find_loops(game, problems);
    let anywhere = Source::new("", "");
    let mut compiler = Compiler::new(game, None, problems, CREATURE, &anywhere);
    let (layouts, references) = (layout::compile(&mut compiler, &layouts), compiler.references);
    (game.layout, game.named_layouts) = layouts;
    game.references.extend(references);
}

/// Compiles the definitions until each has the type that was assumed for it. Most games take one pass.
fn infer(
    game: &mut Game,
    formulas: &IndexVec<DefinitionId, Option<Pending>>,
    later: &Later,
    problems: &mut Vec<Problem>,
) -> Progress {
    let (known, mut assumed, mut passes) = (problems.len(), FxHashMap::default(), 0);
    loop {
        let mut progress = Progress {
            states: formulas.iter().map(|it| it.clone().map_or(State::Done(None), State::Waiting)).collect(),
            types: game.definitions.iter().map(|it| it.ty).collect(),
            assumed,
            ..Progress::default()
        };
        game.matchup = later.iter().find_map(|&(scope, it)| progress.matchup(game, problems, scope, it));
        for id in game.definitions.indices() {
            progress.type_of(game, problems, id);
        }
        // A value that nothing else gives a type is a number.
        let found = |id: DefinitionId| {
            if progress.types[id] == Type::Unknown { Type::Number } else { progress.types[id] }
        };
        let Some(unsettled) =
            progress.assumed.iter().filter(|&(&id, &ty)| found(id) != ty).map(|(&id, _)| id).min()
        else {
            return progress;
        };
        passes += 1;
        if passes == INFERENCE_PASSES {
            let definition = &game.definitions[unsettled];
            let problem =
                Code::Loop.says(format!("the type of {} depends on itself", quote(&definition.name)));
            problems.push(problem.at(definition.place.first_line()));
            return progress;
        }
        assumed = progress.assumed.keys().map(|&id| (id, found(id))).collect();
        problems.truncate(known);
    }
}

fn too_long(pending: &Pending) -> Problem {
    let message = format!("more than {} definitions rest on one another here", limits::DEFINITION_CHAIN);
    Code::TooLarge.says(message).at(Place::new(&pending.source, pending.formula.span))
}

impl Progress {
    fn matchup(
        &mut self,
        game: &Game,
        problems: &mut Vec<Problem>,
        scope: ScopeId,
        declaration: &Declaration,
    ) -> Option<Matchup> {
        let Some(Content::Matchup { each, .. }) = &declaration.content else { return None };
        let Some(written) = each else {
            return Some(Matchup { scope, each: None, key: "matchup".to_owned() });
        };
        if let Some(inner) = &written.inner {
            problems.push(
                Code::Syntax.says("a matchup takes one `for each`").at(declaration.at(inner.item.span)),
            );
        }
        let mut compiler = Compiler::new(game, Some(self), problems, scope, &declaration.place.source);
        let (each, ty) = compiler.within(written, |compiler| compiler.locals[0].ty);
        let references = compiler.references;
        self.references.extend(references);
        self.types[game.scopes[scope].slots[Matchup::ITEM].definition] = ty;
        let key = match each.over {
            Collection::Parts(_, part) => game.scopes[part].key.clone(),
            _ => written.item.text.to_lowercase(),
        };
        Some(Matchup { scope, each: Some(each), key })
    }

    /// A definition's type, which is known once it is compiled.
    fn type_of(&mut self, game: &Game, problems: &mut Vec<Problem>, id: DefinitionId) -> Type {
        let pending = match std::mem::replace(&mut self.states[id], State::Active) {
            State::Waiting(pending) => pending,
            State::Active if self.types[id] == Type::Unknown => {
                return *self.assumed.entry(id).or_insert(Type::Unknown);
            }
            state => {
                self.states[id] = state;
                return self.types[id];
            }
        };
        if self.depth >= limits::DEFINITION_CHAIN {
            problems.push(too_long(&pending));
            self.states[id] = State::Done(None);
            return Type::Unknown;
        }
        self.depth += 1;
        let declared = self.types[id];
        let compiled = stacker::maybe_grow(DEFINITION_STACK, 16 * DEFINITION_STACK, || {
            self.compile(game, problems, (game.definitions[id].scope, Some(id)), &pending, declared)
        });
        self.depth -= 1;
        let below = compiled.dependencies.iter().filter_map(|&node| {
            if let Node::Definition(read) = node { self.heights.get(&read) } else { None }
        });
        let height = 1 + below.max().copied().unwrap_or(0);
        self.heights.insert(id, height);
        if height == limits::DEFINITION_CHAIN + 1 {
            problems.push(too_long(&pending));
        }
        if declared == Type::Unknown {
            self.types[id] = compiled.body.ty;
        }
        self.states[id] = State::Done(Some(compiled));
        self.types[id]
    }

    /// Compiles the formula of a definition, or else of a cell.
    fn compile(
        &mut self,
        game: &Game,
        problems: &mut Vec<Problem>,
        (scope, own): (ScopeId, Option<DefinitionId>),
        pending: &Pending,
        declared: Type,
    ) -> Compiled {
        let mut compiler = Compiler::new(game, Some(self), problems, scope, &pending.source);
        (compiler.own, compiler.locals) = (own, pending.locals.clone());
        let body = compiler.maybe_checked(&pending.formula, (declared != Type::Unknown).then_some(declared));
        let compiled =
            Compiled { body, dependencies: compiler.dependencies(), cost: compiler.cost_of_call() };
        let references = compiler.references;
        self.references.extend(references);
        compiled
    }

    fn store(self, game: &mut Game) {
        for ((definition, ty), state) in game.definitions.iter_mut().zip(self.types).zip(self.states) {
            definition.ty = ty;
            if let State::Done(Some(Compiled { body, dependencies, cost })) = state {
                (definition.body, definition.dependencies, definition.cost) =
                    (Some(body), dependencies, cost);
            }
            game.scopes[definition.scope].cost +=
                definition.slots(&game.tables).len() * definition.cost.max(1);
        }
        for definition in self.raising.into_iter().map(|id| &game.definitions[id]) {
            if definition.role != Role::Stat {
                let slots: Vec<SlotId> = definition.slots(&game.tables).iter().collect();
                game.scopes[definition.scope].results.extend(slots);
            }
        }
        for (id, check) in self.checks.iter_enumerated() {
            game.check_codes.insert(&check.code, id);
        }
        game.checks = self.checks;
        game.references.extend(self.references);
    }
}

impl Compiler<'_> {
    /// The steps that one run of the formula counts. A short one that runs no other is part of its reader's size.
    fn cost_of_call(&self) -> usize {
        let runs_another = |node: &Node| match *node {
            Node::Definition(id) => self.game.definitions[id].is_function(),
            Node::Column(table, column) => {
                !self.game.tables.tables[table].columns[column].formulas.is_empty()
            }
            _ => false,
        };
        if self.size.get() <= SHORT_FORMULA_NODES && !self.dependencies().iter().any(runs_another) {
            0
        } else {
            self.cost()
        }
    }

    /// The type of a definition that the formula reads.
    pub(super) fn type_of(&mut self, definition: DefinitionId) -> Type {
        match &mut self.progress {
            Some(progress) => progress.type_of(self.game, self.problems, definition),
            None => self.game.definitions[definition].ty,
        }
    }
}
