//! A stat block as Markdown, and the pieces that its dialects share.

use super::Card;
use crate::eval::Fact;
use crate::report::markdown::{at_line_start, inline, write_table};
use crate::syntax::rules::SectionStyle;

pub type Escape = fn(&str) -> String;

const GRID_ACROSS: usize = 6;

pub fn draw(card: &Card) -> String {
    let mut out = format!("## {}\n\n", inline(&card.name));
    out.extend(card.title.iter().map(|title| marked("*", title, inline) + "\n\n"));
    for section in card.all_sections() {
        out.push_str(&marked("**", &section.title, inline));
        match section.style {
            SectionStyle::Run => out.extend([" ", &run(&section.facts, inline), "\n\n"]),
            SectionStyle::Grid => out.extend(["\n\n", &grid(&section.facts), "\n"]),
            SectionStyle::List => {
                out.push_str("\n\n");
                out.extend(section.facts.iter().map(|fact| format!("- {}\n", item(fact, "**", inline))));
                out.push('\n');
            }
        }
    }
    out
}

/// Text between marks of emphasis, which would be read as a rule with nothing between them.
pub fn marked(mark: &str, text: &str, escape: Escape) -> String {
    if text.trim().is_empty() { String::new() } else { [mark, &escape(text), mark].concat() }
}

/// Facts one after another.
pub fn run(facts: &[Fact], escape: Escape) -> String {
    let words =
        |fact: &Fact| escape(&format!("{} {}", fact.label.as_deref().unwrap_or_default(), fact.value));
    facts.iter().map(words).collect::<Vec<_>>().join(" · ")
}

/// A fact on a line of its own.
pub fn item(fact: &Fact, mark: &str, escape: Escape) -> String {
    let label = marked(mark, fact.label.as_deref().unwrap_or_default(), escape);
    at_line_start(format!("{label} {}", escape(&fact.value)).trim().to_owned())
}

/// Tables of even width, with each value under its label.
fn grid(facts: &[Fact]) -> String {
    let tables = facts.chunks(facts.len().div_ceil(facts.len().div_ceil(GRID_ACROSS))).map(|facts| {
        let labels = facts.iter().map(|fact| inline(fact.label.as_deref().unwrap_or_default()));
        let (values, mut table) = (facts.iter().map(|fact| inline(&fact.value)), String::new());
        write_table(&mut table, labels.collect(), facts.iter().map(|_| ":-:"), [values.collect()]);
        table
    });
    tables.collect::<Vec<_>>().join("\n")
}
