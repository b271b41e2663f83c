//! A task as a model for the solver, and the search for its best build.

use super::Outcome;
use super::build::Proof;
use super::control::{Progress, Timer};
use super::encode::Condition;
use super::plan::Plan;
use super::solver::{Constraint, Ending, Found, Linear, Model, Objective, Range, Solver};
use super::space::Space;
use super::start::Start;
use super::survey::{narrowest, survey};
use super::task::{Goal, Task};
use super::translate::{Term, Translator, View};
use crate::rulebook::{ScopeId, SlotId};
use crate::value::{Figure, Real, Value};

/// How often a model is made, at most. Each time, the bounds from the last one let more be followed.
const PASSES: usize = 3;

#[derive(Clone)]
pub struct Formulation<'a> {
    pub task: Task<'a>,
    pub plan: Plan,
    pub model: Model,
    pub measures: Vec<Measure>,
    /// No more than the number of warnings, if those are counted.
    pub warnings: Linear,
    /// A kind of part of which the rules may allow more copies than the model has.
    pub cut_short: Option<ScopeId>,
}

/// A goal in the model, turned so that less is better.
#[derive(Clone)]
pub struct Measure {
    /// There is none if the goal cannot be followed.
    pub sum: Option<Linear>,
    pub scale: Scale,
    /// That the goal has a value.
    needs: Constraint,
}

#[derive(Clone)]
pub enum Scale {
    /// The sum is the goal times this.
    Times(i64),
    /// The sum is the goal's place among these, which are all that it can be.
    Order(Vec<f64>),
}

#[derive(Clone, Copy)]
pub enum Aim<'s> {
    Least(&'s Linear),
    Goal(usize),
    FewestWarnings,
}

/// What earlier searches have won, and later ones must not give up.
#[derive(Clone, Default)]
pub struct Kept {
    pub constraints: Vec<Constraint>,
    most_warnings: Option<usize>,
    /// A goal, and its worst score.
    goal: Option<(usize, f64)>,
}

impl Kept {
    pub fn with(constraints: Vec<Constraint>) -> Self {
        Self { constraints, ..Self::default() }
    }
}

impl<'a> Formulation<'a> {
    /// There is none if it is plain already that no build is legal.
    pub fn new(task: Task<'a>) -> Option<Self> {
        let mut start = Start::new(&task);
        let space = Space::new(&task, &mut start);
        let mut plan = survey(&space, &mut start)?;
        let mut passes = 0;
        loop {
            let mut translator = Translator::new(&mut start, View::Whole);
            let warnings = lay_out_legal(&mut translator, &space, &mut plan);
            let warnings = warnings.iter().map(|warning| translator.encoder.indicator(warning)).sum();
            let measures = task.goals.iter().map(|goal| Measure::of(goal, &mut translator)).collect();
            let lacked_bounds = translator.encoder.lacked_bounds;
            let mut model = translator.encoder.finish();
            let ranges = narrowest(&model, &plan)?;
            passes += 1;
            if lacked_bounds
                && passes < PASSES
                && let Some(narrower) = narrowed(&plan, &ranges)
            {
                plan = narrower;
                continue;
            }
            model.decisions.iter().for_each(|&var| model.ranges[var] = ranges[var.index()]);
            let cut_short = plan
                .parts
                .iter()
                .find(|it| it.is_last_tried && it.count.range(&ranges).hi > 0)
                .map(|it| it.scope);
            return Some(Self { task: task.clone(), plan, model, measures, warnings, cut_short });
        }
    }

