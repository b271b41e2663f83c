//! The creatures of a run, each ready to be bound on any thread.

use super::ancestry::{Address, Ancestry};
use super::bind::bind_inputs;
use super::named::with_named;
use super::{Block, Creature, Declared, Script, ScriptSet};
use crate::diagnostic::{Code, Problem, quote};
use crate::limits;
use crate::rulebook::{CREATURE, Game};
use crate::syntax::Key;
use std::sync::Arc;

/// `--creature` and `--with`.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub creatures: Vec<String>,
    pub inputs: Vec<(Key, Key)>,
}

impl Choices {
    /// Whether they leave every creature as its script has it.
    pub fn are_none(&self) -> bool {
        self.creatures.is_empty() && self.inputs.is_empty()
    }
}

pub struct Bestiary<'s> {
    script_set: &'s ScriptSet,
    /// For each game, its ancestors and its `--with` blocks, if it could be loaded.
    games: Vec<Option<(Ancestry<'s>, Vec<Block<'s>>)>>,
    game_of_script: &'s [Option<usize>],
    /// Each creature's script, and its index there.
    members: Vec<(u32, u32)>,
    /// Those that belong to no one creature.
    pub problems: Vec<Problem>,
}

impl<'s> Bestiary<'s> {
    pub fn new(
        script_set: &'s ScriptSet,
        games: &[Option<&'s Game>],
        game_of_script: &'s [Option<usize>],
        choices: &'s Choices,
    ) -> Self {
        let problems = script_set.scripts.iter().flat_map(|script| &script.problems).cloned().collect();
        let mut bestiary =
            Self { script_set, games: Vec::new(), game_of_script, members: Vec::new(), problems };
        for game in games {
            let ancestry = game.and_then(|game| {
                Ancestry::new(game, script_set).map_err(|problems| bestiary.problems.extend(problems)).ok()
            });
            bestiary.games.push(ancestry.map(|ancestry| (ancestry, Vec::new())));
        }
        choices.inputs.iter().for_each(|input| bestiary.override_input(input));
        bestiary.choose_members(&choices.creatures);
        for &(script, index) in &bestiary.members {
            let (script, index) = (script as usize, index as usize);
            if let Some((ancestry, _)) = game_of_script[script]
                .and_then(|game| bestiary.games[game].as_mut())
                .filter(|_| script_set.scripts[script].has_parents(index))
            {
                ancestry.prepare_parents((script, index));
            }
        }
        if choices.creatures.is_empty() {
            bestiary.check_unused_archetypes();
        }
        bestiary.prepare_for_naming();
        bestiary
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// Keeps just these members, in this order.
    pub fn arrange(&mut self, members: &[usize]) {
        self.members = members.iter().map(|&member| self.members[member]).collect();
    }

    pub fn declared(&self, member: usize) -> Declared<'s> {
        self.script_set.scripts[self.script_of(member)].declared(self.members[member].1 as usize)
    }

    pub fn script_of(&self, member: usize) -> usize {
        self.members[member].0 as usize
    }

    /// The first member that is declared in this script or a later one.
    pub fn first_member_from(&self, script: usize) -> usize {
        self.members.partition_point(|&(declared_in, _)| (declared_in as usize) < script)
    }

    /// The name of a creature's game, whether or not that could be loaded.
    pub fn game_name(&self, member: usize) -> &'s str {
        let written =
            || self.script_set.scripts[self.script_of(member)].game.as_ref().map_or("", |game| &game.text);
        self.game(member).map_or_else(written, Game::name)
    }

