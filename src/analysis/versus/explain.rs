//! Why one figure of a matchup is what it is.

use crate::analysis::explain::{Basis, Explanation, Reason};
use crate::creature::Creature;
use crate::diagnostic::{Code, Problem, Problems, quote};
use crate::eval::{BoundMatchup, InstanceId, Pairing, Trace};
use crate::rulebook::{Role, SlotId};
use crate::source::same_name;

/// A stat, let or input of the matchup: `hit_chance`, or `Bite.hit_chance` for one of several items.
/// With it come the problems that were met on the way.
pub fn explain(
    matchup: &BoundMatchup,
    attacker: &Creature,
    target: &Creature,
    name: &str,
) -> Result<(Explanation, Vec<Problem>), Problems> {
    let heading = matchup.heading(attacker);
    let mut pairing = matchup.pair::<Trace>(&heading, attacker, target);
    let (item, slot) = find_slot(matchup, name)?;
    let (instance, item) = find_item(matchup, &pairing, item, slot)?;
    pairing.evaluator.finish(pairing.items[0].0);
    let mut explanation = Explanation::of_slot(&mut pairing.evaluator, instance, slot);
    place_inputs(matchup, &mut explanation);
    fold_parties(matchup, &mut explanation);
    explanation.reasons[0].part = item;
    Ok((explanation, pairing.evaluator.problems()))
}

/// The matchup's inputs stand in no script, so the explainer takes them for defaults.
fn place_inputs(matchup: &BoundMatchup, explanation: &mut Explanation) {
    for (block, given) in
        matchup.inputs.iter().flat_map(|block| block.given.iter().map(move |it| (block, it)))
    {
        let name = matchup.game.slot_name(block.scope, given.slot);
        let is_input = |it: &&mut Reason| {
            it.name == name && it.part.is_none() && matches!(it.basis, Basis::Default | Basis::Script(_))
        };
        for reason in explanation.reasons.iter_mut().filter(is_input) {
            (reason.basis, reason.place) = (Basis::Script(None), block.place(given.span));
        }
    }
}

/// Each value says whose it is, so a step that only names the attacker, the target or the item adds nothing.
fn fold_parties(matchup: &BoundMatchup, explanation: &mut Explanation) {
    let (game, scope) = (matchup.game, matchup.rules.scope);
    let slots = game.scopes[scope].slots.indices();
    let parties = slots.filter(|&slot| game.definition_at(scope, slot).role == Role::Party);
    let names: Vec<String> = parties.map(|slot| game.slot_name(scope, slot)).collect();
    let is_party: Vec<bool> =
        explanation.reasons.iter().map(|it| it.part.is_none() && names.contains(&it.name)).collect();
    for link in explanation.reasons.iter_mut().flat_map(|reason| &mut reason.from) {
        link.is_folded |= is_party[link.reason];
    }
}

/// The slot that a name ends in, and the item's name if that stands before it.
fn find_slot<'n>(matchup: &BoundMatchup, name: &'n str) -> Result<(Option<&'n str>, SlotId), Problem> {
    let (game, scope) = (matchup.game, matchup.rules.scope);
    let slot_called = |name| {
        let other =
            || game.scopes[scope].slots.indices().find(|&it| same_name(&game.slot_name(scope, it), name));
        game.scopes[scope].stat(name).map(|stat| stat.slot).or_else(other)
    };
    let after_item = name.match_indices('.').map(|(dot, _)| (Some(&name[..dot]), &name[dot + 1..]));
    let mut readings = std::iter::once((None, name)).chain(after_item);
    readings
        .find_map(|(item, rest)| Some((item, slot_called(rest)?)))
        .ok_or_else(|| super::unknown_stat(matchup, name.rsplit('.').next().unwrap_or(name)))
}

/// The instance and the name of the item that `Bite` or `Bite#2` means, or else of the only one.
fn find_item<'a>(
    matchup: &BoundMatchup,
    pairing: &Pairing<'a, Trace<'a>>,
    wanted: Option<&str>,
    slot: SlotId,
) -> Result<(InstanceId, Option<String>), Problem> {
    let items: Vec<_> =
        pairing.items.iter().map(|&(instance, item)| (instance, pairing.name_of(item))).collect();
    let called = |wanted: &str| -> Vec<_> {
        items.iter().filter(|(_, name)| name.as_ref().is_some_and(|name| same_name(name, wanted))).collect()
    };
    let numbered = wanted.and_then(|wanted| {
        let (name, number) = wanted.rsplit_once('#')?;
        called(name).get(number.trim().parse::<usize>().ok()?.checked_sub(1)?).copied()
    });
    let found = match (numbered, wanted) {
        (Some(item), _) => vec![item],
        (None, Some(wanted)) => called(wanted),
        (None, None) => items.iter().collect(),
    };
    let (kind, stat) = (&matchup.rules.key, matchup.game.slot_name(matchup.rules.scope, slot));
    match (&found[..], wanted) {
        ([only], _) => Ok((*only).clone()),
        ([], None) => Err(Code::Missing.says(format!("the attacker has no {kind}"))),
        ([], Some(wanted)) => Err(Code::UnknownName
            .says(format!("the attacker has no {kind} called {}", quote(wanted)))
            .suggest(wanted, items.iter().filter_map(|(_, name)| name.as_ref()))),
        ([(_, first), ..], _) => {
            let number = if wanted.is_some() { "#2" } else { "" };
            let example = format!("{}{number}.{stat}", first.as_deref().unwrap_or_default());
            Err(Code::Duplicate
                .says(format!("{} has a value for each {kind}", quote(&stat)))
                .help(format!("say which, as in {}", quote(&example))))
        }
    }
}
