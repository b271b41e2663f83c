//! The order in which people look names up.

use super::normal_name;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Letters whose mark is part of their shape, and what they are filed under.
const FILED_UNDER: [(char, &str); 9] = [
    ('ß', "ss"),
    ('æ', "ae"),
    ('œ', "oe"),
    ('ø', "o"),
    ('đ', "d"),
    ('ð', "d"),
    ('ł', "l"),
    ('þ', "th"),
    ('ı', "i"),
];

/// Sorts `Zombie 2` before `Zombie 10`, and `É` with `E`. Only spellings of one name get equal keys.
pub fn sort_key(name: &str) -> String {
    let name = normal_name(name);
    let words = name.trim_start_matches(|c: char| !c.is_alphanumeric());
    let mut letters = words.nfd().filter(|&c| !is_combining_mark(c)).peekable();
    let mut key = String::with_capacity(2 * name.len() + 4);
    while let Some(letter) = letters.next() {
        if letter.is_ascii_digit() {
            let rest = std::iter::from_fn(|| letters.next_if(char::is_ascii_digit));
            let digits: String =
                std::iter::once(letter).chain(rest).skip_while(|&digit| digit == '0').collect();
            // A longer number is a larger one.
            key += &format!("{:04}{digits}", digits.len());
        } else if let Some((_, plain)) = FILED_UNDER.iter().find(|(marked, _)| *marked == letter) {
            key += plain;
        } else {
            key.push(letter);
        }
    }
    key + "\0" + &name
}
