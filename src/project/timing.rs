//! Times the evaluator alone, for the benchmark.

use super::{Disk, Project, RuleOptions};
use crate::creature::Choices;
use crate::diagnostic::Problems;
use crate::eval::{Evaluator, NoTrace, Verdict};
use std::path::Path;
use std::time::{Duration, Instant};

/// Reads a script, and then times working out every stat and check on this thread.
/// Also gives how many creatures are legal.
pub fn time_evaluation(script: &Path) -> Result<(Duration, usize), Problems> {
    let (project, choices) =
        (Project::open(&Disk, &[script.to_owned()], &RuleOptions::default()), Choices::default());
    let bestiary = project.bestiary(&choices);
    if !bestiary.problems.is_empty() {
        return Err(Problems(bestiary.problems));
    }
    let bound = (0..bestiary.len()).map(|member| bestiary.creature(member));
    let creatures = bound.collect::<Result<Vec<_>, _>>().map_err(Problems)?;
    let start = Instant::now();
    let verdicts = creatures.iter().map(|creature| Evaluator::<NoTrace>::run(creature).tally().verdict());
    let legal = verdicts.filter(|verdict| *verdict == Verdict::Legal).count();
    Ok((start.elapsed(), legal))
}
