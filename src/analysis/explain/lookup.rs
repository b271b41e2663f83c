//! Finds the value that a name such as `health`, `spend.Health` or `power.Fireball.roll` means.

use super::Traced;
use crate::diagnostic::{Code, Problem, quote};
use crate::eval::HolderId;
use crate::limits;
use crate::source::same_name;

pub fn find(evaluator: &Traced, name: &str) -> Result<(HolderId, usize), Problem> {
    let mut found = Vec::new();
    if name.len() <= limits::NAME_BYTES {
        search(evaluator, 0, name, &mut found);
    }
    found.dedup();
    let creature = &evaluator.holders[0].block.name;
    match found[..] {
        [only] => Ok(only),
        [] => {
            let stats = (0..evaluator.holders.len()).flat_map(|holder| {
                let stats = &evaluator.game.scopes[evaluator.holders[holder].scope].stats;
                stats.iter().map(move |stat| (holder, stat))
            });
            let problem = Code::UnknownName.says(format!("{creature} has no stat called {}", quote(name)));
            let path = |holder, key: &str| prefix(evaluator, holder, false) + key;
            Err(match stats.clone().find(|(_, stat)| same_name(&stat.key, name)) {
                Some((part, stat)) => {
                    problem.help(format!("name its part too, as in {}", quote(&path(part, &stat.key))))
                }
                None => problem.suggest(name, stats.map(|(holder, stat)| path(holder, &stat.key))),
            })
        }
        [first, second, ..] => {
            let [first, second] = [first, second].map(|(holder, slot)| {
                prefix(evaluator, holder, true)
                    + &evaluator.game.slot_name(evaluator.holders[holder].scope, slot)
            });
            let problem =
                Code::Duplicate.says(format!("{} fits {} parts of {creature}", quote(name), found.len()));
            Err(problem.help(format!("say which, as in {} or {}", quote(&first), quote(&second))))
        }
    }
}

fn search(evaluator: &Traced, holder: HolderId, path: &str, found: &mut Vec<(HolderId, usize)>) {
    let (game, scope) = (evaluator.game, evaluator.holders[holder].scope);
    let dotted = path.replace('[', ".").replace(']', "");
    let other =
        || (0..game.scopes[scope].slots.len()).find(|&slot| same_name(&game.slot_name(scope, slot), &dotted));
    if let Some(slot) = game.scopes[scope].stat(path).map(|stat| stat.slot).or_else(other) {
        return found.push((holder, slot));
    }
    for (dot, _) in path.match_indices('.') {
        for &kind in &game.scopes[scope].parts {
            for part in named_parts(evaluator, holder, kind, &path[..dot]) {
                search(evaluator, part, &path[dot + 1..], found);
            }
        }
    }
}

/// The parts that `Bite`, `attack`, `attack.Bite` or `Bite#2` means.
fn named_parts(evaluator: &Traced, holder: HolderId, kind: usize, words: &str) -> Vec<HolderId> {
    let (parts, kind) = (evaluator.parts(holder, kind), &evaluator.game.scopes[kind].name);
    if same_name(words, kind) {
        return parts.collect();
    }
    let name =
        words.split_once('.').filter(|(first, _)| same_name(first, kind)).map_or(words, |(_, name)| name);
    let called =
        |name| parts.clone().filter(move |&part| same_name(&evaluator.holders[part].block.name, name));
    let numbered = name
        .rsplit_once('#')
        .and_then(|(name, number)| called(name).nth(number.trim().parse::<usize>().ok()?.checked_sub(1)?));
    numbered.map_or_else(|| called(name).collect(), |part| vec![part])
}

/// What stands before the names of a part's stats: `Bite.`, or in full `attack.Bite#2.`.
fn prefix(evaluator: &Traced, holder: HolderId, in_full: bool) -> String {
    let part = &evaluator.holders[holder];
    if part.parent == holder {
        return String::new();
    }
    let (outer, name) = (prefix(evaluator, part.parent, in_full), &part.block.name);
    if !in_full {
        return format!("{outer}{name}.");
    }
    let earlier =
        named_parts(evaluator, part.parent, part.scope, name).into_iter().filter(|&other| other < holder);
    format!("{outer}{}.{name}#{}.", evaluator.game.scopes[part.scope].key, earlier.count() + 1)
}
