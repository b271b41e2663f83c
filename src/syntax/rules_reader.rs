//! Turns a rules file into declarations, going on after each mistake.

use super::formula::Name;
use super::formula_reader::{Read, Reader};
use super::grammar::{Children, Rule, Tree, parse, starts_declaration, with_room};
use super::rules::MAIN_LAYOUT;
use super::rules::{
    Category, Change, Check, Content, Declaration, Definition, Field, FieldKind, Keys, Line, Section,
    SectionStyle, Shown,
};
use super::words::unquote;
use crate::diagnostic::{Problem, Severity};
use crate::limits;
use crate::source::same_name;
use crate::source::{Source, Span};
use std::sync::Arc;

impl Declaration {
    /// Every declaration that can be read. Each other gives a problem, and the text that was skipped.
    pub fn parse_all(source: &Arc<Source>) -> (Vec<Self>, Vec<(Problem, &str)>) {
        let (mut declarations, mut problems, mut start) = (Vec::new(), Vec::new(), 0);
        let end = source.text().len();
        with_room(|| {
            while start < end && problems.len() < limits::PROBLEMS_PRINTED {
                let rest = &source.text()[start..];
                let up_to = |next: usize| &rest[..rest.len() - (end - next.min(end))];
                let mut reader = Reader::new(source);
                match parse(Rule::next_declaration, source, Span::new(start, end))
                    .map(|tree| Children::of(tree).take(Rule::declaration))
                {
                    Ok(None) => break,
                    Ok(Some(tree)) => {
                        start = reader.tight_span(&tree).end as usize;
                        match reader.declaration(tree) {
                            Ok(declaration) => declarations.push(declaration),
                            Err(problem) => problems.push((problem, up_to(start))),
                        }
                    }
                    Err(problem) => {
                        let fault = problem.place().map_or(start, |place| place.span.start as usize);
                        start = next_start(source, fault.max(first_word(source, start) + 1));
                        problems.push((problem, up_to(start)));
                    }
                }
            }
        });
        (declarations, problems)
    }
}

/// Where the declaration that follows `offset` starts, past blank lines and comments.
fn first_word(source: &Source, offset: usize) -> usize {
    let mut lines = source.text()[offset..].split(['\n', '\r']).map(str::trim_start);
    let line = lines.find(|line| !line.is_empty() && !line.starts_with('#'));
    line.map_or(offset, |line| Span::of(line, source.text()).start as usize)
}

/// The first line at or after `offset` that starts a declaration at the margin.
fn next_start(source: &Arc<Source>, offset: usize) -> usize {
    let lines =
        (source.line_of(offset)..=source.line_of(source.text().len())).map(|line| source.line_span(line));
    let mut later = lines.filter(|line| line.start as usize >= offset);
    later.find(|&line| starts_declaration(source.slice(line))).map_or(usize::MAX, |line| line.start as usize)
}

