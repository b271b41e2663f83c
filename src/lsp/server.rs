//! The conversation with an editor: which message is answered by what.

use super::capabilities::Capabilities;
use super::documents::Documents;
use super::positions::changed_lines;
use super::problems::{Published, wants_fixes};
use super::transport::send;
use super::{completion, hover, mend, outline, refusal, rename};
use crate::syntax::format::Language;
use lsp_server::{ErrorCode, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Initialized, LogMessage, Notification as Notified, PublishDiagnostics,
};
use lsp_types::request::{
    CodeActionRequest, Completion, DocumentSymbolRequest, Formatting, GotoDefinition, HoverRequest,
    PrepareRenameRequest, References, RegisterCapability, Rename, Request as Asked,
};
use lsp_types::{Location, LogMessageParams, MessageType, TextDocumentPositionParams, TextEdit, Url};
use serde_json::{Value, json};
use std::io;

pub struct Server {
    editor: Capabilities,
    documents: Documents,
    published: Published,
    /// Whether a file may have changed since the problems were sent.
    is_stale: bool,
}

impl Server {
    pub fn start(initialize: Request) -> io::Result<Self> {
        let editor = Capabilities::of(&initialize.params["capabilities"]);
        send(Response::new_ok(initialize.id, editor.offer()))?;
        Ok(Self { editor, documents: Documents::new(), published: Published::default(), is_stale: false })
    }

    pub fn refresh(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.is_stale) && self.documents.workspace.refresh() {
            for problems in self.published.update(&self.documents, &self.editor) {
                send(Notification::new(PublishDiagnostics::METHOD.into(), problems))?;
            }
        }
        Ok(())
    }

    /// A notification has no answer, so one that cannot be read is reported in the editor's log.
    pub fn note(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        if method == Initialized::METHOD {
            return self.register();
        }
        let Err(error) = self.follow(&method, params) else { return Ok(()) };
        let entry =
            LogMessageParams { typ: MessageType::ERROR, message: format!("cannot read {method}: {error}") };
        send(Notification::new(LogMessage::METHOD.into(), entry))
    }

    pub fn answer(&mut self, request: Request) -> io::Result<()> {
        self.refresh()?;
        send(self.response(request))
    }

    fn register(&self) -> io::Result<()> {
        let registrations = self.editor.registrations();
        if registrations.is_empty() {
            return Ok(());
        }
        send(Request::new(
            0.into(),
            RegisterCapability::METHOD.into(),
            json!({ "registrations": registrations }),
        ))
    }

    fn follow(&mut self, method: &str, params: Value) -> serde_json::Result<()> {
        fn read<N: Notified>(params: Value) -> serde_json::Result<N::Params> {
            serde_json::from_value(params)
        }
        match method {
            DidOpenTextDocument::METHOD => {
                let document = read::<DidOpenTextDocument>(params)?.text_document;
                self.documents.set(document.uri, document.version, &document.text);
            }
            DidChangeTextDocument::METHOD => {
                let changes = read::<DidChangeTextDocument>(params)?;
                if let Some(change) = changes.content_changes.last() {
                    self.documents.set(
                        changes.text_document.uri,
                        changes.text_document.version,
                        &change.text,
                    );
                }
            }
            DidCloseTextDocument::METHOD => {
                self.documents.close(&read::<DidCloseTextDocument>(params)?.text_document.uri)
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => {}
            _ => return Ok(()),
        }
        self.is_stale = true;
        Ok(())
    }

    fn response(&self, request: Request) -> Response {
        let Self { documents, editor, .. } = self;
        match &*request.method {
            Completion::METHOD => reply::<Completion>(request, |asked| {
                let mut items = completion::items(&documents.cursor(&asked.text_document_position)?);
                items
                    .iter_mut()
                    .for_each(|item| item.kind = item.kind.map(|kind| editor.completion_kind(kind)));
                Some(items.into())
            }),
            HoverRequest::METHOD => reply::<HoverRequest>(request, |asked| {
                let cursor = documents.cursor(&asked.text_document_position_params)?;
                hover::hover(documents, &cursor, editor.shows_markdown)
            }),
            GotoDefinition::METHOD => reply::<GotoDefinition>(request, |asked| {
                self.definition(&asked.text_document_position_params).map(Into::into)
            }),
            References::METHOD => reply::<References>(request, |asked| rename::references(documents, &asked)),
            PrepareRenameRequest::METHOD => {
                reply::<PrepareRenameRequest>(request, |asked| rename::prepare(documents, &asked))
            }
            Rename::METHOD => {
                let mut refused = None;
                let response = reply::<Rename>(request, |asked| {
                    rename::rename(documents, &asked, editor.renames_files)
                        .map_err(|why| refused = Some(why))
                        .ok()
                });
                match refused {
                    Some(why) => refusal(response.id, ErrorCode::RequestFailed, why.to_string()),
                    None => response,
                }
            }
            DocumentSymbolRequest::METHOD => reply::<DocumentSymbolRequest>(request, |asked| {
                outline::outline(documents, &asked.text_document.uri, editor)
            }),
            Formatting::METHOD => {
                reply::<Formatting>(request, |asked| self.formatting(&asked.text_document.uri))
            }
            CodeActionRequest::METHOD => reply::<CodeActionRequest>(request, |asked| {
                let (path, _) = documents.document(&asked.text_document.uri)?;
                let mut fixes = self.published.fixes(&path, &asked, editor);
                fixes.extend(wants_fixes(&asked, editor).then(|| mend::mend(documents, &asked)).flatten());
                Some(fixes)
            }),
            method => refusal(request.id, ErrorCode::MethodNotFound, format!("{method} is not supported")),
        }
    }

    fn definition(&self, at: &TextDocumentPositionParams) -> Option<Location> {
        let cursor = self.documents.cursor(at)?;
        let place = cursor.vocabulary.written(cursor.game)?.symbol.place(cursor.game)?;
        self.documents.location(&place.first_line())
    }

    /// A file with a syntax error gets none.
    fn formatting(&self, uri: &Url) -> Option<Vec<TextEdit>> {
        let (path, source) = self.documents.document(uri)?;
        Some(Vec::from_iter(changed_lines(&source, &Language::of(&path)?.format(&source).ok()?)))
    }
}

fn reply<R: Asked>(request: Request, answer: impl FnOnce(R::Params) -> R::Result) -> Response {
    match serde_json::from_value(request.params) {
        Ok(params) => Response::new_ok(request.id, answer(params)),
        Err(error) => refusal(request.id, ErrorCode::InvalidParams, error.to_string()),
    }
}
