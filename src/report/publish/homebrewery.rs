//! A stat block as a monster block of the Homebrewery's V3 renderer.

use super::markdown::{grid, item, marked, run};
use super::{Card, Drawn};
use crate::report::markdown::{at_line_start, entities};
use crate::report::text::width;
use crate::syntax::rules::SectionStyle;

// A page has two columns and hides what does not fit. These are cautious measures of its default theme.
const COLUMN_LINES: usize = 58;
const LINE_CHARACTERS: usize = 46;
const GRID_ACROSS: usize = 3;
/// The name, the frame and the gap after a block.
const FRAME_LINES: usize = 6;

/// How much of the current page is taken.
#[derive(Default)]
pub struct Pages {
    is_second_column: bool,
    lines: usize,
}

impl Pages {
    /// What must come before a block of this height, so that it is neither split nor hidden.
    pub fn make_room(&mut self, height: usize) -> &'static str {
        let is_blank = self.lines == 0;
        self.lines += height;
        if is_blank || height == 0 || self.lines <= COLUMN_LINES {
            self.is_second_column |= height > COLUMN_LINES;
            return "";
        }
        let turns_page = self.is_second_column || height > COLUMN_LINES;
        *self = Self { is_second_column: !turns_page || height > COLUMN_LINES, lines: height };
        if turns_page { "\\page\n\n" } else { "\\column\n\n" }
    }
}

pub fn draw(card: &Card) -> Drawn {
    let mut body = format!("## {}\n", entities(&card.name));
    body.extend(card.title.iter().map(|title| marked("*", title, entities) + "\n"));
    let mut previous = None;
    for section in card.all_sections() {
        let is_new_band = previous != Some(SectionStyle::Run) || section.style != SectionStyle::Run;
        body.push_str(if is_new_band && section.style != SectionStyle::List { "___\n" } else { "" });
        body.push_str(&match section.style {
            SectionStyle::Run => {
                format!("{} :: {}\n", marked("**", &section.title, entities), run(&section.facts, entities))
            }
            SectionStyle::Grid => grid(&section.facts, GRID_ACROSS, entities),
            SectionStyle::List => {
                let items: Vec<String> =
                    section.facts.iter().map(|fact| item(fact, "***", entities)).collect();
                format!("### {}\n{}\n", entities(&section.title), items.join("\n:\n"))
            }
        });
        previous = Some(section.style);
    }
    let height = FRAME_LINES + height(&body);
    let wide = if height > COLUMN_LINES { ",wide" } else { "" };
    Drawn { text: format!("{{{{monster,frame{wide}\n{body}}}}}\n\n"), height }
}

pub fn paragraph(text: &str) -> Drawn {
    let text = at_line_start(entities(text)) + "\n\n";
    Drawn { height: height(&text), text }
}

fn height(markdown: &str) -> usize {
    let lines = |line: &str| match line.as_bytes() {
        [b'#', b'#', b'#', ..] => 2,
        [b'|', b' ', b':', ..] => 0,
        _ => width(line).div_ceil(LINE_CHARACTERS).max(1),
    };
    markdown.lines().map(lines).sum()
}
