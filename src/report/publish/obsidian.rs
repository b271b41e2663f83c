//! A stat block for Obsidian's Fantasy Statblocks plug-in.
//!
//! The plug-in's basic layout works out one game's numbers by itself, so every section is given
//! as a trait, which it shows as written. It reads a trait's `name` and `desc` as Markdown, and the
//! creature's `name` and `type` as plain text.

use super::Card;
use super::markdown::{item, run};
use crate::report::markdown::{at_line_start, entities};
use crate::source::printable;
use crate::syntax::rules::SectionStyle;
use rustc_hash::FxHashMap;

/// What the plug-in takes for a link or an escape, anywhere in the block, even inside YAML's quotes.
const PAIRS: [(&str, &str); 4] = [("[", "["), ("]", "("), ("\\", "#"), ("<", "STATBLOCK")];
const WORD_JOINER: &str = "\u{2060}";

pub fn draw(card: &Card) -> String {
    let mut out =
        format!("```statblock\nlayout: Basic 5e Layout\ndice: false\nname: {}\n", plain(&card.name));
    out.extend(card.title.iter().map(|title| format!("type: {}\n", plain(title))));
    for (index, (name, desc)) in traits(card).iter().enumerate() {
        out.push_str(if index == 0 { "traits:\n" } else { "" });
        out.push_str(&format!("  - name: {}\n    desc: {}\n", quoted(name), quoted(&desc.join("<br>"))));
    }
    out + "```\n\n"
}

/// Each title with its lines. The plug-in keeps one trait of each name, so sections that share a title are joined.
fn traits(card: &Card) -> Vec<(String, Vec<String>)> {
    let (mut traits, mut positions) = (Vec::new(), FxHashMap::default());
    for section in card.all_sections() {
        let position = *positions.entry(at_line_start(entities(&section.title))).or_insert_with_key(|name| {
            traits.push((name.clone(), Vec::new()));
            traits.len() - 1
        });
        let lines = &mut traits[position].1;
        match section.style {
            SectionStyle::Run | SectionStyle::Grid => {
                lines.push(at_line_start(run(&section.facts, entities)))
            }
            SectionStyle::List => lines.extend(section.facts.iter().map(|fact| item(fact, "**", entities))),
        }
    }
    traits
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
