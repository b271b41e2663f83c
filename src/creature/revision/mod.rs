//! Changes to a creature's inputs and parts, as values. They give a creature to evaluate, the text of its
//! own block with the changes made, or a block that stands alone.

mod edit;
mod print;

pub use edit::without_stale_removals;

use super::ancestry::Ancestry;
use super::bind::{Binder, bind_inputs};
use super::block::{Block, Expectation, Given, Removal, Written};
use super::grants::granting_cells;
use super::{Creature, ScriptSet};
use crate::diagnostic::Problem;
use crate::rulebook::{CREATURE, Game, ScopeId, SlotId};
use crate::source::{Source, Span, title_case};
use crate::syntax::Key;
use crate::value::Value;
use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

static NO_SCRIPTS: LazyLock<ScriptSet> = LazyLock::new(ScriptSet::default);
static NO_TEXT: LazyLock<Arc<Source>> = LazyLock::new(|| Source::new("a new creature", ""));

/// The changes to a creature or a part.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Revision {
    pub inputs: Vec<(SlotId, Value)>,
    /// By their places among its parts. One with no revision is removed.
    pub parts: Vec<(usize, Option<Revision>)>,
    pub added: Vec<(ScopeId, Revision)>,
}

/// What a creature that is in no script is made of.
pub struct Nothing<'g> {
    ancestry: Ancestry<'g>,
    overrides: Vec<Block<'g>>,
}

impl<'g> Nothing<'g> {
    /// With inputs as `--with` gives them.
    pub fn new(game: &'g Game, inputs: &'g [(Key, Key)]) -> Result<Self, Vec<Problem>> {
        let bind = |input| bind_inputs(game, CREATURE, input).unwrap_or_else(|problem| Err(vec![problem]));
        let overrides = inputs.iter().map(bind).collect::<Result<_, _>>()?;
        Ok(Self { ancestry: Ancestry::new(game, &NO_SCRIPTS)?, overrides })
    }

    /// It may lack required inputs.
    pub fn creature(&self, name: &str) -> Creature<'_> {
        let own = Block::new(CREATURE, name.to_owned().into(), &NO_TEXT, Span::default());
        let inherited = self.ancestry.inherited(&[], &own, &self.overrides);
        Creature::new(self.ancestry.game, inherited, own, &self.overrides, &mut Vec::new())
    }
}

impl Revision {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The inputs that it gives in place of a formula, in a script or as a default. Each has the way to its
    /// part, by places among `parts`.
    pub fn over_formulas(&self, creature: &Creature) -> Vec<(Vec<usize>, SlotId)> {
        let mut found = Vec::new();
        let layers: Vec<&Block> = creature.layers().collect();
        self.find_formulas(
            creature.game,
            &layers,
            &creature.parts().map(|it| it.0).collect::<Vec<_>>(),
            &mut Vec::new(),
            &mut found,
        );
        found
    }

    fn find_formulas(
        &self,
        game: &Game,
        layers: &[&Block],
        parts: &[&Block],
        path: &mut Vec<usize>,
        found: &mut Vec<(Vec<usize>, SlotId)>,
    ) {
        for &(slot, _) in &self.inputs {
            let is_formula = match layers.iter().rev().find_map(|layer| layer.get(slot)) {
                Some(given) => given.formula().is_some(),
                None => game
                    .definition_at(layers[0].scope, slot)
                    .body
                    .as_ref()
                    .is_some_and(|it| it.constant().is_none()),
            };
            found.extend(is_formula.then(|| (path.clone(), slot)));
        }
        for (index, (position, revision)) in self.parts.iter().enumerate() {
            let (Some(revision), part) = (revision, parts[*position]) else { continue };
            path.push(index);
            revision.find_formulas(game, &[part], &part.parts.iter().collect::<Vec<_>>(), path, found);
            path.pop();
        }
    }

    /// The same without one of its inputs.
    pub fn without(&self, path: &[usize], slot: SlotId) -> Self {
        let mut shorter = self.clone();
        match path.split_first() {
            Some((&index, rest)) => {
                shorter.parts[index].1 = self.parts[index].1.as_ref().map(|it| it.without(rest, slot))
            }
            None => shorter.inputs.retain(|input| input.0 != slot),
        }
        shorter
    }

    /// What becomes of the part at a place: nothing if it is removed.
    fn of_part(&self, position: usize) -> Option<&Self> {
        static NONE: Revision = Revision { inputs: Vec::new(), parts: Vec::new(), added: Vec::new() };
        self.parts.iter().find(|part| part.0 == position).map_or(Some(&NONE), |part| part.1.as_ref())
    }
}

