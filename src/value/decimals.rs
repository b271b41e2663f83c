//! Numbers written as decimals and percentages.

use super::{Number, Real};
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

/// The most decimals that a number is written out to, if it ends.
const LONGEST_DECIMAL: u8 = 12;
/// The decimals, and the digits after leading zeros, that are shown of a number that does not end.
const SHOWN_DIGITS: u8 = 4;

impl Number {
    /// With exactly `places` decimals, as in `19.99` or `5.0`. A half goes away from zero.
    pub fn fixed(self, places: u8) -> String {
        let size = (self.doubled_digits(places) + 1_u8) / 2_u8;
        with_point(self.numerator < 0 && size != BigUint::ZERO, &size, places)
    }

    /// In decimals: all of them if it ends within twelve, as in `0.125`, and otherwise as in `0.6666…`.
    pub fn decimal(self) -> String {
        if let Some(places) = self.places_within(LONGEST_DECIMAL) {
            return self.fixed(places);
        }
        let digits = |places| self.doubled_digits(places) / 2_u8;
        let enough = BigUint::from(10_u32.pow(u32::from(SHOWN_DIGITS) - 1));
        let mut places = SHOWN_DIGITS;
        while digits(places) < enough {
            places += 1;
        }
        with_point(self.numerator < 0, &digits(places), places) + "…"
    }

    pub(crate) fn ends_in_decimals(self) -> bool {
        self.places_within(LONGEST_DECIMAL).is_some()
    }

    /// How many decimals it has, if it ends within `most`.
    fn places_within(self, most: u8) -> Option<u8> {
        (0..=most).find(|&places| 10_i64.pow(places.into()) % self.denominator == 0)
    }

    /// Twice its size, in units of the last place, rounded down.
    fn doubled_digits(self, places: u8) -> BigUint {
        BigUint::from(10_u8).pow(places.into()) * self.numerator.unsigned_abs() * 2_u8
            / self.denominator.unsigned_abs()
    }
}

fn with_point(is_negative: bool, digits: &BigUint, places: u8) -> String {
    let places = usize::from(places);
    let mut text = format!("{}{digits:0width$}", if is_negative { "-" } else { "" }, width = places + 1);
    if places > 0 {
        text.insert(text.len() - places, '.');
    }
    text
}

impl Real {
    /// With exactly `places` decimals, as [`Number::fixed`] gives them.
    pub fn fixed(self, places: u8) -> String {
        match self.to_number() {
            Ok(number) => number.fixed(places),
            Err(_) => format!("{:.*}", places.into(), self.to_f64()),
        }
    }

    /// As in `43.2%`, or `50%` if it is exactly that. What is merely close is `<0.1%` or `>99.9%`.
    pub fn percent(self) -> String {
        let is_whole = self.exact().is_some_and(|number| number.places_within(2).is_some());
        self.fixed_percent(if is_whole { 0 } else { 1 })
    }

    /// As a percentage with exactly `places` decimals, which is 0% or 100% only if that is exact.
    pub fn fixed_percent(self, places: u8) -> String {
        self.times(100.into()).fixed_apart_from(&[0, 100], places, self == Self::ZERO || self == Self::ONE)
            + "%"
    }

    /// With two decimals, as in `1.42`, or fewer if they are exact. What is merely close to 0 is `<0.01`.
    pub fn short_decimal(self) -> String {
        let places = self.exact().and_then(|number| number.places_within(2));
        self.fixed_apart_from(&[0], places.unwrap_or(2), self == Self::ZERO)
    }

    /// All that is known of it: a fraction such as `319/400`, or twelve decimals or more.
    pub fn in_full(self) -> String {
        let value = self.to_f64();
        match self.exact().map(Number::terms) {
            Some((whole, 1)) => whole.to_string(),
            Some((top, bottom)) => format!("{top}/{bottom}"),
            None if !(1e-12..1e21).contains(&value.abs()) => format!("{value:e}"),
            None => {
                let shortest = value.to_string();
                let (whole, decimals) = shortest.split_once('.').unwrap_or((&shortest, ""));
                format!("{whole}.{decimals:0<12}")
            }
        }
    }

    /// Fixed decimals, but a bound such as `<0.1` in place of a landmark that it only rounds to.
    fn fixed_apart_from(self, landmarks: &[i64], places: u8, is_landmark: bool) -> String {
        let text = self.fixed(places);
        let reached = landmarks.iter().find(|&&landmark| Number::from(landmark).fixed(places) == text);
        let (Some(&landmark), false) = (reached, is_landmark) else { return text };
        let digits = BigUint::from(10_u8).pow(places.into()) * landmark.unsigned_abs();
        if self.compare(landmark.into()).is_gt() {
            format!("<{}", with_point(false, &(digits + 1_u8), places))
        } else if landmark == 0 {
            format!(">{}", with_point(true, &(digits + 1_u8), places))
        } else {
            format!(">{}", with_point(false, &(digits - 1_u8), places))
        }
    }
}

/// A whole or approximate value is a number, and a fraction is a text such as `"319/400"`.
impl Serialize for Real {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.exact().map(Number::whole) {
            Some(Some(whole)) => to.serialize_i64(whole),
            Some(None) => to.serialize_str(&self.in_full()),
            None => to.serialize_f64(self.to_f64()),
        }
    }
}
