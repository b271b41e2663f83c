//! A creature with all that it inherits.

use super::ancestry::Address;
use super::bind::missing_inputs;
use super::block::{Block, Waiver};
use crate::diagnostic::{Code, Problem, quote};
use crate::limits;
use crate::rulebook::{Game, ScopeId};
use crate::source::{Place, name_hash, same_name};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::collections::BTreeMap;

/// Blocks that apply one after another, so that the later one wins.
pub struct Creature<'b> {
    pub game: &'b Game,
    /// What every creature starts with, then its ancestors.
    inherited: Vec<&'b Block<'b>>,
    pub own: Block<'b>,
    /// The latest for each code.
    pub waivers: BTreeMap<String, Waiver>,
    /// From `--with`.
    overrides: &'b [Block<'b>],
    /// The parts that are left: each one's block among the layers, and its place there.
    parts: Vec<(u32, u32)>,
    /// For each part that took the place of an inherited one, by its address: that one.
    pub(super) replaced: FxHashMap<usize, &'b Block<'b>>,
    /// Every creature that it names, however indirectly. Those hold none of their own.
    pub named: Vec<(Address, Creature<'b>)>,
}

impl<'b> Creature<'b> {
    pub fn new(
        game: &'b Game,
        inherited: Vec<&'b Block<'b>>,
        own: Block<'b>,
        overrides: &'b [Block<'b>],
        problems: &mut Vec<Problem>,
    ) -> Self {
        let layers: SmallVec<[&Block; 6]> = inherited.iter().copied().chain([&own]).collect();
        let mut replaced = FxHashMap::default();
        let parts = merge_noting(game, &layers, problems, |new, (layer, index)| {
            replaced.insert(std::ptr::from_ref(new).addr(), &inherited[layer as usize].parts[index as usize]);
        });
        let mut waivers = BTreeMap::new();
        for waiver in layers.iter().flat_map(|layer| &layer.remarks().waivers) {
            waivers.insert(waiver.code.clone(), waiver.clone());
        }
        drop(layers);
        Self { game, inherited, own, waivers, overrides, parts, replaced, named: Vec::new() }
    }

    pub fn place(&self) -> Place {
        self.own.place(self.own.head)
    }

    pub fn missing_inputs(&self) -> impl Iterator<Item = Problem> {
        missing_inputs(self.game, &self.own, |slot| {
            self.own.has(slot) || self.layers().any(|layer| layer.has(slot))
        })
    }

    /// The inherited part whose place one of its parts took.
    pub fn replaced_by(&self, part: &Block) -> Option<&'b Block<'b>> {
        self.replaced.get(&std::ptr::from_ref(part).addr()).copied()
    }

    pub fn layers(&self) -> impl DoubleEndedIterator<Item = &Block<'b>> {
        self.inherited.iter().copied().chain([&self.own]).chain(self.overrides)
    }

    /// In the order of the script, inherited ones first, each with whether it is inherited.
    pub fn parts(&self) -> impl Iterator<Item = (&Block<'b>, bool)> {
        self.parts.iter().map(|&(layer, index)| {
            let inherited = self.inherited.get(layer as usize);
            (&inherited.map_or(&self.own, |block| block).parts[index as usize], inherited.is_some())
        })
    }
}

/// Applies each layer's `without`s and parts in turn.
/// Only the last layer's `without` must match: an ancestor's may find its part gone by another path.
pub(super) fn merge_parts(game: &Game, layers: &[&Block], problems: &mut Vec<Problem>) -> Vec<(u32, u32)> {
    merge_noting(game, layers, problems, |_, _| {})
}

/// The same, with `note` told of each part that replaces another, and where that other is.
fn merge_noting(
    game: &Game,
    layers: &[&Block],
    problems: &mut Vec<Problem>,
    mut note: impl FnMut(&Block, (u32, u32)),
) -> Vec<(u32, u32)> {
    let part_at = |(layer, index): (u32, u32)| &layers[layer as usize].parts[index as usize];
    let identity =
        |scope: ScopeId, name: &str| (scope, if game.scopes[scope].once { 0 } else { name_hash(name) });
    let mut parts: Vec<(u32, u32)> = Vec::new();
    for (depth, layer) in layers.iter().enumerate() {
        let removals = &layer.remarks().removals;
        if layer.parts.is_empty() && removals.is_empty() {
            continue;
        }
        let mut index: SmallVec<[((ScopeId, u64), usize); 8]> =
            parts.iter().map(|&at| identity(part_at(at).scope, &part_at(at).name)).zip(0..).collect();
        index.sort_unstable();
        let between = |from, to| {
            &index
                [index.partition_point(|(key, _)| *key < from)..index.partition_point(|(key, _)| *key <= to)]
        };
        let inherited = parts.clone();
        let named = |scope: ScopeId, name: &str| {
            let key = identity(scope, name);
            let alike = between(key, key).iter().map(|&(_, position)| position);
            alike
                .filter(|&position| {
                    game.scopes[scope].once || same_name(&part_at(inherited[position]).name, name)
                })
                .collect::<SmallVec<[usize; 2]>>()
        };
        let mut gone: SmallVec<[bool; 16]> = smallvec::smallvec![false; inherited.len()];
        for removal in removals {
            let of_kind =
                between((removal.scope, 0), (removal.scope, u64::MAX)).iter().map(|&(_, position)| position);
            let mut matches = removal
                .name
                .as_ref()
                .map_or_else(|| of_kind.clone().collect(), |name| named(removal.scope, name));
            matches.retain(|position| {
                removal.name.as_ref().is_none_or(|name| same_name(&part_at(inherited[*position]).name, name))
            });
            if matches.is_empty() && depth + 1 == layers.len() && problems.len() < limits::PROBLEMS_KEPT {
                let name = removal.name.as_deref().unwrap_or_default();
                let problem = Code::UnknownName.says(format!(
                    "no such {} is inherited, so `without` removes nothing",
                    game.scopes[removal.scope].name
                ));
                problems.push(
                    problem
                        .at(layer.place(removal.span))
                        .suggest(name, of_kind.map(|position| &part_at(inherited[position]).name)),
                );
            }
            matches.into_iter().for_each(|position| gone[position] = true);
        }
        for (position, part) in layer.parts.iter().enumerate() {
            let new = (depth as u32, position as u32);
            let mut matches = if inherited.is_empty() || game.scopes[part.scope].stacks {
                SmallVec::new()
            } else {
                named(part.scope, &part.name)
            };
            matches.retain(|position| !gone[*position]);
            match matches[..] {
                [only] if parts[only] == inherited[only] => {
                    note(part, inherited[only]);
                    parts[only] = new;
                }
                [] | [_] => parts.push(new),
                [first, second, ..] => {
                    let problem = Code::Duplicate.says(format!(
                        "{} are inherited as {}, so it is unclear which this replaces",
                        matches.len(),
                        quote(&part.name)
                    ));
                    let problem = [first, second]
                        .iter()
                        .map(|&at| part_at(inherited[at]))
                        .fold(problem.at(layer.place(part.head)), |problem, other| {
                            problem.label(other.place(other.head), "inherited")
                        });
                    problems.push(problem.help(format!(
                        "give them labels, as in `{} \"First\": …`, or remove them all with `without`",
                        game.scopes[part.scope].name
                    )));
                    return parts;
                }
            }
        }
        let mut gone = gone.into_iter();
        parts.retain(|_| !gone.next().unwrap_or(false));
    }
    parts
}
