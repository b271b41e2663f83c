//! Adds, changes and removes the entries of a script.

use super::{LINE_ENDS, Splice, indent_at, line_around};
use crate::source::{Place, Source};
use crate::syntax::quoted;
use crate::syntax::script::{Entry, Form, Piece};

/// A value as a script must write it: as it is, unless it would then read as something else.
pub fn spelt(value: &str) -> String {
    let piece = Piece::parse(&Place::whole(&Source::new("", format!("key: {value}"))));
    let reads_back = piece.is_ok_and(|piece| {
        let is_whole =
            |entry: Entry| entry.is_plain() && entry.form() != Form::Quoted && entry.value() == value;
        piece.problems().next().is_none() && piece.entries().next().is_some_and(is_whole)
    });
    if reads_back { value.to_owned() } else { quoted(value) }
}

/// Adds an entry at the end of a block, on a line of its own if the closing brace has one.
pub fn add(block: Entry, entry: &str) -> Splice {
    let (text, span) = (block.source().text(), block.span().range());
    if !block.has_block() {
        return Splice::insert(span.end, format!(" {{ {entry} }}"));
    }
    let (brace, last) = (span.end - 1, block.entries().last().map(|last| last.span().range()));
    let before = text[..brace].trim_end();
    if text[before.len()..brace].contains(LINE_ENDS) {
        let indent = match last {
            Some(last) if text[span.start..last.start].contains(LINE_ENDS) => {
                indent_at(text, last.start).to_owned()
            }
            _ => format!("{}  ", indent_at(text, brace)),
        };
        return Splice::insert(line_around(text, before.len()).end, format!("\n{indent}{entry}"));
    }
    match last {
        Some(last) => Splice::insert(last.end, format!(", {entry}")),
        None => Splice::new(before.len()..brace, format!(" {entry} ")),
    }
}

/// Removes an entry with its comma, and its line if nothing else is on that. Comments inside it stay.
pub fn remove(entry: Entry) -> Splice {
    let (text, span) = (entry.source().text(), entry.span().range());
    let line = line_around(text, span.start).start..line_around(text, span.end).end;
    let (before, after) = (&text[line.start..span.start], &text[span.end..line.end]);
    let rest = after.trim_start();
    let next = rest.strip_prefix(',').unwrap_or(rest).trim_start();
    let comments = comments_above(entry);
    if !comments.is_empty() {
        let lines = if next.is_empty() { comments.trim_end() } else { &comments };
        return Splice::new(span.start..line.end - next.len(), lines);
    }
    let range = if before.trim().is_empty() && next.is_empty() {
        let line_end = if text[line.end..].starts_with("\r\n") { 2 } else { 1 };
        line.start..text.len().min(line.end + line_end)
    } else if let Some(earlier) = before.trim_end().strip_suffix(',') {
        line.start + earlier.len()..span.end
    } else {
        span.start..line.end - next.len()
    };
    Splice::new(range, "")
}

/// Puts other text in an entry's place, under the comments that were inside it.
pub fn replace(entry: Entry, text: &str) -> Splice {
    Splice::new(entry.span().range(), comments_above(entry) + text)
}

/// The comments inside an entry, as lines to stand before whatever takes its place.
fn comments_above(entry: Entry) -> String {
    fn gather<'s>(entry: Entry<'s>, comments: &mut Vec<&'s str>) {
        let in_gap = |from: u32, to: u32| {
            let lines = entry.source().text()[from as usize..to as usize].split(LINE_ENDS);
            lines.filter_map(|line| Some(line[line.find('#')?..].trim_end()))
        };
        let mut from = entry.head().end;
        for inner in entry.entries() {
            comments.extend(in_gap(from, inner.span().start));
            gather(inner, comments);
            from = inner.span().end;
        }
        comments.extend(in_gap(from, entry.span().end));
    }
    let (mut comments, indent) = (Vec::new(), indent_at(entry.source().text(), entry.span().range().start));
    gather(entry, &mut comments);
    comments.iter().map(|comment| format!("{comment}\n{indent}")).collect()
}

/// An entry's text with a change inside it.
pub fn changed(entry: Entry, change: &Splice) -> String {
    let span = entry.span().range();
    let within = change.range.start - span.start..change.range.end - span.start;
    Splice::new(within, &*change.text).apply(&entry.source().text()[span])
}

/// The text of one entry, with the change that `edit` finds for it.
pub fn with_entry(text: String, edit: impl FnOnce(Entry) -> Option<Splice>) -> String {
    let Ok(piece) = Piece::parse(&Place::whole(&Source::new("", &*text))) else { return text };
    let splice = piece.entries().next().and_then(edit);
    splice.map_or(text.clone(), |splice| splice.apply(&text))
}

/// An entry's text without the entries inside it, at any depth, that `is_unwanted` picks.
pub fn without(mut text: String, is_unwanted: impl Fn(Entry) -> bool + Copy) -> String {
    fn find<'s>(entry: Entry<'s>, is_unwanted: impl Fn(Entry) -> bool + Copy) -> Option<Entry<'s>> {
        entry
            .entries()
            .find_map(|inner| if is_unwanted(inner) { Some(inner) } else { find(inner, is_unwanted) })
    }
    while let Ok(piece) = Piece::parse(&Place::whole(&Source::new("", &*text)))
        && let Some(unwanted) = piece.entries().find_map(|entry| find(entry, is_unwanted))
    {
        text = remove(unwanted).apply(&text);
    }
    text.strip_suffix(" { }").unwrap_or(&text).to_owned()
}
