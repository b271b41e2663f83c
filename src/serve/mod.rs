//! The workbench: a project as a web page on this machine. The page shows what it is sent, and knows no rules.

mod guard;
mod routes;
mod views;

use crate::diagnostic::{Code, Problem};
use crate::project::workspace::{Boundary, Workspace};
use crate::project::{Disk, Files, RuleOptions, THREAD_STACK, Watcher, file_problem, locked};
use guard::Guard;
use rustc_hash::FxHashSet;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::SystemTime;

const SNAPSHOTS: &str = "snapshots";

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
    bench: Arc<Bench>,
    watcher: Arc<Watcher>,
}

/// What all requests share.
struct Bench {
    workspace: Mutex<Workspace>,
    /// Rises with each change, so that the page knows when to ask again.
    version: AtomicU64,
    /// Why the disk is no longer followed, if it is not.
    watch_failure: Mutex<Option<Problem>>,
    paths: Vec<PathBuf>,
    snapshots: PathBuf,
    /// When the folders of snapshots were last seen to change.
    snapshot_times: Mutex<Vec<Option<SystemTime>>>,
    /// The seals of the snapshot changes that were rejected in this run.
    rejected: Mutex<FxHashSet<String>>,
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
        let watcher = Arc::new(Watcher::new(&settings.paths)?);
        Ok(Self { listener, socket, guard, bench: Arc::new(Bench::open(settings, &watcher)?), watcher })
    }

    /// With the token of this run.
    pub fn address(&self) -> String {
        format!("http://{}/?token={}", self.socket, self.guard.token)
    }

    /// Answers until the process is stopped.
    pub fn run(self) -> Result<(), Problem> {
        let (bench, watcher) = (Arc::clone(&self.bench), self.watcher);
        std::thread::Builder::new()
            .stack_size(THREAD_STACK)
            .spawn(move || bench.follow(&watcher))
            .map_err(failure)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(THREAD_STACK)
            .build();
        self.listener.set_nonblocking(true).map_err(failure)?;
        let answer = async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener, routes::router(self.bench, Arc::new(self.guard))).await
        };
        runtime.and_then(|runtime| runtime.block_on(answer)).map_err(failure)
    }
}

impl Bench {
    fn open(Settings { paths, rules, snapshots }: Settings, watcher: &Arc<Watcher>) -> Result<Self, Problem> {
        for path in paths.iter().chain(&rules) {
            path.metadata().map_err(|error| file_problem("read", path, &error))?;
        }
        let named: Vec<&Path> = rules.iter().chain(&snapshots).map(PathBuf::as_path).collect();
        let boundary = Boundary::around(watcher.clone(), &paths, &named);
        // The current folder's, as for `test`, unless that is no part of the project.
        let usual = Some(PathBuf::from(SNAPSHOTS)).filter(|folder| boundary.admit(folder).is_ok());
        let snapshots = snapshots.or(usual).unwrap_or_else(|| boundary.home(None).join(SNAPSHOTS));
        let options = RuleOptions { folder: rules, tweaks: Vec::new() };
        Ok(Self {
            workspace: Mutex::new(Workspace::open(paths.clone(), options, boundary)),
            version: AtomicU64::new(0),
            watch_failure: Mutex::default(),
            paths,
            snapshots,
            snapshot_times: Mutex::default(),
            rejected: Mutex::default(),
        })
    }

    /// The watcher passes over snapshots, so their folders are looked at here.
    fn version(&self) -> u64 {
        let folders = Disk.list(&self.snapshots).into_iter().map(|game| self.snapshots.join(game));
        let times: Vec<_> =
            folders.map(|folder| folder.metadata().and_then(|it| it.modified()).ok()).collect();
        if std::mem::replace(&mut *locked(&self.snapshot_times), times.clone()) != times {
            self.note_change();
        }
        self.version.load(Ordering::SeqCst)
    }

    fn workspace(&self) -> MutexGuard<'_, Workspace> {
        locked(&self.workspace)
    }

    fn note_change(&self) {
        self.version.fetch_add(1, Ordering::SeqCst);
    }

    fn follow(&self, watcher: &Watcher) {
        loop {
            if let Err(problem) = watcher.wait() {
                *locked(&self.watch_failure) = Some(problem);
                return self.note_change();
            }
            if self.workspace().follow_disk() {
                self.note_change();
            }
        }
    }
}

fn failure(error: impl std::fmt::Display) -> Problem {
    Code::File.says(format!("cannot run the workbench: {error}"))
}
