//! A part's head: its label, and the phrase that fills several inputs in order.

use super::bind::Binder;
use super::block::{Block, Given, Written};
use crate::diagnostic::{Code, quote};
use crate::rulebook::{Definition, Game, ScopeId, Type};
use crate::source::{Span, title_case, trim_blanks};
use crate::syntax::script::{Entry, Form};
use crate::value::{Number, Value};
use smallvec::SmallVec;
use std::borrow::Cow;

/// As much of a part's head as can be read.
pub fn read_head<'s>(game: &Game, scope: ScopeId, entry: Entry<'s>) -> Block<'s> {
    Binder::new(game).part_head(scope, entry)
}

impl Binder<'_> {
    /// A part without its block.
    pub(super) fn part_head<'s>(&mut self, scope: ScopeId, entry: Entry<'s>) -> Block<'s> {
        let declared = &self.game.scopes[scope];
        let mut part = Block::new(scope, Cow::Borrowed(""), entry.source(), entry.head());
        (part.is_starting, part.whole) = (self.is_starting, entry.span());
        part.granted_by = self.granting.last().copied();
        let has_value = !entry.value_span().range().is_empty();
        let mut name = entry.labels().next().map(Entry::value);
        match (&declared.phrase[..], entry.form()) {
            _ if !has_value => {}
            (_, Form::Formula) => {
                let problem = Code::BadValue
                    .says(format!("a formula cannot choose a {}", declared.name))
                    .at(entry.place(entry.value_span()));
                self.problems.push(problem.help("name it here, and put formulas in its block"));
            }
            // With no inputs to fill, `sense: Heat` can only mean `sense "Heat"`.
            ([], _) if name.is_none() => name = Some(entry.value()),
            ([only], _) => {
                let input = &self.game.definitions[*only];
                let value =
                    self.read(input, input.slot, entry.value(), false, || entry.place(entry.value_span()));
                part.give(Given { slot: input.slot, span: entry.value_span(), value });
            }
            _ => self.read_phrase(&mut part, entry),
        }
        part.name = name.or_else(|| self.spelt(&part)).unwrap_or_else(|| {
            if declared.phrase.is_empty() && !declared.once {
                let problem = Code::Missing
                    .says(format!("a {} needs a name", declared.name))
                    .at(entry.place(entry.head()));
                self.problems.push(problem.help(format!("write it as in `{} \"Name\"`", declared.name)));
            }
            title_case(&declared.name).into()
        });
        part
    }

    /// The name that an entry's phrase would give a part, if it can be read.
    pub(super) fn phrase_name<'s>(&self, scope: ScopeId, entry: Entry<'s>) -> Option<Cow<'s, str>> {
        let mut trial = Binder::new(self.game);
        let part = trial.part_head(scope, entry);
        trial.problems.is_empty().then_some(part.name)
    }

    /// The phrase, with each row as its table spells it.
    fn spelt<'s>(&self, part: &Block<'s>) -> Option<Cow<'s, str>> {
        let mut words = part.given.iter().map(|given| {
            let written = part.source.slice(given.span);
            match &given.value {
                Written::Value(value) => value
                    .as_row()
                    .map(|row| &self.game.tables.rows[row].name)
                    .filter(|name| *name != written)
                    .map_or(Cow::Borrowed(written), |name| name.clone().into()),
                Written::Text(text) | Written::Name(text) => text.clone(),
                Written::Formula(_) | Written::Rows(_) | Written::Creature(_) => Cow::Borrowed(written),
            }
        });
        let first = words.next()?;
        Some(words.fold(first, |name, word| format!("{name} {word}").into()))
    }

    fn read_phrase<'s>(&mut self, part: &mut Block<'s>, entry: Entry<'s>) {
        let source = entry.source().text();
        let is_gap =
            |c: char| c.is_whitespace() || matches!(c, '(' | ')' | '[' | ']' | '"' | '“' | '”' | '„');
        let words =
            source[entry.value_span().range()].split(is_gap).map(trim_blanks).filter(|word| !word.is_empty());
        let words: SmallVec<[Span; 8]> = words.map(|word| Span::of(word, source)).collect();
        let (mut rest, known) = (&words[..], self.problems.len());
        for input in self.game.scopes[part.scope].phrase.iter().map(|&input| &self.game.definitions[input]) {
            let value = if self.problems.len() > known {
                // Where the later inputs start is now a guess, so they raise no more problems.
                Written::Value(Value::FAILED)
            } else if rest.is_empty() {
                return;
            } else {
                let (taken, value) = self.read_words(input, rest, entry);
                part.give(Given { slot: input.slot, span: rest[0].to(rest[taken - 1]), value });
                rest = &rest[taken..];
                continue;
            };
            part.give(Given { slot: input.slot, span: entry.value_span(), value });
        }
        if let (Some(first), Some(last), true) = (rest.first(), rest.last(), self.problems.len() == known) {
            let place = entry.place(first.to(*last));
            let problem = Code::BadValue.says(format!(
                "{} is more than a {} takes",
                quote(place.text()),
                self.game.scopes[part.scope].name
            ));
            self.problems.push(problem.at(place).help("other inputs go in a block, as in `{ key: value }`"));
        }
    }

    /// Reads the longest run of the first words that is a value. Gives how many words that took.
    fn read_words<'s>(
        &mut self,
        input: &Definition,
        words: &[Span],
        entry: Entry<'s>,
    ) -> (usize, Written<'s>) {
        let run = |taken: usize| words[0].to(words[taken - 1]);
        let text = |taken: usize| entry.source().slice(run(taken));
        let tables = &self.game.tables;
        let taken = match input.ty {
            Type::Text | Type::Instance(_) => words.len(),
            Type::Row(table) => (2..=words.len().min(tables.most_words(table)))
                .rev()
                .find(|&taken| tables.find(table, text(taken)).is_some())
                .unwrap_or(1),
            Type::Number if words.len() > 1 && text(2).parse::<Number>().is_ok() => 2,
            _ => 1,
        };
        (taken, self.read(input, input.slot, Cow::Borrowed(text(taken)), false, || entry.place(run(taken))))
    }
}
