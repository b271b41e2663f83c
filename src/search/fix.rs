//! `fix`: mends the creatures of some scripts, parents before heirs, and leaves no heir broken.

use super::build::Proof;
use super::clash::{Clash, clash};
use super::control::Control;
use super::script::without_idle_entries;
use super::{Outcome, mend, request};
use crate::creature::{Bestiary, Choices, Creature, Script, ScriptSet, without_stale_removals};
use crate::diagnostic::Problem;
use crate::eval::Verdict;
use crate::rulebook::Game;
use crate::source::{Source, Span};
use crate::syntax::edit::Splice;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;

static EVERY_CREATURE: Choices = Choices { creatures: Vec::new(), inputs: Vec::new() };

/// Scripts with their games, as [`Bestiary::new`] takes them. A member is one of the whole bestiary.
#[derive(Clone, Copy)]
pub struct Scripts<'s> {
    pub set: &'s ScriptSet,
    pub games: &'s [Option<&'s Game>],
    pub game_of_script: &'s [Option<usize>],
}

#[derive(Default)]
pub struct Fixes {
    /// The whole new text of each script that changes, by its index.
    pub texts: BTreeMap<usize, String>,
    /// By member: what became of each creature that was not legal, or that a change to a parent broke.
    pub creatures: BTreeMap<usize, Fix>,
}

pub enum Fix {
    Mended(Proof),
    /// A parent's mend was enough.
    Inherited,
    /// It was legal, and was changed to stay so under a parent's new text.
    Adjusted,
    Impossible(Clash),
    NotFound(Proof),
    /// Its mend would break an heir for good, so it was not made.
    BreaksHeir(Victim),
    /// It cannot be read, or its game does not say what may change.
    Refused(Vec<Problem>),
}

/// A member that an edit leaves worse off, with the worst problem that it then has.
#[derive(Clone)]
pub struct Victim {
    pub member: usize,
    pub problem: Option<Problem>,
}

impl Fix {
    /// Whether the creature is legal once the new texts are written.
    pub fn is_done(&self) -> bool {
        matches!(self, Self::Mended(_) | Self::Inherited | Self::Adjusted)
    }
}

/// Mends those of these members that are not legal. `vary` is as in a request to build.
pub fn fix(scripts: Scripts, members: &[usize], vary: &[String], control: &Control) -> Fixes {
    Fixer::new(scripts, vary, control).run(members, None)
}

/// Gives a member's block a new text, and mends the heirs that this breaks.
pub fn rewrite(scripts: Scripts, member: usize, block: String, vary: &[String], control: &Control) -> Fixes {
    Fixer::new(scripts, vary, control).run(&[], Some((member, block)))
}

struct Fixer<'s> {
    scripts: Scripts<'s>,
    vary: &'s [String],
    control: &'s Control<'s>,
    /// Each member's verdict at the start.
    verdicts: Vec<Verdict>,
    /// The members whose changes were taken back, each with the heir that it broke.
    barred: BTreeMap<usize, Victim>,
}

impl<'s> Fixer<'s> {
    fn new(scripts: Scripts<'s>, vary: &'s [String], control: &'s Control<'s>) -> Self {
        let mut fixer = Self { scripts, vary, control, verdicts: Vec::new(), barred: BTreeMap::new() };
        fixer.verdicts = fixer.judge(&fixer.bestiary(scripts.set));
        fixer
    }

    fn bestiary<'b>(&'b self, set: &'b ScriptSet) -> Bestiary<'b> {
        Bestiary::new(set, self.scripts.games, self.scripts.game_of_script, &EVERY_CREATURE)
    }

    fn judge(&self, bestiary: &Bestiary) -> Vec<Verdict> {
        let members: Vec<usize> = (0..bestiary.len()).collect();
        Control { progress: None, ..*self.control }.each(&members, |&member| bestiary.judge(member).0)
    }

