//! Gives each input, let, stat and function its type and its slots.

use super::Declarer;
use crate::diagnostic::{Code, Problem};
use crate::limits;
use crate::rulebook::compile::{Local, Pending};
use crate::rulebook::scope::Slot;
use crate::rulebook::tables::resolve_type;
use crate::rulebook::{
    Definition, DefinitionId, Named, Role, RowId, ScopeId, ScriptKey, Symbol, TableId, Type,
};

use crate::source::{Place, Span, same_name};
use crate::syntax::formula::{Formula, Name, Shape};
use crate::syntax::rules::{self, Declaration, Field, FieldKind, Keys};

impl Declarer<'_, '_> {
    pub(super) fn declare_input(
        &mut self,
        scope: ScopeId,
        field: &Field,
        place: Place,
    ) -> Result<DefinitionId, Problem> {
        let is_plain = field.of.is_none() && field.keys.as_ref().is_none_or(|keys| keys.except.is_empty());
        let ty = match &field.kind {
            FieldKind::Named(name) if is_plain => self.resolve_type(scope, name, field.at(name.span)),
            FieldKind::ListOf(name) if is_plain => {
                match self.resolve_type(scope, name, field.at(name.span)) {
                    Type::Row(table) => Type::Rows(table),
                    Type::Unknown => Type::Unknown,
                    _ => self.refuse_input(field),
                }
            }
            _ => self.refuse_input(field),
        };
        self.game.has_links |= matches!(ty, Type::Instance(_));
        let keys = self.keys(field.keys.as_ref(), &place);
        let input = self.add(
            scope,
            &field.name.text,
            Role::Input { optional: field.optional },
            ty,
            keys,
            (field.doc.clone(), place),
        )?;
        self.add_script_key(scope, &field.name.text, ScriptKey::Input(input), field.at(field.name.span));
        self.game.scopes[scope].inputs.push(input);
        self.refer(
            Symbol::Definition(Named { definition: input, position: None }),
            field.at(field.name.span),
        );
        match &field.default {
            Some(default) => self.add_formula(input, default, field.keys.as_ref(), Vec::new()),
            None if !field.optional && matches!(ty, Type::Rows(_)) => {
                let empty = Formula {
                    shape: Shape::List(Vec::new()),
                    span: Span { start: field.place.span.end, ..field.place.span },
                };
                self.add_formula(input, &empty, field.keys.as_ref(), Vec::new())
            }
            None if !field.optional => self.game.scopes[scope].required.push(input),
            None => {}
        }
        Ok(input)
    }

    fn refuse_input(&mut self, field: &Field) -> Type {
        let problem = Code::WrongType
            .says("an input holds one value, a list of rows, or one of those for every row of a table");
        self.problems
            .push(problem.at(field.place.clone()).help("for anything else that repeats, declare a `part`"));
        Type::Unknown
    }

    pub(super) fn declare_definition(
        &mut self,
        scope: ScopeId,
        declaration: &Declaration,
        definition: &rules::Definition,
    ) -> Result<DefinitionId, Problem> {
        let name = &declaration.name.text;
        let typed = |(name, ty): &(Name, Option<Name>)| {
            let ty =
                ty.as_ref().map_or(Type::Number, |ty| self.resolve_type(scope, ty, declaration.at(ty.span)));
            Local::new(declaration.at(name.span), ty)
        };
        let parameters: Vec<Local> = definition.parameters.iter().flatten().map(typed).collect();
        let role = match definition {
            rules::Definition { parameters: Some(_), .. } => {
                Role::Function(parameters.iter().map(|it| it.ty).collect())
            }
            rules::Definition { is_stat: true, .. } => Role::Stat,
            _ => Role::Let,
        };
        if let Some((message, help)) = misshapen(name, definition) {
            self.problems.push(Code::Syntax.says(message).at(declaration.name_place()).help(help));
        }
        let keys = self.keys(definition.keys.as_ref(), &declaration.place);
        let id = self.add(
            scope,
            name,
            role,
            Type::Unknown,
            keys,
            (declaration.doc.clone(), declaration.place.clone()),
        )?;
        self.refer(Symbol::Definition(Named { definition: id, position: None }), declaration.name_place());
        self.add_formula(id, &definition.formula, definition.keys.as_ref(), parameters);
        if !name.contains('{') {
            self.name(Named { definition: id, position: None }, name);
        }
        Ok(id)
    }

