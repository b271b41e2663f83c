//! The workbench: a project as a web page on this machine. The page shows what it is sent, and knows no rules.

mod actions;
mod building;
mod decisions;
mod guard;
#[cfg(test)]
mod page_types;
mod routes;
mod state;
mod transfer;
mod views;

use crate::diagnostic::{Code, Problem};
use crate::files::Watcher;
use crate::project::Project;
use crate::snapshots::is_snapshot;
use crate::threads::THREAD_STACK;
use guard::Guard;
use state::Workbench;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

pub struct Settings {
    pub paths: Vec<PathBuf>,
    pub rules: Option<PathBuf>,
    pub snapshots: Option<PathBuf>,
}

/// A workbench that has its port, and is ready to answer.
pub struct Server {
    listener: TcpListener,
    socket: SocketAddr,
    guard: Guard,
    workbench: Arc<Workbench>,
    watcher: Arc<Watcher>,
}

impl Server {
    /// With port 0, the system picks one.
    pub fn start(settings: Settings, port: u16) -> Result<Self, Problem> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            let problem = Code::File.says(format!("cannot listen on port {port}: {}", error.kind()));
            problem.help("choose another, or let `--port 0` pick one")
        })?;
        let socket = listener.local_addr().map_err(failure)?;
        let guard = Guard::new(socket.port()).map_err(failure)?;
        let watcher =
            Arc::new(Watcher::new(|name, kind| Project::can_depend_on(name, kind) || is_snapshot(name))?);
        Ok(Self {
            listener,
            socket,
            guard,
            workbench: Arc::new(Workbench::open(settings, &watcher)?),
            watcher,
        })
    }

    /// With the token of this run.
    pub fn address(&self) -> String {
        format!("http://{}/?token={}", self.socket, self.guard.token)
    }

    /// Answers until the process is stopped.
    pub fn run(self) -> Result<(), Problem> {
        let (workbench, watcher) = (Arc::clone(&self.workbench), self.watcher);
        std::thread::Builder::new()
            .stack_size(THREAD_STACK)
            .spawn(move || workbench.follow(&watcher))
            .map_err(failure)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(THREAD_STACK)
            .build();
        self.listener.set_nonblocking(true).map_err(failure)?;
        let answer = async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener, routes::router(self.workbench, Arc::new(self.guard))).await
        };
        runtime.and_then(|runtime| runtime.block_on(answer)).map_err(failure)
    }
}

fn failure(error: impl std::fmt::Display) -> Problem {
    Code::File.says(format!("cannot run the workbench: {error}"))
}
