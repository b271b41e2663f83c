//! When a creature is sure to break a rule.

use super::folds::{Item, Weight};
use super::term::RAISED;
use super::{Ratio, Term, Translator};
use crate::diagnostic::Severity;
use crate::rulebook::{Check, Type};
use crate::search::encode::Condition;
use crate::search::task::{Rule, Task, Warnings};
use crate::source::same_name;
use crate::value::{Comparison, Figure, Value};

/// Takes each way in which a rule is broken, and whether that is only a warning to be counted.
type Take<'t, 's, 'a> = &'t mut dyn FnMut(&mut Translator<'s, 'a>, Condition, bool);

impl<'s, 'a> Translator<'s, 'a> {
    /// Rules out whatever breaks a rule of the instances from `first` on. Gives the warnings that are counted.
    pub fn require_legal(&mut self, task: &Task, first: usize) -> Vec<Condition> {
        let mut warnings = Vec::new();
        self.breaches(task, first, &mut |it, breach, is_counted| match is_counted {
            true => warnings.push(breach),
            false => it.encoder.forbid(&breach),
        });
        warnings
    }

    pub fn breaches(&mut self, task: &Task, first: usize, take: Take<'_, 's, 'a>) {
        for instance in (first..self.instances.len()).rev() {
            if instance != 0 && self.instances[instance].parent == instance {
                continue;
            }
            let is_there = self.is_there(instance);
            let take: Take = &mut |it, breach, is_counted| {
                if breach.fixed() != Some(false) {
                    take(it, is_there.and(&breach), is_counted);
                }
            };
            self.inside(instance, Vec::new(), |it| it.breaches_here(task, take));
        }
    }

    pub fn require_conditions(&mut self, task: &Task) {
        for condition in task.kept_conditions() {
            let term = self.formula(condition);
            self.encoder
                .forbid(&Condition::any([term.when(|term| term.absent().is_some()), term.when_flag(false)]));
        }
    }

    /// A term as one sum wherever it is not absent, unless it can be anything but an exact number.
    pub fn as_sum(&mut self, term: &Term) -> Option<Ratio> {
        let number =
            self.map(term, |_, term| if term.absent().is_some() { Value::ZERO.into() } else { term.clone() });
        self.summed(&number).ratio()
    }

    fn is_there(&self, instance: usize) -> Condition {
        let here = &self.instances[instance];
        if instance == 0 { Condition::ALWAYS } else { here.is_present.and(&self.is_there(here.parent)) }
    }

    fn breaches_here(&mut self, task: &Task, take: Take<'_, 's, 'a>) {
        let (game, instance) = (self.game, self.current);
        let scope = &game.scopes[self.instances[instance].scope];
        for &id in scope.checks.iter().filter(|&&check| task.heeds(check)) {
            let Check { each, condition: Some(condition), severity, .. } = &game.checks[id] else { continue };
            let mut items = Vec::new();
            match each {
                _ if self.encoder.model.is_impossible => return,
                Some(each) => self.turns(each, &Weight::ONCE, condition, &mut items),
                None => items.push(Item {
                    weight: Weight::ONCE,
                    term: self.translate(condition),
                    is_broken: false,
                }),
            }
            for Item { weight, term, .. } in
                items.into_iter().filter(|item| item.term.known() != Some(Value::NO))
            {
                let fails = term.when(|term| term.absent().is_some() || self.is_wary && term.gravity() > 0);
                take(self, weight.when.and(&fails), false);
                let is_counted = *severity == Severity::Warning && task.warnings == Warnings::Counted;
                take(self, weight.when.and(&term.when_flag(true)), is_counted);
            }
        }
        for &slot in &scope.results {
            // These seldom fail, and would need a table of every value. The evaluator judges them.
            if self.encoder.model.is_impossible
                || matches!(
                    game.definition_at(self.instances[instance].scope, slot).ty,
                    Type::Dice | Type::Text
                )
            {
                continue;
            }
            let is_stat = scope.slots[slot].is_stat;
            let fails = self
                .read(instance, slot)
                .when(|term| term.known().is_some_and(|it| it == RAISED || is_stat && it.is_failed()));
            take(self, fails, false);
        }
        let Some(written) = self.instances[instance].written.map(|it| &self.start.evaluator.instances[it])
        else {
            return;
        };
        if written.is_inherited || !task.keeps(Rule::Expectations) {
            return;
        }
        for expectation in &written.block.remarks().expectations {
            let found = self.read(instance, scope.stats[expectation.stat].slot);
            let differs = self.map(&found, |it, found| it.differs(found, &expectation.figure));
            take(self, differs.when_flag(true), false);
        }
    }

    fn differs(&mut self, found: &Term, expected: &Figure) -> Term {
        let exact = expected.number().and_then(|(real, _)| Term::from(Value::from(real.exact()?)).ratio());
        let figure = match found {
            _ if let Some((found, expected)) = found.ratio().zip(exact) => {
                return self.ordered(Comparison::Unequal, found, expected).map_or(Term::Unknown, Term::from);
            }
            Term::Text(words) => Some(Figure::Text(words.to_string())),
            Term::Known(value) if value.as_real().is_none() => self.game.tables.figure(*value),
            _ => return Term::Unknown,
        };
        Value::flag(match (figure, expected) {
            (Some(Figure::Text(found)), Figure::Text(expected)) => !same_name(&found, expected),
            (found, _) => found.as_ref() != Some(expected),
        })
        .into()
    }
}
