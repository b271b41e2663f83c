//! Finds the value that a name such as `health`, `spend.Health` or `power.Fireball.roll` means.

use super::Traced;
use crate::diagnostic::{Code, Problem, quote};
use crate::eval::{InstanceId, ROOT};
use crate::limits;
use crate::rulebook::{ScopeId, SlotId};
use crate::source::same_name;

pub fn find(evaluator: &Traced, name: &str) -> Result<(InstanceId, SlotId), Problem> {
    let mut found = Vec::new();
    if name.len() <= limits::NAME_BYTES {
        search(evaluator, ROOT, name, &mut found);
    }
    found.dedup();
    let creature = &evaluator.instances[ROOT].block.name;
    match found[..] {
        [only] => Ok(only),
        [] => {
            let stats = evaluator.up_to_next_creature(ROOT).iter().flat_map(|instance| {
                let stats = &evaluator.game.scopes[evaluator.instances[instance].scope].stats;
                stats.iter().map(move |stat| (instance, stat))
            });
            let problem = Code::UnknownName.says(format!("{creature} has no stat called {}", quote(name)));
            let path = |instance, key: &str| prefix(evaluator, instance, false) + key;
            Err(match stats.clone().find(|(_, stat)| same_name(&stat.key, name)) {
                Some((part, stat)) => {
                    problem.help(format!("name its part too, as in {}", quote(&path(part, &stat.key))))
                }
                None => problem.suggest(name, stats.map(|(instance, stat)| path(instance, &stat.key))),
            })
        }
        [first, second, ..] => {
            let [first, second] = [first, second].map(|(instance, slot)| {
                prefix(evaluator, instance, true)
                    + &evaluator.game.slot_name(evaluator.instances[instance].scope, slot)
            });
            let problem =
                Code::Duplicate.says(format!("{} fits {} parts of {creature}", quote(name), found.len()));
            Err(problem.help(format!("say which, as in {} or {}", quote(&first), quote(&second))))
        }
    }
}

fn search(evaluator: &Traced, instance: InstanceId, path: &str, found: &mut Vec<(InstanceId, SlotId)>) {
    let (game, scope) = (evaluator.game, evaluator.instances[instance].scope);
    let dotted = path.replace('[', ".").replace(']', "");
    let other =
        || game.scopes[scope].slots.indices().find(|&slot| same_name(&game.slot_name(scope, slot), &dotted));
    if let Some(slot) = game.scopes[scope].stat(path).map(|stat| stat.slot).or_else(other) {
        return found.push((instance, slot));
    }
    for (dot, _) in path.match_indices('.') {
        for &kind in &game.scopes[scope].parts {
            for part in named_parts(evaluator, instance, kind, &path[..dot]) {
                search(evaluator, part, &path[dot + 1..], found);
            }
        }
    }
}

/// The parts that `Bite`, `attack`, `attack.Bite` or `Bite#2` means.
fn named_parts(evaluator: &Traced, instance: InstanceId, kind: ScopeId, words: &str) -> Vec<InstanceId> {
    let (parts, kind) = (evaluator.parts(instance, kind).iter(), &evaluator.game.scopes[kind].name);
    if same_name(words, kind) {
        return parts.collect();
    }
    let name =
        words.split_once('.').filter(|(first, _)| same_name(first, kind)).map_or(words, |(_, name)| name);
    let called =
        |name| parts.clone().filter(move |&part| same_name(&evaluator.instances[part].block.name, name));
    let numbered = name
        .rsplit_once('#')
        .and_then(|(name, number)| called(name).nth(number.trim().parse::<usize>().ok()?.checked_sub(1)?));
    numbered.map_or_else(|| called(name).collect(), |part| vec![part])
}

/// What stands before the names of a part's stats: `Bite.`, or in full `attack.Bite#2.`.
fn prefix(evaluator: &Traced, instance: InstanceId, in_full: bool) -> String {
    let part = &evaluator.instances[instance];
    if part.parent == instance {
        return String::new();
    }
    let (outer, name) = (prefix(evaluator, part.parent, in_full), &part.block.name);
    if !in_full {
        return format!("{outer}{name}.");
    }
    let earlier =
        named_parts(evaluator, part.parent, part.scope, name).into_iter().filter(|&other| other < instance);
    format!("{outer}{}.{name}#{}.", evaluator.game.scopes[part.scope].key, earlier.count() + 1)
}
