//! Finds which of some changes make a difference, by trying sets of them. A set is a bit for each change.

use smallvec::SmallVec;

/// Up to so many suspects, every set of them may be tried.
const TRIED_IN_FULL: usize = 8;
/// More suspects than a set has bits are not told apart.
pub const MOST_SUSPECTS: usize = u64::BITS as usize;

/// What each set that was tried gives. One that cannot be made gives nothing.
pub struct Trials<V, F> {
    results: SmallVec<[(u64, Option<V>); 6]>,
    observe: F,
    count: usize,
}

impl<V: PartialEq, F: FnMut(u64) -> Option<V>> Trials<V, F> {
    /// `old` comes of none of the changes, and `new` of them all.
    pub fn new(count: usize, old: V, new: V, observe: F) -> Self {
        let results = [(0, Some(old)), (first(count), Some(new))].into_iter().collect();
        Self { results, observe, count }
    }

    /// Whether some set gives another result with this change than without. If none can be tried, it may.
    pub fn matters(&mut self, change: usize) -> bool {
        let (bit, all) = (1 << change, first(self.count));
        let every_set = if self.count <= TRIED_IN_FULL { 1..all } else { 0..0 };
        // Going from none to all in order, some step makes a difference, so some change is always found.
        let sets = [0, all, first(change)].into_iter().chain(every_set.filter(|set| set & bit == 0));
        let mut was_tried = false;
        for set in sets {
            let (without, with) = (self.run(set & !bit), self.run(set | bit));
            if let (Some(without), Some(with)) = (&self.results[without].1, &self.results[with].1) {
                if without != with {
                    return true;
                }
                was_tried = true;
            }
        }
        !was_tried
    }

    pub fn alone(&mut self, change: usize) -> Option<&V> {
        let index = self.run(1 << change);
        self.results[index].1.as_ref()
    }

    fn run(&mut self, set: u64) -> usize {
        self.results.iter().position(|(known, _)| *known == set).unwrap_or_else(|| {
            self.results.push((set, (self.observe)(set)));
            self.results.len() - 1
        })
    }
}

/// The set of the first so many changes.
fn first(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count as u32)
}
