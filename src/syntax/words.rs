//! Quoted text.

use std::borrow::Cow;

/// What a quoted text says: its quotes are dropped and its escapes are read.
pub fn unquote(quoted: &str) -> Cow<'_, str> {
    let mut inside = quoted.chars();
    inside.next();
    inside.next_back();
    unescape(inside.as_str())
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
