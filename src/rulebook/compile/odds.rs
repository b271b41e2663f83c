//! `chance` and `average`, and where a roll and a number may stand for one another.

use super::Compiler;
use crate::diagnostic::{Code, Problem, quote};
use crate::rulebook::{Builtin, CREATURE, Collection, Expr, Fold, Game, Items, Loop, Op, Type};
use crate::source::{Place, Span};
use crate::syntax::formula::{Call, Each, Formula, Shape};
use crate::syntax::gist;
use crate::value::{Comparison, Roll, Value};
use rustc_hash::FxHashMap;

/// A formula whose odds are asked for.
pub struct OddsFormula {
    /// Its mean or its chance; or, if it is a number that no throw changes, the formula itself.
    pub expr: Expr,
    pub is_fixed: bool,
}

impl Game {
    /// Compiles a formula over a creature as if it stood inside `chance` or `average`, whichever suits it.
    pub(crate) fn compile_odds(&self, place: &Place) -> Result<OddsFormula, Vec<Problem>> {
        let mut problems = Vec::new();
        let mut compiler = Compiler::new(self, None, &mut problems, CREATURE, &place.source);
        // A roll on its own may be spelt as in a script, which allows `4d6 x 10`.
        let roll = place.text().parse::<Roll>().ok();
        let formula = match roll {
            Some(roll) => Formula { shape: Shape::Literal(roll.into()), span: place.span },
            None => Formula::parse(place).map_err(|problem| vec![problem])?,
        };
        let mean = compiler.mean_of(formula.span, |compiler| {
            let body = compiler.value(&formula, None);
            let body = compiler.converted(body, Type::Number);
            if body.ty != Type::Flag {
                compiler.require(&body, Type::Number);
            }
            body
        });
        match mean.op {
            _ if !problems.is_empty() => Err(problems),
            Op::Mean { body, .. } if body.ty == Type::Number && throws(&body).is_empty() => {
                Ok(OddsFormula { expr: *body, is_fixed: true })
            }
            _ => Ok(OddsFormula { expr: mean, is_fixed: false }),
        }
    }
}

impl Compiler<'_> {
    /// A roll as its total, where it may be thrown; or a number as the roll that always gives it.
    pub(super) fn converted(&self, expr: Expr, wanted: Type) -> Expr {
        let span = expr.place.span;
        match (expr.ty, wanted.in_formulas()) {
            (Type::Dice, Type::Number) if self.may_throw => {
                self.expr(Op::Throw(Box::new(expr)), Type::Number, span)
            }
            (Type::Number, Type::Dice) => match expr.constant().and_then(Value::as_whole).map(Roll::flat) {
                Some(Ok(flat)) => self.expr(Op::Constant(flat.into()), Type::Dice, span),
                _ => self.expr(Op::Builtin(Builtin::Flat, vec![expr]), Type::Dice, span),
            },
            _ => expr,
        }
    }

    /// `chance` of a flag, or `average` of a number.
    pub(super) fn odds(&mut self, call: &Call, of: Type, span: Span) -> Expr {
        let ([formula], None) = (&call.arguments[..], &call.separator) else {
            let help = match of {
                Type::Flag => "write one condition, as in `chance(d20 + 5 >= 15)`",
                _ => "it takes a roll; for numbers, write `(a + b) / 2`",
            };
            return self
                .fail(Code::WrongType.says("this takes 1 value").at(self.place(span)).help(help), span);
        };
        self.mean_of(span, |compiler| match &call.each {
            None => compiler.checked(formula, of),
            Some(each) => {
                let (looped, body) = compiler.within(each, |compiler| compiler.checked(formula, of));
                compiler.require_throws(each, &looped);
                compiler.expr(Op::Fold(Fold::First, Items::Each(Box::new(looped), Box::new(body))), of, span)
            }
        })
    }

    /// The mean of a number or a flag that is compiled with its rolls as throws.
    fn mean_of(&mut self, span: Span, body: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let (outer, known) = (std::mem::replace(&mut self.may_throw, true), self.problems.len());
        let size_before = self.size.replace(0);
        let body = body(self);
        let cost = self.cost();
        self.size.set(size_before);
        self.may_throw = outer;
        if self.problems.len() == known {
            self.problems.extend(thrown_twice(&body));
        }
        let op = match body.op {
            Op::Throw(roll) if throws(&roll).is_empty() => Op::MeanOfRoll(roll),
            Op::Compare(comparison, ref sides)
                if let [Some(left), Some(right)] = sides.each_ref().map(unthrown) =>
            {
                Op::Chance(comparison, Box::new([left.clone(), right.clone()]))
            }
            _ => Op::Mean { body: Box::new(body), cost },
        };
        self.expr(op, Type::Number, span)
    }

    fn require_throws(&mut self, each: &Each, looped: &Loop) {
        if let Some(filter) = &each.filter {
            let problem = Code::WrongType.says("a throw takes no `where`").at(self.place(filter.span));
            self.problems
                .push(problem.help("join the conditions with `and`, or divide one chance by another"));
        } else if !matches!(looped.over, Collection::One(_)) && looped.source().ty != Type::Unknown {
            let problem =
                Code::WrongType.says("this loop must go over a roll").at(self.place(each.collection.span));
            self.problems
                .push(problem.help("for the mean of several values, divide their `sum` by their `count`"));
        }
        if let (Some(each), Some(looped)) = (&each.inner, &looped.inner) {
            self.require_throws(each, looped);
        }
    }

    pub(super) fn unclear_product(&self, roll: &Expr, factor: &Expr, span: Span) -> Problem {
        let (roll, factor) = (roll.place.text(), factor.place.text());
        let total = match factor.parse::<u32>() {
            Ok(_)
                if roll.ends_with(|c: char| c.is_ascii_digit() || c == ')')
                    && roll.parse::<Roll>().is_ok() =>
            {
                format!("{roll}x{factor}")
            }
            _ => format!("total_times({roll}, {factor})"),
        };
        Code::WrongType
            .says("a roll times a number could multiply the total or the dice")
            .at(self.place(span))
            .help(format!(
                "write `{total}` to multiply the total, or `{factor} * {roll}` for that many times the dice"
            ))
    }
}

