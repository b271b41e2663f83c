//! Rows that are never better than a cheaper one.
//!
//! The evaluator compares the rows in one creature. A pair that passes is then put to the solver, which looks
//! for any legal creature in which the swap does harm. Only a pair for which there is none is reported.

use super::{Auditor, Finding, FindingKind, preference, shown};
use crate::creature::Revision;
use crate::eval::{Evaluator, InstanceId, NoTrace, ROOT};
use crate::rulebook::{
    CREATURE, DefinitionId, Game, Node, Op, Preference, RowId, ScopeId, SlotId, Subject, Type,
};
use crate::search::formulation::{Aim, Formulation, Kept, lay_out_legal};
use crate::search::plan::{Domain, Plan};
use crate::search::solver::{Ending, Objective, Range, Solver};
use crate::search::space::Space;
use crate::search::start::{Start, readers_of};
use crate::search::survey::survey;
use crate::search::task::Task;
use crate::search::translate::{Translator, View};
use crate::value::{Figure, Real};
use std::cmp::Ordering;

const BRANCHES: u32 = 500;

/// A row in the plainest legal creature that has it.
struct Sample {
    row: RowId,
    frame: usize,
    revision: Revision,
}

/// What the evaluator says of a creature with one row.
struct Reading {
    cost: Real,
    /// Those of the creature, and then of the part that has the row.
    stats: Vec<(Preference, Option<Figure>)>,
}

