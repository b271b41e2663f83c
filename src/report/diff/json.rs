//! A diff as JSON.

use super::words::kind_word;
use crate::analysis::diff::{CreatureChange, Diff, Fate, PartChange, RuleChangeId, Side, Sides, StatChange};
use crate::diagnostic::Problem;
use crate::eval::Verdict;
use crate::report::json::{FORMAT, Problems, write};
use crate::rulebook::Game;
use crate::value::Figure;
use serde::Serialize;
use std::collections::BTreeMap;

/// The whole output, with a line for each creature.
pub fn write_diff<'g>(
    out: &mut String,
    diff: &Diff,
    games: impl Iterator<Item = Sides<&'g Game>>,
    problems: &[Problem],
) {
    let games = games
        .map(|it| serde_json::json!({"name": it.new.name(), "old": it.old.origin(), "new": it.new.origin()}));
    let rules = diff.rule_changes().into_iter().map(|(rule, creatures)| Rule {
        name: &rule.name,
        kind: kind_word(rule.kind),
        game: &rule.game,
        says: Figures::of(&rule.says),
        file: rule.place.file(),
        line: rule.place.line(),
        creatures,
    });
    let unreadable = diff.unreadable.iter().map(|(name, problem)| {
        serde_json::json!({"name": name, "problems": Problems(std::slice::from_ref(problem))})
    });
    out.push_str(&format!("{{\"format\":{FORMAT},\"compared\":{},\"games\":", diff.compared));
    write(out, &games.collect::<Vec<_>>());
    out.push_str(",\"problems\":");
    write(out, &Problems(problems));
    write_lines(out, "rules", rules);
    write_lines(out, "unreadable", unreadable);
    for (key, fate) in
        [("new", Fate::New), ("removed", Fate::Removed), ("renamed", Fate::Renamed), ("edited", Fate::Edited)]
    {
        let creatures: Vec<_> = diff
            .with_fate(fate)
            .map(|it| Listed {
                name: &it.name,
                old: it.former_name.as_deref(),
                game: it.game,
                file: it.place.file(),
                legal: it.verdict == Verdict::Legal,
            })
            .collect();
        if !creatures.is_empty() {
            write_lines(out, key, creatures.into_iter());
        }
    }
    write_lines(out, "changed", diff.changed.iter().map(|change| Creature::of(diff, change)));
    out.push_str("}\n");
}

fn write_lines(out: &mut String, key: &str, items: impl Iterator<Item = impl Serialize>) {
    out.extend([",\n\"", key, "\":["]);
    for (index, item) in items.enumerate() {
        out.push_str(if index == 0 { "\n" } else { ",\n" });
        write(out, &item);
    }
    out.push(']');
}

#[derive(Serialize)]
struct Rule<'a> {
    name: &'a str,
    kind: &'a str,
    game: &'a str,
    #[serde(flatten)]
    says: Figures<'a>,
    file: &'a str,
    line: usize,
    creatures: usize,
}

#[derive(Serialize)]
struct Listed<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    old: Option<&'a str>,
    game: &'a str,
    file: &'a str,
    legal: bool,
}

#[derive(Serialize)]
struct Stat<'a> {
    #[serde(flatten)]
    own: Caused<'a, Figures<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    alone: Vec<Caused<'a, Figures<'a>>>,
}

#[derive(Serialize)]
struct Block<'a> {
    facts: Vec<Fact<'a>>,
}

#[derive(Serialize)]
struct Fact<'a> {
    section: &'a str,
    label: Option<&'a str>,
    #[serde(flatten)]
    value: Figures<'a>,
}

#[derive(Serialize)]
struct Figures<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    old: Option<&'a Figure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    new: Option<&'a Figure>,
}

#[derive(Serialize)]
struct Creature<'a> {
    #[serde(flatten)]
    own: Part<'a>,
    game: &'a str,
    file: &'a str,
    legal: Sides<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unreadable: Option<Sides<bool>>,
    problems: Vec<Caused<'a, OneSided<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    block: Option<Caused<'a, Block<'a>>>,
}

#[derive(Serialize)]
struct Part<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<usize>,
    #[serde(flatten)]
    only: Option<Caused<'a, Only>>,
    stats: BTreeMap<&'a str, Stat<'a>>,
    parts: BTreeMap<&'a str, Vec<Part<'a>>>,
}

#[derive(Serialize)]
struct Caused<'a, T> {
    #[serde(flatten)]
    change: T,
    causes: Vec<&'a str>,
}

#[derive(Serialize)]
struct Only {
    only: Side,
}

#[derive(Serialize)]
struct OneSided<'a> {
    only: Side,
    code: &'a str,
    severity: &'a str,
    message: &'a str,
}

impl<'a> Figures<'a> {
    fn of(figures: &'a Sides<Option<Figure>>) -> Self {
        Self { old: figures.old.as_ref(), new: figures.new.as_ref() }
    }
}

impl<'a> Creature<'a> {
    fn of(diff: &'a Diff, change: &'a CreatureChange) -> Self {
        let problems = change.problems.iter().map(|it| {
            let Problem { code, severity, message, .. } = &it.problem;
            caused(diff, OneSided { only: it.only, code, severity: severity.word(), message }, &it.causes)
        });
        Self {
            own: Part::of(diff, &change.creature),
            game: change.game,
            file: change.place.file(),
            legal: change.verdict.map(|verdict| verdict == Verdict::Legal),
            unreadable: Some(change.verdict.map(|it| it == Verdict::Unreadable))
                .filter(|it| it.old || it.new),
            problems: problems.collect(),
            block: change.block.as_ref().map(|block| {
                let facts = block.facts.iter().map(|it| Fact {
                    section: &it.section,
                    label: it.label.as_deref(),
                    value: Figures::of(&it.figure),
                });
                caused(diff, Block { facts: facts.collect() }, &block.causes)
            }),
        }
    }
}

impl<'a> Stat<'a> {
    fn of(diff: &'a Diff, change: &'a StatChange) -> Self {
        let alone = change.shares.iter().map(|it| caused(diff, Figures::of(&it.figure), &it.causes));
        Self { own: caused(diff, Figures::of(&change.figure), &change.causes), alone: alone.collect() }
    }
}

impl<'a> Part<'a> {
    fn of(diff: &'a Diff, change: &'a PartChange) -> Self {
        let of_kind = change.parts.chunk_by(|a, b| a.kind == b.kind);
        Self {
            name: &change.name,
            index: change.index,
            only: change.only.as_ref().map(|(only, causes)| caused(diff, Only { only: *only }, causes)),
            stats: change.stats.iter().map(|it| (it.key, Stat::of(diff, it))).collect(),
            parts: of_kind
                .map(|parts| (parts[0].kind, parts.iter().map(|it| Self::of(diff, it)).collect()))
                .collect(),
        }
    }
}

fn caused<'a, T>(diff: &'a Diff, change: T, causes: &[RuleChangeId]) -> Caused<'a, T> {
    Caused { change, causes: causes.iter().map(|&cause| &*diff.rules[cause].name).collect() }
}
