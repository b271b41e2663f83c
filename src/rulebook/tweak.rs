//! `--set` and `--ruling`, which change what is written before a game is built.

use super::load::DeclaredTable;
use super::rulings::WrittenRulings;
use crate::diagnostic::{Code, Problem, quote};
use crate::source::Source;
use crate::syntax::Key;
use crate::syntax::yaml::{self, Node};

/// A change to a game for one run.
#[derive(Clone, Debug)]
pub struct Tweak {
    is_ruling: bool,
    name: Key,
    value: Key,
}

impl Tweak {
    /// `sizes.Large.health=2`
    pub fn cell(argument: &str) -> Result<Self, Problem> {
        Key::assignment("--set", argument, "sizes.Large.speed=2").map(|(name, value)| Self {
            is_ruling: false,
            name,
            value,
        })
    }

    /// `power rounding=up`
    pub fn ruling(argument: &str) -> Result<Self, Problem> {
        Key::assignment("--ruling", argument, "\"rounding=up\"").map(|(name, value)| Self {
            is_ruling: true,
            name,
            value,
        })
    }

    pub(super) fn apply(
        &self,
        tables: &mut [DeclaredTable],
        rulings: &mut WrittenRulings,
    ) -> Result<(), Problem> {
        if self.is_ruling {
            return rulings.answer(&self.name, self.value.clone());
        }
        let (table, path) = self.name.split_at_dot();
        let Some(found) = tables.iter().position(|(declaration, ..)| table.is(&declaration.name.text)) else {
            let problem =
                Code::UnknownName.says(format!("{} is not a table", quote(&table.text))).at(table.place);
            return Err(
                problem.suggest(&table.text, tables.iter().map(|(declaration, ..)| &declaration.name.text))
            );
        };
        let (declaration, fields, rows) = &mut tables[found];
        let scalar =
            |key: &Key| Node { content: yaml::Content::Scalar(key.text.clone()), place: key.place.clone() };
        let value = match self.value.text.chars().next() {
            None => Node { content: yaml::Content::Empty, place: self.value.place.clone() },
            Some('[') => Node::parse(&Source::argument("--set", &self.value.text))?,
            Some(_) => scalar(&self.value),
        };
        rows.set(&declaration.name.text, fields, &path.unwrap_or(table), value)
    }
}
