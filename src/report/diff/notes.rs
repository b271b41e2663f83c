//! A diff of two releases as patch notes: for players, in the words of the stat blocks, with no paths.

use super::words::words_of;
use crate::analysis::diff::{CreatureChange, Diff, FactChange, Fate, RuleChange, RuleKind, Side, Sides};
use crate::eval::Verdict;
use crate::report::document::{Document, Item, text};
use crate::source::title_case;
use crate::value::Figure;
use indexmap::IndexMap;

/// `title` is the game's, and `since` names the old release.
pub fn patch_notes(diff: &Diff, title: &str, since: &str) -> Document {
    let mut document = Document::new(&format!("{title}: patch notes"), format!("Changes since {since}."));
    add_rules(&mut document, diff);
    for (fate, heading) in [
        (Fate::New, "New creatures"),
        (Fate::Removed, "Removed creatures"),
        (Fate::Renamed, "Renamed creatures"),
    ] {
        let lines: Vec<String> = diff
            .with_fate(fate)
            .map(|it| it.former_name.as_ref().map_or(it.name.clone(), |old| renamed(old, &it.name)))
            .collect();
        if !lines.is_empty() {
            document.heading(2, heading);
            add_list(&mut document, lines);
        }
    }
    add_creatures(&mut document, diff);
    if document.items.is_empty() {
        document.say("Nothing has changed for players.");
    }
    document
}

fn add_rules(document: &mut Document, diff: &Diff) {
    let (rules, mut topics) = (diff.rule_changes(), IndexMap::<String, Vec<String>>::new());
    let has_many_games = rules.iter().any(|(rule, _)| rule.game != rules[0].0.game);
    for (rule, _) in &rules {
        let topic = rule.table.as_deref().unwrap_or("Other rules");
        let topic = if has_many_games { format!("{topic} ({})", rule.game) } else { topic.to_owned() };
        topics.entry(topic).or_default().push(rule_line(rule));
    }
    if !topics.is_empty() {
        document.heading(2, "Rules");
    }
    for (topic, lines) in topics {
        document.heading(3, &topic);
        add_list(document, lines);
    }
}

fn rule_line(rule: &RuleChange) -> String {
    let Sides { old, new } = Sides::each(|side| {
        let words = rule.typed[side].clone().unwrap_or_else(|| words_of(&rule.says[side]));
        words.strip_prefix("= ").map_or_else(|| words.clone(), |formula| formula.replace('_', " "))
    });
    let label = &rule.label;
    match (rule.only(), rule.kind) {
        (Some(Side::New), RuleKind::Row) if !new.is_empty() => format!("New: {label} ({new})"),
        (Some(Side::New), _) => format!("New: {label}"),
        (Some(Side::Old), _) => format!("Removed: {label}"),
        (None, RuleKind::Rename) if rule.table.is_none() => renamed(label, &title_case(&new)),
        (None, RuleKind::Rename) => renamed(label, &new),
        (None, RuleKind::Cell) => format!("{label} {old} → {new}"),
        (None, RuleKind::Ruling | RuleKind::Wording) => format!("{label}: {old} → {new}"),
        (None, RuleKind::Definition) => format!("{label} is worked out differently"),
        (None, RuleKind::Check) => format!("The rule “{label}” has changed"),
        (None, _) => format!("{label} has changed"),
    }
}

/// Creatures that changed alike share an entry.
fn add_creatures(document: &mut Document, diff: &Diff) {
    let mut entries = IndexMap::<_, Vec<&str>>::new();
    for change in &diff.changed {
        let lines = creature_lines(change);
        let causes = change.block.as_ref().filter(|_| !change.verdict.differ());
        let causes = causes.map_or_else(|| change.causes(), |block| block.causes.clone());
        if !lines.is_empty() {
            entries.entry((lines, causes)).or_default().push(&change.creature.name);
        }
    }
    if !entries.is_empty() {
        document.heading(2, "Changed creatures");
    }
    for ((lines, causes), names) in entries {
        document.heading(3, &names.join(", "));
        add_list(document, lines);
        let labels = causes.iter().map(|&cause| &diff.rules[cause]);
        let labels = labels.map(|it| if it.kind == RuleKind::Script { &*it.name } else { &it.label });
        document.say(&format!("Because of: {}.", labels.collect::<Vec<_>>().join("; ")));
    }
}

fn creature_lines(change: &CreatureChange) -> Vec<String> {
    let mut lines: Vec<String> = change.block.iter().flat_map(|block| &block.facts).map(fact_line).collect();
    let reasons = change.problems.iter().filter(|it| it.only == Side::New && change.is_decided_by(it));
    lines.extend(reasons.map(|it| format!("No longer legal: {}", it.problem.message)));
    if change.verdict.differ() && change.verdict.new == Verdict::Legal {
        lines.push("Now legal".to_owned());
    }
    lines
}

/// `Body: Health 7 → 8`
fn fact_line(FactChange { section, label, figure }: &FactChange) -> String {
    let words = Sides::each(|side| figure[side].as_ref().map(Figure::to_string));
    let label = label.as_deref().unwrap_or_default();
    let with_value = |value: String| match (label, &*value) {
        (_, "") => label.to_owned(),
        ("", _) => value,
        _ => format!("{label} ({value})"),
    };
    let change = match words {
        Sides { old: Some(old), new: Some(new) } => format!("{label} {old} → {new}"),
        Sides { new: Some(new), .. } => format!("gains {}", with_value(new)),
        Sides { old, .. } => format!("loses {}", with_value(old.unwrap_or_default())),
    };
    if section.is_empty() { change.trim().to_owned() } else { format!("{section}: {}", change.trim()) }
}

fn renamed(old: &str, new: &str) -> String {
    format!("{old} is now called {new}")
}

fn add_list(document: &mut Document, lines: Vec<String>) {
    document.items.push(Item::List(lines.into_iter().map(text).collect()));
}
