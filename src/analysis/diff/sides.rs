//! Something under the old rules, and the same under the new.

use rustc_hash::FxHashMap;
use serde::Serialize;
use std::hash::Hash;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Old,
    New,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Sides<T> {
    pub old: T,
    pub new: T,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Old, Self::New];

    pub fn other(self) -> Self {
        if self == Self::Old { Self::New } else { Self::Old }
    }
}

impl<T> Sides<T> {
    pub fn each(mut make: impl FnMut(Side) -> T) -> Self {
        Self { old: make(Side::Old), new: make(Side::New) }
    }

    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Sides<U> {
        Sides { old: change(self.old), new: change(self.new) }
    }

    pub fn differ(&self) -> bool
    where
        T: PartialEq,
    {
        self.old != self.new
    }
}

impl<T: Copy> Sides<Option<T>> {
    /// Matches the items of two lists by key, in the order of the new list. Equal keys match in turn.
    pub fn pair_up<K: Hash + Eq, I: IntoIterator<Item = T>>(
        items: impl Fn(Side) -> I,
        key: impl Fn(Side, T) -> K,
    ) -> Vec<Self> {
        let mut pairs: Vec<Self> =
            items(Side::New).into_iter().map(|new| Self { old: None, new: Some(new) }).collect();
        let mut waiting: FxHashMap<K, Vec<usize>> = FxHashMap::default();
        for (index, new) in
            pairs.iter().enumerate().rev().filter_map(|(index, pair)| Some((index, pair.new?)))
        {
            waiting.entry(key(Side::New, new)).or_default().push(index);
        }
        for old in items(Side::Old) {
            match waiting.get_mut(&key(Side::Old, old)).and_then(Vec::pop) {
                Some(index) => pairs[index].old = Some(old),
                None => pairs.push(Self { old: Some(old), new: None }),
            }
        }
        pairs
    }

    pub fn both(self) -> Option<Sides<T>> {
        Some(Sides { old: self.old?, new: self.new? })
    }

    /// The sides that have it, the new one first.
    pub fn present(self) -> impl Iterator<Item = (Side, T)> {
        [Side::New, Side::Old].into_iter().filter_map(move |side| Some((side, self[side]?)))
    }

    /// The side that has it, if the other does not.
    pub fn only(self) -> Option<(Side, T)> {
        self.present().next().filter(|_| self.both().is_none())
    }

    pub fn map_present<U>(self, mut change: impl FnMut(Side, T) -> U) -> Sides<Option<U>> {
        Sides::each(|side| self[side].map(|item| change(side, item)))
    }
}

impl<T> Index<Side> for Sides<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        if side == Side::Old { &self.old } else { &self.new }
    }
}

impl<T> IndexMut<Side> for Sides<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        if side == Side::Old { &mut self.old } else { &mut self.new }
    }
}
