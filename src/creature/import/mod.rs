//! Turns a spreadsheet into a script, one creature a row.
//!
//! The script is read back like any other before it is handed over, and each of its problems is
//! moved to the cell that it came from.

mod cells;
mod columns;
mod draft;
mod numbers;
mod sums;

pub use cells::{exact_name, exact_text, formula_cell, is_words, list_cell, part_cell};
pub use columns::{Holds, Mapping, Targets};
pub use draft::{check_result, spell_value, takes_numbers};
pub use numbers::{Notation, date_problem, is_day_count};
pub use sums::adds_up;

use super::{Bestiary, Choices, Script, ScriptSet};
use crate::diagnostic::{Code, Problem, Problems, quote};
use crate::limits;
use crate::rulebook::{Game, Type};
use crate::source::{NameMap, Place, Source, Span, same_name};
use crate::syntax::format::Language;
use crate::syntax::spreadsheet::{Cell, CellKind, Rows, SEPARATORS, Worksheet, column_letters};
use columns::{Columns, Target};
use draft::{Draft, Drafter, word};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

/// How far down the headings are looked for.
const TITLE_ROWS: usize = 50;
const FENCE: &str = "```";

pub struct Imported {
    pub script: String,
    pub creatures: usize,
    /// Each row that is not in the script, and what it was taken for.
    pub left_out: Vec<(Place, &'static str)>,
    /// The rows that are named like sums, and are in the script because their numbers are none.
    pub doubtful: Vec<Place>,
}

/// The rows of a file, before any has a meaning.
struct Table<'a> {
    source: &'a Arc<Source>,
    rows: Vec<Vec<Cell>>,
    /// How many rows stand above the headings.
    titles: usize,
    separator: u8,
}

struct Sheet<'a> {
    source: &'a Arc<Source>,
    targets: Targets,
    columns: Columns,
    rows: Vec<Vec<Cell>>,
}

/// Gives no script unless every row can be read. `mark` is the decimal mark, if the user has said which.
pub fn import_csv(
    game: &Game,
    source: &Arc<Source>,
    mapping: &Mapping,
    mark: Option<char>,
) -> Result<Imported, Problems> {
    let targets = Targets::of(game);
    let (separator, titles) = find_headings(source, &targets, mapping);
    let rows = Rows::new(source, separator).collect::<Result<_, _>>()?;
    import(game, targets, Table { source, rows, titles, separator }, mapping, mark)
}

/// The same for a sheet of a workbook.
pub fn import_worksheet(
    game: &Game,
    sheet: Worksheet,
    mapping: &Mapping,
    mark: Option<char>,
) -> Result<Imported, Problems> {
    let (targets, Worksheet { source, rows, addresses, .. }) = (Targets::of(game), sheet);
    let candidates = rows.iter().take(TITLE_ROWS).enumerate();
    let headings =
        candidates.min_by_key(|(_, row)| Reverse(score(targets.likeness(row, mapping), row.len())));
    let titles = headings.map_or(0, |(index, _)| index);
    import(game, targets, Table { source: &source, rows, titles, separator: b',' }, mapping, mark)
        .map_err(|problems| addresses.label(&source, problems))
}

fn import(
    game: &Game,
    targets: Targets,
    Table { source, mut rows, titles, separator }: Table,
    mapping: &Mapping,
    mark: Option<char>,
) -> Result<Imported, Problems> {
    let place = |row: &[Cell]| Place::new(source, row[0].span);
    let mut left_out: Vec<_> =
        rows.drain(..titles).map(|row| (place(&row), "a title above the headings")).collect();
    if rows.is_empty() {
        return Err(Code::Missing.says(format!("{} is empty", source.name())).into());
    }
    let header = rows.remove(0);
    let columns = targets.match_up(source, &header, mapping).map_err(Problems)?;
    let mut sheet = Sheet { source, targets, columns, rows };
    // A table that is pasted from a chat or a wiki comes inside a fence.
    if left_out.iter().any(|(title, _)| title.text().starts_with(FENCE)) {
        let fence = sheet.rows.pop_if(|row| row.len() == 1 && *row[0].text == *FENCE);
        left_out.extend(fence.map(|row| (place(&row), "the end of a fence")));
    }
    let repeats = sheet.drop_repeats(&header, mapping)?;
    left_out.extend(repeats.iter().map(|row| (place(row), "a repeat of the headings")));
    let mut doubtful = Vec::new();
    for row in sums::take_claims(&mut sheet.rows) {
        if sums::adds_up(&row, &sheet.rows) {
            left_out.push((place(&row), "a sum of the rows above"));
        } else {
            doubtful.push(place(&row));
            sheet.rows.push(row);
        }
    }
    if sheet.rows.is_empty() {
        return Err(Code::Missing.says("there are no rows under these headings").at(place(&header)).into());
    }
    let numbers = sheet.columns_that(
        |holds| matches!(holds, Holds::Input(kind) | Holds::Figure(kind) if takes_numbers(game, kind)),
    );
    let notation = Notation::of(mark, separator, &numbers);
    let drafter = Drafter { game, source, notation };
    let rows = sheet.rows.par_iter().zip(sheet.name_problems());
    let mut drafts: Vec<Draft> = rows.map(|(row, problem)| sheet.draft(&drafter, row, problem)).collect();

    let opening = format!("use {}\n", word(game.name()));
    let mut problems = sheet.unheaded_columns();
    if problems.is_empty() {
        problems.extend(sheet.day_counts());
        problems.extend(read_back(game, source, &opening, &drafts));
        problems.extend(
            drafts.iter_mut().flat_map(|draft| draft.problems.drain(..).chain(draft.name_problem.take())),
        );
    }
    if !problems.is_empty() {
        Problem::sort(&mut problems);
        return Err(Problems(problems));
    }
    let tidy = |draft: &Draft| Language::Script.format(&Source::new(source.name(), draft.text.trim_start()));
    let creatures: Vec<String> = drafts.par_iter().map(tidy).collect::<Result<_, _>>().map_err(Problems)?;
    Ok(Imported {
        script: [opening, creatures.join("\n")].join("\n"),
        creatures: creatures.len(),
        left_out,
        doubtful,
    })
}

