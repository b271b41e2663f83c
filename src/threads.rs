//! Spreads creatures over threads, and keeps their order. Also locks what the threads share.

use rayon::prelude::*;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub const BATCH: usize = 128;
/// Results are handed on in waves of this many batches for each thread, so that they are never all in memory.
const WAVE: usize = 16;
/// Room for the parser, so that a formula in a script needs no stack of its own.
pub const THREAD_STACK: usize = 8 << 20;

/// Is told, from any thread, that so many more creatures are done.
pub type Advance<'a> = &'a (dyn Fn(usize) + Sync);

/// Starts the threads, unless that is done. `RAYON_NUM_THREADS` sets how many.
pub fn use_threads() {
    // It fails only if they are running already.
    let _ = rayon::ThreadPoolBuilder::new().stack_size(THREAD_STACK).build_global();
}

/// Does `work` on batches of `0..count`, and gives `take` each result in order.
pub fn in_order<T: Send, E>(
    count: usize,
    work: impl Fn(Range<usize>) -> T + Sync,
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    if count <= BATCH {
        return take(work(0..count));
    }
    let batches: Vec<Range<usize>> =
        (0..count).step_by(BATCH).map(|start| start..count.min(start + BATCH)).collect();
    for wave in batches.chunks(WAVE * rayon::current_num_threads()) {
        let results: Vec<T> = wave.par_iter().map(|batch| work(batch.clone())).collect();
        results.into_iter().try_for_each(&mut take)?;
    }
    Ok(())
}

/// A panic on one thread does not lock the others out.
pub fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
