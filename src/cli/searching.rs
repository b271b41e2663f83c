//! What `build`, `fix` and `audit` share: their options, their progress, and writing scripts.

use super::arguments::Sources;
use super::{Console, Failure};
use crate::diagnostic::{Code, Problem};
use crate::files::write::{check_writable, rewrite};
use crate::files::{Disk, Files, absolute, relative};
use crate::limits;
use crate::project::{Project, project_root};
use crate::report::fix;
use crate::search::{Control, Fixes, Progress};
use crate::source::Source;
use clap::Args;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

#[derive(Args)]
pub struct Searching {
    /// Let only these change, whatever the game says, as in skills,size,gear.level
    #[arg(long, value_name = "NAMES")]
    pub vary: Vec<String>,
    /// Stop searching after this long, and give the best found
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| "expected a number of seconds, such as 30 or 0.5".to_owned())
}

impl Searching {
    /// Runs a search on all threads, and shows a terminal its progress. Also gives how long it took.
    pub fn run<R>(&self, console: &mut Console, search: impl FnOnce(&Control) -> R) -> (R, Duration) {
        let started = Instant::now();
        let result = console.with_status(|show| {
            let progress = |progress| {
                show(&|| match &progress {
                    Progress::Done(done, all) => format!("{done} of {all}"),
                    Progress::Best(Some(best)) => format!("best so far: {best}"),
                    Progress::Best(None) => "no legal build yet".to_owned(),
                })
            };
            let clock = || started.elapsed();
            search(&Control {
                time_limit: self.time_limit,
                clock: Some(&clock),
                progress: Some(&progress),
                uses_threads: true,
                timeouts: None,
            })
        });
        (result, started.elapsed())
    }
}

/// The same project with every script of the folders around it, since any of them may hold an heir.
pub fn with_heirs(sources: &Sources, project: &Project) -> Project {
    let (current, mut paths) = (absolute(Path::new("")), sources.paths.clone());
    for path in sources.paths.iter().map(|path| absolute(path)) {
        let around = [
            project_root(&Disk, &path),
            Some(&current).filter(|it| path.starts_with(it)).map(|it| &**it),
            path.parent(),
        ];
        paths.extend(around.into_iter().flatten().next().filter(|_| path != current).map(relative));
    }
    project.reopen(Arc::new(Disk), paths)
}

/// Prints the changes as a diff, makes them if asked, and says what became of each creature.
pub fn present(console: &mut Console, project: &Project, fixes: &Fixes, writes: bool) -> Result<(), Failure> {
    let changed = || {
        fixes.texts.iter().map(|(&script, text)| (&project.scripts.script_set.scripts[script].source, text))
    };
    if writes && !project.options.tweaks.is_empty() {
        let problem = Code::BadValue.says("scripts are not changed to suit a what-if");
        return Err(problem.help("make the change in its file, and leave out `--set` and `--ruling`").into());
    } else if writes {
        changed()
            .try_for_each(|(old, _)| check_writable(Path::new(old.name())).and_then(|()| unchanged(old)))?;
        changed().try_for_each(|(old, new)| rewrite(Path::new(old.name()), new))?;
    }
    let mut diff = String::new();
    changed().for_each(|(old, new)| fix::write_diff(&mut diff, old, new, console.palette));
    console.print(&diff)?;
    let bestiary = project.whole_bestiary();
    for (&member, fix) in &fixes.creatures {
        console.print_error(&fix::remark(&bestiary, member, fix, console.error_palette).unwrap_or_default());
    }
    Ok(())
}

/// A search can take seconds, in which a script may have been saved.
fn unchanged(old: &Source) -> Result<(), Problem> {
    let now = Disk.read(Path::new(old.name()), limits::SCRIPT_BYTES)?;
    let problem =
        Code::File.says(format!("{} has changed since it was read, so nothing was written", old.name()));
    if now.text() == old.text() { Ok(()) } else { Err(problem.help("run the command again")) }
}
