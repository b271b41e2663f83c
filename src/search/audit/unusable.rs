//! Rows that no legal creature can take.

use super::{Auditor, Finding, FindingKind, shown};
use crate::creature::Revision;
use crate::diagnostic::Severity;
use crate::eval::{Evaluator, NoTrace};
use crate::rulebook::{CREATURE, Definition, RowId, ScopeId, Subject, Type};
use crate::search::formulation::{Aim, Formulation, Kept};
use crate::search::solver::Ending;
use crate::search::task::{Rule, Task};
use std::collections::BTreeSet;

const BRANCHES: u32 = 2_000;

impl Auditor<'_> {
    /// Everything may change here, even what is held fixed, and not only what the builder chooses.
    pub(super) fn unusable_rows(&mut self) {
        let game = self.game();
        let scopes: Vec<ScopeId> =
            [CREATURE].into_iter().chain(game.scopes[CREATURE].parts.iter().copied()).collect();
        let inputs = scopes.iter().flat_map(|&scope| game.scopes[scope].inputs.iter().copied());
        let subjects = inputs
            .clone()
            .map(|input| Subject::Input(input, None))
            .chain(scopes[1..].iter().map(|&it| Subject::Part(it)));
        let subjects: Vec<Subject> = subjects.collect();
        let mut wanted: Vec<(&Definition, RowId)> = Vec::new();
        for input in inputs.map(|input| &game.definitions[input]).filter(|input| input.keys.is_none()) {
            let is_pinned = input.scope == CREATURE && self.task.pinned.contains(&input.slot);
            if let (Type::Row(table), false) = (input.ty, is_pinned) {
                wanted.extend(game.tables.rows_of(table).iter().map(|&row| (input, row)));
            }
        }
        // The builder's own task is far smaller, and soon shows most rows in use.
        let is_own_row = |input: &Definition| input.scope == CREATURE && matches!(input.ty, Type::Row(_));
        let own_rows = subjects
            .iter()
            .filter(|it| matches!(it, Subject::Input(input, _) if is_own_row(&game.definitions[*input])));
        let plain: Vec<Subject> = own_rows.chain(self.task.subjects).copied().collect();
        for frame in self.frames.iter().rev() {
            let creature = self.task.creature.revised(frame, false);
            let task = Task { creature: &creature, subjects: &plain, ..self.task.clone() };
            if let Some(formulation) = (!wanted.is_empty()).then(|| Formulation::new(task)).flatten() {
                let mut is_used = self
                    .control
                    .each(&wanted, |&row| self.can_take(&formulation, row, wanted.len()) == Some(true))
                    .into_iter();
                wanted.retain(|_| is_used.next() != Some(true));
            }
        }
        let task = Task { subjects: &subjects, pinned: Vec::new(), ..self.unranged() };
        let Some(formulation) = (!wanted.is_empty()).then(|| Formulation::new(task.clone())).flatten() else {
            return;
        };
        let answers = self.control.each(&wanted, |&row| self.can_take(&formulation, row, wanted.len()));
        for (&(input, row), answer) in wanted.iter().zip(answers) {
            let finding = (answer == Some(false)).then(|| self.unusable(input, row)).flatten();
            self.unanswered += usize::from(answer.is_none());
            self.findings.extend(finding);
        }
    }

    /// Gives nothing if that is not settled.
    fn can_take(
        &self,
        formulation: &Formulation,
        (input, row): (&Definition, RowId),
        searches: usize,
    ) -> Option<bool> {
        let kept = Kept::with(vec![formulation.has(input.scope, input.slot, row.into())]);
        match formulation.solve(Aim::Least(&0.into()), &kept, None, BRANCHES, &self.control.timer(searches)) {
            (Some(_), _) => Some(true),
            (None, Ending::Exhausted)
                if formulation.cut_short.is_none()
                    || formulation.lacks(input.scope, input.slot, row.into()) =>
            {
                Some(false)
            }
            (None, _) => None,
        }
    }

    /// With a creature that takes the row, and is legal but for as few rules as may be. There is none for a
    /// part that the builder cannot write.
    fn unusable(&self, input: &Definition, row: RowId) -> Option<Finding> {
        let (game, timer) = (self.game(), self.control.timer(usize::MAX));
        let creature = self.task.creature.revised(self.frames.last()?, false);
        let owner = if input.scope == CREATURE {
            Subject::Input(game.scopes[CREATURE].slots[input.slot].definition, None)
        } else {
            Subject::Part(input.scope)
        };
        let subjects = [self.task.subjects, &[owner]].concat();
        let attempt = |excused: Vec<Rule>| {
            let task = Task { creature: &creature, subjects: &subjects, excused, ..self.task.clone() };
            let mut formulation = Formulation::new(task)?;
            let (plainness, kept) = (
                formulation.plainness(),
                Kept::with(vec![formulation.has(input.scope, input.slot, row.into())]),
            );
            let (found, _) =
                formulation.solve(Aim::Least(&plainness), &kept, None, BRANCHES / 10, &timer.afresh());
            Some(formulation.plan.revision(&found?.point))
        };
        let checks: Vec<Rule> =
            game.checks.indices().filter(|&check| self.task.heeds(check)).map(Rule::Check).collect();
        let forced = || {
            let inputs = vec![(input.slot, row.into())];
            (input.scope == CREATURE).then(|| Revision { inputs, ..Revision::default() })
        };
        let revision = checks
            .iter()
            .find_map(|&check| attempt(vec![check]))
            .or_else(|| attempt(checks.clone()))
            .or_else(forced)?;
        let taker = creature.revised(&revision, false);
        let evaluator = Evaluator::<NoTrace>::run(&taker);
        let codes: BTreeSet<String> = evaluator
            .violations()
            .filter(|it| it.severity >= Severity::Error)
            .map(|it| it.code.into_owned())
            .collect();
        if codes.is_empty() {
            return None;
        }
        let choice = match game.scopes[input.scope].phrase[..] {
            [word] if std::ptr::eq(&game.definitions[word], input) => game.scopes[input.scope].name.clone(),
            _ => Subject::Input(game.scopes[input.scope].slots[input.slot].definition, None).name(game),
        };
        let row = game.tables.rows[row].name.clone();
        let script = shown(
            &Task { creature: &creature, ..self.task.clone() },
            [(revision.clone(), format!("With {row}"))],
        );
        Some(Finding {
            kind: FindingKind::Unusable { choice, row, codes: codes.into_iter().collect() },
            script,
        })
    }
}
