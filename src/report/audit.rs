//! An audit as text, JSON and HTML.

use super::document::{Document, Item, Words, text};
use super::{COLUMNS, Ink, Palette, counted, json};
use crate::rulebook::Game;
use crate::search::{Audit, Extreme, Finding, FindingKind, Proof, Setting};
use crate::source::{printable, printable_lines};
use maud::html;
use serde_json::{Value, json};
use textwrap::WordSplitter;

/// A finding in one sentence.
pub fn sentence(kind: &FindingKind) -> String {
    match kind {
        FindingKind::Refund { growing } => {
            format!("The cost falls without end with {}.", growing.join(" and "))
        }
        FindingKind::Unbounded { stats, growing } => {
            let cause = if growing.is_empty() {
                "refunds pay for any amount".to_owned()
            } else {
                format!("{} can grow for ever", growing.join(" and "))
            };
            format!("No bound on {}: {cause}.", stats.join(", "))
        }
        FindingKind::Dominated { choice, dearer, cheaper, saving } => {
            format!("The {choice} {dearer} is never better than {cheaper}, and costs {saving} more.")
        }
        FindingKind::Unusable { choice, row, codes } => {
            format!("No legal creature can take the {choice} {row}; it meets {}.", codes.join(" and "))
        }
    }
}

fn code(kind: &FindingKind) -> &'static str {
    match kind {
        FindingKind::Refund { .. } => "endless-refund",
        FindingKind::Unbounded { .. } => "no-bound",
        FindingKind::Dominated { .. } => "never-better",
        FindingKind::Unusable { .. } => "unusable-row",
    }
}

pub fn summary(audit: &Audit) -> String {
    let extremes = || audit.settings.iter().flat_map(|setting| &setting.extremes);
    let unproved = extremes().filter(|it| it.proof != Proof::Proved).count();
    let mut words = format!(
        "{}; {}",
        counted(audit.findings.len(), "finding"),
        counted(extremes().count(), "best value")
    );
    words += &if unproved == 0 { ", all proved".to_owned() } else { format!(", {unproved} unproved") };
    words.extend((audit.unanswered > 0).then(|| {
        format!("; {} left open, so a longer time limit may find more", counted(audit.unanswered, "question"))
    }));
    words
}

pub fn setting_name(setting: &Setting) -> String {
    let inputs = setting.inputs.iter().map(|(name, value)| format!("{} {value}", name.replace('_', " ")));
    Some(inputs.collect::<Vec<_>>().join(", "))
        .filter(|it| !it.is_empty())
        .unwrap_or_else(|| "the inputs given".to_owned())
}

/// One that is only the best found has a `?`.
pub fn value(extreme: &Extreme) -> String {
    let doubt = if extreme.proof == Proof::Proved { "" } else { "?" };
    extreme.value.as_ref().map_or("no bound".to_owned(), |value| format!("{value}{doubt}"))
}

pub fn stat_name(extreme: &Extreme) -> String {
    format!("{}{}", extreme.label, if extreme.is_highest { "" } else { " (lowest)" })
}

/// With `has_builds`, each best value is followed by its script.
pub fn text_of(audit: &Audit, has_builds: bool, palette: Palette) -> String {
    let mut out = String::new();
    let line = |out: &mut String, ink: Ink, words: &str, indent: &str| {
        for piece in textwrap::wrap(
            words,
            textwrap::Options::new(COLUMNS)
                .word_splitter(WordSplitter::NoHyphenation)
                .initial_indent(indent)
                .subsequent_indent(indent),
        ) {
            palette.write(out, ink, &piece.replace('\u{a0}', " "));
            out.push('\n');
        }
    };
    let script = |out: &mut String, script: &str| {
        out.push('\n');
        script
            .lines()
            .for_each(|it| out.extend([if it.is_empty() { "" } else { "    " }, &printable(it), "\n"]));
        out.push('\n');
    };
    for setting in audit.settings.iter().filter(|setting| !setting.extremes.is_empty()) {
        line(&mut out, Ink::Heading, &format!("Highest for {}", setting_name(setting)), "");
        let fact = |it: &Extreme| format!("{} {}", stat_name(it), value(it));
        if has_builds {
            for extreme in &setting.extremes {
                line(&mut out, Ink::Strong, &fact(extreme), "  ");
                script(&mut out, &extreme.script);
            }
        } else {
            let facts: Vec<String> =
                setting.extremes.iter().map(|it| fact(it).replace(' ', "\u{a0}")).collect();
            line(&mut out, Ink::Plain, &facts.join(", "), "  ");
            out.push('\n');
        }
    }
    for Finding { kind, script: shown } in &audit.findings {
        line(&mut out, Ink::Warning, &format!("{}: {}", code(kind), sentence(kind)), "");
        script(&mut out, shown);
    }
    out
}

