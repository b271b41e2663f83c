//! What a template sees. A creature is held as JSON, and unpacked only while the template looks at it.

use super::Subject;
use crate::analysis::query::choose;
use crate::creature::Bestiary;
use crate::diagnostic::{Code, Problem, Problems, Severity, quote};
use crate::limits;
use crate::report::json;
use crate::report::publish::{Card, Edition, anchor};
use crate::rulebook::{CellId, Game, RowId, Ruling, TableId, Tables, stat_key};
use crate::source::{NameMap, normal_name};
use crate::syntax::rules::SectionStyle;
use crate::workspace::editing::cell_text;
use minijinja::value::{Enumerator, Object, ObjectRepr, Serde, Value, ValueKind};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

const GLOBALS: [&str; 9] =
    ["creatures", "creature", "games", "title", "what_if", "sections", "facts", "label", "value"];

pub struct Library {
    pub subject: Subject,
    /// Each creature's name and JSON.
    creatures: Vec<(String, String)>,
    /// There is no member for a name that several have.
    by_name: NameMap<Option<usize>>,
    /// Those of the creatures, after their names.
    pub games: Vec<(String, Value)>,
    pub breaches: Vec<(String, Problem)>,
    /// For each layout that has been asked for, every creature's card.
    cards: Mutex<FxHashMap<String, Arc<[Card]>>>,
}

struct List {
    library: Arc<Library>,
    members: Vec<usize>,
}

struct Creature {
    library: Arc<Library>,
    member: usize,
    unpacked: OnceLock<Value>,
}

/// It prints as a finished stat block, and has fields for a template that sets one out itself.
pub struct Block {
    cards: Arc<[Card]>,
    member: usize,
}

impl Library {
    pub fn new(subject: Subject) -> Result<Self, Problems> {
        let bestiary = subject.bestiary()?;
        subject.edition.check(bestiary.games_in_use())?;
        let read: Vec<_> =
            (0..bestiary.len()).into_par_iter().map(|member| read(&bestiary, member)).collect();
        let mut fatal: Vec<Problem> = bestiary.problems.iter().filter(|it| it.is_fatal()).cloned().collect();
        let (mut creatures, mut by_name, mut breaches) = (Vec::new(), NameMap::default(), Vec::new());
        for (name, json, problems) in read {
            for problem in problems {
                match problem.severity {
                    Severity::Fatal if fatal.len() < limits::PROBLEMS_KEPT => fatal.push(problem),
                    Severity::Error | Severity::Warning if breaches.len() < limits::PROBLEMS_KEPT => {
                        breaches.push((name.clone(), problem));
                    }
                    _ => {}
                }
            }
            by_name.insert(&name, by_name.get(&name).is_none().then_some(creatures.len()));
            creatures.push((name, json));
        }
        if !fatal.is_empty() {
            return Err(Problems(fatal));
        }
        let games: Vec<&Game> =
            if creatures.is_empty() { bestiary.games().collect() } else { bestiary.games_in_use().collect() };
        let games = games.into_iter().map(|it| (it.name().to_owned(), game(it))).collect();
        drop(bestiary);
        Ok(Self { subject, creatures, by_name, games, breaches, cards: Mutex::default() })
    }

    pub fn len(&self) -> usize {
        self.creatures.len()
    }

    pub fn name(&self, member: usize) -> &str {
        &self.creatures[member].0
    }

    pub fn creature(self: &Arc<Self>, member: usize) -> Value {
        Value::from_object(Creature { library: Arc::clone(self), member, unpacked: OnceLock::new() })
    }

    pub fn list(self: &Arc<Self>, members: Vec<usize>) -> Value {
        Value::from_object(List { library: Arc::clone(self), members })
    }

    pub fn member_called(&self, name: &str) -> Result<usize, Problem> {
        let found = self.by_name.get(name).ok_or_else(|| {
            let problem = Code::UnknownName.says(format!("no creature is called {}", quote(name)));
            problem.suggest(name, self.creatures.iter().map(|(name, _)| name))
        })?;
        found.ok_or_else(|| {
            let problem = Code::Duplicate.says(format!("more than one creature is called {}", quote(name)));
            problem.help("rename one, or pick it with `select`")
        })
    }

    pub fn select(self: &Arc<Self>, filters: &[String], sort: &[String]) -> Result<Value, Problem> {
        let members = choose(&self.bestiary()?, filters, sort);
        Ok(self.list(members.map_err(|mut problems| problems.swap_remove(0))?))
    }

    /// `creature` is one, or its name.
    pub fn stat_block(&self, creature: &Value, layout: Option<String>) -> Result<Value, Problem> {
        let member = match (creature.downcast_object_ref::<Creature>(), creature.as_str()) {
            (Some(creature), _) => creature.member,
            (_, Some(name)) => self.member_called(name)?,
            _ => return Err(Code::WrongType.says("`stat_block` takes a creature, or its name in quotes")),
        };
        let layout = normal_name(layout.as_ref().unwrap_or(&self.subject.edition.layout)).into_owned();
        let mut known = self.cards.lock().unwrap_or_else(PoisonError::into_inner);
        if !known.contains_key(&layout) {
            let (bestiary, edition) =
                (self.bestiary()?, Edition { layout: layout.clone(), ..self.subject.edition.clone() });
            edition.check(bestiary.games_in_use())?;
            let cards =
                (0..bestiary.len()).into_par_iter().map(|member| Card::of(&bestiary, member, &edition).0);
            known.insert(layout.clone(), cards.collect());
        }
        Ok(Value::from_object(Block { cards: Arc::clone(&known[&layout]), member }))
    }

