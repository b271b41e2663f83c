//! A stat block as text, in 80 columns.

use super::{COLUMNS, Ink, Palette};
use crate::diagnostic::Severity;
use crate::eval::{Fact, Section, Sheet, StatBlock, Verdict};
use crate::source::{Place, printable};
use crate::syntax::rules::SectionStyle;
use unicode_width::UnicodeWidthStr;

/// A longer title or label pushes its own line along, and not all the others.
const WIDEST_TITLE: usize = 16;
const WIDEST_LABEL: usize = 22;
const GAP: usize = 2;

pub fn write_stat_block(out: &mut String, sheet: &Sheet, block: &StatBlock, palette: Palette) {
    let titles = block.sections.iter().map(|section| &*section.title).chain(["Waived"]);
    let margin = titles.map(width).max().unwrap_or(0).min(WIDEST_TITLE) + GAP;
    let mut page = Page { out, palette, column: 0, indent: 0 };
    page.heading(sheet);
    if let Some(title) = &block.title {
        page.words(Ink::Faint, title);
        page.end_line();
    }
    for section in &block.sections {
        page.section(section, margin);
    }
    let waivers = sheet.problems.iter().filter(|problem| problem.severity == Severity::Waived);
    let waivers = waivers.map(|problem| {
        format!("{}: {} ({})", problem.code, problem.message, problem.waiver_reason().unwrap_or_default())
    });
    page.paragraphs("Waived", margin, waivers);
    let notes = sheet.creature.notes.iter().flat_map(|notes| notes.lines()).map(str::to_owned);
    page.paragraphs(
        "Notes",
        margin,
        notes.chain(block.part_notes.iter().map(|(part, notes)| format!("{part}: {notes}"))),
    );
}

pub fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { printable(text).width() }
}

/// The text, with spaces after it to fill this many columns.
pub fn padded(text: &str, room: usize) -> String {
    format!("{text}{}", " ".repeat(room.saturating_sub(width(text))))
}

/// Text that wraps at the right edge.
struct Page<'a> {
    out: &'a mut String,
    palette: Palette,
    column: usize,
    /// Where a wrapped line starts.
    indent: usize,
}

impl Page<'_> {
    fn heading(&mut self, sheet: &Sheet) {
        let (ink, verdict) =
            (if sheet.verdict == Verdict::Legal { Ink::Good } else { Ink::Bad }, sheet.verdict.word());
        self.words(Ink::Strong, &sheet.creature.name);
        self.put(
            Ink::Faint,
            &format!(" {} ", "─".repeat(COLUMNS.saturating_sub(self.column + verdict.len() + 2))),
        );
        self.put(ink, verdict);
        self.end_line();
    }

    fn section(&mut self, section: &Section, margin: usize) {
        self.put(Ink::Heading, &section.title);
        self.indent = margin;
        self.move_to(margin);
        let label_width = section
            .facts
            .iter()
            .filter_map(|fact| fact.label.as_deref())
            .map(width)
            .filter(|&width| width <= WIDEST_LABEL)
            .max()
            .unwrap_or(0);
        match section.style {
            SectionStyle::Run => self.run(&section.facts),
            SectionStyle::List => self.list(&section.facts, margin, label_width),
            SectionStyle::Grid => self.grid(&section.facts, margin, label_width),
        }
        self.end_line();
    }

    fn run(&mut self, facts: &[Fact]) {
        for (index, fact) in facts.iter().enumerate() {
            let needed = fact.label.as_deref().map_or(0, |label| width(label) + 1) + width(&fact.value);
            match index {
                0 => {}
                _ if self.column + 3 + needed > COLUMNS => self.wrap(),
                _ => self.put(Ink::Faint, " · "),
            }
            if let Some(label) = &fact.label {
                self.words(Ink::Plain, label);
                self.put(Ink::Plain, if fact.value.is_empty() { "" } else { " " });
            }
            self.words(if fact.label.is_some() { Ink::Strong } else { Ink::Plain }, &fact.value);
        }
    }

    fn list(&mut self, facts: &[Fact], margin: usize, label_width: usize) {
        for (index, fact) in facts.iter().enumerate() {
            self.indent = margin;
            if index > 0 {
                self.wrap();
            }
            if let Some(label) = &fact.label {
                self.words(Ink::Strong, label);
                self.indent = margin + label_width + GAP;
                if !fact.value.is_empty() {
                    self.move_to(self.indent);
                }
            }
            self.words(Ink::Plain, &fact.value);
        }
    }

    fn grid(&mut self, facts: &[Fact], margin: usize, label_width: usize) {
        let value_width = facts.iter().map(|fact| width(&fact.value)).max().unwrap_or(0);
        let cell = label_width + 1 + value_width + 2 * GAP;
        let fitting = ((COLUMNS - margin + 2 * GAP) / cell).clamp(1, facts.len());
        let across = facts.len().div_ceil(facts.len().div_ceil(fitting));
        for (index, fact) in facts.iter().enumerate() {
            let start = margin + index % across * cell;
            match index % across {
                0 if index == 0 => {}
                0 => self.wrap(),
                _ => self.move_to(start),
            }
            self.put(Ink::Plain, fact.label.as_deref().unwrap_or_default());
            self.move_to(
                start + label_width + 1 + if across > 1 { value_width - width(&fact.value) } else { 0 },
            );
            self.words(Ink::Strong, &fact.value);
        }
    }

    fn paragraphs(&mut self, mut title: &str, margin: usize, paragraphs: impl Iterator<Item = String>) {
        for paragraph in paragraphs.filter(|paragraph| !paragraph.trim().is_empty()) {
            self.put(Ink::Heading, std::mem::take(&mut title));
            self.indent = margin;
            self.move_to(margin);
            self.words(Ink::Plain, &paragraph);
            self.end_line();
        }
    }

    fn words(&mut self, ink: Ink, text: &str) {
        if self.column + width(text) <= COLUMNS {
            return self.put(ink, text);
        }
        for (index, word) in text.split_whitespace().enumerate() {
            match index {
                _ if self.column + 1 + width(word) > COLUMNS && self.column > self.indent => self.wrap(),
                0 => {}
                _ => self.put(Ink::Plain, " "),
            }
            self.put(ink, word);
        }
    }

    fn put(&mut self, ink: Ink, text: &str) {
        self.palette.write(self.out, ink, text);
        self.column += width(text);
    }

    /// Moves right by at least one space.
    fn move_to(&mut self, column: usize) {
        let spaces = column.saturating_sub(self.column).max(1);
        self.out.extend(std::iter::repeat_n(' ', spaces));
        self.column += spaces;
    }

    fn wrap(&mut self) {
        self.end_line();
        if self.indent > 0 {
            self.move_to(self.indent);
        }
    }

    fn end_line(&mut self) {
        self.out.truncate(self.out.trim_end_matches(' ').len());
        self.out.push('\n');
        self.column = 0;
    }
}

/// A file and line, or the option that gave a value.
pub fn place_words(place: &Place) -> String {
    if place.source.is_argument() { place.file().to_owned() } else { place.to_string() }
}
