//! Reads the names and formulas of a request.

use crate::diagnostic::{Code, Problem, quote};
use crate::rulebook::{CREATURE, Expr, Game, Subject, Type};
use crate::source::{Place, Source, Span, trim_blanks};

/// What may be chosen: these names, each perhaps a list with commas, or else what the game says.
pub(super) fn subjects(game: &Game, vary: &[String]) -> Result<Vec<Subject>, Vec<Problem>> {
    if vary.is_empty() {
        let declared: Vec<Subject> = game.builder.choices.iter().map(|choice| choice.subject).collect();
        return if declared.is_empty() { Err(vec![says_nothing(game)]) } else { Ok(declared) };
    }
    let (mut subjects, mut problems) = (Vec::new(), Vec::new());
    for list in vary {
        let source = Source::argument("--vary", list);
        for name in source.text().split(',').map(trim_blanks) {
            match Subject::named(game, &Place::new(&source, Span::of(name, source.text()))) {
                Ok(subject) => subjects.push(subject),
                Err(problem) => problems.push(problem),
            }
        }
    }
    if problems.is_empty() { Ok(subjects) } else { Err(problems) }
}

pub(super) fn formula(
    game: &Game,
    flag: &str,
    text: &str,
    wanted: Option<Type>,
) -> Result<Expr, Vec<Problem>> {
    let place = Place::whole(&Source::argument(flag, text));
    let formula = game.compile(CREATURE, &place, wanted)?;
    if wanted.is_none() && ![Type::Number, Type::Dice].contains(&formula.ty.in_formulas()) {
        let message = format!("a goal must be a number or a roll, and this is {}", formula.ty.describe(game));
        return Err(vec![Code::WrongType.says(message).at(place).help("a condition goes after `--where`")]);
    }
    Ok(formula)
}

/// Shows what to add, in the game's own words.
fn says_nothing(game: &Game) -> Problem {
    let creature = &game.scopes[CREATURE];
    let groups = creature.inputs.iter().map(|&input| &game.definitions[input]);
    let numbers = groups.filter(|it| it.ty == Type::Integer && it.body.is_some());
    let mut numbers: Vec<_> = numbers.collect();
    numbers.sort_by_key(|input| input.keys.is_none());
    let input = numbers.first().map_or("INPUT", |input| &input.name);
    let mut lines = vec![format!("builder chooses {input} from 0")];
    lines.extend(creature.parts.first().map(|&part| format!("builder chooses {}", game.scopes[part].key)));
    lines.push("builder pays COST out of BUDGET".to_owned());
    Code::Missing.says(format!("{} does not say what a builder may choose", quote(game.name()))).help(
        format!(
            "add lines like these to one of its .rules files, or pass `--vary {input}`:\n  {}",
            lines.join("\n  ")
        ),
    )
}
