//! The functions of the language. Each has one row here: its name, its help, its types and its work.

use super::{Fold, Tables, Type};
use crate::source::{normal_name, same_name};
use crate::value::{Arithmetic, ArithmeticError, Dice, Keep, Number, Real, Roll, RollError, Rounding, Value};

/// How a function is called, and what it does.
pub enum Signature {
    /// It takes these values, of which the last `optional` may be left out. None may be blank.
    Plain {
        parameters: &'static [Type],
        optional: usize,
        result: Type,
        apply: Apply,
    },
    /// It takes any number of values, or a loop. With no type, they may be of any.
    Fold(Fold, Option<Type>),
    EarlierWithSame,
    /// It takes a formula of this type, whose rolls are thrown in every way that they can fall.
    Odds(Type),
    /// It has no exact value, so it stands only directly inside a rounding function.
    Root,
}

type Apply = fn(&Arguments) -> Result<Output, ArithmeticError>;

pub struct Arguments<'t> {
    pub tables: &'t Tables,
    /// Each with its words, if it is text.
    pub values: &'t [(Value, Option<&'t str>)],
}

pub enum Output {
    Value(Value),
    Text(String),
}

macro_rules! define_builtins {
    ($($id:ident $name:literal $doc:literal $signature:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Builtin {
            $($id),*
        }

        impl Builtin {
            pub const ALL: &[Self] = &[$(Self::$id),*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$id => $name),*
                }
            }

            /// A sentence for the editor.
            pub fn doc(self) -> &'static str {
                match self {
                    $(Self::$id => $doc),*
                }
            }

            #[inline]
            pub fn signature(self) -> Signature {
                use Type::{Dice as Rolled, Flag, Number as Num, Text};
                match self {
                    $(Self::$id => $signature),*
                }
            }
        }
    };
}

define_builtins! {
    Sum "sum" "The total of some values, or of a loop." Signature::Fold(Fold::Sum, Some(Num));
    Product "product" "Some values, or those of a loop, multiplied." Signature::Fold(Fold::Product, Some(Num));
    Count "count" "The items of a table, list or kind of part; or how many values are yes or given."
        Signature::Fold(Fold::Count, None);
    Any "any" "Whether at least one condition holds." Signature::Fold(Fold::Any, Some(Flag));
    All "all" "Whether every condition holds." Signature::Fold(Fold::All, Some(Flag));
    Min "min" "The least value. To skip a blank, use `otherwise`, or `where … is given` in a loop."
        Signature::Fold(Fold::Min, Some(Num));
    Max "max" "The greatest value. To skip a blank, use `otherwise`, or `where … is given` in a loop."
        Signature::Fold(Fold::Max, Some(Num));
    First "first" "The first value that is given." Signature::Fold(Fold::First, None);
    Join "join" "All the values that are given, as text. `with` sets what stands between them."
        Signature::Fold(Fold::Join(", ".into()), None);
    CountDistinct "count_distinct" "How many different values are given." Signature::Fold(Fold::CountDistinct, None);
    RoundDown "round_down" "The whole number at or below a number." plain(&[Num], Num, |it| it.rounded(Rounding::Down));
    RoundUp "round_up" "The whole number at or above a number." plain(&[Num], Num, |it| it.rounded(Rounding::Up));
    Round "round" "The nearest whole number. A half goes away from zero."
        plain(&[Num], Num, |it| it.rounded(Rounding::Nearest));
    Sqrt "sqrt" "A square root. It stands directly inside `round`, `round_up` or `round_down`." Signature::Root;
    Abs "abs" "A number without its sign." plain(&[Num], Num, size);
    Mod "mod" "What is left of the first number after taking out the second as often as it goes."
        plain(&[Num, Num], Num, remainder);
    Dice "dice" "A roll of so many dice, with so many sides."
        plain(&[Num, Num], Rolled, |it| Ok(Output::Value(Dice::new(it.number(0)?, it.number(1)?)?.into())));
    Flat "flat" "The roll that always gives this total." plain(&[Num], Rolled, |it| rolled(Roll::flat(it.whole(0)?)));
    TotalTimes "total_times" "A roll whose total is multiplied, as that of 4d6x10 is."
        plain(&[Rolled, Num], Rolled, |it| rolled(it.roll(0)?.scaled(it.whole(1)?)));
    KeepHighest "keep_highest" "A pool of which only so many dice count: the highest."
        plain(&[Rolled, Num], Rolled, |it| rolled(it.roll(0)?.keeping(Keep::Highest, it.whole(1)?)));
    KeepLowest "keep_lowest" "A pool of which only so many dice count: the lowest."
        plain(&[Rolled, Num], Rolled, |it| rolled(it.roll(0)?.keeping(Keep::Lowest, it.whole(1)?)));
    Successes "successes" "The roll that counts how many dice of a pool show this number or more."
        plain(&[Rolled, Num], Rolled, |it| rolled(it.roll(0)?.successes(it.whole(1)?)));
    Chance "chance" "The chance that a condition on rolls holds." Signature::Odds(Flag);
    Average "average" "The mean of a roll, or of any formula of rolls." Signature::Odds(Num);
    Contains "contains" "Whether a text holds another, whatever the letter case."
        plain(&[Text, Text], Flag, |it| Ok(Output::Value(Value::flag(normal_name(it.text(0)).contains(&*normal_name(it.text(1)))))));
    Signed "signed" "A number as text, with its sign: +2."
        plain(&[Num], Text, |it| Ok(format!("{}{}", if it.is_negative(0) { "" } else { "+" }, it.shown(it.value(0))).into()));
    Decimal "decimal" "A number as text, with so many decimals: 19.99."
        plain(&[Num, Num], Text, |it| Ok(it.real(0).fixed(it.places(1)?).into()));
    Percent "percent" "A number as text, in hundredths: 85%. A second value says how many decimals."
        Signature::Plain { parameters: &[Num, Num], optional: 1, result: Text, apply: percent };
    Plural "plural" "A number with its noun: 3 points. A third value gives an irregular plural."
        Signature::Plain { parameters: &[Num, Text, Text], optional: 1, result: Text, apply: plural };
    EarlierWithSame "earlier_with_same" "In a part: the first earlier part of its kind with the same value."
        Signature::EarlierWithSame;
}

