//! What the server offers, and what an editor says that it can take.

use lsp_types::notification::{DidChangeWatchedFiles, Notification as _};
use lsp_types::request::{Formatting, Request as _};
use lsp_types::{CompletionItemKind, SymbolKind};
use serde::Deserialize;
use serde_json::{Value, json};

pub struct Capabilities {
    pub nests_symbols: bool,
    pub takes_code_actions: bool,
    pub takes_preferred_actions: bool,
    pub takes_related_information: bool,
    pub takes_diagnostic_data: bool,
    pub shows_markdown: bool,
    pub renames_files: bool,
    prepares_renames: bool,
    /// An editor that lists its kinds promises to cope with any other too.
    takes_any_symbol_kind: bool,
    takes_any_completion_kind: bool,
    registers_formatters: bool,
    registers_watchers: bool,
}

impl Capabilities {
    pub fn of(editor: &Value) -> Self {
        let text = &editor["textDocument"];
        let formats = Vec::<String>::deserialize(&text["hover"]["contentFormat"]).unwrap_or_default();
        Self {
            nests_symbols: text["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            takes_code_actions: text["codeAction"]["codeActionLiteralSupport"].is_object(),
            takes_preferred_actions: text["codeAction"]["isPreferredSupport"] == true,
            takes_related_information: text["publishDiagnostics"]["relatedInformation"] == true,
            takes_diagnostic_data: text["publishDiagnostics"]["dataSupport"] == true,
            shows_markdown: formats.first().is_some_and(|preferred| preferred == "markdown"),
            renames_files: Vec::<String>::deserialize(
                &editor["workspace"]["workspaceEdit"]["resourceOperations"],
            )
            .is_ok_and(|operations| operations.iter().any(|it| it == "rename")),
            prepares_renames: text["rename"]["prepareSupport"] == true,
            takes_any_symbol_kind: text["documentSymbol"]["symbolKind"]["valueSet"].is_array(),
            takes_any_completion_kind: text["completion"]["completionItemKind"]["valueSet"].is_array(),
            registers_formatters: text["formatting"]["dynamicRegistration"] == true,
            registers_watchers: editor["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true,
        }
    }

    /// The answer to `initialize`.
    pub fn offer(&self) -> Value {
        let fixes =
            if self.takes_code_actions { json!({ "codeActionKinds": ["quickfix"] }) } else { json!(false) };
        let capabilities = json!({
            "positionEncoding": "utf-16",
            // Each change brings the whole text, so the two sides cannot drift apart.
            "textDocumentSync": { "openClose": true, "change": 1, "save": true },
            "completionProvider": { "triggerCharacters": [".", "["] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": if self.prepares_renames { json!({ "prepareProvider": true }) } else { json!(true) },
            "documentSymbolProvider": true,
            "documentFormattingProvider": !self.registers_formatters,
            "codeActionProvider": fixes,
        });
        let about = json!({ "name": "statwright", "version": env!("CARGO_PKG_VERSION") });
        json!({ "capabilities": capabilities, "serverInfo": about })
    }

    /// What is offered only for some files. An offer in `initialize` would hold for every YAML file too.
    pub fn registrations(&self) -> Vec<Value> {
        let register =
            |method: &str, options| json!({ "id": method, "method": method, "registerOptions": options });
        let mut registrations = Vec::new();
        if self.registers_watchers {
            let watchers = json!({ "watchers": [{ "globPattern": "**/*.{creature,rules,yaml,yml}" }] });
            registrations.push(register(DidChangeWatchedFiles::METHOD, watchers));
        }
        if self.registers_formatters {
            let files =
                ["creature", "rules"].map(|it| json!({ "scheme": "file", "pattern": format!("**/*.{it}") }));
            registrations.push(register(Formatting::METHOD, json!({ "documentSelector": files })));
        }
        registrations
    }

    /// The kind itself, or the nearest that the protocol's first version had.
    pub fn symbol_kind(&self, kind: SymbolKind) -> SymbolKind {
        match kind {
            _ if self.takes_any_symbol_kind => kind,
            SymbolKind::STRUCT => SymbolKind::CLASS,
            SymbolKind::ENUM_MEMBER => SymbolKind::CONSTANT,
            SymbolKind::EVENT => SymbolKind::FUNCTION,
            _ => kind,
        }
    }

    /// The same, for a choice at the cursor.
    pub fn completion_kind(&self, kind: CompletionItemKind) -> CompletionItemKind {
        use CompletionItemKind as Kind;
        match kind {
            _ if self.takes_any_completion_kind => kind,
            Kind::STRUCT => Kind::CLASS,
            Kind::ENUM_MEMBER | Kind::CONSTANT | Kind::EVENT => Kind::VALUE,
            _ => kind,
        }
    }
}
