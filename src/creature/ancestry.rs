//! Finds parents, and binds each one once however many heirs it has.

use super::ScriptSet;
use super::bind::Binder;
use super::block::{Block, Written};
use super::grants::granting_cells;
use super::inherit::merge_parts;
use crate::diagnostic::{Code, Problem, closest, quote};
use crate::limits;
use crate::rulebook::{CREATURE, CellId, Game, Type};
use crate::source::{Place, Span};
use crate::syntax::script::Entry;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A script's index, and a declaration's index in it.
pub type Address = (usize, usize);
/// Ancestors in the order in which they apply.
pub type Line = SmallVec<[usize; 4]>;

/// The ancestors in one game. House rules bind an imported parent by their own rules.
pub struct Ancestry<'s> {
    pub game: &'s Game,
    script_set: &'s ScriptSet,
    pub beginning: Vec<Block<'s>>,
    /// For each cell whose parts a creature can be granted, a block that holds them.
    granted: FxHashMap<CellId, Block<'s>>,
    pub ancestors: Vec<Ancestor<'s>>,
    /// One that is still being bound has no index.
    indices: FxHashMap<Address, Option<usize>>,
    path: Vec<Address>,
}

pub struct Ancestor<'s> {
    pub block: Block<'s>,
    line: Line,
    pub problems: Vec<Problem>,
}

impl<'s> Ancestry<'s> {
    pub fn new(game: &'s Game, script_set: &'s ScriptSet) -> Result<Self, Vec<Problem>> {
        let mut binder = Binder { is_starting: true, ..Binder::new(game) };
        let mut beginning: Vec<Block> = Vec::new();
        for piece in &game.beginning {
            let Some(first) = piece.entries().next() else { continue };
            let mut block = Block::new(CREATURE, "every creature".into(), first.source(), first.head());
            block.is_starting = true;
            binder.fill(&mut block, piece.entries());
            beginning.push(block);
            merge_parts(game, &beginning.iter().collect::<Vec<_>>(), &mut binder.problems);
        }
        binder.is_starting = false;
        let mut granted = FxHashMap::default();
        for (scope, grant) in
            game.scopes.iter_enumerated().flat_map(|(id, it)| it.grants.iter().map(move |grant| (id, grant)))
        {
            let offset = game.tables.tables[grant.table].columns[grant.column].offset;
            let cells =
                game.tables.rows_of(grant.table).iter().map(|&row| game.tables.rows[row].first_cell + offset);
            // Every cell is bound here, so that its mistakes are the game's and not each creature's.
            for cell in cells.filter(|cell| game.tables.entries.contains_key(cell)) {
                if binder.problems.len() < limits::PROBLEMS_PRINTED
                    && binder.granted <= limits::CREATURE_ENTRIES
                {
                    binder.granted = 0;
                    let block = binder.bind_cell(scope, cell);
                    granted.extend((scope == CREATURE).then_some((cell, block)));
                }
            }
        }
        let ancestry = Self {
            granted,
            game,
            script_set,
            beginning,
            ancestors: Vec::new(),
            indices: FxHashMap::default(),
            path: Vec::new(),
        };
        if binder.problems.is_empty() { Ok(ancestry) } else { Err(binder.problems) }
    }

    /// Binds the parents of a declaration, and theirs.
    pub fn prepare_parents(&mut self, (script, index): Address) {
        for parent in self.script_set.scripts[script].declared(index).parents().take(limits::ANCESTORS + 1) {
            if let Ok(address) = self.locate(script, parent) {
                self.prepare(address);
            }
        }
    }

    /// Binds a declaration as an ancestor.
    pub fn prepare(&mut self, address: Address) {
        if self.indices.contains_key(&address) {
            return;
        }
        self.indices.insert(address, None);
        self.path.push(address);
        stacker::maybe_grow(1 << 18, 1 << 22, || self.prepare_parents(address));
        let (block, line, mut problems) = self.bind(address);
        if problems.is_empty() && self.is_sound(&line) {
            merge_parts(
                self.game,
                &[self.inherited(&line, &block, &[]), vec![&block]].concat(),
                &mut problems,
            );
        }
        self.path.pop();
        self.indices.insert(address, Some(self.ancestors.len()));
        self.ancestors.push(Ancestor { block, line, problems });
    }

    /// A declaration's own block, its ancestors and its own problems. Its parents must be prepared.
    pub fn bind(&self, (script, index): Address) -> (Block<'s>, Line, Vec<Problem>) {
        let declared = self.script_set.scripts[script].declared(index);
        let mut binder =
            Binder { problems: self.script_set.scripts[script].mistakes(index), ..Binder::new(self.game) };
        let mut block = Block::new(CREATURE, declared.name(), declared.entry.source(), declared.name_span());
        block.whole = declared.entry.span();
        // After a syntax error the entries may be in the wrong blocks, and would only add confusing problems.
        if binder.problems.is_empty() {
            block.given.reserve(declared.entry.size());
            binder.fill(&mut block, declared.entry.entries());
            if self.game.has_links {
                self.find_named(script, &mut block, &mut binder.problems);
            }
        }
        let mut line = Line::new();
        for (count, parent) in declared.parents().enumerate() {
            match self.locate(script, parent).and_then(|address| self.index(address, parent)) {
                Ok(parent) => {
                    let new: Line = self.ancestors[parent]
                        .line
                        .iter()
                        .chain([&parent])
                        .filter(|it| !line.contains(it))
                        .copied()
                        .collect();
                    line.extend(new);
                }
                Err(problem) => binder.problems.push(problem),
            }
            if line.len().max(count + 1) > limits::ANCESTORS {
                binder.problems.push(
                    Code::TooLarge
                        .says(format!("this has more than {} ancestors", limits::ANCESTORS))
                        .at(declared.place()),
                );
                line.clear();
                break;
            }
        }
        (block, line, binder.problems)
    }

