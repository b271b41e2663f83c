//! Typed values, spelt for the one binder that reads scripts and `--with`.

use crate::diagnostic::{Code, Problem, quote};
use crate::source::{Place, Source};
use crate::syntax::edit::script::spelt;
use crate::syntax::formula::Formula;
use crate::syntax::{Key, quoted};
use crate::value::{Dice, Number, Roll};

/// The value of an input. Numbers, flags, texts and rolls turn into it by themselves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// An exact number.
    Number(Number),
    /// Dice.
    Roll(Roll),
    /// Yes or no.
    Flag(bool),
    /// Text, or the name of a row or part. It is never taken for a formula.
    Text(String),
    /// The names of several rows.
    List(Vec<String>),
    /// A formula on one line, such as `level - 1` or `+= 2`.
    Formula(String),
}

impl Input {
    /// What follows the colon in a script.
    pub(super) fn in_script(&self) -> Result<String, Problem> {
        let written = self.written();
        match self {
            Self::Text(text) => Ok(quoted(text)),
            Self::Formula(text) if spelt(&written) != written => {
                Err(Code::Syntax.says(format!("{} is not one formula on one line", quote(text))))
            }
            _ => Ok(written),
        }
    }

    /// The two sides of `--with`.
    pub(super) fn assigned_to(&self, input: &str) -> (Key, Key) {
        let value = match self {
            // There, only a formula can give a text that looks like one.
            Self::Text(text) if Formula::starts(text.trim_start()) => {
                format!("= {}", quoted(text).replace('{', "\\{").replace('}', "\\}"))
            }
            _ => self.written(),
        };
        let place = Place::whole(&Source::argument("input", format!("{input}={value}")));
        Key { text: String::new(), place }.split_at(input.len())
    }

    fn written(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Roll(roll) => roll.to_string(),
            Self::Flag(flag) => flag.to_string(),
            Self::Text(text) => text.clone(),
            Self::List(names) => {
                format!("[{}]", names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", "))
            }
            Self::Formula(text) if Formula::starts(text.trim()) => text.trim().to_owned(),
            Self::Formula(text) => format!("= {}", text.trim()),
        }
    }
}

macro_rules! inputs_from {
    ($($source:ty => $make:expr),* $(,)?) => {$(
        impl From<$source> for Input {
            fn from(value: $source) -> Self {
                $make(value)
            }
        }
    )*};
}

inputs_from! {
    Number => Self::Number,
    i64 => |whole: i64| Self::Number(whole.into()),
    i32 => |whole| i64::from(whole).into(),
    u32 => |whole| i64::from(whole).into(),
    Roll => Self::Roll,
    Dice => |dice: Dice| Self::Roll(dice.into()),
    bool => Self::Flag,
    String => Self::Text,
    &str => |text: &str| Self::Text(text.to_owned()),
}

pub(super) fn assignments(inputs: &[(&str, Input)]) -> Vec<(Key, Key)> {
    inputs.iter().map(|(input, value)| value.assigned_to(input)).collect()
}
