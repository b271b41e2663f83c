//! Names ignore letter case, and treat spaces, underscores and hyphens between words alike.
//! Any other hyphen is a sign, as in `A-` and `Bite -2`, and is the word `minus`, which a formula can spell.

use rustc_hash::{FxHashMap, FxHasher};
use std::borrow::Cow;
use std::hash::Hasher;
use unicode_normalization::UnicodeNormalization;

/// The one spelling that all spellings of a name share.
pub fn normal_name(name: &str) -> Cow<'_, str> {
    let is_plain = |word: &[u8]| {
        !word.is_empty() && word.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    };
    if name.as_bytes().split(|&byte| byte == b' ').all(is_plain) {
        return Cow::Borrowed(name);
    }
    let mut normal = String::with_capacity(name.len());
    normalise(name, |c| normal.push(c));
    Cow::Owned(normal)
}

/// The same for all spellings of a name.
pub fn name_hash(name: &str) -> u64 {
    let mut hasher = FxHasher::default();
    normalise(name, |c| hasher.write_u32(c.into()));
    hasher.finish()
}

pub fn same_name(a: &str, b: &str) -> bool {
    // Most names that differ do so at their first letter, which no spelling changes.
    let initial = |name: &str| name.bytes().next().filter(u8::is_ascii_alphanumeric);
    let has_other_initial = initial(a).zip(initial(b)).is_some_and(|(a, b)| !a.eq_ignore_ascii_case(&b));
    !has_other_initial && (a == b || normal_name(a) == normal_name(b))
}

/// The name with a space for each dash, whether or not that is a sign.
pub fn without_signs(name: &str) -> String {
    name.replace(is_dash, " ")
}

/// The text without the blanks, visible or not, at its ends.
pub fn trim_blanks(text: &str) -> &str {
    let solid = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic);
    if solid(text.as_bytes().first()) && solid(text.as_bytes().last()) {
        return text;
    }
    text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c))
}

/// `chase_and_flee` as `Chase and Flee`. Capitals that are there already stay.
pub fn title_case(name: &str) -> String {
    let words = name.split(['_', ' ']).filter(|word| !word.is_empty()).enumerate().map(|(index, word)| {
        let mut letters = word.chars();
        match letters.next() {
            Some(first) if index == 0 || !matches!(word, "and" | "of" | "per" | "the" | "to") => {
                first.to_uppercase().chain(letters).collect()
            }
            _ => word.to_owned(),
        }
    });
    words.collect::<Vec<String>>().join(" ")
}

/// Finds things by any spelling of their names.
#[derive(Clone, Debug)]
pub struct NameMap<T> {
    /// Holds the declared spelling too, so that the usual look-up needs no normalising.
    spellings: FxHashMap<Box<str>, T>,
}

impl<T: Copy> NameMap<T> {
    #[inline]
    pub fn get(&self, name: &str) -> Option<T> {
        self.spellings.get(name).copied().or_else(|| self.get_respelt(name))
    }

    #[inline(never)]
    fn get_respelt(&self, name: &str) -> Option<T> {
        self.spellings.get(&*normal_name(name)).copied()
    }

    /// Adds a name. If it is taken, changes nothing and gives what holds it.
    pub fn insert(&mut self, name: &str, value: T) -> Option<T> {
        let normal = normal_name(name);
        if let Some(&holder) = self.spellings.get(&*normal) {
            return Some(holder);
        }
        if normal != name {
            self.spellings.insert(name.into(), value);
        }
        self.spellings.insert(normal.into(), value);
        None
    }
}

impl<T> Default for NameMap<T> {
    fn default() -> Self {
        Self { spellings: FxHashMap::default() }
    }
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

fn normalise(name: &str, emit: impl FnMut(char)) {
    let name = name.trim_matches(|c| is_blank(c) || is_invisible(c));
    if name.is_ascii() {
        return join_words(name.bytes().map(|byte| byte.to_ascii_lowercase() as char), emit);
    }
    let letters = name.nfc().filter(|&c| !is_invisible(c)).flat_map(char::to_lowercase);
    join_words(letters.map(|c| if matches!(c, '’' | '‘') { '\'' } else { c }), emit);
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '_'
}

fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2014}' | '−')
}

fn join_words(letters: impl Iterator<Item = char>, mut emit: impl FnMut(char)) {
    let (mut letters, mut previous, mut owes_space) = (letters.peekable(), None, false);
    while let Some(c) = letters.next() {
        if is_dash(c) {
            let dashes = 1 + std::iter::from_fn(|| letters.next_if(|&c| is_dash(c))).count();
            let next = letters.peek().copied();
            let signs = count_signs(previous, dashes, next);
            owes_space |= previous.is_some_and(char::is_alphanumeric);
            for _ in 0..signs {
                if std::mem::replace(&mut owes_space, true) {
                    emit(' ');
                }
                "minus".chars().for_each(&mut emit);
            }
            owes_space = signs == 0 || next.is_some_and(char::is_alphanumeric);
        } else if is_blank(c) {
            owes_space = true;
        } else {
            if std::mem::take(&mut owes_space) {
                emit(' ');
            }
            emit(c);
        }
        previous = Some(c);
    }
}

/// How many of the dashes that stand together between two characters are signs.
fn count_signs(before: Option<char>, dashes: usize, after: Option<char>) -> usize {
    let (Some(before), Some(after)) = (before, after) else { return dashes };
    let ends_word = !is_blank(before) && !"([{/=<>*×,:;`\"“".contains(before);
    let starts_word = !is_blank(after) && !")]}/,:;.!?`\"”".contains(after);
    if is_blank(before) && is_blank(after) {
        0
    } else if ends_word && starts_word {
        // The range `-4--1` ends at minus one.
        usize::from(dashes > 1 && before.is_ascii_digit() && after.is_ascii_digit())
    } else {
        dashes
    }
}
