//! The formats of `statwright show` that are made for readers.

use super::sheets::opening_summary;
use super::{Console, Failure};
use crate::creature::Bestiary;
use crate::diagnostic::Severity;
use crate::eval::Sheet;
use crate::project::Project;
use crate::report::Summary;
use crate::report::publish::{Card, Edition, Medium, Publication};

/// Standard output holds only the document. Problems, with their places, go to standard error.
pub fn print(
    console: &mut Console,
    project: &Project,
    bestiary: &Bestiary,
    medium: Medium,
    edition: &Edition,
) -> Result<Summary, Failure> {
    let mut summary = opening_summary(bestiary);
    console.complain(&bestiary.problems, None);
    let mut publication = Publication::new(medium, edition, bestiary.games_in_use().collect());
    console
        .print(&publication.opening((0..bestiary.len()).map(|member| bestiary.declared(member).name())))?;
    let draw = |member| {
        let (card, Sheet { creature, verdict, tally, problems, .. }) = Card::of(bestiary, member, edition);
        (card.draw(medium), creature.name, verdict, tally, problems)
    };
    console.in_order(
        bestiary.len(),
        |batch| batch.map(draw).collect::<Vec<_>>(),
        |console, creatures| {
            let mut out = String::new();
            for (drawn, name, verdict, tally, problems) in creatures {
                summary.count(verdict, tally);
                publication.add(&mut out, &drawn);
                console.omit_problems(tally.total() - problems.len());
                console.complain(problems.iter().filter(|it| it.severity != Severity::Waived), Some(&name));
            }
            console.print(&out)
        },
    )?;
    console.print(&publication.closing())?;
    console.sign_off(&summary, project);
    Ok(summary)
}
