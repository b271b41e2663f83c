//! `build`: finishes a creature, finds its best build, or makes random ones.

use super::clash::{Clash, clash, is_impossible};
use super::control::Control;
use super::finish::finish;
use super::formulation::Formulation;
use super::frames::frames;
use super::optimum::Optimum;
use super::random::random;
use super::script::{block, without_idle_entries};
use super::task::{Formulas, Goal, Rule, Task};
use super::{Outcome, request};
use crate::creature::{Creature, Revision};
use crate::diagnostic::{Code, Problem};
use crate::limits;
use crate::rulebook::{CREATURE, DefinitionId, Subject, Type};
use crate::value::Figure;

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub purpose: Purpose,
    /// The inputs and parts that may change. With none, the game says.
    pub vary: Vec<String>,
    /// Formulas that must hold.
    pub conditions: Vec<String>,
    /// Whether the creature's `expect`s must hold too, as when the build is to be written into its block.
    pub keeps_expectations: bool,
}

#[derive(Clone, Debug, Default)]
pub enum Purpose {
    /// Legal, with no warning that can be avoided, and in the creature's own proportions.
    #[default]
    Finish,
    Maximize(String),
    Minimize(String),
    Random {
        count: usize,
        seed: u64,
    },
}

pub enum Answer {
    /// One build, or as many different random ones as could be found.
    Built {
        builds: Vec<Build>,
        proof: Proof,
    },
    Impossible(Clash),
    /// The goal has no bound, as these can grow for ever. The build is some way along.
    Unbounded {
        growing: Vec<String>,
        example: Build,
    },
    /// None was found, and none was ruled out.
    NotFound(Proof),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    Proved,
    /// The search did not end, or the goal could not be followed all the way.
    Unproved,
    /// Only a few copies of each form of this kind of part were tried.
    CutShort(String),
}

/// It has been evaluated, and is legal.
pub struct Build {
    /// [`Creature::edited`] writes it into the creature's own block.
    pub revision: Revision,
    /// Its block for a script of its game. That inherits nothing.
    pub block: String,
    pub goal: Option<Figure>,
}

/// The creature may lack required inputs that are varied, or that random builds choose.
pub fn build(creature: &Creature, request: &Request, control: &Control) -> Result<Answer, Vec<Problem>> {
    let game = creature.game;
    let subjects = request::subjects(game, &request.vary)?;
    let conditions =
        request.conditions.iter().map(|it| request::formula(game, "--where", it, Some(Type::Flag)));
    let conditions: Vec<_> = conditions.collect::<Result<_, _>>()?;
    let goals = match &request.purpose {
        Purpose::Maximize(goal) => vec![Goal::new(request::formula(game, "--maximize", goal, None)?, true)],
        Purpose::Minimize(goal) => vec![Goal::new(request::formula(game, "--minimize", goal, None)?, false)],
        _ => Vec::new(),
    };
    let mut task = Task { conditions: &conditions, goals: &goals, ..Task::new(creature, &subjects) };
    task.excused.extend((!request.keeps_expectations).then_some(Rule::Expectations));
    if let Purpose::Random { count, seed } = request.purpose {
        return at_random(&task, count, seed, control).map_err(|problem| vec![problem]);
    }
    require_inputs(&task)?;
    let timer = control.timer(1);
    let outcome = if goals.is_empty() {
        task.formulas = Formulas::OwnKept;
        finish(&task, &timer)
    } else if let Some(mut formulation) = Formulation::new(task.clone()) {
        let plainness = formulation.plainness();
        match formulation.optimum(0, &plainness, &timer) {
            Optimum::Best(found, proof) => Outcome::Found(formulation.plan.revision(&found.point), proof),
            Optimum::Unbounded(growing, found) => {
                let example =
                    Build::of(&task, formulation.plan.revision(&found.point), Some(0), &creature.own.name);
                return Ok(Answer::Unbounded { growing, example });
            }
            Optimum::Impossible => Outcome::Impossible,
            Optimum::NotFound(proof) => Outcome::NotFound(proof),
        }
    } else {
        Outcome::Impossible
    };
    Ok(match outcome {
        Outcome::Found(revision, proof) => {
            let build = Build::of(&task, revision, (!goals.is_empty()).then_some(0), &creature.own.name);
            Answer::Built { builds: vec![build], proof }
        }
        Outcome::Impossible => Answer::Impossible(clash(&task, &timer.afresh())),
        Outcome::NotFound(proof) => Answer::NotFound(proof),
    })
}

fn at_random(task: &Task, count: usize, seed: u64, control: &Control) -> Result<Answer, Problem> {
    if count > limits::RANDOM_CREATURES {
        return Err(
            Code::TooLarge.says(format!("at most {} creatures are made at a time", limits::RANDOM_CREATURES))
        );
    }
    let frames = frames(task)?;
    let numbered: Vec<_> = random(task, &frames, count, seed, control).into_iter().zip(1..).collect();
    let name = &task.creature.own.name;
    let builds = control.each(&numbered, |(revision, number)| {
        Build::of(task, revision.clone(), None, &format!("{name} {number}"))
    });
    if !builds.is_empty() || count == 0 {
        return Ok(Answer::Built { builds, proof: Proof::Unproved });
    }
    let timer = control.timer(1);
    let creatures: Vec<Creature> = frames.iter().map(|frame| task.creature.revised(frame, false)).collect();
    let tasks: Vec<Task> = creatures.iter().map(|creature| Task { creature, ..task.clone() }).collect();
    Ok(match tasks.iter().all(|task| is_impossible(task, &timer)) {
        true => Answer::Impossible(clash(tasks.last().unwrap_or(task), &timer)),
        false => Answer::NotFound(Proof::Unproved),
    })
}

fn require_inputs(task: &Task) -> Result<(), Vec<Problem>> {
    let game = task.creature.game;
    let is_missing = |&&input: &&_| {
        let is_given = |slot| task.creature.layers().any(|layer| layer.has(slot));
        !task.subjects.contains(&Subject::Input(input, None))
            && !game.definitions[input].slots(&game.tables).iter().all(is_given)
    };
    let problem = |&input: &DefinitionId| {
        let input = &game.definitions[input];
        let example = match input.ty {
            Type::Row(table) => game.tables.row_names(table).next().unwrap_or("…"),
            Type::Integer | Type::Number => "1",
            _ => "…",
        };
        let problem =
            Code::Missing.says(format!("`{}` is not given, and has no default", input.spoken_name()));
        problem.help(format!("add `--with {0}={example}`, or name {0} in `--vary`", input.name))
    };
    let problems: Vec<Problem> =
        game.scopes[CREATURE].required.iter().filter(is_missing).map(problem).collect();
    if problems.is_empty() { Ok(()) } else { Err(problems) }
}

impl Build {
    pub(super) fn of(task: &Task, revision: Revision, goal: Option<usize>, name: &str) -> Self {
        let revision = without_idle_entries(task.creature, revision);
        let goal = goal.and_then(|goal| task.assess(&revision, Some(goal))?.goal);
        Self { block: block(&task.creature.revised(&revision, false), name), revision, goal }
    }
}
