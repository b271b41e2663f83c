//! How much room the checks leave: each error that is raised when one number passes another.

use super::{Evaluator, InstanceId, Tracer};
use crate::diagnostic::Severity;
use crate::rulebook::{Check, DefinitionId, Expr, Fold, HighlightTarget, Items, Op, SlotId};
use crate::value::{Comparison, Number, Value};

pub struct Margin<'a> {
    pub check: &'a Check,
    pub used: Number,
    pub most: Number,
    /// What the check would underline.
    pub subjects: Vec<Limited>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Limited {
    Slot(InstanceId, SlotId),
    Group(InstanceId, DefinitionId),
}

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    /// The margins of an instance's errors that read `when used > most`, after any other conditions that hold.
    pub fn margins(&mut self, instance: InstanceId) -> Vec<Margin<'a>> {
        let (game, mut margins) = (self.game, Vec::new());
        let checks =
            game.scopes[self.instances[instance].scope].checks.iter().map(|&check| &game.checks[check]);
        for check in checks.filter(|check| check.severity == Severity::Error) {
            let mut turn = |evaluator: &mut Self, passed: Result<(), Value>| {
                if passed.is_ok() {
                    margins.extend(evaluator.margin(check));
                }
            };
            self.aside(|it| it.inside(instance, &[], |it| it.for_each(check.each.as_ref(), &mut turn)));
        }
        margins
    }

    fn margin(&mut self, check: &'a Check) -> Option<Margin<'a>> {
        let [used, most] = self.compared(check.condition.as_ref()?)?;
        let (used, most) = (self.eval(used).as_number()?, self.eval(most).as_number()?);
        let mut subjects = Vec::new();
        for highlight in &check.highlights {
            self.for_each(highlight.each.as_ref(), |evaluator, passed| {
                if passed.is_ok() {
                    subjects.extend(evaluator.limited(&highlight.target));
                }
            });
        }
        Some(Margin { check, used, most, subjects })
    }

    /// The two sides of the `>` that a condition comes down to.
    fn compared(&mut self, condition: &'a Expr) -> Option<&'a [Expr; 2]> {
        match &condition.op {
            Op::Compare(Comparison::Greater, sides) => Some(sides),
            Op::Fold(Fold::All, Items::Listed(all)) => {
                let (last, others) = all.split_last()?;
                if others.iter().all(|other| self.eval(other) == Value::YES) {
                    self.compared(last)
                } else {
                    None
                }
            }
            _ => None,
        }
    }

    fn limited(&mut self, target: &'a HighlightTarget) -> Option<Limited> {
        match target {
            HighlightTarget::Group(instance, group) => {
                Some(Limited::Group(self.eval(instance).as_instance()?, *group))
            }
            HighlightTarget::Value(expr) => {
                let (instance, slot) = match &expr.op {
                    Op::Slot(slot) => (self.frame.instance, *slot),
                    Op::SlotOf(instance, slot) => self.address(instance, *slot, None).ok()?,
                    Op::Entry { instance, first, key } => self.address(instance, *first, Some(key)).ok()?,
                    _ => return None,
                };
                Some(Limited::Slot(instance, slot))
            }
        }
    }
}
