//! `statwright fmt`

use super::{Console, Outcome, Status};
use crate::diagnostic::Problem;
use crate::files::Disk;
use crate::project::{Unformatted, formattable};
use crate::report::counted;
use crate::source::printable;
use clap::Args;
use rayon::prelude::*;
use std::path::{Path, PathBuf};

/// Tidy the indents and spacing of scripts and rules files
#[derive(Args)]
#[command(after_help = "Examples:\n  statwright fmt\n  statwright fmt --check bestiary rules")]
pub struct Fmt {
    /// Scripts and rules files, or folders to search for them
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Change nothing, and end with status 1 if a file is not formatted
    #[arg(long)]
    check: bool,
}

impl Fmt {
    pub fn run(&self, console: &mut Console) -> Outcome {
        let mut problems = Vec::new();
        let paths = formattable(&Disk, &self.paths, &mut problems);
        let results: Vec<_> = paths.par_iter().map(|path| self.format(path)).collect();
        let (mut out, mut changed, mut failed) = (String::new(), 0, 0);
        for result in results {
            match result {
                Ok(None) => {}
                Ok(Some(line)) => {
                    out += &format!("{}\n", printable(&line));
                    changed += 1;
                }
                Err(found) => {
                    problems.extend(found);
                    failed += 1;
                }
            }
        }
        let verb = if self.check { "to format" } else { "changed" };
        out += &format!("{}: {changed} {verb}", counted(paths.len(), "file"));
        out += &if failed > 0 {
            format!(", {failed} left untouched because of errors\n")
        } else {
            "\n".to_owned()
        };
        console.complain(&problems, None);
        console.print(&out)?;
        let status = if self.check && changed > 0 { Status::Found } else { Status::Done };
        Ok(status.max(Status::of_problems(&problems)))
    }

    /// What to say of a file, if it was not formatted already.
    fn format(&self, path: &Path) -> Result<Option<String>, Vec<Problem>> {
        let Some(file) = Unformatted::read(&Disk, path)? else { return Ok(None) };
        if self.check {
            return Ok(Some(format!("{}:{}: not formatted", file.source.name(), file.first_line())));
        }
        file.write().map_err(|problem| vec![problem])?;
        Ok(Some(format!("formatted {}", file.source.name())))
    }
}
