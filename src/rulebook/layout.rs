//! The layout of a stat block, which every output format follows.

use super::compile::{Compiler, Local};
use super::declare::fill_pattern;
use super::{CREATURE, Expr, Fold, Items, Loop, Named, Op, Over, ScopeId, Type};
use crate::diagnostic::{Code, quote};
use crate::source::{Source, Span, title_case};
use crate::syntax::formula::{Name, Shape};
use crate::syntax::rules::{self, Content, Declaration, SectionStyle, Shown};
use crate::value::{Kind, Value};
use rustc_hash::FxHashSet;

#[derive(Debug, Default)]
pub struct Layout {
    /// The line under the creature's name.
    pub title: Option<Expr>,
    pub sections: Vec<Section>,
}

#[derive(Debug)]
pub struct Section {
    pub title: String,
    pub style: SectionStyle,
    pub lines: Vec<Line>,
}

/// One fact, or one for each item of a loop. A fact with no value is left out.
#[derive(Debug)]
pub struct Line {
    pub value: Expr,
    pub label: Option<Expr>,
    pub each: Option<Loop>,
    pub condition: Option<Expr>,
}

/// Compiles the game's layout with those that extend it. A game with none shows everything.
pub(super) fn compile(compiler: &mut Compiler, declarations: &[&Declaration]) -> Layout {
    let mut layout = Layout::default();
    let mut other_stats = None;
    for declaration in declarations {
        let Some(Content::Layout { title, sections }) = &declaration.content else { continue };
        compiler.move_to(&declaration.place.source);
        layout.title = title.as_ref().map(|title| compiler.value(title, None).0).or(layout.title);
        for written in sections {
            let section = layout.section(&written.title, written.style);
            for line in &written.lines {
                let lines = &mut layout.sections[section].lines;
                match &line.shown {
                    Shown::OtherStats => other_stats = Some((section, lines.len())),
                    Shown::Pattern(pattern) => lines.extend(pattern_lines(compiler, pattern, line)),
                    Shown::Formula(formula) => {
                        let (each, mut compiled) = compiler.maybe_within(line.each.as_ref(), |compiler| {
                            let value = compiler.value(formula, None).0;
                            with_label(compiler, value, line)
                        });
                        if let (Shape::Name(name), None, None) = (&formula.shape, &compiled.label, &each) {
                            let stat = compiler.game.scopes[CREATURE].stat(name);
                            compiled.label = Some(compiler.words(
                                &stat.map_or_else(|| title_case(name), |stat| stat.label.clone()),
                                formula.span,
                            ));
                        }
                        lines.push(Line { each, ..compiled });
                    }
                }
            }
        }
    }
    if declarations.is_empty() {
        other_stats = Some((layout.section("Stats", SectionStyle::Run), 0));
    }
    if let Some((section, position)) = other_stats {
        compiler.move_to(&Source::new("the layout", ""));
        layout.sections[section].lines.splice(position..position, unshown_stats(compiler));
        for &part in
            compiler.game.scopes[CREATURE].parts.iter().filter(|part| !compiler.parts_named.contains(part))
        {
            let section = layout.section(&title_case(&compiler.game.scopes[part].name), SectionStyle::List);
            layout.sections[section].lines.push(part_line(compiler, part));
        }
    }
    layout
}

impl Layout {
    fn section(&mut self, title: &str, style: SectionStyle) -> usize {
        self.sections.iter().position(|section| section.title == title).unwrap_or_else(|| {
            self.sections.push(Section { title: title.to_owned(), style, lines: Vec::new() });
            self.sections.len() - 1
        })
    }
}

fn with_label(compiler: &mut Compiler, value: Expr, line: &rules::Line) -> Line {
    let label = line.label.as_ref().map(|label| compiler.value(label, None).0);
    Line {
        value,
        label,
        each: None,
        condition: line.condition.as_ref().map(|condition| compiler.checked(condition, Type::Flag)),
    }
}

