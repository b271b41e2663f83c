//! A creature put together in code. It becomes a script, so that it means just what a script would.

use super::{Creature, Input};
use crate::diagnostic::{Code, Problem, Problems, quote};
use crate::rulebook::Game;
use crate::source::{same_name, trim_blanks};
use crate::syntax::quoted;

/// What would end a key in a script.
const KEY_ENDS: [char; 11] = [':', ',', '{', '}', '#', '"', '“', '”', '„', '\n', '\r'];

/// A creature or a part, as typed values. [`Game::creature`] checks it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Draft {
    label: Option<String>,
    value: Option<Input>,
    /// Inputs and groups.
    inputs: Vec<(String, Self)>,
    parts: Vec<(String, Self)>,
}

impl Draft {
    /// A creature, or a part with a label.
    pub fn named(name: impl Into<String>) -> Self {
        Self { label: Some(name.into()), ..Self::default() }
    }

    /// A part that is chosen by a row or a phrase, as in `power: Flight`.
    pub fn of(value: impl Into<Input>) -> Self {
        Self { value: Some(value.into()), ..Self::default() }
    }

    /// Gives it a name, as in `attack "Bite": Direct Strike`.
    pub fn label(self, name: impl Into<String>) -> Self {
        Self { label: Some(name.into()), ..self }
    }

    /// Gives an input, such as `size`, or one key of a group, such as `spend.health`. The last value wins.
    pub fn set(mut self, input: &str, value: impl Into<Input>) -> Self {
        let entry = input.splitn(2, '.').fold(&mut self, Self::input);
        entry.value = Some(value.into());
        self
    }

    /// Adds a part of some kind, such as `power`.
    pub fn part(mut self, kind: impl Into<String>, part: Self) -> Self {
        self.parts.push((kind.into(), part));
        self
    }

    fn input(&mut self, key: &str) -> &mut Self {
        let index = self.inputs.iter().position(|(known, _)| same_name(known, key)).unwrap_or_else(|| {
            self.inputs.push((key.to_owned(), Self::default()));
            self.inputs.len() - 1
        });
        &mut self.inputs[index].1
    }

    fn write(&self, key: &str, script: &mut String, problems: &mut Vec<Problem>) {
        if trim_blanks(key).is_empty() || key.contains(KEY_ENDS) {
            return problems.push(Code::Syntax.says(format!("{} cannot be a key", quote(key))));
        }
        script.push_str(key);
        if let Some(label) = &self.label {
            script.extend([" ", &quoted(label)]);
        }
        match self.value.as_ref().map(Input::in_script) {
            Some(Ok(value)) => script.extend([": ", &value]),
            Some(Err(problem)) => problems.push(problem),
            None => {}
        }
        if self.value.is_none() || !self.inputs.is_empty() || !self.parts.is_empty() {
            script.push_str(" {\n");
            for (key, inner) in self.inputs.iter().chain(&self.parts) {
                inner.write(key, script, problems);
            }
            script.push('}');
        }
        script.push('\n');
    }
}

impl Game {
    /// A creature of this game. An unknown name or a wrong type is an error; a broken rule is on its sheet.
    pub fn creature(&self, draft: &Draft) -> Result<Creature<'_>, Problems> {
        let (mut script, mut problems) = (format!("use {}\n", quoted(self.name())), Vec::new());
        draft.write("creature", &mut script, &mut problems);
        if !problems.is_empty() {
            return Err(Problems(problems));
        }
        Creature::first_of(self, "draft", &script)
    }
}
