//! `statwright review`

use super::test::{Subjects, write_counts};
use super::{Console, Failure, Outcome};
use crate::report::snapshot::Kind;
use crate::report::{Ink, Summary};
use crate::snapshots::Change;
use clap::Args;
use std::io::{self, IsTerminal};

/// Step through the snapshots that differ, and accept, reject or skip each
#[derive(Args)]
#[command(after_help = "Example:\n  statwright review bestiary")]
pub struct Review {
    #[command(flatten)]
    subjects: Subjects,
}

#[derive(Clone, Copy)]
enum Decision {
    Accept,
    Reject,
    Skip,
}

/// A decision, and whether it also holds for all that remain.
type Answer = (Decision, bool);

impl Review {
    pub fn run(&self, console: &mut Console) -> Outcome {
        self.subjects.refuse_what_if()?;
        let (project, choices) = (self.subjects.sources.open()?, self.subjects.picks.choices()?);
        let (comparison, status) = self.subjects.compare(console, &project, &project.bestiary(&choices))?;
        let (mut counts, mut for_all) = ([0; 3], None);
        for (index, change) in comparison.changes.iter().enumerate() {
            let (decision, holds) = match for_all {
                Some(decision) => (decision, true),
                None => ask(console, change, index + 1, comparison.changes.len())?,
            };
            for_all = holds.then_some(decision);
            match decision {
                Decision::Accept => change.accept(),
                Decision::Reject => change.reject(),
                Decision::Skip => change.propose(),
            }?;
            counts[decision as usize] += 1;
        }
        let mut out = String::new();
        Summary::write_games(&mut out, project.games.iter(), console.palette);
        write_counts(&mut out, &comparison, status, console.palette);
        let ending = match counts {
            [0, 0, 0] => "nothing to review".to_owned(),
            [accepted, rejected, skipped] => {
                format!("{accepted} accepted, {rejected} rejected, {skipped} skipped")
            }
        };
        console.print(&format!("{out}; {ending}\n")).map(|()| status)
    }
}

fn ask(console: &mut Console, change: &Change, number: usize, count: usize) -> Result<Answer, Failure> {
    let (mut out, palette) = (String::new(), console.palette);
    palette.write(&mut out, Ink::Faint, &format!("[{number}/{count}] "));
    change.difference.write_heading(&mut out, &change.file(), palette);
    change.difference.write_lines(&mut out, palette);
    if change.difference.kind() == Kind::Orphaned {
        out.push_str("This creature is gone. Accepting removes its snapshot.\n");
    }
    loop {
        palette.write(&mut out, Ink::Heading, "[a]ccept, [r]eject or [s]kip? A, R or S for all that remain:");
        console.print(&(std::mem::take(&mut out) + " "))?;
        let line = io::stdin().lines().next().and_then(Result::ok);
        // A terminal has shown the line's end already.
        console.print(if line.is_some() && io::stdin().is_terminal() { "\n" } else { "\n\n" })?;
        // With nobody left to ask, nothing more is changed.
        if let Some(answer) = line.map_or(Some((Decision::Skip, true)), |line| read_answer(line.trim())) {
            return Ok(answer);
        }
    }
}

fn read_answer(typed: &str) -> Option<Answer> {
    let lower = typed.to_lowercase();
    let (word, says_all) = lower.strip_suffix(" all").map_or((&*lower, false), |word| (word, true));
    let decision = match word {
        "a" | "accept" | "y" | "yes" => Decision::Accept,
        "r" | "reject" | "n" | "no" => Decision::Reject,
        "s" | "skip" => Decision::Skip,
        "q" | "quit" => return Some((Decision::Skip, true)),
        _ => return None,
    };
    Some((decision, says_all || matches!(typed, "A" | "R" | "S")))
}
