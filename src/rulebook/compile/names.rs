//! What a name means. Tables, rows, inputs and stats have separate names, so the use decides.

use super::{Compiler, functions};
use crate::diagnostic::{Code, Problem, quote};
use crate::limits;
use crate::rulebook::{
    Builtin, CREATURE, ColumnId, DefinitionId, Expr, Named, Op, Property, RulingId, ScopeId, SlotId, Symbol,
    TableId, Type,
};
use crate::source::{Span, normal_name, same_name};
use crate::value::{Value, parse_flag};

/// What a name or look-up stands for. Only a value can be kept or calculated with.
pub enum Resolved {
    Value(Expr),
    /// A definition with a slot for each row.
    Group(Expr, DefinitionId),
    /// A row's column that has a cell for each row of another table.
    KeyedCells(Expr, TableId, ColumnId),
    Parts(Expr, ScopeId),
    Descendants(Expr, ScopeId),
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
pub enum Binding {
    Local(usize),
    Definition(Named),
    Parts(ScopeId),
    Itself,
    Owner,
    Inherited(SlotId),
    Property(Property),
    Ruling(RulingId),
    Table(TableId),
    Flag(bool),
}

impl Compiler<'_> {
    pub(super) fn name(&mut self, name: &str, span: Span, used: Use, wanted: Option<Type>) -> Resolved {
        let bindings = self.bindings(name);
        let is_exact = |&(_, binding): &(ScopeId, Binding)| match binding {
            Binding::Local(local) => wanted == Some(self.locals[local].ty),
            Binding::Definition(named) => {
                self.game.definitions[named.definition].is_input()
                    && wanted == Some(self.game.definitions[named.definition].ty)
            }
            _ => false,
        };
        if !bindings.iter().any(is_exact)
            && let Some(row) = self.row(name, span, wanted)
        {
            return Resolved::Value(row);
        }
        match bindings.iter().find(|(_, binding)| self.suits(*binding, used)).or(bindings.first()) {
            Some(&(scope, binding)) => self.resolved(binding, self.instance_of(scope, span), span, span),
            None => Resolved::Value(self.unknown_name(name, span, used, wanted)),
        }
    }

    /// The row of this name, if a row is wanted.
    pub(super) fn row(&mut self, name: &str, span: Span, wanted: Option<Type>) -> Option<Expr> {
        let Some(Type::Row(table)) = wanted else { return None };
        let row = self.game.tables.find(table, name)?;
        self.refer(Symbol::Row(row), span);
        Some(self.expr(Op::Constant(row.into()), Type::Row(table), span))
    }

    /// Every meaning of a name, nearest first, each with the scope that it is found in.
    pub(super) fn bindings(&self, name: &str) -> Vec<(ScopeId, Binding)> {
        let name = &*normal_name(name);
        let local = self.locals.iter().rposition(|local| same_name(local.name.text(), name));
        let mut bindings = Vec::from_iter(local.map(|local| (self.scope, Binding::Local(local))));
        for scope in self.enclosing() {
            bindings.extend(self.bindings_in(scope, name).map(|binding| (scope, binding)));
            bindings
                .extend(same_name(&self.game.scopes[scope].name, name).then_some((scope, Binding::Itself)));
        }
        let global = [
            self.game.ruling_names.get(name).map(Binding::Ruling),
            self.game.tables.names.get(name).map(Binding::Table),
            parse_flag(name).map(Binding::Flag),
        ];
        bindings.extend(global.into_iter().flatten().map(|binding| (self.scope, binding)));
        bindings.extend(self.implied(self.scope, name).map(|binding| (self.scope, binding)));
        bindings.extend(
            self.assigned.filter(|_| name == "inherited").map(|slot| (self.scope, Binding::Inherited(slot))),
        );
        bindings
    }

    /// What every part has, unless the game has a name of its own in the way.
    pub(super) fn implied(&self, scope: ScopeId, name: &str) -> Option<Binding> {
        self.game.scopes[scope].parent?;
        match &*normal_name(name) {
            "owner" => Some(Binding::Owner),
            "granted" => Some(Binding::Property(Property::Granted)),
            _ => None,
        }
    }

    pub(super) fn bindings_in(&self, scope: ScopeId, name: &str) -> impl Iterator<Item = Binding> + use<> {
        let scope = &self.game.scopes[scope];
        let input = scope.input(name).map(|definition| Named { definition, position: None });
        let named =
            scope.names.get(name).filter(|named| input.is_none() || self.own != Some(named.definition));
        let property = match &*normal_name(name) {
            "name" => Some(Property::Name),
            "starting" if scope.parent.is_some() => Some(Property::Starting),
            _ => None,
        };
        [
            named.map(Binding::Definition),
            input.map(Binding::Definition),
            scope.part(name).map(Binding::Parts),
            property.map(Binding::Property),
        ]
        .into_iter()
        .flatten()
    }

