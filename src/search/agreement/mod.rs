//! The search against brute force, on generated games. Every build is written as a script and evaluated, and
//! so is every answer. `GAMES=1000` tries more of them.

mod generator;

use super::formulation::{Formulation, Scale};
use super::solver::{Domains, Range, Solver, Var};
use super::task::{Goal, Task};
use super::{Answer, Control, Fix, Proof, Purpose, Request, Scripts, build, fix, request, script};
use crate::creature::{Bestiary, Choices, Creature, Nothing, Script, ScriptSet};
use crate::eval::{Evaluator, NoTrace, ROOT, Verdict};
use crate::rulebook::{CREATURE, Expr, Folder, Game, ScopeId, Type};
use crate::source::Source;
use crate::value::{Real, Value};
use generator::{Generated, KINDS, SIZES};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

const GAMES: u64 = 40;
const PATIENT: Control =
    Control { time_limit: Duration::MAX, clock: None, progress: None, uses_threads: false, timeouts: None };

/// All that may be chosen. Each part is its kind and its level, and they are in order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    points: [i64; 2],
    size: usize,
    gear: Vec<(usize, i64)>,
}

#[derive(Clone, Copy)]
struct Facts {
    is_legal: bool,
    meets_condition: bool,
    goal: Option<Real>,
}

struct Trial {
    generated: Generated,
    game: Game,
    goal: Expr,
    condition: Expr,
    all: BTreeMap<Choice, Facts>,
    /// What a failure prints.
    story: String,
}

impl Choice {
    fn block(&self, name: usize) -> String {
        let Self { points: [x, y], size, gear } = self;
        let gear: String = gear
            .iter()
            .map(|&(kind, level)| format!("  gear: {} {{ level: {level} }}\n", KINDS[kind]))
            .collect();
        format!(
            "creature \"{name}\" {{\n  size: {}, pts {{ x: {x}, y: {y} }} # kept\n{gear}}}\n",
            SIZES[*size]
        )
    }

    /// The parts that come or go. With none, also the points that move and the other entries that change.
    fn distance(&self, to: &Self, level_is_position: bool) -> [i64; 3] {
        let count = |it: &Self, kind| it.gear.iter().filter(|part| part.0 == kind).count() as i64;
        let parts = (0..KINDS.len()).map(|kind| (count(self, kind) - count(to, kind)).abs()).sum();
        if parts > 0 {
            return [parts, 0, 0];
        }
        let points = (self.points[0] - to.points[0]).abs() + (self.points[1] - to.points[1]).abs();
        let levels: i64 = self.gear.iter().zip(&to.gear).map(|(a, b)| (a.1 - b.1).abs()).sum();
        let entries = i64::from(self.size != to.size);
        if level_is_position { [0, points, entries + levels] } else { [0, points + levels, entries] }
    }
}

impl Trial {
    fn new(seed: u64) -> Self {
        let generated = Generated::new(seed);
        let texts: String =
            generated.files.iter().map(|(name, text)| format!("== {name}\n{text}\n")).collect();
        let story = format!("seed {seed}\n{texts}goal {}\nwhere {}", generated.goal, generated.condition);
        let files =
            generated.files.iter().map(|(name, text)| (name.clone(), Source::new(name, text))).collect();
        let loaded = Game::load(&[Folder { name: "g".into(), origin: "g".into(), files }], &[]);
        let game = loaded.game.unwrap_or_else(|| {
            panic!("{:?}\n{story}", Vec::from_iter(loaded.problems.iter().map(|it| it.to_string())))
        });
        let goal = request::formula(&game, "", &generated.goal, None).expect(&story);
        let condition = request::formula(&game, "", &generated.condition, Some(Type::Flag)).expect(&story);
        let forms: Vec<(usize, i64)> = (0..KINDS.len()).flat_map(|kind| [(kind, 0), (kind, 1)]).collect();
        let pairs = (0..forms.len())
            .flat_map(|a| (a..forms.len()).map(move |b| [a, b]))
            .map(|it| it.map(|it| forms[it]).to_vec());
        let mut blocks = String::from("use g\n");
        for gear in [Vec::new()].into_iter().chain(forms.iter().map(|&it| vec![it])).chain(pairs) {
            for number in 0..48 {
                let points = [number % 4, number / 4 % 4].map(|it| it + generated.floor);
                blocks +=
                    &Choice { points, size: number as usize / 16, gear: gear.clone() }.block(blocks.len());
            }
        }
        let mut trial = Self { generated, game, goal, condition, all: BTreeMap::new(), story };
        trial.all = trial.read(&blocks).into_iter().collect();
        trial
    }

