//! Matches a sheet's headings to the things that a script may say.

use super::TITLE_ROWS;
use crate::diagnostic::{Code, Problem, closest, quote};
use crate::limits;
use crate::rulebook::{CREATURE, Game, ScopeId, SlotId, StatId, Type};
use crate::source::{Place, Source, normal_name};
use crate::syntax::Key;
use crate::syntax::spreadsheet::{Cell, column_letters};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Something that a column can fill.
pub struct Target {
    /// The block that its entry goes in: a group, or `expect`.
    pub block: Option<String>,
    pub key: String,
    pub holds: Holds,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Name,
    Parents,
    Input(Type),
    Parts(ScopeId),
    Removals,
    Waivers,
    Notes,
    Figure(Type),
}

/// Every target of a game, in the order that a script gives them.
#[derive(Default)]
pub struct Targets {
    pub all: Vec<Target>,
    by_path: FxHashMap<String, usize>,
    /// Those in a block, by their keys alone.
    by_key: FxHashMap<String, Vec<usize>>,
    by_slot: FxHashMap<SlotId, usize>,
    /// The target of the first kind of part, which follows the last input's.
    first_part: usize,
    first_stat: usize,
}

/// `--map` and `--skip`. Each names a column by its heading or its letter.
#[derive(Default)]
pub struct Mapping {
    pub mapped: Vec<(Key, Key)>,
    pub skipped: Vec<Key>,
}

/// The target of each column that is accounted for. One that is skipped has none.
pub type Columns = BTreeMap<usize, Option<usize>>;

impl Target {
    pub fn path(&self) -> String {
        self.block.as_ref().map_or_else(|| self.key.clone(), |block| format!("{block} {}", self.key))
    }
}

impl Targets {
    pub fn of(game: &Game) -> Self {
        let mut targets = Self::default();
        let (scope, tables) = (&game.scopes[CREATURE], &game.tables);
        targets.add(None, "name", &[], Holds::Name);
        targets.add(None, "extends", &[], Holds::Parents);
        let mut inputs = scope.inputs.clone();
        inputs
            .sort_by_key(|input| (game.definitions[*input].keys.is_some(), !scope.required.contains(input)));
        for input in inputs.into_iter().map(|input| &game.definitions[input]) {
            let (name, holds) = (input.spoken_name(), Holds::Input(input.ty));
            targets.by_slot.extend(input.slots(tables).iter().zip(targets.all.len()..));
            match input.keys {
                None => targets.add(None, &name, &[], holds),
                Some(table) => {
                    tables.rows_of(table).iter().map(|&row| &tables.rows[row]).for_each(|row| {
                        targets.add(Some(&name), &row.name.to_lowercase(), &row.aliases, holds)
                    })
                }
            }
        }
        targets.first_part = targets.all.len();
        scope
            .parts
            .iter()
            .for_each(|&part| targets.add(None, &game.scopes[part].name, &[], Holds::Parts(part)));
        targets.add(None, "without", &[], Holds::Removals);
        targets.add(None, "waive", &[], Holds::Waivers);
        targets.add(None, "notes", &[], Holds::Notes);
        targets.first_stat = targets.all.len();
        for stat in &scope.stats {
            let kind = game.definitions[scope.slots[stat.slot].definition].ty.in_formulas();
            targets.add(Some("expect"), &stat.key.replace('_', " "), &[], Holds::Figure(kind));
        }
        targets
    }

    pub fn of_slot(&self, input: SlotId) -> usize {
        self.by_slot[&input]
    }

    pub fn of_stat(&self, stat: StatId) -> usize {
        self.first_stat + stat.index()
    }

    /// The target of the name, of a kind of part, or of one of the script language's own entries.
    pub fn holding(&self, holds: Holds) -> usize {
        (self.first_part..self.first_stat).find(|&target| self.all[target].holds == holds).unwrap_or(0)
    }