    pub(super) fn suits(&self, binding: Binding, used: Use) -> bool {
        match binding {
            Binding::Definition(Named { definition, position }) => match &self.game.definitions[definition] {
                definition if definition.is_function() => used == Use::Called,
                definition if definition.keys.is_some() && position.is_none() => used == Use::Indexed,
                definition if definition.is_input() && matches!(definition.ty, Type::Rows(_)) => {
                    used != Use::Called
                }
                _ => used == Use::Value,
            },
            Binding::Parts(part) => {
                matches!(used, Use::Indexed | Use::Collection)
                    || used == Use::Value && self.game.scopes[part].once
            }
            Binding::Table(_) => matches!(used, Use::Indexed | Use::Collection),
            Binding::Local(local) => used == Use::Value || matches!(self.locals[local].ty, Type::Rows(_)),
            _ => used == Use::Value,
        }
    }

    /// What a name that is written at `name` gives, when it is read from an instance. `span` is the whole look-up.
    pub(super) fn resolved(&mut self, binding: Binding, instance: Expr, name: Span, span: Span) -> Resolved {
        let (op, ty) = match binding {
            Binding::Local(index) => {
                self.refer(Symbol::Local(self.locals[index].name.clone()), name);
                let on_stack = self.locals[..index].iter().filter(|local| local.fixed.is_none()).count();
                (self.locals[index].fixed.map_or(Op::Local(on_stack), Op::Constant), self.locals[index].ty)
            }
            Binding::Definition(named) => {
                let definition = &self.game.definitions[named.definition];
                self.refer(Symbol::Definition(named), name);
                if definition.is_function() {
                    return Resolved::Function(instance, named.definition);
                } else if definition.keys.is_some() && named.position.is_none() {
                    return Resolved::Group(instance, named.definition);
                }
                let slot = definition.slot + named.position.unwrap_or(0);
                let op = if matches!(instance.op, Op::This) {
                    Op::Slot(slot)
                } else {
                    Op::SlotOf(Box::new(instance), slot)
                };
                (op, self.type_of(named.definition))
            }
            Binding::Parts(part) => {
                self.refer(Symbol::Part(part), name);
                return Resolved::Parts(instance, part);
            }
            Binding::Itself => {
                if let Type::Instance(scope) = instance.ty
                    && scope != CREATURE
                {
                    self.refer(Symbol::Part(scope), name);
                }
                (instance.op, instance.ty)
            }
            Binding::Owner => {
                let ty = if let Type::Instance(part) = instance.ty {
                    self.owner_type(part)
                } else {
                    Type::Unknown
                };
                (Op::Owner(Box::new(instance)), ty)
            }
            Binding::Inherited(slot) => (Op::Inherited(slot), self.game.definition_at(self.scope, slot).ty),
            Binding::Property(property) => {
                let ty = if property == Property::Name { Type::Text } else { Type::Flag };
                (Op::Property(property, Box::new(instance)), ty)
            }
            Binding::Ruling(ruling) => {
                self.refer(Symbol::Ruling(ruling), name);
                (Op::Ruling(ruling), self.game.rulings[ruling].ty)
            }
            Binding::Table(table) => {
                self.refer(Symbol::Table(table), name);
                (
                    Op::Constant(self.game.tables.tables[table].list.unwrap_or_default().into()),
                    Type::Rows(table),
                )
            }
            Binding::Flag(flag) => (Op::Constant(Value::flag(flag)), Type::Flag),
        };
        Resolved::Value(self.expr(op, ty, span))
    }

    /// The current instance, or the one of this scope that it stands in.
    pub fn instance_of(&self, scope: ScopeId, span: Span) -> Expr {
        self.expr(
            if scope == self.scope { Op::This } else { Op::Enclosing(scope) },
            Type::Instance(scope),
            span,
        )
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

    fn unknown_name(&mut self, name: &str, span: Span, used: Use, wanted: Option<Type>) -> Expr {
        if wanted == Some(Type::Unknown) {
            return self.unknown(span);
        }
        let problem =
            Code::UnknownName.says(format!("nothing is called {}", quote(name))).at(self.place(span));
        let mut known: Vec<String> = self.locals.iter().map(|local| local.name.text().to_owned()).collect();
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
            known.extend(Builtin::ALL.iter().map(|it| it.name().to_owned()));
        }
        let mut problem = problem.suggest(name, known);
        let is_creatures =
            self.enclosing().last() != Some(CREATURE) && self.bindings_in(CREATURE, name).next().is_some();
        let inner_kind = self.game.kind_named(name, self.scope).filter(|&kind| kind != CREATURE);
        if inner_kind.is_some() && !is_creatures && used != Use::Value {
            problem = Problem {
                replacement: None,
                ..problem.help(format!("these stand inside other parts: write `{name} at any depth`"))
            };
        } else if is_creatures {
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
                        format!(
                            "the functions are {}",
                            Vec::from_iter(Builtin::ALL.iter().map(|it| it.name())).join(", ")
                        )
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
