//! Edits one of a creature's parts, so that no other comes or goes with it.
//!
//! A part replaces the inherited one of its name, and `without` removes all of a name.

use super::{Change, PartStep, starting_at};
use crate::creature::{Block, Creature, read_head};
use crate::diagnostic::{Code, Problem};
use crate::rulebook::ScopeId;
use crate::source::{Place, Source, same_name};
use crate::syntax::edit::Splice;
use crate::syntax::edit::script::{add, changed, remove, replace, without};
use crate::syntax::quoted;
use crate::syntax::script::{Entry, Piece};

/// The splice of the creature's script for a change to the part at the end of a path.
pub(super) fn change_part(
    change: &Change,
    creature: &Creature,
    own: Entry,
    first: &PartStep,
    deeper: &[PartStep],
) -> Result<Splice, Problem> {
    let game = creature.game;
    let part = first.find(game, creature.parts().map(|(part, _)| part))?;
    let block = deeper.iter().try_fold(part, |block, step| step.find(game, block.parts.iter()))?;
    if !std::sync::Arc::ptr_eq(block.source, part.source) {
        let problem =
            Code::BadValue.says(format!("{} comes with a row, so it cannot be changed here", block.name));
        return Err(problem.help("change it in the row's table"));
    }
    let piece = Piece::parse(&part.place(part.whole))?;
    let entry = piece.entries().next().ok_or_else(|| first.missing())?;
    let is_own = creature.own.parts.iter().any(|own| std::ptr::eq(own, part));
    let copy = match change {
        Change::Revert if !is_own => return Err(Code::Missing.says("this part is as it is inherited")),
        Change::Revert => return Ok(remove(entry)),
        Change::Remove if deeper.is_empty() => None,
        _ => {
            let inner = starting_at(entry, block.whole).ok_or_else(|| first.missing())?;
            Some(changed(entry, &change.splice(game, block, inner)?))
        }
    };
    let scope = &game.scopes[part.scope];
    let keeps_name = copy
        .as_ref()
        .is_some_and(|copy| scope.once || same_name(&name_of(creature, part.scope, copy), &part.name));
    let copy = copy.map(|copy| if keeps_name { copy } else { set_apart(creature, part.scope, copy) });
    let exclusion = |part: &Block| format!("without {} {}", scope.name, quoted(&part.name));
    if is_own {
        // What it replaced must not come back.
        let exclusion = creature.replaced_by(part).filter(|_| !keeps_name).map(exclusion);
        return Ok(match (exclusion, copy) {
            (None, None) => remove(entry),
            (Some(exclusion), None) => replace(entry, &exclusion),
            (None, Some(copy)) => Splice::new(part.whole.range(), copy),
            (Some(exclusion), Some(copy)) => Splice::new(part.whole.range(), format!("{exclusion}, {copy}")),
        });
    }
    let alike: Vec<&Block> = inherited(creature, part.scope, &part.name).collect();
    let is_replaced = keeps_name && alike.len() == 1 && !scope.stacks;
    let copies = alike.into_iter().filter_map(|other| {
        let text = if std::ptr::eq(other, part) {
            copy.clone()?
        } else {
            other.source.slice(other.whole).to_owned()
        };
        Some(without(text, |entry| ["notes", "expect"].iter().any(|word| same_name(entry.key(), word))))
    });
    let entries: Vec<String> = (!is_replaced).then(|| exclusion(part)).into_iter().chain(copies).collect();
    Ok(add(own, &entries.join(", ")))
}

/// A part that is new to the creature, with a label of its own if it would else replace an inherited one.
pub(super) fn set_apart(creature: &Creature, kind: ScopeId, part: String) -> String {
    let (scope, name) = (&creature.game.scopes[kind], name_of(creature, kind, &part));
    if scope.once || scope.stacks || inherited(creature, kind, &name).next().is_none() {
        return part;
    }
    let is_free =
        |label: &String| !creature.parts().any(|(it, _)| it.scope == kind && same_name(&it.name, label));
    let label = (2..).map(|number| format!("{name} {number}")).find(is_free).unwrap_or_default();
    let labelled = with_entry(&part, |entry| {
        let key = entry.key_span().range();
        let head = key.end..entry.labels().next().map_or(key.end, |old| old.span().range().end);
        changed(entry, &Splice::new(head, format!(" {}", quoted(&label))))
    });
    labelled.unwrap_or(part)
}

fn inherited<'c, 'b>(
    creature: &'c Creature<'b>,
    kind: ScopeId,
    name: &'c str,
) -> impl Iterator<Item = &'c Block<'b>> {
    let parts = creature.parts().filter_map(|(part, is_inherited)| is_inherited.then_some(part));
    parts.filter(move |part| part.scope == kind && same_name(&part.name, name))
}

fn name_of(creature: &Creature, kind: ScopeId, part: &str) -> String {
    with_entry(part, |entry| read_head(creature.game, kind, entry).name.into_owned()).unwrap_or_default()
}

fn with_entry<R>(text: &str, read: impl FnOnce(Entry) -> R) -> Option<R> {
    Piece::parse(&Place::whole(&Source::new("", text))).ok()?.entries().next().map(read)
}
