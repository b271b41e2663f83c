//! `owner.name` and `owner[key]`.

use super::Compiler;
use super::names::{Binding, Resolved, Use};
use crate::diagnostic::{Code, quote};
use crate::rulebook::{CREATURE, ColumnId, Expr, Named, Op, Property, ScopeId, Symbol, TableId, Type};
use crate::source::{Span, same_name};
use crate::syntax::formula::{Formula, Name, Shape};
use crate::value::Value;

impl Compiler<'_> {
    pub(super) fn find(&mut self, formula: &Formula, used: Use, wanted: Option<Type>) -> Resolved {
        match &formula.shape {
            Shape::Name(name) => self.name(name, formula.span, used, wanted),
            Shape::Member(owner, name) => self.member(owner, name, formula.span, used),
            Shape::AtAnyDepth(kind) => self.at_any_depth(kind, formula.span),
            _ => Resolved::Value(self.value(formula, wanted)),
        }
    }

    pub(super) fn as_value(&mut self, resolved: Resolved, span: Span) -> Expr {
        let written = self.place(span).text().to_owned();
        let (is, help) = match resolved {
            Resolved::Value(expr) => return expr,
            Resolved::Parts(instance, scope) if self.game.scopes[scope].once => {
                return self.expr(
                    Op::FindPart { instance: Box::new(instance), scope, key: None },
                    Type::Instance(scope),
                    span,
                );
            }
            Resolved::Parts(..) | Resolved::Descendants(..) => (
                "may be several parts",
                format!("pick one, as in `{written}[Name]`, or loop with `for each p in {written}`"),
            ),
            Resolved::Group(..) | Resolved::KeyedCells(..) => {
                ("has a value for each row", format!("pick one, as in `{written}[Name]`"))
            }
            Resolved::Function(..) => ("is a function", format!("give it its values, as in `{written}(…)`")),
        };
        self.fail(
            Code::WrongType.says(format!("{} {is}", quote(&written))).at(self.place(span)).help(help),
            span,
        )
    }

    fn member(&mut self, owner: &Formula, name: &Name, span: Span, used: Use) -> Resolved {
        if let Some(resolved) = self.qualified(owner, name, span) {
            return resolved;
        }
        let owner = self.value(owner, None);
        let ty = owner.ty;
        let place = self.place(name.span);
        let unknown =
            |what: &str| Code::UnknownName.says(format!("{} is not {what}", quote(&name.text))).at(place);
        let problem = match ty {
            Type::Instance(scope) => {
                let own = self.own.take();
                let bindings: Vec<Binding> =
                    self.bindings_in(scope, &name.text).chain(self.implied(scope, &name.text)).collect();
                self.own = own;
                match bindings.iter().find(|binding| self.suits(**binding, used)).or(bindings.first()) {
                    Some(&binding) => return self.resolved(binding, owner, name.span, span),
                    None => unknown(&format!("anything that a {} has", self.game.scopes[scope].name))
                        .suggest(&name.text, self.names_in(scope)),
                }
            }
            Type::Row(table) => {
                let shape = &self.game.tables.tables[table];
                let column = shape.column_names.get(&name.text);
                if let Some(column) = column {
                    self.refer(Symbol::Column(table, column), name.span);
                }
                match column {
                    Some(column) if shape.columns[column].keys.is_some() => {
                        return Resolved::KeyedCells(owner, table, column);
                    }
                    Some(column) => return Resolved::Value(self.cell(owner, table, column, None, span)),
                    None if same_name(&name.text, "name") => {
                        return Resolved::Value(self.expr(Op::Text(vec![owner]), Type::Text, span));
                    }
                    None if same_name(&name.text, "number") => {
                        return Resolved::Value(self.expr(
                            Op::Property(Property::RowNumber, Box::new(owner)),
                            Type::Number,
                            span,
                        ));
                    }
                    None => unknown(&format!("a column of {}", shape.name))
                        .suggest(&name.text, shape.columns.iter().map(|it| it.name.replace(' ', "_"))),
                }
            }
            Type::Owner(part) => return Resolved::Value(self.member_of_owner(owner, part, name, span)),
            Type::Unknown => return Resolved::Value(self.unknown(span)),
            Type::Rows(_) => Code::WrongType
                .says("a dot follows one row, and this is a whole table")
                .at(owner.place)
                .help("pick a row first, as in `sizes[Large].cost`"),
            _ => Code::WrongType
                .says(format!("this is {}, which has no {}", ty.describe(self.game), quote(&name.text)))
                .at(owner.place),
        };
        Resolved::Value(self.fail(problem, span))
    }

    /// `input.speed` and `table.sizes`, for when a stat or a group has the same name.
    fn qualified(&mut self, owner: &Formula, name: &Name, span: Span) -> Option<Resolved> {
        let Shape::Name(word) = &owner.shape else { return None };
        let (scope, binding) = match &*word.to_ascii_lowercase() {
            "input" => self.enclosing().find_map(|scope| {
                let definition = self.game.scopes[scope].input(&name.text)?;
                Some((scope, Binding::Definition(Named { definition, position: None })))
            })?,
            "table" => (self.scope, Binding::Table(self.game.tables.names.get(&name.text)?)),
            _ => return None,
        };
        Some(self.resolved(binding, self.instance_of(scope, span), name.span, span))
    }

    fn cell(&mut self, row: Expr, table: TableId, column: ColumnId, key: Option<Expr>, span: Span) -> Expr {
        let tables = &self.game.tables;
        let column = &tables.tables[table].columns[column];
        let may_be_formula = match (row.constant().and_then(Value::as_row), &key) {
            (Some(row), None) => {
                tables.cells[tables.rows[row].first_cell + column.offset].as_formula().is_some()
            }
            _ => !column.formulas.is_empty(),
        };
        let subject = self.subject_of(&row, column.scope).filter(|_| may_be_formula).cloned();
        if may_be_formula && subject.is_none() && !self.enclosing().any(|scope| scope == column.scope) {
            let kind = &self.game.scopes[column.scope].name;
            let problem = Code::WrongType.says(format!(
                "the column {} holds formulas over one {kind}, and it is unclear which",
                quote(&column.name)
            ));
            return self.fail(
                problem
                    .at(self.place(span))
                    .help(format!("read it in a `let` of the {kind}, and use that here")),
                span,
            );
        }
        let cell = self.expr(
            Op::Cell { row: Box::new(row), offset: column.offset, key: key.map(Box::new) },
            column.ty,
            span,
        );
        match subject {
            Some(subject) => self.expr(Op::CellFor(Box::new([subject, cell])), column.ty, span),
            None => cell,
        }
    }

    /// What a row is read from, as `p` is in `p.kind`, if the formulas in its cells must be worked out for that.
    fn subject_of<'e>(&self, row: &'e Expr, over: ScopeId) -> Option<&'e Expr> {
        let instance = match &row.op {
            Op::SlotOf(instance, _) | Op::Entry { instance, .. } => &**instance,
            Op::Cell { row: outer, .. } | Op::FindRow { rows: outer, .. } => {
                return self.subject_of(outer, over);
            }
            Op::CellFor(both) => &both[0],
            _ => return None,
        };
        let may_be_other = self.game.has_links || self.enclosing().last() != Some(CREATURE);
        let is_subject = if over == CREATURE { may_be_other } else { instance.ty == Type::Instance(over) };
        (is_subject && !matches!(instance.op, Op::This | Op::Enclosing(_))).then_some(instance)
    }

    pub(super) fn index(&mut self, owner: &Formula, key: &Formula, span: Span) -> Expr {
        let resolved = self.find(owner, Use::Indexed, None);
        self.index_resolved(resolved, owner.span, key, span)
    }

    pub(super) fn index_resolved(
        &mut self,
        resolved: Resolved,
        owner: Span,
        key: &Formula,
        span: Span,
    ) -> Expr {
        match resolved {
            Resolved::Group(instance, id) => {
                let definition = &self.game.definitions[id];
                let key = Box::new(self.checked(key, definition.keys.map_or(Type::Unknown, Type::Row)));
                let ty = self.type_of(id);
                self.expr(Op::Entry { instance: Box::new(instance), first: definition.slot, key }, ty, span)
            }
            Resolved::KeyedCells(row, table, column) => {
                let key = self.checked(
                    key,
                    self.game.tables.tables[table].columns[column].keys.map_or(Type::Unknown, Type::Row),
                );
                self.cell(row, table, column, Some(key), span)
            }
            Resolved::Parts(instance, scope) => {
                let key = Some(Box::new(self.part_key(scope, key)));
                self.expr(
                    Op::FindPart { instance: Box::new(instance), scope, key },
                    Type::Instance(scope),
                    span,
                )
            }
            Resolved::Descendants(instance, scope) => {
                let key = Box::new(self.part_key(scope, key));
                self.expr(
                    Op::FindDescendant { instance: Box::new(instance), scope, key },
                    Type::Instance(scope),
                    span,
                )
            }
            Resolved::Value(rows @ Expr { ty: Type::Rows(table), .. }) => {
                self.find_row(rows, table, key, span)
            }
            Resolved::Value(Expr { ty: Type::Unknown, .. }) => self.unknown(span),
            _ => {
                let problem = Code::WrongType.says("this is not a table, a list, a group or a kind of part");
                self.fail(problem.at(self.place(owner)), span)
            }
        }
    }

    fn find_row(&mut self, rows: Expr, table: TableId, key: &Formula, span: Span) -> Expr {
        let has_own_rows = self.game.tables.tables[table].list.is_some();
        let key = self.value(key, has_own_rows.then_some(Type::Row(table)));
        let key = self.converted(key, Type::Number);
        if rows.constant().is_some() && key.ty == Type::Row(table) {
            return self.expr(key.op, key.ty, span);
        }
        if !matches!(key.ty, Type::Number | Type::Text | Type::Row(_)) {
            self.require(&key, Type::Row(table));
        }
        if key.ty == Type::Number {
            self.problems.extend(self.game.tables.tables[table].range_problems.iter().cloned());
        }
        self.expr(Op::FindRow { rows: Box::new(rows), key: Box::new(key) }, Type::Row(table), span)
    }

    /// A part that is one row is resolved by that row, so that a slip in its name cannot pass as "not there".
    fn part_key(&mut self, scope: ScopeId, key: &Formula) -> Expr {
        match self.game.scopes[scope].phrase[..] {
            [only] if matches!(self.game.definitions[only].ty, Type::Row(_)) => {
                self.checked(key, self.game.definitions[only].ty)
            }
            _ => self.checked(key, Type::Text),
        }
    }
}
