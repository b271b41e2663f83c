//! The functions of the language. Each has one row here: its name, its help, its types and its work.

use super::{Fold, Type};
use crate::source::same_name;
use crate::value::{ArithmeticError, Dice, Number, Value};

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
}

type Apply = fn(&Arguments) -> Result<Output, ArithmeticError>;

/// The values of a call, each with its words if it is text.
pub struct Arguments<'t>(pub &'t [(Value, Option<&'t str>)]);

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
                use Type::{Dice as Roll, Flag, Number as Num, Text};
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
    RoundDown "round_down" "The whole number at or below a number."
        plain(&[Num], Num, |it| Ok(it.number(0).round_down().into()));
    RoundUp "round_up" "The whole number at or above a number."
        plain(&[Num], Num, |it| Ok(it.number(0).round_up().into()));
    Round "round" "The nearest whole number. A half goes away from zero."
        plain(&[Num], Num, |it| Ok(it.number(0).round().into()));
    Abs "abs" "A number without its sign."
        plain(&[Num], Num, |it| Ok(Number::from(0).minus(it.number(0))?.max(it.number(0)).into()));
    Mod "mod" "What is left of the first number after taking out the second as often as it goes."
        plain(&[Num, Num], Num, remainder);
    Average "average" "The mean of a roll."
        plain(&[Roll], Num, |it| Ok(it.0[0].0.as_dice().map_or(Ok(it.number(0)), Dice::average)?.into()));
    Dice "dice" "A roll of so many dice, with so many sides."
        plain(&[Num, Num], Roll, |it| Ok(Output::Value(Dice::new(it.number(0), it.number(1))?.into())));
    Signed "signed" "A number as text, with its sign: +2."
        plain(&[Num], Text, |it| Ok(format!("{}{}", if it.number(0) < 0.into() { "" } else { "+" }, it.number(0)).into()));
    Percent "percent" "A number as text, in hundredths: 85%."
        plain(&[Num], Text, |it| Ok(format!("{}%", it.number(0).times(100.into())?).into()));
    Plural "plural" "A number with its noun: 3 points. A third value gives an irregular plural."
        Signature::Plain { parameters: &[Num, Text, Text], optional: 1, result: Text, apply: plural };
    EarlierWithSame "earlier_with_same" "In a part: the first earlier part of its kind with the same value."
        Signature::EarlierWithSame;
}

impl Builtin {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|builtin| same_name(builtin.name(), name))
    }
}

fn plain(parameters: &'static [Type], result: Type, apply: Apply) -> Signature {
    Signature::Plain { parameters, optional: 0, result, apply }
}

fn remainder(it: &Arguments) -> Result<Output, ArithmeticError> {
    let (number, divisor) = (it.number(0), it.number(1));
    Ok(number.minus(number.divided_by(divisor)?.round_down().times(divisor)?)?.into())
}

fn plural(it: &Arguments) -> Result<Output, ArithmeticError> {
    let (number, one) = (it.number(0), it.text(1).unwrap_or_default());
    Ok(Output::Text(match it.text(2) {
        _ if number == 1.into() => format!("1 {one}"),
        Some(many) => format!("{number} {many}"),
        None => format!("{number} {one}s"),
    }))
}

impl Arguments<'_> {
    /// The types are checked at load, so what is asked for as a number is one.
    fn number(&self, position: usize) -> Number {
        self.0[position].0.as_number().unwrap_or(0.into())
    }

    fn text(&self, position: usize) -> Option<&str> {
        self.0.get(position)?.1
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