/// The rolls that a formula throws. Those of another `chance` or `average` inside it are not its own.
fn throws(expr: &Expr) -> Vec<&Expr> {
    let mut rolls = Vec::new();
    match &expr.op {
        Op::Mean { .. } => return rolls,
        Op::Throw(roll) => rolls.push(&**roll),
        _ => {}
    }
    expr.for_each_child(&mut |child| rolls.extend(throws(child)));
    rolls
}

/// One side of a comparison as a roll or a number, if it needs no throw to tell which.
fn unthrown(side: &Expr) -> Option<&Expr> {
    let inner = if let Op::Throw(roll) = &side.op { roll } else { side };
    (side.ty == Type::Number && throws(inner).is_empty()).then_some(inner)
}

/// Each mention of a roll is a throw of its own, which is seldom what two mentions of one roll mean.
fn thrown_twice(body: &Expr) -> Option<Problem> {
    let (mut named, mut seen) = (Vec::new(), FxHashMap::default());
    throws(body).into_iter().for_each(|roll| named_rolls(roll, &mut named));
    let twice = named.into_iter().find_map(|roll| Some((seen.insert(gist(&roll.place), roll)?, roll)));
    let (first, second) = twice.or_else(|| bounded_twice(body))?;
    let problem = Code::WrongType.says(format!(
        "{} stands here twice, and each would be a throw of its own",
        quote(second.place.text())
    ));
    Some(problem.at(second.place.clone()).label(first.place.clone(), "first here").help(format!(
        "to read one throw twice, loop over it: `chance(n >= 3 and n <= 5 for each n in {0})`; \
         for two throws, `for each a in {0} for each b in {0}`",
        second.place.text()
    )))
}

fn named_rolls<'e>(expr: &'e Expr, named: &mut Vec<&'e Expr>) {
    match expr.op {
        _ if expr.ty != Type::Dice => {}
        Op::Slot(_)
        | Op::SlotOf(..)
        | Op::Entry { .. }
        | Op::Cell { .. }
        | Op::Local(_)
        | Op::Ruling(_)
        | Op::Call { .. } => named.push(expr),
        // Only one branch is thrown, so both may name the same roll.
        Op::If(ref parts) => named_rolls(&parts[1], named),
        _ => expr.for_each_child(&mut |child| named_rolls(child, named)),
    }
}

/// A roll that is written out twice may well be two dice, but not in `2d6 >= 3 and 2d6 <= 5`.
fn bounded_twice(body: &Expr) -> Option<(&Expr, &Expr)> {
    let Op::Fold(Fold::All | Fold::Any, Items::Listed(conditions)) = &body.op else { return None };
    let mut seen: FxHashMap<String, (Comparison, &Expr)> = FxHashMap::default();
    conditions.iter().find_map(|condition| {
        let Op::Compare(comparison, sides) = &condition.op else { return bounded_twice(condition) };
        let Op::Throw(roll) = &sides[0].op else { return None };
        let (earlier, first) = seen.insert(gist(&roll.place), (*comparison, roll))?;
        (earlier != *comparison && earlier.is_about_order() && comparison.is_about_order())
            .then_some((first, &**roll))
    })
}
