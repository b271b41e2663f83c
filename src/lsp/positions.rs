//! Places and paths as the protocol writes them: lines, UTF-16 columns and URIs.

use crate::files::absolute;
use crate::source::{Place, Source, Span};
use lsp_types::{Position, Range, Url};
use std::path::{Path, PathBuf};

pub fn position(source: &Source, offset: usize) -> Position {
    let line = source.line_of(offset);
    let before = Span::new(source.line_span(line).start as usize, offset);
    Position::new(line as u32, source.utf16_units_in(before) as u32)
}

pub fn range(place: &Place) -> Range {
    let span = place.span.range();
    Range::new(position(&place.source, span.start), position(&place.source, span.end))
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
