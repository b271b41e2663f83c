//! A compiled formula.

use super::{DefinitionId, ScopeId, Type};
use crate::source::Place;
use crate::value::{Arithmetic, Comparison, Value};

#[derive(Clone, Debug)]
pub struct Expr {
    pub op: Op,
    pub place: Place,
}

/// A holder is a creature, a part or a matchup. Each has a slot for every input, let and stat.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Op {
    Constant(Value),
    /// A slot of the current holder.
    Slot(usize),
    /// A function's parameter or a loop's item, counted from the outermost.
    Local(usize),
    Ruling(usize),
    /// The holder so many levels out from the current one.
    Holder(usize),
    SlotOf(Box<Expr>, usize),
    /// One row's slot, in a group of slots that starts at `first`.
    Entry {
        holder: Box<Expr>,
        first: usize,
        key: Box<Expr>,
    },
    /// A row's cell. A column with a cell for each row of another table has a key.
    Cell {
        row: Box<Expr>,
        offset: usize,
        key: Option<Box<Expr>>,
    },
    /// In quick forms only: a cell's formula, copied to where the cell is read, with its column's type.
    Settled(Type, Box<Expr>),
    FindRow {
        rows: Box<Expr>,
        key: Box<Expr>,
    },
    /// The first part of a kind, or the first with this row or name.
    FindPart {
        holder: Box<Expr>,
        scope: ScopeId,
        key: Option<Box<Expr>>,
    },
    /// The first part of the current kind for which the formula has the same value, if it is an earlier one.
    EarlierWithSame(Box<Expr>),
    Words(Box<str>),
    Text(Vec<Expr>),
    /// The terms, each with whether it is subtracted.
    Sum(Vec<(bool, Expr)>),
    Arithmetic(Arithmetic, Box<[Expr; 2]>),
    Compare(Comparison, Box<[Expr; 2]>),
    Not(Box<Expr>),
    IsGiven(Box<Expr>),
    /// The condition, and the two branches.
    If(Box<[Expr; 3]>),
    Otherwise(Box<[Expr; 2]>),
    /// Raises a check. The formulas give the locals that its message may read.
    Raise(usize, Vec<Expr>),
    Fold(Fold, Items),
    Builtin(Builtin, Vec<Expr>),
    Call {
        function: DefinitionId,
        holder: Box<Expr>,
        arguments: Vec<Expr>,
    },
}

/// Ways to make one value from many.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fold {
    Sum,
    Product,
    Any,
    All,
    Min,
    Max,
    First,
    Join(Box<str>),
}

#[derive(Clone, Debug)]
pub enum Items {
    Listed(Vec<Expr>),
    Each(Box<Loop>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    RoundDown,
    RoundUp,
    Round,
    Abs,
    Mod,
    Average,
    Dice,
    Signed,
    Percent,
    Plural,
    /// The name of a holder.
    Name,
    /// Whether a part is one that every creature starts with.
    Starting,
    /// The number that names a row.
    RowNumber,
}

/// Gives a new local each item that passes the filter.
#[derive(Clone, Debug)]
pub struct Loop {
    pub over: Over,
    pub filter: Option<Expr>,
}

#[derive(Clone, Debug)]
pub enum Over {
    Rows(Expr),
    Parts(Expr, ScopeId),
    Range(Expr, Expr),
}

impl Loop {
    /// The formula after `in`.
    pub fn source(&self) -> &Expr {
        let (Over::Rows(source) | Over::Parts(source, _) | Over::Range(source, _)) = &self.over;
        source
    }
}

impl Expr {
    pub fn constant(&self) -> Option<Value> {
        if let Op::Constant(value) = self.op { Some(value) } else { None }
    }

    /// Another formula for the same stretch of text.
    pub fn with(&self, op: Op) -> Self {
        Self { op, place: self.place.clone() }
    }
}
