//! `--output`, for every command that prints a document.
//!
//! Some shells change the text that goes through `>`, and all of them empty the file before the command runs.

use super::{Console, Outcome};
use crate::diagnostic::{Code, Problem};
use crate::files::write::Replacement;
use crate::files::{Disk, Files, file_name, real, shown};
use crate::project::is_script;
use crate::report::Palette;
use crate::rulebook::Folder;
use crate::snapshots::is_snapshot;
use clap::Args;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Output {
    /// Write to this file instead of printing
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let --output replace a file that it would keep, such as a script
    #[arg(long, requires = "output")]
    overwrite: bool,
}

impl Output {
    /// Sends what a command prints to the file, if one is named. A command that stops early leaves it as it was.
    pub fn save(&self, console: &mut Console, command: impl FnOnce(&mut Console) -> Outcome) -> Outcome {
        let Some(path) = self.file() else { return command(console) };
        self.keep_source(path)?;
        console.document = Some(Replacement::start(path)?);
        let palette = std::mem::replace(&mut console.palette, Palette::PLAIN);
        let outcome = command(console);
        console.palette = palette;
        let document = console.document.take();
        let status = outcome?;
        document.into_iter().try_for_each(Replacement::finish)?;
        Ok(status)
    }

    /// Refuses to replace the file unasked, if it exists. `kind` says what it is.
    pub fn keep_existing(&self, kind: &str) -> Result<(), Problem> {
        self.file().map_or(Ok(()), |path| self.keep(path, kind))
    }

    /// Refuses to replace a file unasked, if no command could make it again.
    pub fn keep_source(&self, path: &Path) -> Result<(), Problem> {
        [path, &real(path)].into_iter().find_map(kind_of_source).map_or(Ok(()), |kind| self.keep(path, kind))
    }

    fn keep(&self, path: &Path, kind: &str) -> Result<(), Problem> {
        if self.overwrite || Disk.kind(path).is_none() {
            return Ok(());
        }
        Err(Code::File
            .says(format!("{} is {kind}, so it was not replaced", shown(path)))
            .help("choose another name, or add `--overwrite`"))
    }

    /// `-` is standard output, as in other programs.
    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }
}

/// What a file of this name is, if it is one that no command could make again.
fn kind_of_source(path: &Path) -> Option<&'static str> {
    if is_script(path) {
        Some("a script")
    } else if path.extension().is_some_and(|ending| ending == "jinja") {
        Some("a template")
    } else if Folder::holds(&file_name(path)) {
        Some("a rules file or a table")
    } else {
        is_snapshot(&file_name(path)).then_some("a snapshot")
    }
}
