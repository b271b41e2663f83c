//! Two bestiaries side by side, ready for any thread to compare a batch of their creatures.

use super::causes::CauseFinder;
use super::creature::CreaturePair;
use super::entries::Edits;
use super::games::GamePair;
use super::roster::Roster;
use super::{
    BlockChange, CreatureChange, Diff, Fate, Listed, OwnScripts, PartChange, ProblemChange, RuleChanges,
    Side, Sides,
};
use crate::creature::{Bestiary, Creature};
use crate::diagnostic::Problem;
use crate::eval::{Judgements, Verdict};
use crate::rulebook::Game;
use crate::source::same_name;
use crate::threads::BATCH;
use rayon::prelude::*;
use smallvec::smallvec;

pub struct Comparison<'b, 's> {
    /// Today's scripts, under each side's rules.
    bestiaries: Sides<&'b Bestiary<'s>>,
    roster: Option<Roster<'b, 's>>,
    pairs: Vec<GamePair<'s>>,
    rules: RuleChanges,
    /// The new side's, if they are to spare work.
    judged: Option<&'s Judgements>,
}

type Bound<'b> = Result<Creature<'b>, Vec<Problem>>;

impl<'b, 's> Comparison<'b, 's> {
    /// A creature whose script the old rules cannot read is new, unless the old side is given its own scripts.
    pub fn new(old: &'b Bestiary<'s>, new: &'b Bestiary<'s>) -> Self {
        let mut comparison = Self {
            bestiaries: Sides { old, new },
            roster: None,
            judged: None,
            pairs: Vec::new(),
            rules: RuleChanges::new(),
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

    /// Whether the two sides' rules could read some script differently.
    pub fn may_need_own_scripts(&self) -> bool {
        self.pairs.iter().any(|pair| !pair.is_alike)
    }

    /// Gives the old side its scripts as they were, under its rules.
    pub fn use_own_scripts(&mut self, own: &'b Bestiary<'s>, used: OwnScripts) {
        let roster = Roster::new(Sides { old: own, new: self.bestiaries.new }, used);
        for member in 0..self.bestiaries.new.len() {
            let old = roster.former.get(&member).and_then(|&former| own.game(former));
            Sides { old, new: self.bestiaries.new.game(member) }
                .both()
                .into_iter()
                .for_each(|games| self.add(games));
        }
        self.roster = Some(roster);
    }

    /// The games that are compared.
    pub fn games(&self) -> impl Iterator<Item = Sides<&'s Game>> {
        self.pairs.iter().map(|pair| pair.games)
    }

    /// The rule changes and the removed creatures, with none of today's yet.
    pub fn start(&self) -> Diff<'s> {
        let removed = self.whole_roster().into_iter().flat_map(|roster| {
            roster.removed.iter().map(|&member| (Fate::Removed, listed(roster.bestiary, member)))
        });
        Diff { rules: self.rules.clone(), fates: removed.collect(), ..Diff::default() }
    }

