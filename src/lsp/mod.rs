//! The language server, which speaks to an editor over standard input and output.

mod completion;
mod hover;
mod outline;
mod positions;
mod problems;
mod server;
mod workspace;

use lsp_server::Connection;
use server::Server;
use std::error::Error;

/// Serves one editor until it leaves.
pub fn serve() -> Result<(), Box<dyn Error>> {
    let (connection, threads) = Connection::stdio();
    let served = Server::start(&connection).and_then(|mut server| server.run());
    let has_input_ended = connection.receiver.try_recv().is_err_and(|error| error.is_disconnected());
    drop(connection);
    // The reading thread would wait for an editor that may never write again.
    if served.is_ok() || has_input_ended {
        threads.join()?;
    }
    served
}
