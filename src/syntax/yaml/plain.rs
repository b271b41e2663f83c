//! Makes typed and pasted text acceptable to a YAML parser, and maps offsets back.

use super::scanner::Scanner;
use crate::diagnostic::{Code, Problem};
use crate::limits;
use crate::source::{Place, Source, Span};
use crate::syntax::too_deep;
use std::sync::Arc;

/// A YAML text with tabs and odd spaces as spaces, and curly quotes around whole values as straight ones.
pub struct PlainText {
    pub text: String,
    /// From each offset in `text` on, how many bytes further on the source is.
    shifts: Vec<(usize, usize)>,
}

impl PlainText {
    pub fn new(source: &Arc<Source>) -> Result<Self, Problem> {
        let mut plain = Self { text: String::with_capacity(source.text().len()), shifts: vec![(0, 0)] };
        let mut indents = Indents::default();
        let mut scanner = Scanner::default();
        for line in source.text().split_inclusive(['\n', '\r']) {
            let span = Span::of(line.trim_end(), source.text());
            scanner.scan_line(line, |read, c| plain.push(c, span.start as usize + read));
            // The parser takes quadratic time on deep brackets, before it reports any of them.
            if scanner.deepest > limits::NESTING {
                return Err(too_deep(Place::new(source, span)));
            }
            if indents.are_mixed_with(line) {
                let problem = Code::Syntax
                    .says("this line is indented with tabs where others use spaces, or the reverse");
                return Err(problem
                    .at(Place::new(source, span))
                    .help("use one or the other, as a tab has no fixed width"));
            }
        }
        Ok(plain)
    }

    pub fn source_offset(&self, offset: usize) -> usize {
        offset + self.shifts[self.shifts.partition_point(|&(from, _)| from <= offset) - 1].1
    }

    /// Adds a character, which stands for the source's up to `source_end`.
    fn push(&mut self, c: char, source_end: usize) {
        self.text.push(c);
        let shift = source_end - self.text.len();
        if self.shifts.last().is_none_or(|&(_, last)| last != shift) {
            self.shifts.push((self.text.len(), shift));
        }
    }
}

#[derive(Default)]
struct Indents {
    tabs: bool,
    spaces: bool,
}

impl Indents {
    fn are_mixed_with(&mut self, line: &str) -> bool {
        let content = line.trim_start();
        if !content.is_empty() && !content.starts_with('#') {
            self.tabs |= line.starts_with('\t');
            self.spaces |= line.starts_with(' ');
        }
        self.tabs && self.spaces
    }
}
