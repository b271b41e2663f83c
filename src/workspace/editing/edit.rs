//! What a designer can change, and the texts that come of it.

use super::cells::{OwnFiles, answer_text, cell_text, find_cell, find_row};
use super::creatures::{self, Rewrite};
use super::{Formula, house_rules, renaming};
use crate::creature::{Change, PartStep};
use crate::diagnostic::{Code, Problem, Problems};
use crate::project::{Address, Project};
use crate::workspace::Boundary;
use serde::Deserialize;
use std::path::PathBuf;
use std::sync::Arc;
use ts_rs::TS;

/// Everything is named, not numbered, so that an edit can be made again after a file has changed.
/// A game is given by its key, and a cell or row by its path.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "edit", rename_all = "snake_case")]
pub enum Edit {
    Cell {
        game: String,
        path: String,
        value: String,
    },
    /// Adds a row to a table, which is given by its name or by the path of the cell that holds it.
    Row {
        game: String,
        table: String,
        name: String,
    },
    RemoveRow {
        game: String,
        path: String,
    },
    RenameRow {
        game: String,
        path: String,
        name: String,
    },
    Ruling {
        game: String,
        name: String,
        value: String,
    },
    /// Replaces a whole declaration of the rules.
    Formula {
        game: String,
        id: String,
        text: String,
    },
    /// Starts house rules, and has the game's scripts use them.
    Overlay {
        game: String,
        name: String,
    },
    /// Adds a script to the project's folder. The name is without its ending.
    NewScript {
        name: String,
        text: String,
    },
    NewCreature {
        game: String,
        creature: Address,
        parent: Option<String>,
    },
    /// Adds a creature that is written already.
    Append {
        game: String,
        creature: Address,
        text: String,
    },
    Duplicate {
        creature: Address,
        name: String,
    },
    Rename {
        creature: Address,
        name: String,
    },
    Delete {
        creature: Address,
    },
    Rewrite {
        creatures: Vec<Rewrite>,
    },
    Creature {
        creature: Address,
        part: Vec<PartStep>,
        change: Change,
    },
}

/// What an edit needs beside the project.
#[derive(Clone)]
pub struct Context {
    pub boundary: Arc<Boundary>,
    /// `--snapshots`
    pub snapshots: Option<PathBuf>,
}

/// Each file's new text. One with none is removed.
pub type Texts = Vec<(PathBuf, Option<String>)>;

impl Edit {
    pub(super) fn texts(&self, project: &Project, context: &Context) -> Result<Texts, Problems> {
        let own = |key: &str| own_files(project, key);
        let (path, text) = match self {
            Self::Cell { game, path, value } => own(game)?.set_cell(path, value.trim())?,
            Self::Row { game, table, name } => own(game)?.add_row(table, name.trim())?,
            Self::RemoveRow { game, path } => {
                own(game)?.remove_row(path, house_rules::parent(project, game)?.as_ref())?
            }
            Self::RenameRow { game, path, name } => {
                return renaming::rename_row(project, game, path, name, context);
            }
            Self::Rename { creature, name } => {
                return renaming::rename_creature(project, creature, name, context);
            }
            Self::Ruling { game, name, value } => own(game)?.set_ruling(name, value.trim())?,
            Self::Formula { game, id, text } => own(game)?.set_formula(id, text.trim())?,
            Self::Overlay { game, name } => return house_rules::start(project, game, name.trim(), context),
            Self::NewScript { name, text } => {
                (creatures::free_script(project, name, &context.boundary)?, text.clone())
            }
            Self::NewCreature { game, creature, parent } => {
                creatures::create(project, game, creature, parent.as_deref(), &context.boundary)?
            }
            Self::Append { game, creature, text } => {
                creatures::append(project, game, &creature.file, text, &context.boundary)?
            }
            Self::Duplicate { creature, name } => creatures::duplicate(project, creature, name)?,
            Self::Delete { creature } => creatures::delete(project, creature)?,
            Self::Rewrite { creatures } => return Ok(creatures::rewrite(project, creatures)?),
            Self::Creature { creature, part, change } => creatures::change(project, creature, part, change)?,
        };
        Ok(vec![(path, Some(text))])
    }

