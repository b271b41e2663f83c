//! Reads the entries that belong to the script language: `notes`, `expect`, `waive` and `without`.

use super::EXPECT_FAILED;
use super::bind::{Binder, repeated, with_key_advice};
use super::block::{Block, Expectation, Removal, Waiver};
use crate::diagnostic::{Code, Problem, quote};
use crate::limits;
use crate::rulebook::{CREATURE, Scope, Type};
use crate::source::{normal_name, same_name};
use crate::syntax::script::{Entry, Form};
use crate::value::{Figure, Number};
use std::borrow::Cow;
use std::collections::BTreeSet;

impl Binder<'_> {
    /// Reads an entry whose key is not one of the game's.
    pub(super) fn remark<'s>(&mut self, block: &mut Block<'s>, entry: Entry<'s>) {
        let key = normal_name(entry.key());
        let result = match (&*key, key.strip_prefix("without ")) {
            ("notes", _) if block.remarks().notes.is_some() => Err(repeated(entry, block.head)),
            ("notes", _) => free_text(entry).map(|notes| block.remarks_mut().notes = Some(notes)),
            ("expect", _) => return self.expect(block, entry),
            ("waive", _) | (_, Some(_)) if block.scope != CREATURE => Err(Code::Syntax
                .says("`waive` and `without` stand in a creature, not in a part")
                .at(entry.place(entry.key_span()))),
            ("waive", _) => self.waiver(entry).map(|waiver| block.remarks_mut().waivers.push(waiver)),
            (_, Some(kind)) => {
                self.removal(kind, entry).map(|removal| block.remarks_mut().removals.push(removal))
            }
            _ => Err(self.unknown_key(block, entry)),
        };
        self.problems.extend(result.err());
    }

    fn expect(&mut self, block: &mut Block, expect: Entry) {
        let (game, scope) = (self.game, &self.game.scopes[block.scope]);
        if !self.is_block(expect, || "stat: value".to_owned()) {
            return;
        }
        for entry in expect.entries().take(limits::PROBLEMS_KEPT + scope.stats.len()) {
            let Some(stat) = scope.stat_names.get(entry.key()) else {
                let problem = Code::UnknownName
                    .says(format!("{} is not a stat of a {}", quote(entry.key()), scope.name))
                    .at(entry.place(entry.key_span()));
                self.problems.push(with_key_advice(
                    problem.suggest(entry.key(), scope.stats.iter().map(|stat| stat.key.replace('_', " "))),
                    entry,
                ));
                continue;
            };
            if let Some(first) = block.remarks().expectations.iter().find(|other| other.stat == stat) {
                self.problems.push(repeated(entry, first.span));
            } else if self.is_plain(entry) {
                match self.figure(
                    game.definitions[scope.slots[scope.stats[stat].slot].definition].ty.in_formulas(),
                    entry,
                ) {
                    Ok(figure) => block.remarks_mut().expectations.push(Expectation {
                        stat,
                        figure,
                        leeway: leeway(&entry.value()),
                        span: entry.head(),
                    }),
                    Err(problem) => self.problems.push(problem),
                }
            }
        }
    }

    fn figure(&self, kind: Type, entry: Entry) -> Result<Figure, Problem> {
        let (text, place) = (entry.value(), || entry.place(entry.value_span()));
        if entry.form() == Form::Formula {
            return Err(Code::BadValue
                .says("`expect` pins a figure, so it takes no formula")
                .at(place())
                .help("write the value itself"));
        }
        let tables = &self.game.tables;
        if let Type::Rows(_) = kind {
            return Ok(Figure::Text(text.trim_matches(['[', ']']).to_owned()));
        }
        let is_by_name = matches!(kind, Type::Row(table) if tables.tables[table].list.is_none());
        let value = if is_by_name {
            None
        } else {
            Some(tables.read(kind, &text, place).map_err(|problem| *problem)?)
        };
        Ok(value.and_then(|value| tables.figure(value)).unwrap_or_else(|| Figure::Text(text.into_owned())))
    }

    fn waiver(&self, entry: Entry) -> Result<Waiver, Problem> {
        let written = entry.value();
        let codes = || self.game.checks.iter().map(|check| &*check.code).chain([EXPECT_FAILED]);
        let checked = self.game.check_codes.get(&written).map(|check| &*self.game.checks[check].code);
        let mut others = self.game.retired_codes.iter().map(String::as_str).chain([EXPECT_FAILED]);
        let Some(code) = checked.or_else(|| others.find(|code| same_name(code, &written))) else {
            let problem = Code::UnknownName
                .says(format!("{} is not the code of a check", quote(&written)))
                .at(entry.place(entry.value_span()));
            return Err(problem.suggest(&written, codes().collect::<BTreeSet<_>>()));
        };
        let mut entries = entry.entries();
        match (entries.next(), entries.next()) {
            (Some(reason), None) if same_name(reason.key(), "reason") => Ok(Waiver {
                code: code.to_owned(),
                reason: free_text(reason)?.into_owned(),
                place: entry.place(entry.head()),
            }),
            _ => {
                let problem = Code::Missing
                    .says("a waiver holds its reason, and nothing else")
                    .at(entry.place(entry.head()));
                Err(problem.help(format!("write `waive: {code} {{ reason: \"…\" }}`")))
            }
        }
    }

    fn removal<'s>(&mut self, kind: &str, entry: Entry<'s>) -> Result<Removal<'s>, Problem> {
        let creature = &self.game.scopes[CREATURE];
        let Some(scope) = creature.part(kind) else {
            let problem = Code::UnknownName
                .says(format!("`without` removes parts, and {} is no kind of part", quote(kind)))
                .at(entry.place(entry.key_span()));
            return Err(
                problem.suggest(kind, creature.parts.iter().map(|&part| &self.game.scopes[part].name))
            );
        };
        if entry.has_block() {
            return Err(Code::Syntax.says("`without` takes no block").at(entry.place(entry.head())));
        }
        let name = match (entry.labels().next(), entry.form()) {
            (Some(label), Form::Absent) => Some(label.value()),
            (Some(label), _) => {
                let problem = Code::Syntax
                    .says("`without` removes parts by name alone")
                    .at(entry.place(entry.value_span()));
                return Err(problem.help(format!("write `without {kind} \"{}\"`; to remove only one of several, give them labels of their own", label.value())));
            }
            (None, Form::Absent) => None,
            (None, _) => Some(self.phrase_name(scope, entry).unwrap_or_else(|| entry.value())),
        };
        Ok(Removal { scope, name, span: entry.head() })
    }

    fn unknown_key(&self, block: &Block, entry: Entry) -> Problem {
        let (game, scope, key) = (self.game, &self.game.scopes[block.scope], entry.key());
        let inputs = || scope.inputs.iter().map(|&input| &game.definitions[input]);
        let known = inputs()
            .map(|input| input.spoken_name())
            .chain(scope.parts.iter().map(|&part| game.scopes[part].name.clone()));
        let problem = Code::UnknownName
            .says(format!("{} is not a key of a {}", quote(key), scope.name))
            .at(entry.place(entry.key_span()));
        let takes_row = |part: &&Scope| {
            let kind = part.phrase.first().map(|&input| game.definitions[input].ty);
            matches!(kind, Some(Type::Row(table)) if game.tables.find(table, key).is_some())
        };
        match inputs().find(|input| input.keys.is_some_and(|table| game.tables.find(table, key).is_some())) {
            Some(group) => problem
                .help(format!("it goes inside a group, as in `{} {{ {key}: … }}`", group.spoken_name())),
            None if scope.stat(key).is_some() => {
                problem.help(format!("that stat is worked out; to pin it, write `expect {{ {key}: … }}`"))
            }
            None if let Some(part) = scope.parts.iter().map(|&part| &game.scopes[part]).find(takes_row) => {
                problem.help(format!("each {0} is an entry of its own, as in `{0}: {key}`", part.name))
            }
            None => with_key_advice(
                problem.suggest(key, known.chain(["notes", "expect", "waive"].map(str::to_owned))),
                entry,
            ),
        }
    }
}

fn leeway(written: &str) -> Number {
    let (digits, scale) = written.strip_suffix('%').map_or((written, 0), |digits| (digits.trim_end(), 2));
    let places = scale + digits.split_once('.').map_or(0, |(_, decimals)| decimals.len().min(15) as u32);
    Number::fraction((places > 0).into(), 2 * 10_i128.pow(places)).unwrap_or(0.into())
}

fn free_text(entry: Entry) -> Result<Cow<str>, Problem> {
    if entry.is_plain() && entry.form() == Form::Quoted {
        return Ok(entry.value());
    }
    let problem = Code::Syntax
        .says(format!("the text of {} goes in quotes", quote(entry.key())))
        .at(entry.place(entry.head()));
    Err(problem.help(format!("write `{}: \"…\"`, so that a comma or # cannot cut it short", entry.key())))
}
