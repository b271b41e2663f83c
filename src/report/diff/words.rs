//! The short phrases of a diff.

use crate::analysis::diff::{Move, RuleKind, Shift, Side, Sides, Subject};
use crate::diagnostic::Problem;
use crate::value::{Figure, Number};

pub fn kind_word(kind: RuleKind) -> &'static str {
    match kind {
        RuleKind::Table => "table",
        RuleKind::Column => "column",
        RuleKind::Row => "row",
        RuleKind::Cell => "cell",
        RuleKind::Ruling => "ruling",
        RuleKind::Part => "part",
        RuleKind::Input => "input",
        RuleKind::Definition => "definition",
        RuleKind::Check => "check",
        RuleKind::Start => "entry",
        RuleKind::Wording => "wording",
        RuleKind::Order => "order",
        RuleKind::Rename => "rename",
        RuleKind::Script => "script",
    }
}

pub fn subject_words(subject: Subject) -> String {
    match subject {
        Subject::Stat(Some(kind), key) => format!("{kind}.{key}"),
        Subject::Fact("") => "title".to_owned(),
        Subject::Stat(None, name) | Subject::Part(name) | Subject::Fact(name) => name.to_owned(),
        Subject::Problem(severity, code) => format!("{}[{code}]", severity.0.word()),
    }
}

/// `+2`, `-1d10`, or `1d6 → 1d8`.
pub fn distance_words(shift: Shift) -> String {
    match shift {
        Shift::By(distance, notation) => format!(
            "{}{}",
            if distance > Number::from(0) { "+" } else { "" },
            notation.figure(distance.into())
        ),
        Shift::Dice { count: 0, bonus, .. } => format!("{bonus:+}"),
        Shift::Dice { count, sides, bonus: 0 } => format!("{count:+}d{sides}"),
        Shift::Dice { count, sides, bonus } => format!("{count:+}d{sides} {bonus:+}"),
        Shift::Only(Side::New) => "new".to_owned(),
        Shift::Only(Side::Old) => "gone".to_owned(),
        Shift::Replaced(figure) => figure_words(figure),
    }
}

/// The figures themselves if all the creatures share them, and else how far they moved.
pub fn shift_words(Move { shift, cases, .. }: &Move) -> String {
    let shared = cases[0].figure.filter(|&first| cases.iter().all(|case| case.figure == Some(first)));
    shared.map_or_else(|| distance_words(*shift), figure_words)
}

fn figure_words(figure: &Sides<Option<Figure>>) -> String {
    let mut words = Sides::each(|side| words_of(&figure[side]));
    // Odds can move by less than their short form shows.
    if !words.differ() {
        words = Sides::each(|side| figure[side].as_ref().map_or_else(String::new, |it| format!("{it:#}")));
    }
    let Sides { old, new } = words;
    format!("{old} → {new}")
}

pub fn words_of(figure: &Option<Figure>) -> String {
    figure.as_ref().map_or("nothing".to_owned(), Figure::to_string)
}

pub fn problem_line(problem: &Problem, only: Side) -> String {
    let past = if only == Side::Old { "no longer " } else { "" };
    format!("{past}{}: {}", problem.heading(), problem.message)
}