    /// The best build for one aim, from a known one if there is any. It stops after so many branches.
    pub fn solve(
        &self,
        aim: Aim,
        kept: &Kept,
        known: Option<&Found>,
        branches: u32,
        timer: &Timer,
    ) -> (Option<Found>, Ending) {
        let (sum, goal) = match aim {
            Aim::Least(sum) => (Some(sum), None),
            Aim::Goal(goal) => (self.measures[goal].sum.as_ref(), Some(goal)),
            Aim::FewestWarnings => (Some(&self.warnings), None),
        };
        let more: Vec<Constraint> =
            kept.constraints.iter().chain(goal.map(|it| &self.measures[it].needs)).cloned().collect();
        let solver = Solver::new(&self.model, &more, sum.into_iter().flat_map(Linear::vars));
        let Some(domains) = solver.start() else { return (None, Ending::Exhausted) };
        let best = std::cell::RefCell::new(None);
        let judge = &mut |point: &[Range]| {
            let (score, figure) = self.score(aim, kept, point)?;
            if best.borrow().as_ref().is_none_or(|(least, _)| score < *least) {
                best.replace(Some((score, figure)));
            }
            Some(score)
        };
        let mut left = branches;
        let proceed = &mut || {
            if timer.is_alone && goal.is_some() {
                timer.control.tell(Progress::Best(best.borrow().as_ref().and_then(|it| it.1.clone())));
            }
            left = left.saturating_sub(1);
            left > 0 && timer.proceed()
        };
        solver.minimize(domains, known, Objective { sum, judge, proceed })
    }

    /// Each aim in turn, with none of the earlier ones given up.
    pub(super) fn solve_in_order(&self, aims: &[Aim], timer: &Timer) -> Outcome {
        let (mut best, mut kept, mut is_proved) = (None, Kept::default(), true);
        for &aim in aims {
            if best.is_some() && matches!(aim, Aim::Least(sum) if sum.terms.is_empty()) {
                continue;
            }
            let (found, ending) = self.solve(aim, &kept, best.as_ref(), u32::MAX, timer);
            is_proved &= ending == Ending::Exhausted;
            let Some(found) = found else { break };
            self.keep(aim, found.score, &mut kept);
            best = Some(found);
        }
        match (best, self.proof(is_proved)) {
            (Some(best), proof) => Outcome::Found(self.plan.revision(&best.point), proof),
            (None, Proof::Proved) => Outcome::Impossible,
            (None, proof) => Outcome::NotFound(proof),
        }
    }

    /// What a search shows, if it has ended by itself or if it has not.
    pub fn proof(&self, is_exhausted: bool) -> Proof {
        match self.cut_short {
            _ if !is_exhausted => Proof::Unproved,
            Some(kind) => Proof::CutShort(self.task.creature.game.scopes[kind].key.clone()),
            None => Proof::Proved,
        }
    }

    /// That the creature, or some part of a kind, has this row in a slot.
    pub fn has(&self, scope: ScopeId, slot: SlotId, row: Value) -> Constraint {
        Constraint::within(self.holders(scope, slot, row), Range::at_least(1))
    }

    /// Whether that is ruled out whatever else the creature has.
    pub fn lacks(&self, scope: ScopeId, slot: SlotId, row: Value) -> bool {
        self.holders(scope, slot, row) == 0.into()
    }

    fn holders(&self, scope: ScopeId, slot: SlotId, row: Value) -> Linear {
        let entries =
            self.plan.all_entries().filter(|(plan, entry)| (plan.scope, entry.slot) == (scope, slot));
        entries.filter_map(|(plan, entry)| entry.holders(&plan.count, row)).sum()
    }

    pub fn goal_score(&self, goal: usize, found: &Found) -> Option<f64> {
        Some(self.score(Aim::Goal(goal), &Kept::default(), &found.point)?.0)
    }

    pub fn keep(&self, aim: Aim, score: f64, kept: &mut Kept) {
        let sum = match aim {
            Aim::Least(sum) => Some(sum),
            Aim::Goal(goal) => {
                kept.goal = Some((goal, score));
                kept.constraints.push(self.measures[goal].needs.clone());
                self.measures[goal].sum.as_ref()
            }
            Aim::FewestWarnings => {
                kept.most_warnings = Some(score as usize);
                Some(&self.warnings)
            }
        };
        let range = Range::holding(None, Some(score.floor() as i128));
        kept.constraints.extend(sum.map(|sum| Constraint::within(sum.clone(), range)));
    }

