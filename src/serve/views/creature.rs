//! One creature's stat block, and the explanation of anything in it.

use super::{Answer, Workbench, problems};
use crate::analysis::explain::{Basis, Explanation, Reason, Traced};
use crate::diagnostic::{Code, Problem, Problems};
use crate::eval::{ROOT, Section, Tracer};
use crate::project::Address;
use crate::syntax::rules::SectionStyle;
use crate::value::Figure;
use serde::Deserialize;
use serde_json::{Value, json};

/// What to explain: a problem by its message, a fact by its place in the stat block, or else the title line.
#[derive(Deserialize)]
pub struct Question {
    file: String,
    name: String,
    problem: Option<String>,
    section: Option<String>,
    #[serde(default)]
    fact: usize,
}

pub fn sheet(workbench: &Workbench, address: Address) -> Answer {
    let project = workbench.shown();
    let (bestiary, member) = project.creature(&address)?;
    let (sheet, block) = bestiary.sheet_with(member, |evaluator| evaluator.stat_block(ROOT));
    let block = block.unwrap_or_default();
    let part_notes = block.part_notes.iter().map(|(part, notes)| format!("{part}: {notes}"));
    Ok(json!({
        "creature": address,
        "place": sheet.place.to_string(),
        "parents": bestiary.declared(member).parents().map(|parent| parent.value()).collect::<Vec<_>>(),
        "title": block.title,
        "verdict": sheet.verdict.word(),
        "warnings": sheet.tally.warnings,
        "sections": block.sections.iter().map(section).collect::<Vec<_>>(),
        "notes": sheet.creature.notes.into_iter().chain(part_notes).collect::<Vec<_>>(),
        "problems": problems(&sheet.problems),
    }))
}

pub fn explanation(workbench: &Workbench, question: Question) -> Answer {
    let project = workbench.shown();
    let (bestiary, member) = project.creature(&Address { file: question.file, name: question.name })?;
    let creature = bestiary.creature(member).map_err(Problems)?;
    let mut evaluator = Traced::run(&creature);
    let explanation = match question.problem {
        Some(message) => {
            let violations: Vec<_> = evaluator.violations().collect();
            let violation = violations
                .iter()
                .find(|violation| evaluator.word(violation).message == message)
                .ok_or_else(gone)?;
            Explanation::of_violation(&mut evaluator, violation)
        }
        None if question.section.is_none() => {
            let step = evaluator.tracer.position();
            evaluator.stat_block(ROOT).title.ok_or_else(gone)?;
            Explanation::of_step(&evaluator, step)
        }
        None => {
            let sections = evaluator.stat_block(ROOT).sections;
            let section = sections.iter().find(|section| Some(&section.title) == question.section.as_ref());
            let fact = section.and_then(|section| section.facts.get(question.fact)).ok_or_else(gone)?;
            Explanation::of_step(&evaluator, fact.step)
        }
    };
    Ok(explanation.reasons.iter().map(reason).collect())
}

fn gone() -> Problem {
    Code::Missing.says("the stat block no longer has this")
}

fn section(section: &Section) -> Value {
    let style = match section.style {
        SectionStyle::Run => "run",
        SectionStyle::List => "list",
        SectionStyle::Grid => "grid",
    };
    let facts = section.facts.iter().map(|fact| json!({"label": fact.label, "value": fact.value}));
    json!({"title": section.title, "style": style, "facts": facts.collect::<Vec<_>>()})
}

fn reason(reason: &Reason) -> Value {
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
    json!({
        "name": reason.part.as_ref().map_or_else(|| reason.name.clone(), |part| format!("{} of {part}", reason.name)),
        "value": match (&reason.basis, &reason.value) {
            (Basis::Problem(_), _) => String::new(),
            (_, value) => value.as_ref().map_or(absent.to_owned(), ToString::to_string),
        },
        "numeric": reason.value.as_ref().is_some_and(Figure::is_numeric),
        "wording": matches!(reason.value, Some(Figure::Text(_))) && reason.working.is_some(),
        "basis": basis,
        "ancestor": if let Basis::Script(ancestor) = &reason.basis { ancestor.as_deref() } else { None },
        "place": reason.place.to_string(),
        "doc": reason.doc,
        "working": reason.working.as_ref().map(|it| json!({"written": it.written, "filled": it.filled})),
        "from": reason.from.iter().map(|link| json!({"reason": link.reason, "folded": link.is_folded})).collect::<Vec<_>>(),
    })
}
