//! Reads the lines of a rules file that start with `builder`.

use super::formula::Name;
use super::formula_reader::{Read, Reader};
use super::grammar::{Children, Rule, Tree};
use super::rules::{BuilderLine, Preference};

impl Reader<'_> {
    /// A line's name, which is what house rules replace or remove it by, and what it says.
    pub(super) fn builder_line(
        &mut self,
        mut children: Children,
        is_removal: bool,
    ) -> Read<(Name, Option<BuilderLine>)> {
        let verb = children.required();
        let path = children.take(Rule::path).map(|path| self.name(&path));
        let word = match verb.as_rule() {
            Rule::chooses => "chooses",
            Rule::pays => "pays",
            Rule::tries => "tries",
            _ => "prefers",
        };
        let subject = path.as_ref().map_or(String::new(), |path| format!(" {}", path.text));
        let span = path.as_ref().map_or(self.span(&verb), |path| self.span(&verb).to(path.span));
        let name = Name { text: format!("builder {word}{subject}"), span };
        let line = match (verb.as_rule(), path) {
            _ if is_removal => return Ok((name, None)),
            (Rule::chooses, Some(path)) => BuilderLine::Chooses {
                path,
                least: self.maybe(children.after(Rule::from))?,
                most: self.maybe(children.after(Rule::up_to))?,
            },
            (Rule::tries, Some(path)) => {
                let values = std::iter::from_fn(|| children.optional())
                    .filter(|it: &Tree| it.as_rule() != Rule::comma);
                BuilderLine::Tries(path, values.map(|value| self.formula(value)).collect::<Read<_>>()?)
            }
            (Rule::prefers_high, Some(path)) => BuilderLine::Prefers(path, Preference::High),
            (Rule::prefers_low, Some(path)) => BuilderLine::Prefers(path, Preference::Low),
            (_, Some(path)) => BuilderLine::Prefers(path, Preference::Neither),
            (_, None) => BuilderLine::Pays {
                cost: self.formula(children.required())?,
                budget: self.maybe(children.after(Rule::out_of))?,
            },
        };
        Ok((name, Some(line)))
    }
}