    /// Some creatures' changes, to add to the start.
    pub fn batch(&self, members: impl IntoIterator<Item = usize>) -> Diff<'s> {
        let mut diff = Diff::default();
        members.into_iter().for_each(|member| self.compare(member, &mut diff));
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
            self.pairs.push(GamePair::new(games, &mut self.rules));
        }
    }

    /// There is none unless the scripts are compared too.
    fn whole_roster(&self) -> Option<&Roster<'b, 's>> {
        self.roster.as_ref().filter(|roster| roster.used == OwnScripts::Always)
    }

    fn compare(&self, member: usize, diff: &mut Diff<'s>) {
        let (today, is_whole) = (self.bestiaries.new, self.whole_roster().is_some());
        let pair = self.games_of(member).and_then(|games| self.pair(games));
        if today.game(member).is_none() || pair.is_none() && !is_whole {
            return;
        }
        let known = self.judged.zip(pair.and_then(|pair| pair.retuned.as_ref()));
        if !is_whole && known.is_some_and(|(judged, retuned)| judged.is_untouched(member, retuned)) {
            diff.compared += 1;
            return;
        }
        let new = today.creature(member);
        let rebound = pair.is_none_or(|pair| !pair.is_alike).then(|| self.bestiaries.old.creature(member));
        let bound = Sides { old: rebound.as_ref().unwrap_or(&new), new: &new };
        let change = match pair {
            Some(pair) if !is_whole && (bound.old.is_ok() || new.is_err()) => {
                self.compare_rules(member, pair, bound)
            }
            _ => match self.compare_with_former(member, pair, bound, diff) {
                Some(change) => change,
                None => return,
            },
        };
        diff.compared += 1;
        if change.verdict == Sides::each(|_| Verdict::Unreadable) {
            let problem = today.sheet(member).problems.into_iter().next();
            diff.unreadable
                .extend(problem.map(|problem| (today.declared(member).name().into_owned(), problem)));
        }
        if !change.creature.is_empty() || !change.problems.is_empty() || change.block.is_some() {
            let creature = PartChange { name: today.declared(member).name().into_owned(), ..change.creature };
            let (game, place) = (today.game_name(member), today.declared(member).place());
            let Outcome { verdict, problems, block, .. } = change;
            diff.changed.push(CreatureChange { game, place, verdict, creature, problems, block });
        }
    }

    /// Today's script under both sides' rules. One that a side cannot read has no stats there.
    fn compare_rules(&self, member: usize, pair: &GamePair<'s>, bound: Sides<&Bound>) -> Outcome<'s> {
        let creatures = bound.map(|bound| bound.as_ref().ok());
        let mut finder = CauseFinder::new(pair, &self.rules, creatures, None);
        if creatures.both().is_some() {
            let (verdict, creature, problems) = CreaturePair::new(finder).compare(&pair.scopes);
            return Outcome { verdict, creature, problems, block: None };
        }
        let mut problems = Vec::new();
        if let Some((readable, _)) = creatures.only()
            && let Err(mistakes) = bound[readable.other()]
        {
            let causes = finder.of_mistakes(readable, mistakes);
            let change = |(problem, causes): (&Problem, _)| ProblemChange {
                only: readable.other(),
                causes,
                problem: problem.clone(),
            };
            problems.extend(mistakes.iter().zip(causes).map(change));
        }
        let verdict = self.bestiaries.map(|bestiary| bestiary.judge(member).0);
        Outcome { verdict, creature: PartChange::default(), problems, block: None }
    }

    /// Holds a creature against itself as its old script had it. One that had none is listed as new.
    fn compare_with_former(
        &self,
        member: usize,
        today_pair: Option<&GamePair<'s>>,
        bound: Sides<&Bound>,
        diff: &mut Diff<'s>,
    ) -> Option<Outcome<'s>> {
        let (today, is_whole) = (self.bestiaries.new, self.whole_roster().is_some());
        let Some((own, former)) =
            self.roster.as_ref().and_then(|it| Some((it.bestiary, *it.former.get(&member)?)))
        else {
            diff.fates.push((Fate::New, listed(today, member)));
            return None;
        };
        let pair = self.pair(Sides { old: own.game(former), new: today.game(member) }.both()?)?;
        let former_name = own.declared(former).name();
        if is_whole && former_name != today.declared(member).name() {
            let former_name = Some(former_name.into_owned());
            diff.fates.push((Fate::Renamed, Listed { former_name, ..listed(today, member) }));
        }
        let old = own.creature(former);
        let both = Sides { old: &old, new: bound.new };
        let Some(creatures) = both.map(|bound| bound.as_ref().ok()).both() else {
            let verdict = Sides { old: own.judge(former).0, new: today.judge(member).0 };
            // If today's script fares as each side's own does, the rules have made the difference.
            if let Some(pair) = today_pair.filter(|_| bound.old.is_ok() == old.is_ok()) {
                return Some(Outcome { verdict, ..self.compare_rules(member, pair, bound) });
            }
            let mut problems = Vec::new();
            if let Some((only, mistakes)) = both.map(|bound| bound.as_ref().err()).only() {
                let change = |it: &Problem| ProblemChange {
                    only,
                    causes: smallvec![pair.script],
                    problem: it.clone(),
                };
                problems.extend(mistakes.iter().map(change));
            }
            return Some(Outcome { verdict, creature: PartChange::default(), problems, block: None });
        };
        let edits = Edits::between(pair, creatures);
        if is_whole && !edits.is_empty() {
            diff.fates.push((Fate::Edited, listed(today, member)));
        }
        let mut both =
            CreaturePair::new(CauseFinder::new(pair, &self.rules, creatures.map(Some), Some(&edits)));
        let (verdict, creature, problems) = both.compare(&pair.scopes);
        let block = if is_whole { both.compare_blocks().map(Box::new) } else { None };
        Some(Outcome { verdict, creature, problems, block })
    }
}

/// A creature's changes, which may be none, before it is named.
struct Outcome<'s> {
    verdict: Sides<Verdict>,
    creature: PartChange<'s>,
    problems: Vec<ProblemChange>,
    block: Option<Box<BlockChange>>,
}

fn listed<'s>(bestiary: &Bestiary<'s>, member: usize) -> Listed<'s> {
    let (declared, game) = (bestiary.declared(member), bestiary.game_name(member));
    let (name, verdict) = (declared.name().into_owned(), bestiary.judge(member).0);
    Listed { name, former_name: None, game, place: declared.place(), verdict }
}
