//! Splits the script grammar's tokens `plain` and `plain_rest` into the tokens that its other rules would have given.

use super::script_reader::Rule;
use crate::source::{Span, trim_blanks};

/// With no quotes, formulas or lists in it, only commas, colons and braces mean anything.
#[inline(always)]
pub fn split<E>(text: &str, plain: Span, mut take: impl FnMut(Rule, Span) -> Result<(), E>) -> Result<(), E> {
    let (bytes, mut at) = (&text.as_bytes()[..plain.end as usize], plain.start as usize);
    let up_to = |from: usize, ends: fn(u8) -> bool| {
        bytes[from..].iter().position(|&byte| ends(byte)).map_or(bytes.len(), |length| from + length)
    };
    // Each rule has a call of its own, so that it is known where `take` is inlined.
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        match byte {
            b' ' | b',' | b'\t'..=b'\r' => {}
            b'{' => take(Rule::open, Span::new(start, at))?,
            b'}' => take(Rule::close, Span::new(start, at))?,
            b':' => {
                at = up_to(at, |byte| matches!(byte, b'{' | b'}' | b'\r'));
                take(Rule::stray, Span::new(start, at))?
            }
            0x80.. if let Some(length) = blank_at(&text[start..]) => at = start + length,
            _ => {
                at = up_to(at, |byte| byte == b':' || ends_value(byte));
                take(Rule::key, Span::new(start, at))?;
                if bytes.get(at) == Some(&b':') {
                    let value = up_to(at + 1, |byte| !matches!(byte, b' ' | b'\t'));
                    at = up_to(value, ends_value);
                    take(Rule::bare, Span::new(value, at))?;
                }
            }
        }
    }
    Ok(())
}

#[inline(always)]
fn ends_value(byte: u8) -> bool {
    matches!(byte, b',' | b'{' | b'}' | b'\r')
}

/// The length of the blank that a text starts with, if it does.
#[cold]
fn blank_at(text: &str) -> Option<usize> {
    let length = text.chars().next()?.len_utf8();
    trim_blanks(&text[..length]).is_empty().then_some(length)
}