    /// A built-in type or a table, or else a kind of part or the creature.
    fn resolve_type(&mut self, scope: ScopeId, name: &Name, place: Place) -> Type {
        let is_other =
            Type::built_in(&name.text).is_some() || self.game.tables.names.get(&name.text).is_some();
        let ty = match self.game.kind_named(&name.text, scope) {
            Some(kind) if !is_other => Type::Instance(kind),
            _ => resolve_type(&self.game.tables, name, place.clone(), self.problems),
        };
        self.refer_to_type(ty, place);
        ty
    }

    fn keys(&mut self, keys: Option<&Keys>, place: &Place) -> Option<TableId> {
        let (name, place) = keys.map(|keys| (&keys.table, Place::new(&place.source, keys.table.span)))?;
        let table = self.game.tables.resolve(name, place.clone(), self.problems)?;
        self.refer(Symbol::Table(table), place);
        Some(table)
    }

    pub(super) fn exceptions(
        &mut self,
        id: DefinitionId,
        declaration: &Declaration,
        keys: Option<&Keys>,
    ) -> Vec<RowId> {
        let (Some(table), Some(keys)) = (self.game.definitions[id].keys, keys) else { return Vec::new() };
        let find = |name: &Name| {
            let row = self.game.tables.find(table, &name.text);
            match row {
                Some(row) => self.refer(Symbol::Row(row), declaration.at(name.span)),
                None => self.problems.push(self.game.tables.unknown_row(
                    table,
                    &name.text,
                    declaration.at(name.span),
                )),
            }
            row
        };
        keys.except.iter().filter_map(find).collect()
    }

    pub(super) fn add(
        &mut self,
        scope: ScopeId,
        name: &str,
        role: Role,
        ty: Type,
        keys: Option<TableId>,
        (doc, place): (String, Place),
    ) -> Result<DefinitionId, Problem> {
        let (definition, slots) = (self.game.definitions.next_idx(), &mut self.game.scopes[scope].slots);
        let slot = slots.next_idx();
        match keys {
            Some(table) => slots.extend(self.game.tables.rows_of(table).iter().map(|&row| Slot {
                definition,
                row: Some(row),
                is_stat: false,
            })),
            None if matches!(role, Role::Function(_)) => {}
            None => slots.raw.push(Slot { definition, row: None, is_stat: false }),
        }
        self.slots += slots.len() - slot.index();
        if self.slots > limits::GAME_VALUES {
            return Err(Code::TooLarge
                .says(format!(
                    "this game has more than {} inputs, lets and stats, counting each row",
                    limits::GAME_VALUES
                ))
                .at(place));
        }
        self.game.definitions.push(Definition {
            name: name.to_owned(),
            scope,
            role,
            ty,
            keys,
            slot,
            body: None,
            dependencies: Vec::new(),
            cost: 0,
            doc,
            place,
        });
        self.formulas.push(None);
        Ok(definition)
    }

    fn add_formula(
        &mut self,
        id: DefinitionId,
        formula: &Formula,
        keys: Option<&Keys>,
        mut locals: Vec<Local>,
    ) {
        let definition = &self.game.definitions[id];
        locals.extend(keys.map(|keys| {
            Local::new(
                Place::new(&definition.place.source, keys.item.span),
                definition.keys.map_or(Type::Unknown, Type::Row),
            )
        }));
        self.formulas[id] = Some(Pending {
            formula: formula.clone(),
            source: definition.place.source.clone(),
            locals: locals.clone(),
        });
        locals.into_iter().for_each(|local| self.refer(Symbol::Local(local.name.clone()), local.name));
    }
}

fn misshapen(name: &str, definition: &rules::Definition) -> Option<(&'static str, &'static str)> {
    let item = name.split(['{', '}']).nth(1);
    match (definition.is_stat, item, &definition.keys) {
        (true, ..) if definition.parameters.is_some() => {
            Some(("a stat takes no parameters", "make it a `let`"))
        }
        (true, None, Some(_)) => Some((
            "a stat for each row needs the row in its name",
            "write it as in `stat {realm}_size for each realm in realms = …`",
        )),
        (true, Some(item), keys) if keys.as_ref().is_none_or(|keys| !same_name(&keys.item.text, item)) => {
            Some((
                "the name in braces must be the one after `for each`",
                "write it as in `stat {realm}_size for each realm in realms = …`",
            ))
        }
        (false, item, keys)
            if item.is_some() || keys.as_ref().is_some_and(|keys| !keys.except.is_empty()) =>
        {
            Some((
                "a `let` has one name, for all of its rows",
                "write `let total for each row in table = …`, and read it as `total[row]`",
            ))
        }
        _ => None,
    }
}
