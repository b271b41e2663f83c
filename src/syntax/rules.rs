//! A parsed rules file.

use super::formula::{Each, Formula, Name, Wording};
use crate::diagnostic::Severity;
use crate::source::{Place, Span};

#[derive(Clone, Debug)]
pub struct Declaration {
    pub change: Change,
    /// Its name, code or title. A matchup, `every creature` or the main layout is named by those words.
    pub name: Name,
    pub category: Category,
    /// A removal has none.
    pub content: Option<Content>,
    /// The `##` lines above it.
    pub doc: String,
    pub place: Place,
}

/// What a declaration does to one of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Change {
    Remove,
    Replace,
    Add,
    Extend,
}

/// Declarations of different categories may share a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Category {
    Table,
    Input,
    /// A `let` or a `stat`.
    Definition,
    Part,
    Check,
    Matchup,
    Layout,
    Beginning,
    PriceList,
    Builder,
    Grant,
}

#[derive(Clone, Debug)]
pub enum Content {
    Table(Vec<Field>),
    Input {
        field: Field,
        shown: bool,
    },
    Definition(Definition),
    Part {
        phrase: Vec<Field>,
        /// The kinds that it stands in. With none, it stands where it is declared.
        owners: Vec<Name>,
        once: bool,
        stacks: bool,
        body: Vec<Declaration>,
    },
    Check(Check),
    Matchup {
        each: Option<Each>,
        body: Vec<Declaration>,
    },
    Layout {
        /// The layout that it starts as a copy of.
        like: Option<Name>,
        title: Option<Formula>,
        sections: Vec<Section>,
    },
    /// The script entries that every creature starts with.
    Beginning(Span),
    Builder(BuilderLine),
    PriceList {
        part: Name,
        stats: Vec<Name>,
    },
    /// The parts in a column of the row that an input holds.
    Grant {
        input: Name,
        column: Name,
    },
}

/// What follows `builder`. Each name is a path, as in `gear.level`.
#[derive(Clone, Debug)]
pub enum BuilderLine {
    Chooses { path: Name, least: Option<Formula>, most: Option<Formula> },
    Pays { cost: Formula, budget: Option<Formula> },
    Prefers(Name, Preference),
    Tries(Name, Vec<Formula>),
}

/// Which way a stat is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    High,
    Low,
    Neither,
}

/// An input or a table's column.
#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    pub optional: bool,
    pub kind: FieldKind,
    /// For a column: the kind of part that its formulas and texts read.
    pub of: Option<Name>,
    pub keys: Option<Keys>,
    pub default: Option<Formula>,
    pub doc: String,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub enum FieldKind {
    /// A built-in type or a table.
    Named(Name),
    ListOf(Name),
    Table(Vec<Field>),
}

/// `for each item in table except rows`
#[derive(Clone, Debug)]
pub struct Keys {
    pub item: Name,
    pub table: Name,
    pub except: Vec<Name>,
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub is_stat: bool,
    /// Each parameter's name and type, if it is a function.
    pub parameters: Option<Vec<(Name, Option<Name>)>>,
    pub keys: Option<Keys>,
    pub formula: Formula,
}

#[derive(Clone, Debug)]
pub struct Check {
    pub severity: Severity,
    pub each: Option<Each>,
    pub condition: Formula,
    pub wording: Wording,
}

#[derive(Clone, Debug)]
pub struct Section {
    /// `Add` joins a section of the same title, if there is one.
    pub change: Change,
    pub style: SectionStyle,
    pub title: Name,
    pub lines: Vec<Line>,
}

/// What the layout that has no name is called.
pub const MAIN_LAYOUT: &str = "main";

/// How a section of a stat block sets out its facts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionStyle {
    /// One after another, as running text.
    Run,
    /// One to a line.
    List,
    /// In columns, each value under its label.
    Grid,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub shown: Shown,
    pub label: Option<Formula>,
    pub each: Option<Each>,
    pub condition: Option<Formula>,
}

#[derive(Clone, Debug)]
pub enum Shown {
    Formula(Formula),
    /// A stat for each row, as in `{realm}_size`.
    Pattern(Name),
    OtherStats,
}

impl Declaration {
    /// A place in the same file.
    pub fn at(&self, span: Span) -> Place {
        Place::new(&self.place.source, span)
    }

    pub fn name_place(&self) -> Place {
        self.at(self.name.span)
    }
}

impl Field {
    /// A place in the same file.
    pub fn at(&self, span: Span) -> Place {
        Place::new(&self.place.source, span)
    }
}
