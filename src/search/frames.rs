//! The settings in which creatures are built where a request gives none: each rank, say, or a few budgets.

use super::space::Space;
use super::start::Start;
use super::survey::narrow_creature;
use super::task::Task;
use crate::creature::Revision;
use crate::diagnostic::{Code, Problem, quote};
use crate::eval::ROOT;
use crate::limits;
use crate::rulebook::{CREATURE, DefinitionId, SlotId, Subject, Type};
use crate::value::Value;

/// One for each combination of the values that the game suggests, and of those that its checks allow for
/// the required inputs. An input that the creature has, or that may be chosen, is left alone.
pub(super) fn frames(task: &Task) -> Result<Vec<Revision>, Problem> {
    let game = task.creature.game;
    let suggested = |input| game.builder.trials.iter().find(|trial| trial.input == input);
    let is_open = |&&input: &&DefinitionId| {
        let is_given = task.creature.layers().any(|layer| layer.has(game.definitions[input].slot));
        let is_chosen =
            task.subjects.iter().any(|subject| matches!(*subject, Subject::Input(it, _) if it == input));
        !is_given
            && !is_chosen
            && (suggested(input).is_some() || game.scopes[CREATURE].required.contains(&input))
    };
    let mut inputs: Vec<DefinitionId> =
        game.scopes[CREATURE].inputs.iter().filter(is_open).copied().collect();
    // The bounds of a number often depend on a row.
    inputs.sort_by_key(|&input| !matches!(game.definitions[input].ty, Type::Row(_)));
    let (mut frames, mut start) = (vec![Revision::default()], Start::new(task));
    for (index, &input) in inputs.iter().enumerate() {
        let (slot, mut next) = (game.definitions[input].slot, Vec::new());
        for frame in &frames {
            let values = match suggested(input) {
                Some(trial) => Some(
                    trial
                        .values
                        .iter()
                        .map(|value| start.evaluator.evaluate(ROOT, value))
                        .filter(|it| !it.is_absent())
                        .collect(),
                ),
                None => allowed(task, frame, &inputs[index..], slot),
            };
            let values = values.filter(|it| {
                next.len() + it.len() <= limits::SEARCH_SETTINGS && game.definitions[input].keys.is_none()
            });
            for value in values.ok_or_else(|| unsettled(task, input))? {
                next.push(Revision {
                    inputs: [&frame.inputs[..], &[(slot, value)]].concat(),
                    ..Revision::default()
                });
            }
        }
        frames = next;
    }
    Ok(frames)
}

/// The values that the checks leave a slot, whatever the inputs that are still open.
fn allowed(task: &Task, frame: &Revision, open: &[DefinitionId], slot: SlotId) -> Option<Vec<Value>> {
    let creature = task.creature.revised(frame, false);
    let subjects: Vec<Subject> =
        task.subjects.iter().copied().chain(open.iter().map(|&it| Subject::Input(it, None))).collect();
    let task = Task { creature: &creature, subjects: &subjects, conditions: &[], ..task.clone() };
    let mut start = Start::new(&task);
    let mut root = Space::new(&task, &mut start).written(&mut start, ROOT, 0);
    root.parts.clear();
    if narrow_creature(&task, &mut start, &mut root).is_none() {
        return Some(Vec::new());
    }
    root.entries.iter().find(|entry| entry.slot == slot)?.domain.values(limits::SEARCH_SETTINGS)
}

fn unsettled(task: &Task, input: DefinitionId) -> Problem {
    let input = &task.creature.game.definitions[input];
    let name = &input.name;
    Code::Missing
        .says(format!("{} is not given, and has too many values to try each", quote(&input.spoken_name())))
        .at(input.place.first_line())
        .help(format!(
            "add `--with {name}=…`, or give the game a line such as `builder tries {name} 1, 5, 10`"
        ))
}
