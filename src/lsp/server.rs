//! The conversation with an editor: which message is answered by what.

use super::positions::range;
use super::problems::Published;
use super::workspace::Workspace;
use super::{completion, hover, outline};
use crate::source::{Place, Span};
use crate::syntax::format::Language;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, Notification as Notified, PublishDiagnostics,
};
use lsp_types::request::{
    CodeActionRequest, Completion, DocumentSymbolRequest, Formatting, GotoDefinition, HoverRequest,
    RegisterCapability, Request as Asked,
};
use lsp_types::{Location, TextDocumentPositionParams, TextEdit, Uri};
use serde_json::json;
use std::error::Error;

pub struct Server<'c> {
    connection: &'c Connection,
    workspace: Workspace,
    published: Published,
    /// Whether a file has changed since the problems were sent.
    is_stale: bool,
}

type Outcome<T> = Result<T, Box<dyn Error>>;

impl<'c> Server<'c> {
    pub fn start(connection: &'c Connection) -> Outcome<Self> {
        let (id, editor) = connection.initialize_start()?;
        let capabilities = json!({
            "positionEncoding": "utf-16",
            // Each change brings the whole text, so the two sides cannot drift apart.
            "textDocumentSync": { "openClose": true, "change": 1, "save": true },
            "completionProvider": { "triggerCharacters": [".", "["] },
            "hoverProvider": true,
            "definitionProvider": true,
            "documentSymbolProvider": true,
            "documentFormattingProvider": true,
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        });
        let about = json!({ "name": "statwright", "version": env!("CARGO_PKG_VERSION") });
        connection.initialize_finish(id, json!({ "capabilities": capabilities, "serverInfo": about }))?;
        if editor["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
            let options = json!({ "watchers": [{ "globPattern": "**/*.{creature,rules,yaml,yml}" }] });
            let watch =
                json!({ "id": "files", "method": DidChangeWatchedFiles::METHOD, "registerOptions": options });
            let request = Request::new(
                0.into(),
                RegisterCapability::METHOD.into(),
                json!({ "registrations": [watch] }),
            );
            connection.sender.send(request.into())?;
        }
        Ok(Self { connection, workspace: Workspace::new(), published: Published::default(), is_stale: false })
    }

    pub fn run(&mut self) -> Outcome<()> {
        for message in &self.connection.receiver {
            match message {
                Message::Request(request) if self.connection.handle_shutdown(&request)? => return Ok(()),
                Message::Request(request) => {
                    self.refresh()?;
                    self.connection.sender.send(self.answer(request).into())?;
                }
                Message::Notification(notification) if notification.method == Exit::METHOD => break,
                Message::Notification(notification) => self.is_stale |= self.note(notification).is_some(),
                Message::Response(_) => {}
            }
            // Keystrokes that came in meanwhile are checked together.
            if self.connection.receiver.is_empty() {
                self.refresh()?;
            }
        }
        Err("the editor left without shutting the server down".into())
    }

    fn refresh(&mut self) -> Outcome<()> {
        if std::mem::take(&mut self.is_stale) {
            self.workspace.refresh();
            for problems in self.published.update(&self.workspace) {
                self.connection
                    .sender
                    .send(Notification::new(PublishDiagnostics::METHOD.into(), problems).into())?;
            }
        }
        Ok(())
    }

    /// Gives nothing unless a file may have changed.
    fn note(&mut self, Notification { method, params }: Notification) -> Option<()> {
        fn read<N: Notified>(params: serde_json::Value) -> Option<N::Params> {
            serde_json::from_value(params).ok()
        }
        match &*method {
            DidOpenTextDocument::METHOD => {
                let document = read::<DidOpenTextDocument>(params)?.text_document;
                self.workspace.set(document.uri, document.version, document.text);
            }
            DidChangeTextDocument::METHOD => {
                let mut change = read::<DidChangeTextDocument>(params)?;
                let (document, text) = (change.text_document, change.content_changes.pop()?.text);
                self.workspace.set(document.uri, document.version, text);
            }
            DidCloseTextDocument::METHOD => {
                self.workspace.close(&read::<DidCloseTextDocument>(params)?.text_document.uri)
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => {}
            _ => return None,
        }
        Some(())
    }

    fn answer(&self, request: Request) -> Response {
        let workspace = &self.workspace;
        match &*request.method {
            Completion::METHOD => reply::<Completion>(request, |asked| {
                Some(completion::items(&workspace.cursor(&asked.text_document_position)?).into())
            }),
            HoverRequest::METHOD => reply::<HoverRequest>(request, |asked| {
                hover::hover(workspace, &workspace.cursor(&asked.text_document_position_params)?)
            }),
            GotoDefinition::METHOD => reply::<GotoDefinition>(request, |asked| {
                self.definition(&asked.text_document_position_params).map(Into::into)
            }),
            DocumentSymbolRequest::METHOD => reply::<DocumentSymbolRequest>(request, |asked| {
                outline::outline(workspace, &asked.text_document.uri).map(Into::into)
            }),
            Formatting::METHOD => {
                reply::<Formatting>(request, |asked| self.formatting(&asked.text_document.uri))
            }
            CodeActionRequest::METHOD => reply::<CodeActionRequest>(request, |asked| {
                let (path, _) = workspace.document(&asked.text_document.uri)?;
                Some(self.published.fixes(&path, asked.range))
            }),
            method => Response::new_err(
                request.id,
                ErrorCode::MethodNotFound as i32,
                format!("{method} is not supported"),
            ),
        }
    }

    fn definition(&self, at: &TextDocumentPositionParams) -> Option<Location> {
        let cursor = self.workspace.cursor(at)?;
        let place = cursor.vocabulary.written(cursor.game)?.meaning.place(cursor.game)?;
        self.workspace.location(&place.first_line())
    }

    /// One edit, from the first line that changes to the last. A file with a syntax error gets none.
    fn formatting(&self, uri: &Uri) -> Option<Vec<TextEdit>> {
        let (path, source) = self.workspace.document(uri)?;
        let (old, new) = (source.text(), Language::of(&path)?.format(&source).ok()?);
        let length_alike = |(old, new): (&str, &str)| (old == new).then_some(old.len());
        let lines = |text| str::split_inclusive(text, '\n');
        let head: usize = lines(old).zip(lines(&new)).map_while(length_alike).sum();
        let tail: usize =
            lines(&old[head..]).rev().zip(lines(&new[head..]).rev()).map_while(length_alike).sum();
        let replaced = range(&Place::new(&source, Span::new(head, old.len() - tail)));
        Some(Vec::from_iter(
            (old != new).then(|| TextEdit::new(replaced, new[head..new.len() - tail].to_owned())),
        ))
    }
}

fn reply<R: Asked>(request: Request, answer: impl FnOnce(R::Params) -> R::Result) -> Response {
    match serde_json::from_value(request.params) {
        Ok(params) => Response::new_ok(request.id, answer(params)),
        Err(error) => Response::new_err(request.id, ErrorCode::InvalidParams as i32, error.to_string()),
    }
}
