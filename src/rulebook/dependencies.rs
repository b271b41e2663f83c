//! What each value depends on, and the loops that no creature could escape.
//!
//! Any other loop depends on a creature's values, so it is left for the evaluator to meet.

use super::{
    CREATURE, ColumnId, DefinitionId, Expr, Fold, FormulaId, Game, Items, Op, RulingId, ScopeId, Symbol,
    TableId,
};
use crate::diagnostic::{Code, Problem};
use crate::source::Place;
use petgraph::algo::{astar, kosaraju_scc};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

/// Something that a formula can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Node {
    Definition(DefinitionId),
    Column(TableId, ColumnId),
    /// The formula of one cell. Only its column reads it directly.
    Formula(FormulaId),
    Ruling(RulingId),
    /// Which rows a table has.
    Rows(TableId),
    /// Which parts of a kind there are.
    Parts(ScopeId),
}

impl Node {
    pub(super) fn of(symbol: &Symbol) -> Option<Self> {
        Some(match *symbol {
            Symbol::Definition(named) => Self::Definition(named.definition),
            Symbol::Column(table, column) => Self::Column(table, column),
            Symbol::Ruling(ruling) => Self::Ruling(ruling),
            Symbol::Table(table) => Self::Rows(table),
            Symbol::Part(part) => Self::Parts(part),
            _ => return None,
        })
    }
}

impl Game {
    /// What something reads directly, for any creature.
    pub(crate) fn dependencies(&self, node: Node) -> Vec<Node> {
        match node {
            Node::Definition(id) => self.definitions[id].dependencies.clone(),
            Node::Formula(id) => self.tables.formulas[id].dependencies.clone(),
            Node::Column(table, column) => self.tables.tables[table].columns[column]
                .formulas
                .iter()
                .copied()
                .map(Node::Formula)
                .collect(),
            Node::Ruling(_) | Node::Rows(_) | Node::Parts(_) => Vec::new(),
        }
    }
}

pub(super) fn find_loops(game: &mut Game, problems: &mut Vec<Problem>) {
    let calls = reads_between_formulas(game, |reader, body, reads| {
        if matches!(reader, Node::Definition(id) if game.definitions[id].is_function()) {
            body.walk(&mut |expr| {
                if let Op::Call { function, .. } = expr.op {
                    reads.push((Node::Definition(function), &expr.place));
                }
            })
        }
    });
    let sure = reads_between_formulas(game, |reader, body, reads| sure_reads(game, reader, body, reads));
    let mut reported = FxHashSet::default();
    for graph in [calls, sure] {
        for round in loops(&graph) {
            let first = *round.iter().min().expect("a loop has a member");
            if reported.insert(first) {
                problems.push(describe_loop(game, &graph, first, &round.into_iter().collect()));
            }
        }
    }
    mark_recursive_cells(game);
}

/// A node for each definition and each cell's formula, and an edge from each reader, with the place of the read.
type Reads<'g> = DiGraph<Node, &'g Place>;
type Read<'g> = (Node, &'g Place);

fn reads_between_formulas<'g>(
    game: &'g Game,
    find: impl Fn(Node, &'g Expr, &mut Vec<Read<'g>>),
) -> Reads<'g> {
    // A script can give an input a value, which ends any loop through its default.
    let definitions = game.definitions.iter_enumerated().filter(|(_, it)| !it.is_input());
    let cells = game.tables.formulas.iter_enumerated().map(|(id, it)| (Node::Formula(id), &it.body));
    let bodies = definitions.map(|(id, it)| (Node::Definition(id), &it.body)).chain(cells);
    let (mut graph, mut reads) = (Reads::default(), Vec::new());
    let nodes: FxHashMap<Node, NodeIndex> =
        bodies.clone().map(|(node, _)| (node, graph.add_node(node))).collect();
    for (reader, body) in bodies {
        body.iter().for_each(|body| find(reader, body, &mut reads));
        for (read, place) in reads.drain(..) {
            if let Some(&read) = nodes.get(&read) {
                graph.add_edge(nodes[&reader], read, place);
            }
        }
    }
    graph
}

