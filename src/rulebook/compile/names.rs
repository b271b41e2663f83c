//! What a name means. Tables, rows, inputs and stats have separate names, so the use decides.

use super::{Compiler, Typed, functions};
use crate::diagnostic::{Code, Problem, quote};
use crate::limits;
use crate::rulebook::{Builtin, CREATURE, DefinitionId, Expr, Named, Op, Role, ScopeId, TableId, Type};
use crate::source::{Span, normal_name, same_name};
use crate::value::{Kind, Value, parse_flag};

/// What a name or look-up stands for. Only a value can be kept or calculated with.
pub enum Found {
    Value(Typed),
    /// A definition with a slot for each row.
    Group(Expr, DefinitionId),
    /// A row's column that has a cell for each row of another table.
    KeyedCells(Expr, TableId, usize),
    Parts(Expr, ScopeId),
    Function(Expr, DefinitionId),
}

/// How a name is being used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Value,
    /// Before `[`.
    Indexed,
    /// After `in`.
    Collection,
    /// Before `(`.
    Called,
}

#[derive(Clone, Copy)]
pub enum Meaning {
    Local(usize),
    Definition(Named),
    Parts(ScopeId),
    Itself,
    Property(Builtin),
    Ruling(usize),
    Table(TableId),
    Flag(bool),
}

