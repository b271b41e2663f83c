//! `--watch`

use super::{Console, Outcome, Status};
use crate::creature::Choices;
use crate::files::{Disk, Watcher};
use crate::project::{Project, RuleOptions};
use crate::workspace::{Roots, Workspace};
use clap::Args;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Args)]
pub struct Watch {
    /// Run again whenever a script or a rule is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
}

impl Watch {
    /// Whether to use the project's own verdicts. They take memory, which only a later run repays.
    pub fn keeps_verdicts(&self, choices: &Choices) -> bool {
        self.watch && choices.are_none()
    }

    /// Runs a command once or, with `--watch`, whenever the project or anything read through its files changes.
    pub fn run(
        &self,
        console: &mut Console,
        paths: &[PathBuf],
        options: RuleOptions,
        command: impl Fn(&mut Console, &Project) -> Outcome,
    ) -> Outcome {
        if !self.watch {
            return command(console, &Project::open(Arc::new(Disk), paths.to_vec(), options));
        }
        let watcher = Arc::new(Watcher::new(Project::can_depend_on)?);
        let mut workspace = Workspace::open(watcher.clone(), Roots::Paths(paths.to_vec()), options);
        loop {
            console.start_afresh()?;
            let outcome = command(console, workspace.project());
            console.conclude(outcome);
            if console.is_closed {
                return Ok(Status::Done);
            }
            console.remark("Watching for changes; Ctrl-C stops.");
            while !workspace.refresh() {
                watcher.wait()?;
            }
        }
    }
}
