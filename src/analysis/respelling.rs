//! Tells whether two texts are the same apart from some names that have changed.

use crate::source::normal_name;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::cmp::Reverse;

#[derive(Default)]
pub struct Respelling {
    /// By first word, longest first: the words of a name, old or new, and the new name.
    names: FxHashMap<String, Vec<(Vec<String>, String)>>,
}

impl Respelling {
    pub fn add(&mut self, old: &str, new: &str) {
        let normal = words(&normal_name(new)).collect::<Vec<_>>().join(" ");
        for name in [old, new] {
            let name: Vec<String> = words(&normal_name(name)).map(str::to_owned).collect();
            let Some(first) = name.first() else { continue };
            let alike = self.names.entry(first.clone()).or_default();
            alike.push((name, normal.clone()));
            alike.sort_by_key(|(name, _)| Reverse(name.len()));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// The one spelling that a text shares with itself under the new names.
    pub fn normal<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let normal = normal_name(text);
        if self.names.is_empty() {
            return normal;
        }
        let (all, mut respelt): (Vec<&str>, Vec<&str>) = (words(&normal).collect(), Vec::new());
        let mut rest = &all[..];
        while let Some(&first) = rest.first() {
            let mut names = self.names.get(first).into_iter().flatten();
            let found = names.find(|(name, _)| rest.get(..name.len()).is_some_and(|start| start == name));
            let (length, spelling) = found.map_or((1, first), |(name, new)| (name.len(), new));
            respelt.push(spelling);
            rest = &rest[length..];
        }
        respelt.join(" ").into()
    }

    /// The same in any order, as a line may list things by name.
    pub fn words_of(&self, line: &str) -> Vec<String> {
        let mut words: Vec<String> = self.normal(line).split(' ').map(str::to_owned).collect();
        words.sort();
        words
    }

    /// Texts that hold no changed name must be the very same.
    pub fn is_same(&self, old: &str, new: &str) -> bool {
        let may_hold_name = || words(&normal_name(old)).any(|word| self.names.contains_key(word));
        old == new || !self.names.is_empty() && may_hold_name() && self.normal(old) == self.normal(new)
    }
}

/// Runs of letters and digits, and each sign but a quote, which a new name may need and the old one not.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split_inclusive(|c: char| !c.is_alphanumeric()).flat_map(|piece| {
        let (word, sign) = piece.split_at(piece.trim_end_matches(|c: char| !c.is_alphanumeric()).len());
        [word, sign]
    });
    pieces.filter(|word| !matches!(*word, "" | " " | "\""))
}
