//! Runs a game's rules over two creatures.

use super::instance::Instance;
use super::{Evaluator, InstanceId, NoTrace, Part, Tracer};
use crate::creature::{Block, Creature, bind_inputs};
use crate::diagnostic::{Code, Problem, Problems, quote};
use crate::rulebook::{Game, IdRange, Matchup, Stat};
use crate::syntax::Key;
use crate::value::{Figure, Value};

/// A game's matchup with its inputs, ready for any two creatures of that game.
pub struct BoundMatchup<'g, 's> {
    pub game: &'g Game,
    pub rules: &'g Matchup,
    /// One for each input that is given, in the order in which they apply.
    pub inputs: Vec<Block<'s>>,
}

/// Two creatures in one evaluator. Only the matchup's items have been worked out.
pub struct Pairing<'a, T> {
    pub evaluator: Evaluator<'a, T>,
    /// The instance that found the items. It has the inputs, and no item.
    finder: InstanceId,
    /// An instance of the matchup for each item, or just one if it has no loop.
    pub items: Vec<(InstanceId, Option<Value>)>,
}

pub struct MatchupResult<'g> {
    pub attacker: String,
    pub target: String,
    /// The name of what the matchup runs over.
    pub key: &'g str,
    /// The matchup's stats, in the order in which its rules declare them.
    pub stats: Vec<&'g str>,
    /// The matchup's own inputs, as they were.
    pub inputs: Vec<(String, String)>,
    /// One for each item, under that item's name.
    pub results: Vec<Part<'g>>,
    pub problems: Vec<Problem>,
}

impl<'g, 's> BoundMatchup<'g, 's> {
    pub fn new(game: &'g Game, inputs: &'s [(Key, Key)]) -> Result<Self, Problems> {
        let no_matchup = || {
            Code::Missing
                .says(format!("{} has no matchup rules", game.name()))
                .help("add a `matchup { … }` to its rules, or to house rules for it")
        };
        let rules = game.matchup.as_ref().ok_or_else(no_matchup)?;
        let inputs: Vec<Block> = inputs
            .iter()
            .map(|input| bind_inputs(game, rules.scope, input)?.map_err(Problems))
            .collect::<Result<_, _>>()?;
        let mut required = game.scopes[rules.scope].required.iter().map(|&input| &game.definitions[input]);
        if let Some(input) = required.find(|input| !inputs.iter().any(|block| block.has(input.slot))) {
            return Err(Code::Missing
                .says(format!("the matchup needs {}", quote(&input.spoken_name())))
                .help(format!("give it with `--with {}=…`", input.name))
                .into());
        }
        Ok(Self { game, rules, inputs })
    }

    /// The matchup of the game that both creatures follow.
    pub fn between(
        attacker: &Creature<'g>,
        target: &Creature<'g>,
        inputs: &'s [(Key, Key)],
    ) -> Result<Self, Problems> {
        if !std::ptr::eq(attacker.game, target.game) {
            let [one, other] =
                [attacker.game, target.game].map(|it| format!("{} ({})", it.name(), it.origin()));
            let message =
                format!("a matchup needs two creatures of one game, and these are of {one} and {other}");
            return Err(Code::WrongType.says(message).at(attacker.place()).at(target.place()).into());
        }
        Self::new(attacker.game, inputs)
    }

