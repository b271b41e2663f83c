//! A question about one game that is put by choosing and searching, with no formulas.

use super::terms::{Reading, Term};
use super::{Measure, Query, Row};
use crate::creature::Bestiary;
use crate::rulebook::Game;
use crate::source::normal_name;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

#[derive(Default)]
pub struct Selection<'a> {
    /// Words that a creature's name, title line or file must all hold.
    pub search: &'a str,
    /// Whether to leave out the creatures that have no problem.
    pub only_troubled: bool,
    /// What to sort and group by. With nothing, the creatures stand as in their scripts.
    pub keys: &'a [Aspect<'a>],
    pub reverse: bool,
}

#[derive(Clone, Copy)]
pub enum Aspect<'a> {
    Name,
    /// The worst first.
    Trouble,
    Measure(&'a Measure),
}

/// A text as a search compares it: as a name, and without its accents.
pub(super) fn searchable(text: &str) -> String {
    normal_name(text).nfd().filter(|&letter| !is_combining_mark(letter)).collect()
}

impl Selection<'_> {
    /// Unless another order was asked for, the creatures that are called just what is sought come first.
    pub fn put_best_first(&self, bestiary: &Bestiary, rows: &mut [Row]) {
        let sought = searchable(self.search);
        if self.keys.is_empty() && !sought.is_empty() {
            rows.sort_by_cached_key(|row| searchable(&bestiary.declared(row.member).name()) != sought);
        }
    }
}

impl<'g> Query<'g> {
    pub fn of_selection(selection: &Selection, game: &'g Game) -> Self {
        // A search is read as it is typed, and `four-` may be on its way to `four-armed`.
        let (search, mut filters) = (searchable(selection.search.trim_end_matches('-')), Vec::new());
        if selection.only_troubled {
            filters.push(Term::plain(Reading::Troubled));
        }
        if !search.is_empty() {
            filters.push(Term::plain(Reading::Mentions(search)));
        }
        let key = |aspect: &Aspect| {
            Term::plain(match aspect {
                Aspect::Name => Reading::Name,
                Aspect::Trouble => Reading::Soundness,
                Aspect::Measure(measure) => Reading::Slot(measure.slot),
            })
        };
        let (keys, reverse) = (selection.keys.iter().map(key).collect(), selection.reverse);
        Self {
            games: vec![game],
            filters,
            columns: Vec::new(),
            asked_for: 0,
            keys,
            is_grouped: false,
            reverse,
        }
    }
}
