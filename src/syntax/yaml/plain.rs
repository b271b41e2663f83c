//! Makes typed and pasted text acceptable to a YAML parser, and maps offsets back.

use crate::diagnostic::{Code, Problem};
use crate::limits;
use crate::source::{Place, Source, Span};
use crate::syntax::too_deep;
use std::sync::Arc;

/// A YAML text with tabs and odd spaces as spaces, and curly quotes around values as straight ones.
pub struct PlainText {
    pub text: String,
    /// From each offset in `text` on, how many bytes further on the source is.
    shifts: Vec<(usize, usize)>,
}

impl PlainText {
    pub fn new(source: &Arc<Source>) -> Result<Self, Problem> {
        let mut plain = Self { text: String::with_capacity(source.text().len()), shifts: vec![(0, 0)] };
        let mut indents = Indents::default();
        let mut brackets = 0_usize;
        for line in source.text().split_inclusive(['\n', '\r']) {
            let span = Span::of(line.trim_end(), source.text());
            // The parser takes quadratic time on deep brackets, before it reports any of them.
            if plain.add_line(line, span.start as usize, &mut brackets) > limits::NESTING {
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

    /// Gives the most brackets that were open at once.
    fn add_line(&mut self, line: &str, start: usize, brackets: &mut usize) -> usize {
        let (mut opening_quote, mut value_may_start, mut in_comment, mut deepest) = (None, true, false, 0);
        let mut previous = ' ';
        for (at, c) in line.char_indices() {
            let plain = match (c, opening_quote) {
                ('\t' | '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}', _) => ' ',
                _ if in_comment => c,
                ('“' | '”' | '„' | '"', None) | ('‘' | '\'', None) if value_may_start => {
                    opening_quote = Some(c);
                    if matches!(c, '‘' | '\'') { '\'' } else { '"' }
                }
                ('"', Some('"' | '“' | '”' | '„')) | ('“' | '”', Some('“' | '”' | '„'))
                    if previous != '\\' =>
                {
                    opening_quote = None;
                    '"'
                }
                ('\'', Some('\'')) | ('’', Some('‘'))
                    if !line[at + c.len_utf8()..].starts_with(char::is_alphanumeric) =>
                {
                    opening_quote = None;
                    '\''
                }
                _ => c,
            };
            if opening_quote.is_none() && !in_comment {
                in_comment = plain == '#' && previous == ' ';
                *brackets = (*brackets + usize::from(matches!(plain, '[' | '{')))
                    .saturating_sub(usize::from(matches!(plain, ']' | '}')));
                deepest = deepest.max(*brackets);
            }
            value_may_start = matches!(plain, ':' | ',' | '[' | '{' | '-') || value_may_start && plain == ' ';
            previous = plain;
            self.text.push(plain);
            if plain.len_utf8() != c.len_utf8() {
                self.shifts.push((self.text.len(), start + at + c.len_utf8() - self.text.len()));
            }
        }
        deepest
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
