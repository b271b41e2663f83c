//! A place that names something, and how another name must be written there.

use super::{Kind, Name};
use crate::rulebook::{Game, Reference, fill_pattern};
use crate::source::{Place, normal_name};
use crate::syntax::edit::{script, yaml};
use crate::syntax::{quoted, unquote};
use std::borrow::Cow;

const QUOTES: [char; 3] = ['"', '“', '„'];

#[derive(Clone, Debug)]
pub struct Mention {
    pub name: Name,
    pub place: Place,
    pub(super) setting: Setting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setting {
    /// A rules file or a formula, where a name is one word.
    Rules,
    /// A script's key, or some words of a phrase, which are never quoted.
    Words,
    /// A script's whole value, or an item of a list.
    Value,
    Yaml,
}

/// Goes through texts that are read under one game.
pub struct Finder<'f> {
    pub game: &'f Game,
    pub found: &'f mut dyn FnMut(Mention),
}

impl Finder<'_> {
    pub(super) fn note(&mut self, name: Name, place: Place, setting: Setting) {
        // What the compiler adds of its own accord is written nowhere.
        if !place.text().is_empty() {
            (self.found)(Mention { name, place, setting });
        }
    }

    pub(super) fn note_references(&mut self, references: &[Reference]) {
        for Reference { place, symbol } in references {
            let name = match Name::of(self.game, symbol) {
                // A layout's `{realm}_size` stands for a stat of each row, and spells none of their names.
                Some(name) if name.kind == Kind::Value && place.text().contains('{') => {
                    name.respelt(place.text())
                }
                Some(name) => name,
                None => continue,
            };
            self.note(name, place.clone(), Setting::Rules);
        }
    }
}

impl Mention {
    /// What is written, without its quotes.
    pub fn words(&self) -> Cow<'_, str> {
        if self.is_quoted() { unquote(self.place.text()) } else { self.place.text().into() }
    }

    fn is_quoted(&self) -> bool {
        self.setting != Setting::Yaml && self.place.text().starts_with(QUOTES)
    }

    /// The new name, in the manner in which the old one is written here.
    pub(super) fn respelt(&self, old: &str, new: &str) -> String {
        let (written, is_title) = (self.words(), matches!(self.name.kind, Kind::Row | Kind::Creature));
        let is_lower = |text: &str| !text.contains(char::is_uppercase);
        let new = match self.name.kind {
            Kind::Row if is_lower(&written) && !is_lower(old) => new.to_lowercase(),
            _ if is_title => new.to_owned(),
            _ if let Some(item) = written.split(['{', '}']).nth(1) => {
                fill_pattern(new, &format!("{{{item}}}"))
            }
            _ if self.setting == Setting::Rules || written.contains('_') => new.replace([' ', '-'], "_"),
            _ => new.replace('_', " "),
        };
        match self.setting {
            _ if self.is_quoted() => quoted(&new),
            Setting::Rules if is_title => as_word(&new).unwrap_or_else(|| quoted(&new)),
            Setting::Rules | Setting::Words => new,
            Setting::Value => script::spelt(&new),
            Setting::Yaml => match self.place.source.text()[..self.place.span.range().start].chars().last() {
                Some('\'') => new.replace('\'', "''"),
                Some('"') => new.replace('\\', "\\\\").replace('"', "\\\""),
                _ => yaml::name(&new),
            },
        }
    }
}

/// `Sticky Web` as `Sticky_Web`, if a formula can spell it so.
fn as_word(name: &str) -> Option<String> {
    let word = name.replace([' ', '-'], "_");
    let is_word =
        word.starts_with(char::is_alphabetic) && word.chars().all(|c| c.is_alphanumeric() || c == '_');
    (is_word && normal_name(&word) == normal_name(name)).then_some(word)
}
