//! One question for the search: a creature, what may change in it, and what must hold.

use crate::creature::{Creature, Revision};
use crate::diagnostic::Severity;
use crate::eval::{Evaluator, NoTrace, ROOT, Trigger};
use crate::rulebook::{CheckId, Expr, Op, SlotId, Subject, Type};
use crate::value::{Figure, Value};

#[derive(Clone)]
pub struct Task<'a> {
    pub creature: &'a Creature<'a>,
    pub subjects: &'a [Subject],
    /// The creature's inputs that stay, whatever the subjects.
    pub pinned: Vec<SlotId>,
    pub conditions: &'a [Expr],
    pub goals: &'a [Goal],
    pub excused: Vec<Rule>,
    pub warnings: Warnings,
    /// Whether parts may come and go, and have the words of their phrases changed.
    pub changes_parts: bool,
    pub formulas: Formulas,
}

/// What may become of an input that a script gives by a formula.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Formulas {
    Kept,
    /// The creature may override an ancestor's. That deletes nothing.
    OwnKept,
    Replaced,
}

/// Something that a build must keep to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Check(CheckId),
    /// One of the task's conditions.
    Condition(usize),
    /// The range of one of the game's choices.
    Range(usize),
    Expectations,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Warnings {
    Ignored,
    Counted,
    Forbidden,
}

pub struct Goal {
    pub formula: Expr,
    pub is_maximized: bool,
}

/// What the evaluator says of a build that keeps to the rules.
pub struct Assessment {
    pub warnings: usize,
    pub goal: Option<Figure>,
}

impl Goal {
    /// A roll counts as its mean.
    pub fn new(mut formula: Expr, is_maximized: bool) -> Self {
        if formula.ty == Type::Dice {
            formula = Expr {
                ty: Type::Number,
                place: formula.place.clone(),
                op: Op::MeanOfRoll(Box::new(formula)),
            };
        }
        Self { formula, is_maximized }
    }
}

impl<'a> Task<'a> {
    /// Any legal build. The inputs that are overridden stay.
    pub fn new(creature: &'a Creature<'a>, subjects: &'a [Subject]) -> Self {
        Self {
            creature,
            subjects,
            pinned: creature.overrides().flat_map(|block| &block.given).map(|given| given.slot).collect(),
            conditions: &[],
            goals: &[],
            excused: Vec::new(),
            warnings: Warnings::Ignored,
            changes_parts: true,
            formulas: Formulas::Replaced,
        }
    }

    pub fn keeps(&self, rule: Rule) -> bool {
        !self.excused.contains(&rule)
    }

    pub fn heeds(&self, id: CheckId) -> bool {
        let check = &self.creature.game.checks[id];
        let matters = check.severity != Severity::Warning || self.warnings != Warnings::Ignored;
        matters && self.keeps(Rule::Check(id)) && !self.creature.waivers.contains_key(&check.code)
    }

    pub fn kept_conditions(&self) -> impl Iterator<Item = &'a Expr> {
        self.conditions.iter().enumerate().filter(|it| self.keeps(Rule::Condition(it.0))).map(|it| it.1)
    }

    /// Evaluates a build, and one of the goals. Gives nothing if the build will not do.
    pub fn assess(&self, revision: &Revision, goal: Option<usize>) -> Option<Assessment> {
        let creature = self.creature.revised(revision, self.keeps(Rule::Expectations));
        let mut evaluator = Evaluator::<NoTrace>::run(&creature);
        let mut warnings = 0;
        for violation in evaluator.violations() {
            match (violation.trigger, violation.severity) {
                (Trigger::Waiver(_) | Trigger::Stat(_), Severity::Warning) | (_, Severity::Waived) => {}
                (Trigger::Check(check, _), _) if !self.heeds(check) => {}
                (_, Severity::Warning) if self.warnings != Warnings::Forbidden => warnings += 1,
                _ => return None,
            }
        }
        if self.kept_conditions().any(|condition| evaluator.evaluate(ROOT, condition) != Value::YES) {
            return None;
        }
        let Some(goal) = goal else { return Some(Assessment { warnings, goal: None }) };
        let value = evaluator.evaluate(ROOT, &self.goals[goal].formula);
        Some(Assessment { warnings, goal: Some(evaluator.figure(value)?) })
    }
}