impl Reader<'_> {
    fn declaration(&mut self, tree: Tree) -> Read<Declaration> {
        let span = self.tight_span(&tree);
        let mut children = Children::of(tree);
        let mut change = match (children.skip_if(Rule::extend), children.skip_if(Rule::replace)) {
            (true, _) => Change::Extend,
            (_, true) => Change::Replace,
            _ => Change::Add,
        };
        let tree = children.required();
        let rule = tree.as_rule();
        let mut children = Children::of(tree);
        if children.skip_if(Rule::remove) {
            change = Change::Remove;
        }
        let shown = children.skip_if(Rule::shown);
        let keyword = children.required();
        let category = category(keyword.as_rule());
        let (name, content) = if rule == Rule::input {
            let field = Field { doc: self.doc_above(span), ..self.field(children.required())? };
            (field.name.clone(), Some(Content::Input { field, shown }))
        } else if category == Category::Builder {
            let (name, line) = self.builder_line(children, change == Change::Remove)?;
            (name, line.map(Content::Builder))
        } else {
            let name = match category {
                Category::Matchup | Category::Beginning => self.word(&keyword),
                Category::Layout => match children.take(Rule::text).map(|it| self.word(&it)) {
                    Some(name) if !same_name(&name.text, MAIN_LAYOUT) => name,
                    _ => self.word(&keyword),
                },
                _ => self.word(&children.required()),
            };
            let content = match category {
                _ if change == Change::Remove => None,
                Category::Grant => Some(grant(&name)),
                Category::Part | Category::Matchup => {
                    Some(self.nested(span, |reader| reader.content(keyword.as_rule(), children))?)
                }
                _ => Some(self.content(keyword.as_rule(), children)?),
            };
            (name, content)
        };
        Ok(Declaration {
            change,
            name,
            category,
            content,
            doc: self.doc_above(span),
            place: self.place(span),
        })
    }

    fn content(&mut self, keyword: Rule, mut children: Children) -> Read<Content> {
        Ok(match category(keyword) {
            Category::Table | Category::Input => Content::Table(self.fields(children.required())?),
            Category::Definition => Content::Definition(Definition {
                is_stat: keyword == Rule::stat,
                parameters: children.take(Rule::parameters).map(|tree| self.parameters(tree)),
                keys: children.take(Rule::keys).map(|tree| self.keys(tree)),
                formula: self.formula(children.second())?,
            }),
            Category::Part => Content::Part {
                phrase: children.take(Rule::phrase).map_or(Ok(Vec::new()), |tree| self.fields(tree))?,
                owners: children.take(Rule::owners).map_or(Vec::new(), |tree| {
                    Children::of(tree).all(Rule::name).map(|it| self.name(&it)).collect()
                }),
                once: children.skip_if(Rule::at_most_once),
                stacks: children.skip_if(Rule::stacks),
                body: self.body(children)?,
            },
            Category::Check => Content::Check(Check {
                severity: if keyword == Rule::error { Severity::Error } else { Severity::Warning },
                each: self.each(children.take(Rule::each))?,
                condition: self.formula(children.second())?,
                wording: self.wording(children.required())?,
            }),
            Category::Matchup => {
                Content::Matchup { each: self.each(children.take(Rule::each))?, body: self.body(children)? }
            }
            Category::Layout => {
                let like = children.after(Rule::like).map(|it| self.word(&it));
                children.required();
                let title = self.maybe(children.after(Rule::title))?;
                Content::Layout {
                    like,
                    title,
                    sections: children
                        .all(Rule::section)
                        .map(|tree| self.section(tree))
                        .collect::<Read<_>>()?,
                }
            }
            Category::Beginning => {
                let block = self.span(&children.required());
                Content::Beginning(Span { start: block.start + 1, end: block.end - 1 })
            }
            Category::Grant | Category::Builder => unreachable!("these are read with their names"),
            Category::PriceList => Content::PriceList {
                part: self.name(&children.second()),
                stats: children.all(Rule::name).map(|tree| self.name(&tree)).collect(),
            },
        })
    }

    fn body(&mut self, children: Children) -> Read<Vec<Declaration>> {
        children.all(Rule::declaration).map(|tree| self.declaration(tree)).collect()
    }

    fn fields(&mut self, tree: Tree) -> Read<Vec<Field>> {
        self.nested(self.span(&tree), |reader| {
            Children::of(tree).all(Rule::field).map(|tree| reader.field(tree)).collect()
        })
    }

    fn field(&mut self, tree: Tree) -> Read<Field> {
        let span = self.tight_span(&tree);
        let mut children = Children::of(tree);
        let name = self.name(&children.required());
        children.required();
        let optional = children.skip_if(Rule::optional);
        let kind = if let Some(columns) = children.after(Rule::table_) {
            FieldKind::Table(self.fields(columns)?)
        } else if let Some(table) = children.after(Rule::list_of) {
            FieldKind::ListOf(self.name(&table))
        } else {
            FieldKind::Named(self.name(&children.required()))
        };
        let of = children.after(Rule::of).map(|tree| self.name(&tree));
        let keys = children.take(Rule::keys).map(|tree| self.keys(tree));
        let default = self.maybe(children.after(Rule::equals))?;
        Ok(Field {
            name,
            optional,
            kind,
            of,
            keys,
            default,
            doc: self.doc_above(span),
            place: self.place(span),
        })
    }

    fn keys(&self, tree: Tree) -> Keys {
        let mut children = Children::of(tree);
        children.required();
        children.skip_if(Rule::each_);
        let (item, table) = (self.name(&children.required()), self.name(&children.second()));
        let except =
            std::iter::from_fn(|| children.after(Rule::except).or_else(|| children.after(Rule::comma)));
        Keys { item, table, except: except.map(|row| self.word(&row)).collect() }
    }

    fn parameters(&self, tree: Tree) -> Vec<(Name, Option<Name>)> {
        let parameters = Children::of(tree).all(Rule::parameter).map(Children::of);
        parameters
            .map(|mut it| (self.name(&it.required()), it.after(Rule::colon).map(|kind| self.name(&kind))))
            .collect()
    }

    fn section(&mut self, tree: Tree) -> Read<Section> {
        let mut children = Children::of(tree);
        let change = match (children.skip_if(Rule::remove), children.skip_if(Rule::replace)) {
            (true, _) => Change::Remove,
            (_, true) => Change::Replace,
            _ => Change::Add,
        };
        let style = match &*children.required().as_str().to_ascii_lowercase() {
            "list" => SectionStyle::List,
            "grid" => SectionStyle::Grid,
            _ => SectionStyle::Run,
        };
        let title = self.word(&children.required());
        Ok(Section {
            change,
            style,
            title,
            lines: children.all(Rule::shown_line).map(|tree| self.line(tree)).collect::<Read<_>>()?,
        })
    }

    fn line(&mut self, tree: Tree) -> Read<Line> {
        let mut children = Children::of(tree);
        let shown = children.second();
        Ok(Line {
            shown: match shown.as_rule() {
                Rule::other_stats => Shown::OtherStats,
                Rule::row_pattern => Shown::Pattern(self.name(&shown)),
                _ => Shown::Formula(self.formula(shown)?),
            },
            label: self.maybe(children.after(Rule::as_))?,
            each: self.each(children.take(Rule::each))?,
            condition: self.maybe(children.after(Rule::when))?,
        })
    }

    /// A name, bare or in quotes.
    fn word(&self, tree: &Tree) -> Name {
        let name = self.name(tree);
        if tree.as_rule() == Rule::text {
            Name { text: unquote(&name.text).into_owned(), ..name }
        } else {
            name
        }
    }

    fn doc_above(&self, span: Span) -> String {
        let line = self.source.line_of(span.start as usize);
        if !self
            .source
            .slice(Span { start: self.source.line_span(line).start, end: span.start })
            .chars()
            .all(char::is_whitespace)
        {
            return String::new();
        }
        let above = (0..line).rev().map(|line| self.source.slice(self.source.line_span(line)).trim());
        let mut lines: Vec<&str> = above.map_while(|line| line.strip_prefix("##")).map(str::trim).collect();
        lines.reverse();
        lines.join(" ")
    }
}

fn grant(path: &Name) -> Content {
    let (input, column) = path.text.split_once('.').unwrap_or_default();
    let (start, end) = (path.span.start as usize, path.span.end as usize);
    let name =
        |text: &str, start: usize| Name { text: text.to_owned(), span: Span::new(start, start + text.len()) };
    Content::Grant { input: name(input, start), column: name(column, end - column.len()) }
}

fn category(keyword: Rule) -> Category {
    match keyword {
        Rule::table_ => Category::Table,
        Rule::input_ => Category::Input,
        Rule::let_ | Rule::stat => Category::Definition,
        Rule::part_ => Category::Part,
        Rule::matchup_ => Category::Matchup,
        Rule::layout_ => Category::Layout,
        Rule::every_creature => Category::Beginning,
        Rule::builder_ => Category::Builder,
        Rule::grant_ => Category::Grant,
        Rule::price_list_ => Category::PriceList,
        _ => Category::Check,
    }
}
