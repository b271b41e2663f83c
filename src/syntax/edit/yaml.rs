//! Sets one value of a YAML file.
//!
//! The parser gives places only for keys and plain values, so where a list or a map ends is not known.
//! Each likely change is tried in turn, and the first that reads back as wanted, with nothing else
//! changed, is taken.

use super::{LINE_ENDS, Splice, indent_at, line_around};
use crate::diagnostic::{Code, Problem};
use crate::source::{Source, Span, same_name};
use crate::syntax::Key;
use crate::syntax::yaml::{Content, Node};
use crate::value::Number;
use std::sync::Arc;

/// How many possible ends of a value are tried.
const ENDS_TRIED: usize = 200;

/// The spellings of one key. A new entry takes the first.
pub type Spellings = Vec<String>;

pub enum NewValue<'a> {
    One(&'a str),
    /// Text that must stand in quotes, as one that starts with `=` and is no formula.
    Quoted(&'a str),
    List(Vec<&'a str>),
}

/// The whole text, with `value` at `path`. Keys that are missing are added.
pub fn set(source: &Arc<Source>, path: &[Spellings], value: &NewValue) -> Result<String, Problem> {
    let (text, old) = (source.text(), Node::parse(source)?);
    let (mut key, mut node, mut depth) = (None::<&Key>, &old, 0);
    // What an alias or a `<<` brings is written before its key, and is not this entry's to change.
    let is_own =
        |inner: &Key, outer: Option<&Key>| outer.is_none_or(|outer| inner.place.span > outer.place.span);
    while let Some(entry) =
        path.get(depth).and_then(|step| find(node, step)).filter(|entry| is_own(&entry.0, key))
    {
        (key, node, depth) = (Some(&entry.0), &entry.1, depth + 1);
    }
    let first_own = entries(node).iter().map(|(inner, _)| inner).find(|inner| is_own(inner, key));
    // A map that only copies another has no key but its `<<`.
    let merge = key.filter(|_| !entries(node).is_empty()).map(|key| key.place.span.end as usize);
    let merge = merge.and_then(|start| Some(start + text[start..].find("<<")?));
    let first = first_own.map(|key| key.place.span.start as usize).or(merge);
    let spellings = [false, true].map(|is_quoted| nested(&path[depth..], value, is_quoted));
    let splices = spellings.iter().flat_map(|new| match key {
        Some(key) if depth == path.len() => replacements(text, key, new),
        _ => insertions(text, key, first, new),
    });
    let target = spans_in(node).into_iter().find(|&span| key.is_none_or(|key| span >= key.place.span));
    first_right(source, node, splices, |new| differs_only_at(&old, new, path, value, target))
}

/// The whole text, with a new key that has no value. A file that is only a list of names gets one more.
pub fn add_key(source: &Arc<Source>, path: &[Spellings]) -> Result<String, Problem> {
    let (text, root) = (source.text(), Node::parse(source)?);
    let (Content::List(items), [key]) = (&root.content, path) else {
        return set(source, path, &NewValue::One(""));
    };
    let (name, last) = (name(&key[0]), items.last().map_or(0, |last| last.place.span.end as usize));
    let splices = [
        Splice::insert(line_around(text, last).end, format!("\n{}- {name}", indent_at(text, last))),
        Splice::insert(text.rfind(']').unwrap_or(last), format!(", {name}")),
    ];
    let names = NewValue::List(items.iter().filter_map(Node::scalar).chain([&*key[0]]).collect());
    first_right(source, &root, splices.into_iter(), |new| differs_only_at(&root, new, &[], &names, None))
}

/// The whole text, without the entry at `path`, or that name of a list. Comments on lines of their own stay.
pub fn remove(source: &Arc<Source>, path: &[Spellings]) -> Result<String, Problem> {
    let (text, old) = (source.text(), Node::parse(source)?);
    let Some((last, outer)) = path.split_last() else { return Ok(text.to_owned()) };
    let parent = outer.iter().try_fold(&old, |node, step| Some(&find(node, step)?.1));
    let found = parent.and_then(|parent| names_in(parent).into_iter().find(|key| is_spelt(key, last)));
    let Some(key) = found else { return first_right(source, &old, std::iter::empty(), |_| false) };
    let start = text[..key.place.span.start as usize].trim_end_matches(['"', '\'']).len();
    let line = line_around(text, start).start;
    let mut lines = Vec::new();
    if text[line..start].trim_start_matches([' ', '\t', '-']).is_empty() {
        let (mut end, mut comments) = (line, String::new());
        for whole in text[line..].split_inclusive('\n').take(ENDS_TRIED) {
            end += whole.len();
            if whole.trim_start().starts_with('#') {
                comments.push_str(whole);
            }
            lines.push(Splice::new(line..end, comments.clone()));
        }
    }
    let signs = text[start..].match_indices([',', '}', ']']).take(ENDS_TRIED);
    let before = text[..start].trim_end();
    let within_line = signs.map(|(at, sign)| {
        let (inside, after) = (&text[start..start + at], &text[start + at + 1..]);
        let range = match sign {
            "," => start..text.len() - after.trim_start_matches(' ').len(),
            _ => before.strip_suffix(',').map_or(start, str::len)..start + inside.trim_end().len(),
        };
        Splice::new(range, "")
    });
    first_right(source, &old, lines.into_iter().chain(within_line), |new| lacks_only(&old, new, path))
}

/// A map's keys, or a list's names.
fn names_in(node: &Node) -> Vec<Key> {
    let Content::List(items) = &node.content else {
        return entries(node).iter().map(|(key, _)| key.clone()).collect();
    };
    items
        .iter()
        .filter_map(|item| Some(Key { text: item.scalar()?.to_owned(), place: item.place.clone() }))
        .collect()
}

/// Whether `new` is `old` without what is at the path.
fn lacks_only(old: &Node, new: &Node, path: &[Spellings]) -> bool {
    let Some((step, rest)) = path.split_first() else { return false };
    let others = |node| entries(node).iter().filter(|(key, _)| !is_spelt(key, step)).collect::<Vec<_>>();
    let is_removed = || {
        let kept = names_in(old).into_iter().filter(|key| !is_spelt(key, step));
        new.scalar().is_none() && kept.map(|key| key.text).eq(names_in(new).into_iter().map(|key| key.text))
    };
    are_alike(&others(old), &others(new), None)
        && match find(old, step).zip(find(new, step)) {
            Some((old, new)) => lacks_only(&old.1, &new.1, rest),
            None => rest.is_empty() && is_removed(),
        }
}

fn first_right(
    source: &Source,
    subject: &Node,
    splices: impl Iterator<Item = Splice>,
    is_right: impl Fn(&Node) -> bool,
) -> Result<String, Problem> {
    let mut texts = splices.map(|splice| splice.apply(source.text()));
    texts.find(|text| Node::parse(&Source::new("", &**text)).is_ok_and(|new| is_right(&new))).ok_or_else(
        || {
            Code::Syntax
                .says("this cannot be changed without rewriting the text around it")
                .at(subject.place.clone())
                .help("change it in a text editor")
        },
    )
}

/// Whether the file has a map at this key of its top level.
pub fn has_map(source: &Arc<Source>, key: &Spellings) -> bool {
    Node::parse(source).is_ok_and(|root| find(&root, key).is_some_and(|(_, node)| !entries(node).is_empty()))
}

fn entries(node: &Node) -> &[(Key, Node)] {
    if let Content::Map(entries) = &node.content { entries } else { &[] }
}

/// Where a map's keys, a list's items or a value itself are written.
fn spans_in(node: &Node) -> Vec<Span> {
    match &node.content {
        Content::Map(entries) => entries.iter().map(|(key, _)| key.place.span).collect(),
        Content::List(items) => items.iter().map(|item| item.place.span).collect(),
        Content::Scalar(_) | Content::Empty => vec![node.place.span],
    }
}

fn find<'n>(node: &'n Node, step: &Spellings) -> Option<&'n (Key, Node)> {
    entries(node).iter().find(|(key, _)| is_spelt(key, step))
}

