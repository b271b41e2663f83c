//! Finds the problems that a creature has on one side only.

use super::causes::{CauseFinder, merge};
use super::creature::CreaturePair;
use super::{Causes, PartChange, ProblemChange, RuleKind, Side, Sides, StatChange};
use crate::analysis::respelling::Respelling;
use crate::diagnostic::Severity;
use crate::eval::{Evaluator, InstanceId, ROOT, Tracer, Trigger, Violation};
use crate::limits;
use crate::rulebook::CREATURE;
use crate::value::Value;
use rustc_hash::FxBuildHasher;
use std::cmp::Reverse;
use std::hash::BuildHasher;

/// A problem is the same one while it has the same code and subject, though its figures change.
type Identity<'b> = (&'b str, Severity, u64);

fn identity<'a, 'b, T: Tracer<'a>>(
    evaluator: &Evaluator<'a, T>,
    violation: &'b Violation,
    names: &Respelling,
) -> Identity<'b> {
    let subject = match violation.trigger {
        Trigger::Check(_, item) => subject(evaluator, violation.instance, item, names),
        Trigger::Stat(slot) => {
            let stat = evaluator.game.slot_name(evaluator.instances[violation.instance].scope, slot);
            FxBuildHasher.hash_one((subject(evaluator, violation.instance, None, names), names.normal(&stat)))
        }
        Trigger::Waiver(code) => FxBuildHasher.hash_one(code),
        Trigger::Stop(_) => subject(evaluator, violation.instance, None, names),
    };
    (&violation.code, violation.severity, subject)
}

/// A hash of the part and the loop's item that a check is about, by name, so that it holds on both sides.
fn subject<'a, T: Tracer<'a>>(
    evaluator: &Evaluator<'a, T>,
    instance: InstanceId,
    item: Option<Value>,
    names: &Respelling,
) -> u64 {
    let instance = &evaluator.instances[instance];
    let part = (instance.scope != CREATURE).then(|| names.normal(&instance.block.name));
    let item = item.map(|item| evaluator.text(item).map(|text| names.normal(text)).ok_or(item));
    FxBuildHasher.hash_one((part, item))
}

fn count<'a, T: Tracer<'a>>(evaluator: &Evaluator<'a, T>, wanted: Identity, names: &Respelling) -> usize {
    evaluator.violations().filter(|violation| identity(evaluator, violation, names) == wanted).count()
}

impl<'a> CreaturePair<'a> {
    pub(super) fn compare_problems(&mut self, stats: &PartChange) -> Vec<ProblemChange> {
        let (Sides { old, new }, names) = (&self.evaluators, &self.cause_finder.pair.respelling);
        let (mut olds, mut news) = (old.violations(), new.violations());
        let is_same = loop {
            match (olds.next(), news.next()) {
                (Some(a), Some(b)) if identity(old, &a, names) == identity(new, &b, names) => {}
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
                let (code, severity, subject) = identity(&self.evaluators[side], violation, names);
                (code, severity as u8, subject)
            },
        );
        let mut unmatched: Vec<(Side, &Violation)> = pairs.into_iter().filter_map(Sides::only).collect();
        unmatched.sort_by_key(|(side, violation)| Reverse((violation.severity, *side)));
        let change = |(only, violation): (Side, &Violation)| {
            let causes = self.causes_of(only, violation, stats);
            ProblemChange { only, problem: self.evaluators[only].word(violation), causes }
        };
        unmatched.into_iter().take(limits::PROBLEMS_KEPT).map(change).collect()
    }

    fn causes_of(&mut self, only: Side, violation: &Violation, stats: &PartChange) -> Causes {
        let (finder, evaluator) = (&mut self.cause_finder, &self.evaluators[only]);
        let (pair, names) = (finder.pair, &finder.pair.respelling);
        let wanted = identity(evaluator, violation, names);
        let code = match violation.trigger {
            Trigger::Check(..) => Some(wanted.0),
            Trigger::Waiver(code) => Some(code),
            Trigger::Stat(_) | Trigger::Stop(_) => None,
        };
        let is_of_check = matches!(violation.trigger, Trigger::Check(..));
        let mut read = finder.search(|_, reader| {
            match code {
                Some(code) => reader.test_only(ROOT, code),
                None => reader.finish(ROOT),
            }
            let mut read = reader.tracer.take();
            for (instance, item, tested) in std::mem::take(&mut reader.tracer.tests) {
                if !is_of_check || subject(reader, instance, item, names) == wanted.2 {
                    merge(&mut read, &tested);
                }
            }
            read
        });
        // All that the creature read is too wide for the changes that cannot be tried one by one.
        let (own, mut stopped) =
            (&evaluator.game.scopes[evaluator.instances[violation.instance].scope], Causes::new());
        stats.gather_where(&mut stopped, &|stat| match violation.trigger {
            Trigger::Stop(_) => stat.figure[only].is_none(),
            Trigger::Stat(slot) => own.stats.iter().any(|it| it.slot == slot && it.key == stat.key),
            _ => false,
        });
        if !stopped.is_empty() {
            read.retain(|change| pair.can_swap(*change) || stopped.contains(change));
        }
        if finder.has_other_remarks() {
            merge(&mut read, &[pair.script]);
        }
        if read.len() > 1 {
            let observe = |finder: &mut CauseFinder<'a>, side, swapped| {
                if is_of_check {
                    let mixed = finder.kept_mixture(side, swapped);
                    mixed.test_only(ROOT, wanted.0);
                    return count(mixed, wanted, names);
                }
                let mut mixed = finder.mixture(side, swapped);
                mixed.finish(ROOT);
                count(&mixed, wanted, names)
            };
            let ends = Sides::each(|side| count(&self.evaluators[side], wanted, names));
            read = finder.narrow(read, ends, observe, |_, _| {});
        }
        finder.or_all(read, |rule| rule.reads_scripts() || rule.kind == RuleKind::Check)
    }
}

impl PartChange<'_> {
    fn gather_where(&self, causes: &mut Causes, is_wanted: &dyn Fn(&StatChange) -> bool) {
        self.stats.iter().filter(|stat| is_wanted(stat)).for_each(|stat| merge(causes, &stat.causes));
        self.parts.iter().for_each(|part| part.gather_where(causes, is_wanted));
    }
}
