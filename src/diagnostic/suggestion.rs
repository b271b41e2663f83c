//! "Did you mean".

use super::Problem;
use crate::source::normal_name;
use std::cmp::Reverse;

const CHOICES_LISTED: usize = 12;
const CHARACTERS_QUOTED: usize = 60;
/// Keeps a file full of mistakes against a huge table quick.
const CHOICES_COMPARED: usize = 2_000;
const CHOICES_MEASURED: usize = 32;

/// A user's text in backticks, cut short if it is long.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(CHARACTERS_QUOTED) {
        Some((cut, _)) => format!("`{}…`", &text[..cut]),
        None => format!("`{text}`"),
    }
}

/// The choice that `written` is most likely a slip for.
pub fn closest<'a>(written: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let mut choices: Vec<&str> = choices.into_iter().take(CHOICES_COMPARED).collect();
    if choices.len() > CHOICES_MEASURED {
        choices.sort_by_cached_key(|choice| Reverse(shared_ends(written, choice)));
        choices.truncate(CHOICES_MEASURED);
    }
    let written = normal_name(written);
    let allowed = (written.chars().count() / 3).clamp(1, 4);
    let near = choices.into_iter().filter_map(|choice| {
        let normal = normal_name(choice);
        let comparable = normal.len().abs_diff(written.len()) <= allowed * char::MAX.len_utf8();
        let slips = comparable.then(|| strsim::osa_distance(&written, &normal));
        let slips = slips.filter(|&slips| slips <= allowed && slips < written.len());
        // A name that is cut short counts as a little more than one slip.
        let is_part = written.len() > 2 && normal.starts_with(&*written)
            || normal.split(' ').any(|word| word == written);
        let cost = [slips.map(|slips| 2 * slips), is_part.then_some(3)].into_iter().flatten().min()?;
        Some((cost, choice.len(), choice))
    });
    near.min().map(|(.., choice)| choice)
}

/// How much of their starts and ends two names share. It is a quick guess at which are worth measuring.
fn shared_ends(a: &str, b: &str) -> usize {
    let alike = |&(a, b): &(u8, u8)| {
        a.eq_ignore_ascii_case(&b) || !a.is_ascii_alphanumeric() && !b.is_ascii_alphanumeric()
    };
    a.bytes().zip(b.bytes()).take_while(alike).count()
        + a.bytes().rev().zip(b.bytes().rev()).take_while(alike).count()
}

impl Problem {
    /// Helps with the choice nearest to what was written, or else lists the choices.
    pub(crate) fn suggest<S: AsRef<str>>(
        mut self,
        written: &str,
        choices: impl IntoIterator<Item = S>,
    ) -> Self {
        let choices: Vec<S> = choices.into_iter().take(CHOICES_COMPARED).collect();
        if let Some(meant) = closest(written, choices.iter().map(S::as_ref)) {
            self.replacement =
                self.place().is_some_and(|place| place.text() == written).then(|| meant.into());
            return self.help(format!("did you mean {}?", quote(meant)));
        }
        let listed: Vec<&str> = choices.iter().map(S::as_ref).take(CHOICES_LISTED).collect();
        match choices.len() {
            0 => self,
            1..=CHOICES_LISTED => self.help(format!("choose from: {}", listed.join(", "))),
            _ => self.help(format!("choose from: {}, and more", listed.join(", "))),
        }
    }
}
