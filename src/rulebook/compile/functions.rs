//! Calls: the game's own functions, and those of the language.

use super::Compiler;
use super::names::{Resolved, Use};
use crate::diagnostic::{Code, Problem, quote};
use crate::rulebook::{Builtin, Expr, Fold, Items, Loop, Op, Role, Signature, Symbol, Type};
use crate::source::{Span, normal_name};
use crate::syntax::formula::{Call, Formula, Shape};
use crate::value::{Arithmetic, Number, Value};

/// What this language calls the functions that spreadsheets have under other names.
pub fn hint(name: &str) -> Option<&'static str> {
    match &*normal_name(name) {
        "floor" | "int" | "trunc" => Some("write `round_down`"),
        "ceil" | "ceiling" => Some("write `round_up`"),
        "countunique" | "unique" => Some("write `count_distinct`"),
        "search" | "find" => Some("write `contains(text, \"word\")`"),
        "mean" | "avg" => Some("write `average`"),
        "sumif" | "countif" => {
            Some("filter with `where`, as in `sum(p.cost for each p in parts where p.cost > 0)`")
        }
        "mround" => Some("write `round(x / 5) * 5`"),
        "power" | "pow" => Some("write a power as in `x ^ 2`"),
        "iferror" | "ifna" => Some("write `value otherwise fallback`"),
        "isblank" | "isna" => Some("write `x is not given`"),
        "ifs" | "switch" | "choose" => Some("write `if … then … else if … then … else …`"),
        "concat" | "concatenate" | "textjoin" => Some("write \"{a}{b}\", or `join(a, b)`"),
        "sumproduct" => Some("write a loop, as in `sum(p.cost * p.level for each p in parts)`"),
        "vlookup" | "xlookup" | "lookup" => {
            Some("look a row up with square brackets, as in `sizes[Large].cost`")
        }
        _ => None,
    }
}