/// The headings are the row with the most that the game knows; failing that, the most cells.
fn score(likeness: (bool, usize), cells: usize) -> impl Ord + Copy {
    (likeness, if likeness.1 == 0 { cells } else { 0 })
}

/// The separator and the row that score best.
fn find_headings(source: &Arc<Source>, targets: &Targets, mapping: &Mapping) -> (u8, usize) {
    let tries = SEPARATORS.into_iter().flat_map(|separator| {
        let rows = Rows::new(source, separator).take(TITLE_ROWS).enumerate();
        rows.filter_map(move |(index, row)| {
            let (likeness, cells) = match row {
                Ok(row) => (targets.likeness(&row, mapping), row.len()),
                Err(problem) if problem.code == Code::TooLarge.name() => ((false, 0), usize::MAX),
                Err(_) => return None,
            };
            Some((Reverse(score(likeness, cells)), index, separator))
        })
    });
    tries
        .min_by_key(|&(likeness, index, _)| (likeness, index))
        .map_or((b',', 0), |(_, index, separator)| (separator, index))
}

impl Sheet<'_> {
    /// The cells of a row that have targets, in the order of the script.
    fn filled<'r>(&'r self, row: &'r [Cell]) -> Vec<(&'r Target, &'r Cell)> {
        let mut cells: Vec<(usize, &Cell)> =
            row.iter().filter_map(|cell| Some(((*self.columns.get(&cell.column)?)?, cell))).collect();
        cells.sort_by_key(|(target, _)| *target);
        cells.into_iter().map(|(target, cell)| (&self.targets.all[target], cell)).collect()
    }

    fn draft(&self, drafter: &Drafter, row: &[Cell], name_problem: Option<Problem>) -> Draft {
        let mut cells = self.filled(row);
        let Some(problem) = name_problem else { return drafter.creature(&cells, None) };
        cells.retain(|(target, _)| target.holds != Holds::Name);
        let stand_in = format!("the row at byte {}", row[0].span.start);
        let mut draft = drafter.creature(&cells, Some((stand_in, &row[0])));
        draft.name_problem = Some(problem);
        draft
    }

    /// For each row, why its name will not do.
    fn name_problems(&self) -> Vec<Option<Problem>> {
        let is_name =
            |cell: &&Cell| self.columns.get(&cell.column) == Some(&Some(self.targets.holding(Holds::Name)));
        let (place, mut names) = (|span| Place::new(self.source, span), NameMap::default());
        let problem = |row: &Vec<Cell>| {
            let Some(cell) = row.iter().find(is_name) else {
                let problem = Code::Missing.says("this row has no name").at(place(row[0].span));
                return Some(problem.help("give it one, or delete the row"));
            };
            if cell.kind == CellKind::Error {
                return check_result(cell).err().map(|problem| problem.at(place(cell.span)));
            }
            let first = names.insert(&cell.text, cell.span)?;
            let problem =
                Code::Duplicate.says(format!("{} is declared twice in this sheet", quote(&cell.text)));
            Some(problem.at(place(cell.span)).label(place(first), "also here").help("rename one of them"))
        };
        self.rows.iter().map(problem).collect()
    }

    /// Takes out the rows that repeat the headings. Other headings would give the cells under them other meanings.
    fn drop_repeats(&mut self, header: &[Cell], mapping: &Mapping) -> Result<Vec<Vec<Cell>>, Problem> {
        let is_repeat = |row: &mut Vec<Cell>| {
            row.len() == header.len()
                && row.iter().zip(header).all(|(a, b)| a.column == b.column && same_name(&a.text, &b.text))
        };
        let repeats = self.rows.extract_if(.., is_repeat).collect();
        let name = self.filled(header).first().map_or("", |(_, cell)| &*cell.text);
        let is_header = |row: &&Vec<Cell>| {
            row.iter().any(|cell| same_name(&cell.text, name)) && self.targets.likeness(row, mapping).0
        };
        let Some(other) = self.rows.iter().find(is_header) else { return Ok(repeats) };
        Err(Code::Duplicate
            .says("this row holds headings, and they differ from the first ones")
            .at(Place::new(self.source, other[0].span))
            .help("save each table as a file of its own, or delete this row"))
    }

    /// The cells of each column whose target passes a test.
    fn columns_that(&self, test: impl Fn(Holds) -> bool) -> Vec<Vec<&Cell>> {
        let passes = |target: &Option<usize>| target.is_some_and(|it| test(self.targets.all[it].holds));
        let mut columns: BTreeMap<usize, Vec<&Cell>> = self
            .columns
            .iter()
            .filter(|(_, target)| passes(target))
            .map(|(&column, _)| (column, Vec::new()))
            .collect();
        for cell in self.rows.iter().flatten() {
            columns.entry(cell.column).and_modify(|cells| cells.push(cell));
        }
        columns.into_values().collect()
    }

    /// In a column of small numbers that may be fractions, a count of days is a date without its format.
    fn day_counts(&self) -> Vec<Problem> {
        let columns = self.columns_that(|holds| holds == Holds::Input(Type::Number)).into_iter();
        let columns =
            columns.map(|cells| cells.into_iter().partition::<Vec<_>, _>(|cell| is_day_count(&cell.text)));
        let is_small = |cell: &&Cell| cell.text.bytes().take_while(u8::is_ascii_digit).count() <= 2;
        let suspects = columns.filter(|(_, others)| !others.is_empty() && others.iter().all(is_small));
        let problem = |cell: &Cell| {
            let help = format!(
                "type the fraction as a decimal, such as 0.25; if you do mean the number, write +{}",
                cell.text
            );
            date_problem(&cell.text).at(Place::new(self.source, cell.span)).help(help)
        };
        suspects.flat_map(|(days, _)| days).map(problem).collect()
    }

    fn unheaded_columns(&self) -> Vec<Problem> {
        let mut seen = FxHashSet::default();
        let firsts = self
            .rows
            .iter()
            .flatten()
            .filter(|cell| !self.columns.contains_key(&cell.column) && seen.insert(cell.column));
        let problem = |cell: &Cell| {
            let letters = column_letters(cell.column);
            let problem = Code::Missing.says(format!("this is in column {letters}, which has no heading"));
            problem.at(Place::new(self.source, cell.span)).help(format!(
                "add a heading or `--skip {letters}`; if a cell before it holds the separator, put that cell in quotes"
            ))
        };
        firsts.take(limits::PROBLEMS_KEPT).map(problem).collect()
    }
}

