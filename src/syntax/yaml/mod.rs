//! YAML as a tree of texts with places. No scalar is typed here, so `0.10` is never a float.

mod advice;
mod plain;
mod reader;
mod scanner;

use super::Key;
use crate::diagnostic::quote;
use crate::source::Place;

#[derive(Clone, Debug)]
pub struct Node {
    pub content: Content,
    /// A scalar's own text, without quotes. Anything that has none stands at its key.
    pub place: Place,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// Nothing is written.
    Empty,
    Scalar(String),
    List(Vec<Node>),
    /// In the order written, with equal keys kept and `<<` merged in.
    Map(Vec<(Key, Node)>),
}

impl Node {
    pub fn scalar(&self) -> Option<&str> {
        if let Content::Scalar(text) = &self.content { Some(text) } else { None }
    }

    /// Whether the place holds the scalar, as it does unless that has escapes or line breaks.
    pub fn is_verbatim(&self) -> bool {
        self.scalar().is_some_and(|text| text.split_whitespace().eq(self.place.text().split_whitespace()))
    }

    pub fn is_quoted(&self) -> bool {
        self.place.source.text()[..self.place.span.start as usize].ends_with(['"', '\'', '“', '”', '„', '‘'])
    }
}

impl Key {
    /// Advice if YAML has cut this key from the value before it, or joined it to its own value.
    pub fn trap(&self, value: &Node) -> Option<String> {
        let before = self.place.source.text()[..self.place.span.start as usize].trim_end_matches(' ');
        match value.content {
            Content::Empty if self.text.contains(':') => {
                Some(format!("put a space after the colon in {}", quote(&self.text)))
            }
            Content::Empty if before.ends_with(',') => Some(
                "a comma ends a value here: quote this value whole, or write 1000 and 0.5 with no comma"
                    .to_owned(),
            ),
            _ => None,
        }
    }

    pub fn lacks_colon(&self) -> bool {
        let after = &self.place.source.text()[self.place.span.end as usize..];
        self.text == self.place.text() && after.trim_start().starts_with([',', '}'])
    }
}
