//! `--watch`

use crate::support::Sandbox;
use crate::{HULLS, SHIPS, fleet};
use std::io::{BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// A running command, and the lines of both its outputs.
struct Watching(Child, Receiver<String>);

impl Watching {
    fn start(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        let ((reader, writer), (sender, lines)) = (std::io::pipe().unwrap(), channel());
        let mut command = sandbox.command(&[arguments, &["--watch"]].concat());
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self(child, lines)
    }

    /// Waits for the end of a run that prints these words.
    #[track_caller]
    fn comes_to_say(&self, words: &str) {
        let mut printed = String::new();
        while let Ok(line) = self.1.recv_timeout(Duration::from_secs(30)) {
            printed.extend([&line, "\n"]);
            if line.starts_with("Watching") && printed.contains(words) {
                return;
            }
        }
        panic!("`{words}` is not in:\n{printed}");
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

/// Saves as editors do: a new file is moved over the old.
fn save(sandbox: &Sandbox, name: &str, old: &str, new: &str) {
    sandbox.write("draft.tmp", sandbox.read(name).replacen(old, new, 1));
    std::fs::rename(sandbox.path("draft.tmp"), sandbox.path(name)).unwrap();
}

#[test]
fn check_outlives_atomic_saves_and_half_typed_files() {
    let sandbox = fleet();
    let watching = Watching::start(&sandbox, &["check", SHIPS]);
    watching.comes_to_say("2 legal, 1 illegal");
    save(&sandbox, SHIPS, "crew: 5", "crew: {");
    watching.comes_to_say("error[syntax]");
    save(&sandbox, SHIPS, "crew: {", "crew: 4");
    watching.comes_to_say("3 legal");
    save(&sandbox, HULLS, "berths: 2 }", "berths:");
    watching.comes_to_say("hulls.yaml");
    save(&sandbox, HULLS, "berths:\n", "berths: 1 }\n");
    watching.comes_to_say("2 legal, 1 illegal");
}

#[test]
fn show_sees_new_scripts_new_folders_and_missing_imports() {
    let sandbox = fleet();
    sandbox.write(
        "port/a.creature",
        "use fleet\nimport \"../yard/b.creature\"\ncreature \"Skua\" extends \"Base\" {}",
    );
    let watching = Watching::start(&sandbox, &["show", "port"]);
    watching.comes_to_say("cannot read yard/b.creature");
    sandbox.write("yard/b.creature", "use fleet\narchetype \"Base\" { hull: Hulk }");
    watching.comes_to_say("1 legal; no problems");
    sandbox.write("port/inner/c.creature", "use fleet\ncreature \"Shag\" { hull: Hulk }");
    watching.comes_to_say("2 legal");
    save(&sandbox, "port/inner/c.creature", "Shag", "Cormorant");
    watching.comes_to_say("Cormorant");
}

#[test]
fn diff_follows_rules_whose_folder_is_replaced() {
    let sandbox = fleet();
    let watching = Watching::start(&sandbox, &["diff", SHIPS, "--old-rules", "old"]);
    watching.comes_to_say("no stat or problem changed");
    std::fs::rename(sandbox.path("rules/fleet"), sandbox.path("aside")).unwrap();
    watching.comes_to_say("there is no game called `fleet`");
    std::fs::rename(sandbox.path("aside"), sandbox.path("rules/fleet")).unwrap();
    watching.comes_to_say("no stat or problem changed");
    save(&sandbox, HULLS, "plating: 1", "plating: 4");
    watching.comes_to_say("toughness  2 → 5  Gull");
}

#[test]
fn its_own_reading_and_other_files_start_no_run() {
    let sandbox = fleet();
    let watching = Watching::start(&sandbox, &["check"]);
    watching.comes_to_say("3 creatures");
    ["notes.txt", ".ships.creature.swp", ".#ships.creature"]
        .iter()
        .for_each(|name| sandbox.write(name, "draft"));
    assert!(watching.1.recv_timeout(Duration::from_millis(400)).is_err());
}
