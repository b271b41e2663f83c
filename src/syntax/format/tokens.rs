//! The words and signs of a file, each with how it is spaced. Comments stay in the gaps between them.

use crate::diagnostic::Problem;
use crate::source::{Source, Span};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Token {
    pub span: Span,
    pub role: Role,
    /// Whether it follows the token before it with no space.
    pub is_glued: bool,
    /// Whether it starts an entry or a declaration. A line that starts with anything else is a continuation.
    pub is_first: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Word,
    /// `{`
    OpensBlock,
    /// `(` or `[`
    OpensBracket,
    Closes,
}

pub struct Tokens<'s> {
    pub source: &'s Arc<Source>,
    /// Each token is handed on as it is read, since a list of them would be larger than the file.
    take: &'s mut dyn FnMut(Token),
    pub last: Option<Token>,
    pub problems: Vec<Problem>,
    /// What the next token is to be.
    is_glued: bool,
    is_first: bool,
}

impl<'s> Tokens<'s> {
    pub fn new(source: &'s Arc<Source>, take: &'s mut dyn FnMut(Token)) -> Self {
        Self { source, take, last: None, problems: Vec::new(), is_glued: false, is_first: false }
    }

    /// Puts no space before the next token.
    pub fn glue(&mut self) -> &mut Self {
        self.is_glued = true;
        self
    }

    /// Starts an entry or a declaration with the next token.
    pub fn begin(&mut self) {
        self.is_first = true;
    }

    /// Adds a slice of the source.
    pub fn push(&mut self, text: &str, role: Role) -> &mut Self {
        let is_empty_block = role == Role::Closes && self.last_role() == Some(Role::OpensBlock);
        let token = Token {
            span: Span::of(text, self.source.text()),
            role,
            is_glued: std::mem::take(&mut self.is_glued) || is_empty_block,
            is_first: std::mem::take(&mut self.is_first),
        };
        (self.take)(token);
        self.last = Some(token);
        self
    }

    pub fn last_role(&self) -> Option<Role> {
        self.last.map(|token| token.role)
    }
}