impl Compiler<'_> {
    pub(super) fn call(&mut self, call: &Call, span: Span, wanted: Option<Type>) -> Expr {
        if let Some(builtin) = self.builtin_called(call) {
            self.refer(Symbol::Function(builtin), call.function.span);
            return self.builtin(builtin, call, span, wanted);
        }
        match self.find(&call.function, Use::Called, None) {
            Resolved::Function(instance, function) => {
                let Role::Function(parameters) = &self.game.definitions[function].role else {
                    return self.unknown(span);
                };
                let arguments = self.arguments(call, parameters, None, span);
                let ty = self.type_of(function);
                self.expr(Op::Call { function, instance: Box::new(instance), arguments }, ty, span)
            }
            Resolved::Value(Expr { ty: Type::Unknown, .. }) => self.unknown(span),
            _ => {
                let place = self.place(call.function.span);
                self.fail(
                    Code::WrongType
                        .says(format!("{} is not a function", quote(place.text())))
                        .at(place)
                        .help("to multiply, write `*` before the bracket"),
                    span,
                )
            }
        }
    }

    fn builtin(&mut self, builtin: Builtin, call: &Call, span: Span, wanted: Option<Type>) -> Expr {
        if let Some(power) = self.rounded_power(builtin, call, span) {
            return power;
        }
        match builtin.signature() {
            Signature::Plain { parameters, optional, result, .. } => {
                let count = call.arguments.len().clamp(parameters.len() - optional, parameters.len());
                let arguments = self.arguments(call, &parameters[..count], Some(builtin), span);
                self.expr(Op::Builtin(builtin, arguments), result, span)
            }
            Signature::Fold(fold, item) => self.fold(fold, item, call, span, wanted),
            Signature::EarlierWithSame => self.earlier_with_same(call, span),
            Signature::Odds(of) => self.odds(call, of, span),
            Signature::Root => {
                let problem = self.misused(span, "a root is seldom exact, so it stands directly inside `round`, `round_up` or `round_down`");
                self.fail(
                    problem.help(
                        "move the rest inside it: `round(sqrt(100 * x)) / 10` is the root of `x` in tenths",
                    ),
                    span,
                )
            }
        }
    }

    /// `round(sqrt(x))` or `round(x ^ y)`, where `y` may be a fraction.
    fn rounded_power(&mut self, builtin: Builtin, call: &Call, span: Span) -> Option<Expr> {
        let (rounding, [argument], None) = (builtin.rounding()?, &call.arguments[..], &call.each) else {
            return None;
        };
        let operands = match &argument.shape {
            Shape::Arithmetic(Arithmetic::Raise, _, exponent) if matches!(exponent.shape, Shape::Literal(power) if power.as_whole().is_some()) =>
            {
                return None;
            }
            Shape::Arithmetic(Arithmetic::Raise, base, exponent) => {
                [base, exponent].map(|it| self.checked(it, Type::Number))
            }
            Shape::Call(root) if self.builtin_called(root) == Some(Builtin::Sqrt) => {
                self.refer(Symbol::Function(Builtin::Sqrt), root.function.span);
                let base = self
                    .arguments(root, &[Type::Number], None, argument.span)
                    .pop()
                    .unwrap_or_else(|| self.unknown(span));
                [
                    base,
                    self.expr(Op::Constant(Number::fraction(1, 2).ok()?.into()), Type::Number, argument.span),
                ]
            }
            _ => return None,
        };
        Some(self.expr(Op::RoundedPower(rounding, Box::new(operands)), Type::Number, span))
    }

    /// A game's own function hides that of the language.
    fn builtin_called(&self, call: &Call) -> Option<Builtin> {
        let Shape::Name(name) = &call.function.shape else { return None };
        let is_hidden = self.bindings(name).iter().any(|(_, binding)| self.suits(*binding, Use::Called));
        if is_hidden { None } else { Builtin::named(name) }
    }

    fn fold(
        &mut self,
        mut fold: Fold,
        item: Option<Type>,
        call: &Call,
        span: Span,
        wanted: Option<Type>,
    ) -> Expr {
        if let (Fold::Join(separator), Some(written)) = (&mut fold, &call.separator) {
            *separator = self.separator(written);
        } else if call.arguments.is_empty() || call.separator.is_some() {
            self.problems.push(
                self.misused(
                    span,
                    "this needs values, or one value with `for each`; only `join` takes `with`",
                ),
            );
        }
        let hint = if fold == Fold::First { wanted } else { None };
        let compile = |compiler: &mut Self, formula: &Formula| match item {
            Some(ty) => compiler.checked(formula, ty),
            None => compiler.value(formula, hint),
        };
        let items = match (&call.each, &call.arguments[..], &fold) {
            (Some(each), [body], _) => {
                let (each, body) = self.within(each, |compiler| compile(compiler, body));
                Items::Each(Box::new(each), Box::new(body))
            }
            (_, [only], Fold::Count) => self.counted(only),
            (_, all, Fold::First) => Items::Listed(self.alike(&Vec::from_iter(all), wanted)),
            (_, all, _) => Items::Listed(all.iter().map(|formula| compile(self, formula)).collect()),
        };
        let ty = match (&fold, &items) {
            (Fold::Join(_), _) => Type::Text,
            (Fold::First, Items::Each(_, body)) => body.ty,
            (Fold::First, Items::Listed(all)) => Type::shared_by(all),
            _ => item.unwrap_or(Type::Number),
        };
        self.expr(Op::Fold(fold, items), ty, span)
    }

    /// The items of a collection, or else the one value.
    fn counted(&mut self, formula: &Formula) -> Items {
        match self.find(formula, Use::Collection, None) {
            Resolved::Value(value) if !matches!(value.ty, Type::Rows(_)) => Items::Listed(vec![value]),
            resolved => {
                let each = Loop::over(self.as_collection(resolved, formula.span).0);
                Items::Each(
                    Box::new(each),
                    Box::new(self.expr(Op::Constant(Value::YES), Type::Flag, formula.span)),
                )
            }
        }
    }

    fn separator(&mut self, separator: &Formula) -> Box<str> {
        if separator.as_word().is_none()
            && !matches!(&separator.shape, Shape::Text(pieces) if pieces.is_empty())
        {
            self.problems.push(self.misused(separator.span, "the text after `with` cannot hold a formula"));
        }
        separator.as_word().unwrap_or_default().into()
    }

    fn earlier_with_same(&mut self, call: &Call, span: Span) -> Expr {
        if self.game.scopes[self.scope].parent.is_none() {
            self.problems
                .push(self.misused(span, "`earlier_with_same` compares parts, so it stands inside a `part`"));
        }
        // It runs once for all the parts, so no loop's item can be in it.
        let outer = (std::mem::take(&mut self.locals), std::mem::take(&mut self.may_throw));
        let compared = match &call.arguments[..] {
            [only] => self.value(only, None),
            _ => self.fail(self.misused(span, "this takes 1 value"), span),
        };
        (self.locals, self.may_throw) = outer;
        self.expr(Op::EarlierWithSame(Box::new(compared)), Type::Instance(self.scope), span)
    }

    fn arguments(
        &mut self,
        call: &Call,
        parameters: &[Type],
        builtin: Option<Builtin>,
        span: Span,
    ) -> Vec<Expr> {
        if call.each.is_some() || call.separator.is_some() {
            let folds = Builtin::ALL.iter().filter(|it| matches!(it.signature(), Signature::Fold(..)));
            let names: Vec<String> = folds.map(|it| quote(it.name())).collect();
            self.problems
                .push(self.misused(span, &format!("only these take `for each`: {}", names.join(", "))));
            return Vec::new();
        }
        if call.arguments.len() != parameters.len() {
            let (wanted, given) = (parameters.len(), call.arguments.len());
            let message = format!(
                "this takes {wanted} value{}, and is given {given}",
                if wanted == 1 { "" } else { "s" }
            );
            let help = match builtin {
                Some(Builtin::Round | Builtin::RoundUp | Builtin::RoundDown) => Some(
                    "it rounds to a whole number; for tenths write `round(x * 10) / 10`, and for fives `round(x / 5) * 5`",
                ),

                _ => None,
            };
            self.problems.push(Problem { help: help.map(str::to_owned), ..self.misused(span, &message) });
        }
        call.arguments.iter().zip(parameters).map(|(argument, ty)| self.checked(argument, *ty)).collect()
    }

    fn misused(&self, span: Span, message: &str) -> Problem {
        Code::WrongType.says(message).at(self.place(span))
    }
}
