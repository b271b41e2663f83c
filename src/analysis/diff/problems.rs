//! Finds the problems that a creature has on one side only.

use super::causes::merge;
use super::creature::CreaturePair;
use super::{Causes, PartChange, ProblemChange, Side, Sides, StatChange};
use crate::diagnostic::Severity;
use crate::eval::{Breach, Evaluator, Ground, HolderId, Tracer};
use crate::limits;
use crate::rulebook::CREATURE;
use crate::source::name_hash;
use crate::value::Value;
use rustc_hash::FxBuildHasher;
use std::cmp::Reverse;
use std::hash::BuildHasher;

/// A problem is the same one while it has the same code and subject, though its figures change.
pub type Identity<'b> = (&'b str, Severity, u64);

pub fn identity<'a, 'b, T: Tracer<'a>>(evaluator: &Evaluator<'a, T>, breach: &'b Breach) -> Identity<'b> {
    let subject = match breach.ground {
        Ground::Check(_, item) => subject(evaluator, breach.holder, item),
        Ground::Stat(slot) => {
            let stat = evaluator.game.slot_name(evaluator.holders[breach.holder].scope, slot);
            subject(evaluator, breach.holder, None) ^ name_hash(&stat).rotate_left(1)
        }
        Ground::Waiver(code) => name_hash(code),
        Ground::Stop(_) => subject(evaluator, breach.holder, None),
    };
    (&breach.code, breach.severity, subject)
}

/// A hash of the part and the loop's item that a check is about, by name, so that it holds on both sides.
pub fn subject<'a, T: Tracer<'a>>(
    evaluator: &Evaluator<'a, T>,
    holder: HolderId,
    item: Option<Value>,
) -> u64 {
    let holder = &evaluator.holders[holder];
    let part = (holder.scope != CREATURE).then(|| name_hash(&holder.block.name));
    let item = item.map(|item| evaluator.text(item).map(name_hash).ok_or(item));
    FxBuildHasher.hash_one((part, item))
}

impl CreaturePair<'_> {
    pub(super) fn compare_problems(&mut self, stats: &PartChange) -> Vec<ProblemChange> {
        let Sides { old, new } = &self.evaluators;
        let (mut olds, mut news) = (old.breaches(), new.breaches());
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
        let breaches: Sides<Vec<Breach>> = Sides::each(|side| self.evaluators[side].breaches().collect());
        let pairs = Sides::pair_up(
            |side| &breaches[side],
            |side, breach| {
                let (code, severity, subject) = identity(&self.evaluators[side], breach);
                (code, severity as u8, subject)
            },
        );
        let mut unmatched: Vec<(Side, &Breach)> = pairs.into_iter().filter_map(Sides::only).collect();
        unmatched.sort_by_key(|(side, breach)| Reverse((breach.severity, *side)));
        let change = |(only, breach): (Side, &Breach)| {
            let mut causes = self.detective.of_breach(only, identity(&self.evaluators[only], breach));
            // What a formula failed to find leaves no step, so the stats that it stopped must say.
            if causes.is_empty() {
                let evaluator = &self.evaluators[only];
                let own = &evaluator.game.scopes[evaluator.holders[breach.holder].scope].stats;
                stats.gather_where(&mut causes, &|stat| match breach.ground {
                    Ground::Stop(_) => stat.figure[only].is_none(),
                    Ground::Stat(slot) => own.iter().any(|it| it.slot == slot && it.key == stat.key),
                    _ => false,
                });
            }
            if causes.is_empty() {
                causes = self.detective.of_everything();
            }
            ProblemChange { only, problem: self.evaluators[only].word(breach), causes }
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
