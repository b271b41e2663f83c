//! The project as a whole: its games, what is broken, and what is not saved.

use super::conflicts::Conflict;
use super::problems::{Problem, grouped};
use super::{Answer, Nothing, Verdict, Workbench};
use crate::analysis::query::{self, MeasureKind};
use crate::creature::Bestiary;
use crate::eval;
use crate::files::{built_in, file_name, shown};
use crate::limits;
use crate::project::{Address, GameId, Project};
use crate::rulebook;
use crate::snapshots::is_snapshot;
use crate::source::{Source, title_case};
use crate::threads::locked;
use crate::workspace::Boundary;
use crate::workspace::editing::WhatIf;
use serde::Serialize;
use similar::{ChangeTag, TextDiff};
use std::sync::Arc;
use std::time::Duration;
use ts_rs::TS;

#[derive(Serialize, TS)]
#[ts(rename = "Project")]
pub struct Summary {
    version: usize,
    games: Vec<Game>,
    /// Those that belong to no one creature.
    problems: Vec<Problem>,
    breakage: Vec<Problem>,
    /// The files that are shown as they were before they broke the project.
    held: Vec<HeldFile>,
    draft: Draft,
    /// If the folder has no script and no game: the built-in games to start from.
    starters: Option<Vec<&'static str>>,
}

