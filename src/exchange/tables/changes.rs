//! Finds what was changed in a workbook since it went out.

use super::BASELINE;
use super::plan::{Field, Plan};
use crate::creature::import::{Notation, adds_up, check_result, date_problem, spell_value, takes_numbers};
use crate::diagnostic::{Code, Problem, Problems, quote};
use crate::exchange::Workbook;
use crate::exchange::grid::Style;
use crate::limits;
use crate::rulebook::{Game, RowId, TableId, Type, row_key};
use crate::source::{Place, printable_lines, same_name, trim_blanks};
use crate::syntax::edit::yaml::Spellings;
use crate::syntax::spreadsheet::{Cell, CellKind, Worksheet};
use crate::value::Number;
use crate::workspace::editing::{cell_text, row_keys, spellings};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Change {
    pub table: TableId,
    /// The keys that lead to it in the table's file.
    pub keys: Vec<Spellings>,
    pub action: Action,
    /// Its cell in the workbook.
    pub place: Option<Place>,
}

pub enum Action {
    Set { ty: Type, text: String, is_quoted: bool },
    AddRow,
    RemoveRow(RowId),
}

pub struct Comparer<'a> {
    game: &'a Game,
    /// The text of each row and cell that went out, by its path. With none, the files stand in for it.
    baseline: Option<FxHashMap<&'a str, &'a str>>,
    mark: Option<char>,
    /// The paths of the rows that the workbook adds.
    added: FxHashSet<String>,
    removed: FxHashSet<RowId>,
    problems: Vec<Problem>,
    pub changes: Vec<Change>,
    /// What was left alone, or overruled, and why.
    pub remarks: Vec<String>,
}

/// A row of a sheet, as far as the game has it.
struct Target {
    row: Option<RowId>,
    /// As `--set` spells it.
    path: String,
    keys: Vec<Spellings>,
}

impl<'a> Comparer<'a> {
    pub fn run(game: &'a Game, workbook: &'a Workbook, mark: Option<char>) -> Result<Self, Problems> {
        let entry = |row: &'a Vec<Cell>| (&*row[0].text, row.get(1).map_or("", |cell| &*cell.text));
        let baseline = workbook.sheets.iter().find(|sheet| sheet.name == BASELINE);
        let baseline: Option<FxHashMap<_, _>> = baseline.map(|sheet| sheet.rows.iter().map(entry).collect());
        let is_this_game = |it: &FxHashMap<_, &str>| it.get("game").is_some_and(|name| game.builds_on(name));
        let mut comparer = Self {
            game,
            baseline: baseline.filter(is_this_game),
            mark,
            added: FxHashSet::default(),
            removed: FxHashSet::default(),
            problems: Vec::new(),
            changes: Vec::new(),
            remarks: Vec::new(),
        };
        let plans = Plan::all(game);
        let sheets: Vec<_> =
            plans.iter().filter_map(|plan| Some((plan, workbook.position(&plan.sheet).ok()?))).collect();
        if sheets.is_empty() {
            let problem = Code::Missing.says(format!(
                "no sheet of {} is named after a table of {}",
                workbook.name,
                game.name()
            ));
            return Err(problem
                .help("start from the workbook that `statwright export --tables` writes")
                .into());
        }
        for (position, sheet) in workbook.sheets.iter().enumerate() {
            if sheet.name != BASELINE && sheets.iter().all(|&(_, used)| used != position) {
                comparer
                    .remarks
                    .push(format!("the sheet {} is no table, so it is left out", quote(&sheet.name)));
            }
        }
        sheets.into_iter().for_each(|(plan, position)| comparer.sheet(plan, &workbook.sheets[position]));
        if comparer.problems.is_empty() { Ok(comparer) } else { Err(Problems(comparer.problems)) }
    }

