//! Calls: the game's own functions, and those of the language.

use super::names::{Found, Use};
use super::{Compiler, Typed};
use crate::diagnostic::{Code, Problem, quote};
use crate::rulebook::{Builtin, Expr, Fold, Items, Loop, Op, Role, Type};
use crate::source::{Span, normal_name};
use crate::syntax::formula::{Call, Formula, Shape};
use crate::value::Value;

pub const NAMES: [&str; 20] = [
    "sum",
    "product",
    "count",
    "any",
    "all",
    "min",
    "max",
    "first",
    "join",
    "round_down",
    "round_up",
    "round",
    "abs",
    "mod",
    "average",
    "dice",
    "signed",
    "percent",
    "plural",
    "earlier_with_same",
];

/// What this language calls the functions that spreadsheets have under other names.
pub fn hint(name: &str) -> Option<&'static str> {
    match &*normal_name(name) {
        "floor" | "int" | "trunc" => Some("write `round_down`"),
        "ceil" | "ceiling" => Some("write `round_up`"),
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
    pub(super) fn call(&mut self, call: &Call, span: Span, wanted: Option<Type>) -> Typed {
        if let Shape::Name(name) = &call.function.shape
            && !self.meanings(name).iter().any(|(_, meaning)| self.suits(*meaning, Use::Called))
            && let Some((op, kind)) = self.built_in(&normal_name(name), call, span, wanted)
        {
            return (self.expr(op, span), kind);
        }
        match self.find(&call.function, Use::Called, None) {
            Found::Function(holder, function) => {
                let Role::Function(parameters) = &self.game.definitions[function].role else {
                    return self.unknown(span);
                };
                let arguments = self.arguments(call, parameters, span);
                let kind = self.read_definition(function, self.place(call.function.span));
                (self.expr(Op::Call { function, holder: Box::new(holder), arguments }, span), kind)
            }
            Found::Value((_, Type::Unknown)) => self.unknown(span),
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

    fn built_in(&mut self, name: &str, call: &Call, span: Span, wanted: Option<Type>) -> Option<(Op, Type)> {
        use Type::{Dice, Flag, Number, Text};
        let mut plain = |builtin, parameters: &[Type], result| {
            Some((Op::Builtin(builtin, self.arguments(call, parameters, span)), result))
        };
        let (fold, item) = match name {
            "round down" => return plain(Builtin::RoundDown, &[Number], Number),
            "round up" => return plain(Builtin::RoundUp, &[Number], Number),
            "round" => return plain(Builtin::Round, &[Number], Number),
            "abs" => return plain(Builtin::Abs, &[Number], Number),
            "mod" => return plain(Builtin::Mod, &[Number, Number], Number),
            "percent" => return plain(Builtin::Percent, &[Number], Text),
            "average" => return plain(Builtin::Average, &[Dice], Number),
            "dice" => return plain(Builtin::Dice, &[Number, Number], Dice),
            "signed" => return plain(Builtin::Signed, &[Number], Text),
            "plural" => {
                return plain(
                    Builtin::Plural,
                    &[Number, Text, Text][..call.arguments.len().clamp(2, 3)],
                    Text,
                );
            }
            "earlier with same" => return Some(self.earlier_with_same(call, span)),
            "count" => return Some((Op::Fold(Fold::Sum, self.counted(call)), Number)),
            "sum" => (Fold::Sum, Some(Number)),
            "product" => (Fold::Product, Some(Number)),
            "min" => (Fold::Min, Some(Number)),
            "max" => (Fold::Max, Some(Number)),
            "any" => (Fold::Any, Some(Flag)),
            "all" => (Fold::All, Some(Flag)),
            "first" => (Fold::First, None),
            "join" => (Fold::Join(self.separator(call)), None),
            _ => return None,
        };
        if call.arguments.is_empty() || call.separator.is_some() && !matches!(fold, Fold::Join(_)) {
            self.problems.push(
                self.misused(
                    span,
                    "this needs values, or one value with `for each`; only `join` takes `with`",
                ),
            );
        }
        let mut kind = item;
        let items = self.items(call, |compiler, formula| match kind {
            Some(kind) => compiler.checked(formula, kind),
            None if fold == Fold::First => {
                let (expr, first) = compiler.value(formula, wanted);
                kind = Some(first);
                expr
            }
            None => compiler.value(formula, None).0,
        });
        Some((Op::Fold(fold, items), kind.unwrap_or(Text)))
    }

    fn items(&mut self, call: &Call, mut compile: impl FnMut(&mut Self, &Formula) -> Expr) -> Items {
        match (&call.each, &call.arguments[..]) {
            (Some(each), [body]) => {
                let (each, body) = self.within(each, |compiler| compile(compiler, body));
                Items::Each(Box::new(each), Box::new(body))
            }
            _ => Items::Listed(call.arguments.iter().map(|formula| compile(self, formula)).collect()),
        }
    }

    /// A 1 for each item of a collection, each yes, or each other value that is given.
    fn counted(&mut self, call: &Call) -> Items {
        if let (None, [collection]) = (&call.each, &call.arguments[..]) {
            let each = Loop { over: self.collection(collection).0, filter: None };
            return Items::Each(
                Box::new(each),
                Box::new(self.expr(Op::Constant(Value::ONE), collection.span)),
            );
        }
        self.items(call, |compiler, formula| {
            let (item, kind) = compiler.value(formula, None);
            let [one, zero] = [Value::ONE, Value::ZERO].map(|number| item.with(Op::Constant(number)));
            let counts = if kind == Type::Flag { item } else { one.with(Op::IsGiven(Box::new(item))) };
            compiler.expr(Op::If(Box::new([counts, one, zero])), formula.span)
        })
    }

    fn separator(&mut self, call: &Call) -> Box<str> {
        let Some(separator) = &call.separator else { return ", ".into() };
        if separator.as_word().is_none()
            && !matches!(&separator.shape, Shape::Text(pieces) if pieces.is_empty())
        {
            self.problems.push(self.misused(separator.span, "the text after `with` cannot hold a formula"));
        }
        separator.as_word().unwrap_or_default().into()
    }

    fn earlier_with_same(&mut self, call: &Call, span: Span) -> (Op, Type) {
        if self.game.scopes[self.scope].parent.is_none() {
            self.problems
                .push(self.misused(span, "`earlier_with_same` compares parts, so it stands inside a `part`"));
        }
        // It runs once for all the parts, so no loop's item can be in it.
        let locals = std::mem::take(&mut self.locals);
        let compared = match &call.arguments[..] {
            [only] => self.value(only, None).0,
            _ => self.fail(self.misused(span, "this takes 1 value"), span).0,
        };
        self.locals = locals;
        (Op::EarlierWithSame(Box::new(compared)), Type::Holder(self.scope))
    }

    fn arguments(&mut self, call: &Call, parameters: &[Type], span: Span) -> Vec<Expr> {
        if call.each.is_some() || call.separator.is_some() {
            self.problems.push(self.misused(
                span,
                "only `sum`, `product`, `count`, `any`, `all`, `min`, `max`, `first` and `join` take `for each`",
            ));
            return Vec::new();
        }
        if call.arguments.len() != parameters.len() {
            let (wanted, given) = (parameters.len(), call.arguments.len());
            let message = format!(
                "this takes {wanted} value{}, and is given {given}",
                if wanted == 1 { "" } else { "s" }
            );
            let help = match &*normal_name(call.function.as_word().unwrap_or_default()) {
                "round" | "round up" | "round down" => Some(
                    "it rounds to a whole number; for tenths write `round(x * 10) / 10`, and for fives `round(x / 5) * 5`",
                ),
                "average" => Some("it takes a roll; for numbers, write `(a + b) / 2`"),
                _ => None,
            };
            self.problems.push(Problem { help: help.map(str::to_owned), ..self.misused(span, &message) });
        }
        call.arguments.iter().zip(parameters).map(|(argument, kind)| self.checked(argument, *kind)).collect()
    }

    fn misused(&self, span: Span, message: &str) -> Problem {
        Code::WrongType.says(message).at(self.place(span))
    }
}
