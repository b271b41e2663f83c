//! Fills in the locals that are known, unrolls short loops, and simplifies from the leaves up.

use super::simplify::simplify;
use crate::rulebook::{CellId, Collection, Expr, Fold, Game, Items, Loop, Op, Type};
use crate::value::Value;
use rustc_hash::FxHashSet;

pub struct Rewriter<'g> {
    game: &'g Game,
    /// For each local of the written formula, its value if that is known. Only the others remain locals.
    locals: Vec<Option<Value>>,
    /// How many more nodes may be written out.
    room: usize,
    pub folded: FxHashSet<CellId>,
}

impl<'g> Rewriter<'g> {
    pub fn new(game: &'g Game, room: usize) -> Self {
        Self { game, locals: Vec::new(), room, folded: FxHashSet::default() }
    }

    pub fn has_room(&self) -> bool {
        self.room > 0
    }

    /// The quicker form of a whole formula, which has these locals.
    pub fn formula(&mut self, written: &Expr, locals: &[Option<Value>]) -> Expr {
        let outer = std::mem::replace(&mut self.locals, locals.to_vec());
        let mut form = written.clone();
        self.rewrite_in_place(&mut form);
        self.locals = outer;
        form
    }

    /// Each turn of a short loop: its row, and a formula that gives `skipped` if the filter does not pass.
    pub fn unroll(&mut self, each: &Loop, body: &Expr, skipped: Value) -> Option<Vec<(Value, Expr)>> {
        let Loop { over: Collection::Rows(rows), filter, inner: None, cost: 0 } = each else { return None };
        if !self.has_room() {
            return None;
        }
        let turn = match filter {
            Some(filter) => {
                body.with(Op::If(Box::new([filter.clone(), body.clone(), body.with(Op::Constant(skipped))])))
            }
            None => body.clone(),
        };
        let rows = &self.game.tables.lists[rows.constant()?.as_list()?].rows;
        let rewrite = |&row| {
            self.locals.push(Some(Value::from(row)));
            let form = self.rewritten(&turn);
            self.locals.pop();
            (Value::from(row), form)
        };
        Some(rows.iter().map(rewrite).collect())
    }

    fn rewritten(&mut self, written: &Expr) -> Expr {
        let mut form = written.clone();
        self.rewrite(&mut form);
        form
    }

    /// For a formula that may have to be whole. A fraction is reported at its place, which must then stay.
    fn rewrite_in_place(&mut self, expr: &mut Expr) {
        let place = expr.place.clone();
        self.rewrite(expr);
        if expr.ty == Type::Number && expr.place.span != place.span {
            *expr = Expr { op: Op::Sum(vec![(false, expr.clone())]), ty: Type::Number, place };
        }
    }

    fn rewrite(&mut self, expr: &mut Expr) {
        self.room = self.room.saturating_sub(1);
        match &mut expr.op {
            Op::Local(local) => {
                let remaining = self.locals[..*local].iter().filter(|known| known.is_none()).count();
                expr.op = self.locals[*local].map_or(Op::Local(remaining), Op::Constant);
            }
            Op::EarlierWithSame(compared) => **compared = self.formula(compared, &[]),
            Op::Fold(fold, items @ Items::Each(..)) => self.rewrite_loop(fold, items),
            _ => expr.for_each_child_mut(&mut |child| self.rewrite(child)),
        }
        simplify(self.game, expr, &mut self.folded);
    }

    fn rewrite_loop(&mut self, fold: &Fold, items: &mut Items) {
        let Items::Each(each, body) = items else { return };
        let neutral = match fold {
            Fold::Sum => Some(Value::ZERO),
            Fold::Any => Some(Value::NO),
            Fold::All => Some(Value::YES),
            _ => None,
        };
        if let Some(turns) = neutral.and_then(|neutral| self.unroll(each, body, neutral)) {
            *items = Items::Listed(turns.into_iter().map(|(_, turn)| turn).collect());
            return;
        }
        let (outer, mut next) = (self.locals.len(), Some(&mut **each));
        while let Some(Loop { over, filter, inner, .. }) = next {
            match over {
                Collection::Rows(source)
                | Collection::Parts(source, _)
                | Collection::Descendants(source, _)
                | Collection::One(source) => self.rewrite(source),
                Collection::Range(first, last) => {
                    [first, last].into_iter().for_each(|end| self.rewrite_in_place(end))
                }
            }
            self.locals.push(None);
            filter.iter_mut().for_each(|filter| self.rewrite(filter));
            next = inner.as_deref_mut();
        }
        self.rewrite(body);
        self.locals.truncate(outer);
    }
}
