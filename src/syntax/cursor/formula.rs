//! The cursor in rules or in a formula.

use crate::source::{Source, Span};
use crate::syntax::grammar::{starts_declaration, with_room};
use pest::Parser;
use std::cmp::Reverse;
use std::sync::Arc;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/text.pest"]
#[grammar = "../grammar/loose.pest"]
pub(super) struct LooseParser;

pub struct FormulaCursor<'s> {
    source: &'s Arc<Source>,
    /// Without comments.
    tokens: Vec<(Rule, &'s str)>,
    /// How many tokens stand before the word.
    index: usize,
    /// It is empty where nothing is typed yet.
    pub word: Span,
}

/// What a pair of braces belongs to.
#[derive(Clone, Copy)]
pub enum Heading<'s> {
    Part(&'s str),
    Table(&'s str),
    Matchup,
    /// `every creature`, whose entries start at this offset.
    Beginning(usize),
}

/// A loop's item or a function's parameter.
pub struct Local {
    pub name: Span,
    /// What it is one of: a loop's collection, or a parameter's type.
    pub among: Option<Span>,
}

impl<'s> FormulaCursor<'s> {
    /// There is no cursor in a comment, or in the words of a text.
    pub fn at(source: &'s Arc<Source>, within: Span, offset: usize) -> Option<Self> {
        let pairs = with_room(|| LooseParser::parse(Rule::tokens, source.slice(within))).ok()?;
        let mut cursor = Self { source, tokens: Vec::new(), index: 0, word: Span::new(offset, offset) };
        for pair in pairs.flat_map(|pair| pair.into_inner()) {
            let (rule, span) = (pair.as_rule(), Span::of(pair.as_str(), source.text()).range());
            match rule {
                Rule::word if span.start <= offset && offset <= span.end => {
                    cursor.word = Span::new(span.start, span.end)
                }
                Rule::word | Rule::sign => cursor.index += usize::from(span.end <= offset),
                _ if span.start < offset && offset <= span.end => return None,
                Rule::comment => continue,
                _ => cursor.index += usize::from(span.end <= offset),
            }
            cursor.tokens.push((rule, pair.as_str()));
        }
        Some(cursor)
    }

    /// The token so many places before the word, or nothing.
    pub fn before(&self, distance: usize) -> &'s str {
        self.index.checked_sub(distance).map_or("", |index| self.text(index))
    }

    /// The token after the word, or nothing.
    pub fn after(&self) -> &'s str {
        self.text(self.index + usize::from(!self.word.range().is_empty()))
    }

    pub fn starts_line(&self) -> bool {
        self.is_first_in_line(self.word)
    }

    /// The look-up, such as `size.ranks[2]`, that ends so many tokens before the word.
    pub fn lookup_before(&self, distance: usize) -> Option<Span> {
        let last = self.index.checked_sub(distance)?;
        let mut depth = 0;
        let first = (0..=last).rev().find(|&index| {
            depth -= self.depth_change(index);
            depth <= 0 && self.is_word(index) && (index == 0 || self.text(index - 1) != ".")
        })?;
        Some(self.span(first).to(self.span(last)))
    }

    /// The declarations that it is inside, outermost first.
    pub fn headings(&self) -> Vec<Heading<'s>> {
        let (mut open, mut pending) = (Vec::new(), None);
        for index in 0..self.index {
            match &*self.text(index).to_ascii_lowercase() {
                "{" if index > 1 && self.is(index - 2, "every") => {
                    open.push(Some(Heading::Beginning(self.span(index).end as usize)))
                }
                "{" => open.push(pending.take()),
                "}" if self.tokens[index].0 == Rule::sign => drop(open.pop()),
                "part" if self.is_word(index + 1) && index + 1 < self.index => {
                    pending = Some(Heading::Part(self.text(index + 1)))
                }
                "table" if self.is_word(index + 1) => pending = Some(Heading::Table(self.text(index + 1))),
                "matchup" => pending = Some(Heading::Matchup),
                _ if self.starts_statement(index) => pending = None,
                _ => {}
            }
        }
        open.into_iter().chain([pending]).flatten().collect()
    }

    /// Those of its own declaration, the nearest last.
    pub fn locals(&self) -> Vec<Local> {
        let start = (0..self.index).rfind(|&index| self.starts_statement(index)).unwrap_or(0);
        let end = (self.index + 1..self.tokens.len()).find(|&index| self.starts_statement(index));
        let statement = start..end.unwrap_or(self.tokens.len());
        let is_item = |&index: &usize| {
            index > 0 && self.is(index + 1, "in") && (self.is(index - 1, "each") || self.is(index - 1, "for"))
        };
        let mut items: Vec<usize> = statement.clone().filter(is_item).collect();
        // A loop is written after the formula that reads its item.
        items.sort_by_key(|&index| (self.reaches(index), Reverse(index.abs_diff(self.index))));
        let function = statement.clone().take(2).find(|&at| self.is(at, "let") && self.is(at + 2, "("));
        let parameters = function.into_iter().flat_map(|at| {
            let list = (at + 3..statement.end).take_while(|&index| !self.is(index, ")"));
            list.filter(|&index| matches!(self.text(index - 1), "(" | ","))
        });
        let local = |index: usize| Local {
            name: self.span(index),
            among: (self.is(index + 1, ":") || self.is(index + 1, "in"))
                .then(|| self.lookup_from(index + 2))
                .flatten(),
        };
        parameters.chain(items).map(local).collect()
    }

    /// Whether the word is inside the brackets that hold this token.
    fn reaches(&self, token: usize) -> bool {
        let mut depth = 0;
        let mut stays_inside = |change: isize| {
            depth += change;
            depth >= 0
        };
        (token..self.index).all(|index| stays_inside(self.depth_change(index)))
            && (self.index..token).rev().all(|index| stays_inside(-self.depth_change(index)))
    }

    fn lookup_from(&self, first: usize) -> Option<Span> {
        let mut depth = 0;
        let last = (first..self.tokens.len()).find(|&index| {
            depth += self.depth_change(index);
            depth <= 0 && self.text(index) != "." && !matches!(self.text(index + 1), "." | "[")
        })?;
        Some(self.span(first).to(self.span(last)))
    }

    fn starts_statement(&self, index: usize) -> bool {
        let span = self.span(index);
        self.is_word(index)
            && self.is_first_in_line(span)
            && (self.is(index, "show") || starts_declaration(self.text(index)))
    }

    fn is_first_in_line(&self, span: Span) -> bool {
        let before = self.source.text()[..span.start as usize].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with(['\n', '\r'])
    }

    fn depth_change(&self, index: usize) -> isize {
        match self.text(index) {
            "(" | "[" => 1,
            ")" | "]" => -1,
            _ => 0,
        }
    }

    fn is(&self, index: usize, text: &str) -> bool {
        self.text(index).eq_ignore_ascii_case(text)
    }

    fn is_word(&self, index: usize) -> bool {
        self.tokens.get(index).is_some_and(|(rule, _)| *rule == Rule::word)
    }

    fn text(&self, index: usize) -> &'s str {
        self.tokens.get(index).map_or("", |(_, text)| text)
    }

    fn span(&self, index: usize) -> Span {
        Span::of(self.tokens[index].1, self.source.text())
    }
}
