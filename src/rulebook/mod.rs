//! A game's files, checked whole and compiled: overlays, names, types and loops.
//! The result is an immutable [`Game`] in which every name is an id. Knows no creatures.

mod builder;
mod builtins;
mod compile;
mod declare;
mod dependencies;
mod entries;
mod expr;
mod folder;
mod game;
mod ids;
mod layout;
mod load;
mod optimise;
mod overlay;
mod retuning;
mod rulings;
mod scope;
mod symbol;
mod tables;
mod tweak;
mod types;

pub use builder::{Builder, Preference, Subject};
pub use builtins::{Arguments, Builtin, Output, Signature};
pub use compile::Probe;
pub use declare::{fill_pattern, stat_key};
pub use dependencies::Node;
pub use expr::{Collection, Expr, Fold, Items, Loop, Op, Property};
pub use folder::Folder;
pub use game::{Check, Game, Highlight, HighlightTarget, InputKey, Matchup, PriceList};
pub(crate) use ids::define_ids;
pub use ids::{
    CellId, CheckId, ColumnId, DefinitionId, FormulaId, IdRange, ListId, RowId, RulingId, ScopeId, SlotId,
    StatId, TableId, TextId,
};
pub use layout::{Layout, Line};
pub use optimise::{Instruction, Optimised, Program, Register};
pub use retuning::{RowLog, RowSet};
pub use rulings::Ruling;
pub use scope::{CREATURE, Definition, Grant, Named, Role, Scope, ScriptKey, Stat};
pub use symbol::{Reference, Symbol};
pub use tables::{Column, Tables, row_key};
pub use tweak::Tweak;
pub use types::Type;
