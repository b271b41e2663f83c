//! Builds a script's tree from pest's tokens, and explains what does not fit.

use super::plain_line;
use super::script::{Form, Node, OUTSIDE, Piece};
use crate::diagnostic::{Code, Problem, closest, quote};
use crate::limits;
use crate::source::{Place, Source, Span, trim_blanks};
use pest::{Parser, Token};
use std::convert::Infallible;
use std::sync::Arc;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/text.pest"]
#[grammar = "../grammar/script.pest"]
struct ScriptParser;

/// The most text that pest holds tokens for, unless one line is longer.
const BATCH_BYTES: usize = 64 * 1024;

pub fn read_piece(source: &Arc<Source>, span: Span) -> Result<Piece, Problem> {
    let mut reader = Reader {
        text: source.text(),
        source,
        nodes: Vec::with_capacity(span.range().len().min(BATCH_BYTES) / 8),
        problems: Vec::new(),
        open: Vec::new(),
        last: None,
        top: OUTSIDE,
        entries: 0,
        takes_labels: false,
    };
    let mut start = span.start as usize;
    while start < span.end as usize {
        let from = (start + BATCH_BYTES).min(span.end as usize);
        let rest = &reader.text.as_bytes()[from..span.end as usize];
        let end = from + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        reader.read_lines(Span::new(start, end))?;
        if reader.nodes.len() > limits::SCRIPT_ENTRIES {
            return Err(too_many_entries(source));
        }
        start = end;
    }
    reader.abandon_blocks();
    reader.problems.sort_by_key(|(node, _)| *node);
    Ok(Piece::new(source, &reader.nodes, reader.problems))
}

pub fn too_many_entries(source: &Arc<Source>) -> Problem {
    Code::TooLarge
        .says(format!("this script has more than {} entries", limits::SCRIPT_ENTRIES))
        .at(Place::new(source, Span::default()))
        .help("split it into several files")
}

/// The tokens of one line, without the blanks, commas and colons between them.
pub fn line_tokens(line: &str) -> impl Iterator<Item = (Rule, &str)> {
    let mut tokens = Vec::new();
    for token in ScriptParser::parse(Rule::lines, line).into_iter().flatten().flat_map(|it| it.into_inner()) {
        let mut take = |rule, span: Span| {
            tokens.push((rule, &line[span.range()]));
            Ok::<_, Infallible>(())
        };
        let Ok(()) = match (token.as_rule(), Span::of(token.as_str(), line)) {
            (Rule::plain | Rule::plain_rest, span) => plain_line::split(line, span, take),
            (rule, span) => take(rule, span),
        };
    }
    tokens.into_iter()
}

/// Whether a line opens a creature or an archetype, which ends whatever came before it.
pub fn starts_declaration(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t']);
    ["creature", "archetype"].iter().any(|word| {
        line.split_at_checked(word.len()).is_some_and(|(first, rest)| {
            first.eq_ignore_ascii_case(word)
                && rest.trim_start_matches([' ', '\t', '\u{A0}']).starts_with(['"', '“', '”', '„'])
        })
    })
}

struct Reader<'s> {
    text: &'s str,
    source: &'s Arc<Source>,
    nodes: Vec<Node>,
    problems: Vec<(u32, Problem)>,
    /// Each block that is not closed yet: its entry, if it has one, and its brace.
    open: Vec<(Option<usize>, Span)>,
    /// The entry that a value or a block would now belong to.
    last: Option<usize>,
    /// The top-level entry being read.
    top: u32,
    /// The entries inside it so far.
    entries: usize,
    /// Whether the labels being read are the names after `extends`.
    takes_labels: bool,
}

