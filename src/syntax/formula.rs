//! A parsed formula.

use crate::source::Span;
use crate::value::{Arithmetic, Comparison, Value};

#[derive(Clone, Debug)]
pub struct Formula {
    pub shape: Shape,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// A number or dice.
    Literal(Value),
    Text(Vec<TextPiece>),
    Name(String),
    /// `owner.name`
    Member(Box<Formula>, Name),
    /// `owner[key]`
    Index(Box<Formula>, Box<Formula>),
    Call(Box<Call>),
    /// `[a, b]`
    List(Vec<Formula>),
    /// `kind at any depth`
    AtAnyDepth(Box<Formula>),
    /// What the `+=` or `-=` of a script changes.
    Inherited,
    /// The terms, each with whether it is subtracted.
    Sum(Vec<(bool, Formula)>),
    Arithmetic(Arithmetic, Box<Formula>, Box<Formula>),
    /// `(roll)x10`
    Scaled(Box<Formula>, Box<Formula>),
    Compare(Comparison, Box<Formula>, Box<Formula>),
    /// `item in collection`
    In(Box<Formula>, Box<Formula>),
    IsGiven(Box<Formula>),
    Not(Box<Formula>),
    And(Vec<Formula>),
    Or(Vec<Formula>),
    /// The condition, and the two branches.
    If(Box<[Formula; 3]>),
    /// The value, and the condition under which it applies.
    When(Box<Formula>, Box<Formula>),
    Otherwise(Box<Formula>, Box<Formula>),
    /// `error CODE "message"`, after `otherwise`.
    Raise(Name, Box<Wording>),
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TextPiece {
    Words(String),
    Insert(Formula),
}

/// `function(arguments)`, or `function(formula for each item in collection)`.
#[derive(Clone, Debug)]
pub struct Call {
    pub function: Formula,
    pub arguments: Vec<Formula>,
    pub each: Option<Each>,
    /// The text after `with`.
    pub separator: Option<Formula>,
}

/// `for each item in collection where filter`, or `for each item in first to last`.
#[derive(Clone, Debug)]
pub struct Each {
    pub item: Name,
    pub collection: Formula,
    pub last: Option<Formula>,
    pub filter: Option<Formula>,
    /// A further `for each`, inside this one.
    pub inner: Option<Box<Each>>,
}

/// What a check says, and the script entries that it underlines.
#[derive(Clone, Debug)]
pub struct Wording {
    pub highlights: Vec<(Formula, Option<Each>)>,
    pub message: Formula,
    pub help: Option<Formula>,
}

impl Formula {
    /// Whether a script's value is a formula.
    pub fn starts(text: &str) -> bool {
        text.strip_prefix(['+', '-', '−', '–']).unwrap_or(text).starts_with('=')
    }

    /// The name that it consists of, bare or in quotes.
    pub fn as_word(&self) -> Option<&str> {
        match &self.shape {
            Shape::Name(name) => Some(name),
            Shape::Text(pieces) => match &pieces[..] {
                [TextPiece::Words(words)] => Some(words),
                _ => None,
            },
            _ => None,
        }
    }
}