impl Auditor<'_> {
    pub(super) fn dominated_rows(&mut self) {
        let game = self.game();
        for &subject in self.task.subjects.iter().filter(|_| game.builder.cost.is_some()) {
            let input = match subject {
                Subject::Part(part) if let [word] = game.scopes[part].phrase[..] => word,
                Subject::Input(input, _)
                    if game.definitions[input].scope == CREATURE
                        && game.definitions[input].keys.is_none() =>
                {
                    input
                }
                _ => continue,
            };
            let Type::Row(table) = game.definitions[input].ty else { continue };
            let (rows, samples) = (game.tables.rows_of(table), self.samples(input));
            let found = self.control.each(&samples, |sample| {
                rows.iter().find_map(|&other| self.dominates(other, sample, input, samples.len()))
            });
            self.findings.extend(found.into_iter().flatten());
        }
    }

    fn samples(&self, input: DefinitionId) -> Vec<Sample> {
        let (definition, mut samples) = (&self.game().definitions[input], Vec::<Sample>::new());
        let Type::Row(table) = definition.ty else { return samples };
        let rows = self.game().tables.rows_of(table);
        for (index, frame) in self.frames.iter().enumerate().rev() {
            let missing: Vec<RowId> =
                rows.iter().copied().filter(|&row| samples.iter().all(|it| it.row != row)).collect();
            let creature = self.task.creature.revised(frame, false);
            let task = Task { creature: &creature, ..self.task.clone() };
            let Some(mut formulation) = (!missing.is_empty()).then(|| Formulation::new(task)).flatten()
            else {
                continue;
            };
            let plainness = formulation.plainness();
            let found = self.control.each(&missing, |&row| {
                let kept = Kept::with(vec![formulation.has(definition.scope, definition.slot, row.into())]);
                let (found, _) = formulation.solve(
                    Aim::Least(&plainness),
                    &kept,
                    None,
                    BRANCHES,
                    &self.control.timer(rows.len()),
                );
                Some(Sample { row, frame: index, revision: formulation.plan.revision(&found?.point) })
            });
            samples.extend(found.into_iter().flatten());
        }
        samples.sort_by_key(|sample| sample.row);
        samples
    }

    fn dominates(
        &self,
        cheaper: RowId,
        sample: &Sample,
        input: DefinitionId,
        searches: usize,
    ) -> Option<Finding> {
        let (game, definition) = (self.game(), &self.game().definitions[input]);
        let (scope, slot) = (definition.scope, definition.slot);
        let creature = self.task.creature.revised(&self.frames[sample.frame], false);
        let task = Task { creature: &creature, ..self.task.clone() };
        let (mut swapped, mut bare) = (sample.revision.clone(), sample.revision.clone());
        let holder = sample
            .revision
            .added
            .iter()
            .position(|it| it.0 == scope && it.1.inputs.contains(&(slot, sample.row.into())));
        let inputs = holder.map_or(&mut swapped.inputs, |holder| &mut swapped.added[holder].1.inputs);
        inputs.retain(|it| it.0 != slot);
        inputs.insert(0, (slot, cheaper.into()));
        task.assess(&swapped, None)?;
        let nth =
            holder.map(|holder| sample.revision.added[..holder].iter().filter(|it| it.0 == scope).count());
        let [before, after] =
            [&sample.revision, &swapped].map(|revision| Reading::of(&task, revision, scope, nth));
        let (before, after) = (before?, after?);
        let is_no_worse =
            |((way, before), (_, after)): (&(Preference, _), &(_, _))| !is_worse(*way, before, after);
        if after.cost.compare(before.cost).is_ge() || !before.stats.iter().zip(&after.stats).all(is_no_worse)
        {
            return None;
        }
        // A row that changes no stat is bought for something that the rules do not hold.
        if let Some(holder) = holder {
            bare.added.remove(holder);
            let without = Reading::of(&task, &bare, scope, None)?;
            let has_own_stats = before.stats[without.stats.len()..].iter().any(|stat| stat.1.is_some());
            (has_own_stats || before.stats[..without.stats.len()] != without.stats[..]).then_some(())?;
        }
        self.frames
            .iter()
            .all(|frame| self.is_harmless(frame, scope, slot, [sample.row, cheaper], searches))
            .then_some(())?;
        let [dearer, cheaper] = [sample.row, cheaper].map(|row| game.tables.rows[row].name.clone());
        let script = shown(
            &task,
            [(sample.revision.clone(), format!("With {dearer}")), (swapped, format!("With {cheaper}"))],
        );
        let saving = game.tables.notation.figure(before.cost.minus(after.cost));
        let choice =
            if scope == CREATURE { definition.spoken_name() } else { game.scopes[scope].name.clone() };
        Some(Finding { kind: FindingKind::Dominated { choice, dearer, cheaper, saving }, script })
    }

    /// Whether it is proved that in every legal creature with the first row, the second is legal, cheaper and no worse.
    fn is_harmless(
        &self,
        frame: &Revision,
        scope: ScopeId,
        slot: SlotId,
        [dearer, cheaper]: [RowId; 2],
        searches: usize,
    ) -> bool {
        let (game, creature) = (self.game(), self.task.creature.revised(frame, false));
        let task = Task { creature: &creature, ..self.task.clone() };
        let mut start = Start::new(&task);
        let space = Space::new(&task, &mut start);
        let Some(whole) = survey(&space, &mut start) else { return true };
        // The row is in the creature itself, or in any one of the forms that have it.
        let holds_it = |part: &Plan| {
            part.scope == scope && part.written().is_none() && part.naming_row(game) == Some(dearer)
        };
        let holders: Vec<Option<usize>> = match scope {
            CREATURE => vec![None],
            _ => (0..whole.parts.len())
                .filter(|&it| holds_it(&whole.parts[it]) && !whole.parts[it].follows)
                .map(Some)
                .collect(),
        };
        let is_split = whole
            .parts
            .iter()
            .all(|it| it.scope != scope || it.written().is_some() || it.naming_row(game).is_some());
        let is_whole = is_split && whole.parts.iter().all(|it| !it.is_last_tried);
        is_whole
            && grant_alike(game, scope, slot, [dearer, cheaper])
            && holders.into_iter().all(|holder| {
                let mut plan = whole.clone();
                if let Some(holder) = holder {
                    let one = Plan { copies: Range::only(1), ..plan.parts[holder].clone() };
                    plan.parts.insert(holder, one);
                } else if let Some(entry) = plan.entries.iter_mut().find(|entry| entry.slot == slot) {
                    entry.domain = Domain::OneOf(vec![dearer.into()]);
                }
                let mut translator = Translator::new(&mut start, View::Whole);
                lay_out_legal(&mut translator, &space, &mut plan);
                let instance = holder.map_or(0, |holder| plan.parts[holder].instance);
                let stats: Vec<_> = [(0, CREATURE)]
                    .into_iter()
                    .chain(holder.map(|_| (instance, scope)))
                    .flat_map(|(instance, scope)| {
                        counted_stats(game, scope).into_iter().map(move |(slot, way)| (instance, slot, way))
                    })
                    .collect();
                let harm = translator.harm_of_swap(&task, (instance, slot, cheaper), &stats);
                translator.encoder.forbid(&harm.not());
                let (model, timer) = (translator.encoder.finish(), self.control.timer(searches));
                let solver = Solver::new(&model, &[], []);
                let objective = Objective {
                    sum: Some(&0.into()),
                    judge: &mut |_| Some(0.0),
                    proceed: &mut || timer.proceed(),
                };
                solver.start().is_none_or(|domains| {
                    matches!(solver.minimize(domains, None, objective), (None, Ending::Exhausted))
                })
            })
    }
}