    /// The blocks that apply before a creature's own: what all start with, what its rows grant, and its ancestors.
    pub fn inherited(&self, line: &[usize], own: &Block, overrides: &[Block]) -> Vec<&Block<'s>> {
        let ancestors = line.iter().map(|&ancestor| &self.ancestors[ancestor].block);
        let given = |slot| {
            let latest = overrides.iter().rev().find_map(|layer| layer.get(slot)).or_else(|| own.get(slot));
            let inherited =
                || self.beginning.iter().chain(ancestors.clone()).rev().find_map(|layer| layer.get(slot));
            latest.or_else(inherited).map(|given| &given.value)
        };
        let granted =
            granting_cells(self.game, CREATURE, given).into_iter().filter_map(|cell| self.granted.get(&cell));
        self.beginning.iter().chain(granted).chain(ancestors).collect()
    }

    /// Finds each creature that a block or its parts name.
    fn find_named(&self, script: usize, block: &mut Block<'s>, problems: &mut Vec<Problem>) {
        for given in &mut block.given {
            if let Written::Name(name) = &given.value
                && self.game.definition_at(block.scope, given.slot).ty == Type::Instance(CREATURE)
            {
                let written = block.source.slice(given.span);
                let span = written
                    .rfind(&**name)
                    .map_or(given.span, |at| Span::of(&written[at..at + name.len()], block.source.text()));
                let place = Place::new(block.source, span);
                match self.locate_name(script, name, &place) {
                    Ok((script, index)) if self.script_set.scripts[script].is_archetype(index) => {
                        let problem = Code::WrongType
                            .says(format!("{} is an archetype, which has no stats", quote(name)));
                        problems.push(problem.at(place).help("name a creature that extends it"));
                    }
                    Ok(address) => given.value = Written::Creature(address),
                    Err(problem) if problems.len() < limits::PROBLEMS_KEPT => problems.push(problem),
                    Err(_) => return,
                }
            }
        }
        block.parts.iter_mut().for_each(|part| self.find_named(script, part, problems));
    }

    fn is_sound(&self, line: &[usize]) -> bool {
        line.iter().all(|&ancestor| self.ancestors[ancestor].problems.is_empty())
    }

    fn index(&self, address: Address, parent: Entry) -> Result<usize, Problem> {
        self.indices.get(&address).copied().flatten().ok_or_else(|| {
            let round = self
                .path
                .iter()
                .skip_while(|&&step| step != address)
                .take(limits::ANCESTORS)
                .chain([&address]);
            let names: Vec<_> = round
                .map(|&(script, index)| self.script_set.scripts[script].declared(index).name())
                .collect();
            let problem =
                Code::Loop.says(format!("{} extends itself: {}", quote(&parent.value()), names.join(" → ")));
            problem
                .at(parent.place(parent.value_span()))
                .help("move what they share into an archetype that each extends")
        })
    }

    fn locate(&self, script: usize, parent: Entry) -> Result<Address, Problem> {
        let (name, scripts) = (parent.value(), &self.script_set.scripts);
        // Most parents are in the same file, and need no place.
        let in_file = scripts[script].find(&name).next();
        in_file.map_or_else(
            || self.locate_name(script, &name, &parent.place(parent.value_span())),
            |index| Ok((script, index)),
        )
    }

    /// The declaration that a name means: one in the same file, or else in an imported one.
    fn locate_name(&self, script: usize, name: &str, place: &Place) -> Result<Address, Problem> {
        let scripts = &self.script_set.scripts;
        let find = |script: usize| Some((script, scripts[script].find(name).next()?));
        if let Some(address) = find(script) {
            return Ok(address);
        }
        let place = || place.clone();
        let declared_at = |(script, index): Address| scripts[script].declared(index).place();
        let mut imported = self.script_set.imports[script].iter().filter_map(|&script| find(script));
        match (imported.next(), imported.next()) {
            (Some(only), None) => match &scripts[only.0].game {
                Some(game) if !self.game.builds_on(&game.text) => {
                    let problem = Code::WrongType.says(format!(
                        "{} is written for {}, not for {}",
                        quote(name),
                        game.text,
                        self.game.name()
                    ));
                    Err(problem.at(place()).label(game.place.clone(), "its game"))
                }
                _ => Ok(only),
            },
            (Some(first), Some(second)) => {
                let problem =
                    Code::Duplicate.says(format!("two imported files declare {}", quote(name))).at(place());
                Err(problem
                    .label(declared_at(first), "here")
                    .label(declared_at(second), "and here")
                    .help("rename one of them"))
            }
            _ => {
                let visible = std::iter::once(&script)
                    .chain(&self.script_set.imports[script])
                    .map(|&script| &scripts[script]);
                let names = visible
                    .flat_map(|script| (0..script.len()).map(|index| script.declared(index).name()))
                    .take(300)
                    .collect::<Vec<_>>();
                let problem = Code::UnknownName
                    .says(format!("no creature or archetype is called {}", quote(name)))
                    .at(place());
                Err(match closest(name, names.iter().map(|name| &**name)) {
                    Some(meant) => problem.suggest(name, [meant]),
                    None => problem.help("declare it in this file, or `import` the file that does"),
                })
            }
        }
    }
}
