//! Matches today's creatures with those of the old side's own scripts.

use super::{Side, Sides};
use crate::creature::Bestiary;
use crate::source::{Span, normal_name};
use crate::syntax::one_line;
use rustc_hash::FxHashMap;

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
    /// A creature is known by its script and name, or else by its name alone, or else by its very entries.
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
        Self { bestiary: bestiaries.old, used, former, removed: left.old }
    }
}
