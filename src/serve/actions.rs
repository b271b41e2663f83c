//! What the page may do to the what-if.

use super::Workbench;
use super::views::{Answer, Nothing};
use crate::workspace::editing::Edit;
use serde::Deserialize;
use ts_rs::TS;

#[derive(Deserialize, TS)]
pub struct EditRequest {
    #[serde(flatten)]
    edit: Edit,
    /// The text that was typed over, for a box in which typing takes long.
    #[ts(optional)]
    seen: Option<String>,
}

/// Cells that are set together, or not at all.
#[derive(Deserialize, TS)]
pub struct Paste {
    game: String,
    /// Each one's path and value.
    cells: Vec<(String, String)>,
}

#[derive(Deserialize, TS)]
#[serde(tag = "keep", rename_all = "snake_case")]
pub enum Settlement {
    /// `theirs` is the value on disk that was shown, and is given up.
    Mine {
        edit: usize,
        theirs: String,
    },
    Theirs {
        edit: usize,
    },
}

pub fn edit(workbench: &Workbench, EditRequest { edit, seen }: EditRequest) -> Answer<()> {
    workbench.session().edit(vec![edit], seen.as_deref())
}

pub fn paste(workbench: &Workbench, Paste { game, cells }: Paste) -> Answer<()> {
    let edits = cells.into_iter().map(|(path, value)| Edit::Cell { game: game.clone(), path, value });
    workbench.session().edit(edits.collect(), None)
}

pub fn settle(workbench: &Workbench, settlement: Settlement) -> Answer<()> {
    match settlement {
        Settlement::Mine { edit, theirs } => workbench.session().keep_edit(edit, &theirs),
        Settlement::Theirs { edit } => workbench.session().drop_edit(edit),
    }
    Ok(())
}

pub fn undo(workbench: &Workbench, _: Nothing) -> Answer<()> {
    workbench.session().undo();
    Ok(())
}

pub fn redo(workbench: &Workbench, _: Nothing) -> Answer<()> {
    workbench.session().redo();
    Ok(())
}

pub fn discard(workbench: &Workbench, _: Nothing) -> Answer<()> {
    workbench.session().discard();
    Ok(())
}

pub fn save(workbench: &Workbench, _: Nothing) -> Answer<()> {
    workbench.session().save()
}

pub fn show_broken(workbench: &Workbench, _: Nothing) -> Answer<()> {
    workbench.session().show_broken();
    Ok(())
}
