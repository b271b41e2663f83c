//! A long list of names, of which only the first few are shown.

use std::fmt;

/// A line names this many, and counts the rest.
const NAMES_LISTED: usize = 3;
/// What a page keeps of a list behind its fold.
const MOST_FOLDED: usize = 1_000;

/// How much of a long list a report holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Length {
    Short,
    /// Short, with the rest at hand for a reader who opens it.
    Folded,
    All,
}

#[derive(Clone)]
pub struct Names {
    pub shown: String,
    /// How many are not shown.
    pub more: usize,
    /// The first of those.
    pub folded: Vec<String>,
}

impl Names {
    pub fn of<T>(items: &[T], length: Length, name: impl Fn(&T) -> String) -> Self {
        // "And 1 more" is no shorter than the name.
        let is_whole = length == Length::All || items.len() <= NAMES_LISTED + 1;
        let (shown, rest) = items.split_at(if is_whole { items.len() } else { NAMES_LISTED });
        Self {
            shown: shown.iter().map(&name).collect::<Vec<_>>().join(", "),
            more: rest.len(),
            folded: rest.iter().take(length.folded()).map(&name).collect(),
        }
    }
}

impl Length {
    pub fn folded(self) -> usize {
        if self == Self::Folded { MOST_FOLDED } else { 0 }
    }
}

impl fmt::Display for Names {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.more {
            0 => f.write_str(&self.shown),
            more => write!(f, "{} and {more} more", self.shown),
        }
    }
}
