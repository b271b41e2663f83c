//! Two versions of one game, with all that is known of their differences before any creature is read.

use super::counterparts::Translator;
use super::mixture::StandIns;
use super::rules::{Marks, RuleFinder, ScopePairs};
use super::{RuleChangeId, RuleChanges, RuleKind, Side, Sides, shape};
use crate::analysis::respelling::Respelling;
use crate::rulebook::{Game, IdRange, RowSet};

/// Two versions of one game.
pub struct GamePair<'s> {
    pub games: Sides<&'s Game>,
    pub marks: Sides<Marks>,
    pub stand_ins: Sides<StandIns>,
    pub respelling: Respelling,
    /// Its share of the rule changes.
    pub changes: IdRange<RuleChangeId>,
    /// The cause that stands for an edit to any of its creatures.
    pub script: RuleChangeId,
    pub scopes: ScopePairs<'s>,
    /// Whether both read a script alike, so that it need be bound only once.
    pub is_alike: bool,
    /// There are none unless the two differ only in some rows' values.
    pub retuned: Option<RowSet>,
}

impl<'s> GamePair<'s> {
    pub fn new(games: Sides<&'s Game>, rules: &mut RuleChanges) -> Self {
        let start = rules.next_idx();
        let mut finder = RuleFinder::new(games, rules);
        let scopes = finder.compare_all();
        let script = finder.record(RuleKind::Script, "its script".to_owned(), Sides::default());
        let RuleFinder { marks, respelling, counterparts, replaced, .. } = finder;
        let stand_ins = Sides::each(|side| {
            let translator =
                Translator { from: games[side.other()], to: games[side], ids: &counterparts[side.other()] };
            let mut stand_ins = StandIns::default();
            for &(change, rule) in &replaced {
                if let Some(stand_in) = translator.stand_in(rule[side.other()]) {
                    stand_ins.by_rule.insert(rule[side], (change, stand_in));
                    stand_ins.changes.insert(change);
                }
            }
            stand_ins
        });
        let (changes, is_alike) = (IdRange { start, end: script }, shape::is_alike(games));
        Self {
            games,
            marks,
            stand_ins,
            respelling,
            changes,
            script,
            scopes,
            is_alike,
            retuned: games.old.rows_retuned_in(games.new),
        }
    }

    /// Whether a change can be tried by itself, on one side at least.
    pub fn can_swap(&self, change: RuleChangeId) -> bool {
        Side::BOTH.iter().any(|&side| self.stand_ins[side].changes.contains(&change))
    }
}
