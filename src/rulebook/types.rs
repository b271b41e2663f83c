//! The types of values.

use super::{Expr, Game, ScopeId, TableId};
use crate::source::normal_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// A number that must be whole. Only inputs and cells have this type: formulas see a number.
    Integer,
    Number,
    Flag,
    Text,
    Dice,
    Row(TableId),
    /// A table, or a list of its rows.
    Rows(TableId),
    /// A creature or a part.
    Instance(ScopeId),
    /// The owner of a part of this kind, which may be of several kinds itself.
    Owner(ScopeId),
    /// The type of a mistake that has been reported. It fits everywhere, so that one mistake is one problem.
    Unknown,
}

impl Type {
    pub const BUILT_IN: [(&str, Self); 5] = [
        ("integer", Self::Integer),
        ("number", Self::Number),
        ("flag", Self::Flag),
        ("text", Self::Text),
        ("dice", Self::Dice),
    ];

    pub fn built_in(name: &str) -> Option<Self> {
        let name = normal_name(name);
        Self::BUILT_IN.iter().find(|(built_in, _)| *built_in == name).map(|(_, ty)| *ty)
    }

    pub fn in_formulas(self) -> Self {
        if self == Self::Integer { Self::Number } else { self }
    }

    /// The type of formulas that should all have one: the first that is known.
    pub fn shared_by<'e>(exprs: impl IntoIterator<Item = &'e Expr>) -> Self {
        exprs.into_iter().map(|expr| expr.ty).find(|&ty| ty != Self::Unknown).unwrap_or(Self::Unknown)
    }

    pub fn fits(self, wanted: Self) -> bool {
        self.in_formulas() == wanted.in_formulas() || self == Self::Unknown || wanted == Self::Unknown
    }

    pub fn describe(self, game: &Game) -> String {
        match self {
            Self::Integer => "a whole number".to_owned(),
            Self::Number => "a number".to_owned(),
            Self::Flag => "yes or no".to_owned(),
            Self::Text => "text".to_owned(),
            Self::Dice => "dice".to_owned(),
            Self::Row(table) => format!("one of the {}", game.tables.tables[table].name),
            Self::Rows(table) => format!("a list of {}", game.tables.tables[table].name),
            Self::Instance(scope) => format!("a whole {}", game.scopes[scope].name),
            Self::Owner(part) => format!("the owner of a {}", game.scopes[part].name),
            Self::Unknown => "something unknown".to_owned(),
        }
    }
}
