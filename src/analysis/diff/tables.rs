//! Finds the tables, columns, rows and cells that differ. They are matched by name, old or new.

use super::renamed_rows::pair_rows;
use super::rules::{Mark, RuleFinder};
use super::{RuleChangeId, RuleKind, Side, Sides};
use crate::eval::Replaceable;
use crate::rulebook::{CellId, Column, RowId, TableId, Tables, row_key};
use crate::source::{Place, same_name, title_case};
use crate::value::Figure;
use std::collections::BTreeSet;

/// How the cells of two versions of one table's rows correspond.
struct Columns {
    /// Offsets within a row. If the column holds a table, with how its cells correspond in turn.
    shared: Vec<(Sides<usize>, Option<Columns>)>,
    /// The cells of a column that is a change itself: the side, the offset and the change.
    marked: Vec<(Side, usize, RuleChangeId)>,
}

impl<'s> RuleFinder<'_, 's> {
    pub(super) fn compare_tables(&mut self) {
        let all = self.tables();
        let table = |side: Side, id: TableId| &all[side].tables[id];
        let pairs = Sides::pair_up(
            |side| all[side].declared(),
            |side, id| self.respelling.normal(&table(side, id).name),
        );
        // A cell may name a renamed row of any table, so all rows are matched first.
        for both in pairs.iter().filter_map(|pair| pair.both()) {
            self.match_rows(Sides::each(|side| all[side].rows_of(both[side])));
        }
        for pair in pairs {
            if let Some(both) = pair.both() {
                let declared = table(Side::New, both.new);
                self.record_rename("", Sides::each(|side| &*table(side, both[side]).name), &declared.place);
                let columns = self.compare_columns(both, &declared.name);
                self.compare_rows(
                    Sides::each(|side| all[side].rows_of(both[side])),
                    &columns,
                    &declared.name,
                );
            } else if let Some((side, id)) = pair.only() {
                let sayings = pair.map_present(|side, id| {
                    (names(all[side], all[side].rows_of(id)), &table(side, id).place)
                });
                let change = self.record(RuleKind::Table, table(side, id).name.clone(), sayings);
                all[side].rows_of(id).iter().for_each(|&row| self.mark_one(change, side, Mark::Row(row)));
            }
        }
    }

    fn match_rows(&mut self, rows: Sides<&[RowId]>) {
        let all = self.tables();
        for both in pair_rows(all, rows).into_iter().filter_map(Sides::both) {
            self.relate(both, |it| &mut it.rows);
            let names = Sides::each(|side| &*all[side].rows[both[side]].name);
            if names.differ() && names.map(row_key).differ() {
                self.respelling.add(names.old, names.new);
            }
        }
    }

    /// Pairs rows that are matched already, in the order of the new side.
    fn matched(&self, rows: Sides<&[RowId]>) -> Vec<Sides<Option<RowId>>> {
        let key = |side, row| {
            if side == Side::New { Ok(row) } else { self.counterparts.old.rows.get(&row).copied().ok_or(row) }
        };
        Sides::pair_up(|side| rows[side].iter().copied(), key)
    }

    /// Says which row a change is in, and which of its cells if any, as a player would.
    fn label(&mut self, change: RuleChangeId, side: Side, row: RowId, cell: Option<CellId>) {
        let tables = self.tables()[side];
        let (mut outer, mut label) = (&tables.rows[row], tables.rows[row].name.clone());
        while let Some(cell) = outer.within {
            let (row, column, _) = tables.locate(cell);
            outer = &tables.rows[row];
            label = format!("{}, {} {label}", outer.name, column.name);
        }
        if let Some((_, column, key)) = cell.map(|cell| tables.locate(cell)) {
            label = format!("{label}: {}", title_case(&column.name));
            label.extend(key.map(|key| format!(" ({})", tables.rows[key].name)));
        }
        let change = &mut self.changes[change];
        (change.label, change.table) = (label, Some(title_case(&tables.tables[outer.table].name)));
    }

    fn tables(&self) -> Sides<&'s Tables> {
        self.games.map(|game| &game.tables)
    }

    fn compare_columns(&mut self, table: Sides<TableId>, path: &str) -> Columns {
        let (all, games) = (self.tables(), self.games);
        self.relate(table, |it| &mut it.tables);
        let mut columns = Columns { shared: Vec::new(), marked: Vec::new() };
        let respelt = |name: &'s str| self.respelling.normal(name);
        let keys =
            |side: Side, column: &Column| column.keys.map(|keys| respelt(&all[side].tables[keys].name));
        let inner = |side: Side, column: &Column| all[side].inner_table(column);
        let identity = |side, column: &'s Column| {
            (respelt(&column.name), keys(side, column), inner(side, column).is_some())
        };
        for pair in Sides::pair_up(|side| &all[side].tables[table[side]].columns, identity) {
            if let Some(both) = pair.both() {
                self.record_rename(&format!("{path}."), both.map(|it| &*it.name), &both.new.place);
            }
            let path = format!("{path}.{}", pair.present().next().map_or("", |(_, column)| &column.name));
            let kinds = pair
                .map_present(|side, column| (Figure::Text(column.ty.describe(games[side])), &column.place));
            let key_rows = |side: Side| pair[side].and_then(|it| it.keys).map(|keys| all[side].rows_of(keys));
            if !pair.both().is_some_and(|both| {
                self.is_same_text(&Sides::each(|side| both[side].ty.describe(games[side])))
            }) {
                let kind = if pair.both().is_some() { RuleKind::Wording } else { RuleKind::Column };
                let change = self.record(kind, path.clone(), kinds);
                for (side, column) in pair.present() {
                    let cells = 0..all[side].group_size(column.keys);
                    columns.marked.extend(cells.map(|cell| (side, column.offset + cell, change)));
                }
            }
            let Some(both) = pair.both() else { continue };
            for side in Side::BOTH {
                self.counterparts[side]
                    .offsets
                    .insert((table[side], both[side].offset), both[side.other()].offset);
            }
            if let Some(rows) = Sides::each(key_rows).both() {
                // The cells for a key that one side lacks are read only through that key, which is a change.
                let keyed = self.matched(rows).into_iter().filter_map(Sides::both);
                let offsets = keyed
                    .map(|key| Sides::each(|side| both[side].offset + all[side].rows[key[side]].position));
                columns.shared.extend(offsets.map(|offsets| (offsets, None)));
            } else {
                let inner = Sides::each(|side| inner(side, both[side])).both();
                columns
                    .shared
                    .push((both.map(|it| it.offset), inner.map(|inner| self.compare_columns(inner, &path))));
            }
        }
        columns
    }

    fn compare_rows(&mut self, rows: Sides<&[RowId]>, columns: &Columns, path: &str) {
        let (all, pairs) = (self.tables(), self.matched(rows));
        for &pair in &pairs {
            if let Some(both) = pair.both() {
                self.compare_row(both, columns);
            } else if let Some((side, row)) = pair.only() {
                let sayings =
                    pair.map_present(|side, row| (written_cells(all[side], row), &all[side].rows[row].place));
                let change = self.record(RuleKind::Row, all[side].row_path(row), sayings);
                self.mark(change, pair, Mark::Row);
                self.label(change, side, row, None);
            }
        }
        if !pairs.iter().filter_map(|pair| pair.both()).is_sorted_by_key(|both| both.old) {
            let sayings = Sides::each(|side| {
                Some((names(all[side], rows[side]), &all[side].rows[rows[side][0]].place))
            });
            let change = self.record(RuleKind::Order, format!("the order of {path}"), sayings);
            pairs.into_iter().for_each(|pair| self.mark(change, pair, Mark::Row));
        }
    }

    fn compare_row(&mut self, ids: Sides<RowId>, columns: &Columns) {
        let all = self.tables();
        let row = Sides::each(|side| &all[side].rows[ids[side]]);
        let spellings =
            row.map(|row| (&row.name, row.aliases.iter().map(|it| row_key(it)).collect::<BTreeSet<_>>()));
        if row.old.name != row.new.name && row.map(|row| row_key(&row.name)).differ() {
            let sayings = row.map(|row| Some((Figure::Text(row.name.clone()), &row.place)));
            let change = self.record(RuleKind::Rename, all.old.row_path(ids.old), sayings);
            self.mark(change, ids.map(Some), Mark::Row);
            self.label(change, Side::Old, ids.old, None);
        } else if spellings.differ() {
            let sayings = row.map(|row| {
                let names: Vec<&str> =
                    std::iter::once(&row.name).chain(&row.aliases).map(String::as_str).collect();
                Some((Figure::Text(names.join(" or ")), &row.place))
            });
            let change = self.record(RuleKind::Wording, all.new.row_path(ids.new), sayings);
            self.mark(change, ids.map(Some), Mark::Row);
            self.label(change, Side::New, ids.new, None);
        }
        for &(side, offset, change) in &columns.marked {
            self.mark_one(change, side, Mark::Cell(row[side].first_cell + offset));
        }
        for (offset, inner) in &columns.shared {
            let cell = Sides::each(|side| row[side].first_cell + offset[side]);
            match inner {
                Some(inner) => {
                    let rows = Sides::each(|side| listed(all[side], cell[side]).unwrap_or_default());
                    self.match_rows(rows);
                    self.compare_rows(rows, inner, &all.new.cell_path(cell.new));
                }
                None => self.compare_cell(cell),
            }
        }
    }

    fn compare_cell(&mut self, cell: Sides<CellId>) {
        let all = self.tables();
        let values = Sides::each(|side| all[side].cells[cell[side]]);
        if values.old.as_number().is_some() && !values.differ() {
            return;
        }
        let figures = Sides::each(|side| cell_figure(all[side], cell[side]));
        let formulas = Sides::each(|side| formula(all[side], cell[side])).both();
        let rows = Sides::each(|side| values[side].as_row().map(|row| &all[side].rows[row].name)).both();
        let lists = Sides::each(|side| listed(all[side], cell[side])).both();
        if !figures.differ()
            || formulas.is_some_and(|formulas| self.says_the_same(formulas))
            || matches!(&figures, Sides { old: Some(Figure::Text(old)), new: Some(Figure::Text(new)) } if self.respelling.is_same(old, new))
            || rows.is_some_and(|it| same_name(it.old, it.new))
        {
            return;
        }
        let is_order =
            lists.is_some_and(|lists| self.matched(lists).iter().all(|pair| pair.both().is_some()));

        let kind = if is_order { RuleKind::Order } else { RuleKind::Cell };
        // A cell that is no longer written is best shown where it was.
        let written = all.new.cell_places[cell.new].as_ref().or(all.old.cell_places[cell.old].as_ref());
        let place = written.unwrap_or_else(|| all.new.cell_place(cell.new)).clone();
        let change = self.record_at(kind, all.new.cell_path(cell.new), figures, place);
        self.changes[change].typed = Sides::each(|side| {
            let typed = all[side].cell_places[cell[side]].as_ref()?.text();
            (values[side].as_number().is_some() && typed.contains(['%', '.'])).then(|| typed.to_owned())
        });
        self.mark(change, cell.map(Some), Mark::Cell);
        let (row, column, _) = all.new.locate(cell.new);
        self.label(change, Side::New, row, Some(cell.new));
        // The parts that a cell grants are read when a script is, before any evaluation.
        if column.parts.is_none() {
            self.replaced.push((change, cell.map(Replaceable::Cell)));
        }
    }
}

