//! How far each stat can go, and what has no end.

use super::{Auditor, Extreme, Finding, FindingKind, Setting, measured_stats, shown};
use crate::creature::Revision;
use crate::rulebook::{CREATURE, Preference, Subject};
use crate::search::build::Proof;
use crate::search::formulation::Formulation;
use crate::search::optimum::Optimum;
use crate::search::task::{Goal, Rule, Task};

/// Of the stats that one refund pays for, only so many get a creature: the rest would look the same.
const STATS_SHOWN: usize = 2;

impl Auditor<'_> {
    fn goals(&self) -> Vec<Goal> {
        let stats = measured_stats(self.game()).into_iter();
        stats.map(|(_, formula, preference)| Goal::new(formula, preference == Preference::High)).collect()
    }

    pub(super) fn extremes(&mut self) -> Vec<Setting> {
        let (game, goals) = (self.game(), self.goals());
        let results = self.control.each(&self.frames, |frame| self.extremes_in(frame, &goals));
        let mut settings = Vec::new();
        for (frame, result) in std::mem::take(&mut self.frames).into_iter().zip(results) {
            let Some((extremes, unanswered)) = result else { continue };
            let input = |&(slot, value): &_| {
                Some((game.definition_at(CREATURE, slot).name.clone(), game.tables.figure(value)?))
            };
            settings.push(Setting { inputs: frame.inputs.iter().filter_map(input).collect(), extremes });
            self.unanswered += unanswered;
            self.frames.push(frame);
        }
        settings
    }

    /// With how many had no answer. Gives nothing if no build is legal in the frame.
    fn extremes_in(&self, frame: &Revision, goals: &[Goal]) -> Option<(Vec<Extreme>, usize)> {
        let creature = self.task.creature.revised(frame, false);
        let task = Task { creature: &creature, goals, ..self.task.clone() };
        let mut formulation = Formulation::new(task.clone())?;
        let (plainness, mut extremes, mut unanswered) = (formulation.plainness(), Vec::new(), 0);
        for (goal, (stat, ..)) in measured_stats(self.game()).into_iter().enumerate() {
            let timer = self.control.timer(goals.len() * self.frames.len());
            let (found, proof, is_bounded) = match formulation.optimum(goal, &plainness, &timer) {
                Optimum::Best(found, proof) => (found, proof, true),
                Optimum::Unbounded(_, found) => (found, Proof::Proved, false),
                Optimum::Impossible => continue,
                Optimum::NotFound(_) => {
                    unanswered += 1;
                    continue;
                }
            };
            let (revision, is_highest) = (formulation.plan.revision(&found.point), goals[goal].is_maximized);
            let value = task.assess(&revision, Some(goal)).and_then(|it| it.goal).filter(|_| is_bounded);
            let name = format!("{} {}", if is_highest { "Highest" } else { "Lowest" }, stat.label);
            let (key, label, script) =
                (stat.key.clone(), stat.label.clone(), shown(&task, [(revision, name)]));
            extremes.push(Extreme { key, label, is_highest, value, proof, script });
        }
        (goals.is_empty() || !extremes.is_empty() || unanswered > 0).then_some((extremes, unanswered))
    }

    /// Lifts the range of one choice at a time, and asks whether the cost then falls without end.
    pub(super) fn refunds(&mut self) {
        let (game, Some(cost), Some(frame)) = (self.game(), &self.game().builder.cost, self.frames.last())
        else {
            return;
        };
        let (goals, creature) = ([Goal::new(cost.clone(), false)], self.task.creature.revised(frame, false));
        let choices = self.every_choice();
        let results = self.control.each(&choices, |&(choice, is_extra)| {
            let mut subjects = self.task.subjects.to_vec();
            subjects.extend(is_extra.then_some(choice));
            let lifted = game
                .builder
                .choices
                .iter()
                .enumerate()
                .filter(|it| it.1.subject == choice)
                .map(|it| Rule::Range(it.0));
            let excused = self.task.excused.iter().copied().chain(lifted).collect();
            let task = Task {
                creature: &creature,
                subjects: &subjects,
                goals: &goals,
                excused,
                ..self.task.clone()
            };
            let (growing, revision) =
                Formulation::new(task.clone())?.growth_of(0, &self.control.timer(choices.len()))?;
            Some((growing, shown(&task, [(revision, "Endless Refund".to_owned())])))
        });
        let mut seen = Vec::new();
        for (growing, script) in results.into_iter().flatten() {
            if !seen.contains(&growing) {
                seen.push(growing.clone());
                self.findings.push(Finding { kind: FindingKind::Refund { growing }, script });
            }
        }
    }

    /// What the builder may choose, and then what else a player could buy: each kind of part, and each group
    /// of whole numbers. Those say that they are extra.
    fn every_choice(&self) -> Vec<(Subject, bool)> {
        let game = self.game();
        let groups =
            game.scopes[CREATURE].inputs.iter().filter(|&&input| game.definitions[input].keys.is_some());
        let others = groups
            .map(|&input| Subject::Input(input, None))
            .chain(game.scopes[CREATURE].parts.iter().map(|&it| Subject::Part(it)));
        let others = others.filter(|it| !self.task.subjects.contains(it)).map(|it| (it, true));
        self.task.subjects.iter().map(|&it| (it, false)).chain(others).collect()
    }

    pub(super) fn unbounded_stats(&mut self) {
        let (goals, stats) = (self.goals(), measured_stats(self.game()));
        let Some(frame) = self.frames.last() else { return };
        let creature = self.task.creature.revised(frame, false);
        let task = Task { creature: &creature, goals: &goals, ..self.unranged() };
        let Some(formulation) = Formulation::new(task.clone()) else { return };
        let indices: Vec<usize> = (0..goals.len()).collect();
        let results = self
            .control
            .each(&indices, |&goal| formulation.clone().growth_of(goal, &self.control.timer(goals.len())));
        // One finding holds all the stats that the same refund pays for.
        let mut groups: Vec<(Vec<String>, Vec<String>, Vec<_>)> = Vec::new();
        for ((stat, ..), (growing, revision)) in
            stats.iter().zip(results).filter_map(|(stat, it)| Some((stat, it?)))
        {
            let is_refund = |name: &String| {
                self.findings
                    .iter()
                    .any(|it| matches!(&it.kind, FindingKind::Refund { growing } if growing.contains(name)))
            };
            let growing = if growing.iter().any(is_refund) || growing.len() > 1 && !self.findings.is_empty() {
                Vec::new()
            } else {
                growing
            };
            let index = groups.iter().position(|group| group.0 == growing).unwrap_or(groups.len());
            groups.extend((index == groups.len()).then(|| (growing, Vec::new(), Vec::new())));
            groups[index].1.push(stat.label.clone());
            groups[index].2.push((revision, format!("Endless {}", stat.label)));
        }
        for (growing, stats, builds) in groups {
            self.findings.push(Finding {
                kind: FindingKind::Unbounded { stats, growing },
                script: shown(&task, builds.into_iter().take(STATS_SHOWN)),
            });
        }
    }
}
