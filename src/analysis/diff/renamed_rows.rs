//! Tells a row that was renamed from one that was removed and another that was added.

use super::tables::cell_figure;
use super::{Side, Sides};
use crate::rulebook::{RowId, Tables, row_key};
use crate::source::normal_name;
use crate::value::Figure;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The cells that a row writes out, by their names within the row.
type Cells = BTreeMap<String, Option<Figure>>;

/// Matches rows by name. Of the rest, a new row is an old one renamed if it has that name as an alias,
/// or stands in its place with most of its cells, or is the only one with all of its cells.
pub fn pair_rows(all: Sides<&Tables>, rows: Sides<&[RowId]>) -> Vec<Sides<Option<RowId>>> {
    let row = |side: Side, id: RowId| &all[side].rows[id];
    let mut pairs =
        Sides::pair_up(|side| rows[side].iter().copied(), |side, id| row_key(&row(side, id).name));
    // A name that is a number or a range is a value, which formulas look up.
    let is_named = |side, id| row(side, id).name.starts_with(char::is_alphabetic);
    let lone = pairs.iter().enumerate().filter_map(|(index, pair)| Some((index, pair.only()?)));
    let lone: Vec<_> = lone.filter(|&(_, (side, id))| is_named(side, id)).collect();
    let of_side = |side| lone.iter().filter(move |it| it.1.0 == side).map(|&(index, (_, id))| (index, id));
    if Side::BOTH.into_iter().any(|side| of_side(side).next().is_none()) {
        return pairs;
    }
    let (mut by_alias, mut by_position, mut by_cells) =
        (FxHashMap::default(), FxHashMap::default(), FxHashMap::default());
    for (index, id) in of_side(Side::New) {
        by_alias.extend(row(Side::New, id).aliases.iter().map(|alias| (normal_name(alias), index)));
        by_position.insert(row(Side::New, id).position, index);
        by_cells.entry(cells(all.new, id)).and_modify(|only| *only = None).or_insert(Some(index));
    }
    for (index, id) in of_side(Side::Old) {
        let (old, written) = (row(Side::Old, id), cells(all.old, id));
        let is_much_alike = |&other: &usize| {
            let new = pairs[other].new.map(|new| cells(all.new, new)).unwrap_or_default();
            let kept = written.iter().filter(|&(name, figure)| new.get(name) == Some(figure)).count();
            2 * kept >= written.len().max(new.len())
        };
        let found = [
            by_alias.get(&normal_name(&old.name)).copied(),
            by_position.get(&old.position).copied().filter(is_much_alike),
            if written.len() > 1 { by_cells.get(&written).copied().flatten() } else { None },
        ];
        if let Some(other) = found.into_iter().flatten().find(|&other| pairs[other].old.is_none()) {
            pairs[other].old = pairs[index].old.take();
        }
    }
    pairs.retain(|pair| pair.present().next().is_some());
    pairs
}

fn cells(tables: &Tables, row: RowId) -> Cells {
    let start = tables.row_path(row).len();
    let written = tables.cells_of(row).iter().filter(|&cell| tables.cell_places[cell].is_some());
    written.map(|cell| (tables.cell_path(cell).split_off(start), cell_figure(tables, cell))).collect()
}
