//! YAML as a tree of texts with places. No scalar is typed here, so `0.10` is never a float.
//!
//! serde_yaml has no spans. A first pass finds the shape, and a second asks for every scalar as
//! a string, which serde_yaml lends from the text, so that its address gives its place.

use super::yaml_text::PlainText;
use crate::diagnostic::{Code, Problem, quote};
use crate::limits;
use crate::source::{NameMap, Place, Source, Span, same_name, trim_blanks};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::cell::Cell;
use std::fmt;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Node {
    pub content: Content,
    /// A scalar's own text, without quotes. Anything that has none stands at its key.
    pub place: Place,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// Nothing is written.
    Empty,
    Scalar(String),
    List(Vec<Node>),
    /// In the order written, with equal keys kept and `<<` merged in.
    Map(Vec<(Key, Node)>),
}

#[derive(Clone, Debug)]
pub struct Key {
    pub text: String,
    pub place: Place,
}

impl Node {
    pub fn parse(source: &Arc<Source>) -> Result<Self, Problem> {
        let plain = PlainText::new(source)?;
        let budget = Budget::default();
        let explain = |error| explain(&error, &budget, source, &plain);
        let document = || serde_yaml::Deserializer::from_str(&plain.text);
        let shape = FindShape { budget: &budget, depth: 0 }.deserialize(document()).map_err(explain)?;
        // Numbers reach the first pass already converted, so the second counts every byte afresh.
        budget.bytes.set(0);
        ReadNode { shape: &shape, budget: &budget, source, plain: &plain, key: Span::default() }
            .deserialize(document())
            .map_err(explain)
    }

    pub fn scalar(&self) -> Option<&str> {
        if let Content::Scalar(text) = &self.content { Some(text) } else { None }
    }

    /// Whether the place holds the scalar, as it does unless that has escapes or line breaks.
    pub fn is_verbatim(&self) -> bool {
        self.scalar().is_some_and(|text| text.split_whitespace().eq(self.place.text().split_whitespace()))
    }

    pub fn is_quoted(&self) -> bool {
        self.place.source.text()[..self.place.span.start as usize].ends_with(['"', '\'', '“', '”', '„', '‘'])
    }
}

enum Shape {
    Scalar,
    /// An empty document, which cannot be asked for as a string.
    Void,
    List(Vec<Shape>),
    Map(Vec<Shape>),
}

/// What has been read so far, with aliases written out.
#[derive(Default)]
struct Budget {
    values: Cell<usize>,
    bytes: Cell<usize>,
    exceeded: Cell<Option<Excess>>,
}

#[derive(Clone, Copy)]
enum Excess {
    Size,
    Depth,
}

#[derive(Clone, Copy)]
struct FindShape<'a> {
    budget: &'a Budget,
    depth: usize,
}

impl Budget {
    fn spend<E: de::Error>(&self, values: usize, bytes: usize) -> Result<(), E> {
        self.values.set(self.values.get() + values);
        self.bytes.set(self.bytes.get() + bytes);
        let within =
            self.values.get() <= limits::YAML_VALUES && self.bytes.get() <= limits::YAML_EXPANDED_BYTES;
        if within { Ok(()) } else { Err(self.exceed(Excess::Size)) }
    }

    fn exceed<E: de::Error>(&self, excess: Excess) -> E {
        self.exceeded.set(Some(excess));
        E::custom("too large")
    }
}

impl FindShape<'_> {
    fn enter<E: de::Error>(self) -> Result<Self, E> {
        self.budget.spend(1, 0)?;
        if self.depth < limits::NESTING {
            Ok(Self { depth: self.depth + 1, ..self })
        } else {
            Err(self.budget.exceed(Excess::Depth))
        }
    }
}

impl<'de> DeserializeSeed<'de> for FindShape<'_> {
    type Value = Shape;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Shape, D::Error> {
        from.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($method:ident($($kind:ty)?)),*) => {$(
        fn $method<E: de::Error>(self $(, _: $kind)?) -> Result<Shape, E> {
            self.budget.spend(1, 0).map(|()| Shape::Scalar)
        }
    )*};
}

