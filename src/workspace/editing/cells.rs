//! Edits a game's tables and rulings in its own folder, so that house rules never touch their game.

use crate::creature::first_value;
use crate::diagnostic::{Code, Problem, quote};
use crate::files::{Files, relative, shown};
use crate::limits;
use crate::rulebook::{CellId, Folder, Game, RowId, Ruling, Tables, Type};
use crate::source::{Place, Source, same_name};
use crate::syntax::edit::yaml::{self, NewValue, Spellings};
use crate::value::Number;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct OwnFiles<'a> {
    pub game: &'a Game,
    pub folder: &'a Path,
    pub files: &'a dyn Files,
}

/// A cell as it would be typed. A list has commas between its names.
pub fn cell_text(tables: &Tables, cell: CellId) -> String {
    let value = tables.cells[cell];
    if let Some(formula) = value.as_formula() {
        let Some(body) = &tables.formulas[formula].body else { return String::new() };
        let one_line = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        let written = match &tables.cell_places[cell] {
            Some(place) if Arc::ptr_eq(&place.source, &body.place.source) => place.text(),
            // One with escapes has a text of its own.
            Some(place) if !place.text().is_empty() => body.place.source.text(),
            _ => return format!("= {}", one_line(body.place.text())),
        };
        // Without `=`, it is a text with values in braces.
        return written
            .strip_prefix('=')
            .map_or_else(|| one_line(written), |rest| format!("= {}", one_line(rest)));
    }
    // `0.10` and `25%` stay as they are written.
    let is_number = |text: &&str| text.parse::<Number>().is_ok_and(|number| value == number.into());
    let written = tables.cell_places[cell].as_ref().map(Place::text).filter(is_number).map(str::to_owned);
    written.or_else(|| tables.figure(value).map(|figure| figure.to_string())).unwrap_or_default()
}

pub fn answer_text(game: &Game, ruling: &Ruling) -> String {
    let option = ruling.options.iter().find(|option| {
        game.tables.read(ruling.ty, option, || ruling.place.clone()).is_ok_and(|value| value == ruling.answer)
    });
    option
        .cloned()
        .or_else(|| game.tables.figure(ruling.answer).map(|figure| figure.to_string()))
        .unwrap_or_default()
}

/// The cell that `--set` calls by this path.
pub(super) fn find_cell(tables: &Tables, path: &str) -> Result<CellId, Problem> {
    let rows = tables.rows.indices().filter(|&row| path.starts_with(&tables.row_path(row)));
    let found = rows.flat_map(|row| tables.cells_of(row).iter()).find(|&cell| tables.cell_path(cell) == path);
    found.ok_or_else(|| Code::UnknownName.says(format!("there is no cell called {}", quote(path))))
}

pub(super) fn find_row(tables: &Tables, path: &str) -> Result<RowId, Problem> {
    let found = tables.rows.indices().find(|&row| tables.row_path(row) == path);
    found.ok_or_else(|| Code::UnknownName.says(format!("there is no row called {}", quote(path))))
}

