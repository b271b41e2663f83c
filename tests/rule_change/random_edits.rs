//! Makes random edits to the shipped games' tables, and holds `diff` against full evaluations.

use crate::support::{Sandbox, checkout};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value as Json;
use serde_yaml::{Mapping, Value as Yaml};
use statwright::Number;
use std::collections::{BTreeMap, BTreeSet};

/// Each table's name and rows.
type Tables = BTreeMap<String, Yaml>;
/// A value for each `creature/stat`, `creature/legal` and `creature/kind/part/stat`.
pub type Facts = BTreeMap<String, Json>;

fn text(value: &Yaml) -> String {
    value.as_str().map_or_else(|| serde_yaml::to_string(value).unwrap().trim().to_owned(), str::to_owned)
}

fn tables_of(game: &str) -> Tables {
    let files =
        std::fs::read_dir(checkout().join("rules").join(game)).unwrap().map(|entry| entry.unwrap().path());
    let tables = files.filter_map(|file| {
        let name = file
            .file_name()?
            .to_str()?
            .strip_suffix(".yaml")
            .filter(|name| !["game", "rulings"].contains(name))?;
        Some((name.to_owned(), serde_yaml::from_str(&std::fs::read_to_string(&file).unwrap()).unwrap()))
    });
    tables.collect()
}

/// The cells that hold a number, a flag or a formula, by their names in lower case.
fn cells<'t>(name: String, value: &'t mut Yaml, found: &mut BTreeMap<String, &'t mut Yaml>) {
    let written = text(value);
    match value {
        Yaml::Mapping(map) => {
            map.iter_mut().for_each(|(key, inner)| cells(format!("{name}.{}", text(key)), inner, found))
        }
        _ if written.parse::<Number>().is_ok()
            || written.starts_with('=')
            || ["yes", "no"].contains(&&*written) =>
        {
            found.insert(name.to_lowercase(), value);
        }
        _ => {}
    }
}

fn cells_of(tables: &mut Tables) -> BTreeMap<String, &mut Yaml> {
    let mut found = BTreeMap::new();
    tables.iter_mut().for_each(|(name, rows)| cells(name.clone(), rows, &mut found));
    found
}

fn edit(cell: &mut Yaml, step: i64) {
    *cell = Yaml::String(match &*text(cell) {
        "yes" => "no".to_owned(),
        "no" => "yes".to_owned(),
        formula if formula.starts_with('=') => format!("{formula} + ({step})"),
        number => number.parse::<Number>().unwrap().plus(step.into()).unwrap().to_string(),
    });
}

/// Rows in another order have other indices, so that `diff` must bind each script twice.
fn write_tables(
    sandbox: &Sandbox,
    game: &str,
    mut tables: Tables,
    edits: &BTreeMap<String, i64>,
    reverses: bool,
) {
    let mut cells = cells_of(&mut tables);
    edits.iter().for_each(|(name, step)| edit(cells.get_mut(name).unwrap(), *step));
    for (name, rows) in tables {
        let Yaml::Mapping(rows) = rows else { continue };
        let mut rows: Vec<_> = rows
            .into_iter()
            .map(|(name, row)| (name, if row.is_null() { Mapping::new().into() } else { row }))
            .collect();
        if reverses {
            rows.reverse();
        }
        sandbox.write(
            &format!("rules/{game}/{name}.yaml"),
            serde_yaml::to_string(&Mapping::from_iter(rows)).unwrap(),
        );
    }
}

/// Reads the JSON of `show` and of `diff` alike. Parts of one name share a list of values.
fn gather(path: &str, holder: &Json, facts: &mut Facts) {
    let path = format!("{path}{}/", holder["name"].as_str().unwrap());
    let stats = holder.get("stats").unwrap_or(holder).as_object().unwrap();
    for (key, value) in
        stats.iter().filter(|(key, _)| !["name", "inputs", "parts", "notes"].contains(&key.as_str()))
    {
        facts
            .entry(format!("{path}{key}"))
            .or_insert(Json::Array(Vec::new()))
            .as_array_mut()
            .unwrap()
            .push(value.clone());
    }
    for (kind, parts) in holder["parts"].as_object().into_iter().flatten() {
        parts.as_array().unwrap().iter().for_each(|part| gather(&format!("{path}{kind}/"), part, facts));
    }
}

