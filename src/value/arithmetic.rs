//! Arithmetic on values, in the combinations that the type check lets through.

use super::{Arithmetic, ArithmeticError, Dice, Number, Roll, Value};
use Arithmetic::{Add, Divide, Multiply, Raise, Subtract};

type Calculated = Result<Value, ArithmeticError>;

impl Value {
    pub fn calculate(self, operator: Arithmetic, other: Self) -> Calculated {
        let (Some(a), Some(b)) = (self.as_number(), other.as_number()) else {
            return if self.is_roll() || other.is_roll() {
                self.with_rolls(operator, other)
            } else {
                self.with_odds(operator, other)
            };
        };
        let result = match operator {
            Add => a.plus(b),
            Subtract => a.minus(b),
            Multiply => a.times(b),
            Divide => a.divided_by(b),
            Raise => a.raised_to(b),
        };
        result.map(Self::from)
    }

    /// What is worked out from odds never overflows. It is a chance where it still reads as one.
    fn with_odds(self, operator: Arithmetic, other: Self) -> Calculated {
        let (a, b) = self.as_real().zip(other.as_real()).ok_or(ArithmeticError::NotWhole)?;
        let is_share = |value: Self| value.is_chance() || value == Self::ZERO || value == Self::ONE;
        let (result, is_chance) = match operator {
            Add => (a.plus(b), is_share(self) && is_share(other)),
            Subtract => (a.minus(b), is_share(self) && is_share(other)),
            Multiply => (a.times(b), self.is_chance() && other.is_chance()),
            Divide => (a.divided_by(b)?, self.is_chance()),
            Raise => (a.raised_to(other.to_whole()?)?, self.is_chance()),
        };
        Ok(Self::from_odds(result, is_chance))
    }

    fn with_rolls(self, operator: Arithmetic, other: Self) -> Calculated {
        if let Some(dice) = self.with_plain_dice(operator, other) {
            return Ok(dice.into());
        }
        let roll = |value: Self| {
            value.as_roll().map_or_else(|| Ok::<_, ArithmeticError>(Roll::flat(value.to_whole()?)?), Ok)
        };
        let result = match operator {
            Add => roll(self)?.plus(&roll(other)?),
            Subtract => roll(self)?.minus(&roll(other)?),
            _ => roll(other)?.repeated(self.to_whole().map_err(|_| ArithmeticError::ImpossibleDice)?),
        };
        Ok(result?.into())
    }

    /// The commonest sums and products, which need no [`Roll`].
    fn with_plain_dice(self, operator: Arithmetic, other: Self) -> Option<Dice> {
        let small = |value: Self| i32::try_from(value.as_whole()?).ok();
        match (self.as_dice(), operator, other.as_dice()) {
            (Some(dice), Add, None) => Some(Dice { bonus: dice.bonus.checked_add(small(other)?)?, ..dice }),
            (None, Add, Some(dice)) => Some(Dice { bonus: dice.bonus.checked_add(small(self)?)?, ..dice }),
            (Some(a), Add, Some(b)) if a.sides == b.sides => {
                Some(Dice { count: a.count.checked_add(b.count)?, bonus: a.bonus.checked_add(b.bonus)?, ..a })
            }
            (None, Multiply, Some(dice)) => {
                let times = small(self)?;
                Some(Dice {
                    count: dice.count.checked_mul(times.try_into().ok()?)?,
                    bonus: dice.bonus.checked_mul(times)?,
                    ..dice
                })
            }
            _ => None,
        }
    }

    /// The number, if it is exact, even if it comes from odds.
    pub fn exact(self) -> Option<Number> {
        self.as_real()?.exact()
    }

    pub fn to_whole(self) -> Result<i64, ArithmeticError> {
        self.exact().and_then(Number::whole).ok_or(ArithmeticError::NotWhole)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_dice_calculate_as_any_roll_does() {
        let dice = [0, 1, 3]
            .into_iter()
            .flat_map(|count| [(6, 0), (6, -2), (8, 1)].map(|(sides, bonus)| Dice { count, sides, bonus }));
        let values: Vec<Value> = dice.map(Value::from).chain([-2, 0, 3].map(Value::whole)).collect();
        let roll =
            |value: Value| value.as_roll().unwrap_or_else(|| Roll::flat(value.as_whole().unwrap()).unwrap());
        for (&a, &b) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b))) {
            if let Some(sum) = a.with_plain_dice(Add, b) {
                assert_eq!(Ok(Roll::from(sum)), roll(a).plus(&roll(b)));
            }
            if let Some(product) = a.with_plain_dice(Multiply, b) {
                assert_eq!(Ok(Roll::from(product)), roll(b).repeated(a.as_whole().unwrap()));
            }
        }
    }
}