impl Reader<'_> {
    fn read_lines(&mut self, lines: Span) -> Result<(), Problem> {
        let offset = lines.start as usize;
        // Only the last line of a batch can be longer than a batch.
        let bytes = &self.text.as_bytes()[lines.range()];
        let last_line = memchr::memrchr2(b'\n', b'\r', bytes).map_or(0, |end| end + 1);
        if bytes.len() - last_line > limits::SCRIPT_LINE_BYTES {
            let message = format!("this line is longer than {} MiB", limits::SCRIPT_LINE_BYTES >> 20);
            return Err(Code::TooLarge
                .says(message)
                .at(self.place(Span { start: lines.end, end: lines.end })));
        }
        let pairs = ScriptParser::parse(Rule::lines, &self.text[lines.range()])
            .map_err(|error| Code::TooLarge.says(error.variant.message()).at(self.place(lines)))?;
        let mut start = 0;
        for token in pairs.tokens() {
            match token {
                Token::Start { pos, .. } => start = offset + pos.pos(),
                Token::End { rule: Rule::plain | Rule::plain_rest, pos } => {
                    let span = Span::new(start, offset + pos.pos());
                    plain_line::split(
                        self.text,
                        span,
                        #[inline(always)]
                        |rule, span| self.read_token(rule, span),
                    )?
                }
                Token::End { rule, pos } => self.read_token(rule, Span::new(start, offset + pos.pos()))?,
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn read_token(&mut self, rule: Rule, span: Span) -> Result<(), Problem> {
        match rule {
            Rule::key => return self.start_entry(span),
            Rule::open => return self.open_block(span),
            Rule::close => self.close_block(span),
            Rule::label => self.add_label(span),
            Rule::bare if self.text[span.range()].starts_with(['"', '“', '”', '„']) => {
                self.explain_stray(self.trimmed(span))
            }
            Rule::bare | Rule::list => self.set_value(Form::Bare, self.trimmed(span)),
            Rule::formula => self.set_value(Form::Formula, self.trimmed(span)),
            Rule::text => self.set_value(Form::Quoted, span),
            Rule::more_text => self.carry_on(span),
            Rule::stray => self.explain_stray(self.trimmed(span)),
            _ => {}
        }
        Ok(())
    }

    #[inline(always)]
    fn start_entry(&mut self, span: Span) -> Result<(), Problem> {
        let span = self.trimmed(span);
        let key = &self.text[span.range()];
        if !self.open.is_empty()
            && key.starts_with(['c', 'C', 'a', 'A'])
            && matches!(key.len(), 8 | 9)
            && starts_declaration(&self.text[span.start as usize..])
        {
            self.abandon_blocks();
        }
        self.takes_labels = self.open.is_empty() && self.last.is_some() && self.is_extends(span);
        if self.takes_labels {
            return Ok(());
        }
        let before = self.last.map(|last| self.nodes[last]);
        if let Some(before) = before.filter(|before| before.form == Form::Quoted || before.inside > 0) {
            self.require_separator(before, span);
        }
        let index = self.nodes.len();
        if self.open.is_empty() {
            (self.top, self.entries) = (index as u32, 0);
        } else {
            self.entries += 1;
        }
        if self.entries > limits::CREATURE_ENTRIES {
            let message = format!("this creature has more than {} entries", limits::CREATURE_ENTRIES);
            return Err(Code::TooLarge.says(message).at(self.place(span)));
        }
        let key_length = key.floor_char_boundary(limits::NAME_BYTES);
        self.push(span, Span { start: span.end, end: span.end }, key_length as u16, Form::Absent);
        self.last = Some(index);
        Ok(())
    }

    /// A slip for `extends` is reported and read as `extends`, so that the block stays with its creature.
    #[inline(never)]
    fn is_extends(&mut self, word: Span) -> bool {
        let written = &self.text[word.range()];
        let is_slip = !written.eq_ignore_ascii_case("extends");
        if is_slip && closest(written, ["extends"]).is_none() {
            return false;
        } else if is_slip {
            let problem =
                Code::Syntax.says(format!("expected `extends` or `{{`, and found {}", quote(written)));
            self.report(problem.at(self.place(word)).suggest(written, ["extends"]));
        }
        true
    }

    /// Text that follows a closing quote would otherwise read as the next entry.
    #[inline(never)]
    fn require_separator(&mut self, before: Node, next: Span) {
        if !self.text[before.end as usize..next.start as usize].contains([',', '\n', '\r']) {
            let problem =
                Code::Syntax.says(format!("{} follows the closing quote", quote(&self.text[next.range()])));
            self.report(
                problem
                    .at(self.place(next))
                    .help("put a comma between entries, and write a quote inside text as \\\""),
            );
        }
    }

    fn add_label(&mut self, span: Span) {
        let Some(owner) = self.last else { return };
        let is_first = self.nodes[owner].inside == 0;
        if is_first == self.takes_labels {
            let problem = Code::Syntax.says("this name is in the wrong place").at(self.place(span));
            self.report(
                problem.help("an entry has one name, as in: creature \"Imp\" extends \"Fiend\", \"Flier\""),
            );
        } else if span.range().len() > limits::NAME_BYTES
            && self.text[span.range()].trim_matches(['"', '“', '”', '„']).len() > limits::NAME_BYTES
        {
            self.report(
                Code::TooLarge
                    .says(format!("this name is longer than {} bytes", limits::NAME_BYTES))
                    .at(self.place(span)),
            );
        }
        self.push(span, span, 0, Form::Label);
        let node = &mut self.nodes[owner];
        (node.inside, node.end, node.value) =
            (node.inside + 1, span.end, Span { start: span.end, end: span.end });
    }

    fn set_value(&mut self, form: Form, span: Span) {
        if let Some(owner) = self.last {
            let node = &mut self.nodes[owner];
            (node.form, node.value, node.end) = (form, span, span.end);
        }
    }

    fn carry_on(&mut self, more: Span) {
        let follows_text = |node: &Node| {
            let gap = &self.text[node.end as usize..more.start as usize];
            node.form == Form::Quoted && gap.contains(['\n', '\r']) && trim_blanks(gap).is_empty()
        };
        match self.last.map(|last| self.nodes[last]).filter(follows_text) {
            Some(node) => self.set_value(Form::Quoted, node.value.to(more)),
            None => self.explain_stray(more),
        }
    }

    fn open_block(&mut self, brace: Span) -> Result<(), Problem> {
        if self.open.len() >= limits::NESTING {
            return Err(Code::TooLarge
                .says(format!("blocks are nested more than {} deep", limits::NESTING))
                .at(self.place(brace)));
        }
        let owner = self.last.take();
        match owner {
            Some(owner) => self.nodes[owner].has_block = true,
            None => self.report(
                Code::Syntax
                    .says("this block belongs to nothing")
                    .at(self.place(brace))
                    .help("write a key before the `{`"),
            ),
        }
        self.open.push((owner, brace));
        Ok(())
    }

    fn close_block(&mut self, brace: Span) {
        self.last = None;
        match self.open.pop() {
            Some((owner, _)) => self.finish(owner, brace.end),
            // It may be what ended the creature too soon, so the creature cannot be trusted.
            None => self.report(
                Code::Syntax
                    .says("this `}` closes nothing")
                    .at(self.place(brace))
                    .help("remove it, or add the `{` that is missing above"),
            ),
        }
    }

    fn abandon_blocks(&mut self) {
        if let Some(&(_, brace)) = self.open.last() {
            let problem = Code::Syntax.says("this `{` is never closed").at(self.place(brace));
            let after = &self.text
                [brace.end as usize..self.text.floor_char_boundary(brace.end as usize + limits::NAME_BYTES)];
            let comment = after.lines().next().and_then(|line| line.split_once('#'));
            self.report(problem.help(match comment {
                Some((_, comment)) if comment.contains('}') => {
                    "the `#` starts a comment, which hides the `}`; quote a value that holds `#`"
                }
                _ => "add the `}` that is missing, here or in a block inside",
            }));
        }
        let end = self.nodes.last().map_or(0, |node| node.end);
        while let Some((owner, brace)) = self.open.pop() {
            self.finish(owner, end.max(brace.end));
        }
        self.last = None;
    }

    fn finish(&mut self, owner: Option<usize>, end: u32) {
        if let Some(owner) = owner {
            let inside = (self.nodes.len() - owner - 1) as u32;
            let node = &mut self.nodes[owner];
            (node.inside, node.end) = (inside, end);
        }
    }

    fn explain_stray(&mut self, span: Span) {
        let stray = &self.text[span.range()];
        let closed = stray.matches(['"', '“', '”', '„']).nth(1).is_some();
        let problem = if stray.starts_with(':') {
            Code::Syntax
                .says("this `:` has no key before it")
                .help("write an entry as `key: value`, on one line")
        } else if closed {
            Code::Syntax
                .says("this quoted text belongs to no key")
                .help("write `key \"name\"` or `key: \"text\"`, on one line")
        } else {
            Code::Syntax
                .says("this quote is never closed")
                .help("close it on the same line; to carry a text on, start the next line with a new quote")
        };
        self.report(problem.at(self.place(span)));
    }

    fn push(&mut self, span: Span, value: Span, key_length: u16, form: Form) {
        self.nodes.push(Node {
            start: span.start,
            end: span.end,
            value,
            inside: 0,
            key_length,
            form,
            has_block: false,
        });
    }

    fn report(&mut self, problem: Problem) {
        let first_of_entry = self.problems.last().is_none_or(|(node, _)| *node != self.top);
        if first_of_entry || self.problems.len() < limits::PROBLEMS_KEPT {
            self.problems.push((self.top, problem));
        }
    }

    #[inline(always)]
    fn trimmed(&self, span: Span) -> Span {
        match self.text.as_bytes()[span.range()] {
            [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => span,
            [b' ', b'!'..=b'~'] | [b' ', b'!'..=b'~', .., b'!'..=b'~'] => {
                Span { start: span.start + 1, ..span }
            }
            _ => Span::of(trim_blanks(&self.text[span.range()]), self.text),
        }
    }

    fn place(&self, span: Span) -> Place {
        Place::new(self.source, span)
    }
}
