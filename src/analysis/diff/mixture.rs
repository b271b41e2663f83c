//! One version of a game, evaluated with some rules as the other version has them.

use super::{Causes, RuleChangeId};
use crate::eval::{Event, Replaceable, StandIn, Tracer};
use crate::value::Value;
use rustc_hash::{FxHashMap, FxHashSet};

/// Two sound versions can make a loop together. This deep in one, the stand-ins are dropped, so that it ends.
const DEEPEST: usize = 50_000;

/// What the other side says of each changed rule that can be carried over to one side.
#[derive(Default)]
pub struct StandIns {
    pub by_rule: FxHashMap<Replaceable, (RuleChangeId, StandIn)>,
    pub changes: FxHashSet<RuleChangeId>,
}

#[derive(Default)]
pub struct Mixture<'a> {
    pub stand_ins: Option<&'a StandIns>,
    /// The changes whose stand-ins apply.
    pub swapped: Causes,
    depth: usize,
}

impl<'a> Tracer<'a> for Mixture<'a> {
    const ON: bool = true;

    fn enter(&mut self, _: Event<'a>) {
        self.depth += 1;
    }

    fn leave(&mut self, _: Value) {
        self.depth -= 1;
    }

    fn stand_in(&self, rule: Replaceable) -> Option<&'a StandIn> {
        let (change, stand_in) = self.stand_ins?.by_rule.get(&rule)?;
        (self.depth < DEEPEST && self.swapped.contains(change)).then_some(stand_in)
    }
}
