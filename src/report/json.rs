//! Results as JSON, for programs.

use crate::creature::Bestiary;
use crate::diagnostic::Problem;
use crate::eval::{InputValue, Inputs, Part, ROOT, Sheet, Verdict};
use crate::limits;
use crate::rulebook::{Game, InputKey};
use crate::source::Place;
use serde::ser::{Serialize, SerializeMap, Serializer};

/// The version of every JSON shape.
pub const FORMAT: u32 = 1;

/// Adds a value as JSON on one line, with nothing in it that a terminal would obey.
pub fn write(out: &mut String, value: &impl Serialize) {
    let mut bytes = Vec::with_capacity(1024);
    // Nothing here has keys that are not text, so this cannot fail.
    let _ = serde_json::to_writer(&mut bytes, value);
    let json = String::from_utf8(bytes).unwrap_or_default();
    // JSON escapes only the first 32 control characters.
    if memchr::memchr2(0x7F, 0xC2, json.as_bytes()).is_none() {
        return out.push_str(&json);
    }
    for c in json.chars() {
        if c.is_control() { out.push_str(&format!("\\u{:04x}", u32::from(c))) } else { out.push(c) }
    }
}

/// `show` and `check` up to their creatures, which follow one to a line.
pub fn write_opening<'g>(out: &mut String, games: impl Iterator<Item = &'g Game>, problems: &[Problem]) {
    out.push_str(&format!("{{\"format\":{FORMAT},\"games\":"));
    write(
        out,
        &games
            .map(|game| serde_json::json!({"name": game.name(), "rules": game.origin()}))
            .collect::<Vec<_>>(),
    );
    out.push_str(",\"problems\":");
    write(out, &Problems(&problems[..problems.len().min(limits::PROBLEMS_KEPT)]));
    if problems.len() > limits::PROBLEMS_KEPT {
        out.push_str(&format!(",\"problems_omitted\":{}", problems.len() - limits::PROBLEMS_KEPT));
    }
    out.push_str(",\"creatures\":[");
}

pub const CLOSING: &str = "\n]}\n";

/// How much of a creature is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// No inputs, stats or parts.
    Verdict,
    Whole,
    /// Whatever has no value is there as null, so that it can be told from a misspelt key.
    WholeWithNulls,
}

pub struct Creature<'s> {
    pub sheet: Sheet<'s>,
    extent: Extent,
    /// A creature that cannot be read has none.
    inputs: Option<(&'s Game, Inputs)>,
}

impl<'s> Creature<'s> {
    pub fn of(bestiary: &Bestiary<'s>, member: usize, extent: Extent) -> Self {
        let (sheet, inputs) = bestiary
            .sheet_with(member, |evaluator| (extent != Extent::Verdict).then(|| evaluator.inputs(ROOT)));
        Self { sheet, extent, inputs: bestiary.game(member).zip(inputs.flatten()) }
    }
}

/// What goes with a creature or part beside its sheet.
#[derive(Clone, Copy)]
struct Detail<'a> {
    game: &'a Game,
    inputs: &'a Inputs,
    has_nulls: bool,
}

pub struct Problems<'a>(pub &'a [Problem]);

/// A part's name, with its stats beside it.
pub struct Flat<'a>(pub &'a Part<'a>);

impl Serialize for Creature<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (Sheet { creature, game, place, verdict, problems, tally }, mut map) =
            (&self.sheet, to.serialize_map(None)?);
        map.serialize_entry("name", &creature.name)?;
        map.serialize_entry("game", game)?;
        map.serialize_entry("file", place.file())?;
        map.serialize_entry("legal", &(*verdict == Verdict::Legal))?;
        if *verdict == Verdict::Unreadable {
            map.serialize_entry("unreadable", &true)?;
        }
        if self.extent != Extent::Verdict {
            let has_nulls = self.extent == Extent::WholeWithNulls;
            let detail = self.inputs.as_ref().map(|(game, inputs)| Detail { game, inputs, has_nulls });
            let view = View { part: creature, detail };
            detail.map(|detail| map.serialize_entry("inputs", &detail)).transpose()?;
            map.serialize_entry("stats", &Stats(view))?;
            map.serialize_entry("parts", &Kinds(view))?;
            view.add_notes(&mut map)?;
        }
        map.serialize_entry("problems", &Problems(problems))?;
        if tally.total() > problems.len() {
            map.serialize_entry("problems_omitted", &(tally.total() - problems.len()))?;
        }
        map.end()
    }
}

impl Serialize for Flat<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        View { part: self.0, detail: None }.serialize(to)
    }
}

#[derive(Clone, Copy)]
struct View<'a> {
    part: &'a Part<'a>,
    detail: Option<Detail<'a>>,
}

