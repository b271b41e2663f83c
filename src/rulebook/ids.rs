//! A type for each kind of index, so that one cannot be taken for another.

use crate::value::{Tag, Value};
use index_vec::Idx;

/// Declares ids. One that a [`Value`] can hold also names its tag, and the method that gets it back.
macro_rules! define_ids {
    ($($(#[$doc:meta])* $name:ident $(in $tag:ident by $getter:ident)?;)*) => {$(
        index_vec::define_index_type! {
            $(#[$doc])*
            pub struct $name = u32;
            // The limits on input keep every count far below the type's.
            DISABLE_MAX_INDEX_CHECK = true;
            DEFAULT = $name::from_raw_unchecked(0);
        }
        $(
            impl From<$name> for Value {
                #[inline(always)]
                fn from(id: $name) -> Self {
                    Self::of(Tag::$tag, id.index())
                }
            }

            impl Value {
                #[inline(always)]
                pub fn $getter(self) -> Option<$name> {
                    self.index(Tag::$tag).map($name::from_usize)
                }
            }
        )?
    )*};
}
pub(crate) use define_ids;

define_ids! {
    /// The creature, a kind of part, or the matchup.
    ScopeId;
    /// An input, let, stat or function.
    DefinitionId;
    /// A value's place within its scope.
    SlotId;
    /// A stat's place within its scope.
    StatId;
    CheckId;
    RulingId;
    TableId;
    /// A column's place within its table.
    ColumnId;
    CellId;
    RowId in Row by as_row;
    /// The rows of a table, or those that a cell lists.
    ListId in Rows by as_list;
    /// The formula of a cell, or of a column's default.
    FormulaId in Formula by as_formula;
    /// The text of a cell.
    TextId in GameText by as_game_text;
}

/// Ids that follow one another. A plain range cannot step through a type of ours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IdRange<I> {
    pub start: I,
    pub end: I,
}

impl<I: Idx> IdRange<I> {
    pub fn new(start: I, count: usize) -> Self {
        Self { start, end: I::from_usize(start.index() + count) }
    }

    pub fn range(self) -> std::ops::Range<I> {
        self.start..self.end
    }

    pub fn len(self) -> usize {
        self.end.index() - self.start.index()
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = I> + Clone {
        (self.start.index()..self.end.index()).map(I::from_usize)
    }
}
