//! The text of a snapshot, made for reading in a diff, and the difference between two of them.

use super::{Ink, Palette};
use crate::creature::Bestiary;
use crate::diagnostic::Problem;
use crate::eval::{Part, ROOT, Sheet, StatBlock, Verdict};
use crate::source::printable;
use similar::{ChangeTag, TextDiff};
use std::fmt::{self, Write};

const OPENING: &str = "creature: ";

/// A creature's accepted snapshot, and what it would be now.
#[derive(Clone, Debug)]
pub struct Difference {
    pub creature: String,
    /// A new creature has none.
    pub old: Option<String>,
    /// An orphan has none.
    pub new: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Changed,
    New,
    Orphaned,
}

/// One fact a line, each of which says what it is about, so that a diff needs no context.
/// Facts are sorted, so that moving a table's rows or a script's entries changes nothing.
pub fn snapshot_text(sheet: &Sheet, block: &StatBlock) -> String {
    let mut out = String::with_capacity(1024);
    line(&mut out, format_args!("{OPENING}{}", sheet.creature.name));
    line(
        &mut out,
        format_args!("verdict: {}", if sheet.verdict == Verdict::Legal { "legal" } else { "illegal" }),
    );
    let mut problems: Vec<String> =
        sheet.problems.iter().map(|problem| format!("{}: {}", problem.heading(), problem.message)).collect();
    problems.sort();
    problems.iter().for_each(|problem| line(&mut out, format_args!("{problem}")));
    out.push('\n');
    write_part(&mut out, "", &sheet.creature);
    out.push('\n');
    if let Some(title) = &block.title {
        line(&mut out, format_args!("Title: {title}"));
    }
    for section in &block.sections {
        let mut facts: Vec<_> = section.facts.iter().filter(|fact| !fact.is_stat).collect();
        facts.sort_by_key(|fact| (&fact.label, &fact.value));
        for fact in facts {
            match &fact.label {
                Some(label) => line(&mut out, format_args!("{} / {label}: {}", section.title, fact.value)),
                None => line(&mut out, format_args!("{}: {}", section.title, fact.value)),
            }
        }
    }
    out.truncate(out.trim_end().len());
    out + "\n"
}

/// What a creature's snapshot would be, or why its script cannot be read.
pub fn snapshot_of(bestiary: &Bestiary, member: usize) -> Result<String, Vec<Problem>> {
    let (sheet, block) = bestiary.sheet_with(member, |evaluator| evaluator.stat_block(ROOT));
    block.map(|block| snapshot_text(&sheet, &block)).ok_or(sheet.problems)
}

/// The creature that a snapshot's text is about, if it is one of ours.
pub fn creature_named_in(text: &str) -> Option<&str> {
    text.lines().next()?.strip_prefix(OPENING)
}

fn write_part(out: &mut String, path: &str, part: &Part) {
    let mut stats: Vec<_> = part.stats.iter().collect();
    stats.sort_by_key(|stat| stat.key);
    stats.iter().for_each(|stat| line(out, format_args!("{path}{}: {:#}", stat.key, stat.figure)));
    for parts in &part.parts {
        let mut named: Vec<_> = parts.parts.iter().collect();
        named.sort_by_key(|inner| &inner.name);
        for inner in named {
            let path = format!("{path}{} \"{}\" ", parts.kind, inner.name);
            if inner.stats.is_empty() {
                line(out, format_args!("{path}"));
            }
            write_part(out, &path, inner);
        }
    }
}

/// Whatever its values hold, a fact stays on one line, with no blanks at the end for an editor to trim.
fn line(out: &mut String, fact: fmt::Arguments) {
    let start = out.len();
    // Writing to a string cannot fail.
    let _ = out.write_fmt(fact);
    if !out[start..].bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        let written = out.split_off(start).replace('\n', "\\n");
        out.push_str(&printable(&written));
    }
    out.truncate(start + out[start..].trim_end().len());
    out.push('\n');
}

impl Difference {
    pub fn kind(&self) -> Kind {
        match (&self.old, &self.new) {
            (None, _) => Kind::New,
            (_, None) => Kind::Orphaned,
            _ => Kind::Changed,
        }
    }

    /// The lines that differ, each with whether it is new.
    pub fn lines(&self) -> Vec<(bool, &str)> {
        let [old, new] = [&self.old, &self.new].map(|text| text.as_deref().unwrap_or_default());
        let [old, new] = [old, new].map(|text| text.lines().collect::<Vec<_>>());
        let diff = TextDiff::from_slices(&old, &new);
        let changes = diff.ops().iter().flat_map(|op| op.iter_changes(&old, &new));
        changes
            .filter(|change| change.tag() != ChangeTag::Equal && !change.value().is_empty())
            .map(|change| (change.tag() == ChangeTag::Insert, change.value()))
            .collect()
    }

    /// `changed   Cinder Imp  snapshots/monster-guide/cinder-imp.snap`
    pub fn write_heading(&self, out: &mut String, file: &str, palette: Palette) {
        palette.write(out, Ink::Warning, &format!("{:9}", self.kind().word()));
        palette.write(out, Ink::Strong, &self.creature);
        palette.write(out, Ink::Faint, &format!("  {file}"));
        out.push('\n');
    }

    pub fn write_lines(&self, out: &mut String, palette: Palette) {
        for (is_new, text) in self.lines() {
            let (ink, sign) = if is_new { (Ink::Good, '+') } else { (Ink::Bad, '-') };
            palette.write(out, ink, &format!("  {sign} {text}"));
            out.push('\n');
        }
    }
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Changed, Self::New, Self::Orphaned];

    pub fn word(self) -> &'static str {
        match self {
            Self::Changed => "changed",
            Self::New => "new",
            Self::Orphaned => "orphaned",
        }
    }
}
