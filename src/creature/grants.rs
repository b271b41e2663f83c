//! The parts that rows bring with them.

use super::bind::Binder;
use super::block::{Block, Written};
use crate::diagnostic::Code;
use crate::limits;
use crate::rulebook::{CellId, Game, Op, ScopeId, SlotId};
use std::borrow::Cow;

/// The cells whose parts a creature or part is granted, by what its script gives each input.
pub(super) fn granting_cells<'b>(
    game: &Game,
    scope: ScopeId,
    given: impl Fn(SlotId) -> Option<&'b Written<'b>>,
) -> Vec<CellId> {
    let mut cells = Vec::new();
    for grant in &game.scopes[scope].grants {
        let input = &game.definitions[grant.input];

        let rows = match (given(input.slot), input.body.as_ref().map(|default| &default.op)) {
            (Some(Written::Value(row)), _) | (None, Some(Op::Constant(row))) => Vec::from_iter(row.as_row()),
            (Some(Written::Rows(rows)), _) => rows.clone(),
            (None, Some(Op::List(rows))) => {
                rows.iter().filter_map(|(_, row)| row.constant()?.as_row()).collect()
            }
            _ => Vec::new(),
        };
        let offset = game.tables.tables[grant.table].columns[grant.column].offset;
        let listing = rows.into_iter().map(|row| game.tables.rows[row].first_cell + offset);
        cells.extend(listing.filter(|cell| game.tables.entries.contains_key(cell)));
    }
    cells
}

impl<'g> Binder<'g> {
    /// A block of this scope that holds just the parts that a cell lists.
    pub(super) fn bind_cell(&mut self, scope: ScopeId, cell: CellId) -> Block<'g> {
        let (tables, piece) = (&self.game.tables, &self.game.tables.entries[&cell]);
        let place = tables.cell_place(cell);
        let mut block = Block::new(scope, Cow::Owned(tables.cell_path(cell)), &place.source, place.span);
        self.granted += piece.entries().count();
        if let Some(first) = self.granting.iter().position(|&outer| outer == cell) {
            let round: Vec<String> =
                self.granting[first..].iter().chain([&cell]).map(|&it| tables.cell_path(it)).collect();
            self.problems.push(
                Code::Loop.says(format!("a row grants itself: {}", round.join(" → "))).at(place.clone()),
            );
        } else if self.granting.len() >= limits::NESTING || self.granted > limits::CREATURE_ENTRIES {
            let message = format!(
                "rows grant more than {} parts here, or parts more than {} deep",
                limits::CREATURE_ENTRIES,
                limits::NESTING
            );
            self.problems.push(Code::TooLarge.says(message).at(place.clone()));
        } else {
            self.granting.push(cell);
            self.fill(&mut block, piece.entries());
            self.granting.pop();
        }
        block
    }

    /// Puts the parts that a part's rows grant before its own.
    pub(super) fn add_granted<'s>(&mut self, part: &mut Block<'s>)
    where
        'g: 's,
    {
        if self.game.scopes[part.scope].grants.is_empty() {
            return;
        }
        let (mut granted, known) = (Vec::<Block<'s>>::new(), self.problems.len());
        for cell in granting_cells(self.game, part.scope, |slot| part.get(slot).map(|given| &given.value)) {
            if self.problems.len() == known {
                granted.extend(self.bind_cell(part.scope, cell).parts);
            }
        }
        let is_replaced = |new: &Block| {
            self.game.scopes[new.scope].once && part.parts.iter().any(|own| own.scope == new.scope)
        };
        granted.retain(|new| !is_replaced(new));
        part.parts.splice(0..0, granted);
    }
}
