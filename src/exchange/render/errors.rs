//! Carries problems through minijinja, and gives its own errors a place and advice.

use crate::diagnostic::{Code, Problem, closest, quote};
use crate::limits;
use crate::source::{Place, Source, Span};
use minijinja::{Error, ErrorKind};
use std::collections::BTreeSet;
use std::error::Error as _;

pub fn fail(problem: Problem) -> Error {
    Error::new(ErrorKind::InvalidOperation, problem.message.clone()).with_source(problem)
}

/// `keys` gives the names that a template could have meant.
pub fn word(outer: &Error, keys: impl FnOnce() -> BTreeSet<String>) -> Problem {
    // An error in an included template is wrapped once for each `include`.
    let chain: Vec<&Error> = std::iter::successors(Some(outer), |&it| it.source()?.downcast_ref()).collect();
    let (error, place) = (chain[chain.len() - 1], chain.iter().rev().find_map(|error| place_of(error)));
    let said =
        error.detail().map_or_else(|| error.kind().to_string(), |it| format!("{}: {it}", error.kind()));
    let mut problem =
        match (error.source().and_then(|source| source.downcast_ref::<Problem>()), error.kind()) {
            (Some(problem), _) => problem.clone(),
            (_, ErrorKind::UndefinedError) => undefined(said, place.as_ref(), &keys()),
            (_, ErrorKind::SyntaxError | ErrorKind::BadEscape) => {
                Code::Syntax.says(error.detail().unwrap_or(&said))
            }
            (
                _,
                ErrorKind::UnknownFilter
                | ErrorKind::UnknownTest
                | ErrorKind::UnknownFunction
                | ErrorKind::UnknownMethod,
            ) => Code::UnknownName.says(said),
            (_, ErrorKind::OutOfFuel) => {
                Code::TooLarge.says("this template takes too many steps").help("look for loops inside loops")
            }
            (_, ErrorKind::WriteFailure) => Code::TooLarge
                .says(format!("this document is larger than {} MiB", limits::DOCUMENT_BYTES >> 20)),
            _ => Code::CannotEvaluate.says(said),
        };
    if let Some(place) = place {
        problem = problem.at(place);
        problem.labels.rotate_right(1);
        problem.replacement = None;
    }
    problem
}

fn undefined(said: String, place: Option<&Place>, keys: &BTreeSet<String>) -> Problem {
    let written = place.map_or("", Place::text);
    let words = written.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| word.len() > 2);
    let mut slips = words
        .filter(|word| !keys.contains(*word))
        .filter_map(|word| closest(word, keys.iter().map(String::as_str)));
    let problem = Code::UnknownName.says(said);
    match slips.next_back() {
        Some(meant) => problem.help(format!("did you mean {}?", quote(meant))),
        None if written.split('.').next() == Some("creature") => {
            problem.help("`creature` needs a single one: add `--each`, or `--creature NAME`")
        }
        None if matches!(written.split('.').next(), Some("game" | "tables")) && !keys.contains("tables") => {
            problem.help("`game` and `tables` need creatures of a single game; `games` has them all")
        }
        None => problem.help("`statwright show --format json` shows the keys of a creature"),
    }
}

fn place_of(error: &Error) -> Option<Place> {
    let source = Source::new(error.name()?, error.template_source()?);
    let span = match error.range() {
        Some(range) if source.text().get(range.clone()).is_some() => Span::new(range.start, range.end),
        _ => source.line_span(error.line()?.saturating_sub(1)),
    };
    Some(Place::new(&source, span).first_line())
}