    pub fn game(&self, member: usize) -> Option<&'s Game> {
        self.bound_game(member).map(|(ancestry, _)| ancestry.game)
    }

    /// The games that could be loaded.
    pub fn games(&self) -> impl Iterator<Item = &'s Game> {
        self.games.iter().flatten().map(|(ancestry, _)| ancestry.game)
    }

    /// The games of its members.
    pub fn games_in_use(&self) -> impl Iterator<Item = &'s Game> {
        let uses = |member, game: &Game| self.game(member).is_some_and(|used| std::ptr::eq(used, game));
        self.games().filter(move |game| (0..self.len()).any(|member| uses(member, game)))
    }

    /// Binds a creature. If its game could not be loaded, the reason is not repeated here.
    pub fn creature(&self, member: usize) -> Result<Creature<'_>, Vec<Problem>> {
        let (script, index) = (self.script_of(member), self.members[member].1 as usize);
        let Some((ancestry, overrides)) = self.bound_game(member) else {
            return Err(self.script_set.scripts[script].mistakes(index));
        };
        let bind = |address| Self::bind(ancestry, overrides, address);
        if ancestry.game.has_links { with_named((script, index), &bind) } else { bind((script, index)) }
    }

    /// As much of a creature as can be read, to be shown and mended. It must not be evaluated.
    /// After a syntax error there is nothing to go by.
    pub fn creature_as_written(&self, member: usize) -> Result<Creature<'_>, Vec<Problem>> {
        let (script, index) = (self.script_of(member), self.members[member].1 as usize);
        let mistakes = self.script_set.scripts[script].mistakes(index);
        let (Some((ancestry, overrides)), []) = (self.bound_game(member), &mistakes[..]) else {
            return Err(mistakes);
        };
        let (own, line, _) = ancestry.bind((script, index));
        Ok(Creature::new(
            ancestry.game,
            ancestry.inherited(&line, &own, overrides),
            own,
            overrides,
            &mut Vec::new(),
        ))
    }

    fn bind<'b>(
        ancestry: &'b Ancestry<'s>,
        overrides: &'b [Block<'s>],
        address: Address,
    ) -> Result<Creature<'b>, Vec<Problem>> {
        let (own, line, mut problems) = ancestry.bind(address);
        let inherited = line
            .iter()
            .flat_map(|&ancestor| &ancestry.ancestors[ancestor].problems)
            .take(limits::PROBLEMS_PRINTED);
        problems.extend(inherited.map(|problem| {
            problem.clone().met_for(own.place(own.head), format!("inherited by {}", own.name))
        }));
        if problems.is_empty() {
            let creature = Creature::new(
                ancestry.game,
                ancestry.inherited(&line, &own, overrides),
                own,
                overrides,
                &mut problems,
            );
            problems.extend(creature.missing_inputs());
            if problems.is_empty() {
                return Ok(creature);
            }
        }
        Err(problems)
    }

    /// The one creature of this name.
    pub fn only(&self, name: &str) -> Result<usize, Problem> {
        let mut found =
            self.named(name).filter_map(|address| self.members.iter().position(|it| *it == address));
        match (found.next(), found.next()) {
            (Some(member), None) => Ok(member),
            (Some(first), Some(second)) => {
                let problem = Code::Duplicate
                    .says(format!("more than one creature is called {}", quote(name)))
                    .at(self.declared(first).place());
                Err(problem
                    .label(self.declared(second).place(), "also here")
                    .help("name the one script that you mean"))
            }
            _ => Err(self.unknown_creature(name)),
        }
    }

    fn bound_game(&self, member: usize) -> Option<&(Ancestry<'s>, Vec<Block<'s>>)> {
        self.games[self.game_of_script[self.script_of(member)]?].as_ref()
    }

    fn asked_for(&self) -> impl Iterator<Item = (u32, &'s Script)> + use<'s> {
        (0..).zip(self.script_set.scripts[..self.script_set.asked_for].iter().map(Arc::as_ref))
    }

    fn creatures(&self) -> impl Iterator<Item = (u32, u32)> + use<'s> {
        self.asked_for().flat_map(|(number, script)| {
            (0..script.len())
                .filter(|&index| !script.is_archetype(index))
                .map(move |index| (number, index as u32))
        })
    }

    fn named(&self, name: &str) -> impl Iterator<Item = (u32, u32)> {
        self.asked_for().flat_map(move |(number, script)| {
            script
                .find(name)
                .filter(|&index| !script.is_archetype(index))
                .map(move |index| (number, index as u32))
        })
    }

    fn unknown_creature(&self, name: &str) -> Problem {
        let names = self
            .creatures()
            .map(|(script, index)| self.script_set.scripts[script as usize].declared(index as usize).name());
        Code::UnknownName.says(format!("no creature is called {}", quote(name))).suggest(name, names)
    }

    fn choose_members(&mut self, names: &[String]) {
        if names.is_empty() {
            self.members = self.creatures().collect();
        }
        for name in names {
            let found: Vec<_> = self.named(name).collect();
            self.problems.extend(found.is_empty().then(|| self.unknown_creature(name)));
            self.members.extend(found);
        }
        self.members.sort_unstable();
        self.members.dedup();
    }

    /// Gives a `--with` to each game that can take it. If none can, no creature is evaluated without it.
    fn override_input(&mut self, input: &'s (Key, Key)) {
        let (mut miss, mut was_taken) = (None, false);
        for game in &mut self.games {
            let Some((ancestry, overrides)) = game else { continue };
            match bind_inputs(ancestry.game, CREATURE, input) {
                Ok(Ok(block)) => overrides.push(block),
                Ok(Err(problems)) => {
                    self.problems.extend(problems);
                    *game = None;
                }
                Err(problem) => {
                    miss = Problem::furthest(miss, problem);
                    continue;
                }
            }
            was_taken = true;
        }
        if let Some(miss) = miss.filter(|_| !was_taken) {
            self.problems.push(miss);
            self.games.fill_with(|| None);
        }
    }

    /// Any creature may be named by another, whether or not it was asked for.
    fn prepare_for_naming(&mut self) {
        for (ancestry, _) in self.games.iter_mut().flatten().filter(|(ancestry, _)| ancestry.game.has_links) {
            for (number, script) in self.script_set.scripts.iter().enumerate() {
                if script.game.as_ref().is_none_or(|game| ancestry.game.builds_on(&game.text)) {
                    (0..script.len()).for_each(|index| ancestry.prepare_parents((number, index)));
                }
            }
        }
    }

    /// An archetype with heirs has its problems reported on each heir.
    fn check_unused_archetypes(&mut self) {
        for (number, script) in self.asked_for() {
            let Some((ancestry, _)) =
                self.game_of_script[number as usize].and_then(|game| self.games[game].as_mut())
            else {
                continue;
            };
            let known = ancestry.ancestors.len();
            for index in (0..script.len()).filter(|&index| script.is_archetype(index)) {
                ancestry.prepare((number as usize, index));
            }
            self.problems.extend(
                ancestry.ancestors[known..]
                    .iter()
                    .flat_map(|ancestor| &ancestor.problems)
                    .take(limits::PROBLEMS_KEPT)
                    .cloned(),
            );
        }
    }
}
