//! `statwright serve`

use super::{Console, Outcome, Status};
use crate::serve::{Server, Settings};
use clap::Args;
use std::path::PathBuf;

/// Open the workbench: tune the rules in a browser, and watch the creatures move
#[derive(Args)]
#[command(after_help = "Examples:\n  statwright serve\n  statwright serve bestiary --port 8080 --no-open")]
pub struct Serve {
    /// Scripts, or folders to search for them
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// A folder of games, searched before any other
    #[arg(long, value_name = "DIR")]
    rules: Option<PathBuf>,
    /// The folder of snapshots [default: the nearest `snapshots` above the scripts]
    #[arg(long, value_name = "DIR")]
    snapshots: Option<PathBuf>,
    /// The port to listen on; 0 picks a free one
    #[arg(long, default_value_t = 0)]
    port: u16,
    /// Only print the address, and start no browser
    #[arg(long)]
    no_open: bool,
}

impl Serve {
    pub fn run(&self, console: &mut Console) -> Outcome {
        let (paths, rules, snapshots) = (self.paths.clone(), self.rules.clone(), self.snapshots.clone());
        let server = Server::start(Settings { paths, rules, snapshots }, self.port)?;
        let address = server.address();
        console.print(&format!("{address}\n"))?;
        console.remark(
            "The workbench is at this address. Ctrl-C stops it, and drops any edits that are not saved.",
        );
        if !self.no_open {
            // A browser in the terminal would not return, and with none at all the address is still there to open.
            std::thread::spawn(move || webbrowser::open(&address));
        }
        server.run()?;
        Ok(Status::Done)
    }
}