impl Compiler<'_> {
    pub(super) fn name(&mut self, name: &str, span: Span, used: Use, wanted: Option<Type>) -> Found {
        let meanings = self.meanings(name);
        let is_exact = |&(_, meaning): &(usize, Meaning)| match meaning {
            Meaning::Local(local) => wanted == Some(self.locals[local].kind),
            Meaning::Definition(named) => {
                self.game.definitions[named.definition].is_input()
                    && wanted == Some(self.game.definitions[named.definition].kind)
            }
            _ => false,
        };
        if let Some(row) = self.row(name, span, wanted).filter(|_| !meanings.iter().any(is_exact)) {
            return Found::Value(row);
        }
        match meanings.iter().find(|(_, meaning)| self.suits(*meaning, used)).or(meanings.first()) {
            Some(&(hops, meaning)) => {
                let scope = self.enclosing().nth(hops).unwrap_or(self.scope);
                self.found(meaning, (self.expr(Op::Holder(hops), span), scope), span)
            }
            None => Found::Value(self.unknown_name(name, span, used, wanted)),
        }
    }

    /// The row of this name, if a row is wanted.
    pub(super) fn row(&self, name: &str, span: Span, wanted: Option<Type>) -> Option<Typed> {
        let Some(Type::Row(table)) = wanted else { return None };
        let row = self.game.tables.find(table, name)?;
        Some((self.expr(Op::Constant(Value::of(Kind::Row, row)), span), Type::Row(table)))
    }

    /// Every meaning of a name, nearest first, each with how many holders out it is.
    pub(super) fn meanings(&self, name: &str) -> Vec<(usize, Meaning)> {
        let name = &*normal_name(name);
        let local = self.locals.iter().rposition(|local| same_name(&local.name, name));
        let mut meanings = Vec::from_iter(local.map(|local| (0, Meaning::Local(local))));
        for (hops, scope) in self.enclosing().enumerate() {
            meanings.extend(self.meanings_in(scope, name).map(|meaning| (hops, meaning)));
            meanings
                .extend(same_name(&self.game.scopes[scope].name, name).then_some((hops, Meaning::Itself)));
        }
        let global = [
            self.game.ruling_names.get(name).map(Meaning::Ruling),
            self.game.tables.names.get(name).map(Meaning::Table),
            parse_flag(name).map(Meaning::Flag),
        ];
        meanings.extend(global.into_iter().flatten().map(|meaning| (0, meaning)));
        meanings
    }

    pub(super) fn meanings_in(&self, scope: ScopeId, name: &str) -> impl Iterator<Item = Meaning> + use<> {
        let scope = &self.game.scopes[scope];
        let input = scope.input(name).map(|definition| Named { definition, position: None });
        let named =
            scope.names.get(name).filter(|named| input.is_none() || self.own != Some(named.definition));
        let property = match &*normal_name(name) {
            "name" => Some(Builtin::Name),
            "starting" if scope.parent.is_some() => Some(Builtin::Starting),
            _ => None,
        };
        [
            named.map(Meaning::Definition),
            input.map(Meaning::Definition),
            scope.part(name).map(Meaning::Parts),
            property.map(Meaning::Property),
        ]
        .into_iter()
        .flatten()
    }

    pub(super) fn suits(&self, meaning: Meaning, used: Use) -> bool {
        match meaning {
            Meaning::Definition(Named { definition, position }) => match &self.game.definitions[definition] {
                definition if matches!(definition.role, Role::Function(_)) => used == Use::Called,
                definition if definition.keys.is_some() && position.is_none() => used == Use::Indexed,
                _ => used == Use::Value,
            },
            Meaning::Parts(part) => {
                matches!(used, Use::Indexed | Use::Collection)
                    || used == Use::Value && self.game.scopes[part].once
            }
            Meaning::Table(_) => matches!(used, Use::Indexed | Use::Collection),
            Meaning::Local(local) => used == Use::Value || matches!(self.locals[local].kind, Type::Rows(_)),
            _ => used == Use::Value,
        }
    }

    pub(super) fn found(&mut self, meaning: Meaning, (holder, scope): (Expr, ScopeId), span: Span) -> Found {
        let (op, kind) = match meaning {
            Meaning::Local(index) => {
                let on_stack = self.locals[..index].iter().filter(|local| local.fixed.is_none()).count();
                (
                    self.locals[index].fixed.map_or(Op::Local(on_stack), Op::Constant),
                    self.locals[index].kind.in_formulas(),
                )
            }
            Meaning::Definition(named) => {
                let definition = &self.game.definitions[named.definition];
                self.named.push(named);
                if matches!(definition.role, Role::Function(_)) {
                    return Found::Function(holder, named.definition);
                } else if definition.keys.is_some() && named.position.is_none() {
                    return Found::Group(holder, named.definition);
                }
                let slot = definition.slot + named.position.unwrap_or(0);
                let op = if matches!(holder.op, Op::Holder(0)) {
                    Op::Slot(slot)
                } else {
                    Op::SlotOf(Box::new(holder), slot)
                };
                (op, self.read_definition(named.definition, self.place(span)))
            }
            Meaning::Parts(part) => {
                self.parts_named.push(part);
                return Found::Parts(holder, part);
            }
            Meaning::Itself => (holder.op, Type::Holder(scope)),
            Meaning::Property(property) => (
                Op::Builtin(property, vec![holder]),
                if property == Builtin::Name { Type::Text } else { Type::Flag },
            ),
            Meaning::Ruling(ruling) => (Op::Ruling(ruling), self.game.rulings[ruling].kind),
            Meaning::Table(table) => (
                Op::Constant(Value::of(Kind::Rows, self.game.tables.tables[table].list.unwrap_or_default())),
                Type::Rows(table),
            ),
            Meaning::Flag(flag) => (Op::Constant(Value::flag(flag)), Type::Flag),
        };
        Found::Value((self.expr(op, span), kind))
    }

    /// The current scope, and each that it is inside.
    pub(super) fn enclosing(&self) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(self.scope), |&scope| self.game.scopes[scope].parent)
    }

    /// The names that a formula can read in a scope.
    pub(super) fn names_in(&self, scope: ScopeId) -> impl Iterator<Item = String> {
        let declared = self
            .game
            .definitions
            .iter()
            .filter(move |it| it.scope == scope && !it.name.contains('{'))
            .map(|it| &it.name);
        let scope = &self.game.scopes[scope];
        let parts = scope.parts.iter().map(|&part| &self.game.scopes[part].key);
        declared.chain(scope.stats.iter().map(|stat| &stat.key)).chain(parts).cloned()
    }

    fn unknown_name(&mut self, name: &str, span: Span, used: Use, wanted: Option<Type>) -> Typed {
        if wanted == Some(Type::Unknown) {
            return self.unknown(span);
        }
        let problem =
            Code::UnknownName.says(format!("nothing is called {}", quote(name))).at(self.place(span));
        let mut known: Vec<String> = self.locals.iter().map(|local| local.name.clone()).collect();
        if self.problems.len() < limits::PROBLEMS_PRINTED {
            known.extend(self.enclosing().flat_map(|scope| self.names_in(scope)));
            known.extend(
                self.game
                    .rulings
                    .iter()
                    .map(|ruling| ruling.name.replace([' ', '-'], "_"))
                    .chain(self.game.tables.formula_names()),
            );
        }
        if used == Use::Called {
            known.extend(functions::NAMES.map(str::to_owned));
        }
        let mut problem = problem.suggest(name, known);
        let is_creatures =
            self.enclosing().last() != Some(CREATURE) && self.meanings_in(CREATURE, name).next().is_some();
        if is_creatures {
            problem = problem
                .help(format!("a matchup has two creatures: write `attacker.{name}` or `target.{name}`"));
            problem.replacement = None;
        } else if let (Some(Type::Row(table)), None) = (wanted, &problem.replacement) {
            problem = self.game.tables.unknown_row(table, name, self.place(span));
            problem.replacement = problem.replacement.map(|row| row.replace([' ', '-'], "_").into());
        } else if let Some(hint) = functions::hint(name).filter(|_| used == Use::Called) {
            problem = Problem { replacement: None, ..problem.help(hint) };
        } else if wanted == Some(Type::Text)
            && used == Use::Value
            && (problem.replacement.is_none() || name.starts_with(char::is_uppercase))
        {
            problem =
                Problem { replacement: None, ..problem.help(format!("text goes in quotes: `\"{name}\"`")) };
        } else if problem.replacement.is_none() {
            let tables = &self.game.tables;
            problem =
                problem.help(match tables.declared().find(|&table| tables.find(table, name).is_some()) {
                    _ if used == Use::Called => {
                        format!("the functions are {}", functions::NAMES.join(", "))
                    }
                    Some(table) => format!(
                        "that is a row: compare with it, as in `x == {name}`, or write `{}[{name}]`",
                        tables.tables[table].name
                    ),
                    None => {
                        "names in formulas use underscores for spaces, and text goes in quotes".to_owned()
                    }
                });
        }
        self.fail(problem, span)
    }
}
