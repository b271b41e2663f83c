//! How long a search may take, and who hears of its progress.

use crate::value::Figure;
use rayon::prelude::*;
use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

/// With no clock, each branch of a search counts as this long.
const BRANCH_TIME: Duration = Duration::from_micros(500);
/// A search always gets so many branches, so that an easy one is never lost to a hard one before it.
const LEAST_BRANCHES: u32 = 100;
/// One of many searches may take this share of the time limit.
const SHARE: usize = 8;

/// The default has no clock and no threads, and so runs anywhere.
#[derive(Clone, Copy)]
pub struct Control<'c> {
    /// For the whole request.
    pub time_limit: Duration,
    /// The time since the request began. With none, the work done stands for it.
    pub clock: Option<&'c (dyn Fn() -> Duration + Sync)>,
    /// Is called often, from any thread.
    pub progress: Option<&'c (dyn Fn(Progress) + Sync)>,
    pub uses_threads: bool,
    /// Counts the searches that run out of time.
    pub timeouts: Option<&'c AtomicUsize>,
}

pub enum Progress {
    /// So many of the request's searches are done, out of so many.
    Done(usize, usize),
    /// The one search goes on, with its goal at this value so far.
    Best(Option<Figure>),
}

/// The time of one search.
pub(super) struct Timer<'c> {
    pub control: &'c Control<'c>,
    deadline: Duration,
    branches: Cell<u32>,
    has_run_out: Cell<bool>,
    /// Whether it is the only search of its request.
    pub is_alone: bool,
}

impl Default for Control<'_> {
    fn default() -> Self {
        Self {
            time_limit: Duration::from_secs(10),
            clock: None,
            progress: None,
            uses_threads: false,
            timeouts: None,
        }
    }
}

impl Control<'_> {
    /// For one of so many searches, which starts now.
    pub(super) fn timer(&self, searches: usize) -> Timer<'_> {
        let now = self.clock.map_or(Duration::ZERO, |clock| clock());
        let share = self.time_limit / searches.clamp(1, SHARE) as u32;
        let deadline = now.saturating_add(share).min(self.time_limit);
        Timer {
            control: self,
            deadline,
            branches: Cell::new(0),
            has_run_out: Cell::new(false),
            is_alone: searches == 1,
        }
    }

    pub(super) fn tell(&self, progress: Progress) {
        if let Some(listener) = self.progress {
            listener(progress);
        }
    }

    /// Does the work for each item, and keeps their order.
    pub(super) fn each<I: Sync, R: Send>(&self, items: &[I], work: impl Fn(&I) -> R + Sync) -> Vec<R> {
        let done = AtomicUsize::new(0);
        let work = |item: &I| {
            let result = work(item);
            self.tell(Progress::Done(done.fetch_add(1, Ordering::Relaxed) + 1, items.len()));
            result
        };
        if self.uses_threads {
            items.par_iter().map(work).collect()
        } else {
            items.iter().map(work).collect()
        }
    }
}

impl Timer<'_> {
    /// The same deadline, with the least number of branches still to come.
    pub fn afresh(&self) -> Self {
        Self { branches: Cell::new(0), has_run_out: Cell::new(false), ..*self }
    }

    /// Whether there is time for one more branch.
    pub fn proceed(&self) -> bool {
        let branches = self.branches.get().saturating_add(1);
        self.branches.set(branches);
        let has_time = branches <= LEAST_BRANCHES
            || self.control.clock.map_or(BRANCH_TIME * branches, |clock| clock()) < self.deadline;
        if !has_time
            && !self.has_run_out.replace(true)
            && let Some(timeouts) = self.control.timeouts
        {
            timeouts.fetch_add(1, Ordering::Relaxed);
        }
        has_time
    }
}