    /// Whether one of the first rows is headings of this game.
    pub fn heads(&self, rows: &[Vec<Cell>], mapping: &Mapping) -> bool {
        rows.iter().take(TITLE_ROWS).any(|row| self.likeness(row, mapping).0)
    }

    /// How much a row looks like the headings: whether it has the names' column, and how many are known.
    pub fn likeness(&self, row: &[Cell], mapping: &Mapping) -> (bool, usize) {
        let mut likeness = (false, 0);
        for cell in row {
            let heading = plain(&cell.text);
            let mapped = mapping.mapped.iter().find(|(column, _)| plain(&column.text) == heading);
            let path = mapped.map_or(heading, |(_, target)| plain(&target.text));
            likeness.0 |= path == "name";
            likeness.1 += usize::from(self.by_path.contains_key(&path) || self.by_key.contains_key(&path));
        }
        (likeness.0 && likeness.1 > 1, likeness.1)
    }

    pub fn match_up(
        &self,
        source: &Arc<Source>,
        header: &[Cell],
        mapping: &Mapping,
    ) -> Result<Columns, Vec<Problem>> {
        let (mut columns, mut problems) = (Columns::new(), Vec::new());
        for (column, target) in &mapping.mapped {
            let target = self.find(&target.text, |problem| problem.at(target.place.clone()), None);
            let target = target.map_err(|problem| problems.push(problem)).ok();
            columns.extend(
                named_columns(header, column, &mut problems).into_iter().map(|column| (column, target)),
            );
        }
        for column in &mapping.skipped {
            columns.extend(
                named_columns(header, column, &mut problems).into_iter().map(|column| (column, None)),
            );
        }
        let mut filled: FxHashMap<usize, &Cell> = FxHashMap::default();
        for cell in header {
            let place = Place::new(source, cell.span);
            if problems.len() >= limits::PROBLEMS_KEPT {
                break;
            }
            let target = *columns.entry(cell.column).or_insert_with(|| {
                let found = self.find(&cell.text, |problem| problem.at(place.clone()), Some((header, cell)));
                found.map_err(|problem| problems.push(problem)).ok()
            });
            let single = target.filter(|&it| {
                !matches!(self.all[it].holds, Holds::Parts(_) | Holds::Removals | Holds::Waivers)
            });
            if let Some((target, first)) =
                single.and_then(|target| Some((target, filled.insert(target, cell)?)))
            {
                let problem =
                    Code::Duplicate.says(format!("two columns give {}", quote(&self.all[target].path())));
                let letters = column_letters(cell.column);
                problems.push((problem.at(place).label(Place::new(source, first.span), "also here")).help(
                    format!("say what this one is with `--map {letters}=…`, or add `--skip {letters}`"),
                ));
            }
        }
        if !columns.values().flatten().any(|&target| self.all[target].holds == Holds::Name) {
            let problem = Code::Missing
                .says("no column holds the creatures' names")
                .at(Place::new(source, header[0].span));
            let first = handle(header, &header[0]);
            problems.insert(
                0,
                problem.help(format!("head one `name`, or choose one as in `--map \"{first}=name\"`")),
            );
        }
        if problems.is_empty() { Ok(columns) } else { Err(problems) }
    }

    fn add(&mut self, block: Option<&str>, key: &str, aliases: &[String], holds: Holds) {
        for spelling in aliases.iter().map(String::as_str).chain([key]) {
            let path = plain(&format!("{} {spelling}", block.unwrap_or_default()));
            self.by_path.entry(path).or_insert(self.all.len());
            if block.is_some() {
                self.by_key.entry(plain(spelling)).or_default().push(self.all.len());
            }
        }
        self.all.push(Target { block: block.map(str::to_owned), key: key.to_owned(), holds });
    }

