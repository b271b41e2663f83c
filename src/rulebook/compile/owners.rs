//! A part's `owner`, and the parts `at any depth` inside something.

use super::Compiler;
use super::names::{Binding, Resolved, Use};
use crate::diagnostic::{Code, quote};
use crate::rulebook::{CREATURE, Expr, Op, Property, ScopeId, Symbol, Type};
use crate::source::{Span, same_name};
use crate::syntax::formula::{Formula, Name, Shape};

impl Compiler<'_> {
    pub(super) fn owner_type(&self, part: ScopeId) -> Type {
        match self.game.scopes[part].owners[..] {
            [only] => Type::Instance(only),
            _ => Type::Owner(part),
        }
    }

    /// An input, let or stat of an owner that may be of several kinds. Those that lack it give a blank.
    pub(super) fn member_of_owner(&mut self, owner: Expr, part: ScopeId, name: &Name, span: Span) -> Expr {
        let (game, own) = (self.game, self.own.take());
        let mut reads = Vec::new();
        for &scope in &game.scopes[part].owners {
            let found = self.bindings_in(scope, &name.text).find(|&it| self.suits(it, Use::Value));
            if let Some(binding @ Binding::Definition(_)) = found
                && let Resolved::Value(read) =
                    self.resolved(binding, self.expr(Op::This, Type::Instance(scope), span), name.span, span)
            {
                reads.push((scope, read));
            }
        }
        self.own = own;
        if reads.is_empty() && same_name(&name.text, "name") {
            return self.expr(Op::Property(Property::Name, Box::new(owner)), Type::Text, span);
        } else if reads.is_empty() {
            let message =
                format!("no owner of a {} has a value called {}", game.scopes[part].name, quote(&name.text));
            let known: Vec<String> =
                game.scopes[part].owners.iter().flat_map(|&scope| self.names_in(scope)).collect();
            return self.fail(
                Code::UnknownName.says(message).at(self.place(name.span)).suggest(&name.text, known),
                span,
            );
        }
        let ty = Type::shared_by(reads.iter().map(|(_, read)| read));
        reads.iter().for_each(|(_, read)| self.require(read, ty));
        let slots =
            reads.iter().filter_map(
                |(scope, read)| if let Op::Slot(slot) = read.op { Some((*scope, slot)) } else { None },
            );
        self.expr(Op::SlotOfAny(Box::new(owner), slots.collect()), ty, span)
    }

    /// `bonus at any depth` is inside the nearest thing that can hold one, and `bag.bonus at any depth` inside that.
    pub(super) fn at_any_depth(&mut self, formula: &Formula, span: Span) -> Resolved {
        let (outer, name, name_span) = match &formula.shape {
            Shape::Name(name) => (None, &**name, formula.span),
            Shape::Member(outer, name) => (Some(self.value(outer, None)), &*name.text, name.span),
            _ => (None, "", formula.span),
        };
        let from = match outer.as_ref().map(|outer| outer.ty) {
            Some(Type::Instance(scope)) => scope,
            Some(Type::Unknown) => return Resolved::Value(self.unknown(span)),
            _ => self.scope,
        };
        let Some(kind) = self.game.kind_named(name, from).filter(|&kind| kind != CREATURE) else {
            let problem = Code::UnknownName
                .says("`at any depth` follows the name of a kind of part")
                .at(self.place(name_span));
            let kinds = self.game.scopes.iter().filter(|it| it.parent.is_some()).map(|it| &it.key);
            return Resolved::Value(self.fail(problem.suggest(name, kinds), span));
        };
        self.refer(Symbol::Part(kind), name_span);
        let nearest = || {
            self.enclosing()
                .find(|&scope| self.game.can_hold(scope, kind))
                .map(|scope| self.instance_of(scope, span))
        };
        match outer.or_else(nearest) {
            Some(outer) if matches!(outer.ty, Type::Instance(scope) if self.game.can_hold(scope, kind)) => {
                Resolved::Descendants(outer, kind)
            }
            _ => {
                let problem =
                    Code::WrongType.says(format!("no {} can stand inside this", self.game.scopes[kind].name));
                Resolved::Value(self.fail(problem.at(self.place(span)), span))
            }
        }
    }
}
