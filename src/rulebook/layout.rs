//! The layouts of a stat block, which every output format follows.

use super::compile::{Compiler, Local};
use super::declare::fill_pattern;
use super::{CREATURE, Collection, Expr, Fold, Game, Items, Loop, Named, Op, ScopeId, Stat, Symbol, Type};
use crate::diagnostic::{Code, Problem, quote};
use crate::limits;
use crate::source::{NameMap, Source, Span, same_name, title_case};
use crate::syntax::formula::{Name, Shape};
use crate::syntax::rules::{self, Change, Content, Declaration, MAIN_LAYOUT, SectionStyle, Shown};
use rustc_hash::FxHashSet;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The line under the creature's name.
    pub title: Option<Expr>,
    pub sections: Vec<Section>,
    /// Why an inherited layout cannot be used under these house rules.
    misfit: Option<Problem>,
}

#[derive(Clone, Debug)]
pub struct Section {
    pub title: String,
    pub style: SectionStyle,
    pub lines: Vec<Line>,
}

/// One fact, or one for each item of a loop. A fact with no value is left out.
#[derive(Clone, Debug)]
pub struct Line {
    pub value: Expr,
    pub label: Option<Expr>,
    pub each: Option<Loop>,
    pub condition: Option<Expr>,
}

/// A layout while its declarations are applied.
#[derive(Clone, Default)]
struct Draft {
    layout: Layout,
    /// The title of the section that has `show other stats`, and the line's place in it.
    other_stats: Option<(String, usize)>,
    /// All that its lines name, or named before their section was removed.
    named: Vec<Symbol>,
    /// The titles of the sections that were removed. A layout that is like it may remove them again.
    removed: Vec<String>,
    /// Why it no longer suits the game, now that house rules have changed that.
    misfit: Option<Problem>,
}

/// Compiles the main layout, and the others after their names. A game with no main one shows everything.
pub(super) fn compile(
    compiler: &mut Compiler,
    declarations: &[&Declaration],
) -> (Layout, Vec<(String, Layout)>) {
    let mut waiting: Vec<(&str, Vec<&Declaration>)> = vec![(MAIN_LAYOUT, Vec::new())];
    let mut positions = NameMap::default();
    positions.insert("layout", 0);
    for &declaration in declarations {
        let position = positions.get(&declaration.name.text).unwrap_or(waiting.len());
        if position == waiting.len() {
            positions.insert(&declaration.name.text, position);
            waiting.push((&declaration.name.text, Vec::new()));
        }
        waiting[position].1.push(declaration);
    }
    if let Some((_, extra)) = waiting.get(limits::LAYOUTS) {
        let problem = Code::TooLarge.says(format!("a game has at most {} layouts", limits::LAYOUTS));
        compiler.problems.push(problem.at(extra[0].name_place()));
        return Default::default();
    }
    let mut drafts: Vec<(&str, Draft)> = Vec::new();
    while !waiting.is_empty() {
        let model = |like: &Name| drafts.iter().find(|(name, _)| same_name(name, &like.text));
        let ready =
            waiting.iter().position(|(_, own)| model_of(own).is_none_or(|like| model(like).is_some()));
        let (name, own) = waiting.remove(ready.unwrap_or(0));
        let mut draft = Draft::default();
        match model_of(&own).map(|like| (like, model(like))) {
            Some((_, Some((_, model)))) => draft = model.clone(),
            Some((like, None)) => {
                compiler.move_to(&own[0].place.source);
                let problem = Code::UnknownName
                    .says(format!("there is no layout {} for this one to start from", quote(&like.text)));
                compiler.problems.push(
                    problem
                        .at(compiler.place(like.span))
                        .suggest(&like.text, drafts.iter().map(|(name, _)| name)),
                );
                continue;
            }
            None if own.is_empty() => {
                draft.layout.section("Stats", SectionStyle::Run);
                draft.other_stats = Some(("Stats".to_owned(), 0));
            }
            None => {}
        }
        for declaration in own {
            let known = compiler.problems.len();
            draft.apply(compiler, declaration);
            // House rules need not mend a layout that they never use.
            let mut own_files = compiler.game.folders.last().into_iter().flat_map(|folder| &folder.files);
            let is_own = own_files.any(|(_, file)| Arc::ptr_eq(file, &declaration.place.source));
            if name != MAIN_LAYOUT && !is_own {
                let first = compiler.problems.drain(known..).find(Problem::is_fatal);
                draft.misfit = draft.misfit.or(first);
            }
        }
        drafts.push((name, draft));
    }
    let mut layouts: Vec<_> =
        drafts.into_iter().map(|(name, draft)| (name.to_owned(), draft.finish(compiler))).collect();
    let main = layouts.extract_if(.., |(name, _)| name == MAIN_LAYOUT).next();
    (main.unwrap_or_default().1, layouts)
}

fn model_of<'d>(declarations: &[&'d Declaration]) -> Option<&'d Name> {
    if let Some(Content::Layout { like, .. }) = &declarations.first()?.content { like.as_ref() } else { None }
}

