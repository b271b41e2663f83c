//! What is open in a creature: the parts that it may have, and the values that each input may take.

use super::solver::{Linear, Range, Var};
use crate::creature::Revision;
use crate::eval::InstanceId;
use crate::rulebook::{Game, RowId, ScopeId, SlotId};
use crate::value::Value;

/// The creature, one of its parts, or a form of part that it may gain.
#[derive(Clone)]
pub struct Plan {
    pub scope: ScopeId,
    pub origin: Origin,
    /// How many of it there may be. Only a form with no open input may have more than one.
    pub copies: Range,
    /// Whether it is there only if the plan before it is, of which it is a copy.
    pub follows: bool,
    /// Whether the rules might allow more copies than have a plan.
    pub is_last_tried: bool,
    /// Whether the parts that its rows grant are left out of `parts`, since those rows are chosen.
    pub regrants: bool,
    pub entries: Vec<Entry>,
    pub parts: Vec<Plan>,
    /// Once it is laid out: how many of it there are, and its instance in the translator.
    pub count: Linear,
    pub instance: usize,
}

#[derive(Clone, Copy)]
pub enum Origin {
    /// With its place among its owner's parts.
    Written {
        instance: InstanceId,
        position: usize,
    },
    New,
}

/// An input that may change.
#[derive(Clone)]
pub struct Entry {
    pub slot: SlotId,
    pub significance: Significance,
    pub domain: Domain,
    /// What changes are counted from. It is blank if there is nothing to count from.
    pub before: Value,
    /// What it holds if nothing is written for it, where no choice can change that.
    pub unwritten: Option<Value>,
    /// Once it is laid out: its first variable. That for whether it is given comes just before.
    pub first: Var,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Significance {
    /// An amount, whose change counts by its size.
    Points,
    /// A word of a part's phrase.
    Word,
    Other,
}

#[derive(Clone, PartialEq)]
pub enum Domain {
    Whole { range: Range, may_be_blank: bool },
    OneOf(Vec<Value>),
}

impl Domain {
    pub fn only(&self) -> Option<Value> {
        match self {
            Self::Whole { range, may_be_blank: false } if range.is_fixed() => Some(Value::whole(range.lo)),
            Self::OneOf(values) if values.len() == 1 => Some(values[0]),
            _ => None,
        }
    }

    /// Every value, unless there are more than so many.
    pub fn values(&self, most: usize) -> Option<Vec<Value>> {
        match self {
            Self::OneOf(values) => (values.len() <= most).then(|| values.clone()),
            Self::Whole { range, may_be_blank } => (range.width() < most as i64).then(|| {
                (range.lo..=range.hi).map(Value::whole).chain(may_be_blank.then_some(Value::BLANK)).collect()
            }),
        }
    }
}

impl Entry {
    pub fn value(&self, point: &[Range]) -> Value {
        let at = |var: Var| point[var.index()].lo;
        match &self.domain {
            domain if let Some(only) = domain.only() => only,
            Domain::OneOf(values) => {
                values[(0..values.len()).position(|it| at(self.first + it) == 1).unwrap_or(0)]
            }
            Domain::Whole { may_be_blank: true, .. } if at(self.first - 1) == 0 => Value::BLANK,
            Domain::Whole { .. } => Value::whole(at(self.first)),
        }
    }

    /// The number that it holds, where `count` is that of its plan. It is 0 in a part that is not there.
    pub fn amount(&self, count: &Linear) -> Option<Linear> {
        match (&self.domain, self.domain.only()) {
            (_, Some(only)) => Some(count.times(only.as_whole()?)),
            (Domain::Whole { .. }, None) => Some(self.first.into()),
            (Domain::OneOf(_), None) => None,
        }
    }

    /// How many copies of its plan have this value, unless it is a number that is still open.
    pub fn holders(&self, count: &Linear, value: Value) -> Option<Linear> {
        match &self.domain {
            domain if let Some(only) = domain.only() => Some(count.times(i64::from(only == value))),
            Domain::OneOf(values) => Some(
                values.iter().position(|&it| it == value).map_or(0.into(), |it| (self.first + it).into()),
            ),
            Domain::Whole { may_be_blank: true, .. } if value == Value::BLANK => {
                Some(count.minus(&(self.first - 1).into()))
            }
            Domain::Whole { .. } => None,
        }
    }

