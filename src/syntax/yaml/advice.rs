//! A YAML parser's error, in a designer's words.

use super::plain::PlainText;
use crate::diagnostic::{Code, Problem};
use crate::limits;
use crate::source::{Place, Source, Span};
use crate::syntax::too_deep;
use std::sync::Arc;

/// The limit that stopped the parser.
#[derive(Clone, Copy)]
pub enum Excess {
    Size,
    Depth,
}

pub fn explain(
    error: &serde_yaml::Error,
    excess: Option<Excess>,
    source: &Arc<Source>,
    plain: &PlainText,
) -> Problem {
    let offset = error.location().map_or(0, |location| plain.source_offset(location.index()));
    let start = source.text().floor_char_boundary(offset);
    let place = Place::new(source, Span::new(start, source.text().ceil_char_boundary(start + 1)));
    let said = error.to_string();
    let too_large = || {
        let (values, size) = (limits::YAML_VALUES, limits::YAML_EXPANDED_BYTES >> 20);
        Code::TooLarge.says(format!(
            "with its aliases written out, this file has more than {values} values or {size} MiB"
        ))
    };
    let advice = ADVICE.iter().find(|(phrase, ..)| said.contains(phrase));
    match (excess, advice) {
        (Some(Excess::Depth), _) => too_deep(place),
        (Some(Excess::Size), _) => too_large().at(place),
        _ if said.contains("repetition limit") => too_large().at(place),
        (None, Some((_, message, help))) => Code::Syntax.says(*message).at(place).help(*help),
        (None, None) => {
            let reason = said.split(" at line ").next().unwrap_or_default();
            Code::Syntax
                .says(format!("this is not valid YAML: {}", reason.chars().take(200).collect::<String>()))
                .at(place)
        }
    }
}

const QUOTE_IT: &str =
    "quote text that holds `: `, a comma or a bracket, and check the lines above for a missing `:`";

/// What the parser says, what a designer is told, and what to do.
const ADVICE: &[(&str, &str, &str)] = &[
    (
        "mapping values are not allowed",
        "this `:` cannot stand here",
        "quote this text if the colon is part of it, or else check the line's indent",
    ),
    (
        "expected ',' or '}'",
        "expected `,` or `}` here",
        "close the `{` above, or quote this text if it holds `: ` or a square bracket",
    ),
    ("expected ',' or ']'", "expected `,` or `]` here", "close the `[` above, or quote this text"),
    (
        "could not find expected ':'",
        "the line above has no `:`",
        "write `name: value`, with a space after the colon",
    ),
    ("did not find expected key", "this does not line up with the entries above", QUOTE_IT),
    (
        "did not find expected '-'",
        "this does not line up with the list above",
        "start each item with `- `, at the same indent",
    ),
    (
        "did not find expected node content",
        "a value is missing here",
        "close the bracket above, or remove the extra comma",
    ),
    ("while scanning a quoted scalar", "a quote above is never closed", "add the closing quote"),
    ("cannot start any token", "a value cannot start with this character", "quote this text"),
    ("unknown anchor", "no `&name` matches this `*name`", "quote text that starts with `*`"),
    ("more than one document", "this file holds several documents", "remove the `---` between them"),
    (
        "control characters",
        "this file holds a control character",
        "remove it, and save the file as UTF-8 text",
    ),
    ("no `!` tag", "a value cannot start with `!`", "quote this text"),
];
