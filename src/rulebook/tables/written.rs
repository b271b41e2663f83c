//! A table's rows as its YAML files write them, with house rules and `--set` merged in cell by cell.

use super::build::too_many_cells;
use super::row_key;
use crate::diagnostic::{Code, Problem, Severity, quote};
use crate::limits;
use crate::rulebook::entries::{entries_of, text_of, texts_of, unknown_key};
use crate::source::{normal_name, same_name};
use crate::syntax::Key;
use crate::syntax::rules::{Field, FieldKind};
use crate::syntax::yaml::{Content, Node};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// Above this many rows, a slip in a new row's name is no longer looked for.
const ROWS_COMPARED: usize = 500;

#[derive(Debug, Default)]
pub struct WrittenRows {
    /// A row that was removed leaves a gap.
    rows: Vec<Option<WrittenRow>>,
    positions: FxHashMap<String, usize>,
}

#[derive(Debug)]
pub struct WrittenRow {
    pub name: Key,
    pub aliases: Vec<Key>,
    /// One for each column.
    pub cells: Vec<WrittenCell>,
}

#[derive(Debug, Default)]
pub enum WrittenCell {
    #[default]
    Absent,
    One(Node),
    /// Later entries win.
    Keyed(Vec<(Key, Node)>),
    Table(Box<WrittenRows>),
}

/// A table's columns, found by name.
struct Columns<'a> {
    table: &'a str,
    fields: &'a [Field],
    positions: FxHashMap<String, usize>,
}

impl<'a> Columns<'a> {
    fn new(table: &'a str, fields: &'a [Field]) -> Self {
        let positions =
            fields.iter().enumerate().map(|(at, field)| (normal_name(&field.name.text).into_owned(), at));
        Self { table, fields, positions: positions.collect() }
    }

    fn find(&self, key: &Key, value: &Node) -> Result<usize, Problem> {
        let names = self.fields.iter().map(|field| field.name.text.replace('_', " "));
        let position = self.positions.get(&*normal_name(&key.text)).copied();
        position.ok_or_else(|| unknown_key(key, value, &format!("is not a column of {}", self.table), names))
    }
}

impl WrittenRows {
    pub fn rows(&self) -> impl Iterator<Item = &WrittenRow> {
        self.rows.iter().flatten()
    }

    /// Lays one file's rows over those before it.
    pub fn merge(&mut self, table: &str, fields: &[Field], node: &Node, problems: &mut Vec<Problem>) {
        let columns = Columns::new(table, fields);
        let inherited = self.rows.len();
        let node = &names_as_rows(node, problems);
        for (name, cells) in entries_of(node, "Name: { column: value }", problems) {
            let found = self.position(&name.text, inherited);
            if cells.scalar().is_some_and(|word| same_name(word, "remove")) {
                match found {
                    Some(position) => self.rows[position] = None,
                    None => problems.push(self.unknown(table, name)),
                }
            } else if normal_name(&name.text).is_empty() {
                problems.push(Code::Missing.says("this row has no name").at(name.place.clone()));
            } else if (self.rows.len() + 1) * fields.len() > limits::TABLE_CELLS {
                return problems.push(too_many_cells(name.place.clone()));
            } else {
                let position = found.unwrap_or_else(|| self.add(name, fields.len(), inherited, problems));
                if let Some(row) = &mut self.rows[position] {
                    row.merge(&columns, cells, problems);
                }
            }
        }
    }

    /// Changes the cell at `row.column…`. A path that leads to no cell changes nothing.
    pub fn set(&mut self, table: &str, fields: &[Field], path: &Key, value: Node) -> Result<(), Problem> {
        // A row's name may hold a dot itself.
        let mut cuts = path.text.match_indices('.').map(|(at, _)| path.split_at(at));
        let found = cuts.find_map(|(name, rest)| Some((self.position(&name.text, self.rows.len())?, rest)));
        let Some((Some(row), rest)) = found.map(|(position, rest)| (self.rows[position].as_mut(), rest))
        else {
            let (name, rest) = path.split_at_dot();
            return Err(if rest.is_some() { self.unknown(table, &name) } else { incomplete(path) });
        };
        let (column, rest) = rest.split_at_dot();
        let column_position = Columns::new(table, fields).find(&column, &value)?;
        let (field, cell) = (&fields[column_position], &mut row.cells[column_position]);
        match (&field.kind, field.keys.is_some(), rest) {
            (FieldKind::Table(inner), _, Some(rest)) => {
                return cell.table().set(&field.name.text, inner, &rest, value);
            }
            (FieldKind::Table(_), _, None) | (_, true, None) => return Err(incomplete(path)),
            (_, true, Some(key)) => cell.keyed().push((key, value)),
            (_, false, None) => *cell = WrittenCell::One(value),
            (_, false, Some(rest)) => {
                return Err(Code::UnknownName
                    .says(format!("{} has nothing inside it", quote(&column.text)))
                    .at(rest.place));
            }
        }
        Ok(())
    }