impl OwnFiles<'_> {
    pub fn set_cell(&self, path: &str, value: &str) -> Result<(PathBuf, String), Problem> {
        let tables = &self.game.tables;
        let cell = find_cell(tables, path)?;
        let keys = cell_keys(tables, cell);
        let (file, source) = self.read(&keys[0][0])?;
        Ok((file, yaml::set(&source, &keys[1..], &typed(tables.locate(cell).1.ty, value))?))
    }

    /// Adds a row to a table, or to the one inside the cell at that path. The cells that have no default are
    /// taken from the row above or, failing that, from any row of that shape.
    pub(super) fn add_row(&self, table: &str, name: &str) -> Result<(PathBuf, String), Problem> {
        let tables = &self.game.tables;
        let (table, list, mut row) = match tables.names.get(table) {
            Some(id) => (id, tables.tables[id].list, vec![vec![tables.tables[id].name.clone()]]),
            None => {
                let cell = find_cell(tables, table)?;
                let inner = tables.inner_table(tables.locate(cell).1);
                let unknown = || Code::UnknownName.says(format!("{} is not a table", quote(table)));
                (inner.ok_or_else(unknown)?, tables.cells[cell].as_list(), cell_keys(tables, cell))
            }
        };
        let list = list.map(|list| &tables.lists[list]);
        if list.is_some_and(|list| list.find(name).is_some()) {
            return Err(Code::Duplicate.says(format!("there is a row called {} already", quote(name))));
        }
        let above = list.and_then(|list| list.rows.last().copied());
        let model = above.or_else(|| tables.rows.position(|row| row.table == table));
        row.push(vec![name.to_owned()]);
        let (file, source) = self.read(&row[0][0])?;
        let mut text = yaml::add_key(&source, &row[1..])?;
        let columns = tables.tables[table].columns.iter();
        for column in columns.filter(|it| it.default.is_none() && tables.inner_table(it).is_none()) {
            let keys = column.keys.map_or(vec![None], |keys| tables.rows_of(keys).iter().map(Some).collect());
            for (at, key) in keys.into_iter().enumerate() {
                let lent =
                    model.map(|model| cell_text(tables, tables.rows[model].first_cell + column.offset + at));
                let value = lent.as_deref().unwrap_or_else(|| first_value(self.game, column.ty));
                let mut path = [&row[1..], &[vec![column.name.clone()]]].concat();
                path.extend(key.map(|&key| spellings(tables, key)));
                text = yaml::set(&Source::new(source.name(), text), &path, &typed(column.ty, value))?;
            }
        }
        Ok((file, text))
    }

    /// A row of `parent`, the game that these house rules extend, stays in its own file.
    pub(super) fn remove_row(&self, path: &str, parent: Option<&Game>) -> Result<(PathBuf, String), Problem> {
        let keys = row_keys(&self.game.tables, find_row(&self.game.tables, path)?);
        let (file, source) = self.read(&keys[0][0])?;
        if parent.is_some_and(|parent| find_row(&parent.tables, path).is_ok()) {
            return Ok((file, yaml::set(&source, &keys[1..], &NewValue::One("remove"))?));
        }
        Ok((file, yaml::remove(&source, &keys[1..])?))
    }

    pub fn set_ruling(&self, name: &str, answer: &str) -> Result<(PathBuf, String), Problem> {
        let (file, source) = self.read("rulings")?;
        let mut keys = vec![vec![name.to_owned()]];
        if yaml::has_map(&source, &keys[0]) {
            keys.push(vec!["answer".to_owned()]);
        }
        Ok((file, yaml::set(&source, &keys, &NewValue::One(answer))?))
    }

    /// The YAML file of this name, which is empty if the folder has none yet.
    pub fn read(&self, stem: &str) -> Result<(PathBuf, Arc<Source>), Problem> {
        let is_it = |name: &String| {
            let has_stem = |(start, ending)| same_name(start, stem) && !same_name(ending, "rules");
            Folder::holds(name) && name.rsplit_once('.').is_some_and(has_stem)
        };
        let found = self.files.list(self.folder)?.iter().map(|entry| entry.name.clone()).find(is_it);
        let new_name = || format!("{}.yaml", stem.replace(' ', "-"));
        let path = relative(&self.folder.join(found.clone().unwrap_or_else(new_name)));
        let source = match found {
            Some(_) => self.files.read(&path, limits::YAML_BYTES)?,
            None => Source::new(shown(&path), ""),
        };
        Ok((path, source))
    }
}

pub fn typed(ty: Type, value: &str) -> NewValue<'_> {
    if !matches!(ty, Type::Rows(_)) {
        return NewValue::One(value);
    }
    NewValue::List(
        value.trim_matches(['[', ']']).split(',').map(str::trim).filter(|name| !name.is_empty()).collect(),
    )
}

/// The table's name, and then the keys that lead to a cell in its file.
fn cell_keys(tables: &Tables, cell: CellId) -> Vec<Spellings> {
    let (row, column, key) = tables.locate(cell);
    let mut keys = row_keys(tables, row);
    keys.push(vec![column.name.clone()]);
    keys.extend(key.map(|key| spellings(tables, key)));
    keys
}

pub fn row_keys(tables: &Tables, row: RowId) -> Vec<Spellings> {
    let table = || vec![vec![tables.tables[tables.rows[row].table].name.clone()]];
    let mut keys = tables.rows[row].within.map_or_else(table, |cell| cell_keys(tables, cell));
    keys.push(spellings(tables, row));
    keys
}

pub fn spellings(tables: &Tables, row: RowId) -> Spellings {
    std::iter::once(&tables.rows[row].name).chain(&tables.rows[row].aliases).cloned().collect()
}
