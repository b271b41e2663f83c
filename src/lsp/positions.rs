//! Places and paths as the protocol writes them: lines, UTF-16 columns and URIs.

use crate::files::absolute;
use crate::source::{Place, Source, Span};
use lsp_types::{Position, Range, TextEdit, Url};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub fn position(source: &Source, offset: usize) -> Position {
    let line = source.line_of(offset);
    let before = Span::new(source.line_span(line).start as usize, offset);
    Position::new(line as u32, source.utf16_units_in(before) as u32)
}

pub fn range(place: &Place) -> Range {
    let span = place.span.range();
    Range::new(position(&place.source, span.start), position(&place.source, span.end))
}

/// One edit, from the first line that a new text changes to the last.
pub fn changed_lines(source: &Arc<Source>, new: &str) -> Option<TextEdit> {
    let old = source.text();
    let length_alike = |(old, new): (&str, &str)| (old == new).then_some(old.len());
    let lines = |text| str::split_inclusive(text, '\n');
    let head: usize = lines(old).zip(lines(new)).map_while(length_alike).sum();
    let tail: usize = lines(&old[head..]).rev().zip(lines(&new[head..]).rev()).map_while(length_alike).sum();
    let replaced = range(&Place::new(source, Span::new(head, old.len() - tail)));
    (old != new).then(|| TextEdit::new(replaced, new[head..new.len() - tail].to_owned()))
}

/// A position past the end of its line stands at that end.
pub fn offset(source: &Source, position: Position) -> usize {
    let (line, mut column) = (source.line_span(position.line as usize), 0);
    let letters = source.slice(line).chars().take_while(|letter| {
        column += letter.len_utf16();
        column <= position.character as usize
    });
    line.start as usize + letters.map(char::len_utf8).sum::<usize>()
}

pub fn path(uri: &Url) -> Option<PathBuf> {
    if uri.scheme() == "file" { uri.to_file_path().ok().map(|path| absolute(&path)) } else { None }
}

pub fn uri(path: &Path) -> Option<Url> {
    // A URL may hold these as they are, and a URI may not.
    let escape = |text: String, sign: char| text.replace(sign, &format!("%{:02X}", u32::from(sign)));
    "[]|^".chars().fold(Url::from_file_path(path).ok()?.into(), escape).parse().ok()
}