    /// What the edit would replace or remove. One that only adds or renames has nothing to read.
    pub fn reading(&self, project: &Project) -> Option<String> {
        let rules = |key: &str| project.game(key).ok().map(|(_, game)| game);
        match self {
            Self::Cell { game, path, .. } => {
                let tables = &rules(game)?.tables;
                Some(cell_text(tables, find_cell(tables, path).ok()?))
            }
            Self::RemoveRow { game, path } => {
                let tables = &rules(game)?.tables;
                let row = format!("{}.", tables.row_path(find_row(tables, path).ok()?));
                let inside =
                    tables.rows.indices().filter(|&it| format!("{}.", tables.row_path(it)).starts_with(&row));
                let cells = inside.flat_map(|row| tables.cells_of(row).iter());
                Some(cells.map(|cell| cell_text(tables, cell)).collect::<Vec<_>>().join(", "))
            }
            Self::Ruling { game, name, .. } => {
                let game = rules(game)?;
                Some(answer_text(game, &game.rulings[game.ruling_names.get(name)?]))
            }
            Self::Formula { game, id, .. } => Some(Formula::find(rules(game)?, id).ok()?.text().to_owned()),
            Self::Delete { creature } => creatures::declarations(project, [creature]),
            Self::Rewrite { creatures } => {
                creatures::declarations(project, creatures.iter().map(|it| &it.creature))
            }
            Self::Creature { creature, part, change } => {
                let (bestiary, member) = project.creature(creature).ok()?;
                change.reading(&bestiary.creature_as_written(member).ok()?, part)
            }
            Self::Row { .. }
            | Self::RenameRow { .. }
            | Self::Rename { .. }
            | Self::Overlay { .. }
            | Self::NewScript { .. }
            | Self::NewCreature { .. }
            | Self::Append { .. }
            | Self::Duplicate { .. } => None,
        }
    }

    /// The creature that must be there, and readable, afterwards.
    pub(super) fn creature(&self) -> Option<Address> {
        match self {
            Self::NewCreature { creature, .. }
            | Self::Append { creature, .. }
            | Self::Creature { creature, .. } => Some(creature.clone()),
            Self::Duplicate { creature, name } => {
                Some(Address { file: creature.file.clone(), name: name.clone() })
            }
            Self::Rewrite { creatures } => creatures.first().map(|it| it.creature.clone()),
            _ => None,
        }
    }

    /// Whether it gives a cell, a ruling or a formula the text that it has.
    pub(super) fn is_true_of(&self, project: &Project) -> bool {
        let (Self::Cell { value, .. } | Self::Ruling { value, .. } | Self::Formula { text: value, .. }) =
            self
        else {
            return false;
        };
        self.reading(project).is_some_and(|held| held == value.trim())
    }

    /// Whether both set the same value.
    pub(super) fn has_target_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Cell { game, path: name, .. }, Self::Cell { game: other_game, path: other, .. })
            | (Self::Ruling { game, name, .. }, Self::Ruling { game: other_game, name: other, .. })
            | (Self::Formula { game, id: name, .. }, Self::Formula { game: other_game, id: other, .. }) => {
                (game, name) == (other_game, other)
            }
            (
                Self::Creature { creature, part, change },
                Self::Creature { creature: other_creature, part: other_part, change: other },
            ) => (creature, part) == (other_creature, other_part) && change.has_target_of(other),
            _ => false,
        }
    }
}

fn own_files<'p>(project: &'p Project, key: &str) -> Result<OwnFiles<'p>, Problem> {
    let (id, game) = project.game(key)?;
    let Some(folder) = project.games.loaded[id].folder() else {
        let problem = Code::File.says(format!("{} is built in, so it cannot be changed", game.name()));
        return Err(problem.help("start house rules for it"));
    };
    Ok(OwnFiles { game, files: &*project.files, folder })
}