impl Creature<'_> {
    /// The blocks from `--with`.
    pub fn overrides(&self) -> impl Iterator<Item = &Block<'_>> {
        self.layers().skip_while(|layer| !std::ptr::eq(*layer, &self.own)).skip(1)
    }

    /// An heir of this creature that has these changes, and its notes and parts as its own.
    pub fn revised(&self, revision: &Revision, keeps_expectations: bool) -> Creature<'_> {
        let mut own = Block::new(CREATURE, Cow::Borrowed(&self.own.name), self.own.source, self.own.head);
        copy_remarks(&self.own, &mut own, keeps_expectations);
        give(&mut own, revision);
        let removals = self.game.scopes[CREATURE].parts.iter().map(|&scope| Removal {
            scope,
            name: None,
            span: Span::default(),
        });
        own.remarks_mut().removals.extend(removals);
        let written = |slot| self.layers().rev().find_map(|layer| layer.get(slot));
        let before = granting_cells(self.game, CREATURE, |slot| written(slot).map(|it| &it.value));
        let after = granting_cells(self.game, CREATURE, |slot| {
            own.get(slot).or_else(|| written(slot)).map(|it| &it.value)
        });
        for &cell in after.iter().filter(|cell| !before.contains(cell)) {
            own.parts.extend(Binder::new(self.game).bind_cell(CREATURE, cell).parts);
        }
        let mut replaced = Vec::new();
        for (position, (part, is_inherited)) in self.parts().enumerate() {
            if let Some(revision) = revision.of_part(position)
                && part.granted_by.is_none_or(|cell| after.contains(&cell))
            {
                replaced.extend(self.replaced_by(part).map(|older| (own.parts.len(), older)));
                own.parts.push(revised_part(
                    self.game,
                    part,
                    revision,
                    (!is_inherited).then_some(keeps_expectations),
                ));
            }
        }
        let added = new_parts(self.game, &own.parts.iter().collect::<Vec<_>>(), revision);
        own.parts.extend(added);
        let mut heir = Creature::new(self.game, self.layers().collect(), own, &[], &mut Vec::new());
        // A part's `inherited` still reads the part that it replaced.
        heir.replaced.extend(self.replaced.iter().map(|(&address, &older)| (address, older)));
        heir.replaced.extend(
            replaced.into_iter().map(|(at, older)| (std::ptr::from_ref(&heir.own.parts[at]).addr(), older)),
        );
        heir.named = self
            .named
            .iter()
            .map(|(address, it)| (*address, it.revised(&Revision::default(), false)))
            .collect();
        heir
    }
}

/// The parts that the rows of a new part bring with them.
pub fn granted_parts<'g>(game: &'g Game, scope: ScopeId, inputs: Vec<(SlotId, Value)>) -> Vec<Block<'g>> {
    let added = vec![(scope, Revision { inputs, ..Revision::default() })];
    new_parts(game, &[], &Revision { added, ..Revision::default() })
        .into_iter()
        .flat_map(|part| part.parts)
        .collect()
}

/// `remarks` is there if the notes are kept, and says whether the expectations are too.
fn revised_part<'b>(
    game: &'b Game,
    part: &'b Block,
    revision: &Revision,
    remarks: Option<bool>,
) -> Block<'b> {
    let mut copy = Block::new(part.scope, Cow::Borrowed(&part.name), part.source, part.head);
    (copy.is_starting, copy.granted_by) = (part.is_starting, part.granted_by);
    if let Some(keeps_expectations) = remarks {
        copy_remarks(part, &mut copy, keeps_expectations);
    }
    give(&mut copy, revision);
    for given in &part.given {
        if !copy.has(given.slot) {
            copy.give(Given { slot: given.slot, span: given.span, value: given.value.clone() });
        }
    }
    if !revision.inputs.is_empty() && print::label(game, part).is_none() {
        copy.name = print::unlabelled_name(game, &copy).into();
    }
    for (position, inner) in
        part.parts.iter().enumerate().filter(|it| it.1.granted_by.is_none() || part.granted_by.is_some())
    {
        copy.parts.extend(revision.of_part(position).map(|it| revised_part(game, inner, it, remarks)));
    }
    if part.granted_by.is_none() {
        Binder::new(game).add_granted(&mut copy);
    }
    copy
}

/// The parts that a revision adds to these. One with no phrase is named after its kind, with a number.
fn new_parts<'g>(game: &'g Game, others: &[&Block], revision: &Revision) -> Vec<Block<'g>> {
    let mut numbers = 1..;
    let new_part = |(scope, inputs): &(ScopeId, Revision)| {
        let mut part = Block::new(*scope, Cow::Borrowed(""), &NO_TEXT, Span::default());
        give(&mut part, inputs);
        Binder::new(game).add_granted(&mut part);
        part.name = print::unlabelled_name(game, &part).into();
        if game.scopes[*scope].phrase.is_empty() && !game.scopes[*scope].once {
            let mut names =
                numbers.by_ref().map(|number| format!("{} {number}", title_case(&game.scopes[*scope].name)));
            part.name =
                names.find(|name| others.iter().all(|other| other.name != *name)).unwrap_or_default().into();
        }
        part
    };
    revision.added.iter().map(new_part).collect()
}

fn give(block: &mut Block, revision: &Revision) {
    for &(slot, value) in &revision.inputs {
        block.give(Given { slot, span: block.head, value: Written::Value(value) });
    }
}

fn copy_remarks<'b>(from: &'b Block, to: &mut Block<'b>, keeps_expectations: bool) {
    if let Some(notes) = &from.remarks().notes {
        to.remarks_mut().notes = Some(Cow::Borrowed(notes));
    }
    if keeps_expectations && !from.remarks().expectations.is_empty() {
        to.remarks_mut().expectations = from.remarks().expectations.iter().map(Expectation::clone).collect();
    }
}