/// `show {realm}_size for each realm in realms`
fn pattern_lines(compiler: &mut Compiler, pattern: &Name, line: &rules::Line) -> Vec<Line> {
    let game = compiler.game;
    let looped =
        line.each.as_ref().and_then(|each| Some((each, game.tables.names.get(each.collection.as_word()?)?)));
    let Some((each, table)) = looped.filter(|(each, _)| each.filter.is_none() && each.last.is_none()) else {
        let problem = Code::Syntax
            .says("a name with braces needs `for each` over a table")
            .at(compiler.place(pattern.span));
        compiler.problems.push(problem.help(
            "write it as in `show {realm}_size for each realm in realms`, and leave rows out with `when`",
        ));
        return Vec::new();
    };
    let mut lines = Vec::new();
    for &row in game.tables.rows_of(table) {
        let name = fill_pattern(&pattern.text, &game.tables.rows[row].name);
        let Some(stat) = game.scopes[CREATURE].stat(&name) else { continue };
        compiler.named.extend(game.scopes[CREATURE].names.get(&name));
        compiler.locals.push(Local {
            name: each.item.text.clone(),
            kind: Type::Row(table),
            fixed: Some(Value::of(Kind::Row, row)),
        });
        let mut compiled = with_label(compiler, compiler.expr(Op::Slot(stat.slot), pattern.span), line);
        compiled.label.get_or_insert_with(|| compiler.words(&stat.label, pattern.span));
        compiler.locals.pop();
        lines.push(compiled);
    }
    if lines.is_empty() && !game.tables.rows_of(table).is_empty() {
        compiler.problems.push(
            Code::UnknownName
                .says(format!("no stat is called {} for any row", quote(&pattern.text)))
                .at(compiler.place(pattern.span)),
        );
    }
    lines
}

fn unshown_stats(compiler: &Compiler) -> Vec<Line> {
    let (game, named): (_, FxHashSet<Named>) = (compiler.game, compiler.named.iter().copied().collect());
    let unshown = game.scopes[CREATURE].stats.iter().filter(|stat| {
        let definition = game.scopes[CREATURE].slots[stat.slot].definition;
        [None, Some(stat.slot - game.definitions[definition].slot)]
            .iter()
            .all(|&position| !named.contains(&Named { definition, position }))
    });
    let nowhere = Span::default();
    unshown
        .map(|stat| Line {
            value: compiler.expr(Op::Slot(stat.slot), nowhere),
            label: Some(compiler.words(&stat.label, nowhere)),
            each: None,
            condition: None,
        })
        .collect()
}

/// Each part of a kind by name, with all of its stats and the names of its own parts.
fn part_line(compiler: &Compiler, part: ScopeId) -> Line {
    let expr = |op| compiler.expr(op, Span::default());
    let stats = compiler.game.scopes[part].stats.iter().map(|stat| {
        let label = Op::Words(format!("{} ", stat.key.replace('_', " ")).into());
        expr(Op::Text(vec![expr(label), expr(Op::SlotOf(Box::new(expr(Op::Local(0))), stat.slot))]))
    });
    let join = |items| expr(Op::Fold(Fold::Join(", ".into()), items));
    let inner_parts = compiler.game.scopes[part].parts.iter().map(|&inner| {
        let each = Loop { over: Over::Parts(expr(Op::Local(0)), inner), filter: None };
        join(Items::Each(Box::new(each), Box::new(expr(Op::Local(1)))))
    });
    let joined = join(Items::Listed(stats.chain(inner_parts).collect()));
    Line {
        value: expr(Op::Otherwise(Box::new([joined, expr(Op::Text(Vec::new()))]))),
        label: Some(expr(Op::Local(0))),
        each: Some(Loop { over: Over::Parts(expr(Op::Holder(0)), part), filter: None }),
        condition: None,
    }
}
