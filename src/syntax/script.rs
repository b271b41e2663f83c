//! A parsed script: a tree of entries, stored flat so that it stays small.

use super::words::unquote;
use super::words::unquote_lines;
use crate::diagnostic::Problem;
use crate::source::{Place, Source, Span};
use std::borrow::Cow;
use std::sync::Arc;

/// One entry, or one label of the entry before it. What is inside it follows it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub start: u32,
    /// Past the closing brace, if there is a block.
    pub end: u32,
    pub value: Span,
    /// How many of the following nodes are inside this one.
    pub inside: u32,
    pub key_length: u16,
    pub form: Form,
    pub has_block: bool,
}

/// Most nodes are a short key and value with nothing inside, and take a third of the room.
#[derive(Clone, Copy, Debug)]
enum Packed {
    /// The lengths are those of the key, the gap and the value.
    Bare {
        start: u32,
        lengths: [u8; 3],
    },
    Label {
        start: u32,
        length: u16,
    },
    Large(u32),
}

/// How a value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// There is no colon.
    Absent,
    Bare,
    Quoted,
    Formula,
    /// Not a value, but a label.
    Label,
}

/// A run of whole top-level entries. Pieces are parsed, and later evaluated, on separate threads.
#[derive(Debug)]
pub struct Piece {
    source: Arc<Source>,
    nodes: Vec<Packed>,
    /// The nodes that do not fit in a [`Packed`].
    large: Vec<Node>,
    /// Each syntax error, after the first node of the top-level entry that it spoils, in order.
    problems: Vec<(u32, Problem)>,
}

/// The node of a syntax error that spoils no entry.
pub(super) const OUTSIDE: u32 = u32::MAX;

/// `key "label": value { block }`
#[derive(Clone, Copy)]
pub struct Entry<'s> {
    piece: &'s Piece,
    index: u32,
    node: Node,
}

impl Piece {
    pub(super) fn new(source: &Arc<Source>, nodes: &[Node], problems: Vec<(u32, Problem)>) -> Self {
        let mut large = Vec::new();
        let pack = |node: &Node| {
            let (start, key, value) = (node.start, u32::from(node.key_length), node.value);
            match (node.form, node.end - start) {
                (Form::Bare, ..256) if node.inside == 0 && !node.has_block => Packed::Bare {
                    start,
                    lengths: [key, value.start - start - key, value.end - value.start]
                        .map(|length| length as u8),
                },
                (Form::Label, length @ ..65_536) => Packed::Label { start, length: length as u16 },
                _ => {
                    large.push(*node);
                    Packed::Large(large.len() as u32 - 1)
                }
            }
        };
        let nodes = nodes.iter().map(pack).collect();
        large.shrink_to_fit();
        Self { source: Arc::clone(source), nodes, large, problems }
    }

    /// Its entries and labels, with each problem counted as the many entries whose memory it takes.
    pub(super) fn weight(&self) -> usize {
        self.nodes.len() + 20 * self.problems.len()
    }

    #[inline(always)]
    fn node(&self, index: u32) -> Node {
        let leaf = |start, key_length, value: Span, form| Node {
            start,
            end: value.end,
            value,
            inside: 0,
            key_length,
            form,
            has_block: false,
        };
        match self.nodes[index as usize] {
            Packed::Bare { start, lengths: [key, gap, length] } => {
                let value = start + u32::from(key) + u32::from(gap);
                leaf(start, key.into(), Span { start: value, end: value + u32::from(length) }, Form::Bare)
            }
            Packed::Label { start, length } => {
                leaf(start, 0, Span { start, end: start + u32::from(length) }, Form::Label)
            }
            Packed::Large(index) => self.large[index as usize],
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.between(0, self.nodes.len() as u32)
    }

    /// The entry whose [`Entry::index`] this is.
    #[inline(always)]
    pub fn entry(&self, index: u32) -> Entry<'_> {
        Entry { piece: self, index, node: self.node(index) }
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().map(|(_, problem)| problem)
    }

    pub fn problems_outside_entries(&self) -> impl Iterator<Item = &Problem> {
        self.problems_of(OUTSIDE)
    }

    fn problems_of(&self, node: u32) -> impl Iterator<Item = &Problem> {
        let first = self.problems.partition_point(|(spoilt, _)| *spoilt < node);
        self.problems[first..]
            .iter()
            .take_while(move |(spoilt, _)| *spoilt == node)
            .map(|(_, problem)| problem)
    }

    fn between(&self, mut next: u32, end: u32) -> impl Iterator<Item = Entry<'_>> {
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let entry = (next < end).then(|| self.entry(next))?;
                next += entry.node.inside + 1;
                Some(entry)
            },
        )
    }
}

impl<'s> Entry<'s> {
    pub fn index(self) -> u32 {
        self.index
    }

    pub fn source(self) -> &'s Arc<Source> {
        &self.piece.source
    }

    pub fn place(self, span: Span) -> Place {
        Place::new(self.source(), span)
    }

    pub fn key(self) -> &'s str {
        self.source().slice(self.key_span())
    }

    pub fn key_span(self) -> Span {
        let node = self.node;
        Span { start: node.start, end: node.start + u32::from(node.key_length) }
    }

    pub fn form(self) -> Form {
        self.node.form
    }

    /// The value without its quotes. A formula keeps its `=`.
    pub fn value(self) -> Cow<'s, str> {
        let written = self.source().slice(self.value_span());
        if self.form() == Form::Quoted && written.contains(['\n', '\r']) {
            Cow::Owned(unquote_lines(written))
        } else if matches!(self.form(), Form::Quoted | Form::Label) {
            unquote(written)
        } else {
            Cow::Borrowed(written)
        }
    }

    /// Without a value, this is empty and stands where the key and labels end.
    pub fn value_span(self) -> Span {
        self.node.value
    }

    /// The entry up to its block.
    pub fn head(self) -> Span {
        Span { start: self.node.start, end: self.node.value.end }
    }

    /// The entry with its block.
    pub fn span(self) -> Span {
        Span { start: self.node.start, end: self.node.end }
    }

    pub fn has_block(self) -> bool {
        self.node.has_block
    }

    /// Whether it is `key: value` and nothing more.
    pub fn is_plain(self) -> bool {
        let node = self.node;
        node.inside == 0 && !node.has_block && node.form != Form::Absent
    }

    /// Its labels, whose texts are their values. The names after `extends` follow the first.
    pub fn labels(self) -> impl Iterator<Item = Self> {
        self.inside().take_while(|entry| entry.form() == Form::Label)
    }

    /// The entries in its block.
    pub fn entries(self) -> impl Iterator<Item = Self> {
        let first = self.index + 1;
        self.piece.between(first + self.labels().count() as u32, first + self.node.inside)
    }

    /// How many entries and labels are inside it, at any depth.
    pub fn size(self) -> usize {
        self.node.inside as usize
    }

    /// The syntax errors inside a top-level entry.
    pub fn problems(self) -> impl Iterator<Item = &'s Problem> {
        self.piece.problems_of(self.index)
    }

    fn inside(self) -> impl Iterator<Item = Self> {
        self.piece.between(self.index + 1, self.index + 1 + self.node.inside)
    }
}
