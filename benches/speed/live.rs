//! What one edited cell costs a process that is already running: `check --watch`, and the workbench.

use crate::process::{Job, ROUNDS};
use serde_json::json;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

/// A cell of the Monster Guide that holds 1.
pub struct Cell {
    pub path: &'static str,
    file: &'static str,
    /// What stands before it in its file.
    after: &'static str,
}

/// Only the creatures of one size read it.
pub const FEW_READ: Cell =
    Cell { path: "sizes.Large.health", file: "sizes.yaml", after: "Large:      { movement:  1, health:  " };
pub const ALL_READ: Cell =
    Cell { path: "traits.Health.per point", file: "traits.yaml", after: "Health:          { per point: " };

/// The least processor time of a save. Only Linux tells it.
pub fn save_under_watch(folder: &Path, cell: &Cell) -> Duration {
    let file = folder.join("../rules/monster-guide").join(cell.file);
    let text = std::fs::read_to_string(&file).unwrap();
    let mut command = Job::statwright(folder, &["check", "--watch"]).command();
    let mut watcher = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let (tasks, mut remarks) =
        (format!("/proc/{}/task", watcher.id()), BufReader::new(watcher.stderr.take().unwrap()).lines());
    let mut time_when_idle = || {
        remarks.find(|line| line.as_ref().unwrap().starts_with("Watching")).unwrap().unwrap();
        std::thread::sleep(Duration::from_millis(100));
        let of_task = |task: std::fs::DirEntry| {
            let stats = std::fs::read_to_string(task.path().join("schedstat")).unwrap();
            Duration::from_nanos(stats.split(' ').next().unwrap().parse().unwrap())
        };
        std::fs::read_dir(&tasks).unwrap().flatten().map(of_task).sum::<Duration>()
    };
    let mut before = time_when_idle();
    let saves = (2..2 + ROUNDS).map(|value| {
        let edited = text.replace(&format!("{}1", cell.after), &format!("{}{value}", cell.after));
        assert_ne!(edited, text);
        std::fs::write(&file, edited).unwrap();
        let after = time_when_idle();
        after - std::mem::replace(&mut before, after)
    });
    let least = saves.min().unwrap();
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    std::fs::write(&file, text).unwrap();
    least
}

/// The least time from sending an edit until its effect has arrived.
pub fn edit_in_workbench(folder: &Path, cell: &Cell) -> Duration {
    let scripts = folder.file_name().unwrap().to_str().unwrap();
    let mut command = Job::statwright(folder.parent().unwrap(), &["serve", "--no-open", scripts]).command();
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let address = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let (host, token) = (address.split('/').nth(2).unwrap(), address.rsplit('=').next().unwrap());
    let ask = |request: &str, body: &str| {
        let (mut stream, mut reply) = (TcpStream::connect(host).unwrap(), String::new());
        let headers =
            format!("Host: {host}\r\nAuthorization: Bearer {token}\r\nContent-Type: application/json");
        let message =
            format!("{request} HTTP/1.0\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(message.as_bytes()).and_then(|()| stream.read_to_string(&mut reply)).unwrap();
        assert!(reply.starts_with("HTTP/1.0 200"), "{reply}");
    };
    let edits = (2..2 + ROUNDS).map(|value| {
        let edit = json!({"edit": "cell", "game": "rules/monster-guide", "path": cell.path, "value": value.to_string()});
        let start = Instant::now();
        ask("POST /api/edit", &edit.to_string());
        ask("GET /api/effect?game=rules/monster-guide", "");
        start.elapsed()
    });
    let least = edits.min().unwrap();
    server.kill().and_then(|()| server.wait()).unwrap();
    least
}
