//! The templates of `docs/templates`, which are built in so that a designer can take a copy.

pub struct Example {
    pub name: &'static str,
    /// Each file's name and text. The template itself is first.
    pub files: &'static [(&'static str, &'static str)],
    /// The arguments that follow the template's name to use it.
    pub usage: &'static str,
}

macro_rules! files {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../../docs/templates/", $name)))),*]
    };
}

pub const EXAMPLES: [Example; 4] = [
    Example {
        name: "booklet",
        files: files!("booklet.html.jinja", "chapters.md.jinja", "cover.svg"),
        usage: "--layout players --hide-problems --output booklet.html",
    },
    Example {
        name: "cards",
        files: files!("cards.html.jinja"),
        usage: "--layout players --hide-problems --output cards.html",
    },
    Example { name: "wiki", files: files!("page.wiki.jinja"), usage: "--each --output pages" },
    Example { name: "foundry", files: files!("actor.json.jinja"), usage: "--each --output actors" },
];
