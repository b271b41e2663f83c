//! Runs a game's rules over two creatures.

use super::instance::Instance;
use super::{Evaluator, InstanceId, NoTrace, Part};
use crate::creature::{Block, Creature, bind_inputs};
use crate::diagnostic::{Code, Problem, Problems, quote};
use crate::rulebook::IdRange;
use crate::syntax::Key;
use crate::value::Value;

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

impl<'g> MatchupResult<'g> {
    pub fn run<'a>(
        attacker: &'a Creature<'g>,
        target: &'a Creature<'g>,
        inputs: &[(Key, Key)],
    ) -> Result<Self, Problems> {
        let game = attacker.game;
        if !std::ptr::eq(game, target.game) {
            let message = format!(
                "a matchup needs two creatures of one game, and these are of {} and {}",
                game.origin(),
                target.game.origin()
            );
            return Err(Code::WrongType.says(message).at(attacker.place()).at(target.place()).into());
        }
        let no_matchup = || {
            Code::Missing
                .says(format!("{} has no matchup rules", game.name()))
                .help("add a `matchup { … }` to its rules, or to house rules for it")
        };
        let matchup = game.matchup.as_ref().ok_or_else(no_matchup)?;
        let scope = &game.scopes[matchup.scope];
        let blocks: Vec<Block> = inputs
            .iter()
            .map(|input| bind_inputs(game, matchup.scope, input)?.map_err(Problems))
            .collect::<Result<_, _>>()?;
        if let Some(input) = scope
            .required
            .iter()
            .map(|&input| &game.definitions[input])
            .find(|input| !blocks.iter().any(|block| block.has(input.slot)))
        {
            return Err(Code::Missing
                .says(format!("the matchup needs {}", quote(&input.spoken_name())))
                .help(format!("give it with `--with {}=…`", input.name))
                .into());
        }
        let own =
            Block::new(matchup.scope, attacker.own.name.clone(), attacker.own.source, attacker.own.head);
        let mut evaluator = Evaluator::<NoTrace>::new(game);
        let parties = [attacker, target].map(|creature| Value::from(evaluator.add(creature)));
        let add = |evaluator: &mut Evaluator<'_, NoTrace>, instance: InstanceId, item: Option<Value>| {
            let base = evaluator.instances[instance].base;
            parties
                .into_iter()
                .chain(item)
                .enumerate()
                .for_each(|(slot, party)| evaluator.values[base + slot] = party);
        };
        let instance = |parent| Instance {
            scope: matchup.scope,
            parent,
            base: 0,
            parts: IdRange::default(),
            creature: attacker,
            block: &own,
            is_inherited: true,
        };

        // The first instance only finds the items. Each item then has one of its own.
        let finder = evaluator.instances.next_idx();
        evaluator.add_instance(instance(finder), blocks.iter());
        add(&mut evaluator, finder, None);
        let mut items = Vec::from_iter(matchup.each.is_none().then_some(None));
        if let Some(each) = &matchup.each {
            evaluator.inside(finder, &[], |evaluator| {
                evaluator.for_each(Some(each), |evaluator, passed| match passed {
                    Ok(()) => items.push(evaluator.locals.last().copied()),
                    Err(absent) => drop(evaluator.report(absent)),
                })
            });
        }
        for &item in &items {
            let id = evaluator.instances.next_idx();
            if evaluator.spend(scope.cost, || attacker.place()) {
                evaluator.add_instance(instance(id), blocks.iter());
                add(&mut evaluator, id, item);
            }
        }
        evaluator.finish(finder + 1);

        let instances = IdRange { start: finder + 1, end: evaluator.instances.next_idx() }.iter();
        let named = |(id, item): (InstanceId, Option<Value>)| {
            let name = item
                .and_then(|item| evaluator.figure(item))
                .map_or_else(|| attacker.own.name.to_string(), |name| name.to_string());
            Part { name, ..evaluator.part(game, id) }
        };
        let results = instances.zip(items).map(named).collect::<Vec<_>>();
        let plain_inputs =
            scope.inputs.iter().map(|&input| &game.definitions[input]).filter(|input| input.keys.is_none());
        let inputs = plain_inputs.filter_map(|input| {
            let value = evaluator.read(finder, input.slot);
            Some((input.spoken_name(), evaluator.figure(value)?.to_string()))
        });
        let (inputs, problems) = (inputs.collect(), evaluator.problems());
        if problems.iter().any(Problem::is_fatal) {
            return Err(Problems(problems));
        }
        let mut stats: Vec<_> = scope.stats.iter().collect();
        stats.sort_by_key(|stat| {
            let place = &game.definitions[scope.slots[stat.slot].definition].place;
            (place.file(), place.span.start)
        });
        let stats = stats.into_iter().map(|stat| &*stat.key).collect();
        Ok(Self {
            stats,
            attacker: attacker.own.name.to_string(),
            target: target.own.name.to_string(),
            key: &matchup.key,
            inputs,
            results,
            problems,
        })
    }
}
