//! The names in a table's file: its rows, its columns, and the rows and parts that its cells hold.

use super::mention::Setting;
use super::{Finder, Kind, Mention, Name};
use crate::rulebook::{Column, ScopeId, TableId, Type};
use crate::source::{Place, Source, Span, same_name};
use crate::syntax::script::Piece;
use crate::syntax::yaml::{Content, Node};
use crate::syntax::{Key, split_outside_brackets};
use std::sync::Arc;

impl Finder<'_> {
    pub(super) fn in_yaml(&mut self, stem: &str, source: &Arc<Source>) {
        let Ok(node) = Node::parse(source) else { return };
        if let Some(table) = self.game.tables.names.get(stem) {
            self.in_table(table, &Name::table(self.game, table), &node);
        } else if same_name(stem, "rulings") {
            for (key, _) in entries(&node) {
                self.note(Name::top(Kind::Ruling, &key.text), key.place.clone(), Setting::Yaml);
            }
        }
    }

    /// `outer` is the table, or the cell that holds it.
    fn in_table(&mut self, table: TableId, outer: &Name, node: &Node) {
        let game = self.game;
        // A row that house rules remove is not in the game, and is named all the same.
        let name_of = |written: &str| match game.tables.find(table, written) {
            Some(row) => Name::row(game, row),
            None => outer.inside(Kind::Row, written),
        };
        for (written, place) in scalars(node) {
            self.note(name_of(written), place.clone(), Setting::Yaml);
        }
        for (key, cells) in entries(node) {
            let row = name_of(&key.text);
            self.note(row.clone(), key.place.clone(), Setting::Yaml);
            for (key, cell) in entries(cells) {
                let Some(id) = game.tables.tables[table].column_names.get(&key.text) else { continue };
                let column = &game.tables.tables[table].columns[id];
                self.note(Name::column(game, table, id), key.place.clone(), Setting::Yaml);
                match (game.tables.inner_table(column), column.keys) {
                    (Some(inner), _) => self.in_table(inner, &row.inside(Kind::Column, &column.name), cell),
                    (_, Some(keys)) => entries(cell).iter().for_each(|(key, cell)| {
                        self.note_row(keys, &key.text, key.place.clone(), Setting::Yaml);
                        self.in_cell(column, cell);
                    }),
                    _ => self.in_cell(column, cell),
                }
            }
        }
    }

    /// The compiler knows the names in a cell's formula.
    fn in_cell(&mut self, column: &Column, cell: &Node) {
        for (written, place) in scalars(cell) {
            match (column.parts, column.ty) {
                (Some(kind), _) => {
                    for item in split_outside_brackets(place.text(), ",") {
                        self.in_granted(
                            kind,
                            &Place::new(&place.source, Span::of(item.trim(), place.source.text())),
                        );
                    }
                }
                (_, Type::Row(table) | Type::Rows(table)) => {
                    self.note_row(table, written, place.clone(), Setting::Yaml)
                }
                _ => {}
            }
        }
    }

    /// An item is what follows the kind's name in a script, so it is read as one, and its places are carried back.
    fn in_granted(&mut self, kind: ScopeId, item: &Place) {
        let has_label = item.text().starts_with('"') && item.text().contains("\":");
        let opening = if has_label { "part " } else { "part: " };
        let source = Source::new("", format!("{opening}{}", item.text()));
        let Ok(piece) = Piece::parse(&Place::whole(&source)) else { return };
        let mut carry_back = |mention: Mention| {
            let [start, end] = [mention.place.span.start, mention.place.span.end]
                .map(|at| at + item.span.start - opening.len() as u32);
            (self.found)(Mention { place: Place::new(&item.source, Span { start, end }), ..mention });
        };
        let mut finder = Finder { game: self.game, found: &mut carry_back };
        piece.entries().for_each(|entry| finder.in_part(kind, entry, None));
    }
}

fn entries(node: &Node) -> &[(Key, Node)] {
    if let Content::Map(entries) = &node.content { entries } else { &[] }
}

/// The text itself, or the items of a list.
fn scalars(node: &Node) -> impl Iterator<Item = (&str, &Place)> {
    let nodes =
        if let Content::List(items) = &node.content { &items[..] } else { std::slice::from_ref(node) };
    nodes.iter().filter_map(|node| Some((node.scalar()?, &node.place)))
}
