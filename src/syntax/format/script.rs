//! The tokens of scripts.

use super::tokens::{Role, Tokens};
use crate::diagnostic::Problem;
use crate::source::{Place, Span, same_name, trim_blanks};
use crate::syntax::formula::Formula;
use crate::syntax::grammar;
use crate::syntax::script::Piece;
use crate::syntax::script_reader::{Rule, line_tokens};

impl Tokens<'_> {
    pub fn read_script(&mut self) {
        self.read_entries(self.source.text(), Piece::parse_all(self.source));
    }

    /// Reads a text, unless parsing it into these pieces found a mistake.
    pub fn read_entries(&mut self, text: &str, pieces: Result<Vec<Piece>, Problem>) {
        match pieces {
            Ok(pieces) => self.problems.extend(pieces.iter().flat_map(Piece::problems).cloned()),
            Err(problem) => self.problems.push(problem),
        }
        if self.problems.is_empty() {
            text.split(['\n', '\r']).for_each(|line| self.read_line(line));
        }
    }

    fn read_line(&mut self, line: &str) {
        let (mut position, start) = (0, Span::of(line, self.source.text()).start);
        let has_begun = |tokens: &Self| tokens.last.is_some_and(|token| token.span.start >= start);
        for (rule, text) in line_tokens(line) {
            let span = Span::of(text, line).range();
            let gap = &line[position..span.start];
            if has_begun(self) && !matches!(rule, Rule::open | Rule::close) {
                self.read_gap(gap);
            }
            position = span.end;
            match rule {
                Rule::comment => {}
                Rule::key => self.read_key(text),
                Rule::open => drop(self.push(text, Role::OpensBlock)),
                Rule::close => drop(self.push(text, Role::Closes)),
                Rule::formula => self.read_formula(trim_blanks(text)),
                _ if trim_blanks(text).is_empty() => {}
                _ => drop(self.push(trim_blanks(text), Role::Word)),
            }
        }
        if has_begun(self) {
            self.read_gap(&line[position..]);
        }
    }

    /// Keeps the colon, or one comma, that follows an entry's word.
    fn read_gap(&mut self, gap: &str) {
        if let Some(sign) =
            gap.matches([':', ',']).next().filter(|_| self.last_role() != Some(Role::OpensBlock))
        {
            self.glue().push(sign, Role::Word);
        }
    }

    fn read_key(&mut self, written: &str) {
        let key = Some(trim_blanks(written)).filter(|key| !key.is_empty()).unwrap_or(written.trim_end());
        if !same_name(key, "extends") {
            self.begin();
        }
        let is_keyword = |word: &str| ["use", "import", "without"].iter().any(|known| same_name(known, word));
        match key.split_once(char::is_whitespace).filter(|(word, _)| is_keyword(word)) {
            Some((word, rest)) => self.push(word, Role::Word).push(trim_blanks(rest), Role::Word),
            None => self.push(key, Role::Word),
        };
    }

    fn read_formula(&mut self, text: &str) {
        let span = Span::of(text, self.source.text());
        match Formula::parse(&Place::new(self.source, span)) {
            Ok(_) => self.read_tree(grammar::Rule::lone_formula, span),
            Err(problem) => self.problems.push(problem),
        }
    }
}
