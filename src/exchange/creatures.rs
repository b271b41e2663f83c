//! Creatures out to a spreadsheet, with all that they inherit written in, and back from a workbook.

use super::grid::{Grid, Heading, Style};
use super::row::{Row, row};
use super::workbook::{Workbook, xlsx};
use crate::creature::Bestiary;
use crate::creature::import::{self, Holds, Imported, Mapping, Targets};
use crate::diagnostic::{Code, Problem, Problems, quote};
use crate::limits;
use crate::rulebook::{Game, Type};
use crate::source::{NameMap, Place, same_name};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// A game with more columns than this gets only those that its creatures fill.
const SPARE_COLUMNS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SheetFormat {
    Csv,
    Xlsx,
}

/// A sheet for each game. There is no file unless `import` could give every creature back.
pub fn export_creatures(bestiary: &Bestiary, format: SheetFormat) -> Result<Vec<u8>, Problems> {
    let mut problems: Vec<Problem> = bestiary.problems.iter().filter(|it| it.is_fatal()).cloned().collect();
    let mut grids = Vec::new();
    for game in bestiary.games() {
        let has_game = |&member: &usize| bestiary.game(member).is_some_and(|its| std::ptr::eq(its, game));
        let members: Vec<usize> = (0..bestiary.len()).filter(has_game).collect();
        if !members.is_empty() {
            grids.push(grid(bestiary, game, &members, &mut problems));
        }
    }
    match (&grids[..], format) {
        _ if !problems.is_empty() => Err(Problems(problems)),
        ([], _) => Err(Code::Missing.says("there are no creatures to export").into()),
        (_, SheetFormat::Xlsx) => Ok(xlsx(&grids)?),
        ([only], SheetFormat::Csv) => Ok(only.csv()),
        ([first, second, ..], SheetFormat::Csv) => Err(Code::BadValue
            .says(format!(
                "a CSV file holds one game, and these creatures use {} and {}",
                first.name, second.name
            ))
            .help("name the scripts of one game, or export to .xlsx, which has a sheet for each")
            .into()),
    }
}

/// Imports the sheet of this name, or else the one that can be meant. Gives that sheet's name too.
pub fn import_workbook(
    game: &Game,
    mut workbook: Workbook,
    sheet: Option<&str>,
    mapping: &Mapping,
    mark: Option<char>,
) -> Result<(Imported, String), Problems> {
    let position =
        sheet.map_or_else(|| obvious_sheet(game, &workbook, mapping), |it| workbook.position(it))?;
    let sheet = workbook.sheets.swap_remove(position);
    let name = sheet.name.clone();
    Ok((import::import_worksheet(game, sheet, mapping, mark)?, name))
}

fn obvious_sheet(game: &Game, workbook: &Workbook, mapping: &Mapping) -> Result<usize, Problem> {
    let (sheets, targets) = (&workbook.sheets, Targets::of(game));
    let filled: Vec<usize> =
        (0..sheets.len()).filter(|&it| !sheets[it].is_hidden && !sheets[it].rows.is_empty()).collect();
    let headed: Vec<usize> =
        filled.iter().copied().filter(|&it| targets.heads(&sheets[it].rows, mapping)).collect();
    let named = filled.iter().find(|&&it| same_name(&sheets[it].name, game.name()));
    match (&filled[..], &headed[..], named) {
        ([], ..) => Err(Code::Missing.says(format!("{} is empty", workbook.name))),
        ([only], ..) | (_, [only], _) | (.., Some(only)) => Ok(*only),
        ([first, ..], ..) => {
            let names: Vec<String> = filled.iter().map(|&it| quote(&sheets[it].name)).collect();
            let example = &sheets[*headed.first().unwrap_or(first)].name;
            Err(Code::Missing
                .says(format!("{} has several sheets: {}", workbook.name, names.join(", ")))
                .help(format!(
                    "choose one as in `--sheet \"{example}\"`, or add `--tables` if they are a game's tables"
                )))
        }
    }
}

fn grid(bestiary: &Bestiary, game: &Game, members: &[usize], problems: &mut Vec<Problem>) -> Grid {
    let (targets, mut names) = (Targets::of(game), NameMap::default());
    let identity = |place: Place| (Arc::as_ptr(&place.source).addr(), place.span.start);
    let exported: FxHashSet<_> =
        members.iter().map(|&member| identity(bestiary.declared(member).place())).collect();
    let write = |&member: &usize| {
        let creature = bestiary.creature(member)?;
        if let Some((_, named)) =
            creature.named.iter().find(|(_, it)| !exported.contains(&identity(it.place())))
        {
            let problem = Code::Missing
                .says(format!("this names {}, which is not being exported", quote(&named.own.name)));
            return Err(vec![
                problem
                    .at(creature.place())
                    .label(named.place(), "declared here")
                    .help("export both together"),
            ]);
        }
        row(&creature, &targets).map_err(|problem| vec![problem])
    };
    let results: Vec<Result<Row, Vec<Problem>>> = members.par_iter().map(write).collect();
    let mut rows = Vec::with_capacity(members.len());
    for (&member, result) in members.iter().zip(results) {
        let declared = bestiary.declared(member);
        match (result, names.insert(&declared.name(), member)) {
            (Err(more), _) => problems.extend(more),
            (Ok(_), Some(first)) => problems.push(
                Code::Duplicate
                    .says(format!("two creatures are called {}", quote(&declared.name())))
                    .at(declared.place())
                    .label(bestiary.declared(first).place(), "also here")
                    .help(
                        "a sheet comes back as one script, so rename one, or export their files one by one",
                    ),
            ),
            (Ok(row), None) => rows.push(row),
        }
        problems.truncate(limits::PROBLEMS_KEPT);
    }
    let is_offered = |holds| matches!(holds, Holds::Input(_) | Holds::Parts(_) | Holds::Notes);
    let has_room = targets.all.len() <= SPARE_COLUMNS;
    let mut is_kept: Vec<bool> = targets.all.iter().map(|it| has_room && is_offered(it.holds)).collect();
    rows.iter().flatten().for_each(|(target, _)| is_kept[*target] = true);
    let kept: Vec<usize> = (0..is_kept.len()).filter(|&target| is_kept[target]).collect();
    rows.iter_mut().flatten().for_each(|(target, _)| *target = kept.partition_point(|it| it < target));
    let heading = |&target: &usize| {
        let target = &targets.all[target];
        let style = match target.holds {
            Holds::Input(Type::Integer) => Style::Plain,
            Holds::Input(kind) | Holds::Figure(kind) if import::takes_numbers(game, kind) => Style::Fraction,
            _ => Style::Text,
        };
        Heading { text: target.path(), style }
    };
    let columns = kept.iter().map(heading).collect();
    Grid { name: game.name().to_owned(), columns, key_columns: 1, rows, is_hidden: false }
}
