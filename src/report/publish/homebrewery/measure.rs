//! The room that text takes in the Homebrewery's default theme, in CSS pixels.
//!
//! The figures were measured in Chromium and rounded up, as what overflows a page is hidden.

use unicode_width::UnicodeWidthChar;

pub const COLUMN_HEIGHT: f32 = 935.0;
/// Inside a frame, less an indent.
pub const TEXT_WIDTH: f32 = 303.0;
/// A frame's borders, the gap after it, and the gap after its last rule.
pub const FRAME: f32 = 43.0;
pub const RULE: f32 = 15.5;
pub const TABLE_ROW: f32 = 16.0;
/// Between things of different kinds, and on each side of a heading.
pub const GAP: f32 = 6.5;

#[derive(Clone, Copy)]
pub struct Font {
    /// Its letters' width, against those of [`BODY`].
    scale: f32,
    line_height: f32,
}

pub const BODY: Font = Font { scale: 1.0, line_height: 14.5 };
pub const NAME: Font = Font { scale: 2.3, line_height: 23.5 };
pub const HEADING: Font = Font { scale: 1.7, line_height: 18.0 };
/// Outside a frame.
pub const PROSE: Font = Font { scale: 1.25, line_height: 16.5 };

impl Font {
    pub fn width(self, text: &str) -> f32 {
        self.scale * text.chars().map(letter_width).sum::<f32>()
    }

    pub fn height(self, text: &str) -> f32 {
        self.line_height * self.line_starts(text).len() as f32
    }

    /// Cuts a text between its lines, into stretches that are no taller than `height`.
    pub fn cut(self, text: &str, height: f32) -> Vec<&str> {
        let lines = (height / self.line_height) as usize;
        let starts = self.line_starts(text).into_iter().step_by(lines);
        let cuts: Vec<usize> = starts.chain([text.len()]).collect();
        cuts.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect()
    }

    fn line_starts(self, text: &str) -> Vec<usize> {
        let (mut starts, mut line) = (vec![0], 0.0);
        let (mut word_start, mut word) = (0, 0.0);
        for (at, c) in text.char_indices() {
            let width = self.scale * letter_width(c);
            if c != ' ' && line + width > TEXT_WIDTH {
                // A word that fills a whole line is broken.
                if word >= line {
                    (word_start, word) = (at, 0.0);
                }
                starts.push(word_start);
                line = word;
            }
            (line, word) = (line + width, word + width);
            if c == ' ' {
                (word_start, word) = (at + 1, 0.0);
            }
        }
        starts
    }
}

/// The width of a character in [`BODY`]. Bold and italic take about the same.
fn letter_width(c: char) -> f32 {
    match c {
        '·' | 'i' | 'j' | 'l' => 3.0,
        ' ' | '!' | '\'' | ',' | '.' | ':' | ';' | '-' | 'f' => 3.5,
        '(' | ')' | 'I' | 'J' | 'r' | 't' => 4.5,
        'c' | 'k' | 's' | 'x' | 'y' | '/' => 5.5,
        'a' | 'e' | 'v' | 'z' | '1' | 'L' => 6.0,
        '0'..='9' | 'b' | 'd' | 'g' | 'h' | 'o' | 'q' | 'u' | 'E' | 'F' | 'S' | 'T' => 6.5,
        'n' | 'p' | 'K' | 'P' | 'V' | 'X' | 'Y' => 7.0,
        'w' | 'D' | 'G' | 'H' | 'N' | 'O' | 'Q' | 'U' | '&' | '#' => 9.5,
        'm' | 'M' | 'W' | '%' => 11.0,
        '@' | '—' | '…' => 12.5,
        ' '..='~' => 7.5,
        // Other scripts come from whatever font the reader has.
        _ => 10.0 * c.width().unwrap_or(1) as f32,
    }
}
