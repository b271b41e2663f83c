//! The cursor among script entries.

use super::around;
use crate::source::{Span, trim_blanks};
use crate::syntax::script_reader::{Rule, line_tokens, starts_declaration};

pub struct ScriptCursor<'s> {
    /// The key of each block that it is in, outermost first.
    pub blocks: Vec<&'s str>,
    /// The key of the entry that it is in.
    pub key: &'s str,
    pub on: On,
    /// The key, label or value, which is empty where nothing is typed yet.
    pub word: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum On {
    Key,
    /// With its quotes.
    Label,
    Value,
    Formula,
}

impl<'s> ScriptCursor<'s> {
    /// The entries start at `from`. There is no cursor in a comment.
    pub fn at(text: &'s str, from: usize, offset: usize) -> Option<Self> {
        let lines = text[from..offset].rsplit(['\n', '\r']).map(|line| Span::of(line, text).start as usize);
        let start = lines.into_iter().find(|&start| starts_declaration(&text[start..])).unwrap_or(from);
        let end = text[offset..].find(['\n', '\r']).map_or(text.len(), |length| offset + length);
        let mut cursor = Self { blocks: Vec::new(), key: "", on: On::Key, word: Span::new(offset, offset) };
        let mut key_end = 0;
        for (rule, token) in text[start..end].split(['\n', '\r']).flat_map(line_tokens) {
            let span = Span::of(token, text).range();
            let on = match rule {
                Rule::key => Some(On::Key),
                // A stray is a quote that is not closed yet, or else fits nowhere.
                Rule::label | Rule::stray => Some(On::Label),
                Rule::bare | Rule::text | Rule::list => Some(On::Value),
                Rule::formula => Some(On::Formula),
                _ => None,
            };
            let follows_colon = on == Some(On::Value) && text[key_end.min(offset)..offset].contains(':');
            if span.start > offset && !follows_colon || span.start == offset && on.is_none() {
                break;
            }
            match rule {
                Rule::key => cursor.key = trim_blanks(token),
                Rule::open => cursor.blocks.push(std::mem::take(&mut cursor.key)),
                Rule::close => drop(cursor.blocks.pop()),
                Rule::comment if offset <= span.end => return None,
                _ => {}
            }
            // A key ends where its label starts.
            let is_at_label =
                rule == Rule::key && offset == span.end && text[offset..].starts_with(['"', '“']);
            if let Some(on) = on.filter(|_| offset <= span.end && !is_at_label) {
                return Some(Self { on, word: around(offset, token, text), ..cursor });
            }
            key_end = span.end;
        }
        Some(cursor)
    }
}
