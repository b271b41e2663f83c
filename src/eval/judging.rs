//! Creatures' verdicts, without their sheets.

use super::{Evaluator, NoTrace, Tally, Verdict};
use crate::creature::Bestiary;
use crate::rulebook::RowSet;

/// For each member of a bestiary: its verdict, and the rows whose cells that took.
pub struct Judgements {
    pub verdicts: Vec<(Verdict, Tally)>,
    pub rows_read: Vec<RowSet>,
}

impl Judgements {
    /// Whether a member is sure to have the same stats and problems once these rows are retuned.
    /// Nothing is sure of one that cannot be read.
    pub fn is_untouched(&self, member: usize, retuned: &RowSet) -> bool {
        self.verdicts[member].0 != Verdict::Unreadable && !self.rows_read[member].meets(retuned)
    }
}

impl Bestiary<'_> {
    /// Evaluates a creature and counts its problems, with none of them put into words.
    pub fn judge(&self, member: usize) -> (Verdict, Tally) {
        self.judge_noting_rows(member).0
    }

    /// Also gives the rows whose cells that took.
    pub fn judge_noting_rows(&self, member: usize) -> ((Verdict, Tally), RowSet) {
        match self.creature(member) {
            Ok(creature) => {
                let evaluator = Evaluator::<NoTrace>::run(&creature);
                let tally = evaluator.tally();
                ((tally.verdict(), tally), evaluator.rows_read.rows())
            }
            Err(problems) => {
                let tally = Tally::of(problems.iter().map(|problem| problem.severity));
                ((Verdict::Unreadable, tally), RowSet::default())
            }
        }
    }
}
