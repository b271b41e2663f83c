//! What a designer can change, and the texts that come of it.

use super::Boundary;
use super::cells::{OwnFiles, answer_text, cell_text, find_cell};
use crate::creature::{Change, PartStep, new_creature};
use crate::diagnostic::{Code, Problem, Problems, quote};
use crate::files::{absolute, relative, shown};
use crate::project::{Address, Project, overlay_files};
use crate::source::same_name;
use crate::syntax::edit::Splice;
use serde::Deserialize;
use std::path::PathBuf;

/// Everything is named, not numbered, so that an edit can be made again after a file has changed.
/// A game is given by its key, and a cell or row by its path.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "edit", rename_all = "snake_case")]
pub enum Edit {
    Cell {
        game: String,
        path: String,
        value: String,
    },
    Row {
        game: String,
        like: String,
        name: String,
    },
    Ruling {
        game: String,
        name: String,
        value: String,
    },
    /// Starts house rules, and has the game's scripts use them.
    Overlay {
        game: String,
        name: String,
    },
    NewCreature {
        game: String,
        creature: Address,
        parent: Option<String>,
    },
    Creature {
        creature: Address,
        part: Vec<PartStep>,
        change: Change,
    },
}

type Texts = Vec<(PathBuf, String)>;

impl Edit {
    pub(super) fn texts(&self, project: &Project, boundary: &Boundary) -> Result<Texts, Problems> {
        let own = |key: &str| {
            let (id, game) = project.game(key)?;
            let built_in = || {
                let problem =
                    Code::File.says(format!("{} is built in, so it cannot be changed", game.name()));
                problem.help("start house rules for it")
            };
            Ok::<_, Problem>(OwnFiles {
                game,
                files: &*project.files,
                folder: project.games.loaded[id].folder().ok_or_else(built_in)?,
            })
        };
        Ok(vec![match self {
            Self::Cell { game, path, value } => own(game)?.set_cell(path, value.trim())?,
            Self::Row { game, like, name } => own(game)?.add_row(like, name.trim())?,
            Self::Ruling { game, name, value } => own(game)?.set_ruling(name, value.trim())?,
            Self::Overlay { game, name } => {
                return start_overlay(project, game, name.trim(), boundary);
            }
            Self::NewCreature { game, creature, parent } => {
                add_creature(project, game, creature, parent.as_deref(), boundary)?
            }
            Self::Creature { creature, part, change } => {
                let (bestiary, member) = project.creature(creature)?;
                let text = change.apply(
                    &bestiary.creature(member).map_err(Problems)?,
                    bestiary.declared(member),
                    part,
                )?;
                (project.scripts.paths[bestiary.script_of(member)].clone(), text)
            }
        }])
    }

    pub(super) fn creature(&self) -> Option<&Address> {
        match self {
            Self::NewCreature { creature, .. } | Self::Creature { creature, .. } => Some(creature),
            _ => None,
        }
    }

    /// Whether it gives a cell or a ruling the value that it has.
    pub(super) fn is_true_of(&self, project: &Project) -> bool {
        match self {
            Self::Cell { game, path, value } => project.game(game).is_ok_and(|(_, game)| {
                find_cell(&game.tables, path).is_ok_and(|cell| cell_text(&game.tables, cell) == value.trim())
            }),
            Self::Ruling { game, name, value } => project.game(game).is_ok_and(|(_, game)| {
                game.ruling_names
                    .get(name)
                    .is_some_and(|at| answer_text(game, &game.rulings[at]) == value.trim())
            }),
            _ => false,
        }
    }

    pub(super) fn has_target_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Cell { game, path: name, .. }, Self::Cell { game: other_game, path: other, .. })
            | (Self::Ruling { game, name, .. }, Self::Ruling { game: other_game, name: other, .. }) => {
                (game, name) == (other_game, other)
            }
            _ => false,
        }
    }
}

fn start_overlay(project: &Project, key: &str, name: &str, boundary: &Boundary) -> Result<Texts, Problems> {
    let (id, game) = project.game(key)?;
    let paths = &project.scripts.paths;
    let home = boundary.home(project.scripts_of(id).next().map(|script| &*paths[script]));
    let (manifest, games) = (overlay_files(name, game.name())?, home.join("rules"));
    let names = project.games.iter().map(|game| game.name().to_owned());
    if project
        .files
        .list(&games)?
        .iter()
        .map(|entry| entry.name.clone())
        .chain(names)
        .any(|taken| same_name(&taken, name))
    {
        let problem = Code::Duplicate.says(format!("there is a game called {} already", quote(name)));
        return Err(problem.help("choose another name").into());
    }
    let mut texts: Texts =
        manifest.into_iter().map(|(file, text)| (games.join(name).join(file), text)).collect();
    for script in project.scripts_of(id).filter(|&script| absolute(&paths[script]).starts_with(home)) {
        let used = project.scripts.script_set.scripts[script].game.iter().map(|game| &game.place);
        texts.extend(
            used.map(|at| {
                (paths[script].clone(), Splice::new(at.span.range(), name).apply(at.source.text()))
            }),
        );
    }
    Ok(texts)
}

/// Adds a creature to the end of a script. A game that has no script gets one.
fn add_creature(
    project: &Project,
    key: &str,
    creature: &Address,
    parent: Option<&str>,
    boundary: &Boundary,
) -> Result<(PathBuf, String), Problem> {
    let (id, game) = project.game(key)?;
    let source = |script: usize| &project.scripts.script_set.scripts[script].source;
    let (path, text) = match project.scripts_of(id).find(|&script| source(script).name() == creature.file) {
        Some(script) => (project.scripts.paths[script].clone(), source(script).text().to_owned()),
        None => {
            let path = boundary.first_script(game.name());
            if shown(&path) != creature.file || project.files.kind(&path).is_some() {
                return Err(Code::File.says(format!(
                    "{} is not a script for {}",
                    quote(&creature.file),
                    game.name()
                )));
            }
            (path, format!("use {}\n", game.name()))
        }
    };
    let declaration = new_creature(game, &creature.name, parent);
    Ok((path, Splice::append(&text, &format!("\n{declaration}")).apply(&text)))
}

impl Boundary {
    /// Where the first creature of a game goes.
    pub fn first_script(&self, game: &str) -> PathBuf {
        relative(&self.home(None).join(format!("{game}.creature")))
    }
}
