//! Starts house rules for a game. Its scripts and their snapshots follow.

use super::edit::{Context, Texts};
use crate::diagnostic::{Code, Problem, Problems, quote};
use crate::files::absolute;
use crate::project::{Project, overlay_files};
use crate::rulebook::Game;
use crate::snapshots::Snapshots;
use crate::source::same_name;
use crate::syntax::edit::Splice;

pub fn start(project: &Project, key: &str, name: &str, context: &Context) -> Result<Texts, Problems> {
    let (id, game) = project.game(key)?;
    let paths = &project.scripts.paths;
    let home = context.boundary.home(project.scripts_of(id).next().map(|script| &*paths[script]));
    let (manifest, games) = (overlay_files(name, game.name())?, home.join("rules"));
    let folders = project.files.list(&games)?;
    let mut taken = folders.iter().map(|entry| &*entry.name).chain(project.games.iter().map(Game::name));
    if taken.any(|taken| same_name(taken, name)) {
        let problem = Code::Duplicate.says(format!("there is a game called {} already", quote(name)));
        return Err(problem.help("choose another name").into());
    }
    let mut texts: Texts =
        manifest.into_iter().map(|(file, text)| (games.join(name).join(file), Some(text))).collect();
    let scripts: Vec<usize> =
        project.scripts_of(id).filter(|&script| absolute(&paths[script]).starts_with(home)).collect();
    for &script in &scripts {
        if let Some(used) = &project.scripts.script_set.scripts[script].game {
            let text = Splice::new(used.place.span.range(), name).apply(used.place.source.text());
            texts.push((paths[script].clone(), Some(text)));
        }
    }
    let snapshots = Snapshots::open(&*context.boundary, project, context.snapshots.as_deref())?;
    texts.extend(snapshots.moved_to_game(&scripts, game.name(), name)?);
    Ok(texts)
}

/// The game that house rules extend. A published game has none.
pub fn parent(project: &Project, key: &str) -> Result<Option<Game>, Problem> {
    let folders = project.games.loaded[project.game(key)?.0].texts();
    Ok(folders
        .split_last()
        .filter(|(_, parents)| !parents.is_empty())
        .and_then(|(_, it)| Game::load(it, &[]).game))
}
