//! The creature that a search starts from, and what its game's formulas read.

use super::task::Task;
use crate::creature::Creature;
use crate::eval::{Evaluator, NoTrace};
use crate::rulebook::{CREATURE, DefinitionId, Expr, Game, Node, Op, ScopeId, Subject};
use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Start<'a> {
    pub creature: &'a Creature<'a>,
    pub evaluator: Evaluator<'a, NoTrace>,
    /// All that a choice can change.
    changing: FxHashSet<Node>,
    pub repeats: IndexVec<ScopeId, Repeats>,
}

/// How the parts of a kind use `earlier_with_same`.
#[derive(Default)]
pub struct Repeats {
    pub are_sought: bool,
    /// Whether what is compared can itself depend on an earlier part.
    pub are_nested: bool,
    /// The inputs that are compared. Such a number is a position, not an amount.
    pub inputs: Vec<DefinitionId>,
}

impl<'a> Start<'a> {
    pub fn new(task: &Task<'a>) -> Self {
        let (creature, game) = (task.creature, task.creature.game);
        let mut evaluator = Evaluator::new(game);
        evaluator.add(creature);
        let mut chosen = Vec::new();
        for subject in task.subjects {
            match *subject {
                Subject::Input(input, _) => {
                    chosen.extend([Node::Definition(input), Node::Parts(game.definitions[input].scope)])
                }
                Subject::Part(scope) => chosen.extend(
                    game.scopes[scope]
                        .inputs
                        .iter()
                        .copied()
                        .map(Node::Definition)
                        .chain([Node::Parts(scope)]),
                ),
            }
        }
        // Parts come and go with their owners, and with the rows that grant them.
        if game.scopes.iter().any(|scope| !scope.grants.is_empty()) {
            chosen.extend(game.scopes.indices().map(Node::Parts));
        }
        let inner =
            game.scopes.iter_enumerated().filter(|it| it.1.owners.iter().any(|&owner| owner != CREATURE));
        chosen.extend(inner.map(|it| Node::Parts(it.0)));
        // What a script's formula reads is not among the game's dependencies.
        for instance in evaluator.instances.indices() {
            let slots = &game.scopes[evaluator.instances[instance].scope].slots;
            let formulas =
                evaluator.layers(instance).flat_map(|it| &it.given).filter(|it| it.formula().is_some());
            chosen.extend(formulas.map(|given| Node::Definition(slots[given.slot].definition)));
        }
        let repeats = game.scopes.indices().map(|scope| Repeats::of(game, scope)).collect();
        Self { creature, evaluator, changing: readers_of(game, chosen), repeats }
    }

    pub fn can_change(&self, definition: DefinitionId) -> bool {
        self.changing.contains(&Node::Definition(definition))
    }
}

/// These, and all that reads them at any remove.
pub fn readers_of(game: &Game, mut queue: Vec<Node>) -> FxHashSet<Node> {
    let columns = game.tables.tables.iter_enumerated().flat_map(|(id, table)| {
        table
            .columns
            .iter_enumerated()
            .filter(|it| !it.1.formulas.is_empty())
            .map(move |it| Node::Column(id, it.0))
    });
    let formulas = game.tables.formulas.indices().map(Node::Formula);
    let mut readers: FxHashMap<Node, Vec<Node>> = FxHashMap::default();
    for reader in game.definitions.indices().map(Node::Definition).chain(formulas).chain(columns) {
        game.dependencies(reader).into_iter().for_each(|read| readers.entry(read).or_default().push(reader));
    }
    let mut found = FxHashSet::default();
    while let Some(node) = queue.pop() {
        if found.insert(node) {
            queue.extend(readers.remove(&node).unwrap_or_default());
        }
    }
    found
}

impl Repeats {
    fn of(game: &Game, scope: ScopeId) -> Self {
        let (mut repeats, mut queue) = (Self::default(), Vec::<&Expr>::new());
        let mut seek = |expr| queue.extend(compared_in(expr));
        game.definitions.iter().filter(|it| it.scope == scope).flat_map(|it| &it.body).for_each(&mut seek);
        for check in game.scopes[scope].checks.iter().map(|&check| &game.checks[check]) {
            check.each.iter().for_each(|each| each.for_each_child(&mut seek));
            check.condition.iter().for_each(&mut seek);
        }
        repeats.are_sought = !queue.is_empty();
        let mut seen = FxHashSet::default();
        while let Some(expr) = queue.pop() {
            expr.walk(&mut |expr| {
                let read = match &expr.op {
                    Op::EarlierWithSame(_) => return repeats.are_nested = true,
                    Op::Slot(slot) => game.scopes[scope].slots[*slot].definition,
                    Op::Entry { instance, first, .. } if matches!(instance.op, Op::This) => {
                        game.scopes[scope].slots[*first].definition
                    }
                    Op::Call { function, .. } if game.definitions[*function].scope == scope => *function,
                    _ => return,
                };
                match &game.definitions[read] {
                    _ if !seen.insert(read) => {}
                    definition if definition.is_input() => repeats.inputs.push(read),
                    definition => queue.extend(&definition.body),
                }
            });
        }
        repeats
    }
}

fn compared_in(expr: &Expr) -> Vec<&Expr> {
    let mut found = Vec::new();
    expr.walk(&mut |expr| {
        if let Op::EarlierWithSame(compared) = &expr.op {
            found.push(&**compared);
        }
    });
    found
}
