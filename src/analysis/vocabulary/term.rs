//! One thing that can be written, and what it means.

use crate::rulebook::Symbol;
use crate::syntax::quoted;

pub struct Term {
    /// As it is to be written.
    pub name: String,
    /// What always follows it, such as a key's colon.
    pub sequel: &'static str,
    pub symbol: Symbol,
    /// Whether it may be what is written, and yet would only clutter a list of choices.
    pub is_unlikely: bool,
    /// Whether it is offered from the words around the cursor alone, and so says nothing of what is written.
    pub is_guess: bool,
}

impl Term {
    pub(super) fn new(name: impl Into<String>, symbol: Symbol) -> Self {
        Self { name: name.into(), sequel: "", symbol, is_unlikely: false, is_guess: false }
    }

    pub(super) fn words(words: &'static [&str]) -> impl Iterator<Item = Self> {
        words.iter().map(|&word| Self::new(word, Symbol::Word))
    }

    pub(super) fn then(self, sequel: &'static str) -> Self {
        Self { sequel, ..self }
    }

    pub(super) fn unlikely(self) -> Self {
        Self { is_unlikely: true, ..self }
    }

    pub(super) fn guessed(self) -> Self {
        Self { is_guess: true, ..self }
    }

    pub(super) fn quoted(self) -> Self {
        Self { name: quoted(&self.name), ..self }
    }
}