impl<'de> Visitor<'de> for FindShape<'_> {
    type Value = Shape;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value with no `!` tag")
    }

    visit_scalars!(
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_i128(i128),
        visit_u128(u128),
        visit_f64(f64)
    );

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Shape, E> {
        self.budget.spend(1, text.len()).map(|()| Shape::Scalar)
    }

    fn visit_none<E: de::Error>(self) -> Result<Shape, E> {
        Ok(Shape::Void)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Shape, A::Error> {
        let inner = self.enter()?;
        std::iter::from_fn(|| items.next_element_seed(inner).transpose())
            .collect::<Result<_, _>>()
            .map(Shape::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Shape, A::Error> {
        let inner = self.enter()?;
        let values = std::iter::from_fn(|| entries.next_entry_seed(inner, inner).transpose());
        values.map(|entry| entry.map(|(_, value)| value)).collect::<Result<_, _>>().map(Shape::Map)
    }
}

#[derive(Clone, Copy)]
struct ReadNode<'a> {
    shape: &'a Shape,
    budget: &'a Budget,
    source: &'a Arc<Source>,
    plain: &'a PlainText,
    key: Span,
}

impl ReadNode<'_> {
    fn at_key(self, content: Content) -> Node {
        Node { content, place: Place::new(self.source, self.key) }
    }
}

impl<'de> DeserializeSeed<'de> for ReadNode<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Node, D::Error> {
        match self.shape {
            Shape::Void => Ok(self.at_key(Content::Empty)),
            Shape::Scalar => from.deserialize_str(self),
            Shape::List(_) | Shape::Map(_) => from.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for ReadNode<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name; put text that starts with `{` or `[` in quotes")
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'de str) -> Result<Node, E> {
        if text.is_empty() {
            return self.visit_str(text);
        }
        let plain = Span::of(text, &self.plain.text).range();
        let key = Span::new(self.plain.source_offset(plain.start), self.plain.source_offset(plain.end));
        Self { key, ..self }.visit_str(text)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.budget.spend(0, text.len())?;
        Ok(self.at_key(if text.is_empty() { Content::Empty } else { Content::Scalar(text.to_owned()) }))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        let Shape::List(shapes) = self.shape else { return Ok(self.at_key(Content::Empty)) };
        let items =
            shapes.iter().map_while(|shape| items.next_element_seed(Self { shape, ..self }).transpose());
        Ok(self.at_key(Content::List(items.collect::<Result<_, _>>()?)))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Node, A::Error> {
        let Shape::Map(shapes) = self.shape else { return Ok(self.at_key(Content::Empty)) };
        let (mut read, mut merged) = (Vec::with_capacity(shapes.len()), Vec::new());
        for shape in shapes {
            let Some(key) = entries.next_key_seed(Self { shape: &Shape::Scalar, ..self })? else { break };
            let value = entries.next_value_seed(Self { shape, key: key.place.span, ..self })?;
            match (key.scalar().unwrap_or_default(), value.content) {
                ("<<", Content::List(maps)) => merged.extend(maps.into_iter().map(|map| map.content)),
                ("<<", map) => merged.push(map),
                (text, content) => {
                    read.push((Key { text: text.to_owned(), place: key.place }, Node { content, ..value }))
                }
            }
        }
        for content in merged {
            let Content::Map(more) = content else {
                return Err(de::Error::custom("`<<` needs a row to copy, as in `<<: *name`"));
            };
            merge(&mut read, more);
        }
        Ok(self.at_key(Content::Map(read)))
    }
}

/// Adds the entries of a `<<`, except those that are written out.
fn merge(written: &mut Vec<(Key, Node)>, more: Vec<(Key, Node)>) {
    let mut taken = NameMap::default();
    for (key, _) in written.iter() {
        taken.insert(&key.text, ());
    }
    written.extend(more.into_iter().filter(|(key, _)| taken.get(&key.text).is_none()));
}

fn explain(error: &serde_yaml::Error, budget: &Budget, source: &Arc<Source>, plain: &PlainText) -> Problem {
    let offset = error.location().map_or(0, |location| plain.source_offset(location.index()));
    let start = source.text().floor_char_boundary(offset);
    let place = Place::new(source, Span::new(start, source.text().ceil_char_boundary(start + 1)));
    let said = error.to_string();
    let too_large = || {
        let (values, size) = (limits::YAML_VALUES, limits::YAML_EXPANDED_BYTES >> 20);
        Code::TooLarge.says(format!(
            "with its aliases written out, this file has more than {values} values or {size} MiB"
        ))
    };
    let advice = ADVICE.iter().find(|(phrase, ..)| said.contains(phrase));
    match (budget.exceeded.get(), advice) {
        (Some(Excess::Depth), _) => super::yaml_text::too_deep(place),
        (Some(Excess::Size), _) => too_large().at(place),
        _ if said.contains("repetition limit") => too_large().at(place),
        (None, Some((_, message, help))) => Code::Syntax.says(*message).at(place).help(*help),
        (None, None) => {
            let reason = said.split(" at line ").next().unwrap_or_default();
            Code::Syntax
                .says(format!("this is not valid YAML: {}", reason.chars().take(200).collect::<String>()))
                .at(place)
        }
    }
}

const QUOTE_IT: &str =
    "quote text that holds `: `, a comma or a bracket, and check the lines above for a missing `:`";

/// What the parser says, what a designer is told, and what to do.
const ADVICE: &[(&str, &str, &str)] = &[
    (
        "mapping values are not allowed",
        "this `:` cannot stand here",
        "quote this text if the colon is part of it, or else check the line's indent",
    ),
    (
        "expected ',' or '}'",
        "expected `,` or `}` here",
        "close the `{` above, or quote this text if it holds `: ` or a square bracket",
    ),
    ("expected ',' or ']'", "expected `,` or `]` here", "close the `[` above, or quote this text"),
    (
        "could not find expected ':'",
        "the line above has no `:`",
        "write `name: value`, with a space after the colon",
    ),
    ("did not find expected key", "this does not line up with the entries above", QUOTE_IT),
    (
        "did not find expected '-'",
        "this does not line up with the list above",
        "start each item with `- `, at the same indent",
    ),
    (
        "did not find expected node content",
        "a value is missing here",
        "close the bracket above, or remove the extra comma",
    ),
    ("while scanning a quoted scalar", "a quote above is never closed", "add the closing quote"),
    ("cannot start any token", "a value cannot start with this character", "quote this text"),
    ("unknown anchor", "no `&name` matches this `*name`", "quote text that starts with `*`"),
    ("more than one document", "this file holds several documents", "remove the `---` between them"),
    (
        "control characters",
        "this file holds a control character",
        "remove it, and save the file as UTF-8 text",
    ),
    ("no `!` tag", "a value cannot start with `!`", "quote this text"),
];

impl Key {
    pub fn is(&self, name: &str) -> bool {
        same_name(&self.text, name)
    }

