//! Writes one row as a creature, and remembers which cell each piece came from.

use super::columns::{Holds, Target};
use super::numbers::Notation;
use crate::diagnostic::{Code, Problem, quote};
use crate::rulebook::{Game, Type};
use crate::source::{Place, Source, Span, printable, printable_lines, same_name, trim_blanks};
use crate::syntax::script::Piece;
use crate::syntax::spreadsheet::Cell;
use crate::syntax::{quoted, split_outside_brackets};
use crate::value::{Roll, parse_flag};
use std::sync::Arc;

/// A longer block has one entry to a line.
const LINE_CHARACTERS: usize = 100;

/// Some script, and where in it each cell's words start.
#[derive(Default)]
pub struct Draft {
    pub text: String,
    pub origins: Vec<(usize, Span)>,
    pub problems: Vec<Problem>,
}

pub struct Drafter<'a> {
    pub game: &'a Game,
    pub source: &'a Arc<Source>,
    pub notation: Notation,
}

impl Draft {
    fn add(&mut self, words: &str, cell: &Cell) {
        self.origins.push((self.text.len(), cell.span));
        self.text.push_str(words);
    }
}

impl Drafter<'_> {
    /// The cells come in the order of their targets, so the name is first. A cell with a problem is left out.
    pub fn creature(&self, cells: &[(&Target, &Cell)]) -> Draft {
        let mut draft = Draft::default();
        let mut entries: Vec<(&Target, &Cell, String)> = Vec::with_capacity(cells.len());
        for &(target, cell) in cells {
            match self.entries(target, &printable_lines(&cell.text)) {
                Ok(written) => entries.extend(written.into_iter().map(|entry| (target, cell, entry))),
                Err(problem) => draft.problems.push(problem.at(Place::new(self.source, cell.span))),
            }
        }
        let head =
            entries.partition_point(|(target, ..)| matches!(target.holds, Holds::Name | Holds::Parents));
        entries[..head].iter().for_each(|(_, cell, words)| draft.add(words, cell));
        draft.text.push_str(" {\n");
        for block in entries[head..].chunk_by(|a, b| a.0.block.is_some() && a.0.block == b.0.block) {
            let length: usize = block.iter().map(|(.., entry)| entry.len() + 2).sum();
            let (opening, between, closing) = match &block[0].0.block {
                None => ("  ".to_owned(), "", "\n"),
                Some(key) if key.len() + length + 5 <= LINE_CHARACTERS => {
                    (format!("  {key} {{ "), ", ", " }\n")
                }
                Some(key) => (format!("  {key} {{\n    "), "\n    ", "\n  }\n"),
            };
            for (index, (_, cell, entry)) in block.iter().enumerate() {
                draft.add(if index == 0 { &opening } else { between }, cell);
                draft.text.push_str(entry);
            }
            draft.text.push_str(closing);
        }
        draft.text.push_str("}\n");
        draft
    }

    fn entries(&self, Target { key, holds, .. }: &Target, text: &str) -> Result<Vec<String>, Problem> {
        let entry = match *holds {
            Holds::Name => format!("\ncreature {}", quoted(&printable(unguarded(text)))),
            Holds::Notes => format!("notes: {}", quoted(unguarded(text))),
            Holds::Input(Type::Text) | Holds::Figure(Type::Text) => {
                format!("{key}: {}", word(unguarded(text)))
            }
            // A dash is how people write "none".
            _ if matches!(text, "-" | "–" | "—") => return Ok(Vec::new()),
            Holds::Parents => {
                let names = text.split(';').map(trim_blanks).filter(|name| !name.is_empty());
                format!(" extends {}", names.map(quoted).collect::<Vec<_>>().join(", "))
            }
            Holds::Input(_) if text.starts_with('=') => whole_entry(format!("{key}: {}", printable(text)))?,
            Holds::Input(kind) | Holds::Figure(kind) => format!("{key}: {}", word(&self.value(kind, text)?)),
            Holds::Parts(part) => return parts(key, text, self.game.scopes[part].phrase.is_empty()),
            Holds::Waivers => return parts(key, text, false),
        };
        Ok(vec![entry])
    }

    /// One spelling for each value. What cannot be read is left for the script's reader to explain.
    fn value(&self, kind: Type, text: &str) -> Result<String, Problem> {
        let tables = &self.game.tables;
        let known = match kind {
            Type::Row(table) => tables.find(table, text).map(|row| tables.rows[row].name.clone()),
            Type::Dice => text.parse::<Roll>().ok().map(|dice| dice.to_string()),
            Type::Flag => {
                let flag = match &*text.to_lowercase() {
                    "y" | "x" | "1" | "✓" => Some(true),
                    "n" | "0" => Some(false),
                    other => parse_flag(other),
                };
                flag.map(|flag| if flag { "yes" } else { "no" }.to_owned())
            }
            _ => None,
        };
        match known {
            None if takes_numbers(self.game, kind) => self.notation.spell(text),
            known => Ok(known.unwrap_or_else(|| text.to_owned())),
        }
    }
}

/// Whether a type's values are numbers, or rows that are named by numbers.
pub fn takes_numbers(game: &Game, kind: Type) -> bool {
    match kind {
        Type::Row(table) => {
            game.tables.row_names(table).take(1).any(|name| name.starts_with(char::is_numeric))
        }
        kind => matches!(kind, Type::Integer | Type::Number),
    }
}

/// Without the apostrophe that keeps a spreadsheet from running the text as a formula.
fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(text)
}

/// A value, in quotes unless it is safe without.
pub fn word(text: &str) -> String {
    let is_safe = text.chars().all(|c| c.is_alphanumeric() || " +-/.:'_%".contains(c));
    if is_safe { text.to_owned() } else { quoted(text) }
}

/// The entries of a part's cell, each of which may leave out its key.
fn parts(key: &str, text: &str, is_named_only: bool) -> Result<Vec<String>, Problem> {
    let entries =
        split_outside_brackets(text, ";").into_iter().flat_map(|it| split_outside_brackets(it, "\n"));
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
    entries.map(trim_blanks).filter(|written| !written.is_empty()).map(entry).collect()
}

/// Makes sure that a cell's text stays inside its own entry.
fn whole_entry(entry: String) -> Result<String, Problem> {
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
