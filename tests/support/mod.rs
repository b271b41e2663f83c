//! Runs the binary in a scratch folder.

// Each test crate uses its own share of this.
#![allow(dead_code)]

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const BINARY: &str = env!("CARGO_BIN_EXE_statwright");

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A folder that is removed when the test ends.
pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        // The binary sees its folder by the real name, which on macOS and Windows is not the one in the environment.
        Self(tempfile::tempdir_in(dunce::canonicalize(std::env::temp_dir()).unwrap()).unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self::new();
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Replaces the first `old`, which must be there.
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} does not hold {old}");
        self.write(name, text.replacen(old, new, 1));
    }

    /// Copies a file or folder of the checkout to the same path here.
    pub fn copy_in(&self, name: &str) {
        match std::fs::read_dir(checkout().join(name)) {
            Ok(entries) => entries
                .for_each(|entry| self.copy_in(&format!("{name}/{}", entry.unwrap().file_name().display()))),
            Err(_) => self.write(name, std::fs::read(checkout().join(name)).unwrap()),
        }
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments).current_dir(self.root()).env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!stderr.contains("panicked"), "{stderr}");
        Self { status: output.status.code().expect("ended by a signal"), stdout, stderr }
    }

    #[track_caller]
    pub fn ends_with(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}", self.text());
        self
    }

    /// Standard error, then standard output.
    pub fn text(&self) -> String {
        format!("{}{}", self.stderr, self.stdout)
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.text().contains(words), "`{words}` is not in:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}:\n{}", self.text()))
    }
}

/// Evaluates a script through `show --format json`, with more arguments if any.
pub fn show(script: &str, arguments: &[&str]) -> Run {
    Sandbox::with(&[("test.creature", script)]).run(&[&["show", "--format", "json"], arguments].concat())
}

/// The creature of this name in the JSON of `show` or `check`.
#[track_caller]
pub fn creature(run: &Run, name: &str) -> Value {
    let found =
        run.json()["creatures"].as_array().and_then(|all| all.iter().find(|it| it["name"] == name).cloned());
    found.unwrap_or_else(|| panic!("no {name} in:\n{}", run.text()))
}

/// The codes of a creature's problems of one severity, sorted, each once.
pub fn codes(creature: &Value, severity: &str) -> Vec<String> {
    let problems = creature["problems"].as_array().unwrap().iter().filter(|it| it["severity"] == severity);
    problems
        .map(|it| it["code"].as_str().unwrap().to_owned())
        .collect::<std::collections::BTreeSet<_>>()
        .into_iter()
        .collect()
}

/// Asserts that all of `wanted` is in `found`, whose objects may have more keys. Null means absent.
#[track_caller]
pub fn assert_holds(wanted: &Value, found: &Value, path: &str) {
    match (wanted, found) {
        (Value::Object(wanted), Value::Object(_)) => {
            for (key, value) in wanted {
                assert_holds(value, &found[key], &format!("{path}.{key}"));
            }
        }
        (Value::Array(wanted), Value::Array(found)) if wanted.len() == found.len() => {
            for (index, (wanted, found)) in wanted.iter().zip(found).enumerate() {
                assert_holds(wanted, found, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(found, wanted, "{path}"),
    }
}
