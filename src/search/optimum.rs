//! The best build for a goal, or what can grow for ever.

use super::build::Proof;
use super::control::Timer;
use super::formulation::{Aim, Formulation, Kept, Scale};
use super::plan::Plan;
use super::solver::{Constraint, Ending, Found, Linear, Range};
use crate::creature::Revision;
use crate::rulebook::{Game, SlotId, Subject};

/// The branches that go to making a best build plainer, or to one step of showing growth.
const TIDYING_BRANCHES: u32 = 40;
const GROWTH_BRANCHES: u32 = 400;
/// Where a goal neither has a bound nor can be shown to have none, no decision goes past this.
const HORIZON: i64 = 10_000;
/// A goal has no bound if the constraints give it none, and builds beat the plainest one by each of these
/// multiples of its value. The first is the example's. The last is skipped where it would take that many parts.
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
            if let Some((growing, found)) = self.growth(goal, plainness, timer) {
                return Optimum::Unbounded(growing, found);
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

    /// If a goal has no bound: what grows, and a build that is some way along.
    pub fn growth_of(mut self, goal: usize, timer: &Timer) -> Option<(Vec<String>, Revision)> {
        let (_, Ending::Open) = self.solve(Aim::Goal(goal), &Kept::default(), None, GROWTH_BRANCHES, timer)
        else {
            return None;
        };
        let plainness = self.plainness();
        let (growing, found) = self.growth(goal, &plainness, timer)?;
        Some((growing, self.plan.revision(&found.point)))
    }

    fn within(&self, horizon: i64) -> Vec<Constraint> {
        let open = self.model.decisions.iter().filter(|&&var| !self.model.ranges[var].is_bounded());
        open.map(|&var| Constraint::within(var.into(), Range::new(-horizon, horizon))).collect()
    }

    fn growth(&self, goal: usize, plainness: &Linear, timer: &Timer) -> Option<(Vec<String>, Found)> {
        let (Some(_), &Scale::Times(scale)) = (&self.measures[goal].sum, &self.measures[goal].scale) else {
            return None;
        };
        let plainest = |worst: f64, constraints: Vec<Constraint>| {
            let mut kept = Kept::with(constraints);
            self.keep(Aim::Goal(goal), worst, &mut kept);
            self.solve(Aim::Least(plainness), &kept, None, GROWTH_BRANCHES, &timer.afresh()).0
        };
        let first = self.goal_score(goal, &plainest(f64::INFINITY, Vec::new())?)?;
        let stride = first.abs().max((LEAST_STRIDE * scale.abs()) as f64);
        let [near, far, further, furthest] = STRIDES.map(|times| first - stride * times as f64);
        let (far, further) = (plainest(far, Vec::new())?, plainest(further, Vec::new())?);
        let at = |found: &Found, sum: &Linear| sum.range(&found.point).lo;
        let has_grown = |sum: &Linear| {
            !sum.range(&self.model.ranges.raw).is_bounded() && at(&further, sum).abs() > at(&far, sum).abs()
        };
        let game = self.task.creature.game;
        let more_parts = self.plan.parts.iter().filter(|part| has_grown(&part.count));
        let mut growing: Vec<_> = more_parts
            .map(|it| (format!("the number of {}", part_name(game, it)), it.count.clone()))
            .collect();
        if growing.is_empty() {
            plainest(furthest, Vec::new())?;
        }
        for (plan, entry) in self.plan.all_entries().filter(|it| it.1.domain.only().is_none()) {
            if let Some(amount) = entry.amount(&plan.count).filter(has_grown) {
                let way = if at(&further, &amount) < 0 { ", downwards" } else { "" };
                growing.push((format!("{}{way}", input_name(game, plan, entry.slot)), amount));
            }
        }
        // Something with a bound could pay for the first stretch, and would then be all that the example shows.
        let under_way = growing.iter().map(|(_, sum)| {
            let size = at(&further, sum);
            Constraint::within(sum.times(size.signum()), Range::at_least(size.abs().min(2 * LEAST_STRIDE)))
        });
        let example = plainest(near, under_way.collect()).unwrap_or(far);
        let mut names: Vec<String> = growing.into_iter().map(|it| it.0).collect();
        names.dedup();
        (!names.is_empty()).then_some((names, example))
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
