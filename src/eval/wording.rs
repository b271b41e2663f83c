//! Puts what the checks found into words, and finds the script entries to underline.

use super::findings::Finding;
use super::instance::Instance;
use super::{Evaluator, ROOT, Tracer};
use crate::creature::{Block, EXPECT_FAILED};
use crate::diagnostic::{Label, Problem, Severity};
use crate::limits;
use crate::rulebook::{CREATURE, Check, Expr, Highlight, HighlightTarget, Op};
use crate::source::Place;
use crate::value::Figure;
use std::cmp::Reverse;
use std::sync::Arc;

pub(super) const PLUS_SIGN: &str = "plus-sign";
pub(super) const DROPPED_ENTRIES: &str = "dropped-entries";

/// No more entries than this are underlined for one problem.
const LABELS_KEPT: usize = 12;

impl<'a, T: Tracer<'a>> Evaluator<'a, T> {
    /// What was found, in words: the worst first, then in the order of the script.
    pub fn problems(&mut self) -> Vec<Problem> {
        if self.findings.is_empty() {
            return Vec::new();
        }
        let mut findings = std::mem::take(&mut self.findings);
        findings.sort_by_key(|finding| Reverse(self.severity(finding)));
        let mut problems: Vec<Problem> = self.aside(|evaluator| {
            findings.iter().take(limits::PROBLEMS_KEPT).map(|it| evaluator.describe(it)).collect()
        });
        self.findings = findings;
        Problem::sort(&mut problems);
        problems.sort_by_key(|problem| Reverse(problem.severity));
        problems
    }

    pub(super) fn describe(&mut self, finding: &Finding<'a>) -> Problem {
        let (instance, severity) = (finding.instance(), self.severity(finding));
        let Instance { block, creature, .. } = self.instances[instance];
        let mut problem = match finding {
            Finding::Raised { check, locals, .. } => self.inside(instance, locals, |evaluator| {
                evaluator.describe_check(&evaluator.game.checks[*check], severity)
            }),
            Finding::Unexpected(_, expectation, value) => {
                let stat = self.game.scopes[block.scope].stats[expectation.stat].key.replace('_', " ");
                let subject =
                    if block.scope == CREATURE { stat } else { format!("the {stat} of {}", block.name) };
                let found =
                    self.figure(*value).map_or("does not apply".to_owned(), |figure| format!("is {figure}"));
                // Odds are pinned to the decimals that are written, which a fraction would hide.
                let written = block.source.slice(expectation.span).split_once(':').map(|it| it.1.trim());
                let is_of_odds = matches!(self.figure(*value), Some(Figure::Chance(_) | Figure::Mean(_)));
                let expected =
                    written.filter(|_| is_of_odds).map_or(expectation.figure.to_string(), str::to_owned);
                let problem = Problem::new(
                    severity,
                    EXPECT_FAILED,
                    format!("{subject} {found}, where {expected} is expected"),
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
            Finding::PlusSign(_, written, given) => {
                let value = self.read(instance, given.slot);
                let number = self.figure(value).map(|figure| figure.to_string()).unwrap_or_default();
                let name = self.game.slot_name(block.scope, given.slot).replace('_', " ");
                Problem::new(
                    severity,
                    PLUS_SIGN,
                    format!("`+{number}` sets {name} to {number}, in place of what it inherits"),
                )
                .at(written.place(given.span))
                .help(format!("write `+= {number}` to add to it, or `{number}` to set it"))
            }
            Finding::DroppedEntries(_, replaced, _) => {
                let lost = self.dropped(block, replaced).join(", ");
                let message =
                    format!("{} replaces the inherited one whole, and so loses: {lost}", block.name);
                Problem::new(severity, DROPPED_ENTRIES, message)
                    .at(block.place(block.head))
                    .label(replaced.place(replaced.head), "the inherited one")
                    .help("write those here too; `= inherited` keeps a value as it was")
            }
            Finding::Fault(_, problem) => (**problem).clone(),
        };
        if let Some(waiver) = self.waiver(finding) {
            problem.help = Some(waiver.reason.clone());
        }
        if let (Some(first), true) = (problem.labels.first_mut(), block.scope != CREATURE) {
            first.part = Some(block.name.as_ref().into());
        }
        let is_own = |place: &Place| {
            Arc::ptr_eq(&place.source, creature.own.source)
                && creature.own.whole.range().contains(&(place.span.start as usize))
        };
        let first = self.instances[ROOT].creature;
        if first.named.iter().any(|(_, named)| std::ptr::eq(named, creature)) {
            return problem.met_for(first.place(), format!("{} names {}", first.own.name, creature.own.name));
        }
        match problem.place() {
            Some(place) if is_own(place) => problem,
            Some(_) if severity == Severity::Fatal => {
                problem.met_for(self.place(instance), format!("while working out {}", creature.own.name))
            }
            Some(place) if place.source.is_argument() => {
                problem.met_for(creature.place(), format!("applied to {}", creature.own.name))
            }
            _ if block.granted_by.is_some() => {
                problem.met_for(creature.place(), format!("granted to {}", creature.own.name))
            }
            _ => problem.met_for(creature.place(), format!("inherited by {}", creature.own.name)),
        }
    }

    fn describe_check(&mut self, check: &'a Check, severity: Severity) -> Problem {
        let mut problem = Problem::new(severity, check.code.clone(), self.message(&check.message));
        problem.help = check
            .help
            .as_ref()
            .map(|help| self.eval(help))
            .and_then(|help| self.text(help).map(str::to_owned));
        for highlight in &check.highlights {
            self.underline(highlight, &mut problem);
        }
        match &mut problem.labels[..] {
            [] => return problem.at(self.place(self.frame.instance)),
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
            if self.write_piece(&mut text, piece, message).is_err() {
                text.push('?');
            }
        }
        text
    }

    fn underline(&mut self, highlight: &'a Highlight, problem: &mut Problem) {
        self.for_each(highlight.each.as_ref(), |evaluator, passed| {
            if passed.is_err() || problem.labels.len() >= LABELS_KEPT {
                return;
            }
            let found = evaluator.locate(&highlight.target);
            problem.labels.extend(found.map(|(place, text)| Label::new(place, text)));
        });
    }

    /// The script entry that a highlight names, and its value if that is a number.
    fn locate(&mut self, target: &'a HighlightTarget) -> Option<(Place, String)> {
        let (instance, slot) = match target {
            HighlightTarget::Group(instance, group) => {
                let instance = self.eval(instance).as_instance()?;

                let find = |block: &Block| {
                    block
                        .groups
                        .iter()
                        .find(|(written, _)| written == group)
                        .map(|(_, span)| block.place(*span))
                };
                return Some((self.layers(instance).rev().find_map(find)?, String::new()));
            }
            HighlightTarget::Value(expr) => match &expr.op {
                Op::Slot(slot) => (self.frame.instance, *slot),
                Op::SlotOf(instance, slot) => self.address(instance, *slot, None).ok()?,
                Op::Entry { instance, first, key } => self.address(instance, *first, Some(key)).ok()?,
                _ => {
                    return self.eval(expr).as_instance().map(|part| (self.place(part), String::new()));
                }
            },
        };
        let value = self.read(instance, slot);
        if let Some(part) = value.as_instance() {
            return Some((self.place(part), String::new()));
        }
        let (block, given) = self.given(instance, slot)?;
        Some((
            block.place(given.span),
            value.as_number().map(|number| number.to_string()).unwrap_or_default(),
        ))
    }
}
