//! A compiled formula: a typed tree in which every name is an id.

use super::{Builtin, CheckId, DefinitionId, RulingId, ScopeId, SlotId, Type};
use crate::source::Place;
use crate::value::{Arithmetic, Comparison, Rounding, Value};

#[derive(Clone, Debug)]
pub struct Expr {
    pub op: Op,
    pub ty: Type,
    pub place: Place,
}

/// An instance is a creature, a part or a matchup. Each has a slot for every input, let and stat.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Op {
    Constant(Value),
    /// A slot of the current instance.
    Slot(SlotId),
    /// A function's parameter or a loop's item, counted from the outermost.
    Local(usize),
    Ruling(RulingId),
    /// The current instance.
    This,
    /// The nearest instance of this scope that the current one stands in.
    Enclosing(ScopeId),
    SlotOf(Box<Expr>, SlotId),
    /// One row's slot, in a group of slots that starts at `first`.
    Entry {
        instance: Box<Expr>,
        first: SlotId,
        key: Box<Expr>,
    },
    /// A row's cell, so many cells along. A column with a cell for each row of another table has a key.
    Cell {
        row: Box<Expr>,
        offset: usize,
        key: Option<Box<Expr>>,
    },
    /// The cell that the second formula reads, with any formula in it worked out for the first: another creature, or a part.
    CellFor(Box<[Expr; 2]>),
    FindRow {
        rows: Box<Expr>,
        key: Box<Expr>,
    },
    /// Rows and lists, each with whether it is taken out of the list so far.
    List(Vec<(bool, Expr)>),
    /// In a script's formula for this slot: what the slot would hold without that entry.
    Inherited(SlotId),
    /// The instance that holds a part.
    Owner(Box<Expr>),
    /// A slot of an instance that may be of any of these scopes. For one of another, it is blank.
    SlotOfAny(Box<Expr>, Box<[(ScopeId, SlotId)]>),
    /// The first part of a kind with this row or name, at any depth inside an instance.
    FindDescendant {
        instance: Box<Expr>,
        scope: ScopeId,
        key: Box<Expr>,
    },
    /// The first part of a kind, or the first with this row or name.
    FindPart {
        instance: Box<Expr>,
        scope: ScopeId,
        key: Option<Box<Expr>>,
    },
    /// The first part of the current kind for which the formula has the same value, if it is an earlier one.
    EarlierWithSame(Box<Expr>),
    Property(Property, Box<Expr>),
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
    /// In a layout: a value, or a blank if it is left out for a problem that is reported.
    UnlessLeftOut(Box<Expr>),
    /// Raises a check. The formulas give the locals that its message may read.
    Raise(CheckId, Vec<Expr>),
    Fold(Fold, Items),
    Builtin(Builtin, Vec<Expr>),
    /// A base to a power that may be a fraction, rounded exactly.
    RoundedPower(Rounding, Box<[Expr; 2]>),
    /// The total of one throw of a roll. It stands only inside [`Op::Mean`].
    Throw(Box<Expr>),
    /// The mean of a number, or the chance of a flag, over all of its throws. Each run of it counts `cost` steps.
    Mean {
        body: Box<Expr>,
        cost: usize,
    },
    /// The chance that one roll or number compares so with another, which takes no list of their pairs.
    Chance(Comparison, Box<[Expr; 2]>),
    /// The mean of one roll.
    MeanOfRoll(Box<Expr>),
    Call {
        function: DefinitionId,
        instance: Box<Expr>,
        arguments: Vec<Expr>,
    },
}

/// What an instance or a row has without being declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Name,
    /// Whether a part is one that every creature starts with.
    Starting,
    /// Whether a part is one that a row brings.
    Granted,
    /// The number that names a row.
    RowNumber,
}

/// Ways to make one value from many.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fold {
    Sum,
    /// How many values are yes, or are given and are no flag.
    Count,
    CountDistinct,
    Product,
    Any,
    All,
    Min,
    Max,
    First,
    /// With what stands between the items.
    Join(Box<str>),
}

#[derive(Clone, Debug)]
pub enum Items {
    Listed(Vec<Expr>),
    Each(Box<Loop>, Box<Expr>),
}

/// Gives a new local each item that passes the filter.
#[derive(Clone, Debug)]
pub struct Loop {
    pub over: Collection,
    pub filter: Option<Expr>,
    /// A further `for each`, which runs in each turn of this one.
    pub inner: Option<Box<Loop>>,
    /// The steps that each turn counts towards the limit. A short loop over a table counts none, as it
    /// is part of the size of the formula around it. Only such a loop may be unrolled.
    pub cost: usize,
}