#[derive(Serialize, TS)]
struct HeldFile {
    file: String,
    removed: bool,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Draft {
    edits: usize,
    files: Vec<String>,
    conflicts: Vec<Conflict>,
    can_undo: bool,
    can_redo: bool,
    /// The first creatures that the edits make illegal or unreadable, the unreadable first.
    harmed: Vec<Harmed>,
    /// How many they make unreadable.
    unreadable: usize,
}

#[derive(Serialize, TS)]
struct Harmed {
    creature: Address,
    verdict: Verdict,
    message: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Game {
    id: String,
    name: String,
    title: String,
    origin: String,
    credit: String,
    built_in: bool,
    creatures: usize,
    scripts: Vec<String>,
    tables: Vec<TableName>,
    rulings: usize,
    has_matchup: bool,
    measures: Vec<Measure>,
}

#[derive(Serialize, TS)]
struct TableName {
    id: String,
    label: String,
}

#[derive(Serialize, TS)]
struct Measure {
    id: String,
    label: String,
    group: String,
    numeric: bool,
    required: bool,
    prominence: Option<usize>,
}

#[derive(Serialize, TS)]
pub struct FileChange {
    file: String,
    removed: bool,
    lines: Vec<ChangedLine>,
}

#[derive(Serialize, TS)]
struct ChangedLine {
    added: bool,
    number: Option<usize>,
    text: String,
}

pub fn version(workbench: &Workbench, _: Nothing) -> Answer<usize> {
    Ok(workbench.version())
}

pub fn summary(workbench: &Workbench, _: Nothing) -> Answer<Summary> {
    // Read first, so that a change during the rest makes the page ask again.
    let version = workbench.version();
    let session = workbench.session();
    let (what_if, boundary) = (session.what_if.clone(), Arc::clone(&session.context.boundary));
    let breakage = grouped(locked(&workbench.watch_failure).iter().chain(&session.saved.breakage));
    let held = session
        .saved
        .held
        .iter()
        .map(|it| HeldFile { file: it.text.name().to_owned(), removed: it.is_removed });
    let (held, can_undo, can_redo) = (held.collect(), session.history.can_undo(), session.history.can_redo());
    drop(session);
    let (project, bestiary) = (&what_if.project, what_if.project.whole_bestiary());
    let loaded = project.games.loaded.iter_enumerated();
    let games =
        loaded.filter_map(|(id, it)| Some(game(project, &bestiary, id, it.game.as_ref()?, &boundary)));
    let is_empty = project.scripts.paths.is_empty() && project.games.loaded.is_empty();
    Ok(Summary {
        version,
        games: games.collect(),
        problems: grouped(&bestiary.problems),
        breakage,
        held,
        starters: is_empty.then(|| built_in::names().collect()),
        draft: Draft { can_undo, can_redo, ..draft(&what_if, &bestiary) },
    })
}

fn draft(what_if: &WhatIf, bestiary: &Bestiary) -> Draft {
    let mut harmed = what_if.harmed();
    harmed.sort_by_key(|&(_, verdict)| std::cmp::Reverse(verdict));
    let show = |&(member, verdict): &(usize, eval::Verdict)| Harmed {
        creature: Address::of(bestiary, member),
        verdict: verdict.into(),
        message: bestiary.sheet(member).problems.into_iter().next().map(|it| it.message).unwrap_or_default(),
    };
    Draft {
        edits: what_if.steps.len(),
        files: what_if.draft.changes().map(|(path, _)| shown(path)).collect(),
        conflicts: what_if.conflicts.iter().map(|it| Conflict::of(it, &what_if.project)).collect(),
        can_undo: false,
        can_redo: false,
        harmed: harmed.iter().take(limits::LINES_LISTED).map(show).collect(),
        unreadable: harmed.iter().filter(|(_, verdict)| *verdict == eval::Verdict::Unreadable).count(),
    }
}

fn game(
    project: &Project,
    bestiary: &Bestiary,
    id: GameId,
    game: &rulebook::Game,
    boundary: &Boundary,
) -> Game {
    let loaded = &project.games.loaded[id];
    let mut scripts: Vec<String> =
        project.scripts_of(id).map(|script| shown(&project.scripts.paths[script])).collect();
    if scripts.is_empty() {
        scripts.push(shown(&boundary.first_script(game.name())));
    }
    let tables = game.tables.declared().map(|table| &game.tables.tables[table].name);
    Game {
        id: loaded.key(),
        name: game.name().to_owned(),
        title: game.title().to_owned(),
        origin: game.origin().to_owned(),
        credit: game.credit.clone(),
        built_in: loaded.folder().is_none(),
        creatures: project.members_of(bestiary, id).len(),
        scripts,
        tables: tables.map(|name| TableName { id: name.clone(), label: title_case(name) }).collect(),
        rulings: game.rulings.len(),
        has_matchup: game.matchup.is_some(),
        measures: query::Measure::all(game).into_iter().map(measure).collect(),
    }
}

fn measure(measure: query::Measure) -> Measure {
    let group = match measure.kind {
        MeasureKind::Stat => "Stats".to_owned(),
        MeasureKind::Input => "Inputs".to_owned(),
        MeasureKind::InGroup(label) => label,
    };
    let (numeric, required, prominence) = (measure.is_numeric, measure.is_required, measure.prominence);
    Measure { id: measure.key, label: measure.label, group, numeric, required, prominence }
}

/// The lines that saving would take out and put in. A snapshot that only moves has none.
pub fn changes(workbench: &Workbench, _: Nothing) -> Answer<Vec<FileChange>> {
    let draft = workbench.session().what_if.draft.clone();
    let files = draft.changes().map(|(path, file)| {
        let lines = match &file.new {
            Some(new) if !is_snapshot(&file_name(path)) => changed_lines(file.old.as_deref(), new),
            _ => Vec::new(),
        };
        FileChange { file: shown(path), removed: file.new.is_none(), lines }
    });
    Ok(files.collect())
}

fn changed_lines(old: Option<&Source>, new: &Source) -> Vec<ChangedLine> {
    let diff = TextDiff::configure()
        .timeout(Duration::from_secs(1))
        .diff_lines(old.map_or("", Source::text), new.text());
    let ops = diff.grouped_ops(0).concat();
    let lines = ops.iter().flat_map(|op| diff.iter_changes(op)).filter(|line| line.tag() != ChangeTag::Equal);
    let lines = lines.map(|line| ChangedLine {
        added: line.tag() == ChangeTag::Insert,
        number: line.new_index().or(line.old_index()).map(|index| index + 1),
        text: line.value().trim_end().to_owned(),
    });
    lines.collect()
}
