//! What people type out of habit from spreadsheets and other languages, and what to write instead.

/// Advice for a syntax error that stands between these two texts.
pub fn advice(before: &str, rest: &str) -> Option<&'static str> {
    let line = before.rsplit(['\n', '\r']).next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let word = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default().to_ascii_lowercase();
    let is_called = rest.get(word.len()..).is_some_and(|after| after.starts_with('('));
    let follows_digit = line.ends_with(|c: char| c.is_ascii_digit());
    Some(match (line.chars().next_back()?, rest.chars().next()?) {
        (_, ',' | ';') if last_word_before_bracket(&line) == "if" => "write `if condition then a else b`",
        (_, ',' | ';') if last_word_before_bracket(&line) == "in" => "write `x == A or x == B`",
        (_, ',') if follows_digit && rest[1..].starts_with(|c: char| c.is_ascii_digit()) => {
            "a number never holds a comma: write 1000 or 0.5"
        }
        (_, ';') => "put commas between values, and nothing at the end of a line",
        (_, '%') => {
            "`%` follows digits at once, as in `15%`; write `x * 1%` for x percent, or `mod(x, 2)` for a remainder"
        }
        ('%', _) if word == "of" => "write `*` for `of`",
        (_, '&') => "join texts as in \"{a}{b}\", and conditions with `and`",
        (_, '\'' | '‘') => "text goes in double quotes",
        ('*', '*') => "write a power as in `x ^ 2`",
        ('/', '/') => "a comment starts with `#`",
        ('=', '>' | '<') => "write `>=` or `<=`",
        (_, '<' | '>') if line.contains(['<', '>']) => "compare two things at a time: `1 < x and x < 3`",
        _ if is_called && matches!(&*word, "and" | "or") => {
            "`and` and `or` stand between conditions: `a and b`"
        }
        _ if line.ends_with(" is") => "compare with `==`; `is` goes only with `given`",
        _ if follows_digit && word == "x" => "to multiply, write `*`",
        _ => return None,
    })
}

/// The word before the innermost bracket that is still open.
fn last_word_before_bracket(line: &str) -> &str {
    let mut depth = 0;
    let open = line.rfind(|c| {
        depth += i32::from(c == ')') - i32::from(c == '(');
        depth < 0
    });
    let before = line[..open.unwrap_or(0)].trim_end();
    before.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default()
}

/// Whether the comma between two texts may be one between thousands, as in `1,500`.
pub fn splits_thousands(before: &str, after: &str) -> bool {
    let is_part = |c: char| c.is_alphanumeric() || c == '_';
    let first = before.rsplit(|c| !is_part(c) && c != '.').next().unwrap_or_default();
    let second = after.split(|c| !is_part(c)).next().unwrap_or_default();
    (1..=3).contains(&first.len())
        && second.len() == 3
        && first != "0"
        && first.bytes().chain(second.bytes()).all(|byte| byte.is_ascii_digit())
}