    /// The evaluator's word on a point, with the goal's value if that is the aim.
    fn score(&self, aim: Aim, kept: &Kept, point: &[Range]) -> Option<(f64, Option<Figure>)> {
        let goal = if let Aim::Goal(goal) = aim { Some(goal) } else { kept.goal.map(|it| it.0) };
        let assessment = self.task.assess(&self.plan.revision(point), goal)?;
        let of_goal = match goal {
            Some(goal) => self.measures[goal].score(&self.task.goals[goal], assessment.goal.as_ref()?)?,
            None => 0.0,
        };
        if kept.goal.is_some_and(|(_, worst)| of_goal > worst)
            || kept.most_warnings.is_some_and(|most| assessment.warnings > most)
        {
            return None;
        }
        let score = match aim {
            Aim::Least(sum) => sum.range(point).lo as f64,
            Aim::Goal(_) => of_goal,
            Aim::FewestWarnings => assessment.warnings as f64,
        };
        Some((score, assessment.goal))
    }
}

/// Lays out a whole creature, and rules out what the task does. Gives the warnings that are counted.
pub fn lay_out_legal(translator: &mut Translator, space: &Space, plan: &mut Plan) -> Vec<Condition> {
    translator.lay_out(plan, 0);
    for scope in space.kinds() {
        let chosen =
            || plan.parts.iter().filter(|part| part.scope == scope && !translator.is_free(part.instance));
        let range = space.count(scope, chosen().filter(|part| part.written().is_some()).count());
        let total = chosen().map(|part| part.count.clone()).sum();
        translator.encoder.model.require(Constraint::within(total, range));
    }
    for part in plan.parts.iter_mut().filter(|part| part.written().is_none()) {
        for entry in part.entries.iter_mut().filter(|entry| entry.unwritten.is_none()) {
            entry.unwritten =
                translator.unchosen(part.instance, entry.slot).known().filter(|it| !it.is_absent());
            entry.before = entry.unwritten.unwrap_or(entry.before);
        }
    }
    translator.require_conditions(space.task);
    translator.require_legal(space.task, 0)
}

/// The plan within these ranges, if they take anything from it.
fn narrowed(plan: &Plan, ranges: &[Range]) -> Option<Plan> {
    let (mut plan, mut has_changed) = (plan.clone(), false);
    for part in &mut plan.parts {
        let copies = part.copies.meet(part.count.range(ranges));
        has_changed |= std::mem::replace(&mut part.copies, copies) != copies;
        if copies.hi == 0 {
            part.rule_out();
        }
    }
    has_changed |= plan.narrow(ranges);
    plan.parts.retain(|part| part.written().is_some() || part.copies.hi > 0);
    has_changed.then_some(plan)
}

impl Measure {
    fn of(goal: &Goal, translator: &mut Translator) -> Self {
        let (term, sign) = (translator.formula(&goal.formula), if goal.is_maximized { -1 } else { 1 });
        let is_absent = translator.encoder.indicator(&term.when(|term| term.absent().is_some()));
        let needs = Constraint::within(is_absent, Range::only(0));
        if let Some(ratio) = translator.as_sum(&term) {
            return Self {
                sum: Some(ratio.sum.times(sign)),
                scale: Scale::Times(sign * ratio.denominator),
                needs,
            };
        }
        // Odds are no sum, but the best of a list of them is the one with the best place in it.
        let size = |term: &Term| Some(term.known()?.as_real()?.to_f64() * sign as f64);
        let cases = || term.cases().filter(|case| case.1.absent().is_none());
        let Some(mut sizes) = cases().map(|case| size(case.1)).collect::<Option<Vec<f64>>>() else {
            return Self { sum: None, scale: Scale::Times(sign), needs };
        };
        sizes.sort_by(f64::total_cmp);
        let placed = cases().filter_map(|(when, term)| {
            Some(translator.encoder.indicator(when).times(place_among(&sizes, size(term)?)))
        });
        Self { sum: Some(placed.sum()), scale: Scale::Order(sizes), needs }
    }

    fn score(&self, goal: &Goal, figure: &Figure) -> Option<f64> {
        let (real, _) = figure.number()?;
        Some(match &self.scale {
            Scale::Times(factor) => real.times(Real::from(*factor)).to_f64(),
            Scale::Order(sizes) => {
                place_among(sizes, if goal.is_maximized { -real.to_f64() } else { real.to_f64() }) as f64
            }
        })
    }
}

fn place_among(sizes: &[f64], size: f64) -> i64 {
    sizes.partition_point(|&other| other < size) as i64
}