    /// The target with this path, or else the one input with this name. `column` is where it is a heading.
    fn find(
        &self,
        written: &str,
        at: impl Fn(Problem) -> Problem,
        column: Option<(&[Cell], &Cell)>,
    ) -> Result<usize, Problem> {
        let name = plain(written);
        let alike = self.by_key.get(&name).map_or(&[][..], Vec::as_slice);
        let inputs: Vec<usize> = alike
            .iter()
            .copied()
            .filter(|&target| matches!(self.all[target].holds, Holds::Input(_)))
            .collect();
        if let Some(&target) = self.by_path.get(&name).or(inputs.first().filter(|_| inputs.len() == 1)) {
            return Ok(target);
        }
        let paths: Vec<String> = self.all.iter().map(Target::path).collect();
        let keys = self.all.iter().map(|target| &*target.key);
        let meant = closest(written, paths.iter().map(String::as_str).chain(keys));
        let candidates: Vec<&String> = match alike {
            [] => (paths.iter().zip(&self.all))
                .filter(|(path, target)| meant.is_some_and(|meant| meant == *path || meant == target.key))
                .map(|(path, _)| path)
                .collect(),
            alike => alike.iter().map(|&target| &paths[target]).collect(),
        };
        let listed = candidates.iter().map(|path| quote(path)).collect::<Vec<_>>().join(" or ");
        let problem = at(match (inputs.len(), alike.len()) {
            (2.., _) => Code::UnknownName.says(format!("{} could mean more than one input", quote(written))),
            (_, 1..) => {
                Code::UnknownName.says(format!("{} is worked out, so it is no input", quote(written)))
            }
            _ => Code::UnknownName.says(format!("{} is not an input or a part of this game", quote(written))),
        });
        let choices = if candidates.is_empty() { self.choices() } else { format!("did you mean {listed}?") };
        let example = candidates.first().map_or("INPUT", |path| path.as_str());
        let flags = column
            .map(|(header, cell)| handle(header, cell))
            .map(|it| format!(" Add `--map \"{it}={example}\"`, or `--skip \"{it}\"` to leave it out."));
        Err(problem.help(choices + &flags.unwrap_or_default()))
    }

    fn choices(&self) -> String {
        let name = |target: &Target| {
            target.block.as_ref().map_or_else(|| target.key.clone(), |it| format!("{it} …"))
        };
        let mut names: Vec<String> = self.all.iter().map(name).collect();
        names.dedup();
        format!("a column may be: {}.", names.join(", "))
    }
}

/// A heading without the signs that people put between a group and its key, as in `spend.health`.
fn plain(heading: &str) -> String {
    normal_name(&heading.replace(['.', ':', '/', '(', ')', '[', ']', '{', '}'], " ")).into_owned()
}

/// What a flag calls a column: its heading, unless that is not its own or a shell would misread it.
fn handle(header: &[Cell], cell: &Cell) -> String {
    let is_simple =
        cell.text.len() <= 60 && cell.text.chars().all(|c| c.is_alphanumeric() || " _-.".contains(c));
    let is_own = header.iter().filter(|other| other.text.eq_ignore_ascii_case(&cell.text)).count() == 1;
    if is_simple && is_own && !cell.text.starts_with('-') {
        cell.text.to_string()
    } else {
        column_letters(cell.column)
    }
}

fn named_columns(header: &[Cell], name: &Key, problems: &mut Vec<Problem>) -> Vec<usize> {
    let heading = plain(&name.text);
    let mut columns: Vec<usize> =
        header.iter().filter(|cell| plain(&cell.text) == heading).map(|cell| cell.column).collect();
    // Remarks often stand some way past the last heading.
    let mut reach = 0..header.last().map_or(0, |cell| cell.column) + 100;
    columns.extend(reach.find(|&column| columns.is_empty() && column_letters(column) == name.text));
    if columns.is_empty() {
        let problem = Code::UnknownName
            .says(format!("no column is called {}", quote(&name.text)))
            .at(name.place.clone());
        problems.push(problem.suggest(&name.text, header.iter().map(|cell| &cell.text)));
    }
    columns
}
