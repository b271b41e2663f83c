//! Compiles the lines that start with `builder`.

use super::Compiler;
use crate::diagnostic::{Code, Problem, quote};
use crate::rulebook::builder::{Builder, Choice, Meanings, Subject, Trial, through_parts};
use crate::rulebook::{CREATURE, Game, Reference, Symbol, Type};
use crate::syntax::formula::Formula;
use crate::syntax::rules::{BuilderLine, Declaration};

pub fn add_builder_line(
    game: &mut Game,
    declaration: &Declaration,
    line: &BuilderLine,
    problems: &mut Vec<Problem>,
) {
    let (mut builder, mut meanings) = (std::mem::take(&mut game.builder), Meanings::new());
    let mut compiler = Compiler::new(game, None, problems, CREATURE, &declaration.place.source);
    let mistake = compile(&mut compiler, declaration, line, &mut builder, &mut meanings).err();
    let references = compiler.references;
    problems.extend(mistake);
    builder.lines.push((declaration.place.clone(), declaration.doc.clone()));
    game.builder = builder;
    game.references.extend(references);
    game.references.extend(meanings.into_iter().map(|(place, symbol)| Reference { place, symbol }));
}

fn compile(
    compiler: &mut Compiler,
    declaration: &Declaration,
    line: &BuilderLine,
    builder: &mut Builder,
    meanings: &mut Meanings,
) -> Result<(), Problem> {
    let game = compiler.game;
    let mut formula = |formula: &Formula, ty| compiler.maybe_checked(formula, Some(ty));
    match line {
        BuilderLine::Chooses { path, least, most } => {
            let (path, place) = (declaration.at(path.span), declaration.place.clone());
            let subject = Subject::read(game, &path, meanings)?;
            let has_order = match subject {
                Subject::Input(input, _) => game.definitions[input].ty.in_formulas() == Type::Number,
                Subject::Part(part) => game.scopes[CREATURE].parts.contains(&part),
            };
            if !has_order && (least.is_some() || most.is_some()) {
                let problem =
                    Code::WrongType.says(format!("{} can have no range", quote(path.text()))).at(path);
                return Err(
                    problem.help("a range is for a number, or for how many parts the creature itself has")
                );
            }
            let [least, most] = [least, most].map(|end| end.as_ref().map(|end| formula(end, Type::Number)));
            builder.choices.push(Choice { subject, least, most, place });
        }
        BuilderLine::Pays { cost, budget } => {
            builder.cost = Some(formula(cost, Type::Number));
            builder.budget = budget.as_ref().map(|budget| formula(budget, Type::Number));
        }
        BuilderLine::Prefers(path, preference) => {
            let path = declaration.at(path.span);
            let (id, names) = through_parts(game, &path, meanings);
            let (scope, name) = (&game.scopes[id], names.last().unwrap_or(&path));
            let stat = scope.stat(name.text()).filter(|_| names.len() == 1).ok_or_else(|| {
                let problem =
                    Code::UnknownName.says(format!("{} is not a stat", quote(path.text()))).at(name.clone());
                problem.suggest(name.text(), scope.stats.iter().map(|stat| &stat.key))
            })?;
            meanings.push((name.clone(), Symbol::Definition(game.named_at(id, stat.slot))));
            builder.preferences.push((id, stat.slot, *preference));
        }
        BuilderLine::Tries(path, values) => {
            let path = declaration.at(path.span);
            let input = match Subject::read(game, &path, meanings)? {
                Subject::Input(input, _)
                    if game.definitions[input].scope == CREATURE
                        && game.definitions[input].keys.is_none() =>
                {
                    input
                }
                _ => {
                    return Err(Code::WrongType
                        .says("only one plain input of the creature can be tried")
                        .at(path));
                }
            };
            let values = values.iter().map(|value| formula(value, game.definitions[input].ty)).collect();
            builder.trials.push(Trial { input, values });
        }
    }
    Ok(())
}