fn names(tables: &Tables, rows: &[RowId]) -> Figure {
    Figure::Text(rows.iter().map(|&row| &*tables.rows[row].name).collect::<Vec<_>>().join(", "))
}

fn listed(tables: &Tables, cell: CellId) -> Option<&[RowId]> {
    Some(&tables.lists[tables.cells[cell].as_list()?].rows)
}

fn formula(tables: &Tables, cell: CellId) -> Option<&Place> {
    let formula = &tables.formulas[tables.cells[cell].as_formula()?];
    Some(&formula.body.as_ref().filter(|_| !formula.is_template)?.place)
}

/// A blank cell, or an empty list, has none.
pub(super) fn cell_figure(tables: &Tables, cell: CellId) -> Option<Figure> {
    let written = tables.cells[cell].as_formula().map(|id| Figure::Text(tables.formulas[id].written()));
    written.or_else(|| tables.figure(tables.cells[cell])).filter(|_| listed(tables, cell) != Some(&[]))
}

/// The cells that a row writes out: `rank: 3, rolled: no`.
fn written_cells(tables: &Tables, row: RowId) -> Figure {
    let path = tables.row_path(row);
    let cells = tables
        .cells_of(row)
        .iter()
        .filter(|&cell| tables.cell_places[cell].is_some() || listed(tables, cell).is_some())
        .filter_map(|cell| {
            Some(format!("{}: {}", &tables.cell_path(cell)[path.len() + 1..], cell_figure(tables, cell)?))
        });
    Figure::Text(cells.collect::<Vec<_>>().join(", "))
}