    fn sheet(&mut self, plan: &Plan, sheet: &Worksheet) {
        let (tables, known) = (&self.game.tables, self.problems.len());
        let place = |cell: &Cell| Place::new(&sheet.source, cell.span);
        let Some((keys, fields, rows)) = self.columns(plan, sheet) else { return };
        let is_number = |field: &Field| takes_numbers(self.game, field.column.ty);
        let numbers = fields.iter().filter(|(_, field)| is_number(field));
        let numbers: Vec<Vec<&Cell>> =
            numbers.map(|(column, _)| rows.iter().filter_map(|row| at(row, *column)).collect()).collect();
        let notation = Notation::of(self.mark, b',', &numbers);
        let (mut seen, mut kept) = (FxHashMap::default(), FxHashSet::default());
        for (index, row) in rows.iter().enumerate() {
            if self.problems.len() >= limits::PROBLEMS_KEPT {
                break;
            }
            let names: Option<Vec<&Cell>> = keys.iter().map(|&column| at(row, column)).collect();
            let Some(names) = names else {
                let problem = Code::Missing.says("this row has no name").at(place(&row[0]));
                self.problems.push(problem.help("fill in its first columns, or delete the row"));
                continue;
            };
            let own = place(names[names.len() - 1]);
            let target = match self.target(plan, &names, place) {
                Ok(Some(target)) => target,
                Ok(None) => continue,
                Err(problem) => {
                    self.problems.push(problem);
                    continue;
                }
            };
            if target.row.is_none() && adds_up(row, &rows[..index]) {
                self.remarks.push(format!("{} is left out, as a sum of the rows above", target.path));
                continue;
            }
            let identity: Vec<String> = target.keys.iter().map(|key| row_key(&key[0]).into_owned()).collect();
            if let Some(first) = seen.insert(identity, own.clone()) {
                let problem = Code::Duplicate.says(format!("{} is written twice", quote(own.text())));
                self.problems.push(problem.at(own).label(first, "first here").help("keep one of them"));
                continue;
            }
            kept.extend(target.row);
            if target.row.is_none() {
                self.added.insert(target.path.to_lowercase());
                let keys = target.keys.clone();
                self.changes.push(Change {
                    table: plan.table,
                    keys,
                    action: Action::AddRow,
                    place: Some(own.clone()),
                });
            }
            for &(column, field) in &fields {
                let cell = at(row, column);
                let here = || cell.map_or_else(|| own.clone(), place);
                match self.cell(&target, field, cell, notation) {
                    Ok(None) => {}
                    Ok(Some(action)) => {
                        let mut keys = [&target.keys[..], &[vec![field.column.name.clone()]]].concat();
                        keys.extend(field.key.map(|key| spellings(tables, key)));
                        self.changes.push(Change { table: plan.table, keys, action, place: Some(here()) });
                    }
                    Err(problem) => self.problems.push(problem.at(here())),
                }
            }
        }
        for &row in plan.rows.iter().filter(|row| !kept.contains(row)) {
            let went_out =
                self.baseline.as_ref().is_none_or(|baseline| baseline.contains_key(&*tables.row_path(row)));
            if self.is_in_removed(row) {
                self.removed.insert(row);
            } else if went_out {
                self.removed.insert(row);
                let keys = row_keys(tables, row)[1..].to_vec();
                self.changes.push(Change {
                    table: plan.table,
                    keys,
                    action: Action::RemoveRow(row),
                    place: None,
                });
            }
        }
        let problems = Problems(self.problems.split_off(known));
        self.problems.extend(sheet.addresses.label(&sheet.source, problems).0);
    }

