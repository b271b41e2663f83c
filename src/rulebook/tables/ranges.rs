//! Rows that are named by ranges, as books print them: `6-10`, `96-00`, `1,000+`, `up to 3`, `<5`.

use super::RowId;
use crate::value::Number;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::OnceLock;

/// The words that may stand before a number, those that may stand after it, and the range that they mean.
type OpenRange = (&'static [&'static str], &'static [&'static str], fn(Number) -> Range);

const OPEN_RANGES: [OpenRange; 4] = [
    (
        &["at least", ">=", "≥"],
        &[
            "+",
            "or more",
            "or higher",
            "or greater",
            "or above",
            "or over",
            "and up",
            "and above",
            "and over",
        ],
        |number| Range::From(Cut::below(number), None),
    ),
    (
        &["up to", "at most", "<=", "≤"],
        &["-", "or less", "or lower", "or fewer", "or below", "or under", "and below", "and under"],
        |number| Range::UpTo(Cut::above(number)),
    ),
    (&["more than", "over", "above", ">"], &[], |number| Range::From(Cut::above(number), None)),
    (&["less than", "fewer than", "under", "below", "<"], &[], |number| Range::UpTo(Cut::below(number))),
];
const BETWEEN: [&str; 5] = [" to ", " through ", "..", "…", "-"];

/// A point just below or just above a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cut {
    number: Number,
    is_above: bool,
}

#[derive(Clone, Copy)]
pub enum Range {
    UpTo(Cut),
    /// With its end, if it has one.
    From(Cut, Option<Cut>),
}

/// Of the ranges that hold a number, the one with the highest priority is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    Ends(Reverse<Cut>),
    Starts(Cut),
}

#[derive(Debug, Default)]
pub struct Ranges {
    /// Each range's end and row.
    by_priority: BTreeMap<Priority, (Option<Cut>, RowId)>,
    /// The row that is found from each cut up to the next. The first stretch has no start.
    stretches: OnceLock<Vec<(Option<Cut>, Option<RowId>)>>,
}

impl Cut {
    fn below(number: Number) -> Self {
        Self { number, is_above: false }
    }

    fn above(number: Number) -> Self {
        Self { number, is_above: true }
    }
}

impl Range {
    /// The range that a row's name stands for, other than the one number that it may spell.
    pub fn of(name: &str, is_first_row: bool) -> Option<Self> {
        if !name.contains(char::is_numeric) {
            return None;
        }
        let name = name.to_lowercase().replace(['−', '–', '—', '‐', '‑'], "-");
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        if name.parse::<Number>().is_ok() {
            // A table that starts with `00` counts from zero.
            let highest = if is_first_row { None } else { all_zeros(&name) }?;
            return Self::between(highest, highest);
        }
        for (prefixes, suffixes, range) in OPEN_RANGES {
            let after = prefixes.iter().filter_map(|words| name.strip_prefix(words));
            let before = suffixes.iter().filter_map(|words| name.strip_suffix(words));
            if let Some(number) = after.chain(before).find_map(number) {
                return Some(range(number));
            }
        }
        if let Some(number) = number(&name) {
            return Self::between(number, number);
        }
        // Only the first three dashes can part two numbers, as in `-1-1/2--1`.
        let mut cuts = BETWEEN.iter().flat_map(|sign| name.match_indices(sign).take(3));
        cuts.find_map(|(at, sign)| Self::closed(&name[..at], name[at + sign.len()..].trim()))
    }

    fn closed(first: &str, last: &str) -> Option<Self> {
        let shares_percent = last.ends_with('%') && !first.contains('%');
        let first = if shares_percent { number(&format!("{}%", first.trim()))? } else { number(first)? };
        Self::between(first, number(last)?).or_else(|| Self::between(first, all_zeros(last)?))
    }

    fn between(first: Number, last: Number) -> Option<Self> {
        (first <= last).then(|| Self::From(Cut::below(first), Some(Cut::above(last))))
    }
}

/// Whether a name that is no range seems meant as one. `2d6`, `1st` and `Level 3` do not.
pub fn seems_numeric(name: &str) -> bool {
    let joins_letter = |pair: &[u8]| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic();
    !name.starts_with(char::is_alphabetic)
        && name.contains(char::is_numeric)
        && !name.as_bytes().windows(2).any(joins_letter)
}

/// A number, whose thousands may be set apart.
fn number(text: &str) -> Option<Number> {
    let text = text.trim();
    let (first, groups) = text.split_once([',', ' ']).unwrap_or_default();
    let is_grouped = !first.trim_start_matches(['-', '+']).starts_with('0')
        && groups
            .split([',', ' '])
            .all(|group| group.len() == 3 && group.bytes().all(|it| it.is_ascii_digit()));
    if is_grouped { text.replace([',', ' '], "").parse().ok() } else { text.parse().ok() }
}

/// Percentile dice show 100 as `00`.
fn all_zeros(text: &str) -> Option<Number> {
    match text {
        "00" => Some(100.into()),
        "000" => Some(1_000.into()),
        _ => None,
    }
}

impl Ranges {
    /// Adds a row's range. If another row's has the same priority, gives that row.
    pub fn insert(&mut self, range: Range, row: RowId) -> Option<RowId> {
        let (priority, end) = match range {
            Range::UpTo(end) => (Priority::Ends(Reverse(end)), Some(end)),
            Range::From(start, end) => (Priority::Starts(start), end),
        };
        let (known_end, holder) = self.by_priority.entry(priority).or_insert((end, row));
        if *holder != row {
            return Some(*holder);
        }
        *known_end = known_end.zip(end).map(|(known, new)| known.max(new));
        None
    }

    pub fn find(&self, number: Number) -> Option<RowId> {
        let stretches = self.stretches.get_or_init(|| self.stretches());
        stretches[stretches.partition_point(|(start, _)| *start <= Some(Cut::below(number))) - 1].1
    }

    pub fn edges(&self) -> impl Iterator<Item = Number> {
        self.stretches.get_or_init(|| self.stretches()).iter().filter_map(|(start, _)| Some((*start)?.number))
    }

    fn stretches(&self) -> Vec<(Option<Cut>, Option<RowId>)> {
        let start =
            |priority: &Priority| if let Priority::Starts(start) = priority { Some(*start) } else { None };
        let mut cuts: Vec<Option<Cut>> = self
            .by_priority
            .iter()
            .flat_map(|(priority, (end, _))| [start(priority), *end])
            .chain([None])
            .collect();
        cuts.sort_unstable();
        cuts.dedup();
        // Ranges open in the order of their priorities, so the latest that has not ended is the one to find.
        let (mut waiting, mut open) = (self.by_priority.iter().peekable(), Vec::new());
        let stretch = |cut: Option<Cut>| {
            while let Some((_, range)) = waiting.next_if(|(priority, _)| start(priority) <= cut) {
                open.push(*range);
            }
            while open.pop_if(|(end, _)| end.is_some() && *end <= cut).is_some() {}
            (cut, open.last().map(|&(_, row)| row))
        };
        cuts.into_iter().map(stretch).collect()
    }
}
