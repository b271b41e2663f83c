//! Headings, paragraphs and tables, as Markdown or HTML.

use crate::report::markdown::{at_line_start, code, inline, write_table};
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
    /// Markdown leaves it out.
    Figure(Markup),
}

#[derive(Clone)]
pub(super) enum Words {
    Text(String),
    /// What a designer would type.
    Code(String),
}

pub(super) fn text(words: impl ToString) -> Words {
    Words::Text(words.to_string())
}

impl Document {
    pub fn markdown(&self) -> String {
        let mut out = format!("# {}\n", inline(&self.title));
        let about = Some(Item::Paragraph(text(&self.about))).filter(|_| !self.about.is_empty());
        for item in about.iter().chain(&self.items).filter(|item| !matches!(item, Item::Figure(_))) {
            out.push('\n');
            match item {
                Item::Heading(depth, title) => out.extend([&"#".repeat(*depth), " ", &inline(title), "\n"]),
                Item::Paragraph(words) => out.extend([&at_line_start(words.markdown()), "\n"]),
                Item::Figure(_) => {}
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
                "\n" @match item {
                    Item::Heading(2, title) => h2 id={ "part-" (index) } { (printable(title)) },
                    Item::Heading(3, title) => h3 { (printable(title)) },
                    Item::Heading(_, title) => h4 { (printable(title)) },
                    Item::Paragraph(words) => p { (words.html()) },
                    Item::Table(header, rows) => (html_table(header, rows)),
                    Item::Figure(figure) => (figure),
                }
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

impl Words {
    fn as_str(&self) -> &str {
        let (Self::Text(words) | Self::Code(words)) = self;
        words
    }

    fn markdown(&self) -> String {
        match self {
            Self::Code(words) if !words.is_empty() => code(words),
            _ => inline(self.as_str()),
        }
    }

    fn html(&self) -> Markup {
        match self {
            Self::Code(words) => html! { code { (printable(words)) } },
            Self::Text(words) => html! { (printable(words)) },
        }
    }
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
