//! Builds the tree from serde_yaml, which has no spans.
//!
//! A first pass finds the shape, and a second asks for every scalar as a string, which serde_yaml
//! lends from the text, so that its address gives its place.

use super::advice::{Excess, explain};
use super::plain::PlainText;
use super::{Content, Key, Node};
use crate::diagnostic::Problem;
use crate::limits;
use crate::source::{NameMap, Place, Source, Span};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::cell::Cell;
use std::fmt;
use std::sync::Arc;

impl Node {
    pub fn parse(source: &Arc<Source>) -> Result<Self, Problem> {
        let plain = PlainText::new(source)?;
        let budget = Budget::default();
        let explain = |error| explain(&error, budget.exceeded.get(), source, &plain);
        let document = || serde_yaml::Deserializer::from_str(&plain.text);
        let shape = FindShape { budget: &budget, depth: 0 }.deserialize(document()).map_err(explain)?;
        // Numbers reach the first pass already converted, so the second counts every byte afresh.
        budget.bytes.set(0);
        ReadNode { shape: &shape, budget: &budget, source, plain: &plain, key: Span::default() }
            .deserialize(document())
            .map_err(explain)
    }
}

enum Shape {
    Scalar,
    /// `null`, `~` or nothing, which is how programs save an empty cell. As a name, it is its own text.
    Null,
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
    ($($method:ident($kind:ty)),*) => {$(
        fn $method<E: de::Error>(self, _: $kind) -> Result<Shape, E> {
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

    fn visit_unit<E: de::Error>(self) -> Result<Shape, E> {
        self.budget.spend(1, 0).map(|()| Shape::Null)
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
            Shape::Scalar | Shape::Null => from.deserialize_str(self),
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
                    let content = if matches!(shape, Shape::Null) { Content::Empty } else { content };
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
