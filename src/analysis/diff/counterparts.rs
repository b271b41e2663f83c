//! Carries a cell, a ruling or a formula from one version of a game into the other, where every id may differ.

use crate::eval::{Replaceable, StandIn};
use crate::rulebook::{
    CREATURE, Collection, DefinitionId, Expr, Game, Items, Loop, Op, RowId, RulingId, ScopeId, SlotId,
    TableId, Type,
};
use crate::source::Place;
use crate::value::Value;
use rustc_hash::FxHashMap;

/// For each thing of one side that the other has too, its id there.
#[derive(Default)]
pub struct Counterparts {
    pub tables: FxHashMap<TableId, TableId>,
    pub rows: FxHashMap<RowId, RowId>,
    /// A column is known by its table and its first cell within a row.
    pub offsets: FxHashMap<(TableId, usize), usize>,
    pub rulings: FxHashMap<RulingId, RulingId>,
    pub scopes: FxHashMap<ScopeId, ScopeId>,
    pub definitions: FxHashMap<DefinitionId, DefinitionId>,
}

/// Each method gives nothing if it meets something that the other game lacks.
pub struct Translator<'t> {
    pub from: &'t Game,
    pub to: &'t Game,
    pub ids: &'t Counterparts,
}

impl Translator<'_> {
    /// What one game says of a rule, to stand in for what the other says.
    pub fn stand_in(&self, rule: Replaceable) -> Option<StandIn> {
        let tables = &self.from.tables;
        let constant = |value, ty, place: &Place| Expr { op: Op::Constant(value), ty, place: place.clone() };
        let (scope, ty, mut formula) = match rule {
            Replaceable::Ruling(id) => {
                let ruling = &self.from.rulings[id];
                (CREATURE, ruling.ty, constant(ruling.answer, ruling.ty, &ruling.place))
            }
            Replaceable::Body(id) => {
                let definition = &self.from.definitions[id];
                (definition.scope, definition.ty, definition.body.clone()?)
            }
            Replaceable::Cell(id) => {
                let (column, value) = (tables.locate(id).1, tables.cells[id]);
                let formula = match value.as_formula() {
                    Some(formula) => tables.formulas[formula].body.clone()?,
                    None => constant(value, column.ty, tables.cell_place(id)),
                };
                (column.scope, column.ty, formula)
            }
        };
        self.translate(&mut formula, scope)?;
        Some(StandIn { scope: self.scope(scope)?, ty: self.ty(ty)?, formula })
    }

    fn ty(&self, ty: Type) -> Option<Type> {
        Some(match ty {
            Type::Row(table) => Type::Row(*self.ids.tables.get(&table)?),
            Type::Rows(table) => Type::Rows(*self.ids.tables.get(&table)?),
            Type::Instance(scope) => Type::Instance(self.scope(scope)?),
            Type::Owner(scope) => Type::Owner(self.scope(scope)?),
            plain => plain,
        })
    }

    /// `own` is the scope that the formula stands in.
    fn translate(&self, expr: &mut Expr, own: ScopeId) -> Option<()> {
        let scope_of = |instance: &Expr| if let Type::Instance(it) = instance.ty { Some(it) } else { None };
        match &mut expr.op {
            &mut Op::Constant(value) => {
                (expr.op, expr.ty) = (self.constant(value, expr)?, self.ty(expr.ty)?);
                return Some(());
            }
            Op::Slot(slot) | Op::Inherited(slot) => *slot = self.slot(own, *slot)?,
            Op::SlotOf(instance, slot) => *slot = self.slot(scope_of(instance)?, *slot)?,
            Op::Entry { instance, first, .. } => {
                let group = self.from.scopes[scope_of(instance)?].slots.get(*first)?.definition;
                *first = self.to.definitions[self.definition(group)?].slot;
            }
            Op::SlotOfAny(_, slots) => {
                for (scope, slot) in slots {
                    (*scope, *slot) = (self.scope(*scope)?, self.slot(*scope, *slot)?);
                }
            }
            Op::Cell { row, offset, .. } => {
                let Type::Row(table) = row.ty else { return None };
                *offset = *self.ids.offsets.get(&(table, *offset))?;
            }
            Op::Ruling(ruling) => *ruling = *self.ids.rulings.get(ruling)?,
            Op::Enclosing(scope) | Op::FindPart { scope, .. } | Op::FindDescendant { scope, .. } => {
                *scope = self.scope(*scope)?
            }
            Op::Call { function, .. } => *function = self.definition(*function)?,
            Op::Raise(check, _) => {
                let code = &self.from.checks[*check].code;
                *check = self.to.checks.position(|it| it.code == *code && it.condition.is_none())?;
            }
            Op::Fold(_, Items::Each(each, _)) => self.translate_loop(each)?,
            Op::Local(_) | Op::This | Op::CellFor(_) | Op::FindRow { .. } | Op::List(_) | Op::Owner(_) => {}
            Op::EarlierWithSame(_) | Op::Property(..) | Op::Words(_) | Op::Text(_) | Op::Sum(_) => {}
            Op::Arithmetic(..) | Op::Compare(..) | Op::Not(_) | Op::IsGiven(_) | Op::If(_) => {}
            Op::Otherwise(_) | Op::UnlessLeftOut(_) | Op::Fold(..) | Op::Builtin(..) | Op::Throw(_) => {}
            Op::RoundedPower(..) | Op::Mean { .. } | Op::Chance(..) | Op::MeanOfRoll(_) => {}
        }
        expr.ty = self.ty(expr.ty)?;
        let mut is_whole = true;
        expr.for_each_child_mut(&mut |child| is_whole &= self.translate(child, own).is_some());
        is_whole.then_some(())
    }

    fn translate_loop(&self, each: &mut Loop) -> Option<()> {
        if let Collection::Parts(_, scope) | Collection::Descendants(_, scope) = &mut each.over {
            *scope = self.scope(*scope)?;
        }
        each.inner.iter_mut().try_for_each(|inner| self.translate_loop(inner))
    }

    fn constant(&self, value: Value, expr: &Expr) -> Option<Op> {
        let tables = &self.from.tables;
        let row = |row: RowId| Some(Op::Constant((*self.ids.rows.get(&row)?).into()));
        if let Some(text) = value.as_game_text() {
            return Some(Op::Words(tables.texts[text].as_str().into()));
        }
        let (Some(list), Type::Rows(table)) = (value.as_list(), expr.ty) else {
            return value.as_row().map_or(Some(Op::Constant(value)), row);
        };
        let other = *self.ids.tables.get(&table)?;
        if tables.tables[table].list == Some(list) {
            return Some(Op::Constant(self.to.tables.tables[other].list?.into()));
        }
        let item = |&id| Some((false, Expr { ty: Type::Row(other), ..expr.with(row(id)?) }));
        tables.lists[list].rows.iter().map(item).collect::<Option<_>>().map(Op::List)
    }

    fn scope(&self, scope: ScopeId) -> Option<ScopeId> {
        self.ids.scopes.get(&scope).copied()
    }

    /// One that has become something else, such as a function or a text, is no counterpart.
    fn definition(&self, id: DefinitionId) -> Option<DefinitionId> {
        let other = *self.ids.definitions.get(&id)?;
        let (own, its) = (&self.from.definitions[id], &self.to.definitions[other]);
        let is_alike = self.ty(own.ty)?.in_formulas() == its.ty.in_formulas()
            && own.keys.map(|keys| self.ids.tables.get(&keys)) == its.keys.as_ref().map(Some)
            && (own.role == its.role || !own.is_function() && !its.is_function());
        is_alike.then_some(other)
    }

    fn slot(&self, scope: ScopeId, slot: SlotId) -> Option<SlotId> {
        let slot = &self.from.scopes[scope].slots[slot];
        let position = match slot.row {
            Some(row) => self.to.tables.rows[*self.ids.rows.get(&row)?].position,
            None => 0,
        };
        Some(self.to.definitions[self.definition(slot.definition)?].slot + position)
    }
}