    /// The columns of the names, those of the fields that the sheet has, and the rows under the headings.
    fn columns<'p, 's>(&mut self, plan: &'p Plan, sheet: &'s Worksheet) -> Option<Columns<'p, 's>> {
        let find = |row: &[Cell], heading: &str| {
            row.iter().find(|it| same_name(&it.text, heading)).map(|it| it.column)
        };
        let keys_in =
            |row: &[Cell]| plan.key_headings.iter().map(|it| find(row, it)).collect::<Option<Vec<_>>>();
        let Some((index, keys)) =
            sheet.rows.iter().enumerate().find_map(|(index, row)| Some((index, keys_in(row)?)))
        else {
            let headings: Vec<String> = plan.key_headings.iter().map(|it| quote(it)).collect();
            let problem = Code::Missing.says(format!("{} has no row of headings", sheet.source.name()));
            self.problems.push(problem.help(format!("head the rows' names {}", headings.join(" and "))));
            return None;
        };
        let (mut fields, mut problems) = (Vec::<(usize, &Field)>::new(), Vec::new());
        for cell in sheet.rows[index].iter().filter(|cell| !keys.contains(&cell.column)) {
            let problem = match plan.fields.iter().find(|field| same_name(&field.heading, &cell.text)) {
                None if cell.text.starts_with('#') => continue,
                None => {
                    let problem = Code::UnknownName.says(format!(
                        "{} is not a column of {}",
                        quote(&cell.text),
                        plan.sheet
                    ));
                    let problem = problem.suggest(&cell.text, plan.fields.iter().map(|field| &field.heading));
                    let advice = format!(
                        "{} If the game has changed since the export, export it again. \
                        To keep a column of your own, start its heading with `#`.",
                        problem.help.as_deref().unwrap_or_default()
                    );
                    problem.help(advice.trim_start())
                }
                Some(field) if fields.iter().any(|(_, other)| other.offset == field.offset) => {
                    Code::Duplicate
                        .says(format!("two columns give {}", quote(&field.heading)))
                        .help("keep one of them")
                }
                Some(field) => {
                    fields.push((cell.column, field));
                    continue;
                }
            };
            problems.push(problem.at(Place::new(&sheet.source, cell.span)));
        }
        self.problems.extend(sheet.addresses.label(&sheet.source, Problems(problems)).0);
        Some((keys, fields, &sheet.rows[index + 1..]))
    }

    /// There is none if the row is to be left alone.
    fn target(
        &mut self,
        plan: &Plan,
        names: &[&Cell],
        place: impl Fn(&Cell) -> Place,
    ) -> Result<Option<Target>, Problem> {
        let tables = &self.game.tables;
        let table = &tables.tables[plan.table];
        let (mut list, mut target) =
            (table.list, Target { row: None, path: table.name.clone(), keys: Vec::new() });
        for (depth, &cell) in names.iter().enumerate() {
            check_cell(cell).map_err(|problem| problem.at(place(cell)))?;
            target.row = list.and_then(|list| tables.lists[list].find(&cell.text));
            let name = match cell.text.parse::<Number>() {
                Ok(number) if cell.kind == CellKind::Number => number.to_string(),
                _ => cell.text.to_string(),
            };
            target.keys.push(target.row.map_or(vec![name], |row| spellings(tables, row)));
            target.path += &format!(".{}", target.keys[target.keys.len() - 1][0]);
            if target.row.is_some_and(|row| self.removed.contains(&row)) {
                return Ok(None);
            } else if target.row.is_none()
                && self.baseline.as_ref().is_some_and(|it| it.contains_key(&*target.path))
            {
                self.remarks.push(format!(
                    "{} has left the files since the export, and is not brought back",
                    target.path
                ));
                return Ok(None);
            }
            let Some(column) = plan.way.get(depth) else { break };
            if target.row.is_none() && !self.added.contains(&target.path.to_lowercase()) {
                let problem = Code::UnknownName.says(format!(
                    "{} is not one of the {}",
                    quote(&cell.text),
                    plan.key_headings[depth]
                ));
                return Err(problem
                    .at(place(cell))
                    .help("check its spelling, or add it to that table's sheet first"));
            }
            list = target
                .row
                .and_then(|row| tables.cells[tables.rows[row].first_cell + column.offset].as_list());
            target.keys.push(vec![column.name.clone()]);
            target.path += &format!(".{}", column.name);
        }
        Ok(Some(target))
    }

    fn is_in_removed(&self, row: RowId) -> bool {
        let tables = &self.game.tables;
        tables.rows[row].within.is_some_and(|cell| self.removed.contains(&tables.locate(cell).0))
    }

