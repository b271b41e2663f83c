//! A parsed script: a tree of entries, stored flat so that it stays small.

use super::words::unquote;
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
    pub(super) source: Arc<Source>,
    pub(super) nodes: Vec<Node>,
    /// Each syntax error, after the first node of the top-level entry that it spoils, in order.
    pub(super) problems: Vec<(u32, Problem)>,
}

/// The node of a syntax error that spoils no entry.
pub(super) const OUTSIDE: u32 = u32::MAX;

/// `key "label": value { block }`
#[derive(Clone, Copy)]
pub struct Entry<'s> {
    piece: &'s Piece,
    index: u32,
}

impl Piece {
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.between(0, self.nodes.len() as u32)
    }

    /// The entry whose [`Entry::index`] this is.
    pub fn entry(&self, index: u32) -> Entry<'_> {
        Entry { piece: self, index }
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
        std::iter::from_fn(move || {
            let entry = (next < end).then(|| self.entry(next))?;
            next += entry.node().inside + 1;
            Some(entry)
        })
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
        let node = self.node();
        Span { start: node.start, end: node.start + u32::from(node.key_length) }
    }

    pub fn form(self) -> Form {
        self.node().form
    }

    /// The value without its quotes. A formula keeps its `=`.
    pub fn value(self) -> Cow<'s, str> {
        let written = self.source().slice(self.value_span());
        if matches!(self.form(), Form::Quoted | Form::Label) {
            unquote(written)
        } else {
            Cow::Borrowed(written)
        }
    }

    /// Without a value, this is empty and stands where the key and labels end.
    pub fn value_span(self) -> Span {
        self.node().value
    }

    /// The entry up to its block.
    pub fn head(self) -> Span {
        Span { start: self.node().start, end: self.node().value.end }
    }

    /// The entry with its block.
    pub fn span(self) -> Span {
        Span { start: self.node().start, end: self.node().end }
    }

    pub fn has_block(self) -> bool {
        self.node().has_block
    }

    /// Whether it is `key: value` and nothing more.
    pub fn is_plain(self) -> bool {
        let node = self.node();
        node.inside == 0 && !node.has_block && node.form != Form::Absent
    }

    /// Its labels, whose texts are their values. The names after `extends` follow the first.
    pub fn labels(self) -> impl Iterator<Item = Self> {
        self.inside().take_while(|entry| entry.form() == Form::Label)
    }

    /// The entries in its block.
    pub fn entries(self) -> impl Iterator<Item = Self> {
        self.inside().skip_while(|entry| entry.form() == Form::Label)
    }

    /// How many entries and labels are inside it, at any depth.
    pub fn size(self) -> usize {
        self.node().inside as usize
    }

    /// The syntax errors inside a top-level entry.
    pub fn problems(self) -> impl Iterator<Item = &'s Problem> {
        self.piece.problems_of(self.index)
    }

    fn inside(self) -> impl Iterator<Item = Self> {
        self.piece.between(self.index + 1, self.index + 1 + self.node().inside)
    }

    fn node(self) -> &'s Node {
        &self.piece.nodes[self.index as usize]
    }
}
