//! Which creatures a document holds, and in which order.

use super::{Query, Question};
use crate::creature::Bestiary;
use crate::diagnostic::{Problem, Problems};
use crate::eval::Verdict;
use crate::limits;
use rayon::prelude::*;

/// The members that pass the texts of `--where`, in the order of those of `--sort`.
/// Any that cannot be read come last, since nothing can say that they are not meant.
pub fn choose(bestiary: &Bestiary, filters: &[String], sort: &[String]) -> Result<Vec<usize>, Vec<Problem>> {
    let question = Question { filters, columns: &["name".to_owned()], sort, group_by: &[], reverse: false };
    let query = Query::new(&question, bestiary.games().collect())?;
    let answers: Vec<_> =
        (0..bestiary.len()).into_par_iter().map(|member| query.ask(bestiary, member)).collect();
    let (mut rows, mut unreadable, mut failures) = (Vec::new(), Vec::new(), Vec::new());
    for (member, answer) in answers.into_iter().enumerate() {
        if answer.verdict == Verdict::Unreadable {
            unreadable.push(member);
        } else if failures.len() < limits::PROBLEMS_KEPT {
            failures.extend(answer.failures);
            rows.extend(answer.row);
        }
    }
    rows.sort_by(|a, b| query.order(&a.keys, &b.keys));
    let members = rows.into_iter().map(|row| row.member).chain(unreadable);
    if failures.is_empty() { Ok(members.collect()) } else { Err(failures) }
}

/// Leaves a bestiary with just the members that `choose` gives.
pub fn narrow(bestiary: &mut Bestiary, filters: &[String], sort: &[String]) -> Result<(), Problems> {
    if !filters.is_empty() || !sort.is_empty() {
        let members = choose(bestiary, filters, sort)
            .map_err(|more| Problems([&bestiary.problems[..], &more].concat()))?;
        bestiary.arrange(&members);
    }
    Ok(())
}
