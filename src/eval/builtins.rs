//! The language's plain functions, and text.

use super::{Evaluator, Tracer};
use crate::rulebook::{Builtin, Expr, Op};
use crate::value::{ArithmeticError, Dice, Kind, Number, Value};
use std::borrow::Cow;
use std::fmt::Write;

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    #[inline(never)]
    pub(super) fn builtin(&mut self, expr: &'a Expr, builtin: Builtin, arguments: &'a [Expr]) -> Value {
        let mut values = [Value::BLANK; 3];
        for (value, argument) in values.iter_mut().zip(arguments) {
            *value = self.eval(argument);
            if value.is_absent() {
                return self.lacking(*value, argument);
            }
        }
        let [number, second] = [values[0], values[1]].map(|value| value.as_number().unwrap_or(0.into()));
        let block = values[0].index(Kind::Holder).map(|holder| self.holders[holder].block);
        let result: Result<Value, ArithmeticError> = match builtin {
            Builtin::RoundDown => Ok(number.round_down().into()),
            Builtin::RoundUp => Ok(number.round_up().into()),
            Builtin::Round => Ok(number.round().into()),
            Builtin::Abs => Number::from(0).minus(number).map(|negated| negated.max(number).into()),
            Builtin::Mod => number
                .divided_by(second)
                .and_then(|quotient| number.minus(quotient.round_down().times(second)?))
                .map(Value::from),
            Builtin::Percent => {
                number.times(100.into()).map(|hundredths| self.keep_text(format!("{hundredths}%").into()))
            }
            Builtin::Average => values[0].as_dice().map_or(Ok(number), Dice::average).map(Value::from),
            Builtin::Dice => Dice::new(number, second).map(Value::from),
            Builtin::Signed => {
                Ok(self.keep_text(format!("{}{number}", if number < 0.into() { "" } else { "+" }).into()))
            }
            Builtin::Plural => {
                let (one, many) = (self.text(values[1]).unwrap_or_default(), self.text(values[2]));
                let text = match many {
                    _ if number == 1.into() => format!("1 {one}"),
                    Some(many) => format!("{number} {many}"),
                    None => format!("{number} {one}s"),
                };
                Ok(if self.spend(text.len(), || expr.place.clone()) {
                    self.keep_text(text.into())
                } else {
                    Value::FAILED
                })
            }
            Builtin::Name => {
                Ok(block.map_or(Value::BLANK, |block| self.keep_text(Cow::Borrowed(&block.name))))
            }
            Builtin::Starting => Ok(Value::flag(block.is_some_and(|block| block.is_starting))),
            Builtin::RowNumber => Ok(self
                .text(values[0])
                .and_then(|name| name.parse::<Number>().ok())
                .map_or(Value::BLANK, Value::from)),
        };
        result.unwrap_or_else(|error| self.impossible(error, expr))
    }

    /// Text with values in it. If one of them is absent, the whole text is blank.
    #[inline(never)]
    pub(super) fn compose(&mut self, expr: &'a Expr, pieces: &'a [Expr]) -> Value {
        if let [Expr { op: Op::Words(words), .. }] = pieces {
            return self.keep_text(Cow::Borrowed(words));
        }
        let mut text = String::with_capacity(expr.place.span.range().len());
        match pieces.iter().try_for_each(|piece| self.write_piece(&mut text, piece, expr)) {
            Ok(()) => self.keep_text(text.into()),
            Err(absent) => absent,
        }
    }

    /// Adds one piece of `whole` to a text. Gives a blank if the piece is absent, and a failure past the limit.
    #[inline]
    pub(super) fn write_piece(
        &mut self,
        text: &mut String,
        piece: &'a Expr,
        whole: &Expr,
    ) -> Result<(), Value> {
        if let Op::Words(words) = &piece.op {
            text.push_str(words);
            return Ok(());
        }
        match self.eval(piece) {
            value if value.is_absent() => Err(Value::BLANK),
            value => self.write(text, value, whole).then_some(()).ok_or(Value::FAILED),
        }
    }

    /// Adds a value to a text. Gives whether the evaluation may go on.
    pub(super) fn write(&mut self, text: &mut String, value: Value, expr: &Expr) -> bool {
        let before = text.len();
        if let Some(words) = self.text(value) {
            text.push_str(words);
        } else if let Some(figure) = self.figure(value) {
            // Writing to a string cannot fail.
            let _ = write!(text, "{figure}");
        }
        self.spend(1 + (text.len() - before) / 8, || expr.place.clone())
    }
}
