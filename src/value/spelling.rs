//! Every spelling of a number or a flag. Scripts, formulas and tables all read them here.

use super::Number;
use std::fmt;
use std::str::FromStr;
use unicode_normalization::UnicodeNormalization;

/// Why a text is not a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberError {
    /// It has none of the shapes of a number.
    NotANumber,
    /// A comma could mark thousands or a decimal.
    Comma,
    /// The fraction after a whole number is 1 or more, so it may be a subtraction or a date.
    ImproperMixed,
    /// The denominator is zero.
    ZeroDenominator,
    /// It does not fit in 64 bits.
    TooLarge,
}

impl FromStr for Number {
    type Err = NumberError;

    /// Reads `3`, `+3`, `7/8`, `1-3/8`, `1 3/8`, `1⅜`, `0.1` and `25%`.
    fn from_str(text: &str) -> Result<Self, NumberError> {
        if let Ok(whole) = text.parse::<i64>() {
            return Ok(whole.into());
        }
        let plain = plain_spelling(text);
        let plain = plain.trim();
        let (sign, unsigned) = match plain.strip_prefix('-') {
            Some(rest) => (-1, rest),
            None => (1, plain.strip_prefix('+').unwrap_or(plain)),
        };
        let (unsigned, scale) = unsigned.strip_suffix('%').map_or((unsigned, 1), |rest| (rest, 100));
        let (top, bottom) = terms(unsigned.trim())?;
        Self::fraction(sign * top, bottom * scale).map_err(|_| NumberError::TooLarge)
    }
}

pub fn parse_flag(text: &str) -> Option<bool> {
    let is = |word: &str| text.eq_ignore_ascii_case(word);
    (is("yes") || is("true")).then_some(true).or((is("no") || is("false")).then_some(false))
}

/// Pasted dashes, spaces and fraction signs as the keys of a keyboard.
pub(super) fn plain_spelling(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '−' | '\u{2010}'..='\u{2014}' => plain.push('-'),
            '⁄' | '∕' => plain.push('/'),
            '¼'..='¾' | '⅐'..='⅞' => {
                plain.push(' ');
                plain.extend(c.nfkd().map(|c| if c == '⁄' { '/' } else { c }));
            }
            c if c.is_whitespace() => plain.push(' '),
            c => plain.push(c),
        }
    }
    plain
}

fn terms(text: &str) -> Result<(i128, i128), NumberError> {
    if let Some((above, below)) = text.split_once('/') {
        let bottom = digits(below.trim())?;
        if bottom == 0 {
            return Err(NumberError::ZeroDenominator);
        }
        let above = above.trim();
        // `1 - 3/8`, with spaces, reads as a subtraction, so it is no number.
        let Some((whole, top)) = above.split_once('-').or_else(|| above.split_once(' ')) else {
            return Ok((digits(above)?, bottom));
        };
        let (whole, top) = (digits(whole)?, digits(top.trim())?);
        return if top < bottom {
            Ok((whole * bottom + top, bottom))
        } else {
            Err(NumberError::ImproperMixed)
        };
    }
    let Some((whole, decimals)) = text.split_once('.') else {
        return Ok((digits(text)?, 1));
    };
    let or_zero = |text: &str| if text.is_empty() { Ok(0) } else { digits(text) };
    if whole.is_empty() && decimals.is_empty() {
        return Err(NumberError::NotANumber);
    }
    let decimals = decimals.trim_end_matches('0');
    let (whole, top) = (or_zero(whole)?, or_zero(decimals)?);
    let bottom = 10_i64.checked_pow(decimals.len() as u32).ok_or(NumberError::TooLarge)?;
    Ok((whole * i128::from(bottom) + top, bottom.into()))
}

fn digits(text: &str) -> Result<i128, NumberError> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit() || byte == b',') {
        Err(NumberError::NotANumber)
    } else if text.contains(',') {
        Err(NumberError::Comma)
    } else {
        text.parse::<i64>().map(i128::from).map_err(|_| NumberError::TooLarge)
    }
}

impl fmt::Display for NumberError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NotANumber => {
                "write a number such as 3, -2, 7/8, 1-3/8 or 0.5, or start a formula with `=`"
            }
            Self::Comma => "a comma could mean thousands or a decimal: write 1000 or 0.5",
            Self::ImproperMixed => "the fraction after a whole number must be below 1, as in 1-3/8",
            Self::ZeroDenominator => "a fraction cannot have 0 below the line",
            Self::TooLarge => "it has too many digits to keep exactly; 18 always fit",
        })
    }
}

impl std::error::Error for NumberError {}
