//! Times the evaluator alone, for the benchmark.

use super::{Project, RuleOptions};
use crate::diagnostic::Problems;
use crate::eval::{Evaluator, NoTrace, Verdict};
use crate::files::Disk;
use crate::threads::BATCH;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Reads a script, and then times working out every stat and check on this thread.
/// Also gives how many creatures are legal.
pub fn time_evaluation(script: &Path) -> Result<(Duration, usize), Problems> {
    let project = Project::open(Arc::new(Disk), vec![script.to_owned()], RuleOptions::default());
    let bestiary = project.whole_bestiary();
    if !bestiary.problems.is_empty() {
        return Err(Problems(bestiary.problems));
    }
    let (mut time, mut legal) = (Duration::ZERO, 0);
    // As in a real run, a creature is evaluated soon after it is bound.
    for first in (0..bestiary.len()).step_by(BATCH) {
        let bound = (first..bestiary.len().min(first + BATCH)).map(|member| bestiary.creature(member));
        let creatures = bound.collect::<Result<Vec<_>, _>>().map_err(Problems)?;
        let start = Instant::now();
        let verdicts = creatures.iter().map(|creature| Evaluator::<NoTrace>::run(creature).tally().verdict());
        legal += verdicts.filter(|verdict| *verdict == Verdict::Legal).count();
        time += start.elapsed();
    }
    Ok((time, legal))
}
