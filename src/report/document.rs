//! Headings, paragraphs and tables, as Markdown or HTML.

use crate::report::markdown::{at_line_start, code, inline, write_table};
use crate::report::names::Names;
use crate::report::page;
use crate::source::printable;
use crate::value::Number;
use maud::{Markup, html};

pub struct Document {
    pub(super) title: String,
    pub(super) about: String,
    pub(super) items: Vec<Item>,
}

pub(super) enum Item {
    /// With its depth, from 2 to 4.
    Heading(usize, String),
    Paragraph(Words),
    Table(Vec<String>, Vec<Vec<Words>>),
    List(Vec<Words>),
    /// Markdown leaves it out.
    Figure(Markup),
    /// Items that show when these words are opened. Markdown leaves it out.
    Folded(String, Vec<Item>),
}

#[derive(Clone)]
pub(super) enum Words {
    Text(String),
    /// What a designer would type.
    Code(String),
    Names(Names),
}

pub(super) fn text(words: impl ToString) -> Words {
    Words::Text(words.to_string())
}

impl Document {
    pub(super) fn new(title: &str, about: String) -> Self {
        Self { title: title.to_owned(), about, items: Vec::new() }
    }

    pub fn markdown(&self) -> String {
        let mut out = format!("# {}\n", inline(&self.title));
        let about = Some(Item::Paragraph(text(&self.about))).filter(|_| !self.about.is_empty());
        for item in
            about.iter().chain(&self.items).filter(|item| !matches!(item, Item::Figure(_) | Item::Folded(..)))
        {
            out.push('\n');
            match item {
                Item::Heading(depth, title) => out.extend([&"#".repeat(*depth), " ", &inline(title), "\n"]),
                Item::Paragraph(words) => out.extend([&at_line_start(words.markdown()), "\n"]),
                Item::List(lines) => {
                    lines.iter().for_each(|it| out.extend(["- ", &at_line_start(it.markdown()), "\n"]))
                }
                Item::Figure(_) | Item::Folded(..) => {}
                Item::Table(header, rows) => write_table(
                    &mut out,
                    header.iter().map(|heading| inline(heading)).collect(),
                    (0..header.len()).map(|column| if holds_numbers(rows, column) { "--:" } else { "---" }),
                    rows.iter().map(|row| row.iter().map(Words::markdown).collect()),
                ),
            }
        }
        out
    }

    pub fn html(&self) -> String {
        let body = html! {
            nav aria-label="Contents" { ul { @for (index, item) in self.items.iter().enumerate() {
                @if let Item::Heading(2, title) = item { li { a href={ "#part-" (index) } { (printable(title)) } } }
            } } }
            main.book { @for (index, item) in self.items.iter().enumerate() {
                "\n" (item.html(index))
            } }
        };
        page::opening(&self.title, &self.about) + &body.into_string() + "\n" + page::CLOSING
    }

    pub(super) fn heading(&mut self, depth: usize, title: &str) {
        self.items.push(Item::Heading(depth, title.to_owned()));
    }

    /// Adds a paragraph, unless it is empty.
    pub(super) fn say(&mut self, words: &str) {
        self.items.extend((!words.is_empty()).then(|| Item::Paragraph(text(words))));
    }

    /// Adds a table, without the columns that are empty in every row.
    pub(super) fn table(&mut self, header: &[impl ToString], mut rows: Vec<Vec<Words>>) {
        let mut header: Vec<String> = header.iter().map(ToString::to_string).collect();
        for column in (0..header.len()).rev() {
            if rows.iter().all(|row| row[column].as_str().is_empty()) {
                header.remove(column);
                rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        self.items.extend((!header.is_empty()).then_some(Item::Table(header, rows)));
    }
}

impl Item {
    fn html(&self, index: usize) -> Markup {
        html! { @match self {
            Item::Heading(2, title) => h2 id={ "part-" (index) } { (printable(title)) },
            Item::Heading(3, title) => h3 { (printable(title)) },
            Item::Heading(_, title) => h4 { (printable(title)) },
            Item::Paragraph(words) => p { (words.html()) },
            Item::List(lines) => ul { @for line in lines { li { (line.html()) } } },
            Item::Table(header, rows) => (html_table(header, rows)),
            Item::Figure(figure) => (figure),
            Item::Folded(words, items) => details { summary { (words) } @for item in items { (item.html(index)) } },
        } }
    }
}

impl Words {
    fn as_str(&self) -> &str {
        let (Self::Text(words) | Self::Code(words) | Self::Names(Names { shown: words, .. })) = self;
        words
    }

    fn markdown(&self) -> String {
        match self {
            Self::Code(words) if !words.is_empty() => code(words),
            Self::Names(names) => inline(&names.to_string()),
            _ => inline(self.as_str()),
        }
    }

    fn html(&self) -> Markup {
        match self {
            Self::Code(words) => html! { code { (printable(words)) } },
            Self::Text(words) => with_whole_figures(&printable(words)),
            Self::Names(Names { shown, more, folded }) => html! {
                (printable(shown))
                @if *more > 0 { " " details.names {
                    summary { "and " (more) " more" }
                    (printable(&folded.join(", ")))
                    @if *more > folded.len() { "…; --all shows the rest" }
                } }
            },
        }
    }
}

/// A browser would break a line inside `23-1/4`, which then reads as two numbers.
fn with_whole_figures(text: &str) -> Markup {
    let is_figure = |word: &str| {
        word.contains(['-', '/'])
            && word.trim_start_matches(['(', '+', '-']).starts_with(|c: char| c.is_ascii_digit())
    };
    html! { @for (index, word) in text.split(' ').enumerate() {
        @if index > 0 { " " }
        @if is_figure(word) { span.figure { (word) } } @else { (word) }
    } }
}

fn holds_numbers(rows: &[Vec<Words>], column: usize) -> bool {
    rows.iter().map(|row| row[column].as_str()).all(|cell| cell.is_empty() || cell.parse::<Number>().is_ok())
}

fn html_table(header: &[String], rows: &[Vec<Words>]) -> Markup {
    let numbers: Vec<Option<&str>> =
        (0..header.len()).map(|column| holds_numbers(rows, column).then_some("number")).collect();
    html! { div.table { table {
        thead { tr { @for (heading, class) in header.iter().zip(&numbers) { th class=[class] { (printable(heading)) } } } }
        tbody { @for row in rows {
            "\n" tr { @for (cell, class) in row.iter().zip(&numbers) { td class=[class] { (cell.html()) } } }
        } }
    } } }
}
