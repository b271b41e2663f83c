//! The frame of a self-contained HTML page, which loads nothing and runs nothing.

use crate::source::printable;
use maud::{DOCTYPE, PreEscaped, html};

pub const CLOSING: &str = "</body>\n</html>\n";

/// The page up to the end of its heading.
pub fn opening(title: &str, about: &str) -> String {
    let title = printable(title);
    let start = html! {
        (DOCTYPE) (PreEscaped("\n<html lang=\"en\">\n"))
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
            title { (title) }
            style { "\n" (PreEscaped(include_str!("page.css"))) }
        }
        (PreEscaped("\n<body>\n"))
        header { h1 { (title) } @if !about.is_empty() { p { (printable(about)) } } }
    };
    start.into_string() + "\n"
}
