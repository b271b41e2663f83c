//! Puts what the checks found into words, and finds the script entries to underline.

use super::findings::Finding;
use super::holder::Holder;
use super::{Evaluator, Tracer};
use crate::creature::{Block, EXPECT_FAILED};
use crate::diagnostic::{Label, Problem, Severity};
use crate::limits;
use crate::rulebook::{CREATURE, Check, Expr, Op, Spot, SpotTarget};
use crate::source::Place;
use crate::value::{Kind, Value};
use std::cmp::Reverse;
use std::sync::Arc;

/// No more entries than this are underlined for one problem.
const SPOTS_UNDERLINED: usize = 12;

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    /// What was found, in words: the worst first, then in the order of the script.
    pub fn problems(&mut self) -> Vec<Problem> {
        if self.findings.is_empty() {
            return Vec::new();
        }
        let mut findings = std::mem::take(&mut self.findings);
        findings.sort_by_key(|finding| Reverse(self.severity(finding)));
        let mut problems: Vec<Problem> =
            findings.iter().take(limits::PROBLEMS_KEPT).map(|finding| self.describe(finding)).collect();
        // A fault in a message is not the creature's.
        self.findings = findings;
        Problem::sort(&mut problems);
        problems.sort_by_key(|problem| Reverse(problem.severity));
        problems
    }

    pub(super) fn describe(&mut self, finding: &Finding<'a>) -> Problem {
        let (holder, severity) = (finding.holder(), self.severity(finding));
        let Holder { block, creature, .. } = self.holders[holder];
        let mut problem = match finding {
            Finding::Raised { check, locals, .. } => self.inside(holder, locals, |evaluator| {
                evaluator.describe_check(&evaluator.game.checks[*check], severity)
            }),
            Finding::Unexpected(_, expectation, value) => {
                let stat = self.game.scopes[block.scope].stats[expectation.stat].key.replace('_', " ");
                let subject =
                    if block.scope == CREATURE { stat } else { format!("the {stat} of {}", block.name) };
                let found =
                    self.figure(*value).map_or("does not apply".to_owned(), |figure| format!("is {figure}"));
                let problem = Problem::new(
                    severity,
                    EXPECT_FAILED,
                    format!("{subject} {found}, where {} is expected", expectation.figure),
                );
                problem
                    .at(block.place(expectation.span))
                    .help("`statwright explain` shows where the figure comes from")
            }
            Finding::UnusedWaiver(_, waiver) => {
                let stops_stats = self
                    .game
                    .checks
                    .iter()
                    .any(|check| check.code == waiver.code && check.condition.is_none());
                let why = if stops_stats {
                    "keeps stats from being worked out, so it cannot be waived"
                } else {
                    "is waived, but the creature does not break that rule"
                };
                Problem::new(severity, "unused-waiver", format!("{} {why}", waiver.code))
                    .at(waiver.place.clone())
                    .help("remove the waiver")
            }
            Finding::Fault(_, problem) => (**problem).clone(),
        };
        if let Some(waiver) = self.waiver(finding) {
            problem.help = Some(waiver.reason.clone());
        }
        let is_own = |place: &Place| {
            Arc::ptr_eq(&place.source, creature.own.source)
                && creature.own.whole.range().contains(&(place.span.start as usize))
        };
        match problem.place() {
            Some(place) if is_own(place) => problem,
            Some(_) if severity == Severity::Fatal => {
                problem.label(self.place(holder), format!("while working out {}", creature.own.name))
            }
            Some(place) if place.file().starts_with("--") => {
                problem.label(creature.place(), format!("applied to {}", creature.own.name))
            }
            _ => problem.label(creature.place(), format!("inherited by {}", creature.own.name)),
        }
    }

    fn describe_check(&mut self, check: &'a Check, severity: Severity) -> Problem {
        let mut problem = Problem::new(severity, check.code.clone(), self.message(&check.message));
        problem.help = check
            .help
            .as_ref()
            .map(|help| self.eval(help))
            .and_then(|help| self.text(help).map(str::to_owned));
        for spot in &check.spots {
            self.underline(spot, &mut problem);
        }
        match &mut problem.labels[..] {
            [] => return problem.at(self.place(self.frame.holder)),
            // One entry shows its own value; several are told apart by theirs.
            [only] => only.text.clear(),
            _ => {}
        }
        problem
    }

    /// A message keeps its words even where one of its values is absent.
    fn message(&mut self, message: &'a Expr) -> String {
        let pieces = if let Op::Text(pieces) = &message.op { pieces } else { std::slice::from_ref(message) };
        let mut text = String::with_capacity(message.place.span.range().len());
        for piece in pieces {
            if self.write_piece(&mut text, piece, message) == Err(Value::BLANK) {
                text.push('?');
            }
        }
        text
    }

    fn underline(&mut self, spot: &'a Spot, problem: &mut Problem) {
        let (SpotTarget::Value(target) | SpotTarget::Group(target, _)) = &spot.target;
        self.for_each(spot.each.as_ref(), target, |evaluator, _| {
            let found = evaluator.locate(&spot.target).filter(|_| problem.labels.len() < SPOTS_UNDERLINED);
            problem.labels.extend(found.map(|(place, text)| Label { place, text }));
        });
    }

    /// The script entry that a spot names, and its value if that is a number.
    fn locate(&mut self, target: &'a SpotTarget) -> Option<(Place, String)> {
        let (holder, slot) = match target {
            SpotTarget::Group(holder, group) => {
                let holder = self.eval(holder).index(Kind::Holder)?;
                let Holder { block, creature, scope, .. } = self.holders[holder];
                let find = |block: &Block| {
                    block
                        .groups
                        .iter()
                        .find(|(written, _)| written == group)
                        .map(|(_, span)| block.place(*span))
                };
                return Some((
                    if scope == CREATURE { creature.layers().rev().find_map(find) } else { find(block) }?,
                    String::new(),
                ));
            }
            SpotTarget::Value(expr) => match &expr.op {
                Op::Slot(slot) => (self.frame.holder, *slot),
                Op::SlotOf(holder, slot) => self.address(holder, *slot, None).ok()?,
                Op::Entry { holder, first, key } => self.address(holder, *first, Some(key)).ok()?,
                _ => {
                    return self.eval(expr).index(Kind::Holder).map(|part| (self.place(part), String::new()));
                }
            },
        };
        let value = self.read(holder, slot);
        if let Some(part) = value.index(Kind::Holder) {
            return Some((self.place(part), String::new()));
        }
        let (block, given) = self.given(holder, slot)?;
        Some((
            block.place(given.span),
            value.as_number().map(|number| number.to_string()).unwrap_or_default(),
        ))
    }
}
