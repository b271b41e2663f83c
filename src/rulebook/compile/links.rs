//! Compiles a whole game. A definition is compiled when it is first read, which infers its type
//! and finds every loop.

use super::price_list::price_list;
use super::{Compiler, Local, Pending};
use crate::diagnostic::{Code, Problem};
use crate::limits;
use crate::rulebook::game::Matchup;
use crate::rulebook::{CREATURE, Check, DefinitionId, Expr, Game, Over, Role, ScopeId, Type, layout};
use crate::source::{Place, Source};
use crate::syntax::rules::{Content, Declaration};
use crate::syntax::script::Piece;

/// The definitions come first, then the formulas of cells.
pub struct Progress {
    states: Vec<State>,
    kinds: Vec<Type>,
    /// What is being compiled, outermost first, each with the place that first read it.
    chain: Vec<(usize, Place)>,
    pub checks: Vec<Check>,
    /// The definitions that hold an `otherwise error`.
    pub raising: Vec<DefinitionId>,
}

enum State {
    Waiting(Pending),
    Active,
    Done(Option<Expr>),
}

/// Enough stack for one definition, nested as deeply as is allowed.
const DEFINITION_STACK: usize = 1 << 20;

pub fn link(
    game: &mut Game,
    formulas: Vec<Option<Pending>>,
    cell_formulas: Vec<Pending>,
    later: &[(ScopeId, &Declaration)],
    problems: &mut Vec<Problem>,
) {
    let states = formulas.into_iter().map(|formula| formula.map_or(State::Done(None), State::Waiting));
    let kinds =
        game.definitions.iter().map(|it| it.kind).chain(game.tables.formulas.iter().map(|it| it.kind));
    let states = states.chain(cell_formulas.into_iter().map(State::Waiting)).collect();
    let mut progress = Progress {
        states,
        kinds: kinds.collect(),
        chain: Vec::new(),
        checks: Vec::new(),
        raising: Vec::new(),
    };

    let matchup = later.iter().find_map(|&(scope, declaration)| {
        let Some(Content::Matchup { each, .. }) = &declaration.content else { return None };
        let mut compiler =
            Compiler::new(game, Some(&mut progress), problems, scope, &declaration.place.source);
        let Some(written) = each else {
            return Some(Matchup { scope, each: None, key: "matchup".to_owned() });
        };
        let (each, kind) = compiler.within(written, |compiler| compiler.locals[0].kind);
        progress.kinds[game.scopes[scope].slots[2].definition] = kind;
        let key = if let Over::Parts(_, part) = each.over {
            game.scopes[part].key.clone()
        } else {
            written.item.text.to_lowercase()
        };
        Some(Matchup { scope, each: Some(each), key })
    });
    for node in 0..progress.states.len() {
        compile_node(game, &mut progress, problems, node, None);
    }
    let mut layouts = Vec::new();
    for &(scope, declaration) in later {
        match &declaration.content {
            Some(Content::Check(check)) => {
                let check =
                    Compiler::new(game, Some(&mut progress), problems, scope, &declaration.place.source)
                        .check(declaration, check);
                game.scopes[scope].checks.push(progress.checks.len());
                progress.checks.push(check);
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
    game.matchup = matchup;
    store(game, progress);
    let anywhere = Source::new("", "");
    game.layout = layout::compile(&mut Compiler::new(game, None, problems, CREATURE, &anywhere), &layouts);
}

fn store(game: &mut Game, progress: Progress) {
    let mut bodies =
        progress.states.into_iter().map(|state| if let State::Done(body) = state { body } else { None });
    for (definition, kind) in game.definitions.iter_mut().zip(progress.kinds) {
        (definition.body, definition.kind) = (bodies.next().flatten(), kind);
    }
    for formula in &mut game.tables.formulas {
        formula.body = bodies.next().flatten();
    }
    for definition in progress
        .raising
        .into_iter()
        .map(|id| &game.definitions[id])
        .filter(|it| !matches!(it.role, Role::Function(_)))
    {
        let slots = game.tables.group_size(definition.keys);
        if definition.role != Role::Stat {
            game.scopes[definition.scope].always.extend(definition.slot..definition.slot + slots);
        }
    }
    game.checks = progress.checks;
}

fn compile_node(
    game: &Game,
    progress: &mut Progress,
    problems: &mut Vec<Problem>,
    node: usize,
    read_at: Option<Place>,
) -> Type {
    let pending = match std::mem::replace(&mut progress.states[node], State::Active) {
        State::Waiting(pending) => pending,
        State::Active => {
            problems.extend(read_at.map(|read_at| describe_loop(game, progress, node, read_at)));
            return Type::Unknown;
        }
        done @ State::Done(_) => {
            progress.states[node] = done;
            return progress.kinds[node];
        }
    };
    let place = Place::new(&pending.source, pending.formula.span);
    if progress.chain.len() >= limits::DEFINITION_CHAIN {
        problems.push(
            Code::TooLarge
                .says(format!("more than {} definitions rest on one another here", limits::DEFINITION_CHAIN))
                .at(place),
        );
        progress.states[node] = State::Done(None);
        return Type::Unknown;
    }
    progress.chain.push((node, read_at.unwrap_or(place)));
    let (definition, declared) = (game.definitions.get(node), progress.kinds[node]);
    let (body, kind) = stacker::maybe_grow(DEFINITION_STACK, 16 * DEFINITION_STACK, || {
        let mut compiler = Compiler::new(
            game,
            Some(progress),
            problems,
            definition.map_or(CREATURE, |it| it.scope),
            &pending.source,
        );
        compiler.own = definition.map(|_| node);
        compiler.locals.extend(pending.locals.into_iter().map(|(name, kind)| Local {
            name,
            kind,
            fixed: None,
        }));
        if declared == Type::Unknown {
            compiler.value(&pending.formula, None)
        } else {
            (compiler.checked(&pending.formula, declared), declared)
        }
    });
    progress.chain.pop();
    (progress.states[node], progress.kinds[node]) = (State::Done(Some(body)), kind);
    kind
}

fn describe_loop(game: &Game, progress: &Progress, node: usize, read_at: Place) -> Problem {
    let name = |node: usize| {
        game.definitions
            .get(node)
            .map_or_else(|| &game.tables.formulas[node - game.definitions.len()].name, |it| &it.name)
    };
    let round = &progress.chain[progress.chain.iter().position(|(active, _)| *active == node).unwrap_or(0)..];
    let names: Vec<&str> = round.iter().map(|(node, _)| &**name(*node)).chain([&**name(node)]).collect();
    let problem = Code::Loop.says(format!("`{}` depends on itself: {}", name(node), names.join(" → ")));
    let reads = round.iter().skip(1).map(|(_, place)| place.clone()).chain([read_at]);
    let problem = reads
        .zip(&names)
        .fold(problem, |problem, (place, reader)| problem.label(place, format!("{reader} reads this")));
    problem.help("one of these must be worked out without the others")
}

impl Compiler<'_> {
    /// The type of a definition that the formula reads.
    pub(super) fn read_definition(&mut self, definition: DefinitionId, at: Place) -> Type {
        match &mut self.progress {
            Some(progress) => compile_node(self.game, progress, self.problems, definition, Some(at)),
            None => self.game.definitions[definition].kind,
        }
        .in_formulas()
    }

    pub(super) fn read_cell_formula(&mut self, formula: usize, at: Place) {
        if let Some(progress) = &mut self.progress {
            compile_node(self.game, progress, self.problems, self.game.definitions.len() + formula, Some(at));
        }
    }
}
