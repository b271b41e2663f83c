//! Follows YAML just far enough to tell its quotes and brackets from those inside a text.

#[derive(Default)]
pub struct Scanner {
    /// The most brackets that have been open at once.
    pub deepest: usize,
    brackets: usize,
    state: State,
    /// The column at which the latest scalar or anchor of a value starts.
    value_column: Option<usize>,
    /// The column of the latest key or list marker. A text runs on over the lines indented past it.
    parent_column: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    BeforeValue,
    /// An anchor, a tag or `---`, which a value may follow.
    Marker,
    /// A text without quotes, or one under `|` or `>`.
    Plain,
    /// With the quote that will close it.
    Quoted(char),
    /// The character after a backslash, or the second of `''`.
    Escaped(char),
    AfterValue,
}

impl Scanner {
    /// Gives each character as the parser should see it, after the offset at which it ends.
    pub fn scan_line(&mut self, line: &str, mut emit: impl FnMut(usize, char)) {
        let is_text = self.start_line(line);
        let (mut is_skipped, mut previous, mut closing_curl) = (is_text, ' ', None);
        for (column, (at, written)) in line.char_indices().enumerate() {
            let end = at + written.len_utf8();
            let mut c = if is_space(written) { ' ' } else { written };
            is_skipped |= c == '#' && previous == ' ' && !self.is_quoted();
            if !is_skipped {
                if self.state == State::BeforeValue
                    && let Some((quote, length)) = self.curly_quotes(c, &line[end..])
                {
                    (c, closing_curl) = (quote, Some((end + length, quote)));
                } else if let Some((_, quote)) = closing_curl.take_if(|(offset, _)| *offset == at) {
                    c = quote;
                }
                self.advance(c, column, &line[end..]);
            }
            previous = c;
            emit(end, c);
        }
    }

    fn is_quoted(&self) -> bool {
        matches!(self.state, State::Quoted(_) | State::Escaped(_))
    }

    /// Gives whether the whole line belongs to a text that began above.
    fn start_line(&mut self, line: &str) -> bool {
        if self.brackets > 0 || self.is_quoted() {
            return false;
        }
        let indent = line.chars().take_while(|&c| is_space(c)).count();
        let runs_on = line.trim().is_empty() || self.parent_column.is_some_and(|parent| indent > parent);
        if self.state == State::Plain && runs_on {
            return true;
        }
        (self.state, self.value_column) = (State::BeforeValue, None);
        false
    }

    fn advance(&mut self, c: char, column: usize, rest: &str) {
        let (in_brackets, stands_alone) = (self.brackets > 0, starts_blank(rest));
        self.state = match (self.state, c) {
            (State::Escaped(quote), _) => State::Quoted(quote),
            (State::Quoted('"'), '\\') => State::Escaped('"'),
            (State::Quoted('\''), '\'') if rest.starts_with('\'') => State::Escaped('\''),
            (State::Quoted(quote), _) if c == quote => State::AfterValue,
            (State::Quoted(_), _) => return,
            (State::Marker, _) if c.is_whitespace() => State::BeforeValue,
            _ if c.is_whitespace() => return,
            (state, '[' | '{') if in_brackets || state == State::BeforeValue => {
                self.brackets += 1;
                self.deepest = self.deepest.max(self.brackets);
                State::BeforeValue
            }
            (_, ']' | '}') if in_brackets => {
                self.brackets -= 1;
                State::AfterValue
            }
            (_, ',') if in_brackets => State::BeforeValue,
            (state, ':') if stands_alone || state == State::AfterValue => self.open_value(column),
            (State::BeforeValue, '-' | '?') if stands_alone => self.open_value(column),
            (State::BeforeValue, '-')
                if column == 0 && rest.starts_with("--") && starts_blank(&rest[2..]) =>
            {
                State::Marker
            }
            (State::BeforeValue, _) => {
                self.value_column.get_or_insert(column);
                match c {
                    '"' | '\'' => State::Quoted(c),
                    '&' | '!' => State::Marker,
                    _ => State::Plain,
                }
            }
            (state, _) => state,
        };
    }

    /// Passes the colon of a key, or a list marker.
    fn open_value(&mut self, column: usize) -> State {
        let key_column = self.value_column.take();
        if self.brackets == 0 {
            self.parent_column = key_column.or(Some(column));
        }
        State::BeforeValue
    }

    /// If curly quotes enclose this whole value: the straight quote for them, and the length between.
    fn curly_quotes(&self, opening: char, rest: &str) -> Option<(char, usize)> {
        let (straight, ends): (char, &[char]) = match opening {
            '“' | '”' | '„' => ('"', &['“', '”', '„', '"']),
            '‘' => ('\'', &['‘', '’', '\'']),
            _ => return None,
        };
        let is_inside = |at: usize, end: &str| match straight {
            '"' => rest[..at].ends_with('\\'),
            _ => end == "’" && rest[at + end.len()..].starts_with(char::is_alphanumeric),
        };
        let (length, end) = rest.match_indices(ends).find(|&(at, end)| !is_inside(at, end))?;
        let after = &rest[length + end.len()..];
        let next = after.trim_start();
        let ends_value = match next.chars().next() {
            None => true,
            Some('#') => starts_blank(after),
            Some(':') => self.brackets > 0 || starts_blank(&next[1..]),
            Some(',' | ']' | '}') => self.brackets > 0,
            Some(_) => false,
        };
        ends_value.then_some((straight, length))
    }
}

fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}')
}

fn starts_blank(text: &str) -> bool {
    text.chars().next().is_none_or(char::is_whitespace)
}
