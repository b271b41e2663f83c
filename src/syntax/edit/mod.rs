//! Changes to scripts and YAML that touch only the text concerned, so comments, order and line ends stay.

pub mod script;
pub mod yaml;
pub mod yaml_rows;

use std::ops::Range;

/// New text for one stretch of an old one.
#[derive(Clone, Debug)]
pub struct Splice {
    range: Range<usize>,
    text: String,
}

impl Splice {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::new(at..at, text)
    }

    /// Adds lines to the end of a text.
    pub fn append(whole: &str, lines: &str) -> Self {
        let is_closed = whole.is_empty() || whole.ends_with(LINE_ENDS);
        Self::insert(whole.len(), format!("{}{lines}\n", if is_closed { "" } else { "\n" }))
    }

    pub fn apply(&self, whole: &str) -> String {
        Self::apply_all(std::slice::from_ref(self), whole)
    }

    /// Makes changes that are in order and apart. The new lines end as the text's first one does.
    pub fn apply_all(splices: &[Self], whole: &str) -> String {
        let line_end = match whole.find(LINE_ENDS).map(|at| &whole[at..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) => &rest[..1],
            None => "\n",
        };
        let (mut changed, mut done) = (String::with_capacity(whole.len()), 0);
        for Self { range, text } in splices {
            changed.extend([
                &whole[done..range.start],
                &text.replace("\r\n", "\n").replace(LINE_ENDS, line_end),
            ]);
            done = range.end;
        }
        changed + &whole[done..]
    }
}

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// The line that holds an offset, without its line end.
fn line_around(text: &str, at: usize) -> Range<usize> {
    let start = text[..at].rfind(LINE_ENDS).map_or(0, |end| end + 1);
    start..text[at..].find(LINE_ENDS).map_or(text.len(), |end| at + end)
}

/// The blanks that open the line of an offset.
fn indent_at(text: &str, at: usize) -> &str {
    let line = &text[line_around(text, at)];
    &line[..line.len() - line.trim_start().len()]
}
