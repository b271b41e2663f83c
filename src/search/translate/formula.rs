//! Translates one formula.

use super::term::{RAISED, UNMET};
use super::{Term, Translator, term_of};
use crate::rulebook::{Expr, Op, Property, SlotId, Type};
use crate::value::{Arithmetic, Tag, Value};

impl<'a> Translator<'_, 'a> {
    /// A formula over the creature.
    pub fn formula(&mut self, expr: &Expr) -> Term {
        self.inside(0, Vec::new(), |it| it.translate(expr))
    }

    pub(super) fn translate(&mut self, expr: &Expr) -> Term {
        match &expr.op {
            Op::Constant(value) => term_of(*value, Some(&self.start.evaluator)),
            Op::Local(local) => self.locals[*local].clone(),
            Op::This => instance(self.current),
            _ if !self.spend(1) => Term::Unknown,
            _ => stacker::maybe_grow(1 << 17, 1 << 22, || self.operate(expr)),
        }
    }

    fn operate(&mut self, expr: &Expr) -> Term {
        match &expr.op {
            Op::Slot(slot) => self.read(self.current, *slot),
            Op::Ruling(ruling) => self.game.rulings[*ruling].answer.into(),
            Op::Enclosing(scope) => instance(self.enclosing(self.current, *scope)),
            Op::SlotOf(owner, slot) => self.slot_of(owner, *slot, None),
            Op::Entry { instance, first, key } => self.slot_of(instance, *first, Some(key)),
            Op::Cell { .. } => self.cell_for(expr, self.current),
            Op::CellFor(both) => self.in_instance(&both[0], |it, reader| it.cell_for(&both[1], reader)),
            Op::Owner(part) => self.in_instance(part, |it, part| instance(it.instances[part].parent)),
            Op::SlotOfAny(owner, slots) => self.in_instance(owner, |it, owner| {
                let own = slots.iter().find(|slot| slot.0 == it.instances[owner].scope);
                own.map_or(Value::BLANK.into(), |&(_, slot)| it.read(owner, slot))
            }),
            Op::Inherited(slot) => self.inherited(expr, *slot),
            Op::List(terms) => self.list(expr, terms),
            Op::FindDescendant { instance, scope, key } => self.find_part(instance, *scope, Some(key), true),
            Op::FindRow { rows, key } => self.find_row(expr, rows, key),
            Op::FindPart { instance, scope, key } => self.find_part(instance, *scope, key.as_deref(), false),
            Op::EarlierWithSame(compared) => self.earlier_with_same(compared),
            Op::Property(property, owner) => self.property(expr, *property, owner),
            Op::Words(words) => Term::Text(words.as_ref().into()),
            Op::Text(pieces) => self.compose(expr, pieces),
            Op::Sum(terms) => self.sum(expr, terms),
            Op::Arithmetic(operator, both) => {
                let (a, b) = (self.translate(&both[0]), self.translate(&both[1]));
                self.calculate(*operator, &a, &b)
            }
            Op::Compare(comparison, both) => self.compare(expr, *comparison, both),
            Op::Not(flag) => {
                let flag = self.translate(flag);
                self.map(&flag, |_, flag| {
                    flag.condition().map_or_else(|| flag.lacking(), |it| it.not().into())
                })
            }
            Op::IsGiven(value) => {
                let value = self.translate(value);
                self.map(&value, |_, value| match value {
                    Term::Unknown => Term::Unknown,
                    Term::Known(failed) if failed.is_failed() => value.clone(),
                    _ => Value::flag(value.absent().is_none()).into(),
                })
            }
            Op::If(parts) => self.branch(parts),
            Op::Otherwise(both) => {
                let (value, mut fallback) = (self.translate(&both[0]), None);
                self.map(&value, |it, value| match value.absent() {
                    Some(absent) if absent.is_missing() => {
                        fallback.get_or_insert_with(|| it.translate(&both[1])).clone()
                    }
                    _ => value.clone(),
                })
            }
            Op::Raise(..) => RAISED.into(),
            Op::Fold(fold, items) => self.fold(expr, fold, items),
            Op::Builtin(builtin, arguments) => self.builtin(expr, *builtin, arguments),
            Op::Call { function, instance, arguments } => {
                let Some(body) = &self.game.definitions[*function].body else { return Term::Unknown };
                let arguments: Vec<Term> = arguments.iter().map(|it| self.translate(it)).collect();
                self.in_instance(instance, |it, owner| {
                    it.inside(owner, arguments.clone(), |it| it.translate(body))
                })
            }
            Op::RoundedPower(..) | Op::Chance(..) | Op::MeanOfRoll(_) => {
                let mut operands = Vec::new();
                expr.for_each_child(&mut |child| operands.push(self.translate(child)));
                self.apply(expr, &operands, UNMET)
            }
            Op::Mean { .. } => self.mean(expr),
            _ => Term::Unknown,
        }
    }

    /// Goes on from each value that a formula can have. An absent one is passed on.
    pub(super) fn through(&mut self, expr: &Expr, mut next: impl FnMut(&mut Self, Value) -> Term) -> Term {
        let term = self.translate(expr);
        self.map(&term, |it, term| match term.known() {
            Some(value) if value.is_absent() => value.into(),
            Some(value) => next(it, value),
            None => Term::Unknown,
        })
    }

    pub(super) fn in_instance(
        &mut self,
        expr: &Expr,
        mut next: impl FnMut(&mut Self, usize) -> Term,
    ) -> Term {
        self.through(expr, |it, value| {
            value.index(Tag::Instance).map_or(Term::Unknown, |owner| next(it, owner))
        })
    }

    fn at_key(&mut self, key: Option<&Expr>, mut next: impl FnMut(&mut Self, usize) -> Term) -> Term {
        let Some(key) = key else { return next(self, 0) };
        self.through(key, |it, key| {
            key.as_row().map_or(Term::Unknown, |row| next(it, it.game.tables.rows[row].position))
        })
    }

    fn cell_for(&mut self, cell: &Expr, reader: usize) -> Term {
        let Op::Cell { row, offset, key } = &cell.op else { return self.translate(cell) };
        self.through(row, |it, row| {
            let Some(row) = row.as_row() else { return Term::Unknown };
            let first = it.game.tables.rows[row].first_cell + *offset;
            it.at_key(key.as_deref(), |it, position| it.cell(first + position, reader))
        })
    }

    fn slot_of(&mut self, owner: &Expr, first: SlotId, key: Option<&Expr>) -> Term {
        self.in_instance(owner, |it, owner| it.at_key(key, |it, position| it.read(owner, first + position)))
    }

    fn branch(&mut self, [condition, then, otherwise]: &[Expr; 3]) -> Term {
        let condition = self.translate(condition);
        self.map(&condition, |it, flag| match flag.condition() {
            Some(holds) if let Some(holds) = holds.fixed() => {
                it.translate(if holds { then } else { otherwise })
            }
            Some(holds) => {
                let cases = vec![(holds.clone(), it.translate(then)), (holds.not(), it.translate(otherwise))];
                it.merge(cases)
            }
            None => flag.lacking(),
        })
    }

    fn sum(&mut self, expr: &Expr, terms: &[(bool, Expr)]) -> Term {
        let terms: Vec<_> =
            terms.iter().map(|(subtracted, term)| (*subtracted, self.translate(term))).collect();
        if expr.ty == Type::Number
            && terms.len() > 2
            && let Some(total) = self.exact_sum(&terms)
        {
            return total;
        }
        terms.iter().fold(Value::ZERO.into(), |total, (subtracted, term)| {
            self.calculate(if *subtracted { Arithmetic::Subtract } else { Arithmetic::Add }, &total, term)
        })
    }

    fn property(&mut self, expr: &Expr, property: Property, owner: &Expr) -> Term {
        let owner = self.translate(owner);
        self.map(&owner, |it, owner| match (property, owner.known().and_then(|it| it.index(Tag::Instance))) {
            (Property::Name, Some(owner)) => it.instances[owner].name.clone(),
            (Property::Starting, Some(owner)) => {
                Value::flag(it.block(owner).is_some_and(|it| it.is_starting)).into()
            }
            (Property::Granted, Some(owner)) => {
                Value::flag(it.block(owner).is_some_and(|it| it.granted_by.is_some())).into()
            }
            (Property::RowNumber, None) => it.apply(expr, std::slice::from_ref(owner), Value::BLANK),
            _ => owner.lacking(),
        })
    }

    /// If one of its values is blank, so is the whole text.
    fn compose(&mut self, expr: &Expr, pieces: &[Expr]) -> Term {
        let pieces: Vec<Term> = pieces.iter().map(|piece| self.translate(piece)).collect();
        if let [only @ Term::Text(_)] = &pieces[..] {
            return only.clone();
        }
        self.pointwise(&pieces, &mut |it, pieces| {
            let named = |piece: &Term| piece.known().and_then(|it| it.index(Tag::Instance));
            let pieces: Vec<Term> = pieces
                .iter()
                .map(|piece| named(piece).map_or(piece, |part| &it.instances[part].name).clone())
                .collect();
            match Term::spoiled(&pieces) {
                Some(Term::Known(UNMET)) => Value::BLANK.into(),
                Some(spoiled) => spoiled,
                None => it.apply(expr, &pieces, Value::BLANK),
            }
        })
    }
}

pub(super) fn instance(index: usize) -> Term {
    Value::of(Tag::Instance, index).into()
}
