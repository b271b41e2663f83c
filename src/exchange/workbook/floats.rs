//! Exact numbers to and from the floats that a workbook holds.

use crate::value::Number;

/// A spreadsheet keeps this many digits.
const DIGITS: usize = 15;
/// A decimal with more digits than this was probably worked out, not typed.
const TYPED_DIGITS: usize = 12;
const LARGEST_DENOMINATOR: f64 = 100_000.0;

/// There is none if the number would not come back the same.
pub fn to_float(number: Number) -> Option<f64> {
    let (top, bottom) = number.terms();
    let float = top as f64 / bottom as f64;
    (spell(float).parse::<Number>().ok() == Some(number)).then_some(float)
}

/// The number that a float stands for: `0.3` for `0.30000000000000004`, and `1/3` for `0.333333333333333`.
pub fn spell(float: f64) -> String {
    if float.fract() == 0.0 && float.abs() < 1e15 {
        return (float as i64).to_string();
    }
    let decimal = format!("{float:.0$e}", DIGITS - 1).parse().unwrap_or(float).to_string();
    let digits = decimal.trim_start_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit).count();
    match fraction(float.abs()) {
        Some((top, bottom)) if digits > TYPED_DIGITS => format!("{}/{bottom}", top.copysign(float)),
        _ => decimal,
    }
}

/// The first convergent of the continued fraction that agrees to a spreadsheet's digits.
fn fraction(float: f64) -> Option<(f64, f64)> {
    let (mut earlier, mut last, mut rest) = ((1.0, 0.0), (float.floor(), 1.0), float.fract());
    while rest > 0.0 && last.1 <= LARGEST_DENOMINATOR {
        let term = (1.0 / rest).floor();
        (earlier, last, rest) =
            (last, (term * last.0 + earlier.0, term * last.1 + earlier.1), 1.0 / rest - term);
        if last.1 <= LARGEST_DENOMINATOR && (last.0 / last.1 - float).abs() <= float * 6e-15 {
            return Some(last);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_float_is_read_as_the_number_that_was_meant() {
        let cases = [(0.1 + 0.2, "0.3"), (0.333333333333333, "1/3"), (-2.0 / 7.0, "-2/7"), (19.99, "19.99")];
        for (float, text) in cases {
            assert_eq!(spell(float), text);
        }
    }

    #[test]
    fn small_fractions_survive_the_fifteen_digits_that_a_spreadsheet_saves() {
        for (top, bottom) in (-300..300).flat_map(|top| (1..100).map(move |bottom| (top, bottom))) {
            let number = Number::fraction(top, bottom).unwrap();
            let saved: f64 = format!("{:.14e}", to_float(number).unwrap()).parse().unwrap();
            assert_eq!(spell(saved).parse::<Number>().unwrap(), number);
        }
    }
}
