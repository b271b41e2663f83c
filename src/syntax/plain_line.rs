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
    while let Some(&byte) = bytes.get(at) {
        let (rule, end) = match byte {
            b' ' | b',' | b'\t'..=b'\r' => {
                at += 1;
                continue;
            }
            b'{' => (Rule::open, at + 1),
            b'}' => (Rule::close, at + 1),
            b':' => (Rule::stray, up_to(at, |byte| matches!(byte, b'{' | b'}' | b'\r'))),
            0x80.. if let Some(length) = blank_at(&text[at..]) => {
                at += length;
                continue;
            }
            _ => (Rule::key, up_to(at, |byte| byte == b':' || ends_value(byte))),
        };
        take(rule, Span::new(at, end))?;
        at = end;
        if rule == Rule::key && bytes.get(at) == Some(&b':') {
            let start = up_to(at + 1, |byte| !matches!(byte, b' ' | b'\t'));
            at = up_to(start, ends_value);
            take(Rule::bare, Span::new(start, at))?;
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