/// What a formula reads in its own instance, and for its own row, whatever any value is.
fn sure_reads<'g>(game: &Game, reader: Node, expr: &'g Expr, reads: &mut Vec<Read<'g>>) {
    let definition = if let Node::Definition(id) = reader { Some(&game.definitions[id]) } else { None };
    let scope = match reader {
        Node::Formula(id) => game.tables.formulas[id].scope,
        _ => definition.map_or(CREATURE, |it| it.scope),
    };
    let (slots, tables) = (&game.scopes[scope].slots, &game.tables);
    let mut read = |node| reads.push((node, &expr.place));
    match &expr.op {
        Op::Slot(slot) if slots[*slot].row.is_none() => read(Node::Definition(slots[*slot].definition)),
        Op::Entry { instance, first, key } if matches!((&instance.op, &key.op), (Op::This, Op::Local(0))) => {
            if definition.is_some_and(|it| it.keys.is_some() && !it.slots(tables).is_empty()) {
                read(Node::Definition(slots[*first].definition));
            }
        }
        Op::Cell { row, offset, key: None }
            if let Some(row) = row.constant().and_then(|row| row.as_row()) =>
        {
            tables.cells[tables.rows[row].first_cell + *offset]
                .as_formula()
                .map(Node::Formula)
                .into_iter()
                .for_each(read)
        }
        Op::Call { function, instance, .. } if matches!(instance.op, Op::This) => {
            read(Node::Definition(*function))
        }
        Op::If(parts) => sure_reads(game, reader, &parts[0], reads),
        Op::Otherwise(both) => sure_reads(game, reader, &both[0], reads),
        Op::Fold(Fold::Any | Fold::All | Fold::First, Items::Listed(items)) => {
            items.iter().take(1).for_each(|first| sure_reads(game, reader, first, reads))
        }
        Op::Fold(_, Items::Each(..)) | Op::Call { .. } | Op::EarlierWithSame(_) => {}
        _ => expr.for_each_child(&mut |child| sure_reads(game, reader, child, reads)),
    }
}

/// The sets of nodes that all reach one another.
fn loops<N, E>(graph: &DiGraph<N, E>) -> impl Iterator<Item = Vec<NodeIndex>> {
    kosaraju_scc(graph).into_iter().filter(|set| set.len() > 1 || graph.contains_edge(set[0], set[0]))
}

fn describe_loop(game: &Game, graph: &Reads, first: NodeIndex, members: &FxHashSet<NodeIndex>) -> Problem {
    let is_last = |node| members.contains(&node) && graph.contains_edge(node, first);
    let (_, mut path) = astar(graph, first, is_last, |_| 1, |_| 0).expect("a loop leads back");
    path.push(first);
    let name = |node: NodeIndex| match graph[node] {
        Node::Definition(id) => &*game.definitions[id].name,
        Node::Formula(id) => &*game.tables.formulas[id].name,
        _ => unreachable!("only formulas read"),
    };
    let names: Vec<&str> = path.iter().copied().map(name).collect();
    let mut problem = Code::Loop.says(format!("`{}` depends on itself: {}", names[0], names.join(" → ")));
    for pair in path.windows(2) {
        let read = graph.find_edge(pair[0], pair[1]).expect("the path follows edges");
        problem = problem.label(graph[read].clone(), format!("{} reads this", name(pair[0])));
    }
    problem.help("one of these must be worked out without the others")
}

/// A loop through a slot is met at that slot. Cells and functions keep no value, so theirs need watching.
fn mark_recursive_cells(game: &mut Game) {
    let (mut graph, mut nodes) = (DiGraph::<Node, ()>::new(), FxHashMap::default());
    let mut queue: Vec<Node> = game.tables.formulas.indices().map(Node::Formula).collect();
    nodes.extend(queue.iter().map(|&node| (node, graph.add_node(node))));
    while let Some(reader) = queue.pop() {
        for read in game.dependencies(reader) {
            if matches!(read, Node::Definition(id) if !game.definitions[id].is_function()) {
                continue;
            }
            let index = *nodes.entry(read).or_insert_with(|| {
                queue.push(read);
                graph.add_node(read)
            });
            graph.add_edge(nodes[&reader], index, ());
        }
    }
    for index in loops(&graph).flatten() {
        if let Node::Formula(formula) = graph[index] {
            game.tables.formulas[formula].is_recursive = true;
        }
    }
}
