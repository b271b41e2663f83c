//! What a creature, a part or a matchup holds: inputs, lets, stats, checks and parts.

use super::{
    CheckId, ColumnId, DefinitionId, Expr, IdRange, Node, RowId, ScopeId, SlotId, StatId, TableId, Tables,
    Type,
};
use crate::source::{NameMap, Place};
use index_vec::IndexVec;

pub const CREATURE: ScopeId = ScopeId::from_raw_unchecked(0);

#[derive(Debug, Default)]
pub struct Scope {
    /// As a script spells it.
    pub name: String,
    /// As JSON spells it.
    pub key: String,
    pub doc: String,
    pub place: Option<Place>,
    /// The scope that it is declared in, whose names its formulas can read.
    pub parent: Option<ScopeId>,
    /// The scopes that may hold it.
    pub owners: Vec<ScopeId>,
    /// Whether a part of this kind adds to inherited ones of its name, and replaces none.
    pub stacks: bool,
    pub grants: Vec<Grant>,
    /// Whether its owner may have only one.
    pub once: bool,
    /// The inputs that a part's value fills, in order.
    pub phrase: Vec<DefinitionId>,
    /// In the order declared.
    pub inputs: Vec<DefinitionId>,
    /// The inputs that a script must give.
    pub required: Vec<DefinitionId>,
    /// The kinds that it may hold, by name. One may be its own.
    pub parts: Vec<ScopeId>,
    /// By name, with those made for each row in the order of the rows.
    pub stats: IndexVec<StatId, Stat>,
    pub checks: Vec<CheckId>,
    pub script_keys: NameMap<ScriptKey>,
    /// Lets, stats and functions.
    pub names: NameMap<Named>,
    pub stat_names: NameMap<StatId>,
    pub slots: IndexVec<SlotId, Slot>,
    /// The slots that are always worked out, and whose failures count: stats, and whatever can raise an error.
    pub results: Vec<SlotId>,
    /// The steps that one part of this kind counts towards the limit.
    pub cost: usize,
}

/// The row that an input holds brings the parts that one of its cells lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grant {
    pub input: DefinitionId,
    pub table: TableId,
    pub column: ColumnId,
}

#[derive(Clone, Copy, Debug)]
pub enum ScriptKey {
    Input(DefinitionId),
    Part(ScopeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Named {
    pub definition: DefinitionId,
    /// The row's position, for a stat that is made for each row.
    pub position: Option<usize>,
}

#[derive(Debug)]
pub struct Stat {
    /// `physical_dr`
    pub key: String,
    /// `Physical DR`
    pub label: String,
    pub slot: SlotId,
}

#[derive(Debug)]
pub struct Slot {
    pub definition: DefinitionId,
    /// The row that it is made for, which its formula reads as the first local.
    pub row: Option<RowId>,
    pub is_stat: bool,
}

/// An input, let, stat or function.
#[derive(Debug)]
pub struct Definition {
    /// As declared.
    pub name: String,
    pub scope: ScopeId,
    pub role: Role,
    pub ty: Type,
    /// The table whose rows each have a slot.
    pub keys: Option<TableId>,
    /// Its first slot.
    pub slot: SlotId,
    /// The formula, or an input's default, as written.
    pub body: Option<Expr>,
    /// What its formula reads directly, each once.
    pub dependencies: Vec<Node>,
    /// The steps that one run of its formula counts towards the limit. A short one counts none.
    pub cost: usize,
    pub doc: String,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Input {
        optional: bool,
    },
    Let,
    Stat,
    Function(Vec<Type>),
    /// A matchup's attacker, target or item.
    Party,
}

impl Definition {
    pub fn is_input(&self) -> bool {
        matches!(self.role, Role::Input { .. })
    }

    pub fn is_function(&self) -> bool {
        matches!(self.role, Role::Function(_))
    }

    /// One slot, or one for each row of its keys. A function has none.
    pub fn slots(&self, tables: &Tables) -> IdRange<SlotId> {
        IdRange::new(self.slot, if self.is_function() { 0 } else { tables.group_size(self.keys) })
    }

    /// As scripts, tables and messages spell it.
    pub fn spoken_name(&self) -> String {
        self.name.replace('_', " ")
    }
}

impl Scope {
    pub fn stat(&self, name: &str) -> Option<&Stat> {
        self.stat_names.get(name).map(|index| &self.stats[index])
    }

    pub fn input(&self, name: &str) -> Option<DefinitionId> {
        if let Some(ScriptKey::Input(input)) = self.script_keys.get(name) { Some(input) } else { None }
    }

    pub fn part(&self, name: &str) -> Option<ScopeId> {
        if let Some(ScriptKey::Part(part)) = self.script_keys.get(name) { Some(part) } else { None }
    }
}
