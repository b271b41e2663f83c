//! Whether two versions of a game differ only in the values of some cells, and in which rows.

use super::{CellId, Game, RowId, Tables};
use std::cell::Cell;

/// A set of rows in a fixed space. In a game with many rows, it may seem to hold some that it was not given.
#[derive(Clone, Copy, Debug, Default)]
pub struct RowSet([u64; 4]);

/// Gathers a [`RowSet`], through a shared reference.
#[derive(Default)]
pub struct RowLog([Cell<u64>; 4]);

impl RowLog {
    #[inline(always)]
    pub fn note(&self, row: RowId) {
        self.0[row.index() / 64 % 4].update(|bits| bits | 1 << (row.index() % 64));
    }

    pub fn rows(&self) -> RowSet {
        RowSet(self.0.each_ref().map(Cell::get))
    }
}

impl RowSet {
    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(ours, theirs)| ours & theirs != 0)
    }
}

impl Game {
    /// A creature that reads no cell of these rows gets the same results from both games.
    /// There are none if the games differ in a way that could reach any creature.
    pub(crate) fn rows_retuned_in(&self, other: &Self) -> Option<RowSet> {
        let log = RowLog::default();
        if std::ptr::eq(self, other) {
            return Some(log.rows());
        } else if !self.has_rules_of(other) || !has_same_shape(&self.tables, &other.tables) {
            return None;
        }
        for cell in self.tables.cells.indices().filter(|&cell| differs(&self.tables, &other.tables, cell)) {
            // The compiler, the optimiser and the binder read such cells before any creature does.
            let is_read_early = |game: &Self| {
                game.tables.cells[cell].as_formula().is_some()
                    || game.tables.entries.contains_key(&cell)
                    || game.optimised.folded.contains(&cell)
            };
            if is_read_early(self) || is_read_early(other) {
                return None;
            }
            log.note(self.tables.locate(cell).0);
        }
        Some(log.rows())
    }

    fn has_rules_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|game| game.rules_files.iter().map(|file| file.text()));
        let answers = |game: &Self| {
            game.rulings
                .iter()
                .map(|it| (it.name.clone(), it.answer, game.tables.figure(it.answer)))
                .collect::<Vec<_>>()
        };
        (&self.lineage, self.tables.notation) == (&other.lineage, other.tables.notation)
            && ours.eq(theirs)
            && answers(self) == answers(other)
    }
}

/// Whether each row and list has the same id, and is found by the same names.
fn has_same_shape(a: &Tables, b: &Tables) -> bool {
    let [a_rows, b_rows] = [a, b].map(|tables| {
        tables.rows.iter().map(|row| (&row.name, &row.aliases, row.table, row.first_cell, row.within))
    });
    let [a_lists, b_lists] = [a, b].map(|tables| tables.lists.iter().map(|list| &list.rows));
    a.cells.len() == b.cells.len() && a_rows.eq(b_rows) && a_lists.eq(b_lists)
}

fn differs(a: &Tables, b: &Tables, cell: CellId) -> bool {
    let [a, b] = [a, b].map(|tables| {
        let value = tables.cells[cell];
        let formula = value.as_formula().and_then(|formula| tables.formulas[formula].body.as_ref());
        match value.as_game_text() {
            Some(text) => (None, Some(&*tables.texts[text])),
            None => (Some(value), formula.map(|formula| formula.place.text())),
        }
    });
    a != b
}
