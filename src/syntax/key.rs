//! A name or a value with its place, from YAML, a script's heading or a command's argument.

use crate::diagnostic::{Code, Problem};
use crate::source::{Place, Source, Span, same_name, trim_blanks};

#[derive(Clone, Debug)]
pub struct Key {
    pub text: String,
    pub place: Place,
}

impl Key {
    pub fn is(&self, name: &str) -> bool {
        same_name(&self.text, name)
    }

    /// The text of a place, such as part of a command's argument.
    pub fn at(place: Place) -> Self {
        let span = Span::of(trim_blanks(place.text()), place.source.text());
        Self { text: place.source.slice(span).to_owned(), place: Place { span, ..place } }
    }

    /// The two sides of a command's `name=value`.
    pub fn assignment(flag: &str, argument: &str, example: &str) -> Result<(Self, Self), Problem> {
        let whole = Self::at(Place::whole(&Source::argument(flag, argument)));
        let sides = whole.text.find('=').map(|sign| whole.split_at(sign));
        sides.ok_or_else(|| {
            Code::Syntax
                .says("this has no `=`")
                .at(whole.place)
                .help(format!("write it as in `{flag} {example}`"))
        })
    }

    /// What stands before and after the one-byte sign at `offset`.
    pub fn split_at(&self, offset: usize) -> (Self, Self) {
        let (source, Span { start, end }) = (&self.place.source, self.place.span);
        let sign = start + offset as u32;
        (
            Self::at(Place::new(source, Span { start, end: sign })),
            Self::at(Place::new(source, Span { start: sign + 1, end })),
        )
    }

    pub fn split_at_dot(&self) -> (Self, Option<Self>) {
        self.text
            .find('.')
            .map(|dot| self.split_at(dot))
            .map_or_else(|| (self.clone(), None), |(first, rest)| (first, Some(rest)))
    }
}
