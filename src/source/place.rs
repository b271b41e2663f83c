//! Where something is written.

use super::Source;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// A range of bytes in a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// The place of `part`, which must be a slice of `whole`.
    pub fn of(part: &str, whole: &str) -> Self {
        let start = part.as_ptr().addr() - whole.as_ptr().addr();
        Self::new(start, start + part.len())
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

/// A stretch of a source.
#[derive(Clone)]
pub struct Place {
    pub(crate) source: Arc<Source>,
    pub(crate) span: Span,
}

impl Place {
    pub(crate) fn new(source: &Arc<Source>, span: Span) -> Self {
        Self { source: Arc::clone(source), span }
    }

    pub(crate) fn whole(source: &Arc<Source>) -> Self {
        Self::new(source, Span::new(0, source.text().len()))
    }

    pub(crate) fn first_line(&self) -> Self {
        let line = self.text().split(['\n', '\r']).next().unwrap_or_default();
        Self::new(&self.source, Span::of(line, self.source.text()))
    }

    /// The name of the source.
    pub fn file(&self) -> &str {
        self.source.name()
    }

    /// What is written there.
    pub fn text(&self) -> &str {
        self.source.slice(self.span)
    }

    /// The first line, counted from 1.
    pub fn line(&self) -> usize {
        self.source.line_of(self.span.start as usize) + 1
    }

    /// The first character in that line, counted from 1.
    pub fn column(&self) -> usize {
        let line = self.source.line_span(self.line() - 1);
        self.source.characters_in(Span { start: line.start, end: self.span.start }) + 1
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file(), self.line())
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self}")
    }
}
