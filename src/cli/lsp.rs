//! `statwright lsp`

use super::{Outcome, Status};
use crate::diagnostic::Code;
use crate::lsp::{Ending, serve};
use clap::Args;

/// Serve an editor: problems as you type, completion, hover and more
#[derive(Args)]
#[command(
    after_help = "An editor starts this itself, and speaks the Language Server Protocol to it.\n\nExample:\n  statwright lsp"
)]
pub struct Lsp {
    /// Speak over standard input and output, as it always does; some editors pass this
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub fn run(&self) -> Outcome {
        match serve().map_err(|error| Code::File.says(format!("the language server stopped: {error}")))? {
            Ending::AfterShutdown => Ok(Status::Done),
            Ending::WithoutShutdown => Ok(Status::Found),
        }
    }
}