    /// Finds a row by its name or, among the first `inherited`, by an alias.
    fn position(&self, name: &str, inherited: usize) -> Option<usize> {
        let by_name = self.positions.get(&*row_key(name)).copied();
        let has_alias =
            |row: &Option<WrittenRow>| row.iter().flat_map(|row| &row.aliases).any(|alias| alias.is(name));
        let found = by_name.or_else(|| self.rows[..inherited.min(ROWS_COMPARED)].iter().position(has_alias));
        found.filter(|&position| self.rows[position].is_some())
    }

    fn add(&mut self, name: &Key, columns: usize, inherited: usize, problems: &mut Vec<Problem>) -> usize {
        let normal = normal_name(&name.text);
        let is_slip_for =
            |row: &&WrittenRow| strsim::osa_distance(&normal, &normal_name(&row.name.text)) == 1;
        let could_be_slip =
            normal.len() > 4 && !normal.contains(char::is_numeric) && self.rows.len() <= ROWS_COMPARED;
        if let Some(meant) =
            could_be_slip.then(|| self.rows[..inherited].iter().flatten().find(is_slip_for)).flatten()
        {
            let message = format!(
                "this adds the row {}, and leaves {} as it was",
                quote(&name.text),
                quote(&meant.name.text)
            );
            problems.push(
                Problem::new(Severity::Warning, "similar-row", message)
                    .at(name.place.clone())
                    .suggest(&name.text, [&meant.name.text]),
            );
        }
        self.positions.insert(row_key(&name.text).into_owned(), self.rows.len());
        let cells = std::iter::repeat_with(WrittenCell::default).take(columns).collect();
        self.rows.push(Some(WrittenRow { name: name.clone(), aliases: Vec::new(), cells }));
        self.rows.len() - 1
    }

    fn unknown(&self, table: &str, name: &Key) -> Problem {
        let problem = Code::UnknownName.says(format!("{} is not one of the {table}", quote(&name.text)));
        problem.at(name.place.clone()).suggest(&name.text, self.rows().map(|row| &row.name.text))
    }
}

impl WrittenRow {
    fn merge(&mut self, columns: &Columns, node: &Node, problems: &mut Vec<Problem>) {
        for (key, value) in entries_of(node, "Name: { column: value }", problems) {
            let position = match columns.find(key, value) {
                Ok(position) => position,
                Err(_) if key.is("aliases") => {
                    self.aliases = texts_of(value, problems);
                    continue;
                }
                Err(problem) => {
                    problems.push(problem);
                    continue;
                }
            };
            let (field, cell) = (&columns.fields[position], &mut self.cells[position]);
            match &field.kind {
                FieldKind::Table(inner) => cell.table().merge(&field.name.text, inner, value, problems),
                _ if field.keys.is_some() => {
                    cell.keyed().extend(entries_of(value, "{ name: 1 }", problems).into_iter().cloned())
                }
                // `{ cost: 1, hands }` names a column and gives it nothing, which is a slip, not a blank.
                _ if key.lacks_colon() => problems.push(
                    Code::Missing
                        .says(format!("{} has no value", quote(&key.text)))
                        .at(key.place.clone())
                        .help("add a colon and a value, or quote the value before it if this is part of it"),
                ),
                _ => *cell = WrittenCell::One(value.clone()),
            }
        }
    }
}

impl WrittenCell {
    fn table(&mut self) -> &mut WrittenRows {
        if let Self::Table(rows) = self {
            return rows;
        }
        *self = Self::Table(Box::default());
        self.table()
    }

    fn keyed(&mut self) -> &mut Vec<(Key, Node)> {
        if let Self::Keyed(entries) = self {
            return entries;
        }
        *self = Self::Keyed(Vec::new());
        self.keyed()
    }
}

/// A list of names is a table whose rows have no cells.
fn names_as_rows<'a>(node: &'a Node, problems: &mut Vec<Problem>) -> Cow<'a, Node> {
    let Content::List(items) = &node.content else { return Cow::Borrowed(node) };
    let row = |name: Key| (name.clone(), Node { content: Content::Empty, place: name.place });
    let rows = items.iter().filter_map(|item| text_of(item, problems)).map(row).collect();
    Cow::Owned(Node { content: Content::Map(rows), place: node.place.clone() })
}

fn incomplete(path: &Key) -> Problem {
    Code::Missing
        .says("this does not name one cell")
        .at(path.place.clone())
        .help("name the table, the row and the column, as in `--set sizes.Large.speed=2`")
}
