//! Chooses the creatures whose problems are worth putting into words.

use crate::eval::{Tally, Verdict};
use std::collections::BTreeMap;

/// Keeps the first creatures of each verdict, so that warnings never crowd an error out.
pub struct Triage {
    limit: usize,
    troubled: BTreeMap<Verdict, Vec<usize>>,
}

impl Triage {
    /// It will choose at most `limit` creatures.
    pub fn new(limit: usize) -> Self {
        Self { limit, troubled: BTreeMap::new() }
    }

    pub fn add(&mut self, member: usize, verdict: Verdict, tally: Tally) {
        if is_troubled(tally) {
            let alike = self.troubled.entry(verdict).or_default();
            if alike.len() < self.limit {
                alike.push(member);
            }
        }
    }

    pub fn worst_first(self) -> impl Iterator<Item = usize> {
        self.troubled.into_values().rev().flatten().take(self.limit)
    }
}

/// Whether a creature has a problem that its script does not waive.
pub fn is_troubled(tally: Tally) -> bool {
    tally.total() > tally.waived
}
