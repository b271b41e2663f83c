//! Finds why something differs. The suspects are the rule changes that it read, on either side.
//! A suspect is a cause if the creature, worked out again with and without it, differs.

use super::blame::{MOST_SUSPECTS, Trials};
use super::entries::Edits;
use super::games::GamePair;
use super::mixture::Mixture;
use super::reads::{Kept, Reader, Reads};
use super::{Causes, RuleChange, RuleChangeId, RuleChanges, RuleKind, Share, Side, Sides};
use crate::creature::Creature;
use crate::eval::{Evaluator, InstanceId};
use crate::rulebook::SlotId;
use crate::value::Figure;
use smallvec::{SmallVec, smallvec};

/// A creature keeps so many of its mixtures, for its other stats.
const MIXTURES_KEPT: usize = 32;

pub type Mixed<'a> = Evaluator<'a, Mixture<'a>>;

pub struct CauseFinder<'a> {
    pub pair: &'a GamePair<'a>,
    pub rules: &'a RuleChanges,
    pub creatures: Sides<Option<&'a Creature<'a>>>,
    /// There are none if both sides read the same script.
    edits: Option<&'a Edits>,
    /// Made when first needed, which for most creatures is never.
    readers: Sides<Option<Box<Reader<'a>>>>,
    mixtures: Vec<(Side, Mixed<'a>)>,
}

/// Changes that are tried as one.
struct Suspect {
    /// One that has a stand-in. With none, this is all that cannot be swapped: the choice of side itself.
    swapped: Option<RuleChangeId>,
    changes: Causes,
}

pub fn merge(causes: &mut Causes, more: &[RuleChangeId]) {
    for cause in more {
        if let Err(position) = causes.binary_search(cause) {
            causes.insert(position, *cause);
        }
    }
}

impl<'a> CauseFinder<'a> {
    pub fn new(
        pair: &'a GamePair<'a>,
        rules: &'a RuleChanges,
        creatures: Sides<Option<&'a Creature<'a>>>,
        edits: Option<&'a Edits>,
    ) -> Self {
        Self { pair, rules, creatures, edits, readers: Sides::default(), mixtures: Vec::new() }
    }

    /// The address is an instance and a slot. Where there are several causes, also gives what each does alone.
    pub fn of_stat(
        &mut self,
        address: Sides<Option<(InstanceId, SlotId)>>,
        figure: &Sides<Option<Figure>>,
    ) -> (Causes, Vec<Share>) {
        let read = self.search(|side, reader| {
            address[side].into_iter().for_each(|(instance, slot)| _ = reader.read(instance, slot));
            reader.tracer.take()
        });
        if read.len() < 2 {
            return (self.or_all(read, RuleChange::reads_scripts), Vec::new());
        }
        let respelling = &self.pair.respelling;
        let observe = |finder: &mut Self, side: Side, swapped| {
            let (instance, slot) = address[side]?;
            let mixed = finder.kept_mixture(side, swapped);
            let value = mixed.read(instance, slot);
            // A renamed row is the same value under either name.
            match (mixed.figure(value), &figure.old) {
                (Some(Figure::Text(new)), Some(Figure::Text(old))) if respelling.is_same(old, &new) => {
                    figure.old.clone()
                }
                (found, _) => found,
            }
        };
        let mut shares = Vec::new();
        let causes = self.narrow(read, figure.clone(), observe, |causes, alone| {
            let figure = Sides { old: figure.old.clone(), new: alone.clone() };
            shares.push(Share { causes: causes.clone(), figure });
        });
        shares.sort_by(|a, b| a.causes.cmp(&b.causes));
        (causes, shares)
    }

    /// Why only this side has a part.
    pub fn of_part(&mut self, only: Side, part: InstanceId) -> Causes {
        let causes = self.search(|side, reader| {
            if side == only { reader.tracer.noted(Kept::Part(part)).into() } else { Causes::new() }
        });
        // The other side may start with a `without`, or read the same phrase as other rows.
        self.or_all(causes, |rule| rule.reads_scripts() || rule.kind == RuleKind::Row)
    }

    /// Those of the changes that were `read` that make a difference to what `observe` sees on a side, with some
    /// changes swapped. If there are several, `share` is told what each gives alone.
    pub fn narrow<V: PartialEq>(
        &mut self,
        read: Causes,
        ends: Sides<V>,
        mut observe: impl FnMut(&mut Self, Side, Causes) -> V,
        mut share: impl FnMut(&Causes, &V),
    ) -> Causes {
        let suspects = self.suspects(&read);
        match &suspects[..] {
            [only] => return only.changes.clone(),
            all if all.is_empty() || all.len() > MOST_SUSPECTS => return read,
            _ => {}
        }
        let mut trials = Trials::new(suspects.len(), ends.old, ends.new, |set| {
            let mut mixtures =
                Side::BOTH.into_iter().filter_map(|it| Some((it, self.swaps(&suspects, set, it)?)));
            let (side, swapped) = mixtures.next()?;
            Some(observe(self, side, swapped))
        });
        let guilty: SmallVec<[usize; 4]> = (0..suspects.len()).filter(|&it| trials.matters(it)).collect();
        let mut causes = Causes::new();
        for &index in &guilty {
            merge(&mut causes, &suspects[index].changes);
            if guilty.len() > 1
                && let Some(alone) = trials.alone(index)
            {
                share(&suspects[index].changes, alone);
            }
        }
        if causes.is_empty() { read } else { causes }
    }