/// A swap keeps the parts that the row has brought, so it stands for a real one only if both bring the same.
fn grant_alike(game: &Game, scope: ScopeId, slot: SlotId, rows: [RowId; 2]) -> bool {
    let tables = &game.tables;
    let mut grants = game.scopes[scope].grants.iter().filter(|it| game.definitions[it.input].slot == slot);
    grants.all(|grant| {
        let offset = tables.tables[grant.table].columns[grant.column].offset;
        let [a, b] = rows.map(|row| tables.figure(tables.cells[tables.rows[row].first_cell + offset]));
        a == b
    })
}

/// The stats that are better one way. A part's stat that the cost reads is its price, and is counted there.
fn counted_stats(game: &Game, scope: ScopeId) -> Vec<(SlotId, Preference)> {
    let is_price = |slot: SlotId| {
        let (readers, mut reads) =
            (readers_of(game, vec![Node::Definition(game.scopes[scope].slots[slot].definition)]), false);
        game.builder.cost.iter().for_each(|cost| {
            cost.walk(&mut |it| {
                let Op::Slot(read) = it.op else { return };
                reads |= readers.contains(&Node::Definition(game.scopes[CREATURE].slots[read].definition));
            })
        });
        reads && !game.definition_at(scope, slot).is_input()
    };
    let is_declared = |slot| game.builder.preferences.iter().any(|it| (it.0, it.1) == (scope, slot));
    let stats = game.scopes[scope].stats.iter().map(|stat| (stat.slot, preference(game, scope, stat.slot)));
    stats
        .filter(|&(slot, way)| {
            way != Preference::Neither && (scope == CREATURE || is_declared(slot) || !is_price(slot))
        })
        .collect()
}

fn is_worse(way: Preference, before: &Option<Figure>, after: &Option<Figure>) -> bool {
    match before.as_ref().and_then(Figure::measure).zip(after.as_ref().and_then(Figure::measure)) {
        Some((before, after)) => {
            after.cmp(&before) == if way == Preference::High { Ordering::Less } else { Ordering::Greater }
        }
        None => before != after,
    }
}

impl Reading {
    /// With the stats of the new part of this kind that has so many before it, if one is named.
    fn of(task: &Task, revision: &Revision, scope: ScopeId, nth: Option<usize>) -> Option<Self> {
        let (game, creature) = (task.creature.game, task.creature.revised(revision, false));
        let mut evaluator = Evaluator::<NoTrace>::new(game);
        evaluator.add(&creature);
        let written = task.creature.parts().filter(|it| it.0.scope == scope).count();
        let part = nth.and_then(|nth| evaluator.parts(ROOT, scope).iter().nth(written + nth));
        let mut stats = Vec::new();
        let holders: Vec<(InstanceId, ScopeId)> =
            [(ROOT, CREATURE)].into_iter().chain(part.map(|part| (part, scope))).collect();
        for (instance, scope) in holders {
            for (slot, way) in counted_stats(game, scope) {
                let value = evaluator.read(instance, slot);
                stats.push((way, evaluator.figure(value)));
            }
        }
        Some(Self { cost: evaluator.evaluate(ROOT, game.builder.cost.as_ref()?).as_real()?, stats })
    }
}
