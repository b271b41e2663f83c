//! Makes many changes to one YAML file, in time that grows with the rows changed and not with the file.

use super::yaml::Spellings;
use super::{LINE_ENDS, Splice};
use crate::diagnostic::Problem;
use crate::source::{NameMap, Source};
use crate::syntax::yaml::{Content, Node};
use std::sync::Arc;

/// A file, cut before each key of its top level.
pub struct RowEditor {
    name: String,
    /// The first is whatever comes before the first cut, which is all of a file that cannot be cut.
    pieces: Vec<String>,
    by_key: NameMap<usize>,
    is_cut: bool,
}

impl RowEditor {
    pub fn new(source: &Arc<Source>) -> Self {
        let text = source.text();
        let entries = match Node::parse(source).map(|root| root.content) {
            Ok(Content::Map(entries)) => entries,
            _ => Vec::new(),
        };
        let starts: Vec<usize> = entries
            .iter()
            .map(|(key, _)| text[..key.place.span.start as usize].trim_end_matches(['"', '\'']).len())
            .collect();
        let is_cut = !starts.is_empty()
            && starts.is_sorted_by(|a, b| a < b)
            && starts.iter().all(|&start| start == 0 || text[..start].ends_with(LINE_ENDS))
            && !text[..starts[0]].lines().any(|line| line.starts_with('{'));
        let (mut pieces, mut by_key, mut end) = (Vec::new(), NameMap::default(), 0);
        for ((key, _), start) in entries.iter().zip(starts).filter(|_| is_cut) {
            pieces.push(text[end..start].to_owned());
            by_key.insert(&key.text, pieces.len());
            end = start;
        }
        pieces.push(text[end..].to_owned());
        Self { name: source.name().to_owned(), pieces, by_key, is_cut }
    }

    /// Runs an edit of what is under one key. One that needs the rest of the file, for an alias, gets it all.
    pub fn edit(
        &mut self,
        key: &Spellings,
        edit: impl Fn(&Arc<Source>) -> Result<String, Problem>,
    ) -> Result<(), Problem> {
        if self.is_cut {
            let found = key.iter().find_map(|name| self.by_key.get(name));
            if let Ok(edited) = edit(&Source::new(&*self.name, found.map_or("", |piece| &self.pieces[piece])))
            {
                match found {
                    Some(piece) => self.pieces[piece] = edited,
                    None => self.add(&key[0], edited),
                }
                return Ok(());
            }
        }
        *self = Self::new(&Source::new(&*self.name, edit(&Source::new(&*self.name, self.text()))?));
        Ok(())
    }

    pub fn text(&self) -> String {
        self.pieces.concat()
    }

    /// The new lines end as the file's do.
    fn add(&mut self, key: &str, lines: String) {
        let model = self.pieces.iter().find(|piece| piece.contains(LINE_ENDS)).map_or("", String::as_str);
        let is_closed =
            self.pieces.iter().rfind(|it| !it.is_empty()).is_none_or(|it| it.ends_with(LINE_ENDS));
        let ended = |lines: &str| Splice::new(0..model.len(), lines).apply(model);
        let (gap, lines) = (ended(if is_closed { "" } else { "\n" }), ended(&lines));
        self.pieces.extend([gap, lines]);
        self.by_key.insert(key, self.pieces.len() - 1);
    }
}
