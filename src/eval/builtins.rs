//! The language's plain functions, and text.

use super::{Evaluator, Tracer};
use crate::rulebook::{Arguments, Builtin, Expr, Op, Output, Property, Signature};
use crate::value::{Number, Real, Rounding, Value};
use smallvec::SmallVec;
use std::borrow::Cow;
use std::fmt::Write;

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    #[inline(never)]
    pub(super) fn builtin(&mut self, expr: &'a Expr, builtin: Builtin, arguments: &'a [Expr]) -> Value {
        let Signature::Plain { apply, .. } = builtin.signature() else { return Value::FAILED };
        let mut values = SmallVec::<[Value; 3]>::new();
        for argument in arguments {
            match self.eval(argument) {
                value if value.is_absent() => return self.lacking(value, argument),
                value => values.push(value),
            }
        }
        let worded: SmallVec<[_; 3]> = values.iter().map(|&value| (value, self.text(value))).collect();
        let output = apply(&Arguments { tables: &self.game.tables, values: &worded });
        drop(worded);
        match output {
            Ok(Output::Value(value)) => value,
            Ok(Output::Text(text)) if self.spend(1 + text.len() / 8, || expr.place.clone()) => {
                self.keep_text(text.into())
            }
            Ok(Output::Text(_)) => Value::FAILED,
            Err(error) => self.impossible(error, expr),
        }
    }

    #[inline(never)]
    pub(super) fn rounded_power(
        &mut self,
        expr: &'a Expr,
        rounding: Rounding,
        [base, exponent]: &'a [Expr; 2],
    ) -> Value {
        let (a, b) = (self.eval(base), self.eval(exponent));
        if let Some(absent) = self.either_absent((a, base), (b, exponent)) {
            return absent;
        }
        let [a, b] = [a, b].map(|value| value.as_real().unwrap_or(Real::ZERO).to_number());
        // The work grows with the digits of the exponent's two terms.
        let steps = b.map_or(0, |power| {
            power.terms().0.unsigned_abs().saturating_add(power.terms().1.unsigned_abs()).min(10_000)
        });
        if !self.spend(steps as usize, || expr.place.clone()) {
            return Value::FAILED;
        }
        a.and_then(|base| base.rounded_power(b?, rounding))
            .map_or_else(|error| self.impossible(error, expr), Value::from)
    }

    #[inline(never)]
    pub(super) fn property(&mut self, property: Property, owner: &'a Expr) -> Value {
        let value = self.eval(owner);
        match (property, value.as_instance().map(|instance| self.instances[instance].block)) {
            _ if value.is_absent() => self.lacking(value, owner),
            (Property::Name, Some(block)) => self.keep_text(Cow::Borrowed(&block.name)),
            (Property::Granted, Some(block)) => Value::flag(block.granted_by.is_some()),
            (Property::Starting, Some(block)) => Value::flag(block.is_starting),
            _ => self
                .text(value)
                .and_then(|name| name.parse::<Number>().ok())
                .map_or(Value::BLANK, Value::from),
        }
    }

    /// Text with values in it. If one of them is blank, so is the whole text.
    #[inline(never)]
    pub(super) fn compose(&mut self, expr: &'a Expr, pieces: &'a [Expr]) -> Value {
        if let [Expr { op: Op::Words(words), .. }] = pieces {
            return self.keep_text(Cow::Borrowed(words));
        }
        let mut text = String::with_capacity(expr.place.span.range().len());
        let mut is_blank = false;
        for piece in pieces {
            match self.write_piece(&mut text, piece, expr) {
                Err(failed) if failed.is_failed() => return failed,
                result => is_blank |= result.is_err(),
            }
        }
        if is_blank { Value::BLANK } else { self.keep_text(text.into()) }
    }

    /// Adds one piece of `whole` to a text, or else gives the piece's absent value.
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
            value if value.is_absent() => Err(value),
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
