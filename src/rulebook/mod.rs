//! A game's files, checked whole and compiled: overlays, names, types and loops.
//! The result is an immutable [`Game`] in which every name is an index. Knows no creatures.

mod compile;
mod declare;
mod entries;
mod expr;
mod folder;
mod game;
mod layout;
mod load;
mod overlay;
mod rulings;
mod scope;
mod specialise;
mod tables;
mod tweak;
mod types;

pub use compile::{FUNCTIONS, Probe};
pub use declare::stat_key;
pub use expr::{Builtin, Expr, Fold, Items, Loop, Op, Over};
pub use folder::Folder;
pub use game::{Check, Game, PriceList, Spot, SpotTarget};
pub use layout::{Layout, Line};
pub use rulings::Ruling;
pub use scope::{CREATURE, Definition, DefinitionId, Named, Role, Scope, ScopeId, ScriptKey, Stat};
pub use specialise::Plan;
pub use tables::{CellId, Column, RowId, TableId, Tables, row_key};
pub use tweak::Tweak;
pub use types::Type;
