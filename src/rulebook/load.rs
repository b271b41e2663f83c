//! The steps from a game's folders to a checked [`Game`].

use super::compile::link;
use super::declare::Declarer;
use super::declare::fits_pattern;
use super::overlay::overlay;
use super::rulings::WrittenRulings;
use super::tables::{self, WrittenRows};
use super::{Folder, Game, Optimised, Tweak};
use crate::diagnostic::{Code, Problem, closest, quote};
use crate::source::{NameMap, Place, Span, normal_name, same_name};
use crate::syntax::cursor::{declared_names, yaml_keys};
use crate::syntax::rules::{Category, Change, Content, Declaration, Field};
use crate::syntax::yaml::Node;
use rayon::prelude::*;
use std::sync::Arc;

/// What came of loading a game.
pub struct Loaded {
    /// There is none if a problem is fatal.
    pub game: Option<Game>,
    pub problems: Vec<Problem>,
    /// For each tweak, why it names nothing in this game. It may be meant for another.
    pub misses: Vec<Option<Problem>>,
}

pub(super) type DeclaredTable<'d> = (&'d Declaration, &'d [Field], WrittenRows);

impl Game {
    /// Checks and compiles a game. The published game comes first, then each overlay.
    pub(crate) fn load(folders: &[Folder], tweaks: &[Tweak]) -> Loaded {
        let mut loader = Loader {
            problems: Vec::new(),
            misses: Vec::new(),
            unread_names: Vec::new(),
            removed: Vec::new(),
        };
        let game = loader.load(folders, tweaks).map_err(|problem| loader.problems.push(problem)).ok();
        let Loader { mut problems, misses, unread_names, .. } = loader;
        // A name that is missing only because its declaration could not be read is no second mistake.
        problems.retain(|problem| {
            let name = problem.place().map_or("", |place| place.text().trim_matches('"'));
            problem.code != Code::UnknownName.name()
                || !unread_names.iter().any(|unread| fits_pattern(unread, name))
        });
        Problem::sort(&mut problems);
        problems.dedup_by(|a, b| {
            a.to_string() == b.to_string() && a.place().map(|it| it.span) == b.place().map(|it| it.span)
        });
        let mut game = game.filter(|_| problems.iter().all(|problem| !problem.is_fatal()));
        if let Some(game) = &mut game {
            game.optimised = Optimised::of(game);
        }
        Loaded { game, problems, misses }
    }
}

fn kinds_of_part(declarations: &[Declaration]) -> NameMap<()> {
    let (mut names, mut queue) = (NameMap::default(), Vec::from_iter(declarations));
    while let Some(declaration) = queue.pop() {
        if let Some(Content::Part { body, .. }) = &declaration.content {
            names.insert(&declaration.name.text, ());
            queue.extend(body);
        }
    }
    names
}

struct Loader {
    problems: Vec<Problem>,
    misses: Vec<Option<Problem>>,
    /// The names that a declaration or a table may have declared, had it been readable.
    unread_names: Vec<String>,
    removed: Vec<(Category, String)>,
}

impl Loader {
    fn load(&mut self, folders: &[Folder], tweaks: &[Tweak]) -> Result<Game, Problem> {
        let mut game = Game { folders: folders.to_vec(), tweaks: tweaks.to_vec(), ..Game::default() };
        let mut declarations = Vec::new();
        for folder in folders {
            self.read_manifest(folder, &mut game);
            let incoming = self.read_rules(folder);
            overlay(&mut declarations, incoming, &mut self.problems);
        }
        let mut tables: Vec<DeclaredTable> = declarations
            .iter()
            .filter_map(|declaration| match &declaration.content {
                Some(Content::Table(fields)) => Some((declaration, &fields[..], WrittenRows::default())),
                _ => None,
            })
            .collect();
        tables.sort_by_cached_key(|(declaration, ..)| normal_name(&declaration.name.text).into_owned());
        let mut rulings = WrittenRulings::default();
        for folder in folders {
            self.read_yaml(folder, &mut tables, &mut rulings);
        }
        self.misses = tweaks.iter().map(|tweak| tweak.apply(&mut tables, &mut rulings).err()).collect();

        let notation = game.tables.notation;
        let cell_formulas;
        (game.tables, cell_formulas) =
            tables::build(&tables, &kinds_of_part(&declarations), &mut self.problems)?;
        game.tables.notation = notation;
        (game.rulings, game.ruling_names) = rulings.build(&mut game.tables, &mut self.problems);
        game.retired_codes = self
            .removed
            .iter()
            .filter(|(category, _)| *category == Category::Check)
            .map(|(_, code)| code.clone())
            .collect();

        let mut declarer = Declarer::new(&mut game, &mut self.problems);
        declarer.declare_game(&declarations)?;
        let Declarer { formulas, later, .. } = declarer;
        link(&mut game, formulas, cell_formulas, &later, &mut self.problems);
        Ok(game)
    }