    fn cell(
        &mut self,
        target: &Target,
        field: &Field,
        cell: Option<&Cell>,
        notation: Notation,
    ) -> Result<Option<Action>, Problem> {
        let (tables, ty) = (&self.game.tables, field.column.ty);
        let default = field
            .column
            .default
            .and_then(|value| tables.figure(value))
            .map(|it| it.to_string())
            .unwrap_or_default();
        let id = target.row.map(|row| tables.rows[row].first_cell + field.offset);
        let present = id.map_or_else(|| default.clone(), |id| cell_text(tables, id));
        let path = format!("{}.{}", target.path, field.heading);
        let exported = match (&self.baseline, id) {
            (Some(baseline), Some(_)) if baseline.contains_key(&*target.path) => {
                baseline.get(&*path).copied().unwrap_or_default()
            }
            _ => &present,
        };
        let text = match cell {
            None if exported.is_empty() && id.is_some() => String::new(),
            None if field.column.default.is_none() => {
                let problem = Code::Missing.says(format!("this row has no {}", quote(&field.heading)));
                return Err(problem.help("every row needs one, as the column has no default"));
            }
            None => String::new(),
            Some(cell) if cell.kind == CellKind::Text && is_same(Type::Text, &cell.text, exported) => {
                exported.to_owned()
            }
            Some(cell) => self.spell(field, cell, notation)?,
        };
        let wanted = if cell.is_none() && !exported.is_empty() { &default } else { &text };
        if is_same(ty, wanted, &present) || id.is_none() && cell.is_none() {
            return Ok(None);
        } else if is_same(ty, wanted, exported) {
            self.remarks.push(format!(
                "{path} stays {}: it has changed in the files since the export",
                quote(&present)
            ));
            return Ok(None);
        } else if !is_same(ty, exported, &present) {
            self.remarks.push(format!(
                "{path} has changed in the files too, to {}; the workbook's value replaces that",
                quote(&present)
            ));
        }
        // In a column of text, only a formula that is edited or copied is still one.
        let is_formula = || {
            id.is_some_and(|id| tables.cells[id].as_formula().is_some())
                || field.column.formulas.iter().any(|&it| tables.formulas[it].written() == text)
        };
        Ok(Some(Action::Set {
            ty,
            is_quoted: ty == Type::Text && text.starts_with('=') && !is_formula(),
            text,
        }))
    }

    /// A cell as its file should have it, with numbers in the style of their column.
    fn spell(&self, field: &Field, cell: &Cell, notation: Notation) -> Result<String, Problem> {
        check_cell(cell)?;
        let (ty, text) = (field.column.ty, printable_lines(&cell.text));
        if text.starts_with('=') {
            return Ok(text);
        }
        let text = spell_value(self.game, ty, &text, notation.for_cell(cell))?;
        if !matches!(ty, Type::Integer | Type::Number) {
            return Ok(text);
        }
        let nowhere = || field.column.place.clone();
        let value =
            self.game.tables.read(ty, &text, nowhere).map_err(|it| Problem { labels: Vec::new(), ..*it })?;
        let decimal = |number: Number| number.ends_in_decimals().then(|| number.decimal());
        let styled = value.as_number().and_then(|number| match field.style {
            Style::Percent => Some(decimal(number.times(100.into()).ok()?)? + "%"),
            Style::Plain => decimal(number),
            Style::Fraction | Style::Text => None,
        });
        Ok(styled.unwrap_or(text))
    }
}

type Columns<'p, 's> = (Vec<usize>, Vec<(usize, &'p Field<'p>)>, &'s [Vec<Cell>]);

fn at(row: &[Cell], column: usize) -> Option<&Cell> {
    row.binary_search_by_key(&column, |cell| cell.column).ok().map(|index| &row[index])
}

/// No table holds dates.
fn check_cell(cell: &Cell) -> Result<(), Problem> {
    if cell.kind == CellKind::Date { Err(date_problem(&cell.text)) } else { check_result(cell) }
}

fn is_same(ty: Type, a: &str, b: &str) -> bool {
    match (a.parse::<Number>(), b.parse::<Number>()) {
        (Ok(a), Ok(b)) if ty != Type::Text => a == b,
        _ => trim_blanks(&printable_lines(a)) == trim_blanks(&printable_lines(b)),
    }
}
