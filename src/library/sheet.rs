//! Results that borrow nothing.

use crate::creature::Bestiary;
use crate::diagnostic::{Problem, Problems};
use crate::eval::{Part, Parts, Verdict};
use crate::report::json;
use crate::source::same_name;
use crate::value::Figure;
use serde::{Serialize, Serializer};

/// A creature's results, which may outlive its game. It serialises as a creature of `show --format json`.
#[derive(Clone, Debug)]
pub struct OwnedSheet {
    creature: OwnedPart,
    verdict: Verdict,
    problems: Vec<Problem>,
    /// The serialiser needs the game, so it runs at once.
    json: serde_json::Value,
}

/// A creature, one of its parts, or one result of a matchup.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OwnedPart {
    /// Its label, or else its row.
    pub name: String,
    /// Its own `notes`.
    pub notes: Option<String>,
    /// The stats that apply to it, each after its name in `snake_case`.
    pub stats: Vec<(String, Figure)>,
    /// The parts of each kind that it could have, after the kind's name in `snake_case`.
    pub parts: Vec<(String, Vec<Self>)>,
}

impl OwnedSheet {
    /// The creature itself. One that cannot be read has a name and nothing else.
    pub fn creature(&self) -> &OwnedPart {
        &self.creature
    }

    /// One of the creature's own stats, by any spelling of its name, if it applies.
    pub fn stat(&self, name: &str) -> Option<&Figure> {
        self.creature.stat(name)
    }

    /// Whether it follows the rules.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The worst first. Past a thousand, the rest are left out.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub(super) fn of(bestiary: &Bestiary, member: usize) -> Self {
        let creature = json::Creature::of(bestiary, member, json::Extent::Whole);
        let (json, sheet) = (serde_json::json!(creature), creature.sheet);
        Self { creature: sheet.creature.into(), verdict: sheet.verdict, problems: sheet.problems, json }
    }
}

impl OwnedPart {
    /// A stat's value, by any spelling of its name, if it applies.
    pub fn stat(&self, name: &str) -> Option<&Figure> {
        self.stats.iter().find(|(key, _)| same_name(key, name)).map(|(_, figure)| figure)
    }

    /// The parts of one kind.
    pub fn parts(&self, kind: &str) -> &[Self] {
        self.parts.iter().find(|(key, _)| same_name(key, kind)).map_or(&[], |(_, parts)| parts)
    }
}

impl From<Part<'_>> for OwnedPart {
    fn from(Part { name, notes, stats, parts }: Part) -> Self {
        let of_kind = |Parts { kind, parts }| (kind.to_owned(), parts.into_iter().map(Self::from).collect());
        Self {
            name,
            notes,
            stats: stats.into_iter().map(|stat| (stat.key.to_owned(), stat.figure)).collect(),
            parts: parts.into_iter().map(of_kind).collect(),
        }
    }
}

impl Serialize for OwnedSheet {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(to)
    }
}

/// As the `problems` of the commands' JSON.
impl Serialize for Problems {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        json::Problems(&self.0).serialize(to)
    }
}
