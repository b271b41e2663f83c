//! Files that go out to the browser or come in from it, and the first files of a project.

use super::Workbench;
use super::views::Answer;
use crate::creature::import::{Mapping, import_csv};
use crate::diagnostic::Problems;
use crate::exchange::tables::export_tables;
use crate::exchange::{SheetFormat, Workbook, decode_csv, export_creatures, import_workbook};
use crate::project::{self, Address, Games, Start};
use crate::report::publish::{Medium, document};
use crate::workspace::editing::Edit;
use serde::Deserialize;
use std::path::Path;
use ts_rs::TS;

/// Each has the what-if in it.
#[derive(Deserialize, TS)]
#[serde(tag = "what", rename_all = "snake_case")]
pub enum Download {
    /// As a web page.
    StatBlock { file: String, name: String },
    /// A game's stat blocks, as a web page.
    Bestiary { game: String },
    /// Every creature, as a workbook.
    Creatures,
    /// A game's tables, as a workbook.
    Tables { game: String },
}

#[derive(Deserialize)]
pub struct Upload {
    /// The name that follows `use`.
    game: String,
    /// What the spreadsheet's file is called.
    name: String,
}

#[derive(Deserialize, TS)]
pub struct NewProject {
    /// The game to copy. With none, a game of the designer's own is started.
    game: Option<String>,
}

pub fn download(workbench: &Workbench, download: Download) -> Answer<Vec<u8>> {
    let project = workbench.shown();
    let bestiary = project.whole_bestiary();
    let members = match download {
        Download::Creatures => return export_creatures(&bestiary, SheetFormat::Xlsx),
        Download::Tables { game } => return Ok(export_tables(project.game(&game)?.1)?),
        Download::StatBlock { file, name } => Address::find_all(&bestiary, [&Address { file, name }])?,
        Download::Bestiary { game } => project.members_of(&bestiary, project.game(&game)?.0),
    };
    Ok(document(&bestiary, &members, Medium::Html).into_bytes())
}

/// The spreadsheet's creatures become a new script, as a what-if. Gives a line for each row that is left out.
pub fn import(workbench: &Workbench, Upload { game, name }: Upload, bytes: Vec<u8>) -> Answer<Vec<String>> {
    let (project, boundary) = (workbench.shown(), workbench.session().context.boundary.clone());
    let game = Games::load_one(&*project.files, &game, boundary.home(None), &project.options)?;
    let imported = if Workbook::is_one(&bytes) {
        import_workbook(&game, Workbook::read(&name, &bytes)?, None, &Mapping::default(), None)?.0
    } else {
        import_csv(&game, &decode_csv(name.clone(), bytes, None)?, &Mapping::default(), None)?
    };
    let name = Path::new(&name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    workbench.session().edit(vec![Edit::NewScript { name, text: imported.script }], None)?;
    Ok(imported
        .left_out
        .iter()
        .map(|(row, what)| format!("Line {} is left out, as {what}.", row.line()))
        .collect())
}

/// Writes the files at once, as `init` does, and never over one that is there.
pub fn start(workbench: &Workbench, NewProject { game }: NewProject) -> Result<(), Problems> {
    let mut session = workbench.session();
    let start = game.as_deref().map_or(Start::Blank, |game| Start::Copy { game });
    project::init(session.context.boundary.home(None), &start, &session.saved.project.options)?;
    session.refresh();
    Ok(())
}
