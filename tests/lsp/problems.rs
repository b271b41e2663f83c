//! Problems as you type, and quick fixes.

use crate::editor::{Editor, apply, stretch};
use crate::{RULES, RULES_TEXT, SCRIPT, SIZES, SIZES_TEXT, beast, rules_with, zoo};
use serde_json::json;

const NONE: [&str; 0] = [];

#[test]
fn an_unsaved_script_is_checked_at_each_change() {
    let mut editor = zoo();
    editor.write(SCRIPT, &beast("stats { brawn: 17 }"));
    assert_eq!(editor.problems(SCRIPT), ["2:0-5 too-tough"]);
    assert_eq!(editor.diagnostics(SCRIPT)[0]["message"], "has 21 health");
    editor.write(SCRIPT, &beast("stats { brawn: 16 }"));
    assert_eq!(editor.problems(SCRIPT), NONE);
    editor.write(SCRIPT, "\n\nuse zo");
    assert_eq!(editor.problems(SCRIPT), ["2:4-6 unknown-name"]);
    editor.write(SCRIPT, "use zo");
    assert_eq!(editor.problems(SCRIPT), ["0:4-6 unknown-name"]);
    editor.close(SCRIPT);
    assert_eq!(editor.problems(SCRIPT), NONE);
}

#[test]
fn columns_count_utf_16_units() {
    let (mut editor, name) = (zoo(), "é 🦌 #1/a.creature");
    // The deer is two units and four bytes, and the é is one unit and two bytes.
    editor.write(name, "use zoo\r\ncreature \"🦌é\" { size: Smal }\r\n");
    assert_eq!(editor.problems(name), ["1:23-27 unknown-name"]);
}

#[test]
fn editing_a_rule_or_a_table_refreshes_the_open_creatures() {
    let mut editor = zoo();
    editor.write(SCRIPT, &beast("stats { brawn: 10 }"));
    assert_eq!(editor.problems(SCRIPT), NONE);
    editor.write(RULES, &rules_with("health > 20", "health > 13"));
    assert_eq!(editor.problems(SCRIPT), ["2:0-5 too-tough"]);
    editor.write(SIZES, &SIZES_TEXT.replace('4', "3"));
    assert_eq!(editor.problems(SCRIPT), NONE);
    editor.close(SIZES);
    assert_eq!(editor.problems(SCRIPT), ["2:0-5 too-tough"]);
    assert_eq!(editor.sandbox.read(RULES), RULES_TEXT);
}

#[test]
fn a_change_on_disk_is_seen() {
    let mut editor = zoo();
    editor.write(SCRIPT, &beast(""));
    assert_eq!(editor.problems(SCRIPT), NONE);
    assert!(editor.registered.contains_key("workspace/didChangeWatchedFiles"));
    editor.sandbox.write("rules/zoo/new.rules", "warning meek when level < 2 \"is meek\"");
    editor.tell("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert_eq!(editor.problems(SCRIPT), ["1:9-14 meek"]);
    assert_eq!(editor.diagnostics(SCRIPT)[0]["severity"], 2);
}

#[test]
fn a_mistake_in_the_rules_is_underlined_there_and_the_script_says_that_it_is_not_checked() {
    let mut editor = zoo();
    editor.write(RULES, &rules_with("size.health", "size.helth"));
    assert_eq!(editor.problems(RULES), ["16:19-24 unknown-name"]);
    editor.write(SCRIPT, &beast(""));
    assert_eq!(editor.problems(SCRIPT), ["0:4-7 cannot-evaluate"]);
    assert_eq!(editor.diagnostics(SCRIPT)[0]["relatedInformation"][0]["location"]["uri"], editor.uri(RULES));

    editor.write(RULES, &rules_with("{ level: 1 }", "{ levl: 1 }"));
    assert_eq!(
        [editor.problems(RULES), editor.problems(SCRIPT)],
        [["31:17-21 unknown-name"], ["0:4-7 cannot-evaluate"]]
    );

    editor.write(RULES, &rules_with("habitat: optional", "home: optional"));
    assert_eq!(editor.problems(SIZES), ["3:2-9 unknown-name"], "the table is not open");
    editor.close(RULES);
    assert_eq!([editor.problems(SCRIPT), editor.problems(RULES), editor.problems(SIZES)].concat(), NONE);
}

#[test]
fn a_slip_in_a_parent_is_underlined_there_and_on_its_heir() {
    let mut editor = zoo();
    editor.write(SCRIPT, "use zoo\nimport \"base.creature\"\ncreature \"A\" extends \"Brute\" {}");
    editor.write("base.creature", "use zoo\narchetype \"Brute\" { levl: 3 }");
    assert_eq!(editor.problems("base.creature"), ["1:20-24 unknown-name"]);
    assert_eq!(editor.problems(SCRIPT), ["2:9-12 unknown-name"]);
}

#[test]
fn files_of_other_programs_are_not_checked() {
    let mut editor = zoo();
    for name in ["ci.yaml", "udev/a.rules", "notes.txt"] {
        editor.write(name, "{ not ours");
        assert_eq!(editor.problems(name), NONE);
    }
}

#[test]
fn errors_come_first_in_a_file_with_too_many_problems() {
    let mut editor = zoo();
    editor.sandbox.write("rules/zoo/new.rules", "warning meek when level < 2 \"is meek\"");
    let meek: String = (0..1200).map(|number| format!("creature \"{number}\" {{}}\n")).collect();
    editor.write(SCRIPT, &format!("use zoo\n{meek}creature \"Last\" {{ level: x }}"));
    let problems = editor.diagnostics(SCRIPT);
    assert_eq!((problems.len(), &*stretch(&problems[0]["range"])), (1000, "1201:25-26"));
}

#[track_caller]
fn fixes(editor: &mut Editor, name: &str, text: &str, fixed: &str) {
    let mut params = editor.write(name, text);
    params["range"] = editor.diagnostics(name)[0]["range"].clone();
    params["context"] = json!({ "diagnostics": [] });
    let actions = editor.ask("textDocument/codeAction", params);
    assert_eq!(actions[0]["kind"], "quickfix");
    assert_eq!(apply(text, &actions[0]["edit"]["changes"][editor.uri(name)][0]), fixed);
    editor.write(name, fixed);
    assert_eq!(editor.problems(name), NONE);
}

#[test]
fn did_you_mean_is_a_quick_fix_in_every_kind_of_file() {
    let mut editor = zoo();
    fixes(
        &mut editor,
        SCRIPT,
        &beast("notes: \"🦌\", size: extra lrge"),
        &beast("notes: \"🦌\", size: Extra Large"),
    );
    fixes(&mut editor, SCRIPT, &beast("levl: 2"), &beast("level: 2"));
    fixes(&mut editor, RULES, &rules_with("* level", "* levle"), RULES_TEXT);
    fixes(&mut editor, SIZES, &SIZES_TEXT.replace("habitat", "habitt"), SIZES_TEXT);
}

#[test]
fn the_smallest_mend_is_a_quick_fix() {
    let mut editor = zoo();
    editor.sandbox.write("rules/zoo/builder.rules", "builder chooses stats");
    fixes(&mut editor, SCRIPT, &beast("stats { brawn: 30 }"), &beast("stats { brawn: 16 }"));
}
