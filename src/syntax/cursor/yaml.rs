//! The cursor in a YAML file.

use super::around;
use crate::source::{Source, Span};
use crate::syntax::yaml::{Content, Node};

/// Stands in for the word at the cursor, so that the parser can say where that is.
const MARK: &str = "word-at-the-cursor";
const BORDERS: [char; 9] = ['{', '}', '[', ']', ',', ':', '"', '#', '='];

pub enum YamlCursor {
    /// A key or a value, and the keys that lead to it.
    Word { keys: Vec<String>, word: Span },
    /// A cell's formula, to the end of its line.
    Formula(Span),
}

impl YamlCursor {
    pub fn at(source: &Source, offset: usize) -> Option<Self> {
        let (text, line) = (source.text(), source.line_span(source.line_of(offset)).range());
        let (before, after) = (&text[line.start..offset], text.get(offset..line.end)?);
        if let Some(formula) = formula_in(before) {
            return Some(Self::Formula(Span::new(Span::of(formula, text).start as usize, line.end)));
        }
        let start = before.rsplit(BORDERS).next()?.trim_start().trim_start_matches("- ");
        let end = offset + after.find(BORDERS).unwrap_or(after.len());
        let word = around(offset, &text[offset - start.len()..end], text);
        let (head, tail) = (&text[..word.start as usize], &text[word.end as usize..line.end]);
        let space = if head.ends_with(':') { " " } else { "" };
        // The line may lack its colon and its closing brackets so far.
        let endings =
            ["", "}", "]", "}}", "]}"].into_iter().flat_map(|closing| [("", closing), (": ", closing)]);
        let keys = endings.into_iter().find_map(|(colon, closing)| {
            let marked = [head, space, MARK, colon, tail, closing, &text[line.end..]].concat();
            keys_to_mark(&Node::parse(&Source::new("", marked)).ok()?)
        })?;
        Some(Self::Word { keys, word })
    }
}

/// The formula that the start of a line ends in.
fn formula_in(line: &str) -> Option<&str> {
    let value = line.rsplit_once(':')?.1.trim_start();
    match value.strip_prefix('"') {
        Some(quoted) => quoted.strip_prefix('=').filter(|formula| !formula.contains('"')),
        None => {
            value.strip_prefix('=').filter(|formula| !line.contains('{') || !formula.contains([',', '}']))
        }
    }
}

fn keys_to_mark(node: &Node) -> Option<Vec<String>> {
    match &node.content {
        Content::Empty => None,
        Content::Scalar(text) => (text == MARK).then(Vec::new),
        Content::List(items) => items.iter().find_map(keys_to_mark),
        Content::Map(entries) => entries.iter().find_map(|(key, value)| match key.text == MARK {
            true => Some(Vec::new()),
            false => keys_to_mark(value).map(|keys| [vec![key.text.clone()], keys].concat()),
        }),
    }
}
