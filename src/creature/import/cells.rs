//! How a cell spells what a script says. Each way of writing stands beside its way of reading.

use super::sums::is_label;
use crate::diagnostic::{Code, Problem, quote};
use crate::rulebook::{Scope, Type};
use crate::source::{Place, Source, same_name, trim_blanks};
use crate::syntax::formula::Formula;
use crate::syntax::script::{Entry, Form, Piece};
use crate::syntax::{quoted, split_outside_brackets, unquote};
use std::borrow::Cow;

/// Starts a formula in a column of text, where one `=` is just text.
const TEXT_FORMULA: &str = "=(";

/// Without the apostrophe that keeps a spreadsheet from running the text as a formula.
pub fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(text)
}

/// A text as it is, or as `="…"` if it would not come back the same.
pub fn exact_text(text: &str) -> String {
    let is_plain = !text.is_empty() && trim_blanks(text) == text && unguarded(text) == text;
    let is_special = spelt_out(text).is_some() || is_formula(Type::Text, text);
    if is_plain && !is_special { text.to_owned() } else { format!("={}", quoted(text)) }
}

/// The same for a name, which must not pass for a heading or a sum.
pub fn exact_name(name: &str) -> String {
    if is_label(name) || same_name(name, "name") { format!("={}", quoted(name)) } else { exact_text(name) }
}

/// What `="…"` says.
pub fn spelt_out(cell: &str) -> Option<Cow<'_, str>> {
    let written = cell.strip_prefix('=').filter(|rest| rest.starts_with('"'))?;
    Some(unquote(written)).filter(|text| quoted(text) == written)
}

pub fn formula_cell(kind: Type, formula: &str) -> String {
    let formula = formula.trim_start_matches('=').trim();
    if is_words(kind) { format!("{TEXT_FORMULA}{formula})") } else { format!("= {formula}") }
}

/// Whether a type's cells are words, in which one `=` or a dash means nothing special.
pub fn is_words(kind: Type) -> bool {
    matches!(kind, Type::Text | Type::Instance(_))
}

/// `[A, B]`, from names with commas or semicolons between.
pub fn list_value(cell: &str) -> String {
    if cell.starts_with('[') {
        cell.to_owned()
    } else {
        format!("[{}]", items(cell).collect::<Vec<_>>().join(", "))
    }
}

pub fn list_cell<'n>(names: impl Iterator<Item = &'n str>) -> String {
    let is_plain = |name: &str| {
        name.starts_with(char::is_alphanumeric)
            && name.chars().all(|c| c.is_alphanumeric() || " -".contains(c))
    };
    let names: Vec<String> =
        names.map(|name| if is_plain(name) { name.to_owned() } else { quoted(name) }).collect();
    if names.is_empty() { "[]".to_owned() } else { names.join(", ") }
}

pub fn is_formula(kind: Type, cell: &str) -> bool {
    if is_words(kind) { cell.starts_with(TEXT_FORMULA) && cell.ends_with(')') } else { Formula::starts(cell) }
}

/// A part on one line, without its key where that can be left out.
/// `values` stand in for those of the entries that start at their offsets.
pub fn part_cell(kind: &Scope, part: Entry, is_inherited: bool, values: &[(u32, String)]) -> String {
    let rest = after_key(part, is_inherited, values);
    let is_plain = |value: &str| {
        let head = value.split('{').next().unwrap_or_default();
        !kind.phrase.is_empty() && head.starts_with(char::is_alphanumeric) && !head.contains([':', '"'])
    };
    match rest.strip_prefix(": ") {
        Some(value) if is_plain(value) => value.to_owned(),
        None if !rest.is_empty() => rest.trim_start().to_owned(),
        _ if rest.is_empty() => "{ }".to_owned(),
        _ => format!("{}{rest}", kind.name),
    }
}

/// An entry's labels, value and block. What is inherited leaves its notes and expectations behind.
fn after_key(entry: Entry, is_inherited: bool, values: &[(u32, String)]) -> String {
    if let Some((_, value)) = values.iter().find(|(start, _)| *start == entry.span().start) {
        return format!(": {value}");
    }
    let mut line: String = entry.labels().map(|label| format!(" {}", quoted(&label.value()))).collect();
    let value = entry.value();
    let is_balanced = |(open, close)| value.matches(open).count() == value.matches(close).count();
    let stays_whole = || {
        !value.contains([';', '"', '“', '”', '„']) && [('(', ')'), ('[', ']')].into_iter().all(is_balanced)
    };
    match entry.form() {
        Form::Absent | Form::Label => {}
        Form::Bare if value.is_empty() && entry.has_block() => {}
        Form::Bare if !stays_whole() && !value.starts_with(['[', '+', '-']) => {
            line += &format!(": {}", quoted(&value))
        }
        Form::Quoted => line += &format!(": {}", quoted(&value)),
        _ => line += &format!(": {}", entry.source().slice(entry.value_span())),
    }
    let is_remark = |inner: &Entry| ["notes", "expect"].iter().any(|key| same_name(inner.key(), key));
    let kept = entry.entries().filter(|inner| !(is_inherited && is_remark(inner)));
    let inner: Vec<String> =
        kept.map(|inner| format!("{}{}", inner.key(), after_key(inner, is_inherited, values))).collect();
    if !inner.is_empty() {
        line += &format!(" {{ {} }}", inner.join(", "));
    } else if entry.has_block() && line.is_empty() {
        line += " { }";
    }
    line
}

/// The items of a cell that holds several.
pub fn items(cell: &str) -> impl Iterator<Item = &str> {
    let items = split_outside_brackets(cell, ";").into_iter().flat_map(|it| split_outside_brackets(it, "\n"));
    items.map(trim_blanks).filter(|item| !item.is_empty())
}

/// The entries of a part's cell, each of which may leave out its key.
pub fn parts(key: &str, text: &str, is_named_only: bool) -> Result<Vec<String>, Problem> {
    let entry = |written: &str| {
        let (head, rest) = written.split_at(written.find([':', '"', '“', '„', '{']).unwrap_or(written.len()));
        whole_entry(match trim_blanks(head) {
            "" => format!("{key} {rest}"),
            head if same_name(head, key) && !rest.is_empty() && !rest.starts_with('{') => written.to_owned(),
            head if is_named_only && !head.contains(',') && !rest.starts_with(':') => {
                format!("{key} {} {rest}", quoted(head))
            }
            _ => format!("{key}: {written}"),
        })
    };
    items(text).map(entry).collect()
}

/// Makes sure that a cell's text stays inside its own entry.
pub fn whole_entry(entry: String) -> Result<String, Problem> {
    let source = Source::new("", entry.trim_end());
    let placeless = |problem: &Problem| Problem { labels: Vec::new(), ..problem.clone() };
    let piece = Piece::parse(&Place::whole(&source)).map_err(|problem| placeless(&problem))?;
    if let Some(problem) = piece.problems().next() {
        let message = format!("in {}, {}", quote(source.text()), problem.message);
        return Err(Problem { message, ..placeless(problem) });
    }
    let rest = &source.text()[piece.entries().next().map_or(0, |first| first.span().end as usize)..];
    if rest.contains(|c: char| c != ',' && !c.is_whitespace()) {
        let problem = Code::Syntax.says(format!("{} is more than one entry", quote(source.text())));
        return Err(problem.help(
            "separate the entries of a cell with `;`, and put quotes around a name with a comma or #",
        ));
    }
    Ok(source.text()[..source.text().len() - rest.len()].to_owned())
}