pub fn json_of(game: &Game, audit: &Audit) -> String {
    let extreme = |it: &Extreme| {
        let way = if it.is_highest { "highest" } else { "lowest" };
        json!({ "stat": it.key, "way": way, "value": it.value, "bounded": it.value.is_some(), "proved": it.proof == Proof::Proved, "script": it.script })
    };
    let setting = |it: &Setting| {
        let inputs: serde_json::Map<String, Value> =
            it.inputs.iter().map(|(name, value)| (name.clone(), json!(value))).collect();
        json!({ "inputs": inputs, "best": it.extremes.iter().map(extreme).collect::<Vec<_>>() })
    };
    let finding = |Finding { kind, script }: &Finding| {
        let mut facts = match kind {
            FindingKind::Refund { growing } => json!({ "growing": growing }),
            FindingKind::Unbounded { stats, growing } => json!({ "stats": stats, "growing": growing }),
            FindingKind::Dominated { choice, dearer, cheaper, saving } => {
                json!({ "choice": choice, "row": dearer, "cheaper": cheaper, "saving": saving })
            }
            FindingKind::Unusable { choice, row, codes } => {
                json!({ "choice": choice, "row": row, "errors": codes })
            }
        };
        (facts["code"], facts["message"], facts["script"]) =
            (code(kind).into(), sentence(kind).into(), script.as_str().into());
        facts
    };
    let (settings, findings): (Vec<_>, Vec<_>) =
        (audit.settings.iter().map(setting).collect(), audit.findings.iter().map(finding).collect());
    let whole = json!({ "format": json::FORMAT, "game": game.name(), "settings": settings, "findings": findings, "unanswered": audit.unanswered });
    format!("{whole}\n")
}

pub fn html_of(game: &Game, audit: &Audit) -> String {
    let mut page =
        Document { title: format!("Audit of {}", game.title()), about: summary(audit), items: Vec::new() };
    let script = |summary: &str, script: &str| {
        Item::Figure(
            html! { details { summary { (printable(summary)) } pre { code { (printable_lines(script)) } } } },
        )
    };
    page.heading(2, "Findings");
    page.say(if audit.findings.is_empty() { "There are none." } else { "" });
    for finding in &audit.findings {
        page.say(&sentence(&finding.kind));
        page.items.push(script("A script that shows it", &finding.script));
    }
    page.heading(2, "Highest legal values");
    page.say(
        "They keep to the builder's ranges. A value with a question mark is the best that was found in time.",
    );
    let mut stats: Vec<&Extreme> = Vec::new();
    for extreme in audit.settings.iter().flat_map(|setting| &setting.extremes) {
        stats.extend(stats.iter().all(|it| it.key != extreme.key).then_some(extreme));
    }
    let header: Vec<String> =
        ["For".to_owned()].into_iter().chain(stats.iter().map(|it| stat_name(it))).collect();
    let row = |setting: &Setting| -> Vec<Words> {
        let cell = |stat: &&Extreme| {
            text(setting.extremes.iter().find(|it| it.key == stat.key).map(value).unwrap_or_default())
        };
        [text(setting_name(setting))].into_iter().chain(stats.iter().map(cell)).collect()
    };
    page.table(&header, audit.settings.iter().map(row).collect());
    page.heading(2, "The builds");
    for setting in &audit.settings {
        page.heading(3, &format!("For {}", setting_name(setting)));
        page.items.extend(
            setting.extremes.iter().map(|it| script(&format!("{} {}", stat_name(it), value(it)), &it.script)),
        );
    }
    page.html()
}