impl View<'_> {
    fn has_nulls(&self) -> bool {
        self.detail.is_some_and(|detail| detail.has_nulls)
    }

    fn add_stats<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let mut stats = self.part.stats.iter().peekable();
        match self.detail {
            Some(Detail { game, inputs, has_nulls: true }) => {
                game.scopes[inputs.scope].stats.iter().try_for_each(|stat| {
                    map.serialize_entry(
                        &stat.key,
                        &stats.next_if(|it| it.key == stat.key).map(|it| &it.figure),
                    )
                })
            }
            _ => stats.try_for_each(|stat| map.serialize_entry(stat.key, &stat.figure)),
        }
    }

    fn add_notes<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        if self.part.notes.is_some() || self.has_nulls() {
            map.serialize_entry("notes", &self.part.notes)
        } else {
            Ok(())
        }
    }
}

impl Serialize for View<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(None)?;
        map.serialize_entry("name", &self.part.name)?;
        // A stat of that name keeps its key.
        if let Some(detail) = self.detail
            && self.part.stats.iter().all(|stat| stat.key != "inputs")
        {
            map.serialize_entry("inputs", &detail)?;
        }
        self.add_stats(&mut map)?;
        self.add_notes(&mut map)?;
        if self.has_nulls() || self.part.parts.iter().any(|kind| !kind.parts.is_empty()) {
            map.serialize_entry("parts", &Kinds(*self))?;
        }
        map.end()
    }
}

/// The inputs.
impl Serialize for Detail<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (mut map, mut rest) = (to.serialize_map(None)?, &self.inputs.values[..]);
        for InputKey { key, rows, slots } in self.game.input_keys(self.inputs.scope) {
            let values;
            (values, rest) = rest.split_at(slots.len());
            match (rows, values) {
                (Some(keys), _) => {
                    map.serialize_entry(key, &Group { keys, values, has_nulls: self.has_nulls })?
                }
                (None, [InputValue::Absent]) if !self.has_nulls => {}
                (None, _) => map.serialize_entry(key, &values[0])?,
            }
        }
        map.end()
    }
}

struct Group<'a> {
    keys: &'a [String],
    values: &'a [InputValue],
    has_nulls: bool,
}

impl Serialize for Group<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let entries = self.keys.iter().zip(self.values);
        to.collect_map(entries.filter(|(_, value)| self.has_nulls || !matches!(value, InputValue::Absent)))
    }
}

struct Stats<'a>(View<'a>);

impl Serialize for Stats<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut map = to.serialize_map(None)?;
        self.0.add_stats(&mut map)?;
        map.end()
    }
}

struct Kinds<'a>(View<'a>);

impl Serialize for Kinds<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut details = self
            .0
            .detail
            .iter()
            .flat_map(|outer| outer.inputs.parts.iter().map(|inputs| Detail { inputs, ..*outer }));
        to.collect_map(self.0.part.parts.iter().map(|kind| {
            (
                kind.kind,
                kind.parts.iter().map(|part| View { part, detail: details.next() }).collect::<Vec<_>>(),
            )
        }))
    }
}

impl Serialize for Problems<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Shape<'a> {
            code: &'a str,
            severity: &'a str,
            message: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            help: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            file: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            line: Option<usize>,
            #[serde(skip_serializing_if = "Option::is_none")]
            column: Option<usize>,
            #[serde(skip_serializing_if = "Option::is_none")]
            part: Option<&'a str>,
            /// Where the creature's own script leads to a problem whose first place is elsewhere.
            #[serde(skip_serializing_if = "Option::is_none")]
            script: Option<Line<'a>>,
        }
        #[derive(serde::Serialize)]
        struct Line<'a> {
            file: &'a str,
            line: usize,
        }
        to.collect_seq(self.0.iter().map(|problem| Shape {
            code: &problem.code,
            severity: problem.severity.word(),
            message: &problem.message,
            help: problem.help.as_deref().filter(|_| problem.waiver_reason().is_none()),
            reason: problem.waiver_reason(),
            file: problem.place().map(Place::file),
            line: problem.place().map(Place::line),
            column: problem.place().map(Place::column),
            part: problem.part(),
            script: problem.reached_from().map(|place| Line { file: place.file(), line: place.line() }),
        }))
    }
}

/// The whole output of a command that could not do its work.
pub fn failure(problems: &[Problem]) -> String {
    let mut out = format!("{{\"format\":{FORMAT},\"problems\":");
    write(&mut out, &Problems(&problems[..problems.len().min(limits::PROBLEMS_KEPT)]));
    out + "}\n"
}
