//! The language server, which speaks to an editor over standard input and output.

mod capabilities;
mod completion;
mod documents;
mod hover;
mod mend;
mod outline;
mod positions;
mod problems;
mod rename;
mod server;
mod transport;

use lsp_server::{ErrorCode, Message, Response};
use lsp_types::notification::{Exit, Notification as _};
use lsp_types::request::{Initialize, Request as _, Shutdown};
use server::Server;
use std::io;
use transport::{Inbox, send};

/// How the editor left.
pub enum Ending {
    AfterShutdown,
    WithoutShutdown,
}

enum Phase {
    Starting,
    Serving(Box<Server>),
    ShutDown,
}

/// Serves one editor until it leaves.
pub fn serve() -> io::Result<Ending> {
    let (mut inbox, mut phase) = (Inbox::open(), Phase::Starting);
    while let Some(message) = inbox.next()? {
        match (message, &mut phase) {
            (Message::Notification(it), Phase::ShutDown) if it.method == Exit::METHOD => break,
            (Message::Notification(it), _) if it.method == Exit::METHOD => {
                return Ok(Ending::WithoutShutdown);
            }
            (Message::Notification(it), Phase::Serving(server)) => server.note(it)?,
            (Message::Notification(_) | Message::Response(_), _) => {}
            (Message::Request(it), Phase::Starting) if it.method == Initialize::METHOD => {
                phase = Phase::Serving(Box::new(Server::start(it)?));
            }
            (Message::Request(it), Phase::Starting) => {
                send(refusal(it.id, ErrorCode::ServerNotInitialized, "`initialize` must come first"))?;
            }
            (Message::Request(it), Phase::Serving(_)) if it.method == Shutdown::METHOD => {
                phase = Phase::ShutDown;
                send(Response::new_ok(it.id, ()))?;
            }
            (Message::Request(it), Phase::Serving(_)) if it.method == Initialize::METHOD => {
                send(refusal(it.id, ErrorCode::InvalidRequest, "the server is running already"))?;
            }
            (Message::Request(it), Phase::Serving(server)) => server.answer(it)?,
            (Message::Request(it), Phase::ShutDown) => {
                send(refusal(it.id, ErrorCode::InvalidRequest, "the server has been shut down"))?;
            }
        }
        // Keystrokes that came in meanwhile are checked together.
        if let Phase::Serving(server) = &mut phase
            && inbox.is_empty()
        {
            server.refresh()?;
        }
    }
    match phase {
        Phase::ShutDown => Ok(Ending::AfterShutdown),
        _ => Err(io::Error::other("the editor left without shutting the server down")),
    }
}

fn refusal(id: lsp_server::RequestId, code: ErrorCode, why: impl Into<String>) -> Response {
    Response::new_err(id, code as i32, why.into())
}
