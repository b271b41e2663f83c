//! The formatter. It changes indents and spacing, and never a word or where a line breaks.

mod layout;
mod rules;
mod script;
mod tokens;

use super::grammar::with_room;
use crate::diagnostic::{Code, Problem};
use crate::source::{Place, Source};
use std::path::Path;
use std::sync::Arc;
use tokens::Tokens;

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
        let tokens = self.tokens(source)?;
        let text = layout::lay_out(source.text(), &tokens.list);
        if text == source.text() {
            return Ok(text);
        }
        // An invisible character may be all that tells a value from a formula, so read the result again.
        let formatted = Source::new(source.name(), &*text);
        let again = self.tokens(&formatted).map(|tokens| tokens.list).unwrap_or_default();
        let differs = |&(index, old): &(usize, &tokens::Token)| {
            again.get(index).is_none_or(|new| formatted.slice(new.span) != source.slice(old.span))
        };
        match tokens.list.iter().enumerate().find(differs) {
            None => Ok(text),
            Some((_, token)) => Err(vec![
                Code::Syntax
                    .says("formatting would change how this file is read")
                    .at(Place::new(source, token.span))
                    .help("an invisible character was probably pasted in; type that line again"),
            ]),
        }
    }

    fn tokens(self, source: &Arc<Source>) -> Result<Tokens<'_>, Vec<Problem>> {
        let mut tokens = Tokens::new(source);
        with_room(|| match self {
            Self::Script => tokens.read_script(),
            Self::Rules => tokens.read_rules(),
        });
        if tokens.problems.is_empty() { Ok(tokens) } else { Err(tokens.problems) }
    }
}