    fn read_manifest(&mut self, folder: &Folder, game: &mut Game) {
        let manifest =
            folder.manifest().map_err(|problems| self.problems.extend(problems)).unwrap_or_default();
        game.origin = if game.lineage.is_empty() {
            folder.origin.clone()
        } else {
            format!("{}, over {}: {}", folder.origin, game.name(), game.origin)
        };
        game.tables.notation = manifest.notation.unwrap_or(game.tables.notation);
        game.lineage.push(folder.name.clone());
        game.rules_files.extend(folder.with_ending(&["rules"]).map(|(_, file)| Arc::clone(file)));
        game.title = manifest.title.unwrap_or_else(|| folder.name.clone());
        game.about = manifest.about.unwrap_or(std::mem::take(&mut game.about));
        // House rules still hold the published game's material, so its credit stays.
        game.credit = [std::mem::take(&mut game.credit), manifest.credit.unwrap_or_default()]
            .join(" ")
            .trim()
            .to_owned();
    }

    fn read_rules(&mut self, folder: &Folder) -> Vec<Declaration> {
        let mut all = Vec::new();
        let files: Vec<_> = folder.with_ending(&["rules"]).collect();
        for (declarations, mistakes) in
            files.par_iter().map(|(_, source)| Declaration::parse_all(source)).collect::<Vec<_>>()
        {
            all.extend(declarations);
            for (problem, skipped) in mistakes {
                self.problems.push(problem);
                self.unread_names.extend(declared_names(skipped));
            }
        }
        self.note_removals(&all);
        all
    }

    fn note_removals(&mut self, declarations: &[Declaration]) {
        for declaration in declarations {
            match &declaration.content {
                Some(Content::Part { body, .. }) => self.note_removals(body),
                _ if declaration.change == Change::Remove => {
                    self.removed.push((declaration.category, declaration.name.text.clone()))
                }
                _ => {}
            }
        }
    }

    fn read_yaml(&mut self, folder: &Folder, tables: &mut [DeclaredTable], rulings: &mut WrittenRulings) {
        let mut seen = NameMap::default();
        let files: Vec<_> =
            folder.with_ending(&["yaml", "yml"]).filter(|(name, _)| !same_name(name, "game")).collect();
        let nodes: Vec<_> = files.par_iter().map(|(_, source)| Node::parse(source)).collect();
        for ((name, source), node) in files.into_iter().zip(nodes) {
            let start = Place::new(source, Span::default());
            if let Some(other) = seen.insert(name, source) {
                self.problems.push(
                    Code::Duplicate
                        .says(format!("this file and {} hold the same table", other.name()))
                        .at(start),
                );
                continue;
            }
            let node = match node {
                Ok(node) => node,
                Err(problem) => {
                    self.problems.push(problem);
                    self.unread_names.extend(yaml_keys(source.text()));
                    continue;
                }
            };
            if same_name(name, "rulings") {
                rulings.merge(&node, &mut self.problems);
            } else if let Some((_, fields, rows)) =
                tables.iter_mut().find(|(table, ..)| same_name(&table.name.text, name))
            {
                rows.merge(name, fields, &node, &mut self.problems);
            } else if !self.unread_names.iter().any(|unread| same_name(unread, name))
                && !self
                    .removed
                    .iter()
                    .any(|(category, removed)| *category == Category::Table && same_name(removed, name))
            {
                let problem = Code::UnknownName
                    .says(format!("no rules file declares a table called {}", quote(name)))
                    .at(start);
                let meant =
                    closest(name, tables.iter().map(|(table, ..)| &*table.name.text).chain(["rulings"]));
                self.problems.push(problem.help(match meant {
                    Some(meant) => format!("did you mean to call this file {meant}.yaml?"),
                    None => format!(
                        "declare its columns in a rules file, as in `table {} {{ cost: number }}`",
                        name.replace([' ', '-'], "_")
                    ),
                }));
            }
        }
    }
}
