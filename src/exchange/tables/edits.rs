//! Makes a workbook's changes to the texts of a game's own files. Nothing is written until it is asked for.

use super::changes::{Action, Change, Comparer};
use crate::diagnostic::{Problem, Problems};
use crate::exchange::Workbook;
use crate::files::{Files, Overlay, write};
use crate::source::Source;
use crate::syntax::edit::yaml::{self, NewValue};
use crate::syntax::edit::yaml_rows::RowEditor;
use crate::workspace::editing::{OwnFiles, typed};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

pub struct TableEdits {
    /// The new text of each file that changes.
    pub files: Vec<(PathBuf, Arc<Source>)>,
    /// What was left alone, or overruled, and why.
    pub remarks: Vec<String>,
}

/// `mark` is the decimal mark of numbers that were typed as text, if the user has said which.
pub fn import_tables(
    own: &OwnFiles,
    workbook: &Workbook,
    mark: Option<char>,
) -> Result<TableEdits, Problems> {
    let Comparer { changes, remarks, .. } = Comparer::run(own.game, workbook, mark)?;
    let mut by_table = BTreeMap::<_, Vec<Change>>::new();
    changes.into_iter().for_each(|change| by_table.entry(change.table).or_default().push(change));
    let mut files = Vec::new();
    for (table, changes) in by_table {
        let (path, old) = own.read(&own.game.tables.tables[table].name)?;
        let mut editor = RowEditor::new(&old);
        for Change { keys, action, place, .. } in changes {
            let edit = |source: &Arc<Source>| match &action {
                Action::Set { text, is_quoted: true, .. } => {
                    yaml::set(source, &keys, &NewValue::Quoted(text))
                }
                Action::Set { ty, text, .. } => yaml::set(source, &keys, &typed(*ty, text)),
                Action::AddRow if keys.len() > 1 => yaml::set(source, &keys, &NewValue::One("")),
                Action::AddRow => yaml::add_key(source, &keys),
                Action::RemoveRow(row) if own.game.tables.rows[*row].place.source.text() == old.text() => {
                    yaml::remove(source, &keys)
                }
                // The row is that of the game which these house rules extend.
                Action::RemoveRow(_) => yaml::set(source, &keys, &NewValue::One("remove")),
            };
            editor.edit(&keys[0], edit).map_err(|problem| match place {
                Some(place) => problem.label(place, "for this cell"),
                None => problem,
            })?;
        }
        files.push((path, Source::new(old.name(), editor.text())));
    }
    Ok(TableEdits { files, remarks })
}

impl TableEdits {
    /// The files as they will be.
    pub fn over(&self, files: &Arc<dyn Files>) -> Arc<dyn Files> {
        Overlay::over(files, self.files.iter().map(|(path, text)| (path.as_path(), Arc::clone(text))))
    }

    /// Writes no file unless every one can be written.
    pub fn save(&self, disk: &dyn Files) -> Result<(), Problem> {
        self.files.iter().try_for_each(|(path, _)| write::check_writable(path))?;
        self.files.iter().try_for_each(|(path, source)| match disk.kind(path) {
            Some(_) => write::rewrite(path, source.text()),
            None => write::create(path, source.text().as_bytes()),
        })
    }
}