    /// Advice if YAML has cut this key from the value before it, or joined it to its own value.
    pub fn trap(&self, value: &Node) -> Option<String> {
        let before = self.place.source.text()[..self.place.span.start as usize].trim_end_matches(' ');
        match value.content {
            Content::Empty if self.text.contains(':') => {
                Some(format!("put a space after the colon in {}", quote(&self.text)))
            }
            Content::Empty if before.ends_with(',') => Some(
                "a comma ends a value here: quote this value whole, or write 1000 and 0.5 with no comma"
                    .to_owned(),
            ),
            _ => None,
        }
    }

    /// The text of a place, such as part of a command's argument.
    pub fn at(place: Place) -> Self {
        let span = Span::of(trim_blanks(place.text()), place.source.text());
        Self { text: place.source.slice(span).to_owned(), place: Place { span, ..place } }
    }

    /// The two sides of a command's `name=value`.
    pub fn assignment(flag: &str, argument: &str, example: &str) -> Result<(Self, Self), Problem> {
        let whole = Self::at(Place::whole(&Source::new(flag, argument)));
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

    pub fn lacks_colon(&self) -> bool {
        let after = &self.place.source.text()[self.place.span.end as usize..];
        self.text == self.place.text() && after.trim_start().starts_with([',', '}'])
    }
}
