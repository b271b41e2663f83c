//! Keeps values as text in the kind of file that a template makes.

use super::values::Block;
use crate::report::json;
use crate::report::listing::spreadsheet_text;
use crate::report::markdown::{at_line_start, inline};
use crate::report::publish::{Card, Drawn, Medium};
use crate::source::{printable, printable_lines};
use minijinja::value::{Value, ValueKind};
use minijinja::{AutoEscape, Environment, Error, HtmlEscape, Output, State};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Html,
    Markdown,
    Wiki,
    Json,
    Csv,
    Latex,
    Text,
}

const ENDINGS: [(Kind, &[&str]); 6] = [
    (Kind::Html, &["html", "htm", "xhtml", "xml", "svg"]),
    (Kind::Markdown, &["md", "markdown"]),
    (Kind::Wiki, &["wiki", "mediawiki"]),
    (Kind::Json, &["json", "js", "yaml", "yml"]),
    (Kind::Csv, &["csv"]),
    (Kind::Latex, &["tex"]),
];

/// The ending of the files that a template makes: `html` for `cards.html.jinja`.
pub fn ending(template: &str) -> String {
    let name = template.to_lowercase();
    let own =
        [".jinja", ".jinja2", ".j2"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name);
    own.rsplit_once('.').map_or("txt", |(_, ending)| ending).to_owned()
}

impl Kind {
    pub fn of(template: &str) -> Self {
        let ending = ending(template);
        ENDINGS.iter().find(|(_, endings)| endings.contains(&&*ending)).map_or(Self::Text, |(kind, _)| *kind)
    }

    pub fn auto_escape(self) -> AutoEscape {
        match ENDINGS.iter().find(|(kind, _)| *kind == self) {
            Some((Self::Html, _)) => AutoEscape::Html,
            Some((_, endings)) => AutoEscape::Custom(endings[0].into()),
            None => AutoEscape::None,
        }
    }

    /// That of the template, or of the `autoescape` block, that is running.
    pub fn in_force(state: &State) -> Self {
        match state.auto_escape() {
            AutoEscape::Html => Self::Html,
            AutoEscape::Json => Self::Json,
            AutoEscape::Custom(ending) => Self::of(&format!(".{ending}")),
            _ => Self::Text,
        }
    }

    fn escape(self, text: &str) -> String {
        match self {
            Self::Html => HtmlEscape(&printable_lines(text)).to_string(),
            Self::Markdown => at_line_start(inline(text)).replace('"', "&quot;"),
            Self::Wiki => wiki(text),
            Self::Json => json_of(&text),
            Self::Csv => format!("\"{}\"", spreadsheet_text(text).replace('"', "\"\"")),
            Self::Latex => latex(text),
            Self::Text => printable_lines(text),
        }
    }
}

pub fn add_to(environment: &mut Environment) {
    // For a value that goes into another kind of file inside this one, as HTML does inside JSON.
    environment
        .add_filter("escape_as", |text: &str, ending: &str| Kind::of(&format!(".{ending}")).escape(text));
}

/// `document` is the kind of the outermost template. Markdown that is bound for a page gets its blocks as HTML.
pub fn write(out: &mut Output, kind: Kind, document: Kind, value: &Value) -> Result<(), Error> {
    let text = match (value.downcast_object_ref::<Block>(), value.as_str()) {
        (Some(block), _) => match (kind, document) {
            (Kind::Html, _) | (Kind::Markdown, Kind::Html) => drawn(block.card(), Medium::Html),
            (Kind::Markdown, _) => drawn(block.card(), Medium::Markdown),
            (Kind::Json, _) => json_of(value),
            (Kind::Wiki | Kind::Latex, _) => {
                lines(block.card()).iter().map(|line| kind.escape(line) + "\n\n").collect()
            }
            _ => kind.escape(&lines(block.card()).join("\n")),
        },
        (_, Some(text)) if value.is_safe() => text.to_owned(),
        _ if kind == Kind::Json => json_of(value),
        (_, Some(text)) => kind.escape(text),
        _ if value.is_none() || value.is_undefined() => String::new(),
        _ if value.is_number() => value.to_string(),
        _ if value.kind() == ValueKind::Bool => if value.is_true() { "yes" } else { "no" }.to_owned(),
        _ => kind.escape(&value.to_string()),
    };
    Ok(out.write_str(&text)?)
}

/// With an empty line on each side, which sets it apart from Markdown around it.
fn drawn(card: &Card, medium: Medium) -> String {
    match card.draw(medium) {
        Drawn::Flowing(text) => format!("\n{text}\n"),
        Drawn::Boxed(_) => String::new(),
    }
}

fn lines(card: &Card) -> Vec<String> {
    let sections = card.all_sections().map(|section| {
        let facts = section
            .facts
            .iter()
            .map(|it| format!("{} {}", it.label.as_deref().unwrap_or_default(), it.value).trim().to_owned());
        format!("{}: {}", section.title, facts.collect::<Vec<_>>().join(" · "))
    });
    [card.name.clone()].into_iter().chain(card.title.clone()).chain(sections).collect()
}

fn json_of(value: &impl serde::Serialize) -> String {
    let mut out = String::new();
    json::write(&mut out, value);
    out.replace('<', "\\u003c")
}

/// MediaWiki reads no markup in a character reference.
fn wiki(text: &str) -> String {
    let text = printable(text);
    let (text, mut escaped) = (text.trim(), String::new());
    for (at, c) in text.char_indices() {
        if "<>&\"'[]{}|=*#:;~_!".contains(c) || at == 0 && "-+".contains(c) {
            escaped += &format!("&#{};", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

fn latex(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '<' => "\\textless{}".to_owned(),
        '>' => "\\textgreater{}".to_owned(),
        '|' => "\\textbar{}".to_owned(),
        '[' | ']' => format!("{{{c}}}"),
        c => c.to_string(),
    };
    printable_lines(text).chars().map(escape).collect()
}
