//! A keystroke, timed as an editor meets it: from the change until its problems arrive.

use crate::Table;
use crate::inputs::{ILLEGAL, Input, POWERS, SCRIPT};
use crate::process::{BRIEF, STATWRIGHT, Workshop, best, milliseconds};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use std::io::BufReader;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const CREATURES: usize = 1_000;

pub fn print(workshop: &Workshop, filter: &str) {
    let mut table = Table::new("Editor", &["Case", "Time"], filter);
    for (input, about) in [(POWERS, "legal"), (ILLEGAL, "illegal")] {
        table.row(&format!("`lsp`: a keystroke among {CREATURES} {about} creatures"), || {
            [milliseconds(keystroke(workshop, &input))]
        });
    }
}

fn keystroke(workshop: &Workshop, input: &Input) -> Duration {
    let path = workshop.folder(input, CREATURES).join(SCRIPT);
    let (uri, mut text) =
        (lsp_types::Url::from_file_path(&path).unwrap().to_string(), std::fs::read_to_string(&path).unwrap());
    let mut server = Command::new(STATWRIGHT)
        .arg("lsp")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (mut to, mut from) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
    let notice = |method: &str, params: Value| Message::from(Notification::new(method.to_owned(), params));
    let mut ask = |messages: &[Message]| {
        let start = Instant::now();
        messages.iter().for_each(|message| message.clone().write(&mut to).unwrap());
        Message::read(&mut from).unwrap().unwrap();
        start.elapsed()
    };
    ask(&[Request::new(1.into(), "initialize".to_owned(), json!({"capabilities": {}})).into()]);
    let opened = json!({"textDocument": {"uri": uri, "languageId": "creature", "version": 0, "text": text}});
    ask(&[notice("initialized", json!({})), notice("textDocument/didOpen", opened)]);
    let mut version = 0;
    let time = best(BRIEF, || {
        version += 1;
        // Half a creature, so that there is always a new problem to report.
        text.push_str(if version == 1 { "creature \"" } else { "a" });
        ask(&[notice(
            "textDocument/didChange",
            json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"text": text}]}),
        )])
    });
    drop(to);
    server.wait().unwrap();
    time
}
