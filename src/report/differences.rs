//! The differences of many snapshots, with equal changes put together, as text, Markdown or JSON.

use super::document::{Document, Words, text};
use super::json::{FORMAT, Problems, write};
use super::names::{Length, Names};
use super::snapshot::{Difference, Kind};
use super::text::{padded, width};
use super::{COLUMNS, Ink, Palette, fair};
use crate::analysis::diff::{Side, Sides};
use crate::diagnostic::Problem;
use crate::limits;
use crate::value::Number;
use indexmap::IndexMap;
use serde_json::json;

pub struct Differences<'d> {
    /// Each with its snapshot's path.
    pub all: Vec<(&'d Difference, String)>,
    pub length: Length,
}

/// What one fact said and says. A side that lacks it says nothing.
type Values<'d> = Sides<Option<&'d str>>;

/// Changes to one fact are equal if these are.
#[derive(PartialEq, Eq, Hash)]
enum Shift<'d> {
    By(Number),
    Replaced(Values<'d>),
    New,
    Gone,
}

impl Differences<'_> {
    /// One changed creature has its lines shown, as `review` shows them.
    pub fn write_text(&self, out: &mut String, palette: Palette) {
        let changed: Vec<_> = self.of_kind(Kind::Changed).collect();
        if let [(only, file)] = changed[..] {
            only.write_heading(out, file, palette);
            only.write_lines(out, palette);
        } else if !changed.is_empty() {
            let (rows, omitted) = self.rows();
            let widest = |column: usize| {
                rows.iter().map(|row| width(&row[column])).filter(|&it| it <= COLUMNS / 2).max()
            };
            let widths = [0, 1].map(|column| widest(column).unwrap_or(0));
            palette.write(out, Ink::Warning, "changed  ");
            palette.write(out, Ink::Strong, &self.names(Kind::Changed));
            for [what, how, who] in &rows {
                out.push_str("\n  ");
                palette.write(out, Ink::Plain, &format!("{}  ", padded(what, widths[0])));
                palette.write(out, Ink::Strong, &padded(how, widths[1]));
                if width(how) > widths[1] {
                    out.push('\n');
                    out.push_str(&padded("", 2 + widths[0] + 2 + widths[1]));
                }
                palette.write(out, Ink::Plain, &format!("  {who}"));
            }
            out.push('\n');
            write_omission(out, omitted, palette);
        }
        for kind in [Kind::New, Kind::Orphaned] {
            let mut listed = self.of_kind(kind);
            let most = if self.length == Length::All { usize::MAX } else { limits::LINES_LISTED };
            listed
                .by_ref()
                .take(most)
                .for_each(|(difference, file)| difference.write_heading(out, file, palette));
            write_omission(out, listed.count(), palette);
        }
    }

    /// `counts` sums the run up, and the problems are of what could not be read.
    pub fn markdown(&self, counts: String, problems: &[Problem]) -> String {
        let mut document = Document::new("Snapshots", counts);
        for (kind, title) in [(Kind::Changed, "Changed"), (Kind::New, "New"), (Kind::Orphaned, "Orphaned")] {
            if self.of_kind(kind).next().is_some() {
                document.heading(2, title);
                document.say(&self.names(kind));
            }
            if kind == Kind::Changed {
                let (rows, omitted) = self.rows();
                let rows: Vec<Vec<Words>> = rows.into_iter().map(|row| row.map(text).into()).collect();
                document.table(&["What", "Change", "Creatures"], rows);
                document.say(&omission(omitted).replace('`', ""));
            }
        }
        if !problems.is_empty() {
            document.heading(2, "Unreadable");
            problems
                .iter()
                .take(limits::PROBLEMS_PRINTED)
                .for_each(|problem| document.say(&problem.to_string()));
        }
        document.markdown()
    }

    /// It is never cut short.
    pub fn json(&self, unchanged: usize, problems: &[Problem]) -> String {
        let mut out = format!("{{\"format\":{FORMAT},\"unchanged\":{unchanged},\"problems\":");
        write(&mut out, &Problems(problems));
        out.push_str(",\"snapshots\":[");
        for (index, (difference, file)) in self.all.iter().enumerate() {
            let facts = facts(difference)
                .into_iter()
                .map(|(what, it)| json!({"what": what, "old": it.old, "new": it.new}));
            let facts: Vec<_> = facts.collect();
            out.push_str(if index == 0 { "\n" } else { ",\n" });
            write(
                &mut out,
                &json!({"name": difference.creature, "state": difference.kind().word(), "file": file, "facts": facts}),
            );
        }
        out + "]}\n"
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &(&Difference, String)> {
        self.all.iter().filter(move |(difference, _)| difference.kind() == kind)
    }

    fn names(&self, kind: Kind) -> String {
        Names::of(&Vec::from_iter(self.of_kind(kind)), self.length, |(it, _)| it.creature.clone()).to_string()
    }

    /// What changed, how and for whom; and how many rows are left out.
    fn rows(&self) -> (Vec<[String; 3]>, usize) {
        let mut moves = IndexMap::<&str, IndexMap<Shift, Vec<(&str, Values)>>>::new();
        for (difference, _) in self.of_kind(Kind::Changed) {
            for (what, values) in facts(difference) {
                moves
                    .entry(what)
                    .or_default()
                    .entry(Shift::of(values))
                    .or_default()
                    .push((&difference.creature, values));
            }
        }
        moves.values_mut().for_each(|shifts| shifts.sort_by(|_, a, _, b| b.len().cmp(&a.len())));
        let moves: Vec<_> =
            moves.iter().flat_map(|(what, shifts)| shifts.iter().map(move |it| (what, it))).collect();
        let is_shown = fair::shown(moves.iter().map(|(what, _)| std::slice::from_ref(*what)));
        let shown =
            moves.iter().zip(is_shown).filter(|(_, is_shown)| *is_shown || self.length == Length::All);
        let rows: Vec<_> = shown
            .map(|((what, (shift, cases)), _)| {
                let shared = cases.iter().all(|(_, values)| *values == cases[0].1).then_some(cases[0].1);
                let names = Names::of(cases, self.length, |(name, _)| (*name).to_owned());
                [(**what).to_owned(), shift.words(shared), names.to_string()]
            })
            .collect();
        let omitted = moves.len() - rows.len();
        (rows, omitted)
    }
}

