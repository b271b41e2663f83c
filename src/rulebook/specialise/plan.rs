//! The order in which a creature or part is worked out.
//!
//! Most creatures leave most things out. So a scope has a plan for each set of omissions that it
//! often meets, in which all that follows from those omissions is already worked out.

use super::rewrite::{Omissions, Rewriter};
use super::simplify::listed;
use crate::rulebook::{Check, Expr, Fold, Game, Items, Op, Scope, ScopeId};
use crate::value::Value;
use std::cell::Cell;
use std::cmp::Reverse;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

/// Each doubles the number of plans that a scope may come to have.
const MOST_OPTIONS: usize = 10;
/// A plan takes about as long to make as it saves on this many creatures.
const USES_BEFORE_A_PLAN: u32 = 128;
/// A scope with more slots has only its general plan.
const MOST_SLOTS: usize = 1_000;

#[derive(Debug, Default)]
pub struct Plan {
    /// Slots in an order in which each seldom waits for another. One with no formula is just read.
    pub steps: Vec<(usize, Option<Expr>)>,
    pub checks: Vec<QuickCheck>,
}

/// A check, with its loop written out where the rows are few.
#[derive(Debug)]
pub struct QuickCheck {
    pub check: usize,
    pub item: Option<Value>,
    /// With none, the check runs as written.
    pub condition: Option<Expr>,
}

#[derive(Debug, Default)]
pub struct Plans {
    options: Vec<Optional>,
    /// By a bit for each option that is left out. The first assumes nothing.
    plans: Vec<(AtomicU32, OnceLock<Box<Plan>>)>,
}

/// Something that a script may leave out.
#[derive(Debug)]
enum Optional {
    Parts(ScopeId),
    Input(Range<usize>),
}

impl Plans {
    pub(super) fn new(game: &Game, scope: ScopeId) -> Self {
        let Scope { parts, inputs, required, slots, .. } = &game.scopes[scope];
        let optional =
            inputs.iter().filter(|input| !required.contains(input)).map(|&input| &game.definitions[input]);
        let mut inputs: Vec<_> =
            optional.map(|input| input.slot..input.slot + game.tables.group_size(input.keys)).collect();
        inputs.sort_by_key(|slots| Reverse(slots.len()));
        let options =
            parts.iter().copied().map(Optional::Parts).chain(inputs.into_iter().map(Optional::Input));
        let options: Vec<Optional> = options
            .take(if slots.len() <= MOST_SLOTS && game.scopes.len() <= MOST_SLOTS { MOST_OPTIONS } else { 0 })
            .collect();
        Self { plans: std::iter::repeat_with(Default::default).take(1 << options.len()).collect(), options }
    }
}

impl Game {
    /// The plan for a holder with these slots. Every plan gives the same results.
    #[inline]
    pub(crate) fn plan(
        &self,
        scope: ScopeId,
        values: &[Value],
        has_parts: impl Fn(ScopeId) -> bool,
    ) -> &Plan {
        let Scope { plans: Plans { options, plans }, quick_start, .. } = &self.scopes[scope];
        let is_left_out = |option: &Optional| match option {
            Optional::Parts(kind) => !has_parts(*kind),
            Optional::Input(slots) => values[slots.clone()] == quick_start[slots.clone()],
        };
        let left_out =
            options.iter().rev().fold(0, |bits, option| bits << 1 | usize::from(is_left_out(option)));
        let (uses, plan) = &plans[left_out];
        let is_rare = plan.get().is_none() && uses.fetch_add(1, Ordering::Relaxed) < USES_BEFORE_A_PLAN;
        let left_out = if is_rare { 0 } else { left_out };
        plans[left_out].1.get_or_init(|| Box::new(make(self, scope, left_out)))
    }
}

fn make(game: &Game, id: ScopeId, left_out: usize) -> Plan {
    let (scope, steps) = (&game.scopes[id], Cell::new(0));
    let mut omissions = Omissions::new(scope.slots.len());
    for (_, option) in scope.plans.options.iter().enumerate().filter(|(bit, _)| left_out >> bit & 1 == 1) {
        match option {
            Optional::Parts(kind) => omissions.parts.push(*kind),
            Optional::Input(slots) => omissions.inputs[slots.clone()].fill(true),
        }
    }
    let rewriter = || Rewriter::new(game, &steps, id).assuming(&omissions);
    let checks: Vec<QuickCheck> =
        scope.checks.iter().flat_map(|&check| quick_checks(rewriter(), check, &game.checks[check])).collect();

    // Each slot is visited twice: to queue what it is sure to read, and then to take its own turn.
    let mut queue: Vec<(usize, bool)> = Vec::new();
    checks
        .iter()
        .filter_map(|check| check.condition.as_ref())
        .for_each(|condition| sure_reads(condition, &mut queue));
    queue.extend(scope.always.iter().rev().map(|&slot| (slot, false)));
    let (mut seen, mut plan) = (vec![false; scope.slots.len()], Plan { steps: Vec::new(), checks });
    while let Some((slot, is_ready)) = queue.pop() {
        if is_ready {
            plan.steps.push((slot, rewriter().slot(slot)));
        } else if !std::mem::replace(&mut seen[slot], true) && scope.quick_start[slot] == Value::PENDING {
            queue.push((slot, true));
            // A default that the script overrides reads nothing.
            if !game.definitions[scope.slots[slot].definition].is_input() {
                rewriter().slot(slot).iter().for_each(|formula| sure_reads(formula, &mut queue));
            }
        }
    }
    plan
}

/// Queues the slots that a formula reads whatever their values. To work out any other could meet a fault that is never reached.
fn sure_reads(formula: &Expr, queue: &mut Vec<(usize, bool)>) {
    let mut read = |formula: &Expr| sure_reads(formula, queue);
    match &formula.op {
        Op::Slot(slot) => queue.push((*slot, false)),
        Op::Sum(terms) => terms.iter().for_each(|(_, term)| read(term)),
        Op::Arithmetic(_, both) | Op::Compare(_, both) => both.iter().for_each(read),
        Op::FindRow { rows, key } => [rows, key].into_iter().for_each(|it| read(it)),
        Op::Not(first) | Op::IsGiven(first) | Op::Cell { row: first, .. } | Op::Settled(_, first) => {
            read(first)
        }
        Op::If(parts) => read(&parts[0]),
        Op::Otherwise(both) => read(&both[0]),
        Op::Fold(Fold::Any | Fold::All | Fold::Min | Fold::Max, Items::Listed(items))
        | Op::Builtin(_, items) => items.iter().take(1).for_each(read),
        _ => {}
    }
}

fn quick_checks(mut rewriter: Rewriter, check: usize, written: &Check) -> Vec<QuickCheck> {
    let Some(condition) = &written.condition else { return Vec::new() };
    let conditions = match &written.each {
        None => Some(vec![(None, rewriter.rewrite(condition))]),
        Some(each) => rewriter.write_out(each, condition).map(|turns| {
            let both = |filter, body| condition.with(listed(&Fold::All, vec![filter, body]));
            turns.into_iter().map(|(item, filter, body)| (Some(item), both(filter, body))).collect()
        }),
    };
    let Some(conditions) = conditions else { return vec![QuickCheck { check, item: None, condition: None }] };
    let possible = conditions.into_iter().filter(|(_, condition)| condition.constant() != Some(Value::NO));
    possible.map(|(item, condition)| QuickCheck { check, item, condition: Some(condition) }).collect()
}
