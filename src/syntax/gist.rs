//! What a piece of the rules says, whatever its comments and layout.

use super::grammar::{Rule, Tree, parse, with_room};
use crate::source::{Place, normal_name};
use crate::value::Number;

/// The text on one line, without its comments.
pub fn one_line(text: &str) -> String {
    let uncommented = text.split_inclusive(['\n', '\r']).map(|line| {
        let is_comment = |&(at, _): &(usize, &str)| line[..at].matches('"').count().is_multiple_of(2);
        // A formula cannot end in a comment, so a `#` on its last line is text.
        let comment = line.match_indices('#').find(is_comment).filter(|_| line.ends_with(['\n', '\r']));
        comment.map_or(line, |(at, _)| &line[..at])
    });
    uncommented.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// A text that is the same for all the ways to write one formula or declaration.
pub fn gist(place: &Place) -> String {
    with_room(|| {
        let read = |rule| parse(rule, &place.source, place.span).ok();
        let Some(tree) = read(Rule::lone_formula).or_else(|| read(Rule::declaration)) else {
            return one_line(place.text());
        };
        words_of(tree)
    })
}

fn words_of(tree: Tree) -> String {
    let (rule, written) = (tree.as_rule(), tree.as_str());
    let inner: Vec<String> = tree.into_inner().map(words_of).filter(|words| !words.is_empty()).collect();
    match (rule, &inner[..]) {
        (Rule::comma | Rule::each_ | Rule::equals | Rule::replace | Rule::extend | Rule::EOI, _)
        | (Rule::open_round | Rule::close_round | Rule::end_quote | Rule::end_curly_quote, _) => {
            String::new()
        }
        (Rule::words | Rule::curly_words, _) => format!("{written:?}"),
        (Rule::number, _) => {
            written.parse::<Number>().map_or(written.to_owned(), |number| number.to_string())
        }
        (Rule::plus | Rule::minus | Rule::times | Rule::divide, _) => format!("<{rule:?}>"),
        (Rule::comparator, _) => match written {
            "=" => "==",
            "<>" | "≠" => "!=",
            "≤" => "<=",
            "≥" => ">=",
            other => other,
        }
        .to_owned(),
        (Rule::text | Rule::arguments, _) | (_, [_, _, ..]) => format!("{rule:?}({})", inner.join(",")),
        (_, [only]) => only.clone(),
        (_, []) => normal_name(written).into_owned(),
    }
}
