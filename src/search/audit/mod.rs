//! `audit`: what a game's rules allow, whether or not anyone has written it.

mod dominance;
mod extremes;
mod unusable;

use super::build::{Build, Proof};
use super::control::Control;
use super::frames::frames;
use super::task::{Rule, Task};
use super::{request, script};
use crate::creature::{Creature, Revision};
use crate::diagnostic::Problem;
use crate::rulebook::{CREATURE, Expr, Game, Op, Preference, ScopeId, SlotId, Stat, Type};
use crate::value::Figure;
use std::sync::atomic::{AtomicUsize, Ordering};

pub struct Audit {
    /// Each combination of the required and suggested inputs, as names and values. One with no legal build is left out.
    pub settings: Vec<Setting>,
    pub findings: Vec<Finding>,
    /// How many questions had no answer in time. Findings may be missing for that.
    pub unanswered: usize,
}

pub struct Setting {
    pub inputs: Vec<(String, Figure)>,
    pub extremes: Vec<Extreme>,
}

/// The best legal value of one stat, within the builder's ranges.
pub struct Extreme {
    pub key: String,
    pub label: String,
    pub is_highest: bool,
    /// There is none if it has no bound.
    pub value: Option<Figure>,
    pub proof: Proof,
    pub script: String,
}

pub struct Finding {
    pub kind: FindingKind,
    /// A whole script that shows it.
    pub script: String,
}

pub enum FindingKind {
    /// The cost falls without end as this goes on, where the builder's range does not stop it.
    Refund { growing: Vec<String> },
    /// These stats pass any bound as this goes on.
    Unbounded { stats: Vec<String>, growing: Vec<String> },
    /// In any legal creature, the cheaper row can stand for the dearer, and no stat is the worse for it.
    Dominated { choice: String, dearer: String, cheaper: String, saving: Figure },
    /// No legal creature has this row here. With the codes of the errors in the script.
    Unusable { choice: String, row: String, codes: Vec<String> },
}

/// The creature is one from nothing, with any inputs that are to be held fixed. `vary` is as in a request to build.
pub fn audit(creature: &Creature, vary: &[String], control: &Control) -> Result<Audit, Vec<Problem>> {
    let subjects = request::subjects(creature.game, vary)?;
    let task = Task { excused: vec![Rule::Expectations], ..Task::new(creature, &subjects) };
    let frames = frames(&task).map_err(|problem| vec![problem])?;
    let timeouts = AtomicUsize::new(0);
    let counting = Control { timeouts: Some(&timeouts), ..*control };
    let mut auditor = Auditor { task, frames, control, findings: Vec::new(), unanswered: 0 };
    let settings = auditor.extremes();
    // For these, a search that runs out of time looks like one that finds nothing wrong.
    auditor.control = &counting;
    auditor.refunds();
    auditor.unbounded_stats();
    auditor.dominated_rows();
    auditor.control = control;
    auditor.unusable_rows();
    let unanswered = auditor.unanswered + timeouts.load(Ordering::Relaxed);
    Ok(Audit { settings, findings: auditor.findings, unanswered })
}

struct Auditor<'a> {
    task: Task<'a>,
    /// After the extremes are found, only those that have a legal build.
    frames: Vec<Revision>,
    control: &'a Control<'a>,
    findings: Vec<Finding>,
    unanswered: usize,
}

impl<'a> Auditor<'a> {
    fn game(&self) -> &'a Game {
        self.task.creature.game
    }

    /// The same task with none of the builder's ranges, which are advice and no rules.
    fn unranged(&self) -> Task<'a> {
        let ranges = (0..self.game().builder.choices.len()).map(Rule::Range);
        Task { excused: self.task.excused.iter().copied().chain(ranges).collect(), ..self.task.clone() }
    }
}

/// A script of builds, each with its name.
fn shown(task: &Task, builds: impl IntoIterator<Item = (Revision, String)>) -> String {
    let builds: Vec<Build> =
        builds.into_iter().map(|(revision, name)| Build::of(task, revision, None, &name)).collect();
    script(task.creature, &builds)
}

/// Which way a stat is better. The cost and the budget are neither.
fn preference(game: &Game, scope: ScopeId, slot: SlotId) -> Preference {
    let builder = &game.builder;
    let is_it = |formula: &Expr| scope == CREATURE && matches!(formula.op, Op::Slot(read) if read == slot);
    match builder.preferences.iter().find(|it| (it.0, it.1) == (scope, slot)) {
        Some(&(.., preference)) => preference,
        None if builder.cost.iter().chain(&builder.budget).any(is_it) => Preference::Neither,
        None => Preference::High,
    }
}

/// The creature's stats that are numbers or rolls, and better one way. Each has a formula that reads it.
fn measured_stats(game: &Game) -> Vec<(&Stat, Expr, Preference)> {
    let stats = game.scopes[CREATURE].stats.iter().filter_map(|stat| {
        let (definition, preference) =
            (game.definition_at(CREATURE, stat.slot), preference(game, CREATURE, stat.slot));
        let formula = Expr {
            op: Op::Slot(stat.slot),
            ty: definition.ty.in_formulas(),
            place: definition.place.clone(),
        };
        let is_measured =
            preference != Preference::Neither && [Type::Number, Type::Dice].contains(&formula.ty);
        is_measured.then_some((stat, formula, preference))
    });
    stats.collect()
}
