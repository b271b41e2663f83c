//! Runs the workbench on a small game, and speaks HTTP to it.

use crate::support::Sandbox;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

pub const GAME: &str = "rules/ships";
pub const HULLS: &str = "rules/ships/hulls.yaml";
pub const SCRIPT: &str = "fleet.creature";

const RULES: &str = r#"
table hulls {
  room: integer
  speed: number = 1
  motto: optional text
  mounts: list of guns
  crew: integer for each watch in watches = 0
}
table watches {}
table guns { weight: integer }

input hull: hulls
input cargo: integer = 0
input flag_text: optional text
input sailors: integer for each watch in watches = 0

part gun(kind: guns) {
  input count: integer = 1
  stat load = kind.weight * count
}
part battery(kind: guns, watch: watches) {}
part officer { input pay: integer }

stat load = cargo + sum(g.load for each g in gun)
stat spare = hull.room - load + (if packing == tight then 1 else 0)
error overloaded when spare < 0 at cargo "carries {-spare} too much"
"#;

pub fn shipyard() -> Sandbox {
    Sandbox::with(&[
        ("rules/ships/game.yaml", "title: Ships\n"),
        ("rules/ships/ships.rules", RULES),
        (HULLS, "# Hulls\nSloop:   { room: 4 }  # small\nGalleon: { room: 20 }\n"),
        ("rules/ships/watches.yaml", "Day:\nNight: { aliases: [Dark] }\n"),
        ("rules/ships/guns.yaml", "Swivel: { weight: 1 }\nLong Nine: { weight: 3 }\n"),
        (
            "rules/ships/rulings.yaml",
            "packing:\n  question: How?\n  options: [loose, tight]\n  answer: loose # usual\n",
        ),
        (
            SCRIPT,
            "use ships\ncreature \"Wren\" { hull: Sloop, cargo: 4 }\ncreature \"Ox\" { hull: Galleon, cargo: 9 }\n",
        ),
    ])
}

pub struct Workbench {
    server: Child,
    pub host: String,
    pub token: String,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Workbench {
    pub fn on(sandbox: &Sandbox) -> Self {
        Self::with(sandbox, &[])
    }

    pub fn with(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        let mut command = sandbox.command(&[&["serve", "--port", "0", "--no-open"], arguments].concat());
        let server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (mut workbench, mut address) =
            (Self { server, host: String::new(), token: String::new() }, String::new());
        BufReader::new(workbench.server.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let (host, token) = address.trim().strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        (workbench.host, workbench.token) = (host.to_owned(), token.to_owned());
        workbench
    }

    /// `headers` replace those that the page would send. An empty one is left out.
    pub fn send(&self, line: &str, headers: &[(&str, &str)], body: &str) -> Reply {
        let (bearer, length) = (format!("Bearer {}", self.token), body.len().to_string());
        let mut all = std::collections::BTreeMap::from([
            ("Host", &*self.host),
            ("Authorization", &bearer),
            ("Content-Type", "application/json"),
            ("Content-Length", &length),
            ("Connection", "close"),
        ]);
        all.extend(headers.iter().copied());
        let head: String = all
            .iter()
            .filter(|it| !it.1.is_empty())
            .map(|(name, value)| format!("{name}: {value}\r\n"))
            .collect();
        let mut stream = TcpStream::connect(&self.host).unwrap();
        // A server that refuses a request may hang up before it has all of it.
        let _ = stream.write_all(format!("{line} HTTP/1.1\r\n{head}\r\n{body}").as_bytes());
        let mut reply = Vec::new();
        let _ = stream.read_to_end(&mut reply);
        let reply = String::from_utf8(reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    #[track_caller]
    pub fn get(&self, view: &str) -> Value {
        let reply = self.send(&format!("GET /api/{}", view.replace(' ', "+")), &[], "");
        assert_eq!(reply.status, 200, "{}", reply.body);
        serde_json::from_str(&reply.body).unwrap()
    }

    /// A refusal gives its first message.
    pub fn post(&self, action: &str, body: Value) -> Result<(), String> {
        let reply = self.send(&format!("POST /api/{action}"), &[], &body.to_string());
        assert!(matches!(reply.status, 200 | 409), "{}", reply.body);
        let answer: Value = serde_json::from_str(&reply.body).unwrap();
        answer[0]["message"].as_str().map_or(Ok(()), |message| Err(message.to_owned()))
    }

    pub fn press(&self, action: &str) -> Result<(), String> {
        self.post(action, json!({}))
    }

    pub fn set_cell(&self, path: &str, value: &str) -> Result<(), String> {
        self.post("edit", json!({"edit": "cell", "game": GAME, "path": path, "value": value}))
    }

    /// Each creature's name, spare room and verdict.
    pub fn fleet(&self, query: &str) -> Vec<String> {
        let list = self.get(&format!("creatures?game={GAME}&column=spare&{query}"));
        let words = |row: &Value| {
            [&row["creature"]["name"], &row["value"], &row["verdict"]]
                .map(|it| it.as_str().unwrap_or("-"))
                .join(" ")
        };
        list["items"].as_array().unwrap().iter().map(words).collect()
    }

    #[track_caller]
    pub fn wait_until(&self, is_so: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(
                start.elapsed() < Duration::from_secs(60),
                "it never came to be: {}",
                self.get("project")["breakage"]
            );
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Workbench {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}
