//! Quoted text, and lists that may hold it.

use crate::source::trim_blanks;
use std::borrow::Cow;

/// What a quoted text says: its quotes are dropped and its escapes are read.
pub fn unquote(quoted: &str) -> Cow<'_, str> {
    let mut inside = quoted.chars();
    inside.next();
    inside.next_back();
    unescape(inside.as_str())
}

/// Quoted texts on several lines, as one. A space joins them, and an empty line or `""` breaks the line.
pub fn unquote_lines(lines: &str) -> String {
    let mut text = String::new();
    for line in lines.replace("\r\n", "\n").split(['\n', '\r']).map(|line| unquote(trim_blanks(line))) {
        if line.is_empty() {
            text.push('\n');
        } else if !text.is_empty()
            && !text.ends_with(char::is_whitespace)
            && !line.starts_with(char::is_whitespace)
        {
            text.push(' ');
        }
        text.push_str(&line);
    }
    text
}

/// Reads `\n`, and a backslash before a quote, brace or backslash. Any other backslash is itself.
pub fn unescape(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    let mut letters = text.chars().peekable();
    while let Some(c) = letters.next() {
        let escaped =
            letters.next_if(|next| c == '\\' && matches!(next, 'n' | '\\' | '"' | '“' | '”' | '{' | '}'));
        plain.push(if escaped == Some('n') { '\n' } else { escaped.unwrap_or(c) });
    }
    Cow::Owned(plain)
}

/// A text in quotes, so that [`unquote`] gives it back.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace(['\n', '\r'], "\\n"))
}

/// Cuts a list at each separator that is not inside quotes or brackets.
pub fn split_outside_brackets<'t>(text: &'t str, separator: &str) -> Vec<&'t str> {
    let (mut items, mut start, mut depth, mut is_quoted) = (Vec::new(), 0, 0_usize, false);
    let mut letters = text.char_indices();
    while let Some((at, c)) = letters.next() {
        match c {
            '\\' if is_quoted => drop(letters.next()),
            '"' | '“' | '”' | '„' => is_quoted = !is_quoted,
            _ if is_quoted || at < start => {}
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ if depth == 0 && text[at..].starts_with(separator) => {
                items.push(&text[start..at]);
                start = at + separator.len();
            }
            _ => {}
        }
    }
    items.push(&text[start..]);
    items
}
