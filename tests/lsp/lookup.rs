//! Hover, and go to definition.

use crate::editor::Editor;
use crate::support::Sandbox;
use crate::{RULES, SCRIPT, SIZES, SIZES_TEXT, beast, rules_with, zoo};
use lsp_types::Url;

fn hover(editor: &mut Editor, name: &str, marked: &str) -> String {
    editor.at("hover", name, marked)["contents"]["value"].as_str().unwrap_or_default().to_owned()
}

/// As `file:line`, counted from 1.
fn definition(editor: &mut Editor, name: &str, marked: &str) -> String {
    let location = editor.at("definition", name, marked);
    let file = location["uri"].as_str().unwrap_or_else(|| panic!("{marked}")).rsplit('/').next().unwrap();
    format!("{file}:{}", location["range"]["start"]["line"].as_u64().unwrap() + 1)
}

#[test]
fn hover_gives_the_doc_comment_the_value_and_the_explanation_of_the_command_line() {
    let mut editor = zoo();
    let script = "use zoo\ncreature \"Other\" {}\ncreature \"Elk\" { level: 2, stats { brawn: 3 }, expect { hea▮lth: 10 } }";
    editor.sandbox.write(SCRIPT, script.replace('▮', ""));
    let explained =
        editor.sandbox.run(&["explain", "--creature", "Elk", "--stat", "health"]).ends_with(0).stdout;
    let shown = hover(&mut editor, SCRIPT, script);
    let opening =
        "```text\nhealth: stat, a number\n```\n\nWhat it takes to fell it.\n\n```text\nElk\nhealth = 10";
    assert!(shown.starts_with(opening), "{shown}");
    let tree = shown.split("zoo.rules:17)\n").nth(1).unwrap().trim_end_matches('`');
    assert!(tree.contains("sizes.Small.health = 4") && explained.contains(tree), "{tree}\n{explained}");
}

#[test]
fn hover_knows_rows_parts_codes_and_creatures() {
    let mut editor = zoo();
    for (script, expected) in [
        (beast("size: Bi▮g"), "How big a beast is.\n\n```text\nhealth: 10\nhabitat: Open Sea\n```"),
        (beast("stats { quick ▮wits: 2 }"), "stats.Quick Wits = 2"),
        (beast("trick: Forest\ntri▮ck: Open Sea { mastered: yes }"), "Open Sea\n  cost = 2"),
        (beast("trick: Forest { mastered: yes, expect { co▮st: 2 } }"), "Rests on a ruling: rounding = up"),
        (beast("waive: too-▮tough { reason: \"Boss\" }"), "A beast has a most."),
        (beast("size: Big").replace("Elk", "E▮lk"), "Health 10"),
        (beast("level: x, expect { hea▮lth: 1 }"), "stat health = size.health + stats[Brawn] * level"),
    ] {
        let shown = hover(&mut editor, SCRIPT, &script);
        assert!(shown.contains(expected), "{script}\n{shown}");
    }
}

#[test]
fn hover_in_the_rules_takes_an_open_creature_as_its_example() {
    let mut editor = zoo();
    editor.write(SCRIPT, &beast("size: Big"));
    assert!(
        hover(&mut editor, RULES, &rules_with("when health", "when he▮alth")).contains("Elk\nhealth = 10")
    );
    assert!(
        hover(&mut editor, RULES, &rules_with("and rounding", "and ▮rounding")).contains("ruling, now up")
    );
}

#[test]
fn an_authors_text_stays_text_in_a_hover() {
    let mut editor = zoo();
    editor.write(RULES, &rules_with("The levels bought.", "![a](b) <img>"));
    assert!(hover(&mut editor, SCRIPT, &beast("sta▮ts {}")).contains("!\\[a](b) \\<img>"));
    let shown = hover(&mut editor, SCRIPT, &beast("lev▮el: 1").replace("Elk", "```"));
    assert!(shown.contains("````text\n```\nlevel = 1"), "{shown}");
}