    fn read(&self, script: &str) -> Vec<(Choice, Facts)> {
        let (scripts, choices) =
            (ScriptSet::of(Script::parse(Source::new("all.creature", script))), Choices::default());
        let bestiary = Bestiary::new(&scripts, &[Some(&self.game)], &[Some(0)], &choices);
        (0..bestiary.len())
            .map(|member| {
                self.examine(&bestiary.creature(member).unwrap_or_else(|it| panic!("{}\n{script}", it[0])))
            })
            .collect()
    }

    fn examine(&self, creature: &Creature) -> (Choice, Facts) {
        let (game, mut evaluator) = (&self.game, Evaluator::<NoTrace>::run(creature));
        let is_legal = evaluator.tally().verdict() == Verdict::Legal;
        let gear = game.scopes[CREATURE].part("gear").unwrap();
        let slot = |scope: ScopeId, name| game.definitions[game.scopes[scope].input(name).unwrap()].slot;
        let position = |value: Value| game.tables.rows[value.as_row().unwrap()].position;
        let parts = evaluator.parts(ROOT, gear).iter();
        let parts = parts.map(|it| {
            (
                position(evaluator.read(it, slot(gear, "kind"))),
                evaluator.read(it, slot(gear, "level")).as_whole().unwrap(),
            )
        });
        let mut gear: Vec<_> = parts.collect();
        gear.sort_unstable();
        let points = [0, 1].map(|key| evaluator.read(ROOT, slot(CREATURE, "pts") + key).as_whole().unwrap());
        let choice = Choice { points, size: position(evaluator.read(ROOT, slot(CREATURE, "size"))), gear };
        let meets_condition = evaluator.evaluate(ROOT, &self.condition) == Value::YES;
        (choice, Facts { is_legal, meets_condition, goal: evaluator.evaluate(ROOT, &self.goal).as_real() })
    }

    /// Gives whether a build exists.
    fn check_optimum(&self, is_maximized: bool) -> bool {
        let goals = self.all.values().filter(|it| it.is_legal && it.meets_condition).filter_map(|it| it.goal);
        let best = goals.max_by(|a, b| if is_maximized { a.compare(*b) } else { b.compare(*a) });
        let purpose =
            if is_maximized { Purpose::Maximize } else { Purpose::Minimize }(self.generated.goal.clone());
        let request =
            Request { purpose, conditions: vec![self.generated.condition.clone()], ..Request::default() };
        let nothing = Nothing::new(&self.game, &[]).unwrap();
        let creature = nothing.creature("Best");
        match (build(&creature, &request, &PATIENT).unwrap(), best) {
            (Answer::Impossible(_), None) => {}
            (Answer::Built { builds, proof: Proof::Proved }, Some(best)) => {
                let (choice, facts) = self.read(&script(&creature, &builds)).remove(0);
                let is_best = facts.goal.is_some_and(|goal| goal.compare(best).is_eq());
                assert!(
                    self.all.contains_key(&choice) && facts.is_legal && facts.meets_condition && is_best,
                    "{choice:?} is not {best:?}\n{}",
                    self.story
                );
            }
            _ => panic!("the best is {best:?}, and the search does not prove it\n{}", self.story),
        }
        best.is_some()
    }