fn is_spelt(key: &Key, step: &Spellings) -> bool {
    step.iter().any(|name| match (name.parse::<Number>(), key.text.parse::<Number>()) {
        (Ok(wanted), Ok(written)) => wanted == written,
        _ => same_name(name, &key.text),
    })
}

/// Text in JSON's quotes is YAML too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

pub fn name(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || " -_/+.".contains(c));
    if is_plain { name.to_owned() } else { quoted(name) }
}

/// `a: { b: value }`, or the value alone if there are no keys.
fn nested(keys: &[Spellings], value: &NewValue, is_quoted: bool) -> String {
    match (keys, value) {
        ([key], NewValue::One("")) if !is_quoted => format!("{}:", name(&key[0])),
        ([key], _) => format!("{}: {}", name(&key[0]), nested(&[], value, is_quoted)),
        ([key, rest @ ..], _) => format!("{}: {{ {} }}", name(&key[0]), nested(rest, value, is_quoted)),
        ([], NewValue::Quoted(text)) => quoted(text),
        ([], NewValue::One(text)) if is_quoted => quoted(text),
        ([], NewValue::One(text)) => (*text).to_owned(),
        ([], NewValue::List(items)) => {
            format!("[{}]", items.iter().map(|item| name(item)).collect::<Vec<_>>().join(", "))
        }
    }
}

/// Where a key's value starts, or would: after the colon, the blanks and any `&name`.
fn value_start(text: &str, key: &Key) -> usize {
    let end = key.place.span.end as usize;
    let colon = text[end..].find(':').map_or(text.len(), |at| end + at + 1);
    let skip_blanks =
        |rest| str::trim_start_matches(rest, |c: char| c.is_whitespace() && !LINE_ENDS.contains(&c));
    let rest = skip_blanks(&text[colon..]);
    let named = rest.strip_prefix('&').map(|name| name.trim_start_matches(|c: char| !c.is_whitespace()));
    text.len() - named.map_or(rest, skip_blanks).len()
}

