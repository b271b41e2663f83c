//! Errors and warnings, and what they underline.

use super::Compiler;
use super::names::{Resolved, Use};
use crate::diagnostic::{Code, Severity};
use crate::rulebook::{Check, Expr, Highlight, HighlightTarget, Op, Symbol, Type};
use crate::source::{Place, Span, normal_name};
use crate::syntax::formula::{Formula, Name, Shape, Wording};
use crate::syntax::rules::{self, Declaration};

impl Compiler<'_> {
    pub(super) fn check(&mut self, declaration: &Declaration, check: &rules::Check) -> Check {
        let (each, worded) = self.maybe_within(check.each.as_ref(), |compiler| Check {
            condition: Some(compiler.checked(&check.condition, Type::Flag)),
            ..compiler.worded(&declaration.name, &check.wording, declaration.place.clone())
        });
        Check { each, severity: check.severity, doc: declaration.doc.clone(), ..worded }
    }

    pub(super) fn raise(&mut self, code: &Name, wording: &Wording, span: Span) -> Expr {
        let may_throw = std::mem::take(&mut self.may_throw);
        let mut check = self.worded(code, wording, self.place(span));
        self.may_throw = may_throw;
        check.doc = self.own.map(|own| self.game.definitions[own].doc.clone()).unwrap_or_default();
        let locals =
            self.locals.iter().enumerate().map(|(at, it)| self.expr(Op::Local(at), it.ty, span)).collect();
        let Some(progress) = &mut self.progress else {
            return self.fail(
                Code::Syntax
                    .says("only a game's definitions and checks can raise an error")
                    .at(self.place(span)),
                span,
            );
        };
        progress.raising.extend(self.own);
        let id = progress.checks.push(check);
        self.refer(Symbol::Check(id), code.span);
        self.expr(Op::Raise(id, locals), Type::Unknown, span)
    }

    fn worded(&mut self, code: &Name, wording: &Wording, place: Place) -> Check {
        // Wording runs only for a problem that is shown, so it makes no loop long.
        let size = self.size.get();
        let highlights = wording.highlights.iter().map(|(target, each)| {
            let (each, target) = self.maybe_within(each.as_ref(), |compiler| compiler.highlight(target));
            Highlight { target, each }
        });
        let check = Check {
            highlights: highlights.collect(),
            code: normal_name(&code.text).replace(' ', "-"),
            severity: Severity::Error,
            scope: self.scope,
            each: None,
            condition: None,
            message: self.checked(&wording.message, Type::Text),
            help: wording.help.as_ref().map(|help| self.checked(help, Type::Text)),
            doc: String::new(),
            place,
        };
        self.size.set(size);
        check
    }

    fn highlight(&mut self, target: &Formula) -> HighlightTarget {
        // Only inputs are written in scripts, so here a name means the input, whatever else shares it.
        let qualified = match &target.shape {
            Shape::Name(name)
                if self.enclosing().any(|scope| self.game.scopes[scope].input(name).is_some()) =>
            {
                let input = Formula { shape: Shape::Name("input".to_owned()), span: target.span };
                &Formula {
                    shape: Shape::Member(Box::new(input), Name { text: name.clone(), span: target.span }),
                    span: target.span,
                }
            }
            _ => target,
        };
        let known = self.references.len();
        let expr = match self.find(qualified, Use::Value, None) {
            Resolved::Group(instance, group) if self.game.definitions[group].is_input() => {
                return HighlightTarget::Group(instance, group);
            }
            found => self.as_value(found, target.span),
        };
        let reads_input = self.references[known..].iter().any(|reference| {
            matches!(reference.symbol, Symbol::Definition(named) if self.game.definitions[named.definition].is_input())
        });
        let is_entry = reads_input && matches!(expr.op, Op::Slot(_) | Op::SlotOf(..) | Op::Entry { .. });
        if !is_entry && !matches!(expr.ty, Type::Instance(_) | Type::Unknown) {
            let problem = Code::WrongType
                .says("`at` names what to underline in the script, and this is not written there");
            self.problems.push(
                problem.at(self.place(target.span)).help("name an input, one key of a group, or a part"),
            );
        }
        HighlightTarget::Value(expr)
    }
}