pub fn facts_of(creatures: &Json) -> (Facts, Facts) {
    let (mut facts, creatures) = (Facts::new(), creatures.as_array().unwrap());
    creatures.iter().for_each(|creature| gather("", creature, &mut facts));
    (facts, creatures.iter().map(|it| (it["name"].to_string(), it["legal"].clone())).collect())
}

fn holds(game: &str, picks: &[(Index, i64)], reverses: bool) -> Result<(), TestCaseError> {
    let (sandbox, mut tables) = (Sandbox::new(), tables_of(game));
    sandbox.copy_in(&format!("rules/{game}"));
    std::fs::rename(sandbox.path("rules"), sandbox.path("old")).unwrap();
    sandbox.copy_in(&format!("rules/{game}"));
    let names: Vec<String> = cells_of(&mut tables).into_keys().collect();
    let edits: BTreeMap<String, i64> =
        picks.iter().map(|(cell, step)| (cell.get(&names).clone(), *step)).collect();
    let evaluate = |edits: &BTreeMap<String, i64>, reverses| {
        write_tables(&sandbox, game, tables.clone(), edits, reverses);
        facts_of(&sandbox.run(&["show", "rules", "--format", "json"]).json()["creatures"])
    };
    let ((old, was_legal), (new, is_legal)) = (evaluate(&BTreeMap::new(), false), evaluate(&edits, reverses));
    let diff = sandbox.run(&["diff", "rules", "--old-rules", "old", "--format", "json"]).json();
    prop_assert!(diff["changed"].is_array(), "{:?}: {}", edits, diff);
    let (listed, legal) = facts_of(&diff["changed"]);

    let lower = |name: &Json| name.as_str().unwrap().to_lowercase();
    let rules: BTreeSet<String> =
        diff["rules"].as_array().unwrap().iter().map(|rule| lower(&rule["name"])).collect();
    prop_assert_eq!(rules, edits.keys().cloned().collect::<BTreeSet<_>>());
    for (name, was) in &was_legal {
        let wanted = serde_json::json!({"old": was, "new": is_legal[name]});
        prop_assert!(legal.get(name).map_or(*was == is_legal[name], |found| *found == wanted), "{}", name);
    }
    let values =
        |facts: &Facts, key: &str| facts.get(key).map_or(Vec::new(), |it| it.as_array().unwrap().clone());
    for key in old.keys().chain(new.keys()).chain(listed.keys()) {
        let (olds, news) = (values(&old, key), values(&new, key));
        let pairs = (0..olds.len().max(news.len())).map(|at| (olds.get(at).cloned(), news.get(at).cloned()));
        let found: Vec<_> =
            values(&listed, key).iter().map(|it| (it.get("old").cloned(), it.get("new").cloned())).collect();
        prop_assert_eq!(found, pairs.filter(|(old, new)| old != new).collect::<Vec<_>>(), "{}", key);
    }
    let causes = |change: &Json| change["causes"].as_array().unwrap().iter().map(lower).collect::<Vec<_>>();
    let problems = diff["changed"].as_array().unwrap().iter().map(|creature| &creature["problems"]);
    for change in listed.values().chain(problems).flat_map(|changes| changes.as_array().unwrap()) {
        prop_assert!(
            !causes(change).is_empty() && causes(change).iter().all(|it| edits.contains_key(it)),
            "{}",
            change
        );
    }
    // A stat that moves again when one edit is taken back must have named that edit.
    let mut fewer = edits.clone();
    let (undone, _) = fewer.pop_last().unwrap();
    let (without, _) = evaluate(&fewer, reverses);
    for (key, changes) in listed.iter().filter(|(key, _)| without.get(*key) != new.get(*key)) {
        prop_assert!(
            changes.as_array().unwrap().iter().any(|it| causes(it).contains(&undone)),
            "{}: {}",
            key,
            undone
        );
    }
    Ok(())
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() })]

    #[test]
    fn diff_lists_exactly_the_stats_that_differ_with_edited_causes(
        game in prop::sample::select(&["monster-guide", "building-creatures"][..]),
        picks in prop::collection::vec((any::<Index>(), prop_oneof![-3..=-1_i64, 1..=3_i64]), 1..12),
        reverses: bool,
    ) {
        holds(game, &picks, reverses)?;
    }
}
