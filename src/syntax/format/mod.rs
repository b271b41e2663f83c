//! The formatter. It changes indents and spacing, and never a word or where a line breaks.

mod layout;
mod rules;
mod script;
mod tokens;

use super::grammar::with_room;
use crate::diagnostic::{Code, Problem};
use crate::source::{Place, Source, Span};
use layout::Page;
use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};
use std::path::Path;
use std::sync::Arc;
use tokens::{Token, Tokens};

/// The kinds of file that statwright has a grammar for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Script,
    Rules,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        let ending = path.extension()?;
        let endings = [("creature", Self::Script), ("rules", Self::Rules)];
        endings
            .into_iter()
            .find(|(known, _)| ending.eq_ignore_ascii_case(known))
            .map(|(_, language)| language)
    }

    /// The text as it should be written, or else its syntax errors.
    pub fn format(self, source: &Arc<Source>) -> Result<String, Vec<Problem>> {
        let mut page = Page::new(source.text());
        let words = self.read(source, |token| page.add(token))?;
        let text = page.finish();
        if text == source.text() {
            return Ok(text);
        }
        // An invisible character may be all that tells a value from a formula, so read the result again.
        let formatted = Source::new(source.name(), text);
        if self.read(&formatted, drop).is_ok_and(|again| again == words) {
            return Ok(formatted.text().to_owned());
        }
        let problem = Code::Syntax.says("formatting would change how this file is read");
        let problem = problem.at(Place::new(source, self.first_misread(source, &formatted)));
        Err(vec![problem.help("an invisible character was probably pasted in; type that line again")])
    }

    /// Hands on each token, and gives a hash of all their texts.
    fn read(self, source: &Arc<Source>, mut take: impl FnMut(Token)) -> Result<u64, Vec<Problem>> {
        let mut hasher = FxHasher::default();
        let mut hash_and_take = |token: Token| {
            source.slice(token.span).hash(&mut hasher);
            take(token);
        };
        let mut tokens = Tokens::new(source, &mut hash_and_take);
        with_room(|| match self {
            Self::Script => tokens.read_script(),
            Self::Rules => tokens.read_rules(),
        });
        let problems = tokens.problems;
        if problems.is_empty() { Ok(hasher.finish()) } else { Err(problems) }
    }

    fn first_misread(self, source: &Arc<Source>, formatted: &Arc<Source>) -> Span {
        let [old, new] = [source, formatted].map(|source| {
            let mut spans = Vec::new();
            self.read(source, |token| spans.push(token.span)).map(|_| spans).unwrap_or_default()
        });
        let alike =
            old.iter().zip(&new).take_while(|&(&old, &new)| source.slice(old) == formatted.slice(new));
        old.get(alike.count()).or(old.last()).copied().unwrap_or_default()
    }
}