    fn run(&mut self, members: &[usize], first: Option<(usize, String)>) -> Fixes {
        loop {
            match self.attempt(members, first.clone().filter(|it| !self.barred.contains_key(&it.0))) {
                Ok(fixes) => return fixes,
                Err(culprits) => self.barred.extend(culprits),
            }
        }
    }

    /// Works in rounds, so that a creature is mended after those that it extends or names. Fails with the changes that
    /// leave a creature worse off than it was.
    fn attempt(
        &self,
        members: &[usize],
        first: Option<(usize, String)>,
    ) -> Result<Fixes, Vec<(usize, Victim)>> {
        let mut fixes = Fixes::default();
        fixes
            .creatures
            .extend(self.barred.iter().map(|(&member, heir)| (member, Fix::BreaksHeir(heir.clone()))));
        let mut is_asked = vec![false; self.verdicts.len()];
        members.iter().for_each(|&member| is_asked[member] = self.verdicts[member] != Verdict::Legal);
        let mut set = self.with_blocks(self.scripts.set, Vec::from_iter(first.clone()), &mut fixes);
        let mut edited = Vec::from_iter(first.map(|it| it.0));
        loop {
            let bestiary = self.bestiary(&set);
            let verdicts = if edited.is_empty() { self.verdicts.clone() } else { self.judge(&bestiary) };
            let is_due = |&member: &usize| {
                let is_wrong = verdicts[member] > self.verdicts[member]
                    || is_asked[member] && verdicts[member] != Verdict::Legal;
                is_wrong && !fixes.creatures.contains_key(&member)
            };
            let due: Vec<usize> = (0..verdicts.len()).filter(is_due).collect();
            if due.is_empty() {
                for member in (0..verdicts.len()).filter(|&it| is_asked[it] && verdicts[it] == Verdict::Legal)
                {
                    let fix = fixes.creatures.entry(member).or_insert(Fix::Inherited);
                    if !matches!(fix, Fix::Mended(_)) {
                        *fix = Fix::Inherited;
                    }
                }
                return self.blame(&bestiary, &verdicts, &edited, &fixes).map_or(Ok(fixes), Err);
            }
            let ready = without_dependents(&bestiary, &due);
            let results = self.control.each(&ready, |&member| self.mend(&bestiary, member, due.len()));
            let mut blocks = Vec::new();
            for (&member, (block, fix)) in ready.iter().zip(results) {
                edited.extend(block.is_some().then_some(member));
                blocks.extend(block.map(|block| (member, block)));
                fixes.creatures.extend(fix.map(|fix| (member, fix)));
            }
            set = self.with_blocks(&set, blocks, &mut fixes);
        }
    }

    /// A member's new block, if it has one. With no word on its fate, it needs another look.
    fn mend(&self, bestiary: &Bestiary, member: usize, searches: usize) -> (Option<String>, Option<Fix>) {
        let was_legal = self.verdicts[member] == Verdict::Legal;
        let creature = match bestiary.creature(member) {
            Ok(creature) => creature,
            // A parent may have lost the part that its heir's `without` names.
            Err(problems) => {
                let is_new = self.verdicts[member] != Verdict::Unreadable;
                let block = without_stale_removals(bestiary.declared(member), &problems).filter(|_| is_new);
                let fix = block.is_none().then_some(Fix::Refused(problems));
                return (block, fix);
            }
        };
        let subjects = match request::subjects(creature.game, self.vary) {
            Ok(subjects) => subjects,
            Err(problems) => return (None, Some(Fix::Refused(problems))),
        };
        let (task, timer) = (mend::task(&creature, &subjects), self.control.timer(searches));
        match mend::mend(&task, &timer) {
            Outcome::Found(revision, proof) => {
                let block = creature.edited(&without_idle_entries(&creature, revision));
                (Some(block), Some(if was_legal { Fix::Adjusted } else { Fix::Mended(proof) }))
            }
            Outcome::Impossible => (None, Some(Fix::Impossible(clash(&task, &timer)))),
            Outcome::NotFound(proof) => (None, Some(Fix::NotFound(proof))),
        }
    }