#[derive(Clone, Debug)]
pub enum Collection {
    Rows(Expr),
    /// An instance's parts of one kind.
    Parts(Expr, ScopeId),
    /// The same, at any depth inside it.
    Descendants(Expr, ScopeId),
    /// The whole numbers from the first to the last.
    Range(Expr, Expr),
    /// Just this value, which is a throw.
    One(Expr),
}

/// Declares a pair of walks, over shared and over mutable trees, from one list of each node's children.
macro_rules! define_walk {
    ($visit:ident, $iter:ident $(, $mutable:tt)?) => {
        impl Expr {
            /// Calls `visit` on each formula that stands directly inside this one.
            pub fn $visit<'e>(&'e $($mutable)? self, visit: &mut dyn FnMut(&'e $($mutable)? Self)) {
                match &$($mutable)? self.op {
                    Op::Constant(_) | Op::Slot(_) | Op::Local(_) | Op::Ruling(_) => {}
                    Op::This | Op::Enclosing(_) | Op::Words(_) => {}
                    Op::SlotOf(only, _) | Op::Property(_, only) | Op::EarlierWithSame(only) => visit(only),
                    Op::Throw(only) | Op::Mean { body: only, .. } | Op::MeanOfRoll(only) => visit(only),
                    Op::RoundedPower(_, both) | Op::Chance(_, both) => both.$iter().for_each(visit),
                    Op::Not(only) | Op::IsGiven(only) | Op::UnlessLeftOut(only) => visit(only),
                    Op::Entry { instance: first, key, .. } | Op::FindRow { rows: first, key } => {
                        visit(first);
                        visit(key);
                    }
                    Op::Cell { row: first, key, .. } | Op::FindPart { instance: first, key, .. } => {
                        visit(first);
                        key.$iter().for_each(|key| visit(key));
                    }
                    Op::Inherited(_) => {}
                    Op::Owner(only) | Op::SlotOfAny(only, _) => visit(only),
                    Op::CellFor(both) => both.$iter().for_each(visit),
                    Op::FindDescendant { instance, key, .. } => {
                        visit(instance);
                        visit(key);
                    }
                    Op::Sum(terms) | Op::List(terms) => terms.$iter().for_each(|(_, term)| visit(term)),
                    Op::Arithmetic(_, both) | Op::Compare(_, both) | Op::Otherwise(both) => {
                        both.$iter().for_each(visit)
                    }
                    Op::If(parts) => parts.$iter().for_each(visit),
                    Op::Text(all) | Op::Raise(_, all) | Op::Builtin(_, all) => all.$iter().for_each(visit),
                    Op::Fold(_, Items::Listed(all)) => all.$iter().for_each(visit),
                    Op::Fold(_, Items::Each(each, body)) => {
                        each.$visit(visit);
                        visit(body);
                    }
                    Op::Call { instance, arguments, .. } => {
                        visit(instance);
                        arguments.$iter().for_each(visit);
                    }
                }
            }
        }

        impl Loop {
            /// Calls `visit` on what the loop goes over and on its filter, and then on those of its inner loop.
            pub fn $visit<'e>(&'e $($mutable)? self, visit: &mut dyn FnMut(&'e $($mutable)? Expr)) {
                match &$($mutable)? self.over {
                    Collection::Rows(source) | Collection::Parts(source, _) | Collection::One(source) => visit(source),
                    Collection::Descendants(source, _) => visit(source),
                    Collection::Range(first, last) => {
                        visit(first);
                        visit(last);
                    }
                }
                self.filter.$iter().for_each(&mut *visit);
                self.inner.$iter().for_each(|inner| inner.$visit(visit));
            }
        }
    };
}

define_walk!(for_each_child, iter);
define_walk!(for_each_child_mut, iter_mut, mut);

impl Loop {
    /// A loop that takes every item.
    pub fn over(over: Collection) -> Self {
        Self { over, filter: None, inner: None, cost: 1 }
    }

    /// The formula after `in`.
    pub fn source(&self) -> &Expr {
        let (Collection::Rows(source)
        | Collection::Parts(source, _)
        | Collection::Descendants(source, _)
        | Collection::Range(source, _)
        | Collection::One(source)) = &self.over;
        source
    }
}

impl Expr {
    pub fn constant(&self) -> Option<Value> {
        if let Op::Constant(value) = self.op { Some(value) } else { None }
    }

    /// Another formula of the same type, for the same stretch of text.
    pub fn with(&self, op: Op) -> Self {
        Self { op, ty: self.ty, place: self.place.clone() }
    }

    pub fn reads_inherited(&self) -> bool {
        let mut found = false;
        self.walk(&mut |it| found |= matches!(it.op, Op::Inherited(_)));
        found
    }

    /// Calls `visit` on this formula, and then on all that is inside it.
    pub fn walk<'e>(&'e self, visit: &mut dyn FnMut(&'e Self)) {
        visit(self);
        self.for_each_child(&mut |child| child.walk(visit));
    }
}
