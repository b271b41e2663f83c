//! Writes one row as a creature, and remembers which cell each piece came from.

use super::cells::{is_formula, is_words, items, list_value, parts, spelt_out, unguarded, whole_entry};
use super::columns::{Holds, Target};
use super::numbers::{Notation, date_problem};
use crate::diagnostic::{Code, Problem, quote};
use crate::rulebook::{Game, Type};
use crate::source::{Place, Source, Span, printable, printable_lines, same_name, trim_blanks};
use crate::syntax::quoted;
use crate::syntax::spreadsheet::{Cell, CellKind};
use crate::value::{Roll, parse_flag};
use std::sync::Arc;

/// A longer block has one entry to a line.
const LINE_CHARACTERS: usize = 100;
const DASHES: [char; 3] = ['-', '–', '—'];

/// Some script, and where in it each cell's words start.
#[derive(Default)]
pub struct Draft {
    pub text: String,
    pub origins: Vec<(usize, Span)>,
    /// Why some cells are left out.
    pub problems: Vec<Problem>,
    pub name_problem: Option<Problem>,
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
    /// A row whose name is missing or refused gets a `stand_in`, so that its other cells are still checked.
    pub fn creature(&self, cells: &[(&Target, &Cell)], stand_in: Option<(String, &Cell)>) -> Draft {
        let mut draft = Draft::default();
        if let Some((name, cell)) = stand_in {
            draft.add(&opening(&name), cell);
        }
        let mut entries: Vec<(&Target, &Cell, String)> = Vec::with_capacity(cells.len());
        for &(target, cell) in cells {
            match self.entries(target, cell) {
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

    fn entries(&self, Target { key, holds, .. }: &Target, cell: &Cell) -> Result<Vec<String>, Problem> {
        check_result(cell)?;
        let shown = printable_lines(&cell.text);
        let (text, exact) = (unguarded(&shown), spelt_out(unguarded(&shown)));
        let words = exact.as_deref().unwrap_or(text);
        let entry = match *holds {
            Holds::Input(Type::Text) | Holds::Figure(Type::Text) if cell.kind == CellKind::Date => {
                return Err(date_problem(text));
            }
            Holds::Name => opening(words),
            Holds::Notes => format!("notes: {}", quoted(words)),
            Holds::Figure(_) if exact.is_some() => format!("{key}: {}", word(words)),
            Holds::Input(kind) if is_formula(kind, text) && is_words(kind) => {
                whole_entry(format!("{key}: = {}", printable(&text[2..text.len() - 1])))?
            }
            Holds::Input(kind) if is_formula(kind, text) => {
                whole_entry(format!("{key}: {}", printable(text)))?
            }
            Holds::Input(kind) | Holds::Figure(kind) if is_words(kind) => format!("{key}: {}", word(words)),
            // A dash is how people write "none".
            _ if text.strip_prefix(DASHES) == Some("") => return Ok(Vec::new()),
            _ if text.trim_matches(DASHES).is_empty() || same_name(text, "n/a") => {
                let problem = Code::BadValue.says(format!("{} is not a value", quote(text)));
                return Err(problem.help(
                    "if it means \"none\", empty the cell or leave one dash, which takes the default",
                ));
            }
            Holds::Input(Type::Rows(_)) => whole_entry(format!("{key}: {}", list_value(text)))?,
            Holds::Parents => {
                let names = text.split(';').map(trim_blanks).filter(|name| !name.is_empty());
                format!(" extends {}", names.map(quoted).collect::<Vec<_>>().join(", "))
            }
            Holds::Input(kind) | Holds::Figure(kind) => {
                format!("{key}: {}", word(&spell_value(self.game, kind, text, self.notation.for_cell(cell))?))
            }
            Holds::Parts(part) => return parts(key, text, self.game.scopes[part].phrase.is_empty()),
            Holds::Waivers => return parts(key, text, false),
            Holds::Removals => return items(text).map(|item| whole_entry(format!("{key} {item}"))).collect(),
        };
        Ok(vec![entry])
    }
}

fn opening(name: &str) -> String {
    format!("\ncreature {}", quoted(&printable(name)))
}

/// Refuses a workbook's formula that has failed, or was never worked out.
pub fn check_result(cell: &Cell) -> Result<(), Problem> {
    if cell.kind != CellKind::Error {
        return Ok(());
    }
    Err(Code::BadValue.says("the spreadsheet has no result for this cell's formula").help(
        "mend it there and save again; if it is a formula of the game's, type an apostrophe before its `=`",
    ))
}

/// One spelling for each value. What cannot be read is left for the script's reader to explain.
pub fn spell_value(game: &Game, kind: Type, text: &str, notation: Notation) -> Result<String, Problem> {
    let tables = &game.tables;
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
        None if takes_numbers(game, kind) => notation.spell(text),
        known => Ok(known.unwrap_or_else(|| text.to_owned())),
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

/// A value, in quotes unless it is safe without.
pub fn word(text: &str) -> String {
    let is_safe = text.chars().all(|c| c.is_alphanumeric() || " +-/.:'_%".contains(c));
    if is_safe && !text.is_empty() && text.trim() == text { text.to_owned() } else { quoted(text) }
}