    /// The edits to take back, each with a creature that is now worse off or not mended as it should be.
    fn blame(
        &self,
        after: &Bestiary,
        verdicts: &[Verdict],
        edited: &[usize],
        fixes: &Fixes,
    ) -> Option<Vec<(usize, Victim)>> {
        let is_spoiled = |&member: &usize| {
            let was_mended = matches!(fixes.creatures.get(&member), Some(Fix::Mended(_)));
            verdicts[member] > self.verdicts[member] || was_mended && verdicts[member] != Verdict::Legal
        };
        let bestiary = self.bestiary(self.scripts.set);
        let members = by_block(&bestiary, edited);
        let mut culprits = Vec::new();
        for victim in (0..verdicts.len()).filter(is_spoiled) {
            let mut suspects = bestiary.creature(victim).map_or(Vec::new(), |it| layers_among(&it, &members));
            suspects.retain(|&suspect| suspect != victim || self.verdicts[victim] != Verdict::Legal);
            let victim = Victim { member: victim, problem: after.sheet(victim).problems.into_iter().next() };
            let suspects = if suspects.is_empty() { edited } else { &suspects };
            culprits.extend(suspects.iter().map(|&it| (it, victim.clone())));
        }
        (!culprits.is_empty()).then_some(culprits)
    }

    fn with_blocks(&self, set: &ScriptSet, blocks: Vec<(usize, String)>, fixes: &mut Fixes) -> ScriptSet {
        let (bestiary, mut by_script) = (self.bestiary(set), BTreeMap::<usize, Vec<Splice>>::new());
        for (member, block) in blocks {
            let splice = Splice::new(bestiary.declared(member).entry.span().range(), block);
            by_script.entry(bestiary.script_of(member)).or_default().push(splice);
        }
        let mut scripts = set.scripts.clone();
        for (index, splices) in by_script {
            let text = Splice::apply_all(&splices, scripts[index].source.text());
            scripts[index] = Arc::new(Script::parse(Source::new(scripts[index].source.name(), &*text)));
            fixes.texts.insert(index, text);
        }
        fixes.texts.retain(|&index, text| text != self.scripts.set.scripts[index].source.text());
        ScriptSet { scripts, imports: set.imports.clone(), asked_for: set.asked_for }
    }
}

type Blocks = FxHashMap<(*const Source, Span), usize>;

fn by_block(bestiary: &Bestiary, members: &[usize]) -> Blocks {
    let key = |member| {
        (Arc::as_ptr(bestiary.declared(member).entry.source()), bestiary.declared(member).entry.span())
    };
    members.iter().map(|&member| (key(member), member)).collect()
}

/// Those of some members that a creature is, names or inherits from, however indirectly.
fn layers_among(creature: &Creature, members: &Blocks) -> Vec<usize> {
    let named = creature.named.iter().flat_map(|(_, other)| other.layers());
    let layers = creature.layers().chain(named);
    layers.filter_map(|layer| members.get(&(Arc::as_ptr(layer.source), layer.whole)).copied()).collect()
}

/// Those of some members that depend on none of the others. There is always one.
fn without_dependents(bestiary: &Bestiary, members: &[usize]) -> Vec<usize> {
    let blocks = by_block(bestiary, members);
    let waits = |member| {
        (bestiary.declared(member).has_parents || bestiary.game(member).is_some_and(|game| game.has_links))
            && bestiary
                .creature(member)
                .is_ok_and(|it| layers_among(&it, &blocks).iter().any(|&it| it != member))
    };
    let ready: Vec<usize> = members.iter().copied().filter(|&member| !waits(member)).collect();
    // A creature may name its own heir.
    if ready.is_empty() { members[..1].to_vec() } else { ready }
}
