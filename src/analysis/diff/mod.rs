//! What a rule change does: the same creatures under two versions of the rules.
//!
//! A [`Comparison`] takes two bestiaries that are made from the same scripts and choices. Its batches,
//! which any thread can work out, add up to a [`Diff`].

mod blame;
mod blocks;
mod causes;
mod comparison;
mod counterparts;
mod creature;
mod entries;
mod games;
mod groups;
mod mistakes;
mod mixture;
mod problems;
mod reads;
mod renamed_rows;
mod renamed_rules;
mod roster;
mod rules;
mod shape;
mod sides;
mod stats;
mod tables;

pub use comparison::Comparison;
pub use groups::{Case, Group, Move, Shift, Subject};
pub use roster::OwnScripts;
pub use sides::{Side, Sides};
pub use stats::{MovedStat, Transition};

use crate::diagnostic::Problem;
use crate::eval::Verdict;
use crate::rulebook::define_ids;
use crate::source::Place;
use crate::threads::BATCH;
use crate::value::Figure;
use index_vec::{IndexVec, index_vec};
use rayon::prelude::*;
use smallvec::SmallVec;
use std::cmp::Reverse;

define_ids! {
    RuleChangeId;
}

pub type RuleChanges = IndexVec<RuleChangeId, RuleChange>;
/// In order.
pub type Causes = SmallVec<[RuleChangeId; 4]>;

#[derive(Clone, Debug, Default)]
pub struct Diff<'s> {
    pub rules: RuleChanges,
    /// The creatures whose game could be loaded on both sides.
    pub compared: usize,
    /// In the order of the scripts.
    pub changed: Vec<CreatureChange<'s>>,
    /// Those that neither side can read, each with its first problem.
    pub unreadable: Vec<(String, Problem)>,
    /// What became of creatures, beside their numbers. Only a new one is told where the scripts are not compared.
    pub fates: Vec<(Fate, Listed<'s>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    New,
    Removed,
    Renamed,
    /// Its script says something else, or that of something that it inherits or names.
    Edited,
}

#[derive(Clone, Debug)]
pub struct Listed<'s> {
    pub name: String,
    /// The name that it had, if that is another.
    pub former_name: Option<String>,
    pub game: &'s str,
    pub place: Place,
    pub verdict: Verdict,
}

#[derive(Clone, Debug)]
pub struct RuleChange {
    /// `sizes.Large.health`, `rulings.power rounding`, `power.roll`, or a check's code.
    pub name: String,
    /// Its name for a player: `Large: Health`.
    pub label: String,
    /// The title of the table that it is in.
    pub table: Option<String>,
    pub kind: RuleKind,
    pub game: String,
    /// What each side says. One that lacks it, or leaves a cell blank, says nothing.
    pub says: Sides<Option<Figure>>,
    /// A cell as it is typed, if that is a percentage or a decimal, which `says` would make a fraction.
    pub typed: Sides<Option<String>>,
    /// Where the new side has it, or else the old.
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    Table,
    Column,
    Row,
    Cell,
    Ruling,
    Part,
    Input,
    /// A stat, a let or a function.
    Definition,
    Check,
    /// Something that every creature starts with.
    Start,
    /// A row's name or aliases, or a column's type.
    Wording,
    /// The order of rows, which is no change unless a formula depends on it.
    Order,
    /// A row, column, table, part, input or stat under another name.
    Rename,
    /// No rule, but an edit to the creature itself.
    Script,
}

#[derive(Clone, Debug)]
pub struct CreatureChange<'s> {
    pub game: &'s str,
    pub place: Place,
    pub verdict: Sides<Verdict>,
    /// If a side cannot read its script, this has a name and nothing else.
    pub creature: PartChange<'s>,
    pub problems: Vec<ProblemChange>,
    /// Stat blocks are compared only where the scripts are.
    pub block: Option<Box<BlockChange>>,
}

#[derive(Clone, Debug)]
pub struct BlockChange {
    pub facts: Vec<FactChange>,
    pub causes: Causes,
}

#[derive(Clone, Debug)]
pub struct FactChange {
    /// The line under the creature's name has none.
    pub section: String,
    pub label: Option<String>,
    /// As the stat block words it.
    pub figure: Sides<Option<Figure>>,
}

/// What changed in a creature, or in one of its parts.
#[derive(Clone, Debug, Default)]
pub struct PartChange<'s> {
    /// The kind of part, in `snake_case`.
    pub kind: &'s str,
    pub name: String,
    /// Its name as `explain` takes it: `Bite#2` if several share one, and `Bite#2.Venom` inside such a part.
    pub label: String,
    /// Its place among the parts of its kind, from 0: on the new side, unless only the old has it.
    pub index: Option<usize>,
    /// If only one side has it: which, and why.
    pub only: Option<(Side, Causes)>,
    pub stats: Vec<StatChange<'s>>,
    pub parts: Vec<PartChange<'s>>,
}

