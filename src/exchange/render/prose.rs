//! Markdown as HTML, with its pictures inside it, so that a booklet is one file.

use super::Assets;
use super::errors::fail;
use super::escape::ending;
use crate::diagnostic::{Code, Problem, quote};
use crate::source::NameMap;
use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::value::Value;
use minijinja::{Environment, Error};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::sync::Arc;

const PICTURES: [(&str, &str); 7] = [
    ("png", "png"),
    ("jpg", "jpeg"),
    ("jpeg", "jpeg"),
    ("gif", "gif"),
    ("webp", "webp"),
    ("avif", "avif"),
    ("svg", "svg+xml"),
];

struct Heading {
    level: usize,
    id: String,
    title: String,
}

pub fn add_to(environment: &mut Environment, assets: Assets) {
    let files = Arc::clone(&assets);
    environment.add_function("picture", move |name: &str| picture(&files, name).map_err(fail));
    environment.add_filter("markdown", move |text: Value| html(&text, &assets));
    environment.add_filter("headings", |text: &str| {
        let entry = |Heading { level, id, title }| {
            Value::from_pairs([("level", Value::from(level)), ("id", id.into()), ("title", title.into())])
        };
        parse(text).1.into_iter().map(entry).collect::<Value>()
    });
}

/// A template's own Markdown may hold HTML and pictures. In a value, such as a creature's notes, they stay text.
fn html(text: &Value, assets: &Assets) -> Result<Value, Error> {
    let (written, is_own) = (text.as_str().unwrap_or_default(), text.is_safe());
    let mut events = Vec::new();
    for event in parse(written).0 {
        events.push(match event {
            Event::Html(text) | Event::InlineHtml(text) if !is_own => Event::Text(text),
            Event::Start(Tag::Image { .. } | Tag::Link { .. }) | Event::End(TagEnd::Image | TagEnd::Link)
                if !is_own =>
            {
                continue;
            }
            Event::Start(Tag::Heading { level, .. }) if !is_own => {
                Event::Start(Tag::Heading { level, id: None, classes: Vec::new(), attrs: Vec::new() })
            }
            Event::Start(Tag::Image { link_type, dest_url, title, id }) if !dest_url.starts_with("data:") => {
                let dest_url = picture(assets, &dest_url.replace("%20", " ")).map_err(fail)?.into();
                Event::Start(Tag::Image { link_type, dest_url, title, id })
            }
            event => event,
        });
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    Ok(Value::from_safe_string(html))
}

/// Each heading is given an id, so that a table of contents can link to it.
fn parse(text: &str) -> (Vec<Event<'_>>, Vec<Heading>) {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_SMART_PUNCTUATION
        | Options::ENABLE_HEADING_ATTRIBUTES;
    let mut events: Vec<Event> = Parser::new_ext(text, options).collect();
    let (mut headings, mut taken) = (Vec::new(), NameMap::default());
    for start in 0..events.len() {
        let [Event::Start(Tag::Heading { level, id, .. }), rest @ ..] = &mut events[start..] else {
            continue;
        };
        let inside = rest.iter().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
        let words = inside.filter_map(|event| {
            if let Event::Text(text) | Event::Code(text) = event { Some(&**text) } else { None }
        });
        let title: String = words.collect();
        let slug = super::file_stem(&title);
        let count = taken.get(&slug).unwrap_or(0) + 1;
        taken.insert(&slug, count);
        let id = id.get_or_insert_with(|| if count == 1 { slug } else { format!("{slug}_{count}") }.into());
        headings.push(Heading { level: *level as usize, id: id.to_string(), title });
    }
    (events, headings)
}

fn picture(assets: &Assets, name: &str) -> Result<String, Problem> {
    let Some((_, kind)) = PICTURES.iter().find(|(known, _)| *known == ending(name) && !name.contains("://"))
    else {
        let problem = Code::File.says(format!("{} is not a picture file", quote(name)));
        return Err(problem.help("save it beside the template, as .png, .jpg, .gif, .webp, .avif or .svg"));
    };
    Ok(format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(assets(name)?)))
}
