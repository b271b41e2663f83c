//! `owner.name`, `owner[key]` and loops.

use super::names::{Found, Meaning, Use};
use super::{Compiler, Local, Typed};
use crate::diagnostic::{Code, quote};
use crate::rulebook::{Builtin, CREATURE, Expr, Loop, Named, Op, Over, ScopeId, TableId, Type};
use crate::source::{Span, same_name};
use crate::syntax::formula::{Each, Formula, Name, Shape};
use crate::value::Kind;

impl Compiler<'_> {
    pub(super) fn find(&mut self, formula: &Formula, used: Use, wanted: Option<Type>) -> Found {
        match &formula.shape {
            Shape::Name(name) => self.name(name, formula.span, used, wanted),
            Shape::Member(owner, name) => self.member(owner, name, formula.span, used),
            _ => Found::Value(self.value(formula, wanted)),
        }
    }

    pub(super) fn as_value(&mut self, found: Found, span: Span) -> Typed {
        let written = self.place(span).text().to_owned();
        let (is, help) = match found {
            Found::Value(typed) => return typed,
            Found::Parts(holder, scope) if self.game.scopes[scope].once => {
                return (
                    self.expr(Op::FindPart { holder: Box::new(holder), scope, key: None }, span),
                    Type::Holder(scope),
                );
            }
            Found::Parts(..) => (
                "may be several parts",
                format!("pick one, as in `{written}[Name]`, or loop with `for each p in {written}`"),
            ),
            Found::Group(..) | Found::KeyedCells(..) => {
                ("has a value for each row", format!("pick one, as in `{written}[Name]`"))
            }
            Found::Function(..) => ("is a function", format!("give it its values, as in `{written}(…)`")),
        };
        self.fail(
            Code::WrongType.says(format!("{} {is}", quote(&written))).at(self.place(span)).help(help),
            span,
        )
    }

    fn member(&mut self, owner: &Formula, name: &Name, span: Span, used: Use) -> Found {
        if let Some(found) = self.qualified(owner, name, span) {
            return found;
        }
        let (owner, kind) = self.value(owner, None);
        let place = self.place(name.span);
        let unknown =
            |what: &str| Code::UnknownName.says(format!("{} is not {what}", quote(&name.text))).at(place);
        let problem = match kind {
            Type::Holder(scope) => {
                let own = self.own.take();
                let meanings: Vec<Meaning> = self.meanings_in(scope, &name.text).collect();
                self.own = own;
                match meanings.iter().find(|meaning| self.suits(**meaning, used)).or(meanings.first()) {
                    Some(&meaning) => return self.found(meaning, (owner, scope), span),
                    None => unknown(&format!("anything that a {} has", self.game.scopes[scope].name))
                        .suggest(&name.text, self.names_in(scope)),
                }
            }
            Type::Row(table) => {
                let shape = &self.game.tables.tables[table];
                match shape.column_names.get(&name.text) {
                    Some(column) if shape.columns[column].keys.is_some() => {
                        return Found::KeyedCells(owner, table, column);
                    }
                    Some(column) => return Found::Value(self.cell(owner, table, column, None, span)),
                    None if same_name(&name.text, "name") => {
                        return Found::Value((self.expr(Op::Text(vec![owner]), span), Type::Text));
                    }
                    None if same_name(&name.text, "number") => {
                        return Found::Value((
                            self.expr(Op::Builtin(Builtin::RowNumber, vec![owner]), span),
                            Type::Number,
                        ));
                    }
                    None => unknown(&format!("a column of {}", shape.name))
                        .suggest(&name.text, shape.columns.iter().map(|it| it.name.replace(' ', "_"))),
                }
            }
            Type::Unknown => return Found::Value(self.unknown(span)),
            Type::Rows(_) => Code::WrongType
                .says("a dot follows one row, and this is a whole table")
                .at(owner.place)
                .help("pick a row first, as in `sizes[Large].cost`"),
            _ => Code::WrongType
                .says(format!("this is {}, which has no {}", kind.describe(self.game), quote(&name.text)))
                .at(owner.place),
        };
        Found::Value(self.fail(problem, span))
    }

    /// `input.speed` and `table.sizes`, for when a stat or a group has the same name.
    fn qualified(&mut self, owner: &Formula, name: &Name, span: Span) -> Option<Found> {
        let Shape::Name(word) = &owner.shape else { return None };
        let (hops, scope, meaning) = match &*word.to_ascii_lowercase() {
            "input" => self.enclosing().enumerate().find_map(|(hops, scope)| {
                Some((
                    hops,
                    scope,
                    Meaning::Definition(Named {
                        definition: self.game.scopes[scope].input(&name.text)?,
                        position: None,
                    }),
                ))
            })?,
            "table" => (0, self.scope, Meaning::Table(self.game.tables.names.get(&name.text)?)),
            _ => return None,
        };
        Some(self.found(meaning, (self.expr(Op::Holder(hops), span), scope), span))
    }

    fn cell(&mut self, row: Expr, table: TableId, column: usize, key: Option<Expr>, span: Span) -> Typed {
        let tables = &self.game.tables;
        let column = &tables.tables[table].columns[column];
        // A named row depends on its own cell only, so one cell of a column may read another.
        let own_cell = row
            .constant()
            .and_then(|row| row.index(Kind::Row))
            .filter(|_| key.is_none())
            .map(|row| tables.cells[tables.rows[row].first_cell + column.offset]);
        let formulas = own_cell
            .map_or_else(|| column.formulas.clone(), |cell| Vec::from_iter(cell.index(Kind::Formula)));
        if !formulas.is_empty() && self.enclosing().last() != Some(CREATURE) {
            let problem = Code::WrongType.says(format!(
                "the column {} holds formulas over one creature, and a matchup has two",
                quote(&column.name)
            ));
            return self.fail(
                problem.at(self.place(span)).help("read it in a `let` of the creature, and use that here"),
                span,
            );
        }
        for formula in formulas {
            self.read_cell_formula(formula, self.place(span));
        }
        (
            self.expr(Op::Cell { row: Box::new(row), offset: column.offset, key: key.map(Box::new) }, span),
            column.kind.in_formulas(),
        )
    }

    pub(super) fn index(&mut self, owner: &Formula, key: &Formula, span: Span) -> Typed {
        let found = self.find(owner, Use::Indexed, None);
        self.index_found(found, owner.span, key, span)
    }

    pub(super) fn index_found(&mut self, found: Found, owner: Span, key: &Formula, span: Span) -> Typed {
        match found {
            Found::Group(holder, id) => {
                let definition = &self.game.definitions[id];
                let key = Box::new(self.checked(key, definition.keys.map_or(Type::Unknown, Type::Row)));
                (
                    self.expr(Op::Entry { holder: Box::new(holder), first: definition.slot, key }, span),
                    self.read_definition(id, self.place(span)),
                )
            }
            Found::KeyedCells(row, table, column) => {
                let key = self.checked(
                    key,
                    self.game.tables.tables[table].columns[column].keys.map_or(Type::Unknown, Type::Row),
                );
                self.cell(row, table, column, Some(key), span)
            }
            Found::Parts(holder, scope) => {
                let key = Some(Box::new(self.part_key(scope, key)));
                (self.expr(Op::FindPart { holder: Box::new(holder), scope, key }, span), Type::Holder(scope))
            }
            Found::Value((rows, Type::Rows(table))) => self.find_row(rows, table, key, span),
            Found::Value((_, Type::Unknown)) => self.unknown(span),
            _ => {
                let problem = Code::WrongType.says("this is not a table, a list, a group or a kind of part");
                self.fail(problem.at(self.place(owner)), span)
            }
        }
    }

    fn find_row(&mut self, rows: Expr, table: TableId, key: &Formula, span: Span) -> Typed {
        let has_own_rows = self.game.tables.tables[table].list.is_some();
        let (key_expr, kind) = self.value(key, has_own_rows.then_some(Type::Row(table)));
        if rows.constant().is_some() && kind == Type::Row(table) {
            return (self.expr(key_expr.op, span), kind);
        }
        if !matches!(kind, Type::Number | Type::Text | Type::Row(_)) {
            self.require(kind, Type::Row(table), key.span);
        }
        (self.expr(Op::FindRow { rows: Box::new(rows), key: Box::new(key_expr) }, span), Type::Row(table))
    }

    /// A part that is one row is found by that row, so that a slip in its name cannot pass as "not there".
    fn part_key(&mut self, scope: ScopeId, key: &Formula) -> Expr {
        match self.game.scopes[scope].phrase[..] {
            [only] if matches!(self.game.definitions[only].kind, Type::Row(_)) => {
                self.checked(key, self.game.definitions[only].kind)
            }
            _ => self.checked(key, Type::Text),
        }
    }

    /// Compiles a loop, and `inside` with the loop's item as a local.
    pub fn within<T>(&mut self, each: &Each, inside: impl FnOnce(&mut Self) -> T) -> (Loop, T) {
        let (over, kind) = match &each.last {
            Some(last) => (
                Over::Range(self.checked(&each.collection, Type::Number), self.checked(last, Type::Number)),
                Type::Number,
            ),
            None => self.collection(&each.collection),
        };
        self.locals.push(Local { name: each.item.text.clone(), kind, fixed: None });
        let filter = each.filter.as_ref().map(|filter| self.checked(filter, Type::Flag));
        let result = inside(self);
        self.locals.pop();
        (Loop { over, filter }, result)
    }

    pub fn maybe_within<T>(
        &mut self,
        each: Option<&Each>,
        inside: impl FnOnce(&mut Self) -> T,
    ) -> (Option<Loop>, T) {
        match each {
            Some(each) => {
                let (each, result) = self.within(each, inside);
                (Some(each), result)
            }
            None => (None, inside(self)),
        }
    }

    /// What a loop goes over, and the type of its items.
    pub(super) fn collection(&mut self, formula: &Formula) -> (Over, Type) {
        let table_of_group = match self.find(formula, Use::Collection, None) {
            Found::Parts(holder, scope) => return (Over::Parts(holder, scope), Type::Holder(scope)),
            Found::Value((rows, Type::Rows(table))) => return (Over::Rows(rows), Type::Row(table)),
            Found::Value((unknown, Type::Unknown)) => return (Over::Rows(unknown), Type::Unknown),
            Found::Group(_, group) => self.game.definitions[group].keys,
            _ => None,
        };
        let help = table_of_group.map_or(
            "a loop goes over a table, a list, a kind of part, or numbers as in `1 to 5`".to_owned(),
            |table| format!("loop over its table, `{}`", self.game.tables.tables[table].name),
        );
        let problem =
            Code::WrongType.says("this has no items to go through").at(self.place(formula.span)).help(help);
        (Over::Rows(self.fail(problem, formula.span).0), Type::Unknown)
    }
}
