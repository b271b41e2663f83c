//! A stat block for Obsidian's Fantasy Statblocks plug-in.
//!
//! The plug-in's basic layout works out one game's numbers by itself, so every section is given
//! as a trait, which it shows as written. It reads a `desc` as Markdown, and a `name` as plain text.

use super::Card;
use super::markdown::{item, run};
use crate::report::markdown::{at_line_start, entities};
use crate::source::printable;
use crate::syntax::rules::SectionStyle;

/// What the plug-in takes for a link or an escape, anywhere in the block, even inside YAML's quotes.
const PAIRS: [(&str, &str); 4] = [("[", "["), ("]", "("), ("\\", "#"), ("<", "STATBLOCK")];
const WORD_JOINER: &str = "\u{2060}";

pub fn draw(card: &Card) -> String {
    let mut out =
        format!("```statblock\nlayout: Basic 5e Layout\ndice: false\nname: {}\n", plain(&card.name));
    out.extend(card.title.iter().map(|title| format!("type: {}\n", plain(title))));
    for (index, section) in card.all_sections().enumerate() {
        let facts = match section.style {
            SectionStyle::Run | SectionStyle::Grid => at_line_start(run(&section.facts, entities)),
            SectionStyle::List => {
                section.facts.iter().map(|fact| item(fact, "**", entities)).collect::<Vec<_>>().join("<br>")
            }
        };
        out.push_str(if index == 0 { "traits:\n" } else { "" });
        out.push_str(&format!("  - name: {}\n    desc: {}\n", plain(&section.title), quoted(&facts)));
    }
    out + "```\n\n"
}

fn plain(text: &str) -> String {
    let mut text = printable(text).into_owned();
    for (first, second) in PAIRS {
        let pair = [first, second].concat();
        // `[[[` holds two pairs, and one pass finds only the first.
        while text.contains(&pair) {
            text = text.replace(&pair, &[first, WORD_JOINER, second].concat());
        }
    }
    quoted(&text)
}

/// YAML reads JSON's strings. No backtick is left to end the fence, and nothing invisible to puzzle an editor.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('`', "\\u0060").replace(WORD_JOINER, "\\u2060")
}