    fn suspects(&self, read: &[RuleChangeId]) -> SmallVec<[Suspect; 4]> {
        let (swapped, rest): (Causes, Causes) = read.iter().copied().partition(|&it| self.pair.can_swap(it));
        let mut suspects: SmallVec<[Suspect; 4]> =
            swapped.iter().map(|&it| Suspect { swapped: Some(it), changes: smallvec![it] }).collect();
        let mut changes = Causes::new();
        for change in rest {
            let mut readers = Side::BOTH.into_iter().filter_map(|side| self.readers[side].as_ref());
            let formula = readers.find_map(|reader| reader.tracer.brought_by.get(&change));
            match formula.and_then(|formula| swapped.binary_search(formula).ok()) {
                Some(index) => merge(&mut suspects[index].changes, &[change]),
                None => changes.push(change),
            }
        }
        // A row's spelling and the order of rows touch much and seldom matter.
        if changes.iter().any(|&change| !self.rules[change].kind.is_last_resort()) {
            changes.retain(|change| !self.rules[*change].kind.is_last_resort());
        }
        suspects.extend((!changes.is_empty()).then_some(Suspect { swapped: None, changes }));
        suspects
    }

    /// What a side must take from the other so that just this set of the suspects is new, if it can.
    fn swaps(&self, suspects: &[Suspect], set: u64, side: Side) -> Option<Causes> {
        let differs = |(index, _): &(usize, &Suspect)| (set >> index & 1 == 1) != (side == Side::New);
        let swap = |(_, suspect): (usize, &Suspect)| {
            suspect.swapped.filter(|change| self.pair.stand_ins[side].changes.contains(change))
        };
        suspects.iter().enumerate().filter(differs).map(swap).collect()
    }

    /// A side's creature with nothing worked out yet.
    pub fn mixture(&self, side: Side, swapped: Causes) -> Mixed<'a> {
        let mut mixed = Mixed::new(self.pair.games[side]);
        self.creatures[side].into_iter().for_each(|creature| _ = mixed.add(creature));
        (mixed.tracer.stand_ins, mixed.tracer.swapped) = (Some(&self.pair.stand_ins[side]), swapped);
        mixed
    }

    pub fn kept_mixture(&mut self, side: Side, swapped: Causes) -> &mut Mixed<'a> {
        let known = self.mixtures.iter().position(|(own, it)| *own == side && it.tracer.swapped == swapped);
        let index = known.unwrap_or_else(|| {
            self.mixtures.truncate(MIXTURES_KEPT);
            self.mixtures.push((side, self.mixture(side, swapped)));
            self.mixtures.len() - 1
        });
        &mut self.mixtures[index].1
    }

    /// What happens before any evaluation may leave no read, so then all that could have done it is named.
    pub fn or_all(&self, causes: Causes, is_suspect: impl Fn(&RuleChange) -> bool) -> Causes {
        match self.edits {
            _ if !causes.is_empty() => causes,
            Some(edits) if !edits.is_empty() => smallvec![self.pair.script],
            _ => self.pair.changes.iter().filter(|&change| is_suspect(&self.rules[change])).collect(),
        }
    }

    pub fn has_other_remarks(&self) -> bool {
        self.edits.is_some_and(|edits| edits.has_other_remarks)
    }

    /// The suspects of something that is known to differ.
    pub fn search(&mut self, look: impl FnMut(Side, &mut Reader<'a>) -> Causes) -> Causes {
        if self.pair.changes.len() == 1 && self.edits.is_none_or(Edits::is_empty) {
            return self.pair.changes.iter().collect();
        }
        self.read(look)
    }

    /// All that `look` finds, on both sides.
    pub fn read(&mut self, mut look: impl FnMut(Side, &mut Reader<'a>) -> Causes) -> Causes {
        let mut causes = Causes::new();
        for (side, creature) in self.creatures.present() {
            let start = || {
                let mut reader =
                    Reads::start(self.pair.games[side], creature, &self.pair.marks[side], self.rules);
                let edited = self.edits.iter().flat_map(|edits| &edits.edited[side]);
                edited.for_each(|&kept| reader.tracer.note(kept, &[self.pair.script]));
                Box::new(reader)
            };
            merge(&mut causes, &look(side, self.readers[side].get_or_insert_with(start)));
        }
        causes
    }
}

impl RuleChange {
    /// Whether it can change what a script means.
    pub(super) fn reads_scripts(&self) -> bool {
        use RuleKind::{Input, Part, Rename, Start, Wording};
        matches!(self.kind, Input | Part | Start | Wording | Rename)
    }

    pub(super) fn is_new_formula(&self) -> bool {
        matches!(self.kind, RuleKind::Cell | RuleKind::Definition | RuleKind::Input) && self.only().is_none()
    }

    /// Whether it is added or removed, and does nothing until a formula names it.
    pub(super) fn is_lone_declaration(&self) -> bool {
        use RuleKind::{Column, Definition, Input, Part, Ruling, Table};
        matches!(self.kind, Table | Column | Ruling | Definition | Input | Part) && self.only().is_some()
    }
}
