//! A diff stat by stat, whatever the causes.

use super::{Case, CreatureChange, Diff, RuleChangeId, Sides, Subject};
use crate::value::{Figure, Number};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// One stat, of creatures or of a kind of part, wherever it moved.
pub struct MovedStat<'d> {
    /// The kind of part, if it is a part's.
    pub part: Option<&'d str>,
    pub key: &'d str,
    pub causes: BTreeSet<RuleChangeId>,
    /// In the order of the creatures.
    cases: Vec<Case<'d>>,
}

/// An old and a new figure, and the creatures that went from the one to the other.
pub struct Transition<'d> {
    pub figure: &'d Sides<Option<Figure>>,
    pub first: &'d CreatureChange<'d>,
    pub creatures: usize,
}

impl Diff<'_> {
    /// Those that moved for the most creatures come first.
    pub fn moved_stats(&self) -> Vec<MovedStat<'_>> {
        let mut stats = BTreeMap::new();
        for group in self.groups() {
            for moved in group.moves {
                let Subject::Stat(part, key) = moved.subject else { continue };
                let empty = || MovedStat { part, key, causes: BTreeSet::new(), cases: Vec::new() };
                let stat = stats.entry(moved.subject).or_insert_with(empty);
                stat.causes.extend(group.causes);
                stat.cases.extend(moved.cases);
            }
        }
        let mut stats: Vec<_> = stats.into_values().collect();
        stats.iter_mut().for_each(|stat| stat.cases.sort_by_key(|case| case.position));
        stats.sort_by_cached_key(|stat| Reverse(stat.creatures()));
        stats
    }
}

impl<'d> MovedStat<'d> {
    pub fn creatures(&self) -> usize {
        count_creatures(self.cases.iter())
    }

    /// Those between figures that have a size, the commonest first.
    pub fn transitions(&self) -> Vec<Transition<'d>> {
        let mut alike: FxHashMap<_, Vec<&Case>> = FxHashMap::default();
        for case in &self.cases {
            if let Some(figure) = case.figure.filter(|figure| figure.sizes().is_some()) {
                alike.entry(figure).or_default().push(case);
            }
        }
        let transition = |(figure, cases): (_, Vec<&Case<'d>>)| Transition {
            figure,
            first: cases[0].creature,
            creatures: count_creatures(cases.into_iter()),
        };
        let mut transitions: Vec<_> = alike.into_iter().map(transition).collect();
        transitions.sort_by_cached_key(|it| (Reverse(it.creatures), it.order()));
        transitions
    }
}

impl Transition<'_> {
    /// By the old figure, and then by the new.
    pub fn order(&self) -> impl Ord + use<> {
        [&self.figure.old, &self.figure.new]
            .map(|figure| figure.as_ref().map(|it| (it.measure(), it.to_string())))
    }
}

impl Sides<Option<Figure>> {
    /// A number's size is itself, and a roll's is its mean.
    pub fn sizes(&self) -> Option<Sides<Number>> {
        Sides::each(|side| self[side].as_ref().and_then(Figure::measure)).both()
    }
}

/// A stat of a part can move several times in one creature. The cases are in the order of the creatures.
fn count_creatures<'c, 'd: 'c>(cases: impl Iterator<Item = &'c Case<'d>>) -> usize {
    let mut last = None;
    cases.filter(|case| last.replace(case.position) != Some(case.position)).count()
}
