//! Renames a row or a creature wherever it is named, snapshots included.

use super::cells::find_row;
use super::edit::{Context, Texts};
use crate::diagnostic::{Code, Problems, quote};
use crate::files::{Files, shown};
use crate::project::{Address, FileChange, Project, Target};
use crate::snapshots;
use crate::source::Place;
use std::path::Path;

pub fn rename_row(
    project: &Project,
    key: &str,
    path: &str,
    name: &str,
    context: &Context,
) -> Result<Texts, Problems> {
    let game = project.game(key)?.1;
    find_row(&game.tables, path)?;
    let wider = project.widened();
    rename(&wider, &wider.target(&format!("row.{path}"), Some(game.name()))?, name, context)
}

pub fn rename_creature(
    project: &Project,
    address: &Address,
    name: &str,
    context: &Context,
) -> Result<Texts, Problems> {
    let (bestiary, member) = project.creature(address)?;
    let (Place { span, .. }, wider) = (bestiary.declared(member).place(), project.widened());
    let found = wider.target_at(Path::new(&address.file), span.range().start + 1);
    let unknown =
        || Code::UnknownName.says(format!("{} cannot be renamed until it can be read", quote(&address.name)));
    rename(&wider, &found.ok_or_else(unknown)?.0, name, context)
}

fn rename(project: &Project, target: &Target, name: &str, context: &Context) -> Result<Texts, Problems> {
    let (renaming, mut texts) = (project.rename(target, name)?, Texts::new());
    let snapshots = snapshots::renamed(project, &renaming, context.snapshots.as_deref())?;
    for FileChange { path, new_path, text, .. } in renaming.files.into_iter().chain(snapshots) {
        match new_path {
            Some(new) if context.boundary.kind(&new).is_some() => {
                return Err(Code::File.says(format!("{} is in the way", shown(&new))).into());
            }
            Some(new) => texts.extend([(new, Some(text)), (path, None)]),
            None => texts.push((path, Some(text))),
        }
    }
    Ok(texts)
}
