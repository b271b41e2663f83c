//! Find-references and rename.

use crate::editor::{CURSOR, Editor, apply};
use crate::{RULES, SCRIPT, SIZES, SIZES_TEXT, zoo_files};
use serde_json::{Value, json};

/// The cursor is on a row in an unsaved script. Another script, which is not open, names the row too.
fn on_a_row() -> (Editor, Value) {
    let sandbox = zoo_files();
    sandbox.write("far/b.creature", "use zoo\ncreature \"B\" { size: small }");
    let mut editor = Editor::start(sandbox);
    let at = editor.write(SCRIPT, &format!("use zoo\ncreature \"A\" {{ size: Sm{CURSOR}all }}"));
    (editor, at)
}

#[test]
fn references_are_found_in_files_that_are_not_open() {
    let (mut editor, mut at) = on_a_row();
    at["context"] = json!({"includeDeclaration": true});
    let found = editor.ask("textDocument/references", at);
    let files: Vec<&str> = found.as_array().unwrap().iter().map(|it| it["uri"].as_str().unwrap()).collect();
    assert_eq!(files, [SCRIPT, "far/b.creature", SIZES, RULES, RULES].map(|name| editor.uri(name)));
}

#[test]
fn a_rename_edits_every_file_or_says_why_not() {
    let (mut editor, mut at) = on_a_row();
    at["newName"] = json!("Very Small");
    let changes = editor.ask("textDocument/rename", at.clone())["changes"].clone();
    assert!(apply(SIZES_TEXT, &changes[editor.uri(SIZES)][0]).starts_with("Very Small: { health: 4 }"));
    assert_eq!(changes[editor.uri(RULES)][1]["newText"], "Very_Small");
    assert_eq!(changes[editor.uri("far/b.creature")][0]["newText"], "very small");
    at["newName"] = json!("Big");
    let refusal = format!("{:?}", editor.request("textDocument/rename", at));
    assert!(refusal.contains("names two rows"), "{refusal}");
}