    /// Gives the size of the mend, if there is one.
    fn check_mend(&self, broken: &Choice) -> Option<[i64; 3]> {
        let distance = |to: &Choice| broken.distance(to, self.generated.level_is_position);
        let smallest = self.all.iter().filter(|it| it.1.is_legal).map(|it| distance(it.0)).min();
        let set =
            ScriptSet::of(Script::parse(Source::new("one.creature", format!("use g\n{}", broken.block(1)))));
        let fixes = fix(
            Scripts { set: &set, games: &[Some(&self.game)], game_of_script: &[Some(0)] },
            &[0],
            &[],
            &PATIENT,
        );
        match (&fixes.creatures[&0], smallest) {
            (Fix::Impossible(_), None) => {}
            (Fix::Mended(Proof::Proved), Some(smallest)) => {
                let (mended, facts) = self.read(&fixes.texts[&0]).remove(0);
                assert!(
                    facts.is_legal && fixes.texts[&0].contains("# kept"),
                    "{}\n{}",
                    fixes.texts[&0],
                    self.story
                );
                assert_eq!(distance(&mended), smallest, "{broken:?} to {mended:?}\n{}", self.story);
            }
            _ => panic!(
                "{broken:?} is {smallest:?} from legal, and the search does not prove it\n{}",
                self.story
            ),
        }
        smallest
    }

    /// The model allows every legal build, and has the evaluator's goal at each. Gives whether it allows no other.
    fn check_model(&self) -> bool {
        let (nothing, subjects) =
            (Nothing::new(&self.game, &[]).unwrap(), request::subjects(&self.game, &[]).unwrap());
        let (creature, goals) = (nothing.creature("Any"), [Goal::new(self.goal.clone(), false)]);
        let mut allowed = BTreeSet::new();
        if let Some(formulation) = Formulation::new(Task { goals: &goals, ..Task::new(&creature, &subjects) })
        {
            let measure = &formulation.measures[0];
            let solver = Solver::new(&formulation.model, &[], measure.sum.iter().flat_map(|sum| sum.vars()));
            let mut visit = |point: &[Range]| {
                let (choice, facts) =
                    self.examine(&creature.revised(&formulation.plan.revision(point), false));
                if let (Some(sum), Scale::Times(scale), Some(goal), true) =
                    (&measure.sum, &measure.scale, facts.goal, facts.is_legal)
                {
                    let (found, wanted) = (sum.range(point), goal.times(Real::from(*scale)));
                    assert!(
                        found.is_fixed() && Real::from(found.lo).compare(wanted).is_eq(),
                        "{choice:?}: {found:?}\n{}",
                        self.story
                    );
                }
                allowed.insert(choice);
            };
            solver
                .start()
                .iter_mut()
                .for_each(|domains| each_point(domains, &formulation.model.decisions, &mut visit));
        }
        let legal = || self.all.iter().filter(|it| it.1.is_legal).map(|it| it.0);
        assert_eq!(legal().find(|choice| !allowed.contains(choice)), None, "{}", self.story);
        legal().count() == allowed.len()
    }
}

fn each_point(domains: &mut Domains, decisions: &[Var], visit: &mut dyn FnMut(&[Range])) {
    let Some((&var, rest)) = decisions.split_first() else { return visit(&domains.ranges) };
    let (range, mark) = (domains.of(var), domains.mark());
    for value in range.lo..=range.hi {
        if domains.assume([(var, Range::only(value))]) {
            each_point(domains, rest, visit);
            domains.undo(mark);
        }
    }
}

#[test]
fn the_search_agrees_with_brute_force() {
    let games = std::env::var("GAMES").map_or(GAMES, |games| games.parse().unwrap());
    let (mut met, mut exact) = (BTreeSet::new(), 0);
    for seed in 0..games {
        let trial = Trial::new(seed);
        exact += u64::from(trial.check_model());
        met.insert(if trial.check_optimum(seed % 2 == 0) { "a best build" } else { "no build" });
        let broken: Vec<&Choice> = trial.all.iter().filter(|it| !it.1.is_legal).map(|it| it.0).collect();
        met.extend(broken.iter().step_by(1 + broken.len() / 5).map(
            |broken| match trial.check_mend(broken) {
                None => "no mend",
                Some([0, 0, _]) => "a mend of entries",
                Some([0, ..]) => "a mend of points",
                Some(_) => "a mend of parts",
            },
        ));
    }
    assert_eq!(met.len(), 6, "met only {met:?}");
    assert!(exact > games / 2 && exact < games, "{exact} models were exact");
}
