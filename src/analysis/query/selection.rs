//! A question about one game that is put by choosing and searching, with no formulas.

use super::terms::{Reading, Term};
use super::{Measure, Query};
use crate::rulebook::Game;
use crate::source::normal_name;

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

impl<'g> Query<'g> {
    pub fn of_selection(selection: &Selection, game: &'g Game) -> Self {
        // A search is read as it is typed, and `four-` may be on its way to `four-armed`.
        let (search, mut filters) = (normal_name(selection.search.trim_end_matches('-')), Vec::new());
        if selection.only_troubled {
            filters.push(Term::plain(Reading::Troubled));
        }
        if !search.is_empty() {
            filters.push(Term::plain(Reading::Mentions(search.into_owned())));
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
