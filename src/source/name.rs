//! Names ignore letter case, and treat spaces, hyphens and underscores alike.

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
    a == b || normal_name(a) == normal_name(b)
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
    if name.is_ascii() {
        return join_words(name.bytes().map(|byte| byte.to_ascii_lowercase() as char), emit);
    }
    let letters = name.nfc().filter(|&c| !is_invisible(c)).flat_map(char::to_lowercase);
    join_words(letters.map(|c| if matches!(c, '’' | '‘') { '\'' } else { c }), emit);
}

fn join_words(letters: impl Iterator<Item = char>, mut emit: impl FnMut(char)) {
    let (mut has_begun, mut between_words) = (false, false);
    for c in letters {
        if c.is_whitespace() || matches!(c, '-' | '_' | '\u{2010}'..='\u{2014}' | '−') {
            between_words = has_begun;
        } else {
            if std::mem::take(&mut between_words) {
                emit(' ');
            }
            emit(c);
            has_begun = true;
        }
    }
}
