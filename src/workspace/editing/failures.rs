//! What cannot be read in a project, and whether that is new.

use crate::diagnostic::Problem;
use crate::eval::Verdict;
use crate::limits;
use crate::project::Project;
use rustc_hash::FxHashSet;

/// What cannot be read, apart from single creatures.
pub fn failures_of_files(project: &Project) -> Vec<Problem> {
    project.whole_bestiary().problems.into_iter().filter(Problem::is_fatal).collect()
}

/// All that cannot be read or worked out.
pub fn failures(project: &Project) -> Vec<Problem> {
    let (bestiary, verdicts) = (project.whole_bestiary(), project.verdicts());
    let unreadable = (0..verdicts.len()).filter(|&member| verdicts[member].0 == Verdict::Unreadable);
    let own = unreadable.take(limits::PROBLEMS_KEPT).flat_map(|member| bestiary.sheet(member).problems);
    bestiary.problems.iter().cloned().chain(own).filter(Problem::is_fatal).collect()
}

/// The problems that are not among the known ones, wherever in their files those stood.
pub fn new_among(problems: Vec<Problem>, known: &[Problem]) -> Vec<Problem> {
    fn identity(problem: &Problem) -> (Option<&str>, &str) {
        (problem.place().map(|place| place.file()), &problem.message)
    }
    let known: FxHashSet<_> = known.iter().map(identity).collect();
    problems.into_iter().filter(|problem| !known.contains(&identity(problem))).collect()
}