#[derive(Clone, Debug)]
pub struct StatChange<'s> {
    pub key: &'s str,
    /// A side on which it does not apply has none.
    pub figure: Sides<Option<Figure>>,
    pub causes: Causes,
    /// There are none if it has one cause.
    pub shares: Vec<Share>,
}

/// What one cause does to a stat with no other change. Changes that cannot be tried apart count as one.
#[derive(Clone, Debug)]
pub struct Share {
    pub causes: Causes,
    pub figure: Sides<Option<Figure>>,
}

/// A problem that only one side has.
#[derive(Clone, Debug)]
pub struct ProblemChange {
    pub only: Side,
    pub problem: Problem,
    pub causes: Causes,
}

impl Diff<'_> {
    /// Adds the creatures of a later batch.
    pub fn add(&mut self, batch: Self) {
        self.compared += batch.compared;
        self.changed.extend(batch.changed);
        self.unreadable.extend(batch.unreadable);
        self.fates.extend(batch.fates);
    }

    pub fn with_fate(&self, fate: Fate) -> impl Iterator<Item = &Listed<'_>> {
        self.fates.iter().filter(move |(own, _)| *own == fate).map(|(_, creature)| creature)
    }

    /// The rule changes to report, each with how many creatures it changed.
    pub fn rule_changes(&self) -> Vec<(&RuleChange, usize)> {
        let causes: Vec<Causes> =
            self.changed.par_iter().with_min_len(BATCH).map(CreatureChange::causes).collect();
        let mut counts = index_vec![0; self.rules.len()];
        causes.iter().flatten().for_each(|&cause| counts[cause] += 1);
        self.rules
            .iter()
            .zip(counts)
            .filter(|(rule, count)| {
                rule.kind != RuleKind::Script && (rule.kind != RuleKind::Order || *count > 0)
            })
            .collect()
    }

    /// The creatures that have this verdict now, and had another.
    pub fn became(&self, verdict: Verdict) -> impl Iterator<Item = &CreatureChange<'_>> {
        self.changed.iter().filter(move |change| change.new_verdict() == Some(verdict))
    }

    /// Puts first the creatures whose verdict changed, the worst of them first.
    pub fn sort_by_verdict(&mut self) {
        self.changed.sort_by_key(|change| Reverse(change.new_verdict()));
    }

    /// Whether some creature cannot be read or worked out under the new rules.
    pub fn has_unreadable(&self) -> bool {
        !self.unreadable.is_empty()
            || self.with_fate(Fate::New).any(|creature| creature.verdict == Verdict::Unreadable)
            || self.changed.iter().any(|change| change.verdict.new == Verdict::Unreadable)
    }
}

impl<'s> CreatureChange<'s> {
    /// There is none if it has not changed.
    fn new_verdict(&self) -> Option<Verdict> {
        self.verdict.differ().then_some(self.verdict.new)
    }

    pub fn causes(&self) -> Causes {
        let mut causes = self.block.as_ref().map(|block| block.causes.clone()).unwrap_or_default();
        self.problems.iter().for_each(|problem| causes::merge(&mut causes, &problem.causes));
        self.creature.gather_causes(&mut causes);
        causes
    }

    /// Its own stats and then those of its parts, each after the part's label.
    pub fn stats(&self) -> Vec<(Option<&str>, &StatChange<'s>)> {
        let (mut stats, mut waiting) = (Vec::new(), vec![(None, &self.creature)]);
        while let Some((label, change)) = waiting.pop() {
            stats.extend(change.stats.iter().map(|stat| (label, stat)));
            waiting.extend(change.parts.iter().rev().map(|part| (Some(&*part.label), part)));
        }
        stats
    }
}

impl RuleChange {
    /// The side that has it, if it was added or removed.
    pub fn only(&self) -> Option<Side> {
        let only = Side::BOTH.into_iter().find(|side| self.says[side.other()].is_none());
        only.filter(|_| self.kind != RuleKind::Cell)
    }
}

impl PartChange<'_> {
    pub fn is_empty(&self) -> bool {
        self.only.is_none() && self.stats.is_empty() && self.parts.is_empty()
    }

    /// Says which of its namesakes it is, counted from 1.
    fn number(&mut self, number: usize) {
        self.label = format!("{}#{number}", self.name);
        self.parts.iter_mut().for_each(|inner| inner.put_inside(&self.label));
    }

    fn put_inside(&mut self, outer: &str) {
        self.label = format!("{outer}.{}", self.label);
        self.parts.iter_mut().for_each(|inner| inner.put_inside(outer));
    }

    fn gather_causes(&self, all: &mut Causes) {
        let own =
            self.stats.iter().map(|stat| &stat.causes).chain(self.only.as_ref().map(|(_, causes)| causes));
        own.for_each(|causes| causes::merge(all, causes));
        self.parts.iter().for_each(|part| part.gather_causes(all));
    }
}
