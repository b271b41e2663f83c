//! Writes tokens out again, with the comments and line breaks that stood between them.

use super::tokens::{Role, Token};
use crate::source::Span;
use unicode_width::UnicodeWidthStr;

const INDENT: &str = "  ";
/// A comment that is further than this from its code was lined up with others, and keeps its column.
const COMMENT_GAP: usize = 2;

#[derive(Default)]
pub struct Page<'t> {
    text: &'t str,
    out: String,
    /// The one that the author used last.
    line_end: &'t str,
    /// Each block or bracket that is open.
    open: Vec<Opening>,
    /// The indent of the line being written.
    indent: usize,
    last: Option<Token>,
}

#[derive(Clone, Copy)]
struct Opening {
    role: Role,
    /// The indent of a line that starts by closing it.
    indent: usize,
}

impl<'t> Page<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, out: String::with_capacity(text.len()), line_end: "\n", ..Self::default() }
    }

    pub fn add(&mut self, token: Token) {
        self.write_gap(Some(&token));
        self.write(&token);
        self.last = Some(token);
    }

    pub fn finish(mut self) -> String {
        self.write_gap(None);
        if !self.out.is_empty() {
            self.out.push_str(self.line_end);
        }
        self.out
    }

    fn write(&mut self, token: &Token) {
        self.out.push_str(&self.text[token.span.range()]);
        match token.role {
            Role::Word => {}
            // A block lines up with the start of its entry, however many lines the entry's head takes.
            Role::OpensBlock => {
                self.open.push(Opening { role: token.role, indent: self.indent.min(self.inner_indent()) })
            }
            Role::OpensBracket => self.open.push(Opening { role: token.role, indent: self.indent }),
            Role::Closes => drop(self.open.pop()),
        }
    }

    fn write_gap(&mut self, next: Option<&Token>) {
        let (start, before) = self.last.map_or((0, None), |last| (last.span.end as usize, Some(last.role)));
        let gap = &self.text[start..next.map_or(self.text.len(), |next| next.span.start as usize)];
        let indent = next.map_or(0, |token| self.indent_of(token));
        let closes = next.is_some_and(|token| token.role == Role::Closes);
        let mut is_at_top = before.is_some_and(|role| matches!(role, Role::OpensBlock | Role::OpensBracket));
        let (mut rest, mut breaks) = (gap, 0);
        loop {
            let (line, after) = rest.split_at(rest.find(['\n', '\r']).unwrap_or(rest.len()));
            if let Some(comment) = line.find('#').map(|start| line[start..].trim_end()) {
                if breaks == 0 && !self.out.is_empty() {
                    self.space_before(comment);
                } else {
                    let has_blank_line = breaks > 1 && !is_at_top;
                    self.start_line(has_blank_line, if closes { self.inner_indent() } else { indent });
                    is_at_top = false;
                }
                self.out.push_str(comment);
                breaks = 0;
            }
            if after.is_empty() {
                break;
            }
            (self.line_end, rest) = after.split_at(if after.starts_with("\r\n") { 2 } else { 1 });
            breaks += 1;
        }
        match next {
            Some(_) if breaks > 0 => self.start_line(breaks > 1 && !is_at_top && !closes, indent),
            Some(token) if !token.is_glued && !self.out.is_empty() => self.out.push(' '),
            _ => {}
        }
    }

    fn start_line(&mut self, has_blank_line: bool, indent: usize) {
        let line_ends = if self.out.is_empty() { 0 } else { 1 + usize::from(has_blank_line) };
        self.out.extend(std::iter::repeat_n(self.line_end, line_ends));
        self.out.extend(std::iter::repeat_n(INDENT, indent));
        self.indent = indent;
    }

    fn space_before(&mut self, comment: &str) {
        let last_line = |text| str::rsplit(text, ['\n', '\r']).next().unwrap_or_default();
        let written = last_line(&self.text[..Span::of(comment, self.text).start as usize]);
        let spaces = match written.chars().rev().take_while(|c| c.is_whitespace()).count() {
            gap @ ..=COMMENT_GAP => gap.max(1),
            _ => written.width().saturating_sub(last_line(&self.out).width()).max(COMMENT_GAP),
        };
        self.out.extend(std::iter::repeat_n(' ', spaces));
    }

    /// The indent of a line that starts with this token.
    fn indent_of(&self, token: &Token) -> usize {
        match (token.role, self.open.last()) {
            (Role::Closes, Some(opening)) => opening.indent,
            (Role::OpensBlock, _) | (_, Some(Opening { role: Role::OpensBracket, .. })) => {
                self.inner_indent()
            }
            _ => self.inner_indent() + usize::from(!token.is_first),
        }
    }

    fn inner_indent(&self) -> usize {
        self.open.last().map_or(0, |opening| opening.indent + 1)
    }
}
