//! What real editors send, and what each says that it can take.

use crate::editor::{CURSOR, Editor};
use crate::{RULES, RULES_TEXT, SCRIPT, beast, rules_with, zoo, zoo_files};
use serde_json::{Value, json};

const INVALID_REQUEST: i32 = -32600;

#[test]
fn a_uri_may_hold_raw_brackets_as_helix_sends_them() {
    let (mut editor, name) =
        (zoo(), if cfg!(windows) { "[draft] a^c/a.creature" } else { "[draft] a|b^c/a.creature" });
    assert!(editor.uri(name).contains("[draft]%20a"));
    editor.write(name, &beast("levl: 2"));
    assert_eq!(editor.problems(name), ["2:0-4 unknown-name"]);
}

#[test]
fn a_request_after_shutdown_is_refused_and_the_server_still_leaves_well() {
    let mut editor = zoo();
    let params = editor.write(SCRIPT, &beast(""));
    editor.ask("shutdown", Value::Null);
    editor.close(SCRIPT);
    for method in ["textDocument/hover", "shutdown"] {
        assert_eq!(editor.request(method, params.clone()).response_result.unwrap_err().code, INVALID_REQUEST);
    }
    assert_eq!(editor.leave(), Some(0));
}

#[test]
fn to_exit_without_shutdown_is_status_1() {
    assert_eq!(zoo().leave(), Some(1));
}

#[test]
fn half_a_character_takes_one_column_and_stops_nothing() {
    // An escaped backslash starts no escape, so that text is six columns wide.
    let cases: [(&[u8], _); 6] = [
        (br"\ud83e", 1),
        (br"\udd8c\ud83e", 2),
        (br"\ud83e\ud83e\udd8c", 3),
        (br"\ud83e\udd8c", 2),
        (br"\\\\ud83e", 7),
        (b"\xFF", 1),
    ];
    let mut editor = zoo();
    for (half, columns) in cases {
        let document = json!({ "uri": editor.uri(SCRIPT), "languageId": "", "version": 0, "text": beast("notes: \"HALF\", levl: 2") });
        let message = json!({ "jsonrpc": "2.0", "method": "textDocument/didOpen", "params": { "textDocument": document } });
        let (before, after) =
            message.to_string().split_once("HALF").map(|(a, b)| (a.to_owned(), b.to_owned())).unwrap();
        editor.send_raw(&[before.as_bytes(), half, after.as_bytes()].concat());
        assert_eq!(editor.problems(SCRIPT), [format!("2:{}-{} unknown-name", 11 + columns, 15 + columns)]);
    }
}

#[test]
fn only_the_kinds_of_action_that_are_asked_for_are_given() {
    let mut editor = zoo();
    let mut params = editor.write(SCRIPT, &beast("levl: 2"));
    params["range"] = editor.diagnostics(SCRIPT)[0]["range"].clone();
    for (only, count) in
        [(json!(["source.fixAll"]), 0), (json!(["refactor", "quickfix"]), 1), (Value::Null, 1)]
    {
        params["context"] = json!({ "diagnostics": [], "only": only });
        assert_eq!(editor.ask("textDocument/codeAction", params.clone()).as_array().unwrap().len(), count);
    }
}

#[test]
fn formatting_is_offered_for_scripts_and_rules_alone() {
    let mut editor = zoo();
    editor.diagnostics(SCRIPT);
    assert_eq!(editor.offered["documentFormattingProvider"], false);
    let files = editor.registered["textDocument/formatting"]["documentSelector"].as_array().unwrap();
    assert_eq!(files.iter().map(|it| &it["pattern"]).collect::<Vec<_>>(), ["**/*.creature", "**/*.rules"]);
}

#[test]
fn an_editor_with_no_capabilities_gets_only_the_plainest_forms() {
    let mut editor = Editor::with(zoo_files(), json!({}));
    assert_eq!(editor.offered["documentFormattingProvider"], true);
    assert_eq!(editor.offered["codeActionProvider"], false);

    let hover = editor.at("hover", SCRIPT, &beast(&format!("si{CURSOR}ze: Small")));
    assert_eq!(hover["contents"]["kind"], "plaintext");
    assert!(hover["contents"]["value"].as_str().unwrap().starts_with("size: input"), "{hover}");

    let kinds = |items: &Value| items.as_array().unwrap().iter().map(|it| it["kind"].as_u64().unwrap()).max();
    assert!(kinds(&editor.at("completion", SCRIPT, &beast(&format!("size: {CURSOR}")))).unwrap() <= 18);
    let outline = editor.at("documentSymbol", RULES, RULES_TEXT);
    assert!(kinds(&outline).unwrap() <= 18);
    assert_eq!([&outline[1]["name"], &outline[1]["containerName"]], ["health", "sizes"]);
    assert_eq!(outline[1]["location"]["uri"], editor.uri(RULES));

    editor.write(RULES, &rules_with("size.health", "size.helth"));
    for problem in [SCRIPT, RULES].map(|name| editor.diagnostics(name).remove(0)) {
        assert_eq!([problem.get("relatedInformation"), problem.get("data")], [None, None]);
    }
    assert!(editor.registered.is_empty());
}

#[test]
fn columns_are_right_far_along_one_line() {
    let line: String = (0..2000).map(|number| format!("creature \"é🦌{number:04}\" {{}} ")).collect();
    let outline = zoo().at("documentSymbol", SCRIPT, &format!("use zoo # 🦌\n{line}"));
    let width = "creature \"é🦌0000\" {} ".encode_utf16().count();
    for number in [0, 1, 41, 1999] {
        assert_eq!(outline[number]["range"]["start"], json!({ "line": 1, "character": number * width }));
    }
}
