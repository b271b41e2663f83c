//! The layout of a stat block, which every output format follows.

use super::compile::{Compiler, Local};
use super::declare::fill_pattern;
use super::{CREATURE, Collection, Expr, Fold, Items, Loop, Named, Op, ScopeId, Stat, Symbol, Type};
use crate::diagnostic::{Code, quote};
use crate::source::{Source, Span, title_case};
use crate::syntax::formula::{Name, Shape};
use crate::syntax::rules::{self, Content, Declaration, SectionStyle, Shown};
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
        layout.title = title.as_ref().map(|title| compiler.value(title, None)).or(layout.title);
        for written in sections {
            let section = layout.section(&written.title, written.style);
            for line in &written.lines {
                let lines = &mut layout.sections[section].lines;
                match &line.shown {
                    Shown::OtherStats => other_stats = Some((section, lines.len())),
                    Shown::Pattern(pattern) => lines.extend(pattern_lines(compiler, pattern, line)),
                    Shown::Formula(formula) => {
                        let (each, mut compiled) = compiler.maybe_within(line.each.as_ref(), |compiler| {
                            let value = compiler.value(formula, None);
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
        let is_named = |part: ScopeId| {
            compiler.references.iter().any(|it| matches!(it.symbol, Symbol::Part(named) if named == part))
        };
        for &part in compiler.game.scopes[CREATURE].parts.iter().filter(|&&part| !is_named(part)) {
            let section = layout.section(&title_case(&compiler.game.scopes[part].name), SectionStyle::List);
            layout.sections[section].lines.push(part_line(compiler, part));
        }
    }
    let lines = layout.sections.iter_mut().flat_map(|section| &mut section.lines);
    let shown = lines.flat_map(|line| [Some(&mut line.value), line.label.as_mut()]);
    shown.chain([layout.title.as_mut()]).flatten().for_each(skip_left_out);
    layout
}

/// Lets text and `join` take a stat that is left out as a blank, so that a broken creature still has a block.
fn skip_left_out(expr: &mut Expr) {
    expr.for_each_child_mut(&mut skip_left_out);
    let pieces = match &mut expr.op {
        Op::Text(pieces) | Op::Fold(Fold::Join(_), Items::Listed(pieces)) => &mut pieces[..],
        Op::Fold(Fold::Join(_), Items::Each(_, body)) => std::slice::from_mut(&mut **body),
        _ => &mut [],
    };
    for piece in pieces.iter_mut().filter(|piece| !matches!(piece.op, Op::Words(_))) {
        *piece = piece.with(Op::UnlessLeftOut(Box::new(piece.clone())));
    }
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
    let label = line.label.as_ref().map(|label| compiler.value(label, None));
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
    let Some((each, table)) =
        looped.filter(|(each, _)| each.filter.is_none() && each.last.is_none() && each.inner.is_none())
    else {
        let problem = Code::Syntax
            .says("a name with braces needs `for each` over a table")
            .at(compiler.place(pattern.span));
        compiler.problems.push(problem.help(
            "write it as in `show {realm}_size for each realm in realms`, and leave rows out with `when`",
        ));
        return Vec::new();
    };
    compiler.refer(Symbol::Table(table), each.collection.span);
    let mut lines = Vec::new();
    for &row in game.tables.rows_of(table) {
        let name = fill_pattern(&pattern.text, &game.tables.rows[row].name);
        let Some(stat) = game.scopes[CREATURE].stat(&name) else { continue };
        compiler.refer(Symbol::Definition(game.named_at(CREATURE, stat.slot)), pattern.span);
        compiler.locals.push(Local {
            fixed: Some(row.into()),
            ..Local::new(compiler.place(each.item.span), Type::Row(table))
        });
        let mut compiled = with_label(compiler, read_stat(compiler, stat, pattern.span), line);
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

fn read_stat(compiler: &Compiler, stat: &Stat, span: Span) -> Expr {
    compiler.expr(Op::Slot(stat.slot), compiler.game.definition_at(CREATURE, stat.slot).ty, span)
}

fn unshown_stats(compiler: &Compiler) -> Vec<Line> {
    let mut shown = FxHashSet::default();
    for reference in &compiler.references {
        if let Symbol::Definition(named) = reference.symbol {
            shown.insert(named);
        }
    }
    let unshown = compiler.game.scopes[CREATURE].stats.iter().filter(|stat| {
        let named = compiler.game.named_at(CREATURE, stat.slot);
        !shown.contains(&named) && !shown.contains(&Named { position: None, ..named })
    });
    let nowhere = Span::default();
    unshown
        .map(|stat| Line {
            value: read_stat(compiler, stat, nowhere),
            label: Some(compiler.words(&stat.label, nowhere)),
            each: None,
            condition: None,
        })
        .collect()
}

/// Each part of a kind by name, with all of its stats and the names of its own parts.
fn part_line(compiler: &Compiler, part: ScopeId) -> Line {
    let (game, nowhere) = (compiler.game, Span::default());
    let text = |op| compiler.expr(op, Type::Text, nowhere);
    let local = |index, scope| compiler.expr(Op::Local(index), Type::Instance(scope), nowhere);
    let stats = game.scopes[part].stats.iter().map(|stat| {
        let label = compiler.words(&format!("{} ", stat.key.replace('_', " ")), nowhere);
        let value = Op::SlotOf(Box::new(local(0, part)), stat.slot);
        text(Op::Text(vec![label, compiler.expr(value, game.definition_at(part, stat.slot).ty, nowhere)]))
    });
    let join = |items| text(Op::Fold(Fold::Join(", ".into()), items));
    let inner_parts = game.scopes[part].parts.iter().map(|&inner| {
        let each = Loop::over(Collection::Parts(local(0, part), inner));
        join(Items::Each(Box::new(each), Box::new(local(1, inner))))
    });
    let joined = join(Items::Listed(stats.chain(inner_parts).collect()));
    Line {
        value: text(Op::Otherwise(Box::new([joined, text(Op::Text(Vec::new()))]))),
        label: Some(local(0, part)),
        each: Some(Loop::over(Collection::Parts(compiler.instance_of(CREATURE, nowhere), part))),
        condition: None,
    }
}