impl<'d> Shift<'d> {
    fn of(values: Values<'d>) -> Self {
        let Some(both) = values.both() else {
            return if values.old.is_none() { Self::New } else { Self::Gone };
        };
        let numbers = both.map(|value| value.parse::<Number>().ok()).both();
        numbers.and_then(|it| it.new.minus(it.old).ok()).map_or(Self::Replaced(values), Self::By)
    }

    /// With the values themselves, if all the creatures share them.
    fn words(&self, shared: Option<Values>) -> String {
        let word = if *self == Self::New { "new" } else { "gone" };
        match (self, shared) {
            (_, Some(Sides { old: Some(old), new: Some(new) })) => format!("{old} → {new}"),
            (Self::By(distance), _) => {
                format!("{}{distance}", if *distance > Number::from(0) { "+" } else { "" })
            }
            (_, Some(values)) if let Some((_, value)) = values.only().filter(|it| !it.1.is_empty()) => {
                format!("{word}: {value}")
            }
            _ => word.to_owned(),
        }
    }
}

/// The lines that differ, paired by what they are about.
fn facts(difference: &Difference) -> Vec<(&str, Values<'_>)> {
    let lines = difference.lines();
    let of_side = |side| {
        let own = lines.iter().filter(move |(is_new, _)| *is_new == (side == Side::New));
        own.map(|&(_, line)| line.split_once(": ").unwrap_or((line, "")))
    };
    let pairs = Sides::pair_up(of_side, |_, (what, _)| what).into_iter();
    pairs
        .filter_map(|pair| Some((pair.present().next()?.1.0, pair.map_present(|_, (_, value)| value))))
        .collect()
}

fn omission(count: usize) -> String {
    if count == 0 { String::new() } else { format!("… and {count} more; `--all` shows them") }
}

fn write_omission(out: &mut String, count: usize, palette: Palette) {
    if count > 0 {
        palette.write(out, Ink::Faint, &format!("  {}", omission(count)));
        out.push('\n');
    }
}
