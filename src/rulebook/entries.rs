//! Reads YAML as the map, list or text that a game's file should hold, and says what is wrong with it.

use super::tables::row_key;
use crate::diagnostic::{Code, Problem, quote};
use crate::source::NameMap;
use crate::syntax::Key;
use crate::syntax::yaml::{Content, Node};

/// A map's entries. Anything else is a problem, as is a name that comes twice.
pub(super) fn entries_of<'a>(
    node: &'a Node,
    example: &str,
    problems: &mut Vec<Problem>,
) -> Vec<&'a (Key, Node)> {
    let entries = match &node.content {
        Content::Map(entries) => &entries[..],
        Content::Empty => &[],
        _ => {
            let problem = Code::BadValue.says("expected names with values here").at(node.place.clone());
            problems
                .push(problem.help(format!("write them as in `{example}`, with a space after each colon")));
            &[]
        }
    };
    let mut seen = NameMap::default();
    let is_first = |(index, entry): (usize, &'a (Key, Node))| {
        let Some(first) = seen.insert(&row_key(&entry.0.text), index) else {
            return Some(entry);
        };
        let problem = Code::Duplicate.says(format!("{} is written twice", quote(&entry.0.text)));
        problems.push(
            problem
                .at(entry.0.place.clone())
                .label(entries[first].0.place.clone(), "first here")
                .help("keep one of them"),
        );
        None
    };
    entries.iter().enumerate().filter_map(is_first).collect()
}

/// The values of a map that may have only these keys.
pub(super) fn read_keys<'a, const N: usize>(
    node: &'a Node,
    keys: [&str; N],
    problems: &mut Vec<Problem>,
) -> [Option<&'a Node>; N] {
    let mut values = [None; N];
    for (key, value) in entries_of(node, &format!("{}: …", keys[0]), problems) {
        match keys.iter().position(|known| key.is(known)) {
            Some(index) => values[index] = Some(value),
            None => problems.push(unknown_key(key, value, "is not a key here", keys)),
        }
    }
    values
}

pub(super) fn unknown_key<S: AsRef<str>>(
    key: &Key,
    value: &Node,
    is_not: &str,
    known: impl IntoIterator<Item = S>,
) -> Problem {
    let problem = Code::UnknownName
        .says(format!("{} {is_not}", quote(&key.text)))
        .at(key.place.clone())
        .suggest(&key.text, known);
    match key.trap(value) {
        Some(advice) if problem.replacement.is_none() || key.text.contains(':') => {
            Problem { replacement: None, ..problem.help(advice) }
        }
        _ => problem,
    }
}

/// One text, or nothing if none is written.
pub(super) fn text_of(node: &Node, problems: &mut Vec<Problem>) -> Option<Key> {
    if matches!(node.content, Content::List(_) | Content::Map(_)) {
        let place = if let Content::Map(entries) = &node.content {
            entries.first().map(|(key, _)| &key.place)
        } else {
            None
        };
        let problem = Code::BadValue.says("expected one value here").at(place.unwrap_or(&node.place).clone());
        problems.push(problem.help("quote this if its colon or brackets are part of the text"));
    }
    node.scalar().map(|text| Key { text: text.trim().to_owned(), place: node.place.clone() })
}

/// The texts of a list. One text alone is a list of one.
pub(super) fn texts_of(node: &Node, problems: &mut Vec<Problem>) -> Vec<Key> {
    let items = if let Content::List(items) = &node.content { items } else { std::slice::from_ref(node) };
    items.iter().filter_map(|item| text_of(item, problems)).collect()
}
