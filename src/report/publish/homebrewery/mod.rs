//! A stat block as monster blocks of the Homebrewery's V3 renderer.

mod frames;
mod measure;
mod pages;

pub use pages::{Block, Pages};

use super::Card;
use super::markdown::{marked, run};
use crate::eval::{Fact, Section};
use crate::report::markdown::{at_line_start, entities, write_table};
use crate::source::printable;
use crate::syntax::rules::SectionStyle;
use frames::{Frames, Kind, shortened};
use measure::{BODY, GAP, NAME, PROSE, TABLE_ROW, TEXT_WIDTH};

/// A taller paragraph or table is cut, so that columns can be balanced.
const TALLEST_PIECE: f32 = 290.0;
/// A longer title is cut short as a heading, and given whole under that.
const HEADING_CHARACTERS: usize = 80;
const MOST_ACROSS: usize = 6;

/// One frame, or several if the stat block is larger than a page.
pub fn draw(card: &Card) -> Vec<Block> {
    let name = printable(&card.name);
    let mut frames = Frames::new(&name);
    for name in NAME.cut(&name, TALLEST_PIECE) {
        frames.add(Kind::Title, &format!("## {}\n", entities(name)), NAME.height(name));
    }
    for title in card.title.iter().flat_map(|title| BODY.cut(title, TALLEST_PIECE)) {
        frames.add(Kind::Title, &(marked("*", title, entities) + "\n"), BODY.height(title));
    }
    card.all_sections().for_each(|section| add_section(&mut frames, section));
    frames.finish()
}

pub fn heading(title: &str) -> Vec<Block> {
    let title = shortened(title, HEADING_CHARACTERS);
    vec![Block {
        text: format!("## {}\n\n", entities(&title)),
        height: 2.0 * GAP + 1.5 * NAME.height(&title),
        is_wide: false,
    }]
}

pub fn credit(text: &str) -> Vec<Block> {
    let block = |text| Block {
        text: at_line_start(entities(text)) + "\n\n",
        height: GAP + PROSE.height(text),
        is_wide: false,
    };
    PROSE.cut(text, TALLEST_PIECE).into_iter().map(block).collect()
}

fn add_section(frames: &mut Frames, section: &Section) {
    let heading = shortened(&section.title, HEADING_CHARACTERS);
    frames.start_section((section.style == SectionStyle::List).then(|| heading.clone()));
    match section.style {
        SectionStyle::List => {
            if heading != section.title {
                add_text(frames, Kind::Item, "", &section.title);
            }
            section.facts.iter().for_each(|fact| add_text(frames, Kind::Item, label(fact), &fact.value));
        }
        SectionStyle::Grid if let Some(across) = cells_across(&section.facts) => {
            add_grid(frames, &section.facts, across)
        }
        _ => add_text(frames, Kind::Run, &section.title, &run(&section.facts, |text| text.trim().to_owned())),
    }
}

fn add_text(frames: &mut Frames, kind: Kind, label: &str, text: &str) {
    let whole = format!("{label} {text}");
    for (index, piece) in BODY.cut(&whole, TALLEST_PIECE).into_iter().enumerate() {
        let height = BODY.height(piece);
        match piece.strip_prefix(label) {
            Some(text) if index == 0 && !label.trim().is_empty() => {
                let label = marked(if kind == Kind::Run { "**" } else { "***" }, label, entities);
                frames.add(kind, &format!("{label} :: {}\n", entities(text)), height);
            }
            _ => frames.add(Kind::Paragraph, &(at_line_start(entities(piece)) + "\n"), height),
        }
    }
}

/// A grid is one table, with labels over each row of values.
fn add_grid(frames: &mut Frames, facts: &[Fact], across: usize) {
    let band_height = 2.0 * TABLE_ROW;
    for facts in facts.chunks(across * (TALLEST_PIECE / band_height) as usize) {
        let row = |band: &[Fact], cell: fn(&Fact) -> String| -> Vec<String> {
            (0..across).map(|column| band.get(column).map_or("&nbsp;".to_owned(), cell)).collect()
        };
        let mut rows = facts.chunks(across).flat_map(|band| {
            [row(band, |fact| marked("**", label(fact), entities)), row(band, |fact| entities(&fact.value))]
        });
        let mut table = String::new();
        write_table(&mut table, rows.next().unwrap_or_default(), std::iter::repeat_n(":-:", across), rows);
        frames.add(Kind::Table, &table, band_height * facts.len().div_ceil(across) as f32);
    }
}

/// The columns of a grid whose cells each take one line, with full rows if it can have them.
fn cells_across(facts: &[Fact]) -> Option<usize> {
    let widest = |across: usize, column: usize| {
        let cells = facts.iter().skip(column).step_by(across).flat_map(|fact| [label(fact), &fact.value]);
        cells.map(|cell| BODY.width(cell)).fold(0.0, f32::max)
    };
    let fits =
        |&across: &usize| (0..across).map(|column| widest(across, column) + GAP).sum::<f32>() <= TEXT_WIDTH;
    let full = (3..=MOST_ACROSS).rev().filter(|&across| facts.len().is_multiple_of(across));
    let even = (2..=MOST_ACROSS).rev().map(|most| facts.len().div_ceil(facts.len().div_ceil(most)));
    full.chain(even).find(fits)
}

fn label(fact: &Fact) -> &str {
    fact.label.as_deref().unwrap_or_default()
}
