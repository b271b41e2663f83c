//! Reads a roll as people type it.

use super::pool::{Die, Explosion, Keep, Pool};
use super::roll::dice_count;
use super::spelling::plain_spelling;
use super::{Roll, RollError};
use std::str::FromStr;

pub(super) const DEEPEST_BRACKETS: usize = 64;

impl FromStr for Roll {
    type Err = RollError;

    /// Reads `2d6+1d4+3`, `1`, `d%`, `4dF`, `4d6kh3`, `3d6!`, `3d6!!`, `4d6x10` and `successes(7d10!, 8)`.
    fn from_str(text: &str) -> Result<Self, RollError> {
        let plain = plain_spelling(text).to_ascii_lowercase().replace(['×', '✕'], "x").replace('‼', "!!");
        if is_range(&plain) {
            return Err(RollError::Range);
        }
        let mut reader = Reader { rest: &plain, depth: 0 };
        let roll = reader.sum()?;
        if reader.rest.trim().is_empty() { Ok(roll) } else { Err(reader.unexpected()) }
    }
}

fn is_range(text: &str) -> bool {
    let is_number = |text: &str| text.trim().parse::<u64>().is_ok();
    text.split_once('-').is_some_and(|(low, high)| is_number(low) && is_number(high))
}

struct Reader<'a> {
    rest: &'a str,
    /// How many brackets are open.
    depth: usize,
}

impl Reader<'_> {
    fn sum(&mut self) -> Result<Roll, RollError> {
        let mut sum = Roll::flat(0)?;
        let mut all_are_multiplied = true;
        let mut sign = self.sign().unwrap_or(1);
        loop {
            let mut term = self.operand()?;
            if self.take("x") {
                let factor = self.multiplier()?;
                if !all_are_multiplied {
                    return Err(RollError::UnclearMultiplier);
                }
                term = term.scaled(factor)?;
            } else {
                all_are_multiplied = false;
            }
            sum = sum.plus(&term.scaled(sign)?)?;
            let Some(operator) = self.sign() else { return Ok(sum) };
            // A spreadsheet that joins a roll to a negative bonus writes `2d6+-1`.
            sign = if operator == 1 && self.take("-") { -1 } else { operator };
        }
    }

    fn multiplier(&mut self) -> Result<i64, RollError> {
        let factor = self.number()?;
        if self.rest.trim_start().starts_with(['d', '(']) {
            return Err(RollError::UnclearProduct);
        }
        factor.ok_or(RollError::NotARoll)
    }

    fn operand(&mut self) -> Result<Roll, RollError> {
        if self.take("successes") {
            self.expect("(")?;
            let pool = self.inner_sum()?;
            self.expect(",")?;
            let at_least = self.sign().unwrap_or(1) * self.number()?.ok_or(RollError::NotARoll)?;
            self.expect(")")?;
            return pool.successes(at_least);
        }
        if self.take("(") {
            let roll = self.inner_sum()?;
            self.expect(")")?;
            return Ok(roll);
        }
        let number = self.number()?;
        if self.take("d") {
            return self.pool(number.unwrap_or(1));
        }
        Roll::flat(number.ok_or_else(|| self.unexpected())?)
    }

    fn inner_sum(&mut self) -> Result<Roll, RollError> {
        if self.depth == DEEPEST_BRACKETS {
            return Err(RollError::TooDeep);
        }
        self.depth += 1;
        let roll = self.sum();
        self.depth -= 1;
        roll
    }

    /// Reads what follows the `d`.
    fn pool(&mut self, count: i64) -> Result<Roll, RollError> {
        let mut roll = Roll::of_pool(Pool::plain(dice_count(count)?, self.die()?));
        let mut keeps = false;
        loop {
            if self.take("!") {
                if keeps {
                    return Err(RollError::ExplodesAfterKeeping);
                }
                roll =
                    roll.exploding(if self.take("!") { Explosion::Compounds } else { Explosion::AddsDie })?;
            } else if self.take("kl") {
                roll = roll.keeping(Keep::Lowest, self.number()?.unwrap_or(1))?;
                keeps = true;
            } else if self.take("kh") || self.take("k") {
                roll = roll.keeping(Keep::Highest, self.number()?.unwrap_or(1))?;
                keeps = true;
            } else {
                return Ok(roll);
            }
        }
    }

    fn die(&mut self) -> Result<Die, RollError> {
        if self.take("%") {
            return Ok(Die::Sided(100));
        }
        if self.take("f") {
            return Ok(Die::Fudge);
        }
        match self.number()? {
            None => Err(RollError::NotARoll),
            Some(0) => Err(RollError::NoSides),
            Some(sides) => sides.try_into().map(Die::Sided).map_err(|_| RollError::NumberTooLarge),
        }
    }

    fn number(&mut self) -> Result<Option<i64>, RollError> {
        let text = self.rest.trim_start();
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &text[..text.len() - rest.len()];
        if digits.is_empty() {
            return Ok(None);
        }
        // A spreadsheet may write 1 as `1.0` or `1.00`, but `1.000` may be a thousand.
        self.rest = match rest.strip_prefix(".00").or(rest.strip_prefix(".0")) {
            Some(more) if !more.starts_with(|c: char| c.is_ascii_digit()) => more,
            _ => rest,
        };
        digits.parse().map(Some).map_err(|_| RollError::NumberTooLarge)
    }

    fn sign(&mut self) -> Option<i64> {
        if self.take("-") { Some(-1) } else { self.take("+").then_some(1) }
    }

    fn take(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        let Some(rest) = self.rest.strip_prefix(token) else { return false };
        self.rest = rest;
        true
    }

    fn expect(&mut self, token: &str) -> Result<(), RollError> {
        if self.take(token) { Ok(()) } else { Err(self.unexpected()) }
    }

    /// The likeliest cause of what stands next.
    fn unexpected(&self) -> RollError {
        match self.rest.trim_start().as_bytes() {
            [b'*', ..] => RollError::UnclearProduct,
            [b'<' | b'>' | b'=', ..] => RollError::UnclearTarget,
            [b'.' | b',' | b'/', b'0'..=b'9', ..] | [b'0'..=b'9', b'/', ..] => RollError::NotWhole,
            _ => RollError::NotARoll,
        }
    }
}