    /// Gives whether that changed anything.
    fn narrow(&mut self, ranges: &[Range]) -> bool {
        let narrowed = match &self.domain {
            domain if domain.only().is_some() => return false,
            Domain::OneOf(values) => {
                let is_left = |(index, _): &(usize, &Value)| ranges[(self.first + *index).index()].hi > 0;
                Domain::OneOf(values.iter().enumerate().filter(is_left).map(|it| *it.1).collect())
            }
            &Domain::Whole { range, may_be_blank } => match range.meet(ranges[self.first.index()]) {
                range if range.is_empty() => {
                    Domain::OneOf(Vec::from_iter(may_be_blank.then_some(Value::BLANK)))
                }
                range => Domain::Whole { range, may_be_blank },
            },
        };
        std::mem::replace(&mut self.domain, narrowed) != self.domain
    }
}

impl Plan {
    pub fn new(scope: ScopeId, origin: Origin, entries: Vec<Entry>) -> Self {
        let (copies, count, parts) = (Range::only(1), 1.into(), Vec::new());
        Self {
            scope,
            origin,
            copies,
            follows: false,
            is_last_tried: false,
            regrants: matches!(origin, Origin::New),
            entries,
            parts,
            count,
            instance: 0,
        }
    }

    pub fn written(&self) -> Option<InstanceId> {
        if let Origin::Written { instance, .. } = self.origin { Some(instance) } else { None }
    }

    pub fn chooses_grant(&self, game: &Game) -> bool {
        self.granting_entries(game).next().is_some()
    }

    /// The entries whose rows can bring parts.
    pub fn granting_entries(&self, game: &Game) -> impl Iterator<Item = &Entry> {
        let grants = &game.scopes[self.scope].grants;
        self.entries
            .iter()
            .filter(|entry| grants.iter().any(|it| game.definitions[it.input].slot == entry.slot))
    }

    pub fn is_open(&self) -> bool {
        self.entries.iter().any(|entry| entry.domain.only().is_none())
    }

    /// The row that a new part is named after, if its phrase is one row and that is settled.
    pub fn naming_row(&self, game: &Game) -> Option<RowId> {
        let [word] = game.scopes[self.scope].phrase[..] else { return None };
        self.entries
            .first()
            .filter(|entry| entry.slot == game.definitions[word].slot)?
            .domain
            .only()?
            .as_row()
    }

    /// Itself and its parts, at any depth.
    pub fn all(&self) -> Vec<&Self> {
        let (mut found, mut next) = (vec![self], 0);
        while let Some(&plan) = found.get(next) {
            found.extend(&plan.parts);
            next += 1;
        }
        found
    }

    /// Every entry at any depth, with its plan.
    pub fn all_entries(&self) -> impl Iterator<Item = (&Self, &Entry)> {
        self.all().into_iter().flat_map(|plan| plan.entries.iter().map(move |entry| (plan, entry)))
    }

    /// Takes what the ranges of its variables leave of its inputs. Gives whether that changed anything.
    pub fn narrow(&mut self, ranges: &[Range]) -> bool {
        let mut has_changed = false;
        self.entries.iter_mut().for_each(|entry| has_changed |= entry.narrow(ranges));
        self.parts.iter_mut().for_each(|part| has_changed |= part.narrow(ranges));
        if self.entries.iter().any(|entry| entry.domain == Domain::OneOf(Vec::new())) {
            self.rule_out();
        }
        // What can only stay as it is needs no more thought. A word still names its part.
        self.entries.retain(|entry| {
            entry.significance == Significance::Word
                || entry.unwritten.is_none()
                || entry.domain.only() != entry.unwritten
        });
        has_changed
    }

    pub fn rule_out(&mut self) {
        (self.copies, self.entries, self.parts) = (Range::only(0), Vec::new(), Vec::new());
    }

    /// What a point at which every decision is fixed changes.
    pub fn revision(&self, point: &[Range]) -> Revision {
        let mut revision = Revision::default();
        for (index, entry) in self.entries.iter().enumerate() {
            let value = entry.value(point);
            let names_new_part =
                self.written().is_none() && index == 0 && entry.significance == Significance::Word;
            if names_new_part || entry.unwritten != Some(value) && value != Value::BLANK {
                revision.inputs.push((entry.slot, value));
            }
        }
        for part in &self.parts {
            match (part.origin, part.count.range(point).lo) {
                (Origin::New, 0) => {}
                (Origin::New, count) => {
                    revision.added.extend(vec![(part.scope, part.revision(point)); count as usize])
                }
                (Origin::Written { position, .. }, 0) => revision.parts.push((position, None)),
                (Origin::Written { position, .. }, _) => {
                    let inner = part.revision(point);
                    revision.parts.extend((!inner.is_empty()).then_some((position, Some(inner))));
                }
            }
        }
        revision
    }
}
