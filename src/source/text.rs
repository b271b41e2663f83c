//! One named text, with its lines.

use super::Span;
use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

const BLOCK_BYTES: usize = 1024;

/// A text and the name that messages call it by. It may come from a file or from memory.
#[derive(Debug)]
pub struct Source {
    name: String,
    text: String,
    /// Whether the text is the value of a command's option, whose flag is then its name.
    is_argument: bool,
    line_starts: OnceLock<Vec<u32>>,
    /// How many characters come before each block of bytes, so that a huge line is not counted again and again.
    characters_before: OnceLock<Vec<usize>>,
    /// Where each character starts that takes two units of UTF-16.
    wide_characters: OnceLock<Vec<u32>>,
}

impl Source {
    /// A source called `name`, usually a path.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Self::with_origin(name.into(), text.into(), false)
    }

    /// The value that follows `flag` in a command.
    pub(crate) fn argument(flag: &str, text: impl Into<String>) -> Arc<Self> {
        Self::with_origin(flag.to_owned(), text.into(), true)
    }

    fn with_origin(name: String, text: String, is_argument: bool) -> Arc<Self> {
        Arc::new(Self {
            name,
            text,
            is_argument,
            line_starts: OnceLock::new(),
            characters_before: OnceLock::new(),
            wide_characters: OnceLock::new(),
        })
    }

    pub(crate) fn is_argument(&self) -> bool {
        self.is_argument
    }

    /// Where an offset of `earlier` stands in this later version of it, if no edit has touched it.
    pub(crate) fn carried_over(&self, earlier: &Self, offset: usize) -> Option<usize> {
        let (old, new) = (earlier.text.as_bytes(), self.text.as_bytes());
        let same_start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
        if offset < same_start || old == new {
            return Some(offset);
        }
        (old.len() - offset <= same_end).then(|| new.len() - (old.len() - offset))
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    #[inline]
    pub(crate) fn slice(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    /// The line, from 0, that holds a byte offset.
    pub(crate) fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start as usize <= offset) - 1
    }

    /// A line, from 0, without its line end.
    pub(crate) fn line_span(&self, line: usize) -> Span {
        let starts = self.line_starts();
        let start = starts.get(line).map_or(self.text.len(), |&start| start as usize);
        let end = starts.get(line + 1).map_or(self.text.len(), |&end| end as usize);
        Span::new(start, start + self.text[start..end].trim_end_matches(['\n', '\r']).len())
    }

    pub(crate) fn characters_in(&self, span: Span) -> usize {
        let bytes = self.text.as_bytes();
        let count = |bytes: &[u8]| bytes.iter().filter(|&&byte| !matches!(byte, 0x80..=0xBF)).count();
        if span.range().len() <= BLOCK_BYTES {
            return count(&bytes[span.range()]);
        }
        let totals = self.characters_before.get_or_init(|| {
            let running = bytes.chunks(BLOCK_BYTES).scan(0, |total, block| {
                *total += count(block);
                Some(*total)
            });
            std::iter::once(0).chain(running).collect()
        });
        let before = |at: usize| totals[at / BLOCK_BYTES] + count(&bytes[at - at % BLOCK_BYTES..at]);
        before(span.range().end) - before(span.range().start)
    }

    pub(crate) fn utf16_units_in(&self, span: Span) -> usize {
        let wide = self.wide_characters.get_or_init(|| {
            self.text.bytes().zip(0..).filter(|&(byte, _)| byte >= 0xF0).map(|(_, at)| at).collect()
        });
        let before = |offset: u32| wide.partition_point(|&at| at < offset);
        self.characters_in(span) + before(span.end) - before(span.start)
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
                .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'));
            let mut starts = Vec::with_capacity(1 + memchr::memchr_iter(b'\n', bytes).count());
            starts.extend(std::iter::once(0).chain(ends.map(|at| at as u32 + 1)));
            starts
        })
    }
}

/// The same as [`printable`], but with its line breaks kept.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// The text on one line, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    let obeyed = |c: char| c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    // A fold, as it has no early exit, is checked many bytes at a time.
    let is_plain = text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~'));
    if is_plain || !text.contains(obeyed) {
        return Cow::Borrowed(text);
    }
    let shown = |c| match c {
        '\t' | '\n' | '\r' => ' ',
        c if obeyed(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    Cow::Owned(text.chars().map(shown).collect())
}
