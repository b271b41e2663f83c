//! Stat blocks as one HTML page, with an index.

use super::Card;
use crate::eval::Section;
use crate::report::page;
use crate::rulebook::Game;
use crate::source::{printable, sort_key};
use crate::syntax::rules::SectionStyle;
use maud::{Markup, html};
use std::borrow::Cow;

pub fn opening<'n>(
    title: &str,
    what_if: Option<&str>,
    games: &[&Game],
    names: impl Iterator<Item = Cow<'n, str>>,
) -> String {
    let mut names: Vec<(usize, Cow<str>)> = names.enumerate().collect();
    names.sort_by_cached_key(|(_, name)| sort_key(name));
    let index = html! {
        @if let Some(words) = what_if { p.what-if { (printable(words)) } }
        nav aria-label="Index" { ul {
            @for (member, name) in &names {
                li data-number=(member + 1) { a href={ "#" (anchor(*member)) } { (printable(name)) } } "\n"
            }
        } }
    };
    let titles: Vec<&str> = games.iter().map(|game| game.title()).collect();
    page::opening(title, &titles.join(", ")) + &index.into_string() + "\n<main class=\"creatures\">\n"
}

pub fn draw(card: &Card) -> String {
    let article = html! {
        article id=(anchor(card.member)) {
            h2 data-number=(card.member + 1) { (printable(&card.name)) }
            @if let Some(title) = &card.title { p { (printable(title)) } }
            @for section in &card.sections { (draw_section(section, false)) }
            @if let Some(problems) = &card.problems { (draw_section(problems, true)) }
        }
    };
    article.into_string() + "\n"
}

pub fn closing(credits: &[&str]) -> String {
    let footer =
        html! { @if !credits.is_empty() { footer { @for credit in credits { p { (printable(credit)) } } } } };
    format!("</main>\n{}\n", footer.into_string())
}

pub fn anchor(member: usize) -> String {
    format!("creature-{}", member + 1)
}

fn draw_section(section: &Section, is_problems: bool) -> Markup {
    let style = match section.style {
        SectionStyle::Run => "run",
        SectionStyle::List => "list",
        SectionStyle::Grid => "grid",
    };
    html! {
        "\n" section.(style).problems[is_problems] {
            h3 { (printable(&section.title)) } " "
            ul { @for fact in &section.facts {
                @let value = printable(&fact.value);
                li { @match fact.label.as_deref().map(printable) {
                    None => (value),
                    Some(label) if section.style == SectionStyle::List => { b { (label) } " " (value) }
                    Some(label) => { span { (label) } " " b { (value) } }
                } } " "
            } }
        }
    }
}
