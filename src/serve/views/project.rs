//! The project as a whole: its games, what is broken, and what is not saved.

use super::{Answer, Workbench, problems};
use crate::analysis::query::{Measure, MeasureKind};
use crate::creature::Bestiary;
use crate::files::shown;
use crate::project::{GameId, Project};
use crate::rulebook::Game;
use crate::source::title_case;
use crate::threads::locked;
use crate::workspace::Boundary;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use similar::{ChangeTag, TextDiff};
use std::sync::Arc;
use std::time::Duration;

pub fn version(workbench: &Workbench, _: IgnoredAny) -> Answer {
    Ok(json!(workbench.version()))
}

pub fn summary(workbench: &Workbench, _: IgnoredAny) -> Answer {
    // Read first, so that a change during the rest makes the page ask again.
    let version = workbench.version();
    let session = workbench.session();
    let (project, boundary) = (Arc::clone(&session.shown), Arc::clone(&session.boundary));
    let breakage: Vec<_> =
        locked(&workbench.watch_failure).iter().chain(&session.breakage).cloned().collect();
    let draft = json!({
        "edits": session.draft.edits.len(),
        "files": session.draft.changes().map(|(path, _)| shown(path)).collect::<Vec<_>>(),
        "conflicts": problems(&session.conflicts()),
    });
    drop(session);
    let bestiary = project.whole_bestiary();
    let loaded = project.games.loaded.iter_enumerated();
    let games =
        loaded.filter_map(|(id, it)| Some(game(&project, &bestiary, id, it.game.as_ref()?, &boundary)));
    Ok(json!({
        "version": version,
        "games": games.collect::<Vec<_>>(),
        "problems": problems(&bestiary.problems),
        "breakage": problems(&breakage),
        "draft": draft,
    }))
}

fn game(project: &Project, bestiary: &Bestiary, id: GameId, game: &Game, boundary: &Boundary) -> Value {
    let (loaded, members) = (&project.games.loaded[id], project.members_of(bestiary, id));
    let mut scripts: Vec<String> =
        project.scripts_of(id).map(|script| shown(&project.scripts.paths[script])).collect();
    if scripts.is_empty() {
        scripts.push(shown(&boundary.first_script(game.name())));
    }
    let tables = game.tables.declared().map(|table| &game.tables.tables[table].name);
    json!({
        "id": loaded.key(),
        "name": game.name(),
        "title": game.title(),
        "origin": game.origin(),
        "credit": game.credit,
        "builtIn": loaded.folder().is_none(),
        "creatures": members.len(),
        "scripts": scripts,
        "tables": tables.map(|name| json!({"id": name, "label": title_case(name)})).collect::<Vec<_>>(),
        "rulings": game.rulings.len(),
        "measures": Measure::all(game).iter().map(measure).collect::<Vec<_>>(),
    })
}

fn measure(measure: &Measure) -> Value {
    let group = match &measure.kind {
        MeasureKind::Stat => "Stats",
        MeasureKind::Input => "Inputs",
        MeasureKind::InGroup(label) => label,
    };
    json!({
        "id": measure.key, "label": measure.label, "group": group,
        "numeric": measure.is_numeric, "required": measure.is_required, "prominence": measure.prominence,
    })
}

/// The lines that saving would take out and put in.
pub fn changes(workbench: &Workbench, _: IgnoredAny) -> Answer {
    let draft = workbench.session().draft.clone();
    let files = draft.changes().map(|(path, file)| {
        let old = file.old.as_ref().map_or("", |old| old.text());
        let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(old, file.new.text());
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
