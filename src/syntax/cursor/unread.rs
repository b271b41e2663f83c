//! The names that a text which cannot be parsed was meant to declare.

use super::formula::{LooseParser, Rule};
use crate::syntax::grammar::with_room;
use pest::Parser;

/// In rules: each word after a declaring one, and each before a colon. A pattern keeps its braces.
pub fn declared_names(text: &str) -> Vec<String> {
    let pairs = with_room(|| LooseParser::parse(Rule::tokens, text)).into_iter().flatten();
    let tokens: Vec<&str> = pairs
        .flat_map(|pair| pair.into_inner())
        .filter(|token| matches!(token.as_rule(), Rule::word | Rule::sign))
        .map(|token| token.as_str())
        .collect();
    let declares = |word: &str| {
        ["input", "let", "stat", "part", "table", "error", "warning"]
            .iter()
            .any(|it| word.eq_ignore_ascii_case(it))
    };
    let name = |pair: &[&str]| match *pair {
        [name, ":"] => Some(name.to_owned()),
        [keyword, start] if declares(keyword) => {
            let rest = &text[start.as_ptr().addr() - text.as_ptr().addr()..];
            let is_inside = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '{' | '}');
            Some(rest.split(|c| !is_inside(c)).next()?.trim_end_matches('{').to_owned())
        }
        _ => None,
    };
    tokens.windows(2).filter_map(name).collect()
}

/// In YAML: whatever stands before a colon or in a list, outside comments.
pub fn yaml_keys(text: &str) -> impl Iterator<Item = String> {
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default());
    let words = lines.flat_map(|line| line.split([':', ',', '[', ']', '{', '}']));
    words
        .map(|word| word.trim_matches([' ', '\t', '"', '\'']).trim_start_matches("- ").to_owned())
        .filter(|word| !word.is_empty())
}