    /// The names that a template can use, as far as some of the creatures show them.
    pub fn keys(self: &Arc<Self>) -> BTreeSet<String> {
        let mut keys: BTreeSet<String> = GLOBALS.map(str::to_owned).into();
        (0..self.len().min(200)).for_each(|member| add_keys(&self.creature(member), &mut keys));
        if let [(_, only)] = &self.games[..] {
            add_keys(only, &mut keys);
        }
        keys
    }

    fn bestiary(&self) -> Result<Bestiary<'_>, Problem> {
        self.subject.bestiary().map_err(|mut problems| problems.0.swap_remove(0))
    }
}

fn read(bestiary: &Bestiary, member: usize) -> (String, String, Vec<Problem>) {
    let (creature, mut out) =
        (json::Creature::of(bestiary, member, json::Extent::WholeWithNulls), String::new());
    json::write(&mut out, &creature);
    (creature.sheet.creature.name, out, creature.sheet.problems)
}

fn add_keys(value: &Value, keys: &mut BTreeSet<String>) {
    let items = value.try_iter().into_iter().flatten();
    match value.kind() {
        ValueKind::Seq => items.for_each(|item| add_keys(&item, keys)),
        ValueKind::Map => items.for_each(|key| {
            add_keys(&value.get_item(&key).unwrap_or_default(), keys);
            keys.insert(key.to_string());
        }),
        _ => {}
    }
}

fn game(game: &Game) -> Value {
    let tables = &game.tables;
    let table = |table: TableId| (stat_key(&tables.tables[table].name), rows(tables, tables.rows_of(table)));
    let ruling = |ruling: &Ruling| (stat_key(&ruling.name), Value::from(Serde(tables.figure(ruling.answer))));
    Value::from_pairs([
        ("name", Value::from(game.name())),
        ("title", game.title().into()),
        ("about", (&game.about).into()),
        ("credit", (&game.credit).into()),
        ("tables", Value::from_pairs(tables.declared().map(table))),
        ("rulings", Value::from_pairs(game.rulings.iter().map(ruling))),
    ])
}

/// Each row's cells, by its name.
fn rows(tables: &Tables, rows: &[RowId]) -> Value {
    Value::from_pairs(rows.iter().map(|&row| &tables.rows[row]).map(|row| {
        let cells = tables.tables[row.table].columns.iter().map(|column| {
            let (first, is_table) = (row.first_cell + column.offset, tables.inner_table(column).is_some());
            let value = match column.keys {
                None => cell(tables, first, is_table),
                Some(keys) => Value::from_pairs(
                    tables
                        .row_names(keys)
                        .enumerate()
                        .map(|(at, key)| (stat_key(key), cell(tables, first + at, is_table))),
                ),
            };
            (stat_key(&column.name), value)
        });
        (&*row.name, Value::from_pairs(cells))
    }))
}

/// A formula has no value without a creature, so it is given as it is written.
fn cell(tables: &Tables, cell: CellId, is_table: bool) -> Value {
    let value = tables.cells[cell];
    match value.as_list().map(|list| &tables.lists[list].rows) {
        Some(inner) if is_table => rows(tables, inner),
        Some(listed) => listed.iter().map(|&row| &*tables.rows[row].name).collect(),
        None if value.as_formula().is_some() => cell_text(tables, cell).into(),
        None if is_table => rows(tables, &[]),
        None => Serde(tables.figure(value)).into(),
    }
}

impl Object for List {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        Some(self.library.creature(*self.members.get(key.as_usize()?)?))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.members.len())
    }
}

impl Creature {
    fn unpacked(&self) -> &Value {
        self.unpacked
            .get_or_init(|| serde_json::from_str(&self.library.creatures[self.member].1).unwrap_or_default())
    }
}

impl Object for Creature {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        match key.as_str()? {
            "name" => Some(self.library.name(self.member).into()),
            "number" => Some((self.member + 1).into()),
            "anchor" => Some(anchor(self.member).into()),
            key => self.unpacked().get_attr(key).ok().filter(|value| !value.is_undefined()),
        }
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.unpacked().try_iter().into_iter().flatten().collect())
    }
}

impl Block {
    pub fn card(&self) -> &Card {
        &self.cards[self.member]
    }
}

impl Object for Block {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let card = self.card();
        let sections = card.all_sections().map(|section| {
            let facts = section.facts.iter().map(|it| {
                Value::from_pairs([("label", Value::from(&it.label)), ("value", (&it.value).into())])
            });
            let style = match section.style {
                SectionStyle::Run => "section",
                SectionStyle::List => "list",
                SectionStyle::Grid => "grid",
            };
            Value::from_pairs([
                ("title", Value::from(&section.title)),
                ("style", style.into()),
                ("facts", facts.collect()),
            ])
        });
        match key.as_str()? {
            "name" => Some((&card.name).into()),
            "title" => Some((&card.title).into()),
            "sections" => Some(sections.collect()),
            _ => None,
        }
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Str(&["name", "title", "sections"])
    }
}

macro_rules! debug_by_name {
    ($($name:ident),*) => {$(
        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(stringify!($name))
            }
        }
    )*};
}

debug_by_name!(List, Creature, Block);