/// Where a value that starts here may end, nearest first.
fn ends(text: &str, start: usize) -> impl Iterator<Item = usize> {
    let signs = text[start..].match_indices([',', '}', '#', '\n', '\r']).map(move |(at, _)| start + at);
    signs.chain([text.len()]).map(move |end| start + text[start..end].trim_end().len()).take(ENDS_TRIED)
}

fn replacements(text: &str, key: &Key, new: &str) -> Vec<Splice> {
    let start = value_start(text, key);
    let before = if text[..start].ends_with(char::is_whitespace) { "" } else { " " };
    let after = if text[start..].starts_with(['#', '}']) { " " } else { "" };
    // A value over several lines may have comments among them, which must not go with it.
    let is_free_of_comments =
        |&end: &usize| !(text[start..end].contains(LINE_ENDS) && text[start..end].contains('#'));
    let replace = |end| Splice::new(start..end, format!("{before}{new}{after}"));
    ends(text, start).take_while(is_free_of_comments).map(replace).collect()
}

/// Ways to add an entry to the map under `outer`, or to the top level. `first` is where its first key is.
fn insertions(text: &str, outer: Option<&Key>, first: Option<usize>, entry: &str) -> Vec<Splice> {
    let start = outer.map_or(0, |key| value_start(text, key));
    let mut splices = Vec::new();
    match (outer, first) {
        (None, _) => {
            let indent = first.map_or("", |first| indent_at(text, first));
            splices.push(Splice::append(text, &format!("{indent}{entry}")));
        }
        (Some(_), _) if text[start..].starts_with('{') => {}
        (Some(key), _) if text[start..].starts_with('*') => {
            let end = ends(text, start).next().unwrap_or(start);
            splices.extend(replacements(text, key, &format!("{{ <<: {}, {entry} }}", &text[start..end])));
        }
        (Some(key), None) => splices.extend(replacements(text, key, &format!("{{ {entry} }}"))),
        (Some(_), Some(first)) => {
            let indent = indent_at(text, first);
            splices.push(Splice::insert(block_end(text, first), format!("\n{indent}{entry}")));
        }
    }
    for end in ends(text, start).filter(|&end| text[end..].trim_start().starts_with('}')) {
        let comma = if text[..end].ends_with(['{', ',']) { "" } else { "," };
        splices.push(Splice::insert(end, format!("{comma} {entry}")));
    }
    splices
        .extend(text[start..].find('{').map(|brace| Splice::insert(start + brace + 1, format!(" {entry},"))));
    splices
}

/// The end of the last line of an indented map, given its first key.
fn block_end(text: &str, first: usize) -> usize {
    let (indent, mut end) = (indent_at(text, first), line_around(text, first).end);
    let mut next = end;
    for line in text[end..].split_inclusive(LINE_ENDS) {
        let content = line.trim_start();
        if !content.is_empty() && !content.starts_with('#') {
            if !line.starts_with(indent) {
                break;
            }
            end = next + line.trim_end_matches(LINE_ENDS).len();
        }
        next += line.len();
    }
    end
}

/// Whether `new` has the value at the path, and is otherwise `old`.
/// What holds the text at `target` is an alias of what was changed, and may follow it.
fn differs_only_at(
    old: &Node,
    new: &Node,
    path: &[Spellings],
    value: &NewValue,
    target: Option<Span>,
) -> bool {
    let Some((step, rest)) = path.split_first() else {
        return match (value, &new.content) {
            (NewValue::One(text), Content::Empty) => text.is_empty(),
            (NewValue::One(text) | NewValue::Quoted(text), Content::Scalar(written)) => text == written,
            (NewValue::List(items), Content::List(written)) => {
                written.iter().map(Node::scalar).eq(items.iter().copied().map(Some))
            }
            _ => false,
        };
    };
    let others = |node| entries(node).iter().filter(|(key, _)| !is_spelt(key, step)).collect::<Vec<_>>();
    let nothing = Node { content: Content::Empty, place: old.place.clone() };
    let inner = find(old, step).map_or(&nothing, |(_, inner)| inner);
    matches!(old.content, Content::Map(_) | Content::Empty)
        && others(new).len() + 1 == entries(new).len()
        && are_alike(&others(old), &others(new), target)
        && find(new, step).is_some_and(|(_, new)| differs_only_at(inner, new, rest, value, target))
}

fn are_alike(old: &[&(Key, Node)], new: &[&(Key, Node)], target: Option<Span>) -> bool {
    old.len() == new.len()
        && old.iter().zip(new).all(|(old, new)| old.0.text == new.0.text && is_alike(&old.1, &new.1, target))
}

fn is_alike(old: &Node, new: &Node, target: Option<Span>) -> bool {
    match (&old.content, &new.content) {
        _ if target.is_some_and(|target| spans_in(old).contains(&target)) => true,
        (Content::Empty, Content::Empty) => true,
        (Content::Scalar(old), Content::Scalar(new)) => old == new,
        (Content::List(old), Content::List(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_alike(old, new, target))
        }
        (Content::Map(old), Content::Map(new)) => {
            are_alike(&Vec::from_iter(old), &Vec::from_iter(new), target)
        }
        _ => false,
    }
}
