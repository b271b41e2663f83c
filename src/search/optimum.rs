//! The best build for a goal, or what can grow for ever.

use super::build::Proof;
use super::control::Timer;
use super::formulation::{Aim, Formulation, Kept, Scale};
use super::plan::Plan;
use super::solver::{Constraint, Ending, Found, Linear, Range};
use crate::rulebook::{Game, SlotId, Subject};

/// The branches that go to making a best build plainer, or to one step of showing growth.
const TIDYING_BRANCHES: u32 = 40;
const GROWTH_BRANCHES: u32 = 400;
/// Where a goal neither has a bound nor can be shown to have none, no decision goes past this.
const HORIZON: i64 = 10_000;
/// A goal has no bound if the constraints give it none, and builds beat the plainest one by each of these
/// multiples of its value. The last is skipped where it would take that many parts.
const STRIDES: [i64; 4] = [1, 30, 300, 100_000];
/// The least that counts as the plainest build's value.
const LEAST_STRIDE: i64 = 10;

pub enum Optimum {
    Best(Found, Proof),
    /// With what grows, and a build that is some way along.
    Unbounded(Vec<String>, Found),
    Impossible,
    NotFound(Proof),
}

impl Formulation<'_> {
    /// A sum that is least for the build with the fewest and smallest changes.
    pub fn plainness(&mut self) -> Linear {
        let it = self.distances();
        [
            it.removed.times(8),
            it.added.times(8),
            it.reworded.times(4),
            it.entries.times(2),
            it.switches,
            it.points,
        ]
        .into_iter()
        .sum()
    }

    pub fn optimum(&self, goal: usize, plainness: &Linear, timer: &Timer) -> Optimum {
        let (aim, mut kept) = (Aim::Goal(goal), Kept::default());
        let (mut found, ending) = self.solve(aim, &kept, None, u32::MAX, timer);
        if ending == Ending::Open {
            if let Some(growth) = self.growth(goal, plainness, timer) {
                return growth;
            }
            kept.constraints = self.within(HORIZON);
            found = self.solve(aim, &kept, found.as_ref(), u32::MAX, timer).0.or(found);
        }
        let proof = self.proof(ending == Ending::Exhausted);
        let Some(found) = found else {
            return if proof == Proof::Proved { Optimum::Impossible } else { Optimum::NotFound(proof) };
        };
        self.keep(aim, found.score, &mut kept);
        // A proved answer must not depend on the time that is left.
        let (plainer, _) =
            self.solve(Aim::Least(plainness), &kept, Some(&found), TIDYING_BRANCHES, &timer.afresh());
        Optimum::Best(plainer.unwrap_or(found), proof)
    }

    fn within(&self, horizon: i64) -> Vec<Constraint> {
        let open = self.model.decisions.iter().filter(|&&var| !self.model.ranges[var].is_bounded());
        open.map(|&var| Constraint::within(var.into(), Range::new(-horizon, horizon))).collect()
    }

    fn growth(&self, goal: usize, plainness: &Linear, timer: &Timer) -> Option<Optimum> {
        let (Some(_), &Scale::Times(scale)) = (&self.measures[goal].sum, &self.measures[goal].scale) else {
            return None;
        };
        let plainest = |worst: f64| {
            let mut kept = Kept::default();
            self.keep(Aim::Goal(goal), worst, &mut kept);
            self.solve(Aim::Least(plainness), &kept, None, GROWTH_BRANCHES, timer).0
        };
        let first = self.goal_score(goal, &plainest(f64::INFINITY)?)?;
        let stride = first.abs().max((LEAST_STRIDE * scale.abs()) as f64);
        let builds = STRIDES[..3].iter().map(|&times| plainest(first - stride * times as f64));
        let [near, far, further] = <[Found; 3]>::try_from(builds.collect::<Option<Vec<_>>>()?).ok()?;
        let mut growing = Vec::new();
        let has_grown = |sum: &Linear| {
            let [far, further] = [&far, &further].map(|it| sum.range(&it.point).lo.abs());
            !sum.range(&self.model.ranges.raw).is_bounded() && further > far
        };
        let game = self.task.creature.game;
        let more_parts = self.plan.parts.iter().filter(|part| has_grown(&part.count));
        growing.extend(more_parts.map(|part| format!("the number of {}", part_name(game, part))));
        if growing.is_empty() {
            plainest(first - stride * STRIDES[3] as f64)?;
        }
        for (plan, entry) in self.plan.all_entries() {
            if let Some(amount) =
                entry.amount(&plan.count).filter(|it| entry.domain.only().is_none() && has_grown(it))
            {
                let way = if amount.range(&further.point).lo < 0 { ", downwards" } else { "" };
                growing.push(format!("{}{way}", input_name(game, plan, entry.slot)));
            }
        }
        growing.dedup();
        (!growing.is_empty()).then_some(Optimum::Unbounded(growing, near))
    }
}

fn part_name(game: &Game, part: &Plan) -> String {
    let kind = &game.scopes[part.scope].name;
    part.naming_row(game).map_or(kind.clone(), |row| format!("{kind}: {}", game.tables.rows[row].name))
}

fn input_name(game: &Game, plan: &Plan, slot: SlotId) -> String {
    let input = game.named_at(plan.scope, slot);
    Subject::Input(input.definition, input.position).name(game)
}
