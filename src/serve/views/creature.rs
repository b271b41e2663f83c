//! One creature's stat block, and the explanation of anything in it.

use super::problems::{self, Problem};
use super::{Answer, Standing, Workbench, owned};
use crate::analysis::explain::{self, Basis, Explanation, Traced};
use crate::diagnostic::{self, Code, Problems};
use crate::eval::{self, ROOT, Tracer};
use crate::project::Address;
use crate::syntax::rules::SectionStyle;
use crate::value::Figure;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What to explain: a problem by its message, a fact by its section, or else the title line.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct Question {
    file: String,
    name: String,
    problem: Option<String>,
    section: Option<String>,
    /// Its place among the section's facts, or among the problems with that message.
    nth: Option<usize>,
}

#[derive(Serialize, TS)]
pub struct Sheet {
    creature: Address,
    place: String,
    parents: Vec<String>,
    title: Option<String>,
    #[serde(flatten)]
    standing: Standing,
    sections: Vec<Section>,
    notes: Vec<String>,
    problems: Vec<Problem>,
}

#[derive(Serialize, TS)]
struct Section {
    title: String,
    style: &'static str,
    facts: Vec<Fact>,
}

#[derive(Serialize, TS)]
struct Fact {
    label: Option<String>,
    value: String,
}

#[derive(Serialize, TS)]
pub struct Reason {
    name: String,
    value: String,
    numeric: bool,
    /// Whether it only puts other values into words.
    wording: bool,
    basis: &'static str,
    ancestor: Option<String>,
    place: String,
    doc: String,
    working: Option<Working>,
    from: Vec<ReasonLink>,
}

#[derive(Serialize, TS)]
struct Working {
    written: String,
    filled: String,
}

#[derive(Serialize, TS)]
struct ReasonLink {
    reason: usize,
    folded: bool,
}

pub fn sheet(workbench: &Workbench, address: Address) -> Answer<Sheet> {
    let project = workbench.shown();
    let (bestiary, member) = project.creature(&address)?;
    let (sheet, block) = bestiary.sheet_with(member, |evaluator| evaluator.stat_block(ROOT));
    let block = block.unwrap_or_default();
    let part_notes = block.part_notes.iter().map(|(part, notes)| format!("{part}: {notes}"));
    Ok(Sheet {
        creature: address,
        place: sheet.place.to_string(),
        parents: owned(bestiary.declared(member).parents().map(|parent| parent.value())),
        title: block.title.clone(),
        standing: (sheet.verdict, sheet.tally).into(),
        sections: block.sections.iter().map(section).collect(),
        notes: sheet.creature.notes.into_iter().chain(part_notes).collect(),
        problems: problems::each(&sheet.problems),
    })
}

pub fn explanation(workbench: &Workbench, question: Question) -> Answer<Vec<Reason>> {
    let project = workbench.shown();
    let (bestiary, member) = project.creature(&Address { file: question.file, name: question.name })?;
    let creature = bestiary.creature(member).map_err(Problems)?;
    let (mut evaluator, nth) = (Traced::run(&creature), question.nth.unwrap_or(0));
    let explanation = match question.problem {
        Some(message) => {
            let violations: Vec<_> = evaluator.violations().collect();
            let mut alike: Vec<_> = violations.iter().map(|it| (evaluator.word(it), it)).collect();
            alike.retain(|(problem, _)| problem.message == message);
            alike.sort_by(|(a, _), (b, _)| a.order().cmp(&b.order()));
            Explanation::of_violation(&mut evaluator, alike.get(nth).ok_or_else(gone)?.1)
        }
        None if question.section.is_none() => {
            let step = evaluator.tracer.position();
            evaluator.stat_block(ROOT).title.ok_or_else(gone)?;
            Explanation::of_step(&evaluator, step)
        }
        None => {
            let sections = evaluator.stat_block(ROOT).sections;
            let section = sections.iter().find(|section| Some(&section.title) == question.section.as_ref());
            let fact = section.and_then(|section| section.facts.get(nth)).ok_or_else(gone)?;
            Explanation::of_step(&evaluator, fact.step)
        }
    };
    Ok(explanation.reasons.into_iter().map(reason).collect())
}

fn gone() -> diagnostic::Problem {
    Code::Missing.says("the stat block no longer has this")
}

fn section(section: &eval::Section) -> Section {
    let style = match section.style {
        SectionStyle::Run => "run",
        SectionStyle::List => "list",
        SectionStyle::Grid => "grid",
    };
    let facts =
        section.facts.iter().map(|fact| Fact { label: fact.label.clone(), value: fact.value.clone() });
    Section { title: section.title.clone(), style, facts: facts.collect() }
}

fn reason(reason: explain::Reason) -> Reason {
    let basis = match &reason.basis {
        Basis::Rule => "rule",
        Basis::Condition => "condition",
        Basis::Script(None) => "script",
        Basis::Script(Some(_)) => "inherited",
        Basis::Default => "default",
        Basis::Cell => "table",
        Basis::Ruling => "ruling",
        Basis::Problem(_) => "check",
    };
    let absent = if reason.has_failed { "cannot be worked out" } else { "does not apply" };
    Reason {
        name: reason.part.map_or_else(|| reason.name.clone(), |part| format!("{} of {part}", reason.name)),
        value: match (&reason.basis, &reason.value) {
            (Basis::Problem(_), _) => String::new(),
            (_, value) => value.as_ref().map_or(absent.to_owned(), ToString::to_string),
        },
        numeric: reason.value.as_ref().is_some_and(Figure::is_numeric),
        wording: matches!(reason.value, Some(Figure::Text(_))) && reason.working.is_some(),
        basis,
        ancestor: if let Basis::Script(ancestor) = reason.basis { ancestor } else { None },
        place: reason.place.to_string(),
        doc: reason.doc,
        working: reason.working.map(|it| Working { written: it.written, filled: it.filled }),
        from: reason
            .from
            .iter()
            .map(|link| ReasonLink { reason: link.reason, folded: link.is_folded })
            .collect(),
    }
}
