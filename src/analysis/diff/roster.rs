//! Matches today's creatures with those of the old side's own scripts.

use super::{Side, Sides};
use crate::creature::Bestiary;
use crate::source::{Span, normal_name};
use crate::syntax::one_line;
use crate::syntax::script::Entry;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// Which scripts the old side reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OwnScripts {
    /// Today's, but its own for a creature that its rules cannot read today's script of.
    WhereNeeded,
    Always,
}

pub struct Roster<'b, 's> {
    /// The old side's own scripts, under its rules.
    pub bestiary: &'b Bestiary<'s>,
    pub used: OwnScripts,
    /// For each of today's members that existed, which member it was.
    pub former: FxHashMap<usize, usize>,
    pub removed: Vec<usize>,
}

impl<'b, 's> Roster<'b, 's> {
    /// A creature is known by its script and name, or else by its name alone, by its very entries, or by its
    /// place in its script and most of its entries.
    pub fn new(bestiaries: Sides<&'b Bestiary<'s>>, used: OwnScripts) -> Self {
        let (mut left, mut former) = (bestiaries.map(|it| Vec::from_iter(0..it.len())), FxHashMap::default());
        for round in 0..3 {
            let key = |side: Side, member: usize| {
                let (game, declared) =
                    (bestiaries[side].game_name(member), bestiaries[side].declared(member));
                let (source, name) = (declared.entry.source(), || normal_name(&declared.name()).into_owned());
                // The name of a file in a revision starts with that revision and a colon.
                let file = source.name().rsplit(':').next();
                let entries = Span { start: declared.name_span().end, ..declared.entry.span() };
                match round {
                    0 => (file, None, name()),
                    1 => (None, Some(normal_name(game)), name()),
                    _ => (file, None, one_line(source.slice(entries))),
                }
            };
            let pairs = Sides::pair_up(|side| left[side].iter().copied(), key);
            former.extend(pairs.iter().filter_map(|pair| pair.both()).map(|both| (both.new, both.old)));
            let unmatched = || pairs.iter().filter(|pair| pair.both().is_none());
            left = Sides::each(|side| unmatched().filter_map(|pair| pair[side]).collect());
        }
        let mut removed = BTreeSet::from_iter(left.old);
        for member in left.new {
            let in_its_place = member.checked_sub(1).map_or(Some(0), |before| Some(former.get(&before)? + 1));
            let is_it = |old: &usize| {
                removed.contains(old) && is_much_alike(bestiaries, Sides { old: *old, new: member })
            };
            if let Some(old) = in_its_place.filter(is_it) {
                removed.remove(&old);
                former.insert(member, old);
            }
        }
        Self { bestiary: bestiaries.old, used, former, removed: removed.into_iter().collect() }
    }
}

/// Whether they have the same game and parents, and three in four of their entries are the same.
fn is_much_alike(bestiaries: Sides<&Bestiary>, members: Sides<usize>) -> bool {
    let declared = Sides::each(|side| bestiaries[side].declared(members[side]));
    let kin = Sides::each(|side| {
        let parents = declared[side].parents().map(|it| it.value());
        (bestiaries[side].game_name(members[side]), Vec::from_iter(parents))
    });
    let entries = declared.map(|it| {
        let mut all = FxHashSet::default();
        add_entries(it.entry, "", &mut all);
        all
    });
    let most = entries.old.len().max(entries.new.len());
    !kin.differ() && most > 0 && 4 * entries.old.intersection(&entries.new).count() >= 3 * most
}

fn add_entries(block: Entry, path: &str, all: &mut FxHashSet<String>) {
    for entry in block.entries() {
        let path = format!("{path} {}", normal_name(entry.source().slice(entry.head())));
        add_entries(entry, &path, all);
        all.insert(path);
    }
}
