//! Cuts a script between creatures, and parses the pieces side by side.

use super::script::Piece;
use super::script_reader::{read_piece, starts_declaration, too_many_entries};
use crate::diagnostic::Problem;
use crate::limits;
use crate::source::{Place, Source, Span};
use rayon::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// About a hundred creatures, so that pest's tokens stay in the processor's cache.
const PIECE_BYTES: usize = 24 * 1024;

impl Piece {
    /// Parses a whole script. Only a limit fails it: syntax errors stay with their entries.
    pub fn parse_all(source: &Arc<Source>) -> Result<Vec<Self>, Problem> {
        let entries = AtomicUsize::new(0);
        let read = |span: Span| {
            let piece = read_piece(source, span)?;
            let weight = piece.weight();
            if entries.fetch_add(weight, Ordering::Relaxed) + weight > limits::SCRIPT_ENTRIES {
                return Err(too_many_entries(source));
            }
            Ok(piece)
        };
        match cut(source.text())[..] {
            [only] => Ok(vec![read(only)?]),
            ref spans => spans.par_iter().map(|&span| read(span)).collect(),
        }
    }

    /// Parses the entries in one stretch of a source.
    pub fn parse(place: &Place) -> Result<Self, Problem> {
        read_piece(&place.source, place.span)
    }
}

fn cut(text: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut start = 0;
    loop {
        let from = (start + PIECE_BYTES).min(text.len());
        let line_starts =
            memchr::memchr2_iter(b'\n', b'\r', &text.as_bytes()[from..]).map(|at| from + at + 1);
        let Some(end) = line_starts.into_iter().find(|&at| starts_declaration(&text[at..])) else {
            spans.push(Span::new(start, text.len()));
            return spans;
        };
        spans.push(Span::new(start, end));
        start = end;
    }
}
