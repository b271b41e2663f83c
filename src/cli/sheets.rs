//! What the commands that go through a whole bestiary share.

use super::{Console, Failure};
use crate::creature::Bestiary;
use crate::eval::Tally;
use crate::project::Project;
use crate::report::{Summary, json};

/// A summary that starts with the problems that belong to no one creature.
pub fn opening_summary(bestiary: &Bestiary) -> Summary {
    Summary {
        problems: Tally::of(bestiary.problems.iter().map(|problem| problem.severity)),
        ..Summary::default()
    }
}

pub fn print_json(
    console: &mut Console,
    project: &Project,
    bestiary: &Bestiary,
    extent: json::Extent,
) -> Result<Summary, Failure> {
    let (mut summary, mut out) = (opening_summary(bestiary), String::new());
    json::write_opening(&mut out, project.games.iter(), &bestiary.problems);
    console.print(&out)?;
    let write = |batch: std::ops::Range<usize>| {
        let (mut out, mut summary) = (String::new(), Summary::default());
        for member in batch {
            let creature = json::Creature::of(bestiary, member, extent);
            summary.count(creature.sheet.verdict, creature.sheet.tally);
            out.push_str(if member == 0 { "\n" } else { ",\n" });
            json::write(&mut out, &creature);
        }
        (out, summary)
    };
    console.in_order(bestiary.len(), write, |console, (out, batch)| {
        summary.add(batch);
        console.print(&out)
    })?;
    console.print(json::CLOSING)?;
    console.sign_off(&summary, project);
    Ok(summary)
}