    /// In the order in which the rules declare them.
    pub fn stats(&self) -> Vec<&'g Stat> {
        let mut stats: Vec<_> = self.game.scopes[self.rules.scope].stats.iter().collect();
        stats.sort_by_key(|stat| {
            let place = &self.game.definition_at(self.rules.scope, stat.slot).place;
            (place.file(), place.span.start)
        });
        stats
    }

    /// What stands for the matchup in problems. An evaluator borrows it, so the caller keeps it.
    pub fn heading<'c>(&self, attacker: &Creature<'c>) -> Block<'c> {
        Block::new(self.rules.scope, attacker.own.name.clone(), attacker.own.source, attacker.own.head)
    }

    pub fn pair<'a, T: Tracer<'a>>(
        &'a self,
        heading: &'a Block<'a>,
        attacker: &'a Creature<'a>,
        target: &'a Creature<'a>,
    ) -> Pairing<'a, T> {
        let mut evaluator = Evaluator::new(self.game);
        let parties = [attacker, target].map(|creature| Value::from(evaluator.add(creature)));
        let add = |evaluator: &mut Evaluator<'a, T>, item: Option<Value>| {
            let id = evaluator.instances.next_idx();
            let instance = Instance {
                scope: self.rules.scope,
                parent: id,
                base: 0,
                parts: IdRange::default(),
                creature: attacker,
                block: heading,
                is_inherited: true,
            };
            evaluator.add_instance(instance, self.inputs.iter());
            let first_slots = &mut evaluator.values[evaluator.instances[id].base..];
            for (slot, party) in first_slots.iter_mut().zip(parties.into_iter().chain(item)) {
                *slot = party;
            }
            id
        };

        let finder = add(&mut evaluator, None);
        let mut found = Vec::from_iter(self.rules.each.is_none().then_some(None));
        if let Some(each) = &self.rules.each {
            evaluator.inside(finder, &[], |evaluator| {
                evaluator.for_each(Some(each), |evaluator, passed| match passed {
                    Ok(()) => found.push(evaluator.locals.last().copied()),
                    Err(absent) => drop(evaluator.report(absent)),
                })
            });
        }
        let mut items = Vec::with_capacity(found.len());
        for item in found {
            if evaluator.spend(self.game.scopes[self.rules.scope].cost, || attacker.place()) {
                items.push((add(&mut evaluator, item), item));
            }
        }
        Pairing { evaluator, finder, items }
    }

    /// Works out every stat and check.
    pub fn run(&self, attacker: &Creature, target: &Creature) -> Result<MatchupResult<'g>, Problems> {
        let (game, heading) = (self.game, self.heading(attacker));
        let mut pairing = self.pair::<NoTrace>(&heading, attacker, target);
        pairing.evaluator.finish(pairing.finder + 1);
        let mut results = Vec::new();
        for &(instance, item) in &pairing.items {
            let name = pairing.name_of(item).unwrap_or_else(|| attacker.own.name.to_string());
            results.push(Part { name, ..pairing.evaluator.part(game, instance) });
        }
        let Pairing { mut evaluator, finder, .. } = pairing;
        let declared = game.scopes[self.rules.scope].inputs.iter().map(|&input| &game.definitions[input]);
        let inputs = declared.filter(|input| input.keys.is_none()).filter_map(|input| {
            let value = evaluator.read(finder, input.slot);
            Some((input.spoken_name(), evaluator.figure(value)?.to_string()))
        });
        let (inputs, problems) = (inputs.collect(), evaluator.problems());
        if problems.iter().any(Problem::is_fatal) {
            return Err(Problems(problems));
        }
        Ok(MatchupResult {
            stats: self.stats().into_iter().map(|stat| &*stat.key).collect(),
            attacker: attacker.own.name.to_string(),
            target: target.own.name.to_string(),
            key: &self.rules.key,
            inputs,
            results,
            problems,
        })
    }
}

impl<'a, T: Tracer<'a>> Pairing<'a, T> {
    pub fn name_of(&self, item: Option<Value>) -> Option<String> {
        Some(self.evaluator.figure(item?)?.to_string())
    }

    /// One stat for every item. Only what it reads is worked out, and a failure there counts as a problem.
    pub fn figures<'p>(&'p mut self, stat: &'p Stat) -> impl Iterator<Item = Figure> + use<'p, 'a, T> {
        self.items.iter().filter_map(|&(instance, _)| {
            let value = self.evaluator.read(instance, stat.slot);
            let value = self.evaluator.report(value);
            self.evaluator.figure(value)
        })
    }
}
