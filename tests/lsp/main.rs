//! `statwright lsp`, with a small game of its own.

mod completion;
mod editor;
mod lookup;
mod problems;
mod protocol;
mod rename;
#[path = "../support/mod.rs"]
mod support;

use editor::{CURSOR, Editor, apply};
use serde_json::{Value, json};
use support::Sandbox;

const SCRIPT: &str = "a.creature";
const RULES: &str = "rules/zoo/zoo.rules";
const SIZES: &str = "rules/zoo/sizes.yaml";

const RULES_TEXT: &str = r#"## How big a beast is.
table sizes {
  health: integer
  flies: flag = no
  habitat: optional habitats
  bonus: integer for each s in stats = 0
}
table stats {}
table habitats {}

input size: sizes = Small
## The levels bought.
input stats: integer for each s in stats = 0
input level: integer = 1

## What it takes to fell it.
stat health = size.health + stats[Brawn] * level
stat cost = sum(t.cost for each t in trick)
let doubled(kind: sizes) = 2 * kind.health

## Something that it can do.
part trick(where_used: habitats, prey: sizes = Small) {
  input mastered: flag = no
  stat cost = if mastered and rounding == up then 2 else 1
}

## A beast has a most.
error too-tough when health > 20
  at stats
  "has {health} health"

every creature { level: 1 }
"#;
const SIZES_TEXT: &str =
    "Small: { health: 4 }\nExtra Large:\n  health: 10\n  habitat: Open Sea\n  aliases: [Big]\n";

fn zoo() -> Editor {
    Editor::start(zoo_files())
}

fn zoo_files() -> Sandbox {
    Sandbox::with(&[
        ("rules/zoo/game.yaml", "title: Zoo\n"),
        ("rules/zoo/stats.yaml", "- Brawn\n- Quick Wits\n"),
        ("rules/zoo/habitats.yaml", "- Forest\n- Open Sea\n"),
        (
            "rules/zoo/rulings.yaml",
            "rounding:\n  question: Which way?\n  options: [up, down]\n  answer: up\n",
        ),
        ("base.creature", "use zoo\narchetype \"Brute\" { stats { brawn: 3 } }\n"),
        (RULES, RULES_TEXT),
        (SIZES, SIZES_TEXT),
    ])
}

/// A script of one creature, whose entries are on line 2, counted from 0.
fn beast(entries: &str) -> String {
    format!("use zoo\ncreature \"Elk\" {{\n{entries}\n}}\n")
}

/// The rules, with a stretch of them written again.
fn rules_with(old: &str, new: &str) -> String {
    assert!(RULES_TEXT.contains(old));
    RULES_TEXT.replacen(old, new, 1)
}

#[test]
fn the_outline_holds_creatures_declarations_and_rows() {
    fn names(symbols: &Value) -> String {
        let name =
            |symbol: &Value| match symbol["children"].as_array().filter(|children| !children.is_empty()) {
                Some(_) => format!("{}({})", symbol["name"].as_str().unwrap(), names(&symbol["children"])),
                None => symbol["name"].as_str().unwrap().to_owned(),
            };
        symbols.as_array().unwrap().iter().map(name).collect::<Vec<_>>().join(", ")
    }
    let mut editor = zoo();
    let script = "use zoo\narchetype \"A\" {}\ncreature \"B\" extends \"A\" {\n  size: \ncreature";
    let outline = editor.at("documentSymbol", SCRIPT, script);
    assert_eq!((&*names(&outline), &outline[1]["detail"]), ("A, B", &json!("extends A")));
    assert_eq!(names(&editor.at("documentSymbol", SCRIPT, "use zoo\ncreature")), "(no name)");
    assert_eq!(names(&editor.at("documentSymbol", SIZES, SIZES_TEXT)), "Small, Extra Large");
    assert_eq!(
        names(&editor.at("documentSymbol", RULES, RULES_TEXT)),
        "sizes(health, flies, habitat, bonus), stats, habitats, size, stats, level, health, cost, doubled, \
         trick(mastered, cost), too-tough, every creature"
    );
}

#[test]
fn formatting_edits_only_a_file_that_can_be_parsed() {
    let mut editor = zoo();
    let mut format = |text: &str| {
        let mut params = editor.write(SCRIPT, text);
        params["options"] = json!({ "tabSize": 8, "insertSpaces": false });
        editor.ask("textDocument/formatting", params)
    };
    let untidy = "use zoo\r\ncreature \"🦌\"{level:2}";
    assert_eq!(apply(untidy, &format(untidy)[0]), "use zoo\r\ncreature \"🦌\" { level: 2 }\r\n");
    assert_eq!(apply(&beast("level :2"), &format(&beast("level :2"))[0]), beast("  level: 2"));
    assert_eq!(format(&beast("  level: 2")), json!([]));
    assert_eq!(format("creature   \"A\" {"), Value::Null);
}

#[test]
fn a_wrong_request_gets_an_error_and_the_server_goes_on() {
    let mut editor = zoo();
    let code = |response: lsp_server::Response| response.response_result.unwrap_err().code;
    assert_eq!(code(editor.request("textDocument/codeLens", json!({}))), -32601);
    assert_eq!(code(editor.request("textDocument/hover", json!({}))), -32602);
    editor.tell("textDocument/didOpen", json!({}));
    let mut params = editor.write(SCRIPT, &beast(""));
    params["position"] = json!({ "line": 99, "character": 99 });
    assert_eq!(editor.ask("textDocument/hover", params), Value::Null);
    assert!(editor.log[0].starts_with("cannot read textDocument/didOpen"));
}

#[test]
fn the_server_ends_when_its_input_does() {
    Sandbox::new().run(&["lsp", "--stdio"]).ends_with(2).says("the language server stopped");
}

#[test]
fn every_keystroke_of_typing_a_file_is_answered() {
    let script = "use zoo\r\nimport \"base.creature\"\ncreature “É🦌” extends \"Brute\" { # é\n  size: Big, level: = max(1, \
                  stats[Brawn])\n  trick \"T\": Open Sea (Extra Large) { expect { cost: 1 } }\n  without trick: Forest\n  \
                  waive: too-tough { reason: \"é\" }\n}";
    let rule = "\nextend part trick {\n  let é(a: sizes) = \"{a.bonus[Brawn]}\" # é\n}\nevery creature { size: Big }";
    let row = "Ünï: { health: \"= max(1, level)\", bonus: { brawn: = size.health }, aliases: [É] } # é\r\n";
    let mut editor = zoo();
    for (name, saved, typed) in
        [(SCRIPT, "", script), (SIZES, SIZES_TEXT, row), ("rules/zoo/more.rules", "", rule)]
    {
        for (offset, _) in typed.char_indices().filter(|&(offset, _)| !typed[..offset].ends_with('\r')) {
            let (before, after) = typed.split_at(offset);
            for text in [format!("{saved}{before}{CURSOR}"), format!("{saved}{before}{CURSOR}{after}")] {
                let params = editor.write(name, &text);
                for method in ["completion", "hover"] {
                    let answer = editor.ask(&format!("textDocument/{method}"), params.clone());
                    // Editors drop a choice unless its range is on the cursor's line, and holds the cursor.
                    for range in
                        answer.as_array().into_iter().flatten().map(|item| &item["textEdit"]["range"])
                    {
                        let [start, cursor, end] = [&range["start"], &params["position"], &range["end"]]
                            .map(|at| (at["line"].as_u64(), at["character"].as_u64()));
                        assert!(start <= cursor && cursor <= end && start.0 == end.0, "{text}");
                    }
                }
            }
        }
        editor.close(name);
    }
}