#[test]
fn definitions_lead_from_a_script_into_rules_tables_and_other_scripts() {
    let mut editor = zoo();
    let heir = "use zoo\nimport \"base.creature\"\ncreature \"A\" extends \"Brute\" {}";
    for (script, expected) in [
        (beast("si▮ze: Big"), "zoo.rules:11"),
        (beast("notes: \"🦌🦌🦌🦌🦌🦌\", size: ▮big"), "sizes.yaml:2"),
        (beast("stats { quick_wits▮: 1 }"), "stats.yaml:2"),
        (beast("trick: Open ▮Sea Small"), "habitats.yaml:2"),
        (beast("trick: Open Sea Sm▮all"), "sizes.yaml:1"),
        (beast("level: = co▮st"), "zoo.rules:18"),
        (beast("waive: ▮too-tough"), "zoo.rules:28"),
        (heir.replace("Brute", "Br▮ute"), "base.creature:2"),
        (heir.replace("base", "ba▮se"), "base.creature:1"),
        (heir.replace("zoo", "z▮oo"), "game.yaml:1"),
    ] {
        assert_eq!(definition(&mut editor, SCRIPT, &script), expected, "{script}");
    }
}

#[test]
fn definitions_in_the_rules_tell_apart_things_of_one_name() {
    let mut editor = zoo();
    for (marked, expected) in [
        ("when ▮health", "zoo.rules:17"),
        ("size.▮health", "zoo.rules:3"),
        ("kind.▮health", "zoo.rules:3"),
        ("▮stats[Brawn]", "zoo.rules:13"),
        ("s in ▮stats", "zoo.rules:8"),
        ("sum(t.▮cost", "zoo.rules:24"),
        ("stats[▮Brawn]", "stats.yaml:1"),
        ("sizes = ▮Small", "sizes.yaml:1"),
        ("and ▮rounding", "rulings.yaml:4"),
        ("has {▮health}", "zoo.rules:17"),
        ("2 * ▮kind", "zoo.rules:19"),
    ] {
        let rules = rules_with(&marked.replace('▮', ""), marked);
        assert_eq!(definition(&mut editor, RULES, &rules), expected, "{marked}");
    }
    assert_eq!(definition(&mut editor, SIZES, &SIZES_TEXT.replace("habitat", "ha▮bitat")), "zoo.rules:5");
    assert_eq!(definition(&mut editor, SIZES, &SIZES_TEXT.replace("Sea", "S▮ea")), "habitats.yaml:2");
}

#[test]
fn a_built_in_definition_opens_in_a_read_only_copy() {
    let mut editor = Editor::start(Sandbox::new());
    let location = editor.at("definition", SCRIPT, "use srd-5e\ncreature \"A\" { size: Hu▮ge }");
    let path = Url::parse(location["uri"].as_str().unwrap()).unwrap().to_file_path().unwrap();
    let (text, line) = (std::fs::read_to_string(&path).unwrap(), location["range"]["start"]["line"].as_u64());
    assert!(text.lines().nth(line.unwrap() as usize).unwrap().starts_with("Huge:"));
    assert!(path.metadata().unwrap().permissions().readonly());
    drop(editor);
    assert!(!path.exists());
}

#[test]
fn a_row_means_what_the_compiler_chose() {
    let rules = "table armors { price: number }\ntable weapons { price: number }
let price(weapon: weapons) = weapon.price\nstat cost = price(Heavy) + price(\"Heavy\")";
    let mut editor = Editor::start(Sandbox::with(&[
        ("rules/g/game.yaml", "title: G"),
        ("rules/g/g.rules", rules),
        ("rules/g/armors.yaml", "Heavy: { price: 1 }"),
        ("rules/g/weapons.yaml", "Heavy: { price: 2 }"),
    ]));
    let broken = format!("stat unfinished = \n{rules}");
    for marked in [
        rules.replace("(Heavy", "(He▮avy"),
        rules.replace("\"Heavy", "\"He▮avy"),
        broken.replace("(Heavy", "(He▮avy"),
    ] {
        assert_eq!(definition(&mut editor, "rules/g/g.rules", &marked), "weapons.yaml:1", "{marked}");
        assert!(hover(&mut editor, "rules/g/g.rules", &marked).contains("price: 2"), "{marked}");
    }
}
