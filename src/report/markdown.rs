//! Users' text as Markdown that reads back as the same text.

use crate::source::printable;
use std::fmt::Write;

/// Text within a line, for CommonMark and GitHub's tables.
pub fn inline(text: &str) -> String {
    escape(text, false)
}

/// The same for dialects that look for their own signs before they read backslashes.
pub fn entities(text: &str) -> String {
    escape(text, true)
}

/// Keeps escaped text from opening a list or a rule when it starts a line.
pub fn at_line_start(mut escaped: String) -> String {
    let digits = escaped.bytes().take_while(u8::is_ascii_digit).count();
    if escaped[digits..].starts_with(if digits > 0 { &['.', ')'][..] } else { &['-', '+', '='] }) {
        escaped.insert(digits, '\\');
    }
    escaped
}

/// Text in a fixed-width face, fit for a table's cell.
pub fn code(text: &str) -> String {
    let text = printable(text);
    // Renderers disagree about a backslash before a bar inside backticks.
    if text.contains(['`', '|']) { format!("<code>{}</code>", entities(&text)) } else { format!("`{text}`") }
}

/// Adds a table of escaped cells. `rules` holds each column's alignment, such as `--:`.
pub fn write_table<'r>(
    out: &mut String,
    header: Vec<String>,
    rules: impl Iterator<Item = &'r str>,
    rows: impl IntoIterator<Item = Vec<String>>,
) {
    for row in [header, rules.map(str::to_owned).collect()].into_iter().chain(rows) {
        out.extend(["| ", &row.join(" | "), " |\n"]);
    }
}

fn escape(text: &str, as_entities: bool) -> String {
    let text = printable(text);
    let (text, mut escaped) = (text.trim(), String::with_capacity(text.len()));
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let follows_word = || before.ends_with(char::is_alphanumeric);
        let is_sign = match c {
            '\\' | '`' | '*' | '[' | ']' | '|' | '~' | '#' | '{' | '}' | '$' | '^' => true,
            '_' => !(follows_word() && after.starts_with(char::is_alphanumeric)),
            ':' if as_entities => !(follows_word() && after.starts_with(' ')),
            ':' => before.ends_with(':') || after.starts_with("//"),
            '.' => before.as_bytes().last_chunk::<3>().is_some_and(|it| it.eq_ignore_ascii_case(b"www")),
            '-' => as_entities && before.ends_with('-'),
            '%' | '=' => as_entities,
            _ => false,
        };
        match c {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            // GitHub finds an email address after it has read the escapes, so only a tag hides one.
            '@' if !before.is_empty() && after.starts_with(char::is_alphanumeric) => {
                escaped.push_str("<span>@</span>")
            }
            '&' => escaped.push_str("&amp;"),
            // Writing to a string cannot fail.
            _ if is_sign && as_entities => drop(write!(escaped, "&#{};", u32::from(c))),
            _ if is_sign => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}
