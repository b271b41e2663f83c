//! Finds the problems that a creature has on one side only.

use super::causes::merge;
use super::creature::CreaturePair;
use super::{Causes, PartChange, ProblemChange, Side, Sides, StatChange};
use crate::diagnostic::Severity;
use crate::eval::{Evaluator, InstanceId, Tracer, Trigger, Violation};
use crate::limits;
use crate::rulebook::CREATURE;
use crate::source::name_hash;
use crate::value::Value;
use rustc_hash::FxBuildHasher;
use std::cmp::Reverse;
use std::hash::BuildHasher;

/// A problem is the same one while it has the same code and subject, though its figures change.
pub type Identity<'b> = (&'b str, Severity, u64);

pub fn identity<'a, 'b, T: Tracer<'a>>(
    evaluator: &Evaluator<'a, T>,
    violation: &'b Violation,
) -> Identity<'b> {
    let subject = match violation.trigger {
        Trigger::Check(_, item) => subject(evaluator, violation.instance, item),
        Trigger::Stat(slot) => {
            let stat = evaluator.game.slot_name(evaluator.instances[violation.instance].scope, slot);
            subject(evaluator, violation.instance, None) ^ name_hash(&stat).rotate_left(1)
        }
        Trigger::Waiver(code) => name_hash(code),
        Trigger::Stop(_) => subject(evaluator, violation.instance, None),
    };
    (&violation.code, violation.severity, subject)
}

/// A hash of the part and the loop's item that a check is about, by name, so that it holds on both sides.
pub fn subject<'a, T: Tracer<'a>>(
    evaluator: &Evaluator<'a, T>,
    instance: InstanceId,
    item: Option<Value>,
) -> u64 {
    let instance = &evaluator.instances[instance];
    let part = (instance.scope != CREATURE).then(|| name_hash(&instance.block.name));
    let item = item.map(|item| evaluator.text(item).map(name_hash).ok_or(item));
    FxBuildHasher.hash_one((part, item))
}

impl CreaturePair<'_> {
    pub(super) fn compare_problems(&mut self, stats: &PartChange) -> Vec<ProblemChange> {
        let Sides { old, new } = &self.evaluators;
        let (mut olds, mut news) = (old.violations(), new.violations());
        let is_same = loop {
            match (olds.next(), news.next()) {
                (Some(a), Some(b)) if identity(old, &a) == identity(new, &b) => {}
                (a, b) => break a.is_none() && b.is_none(),
            }
        };
        drop((olds, news));
        if is_same {
            return Vec::new();
        }
        let violations: Sides<Vec<Violation>> =
            Sides::each(|side| self.evaluators[side].violations().collect());
        let pairs = Sides::pair_up(
            |side| &violations[side],
            |side, violation| {
                let (code, severity, subject) = identity(&self.evaluators[side], violation);
                (code, severity as u8, subject)
            },
        );
        let mut unmatched: Vec<(Side, &Violation)> = pairs.into_iter().filter_map(Sides::only).collect();
        unmatched.sort_by_key(|(side, violation)| Reverse((violation.severity, *side)));
        let change = |(only, violation): (Side, &Violation)| {
            let mut causes =
                self.cause_finder.of_violation(only, identity(&self.evaluators[only], violation));
            // What a formula failed to find leaves no step, so the stats that it stopped must say.
            if causes.is_empty() {
                let evaluator = &self.evaluators[only];
                let own = &evaluator.game.scopes[evaluator.instances[violation.instance].scope].stats;
                stats.gather_where(&mut causes, &|stat| match violation.trigger {
                    Trigger::Stop(_) => stat.figure[only].is_none(),
                    Trigger::Stat(slot) => own.iter().any(|it| it.slot == slot && it.key == stat.key),
                    _ => false,
                });
            }
            if causes.is_empty() {
                causes = self.cause_finder.of_everything();
            }
            ProblemChange { only, problem: self.evaluators[only].word(violation), causes }
        };
        unmatched.into_iter().take(limits::PROBLEMS_KEPT).map(change).collect()
    }
}

impl PartChange<'_> {
    fn gather_where(&self, causes: &mut Causes, is_wanted: &dyn Fn(&StatChange) -> bool) {
        self.stats.iter().filter(|stat| is_wanted(stat)).for_each(|stat| merge(causes, &stat.causes));
        self.parts.iter().for_each(|part| part.gather_where(causes, is_wanted));
    }
}
