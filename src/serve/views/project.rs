//! The project as a whole: its games, what is broken, and what is not saved.

use super::measure::Measure;
use super::{Answer, Bench, problems};
use crate::creature::Bestiary;
use crate::project::workspace::{Boundary, Edition};
use crate::project::{locked, shown};
use crate::rulebook::Game;
use crate::source::title_case;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use similar::{ChangeTag, TextDiff};
use std::sync::Arc;
use std::time::Duration;

pub fn version(bench: &Bench, _: IgnoredAny) -> Answer {
    Ok(json!(bench.version()))
}

pub fn summary(bench: &Bench, _: IgnoredAny) -> Answer {
    // Read first, so that a change during the rest makes the page ask again.
    let version = bench.version();
    let workspace = bench.workspace();
    let (edition, boundary) = (Arc::clone(&workspace.shown), Arc::clone(&workspace.boundary));
    let breakage: Vec<_> = locked(&bench.watch_failure).iter().chain(&workspace.breakage).cloned().collect();
    let draft = json!({
        "edits": workspace.draft.edits.len(),
        "files": workspace.draft.changes().map(|(path, _)| shown(path)).collect::<Vec<_>>(),
        "conflicts": problems(&workspace.conflicts()),
    });
    drop(workspace);
    let bestiary = edition.bestiary();
    let loaded = edition.games.loaded.iter().enumerate();
    let games =
        loaded.filter_map(|(index, it)| Some(game(&edition, &bestiary, index, it.game.as_ref()?, &boundary)));
    Ok(json!({
        "version": version,
        "games": games.collect::<Vec<_>>(),
        "problems": problems(&bestiary.problems),
        "breakage": problems(&breakage),
        "draft": draft,
    }))
}

fn game(edition: &Edition, bestiary: &Bestiary, index: usize, game: &Game, boundary: &Boundary) -> Value {
    let (loaded, members) = (&edition.games.loaded[index], edition.members(bestiary, index));
    let mut scripts: Vec<String> =
        edition.scripts_of(index).map(|script| shown(&edition.scripts.paths[script])).collect();
    if scripts.is_empty() {
        scripts.push(shown(&boundary.first_script(game.name())));
    }
    let tables = game.tables.declared().map(|table| &game.tables.tables[table].name);
    json!({
        "id": loaded.id(),
        "name": game.name(),
        "title": game.title(),
        "origin": game.origin(),
        "credit": game.credit,
        "builtIn": loaded.folder().is_none(),
        "creatures": members.len(),
        "scripts": scripts,
        "tables": tables.map(|name| json!({"id": name, "label": title_case(name)})).collect::<Vec<_>>(),
        "rulings": game.rulings.len(),
        "measures": Measure::all(game),
    })
}

/// The lines that saving would take out and put in.
pub fn changes(bench: &Bench, _: IgnoredAny) -> Answer {
    let draft = bench.workspace().draft.clone();
    let files = draft.changes().map(|(path, file)| {
        let old = file.old.as_ref().map_or("", |old| old.text());
        let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(old, &*file.new);
        let ops = diff.grouped_ops(0).concat();
        let lines = ops.iter().flat_map(|op| diff.iter_changes(op)).filter(|line| line.tag() != ChangeTag::Equal);
        let lines = lines.map(|line| {
            let number = line.new_index().or(line.old_index()).map(|index| index + 1);
            json!({"added": line.tag() == ChangeTag::Insert, "number": number, "text": line.value().trim_end()})
        });
        json!({"file": shown(path), "lines": lines.collect::<Vec<_>>()})
    });
    Ok(files.collect())
}
