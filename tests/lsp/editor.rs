//! Plays an editor to the real binary, over its standard input and output.

use crate::support::Sandbox;
use lsp_server::{Message, Notification, Request, Response};
use lsp_types::Url;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

/// Marks the cursor in a text.
pub const CURSOR: char = '▮';

pub struct Editor {
    pub sandbox: Sandbox,
    server: Child,
    output: BufReader<ChildStdout>,
    /// By URI.
    versions: BTreeMap<String, i32>,
    problems: BTreeMap<String, Value>,
    /// The server's capabilities.
    pub offered: Value,
    /// What the server has registered since, by method.
    pub registered: BTreeMap<String, Value>,
    pub log: Vec<String>,
}

impl Editor {
    /// An editor that takes all that the server has.
    pub fn start(sandbox: Sandbox) -> Self {
        let text = json!({
            "hover": { "contentFormat": ["markdown", "plaintext"] },
            "completion": { "completionItemKind": { "valueSet": [] } },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true, "symbolKind": { "valueSet": [] } },
            "codeAction": { "codeActionLiteralSupport": {}, "isPreferredSupport": true },
            "publishDiagnostics": { "relatedInformation": true, "dataSupport": true },
            "formatting": { "dynamicRegistration": true },
        });
        let workspace = json!({ "didChangeWatchedFiles": { "dynamicRegistration": true } });
        Self::with(sandbox, json!({ "workspace": workspace, "textDocument": text }))
    }

    pub fn with(sandbox: Sandbox, capabilities: Value) -> Self {
        let mut server =
            sandbox.command(&["lsp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self {
            sandbox,
            server,
            output,
            versions: BTreeMap::new(),
            problems: BTreeMap::new(),
            offered: Value::Null,
            registered: BTreeMap::new(),
            log: Vec::new(),
        };
        let answer = editor.ask("initialize", json!({ "capabilities": capabilities }));
        assert_eq!(answer["capabilities"]["positionEncoding"], "utf-16");
        editor.offered = answer["capabilities"].clone();
        editor.tell("initialized", json!({}));
        editor
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params).into());
    }

    pub fn request(&mut self, method: &str, params: Value) -> Response {
        self.send(Request::new(1.into(), method.into(), params).into());
        loop {
            match Message::read(&mut self.output).unwrap().expect("the server has stopped") {
                Message::Response(response) => return response,
                Message::Request(request) => {
                    for it in request.params["registrations"].as_array().unwrap() {
                        self.registered
                            .insert(it["method"].as_str().unwrap().into(), it["registerOptions"].clone());
                    }
                }
                Message::Notification(it) if it.method == "window/logMessage" => {
                    self.log.push(it.params["message"].as_str().unwrap().into())
                }
                Message::Notification(Notification { params, .. }) => {
                    self.problems
                        .insert(params["uri"].as_str().unwrap().into(), params["diagnostics"].clone());
                }
            }
        }
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.request(method, params).response_result.unwrap()
    }

    pub fn uri(&self, name: &str) -> String {
        let path = self.sandbox.root().canonicalize().unwrap().join(name);
        Url::from_file_path(path).unwrap().into()
    }

    /// Opens or changes a file without saving it, and gives the parameters of a request at its cursor.
    pub fn write(&mut self, name: &str, marked: &str) -> Value {
        let (uri, text) = (self.uri(name), marked.replace(CURSOR, ""));
        let version = *self.versions.entry(uri.clone()).and_modify(|version| *version += 1).or_default();
        if version == 0 {
            let document = json!({ "uri": uri, "languageId": "", "version": 0, "text": text });
            self.tell("textDocument/didOpen", json!({ "textDocument": document }));
        } else {
            let document = json!({ "uri": uri, "version": version });
            self.tell(
                "textDocument/didChange",
                json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
            );
        }
        json!({ "textDocument": { "uri": uri }, "position": end_of(marked.split(CURSOR).next().unwrap()) })
    }

    pub fn close(&mut self, name: &str) {
        self.versions.remove(&self.uri(name));
        self.tell("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    pub fn at(&mut self, method: &str, name: &str, marked: &str) -> Value {
        let params = self.write(name, marked);
        self.ask(&format!("textDocument/{method}"), params)
    }

    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        // Problems are always sent before the answer to a later request.
        self.ask("textDocument/documentSymbol", json!({ "textDocument": { "uri": "file:///none" } }));
        self.problems.get(&self.uri(name)).and_then(Value::as_array).cloned().unwrap_or_default()
    }

    /// Each as `line:column-column code`, counted from 0.
    pub fn problems(&mut self, name: &str) -> Vec<String> {
        let brief = |it: &Value| format!("{} {}", stretch(&it["range"]), it["code"].as_str().unwrap());
        self.diagnostics(name).iter().map(brief).collect()
    }

    /// Gives the server's exit status.
    pub fn leave(&mut self) -> Option<i32> {
        self.tell("exit", Value::Null);
        self.server.wait().unwrap().code()
    }

    /// Sends bytes that no JSON library would write.
    pub fn send_raw(&mut self, body: &[u8]) {
        let framed = [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat();
        self.server.stdin.as_mut().unwrap().write_all(&framed).unwrap();
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        if self.server.try_wait().unwrap().is_none() && !std::thread::panicking() {
            self.ask("shutdown", Value::Null);
            assert_eq!(self.leave(), Some(0));
        }
    }
}

pub fn stretch(range: &Value) -> String {
    format!("{}:{}-{}", range["start"]["line"], range["start"]["character"], range["end"]["character"])
}

/// A text after one edit.
pub fn apply(text: &str, edit: &Value) -> String {
    let offset = |end: &str| {
        let mut offsets = (0..=text.len()).filter(|&offset| text.is_char_boundary(offset));
        offsets.find(|&offset| end_of(&text[..offset]) == edit["range"][end]).unwrap()
    };
    [&text[..offset("start")], edit["newText"].as_str().unwrap(), &text[offset("end")..]].concat()
}

fn end_of(text: &str) -> Value {
    let last_line = text.rsplit('\n').next().unwrap();
    json!({ "line": text.matches('\n').count(), "character": last_line.encode_utf16().count() })
}
