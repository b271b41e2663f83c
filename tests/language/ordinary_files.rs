//! Files as people save, type and paste them read like clean ones.

use crate::support::Sandbox;
use crate::{game, shown};
use serde_json::json;

const RULES: &str = "## Gear.\ntable gear {\n  unit_cost: number\n  label: text\n}\ninput pick: gear\ninput change: number\nstat total = pick.unit_cost * 2 - 1 + change\nstat said = \"is {pick.label}\" when total > -9\n";
const TABLE: &str = "# Prices.\n\"Hunter's Axe\":\n  unit cost: -1 1/2\n  label: \"sharp, old\"\n";
const SCRIPT: &str =
    "creature \"It\" {\n  pick: Hunter's Axe # the old one\n  change: -1 1/4\n  notes: \"a, b\"\n}\n";

fn curly(text: &str) -> String {
    let quoted = text
        .split('"')
        .enumerate()
        .map(|(index, part)| if index % 2 == 1 { format!("“{part}”") } else { part.to_owned() });
    quoted.collect::<String>().replace('\'', "’")
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

type Variant = (&'static str, fn(&str) -> Vec<u8>);

const VARIANTS: [Variant; 15] = [
    ("byte-order mark", |text| format!("\u{FEFF}{text}").into()),
    ("UTF-16 LE", |text| utf16(text, u16::to_le_bytes)),
    ("UTF-16 BE", |text| utf16(text, u16::to_be_bytes)),
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("no last line end", |text| text.trim_end().into()),
    ("spaces at line ends", |text| text.replace('\n', " \t\n\n").into()),
    ("tab indents", |text| text.replace("  ", "\t").into()),
    ("tabs after colons", |text| text.replace(": ", ":\t").into()),
    ("non-breaking spaces", |text| {
        text.replace("  ", "\u{A0} ")
            .replace(": ", ":\u{A0}")
            .replace("1 1", "1\u{A0}1")
            .replace(" = ", "\u{A0}=\u{A0}")
            .into()
    }),
    ("curly quotes", |text| curly(text).into()),
    ("minus signs", |text| text.replace('-', "−").into()),
    ("en dashes", |text| text.replace('-', "–").into()),
    ("fraction signs", |text| text.replace(" 1/2", "½").replace(" 1/4", " ¼").into()),
    ("capitals", |text| {
        text.split('"')
            .enumerate()
            .map(|(index, part)| if index % 2 == 0 { part.to_uppercase() } else { part.to_owned() })
            .collect::<Vec<_>>()
            .join("\"")
            .into()
    }),
];

#[test]
fn each_variant_of_each_kind_of_file_reads_alike() {
    for file in ["test.creature", "rules/g/main.rules", "rules/g/gear.yaml"] {
        for (name, vary) in VARIANTS {
            let sandbox = game(RULES, &[("gear.yaml", TABLE)], SCRIPT);
            sandbox.write(file, vary(&sandbox.read(file)));
            let run = sandbox.run(&["show", "--format", "json"]);
            let it = &run.json()["creatures"][0];
            assert_eq!(
                (&it["stats"], &it["notes"]),
                (&json!({"total": "-21/4", "said": "is sharp, old"}), &json!("a, b")),
                "{name} in {file}: {}",
                run.text()
            );
        }
    }
}

#[test]
fn every_spelling_of_a_number_reads_alike_everywhere() {
    let spellings = [
        ("+3", json!(3)),
        ("007", json!(7)),
        ("3.0", json!(3)),
        ("3.", json!(3)),
        (".5", json!("1/2")),
        ("0.10", json!("1/10")),
        ("-0.25", json!("-1/4")),
        ("14/16", json!("7/8")),
        ("7 / 8", json!("7/8")),
        ("7⁄8", json!("7/8")),
        ("1-3/8", json!("11/8")),
        ("1 3/8", json!("11/8")),
        ("1⅜", json!("11/8")),
        ("-1-1/4", json!("-5/4")),
        ("−1–1/4", json!("-5/4")),
        ("-0-1/4", json!("-1/4")),
        ("-½", json!("-1/2")),
        ("12.5%", json!("1/8")),
    ];
    let rows: String =
        spellings.iter().enumerate().map(|(row, (text, _))| format!("R{row}: {{ n: {text} }}\n")).collect();
    let creatures: String = spellings
        .iter()
        .enumerate()
        .map(|(row, (text, _))| format!("creature \"{row}\" {{ row: R{row}, own: {text} }}\n"))
        .collect();
    let sandbox = game(
        "table t { n: number }\ninput row: t\nshown input own: number\nstat cell = row.n",
        &[("t.yaml", &rows)],
        &creatures,
    );
    let all = sandbox.run(&["show", "--format", "json"]).ends_with(0).json();
    for (row, (text, value)) in spellings.iter().enumerate() {
        assert_eq!(all["creatures"][row]["stats"], json!({"own": value, "cell": value}), "{text}");
    }
}

#[test]
fn a_number_with_two_readings_has_none() {
    for (text, why) in [
        ("1,5", "no comma"),
        ("1,000", "no comma"),
        ("1 - 1/4", "start a formula"),
        ("1-5/4", "below 1"),
        ("1/0", "0 below"),
        ("1e3", "not a number"),
        ("1 000", "not a number"),
        ("--1", "not a number"),
    ] {
        game("input n: number", &[], &format!("creature \"It\" {{ n: {text} }}"))
            .run(&["check"])
            .ends_with(2)
            .says(why);
    }
}

#[test]
fn a_script_may_be_laid_out_freely() {
    let layouts = [
        "creature \"It\"{n:1,g{a:2,},}",
        "  Creature \"It\"\n  {\n\n    n : 1\n    g\n    { # why\n      a: 2 }\n  }",
        "archetype \"P\" { n: 1 } creature \"It\"\n  extends \"P\"\n{ g: { A: \"2\" } }",
    ];
    for layout in layouts {
        let sandbox = game(
            "table t {}\ninput n: number\ninput g: number for each r in t\nstat s = n + g[A]",
            &[("t.yaml", "- A")],
            layout,
        );
        assert_eq!(shown(&sandbox, "It")["stats"]["s"], 3, "{layout}");
    }
}

#[test]
fn accents_match_however_they_are_composed() {
    let sandbox = game(
        "table t {}\nshown input pick: t",
        &[("t.yaml", "- Épée")],
        "creature \"It\" { pick: e\u{301}pe\u{301}e }",
    );
    assert_eq!(shown(&sandbox, "It")["stats"]["pick"], "Épée");
}

#[test]
fn bytes_that_are_not_text_are_pointed_out() {
    let sandbox = Sandbox::new();
    for (bytes, place) in [(&b"use g\n# caf\xE9\n"[..], "a.creature:2:6"), (b"u\0s\0e\0", "a.creature:1:2")] {
        sandbox.write("a.creature", bytes);
        sandbox.run(&["check"]).ends_with(2).says("UTF-8").says(place);
    }
}

#[cfg(unix)]
#[test]
fn control_characters_never_reach_the_terminal() {
    let evil = "\u{1b}]0;x\u{7}\u{9b}2J\u{202E}";
    let creatures = format!(
        "creature \"A{evil}\" {{ word: {evil}x, notes: \"{evil}\" }} # {evil}\ncreature \"B\" {{ {evil}: 1 }}"
    );
    let sandbox = game("shown input word: text\nwarning said when yes \"{word}\" help \"{word}\"", &[], "");
    sandbox.write(&format!("{evil}.creature"), format!("use g\n{creatures}"));
    for arguments in [&["show"][..], &["check"], &["check", "--creature", evil], &["check", "--set", evil]] {
        let text = sandbox.run(arguments).ends_with(2).text();
        assert!(text.chars().all(|c| c == '\n' || !c.is_control() && c != '\u{202E}'), "{text:?}");
    }
    let run = sandbox.run(&["show", "--format", "json"]);
    assert!(run.stdout.chars().all(|c| c == '\n' || !c.is_control()));
    assert_eq!(run.json()["creatures"][0]["notes"], evil);
}

#[test]
fn a_file_that_would_be_overlooked_is_named() {
    for file in ["rules/g/t.yaml.txt", "rules/g/more.rule", "rules/g/tables/t.yaml", "more.creature.TXT"] {
        let sandbox = game("table t {}", &[("notes.txt", ""), ("art/map.png", "")], "");
        sandbox.run(&["check"]).ends_with(0);
        sandbox.write(file, "");
        sandbox.run(&["check"]).ends_with(2).says(file).says("would not be read");
    }
}

#[test]
fn text_never_swallows_the_next_entry() {
    let with = |entries: &str| {
        game(
            "shown input kind: text\ninput most_dice: number = 0",
            &[],
            &format!("creature \"It\" {{ {entries} }}"),
        )
    };
    for entries in ["kind: Undead; most dice: 1", "kind: Undead most_dice: 1"] {
        with(entries).run(&["check"]).ends_with(2).says("put a comma before it");
    }
    with("kind: Ghost #2, most dice: 1").run(&["check"]).ends_with(2).says("the `#` starts a comment");
    assert_eq!(shown(&with("kind: Order of Ash: Novice"), "It")["stats"]["kind"], "Order of Ash: Novice");
    assert_eq!(shown(&with("kind: \"a most dice: 1\""), "It")["stats"]["kind"], "a most dice: 1");
}
