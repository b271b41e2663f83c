//! Sets a stat block's pieces in a frame: in one column, across two, or over several pages.

use super::measure::{BODY, COLUMN_HEIGHT, FRAME, GAP, HEADING, NAME, RULE, TEXT_WIDTH};
use super::pages::{Block, balance};
use crate::report::markdown::entities;

/// The characters of a name that are repeated where a block goes on.
const REPEATED_NAME: usize = 40;

/// What a piece is, which decides what must stand between it and the piece before.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Title,
    /// A section's facts, run together after its title.
    Run,
    Table,
    /// A fact of a list, after its label.
    Item,
    Paragraph,
}

pub struct Frames<'c> {
    name: &'c str,
    finished: Vec<Block>,
    frame: Frame,
    /// The title of the list that is being written.
    heading: Option<String>,
}

#[derive(Default)]
struct Frame {
    pieces: Vec<String>,
    heights: Vec<f32>,
    last: Kind,
    has_table: bool,
    /// Whether the current list's title is in this frame.
    has_heading: bool,
}

impl<'c> Frames<'c> {
    pub fn new(name: &'c str) -> Self {
        Self { name, finished: Vec::new(), frame: Frame::default(), heading: None }
    }

    pub fn start_section(&mut self, heading: Option<String>) {
        (self.heading, self.frame.has_heading) = (heading, false);
    }

    /// Adds a piece, in a new frame if this one would outgrow a page.
    pub fn add(&mut self, kind: Kind, text: &str, height: f32) {
        self.frame.push(self.heading.as_deref(), kind, text, height);
        if FRAME + balance(&self.frame.heights).1 <= COLUMN_HEIGHT {
            return;
        }
        self.frame.pieces.pop();
        self.frame.heights.pop();
        self.finished.push(std::mem::take(&mut self.frame).close());
        let name = format!("{} (continued)", shortened(self.name, REPEATED_NAME));
        self.frame.push(None, Kind::Title, &format!("## {}\n", entities(&name)), NAME.height(&name));
        self.frame.push(self.heading.as_deref(), kind, text, height);
    }

    pub fn finish(mut self) -> Vec<Block> {
        self.finished.push(self.frame.close());
        self.finished
    }
}

impl Frame {
    fn push(&mut self, heading: Option<&str>, kind: Kind, text: &str, height: f32) {
        let (piece, room) = match (heading, self.last, kind) {
            (Some(title), ..) if !self.has_heading => {
                (format!("### {}\n{text}", entities(title)), HEADING.height(title) + 2.0 * GAP)
            }
            (_, _, Kind::Title) | (_, Kind::Run, Kind::Run) | (_, Kind::Item, Kind::Item) => {
                (text.to_owned(), 0.0)
            }
            // The theme styles only a block's first table, so a further one gets a block of its own.
            (_, _, Kind::Table) if self.has_table => (["\n{{grid\n___\n", text, "}}\n"].concat(), RULE + GAP),
            (_, _, Kind::Run | Kind::Table) => (format!("___\n{text}"), RULE),
            (_, Kind::Paragraph, Kind::Paragraph) => (format!("\n{text}"), 0.0),
            _ => (format!("\n{text}"), GAP),
        };
        self.pieces.push(piece);
        self.heights.push(room + height);
        self.last = kind;
        self.has_table |= kind == Kind::Table;
        self.has_heading = heading.is_some();
    }

    /// A block that would leave no room for its like in a column is set across both.
    fn close(mut self) -> Block {
        let mut height = FRAME + self.heights.iter().sum::<f32>();
        let (in_first_column, taller) = balance(&self.heights);
        let is_wide = height > COLUMN_HEIGHT / 2.0 && in_first_column < self.pieces.len();
        if is_wide {
            self.pieces.insert(in_first_column, "\\column\n".to_owned());
            height = FRAME + taller;
        }
        let body = self.pieces.concat();
        let has_long_word = body.split_whitespace().any(|word| BODY.width(word) > TEXT_WIDTH / 2.0);
        let wide = if is_wide { ",wide" } else { "" };
        let wrap = if has_long_word { ",overflow-wrap:anywhere" } else { "" };
        Block { text: ["{{monster,frame", wide, wrap, "\n", &body, "}}\n\n"].concat(), height, is_wide }
    }
}

pub fn shortened(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}