impl Builtin {
    /// Which way it rounds, if it is a rounding function.
    pub fn rounding(self) -> Option<Rounding> {
        match self {
            Self::RoundDown => Some(Rounding::Down),
            Self::RoundUp => Some(Rounding::Up),
            Self::Round => Some(Rounding::Nearest),
            _ => None,
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|builtin| same_name(builtin.name(), name))
    }
}

fn plain(parameters: &'static [Type], result: Type, apply: Apply) -> Signature {
    Signature::Plain { parameters, optional: 0, result, apply }
}

type Applied = Result<Output, ArithmeticError>;

fn rolled(roll: Result<Roll, RollError>) -> Applied {
    Ok(Output::Value(roll?.into()))
}

fn size(it: &Arguments) -> Applied {
    let value = it.value(0);
    Ok(Output::Value(if it.is_negative(0) {
        Value::ZERO.calculate(Arithmetic::Subtract, value)?
    } else {
        value
    }))
}

fn remainder(it: &Arguments) -> Applied {
    let (number, divisor) = (it.value(0), it.value(1));
    let quotient = number.calculate(Arithmetic::Divide, divisor)?.as_real().unwrap_or(Real::ZERO);
    let times = Value::from(quotient.rounded(Rounding::Down).to_number()?);
    Ok(Output::Value(
        number.calculate(Arithmetic::Subtract, times.calculate(Arithmetic::Multiply, divisor)?)?,
    ))
}

fn percent(it: &Arguments) -> Applied {
    Ok(Output::Text(match (it.value(0).as_number(), it.values.len()) {
        (Some(number), 1) => it.shown(number.times(100.into())?.into()) + "%",
        (Some(number), _) => number.times(100.into())?.fixed(it.places(1)?) + "%",
        (None, 1) => it.real(0).percent(),
        (None, _) => it.real(0).fixed_percent(it.places(1)?),
    }))
}

fn plural(it: &Arguments) -> Applied {
    let (number, one) = (it.shown(it.value(0)), it.text(1));
    Ok(Output::Text(match it.values.len() {
        _ if it.value(0).exact() == Some(1.into()) => format!("1 {one}"),
        2 => format!("{number} {one}s"),
        _ => format!("{number} {}", it.text(2)),
    }))
}

/// The types are checked at load, so each value is what it is asked for as.
impl Arguments<'_> {
    fn value(&self, position: usize) -> Value {
        self.values[position].0
    }

    fn real(&self, position: usize) -> Real {
        self.value(position).as_real().unwrap_or(Real::ZERO)
    }

    fn number(&self, position: usize) -> Result<Number, ArithmeticError> {
        self.real(position).to_number()
    }

    fn whole(&self, position: usize) -> Result<i64, ArithmeticError> {
        self.value(position).to_whole()
    }

    fn places(&self, position: usize) -> Result<u8, ArithmeticError> {
        let places = u8::try_from(self.whole(position)?).ok();
        places
            .filter(|&places| places <= ArithmeticError::MOST_PLACES)
            .ok_or(ArithmeticError::ImpossiblePlaces)
    }

    fn is_negative(&self, position: usize) -> bool {
        self.real(position).compare(Real::ZERO).is_lt()
    }

    fn rounded(&self, rounding: Rounding) -> Applied {
        Ok(self.number(0)?.rounded(rounding).into())
    }

    fn roll(&self, position: usize) -> Result<Roll, RollError> {
        self.value(position).as_roll().ok_or(RollError::NoDice)
    }

    fn text(&self, position: usize) -> &str {
        self.values[position].1.unwrap_or_default()
    }

    fn shown(&self, number: Value) -> String {
        self.tables.figure(number).map(|figure| figure.to_string()).unwrap_or_default()
    }
}

impl From<Number> for Output {
    fn from(number: Number) -> Self {
        Self::Value(number.into())
    }
}

impl From<String> for Output {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}
