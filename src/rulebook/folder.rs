//! The files of one game folder, wherever they were read from.

use crate::diagnostic::{Code, Problem, quote};
use crate::source::{NameMap, Source, same_name};
use crate::syntax::yaml::{Content, Key, Node};
use std::sync::Arc;

/// The version of the file formats that this program reads.
const FORMAT: &str = "1";

/// A game's YAML and rules files.
#[derive(Clone, Debug)]
pub struct Folder {
    pub name: String,
    /// Where it is, for a run's summary.
    pub origin: String,
    /// Each file's own name, and its text.
    pub files: Vec<(String, Arc<Source>)>,
}

/// What `game.yaml` says.
#[derive(Debug, Default)]
pub struct Manifest {
    pub title: Option<String>,
    pub about: Option<String>,
    pub credit: Option<String>,
    pub extends: Option<Key>,
}

impl Folder {
    pub fn holds(file_name: &str) -> bool {
        stem(file_name, &["yaml", "yml", "rules"]).is_some() && !file_name.starts_with(['.', '~'])
    }

    pub fn is_manifest(file_name: &str) -> bool {
        stem(file_name, &["yaml", "yml"]).is_some_and(|stem| same_name(stem, "game"))
    }

    pub fn manifest(&self) -> Result<Manifest, Vec<Problem>> {
        let Some((_, source)) = self.files.iter().find(|(name, _)| Self::is_manifest(name)) else {
            let problem = Code::Missing.says(format!("{} has no game.yaml", self.origin));
            return Err(vec![problem.help("add one, with a line such as `title: My Game`")]);
        };
        let mut problems = Vec::new();
        let node = Node::parse(source).map_err(|problem| vec![problem])?;
        let keys = ["title", "about", "credit", "extends", "format"];
        let [title, about, credit, extends, format] = read_keys(&node, keys, &mut problems)
            .map(|node| node.and_then(|node| text_of(node, &mut problems)));
        if let Some(format) = format.filter(|format| format.text != FORMAT) {
            let problem = Code::BadValue.says(format!(
                "this game has format {}, and this statwright reads format {FORMAT}",
                quote(&format.text)
            ));
            problems.push(problem.at(format.place).help("install a newer statwright"));
        }
        let text = |key: Option<Key>| key.map(|key| key.text);
        let manifest = Manifest { title: text(title), about: text(about), credit: text(credit), extends };
        if problems.is_empty() { Ok(manifest) } else { Err(problems) }
    }

    pub(super) fn with_ending<'a>(
        &'a self,
        endings: &'a [&str],
    ) -> impl Iterator<Item = (&'a str, &'a Arc<Source>)> {
        self.files.iter().filter_map(|(name, source)| Some((stem(name, endings)?, source)))
    }
}

fn stem<'a>(file_name: &'a str, endings: &[&str]) -> Option<&'a str> {
    let (stem, ending) = file_name.rsplit_once('.')?;
    endings.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted)).then_some(stem)
}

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
        let Some(first) = seen.insert(&super::tables::row_key(&entry.0.text), index) else {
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