impl Draft {
    fn apply(&mut self, compiler: &mut Compiler, declaration: &Declaration) {
        let Some(Content::Layout { like, title, sections }) = &declaration.content else { return };
        let known = compiler.references.len();
        compiler.move_to(&declaration.place.source);
        if let Some(like) = like
            && declaration.change == Change::Extend
        {
            let problem = Code::Syntax
                .says("`extend` only changes what is inside braces")
                .at(compiler.place(like.span));
            compiler.problems.push(problem.help("use `replace` to start from another layout"));
        }
        if let Some(title) = title {
            self.layout.title = Some(compiler.value(title, None));
        }
        for written in sections {
            if written.change != Change::Add {
                self.clear(compiler, written);
            }
            if written.change != Change::Remove {
                self.add_lines(compiler, written);
            }
        }
        self.named.extend(compiler.references[known..].iter().map(|reference| reference.symbol.clone()));
    }

    /// Removes a section, or empties one that is to be replaced in its place.
    fn clear(&mut self, compiler: &mut Compiler, written: &rules::Section) {
        let (sections, title) = (&mut self.layout.sections, &written.title);
        let Some(position) = sections.iter().position(|section| same_name(&section.title, &title.text))
        else {
            if self.removed.iter().any(|removed| same_name(removed, &title.text)) {
                return;
            }
            let problem =
                Code::UnknownName.says(format!("this layout has no section called {}", quote(&title.text)));
            let titles = sections.iter().map(|section| &section.title);
            return compiler
                .problems
                .push(problem.at(compiler.place(title.span)).suggest(&title.text, titles));
        };
        let old = sections.remove(position);
        self.other_stats.take_if(|(title, _)| *title == old.title);
        self.removed.push(old.title);
        if written.change == Change::Replace {
            sections.insert(
                position,
                Section { title: title.text.clone(), style: written.style, lines: Vec::new() },
            );
        }
    }

    fn add_lines(&mut self, compiler: &mut Compiler, written: &rules::Section) {
        let section = self.layout.section(&written.title.text, written.style);
        let lines = &mut self.layout.sections[section].lines;
        for line in &written.lines {
            match &line.shown {
                Shown::OtherStats => self.other_stats = Some((written.title.text.clone(), lines.len())),
                Shown::Pattern(pattern) => lines.extend(pattern_lines(compiler, pattern, line)),
                Shown::Formula(formula) => {
                    let (each, mut compiled) = compiler.maybe_within(line.each.as_ref(), |compiler| {
                        let value = compiler.value(formula, None);
                        with_label(compiler, value, line)
                    });
                    if let (Shape::Name(name), None, None) = (&formula.shape, &compiled.label, &each) {
                        let stat = compiler.game.scopes[CREATURE].stat(name);
                        let label = stat.map_or_else(|| title_case(name), |stat| stat.label.clone());
                        compiled.label = Some(compiler.words(&label, formula.span));
                    }
                    lines.push(Line { each, ..compiled });
                }
            }
        }
    }

    fn finish(self, compiler: &mut Compiler) -> Layout {
        let Self { mut layout, other_stats, named, misfit, .. } = self;
        if misfit.is_some() {
            return Layout { misfit, ..Layout::default() };
        }
        if let Some((title, position)) = other_stats {
            compiler.move_to(&Source::new("the layout", ""));
            let section = layout.section(&title, SectionStyle::Run);
            layout.sections[section].lines.splice(position..position, unshown_stats(compiler, &named));
            let is_named =
                |part: ScopeId| named.iter().any(|it| matches!(*it, Symbol::Part(named) if named == part));
            for &part in compiler.game.scopes[CREATURE].parts.iter().filter(|&&part| !is_named(part)) {
                let section =
                    layout.section(&title_case(&compiler.game.scopes[part].name), SectionStyle::List);
                layout.sections[section].lines.push(part_line(compiler, part));
            }
        }
        let lines = layout.sections.iter_mut().flat_map(|section| &mut section.lines);
        let shown = lines.flat_map(|line| [Some(&mut line.value), line.label.as_mut()]);
        shown.chain([layout.title.as_mut()]).flatten().for_each(skip_left_out);
        layout
    }
}

impl Game {
    pub(crate) fn layout_called(&self, name: &str) -> Result<&Layout, Problem> {
        let named = self.named_layouts.iter().map(|(name, layout)| (name.as_str(), layout));
        let all = [(MAIN_LAYOUT, &self.layout)].into_iter().chain(named);
        let (_, layout) = all.clone().find(|(known, _)| same_name(known, name)).ok_or_else(|| {
            let problem =
                Code::UnknownName.says(format!("{} has no layout called {}", self.name(), quote(name)));
            problem.suggest(name, all.map(|(name, _)| name))
        })?;
        let advice = || {
            format!(
                "{} has changed what this layout needs; write `replace layout \"{name}\"` there",
                self.name()
            )
        };
        layout.misfit.as_ref().map_or(Ok(layout), |misfit| Err(misfit.clone().help(advice())))
    }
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

fn unshown_stats(compiler: &Compiler, named: &[Symbol]) -> Vec<Line> {
    let mut shown = FxHashSet::default();
    for symbol in named {
        if let Symbol::Definition(named) = *symbol {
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