/// Why the drafts cannot be read as a script.
fn read_back(game: &Game, sheet: &Arc<Source>, opening: &str, drafts: &[Draft]) -> Vec<Problem> {
    let (mut text, mut origins, mut spoilt) = (opening.to_owned(), vec![(0, Span::default())], Vec::new());
    for draft in drafts.iter().filter(|draft| !draft.text.is_empty()) {
        origins.extend(draft.origins.iter().map(|&(start, cell)| (text.len() + start, cell)));
        text.push_str(&draft.text);
        spoilt.push(!draft.problems.is_empty());
    }
    let source = Source::new(sheet.name(), text);
    let script_set = ScriptSet::of(Script::parse(Arc::clone(&source)));
    let choices = Choices::default();
    let bestiary = Bestiary::new(&script_set, &[Some(game)], &[Some(0)], &choices);
    // An input that is missing because its cell was refused has been reported already.
    let mistakes = |member| {
        let is_news =
            |problem: &Problem| problem.code != Code::Missing.name() || spoilt.get(member) != Some(&true);
        bestiary.creature(member).err().into_iter().flatten().filter(is_news).collect::<Vec<_>>()
    };
    let mut problems: Vec<Problem> = (0..bestiary.len()).into_par_iter().flat_map_iter(mistakes).collect();
    problems.extend(bestiary.problems.iter().cloned());
    for label in problems.iter_mut().flat_map(|problem| &mut problem.labels) {
        if Arc::ptr_eq(&label.place.source, &source) {
            let origin = origins.partition_point(|&(start, _)| start <= label.place.span.start as usize) - 1;
            label.place = Place::new(sheet, origins[origin].1).first_line();
        }
    }
    problems
}
