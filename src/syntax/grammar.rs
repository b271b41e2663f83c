//! The parser of rules and formulas.

use super::expectation;
use crate::diagnostic::{Code, Problem};
use crate::source::{Place, Source, Span};
use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::Pair;
use std::iter::Peekable;
use std::sync::Arc;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/text.pest"]
#[grammar = "../grammar/formula.pest"]
#[grammar = "../grammar/rules.pest"]
struct RulesParser;

pub type Tree<'s> = Pair<'s, Rule>;

/// Enough for pest to reach past the nesting limit, on any thread and in any build.
const PARSER_STACK: usize = 16 << 20;

/// Runs `read` with enough stack for the most deeply nested text that is allowed.
pub fn with_room<T>(read: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(PARSER_STACK / 4, PARSER_STACK, read)
}

pub fn parse(rule: Rule, source: &Arc<Source>, span: Span) -> Result<Tree<'_>, Problem> {
    let error = match RulesParser::parse(rule, source.slice(span)).map(|mut trees| trees.next()) {
        Ok(Some(tree)) => return Ok(tree),
        Ok(None) => return Err(Code::Syntax.says("nothing is written here").at(Place::new(source, span))),
        Err(error) => error,
    };
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
    let ErrorVariant::ParsingError { positives, .. } = error.variant else {
        return Err(too_deep(Place::new(source, Span { start: span.start, end: span.start })));
    };
    Err(expectation::explain(&positives, Place::new(source, span), offset))
}

/// Whether a text opens with one of the words that start a declaration.
pub fn starts_declaration(text: &str) -> bool {
    RulesParser::parse(Rule::declaration_start, &text[..text.floor_char_boundary(16)]).is_ok()
}

pub fn too_deep(place: Place) -> Problem {
    super::too_deep(place).help("give some of the steps names of their own, with `let`")
}

/// The children of a tree, read from left to right.
pub struct Children<'s>(Peekable<pest::iterators::Pairs<'s, Rule>>);

impl<'s> Children<'s> {
    pub fn of(tree: Tree<'s>) -> Self {
        Self(tree.into_inner().peekable())
    }

    /// The next child, if it is of this rule.
    pub fn take(&mut self, rule: Rule) -> Option<Tree<'s>> {
        self.0.next_if(|tree| tree.as_rule() == rule)
    }

    pub fn skip_if(&mut self, rule: Rule) -> bool {
        self.take(rule).is_some()
    }

    /// The child after a word or sign, if that comes next.
    pub fn after(&mut self, marker: Rule) -> Option<Tree<'s>> {
        self.take(marker).and_then(|_| self.0.next())
    }

    /// The next child, which the grammar requires.
    pub fn required(&mut self) -> Tree<'s> {
        self.0.next().expect("the grammar requires another child")
    }

    /// The required child after the next, which is a word or sign.
    pub fn second(&mut self) -> Tree<'s> {
        self.required();
        self.required()
    }

    /// The remaining children that are of this rule.
    pub fn all(self, rule: Rule) -> impl Iterator<Item = Tree<'s>> {
        self.0.filter(move |tree| tree.as_rule() == rule)
    }

    pub fn optional(&mut self) -> Option<Tree<'s>> {
        self.0.next()
    }
}
