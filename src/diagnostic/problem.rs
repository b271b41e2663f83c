//! The one type for everything that is wrong.

use crate::source::Place;
use std::borrow::Cow;
use std::fmt;

/// Something wrong with a script, a game or a command.
#[derive(Clone, Debug)]
pub struct Problem {
    /// How much it matters.
    pub severity: Severity,
    /// A short name for its kind, such as `unknown-name`.
    pub code: Cow<'static, str>,
    /// What is wrong.
    pub message: String,
    /// Where. The first label is the main one.
    pub labels: Vec<Label>,
    /// What to do about it. For a waived problem, why it is waived.
    pub help: Option<String>,
    /// The text that was probably meant in place of the first label's.
    pub replacement: Option<Box<str>>,
}

/// How much a problem matters, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// A broken rule that the script accepts.
    Waived,
    /// Legal, but probably not meant.
    Warning,
    /// A broken rule, which makes the creature illegal.
    Error,
    /// Something could not be read or worked out.
    Fatal,
}

/// A place to underline.
#[derive(Clone, Debug)]
pub struct Label {
    /// Where it is.
    pub place: Place,
    /// What to write under it, which may be nothing.
    pub text: String,
    /// Whether it is the creature or part that a problem elsewhere was met for.
    pub(crate) is_subject: bool,
    /// The name of the part that the problem was found in, on its first label.
    pub(crate) part: Option<Box<str>>,
}

/// The kinds of input that cannot be read or worked out. A game's own checks have their own codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    File,
    Syntax,
    UnknownName,
    Duplicate,
    Missing,
    BadValue,
    WrongType,
    Loop,
    TooLarge,
    CannotEvaluate,
}

impl Code {
    pub fn name(self) -> &'static str {
        match self {
            Self::File => "file",
            Self::Syntax => "syntax",
            Self::UnknownName => "unknown-name",
            Self::Duplicate => "duplicate",
            Self::Missing => "missing",
            Self::BadValue => "bad-value",
            Self::WrongType => "wrong-type",
            Self::Loop => "loop",
            Self::TooLarge => "too-large",
            Self::CannotEvaluate => "cannot-evaluate",
        }
    }

    pub fn says(self, message: impl Into<String>) -> Problem {
        Problem::new(Severity::Fatal, self.name(), message)
    }
}

impl Problem {
    pub(crate) fn new(
        severity: Severity,
        code: impl Into<Cow<'static, str>>,
        message: impl Into<String>,
    ) -> Self {
        Self {
            severity,
            code: code.into(),
            message: message.into(),
            labels: Vec::new(),
            help: None,
            replacement: None,
        }
    }

    /// The main place, if it has one.
    pub fn place(&self) -> Option<&Place> {
        self.labels.first().map(|label| &label.place)
    }

    /// For a waived problem, the reason that the script gives.
    pub fn waiver_reason(&self) -> Option<&str> {
        self.help.as_deref().filter(|_| self.severity == Severity::Waived)
    }

    /// `error[unknown-name]`
    pub(crate) fn heading(&self) -> String {
        format!("{}[{}]", self.severity.word(), self.code)
    }

    pub(crate) fn is_fatal(&self) -> bool {
        self.severity == Severity::Fatal
    }

    pub(crate) fn at(self, place: Place) -> Self {
        self.label(place, "")
    }

    pub(crate) fn label(mut self, place: Place, text: impl Into<String>) -> Self {
        self.labels.push(Label::new(place, text.into()));
        self
    }

    /// Adds the place of the creature or part that it was met for.
    pub(crate) fn met_for(mut self, place: Place, text: String) -> Self {
        self.labels.push(Label { is_subject: true, ..Label::new(place, text) });
        self
    }

    /// The name of the part that it was found in.
    pub fn part(&self) -> Option<&str> {
        self.labels.first()?.part.as_deref()
    }

    /// For a problem in the rules or in an ancestor, the creature or part that led to it.
    pub fn reached_from(&self) -> Option<&Place> {
        self.labels.iter().find(|label| label.is_subject).map(|label| &label.place)
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Of two readings of one text that both failed, the one that got further.
    pub(crate) fn furthest(first: Option<Self>, second: Self) -> Option<Self> {
        let reach =
            |problem: &Self| (problem.place().map(|place| place.span.start), problem.replacement.is_some());
        Some(first.filter(|first| reach(first) >= reach(&second)).unwrap_or(second))
    }

    /// Puts problems in the order of their places.
    pub(crate) fn sort(problems: &mut [Self]) {
        problems.sort_by(|a, b| a.order().cmp(&b.order()));
    }

    pub(crate) fn order(&self) -> impl Ord {
        (self.place().map(|place| (place.file(), place.span.start)), &self.code, &self.message)
    }
}

impl Label {
    pub(crate) fn new(place: Place, text: String) -> Self {
        Self { place, text, is_subject: false, part: None }
    }
}

impl Severity {
    /// The word that reports use. A fatal problem is an `error` too.
    pub fn word(self) -> &'static str {
        match self {
            Self::Waived => "waived",
            Self::Warning => "warning",
            Self::Error | Self::Fatal => "error",
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "{place}: ")?;
        }
        write!(f, "{}: {}", self.heading(), self.message)
    }
}

impl std::error::Error for Problem {}

/// Every reason why something could not be done.
#[derive(Clone, Debug)]
pub struct Problems(pub Vec<Problem>);

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|problem| writeln!(f, "{problem}"))
    }
}

impl std::error::Error for Problems {}
