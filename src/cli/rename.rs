//! `statwright rename`

use super::output::Output;
use super::{Console, Outcome, Status};
use crate::diagnostic::{Code, Problem, quote};
use crate::files::{Disk, Files, shown, write};
use crate::project::{FileChange, Project, RuleOptions};
use crate::report::{Ink, Palette, counted};
use crate::snapshots;
use clap::Args;
use std::path::PathBuf;
use std::sync::Arc;

/// Rename a row, column, table, stat, input, part or creature, wherever it is named
///
/// It changes rules, tables, house rules, scripts and snapshots, and leaves comments and prose alone.
/// It writes nothing unless every creature stays the same but for the name.
#[derive(Args)]
#[command(after_help = "Examples:\n  statwright rename powers.Web Snare\n  \
                        statwright rename \"Toll Goblin\" \"Bridge Goblin\" --dry-run")]
pub struct Rename {
    /// What to rename: TABLE, TABLE.ROW, TABLE.COLUMN, a stat, input, part or creature, or PART.STAT
    old: String,
    /// Its new name
    new: String,
    /// Scripts and folders to reach, with the whole project that each is in
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Show the edits, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// The game that has it, if several do
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    /// A folder of games, searched before any other
    #[arg(long, value_name = "DIR")]
    rules: Option<PathBuf>,
    /// The folder of snapshots [default: the nearest `snapshots` above the scripts]
    #[arg(long, value_name = "DIR")]
    snapshots: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Rename {
    pub fn run(&self, console: &mut Console) -> Outcome {
        self.output.save(console, |console| self.rename(console))
    }

    fn rename(&self, console: &mut Console) -> Outcome {
        let options = RuleOptions::untweaked(self.rules.clone());
        let project = Project::open(Arc::new(Disk), self.paths.clone(), options).widened();
        let target = project.target(&self.old, self.game.as_deref())?;
        let renaming = project.rename(&target, &self.new)?;
        let snapshots = snapshots::renamed(&project, &renaming, self.snapshots.as_deref())?;
        let all = || renaming.files.iter().chain(&snapshots);
        all().try_for_each(check).map_err(|problem| problem.help("nothing was renamed"))?;
        if !self.dry_run {
            all().try_for_each(save)?;
        }
        let (mut out, palette) = (String::new(), console.palette);
        for file in &renaming.files {
            write_file(&mut out, file, self.dry_run, palette);
        }
        let line = format!(
            "{} the {} {} to {}: {} in {}, and {}",
            if self.dry_run { "would rename" } else { "renamed" },
            target.thing.name.kind.word(),
            quote(&target.thing.path),
            quote(&self.new),
            counted(renaming.files.iter().map(|file| file.edits.len()).sum(), "edit"),
            counted(renaming.files.len(), "file"),
            counted(snapshots.len(), "snapshot"),
        );
        palette.write(&mut out, Ink::Strong, &line);
        console.print(&(out + "\n")).map(|()| Status::Done)
    }
}

fn check(file: &FileChange) -> Result<(), Problem> {
    match &file.new_path {
        Some(new) if Disk.kind(new).is_some() && Disk.id(new) != Disk.id(&file.path) => {
            Err(Code::File.says(format!("{} is in the way", shown(new))))
        }
        _ => write::check_writable(&file.path),
    }
}

fn save(file: &FileChange) -> Result<(), Problem> {
    if !file.edits.is_empty() {
        write::rewrite(&file.path, &file.text)?;
    }
    file.new_path.iter().try_for_each(|new| write::rename(&file.path, new))
}

fn write_file(out: &mut String, file: &FileChange, with_lines: bool, palette: Palette) {
    let moved = file.new_path.as_ref().map(|new| format!(" → {}", shown(new)));
    palette.write(out, Ink::Heading, &(shown(&file.path) + &moved.unwrap_or_default()));
    out.push('\n');
    let Some(first) = file.edits.first().filter(|_| with_lines) else { return };
    // No edit adds or removes a line.
    let lines = first.place.source.text().lines().zip(file.text.lines()).zip(1..);
    for ((old, new), number) in lines.filter(|((old, new), _)| old != new) {
        for (ink, sign, line) in [(Ink::Bad, '-', old), (Ink::Good, '+', new)] {
            palette.write(out, ink, &format!("{number:>5} {sign} {}", line.trim()));
            out.push('\n');
        }
    }
}
