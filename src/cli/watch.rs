//! `--watch`

use super::{Console, Outcome, Status};
use crate::project::{Disk, Files, Watcher};
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct Watch {
    /// Run again whenever a script or a rule is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
}

impl Watch {
    /// Runs a command once or, with `--watch`, whenever anything changes that it read through the files.
    pub fn run(
        &self,
        console: &mut Console,
        paths: &[PathBuf],
        command: impl Fn(&mut Console, &dyn Files) -> Outcome,
    ) -> Outcome {
        if !self.watch {
            return command(console, &Disk);
        }
        let watcher = Watcher::new(paths)?;
        loop {
            console.start_afresh()?;
            let outcome = command(console, &watcher);
            console.conclude(outcome);
            if console.is_closed {
                return Ok(Status::Done);
            }
            console.remark("Watching for changes; Ctrl-C stops.");
            watcher.wait()?;
        }
    }
}
