//! Two bestiaries side by side, ready for any thread to compare a batch of their creatures.

use super::causes::CauseFinder;
use super::creature::CreaturePair;
use super::rules::{Marks, RuleFinder, ScopePairs};
use super::{CreatureChange, Diff, PartChange, ProblemChange, RuleChangeId, RuleChanges, Side, Sides, shape};
use crate::creature::{Bestiary, Creature};
use crate::diagnostic::Problem;
use crate::eval::{Judgements, Verdict};

use crate::rulebook::{Game, IdRange, RowSet};
use crate::source::same_name;
use crate::threads::BATCH;
use rayon::prelude::*;

pub struct Comparison<'b, 's> {
    bestiaries: Sides<&'b Bestiary<'s>>,
    pairs: Vec<GamePair<'s>>,
    rules: RuleChanges,
    /// The new side's, if they are to spare work.
    judged: Option<&'s Judgements>,
}

/// Two versions of one game.
pub struct GamePair<'s> {
    pub games: Sides<&'s Game>,
    pub marks: Sides<Marks>,
    /// Its share of the rule changes.
    pub changes: IdRange<RuleChangeId>,
    pub scopes: ScopePairs<'s>,
    is_alike: bool,
    /// There are none unless the two differ only in some rows' values.
    retuned: Option<RowSet>,
}

impl<'b, 's> Comparison<'b, 's> {
    pub fn new(old: &'b Bestiary<'s>, new: &'b Bestiary<'s>) -> Self {
        let mut comparison = Self {
            bestiaries: Sides { old, new },
            pairs: Vec::new(),
            rules: RuleChanges::new(),
            judged: None,
        };
        for member in 0..new.len() {
            comparison.games_of(member).into_iter().for_each(|games| comparison.add(games));
        }
        // A game's rules can change before it has any creatures. A spare copy of one that has some is left out.
        for new in new.games() {
            if !comparison.pairs.iter().any(|pair| same_name(pair.games.new.name(), new.name())) {
                let namesakes = || old.games().filter(|old| same_name(old.name(), new.name()));
                let old = namesakes().find(|old| old.origin() == new.origin()).or_else(|| namesakes().next());
                old.into_iter().for_each(|old| comparison.add(Sides { old, new }));
            }
        }
        comparison
    }

    /// Passes over the creatures that read nothing that changed, going by the new side's judgements.
    pub fn sparing(self, judged: &'s Judgements) -> Self {
        Self { judged: Some(judged), ..self }
    }

    /// The games that are compared.
    pub fn games(&self) -> impl Iterator<Item = Sides<&'s Game>> {
        self.pairs.iter().map(|pair| pair.games)
    }

    /// The rule changes, with no creatures yet.
    pub fn start(&self) -> Diff<'s> {
        Diff { rules: self.rules.clone(), ..Diff::default() }
    }

    /// Some creatures' changes, to add to the start.
    pub fn batch(&self, members: impl IntoIterator<Item = usize>) -> Diff<'s> {
        let mut diff = Diff::default();
        for member in members {
            if let Some(pair) = self.games_of(member).and_then(|games| self.pair(games)) {
                diff.compared += 1;
                let known = self.judged.zip(pair.retuned.as_ref());
                if !known.is_some_and(|(judged, retuned)| judged.is_untouched(member, retuned)) {
                    self.compare(member, pair, &mut diff);
                }
            }
        }
        diff
    }

    /// The whole diff of some creatures.
    pub fn of_members(&self, members: &[usize]) -> Diff<'s> {
        let batches: Vec<Diff> =
            members.par_chunks(BATCH).map(|batch| self.batch(batch.iter().copied())).collect();
        let mut diff = self.start();
        batches.into_iter().for_each(|batch| diff.add(batch));
        diff
    }

    fn games_of(&self, member: usize) -> Option<Sides<&'s Game>> {
        self.bestiaries.map(|bestiary| bestiary.game(member)).both()
    }

    fn pair(&self, games: Sides<&Game>) -> Option<&GamePair<'s>> {
        self.pairs
            .iter()
            .find(|pair| Side::BOTH.iter().all(|&side| std::ptr::eq(pair.games[side], games[side])))
    }

    fn add(&mut self, games: Sides<&'s Game>) {
        if self.pair(games).is_none() {
            let start = self.rules.next_idx();
            let mut finder = RuleFinder { games, changes: &mut self.rules, marks: Sides::default() };
            let (scopes, marks) = (finder.compare_all(), finder.marks);
            let (changes, is_alike) = (IdRange { start, end: self.rules.next_idx() }, shape::is_alike(games));
            let retuned = games.old.rows_retuned_in(games.new);
            self.pairs.push(GamePair { games, marks, changes, scopes, is_alike, retuned });
        }
    }

    fn compare(&self, member: usize, pair: &GamePair<'s>, diff: &mut Diff<'s>) {
        let new = self.bestiaries.new.creature(member);
        let old = (!pair.is_alike).then(|| self.bestiaries.old.creature(member));
        let bound = Sides { old: old.as_ref().unwrap_or(&new), new: &new };
        let creatures = bound.map(|bound| bound.as_ref().ok());
        let (verdict, creature, problems) = match creatures.both() {
            Some(_) => CreaturePair::compare(pair, &self.rules, creatures),
            None => self.compare_unbound(member, pair, bound),
        };
        let name = || self.bestiaries.new.declared(member).name().into_owned();
        if !creature.is_empty() || !problems.is_empty() {
            let (game, place) = (pair.games.new.name(), self.bestiaries.new.declared(member).place());
            let creature = PartChange { name: name(), ..creature };
            diff.changed.push(CreatureChange { game, place, verdict, creature, problems });
        }
        if verdict == Sides::each(|_| Verdict::Unreadable) {
            let problems = self.bestiaries.new.sheet(member).problems;
            diff.unreadable.extend(problems.into_iter().next().map(|problem| (name(), problem)));
        }
    }

    /// A script that a side cannot read has no stats there, so only the reasons are given.
    fn compare_unbound(
        &self,
        member: usize,
        pair: &GamePair<'s>,
        bound: Sides<&Result<Creature, Vec<Problem>>>,
    ) -> (Sides<Verdict>, PartChange<'s>, Vec<ProblemChange>) {
        let (creatures, mut problems) = (bound.map(|bound| bound.as_ref().ok()), Vec::new());
        if let Some((readable, _)) = creatures.only() {
            let (only, mut finder) = (readable.other(), CauseFinder::new(pair, &self.rules, creatures));
            for problem in bound[only].as_ref().err().into_iter().flatten() {
                let causes = finder.of_mistake(readable, problem);
                problems.push(ProblemChange { only, causes, problem: problem.clone() });
            }
        }
        (self.bestiaries.map(|bestiary| bestiary.judge(member).0), PartChange::default(), problems)
    }
}
