//! The table rows, rulings and checks that no creature exercises.

use crate::creature::Creature;
use crate::eval::{Evaluator, Event, ROOT, Trace};
use crate::rulebook::{CellId, CheckId, Game, Op, RowId, RulingId};
use crate::source::Place;
use crate::value::Value;
use rustc_hash::FxHashSet;

/// What the creatures of one game have used so far.
#[derive(Default)]
pub struct Usage(FxHashSet<Use>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Use {
    /// A script, a look-up or another table's cell named the row.
    Picked(RowId),
    /// A loop came by the row.
    Passed(RowId),
    Read(CellId),
    Ruling(RulingId),
    Raised(CheckId),
}

/// A game's rows, rulings and checks.
pub struct Coverage {
    pub rows: Share,
    pub rulings: Share,
    pub checks: Share,
}

#[derive(Default)]
pub struct Share {
    pub total: usize,
    /// The name of each one that is not exercised, and where it is written.
    pub gaps: Vec<(String, Place)>,
}

impl Usage {
    /// Adds all that a creature's stats, checks and stat block use.
    pub fn add(&mut self, creature: &Creature) {
        let mut evaluator = Evaluator::<Trace>::run(creature);
        evaluator.stat_block(ROOT);
        for step in &evaluator.tracer.steps {
            let picked = step.value.as_row().map(Use::Picked);
            if let (Event::Slot(..), Some(rows)) =
                (step.event, evaluator.rows_of(step.value).filter(|_| step.value.as_list().is_none()))
            {
                self.0.extend(rows.iter().copied().map(Use::Picked));
            }
            let used = match step.event {
                Event::Slot(..) | Event::Inherited(..) => picked,
                Event::Cell(cell) => {
                    self.0.insert(Use::Read(cell));
                    picked
                }
                Event::Loop | Event::Summary => None,
                Event::Turn(item) => item.as_row().map(Use::Passed),
                Event::Check(check, ..) => (step.value == Value::YES).then_some(Use::Raised(check)),
                Event::Expr(expr) => match expr.op {
                    Op::FindRow { .. } => picked,
                    Op::Ruling(ruling) => Some(Use::Ruling(ruling)),
                    Op::Raise(check, _) => Some(Use::Raised(check)),
                    _ => None,
                },
            };
            self.0.extend(used);
        }
        let parts = evaluator.instances[ROOT + 1..].iter().map(|part| part.block);
        for block in creature.layers().chain(parts) {
            let slots = &creature.game.scopes[block.scope].slots;
            self.0.extend(block.given.iter().filter_map(|given| slots[given.slot].row.map(Use::Picked)));
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn coverage(&self, game: &Game) -> Coverage {
        let tables = &game.tables;
        let declared: FxHashSet<_> = tables.declared().collect();
        // The rules sweep every row of a group such as `spend`, whether or not a script gives it anything.
        let inputs = game.definitions.iter().filter(|definition| definition.is_input());
        let swept: FxHashSet<_> = inputs.filter_map(|input| input.keys).collect();
        let has = |used| self.0.contains(&used);
        let mut coverage =
            Coverage { rows: Share::default(), rulings: Share::default(), checks: Share::default() };
        for (id, row) in tables.rows.iter_enumerated() {
            if row.within.is_some() || declared.contains(&row.table) {
                let cells = tables.cells_of(id);
                let is_read = if cells.is_empty() {
                    has(Use::Passed(id))
                } else {
                    cells.iter().map(Use::Read).any(has)
                };
                let is_used = has(Use::Picked(id)) || is_read && !swept.contains(&row.table);
                coverage.rows.count(is_used, || tables.row_path(id), &row.place);
            }
        }
        for (id, ruling) in game.rulings.iter_enumerated() {
            coverage.rulings.count(has(Use::Ruling(id)), || ruling.name.clone(), &ruling.place);
        }
        for (id, check) in game.checks.iter_enumerated() {
            coverage.checks.count(has(Use::Raised(id)), || check.code.clone(), &check.place);
        }
        for share in [&mut coverage.rows, &mut coverage.checks] {
            share.gaps.sort_by(|(_, a), (_, b)| (a.file(), a.span).cmp(&(b.file(), b.span)));
        }
        coverage
    }
}

impl Share {
    fn count(&mut self, is_used: bool, name: impl FnOnce() -> String, place: &Place) {
        self.total += 1;
        self.gaps.extend((!is_used).then(|| (name(), place.clone())));
    }
}
